"""A Monday of the divisions: dealing the rounds, judging last week's groups, and the draw."""

import time
from collections import Counter
from datetime import timedelta
from math import ceil

import click
import time_machine

from benchmarks.stage import scratch_stage
from games.difficulty import Difficulty

# Fewer players reach each tier than the one below it.
SHARE_OF_TIER = {1: 0.4, 2: 0.25, 3: 0.17, 4: 0.11, 5: 0.07}


@click.command()
@click.option("--players", default=100_000, show_default=True)
@click.option("--samples", default=20, show_default=True, help="Deals to time, of each class.")
def main(players: int, samples: int) -> None:
    with scratch_stage():
        from django.utils import timezone

        from benchmarks import population as db
        from challenges.contests.divisions.draw import foreseen_deals
        from challenges.contests.divisions.models import Division

        db.add_players(players)
        _add_members(players)
        wanted = foreseen_deals()
        seconds = {each: _seconds_a_deal(*each, samples) for each in sorted(wanted)}
        for (variant, difficulty), each in seconds.items():
            click.echo(f"{wanted[variant, difficulty]:6} {difficulty} {variant}: {each:.3f} s each")
        dealing = sum(wanted[each] * seconds[each] for each in wanted)
        click.echo(f"dealing {wanted.total():,} rounds: {dealing / 60:.0f} minutes of one core")

        _copy_deals(wanted)
        click.echo(f"a first draw, of {_time_draw()}")
        _play_the_week()
        _copy_deals(wanted)
        with time_machine.travel(timezone.now() + timedelta(weeks=1)):
            click.echo(f"judging {Division.objects.count():,} groups and drawing {_time_draw()}")


def _add_members(players: int) -> None:
    from benchmarks import population as db
    from challenges.contests.divisions.groups import this_monday

    first = 1
    for tier, share in SHARE_OF_TIER.items():
        last = min(players, first + ceil(players * share) - 1)
        db.run(
            "INSERT INTO divisions_member (player_id, tier, stays, due, lot) "
            "SELECT n, %s, true, %s, random() * 2e9 FROM generate_series(%s::int, %s::int) n",
            *(tier, this_monday(), first, last),
        )
        first = last + 1


def _seconds_a_deal(variant: str, difficulty: Difficulty, samples: int) -> float:
    from challenges.contests.stock import add_deal

    add_deal(variant, difficulty)  # The first loads the solver.
    began = time.process_time()
    for _ in range(samples):
        add_deal(variant, difficulty)
    return (time.process_time() - began) / samples


def _copy_deals(wanted: Counter[tuple[str, Difficulty]]) -> None:
    """Stands in for a week of dealing, with room for the reserve and for the players who move."""
    from benchmarks import population as db

    for (variant, difficulty), count in wanted.items():
        db.run(
            """
            INSERT INTO contests_stockeddeal (variant, difficulty, seed, par, par_proven, solution)
            SELECT variant, difficulty, seed, par, par_proven, solution FROM generate_series(1, %s),
                (
                    SELECT * FROM contests_stockeddeal WHERE (variant, difficulty) = (%s, %s)
                    LIMIT 1
                ) one
            """,
            *(count * 3 // 2 + 50, variant, difficulty),
        )
    db.settle()


def _play_the_week() -> None:
    """Five results for each player, and no try left open."""
    from benchmarks import population as db

    db.run(
        f"""
        INSERT INTO challenges_attempt (player_id, challenge_id, started_at, held, points, counted,
                                        cards_left, move_count, elapsed_ms)
        SELECT player_id, round.id, opens_at, false, random() * 100, false, 0, 50, {db.ELAPSED}
        FROM contests_seat JOIN challenges_challenge round USING (contest_id) WHERE round.round <= 5
        """
    )


def _time_draw() -> str:
    from challenges.contests.divisions.draw import draw
    from challenges.contests.divisions.groups import this_monday
    from challenges.contests.divisions.models import Division

    began = time.monotonic()
    while draw():
        pass
    took = time.monotonic() - began
    groups = Division.objects.filter(monday=this_monday())
    sizes = Counter(groups.values_list("contest__seats_taken", flat=True))
    return f"{sizes.total():,} groups of {min(sizes)} to {max(sizes)}: {took:.0f} s"


if __name__ == "__main__":
    main()
