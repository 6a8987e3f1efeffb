"""A beam search, one layer for each removal. A beam that never overflows has tried everything."""

from typing import NamedTuple

import numpy as np

from games.engine.cards import KING
from games.solver import crowds, layer, playout
from games.solver.boards import prefetch_board
from games.solver.budget import Meter
from games.solver.children import expand
from games.solver.compiled import compiled, inlined, prefetch
from games.solver.layer import NODE, STEP, Indexes, Node, Nodes
from games.solver.moves import MOST_REMOVALS, REMOVAL, Removals
from games.solver.packing import Integers, PackedDeal
from games.solver.pairs import GROUPS, IMPOSSIBLE
from games.solver.score import SCORES
from games.solver.tables import Tables

NO_LIMIT = 30_000
BATCH = 32  # Children wait in batches, so that their reads of memory overlap.
PACED_FROM = 1000  # Positions in a layer.
REVIEWS = 16  # Of a paced layer's cutoff.
RELAX = 4  # Steps of score by which a review raises a cutoff that let too few in.


class Step(NamedTuple):
    turns: int  # Since the search's start.
    first: int
    second: int


class Sweep(NamedTuple):
    steps: list[Step]  # Of the best win found, if any.
    exhaustive: bool

    @property
    def length(self) -> int | None:
        return len(self.steps) + self.steps[-1].turns if self.steps else None


class Scratch(NamedTuple):
    children: Nodes
    slots: Indexes
    crowd_sizes: crowds.Sizes
    tally: Indexes
    removals: Removals
    batch: Nodes
    batch_crowds: crowds.Places
    lanes: Integers
    surprises: Indexes
    win: Nodes  # One node.

    @classmethod
    def for_width(cls, width: int) -> "Scratch":
        return cls(
            children=np.empty(2 * width, NODE),
            slots=np.empty(8 * width, np.int32),
            crowd_sizes=np.empty(8 * width, np.uint16),
            tally=np.empty(SCORES, np.int32),
            removals=np.empty(MOST_REMOVALS, REMOVAL),
            batch=np.empty(BATCH + MOST_REMOVALS, NODE),
            batch_crowds=np.empty((BATCH + MOST_REMOVALS, crowds.KINDS), np.uint32),
            lanes=np.empty((len(playout.FIELDS), playout.LANES), np.int64),
            surprises=np.empty(2 * width, np.int32),
            win=np.empty(1, NODE),
        )


def sweep(
    deal: PackedDeal, tables: Tables, meter: Meter, width: int, shorter_than: int | None
) -> Sweep:
    """Look for the shortest win under a length or, which prunes far more, for any win at all."""
    parents, scratch = np.empty(width, NODE), Scratch.for_width(width)
    parents[0] = _start(deal, tables)
    if parents[0]["needed"] >= IMPOSSIBLE:
        return Sweep([], exhaustive=True)
    count_moves, limit = shorter_than is not None, shorter_than or NO_LIMIT
    size, exhaustive = 1, True
    trail: list[Nodes] = []
    steps: list[Step] = []
    for removed in range(layers := most_layers(deal)):
        kept = min(width, _share(meter.left() - size, removed, layers, exhaustive))
        if kept < 1:
            return Sweep(steps, exhaustive=False)
        trail.append(np.empty(size, STEP))
        expanded = size
        paced = not exhaustive and size >= PACED_FROM
        size, complete, won = _advance(
            deal, tables, scratch, parents, trail[-1], kept, limit - removed, count_moves, paced
        )
        meter.spend(expanded)
        exhaustive &= complete
        if won:
            steps = _steps_to(scratch.win[0], trail)
            limit = len(steps) + steps[-1].turns
            if not count_moves:
                return Sweep(steps, exhaustive=False)
        if not size:
            break
    return Sweep(steps, exhaustive)


def _start(deal: PackedDeal, tables: Tables) -> Node:
    node, pairs = np.zeros((), NODE), tables.pairs
    node["talon"], node["top"] = deal.stock | deal.waste, deal.waste.bit_length()
    node["recycles_left"] = deal.recycles_left
    node["board"] = tables.boards.cards.searchsorted(deal.board)
    everything = np.arange(GROUPS), pairs.everything
    node["needed"], node["effort"] = (
        pairs.removals[everything].sum(),
        pairs.effort[everything].sum(),
    )
    return node


def _share(affordable: int, removed: int, layers: int, exhaustive: bool) -> int:
    """The positions that the next layer may keep. The last fifth of the layers thin out anyway."""
    if exhaustive:  # A proof is worth twice an even share.
        return min(affordable, 2 * affordable // (layers - removed))
    # Just under an even share, because the late layers lose the best line most often.
    return 9 * affordable // (10 * max(layers - layers // 5 - removed, 3))


def most_layers(deal: PackedDeal) -> int:
    left = deal.board | (deal.stock | deal.waste) << deal.board_size
    kings = sum(left >> card & 1 for card in np.flatnonzero(deal.ranks == KING).tolist())
    return int(left.bit_count() + kings + 1) // 2


def _steps_to(node: Node, trail: list[Nodes]) -> list[Step]:
    steps = []
    for parents in reversed(trail):
        steps.append(Step(int(node["turns"]), int(node["first"]), int(node["second"])))
        node = parents[node["parent"]]
    return steps[::-1]


@compiled
def _advance(
    deal: PackedDeal,
    tables: Tables,
    scratch: Scratch,
    parents: Nodes,
    trail: Nodes,
    width: int,
    limit: int,
    count_moves: bool,
    paced: bool,
) -> tuple[int, bool, bool]:
    """Replace `parents` with the next layer, and leave in `trail` how each was reached.

    `limit` is on all of a line's turns plus its removals from here on. Returns the layer's size,
    whether it is complete, and whether a win was put in `scratch.win`.
    """
    children, batch, weights = scratch.children, scratch.batch, tables.weights
    size, cutoff, won = 0, SCORES, False
    room = min(2 * len(trail) + 16, 2 * width)
    slots = scratch.slots[: layer.slots_for(room)]
    layer.index(children, size, slots)
    sizes = scratch.crowd_sizes[: len(slots)]
    for crowd in range(len(sizes)):
        sizes[crowd] = 0

    number, review = 0, 1
    while number < len(trail):
        if paced and number * REVIEWS**2 >= len(trail) * review**2:
            cutoff = _reviewed(cutoff, scratch, size, width * review // REVIEWS)
            review += 1
        count = 0
        while count < BATCH and number < len(trail):
            parent = _visit(tables, parents, trail, number)
            found = expand(
                deal, tables, parent, limit, cutoff, count_moves, scratch.removals, batch[count:]
            )
            for new in range(count, count + found):
                batch[new]["parent"] = number
                prefetch(slots, layer.home(batch[new], slots))
            count, number = count + found, number + 1
        for new in range(count):
            prefetch(children, slots[layer.home(batch[new], slots)])
            crowds.find(deal, tables, batch[new], sizes, scratch.batch_crowds[new])

        for new in range(count):
            child: Node = batch[new]
            if child.board or (deal.clear_talon and child.talon):
                child.score = crowds.charged(weights, child.score, sizes, scratch.batch_crowds[new])
                if child.score < cutoff and layer.admit(
                    deal, children, size, child, slots, count_moves
                ):
                    crowds.join(weights, sizes, scratch.batch_crowds[new])
                    size += 1
            elif child.turns + 1 < limit:
                scratch.win[0], limit, won = child, child.turns + 1, True
            if size == room:
                if room == 2 * width:
                    size, cutoff = width, layer.keep_best(children, size, width, scratch.tally)
                room = min(2 * room, 2 * width)
                slots = scratch.slots[: layer.slots_for(room)]
                layer.index(children, size, slots)
    complete = not paced and cutoff == SCORES and size <= width
    if weights.looks_ahead and not complete:
        playout.rescore(deal, tables.greedy, children[:size], scratch.lanes, scratch.surprises)
    # The best go first, so that the next layer's cutoff and crowding fall on the others.
    layer.sort_into(parents, children, size, width, scratch.tally)
    return min(size, width), complete, won


@inlined
def _reviewed(cutoff: int, scratch: Scratch, size: int, quota: int) -> int:
    """Guess a layer's last cutoff early, which saves making children only to drop them.

    Of the children that stay, about half come from the best quarter of the parents, a third from
    the best ninth, and so on. `quota` is that share of the width.
    """
    if size <= quota:
        return min(cutoff + RELAX, SCORES)
    return layer.score_at(scratch.children, size, quota, scratch.tally)[0] + 1


@inlined
def _visit(tables: Tables, parents: Nodes, trail: Nodes, number: int) -> Node:
    """A parent, entered in the trail. Those soon to follow start to load."""
    prefetch(parents, number + 16)
    prefetch_board(tables.boards, parents[min(number + 4, len(trail) - 1)]["board"])
    parent: Node = parents[number]
    step: Node = trail[number]
    step.parent, step.turns = parent.parent, parent.turns
    step.first, step.second = parent.first, parent.second
    return parent
