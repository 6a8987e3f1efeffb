"""Closing a day of a million attempts, while its players go on submitting."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from threading import Event

import click
import requests

from benchmarks.stage import scratch_stage


@click.command()
@click.option("--players", default=1_000_000, show_default=True)
def main(players: int) -> None:
    with scratch_stage() as stage:
        from django.db import connection

        from benchmarks import population as db
        from challenges.daily.closing import close_day
        from challenges.models import Challenge

        click.echo(f"Making {players:,} players and two days of their games", err=True)
        db.add_players(players)
        days = [db.add_challenge(db.days_ago(ago)) for ago in (3, 2)]
        for day in days:
            db.add_played_day(day, players)
        today = db.add_challenge(db.days_ago(0))
        db.settle()
        url = f"{stage.start_web()}/api/v1/challenges/{today.variant}/{today.date}"

        def slowest_of_start_and_submit(player: int) -> float:
            headers = {"Authorization": f"Bearer {db.token_of(player)}"}
            game = {"id": str(uuid.uuid4()), "moves": today.solution}
            answers = [
                requests.post(f"{url}/{route}", json=game, headers=headers)
                for route in ("attempt", "games")
            ]
            for answer in answers:
                answer.raise_for_status()
            return max(answer.elapsed.total_seconds() for answer in answers)

        def submit_in_closings_way(day: Challenge, closed: Event) -> list[float]:
            """The worst case: always a player of the batch that is locked just now."""
            waits: list[float] = []
            next_player = (
                "SELECT min(player_id) FROM challenges_attempt "
                "WHERE challenge_id = %s AND NOT counted"
            )
            while not closed.wait(0.02) and len(waits) < 100_000:
                waits.append(slowest_of_start_and_submit(db.run(next_player, day.pk)[0][0] or 1))
            connection.close()
            return waits

        usual = median(slowest_of_start_and_submit(player) for player in range(1, 200))
        click.echo(f"a submit with no closing: median {usual * 1000:.0f} ms")
        for day, boards in zip(days, ("empty boards", "full boards"), strict=True):
            closed = Event()
            with ThreadPoolExecutor(1) as pool:
                submitting = pool.submit(submit_in_closings_way, day, closed)
                began = time.monotonic()
                try:
                    close_day(day)
                finally:
                    closed.set()
                took, waits = time.monotonic() - began, submitting.result()
            click.echo(
                f"closing onto {boards}: {took:.0f} s; {len(waits)} submits meanwhile, "
                f"median {median(waits) * 1000:.0f} ms, longest {max(waits) * 1000:.0f} ms"
            )


if __name__ == "__main__":
    main()
