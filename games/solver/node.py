"""A position in the search, and how it was reached."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import count_bits, inlined, lowest_bit
from games.solver.packing import Integers
from games.solver.twins import hash_of_ranks

# How a position came from its parent: some turns (draws and recycles), then a removal.
STEP_FIELDS = [("parent", "i4"), ("turns", "i2"), ("first", "i1"), ("second", "i1")]
STEP = np.dtype(STEP_FIELDS)
# The talon's cards are in the stock from `top` on, and `ranks` is their hash from `twins.py`.
TALON_FIELDS = [("talon", "i8"), ("ranks", "i4"), ("top", "i1"), ("recycles_left", "i1")]
# `board` is its number in `boards.py`; `needed` and `effort` are the sums from `pairs.py`.
SCORE_FIELDS = [("needed", "i2"), ("effort", "i2"), ("score", "i2")]
NODE = np.dtype([*TALON_FIELDS, ("board", "u2"), *SCORE_FIELDS, *STEP_FIELDS], align=True)
NO_TOP = 62  # Beyond the last card of any talon.

Node = Any
Nodes = NDArray[np.void]


@inlined
def set_talon(digits: Integers, node: Node, stock: int, waste: int) -> None:
    node.talon, node.top = stock | waste, lowest_bit(stock | 1 << NO_TOP)
    node.ranks = hash_of_ranks(digits, stock | waste)


@inlined
def waste_of(node: Node) -> int:
    return int(node.talon & (1 << node.top) - 1)


@inlined
def stock_of(node: Node) -> int:
    return int(node.talon ^ waste_of(node))


@inlined
def overtakes(one: Node, other: Node, draw: int, count_moves: bool) -> bool:
    """Whether turning the talon takes `one` to `other`, which has the same ranks, at no loss."""
    turns = count_bits(waste_of(other)) - count_bits(waste_of(one))
    recycles = one.recycles_left - other.recycles_left
    if draw == 1:
        turns += recycles * (count_bits(one.talon) + 1)
    elif recycles or turns % draw:
        return False
    else:
        turns //= draw
    return turns >= 0 and (not count_moves or one.turns + turns <= other.turns)
