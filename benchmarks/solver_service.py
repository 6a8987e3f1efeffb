"""The solver as the service uses it: the spread of difficulty, and what a deal and a hint cost."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from statistics import mean, median
from time import process_time
from typing import TypeVar

import click

from config.paths import keep_compiled_code_in_cache
from games.difficulty import DIFFICULTIES
from games.engine.cards import Deck, shuffle
from games.engine.notation import DRAW, RECYCLE, format_log
from games.engine.position import Position
from games.engine.rules import VARIANTS, Variant
from games.solver.budget import Budget

Result = TypeVar("Result")


def timed(seconds: list[float], work: Callable[[], Result]) -> Result:
    started = process_time()
    result = work()
    seconds.append(process_time() - started)
    return result


def spread(seconds: list[float]) -> str:
    return f"{median(seconds):.3f} / {max(seconds):.2f}"


def hasty_log(variant: Variant, deck: Deck, random: Random) -> str:
    """A game that takes any removal that it sees, and stops somewhere."""
    position, moves = Position.deal(variant, deck), []
    for _ in range(random.randrange(80 * variant.decks)):
        if legal := position.legal_moves():
            moves.append(random.choice([m for m in legal if m not in (DRAW, RECYCLE)] or legal))
            position = position.play(moves[-1])
    return format_log(moves)


@click.group(help=__doc__)
def main() -> None:
    keep_compiled_code_in_cache()
    from games.solver.rating import rate_deal

    rate_deal(VARIANTS["pyramid"], shuffle("3", 1))  # Winnable, so it loads all the compiled code.


@main.command()
@click.option("--deals", default=1000, show_default=True)
def difficulty(deals: int) -> None:
    """Each variant's thresholds, the share of deals in each class, and the time to pick one."""
    from games.solver.rating import (
        THRESHOLDS,
        casual_win_rate,
        difficulty_of,
        pick_deal,
    )

    click.echo(
        "| Variant | Medium from | Easy from | Easy | Medium | Hard | Pick, median / worst s |"
    )
    click.echo("|---" * 7 + "|")
    for name, variant in VARIANTS.items():
        decks = (shuffle(str(seed), variant.decks) for seed in range(1, deals + 1))
        rates = [casual_win_rate(variant, deck) for deck in decks]
        classes = Counter(difficulty_of(variant, rate) for rate in rates if rate)
        seconds: list[float] = []
        for day, wanted in enumerate(DIFFICULTIES * 4):
            candidates = (shuffle(f"{day}-{number}", variant.decks) for number in count())
            timed(seconds, partial(pick_deal, variant, candidates, wanted))
        cells = [f"{rate:.1%}" for rate in THRESHOLDS[name]]
        cells += [f"{classes[level] / deals:.1%}" for level in DIFFICULTIES]
        click.echo(f"| `{name}` | {' | '.join(cells)} | {spread(seconds)} |")


@main.command()
@click.option("--games", default=30, show_default=True)
def analyses(games: int) -> None:
    """Hasty games, stopped at random: the verdicts and the time of their analyses."""
    from games.solver.analysis import analyse

    click.echo("| Variant | Winnable | Lost | Of those, move named | Unknown | Median / worst s |")
    click.echo("|---" * 6 + "|")
    for name, variant in VARIANTS.items():
        seconds: list[float] = []
        found = []
        for seed in range(1, games + 1):
            deck = shuffle(str(seed), variant.decks)
            log = hasty_log(variant, deck, Random(seed))
            found.append(timed(seconds, partial(analyse, variant, deck, log)))
        verdicts = Counter(analysis.verdict for analysis in found)
        named = sum(analysis.first_losing_move is not None for analysis in found)
        counts = f"{verdicts['winnable']} | {verdicts['lost']} | {named} | {verdicts['unknown']}"
        click.echo(f"| `{name}` | {counts} | {spread(seconds)} |")


@main.command()
@click.option("--deals", default=200, show_default=True)
@click.option("--positions", default=200_000, show_default=True)
@click.argument("values", nargs=-1, required=True, type=click.IntRange(min=1))
def tune(deals: int, positions: int, values: tuple[int, ...]) -> None:
    """Double Pyramid with each value of the score's CARDS_APART_PER_MOVE, on seeds of its own."""
    from games.solver import score
    from games.solver.solve import solve

    variant = VARIANTS["double-pyramid"]
    starts = [Position.deal(variant, shuffle(f"tune-{seed}", 2)) for seed in range(deals)]
    click.echo("| `CARDS_APART_PER_MOVE` | Won | Mean moves |\n" + "|---" * 3 + "|")
    for value in values:
        score.CARDS_APART_PER_MOVE = value
        lines = (solve(start, Budget(positions)).moves for start in starts)
        lengths = [len(moves) for moves in lines if moves]
        click.echo(f"| {value} | {len(lengths)} | {mean(lengths):.2f} |")


if __name__ == "__main__":
    main()
