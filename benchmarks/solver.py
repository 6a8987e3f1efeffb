"""The `solve` command's answers, speed and memory. Exits 1 when a check fails.

Times are the CPU seconds of a whole process, start-up included, with compiled code cached.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import click

from games.engine.cards import format_deck, shuffle

PUBLISHED = Path(__file__).resolve().parents[2] / "shared" / "data" / "open-stock-decks.jsonl"
SOLVE = [str(Path(sys.executable).with_name("pyramid-daily")), "solve", "--json"]
MOST_MEGABYTES = 2000


class Run(NamedTuple):
    lines: list[str]
    seconds: float
    megabytes: float

    @property
    def answers(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.lines]

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s of CPU, {self.megabytes:,.0f} MB"


def run(command: list[str], decks: list[str]) -> Run:
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        given.write("\n".join(decks) + "\n")
        given.seek(0)
        process = subprocess.Popen(command, stdin=given, stdout=printed)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise click.ClickException(f"{shlex.join(command)} failed")
        printed.seek(0)
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(printed.read().splitlines(), usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def report(*checks: tuple[str, bool]) -> None:
    for figure, met in checks:
        click.echo(f"{'met   ' if met else 'MISSED'} {figure}")
    raise SystemExit(not all(met for _, met in checks))


def double_decks(count: int) -> list[str]:
    return [format_deck(shuffle(str(seed), 2)) for seed in range(1, count + 1)]


@click.group(help=__doc__)
def main() -> None:
    # Fills the cache of compiled code, so that no later run pays for it. The deal needs a search.
    first = run([*SOLVE, "pyramid"], [format_deck(shuffle("3", 1))])
    click.echo(f"warm-up: {first}")


@main.command()
@click.option("--decks", "count", default=1000, show_default=True)
@click.option(
    "--peer",
    help="A command that reads a deck a line, and prints for each its fewest moves or `lost`.",
)
def published(count: int, peer: str | None) -> None:
    """The published open-stock decks: their verdicts and lengths, and the speed against a peer."""
    if not PUBLISHED.exists():
        raise click.ClickException("../shared/data/open-stock-decks.jsonl is absent")
    records = [json.loads(line) for line in PUBLISHED.read_text().splitlines()[:count]]
    decks = [record["deck"] for record in records]
    expected = [str(record["shortest"] or "lost") for record in records]

    def agreement(name: str, lengths: list[str]) -> tuple[str, bool]:
        same = sum(map(str.__eq__, lengths, expected))
        return f"{name} agrees on {same} of {len(decks)} decks", same == len(decks)

    ours = run([*SOLVE, "open-stock"], decks)
    click.echo(f"solve: {ours}")
    lengths = [str(len(a["line"].split())) if a["shortest"] else a["verdict"] for a in ours.answers]
    checks = [agreement("solve", lengths)]
    if peer:
        theirs = run(shlex.split(peer), decks)
        click.echo(f"peer: {theirs}")
        ratio = theirs.seconds / ours.seconds
        checks += [
            agreement("the peer", theirs.lines),
            (f"{ratio:.0f}× (at least 50×)", ratio >= 50),
        ]
    report(*checks)


@main.command()
def double() -> None:
    """Double Pyramid, seeds 1 to 100, with --seconds 2."""
    ours = run([*SOLVE, "double-pyramid", "--seconds", "2"], double_decks(100))
    lengths = [len(answer["line"].split()) for answer in ours.answers if answer["line"]]
    lost = sum(answer["verdict"] == "lost" for answer in ours.answers)
    click.echo(f"solve: {ours}; {lost} proven lost")
    report(
        (f"{len(lengths)} won (at least 95)", len(lengths) >= 95),
        (f"{mean(lengths):.2f} moves on average (at most 88)", mean(lengths) <= 88),
        (f"{ours.seconds / 100:.2f} s a deal (at most 2)", ours.seconds <= 200),
    )


@main.command()
def memory() -> None:
    """A Double Pyramid deal with time for the widest search."""
    ours = run([*SOLVE, "double-pyramid", "--seconds", "3600"], double_decks(1))
    report((f"{ours} (at most {MOST_MEGABYTES:,} MB)", ours.megabytes <= MOST_MEGABYTES))


if __name__ == "__main__":
    main()
