"""The three busiest requests on a board of a million: `web`, through the front, and a release."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

import click

from benchmarks.stage import Checkout, Stage, scratch_stage

KINDS = ("submit", "around me", "top 20")
MOST_SUBMITS_A_SECOND = 2000


class Load:
    """Requests by the players of one database."""

    def __init__(self, stage: Stage, checkout: Checkout, players: int) -> None:
        click.echo(f"Making {players:,} players and their games for {checkout.root}", err=True)
        checkout.fill(players)
        self.stage, self.checkout, self.players = stage, checkout, players
        ((self.day, self.solution, self.par, self.board),) = checkout.query(
            "SELECT date, solution, par, moves_board_id FROM challenges_challenge"
        )
        in_order = "SELECT player_id FROM leaderboards_entry WHERE board_id = %s ORDER BY score"
        ranked = [row[0] for row in checkout.query(in_order, self.board)]
        self.middle = ranked[players * 45 // 100 : players * 55 // 100]
        others = ranked[: players * 45 // 100] + ranked[players * 55 // 100 :]
        Random(1).shuffle(self.middle)
        Random(2).shuffle(others)
        self.yet_to_win: Iterator[int] = iter(others)

    def rate(self, url: str, kind: str, seconds: int) -> float:
        from benchmarks.population import token_of

        path, senders, body = "/api/v1/leaderboards/double-pyramid/today/moves", self.middle, ""
        if kind == "around me":
            path += "/me"
        elif kind == "submit":
            # Each is a win at par by a player who has not yet made one.
            path = f"/api/v1/challenges/double-pyramid/{self.day}/games"
            senders = list(islice(self.yet_to_win, MOST_SUBMITS_A_SECOND * seconds))
            body = json.dumps({"id": "$ID", "moves": self.solution})
        requests = [(path, token_of(player)) for player in senders]
        return self.stage.wrk(url, requests, seconds=seconds, body=body)

    def check_every_submit_improved_an_entry(self) -> None:
        ((stored, improved),) = self.checkout.query(
            """
            SELECT (SELECT count(*) FROM games_game) - %s, count(*) FROM leaderboards_entry
            WHERE board_id = %s AND score >> 28 = %s
            """,
            *(self.players, self.board, self.par),
        )
        if not stored or stored != improved:
            raise click.ClickException(f"{stored} games improved {improved} entries.")


@click.command(help=__doc__)
@click.option("--players", default=1_000_000, show_default=True)
@click.option("--rounds", default=15, show_default=True)
@click.option("--seconds", default=2, show_default=True)
@click.option("--throttle", is_flag=True, help="Count every request against the rate limits.")
@click.option(
    "--beside",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A release's checkout, with its .venv. Ratios are then to it, not to `web`.",
)
def main(players: int, rounds: int, seconds: int, throttle: bool, beside: Path | None) -> None:
    with scratch_stage(throttle=throttle) as stage:
        servers: dict[str, tuple[Load, str]] = {}
        if beside:
            release = Load(stage, stage.checkout(beside), players)
            servers["release"] = release, stage.start_web(release.checkout)
        own = Load(stage, stage.checkout(), players)
        for table in ("games_game", "challenges_attempt", "leaderboards_entry", "accounts_player"):
            size = f"SELECT pg_total_relation_size(%s) / count(*) FROM {table}"
            click.echo(
                f"{table}: {own.checkout.query(size, table)[0][0]} bytes a row, with indexes"
            )
        servers["web"] = own, stage.start_web(own.checkout)
        servers["front"] = own, stage.start_web(own.checkout, with_front=True)

        rates = defaultdict(list)
        for _ in range(1 + rounds):
            for kind in KINDS:
                for name, (load, url) in servers.items():
                    rates[kind, name].append(load.rate(url, kind, seconds))
        for load, _ in servers.values():
            load.check_every_submit_improved_an_entry()
        for (kind, name), (_, *measured) in rates.items():  # The first round warms the caches.
            first = rates[kind, next(iter(servers))][1:]
            ratios = [rate / theirs for rate, theirs in zip(measured, first, strict=True)]
            click.echo(
                f"{kind:10} {name:8} {median(measured):6.0f}/s"
                f"  ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
            )
        click.echo(f"largest web process: {stage.largest_web_process_mb(servers['web'][1]):.0f} MB")


if __name__ == "__main__":
    main()
