"""A usual submit and a stats read, for a player with 50,000 games and for one with 50."""

import time
import uuid
from collections import defaultdict
from statistics import median

import click
import requests

from benchmarks.stage import scratch_stage

SIZES = (50, 50_000)
SAMPLES = 300


@click.command()
def main() -> None:
    with scratch_stage() as stage:
        from benchmarks import population as db
        from challenges.daily.dealing import create_daily
        from challenges.daily.streaks import recompute_streaks
        from games.stats import drop_totals

        db.add_players(20)
        today = db.add_challenge(db.days_ago(0))
        past = {"seed": "1", "par": today.par, "par_proven": False, "solution": today.solution}
        for ago in range(1, max(SIZES) // 20 + 1):
            create_daily(today.variant, db.days_ago(ago), difficulty="easy", **past)
        # Ten players of each size. One game in twenty was a daily, and most days were won.
        veterans = {
            size: range(1 + 10 * index, 11 + 10 * index) for index, size in enumerate(SIZES)
        }
        for size, players in veterans.items():
            db.run(
                """
                INSERT INTO games_game (player_id, client_id, variant, challenge_id, date, seed,
                    typed_deck, moves, undos, status, cards_left, move_count, finished_at,
                    arrived_at, standing, rankable, keeps_streak, change)
                SELECT player, gen_random_uuid(), %s, challenge.id, date, '1', '', %s, 0, 'won',
                       0, 90, now() - n * interval '72 minutes', now(), 'unranked', false,
                       n %% 20 = 0 AND n %% 500 <> 0, n
                FROM unnest(%s) player, generate_series(1, %s) n
                LEFT JOIN challenges_challenge challenge
                       ON n %% 20 = 0 AND date = current_date - n / 20
                """,
                *(today.variant, today.solution, list(players), size),
            )
            recompute_streaks(players)
            for player in players:
                drop_totals(player_id=player, variants=[today.variant])
        db.settle()
        url = stage.start_web()

        web, challenge = requests.Session(), f"challenges/{today.variant}/{today.date}"

        def timed(player: int, path: str, body: object = None) -> float:
            began = time.perf_counter()
            web.request(
                "GET" if body is None else "POST",
                f"{url}/api/v1/{path}",
                json=body,
                headers={"Authorization": f"Bearer {db.token_of(player)}"},
            ).raise_for_status()
            return time.perf_counter() - began

        times: dict[tuple[str, int], list[float]] = defaultdict(list)
        for size, players in veterans.items():
            for player in players:
                times["stats read after a late upload", size].append(timed(player, "me/stats"))
                timed(player, f"{challenge}/attempt", {})
        moves = today.solution.split()
        for kind in ("daily submit", "free game"):
            for sample in range(SAMPLES):
                for size, players in veterans.items():
                    # Each of a player's daily games gets further than the one before.
                    log = " ".join(moves[: len(moves) - 2 * (SAMPLES // 10 - 1 - sample // 10)])
                    player, game = players[sample % 10], {"id": str(uuid.uuid4()), "moves": log}
                    if kind == "daily submit":
                        took = timed(player, f"{challenge}/games", game)
                    else:
                        deal = {"variant": today.variant, "seed": today.seed}
                        took = timed(player, "me/games", {"games": [game | deal]})
                    times[kind, size].append(took)
                    times["stats read", size].append(timed(player, "me/stats"))

        for kind in dict.fromkeys(kind for kind, _ in times):
            few, many = (median(times[kind, size]) * 1000 for size in SIZES)
            click.echo(
                f"{kind}: {few:.2f} ms with 50, {many:.2f} ms with 50,000: {many / few:.2f}×"
            )


if __name__ == "__main__":
    main()
