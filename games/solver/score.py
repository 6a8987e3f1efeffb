"""How promising a position looks beside others after as many removals. Lower is better.

Scores choose what a full beam keeps, and no proof rests on them. The weights are in hundredths of
a move. They were fitted to random deals, none of them among those that the benchmarks use.
"""

from typing import NamedTuple

from games.engine.cards import KING
from games.solver.compiled import count_bits, inlined
from games.solver.packing import NO_RANK, PackedDeal, stock_top, waste_top

SCORES = 4096  # Every score is below this.
SCORE_STEP = 8  # Hundredths of a move.
TURN = 100

ByPass = tuple[int, int, int]  # Counted from the search's start.


class Weights(NamedTuple):
    base: ByPass
    stock_card: ByPass
    waste_card: ByPass
    removal_needed: int
    board_pair: int
    talon_pair: int
    card_between: int
    most_cards_between: int
    crowding: tuple[int, int, int, int, int, int]  # By kind, as in `crowds.py`.
    best_gain: int  # About the most that one removal improves a score by.
    all_crowds: bool = False  # Or only the first kind.
    looks_ahead: bool = False  # Whether `outlook.py`, `playout.py` and the weights below count.
    free_king: int = 0
    tops_pair: int = 0
    stock_top_pairs: ByPass = (0, 0, 0)


# Where a search soon becomes exhaustive, the beam need only be cheap and find a good bound.
PLAIN = Weights(
    base=(0, 250, 500),
    stock_card=(62, 62, 62),
    waste_card=(88, 88, 88),
    removal_needed=200,
    board_pair=38,
    talon_pair=88,
    card_between=6,
    most_cards_between=36,
    crowding=(125, 0, 0, 0, 0, 0),
    best_gain=300,
)
# With two decks it never does, and the beam alone decides the length of the line.
TWO_DECKS = Weights(
    base=(8000, 8136, 8028),
    stock_card=(-41, -38, 0),
    waste_card=(-29, -5, 3),
    removal_needed=0,
    board_pair=-109,
    talon_pair=228,
    card_between=9,
    most_cards_between=32,
    crowding=(54, 54, 67, 46, 32, 15),
    best_gain=350,
    all_crowds=True,
    looks_ahead=True,
    free_king=94,
    tops_pair=-218,
    stock_top_pairs=(-86, -302, -302),
)


@inlined
def pair_effort(weights: Weights, one: int, other: int, board_size: int) -> int:
    """Beside a board card with a talon card. Two talon cards must first be brought together."""
    if max(one, other) < board_size:
        return weights.board_pair
    if min(one, other) < board_size:
        return 0
    between = min(abs(one - other) - 1, weights.most_cards_between)
    return weights.talon_pair + weights.card_between * between


@inlined
def talon_cost(weights: Weights, stock: int, waste: int, recycles: int) -> int:
    at = min(recycles, 2)
    cards = weights.stock_card[at] * count_bits(stock) + weights.waste_card[at] * count_bits(waste)
    return weights.base[at] + cards


@inlined
def next_move_cost(
    weights: Weights, deal: PackedDeal, free: int, stock: int, waste: int, recycles: int
) -> int:
    """What the cards that are available now promise."""
    stock_rank = deal.ranks[stock_top(deal, stock)] if stock else NO_RANK
    waste_rank = deal.ranks[waste_top(deal, waste)] if waste else NO_RANK
    return int(
        weights.free_king * (free & deal.partners[0] != 0)
        + weights.tops_pair * (stock_rank + waste_rank == KING)
        + weights.stock_top_pairs[min(recycles, 2)] * (free & deal.partners[stock_rank] != 0)
    )


@inlined
def score_of(cost: int) -> int:
    return min(max(cost, 0) // SCORE_STEP, SCORES - 1)


@inlined
def turns_within(weights: Weights, margin: int) -> int:
    """About how many turns a position can make before its score worsens by more than `margin`."""
    return max(margin * SCORE_STEP + weights.best_gain, 0) // TURN
