"""A deal's par and difficulty, and the choice of a daily deal. The same on every machine."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.difficulty import Difficulty
from games.engine.cards import Deck
from games.engine.position import Position
from games.engine.rules import Variant
from games.solver.budget import Budget
from games.solver.players import casual_wins
from games.solver.solve import solve

CASUAL_GAMES = 2000
PAR_BUDGET = Budget(positions=3_000_000)
MOST_CANDIDATES = 2000

# The casual player's win rates from which a deal is medium, and easy. They cut the deals that
# it wins at all into about equal thirds: `benchmarks/solver_service.py` measures that.
THRESHOLDS = {
    "double-pyramid": (0.002, 0.01),
    "pyramid": (0.02, 0.18),
    "relaxed-pyramid": (0.13, 0.45),
    "triangle": (0.04, 0.3),
    "king-tut": (0.004, 0.03),
    "one-pass": (0.01, 0.12),
    "one-pass-strict": (0.003, 0.03),
    "three-pass": (0.13, 0.45),
    "three-pass-strict": (0.02, 0.18),
    "open-stock": (0.13, 0.45),
    "open-stock-strict": (0.02, 0.18),
}


@dataclass(frozen=True)
class Rating:
    line: str
    proven_shortest: bool
    difficulty: Difficulty
    casual_win_rate: float


def casual_win_rate(variant: Variant, deck: Deck) -> float:
    return casual_wins(Position.deal(variant, deck), CASUAL_GAMES) / CASUAL_GAMES


def difficulty_of(variant: Variant, rate: float) -> Difficulty:
    medium, easy = THRESHOLDS[variant.name]
    if rate >= easy:
        return "easy"
    return "medium" if rate >= medium else "hard"


def rate_deal(variant: Variant, deck: Deck) -> Rating | None:
    """None when no win was found, which need not mean that there is none."""
    solution = solve(Position.deal(variant, deck), PAR_BUDGET)
    if solution.line is None:
        return None
    rate = casual_win_rate(variant, deck)
    return Rating(solution.line, solution.shortest, difficulty_of(variant, rate), rate)


def pick_deal(
    variant: Variant, decks: Iterable[Deck], wanted: Difficulty, *, least_win_rate: float = 0
) -> tuple[int, Rating]:
    """The index and rating of the first candidate that is `wanted` and that a person can win.

    After MOST_CANDIDATES it settles for the nearest in difficulty, or any that can be won.
    """
    passed_over: list[tuple[int, int, Deck]] = []
    for index, deck in enumerate(decks):
        rate = casual_win_rate(variant, deck)
        distance = _distance(variant, rate, wanted)
        if distance or rate < least_win_rate:
            passed_over.append((distance, index, deck))
        elif rating := rate_deal(variant, deck):
            return index, rating
        if index + 1 >= MOST_CANDIDATES:
            if settled := _nearest_winnable(variant, passed_over):
                return settled
            passed_over.clear()
    if settled := _nearest_winnable(variant, passed_over):
        return settled
    raise ValueError(f"no win was found in any candidate for {variant.name}")


def _distance(variant: Variant, rate: float, wanted: Difficulty) -> int:
    order = ("easy", "medium", "hard")
    if not rate:
        return len(order)
    return abs(order.index(difficulty_of(variant, rate)) - order.index(wanted))


def _nearest_winnable(
    variant: Variant, candidates: list[tuple[int, int, Deck]]
) -> tuple[int, Rating] | None:
    for _, index, deck in sorted(candidates):
        if rating := rate_deal(variant, deck):
            return index, rating
    return None
