"""The numbered boards."""

import pytest

from games.engine.position import Position
from games.engine.rules import VARIANTS
from games.solver.boards import every_board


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
