"""A contest's standings, computed from its attempts when they are read."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from challenges.contests.kinds import DIVISION_ROUNDS_COUNTED
from challenges.contests.models import Contest
from challenges.scoring import BEST_FIGURES
from core import sql


class Standing(NamedTuple):
    rank: int | None  # None without a game that counts.
    player_id: int
    name: str
    points: int
    cards_left: int | None
    elapsed_ms: int | None
    held: bool


_HELD = """
    SELECT contest_id, player_id, challenge_id
    FROM games_game JOIN challenges_challenge round ON round.id = challenge_id
    WHERE standing = 'held' AND contest_id = ANY(%(contests)s::uuid[])
"""
# The attempts in a division that are not among a player's best.
_DROPPED = f"""
    SELECT id FROM (
        SELECT attempt.id, row_number() OVER (
            PARTITION BY contest_id, player_id ORDER BY points DESC, elapsed_ms, round.round
        ) AS place
        FROM contests_contest contest
        JOIN challenges_challenge round ON contest_id = contest.id
        JOIN challenges_attempt attempt ON challenge_id = round.id AND elapsed_ms IS NOT NULL
        WHERE contest.id = ANY(%(contests)s::uuid[]) AND contest.kind = 'division'
    ) best_first
    WHERE place > {DIVISION_ROUNDS_COUNTED}
"""
_STANDINGS = f"""
    WITH totals AS (
        SELECT contest_id, player_id, sum(points) AS points, sum(cards_left) AS cards_left,
               sum(elapsed_ms)::bigint AS elapsed_ms
        FROM challenges_challenge round
        JOIN challenges_attempt attempt ON challenge_id = round.id
        WHERE contest_id = ANY(%(contests)s::uuid[]) AND attempt.id NOT IN ({_DROPPED})
        GROUP BY contest_id, player_id
    )
    SELECT contest_id,
           CASE WHEN elapsed_ms IS NOT NULL THEN rank() OVER best_first END,
           player.id, player.name, coalesce(points, 0), cards_left, elapsed_ms,
           (contest_id, player.id) IN (SELECT contest_id, player_id FROM ({_HELD}) held)
    FROM contests_seat seat
    JOIN accounts_player player ON player.id = seat.player_id AND banned_at IS NULL
    JOIN contests_contest contest ON contest.id = contest_id
    LEFT JOIN totals USING (contest_id, player_id)
    WHERE contest_id = ANY(%(contests)s::uuid[]) AND status = 'seated'
    WINDOW best_first AS (
        PARTITION BY contest_id
        ORDER BY elapsed_ms IS NULL, CASE kind WHEN 'race' THEN cards_left ELSE -points END,
                 elapsed_ms
    )
    ORDER BY 2, seat.id
"""
_ROUNDS = f"""
    SELECT contest_id, player_id, round.round,
           CASE WHEN ended_as IS NOT NULL OR outcome <> '' THEN 'ended'
                WHEN attempt_id IS NULL AND (attempt.held OR elapsed_ms IS NOT NULL) THEN 'ended'
                ELSE 'playing' END,
           points, cards_left, attempt.move_count, elapsed_ms,
           (contest_id, player_id, round.id) IN ({_HELD}),
           elapsed_ms IS NOT NULL AND attempt.id NOT IN ({_DROPPED})
    FROM challenges_challenge round
    JOIN challenges_attempt attempt ON challenge_id = round.id
    JOIN contests_contest contest ON contest.id = contest_id
    LEFT JOIN contests_sealedtry ON attempt_id = attempt.id
    WHERE contest_id = ANY(%(contests)s::uuid[]) AND player_id = ANY(%(players)s::bigint[])
      AND started_at < round.closes_at AND started_at <= final_at
"""
_ROUND_FIELDS = ("number", "progress", "points", *BEST_FIGURES, "held", "counts")
_NOT_STARTED = ("waiting", 0, None, None, None, False, False)


def standings_of(contest_ids: Iterable[UUID]) -> dict[UUID, list[Standing]]:
    """Best first: most points or, in a race, fewest cards; then least time. None is banned."""
    by_contest = defaultdict(list)
    for contest_id, *fields in sql.rows(_STANDINGS, contests=list(contest_ids)):
        by_contest[contest_id].append(Standing(*fields))
    return by_contest


class RoundResults:
    """How some players stand in each round of some contests, read in one query."""

    def __init__(self, contest_ids: Iterable[UUID], player_ids: Iterable[int]) -> None:
        rows = sql.rows(_ROUNDS, contests=list(contest_ids), players=list(player_ids))
        self._started = {row[:3]: row[3:] for row in rows}

    def of(self, contest: Contest, player_id: int) -> list[dict[str, Any]]:
        results = (
            (number, *self._started.get((contest.pk, player_id, number), _NOT_STARTED))
            for number in range(1, contest.round_count + 1)
        )
        return [dict(zip(_ROUND_FIELDS, result, strict=True)) for result in results]
