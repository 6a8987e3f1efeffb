import subprocess
import sys

import pytest

from games.engine.cards import parse_deck, shuffle
from games.engine.position import Position
from games.engine.replay import replay
from games.engine.rules import VARIANTS
from games.solver.budget import Budget
from games.solver.solve import solve
from tests.shared_data import ROOT, shared_records

DOUBLE = VARIANTS["double-pyramid"]


def test_every_published_deck_gets_its_verdict_and_length():
    variant = VARIANTS["open-stock"]
    for record in shared_records("open-stock-decks.jsonl"):
        solution = solve(Position.deal(variant, parse_deck(record["deck"], 1)), Budget())
        if record["shortest"] is None:
            assert (solution.verdict, solution.moves) == ("lost", None), record
            assert solution.reason
        else:
            assert (len(solution.moves), solution.shortest) == (record["shortest"], True), record


@pytest.mark.parametrize("name", ["pysolfc-games.jsonl", "stock-rule-games.jsonl"])
def test_no_position_of_a_won_reference_game_is_called_lost(name):
    won = [game for game in shared_records(name) if game["status"] == "won"]
    assert won
    for game in won:
        variant = VARIANTS[game["variant"]]
        deck, moves = parse_deck(game["deck"], variant.decks), game["moves"].split()
        for left in (5, 20, 35):
            position = replay(variant, deck, " ".join(moves[:-left])).position
            solution = solve(position, Budget())
            assert solution.verdict == "winnable"
            assert len(solution.moves) <= left


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_lines_win_and_are_canonical(variant):
    wins = 0
    for seed in range(3 if variant is DOUBLE else 60):
        deck = shuffle(str(seed), variant.decks)
        line = solve(Position.deal(variant, deck), Budget(positions=100_000)).line
        if line:
            played = replay(variant, deck, line)
            assert (played.position.status, played.log) == ("won", line)
            wins += 1
    assert wins


@pytest.mark.parametrize("positions", [0, 1000, 50_000, 300_000])
def test_a_small_budget_is_kept_and_proves_nothing(positions):
    solution = solve(Position.deal(DOUBLE, shuffle("2", 2)), Budget(positions))
    assert solution.positions <= positions
    assert solution.verdict != "lost"
    assert not solution.shortest
    assert (solution.verdict == "unknown") == (solution.reason is not None)


def test_a_small_budget_finds_short_double_pyramid_lines():
    deals = [Position.deal(DOUBLE, shuffle(f"short-{number}", 2)) for number in range(20)]
    lines = [solve(deal, Budget(200_000)).moves for deal in deals]
    assert sum(len(moves) if moves else 120 for moves in lines) / len(deals) <= 88


def test_a_won_game_needs_no_moves():
    variant, deck = VARIANTS["pyramid"], shuffle("1", 1)
    won = Position.deal(variant, deck)._replace(board=0, stock=(), waste=())
    solution = solve(won, Budget())
    assert (solution.verdict, solution.line, solution.shortest) == ("winnable", "", True)


def test_the_version_and_the_commands_load_without_numba_or_django():
    code = (
        "import sys, games.solver, config.commands.solver;"
        "print([name for name in ('numba', 'django') if name in sys.modules])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert loaded == "[]\n"
