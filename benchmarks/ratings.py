"""Players of known strength race each other: how soon do their ratings put them in order?"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product
from random import Random
from statistics import correlation, fmean, median
from unittest.mock import patch

import click
from openskill.models import PlackettLuce

from benchmarks.simulated import Game, pick_deals, play
from challenges.contests.races import skill
from challenges.contests.races.skill import Skill, after_race

# The strengths that really play. A player between two draws each game from one or the other.
LEVELS = [step / 8 for step in range(9)]
CHOICE = 3  # Of opponents in the queue.
LISTED_FROM = 10
TOP = 10
CHECKPOINTS = (5, 10, 20, 50, 100)

# What the fit may choose from, and what a player may be shown.
DEVIATIONS, DRIFTS = (100, 150, 200, 250, 350, 500), (2, 6, 12)
LARGEST_FIRST_CHANGE = 75
SETTLED_CHANGES = (10, 20)

Played = list[list[list[Game]]]


@dataclass(eq=False)
class Racer:
    strength: float
    skill: Skill = field(default_factory=Skill)

    def result(self, games: list[list[Game]], random: Random) -> tuple[int, int]:
        level = int(self.strength * (len(games) - 1) + random.random())
        return random.choice(games[level]).race_result


def new_racers(count: int, random: Random) -> list[Racer]:
    """Most are middling."""
    return [Racer(random.betavariate(2, 2)) for _ in range(count)]


def race(pair: tuple[Racer, Racer], played: Played, random: Random) -> None:
    games = random.choice(played)
    results = [racer.result(games, random) for racer in pair]
    places = [1 + (result > min(results)) for result in results]
    for racer, after in zip(pair, after_race([each.skill for each in pair], places), strict=True):
        racer.skill = after


def nearest(racer: Racer, waiting: list[Racer]) -> Racer:
    return min(waiting, key=lambda other: abs(other.skill.rating - racer.skill.rating))


def seasons(racers: list[Racer], played: Played, random: Random) -> Iterator[int]:
    """Has everybody race, again and again, and pauses at each checkpoint."""
    for races in range(1, CHECKPOINTS[-1] + 1):
        queue = random.sample(racers, len(racers))
        while len(queue) > 1:
            racer = queue.pop(0)
            queue.remove(opponent := nearest(racer, queue[:CHOICE]))
            race((racer, opponent), played, random)
        if races in CHECKPOINTS:
            yield races


def agreement(racers: list[Racer]) -> float:
    """Spearman's correlation of rating and strength."""
    ratings = _ranks([racer.skill.rating for racer in racers])
    return correlation(ratings, _ranks([racer.strength for racer in racers]))


def _ranks(values: list[float]) -> list[float]:
    order = sorted(values)
    return [order.index(value) + order.count(value) / 2 for value in values]


def share_in_order(racers: list[Racer], apart: float) -> float:
    """Of the pairs whose strengths differ by at least `apart`."""
    return fmean(
        stronger.skill.rating > weaker.skill.rating
        for weaker, stronger in combinations(sorted(racers, key=lambda each: each.strength), 2)
        if stronger.strength - weaker.strength >= apart
    )


def change_on_winning(own: Skill) -> float:
    """Against an equal."""
    return after_race([own, own], [1, 2])[0].mean - own.mean


def top_of(racers: list[Racer]) -> list[Racer]:
    return sorted(racers, key=lambda racer: -racer.skill.rating)[:TOP]


def percentile(racer: Racer, racers: list[Racer]) -> float:
    return 100 * fmean(other.strength < racer.strength for other in racers)


def report(played: Played, players: int) -> None:
    random = Random(1)
    racers = new_racers(players, random)
    print(f"A first win gives {change_on_winning(Skill()):.0f}.")
    print("| Races | Correlation | Pairs | Pairs 0.25 apart | Top ten | A win | Ratings |")
    for races in seasons(racers, played, random):
        top = [percentile(racer, racers) for racer in top_of(racers)]
        ratings = [racer.skill.rating for racer in racers]
        print(
            f"| {races} | {agreement(racers):.2f} | {share_in_order(racers, 0):.0%} "
            f"| {share_in_order(racers, 0.25):.1%} | {median(top):.0f}, {min(top):.0f} "
            f"| +{median(change_on_winning(racer.skill) for racer in racers):.0f} "
            f"| {min(ratings)} to {max(ratings)} |"
        )
    newcomers = new_racers(players, random)
    for _, newcomer in product(range(LISTED_FROM), newcomers):
        race((newcomer, nearest(newcomer, random.sample(racers, CHOICE))), played, random)
    board = sorted(racers + newcomers, key=lambda racer: -racer.skill.rating)
    best = top_of(newcomers)[0]
    print(
        f"Of {players} newcomers with {LISTED_FROM} races, the best rated is number "
        f"{board.index(best) + 1}, and in strength at percentile {percentile(best, board):.0f}."
    )


def fit(played: Played, players: int) -> None:
    """Only the constants' ratios affect the order, so beta stays: it sets the scale."""
    allowed = {}
    print("| sigma | tau | Mean correlation | First win | Win after 100 |")
    for sigma, tau in product(DEVIATIONS, DRIFTS):
        model = PlackettLuce(mu=Skill().mean, sigma=sigma, beta=skill.MODEL.beta, tau=tau)
        random, start = Random(2), Skill(deviation=sigma)
        racers = [Racer(each.strength, start) for each in new_racers(players, random)]
        with patch.object(skill, "MODEL", model):
            score = fmean(agreement(racers) for _ in seasons(racers, played, random))
            first = change_on_winning(start)
            settled = median(change_on_winning(racer.skill) for racer in racers)
        print(f"| {sigma} | {tau} | {score:.3f} | {first:.0f} | {settled:.0f} |")
        if first <= LARGEST_FIRST_CHANGE and SETTLED_CHANGES[0] <= settled <= SETTLED_CHANGES[1]:
            allowed[sigma, tau] = score
    print("The best allowed: sigma {}, tau {}.".format(*max(allowed, key=allowed.__getitem__)))


@click.command(help=__doc__)
@click.option("--deals", default=100)
@click.option("--players", default=1000)
@click.option("--fit", "is_fit", is_flag=True, help="Compare constants for skill.py.")
def main(deals: int, players: int, is_fit: bool) -> None:
    decks = [deal.deck for deal in pick_deals("relaxed-pyramid", "easy", deals, "ratings")]
    played = play("relaxed-pyramid", decks, LEVELS, tries=2)
    (fit if is_fit else report)(played, players)


if __name__ == "__main__":
    main()
