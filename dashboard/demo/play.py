"""How a demo player plays a deal. Every move goes through the engine."""

from datetime import timedelta
from random import Random

from django.conf import settings

from games.engine.notation import DRAW, RECYCLE, Move, format_log, parse_move
from games.engine.position import Position

_MOST_MOVES = 250  # Where passes are endless, a stuck game is too.
_CHANCE_TO_MISS_A_PAIR = 0.05


def play(start: Position, solution: str, *, skill: float, chance: Random) -> str:
    """Follow the solution for a while, longer with more skill, and then play by eye."""
    best = [parse_move(move) for move in solution.split()]
    moves = best[: int(len(best) * chance.triangular(0, 0.95, skill * 0.95))]
    position = start
    for move in moves:
        position = position.play(move)
    while len(moves) < _MOST_MOVES and (legal := position.legal_moves()):
        moves.append(_by_eye(legal, chance))
        position = position.play(moves[-1])
    return format_log(moves)


def time_to_play(log: str, chance: Random) -> timedelta:
    ms_per_move = settings.MIN_MS_PER_MOVE + chance.randint(900, 3500)
    return timedelta(milliseconds=len(log.split()) * ms_per_move)


def _by_eye(legal: list[Move], chance: Random) -> Move:
    removals = [move for move in legal if move not in (DRAW, RECYCLE)]
    if removals and chance.random() >= _CHANCE_TO_MISS_A_PAIR:
        return chance.choice(removals)
    return chance.choice(legal)
