"""A second opinion on a position: what it costs to play on greedily to the end of the second pass.

The score knows little of the order of the waste, which decides how the game ends. A playout meets
that order card by card. It takes the first of these that it can: the two tops together, the top of
the stock, the top of the waste, two board cards, a draw. In the first pass, two board cards wait
until the stock is empty. Prices are in hundredths of a move, fitted with the weights in `score.py`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.solver.boards import Boards
from games.solver.compiled import compiled, count_bits, highest_bit, inlined, lowest_bit
from games.solver.layer import Indexes, Node, Nodes, stock_of, waste_of
from games.solver.packing import Integers, PackedDeal
from games.solver.score import SCORE_STEP, score_of

TURN_ALREADY_MADE = 133
FIRST_PASS_DRAW = 69
SECOND_PASS_DRAW = 98
CARD_RECYCLED = 20
CARD_LEFT = 46
SHARE = 54  # Per cent of the way from a score to its playout's cost.

LANES = 64  # Playouts move in step, so that the processor can work on several at once.
STOCK, WASTE, BOARD, CHOICE, RECYCLED, COST = FIELDS = range(6)  # Of a lane.

# A move's effect on the board is the rank of the talon card that leaves, or one of these.
NO_EFFECT, TWO_BOARD_CARDS = 0, KING + 1
EFFECTS = 16


class Greedy(NamedTuple):
    # By board number and effect: the board once the move is made, with the lowest partner, and
    # the kings that it frees have gone. Its number, then a bit for each effect that it allows.
    after: NDArray[np.uint32]
    rank_bits: tuple[int, int, int, int]  # The masks of the talon cards whose rank has each bit.


def build_greedy(deal: PackedDeal, boards: Boards) -> Greedy:
    after = np.zeros((len(boards.cards), EFFECTS), np.uint32)
    _fill(after, deal, boards)
    talon = deal.ranks[deal.board_size :]
    ones, twos, fours, eights = ((talon >> np.c_[:4] & 1) @ (1 << np.arange(len(talon)))).tolist()
    return Greedy(after.ravel(), (ones, twos, fours, eights))


@compiled
def _fill(after: NDArray[np.uint32], deal: PackedDeal, boards: Boards) -> None:
    for board in range(len(after)):
        free, without = boards.free[board], boards.without[board]
        kings = free & deal.partners[0]
        if kings:
            after[board, NO_EFFECT] = after[without[lowest_bit(kings)], NO_EFFECT]
            continue
        allowed = 1 << KING
        while free:
            place = lowest_bit(free)
            free &= free - 1
            rank = deal.ranks[place]
            after[board, KING - rank] = after[without[place], NO_EFFECT]
            allowed |= 1 << KING - rank
            if free & deal.partners[rank]:
                both_gone = boards.without[without[place], highest_bit(free & deal.partners[rank])]
                after[board, TWO_BOARD_CARDS] = after[both_gone, NO_EFFECT]
                allowed |= 1 << TWO_BOARD_CARDS
        after[board, NO_EFFECT] = after[board, KING] = board << EFFECTS | allowed


@inlined
def rescore(
    deal: PackedDeal, greedy: Greedy, nodes: Nodes, lanes: Integers, surprises: Indexes
) -> None:
    """Move each score towards its playout's cost, and leave the layer's mean score as it was."""
    total = 0
    for start in range(0, len(nodes), LANES):
        some = nodes[start : start + LANES]
        _play_out(deal, greedy, some, lanes)
        for lane in range(len(some)):
            surprises[start + lane] = lanes[COST, lane] - SCORE_STEP * some[lane]["score"]
            total += surprises[start + lane]
    usual = total // max(len(nodes), 1)
    for number in range(len(nodes)):
        node: Node = nodes[number]
        change = (surprises[number] - usual) * SHARE // 100
        node.score = score_of(SCORE_STEP * node.score + change)


@inlined
def _play_out(deal: PackedDeal, greedy: Greedy, nodes: Nodes, lanes: Integers) -> None:
    """Leave in `lanes[COST]` what each node's playout costs. There are at most LANES nodes."""
    for lane in range(len(nodes)):
        node: Node = nodes[lane]
        lanes[STOCK, lane], lanes[WASTE, lane] = stock_of(node), waste_of(node)
        lanes[CHOICE, lane] = node.board * EFFECTS + NO_EFFECT
        lanes[RECYCLED, lane] = node.recycles_left != deal.recycles_left
        lanes[COST, lane] = TURN_ALREADY_MADE * node.turns
    moved = 1
    while moved:
        for lane in range(len(nodes)):
            lanes[BOARD, lane] = greedy.after[np.uint64(lanes[CHOICE, lane])]
        moved = 0
        for lane in range(len(nodes)):
            moved |= _move(greedy, lanes, lane)
    for lane in range(len(nodes)):
        lanes[COST, lane] += CARD_LEFT * count_bits(lanes[WASTE, lane])


@inlined
def _move(greedy: Greedy, lanes: Integers, lane: int) -> int:
    """Make a move if there is one. This reads no table, so that it compiles to vector code."""
    stock, waste, board = lanes[STOCK, lane], lanes[WASTE, lane], lanes[BOARD, lane]
    recycled, cost = lanes[RECYCLED, lane], lanes[COST, lane]
    on_stock, on_waste = stock & -stock, waste & 1 << highest_bit(waste | 1)
    stock_rank, waste_rank = _rank(greedy, on_stock), _rank(greedy, on_waste)
    effect, moved = NO_EFFECT, 1
    if stock_rank + waste_rank == KING:
        stock, waste = stock ^ on_stock, waste ^ on_waste
    elif board >> stock_rank & 1:
        stock, effect = stock ^ on_stock, stock_rank
    elif board >> waste_rank & 1:
        waste, effect = waste ^ on_waste, waste_rank
    elif board >> TWO_BOARD_CARDS & (recycled | (stock == 0)):
        effect = TWO_BOARD_CARDS
    elif stock:
        stock, waste = stock ^ on_stock, waste | on_stock
        cost += SECOND_PASS_DRAW if recycled else FIRST_PASS_DRAW
    elif not recycled:
        stock, waste, recycled = waste, 0, 1
        cost += CARD_RECYCLED * count_bits(stock)
    else:
        moved = 0
    lanes[STOCK, lane], lanes[WASTE, lane] = stock, waste
    lanes[CHOICE, lane] = (board >> EFFECTS) * EFFECTS + effect
    lanes[RECYCLED, lane], lanes[COST, lane] = recycled, cost
    return moved


@inlined
def _rank(greedy: Greedy, card: int) -> int:
    """Of the talon card in a mask, or 0 for none."""
    ones, twos, fours, eights = greedy.rank_bits
    low = (card & ones != 0) | (card & twos != 0) << 1
    return low | (card & fours != 0) << 2 | (card & eights != 0) << 3
