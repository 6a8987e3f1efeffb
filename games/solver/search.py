"""A beam search, one layer for each removal. A beam that never overflows has tried everything."""

from typing import NamedTuple

import numpy as np

from games.engine.cards import KING
from games.solver import layer
from games.solver.boards import board_without
from games.solver.budget import Meter
from games.solver.compiled import compiled, inlined, lowest_bit, prefetch
from games.solver.layer import NODE, STEP, Indexes, Node, Nodes
from games.solver.moves import MOST_REMOVALS, REMOVAL, Removals, list_removals, take
from games.solver.packing import Deal
from games.solver.pairs import GROUPS, IMPOSSIBLE, subset_in, subsets_of
from games.solver.score import (
    SCORES,
    TURN,
    crowded,
    next_move_cost,
    score_of,
    talon_cost,
    turns_within,
)
from games.solver.tables import Tables

NO_LIMIT = 30_000
BATCH = 32  # Children are admitted this many at a time, once their memory has been asked for.
REVIEWS = 16
PACED_FROM = 1000
RELAX = 4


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
    slots: Indexes
    rivals: Indexes  # By board: how many positions of the layer have it.
    tally: Indexes
    removals: Removals
    fresh: Nodes  # Children that wait to be admitted.
    win: Nodes  # One node.


def sweep(deal: Deal, tables: Tables, meter: Meter, width: int, shorter_than: int | None) -> Sweep:
    """Look for the shortest win under a length or, which prunes far more, for any win at all."""
    parents, children = np.empty(width, NODE), np.empty(2 * width, NODE)
    scratch = Scratch(
        slots=np.empty(8 * width, np.int32),
        rivals=np.empty(len(tables.boards.cards), np.int32),
        tally=np.empty(SCORES, np.int32),
        removals=np.empty(MOST_REMOVALS, REMOVAL),
        fresh=np.empty(BATCH + MOST_REMOVALS, NODE),
        win=np.empty(1, NODE),
    )
    pairs = tables.pairs
    everything = np.arange(GROUPS), pairs.everything
    needed, effort = pairs.removals[everything].sum(), pairs.effort[everything].sum()
    if needed >= IMPOSSIBLE:
        return Sweep([], exhaustive=True)
    board = tables.boards.cards.searchsorted(deal.board)
    parents[0] = (deal.stock, deal.waste, board, deal.recycles_left, needed, effort, 0, 0, 0, 0, 0)
    count_moves, limit = shorter_than is not None, shorter_than or NO_LIMIT
    size, exhaustive = 1, True
    trail: list[Nodes] = []
    steps: list[Step] = []
    for removed in range(layers := most_layers(deal)):
        # Late layers thin out by themselves, so each may take twice an even share.
        affordable = meter.left() - size
        kept = min(width, affordable, 2 * affordable // (layers - removed))
        if kept < 1:
            return Sweep(steps, exhaustive=False)
        trail.append(np.empty(size, STEP))
        expanded = size
        size, complete, won = _advance(
            deal,
            tables,
            scratch,
            parents,
            trail[-1],
            children,
            kept,
            limit - removed,
            count_moves,
            not exhaustive and size >= PACED_FROM,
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


def most_layers(deal: Deal) -> int:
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
    deal: Deal,
    tables: Tables,
    scratch: Scratch,
    parents: Nodes,
    trail: Nodes,
    children: Nodes,
    width: int,
    limit: int,
    count_moves: bool,
    paced: bool,
) -> tuple[int, bool, bool]:
    """Replace `parents` with the next layer, and leave in `trail` how each was reached.

    `limit` is on all of a line's turns plus its removals from here on. Returns the layer's size,
    whether it is complete, and whether a win was put in `scratch.win`.
    """
    size, cutoff, won = 0, SCORES, False
    room = min(2 * len(trail) + 16, 2 * width)
    slots = scratch.slots[: layer.slots_for(room)]
    layer.index(children, size, slots)
    rivals = scratch.rivals
    for at in range(len(rivals)):
        rivals[at] = 0
    number, review = 0, 1
    while number < len(trail):
        if paced and number * REVIEWS**2 >= len(trail) * review**2:
            quota = width * review // REVIEWS
            if size > quota:
                cutoff = layer.score_at(children, size, quota, scratch.tally)[0] + 1
            else:
                cutoff = min(cutoff + RELAX, SCORES)
            review += 1
        count = 0
        while count < BATCH and number < len(trail):
            prefetch(parents, number + 16)
            ahead = np.int64(parents[min(number + 4, len(trail) - 1)]["board"])
            prefetch(tables.boards.without, ahead * tables.boards.without.shape[1])
            prefetch(tables.boards.without, (ahead + 1) * tables.boards.without.shape[1] - 1)
            prefetch(tables.boards.cards, ahead)
            prefetch(tables.boards.free, ahead)
            parent: Node = parents[number]
            step: Node = trail[number]
            step.parent, step.turns = parent.parent, parent.turns
            step.first, step.second = parent.first, parent.second
            first = count
            count = _expand(deal, tables, scratch, parent, limit, cutoff, count_moves, count)
            for new in range(first, count):
                scratch.fresh[new]["parent"] = number
                prefetch(slots, layer.home(scratch.fresh[new], slots))
            number += 1
        layer.prefetch_twins(children, scratch.fresh, count, slots)
        for new in range(count):
            child: Node = scratch.fresh[new]
            if child.board or (deal.clear_talon and child.stock | child.waste):
                at = child.board
                child.score = crowded(tables.weights, child.score, rivals[at])
                if child.score < cutoff:
                    added = layer.admit(children, size, child, slots, deal.draw, count_moves)
                    rivals[at] += added
                    size += added
            elif child.turns + 1 < limit:
                scratch.win[0], limit, won = child, child.turns + 1, True
            if size == room:
                if room == 2 * width:
                    size, cutoff = width, layer.keep_best(children, size, width, scratch.tally)
                room = min(2 * room, 2 * width)
                slots = scratch.slots[: layer.slots_for(room)]
                layer.index(children, size, slots)
    # The best go first, so that the next layer's cutoff and crowding fall on the others.
    layer.sort_into(parents, children, size, width, scratch.tally)
    return min(size, width), not paced and cutoff == SCORES and size <= width, won


@inlined
def _expand(
    deal: Deal,
    tables: Tables,
    scratch: Scratch,
    parent: Node,
    limit: int,
    cutoff: int,
    count_moves: bool,
    count: int,
) -> int:
    """Write the children that may still win under `limit` and score under `cutoff` to `out`."""
    pairs, boards, weights = tables.pairs, tables.boards, tables.weights
    most_turns = limit - 1 - parent.turns - parent.needed
    if most_turns < 0:
        return count
    if cutoff < SCORES:
        most_turns = min(most_turns, turns_within(weights, cutoff - parent.score))
    subsets = subsets_of(pairs, boards.cards[parent.board], parent.stock | parent.waste)
    talon = (parent.stock, parent.waste, int(np.int64(parent.recycles_left)))
    free = boards.free[parent.board]
    for at in range(list_removals(deal, free, talon, most_turns, count_moves, scratch.removals)):
        removal: Node = scratch.removals[at]
        group = pairs.group[removal.first]
        before = subset_in(subsets, group)
        after = before & ~(pairs.bit[removal.first] | pairs.bit[removal.second])
        turns = parent.turns + removal.turns
        needed = parent.needed - pairs.removals[group, before] + pairs.removals[group, after]
        if needed >= IMPOSSIBLE or turns + 1 + needed >= limit:
            continue
        _, stock, waste = take(deal, 0, removal)
        board = board_without(boards, parent.board, removal.first)
        board = board_without(boards, board, removal.second)
        effort = parent.effort - pairs.effort[group, before] + pairs.effort[group, after]
        recycles = deal.recycles_left - removal.recycles_left
        cost = TURN * turns + weights.removal_needed * needed + effort
        cost += talon_cost(weights, stock, waste, recycles)
        if weights.looks_ahead:
            cost += tables.outlook[board, lowest_bit(stock) if stock and not recycles else -1]
            cost += next_move_cost(weights, deal, boards.free[board], stock, waste, recycles)
        score = score_of(cost)
        if score < cutoff:
            child: Node = scratch.fresh[count]
            child.board, child.stock, child.waste = board, stock, waste
            child.turns, child.first, child.second = turns, removal.first, removal.second
            child.score, child.recycles_left = score, removal.recycles_left
            child.needed, child.effort = needed, effort
            count += 1
    return count
