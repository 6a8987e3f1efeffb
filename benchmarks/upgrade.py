"""How long this code's migrations take on a million games that a release wrote."""

import subprocess
import time
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.stage import ROOT, scratch_stage


@click.command(help=__doc__)
@click.argument("release", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", default=1_000_000, show_default=True)
def main(release: Path, games: int) -> None:
    with scratch_stage() as stage:
        old = stage.checkout(release)
        click.echo(f"Making {games:,} games", err=True)
        old.fill(games)
        new = replace(old, root=ROOT)
        size = "SELECT pg_total_relation_size('games_game') / 1000000"
        ((before,),), began = old.query(size), time.monotonic()
        migrate = [new.python, "-I", "-m", "config", "manage", "migrate"]
        subprocess.run(migrate, env=new.environment, check=True)
        took, ((after,),) = time.monotonic() - began, new.query(size)
        ((named,),) = new.query("SELECT count(challenge_id) FROM games_game")
        click.echo(f"{named:,} games migrated in {took:.0f} s; from {before} MB to {after} MB")


if __name__ == "__main__":
    main()
