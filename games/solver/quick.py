"""The analyses that need no long search."""

from games.engine.cards import Deck
from games.engine.replay import replay
from games.engine.rules import Variant
from games.solver.analysis import QUICK, Analysis, analyse
from games.solver.solve import solve


def analyse_if_quick(variant: Variant, deck: Deck, log: str) -> Analysis | None:
    """What `analyse` says, or None where that could take seconds.

    With one deck it never does. With two, it does unless a win is found at once.
    """
    if variant.decks == 1:
        return analyse(variant, deck, log)
    solution = solve(replay(variant, deck, log).position, QUICK)
    if solution.verdict != "winnable":
        return None
    return Analysis(solution.verdict, solution.line, solution.shortest, solution.reason)
