"""The positions that follow from one by a removal, scored, less those that cannot matter."""

import numpy as np

from games.solver.boards import board_without
from games.solver.compiled import inlined
from games.solver.moves import Removals, list_removals, take
from games.solver.node import Node, Nodes, set_talon, stock_of, waste_of
from games.solver.packing import PackedDeal
from games.solver.pairs import IMPOSSIBLE, subset_in, subsets_of
from games.solver.score import SCORES, score_of, turns_within
from games.solver.tables import Tables


@inlined
def expand(
    deal: PackedDeal,
    tables: Tables,
    parent: Node,
    limit: int,
    cutoff: int,
    count_moves: bool,
    removals: Removals,
    out: Nodes,
) -> int:
    """Write the children that may still win under `limit` and score under `cutoff` to `out`."""
    pairs, boards, digits = tables
    most_turns = limit - 1 - parent.turns - parent.needed
    if most_turns < 0:
        return 0
    if cutoff < SCORES:
        most_turns = min(most_turns, turns_within(cutoff - parent.score))
    subsets = subsets_of(pairs, boards.cards[parent.board], parent.talon)
    talon = (stock_of(parent), waste_of(parent), int(np.int64(parent.recycles_left)))
    free = boards.free[parent.board]
    count = 0
    for at in range(list_removals(deal, free, talon, most_turns, count_moves, removals)):
        removal: Node = removals[at]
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
        score = score_of(turns, needed, effort)
        if score < cutoff:
            child: Node = out[count]
            set_talon(digits, child, stock, waste)
            child.turns, child.first, child.second = turns, removal.first, removal.second
            child.score, child.recycles_left = score, removal.recycles_left
            child.board, child.needed, child.effort = board, needed, effort
            count += 1
    return count
