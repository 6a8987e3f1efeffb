"""Every board that play can reach, numbered: 1,430 of them for seven rows and 16,796 for nine."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import Variant
from games.solver.compiled import inlined
from games.solver.packing import Integers


class Boards(NamedTuple):
    cards: Integers  # By number: the mask of its cards. The masks ascend, so 0 is the empty board.
    free: Integers  # By number: the mask of its free cards.
    without: NDArray[np.uint16]  # By number and position. The last column is for talon cards.


@cache
def every_board(variant: Variant) -> Boards:
    cards = np.zeros(1, np.int64)
    for place in range(variant.board_size):
        covered = sum(1 << at for at, covers in enumerate(variant.covered_by) if place in covers)
        cards = np.append(cards, cards[cards & covered == covered] | 1 << place)

    free = np.zeros_like(cards)
    without = np.arange(len(cards), dtype=np.uint16)[:, None].repeat(variant.board_size + 1, 1)
    for place, covers in enumerate(variant.cover_masks):
        is_free = cards & (covers | 1 << place) == 1 << place
        free[is_free] |= 1 << place
        without[is_free, place] = cards.searchsorted(cards[is_free] ^ 1 << place)
    return Boards(cards, free, without)


@inlined
def board_without(boards: Boards, board: int, card: int) -> int:
    """The number of the board once a card has left, which need not have been on it."""
    return int(boards.without[board, min(card, boards.without.shape[1] - 1)])
