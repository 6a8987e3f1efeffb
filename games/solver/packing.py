"""A position as the compiled code sees it: three bit masks and some look-up tables.

Cards are numbered as in a deck: the board first, then the talon (waste and stock) in the order
of drawing. Bit n of `stock` or `waste` is talon card n, so the top of the stock is its lowest
bit and the top of the waste its highest.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING, RANK_OF
from games.engine.position import Position
from games.engine.rules import Variant
from games.solver.compiled import highest_bit, inlined, lowest_bit

Integers = NDArray[np.int64]
ENDLESS = -1
NO_RANK = KING + 1  # Of an empty pile or a closed stock. Nothing pairs with it.


class PackedDeal(NamedTuple):
    board: int
    stock: int
    waste: int
    recycles_left: int  # Or ENDLESS.
    board_size: int
    draw: int
    open_stock: bool
    waste_pair: bool
    clear_talon: bool
    ranks: Integers  # By card.
    covers: Integers  # By board position: the mask of its neighbours in the row below.
    partners: Integers  # By rank: the mask of the board positions that pair with it.


def pack(position: Position) -> PackedDeal:
    variant = position.variant
    cards = position.deck[: variant.board_size] + position.waste + position.stock
    ranks = [RANK_OF[card] for card in cards]
    partners = [0] * (NO_RANK + 1)
    for place in range(variant.board_size):
        partners[KING - ranks[place]] |= 1 << place
    return PackedDeal(
        board=position.board,
        stock=(1 << len(position.stock)) - 1 << len(position.waste),
        waste=(1 << len(position.waste)) - 1,
        recycles_left=ENDLESS if variant.passes is None else variant.passes - 1 - position.recycles,
        board_size=variant.board_size,
        draw=variant.draw,
        open_stock=variant.open_stock,
        waste_pair=variant.waste_pair,
        clear_talon=variant.goal == "all",
        ranks=np.array(ranks, np.int64),
        covers=np.array(variant.cover_masks, np.int64),
        partners=np.array(partners, np.int64),
    )


@cache
def beneath(variant: Variant) -> tuple[int, ...]:
    """For each board position, the mask of all the positions that must empty before it is free."""
    masks = list(variant.cover_masks)
    for place in reversed(range(variant.board_size)):
        for cover in variant.covered_by[place]:
            masks[place] |= masks[cover]
    return tuple(masks)


@inlined
def free_cards(deal: PackedDeal, board: int) -> int:
    free, rest = 0, board
    while rest:
        place = lowest_bit(rest)
        free |= int(board & deal.covers[place] == 0) << place
        rest &= rest - 1
    return free


@inlined
def stock_top(deal: PackedDeal, stock: int) -> int:
    return deal.board_size + lowest_bit(stock)


@inlined
def waste_top(deal: PackedDeal, waste: int) -> int:
    return deal.board_size + highest_bit(waste)


@inlined
def can_turn(stock: int, waste: int, recycles_left: int) -> bool:
    return stock != 0 or (waste != 0 and recycles_left != 0)


@inlined
def turn(deal: PackedDeal, stock: int, waste: int, recycles_left: int) -> tuple[int, int, int]:
    """Draw, or recycle when the stock is empty."""
    if not stock:
        return waste, 0, max(recycles_left - 1, ENDLESS)
    rest = stock
    for _ in range(deal.draw):
        rest &= rest - 1
    return rest, waste | stock ^ rest, recycles_left
