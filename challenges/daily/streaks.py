"""The daily streak. Only the dates are stored; the streak lapses by the clock as it is read."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from challenges.models import Attempt, Streak
from core import sql

START_WITHIN = timedelta(hours=48)
WIN_WITHIN = timedelta(days=7)


def is_in_time(attempt: Attempt, arrived_at: datetime) -> bool:
    return (
        attempt.started_at < attempt.challenge.opens_at + START_WITHIN
        and arrived_at < attempt.challenge.closes_at + WIN_WITHIN
    )


def add_day(*, player_id: int, day: date) -> None:
    sql.write(
        """
        INSERT INTO challenges_streak AS streak (player_id, days)
        VALUES (%(player)s, datemultirange(daterange(%(day)s, %(day)s, '[]')))
        ON CONFLICT (player_id) DO UPDATE SET days = streak.days + excluded.days
        WHERE NOT streak.days @> excluded.days
        """,
        player=player_id,
        day=day,
    )


def streaks_of(player_id: int, now: datetime) -> tuple[int, int]:
    """The current and the best streak."""
    stored = Streak.objects.filter(player_id=player_id).values_list("days", flat=True).first()
    # Each run is its first date and the date after its last.
    runs: list[tuple[date, date]] = [(run.lower, run.upper) for run in stored or ()]
    last_lapsed = (now - START_WITHIN).date()
    # A gap that can still be filled breaks nothing, so every run past the last lapse counts.
    current = sum((end - first).days for first, end in runs if end > last_lapsed)
    return current, max([current, *((end - first).days for first, end in runs)])


def recompute_streaks(player_ids: Sequence[int], *, repair: bool = True) -> list[int]:
    """Derive locked players' dates from their games. Says whose were wrong."""
    wrong = sql.rows(
        """
        WITH wrong AS (
            SELECT player, derived.days
            FROM unnest(%(players)s::bigint[]) player, LATERAL (
                SELECT coalesce(range_agg(daterange(date, date, '[]')), '{}') AS days
                FROM games_game WHERE player_id = player AND keeps_streak AND standing <> 'void'
            ) derived
            WHERE derived.days
               <> coalesce((SELECT days FROM challenges_streak WHERE player_id = player), '{}')
        ),
        repaired AS (
            INSERT INTO challenges_streak (player_id, days) SELECT * FROM wrong WHERE %(repair)s
            ON CONFLICT (player_id) DO UPDATE SET days = excluded.days
        )
        SELECT player FROM wrong
        """,
        players=list(player_ids),
        repair=repair,
    )
    return [player for (player,) in wrong]
