"""A player's month of daily challenges, and its badge."""

from calendar import monthrange
from datetime import date
from typing import NamedTuple

from games.models import Game, Standing

# Days with a win, on any variant and however late, that each badge takes.
BADGES = {"gold": 21, "silver": 14, "bronze": 7}


class Day(NamedTuple):
    date: date
    best_games: list[Game]
    keeps_streak: bool

    @property
    def won(self) -> bool:
        return any(not game.cards_left for game in self.best_games)


def month_of(*, player_id: int, first: date) -> list[Day]:
    dates = [first.replace(day=n + 1) for n in range(monthrange(first.year, first.month)[1])]
    games = Game.objects.filter(player_id=player_id, date__range=(first, dates[-1])).exclude(
        standing=Standing.VOID
    )
    streak_dates = set(games.filter(keeps_streak=True).values_list("date", flat=True).distinct())
    best = games.order_by("date", "variant", "cards_left", "move_count", "elapsed_ms").distinct(
        "date", "variant"
    )
    return [
        Day(day, [game for game in best if game.date == day], day in streak_dates) for day in dates
    ]


def badge_for(days: list[Day]) -> str | None:
    won = sum(day.won for day in days)
    if won == len(days):
        return "perfect"
    return next((badge for badge, needed in BADGES.items() if won >= needed), None)
