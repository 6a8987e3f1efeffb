"""How often and how quickly each strength of the computer wins the deals of the race queue."""

from statistics import fmean, quantiles

import click

from benchmarks.simulated import pick_deals, play

STRENGTHS = {"Novice": 0, "Skilled": 0.5, "Expert": 1}


@click.command(help=__doc__)
@click.option("--deals", default=300)
def main(deals: int) -> None:
    decks = [deal.deck for deal in pick_deals("relaxed-pyramid", "easy", deals, "races")]
    played = play("relaxed-pyramid", decks, list(STRENGTHS.values()), tries=1)
    print("| Strength | Clears the board | Time of a win | Moves | Beats the one above |")
    for index, title in enumerate(STRENGTHS):
        wins = [games[index][0] for games in played if not games[index][0].cards_left]
        low, *_, high = seconds = quantiles([game.elapsed_ms / 1000 for game in wins], n=10)
        beats = fmean(row[index][0].race_result < row[index - 1][0].race_result for row in played)
        print(
            f"| {title} | {len(wins) / deals:.0%} | {seconds[4]:.0f} s ({low:.0f} to {high:.0f}) "
            f"| {fmean(game.move_count for game in wins):.0f} | {f'{beats:.0%}' if index else ''} |"
        )
    longest = max(game.elapsed_ms for games in played for (game,) in games)
    print(f"The longest game took {longest / 1000:.0f} s.")


if __name__ == "__main__":
    main()
