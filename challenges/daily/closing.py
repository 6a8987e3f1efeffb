"""Closing a day: adding its points to the week, month and all-time boards.

An attempt is marked as counted in the transaction that adds its points, so closing may run
late, twice, at once or half-way.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.locks import lock_players
from challenges.daily.finding import dailies
from challenges.models import Attempt, Challenge
from challenges.scoring import POINTS, POINTS_CEILING, periods_of
from core import sql
from leaderboards.models import Board
from leaderboards.posting import post_selected

# A batch holds its players' locks, so its size bounds how long one of their submits waits.
BATCH_SIZE = 1000

# Equal sums are listed by the arrival of the last game that added to them. OFFSET keeps the
# planner to look-ups by player, whatever it believes of a board or a day that is new to it.
_NEW_SUMS = f"""
    SELECT board, player, coalesce(sum.score, {POINTS_CEILING}) - points,
           greatest(sum.achieved_at, daily.achieved_at)
    FROM unnest(%(players)s::bigint[]) player
    CROSS JOIN LATERAL (
        SELECT points, counted FROM challenges_attempt
        WHERE player_id = player AND challenge_id = %(challenge)s OFFSET 0
    ) attempt
    CROSS JOIN LATERAL (
        SELECT achieved_at FROM leaderboards_entry
        WHERE player_id = player AND board_id = %(moves_board)s OFFSET 0
    ) daily
    CROSS JOIN unnest(%(boards)s::int[]) board
    LEFT JOIN LATERAL (
        SELECT score, achieved_at FROM leaderboards_entry
        WHERE player_id = player AND board_id = board OFFSET 0
    ) sum ON true
    WHERE points > 0 AND NOT counted
"""
_MARK_COUNTED = """
    UPDATE challenges_attempt SET counted = true WHERE id = ANY(ARRAY(
        SELECT (
            SELECT id FROM challenges_attempt
            WHERE player_id = player AND challenge_id = %(challenge)s
        ) FROM unnest(%(players)s::bigint[]) player
    ))
"""


def days_to_close() -> QuerySet[Challenge]:
    uncounted = Attempt.objects.filter(challenge=OuterRef("pk"), counted=False)
    final = dailies().filter(final_at__lte=timezone.now())
    return final.filter(Q(closed_at=None) | Exists(uncounted)).order_by("date", "variant")


def close_final_days() -> None:
    for challenge in days_to_close():
        close_day(challenge)


def close_day(challenge: Challenge) -> None:
    boards = [POINTS.board(challenge.variant, period).pk for period in periods_of(challenge.day)]
    uncounted = Attempt.objects.filter(challenge=challenge, counted=False).order_by("player_id")
    last = 0
    while True:
        with transaction.atomic():
            # A second run would only wait on the same locks, and keep a worker from other jobs.
            if not sql.try_lock("closing"):
                return
            batch = uncounted.filter(player_id__gt=last).values_list("player_id", flat=True)
            players = list(batch[:BATCH_SIZE])
            if not players:
                _mark_closed(challenge, boards)
                return
            count_points(challenge, boards, players)
        last = players[-1]


def count_points(challenge: Challenge, boards: list[int], players: list[int]) -> None:
    lock_players(players)
    batch = {"challenge": challenge.pk, "players": players}
    post_selected(_NEW_SUMS, moves_board=challenge.moves_board_id, boards=boards, **batch)
    sql.write(_MARK_COUNTED, **batch)


def _mark_closed(challenge: Challenge, boards: list[int]) -> None:
    Board.objects.filter(pk__in=boards).exclude(through__gte=challenge.day).update(
        through=challenge.day
    )
    Challenge.objects.filter(pk=challenge.pk, closed_at=None).update(closed_at=timezone.now())
