"""What holds for a challenge of any kind, and for boards of other owners."""

import uuid
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection
from django.utils import timezone

from challenges.attempts import start_attempt
from challenges.daily.closing import days_to_close
from challenges.models import Attempt, Challenge
from challenges.oversight import moderation
from challenges.oversight.rebuild import rebuild
from challenges.submit import KindRules, submit_game
from games.models import Game
from games.store import Upload
from leaderboards.models import Board, Entry
from leaderboards.posting import Posting, post
from tests.known_deals import WINNABLE
from tests.playing import DAY, NOON, longer_win, winning

MONTH = timedelta(days=31)


def make_month_long(**fields):
    times = {"opens_at": NOON, "closes_at": NOON + MONTH, "final_at": NOON + MONTH}
    deal = {"variant": "pyramid", "seed": WINNABLE["pyramid"][0], "par": 44, "par_proven": True}
    return Challenge.objects.create(**{"kind": "other"} | times | deal | fields)


def test_a_month_long_challenge_is_scored_corrected_and_counted_without_boards(
    challenge, guest, clock
):
    long = make_month_long()
    start_attempt(player_id=guest.pk, challenge=long)
    clock.shift(timedelta(days=30))
    for moves in (longer_win(), winning()):
        upload = Upload(id=uuid.uuid4(), moves=moves, arrived_at=timezone.now())
        game, _ = submit_game(player_id=guest.pk, challenge=long, upload=upload, rules=KindRules())
    assert (game.standing, game.elapsed_ms) == ("ranked", 30 * 24 * 3_600_000)
    assert (Attempt.objects.get().points, Entry.objects.count()) == (100, 0)
    stats = guest.read("/me/stats")
    assert (stats["played"], stats["daily"]["played"], stats["daily"]["best_streak"]) == (1, 0, 0)
    assert {(g["date"], g["seed"]) for g in guest.read("/me/games")["results"]} == {(None, None)}
    assert list(rebuild(repair=False)) == []

    moderation.void(game_id=game.pk, by=None)
    assert Attempt.objects.get().points == 75
    clock.shift(timedelta(days=1))
    assert list(days_to_close()) == [challenge]
    assert guest.read("/me/games")["results"][0]["seed"] == long.seed


def test_a_challenges_state_follows_its_stored_times(challenge, anyone):
    Challenge.objects.update(closes_at=NOON, final_at=NOON + timedelta(hours=1))
    shown = anyone.read(f"/challenges/pyramid/{DAY}")
    assert (shown["state"], shown["final_at"]) == ("closing", "2026-12-25T13:00:00Z")


@pytest.mark.parametrize(
    ("fields", "constraint"),
    [
        (lambda board: {"moves_board": board}, "only_a_short_challenge_has_boards"),
        (lambda board: {"date": DAY}, "only_a_daily_has_a_date"),
        (lambda board: {"kind": "daily"}, "only_a_daily_has_a_date"),
        (lambda board: {"final_at": NOON}, "challenge_times_in_order"),
    ],
)
def test_the_database_refuses_a_challenge_that_makes_no_sense(site, fields, constraint):
    board = Board.objects.create(name="any", owner="challenges", shifts=[0])
    with pytest.raises(IntegrityError, match=constraint):
        make_month_long(**fields(board))


@pytest.mark.parametrize("challenge_id", [None, 2**30])
def test_a_daily_game_must_name_a_real_challenge(challenge, guest, challenge_id):
    guest.play(winning())
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    with pytest.raises(IntegrityError, match="challenge"):
        Game.objects.update(challenge_id=challenge_id)


def test_corrections_leave_another_owners_board_alone_and_erasure_does_not(challenge, guest):
    guest.play(winning())
    board = Board.objects.create(name="theirs", owner="somebody else", shifts=[7, 0])
    post([Posting(board.pk, guest.pk, 1500, NOON)])
    moderation.void(game_id=Game.objects.get().pk, by=None)
    assert list(rebuild(repair=True)) == []
    assert list(Entry.objects.values_list("board", "score")) == [(board.pk, 1500)]
    assert guest.call("delete", "/me").status_code == 204
    assert (Entry.objects.count(), list(rebuild(repair=False))) == (0, [])
