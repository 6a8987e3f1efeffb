"""Does the better player go up? Simulated groups play each tier's rounds for many weeks."""

import os
from collections import Counter
from functools import cache
from itertools import combinations, product
from math import ceil
from random import Random
from statistics import fmean
from typing import NamedTuple

import click
import django

from benchmarks.simulated import Game, pick_deals, play
from challenges.contests.divisions import ladder
from games.difficulty import DIFFICULTIES, Difficulty
from games.engine.rules import VARIANTS

STRENGTHS = (0, 0.25, 0.5, 0.75, 1)
LEVELS = range(len(STRENGTHS))
# The ladder sorts players, so a real group is closer in strength than the whole field.
STRONGEST_LEVELS = LEVELS[-3:]
TRIES = 2
ROUNDS, ROUNDS_COUNTED = 7, 5
WEEKS = 500
# Its lines are used for all, since nobody goes up from the top or down from the bottom.
MIDDLE_TIER = 2
PLAYERS = 100_000
# The others are dear to deal, or play almost as one of these does.
SURVEYED = ("pyramid", "relaxed-pyramid", "triangle", "king-tut", "three-pass")


class Score(NamedTuple):
    points: int
    elapsed_ms: int
    won: bool


class Pool(NamedTuple):
    """Games of one variant and difficulty."""

    scores: list[list[list[Score]]]  # By deal, strength and try.
    seconds_a_deal: float

    def win_rate(self, level: int) -> float:
        return fmean(score.won for deal in self.scores for score in deal[level])


@cache
def pool_of(variant: str, difficulty: Difficulty, deals: int, seed: str) -> Pool:
    from challenges.scoring import points_for  # Needs Django.

    picked = pick_deals(variant, difficulty, deals, seed)
    played = play(variant, [deal.deck for deal in picked], STRENGTHS, TRIES)

    def score(par: int, game: Game) -> Score:
        points = points_for(
            variant=variant, par=par, cards_left=game.cards_left, move_count=game.move_count
        )
        return Score(points, game.elapsed_ms, not game.cards_left)

    scores = [
        [[score(deal.par, game) for game in tries] for tries in games]
        for deal, games in zip(picked, played, strict=True)
    ]
    return Pool(scores, fmean(deal.cpu_seconds for deal in picked))


def play_week(pools: list[Pool], levels: list[int], random: Random) -> list[int]:
    """Each player's rank. All play the same deals."""
    deals = [random.choice(pool.scores) for pool in pools]
    totals = []
    for level in levels:
        scores = (random.choice(deal[level]) for deal in deals)
        best = sorted((-each.points, each.elapsed_ms) for each in scores)[:ROUNDS_COUNTED]
        totals.append(tuple(map(sum, zip(*best, strict=True))))
    order = sorted(totals)
    return [order.index(total) + 1 for total in totals]


class Outcome(NamedTuple):
    up: list[float]  # By strength.
    down: list[float]
    # Where just one of two unequal players went up, how often it was the stronger.
    stronger_went_up: float


def simulate(pools: list[Pool], field: range = LEVELS) -> Outcome:
    """A full group, with equally many of each level in the field."""
    random = Random(2)
    each = ladder.GROUP_SIZE // len(field)
    levels = [*field] * each
    moved: Counter[tuple[ladder.Zone, int]] = Counter()
    right = wrong = 0
    for _ in range(WEEKS):
        table = sorted(zip(play_week(pools, levels, random), levels, strict=True))
        zones = ladder.zones(MIDDLE_TIER, [rank for rank, _ in table])
        week = Counter((zone, level) for zone, (_, level) in zip(zones, table, strict=True))
        moved += week
        for weaker, stronger in combinations(field, 2):
            right += week["up", stronger] * (each - week["up", weaker])
            wrong += week["up", weaker] * (each - week["up", stronger])

    def shares(zone: ladder.Zone) -> list[float]:
        return [moved[zone, level] / each / WEEKS for level in field]

    return Outcome(shares("up"), shares("down"), right / (right + wrong))


def percents(shares: list[float]) -> str:
    return ", ".join(f"{100 * share:.0f}" for share in shares)


def win_rates(pools: list[Pool]) -> list[float]:
    return [fmean(pool.win_rate(level) for pool in pools) for level in LEVELS]


@click.group(help=__doc__)
def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.offline_settings"
    django.setup()


@main.command()
@click.option("--deals", default=3)
def costs(deals: int) -> None:
    """The CPU time of an easy, a medium and a hard deal of each variant."""
    for variant in VARIANTS:
        picked = (pick_deals(variant, each, deals, "costs") for each in DIFFICULTIES)
        seconds = (fmean(deal.cpu_seconds for deal in each) for each in picked)
        print(variant, *(f"{1000 * each:.0f}" for each in seconds), "ms")


@main.command()
@click.option("--deals", default=24)
@click.argument("variants", nargs=-1, type=click.Choice(list(VARIANTS)))
def survey(deals: int, variants: tuple[str, ...]) -> None:
    """Weeks of a single variant and difficulty."""
    print("| Variant | Difficulty | A deal | Wins % | Up % | The stronger went up |")
    for variant, difficulty in product(variants or SURVEYED, DIFFICULTIES):
        pool = pool_of(variant, difficulty, deals, "survey")
        outcome = simulate([pool] * ROUNDS)
        print(
            f"| {variant} | {difficulty} | {pool.seconds_a_deal * 1000:.0f} ms "
            f"| {percents(win_rates([pool]))} | {percents(outcome.up)} "
            f"| {outcome.stronger_went_up:.0%} |"
        )


@main.command()
@click.option("--deals", default=40, help="Of each variant and difficulty.")
def tiers(deals: int) -> None:
    """Weeks of each tier's rounds, on other deals than the survey's."""
    print("| Tier | Wins % | Up % | Down % | The stronger went up | In a close group | Dealing |")
    groups = ceil(PLAYERS / ladder.GROUP_SIZE)
    for number, tier in ladder.TIERS.items():
        pools = [pool_of(*each, deals, "check") for each in tier.rounds]
        outcome, close = simulate(pools), simulate(pools, STRONGEST_LEVELS)
        minutes = groups * sum(pool.seconds_a_deal for pool in pools) / 60
        print(
            f"| {number} {tier.name} | {percents(win_rates(pools))} | {percents(outcome.up)} "
            f"| {percents(outcome.down)} | {outcome.stronger_went_up:.0%} "
            f"| {close.stronger_went_up:.0%} | {minutes:.0f} min |"
        )


if __name__ == "__main__":
    main()
