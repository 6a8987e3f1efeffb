"""How well each board suits the stock that is still to come.

The table is the cost of an easier game, which forgets what the waste holds: a free board card may
leave with any partner that was drawn earlier, at a price that grows with the cards drawn since.
That game has a state for each board and top card of the stock, few enough to solve in full.
Prices are in hundredths of a move, fitted with the weights in `score.py`.
"""

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.solver.boards import Boards
from games.solver.compiled import compiled, inlined, lowest_bit
from games.solver.packing import PackedDeal

Costs = NDArray[np.int16]

NEVER = 10_000
FARTHEST = 9  # A partner drawn longer ago costs no more.
BOARD_PAIR = 108

WASTE_PARTNER = 287
WASTE_PARTNER_PER_CARD_SINCE = 6
WASTE_PARTNER_PER_CARD_DEALT = -2
WASTE_PARTNER_AFTER_THE_STOCK = 78

DRAW = 82
DRAW_NEAR_PARTNER = 9
DRAW_PER_CARD_SINCE = 11
DRAW_NEXT_TO_PARTNER = -73


def build_outlook(deal: PackedDeal, boards: Boards) -> Costs:
    """By board number and the top of the stock. The last column is for an empty stock."""
    talon = deal.ranks[deal.board_size :].tolist()
    leave = np.full((KING, len(talon) + 1), NEVER, np.int16)
    leave[:, -1] = WASTE_PARTNER_AFTER_THE_STOCK
    draw = np.full(len(talon), DRAW, np.int16)
    last_seen: dict[int, int] = {}
    for top, rank in enumerate(talon):
        for partner, seen in last_seen.items():
            since = min(top - seen - 1, FARTHEST)
            leave[KING - partner, top] = (
                WASTE_PARTNER
                + WASTE_PARTNER_PER_CARD_SINCE * since
                + WASTE_PARTNER_PER_CARD_DEALT * top
            )
            if partner + rank == KING:
                near = DRAW_NEAR_PARTNER + DRAW_PER_CARD_SINCE * since
                draw[top] = min(DRAW, near) if since else DRAW_NEXT_TO_PARTNER
        if rank == KING:
            draw[top] = 0
        else:
            last_seen[rank] = top
    outlook = np.zeros((len(boards.cards), len(talon) + 1), np.int16)
    _fill(outlook, deal, boards, leave, draw)
    return outlook


@compiled
def _fill(outlook: Costs, deal: PackedDeal, boards: Boards, leave: Costs, draw: Costs) -> None:
    """`leave` prices a board card with a waste partner, by its rank and the top of the stock."""
    talon = deal.ranks[deal.board_size :]
    for board in range(len(outlook)):
        if boards.cards[board] & ~deal.board:
            continue
        costs, free = outlook[board], boards.free[board]
        for top in range(len(costs)):
            costs[top] = NEVER if board or top < len(talon) else 0
        kings = free & deal.partners[0]
        if kings:
            _offer(costs, outlook[boards.without[board, lowest_bit(kings)]], 0)
            continue
        for place in range(deal.board_size):
            if not free >> place & 1:
                continue
            rank, smaller = deal.ranks[place], boards.without[board, place]
            after, price = outlook[smaller], leave[rank]
            for top in range(len(costs)):
                costs[top] = min(costs[top], after[top] + price[top])
            for top in range(len(talon)):
                costs[top] = min(costs[top], after[top + 1] if talon[top] + rank == KING else NEVER)
            for other in range(place):
                if (free & deal.partners[rank]) >> other & 1:
                    _offer(costs, outlook[boards.without[smaller, other]], BOARD_PAIR)
        for top in range(len(talon) - 1, -1, -1):
            drawn = costs[top + 1] + draw[top]
            costs[top] = drawn if talon[top] == KING else min(costs[top], drawn)


@inlined
def _offer(costs: Costs, after: Costs, price: int) -> None:
    for top in range(len(costs)):
        costs[top] = min(costs[top], after[top] + price)
