from datetime import timedelta

import pytest

from accounts.models import Player
from challenges.daily.closing import close_final_days
from challenges.models import Attempt, AuditRecord
from challenges.oversight import moderation
from games.models import Game
from tests.playing import DAY, Caller, daily_game, longer_win, refusal, unfinished, winning


def standings(caller):
    return [game["standing"] for game in caller.read("/me/games")["results"]]


def points(caller):
    return [
        each["points"] for each in caller.read("/leaderboards/pyramid/2026-12/points")["results"]
    ]


@pytest.fixture
def strict(challenge, settings):
    settings.MIN_MS_PER_MOVE = 200
    return challenge


@pytest.mark.parametrize("route", ["challenge", "batch"])
@pytest.mark.parametrize(("early_ms", "standing"), [(1, "held"), (0, "ranked")])
def test_the_speed_hold_is_the_same_on_every_route(strict, guest, clock, route, early_ms, standing):
    guest.start()
    clock.shift(timedelta(milliseconds=200 * strict.par - early_ms, microseconds=400))
    if route == "batch":
        game = guest.upload(daily_game(winning(), played_ms=900_000))[0]["game"]
    else:
        game = guest.play(winning(), played_ms=900_000)
    assert (game["standing"], game["rank"]) == (standing, None if early_ms else 1)


def test_a_hold_takes_in_earlier_and_later_games_until_approved(strict, guest, clock):
    assert guest.play(unfinished(9))["rank"] == 1
    guest.play(winning())
    clock.shift(600)
    guest.play(winning())
    clock.shift(timedelta(days=1))
    guest.play(winning())
    close_final_days()
    assert (standings(guest), guest.board(), points(guest)) == (["held"] * 4, [], [])
    assert refusal(Caller().get(f"/challenges/pyramid/{DAY}/replays/{guest.id}")) == (
        404,
        "not_found",
    )

    assert moderation.approve(attempt_id=Attempt.objects.get().pk, by=None)
    assert standings(guest) == ["ranked", "ranked", "ranked", "unranked"]
    assert (guest.board(), points(guest)) == ([(1, guest.id)], [100])


def test_voiding_a_best_game_brings_back_the_next_best_and_corrects_closed_days(
    challenge, guest, clock
):
    for moves in (unfinished(9), longer_win(), winning()):
        guest.play(moves)
    clock.shift(timedelta(days=1))
    close_final_days()
    seen = []
    for game in Game.objects.order_by("-pk"):
        moderation.void(game_id=game.pk, by=None)
        entries = guest.read(f"/leaderboards/pyramid/{DAY}/moves")["results"]
        seen.append(([entry["move_count"] for entry in entries], points(guest)))
    assert seen == [([challenge.par + 25], [75]), ([9], [4]), ([], [])]


def test_a_player_banned_while_the_day_closed_gets_the_points_back(challenge, guest, clock):
    guest.play(winning())
    moderation.ban(player_id=guest.pk, by=None)
    clock.shift(timedelta(days=1))
    close_final_days()
    assert points(guest) == []
    moderation.unban(player_id=guest.pk, by=None)
    assert points(guest) == [100]


def test_each_act_is_audited_once(strict, guest):
    staff = Player.objects.get(pk=Caller.account("Warden").pk)
    guest.play(winning())
    game = {"game_id": Game.objects.get().pk}
    player = {"player_id": guest.pk}
    attempt = {"attempt_id": Attempt.objects.get().pk}
    acts = {"approve": attempt, "void": game, "ban": player, "unban": player}
    for name, subject in acts.items():
        done = [getattr(moderation, name)(**subject, by=staff, reason="why") for _ in range(2)]
        assert done == [True, False]
    records = AuditRecord.objects.order_by("pk").values_list("action", "actor", "player", "reason")
    assert list(records) == [(name, staff.pk, guest.pk, "why") for name in acts]
