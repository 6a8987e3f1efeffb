"""How races move ratings."""

from itertools import pairwise
from random import Random
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from challenges.contests.races.skill import Skill, after_race

skills = st.builds(Skill, st.floats(0, 3000), st.floats(20, Skill().deviation))


def test_a_first_race_moves_a_rating_from_1500_by_a_believable_step():
    assert Skill().rating == 1500
    assert [each.rating for each in after_race([Skill(), Skill()], [2, 1])] == [1459, 1541]
    assert [each.rating for each in after_race([Skill(), Skill()], [1, 1])] == [1500, 1500]


@given(skills, skills)
def test_a_win_never_lowers_a_rating_nor_a_loss_raises_it_and_a_draw_lies_between(own, other):
    won, drawn, lost = (after_race([own, other], places)[0] for places in ([1, 2], [1, 1], [2, 1]))
    assert won.rating >= own.rating >= lost.rating
    assert won.mean > drawn.mean > lost.mean


def test_thirty_races_order_players_of_known_strength():
    # One step stronger wins three races in four.
    random, strengths = Random(1), [*range(5)] * 8
    players = [Skill()] * len(strengths)
    for _ in range(30):
        queue = random.sample(range(len(players)), len(players))
        for one, other in zip(queue[::2], queue[1::2], strict=True):
            wins = random.random() < 1 / (1 + 3 ** (strengths[other] - strengths[one]))
            places = [1, 2] if wins else [2, 1]
            players[one], players[other] = after_race([players[one], players[other]], places)
    ratings = [[each.rating for each in players[strength::5]] for strength in range(5)]
    assert all(fmean(weaker) + 80 < fmean(stronger) for weaker, stronger in pairwise(ratings))
    assert all(max(low) < min(high) for low, high in zip(ratings, ratings[2:], strict=False))
