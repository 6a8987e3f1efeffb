from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import follows
from challenges.oversight.rebuild import rebuild
from games.saves import MAX_SAVES
from tests.concurrency import at_once
from tests.playing import DAY, Caller, daily_game, free_game, refusal, unfinished, winning

NO_COST = {
    "unranked": [],
    "shared_contests": [],
    "overtaken_saves": [],
    "saves_left": 0,
    "leagues_left": 0,
    "follows_left": 0,
}


@pytest.fixture
def account(site):
    return Caller.account("Sphinx")


def cost(account, guest):
    return account.post("/me/merge/preview", {"guest_token": guest.token}).json()


def merge(account, guest):
    return account.post("/me/merge", {"guest_token": guest.token})


def saves(caller):
    return {save["slot"]: save["moves"] for save in caller.read("/me/saves")["results"]}


def test_the_guests_earlier_attempt_stands_if_the_account_only_pressed_play(
    challenge, guest, account, clock
):
    started = guest.start().json()["started_at"]
    clock.shift(60)
    account.start()
    guest.play(winning())
    assert cost(account, guest) == NO_COST
    assert merge(account, guest).status_code == 204
    attempt = account.read("/challenges/pyramid/today/attempt")
    assert (attempt["started_at"], attempt["best"]["standing"]) == (started, "ranked")
    assert account.board() == [(1, account.id)]
    assert list(rebuild(repair=False)) == []


@pytest.mark.parametrize("account_did", ["start first", "play"])
def test_a_lost_rank_is_told_beforehand_and_explained_after(
    challenge, guest, account, clock, account_did
):
    (account if account_did == "start first" else guest).start()
    clock.shift(60)
    guest.play(winning())
    if account_did == "play":
        account.play(unfinished(3))
    assert cost(account, guest)["unranked"] == [{"variant": "pyramid", "date": str(DAY)}]
    assert guest.board() != []
    merge(account, guest)
    best = account.read("/challenges/pyramid/today/attempt")["best"]
    assert (best["standing"], best["unranked_reason"]) == ("unranked", "merged")
    assert list(rebuild(repair=False)) == []


@pytest.mark.parametrize(("own", "guests"), [(2, 20), (20, 2)])
def test_of_two_saves_on_one_challenge_the_longer_stays(challenge, guest, account, own, guests):
    for player, slot, moves in ((account, "daily", own), (guest, "other", guests)):
        player.start()
        player.call("put", f"/me/saves/{slot}", daily_game(unfinished(moves)))
    assert [save["moves"] for save in cost(account, guest)["overtaken_saves"]] == [unfinished(2)]
    merge(account, guest)
    assert saves(account) == {"daily": unfinished(20)}


def test_a_merge_keeps_to_the_limits_on_saves_and_follows(guest, account, clock, monkeypatch):
    monkeypatch.setattr(follows, "MAX_FOLLOWED", 2)
    friends = [Caller.guest() for _ in range(3)]
    for player, friend in zip((account, guest, guest), friends, strict=True):
        player.call("put", f"/me/following/{friend.id}")
    for number in range(MAX_SAVES - 1):
        account.call("put", f"/me/saves/s{number}", free_game("d"))
    for slot in ("old", "new"):
        clock.shift(1)
        guest.call("put", f"/me/saves/{slot}", free_game("d"))
    assert cost(account, guest) == NO_COST | {"saves_left": 1, "follows_left": 1}
    merge(account, guest)
    assert (len(saves(account)), "new" in saves(account)) == (MAX_SAVES, True)
    assert account.read("/me/following")["results"] == [each.player for each in friends[:2]]


def test_only_a_guests_own_token_is_merged_and_only_into_an_account(guest, account):
    personal = Caller(guest.post("/me/tokens", {"name": "x", "scopes": ["read"]}).json()["token"])
    for other in (Caller.account("Scarab"), personal, Caller("pyr_unknown")):
        assert refusal(merge(account, other)) == (404, "not_found")
    assert refusal(merge(Caller.guest(), guest))[1] == "guest_account"
    assert merge(account, guest).status_code == 204
    assert refusal(merge(account, guest)) == (404, "not_found")


def test_a_merge_takes_the_same_queries_for_few_games_and_many(site):
    counts = []
    for name, games in (("Sphinx", 1), ("Scarab", 300)):
        account, guest = Caller.account(name), Caller.guest()
        for _ in range(0, games, 100):
            guest.upload(*(free_game("d") for _ in range(min(games, 100))))
        with CaptureQueriesContext(connection) as queries:
            merge(account, guest)
        counts.append(len(queries))
        assert account.read("/me/stats")["played"] == games
    assert counts[0] == counts[1]


@pytest.mark.django_db(transaction=True)
def test_friends_who_all_follow_each_other_merge_and_leave_at_once(site):
    for number in range(4):
        accounts = [Caller.account(f"Sphinx {number}{side}") for side in "ab"]
        *guests, leaver = (Caller.guest() for _ in range(3))
        for follower in (*guests, leaver):
            for followed in (*accounts, *guests, leaver):
                follower.call("put", f"/me/following/{followed.id}")
        logins = [
            partial(guest.log_in, account.player["name"])
            for guest, account in zip(guests, accounts, strict=True)
        ]
        answers = at_once(*logins, partial(leaver.call, "delete", "/me"))
        assert [answer.status_code for answer in answers] == [200, 200, 204]
        for own, other in (accounts, accounts[::-1]):
            assert own.read("/me/following")["results"] == [other.player]
