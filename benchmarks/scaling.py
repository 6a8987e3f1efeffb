"""How much longer a rank takes on a board of a million than on one of ten thousand."""

from statistics import median

import click

from benchmarks.stage import scratch_stage

SMALL = 10_000


@click.command()
@click.option("--players", default=1_000_000, show_default=True)
@click.option("--rounds", default=3, show_default=True)
@click.option("--seconds", default=2, show_default=True)
def main(players: int, rounds: int, seconds: int) -> None:
    with scratch_stage() as stage:
        from api.paging import sign_cursor
        from benchmarks import population as db
        from challenges.scoring import MOVES, POINTS
        from leaderboards.models import Board

        shapes = {
            "spread out": ("80 + abs(random_normal(12, 12))::int", db.ELAPSED),
            "all at par": ("80", db.ELAPSED),
            "all equal": ("80", "300000"),
        }
        click.echo(f"Making {players:,} players and their boards", err=True)
        db.add_players(players)
        boards: dict[str, list[Board]] = {name: [] for name in (*shapes, "points")}
        for size, variant in ((SMALL, "pyramid"), (players, "triangle")):
            for days, (name, (moves, elapsed)) in enumerate(shapes.items()):
                boards[name].append(MOVES.board(variant, db.days_ago(days)))
                db.add_results(boards[name][-1].pk, size, move_count=moves, elapsed_ms=elapsed)
            boards["points"].append(POINTS.board(variant, "all-time"))
            db.add_points(boards["points"][-1].pk, size)
        db.settle()
        url = stage.start_web()

        def requests(board: Board, size: int, kind: str) -> list[tuple[str, str]]:
            """From the middle tenth of the board, or for a deep page from the last."""
            rows = db.run(
                """
                SELECT * FROM (
                    SELECT score, achieved_at::text, player_id FROM leaderboards_entry
                    WHERE board_id = %s ORDER BY score, achieved_at OFFSET %s LIMIT %s
                ) tenth ORDER BY random() LIMIT 20000
                """,
                *(board.pk, size * (45 if kind == "around me" else 89) // 100, size // 10),
            )
            path = f"/api/v1/leaderboards/{board.name}"
            if kind == "around me":
                return [(f"{path}/me", db.token_of(row[2])) for row in rows]
            cursors = (sign_cursor(board.name, [True, row]) for row in rows)
            return [
                (f"{path}?cursor={cursor}", db.token_of(row[2]))
                for cursor, row in zip(cursors, rows, strict=True)
            ]

        for name, (small, large) in boards.items():
            for kind in ("around me", "deep page"):
                loads = requests(small, SMALL, kind), requests(large, players, kind)
                stage.wrk(url, loads[1], seconds=seconds)
                rates = [
                    [stage.wrk(url, load, seconds=seconds) for load in loads] for _ in range(rounds)
                ]
                ratio = median(few / many for few, many in rates)
                click.echo(f"{name:10} {kind}: {ratio:.2f}× as long")


if __name__ == "__main__":
    main()
