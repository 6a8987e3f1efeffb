"""The daily streak: a tally of a player's wins as they arrive, which lapses by the clock."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, Self

import orjson

from challenges.daily.clock import DAY
from challenges.models import Attempt, Streak
from core import sql
from games.models import Game, Standing

START_WITHIN = timedelta(hours=48)
WIN_WITHIN = timedelta(days=7)
# Once a day by the player's own clock can skip a UTC date, but never leaves a pause this long.
JOINED_WITHIN = timedelta(hours=48)


class Win(NamedTuple):
    arrived_at: datetime
    day: date


class Run(NamedTuple):
    """Dates with no break between them."""

    first: date
    last: date
    days_won: int


@dataclass
class Tally:
    best: int = 0
    latest: Win | None = None
    # Of these two, only what a later win could still meet is kept.
    runs: list[Run] = field(default_factory=list)
    days_won: list[date] = field(default_factory=list)

    def add(self, win: Win) -> None:
        """Count a win that arrived no earlier than the latest."""
        joined = [win.day, *self._day_to_join(win.arrived_at)]
        first, last = min(joined), max(joined)
        met = [run for run in self.runs if run.first <= last + DAY and run.last >= first - DAY]
        merged = Run(
            first=min([first, *(run.first for run in met)]),
            last=max([last, *(run.last for run in met)]),
            days_won=sum(run.days_won for run in met) + (win.day not in self.days_won),
        )
        runs = sorted([merged, *(run for run in self.runs if run not in met)])
        oldest = runs[-1].last - WIN_WITHIN - DAY
        self.runs = [run for run in runs if run.last >= oldest]
        self.days_won = sorted(day for day in {*self.days_won, win.day} if day >= oldest)
        self.latest = max(self.latest or win, win)
        self.best = max(self.best, self.current(win.arrived_at))

    def current(self, now: datetime) -> int:
        """A gap that a win could still fill or join breaks nothing, so all later runs count."""
        since = min([(now - START_WITHIN).date(), *self._day_to_join(now)])
        return sum(run.days_won for run in self.runs if run.last >= since)

    def _day_to_join(self, now: datetime) -> list[date]:
        """The latest win's date, if a win that arrived now would have no break from it."""
        if self.latest and now - self.latest.arrived_at < JOINED_WITHIN:
            return [self.latest.day]
        return []

    def to_json(self) -> str:
        return orjson.dumps(self, default=list).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored: dict[str, Any] = orjson.loads(text)
        day, latest = date.fromisoformat, stored["latest"]
        return cls(
            best=stored["best"],
            latest=latest and Win(datetime.fromisoformat(latest[0]), day(latest[1])),
            runs=[Run(day(first), day(last), won) for first, last, won in stored["runs"]],
            days_won=[day(each) for each in stored["days_won"]],
        )


def is_in_time(attempt: Attempt, arrived_at: datetime) -> bool:
    return (
        attempt.started_at < attempt.challenge.opens_at + START_WITHIN
        and arrived_at < attempt.challenge.closes_at + WIN_WITHIN
    )


def add_win(*, player_id: int, win: Win) -> None:
    """Count a game that has just been stored. The player is locked."""
    tally = _stored_tally(player_id)
    if tally is None or (tally.latest and win.arrived_at < tally.latest.arrived_at):
        tally = _count_from_games([player_id])[player_id]
    else:
        tally.add(win)
    _store(player_id, tally)


def streaks_of(player_id: int, now: datetime) -> tuple[int, int]:
    """The current and the best streak."""
    tally = _stored_tally(player_id) or _count_from_games([player_id])[player_id]
    return tally.current(now), tally.best


def recompute_streaks(player_ids: Sequence[int], *, repair: bool = True) -> list[int]:
    """Derive locked players' tallies from their games. Says whose were wrong."""
    rows = Streak.objects.filter(player_id__in=player_ids).values_list("player_id", "tally")
    stored = {player: Tally.from_json(text) if text else None for player, text in rows}
    counted, wrong = _count_from_games(player_ids), []
    for player_id in player_ids:
        tally = stored.get(player_id, Tally())
        if tally != counted[player_id]:
            if repair:
                _store(player_id, counted[player_id])
            if tally is not None:
                wrong.append(player_id)
    return wrong


def _count_from_games(player_ids: Sequence[int]) -> dict[int, Tally]:
    wins = Game.objects.filter(player_id__in=player_ids, keeps_streak=True, date__isnull=False)
    in_order = wins.exclude(standing=Standing.VOID).order_by("arrived_at")
    tallies: dict[int, Tally] = defaultdict(Tally)
    for player_id, *win in in_order.values_list("player_id", "arrived_at", "date"):
        tallies[player_id].add(Win._make(win))
    return tallies


def _stored_tally(player_id: int) -> Tally | None:
    """None if it has yet to be counted."""
    statement = "SELECT tally FROM challenges_streak WHERE player_id = %(player)s"
    if (row := sql.row(statement, player=player_id)) is None:
        return Tally()
    return Tally.from_json(row[0]) if row[0] else None


def _store(player_id: int, tally: Tally) -> None:
    sql.write(
        """
        INSERT INTO challenges_streak (player_id, tally) VALUES (%(player)s, %(tally)s)
        ON CONFLICT (player_id) DO UPDATE SET tally = excluded.tally
        """,
        player=player_id,
        tally=tally.to_json(),
    )
