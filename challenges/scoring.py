"""How results become the scores that boards rank, and points."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from games.engine.rules import VARIANTS
from leaderboards.models import Board

ALL_TIME = "all-time"
LEAST_FOR_A_WIN = 50
# On a points board the score is this less the points, so that lower is better there too.
POINTS_CEILING = 2**31

# A score's bits are: cards left from 40, moves from 28, half-minutes from 15, milliseconds.
# Half-minutes make the buckets of level 15 the bins of a histogram.
_CARDS, _MOVES, _HALF_MINUTES = 40, 28, 15
_HALF_HOURS = _HALF_MINUTES + 6  # Of 32 minutes.
HALF_MINUTE_MS = 30_000


def time_score(elapsed_ms: int) -> int:
    half_minutes, rest = divmod(elapsed_ms, HALF_MINUTE_MS)
    return half_minutes << _HALF_MINUTES | rest


def moves_score(cards_left: int, move_count: int, elapsed_ms: int) -> int:
    return cards_left << _CARDS | move_count << _MOVES | time_score(elapsed_ms)


def _time_fields(score: int) -> dict[str, int]:
    return {"elapsed_ms": _elapsed_ms(score)}


def _moves_fields(score: int) -> dict[str, int]:
    move_count = score % (1 << _CARDS) >> _MOVES
    return {
        "cards_left": score >> _CARDS,
        "move_count": move_count,
        "elapsed_ms": _elapsed_ms(score),
    }


def _elapsed_ms(score: int) -> int:
    return (score % (1 << _MOVES) >> _HALF_MINUTES) * HALF_MINUTE_MS + score % (1 << _HALF_MINUTES)


@dataclass(frozen=True)
class Order:
    name: str
    # Each level splits a bucket into at most a few hundred, and the finest holds few scores.
    shifts: tuple[int, ...]
    fields: Callable[[int], dict[str, int]]
    histogram_shift: int | None = None

    def bin_fields(self, score: int) -> dict[str, int]:
        """What the results in a bin of the histogram have in common."""
        fields = self.fields(score)
        if self.histogram_shift == _MOVES:
            del fields["elapsed_ms"]
        return fields

    def board_name(self, variant: str, period: date | str) -> str:
        return f"{variant}/{period}/{self.name}"

    def board(self, variant: str, period: date | str) -> Board:
        name = self.board_name(variant, period)
        return Board.objects.get_or_create(name=name, defaults={"shifts": list(self.shifts)})[0]


MOVES = Order("moves", (_CARDS, _MOVES, _HALF_HOURS, _HALF_MINUTES, 8), _moves_fields, _MOVES)
TIME = Order("time", (_HALF_HOURS, _HALF_MINUTES, 8), _time_fields, _HALF_MINUTES)
POINTS = Order("points", (7, 0), lambda score: {"points": POINTS_CEILING - score})
ORDERS = {order.name: order for order in (MOVES, TIME, POINTS)}


def order_of(board: Board) -> Order:
    return ORDERS[board.name.rpartition("/")[2]]


def points_for(*, variant: str, par: int, cards_left: int, move_count: int) -> int:
    if not cards_left:
        return max(LEAST_FOR_A_WIN, 100 + par - move_count)
    goal = VARIANTS[variant].goal_size
    return 49 * (goal - cards_left) // goal


def periods_of(day: date) -> tuple[str, str, str]:
    """The ISO week, the month and all time."""
    year, week, _ = day.isocalendar()
    return f"{year:04}-W{week:02}", day.isoformat()[:7], ALL_TIME
