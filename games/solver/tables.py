"""All that is worked out about a deal before it is searched."""

from typing import NamedTuple

import numpy as np

from games.engine.rules import Variant
from games.solver.boards import Boards, every_board
from games.solver.outlook import Costs, build_outlook
from games.solver.packing import Deal
from games.solver.pairs import Pairs, build_pairs
from games.solver.score import PLAIN, TWO_DECKS, Weights


class Tables(NamedTuple):
    pairs: Pairs
    boards: Boards
    weights: Weights
    outlook: Costs


def build_tables(variant: Variant, deal: Deal) -> Tables:
    boards, weights = every_board(variant), TWO_DECKS if variant.decks == 2 else PLAIN
    outlook = build_outlook(deal, boards) if weights.looks_ahead else np.zeros((0, 0), np.int16)
    return Tables(build_pairs(variant, deal, weights), boards, weights, outlook)
