"""The removals worth trying from a position, each with the draws and recycles before it."""

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.solver.compiled import highest_bit, inlined, lowest_bit
from games.solver.packing import NO_RANK, PackedDeal, can_turn, stock_top, turn, waste_top

# `stock` and `waste` are the piles after the turns and before the removal. A king is both cards.
TALON_FIELDS = [("stock", "i8"), ("waste", "i8"), ("recycles_left", "i4")]
REMOVAL = np.dtype([*TALON_FIELDS, ("turns", "i2"), ("first", "i1"), ("second", "i1")])
MOST_REMOVALS = 2048

Removals = NDArray[np.void]
Talon = tuple[int, int, int]


@inlined
def _add(out: Removals, count: int, talon: Talon, turns: int, first: int, second: int) -> int:
    removal = out[count]
    removal["stock"], removal["waste"], removal["recycles_left"] = talon
    removal["turns"], removal["first"], removal["second"] = turns, first, second
    return count + 1


@inlined
def _add_each(out: Removals, count: int, talon: Talon, turns: int, places: int, card: int) -> int:
    while places:
        count = _add(out, count, talon, turns, lowest_bit(places), card)
        places &= places - 1
    return count


@inlined
def list_removals(
    deal: PackedDeal, free: int, talon: Talon, most_turns: int, count_moves: bool, out: Removals
) -> int:
    """Write them to `out` and return their number. A best line starts with one of them."""
    kings = free & deal.partners[0]
    if kings:
        return _add(out, 0, talon, 0, lowest_bit(kings), lowest_bit(kings))

    count, rest = 0, free
    while rest:
        place = lowest_bit(rest)
        rest &= rest - 1
        count = _add_each(out, count, talon, 0, rest & deal.partners[deal.ranks[place]], place)

    # Drawing by threes, a king in the talon sets which cards turn up, so it may be worth keeping.
    one_by_one = deal.draw == 1
    kings_must_go = one_by_one and (deal.clear_talon or not count_moves)
    first_waste, recycled = talon[1], False
    for turns in range(most_turns + 1):
        stock, waste, recycles_left = talon
        on_stock, on_waste = stock_top(deal, stock), waste_top(deal, waste)
        stock_rank = deal.ranks[on_stock] if stock and deal.open_stock else NO_RANK
        waste_rank = deal.ranks[on_waste] if waste else NO_RANK

        if KING in (stock_rank, waste_rank) and kings_must_go:
            king = on_stock if stock_rank == KING else on_waste
            return _add(out, count if turns else 0, talon, turns, king, king)
        if waste_rank == KING:
            count = _add(out, count, talon, turns, on_waste, on_waste)
        # A card just drawn from an open stock could have paired a move sooner.
        if not (turns and one_by_one and deal.open_stock):
            count = _add_each(out, count, talon, turns, free & deal.partners[waste_rank], on_waste)
        count = _add_each(out, count, talon, turns, free & deal.partners[stock_rank], on_stock)
        if stock_rank + waste_rank == KING:
            count = _add(out, count, talon, turns, on_stock, on_waste)
        if deal.waste_pair and waste & waste - 1:
            under = waste_top(deal, waste ^ 1 << highest_bit(waste))
            if deal.ranks[under] + waste_rank == KING:
                count = _add(out, count, talon, turns, on_waste, under)
        if stock_rank == KING:
            count = _add(out, count, talon, turns, on_stock, on_stock)
            if one_by_one:  # Removing it takes no longer than drawing it.
                break

        if not can_turn(stock, waste, recycles_left) or (recycled and not stock):
            break
        recycled |= not stock
        talon = turn(deal, stock, waste, recycles_left)
        if one_by_one and recycled and talon[1] == first_waste:
            break
    return count


@inlined
def take(deal: PackedDeal, board: int, removal: np.void) -> tuple[int, int, int]:
    """The board, the stock and the waste after a removal."""
    from_talon = 0
    for card in (removal["first"], removal["second"]):
        if card < deal.board_size:
            board &= ~(1 << card)
        else:
            from_talon |= 1 << card - deal.board_size
    return board, removal["stock"] & ~from_talon, removal["waste"] & ~from_talon
