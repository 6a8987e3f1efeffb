import random
from datetime import timedelta

from api import allowances
from challenges.oversight.rebuild import rebuild
from core.limits import Limit
from tests.playing import DAY, NOON, Caller, free_game, longer_win, refusal, unfinished, winning

BEST = f"/me/games/best?variant=pyramid&seed={free_game()['seed']}"


def at(minute):
    return (NOON - timedelta(minutes=100 - minute)).isoformat()


def test_a_sitting_counts_once_by_its_best_in_any_order_of_upload(site):
    played = [
        ("a", unfinished(9)),
        ("a", longer_win()),
        ("a", winning()),
        ("a", unfinished(42)),
        ("b", unfinished(3)),
        ("b", unfinished(20)),
        (None, winning()),
        (None, winning()),
    ]
    games = [
        free_game(moves, sitting=sitting, finished_at=at(minute))
        for minute, (sitting, moves) in enumerate(played)
    ]
    shuffler = random.Random(1)
    for _ in range(6):
        guest = Caller.guest()
        for game in games:
            guest.upload(game)
            stats = guest.read("/me/stats")["variants"]["pyramid"]
        figures = [stats[name] for name in ("played", "won", "fewest_moves", "best_streak")]
        assert figures == [4, 3, 44, 2]
        shuffler.shuffle(games)
    assert list(rebuild(repair=False)) == []


def test_the_best_game_is_of_the_latest_sitting(guest):
    assert refusal(guest.get(BEST)) == (404, "not_found")
    for minute, (sitting, moves) in enumerate([("a", 44), ("b", 20), ("b", 3)]):
        guest.upload(free_game(unfinished(moves), sitting=sitting, finished_at=at(minute)))
    best = guest.read(BEST)
    assert (best["sitting"], best["move_count"]) == ("b", 20)
    assert refusal(Caller.guest().get(BEST)) == (404, "not_found")
    assert refusal(guest.get("/me/games/best?variant=pyramid")) == (400, "invalid")


def test_a_save_carries_its_sitting(guest):
    guest.call("put", "/me/saves/a", free_game("d", sitting="x1"))
    assert guest.read("/me/saves/a")["sitting"] == "x1"


def test_an_unranked_game_says_why(challenge, guest, clock):
    assert guest.play("d")["unranked_reason"] is None
    clock.shift(timedelta(days=1))
    assert guest.play(winning())["unranked_reason"] == "arrived_late"
    assert Caller.guest().play(winning())["unranked_reason"] == "started_late"
    assert guest.upload(free_game())[0]["game"]["unranked_reason"] == "free_play"
    assert guest.read(f"/me/games/best?variant=pyramid&date={DAY}")["status"] == "won"


def test_a_batch_is_charged_by_its_games_and_their_length(site):
    def batches_taken(moves):
        guest = Caller.guest()
        body = {"games": [{"moves": moves}] * 100}
        return [guest.post("/me/games", body).status_code for _ in range(7)].count(200)

    assert [batches_taken("d " * count) for count in (50, 2000, 9000)] == [6, 2, 2]


def test_the_games_of_one_day_are_limited_on_every_route(challenge, guest, monkeypatch):
    monkeypatch.setattr(allowances, "GAMES_PER_DAY", Limit("games", 3, 3600))
    guest.upload(free_game(), free_game())
    guest.play("d")
    for answer in (guest.submit("d d"), guest.post("/me/games", {"games": [free_game()]})):
        assert refusal(answer) == (429, "rate_limited")
    assert len(guest.read("/me/games")["results"]) == 3
