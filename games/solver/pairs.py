"""What each pair of ranks (ace and queen … six and seven) needs if no other card is in its way.

A table per pair lists, for every subset of its cards, the fewest removals that reach the goal.
Ignoring the other cards only makes the game easier, so the sum over the tables is a lower bound,
and one IMPOSSIBLE entry proves a position lost.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.engine.rules import Variant
from games.solver.compiled import compiled, count_bits, inlined, lowest_bit
from games.solver.packing import Integers, PackedDeal, beneath
from games.solver.score import pair_efforts

GROUPS = 7  # Kings are group 0, and a pair of ranks is the group of its lower rank.
IMPOSSIBLE = 255
MOST_EFFORT = 4000


class Pairs(NamedTuple):
    group: Integers  # By card.
    bit: Integers  # By card: what stands for it in a subset of its group.
    everything: Integers  # By group: the subset of all its cards.
    removals: NDArray[np.uint8]  # By group and subset.
    effort: NDArray[np.int16]  # The same: the least sum of `pair_efforts`.
    # By eight cards of the board, then of the talon, and by which of them remain: the subsets of
    # all groups, 16 bits each, in two words.
    subsets: Integers


def build_pairs(variant: Variant, deal: PackedDeal) -> Pairs:
    left = deal.board | (deal.stock | deal.waste) << deal.board_size
    groups = np.minimum(deal.ranks, KING - deal.ranks)
    members: list[list[int]] = [[] for _ in range(GROUPS)]
    bits = []
    for card, group in enumerate(groups.tolist()):
        bits.append(1 << len(members[group]))
        if left >> card & 1:
            members[group].append(card)
    shape = (GROUPS, 1 << max(map(len, members)))
    everything = np.array([(1 << len(cards)) - 1 for cards in members])
    removals, effort = np.zeros(shape, np.uint8), np.zeros(shape, np.int16)

    under, efforts = beneath(variant), pair_efforts(deal)
    for group, cards in enumerate(members):
        board = [card for card in cards if card < deal.board_size]
        goal = (1 << len(cards if deal.clear_talon else board)) - 1
        if group == 0:
            removals[0] = np.bitwise_count(np.arange(shape[1]) & goal)
            continue
        blockers = [sum(bits[card] for card in board if under[at] >> card & 1) for at in board]
        lows = sum(bits[card] for card in cards if deal.ranks[card] == group)
        _fill(
            removals[group],
            effort[group],
            np.array(cards, np.int64),
            np.array(blockers, np.int64),
            lows,
            goal,
            efforts,
        )
    bit = np.array(bits)
    subsets = _subsets_by_byte(groups, bit, deal.board_size)
    return Pairs(groups, bit, everything, removals, effort, subsets)


def _subsets_by_byte(groups: Integers, bits: Integers, board_size: int) -> Integers:
    cards = np.arange(len(groups))
    words = np.zeros((128, 2), np.int64)
    words[np.where(cards < board_size, cards, cards - board_size + 64), groups // 4] = bits << (
        groups % 4 * 16
    )
    subsets = np.zeros((16, 256, 2), np.int64)
    for bit in range(8):
        subsets[:, 1 << bit : 2 << bit] = subsets[:, : 1 << bit] | words[bit::8, None]
    return subsets


@compiled
def _fill(
    removals: NDArray[np.uint8],
    effort: NDArray[np.int16],
    cards: Integers,
    blockers: Integers,
    lows: int,
    goal: int,
    efforts: Integers,
) -> None:
    """Fill one pair's table, each subset from the smaller ones that a removal leaves."""
    highs = (1 << len(cards)) - 1 & ~lows
    surplus = count_bits(lows) - count_bits(highs)
    for subset in range(1 << len(cards)):
        # Cards leave in pairs, so a subset with another surplus never occurs.
        if not subset & goal or count_bits(subset & lows) - count_bits(subset & highs) != surplus:
            continue
        free = subset
        for member in range(len(blockers)):
            if subset & blockers[member]:
                free &= ~(1 << member)
        fewest, least = IMPOSSIBLE, MOST_EFFORT
        free_lows = free & lows
        while free_lows:
            free_highs = free & highs
            while free_highs:
                low, high = lowest_bit(free_lows), lowest_bit(free_highs)
                rest = subset ^ (1 << low | 1 << high)
                fewest = min(fewest, removals[rest] + 1)
                least = min(least, effort[rest] + efforts[cards[low], cards[high]])
                free_highs &= free_highs - 1
            free_lows &= free_lows - 1
        removals[subset], effort[subset] = fewest, least


@inlined
def subsets_of(pairs: Pairs, board: int, talon: int) -> tuple[int, int]:
    low = high = 0
    for cards, byte in ((board, 0), (talon, 8)):
        while cards:
            low |= pairs.subsets[byte, cards & 255, 0]
            high |= pairs.subsets[byte, cards & 255, 1]
            cards >>= 8
            byte += 1
    return low, high


@inlined
def subset_in(subsets: tuple[int, int], group: int) -> int:
    return (subsets[0] if group < 4 else subsets[1]) >> (group & 3) * 16 & 0xFFFF
