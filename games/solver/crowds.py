"""Keeping a beam varied: a position is charged for those like it that its layer already holds.

A score errs alike on positions that are alike, so without the charge one mistaken line would fill
the beam. Each way of being alike makes a crowd, and each doubling of a crowd has its price.
"""

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import count_bits, highest_bit, inlined, prefetch
from games.solver.layer import Node, scatter, waste_of
from games.solver.packing import PackedDeal, waste_top
from games.solver.pairs import GROUPS
from games.solver.score import SCORE_STEP, SCORES, Weights
from games.solver.tables import Tables

# What a crowd may have in common, in the order of `Weights.crowding`.
BOARD = 0
BOARD_AND_TOPS = 1  # The tops are the stock's card and the ranks of the waste's top two.
TOPS = 2
PILE_SIZES = 3
TALON = 4  # Its ranks, in order.
TALON_OF_A_PAIR = 5  # The talon's cards of one pair of ranks. There are six such crowds.
KINDS = TALON_OF_A_PAIR + GROUPS - 1

MOST = np.iinfo(np.uint16).max

Sizes = NDArray[np.uint16]  # By a hash of what a crowd has in common. Clashes do little harm.
Places = NDArray[np.uint32]  # In `Sizes`, by kind.


@inlined
def find(deal: PackedDeal, tables: Tables, node: Node, sizes: Sizes, out: Places) -> None:
    """Write where each of a position's crowds is counted."""
    out[BOARD] = scatter(node.board, 0, len(sizes))
    if not tables.weights.all_crowds:
        return
    dealt = node.top + 64 * node.recycles_left
    talon, tops, waste = node.talon, dealt, waste_of(node)
    for _ in range(2):
        tops *= 16
        if waste:
            tops += deal.ranks[waste_top(deal, waste)]
            waste ^= 1 << highest_bit(waste)
    out[BOARD_AND_TOPS] = scatter(node.board, tops, len(sizes))
    out[TOPS] = scatter(-TOPS, tops, len(sizes))
    out[PILE_SIZES] = scatter(-PILE_SIZES, 64 * dealt + count_bits(waste_of(node)), len(sizes))
    out[TALON] = scatter(-TALON, node.ranks, len(sizes))
    for kind in range(TALON_OF_A_PAIR, KINDS):
        cards = talon & tables.pairs.in_talon[kind - TALON_OF_A_PAIR + 1]
        out[kind] = scatter(-kind, cards, len(sizes))
    for kind in (BOARD, BOARD_AND_TOPS, TALON):  # The others are few enough to stay in the cache.
        prefetch(sizes, out[kind])


@inlined
def charged(weights: Weights, score: int, sizes: Sizes, crowds: Places) -> int:
    charge = weights.crowding[BOARD] * highest_bit(sizes[crowds[BOARD]] + 1)
    if weights.all_crowds:
        for kind in range(1, KINDS):
            price = weights.crowding[min(kind, TALON_OF_A_PAIR)]
            charge += price * highest_bit(sizes[crowds[kind]] + 1)
    return min(score + charge // SCORE_STEP, SCORES - 1)


@inlined
def join(weights: Weights, sizes: Sizes, crowds: Places) -> None:
    for kind in range(KINDS if weights.all_crowds else 1):
        sizes[crowds[kind]] = min(sizes[crowds[kind]] + 1, MOST)
