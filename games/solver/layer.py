"""One layer of the search: positions after the same number of removals, none a worse twin."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import count_bits, highest_bit, inlined, lowest_bit
from games.solver.packing import Integers, PackedDeal
from games.solver.score import SCORES
from games.solver.twins import hash_of_ranks, same_ranks

# How a position came from its parent: some turns (draws and recycles), then a removal.
STEP_FIELDS = [("parent", "i4"), ("turns", "i2"), ("first", "i1"), ("second", "i1")]
STEP = np.dtype(STEP_FIELDS)
# The talon's cards are in the stock from `top` on, and `ranks` is their hash from `twins.py`.
TALON_FIELDS = [("talon", "i8"), ("ranks", "i4"), ("top", "i1"), ("recycles_left", "i1")]
# `board` is its number in `boards.py`; `needed` and `effort` are the sums from `pairs.py`.
SCORE_FIELDS = [("needed", "i2"), ("effort", "i2"), ("score", "i2")]
NODE = np.dtype([*TALON_FIELDS, ("board", "u2"), *SCORE_FIELDS, *STEP_FIELDS], align=True)
NO_TOP = 62  # Beyond the last card of any talon.
EMPTY = -1

Node = Any
Nodes = NDArray[np.void]
Indexes = NDArray[np.int32]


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
def _overtakes(one: Node, other: Node, draw: int, count_moves: bool) -> bool:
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


@inlined
def scatter(one: int, other: int, size: int) -> int:
    """A hash of two numbers, below a power of two."""
    return int((one * 0x2545F4914F6CDD1D ^ other) * 0x5851F42D4C957F2D >> 36 & size - 1)


@inlined
def home(node: Node, slots: Indexes) -> int:
    return scatter(node.board, node.ranks, len(slots))


@inlined
def admit(
    deal: PackedDeal, nodes: Nodes, size: int, node: Node, slots: Indexes, count_moves: bool
) -> bool:
    """Append a node to the first `size`, unless it or its twin overtakes the other."""
    slot = home(node, slots)
    while slots[slot] != EMPTY:
        twin: Node = nodes[slots[slot]]
        alike = twin.ranks == node.ranks and twin.board == node.board
        if alike and same_ranks(deal, twin.talon, node.talon):
            if _overtakes(twin, node, deal.draw, count_moves):
                return False
            if _overtakes(node, twin, deal.draw, count_moves):
                node.score = min(node.score, twin.score)
                nodes[slots[slot]] = node
                return False
        slot = slot + 1 & len(slots) - 1
    slots[slot] = size
    nodes[size] = node
    return True


@inlined
def slots_for(room: int) -> int:
    """The size of a hash table that `room` nodes leave at least half empty."""
    return 4 << highest_bit(room)


@inlined
def index(nodes: Nodes, size: int, slots: Indexes) -> None:
    """Make `slots` the hash table of the first `size` nodes."""
    slot_count = len(slots)
    for slot in range(slot_count):
        slots[slot] = EMPTY
    for number in range(size):
        slot = home(nodes[number], slots)
        while slots[slot] != EMPTY:
            slot = slot + 1 & slot_count - 1
        slots[slot] = number


@inlined
def _count_scores(nodes: Nodes, size: int, tally: Indexes) -> None:
    for score in range(SCORES):
        tally[score] = 0
    for number in range(size):
        tally[nodes[number]["score"]] += 1


@inlined
def score_at(nodes: Nodes, size: int, place: int, tally: Indexes) -> tuple[int, int]:
    """The score of the node in a place, counted from 1, and its place among its equals."""
    _count_scores(nodes, size, tally)
    score = 0
    while tally[score] < place:
        place -= tally[score]
        score += 1
    return score, place


@inlined
def sort_into(out: Nodes, nodes: Nodes, size: int, width: int, tally: Indexes) -> None:
    """A counting sort, best first, of which only the first `width` are written."""
    _count_scores(nodes, size, tally)
    start = 0
    for score in range(SCORES):
        tally[score], start = start, start + tally[score]
    for number in range(size):
        score = nodes[number]["score"]
        if tally[score] < width:
            out[tally[score]] = nodes[number]
            tally[score] += 1


@inlined
def keep_best(nodes: Nodes, size: int, width: int, tally: Indexes) -> int:
    """Move the `width` best of `size` nodes to the front. Returns the worst score kept."""
    cutoff, ties = score_at(nodes, size, width, tally)
    kept = 0
    for number in range(size):
        score = nodes[number]["score"]
        if score < cutoff or (score == cutoff and ties > 0):
            ties -= score == cutoff
            nodes[kept] = nodes[number]
            kept += 1
    return cutoff
