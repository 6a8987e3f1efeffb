"""All that is worked out about a deal before it is searched."""

from typing import NamedTuple

from games.engine.rules import Variant
from games.solver.boards import Boards, every_board
from games.solver.outlook import Costs, build_outlook
from games.solver.packing import Deal, Integers
from games.solver.pairs import Pairs, build_pairs
from games.solver.playout import Greedy, build_greedy
from games.solver.score import PLAIN, TWO_DECKS, Weights
from games.solver.twins import build_digits


class Tables(NamedTuple):
    pairs: Pairs
    boards: Boards
    weights: Weights
    digits: Integers
    outlook: Costs
    greedy: Greedy


def build_tables(variant: Variant, deal: Deal) -> Tables:
    boards, weights = every_board(variant), TWO_DECKS if variant.decks == 2 else PLAIN
    # Tables that the weights leave unread are built for no boards, to keep their types.
    no_boards = Boards(boards.cards[:0], boards.free[:0], boards.without[:0])
    ahead = boards if weights.looks_ahead else no_boards
    return Tables(
        build_pairs(variant, deal, weights),
        boards,
        weights,
        build_digits(deal),
        build_outlook(deal, ahead),
        build_greedy(deal, ahead),
    )
