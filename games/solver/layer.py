"""The layer that a search is filling: the best positions after some number of removals.

It holds up to twice its width. When it is full, the worse half goes, and from then on only a
position that scores under the worst one kept, the cutoff, is let in.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import highest_bit, inlined
from games.solver.node import NODE, Node, Nodes, overtakes
from games.solver.packing import PackedDeal
from games.solver.score import SCORES, crowded
from games.solver.twins import same_ranks

# `room` is how many nodes the hash table is sized for. It starts small, to stay in the CPU's cache.
STATE = np.dtype([(name, "i8") for name in ("width", "size", "room", "slot_count", "cutoff")])
EMPTY = -1

Counts = NDArray[np.int32]


class Layer(NamedTuple):
    state: Node  # One STATE record, since compiled code cannot change a tuple's fields.
    nodes: Nodes
    slots: Counts  # A hash table of indexes into `nodes`, by board and the talon's ranks.
    by_board: Counts  # How many nodes were let in with each board.
    by_score: Counts


def new_layer(width: int, boards: int) -> Layer:
    return Layer(
        state=np.zeros(1, STATE)[0],
        nodes=np.empty(2 * width, NODE),
        slots=np.empty(8 * width, np.int32),
        by_board=np.empty(boards, np.int32),
        by_score=np.empty(SCORES, np.int32),
    )


@inlined
def clear(layer: Layer, width: int, expected: int) -> None:
    layer.state.width, layer.state.size, layer.state.cutoff = width, 0, SCORES
    _fill(layer.by_board, 0)
    _rehash(layer, expected)


@inlined
def offer(deal: PackedDeal, layer: Layer, node: Node, count_moves: bool) -> None:
    """Let a node in, unless it scores too badly or a twin overtakes it."""
    state, slots = layer.state, layer.slots
    node.score = crowded(node.score, layer.by_board[node.board])
    if node.score >= state.cutoff:
        return
    slot = _first_slot(layer, node)
    while slots[slot] != EMPTY:
        other: Node = layer.nodes[slots[slot]]
        alike = other.ranks == node.ranks and other.board == node.board
        if alike and same_ranks(deal, other.talon, node.talon):
            if overtakes(other, node, deal.draw, count_moves):
                return
            if overtakes(node, other, deal.draw, count_moves):
                node.score = min(node.score, other.score)
                layer.nodes[slots[slot]] = node
                return
        slot = _next_slot(layer, slot)
    slots[slot], layer.nodes[state.size] = state.size, node
    layer.by_board[node.board] += 1
    state.size += 1
    if state.size == state.room:
        if state.size == 2 * state.width:
            _drop_worse_half(layer)
        _rehash(layer, 2 * state.room)


@inlined
def is_complete(layer: Layer) -> bool:
    """Whether no node was or will be dropped for its score."""
    return bool(layer.state.cutoff == SCORES and layer.state.size <= layer.state.width)


@inlined
def copy_best(layer: Layer, out: Nodes) -> int:
    """Write up to the layer's width of nodes, best first, and return their number."""
    state, places = layer.state, layer.by_score
    _count_scores(layer)
    start = 0
    for score in range(SCORES):
        places[score], start = start, start + places[score]
    for number in range(state.size):
        score = layer.nodes[number]["score"]
        if places[score] < state.width:
            out[places[score]] = layer.nodes[number]
            places[score] += 1
    return int(min(state.size, state.width))


@inlined
def _drop_worse_half(layer: Layer) -> None:
    state, nodes = layer.state, layer.nodes
    _count_scores(layer)
    cutoff, ties = 0, state.width  # `ties` ends as the places left for nodes at the cutoff.
    while layer.by_score[cutoff] < ties:
        ties -= layer.by_score[cutoff]
        cutoff += 1
    kept = 0
    for number in range(state.size):
        score = nodes[number]["score"]
        if score < cutoff or (score == cutoff and ties > 0):
            ties -= score == cutoff
            nodes[kept] = nodes[number]
            kept += 1
    state.size, state.cutoff = kept, cutoff


@inlined
def _count_scores(layer: Layer) -> None:
    _fill(layer.by_score, 0)
    for number in range(layer.state.size):
        layer.by_score[layer.nodes[number]["score"]] += 1


@inlined
def _rehash(layer: Layer, room: int) -> None:
    """Build a hash table that `room` nodes leave at least half empty."""
    state = layer.state
    state.room = min(room, 2 * state.width)
    state.slot_count = 4 << highest_bit(state.room)
    _fill(layer.slots[: state.slot_count], EMPTY)
    for number in range(state.size):
        slot = _first_slot(layer, layer.nodes[number])
        while layer.slots[slot] != EMPTY:
            slot = _next_slot(layer, slot)
        layer.slots[slot] = number


@inlined
def _first_slot(layer: Layer, node: Node) -> int:
    mixed = (node.board * 0x2545F4914F6CDD1D ^ node.ranks) * 0x5851F42D4C957F2D
    return int(mixed >> 36 & layer.state.slot_count - 1)


@inlined
def _next_slot(layer: Layer, slot: int) -> int:
    return int(slot + 1 & layer.state.slot_count - 1)


@inlined
def _fill(counts: Counts, value: int) -> None:
    for index in range(len(counts)):
        counts[index] = value
