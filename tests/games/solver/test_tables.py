"""The numbered boards, and the outlook that guides a two-deck search."""

import pytest

from games.engine.position import Position
from games.engine.rules import VARIANTS, Variant
from games.solver.boards import every_board
from games.solver.outlook import BOARD_PAIR, NEVER, build_outlook
from games.solver.packing import pack

SMALL = Variant("small", "Small", rows=2)


@pytest.mark.parametrize("name", ["pyramid", "triangle", "double-pyramid"])
def test_the_boards_are_those_that_the_engine_reaches(name):
    variant = VARIANTS[name]
    boards = every_board(variant)
    numbers = {cards: number for number, cards in enumerate(boards.cards.tolist())}
    kings = Position.deal(variant, ("Kc",) * variant.board_size)
    reached = {kings.board}
    for cards in sorted(numbers, reverse=True):
        assert cards in reached
        position, number = kings._replace(board=cards), numbers[cards]
        free = [place for place, _ in position.available()]
        assert boards.free[number] == sum(1 << place for place in free)
        assert boards.without[number, -1] == number
        for place in free:
            after = position.play((place,)).board
            assert boards.without[number, place] == numbers[after]
            reached.add(after)


def outlook_at_the_start(deck):
    deal = pack(Position.deal(SMALL, tuple(deck.split())))
    return build_outlook(deal, every_board(SMALL))[-1, 0]


def test_a_stock_in_the_order_that_the_board_needs_costs_nothing():
    assert outlook_at_the_start("Ac 2c 3c Tc Jc Qc") == 0
    assert outlook_at_the_start("Ac Kc 3c Kd Tc Qc") == 0


def test_a_stock_in_the_wrong_order_costs_more():
    assert 0 < outlook_at_the_start("Ac 2c 3c Qc Jc Tc") < NEVER


def test_two_free_board_cards_may_pair():
    assert outlook_at_the_start("Ac 6c 7c Qc") == BOARD_PAIR
