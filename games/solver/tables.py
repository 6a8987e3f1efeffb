"""All that is worked out about a deal before it is searched."""

from typing import NamedTuple

import numpy as np

from games.engine.rules import Variant
from games.solver.boards import Boards, every_board
from games.solver.outlook import Costs, build_outlook
from games.solver.packing import Integers, PackedDeal
from games.solver.pairs import Pairs, build_pairs
from games.solver.playout import Greedy, build_greedy
from games.solver.score import PLAIN, TWO_DECKS, Weights
from games.solver.twins import build_digits

# For weights that leave these tables unread. With the same types, one compiled search serves all.
NO_OUTLOOK = np.zeros((0, 0), np.int16)
NO_GREEDY = Greedy(np.zeros(0, np.uint32), (0, 0, 0, 0))


class Tables(NamedTuple):
    pairs: Pairs
    boards: Boards
    weights: Weights
    digits: Integers
    outlook: Costs
    greedy: Greedy


def build_tables(variant: Variant, deal: PackedDeal) -> Tables:
    boards, weights = every_board(variant), TWO_DECKS if variant.decks == 2 else PLAIN
    outlook = build_outlook(deal, boards) if weights.looks_ahead else NO_OUTLOOK
    greedy = build_greedy(deal, boards) if weights.looks_ahead else NO_GREEDY
    pairs = build_pairs(variant, deal, weights)
    return Tables(pairs, boards, weights, build_digits(deal), outlook, greedy)
