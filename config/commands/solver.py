"""`solve` and `odds`: the solver from the shell, with no database and no Django."""

import gc
import json
import math
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from multiprocessing.pool import Pool, ThreadPool
from typing import TYPE_CHECKING, TextIO, TypeVar

import click

from config.commands.rules import file_argument, variant_argument
from config.paths import keep_compiled_code_in_cache
from games.engine.errors import BadDeck
from games.engine.position import Position
from games.engine.rules import VARIANTS
from games.solver.budget import Budget
from games.solver.deck_file import read_decks
from games.solver.words import draw_deal, narrate

if TYPE_CHECKING:
    from games.solver.solve import Solution

Task = TypeVar("Task")
Result = TypeVar("Result")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON lines.")
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="Deals to work on at once. Each may take a core and up to 2 GB.",
)


@click.command()
@variant_argument
@file_argument
@json_option
@jobs_option
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=10,
    show_default=True,
    help="CPU time to spend on a deck, at most.",
)
def solve(variant: str, file: TextIO, as_json: bool, jobs: int, seconds: float) -> None:
    """Find the shortest win for each deck in FILE, or say why there is none.

    A deck is the board, row by row from the top, then the stock, top card first. Any layout will
    do. Without FILE, decks are read from standard input.
    """
    if math.isnan(seconds):
        raise click.BadParameter("nan is not a number", param_hint="--seconds")
    rules = VARIANTS[variant]
    if file.isatty():
        click.echo(f"Type or paste {52 * rules.decks} cards for each deck, then Ctrl-D.", err=True)
    try:
        deals = [Position.deal(rules, deck) for deck in read_decks(file.read(), rules.decks)]
    except BadDeck as error:
        raise click.ClickException(str(error)) from error

    _prepare_for_numba()
    from games.solver import solve as solver

    work = partial(solver.solve, budget=Budget(seconds=seconds))
    for index, solution in enumerate(_in_order(work, deals, jobs, "Solving")):
        if as_json:
            fields = ("verdict", "line", "shortest", "reason")
            print(json.dumps({field: getattr(solution, field) for field in fields}), flush=True)
        else:
            heading = f"{rules.title}, deck {index + 1} of {len(deals)}"
            print("\n" * bool(index) + _in_words(heading, deals[index], solution), flush=True)


@click.command()
@variant_argument
@click.option(
    "--deals",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    help="How many deals to try.",
)
@json_option
@jobs_option
def odds(variant: str, deals: int, as_json: bool, jobs: int) -> None:
    """Measure how often VARIANT is won, on the deals of seeds 1, 2, 3…

    Perfect play knows every card. The hint follower takes a removal whenever it sees one.
    """
    _prepare_for_numba()
    from games.solver.odds import odds_of, try_seed

    rules = VARIANTS[variant]
    outcomes = _in_order(partial(try_seed, rules), range(1, deals + 1), jobs, "Playing")
    shares = odds_of(list(outcomes))._asdict()
    if as_json:
        fields = {name: share._asdict() for name, share in shares.items()}
        click.echo(json.dumps({"variant": variant, "deals": deals, **fields}))
        return
    click.echo(f"{rules.title}, seeds 1 to {deals:,}\n")
    click.echo(f"{'':13} {'Deals':>9} {'Share':>8}   95% interval")
    for name, (count, rate, low, high) in shares.items():
        label = name.replace("_", " ").capitalize()
        click.echo(f"{label:13} {count:9,} {rate:8.2%}   {low:.2%} to {high:.2%}")


def _prepare_for_numba() -> None:
    keep_compiled_code_in_cache()
    # Left alone, idle BLAS threads and sweeps over numba's objects nearly double the start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(500_000)


def _in_words(heading: str, deal: Position, solution: "Solution") -> str:
    lines = [heading, "", draw_deal(deal), ""]
    if solution.moves is None:
        advice = " Try more --seconds." if solution.verdict == "unknown" else ""
        lines.append(f"{solution.verdict.capitalize()}: {solution.reason}.{advice}")
    else:
        proof = "no win is shorter" if solution.shortest else "a shorter win may exist"
        lines += [f"Winnable in {len(solution.moves)} moves; {proof}.", ""]
        told = narrate(deal, solution.moves)
        lines += [f"{number:>3}. {words}" for number, words in enumerate(told, start=1)]
        lines += ["", f"As a log: {solution.line}"]
    return "\n".join(lines)


def _in_order(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, label: str
) -> Iterator[Result]:
    """Each task's result, with a progress bar if standard error is a terminal."""
    jobs = min(jobs, len(tasks))
    # Even one job runs off the main thread, which compiled code would make deaf to Ctrl-C.
    pool = (
        ThreadPool(1) if jobs == 1 else Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    )
    with pool:
        results = pool.imap(work, tasks)
        if not sys.stderr.isatty():
            yield from results
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        with Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            # Results print above the bar when they share its terminal, and never leave a pipe.
            redirect_stdout=sys.stdout.isatty(),
        ) as progress:
            yield from progress.track(results, total=len(tasks), description=label)
