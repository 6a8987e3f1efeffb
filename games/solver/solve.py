"""Solving a position within a budget: a narrow beam for a win, then wider ones for the proof."""

from dataclasses import dataclass
from typing import Literal

from games.engine.notation import (
    DRAW,
    RECYCLE,
    STOCK,
    UNDER,
    WASTE,
    Move,
    Place,
    format_log,
    format_move,
    parse_move,
)
from games.engine.position import Position
from games.solver.budget import Budget, Meter
from games.solver.dead import why_dead
from games.solver.packing import pack
from games.solver.search import NO_LIMIT, Step, most_layers, sweep
from games.solver.tables import build_tables

Verdict = Literal["winnable", "lost", "unknown"]

FIRST_WIDTH = 300
WIDER_TO_WIN = 8
WIDER_TO_PROVE = 100
WIDEST = 2_000_000  # Holds memory under 2 GB: about 130 bytes a position, and 8 for each layer.

NO_LINE_WINS = "no order of play wins: the search tried every one that could"
OUT_OF_BUDGET = "the search reached its limit with no win found and no proof that there is none"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] | None = None
    shortest: bool = False
    reason: str | None = None
    positions: int = 0

    @property
    def line(self) -> str | None:
        return None if self.moves is None else format_log(self.moves)


def solve(position: Position, budget: Budget, *, shorten: bool = True) -> Solution:
    """Decide a position. Without `shorten`, the first win found will do."""
    if not position.cards_left:
        return Solution("winnable", moves=(), shortest=True)
    deal = pack(position)
    tables = build_tables(position.variant, deal)
    if reason := why_dead(position, tables.pairs):
        return Solution("lost", reason=reason)

    meter = Meter(budget)
    best: tuple[Move, ...] | None = None
    width, limit = FIRST_WIDTH, NO_LIMIT if shorten else None
    while True:
        found = sweep(deal, tables, meter, width, limit)
        if found.steps:
            best = _replayed(position, found.steps)
        if found.exhaustive or (best and not shorten):
            break
        wider = _next_width(width, bool(best), meter.left() // most_layers(deal))
        first_try_at_shortening = best and limit is None
        if wider <= (0 if first_try_at_shortening else width):
            break
        width, limit = wider, len(best) if best else None

    if best:
        return Solution("winnable", best, shortest=found.exhaustive, positions=meter.spent)
    if found.exhaustive:
        return Solution("lost", reason=NO_LINE_WINS, positions=meter.spent)
    return Solution("unknown", reason=OUT_OF_BUDGET, positions=meter.spent)


def _next_width(width: int, has_win: bool, affordable: int) -> int:
    wider = width * (WIDER_TO_PROVE if has_win else WIDER_TO_WIN)
    if 4 * wider > affordable:  # There will be no much wider try, so let this one take it all.
        wider = 8 * affordable
    return min(wider, WIDEST)


def _replayed(position: Position, steps: list[Step]) -> tuple[Move, ...]:
    """Turn the search's steps into moves, each one played by the engine."""
    size = position.variant.board_size
    talon = list(range(size, size + len(position.waste) + len(position.stock)))
    moves: list[Move] = []
    turned = 0
    for step in steps:
        for _ in range(step.turns - turned):
            moves.append(DRAW if position.stock else RECYCLE)
            position = position.play(moves[-1])
        turned = step.turns
        places: list[Place] = []
        cards = {step.first, step.second}
        for card in cards:
            if card < size:
                places.append(card)
            else:
                places.append((STOCK, WASTE, UNDER)[len(position.waste) - talon.index(card)])
        talon = [card for card in talon if card not in cards]
        moves.append(parse_move(format_move(tuple(places))))  # In canonical order.
        position = position.play(moves[-1])
    if position.cards_left:
        raise AssertionError(f"the solver's line does not win: {format_log(moves)}")
    return tuple(moves)
