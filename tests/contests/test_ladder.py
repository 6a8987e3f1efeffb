"""The sizes of groups, the lines for going up and down, and the tiers' rounds."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from challenges.contests.divisions.ladder import (
    GROUP_SIZE,
    HIGHEST,
    LOWEST,
    TIERS,
    next_group_size,
    places_moving,
    zones,
)
from challenges.contests.stock import DIFFICULTIES
from games.engine.rules import VARIANTS

MARKS = {"up": "^", "down": "v", None: "-"}


@st.composite
def standings(draw):
    """Ranks as the standings give them: best first, shared by ties, and null without a game."""
    size = draw(st.integers(0, GROUP_SIZE))
    totals = st.lists(st.integers(0, draw(st.integers(0, 60))), min_size=size, max_size=size)
    order = sorted(draw(totals))
    played = draw(st.just(size) | st.integers(0, size))
    return [order.index(total) + 1 for total in order[:played]] + [None] * (size - played)


def test_groups_are_even_and_as_few_as_can_be():
    for players in [*range(1, 1000), 100_000, 100_021]:
        sizes, left = [], players
        while left:
            sizes.append(next_group_size(left))
            left -= sizes[-1]
        assert len(sizes) == -(-players // GROUP_SIZE)
        assert max(sizes) <= min(GROUP_SIZE, min(sizes) + 1)
        assert min(sizes) > 1 or players == 1


def test_nobody_makes_no_group():
    assert next_group_size(0) == 0


@pytest.mark.parametrize(
    ("players", "moving"),
    [(0, (0, 0)), (1, (1, 0)), (2, (1, 1)), (9, (1, 1)), (10, (2, 2)), (29, (5, 5)), (30, (6, 6))],
)
def test_a_fifth_move_each_way_but_not_off_the_ladder(players, moving):
    assert places_moving(3, players) == moving
    assert places_moving(LOWEST, players) == (moving[0], 0)
    assert places_moving(HIGHEST, players) == (0, moving[1])


@pytest.mark.parametrize(
    ("tier", "ranks", "expected"),
    [
        (3, "", ""),
        (3, "1", "^"),
        (3, "x", "-"),
        (3, "1 2", "^v"),
        (3, "1 1", "--"),
        (3, "1 x", "^v"),
        (3, "x x", "--"),
        (3, "1 1 3", "--v"),
        (3, "1 2 3 4 5 6 7 8 9 10", "^^------vv"),
        (3, "1 1 3 4 5 6 7 8 9 9", "^^------vv"),
        (3, "1 2 2 4 5 6 7 8 8 10", "^--------v"),
        (3, "1 2 3 4 5 6 7 8 x x", "^^------vv"),
        (3, "1 x x x x x x x x x", "^---------"),
        (LOWEST, "1 2 x", "^--"),
        (HIGHEST, "1 2 3", "--v"),
        (HIGHEST, "1", "-"),
    ],
)
def test_zones(tier, ranks, expected):
    given_ranks = [None if rank == "x" else int(rank) for rank in ranks.split()]
    assert "".join(MARKS[zone] for zone in zones(tier, given_ranks)) == expected


@given(st.sampled_from(list(TIERS)), standings())
def test_a_player_moves_only_if_every_way_of_breaking_ties_would_move_them(tier, ranks):
    up, down = places_moving(tier, len(ranks))
    for rank, zone in zip(ranks, zones(tier, ranks), strict=True):
        first = ranks.index(rank) + 1
        last = first + ranks.count(rank) - 1
        assert (zone == "up") == (rank is not None and last <= up)
        assert (zone == "down") == (first > len(ranks) - down)


def test_each_tier_has_a_week_of_rounds_that_can_be_dealt():
    assert list(TIERS) == [1, 2, 3, 4, 5]
    for tier in TIERS.values():
        assert len(tier.rounds) == 7
        assert all(name in VARIANTS and level in DIFFICULTIES for name, level in tier.rounds)
    # A newcomer's group takes its deals from the stock at once.
    assert max(Counter(TIERS[LOWEST].rounds).values()) <= 3
