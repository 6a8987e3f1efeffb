"""How promising a position looks beside others after as many removals. Lower is better.

A score guesses the moves that a line through the position takes: the turns made, the removals
still needed, and the effort of pairing talon cards with each other. It chooses what a full beam
keeps, and no proof rests on it.
"""

import numpy as np

from games.solver.compiled import highest_bit, inlined
from games.solver.packing import Integers, PackedDeal

MOVE = 10  # Scores are in tenths of a move.
SCORES = 4096  # Every score is below this.
# The one tuned number: `benchmarks.solver_service tune` compares it with others.
CARDS_APART_PER_MOVE = 10


def pair_efforts(deal: PackedDeal) -> Integers:
    """By two cards. Two in the talon must first be brought together: a move, and more if far."""
    cards = np.arange(len(deal.ranks))
    in_talon = cards >= deal.board_size
    apart = np.abs(cards - cards[:, None])
    return np.where(in_talon & in_talon[:, None], MOVE + MOVE * apart // CARDS_APART_PER_MOVE, 0)


@inlined
def score_of(turns: int, needed: int, effort: int) -> int:
    return min(MOVE * (turns + needed) + effort, SCORES - 1)


@inlined
def crowded(score: int, on_same_board: int) -> int:
    """Each doubling of the positions on one board costs a move, or a few boards fill the beam."""
    return min(score + MOVE * highest_bit(on_same_board + 1), SCORES - 1)


@inlined
def turns_within(margin: int) -> int:
    """About how many turns a position can make before its score worsens by more than `margin`."""
    # The removal after them gives a move back, and a less crowded board may give another.
    return max(margin // MOVE + 2, 0)
