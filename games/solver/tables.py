"""All that is worked out about a deal before it is searched."""

from typing import NamedTuple

from games.engine.rules import Variant
from games.solver.boards import Boards, every_board
from games.solver.packing import Integers, PackedDeal
from games.solver.pairs import Pairs, build_pairs
from games.solver.twins import build_digits


class Tables(NamedTuple):
    pairs: Pairs
    boards: Boards
    digits: Integers


def build_tables(variant: Variant, deal: PackedDeal) -> Tables:
    return Tables(build_pairs(variant, deal), every_board(variant), build_digits(deal))
