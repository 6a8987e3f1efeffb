"""The three busiest requests, however many players there are."""

import psycopg
import pytest

from tests.playing import Caller, longer_win, winning

BOARD = "/leaderboards/pyramid/today/moves"


@pytest.fixture(params=[0, 25])
def player(request, challenge, guest):
    for _ in range(request.param):
        Caller.guest().play(longer_win())
    guest.play(longer_win())
    return guest


@pytest.fixture
def statements(player, monkeypatch):
    """Django's and the hand-written ones, but for the savepoints that stand in for commits."""
    sent, execute = [], psycopg.Cursor.execute

    def counted(cursor, statement, *args, **options):
        if "SAVEPOINT" not in statement:
            sent.append(statement)
        return execute(cursor, statement, *args, **options)

    monkeypatch.setattr(psycopg.Cursor, "execute", counted)
    return sent


def test_a_submit_that_improves_an_entry(player, statements):
    assert player.submit(winning()).json()["rank"] == 1
    # Token, challenge; lock, game, stats, the streak read and written, points, entries; rank.
    assert len(statements) == 10


@pytest.mark.parametrize("path", [BOARD, f"{BOARD}/me"])
def test_top_20_and_around_me(player, statements, path):
    assert player.read(path)["results"]
    assert len(statements) == 2
