"""Keeping a beam varied: a position is charged for those like it that its layer already holds.

A score errs alike on positions that are alike, so without the charge one mistaken line would fill
the beam. Each way of being alike makes a crowd, and each doubling of a crowd has its price.
"""

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import count_bits, highest_bit, inlined, prefetch
from games.solver.layer import Indexes, Node, scatter
from games.solver.packing import Deal, waste_top
from games.solver.score import SCORE_STEP, SCORES, Weights

KINDS = 5
MOST = np.iinfo(np.uint16).max

Sizes = NDArray[np.uint16]  # By a hash of what a crowd has in common. Clashes do little harm.


@inlined
def find(weights: Weights, deal: Deal, node: Node, sizes: Sizes, out: Indexes) -> None:
    """Write where a position's crowds are counted, in the order of `Weights.crowding`."""
    out[0] = scatter(node.board, 0, len(sizes))
    if weights.crowds == 1:
        return
    progress = count_bits(node.stock - 1 & ~node.stock) + 128 * node.recycles_left
    tops, waste = progress, node.waste
    for _ in range(2):
        tops *= 16
        if waste:
            tops += deal.ranks[waste_top(deal, waste)]
            waste ^= 1 << highest_bit(waste)
    out[1] = scatter(-1, node.stock | node.waste, len(sizes))
    out[2] = scatter(-2, 64 * progress + count_bits(node.waste), len(sizes))
    out[3] = scatter(-3, tops, len(sizes))
    out[4] = scatter(node.board, tops, len(sizes))
    for kind in range(KINDS):
        prefetch(sizes, out[kind])


@inlined
def charged(weights: Weights, score: int, sizes: Sizes, crowds: Indexes) -> int:
    charge = 0
    for kind in range(weights.crowds):
        charge += weights.crowding[kind] * highest_bit(sizes[crowds[kind]] + 1)
    return min(score + charge // SCORE_STEP, SCORES - 1)


@inlined
def join(weights: Weights, sizes: Sizes, crowds: Indexes) -> None:
    for kind in range(weights.crowds):
        sizes[crowds[kind]] = min(sizes[crowds[kind]] + 1, MOST)
