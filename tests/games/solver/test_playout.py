"""The compiled playouts, against the same greedy game played by the engine."""

from random import Random

import numba
import numpy as np
import pytest

from games.engine.cards import shuffle
from games.engine.notation import DRAW, RECYCLE, STOCK, WASTE
from games.engine.position import Position
from games.engine.rules import VARIANTS
from games.solver import playout
from games.solver.boards import every_board
from games.solver.layer import NODE
from games.solver.packing import pack
from games.solver.score import SCORE_STEP
from games.solver.search import Scratch

DOUBLE = VARIANTS["double-pyramid"]
SCORE = 2000


@numba.njit
def rescore(deal, greedy, nodes, lanes, surprises):
    playout.rescore(deal, greedy, nodes, lanes, surprises)


def greedy_move(position):
    moves = position.legal_moves()[::-1]  # The lowest board cards first.
    on_board = [move for move in moves if all(isinstance(place, int) for place in move)]
    by_preference = [
        *(move for move in on_board if len(move) == 1),
        *(move for move in moves if move == (STOCK, WASTE)),
        *(move for move in moves if STOCK in move),
        *(move for move in moves if WASTE in move),
        *(on_board if position.recycles or not position.stock else []),
        *(move for move in moves if move == DRAW or (move == RECYCLE and not position.recycles)),
    ]
    return next(iter(by_preference), None)


def greedy_cost(position):
    cost = 0
    while move := greedy_move(position):
        if move == DRAW:
            cost += playout.SECOND_PASS_DRAW if position.recycles else playout.FIRST_PASS_DRAW
        elif move == RECYCLE:
            cost += playout.CARD_RECYCLED * len(position.waste)
        position = position.play(move)
    return cost + playout.CARD_LEFT * len(position.waste)


def random_game(start, random):
    """Each position of a game, as the engine holds it and as the search does."""
    position, turns = start, 0
    talon = list(range(len(start.waste) + len(start.stock)))
    while position.recycles < 2 and position.legal_moves():
        node = np.zeros((), NODE)
        node["talon"] = sum(1 << card for card in talon)
        node["top"] = talon[len(position.waste)] if position.stock else talon[-1] + 1
        node["board"] = every_board(DOUBLE).cards.searchsorted(position.board)
        node["recycles_left"] = pack(position).recycles_left
        node["turns"], node["score"] = turns, SCORE
        yield position, node
        move = random.choice(position.legal_moves())
        for place, below_the_stock in ((STOCK, 0), (WASTE, 1)):
            if place in move:
                del talon[len(position.waste) - below_the_stock]
        turns += move in (DRAW, RECYCLE)
        position = position.play(move)


@pytest.mark.parametrize("seed", range(5))
def test_scores_move_towards_the_cost_of_a_greedy_game(seed):
    start = Position.deal(DOUBLE, shuffle(f"playout-{seed}", 2))
    positions, nodes = zip(*random_game(start, Random(seed)), strict=True)
    nodes, deal, scratch = np.array(nodes), pack(start), Scratch.for_width(len(nodes))
    assert len(nodes) > playout.LANES
    greedy = playout.build_greedy(deal, every_board(DOUBLE))

    rescore(deal, greedy, nodes, scratch.lanes, scratch.surprises)

    costs = np.array([greedy_cost(position) for position in positions])
    costs += playout.TURN_ALREADY_MADE * nodes["turns"]
    change = (costs - costs.mean()) * playout.SHARE / 100 / SCORE_STEP
    assert nodes["score"] == pytest.approx(SCORE + change, abs=1.1)
