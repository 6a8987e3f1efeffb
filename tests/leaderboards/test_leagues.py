"""Who runs a league while its owner is banned, and which of a guest's leagues a merge keeps."""

from functools import partial

import pytest

from challenges.oversight import moderation
from challenges.oversight.merging import merge_guest
from leaderboards import leagues
from leaderboards.models import League
from tests.concurrency import at_once
from tests.playing import Caller, refusal


def found(name, owner, *members):
    league = leagues.create_league(owner_id=owner.pk, name=name)
    for member in members:
        leagues.join_league(player_id=member.pk, invite_code=league.invite_code)
    return league


def owners(player):
    listed = player.read("/leagues?limit=100")["results"]
    return {league["name"]: league["owner"]["id"] for league in listed}


def test_the_longest_standing_member_runs_a_league_while_its_owner_is_banned(site):
    owner, cheat, senior, junior = (Caller.guest() for _ in range(4))
    path = f"/leagues/{found('Club', owner, cheat, senior, junior).pk}"
    for player in (owner, cheat):
        moderation.ban(player_id=player.pk, by=None)
    assert owners(junior) == {"Club": senior.id}
    assert refusal(junior.post(f"{path}/invite-code")) == (403, "not_owner")
    assert senior.post(f"{path}/invite-code").status_code == 200
    assert senior.call("patch", path, {"name": "Ours"}).json()["owner"]["id"] == senior.id
    senior.call("delete", f"{path}/members/{senior.id}")
    assert owners(junior) == {"Ours": junior.id}

    moderation.unban(player_id=owner.pk, by=None)
    assert owners(junior) == {"Ours": owner.id}
    assert refusal(junior.call("delete", path)) == (403, "not_owner")


def test_whoever_joins_a_banned_players_empty_league_runs_it(guest):
    owner = Caller.guest()
    league = found("Club", owner)
    moderation.ban(player_id=owner.pk, by=None)
    assert owners(owner) == {"Club": owner.id}
    guest.post("/leagues/join", {"invite_code": league.invite_code})
    assert guest.call("delete", f"/leagues/{league.pk}").status_code == 204


def test_a_stand_in_who_removes_the_banned_owner_keeps_the_league(guest):
    owner = Caller.guest()
    league = found("Club", owner, guest)
    moderation.ban(player_id=owner.pk, by=None)
    assert guest.call("delete", f"/leagues/{league.pk}/members/{owner.id}").status_code == 204
    moderation.unban(player_id=owner.pk, by=None)
    assert (owners(guest), owners(owner)) == ({"Club": guest.id}, {})


@pytest.mark.parametrize(
    ("room", "taken", "ended"),
    [
        (0, [], ["Alone"]),
        (1, ["Owned"], ["Alone"]),
        (3, ["Owned", "Alone", "Joined first"], []),
        (4, ["Owned", "Alone", "Joined first", "Joined last"], []),
    ],
)
def test_a_merge_takes_the_guests_leagues_while_there_is_room(guest, clock, room, taken, ended):
    account, friend = Caller.account("Sphinx"), Caller.guest()
    own = [found(f"Own {n}", account).name for n in range(49 - room)]
    older = found("Joined last", friend)
    for step in (
        partial(found, "Joined first", friend, guest),
        partial(leagues.join_league, player_id=guest.pk, invite_code=older.invite_code),
        partial(found, "Owned", guest, friend),
        partial(found, "Alone", guest),
        partial(found, "Shared", guest, friend, account),
    ):
        clock.shift(1)
        step()
    assert leagues.leagues_left_behind(from_id=guest.pk, to_id=account.pk) == 4 - len(taken)

    merge_guest(guest_id=guest.pk, account_id=account.pk)
    assert set(owners(account)) == {*own, "Shared", *taken}
    assert len(owners(account)) == leagues.MAX_LEAGUES_PER_PLAYER
    assert owners(friend) == {
        "Joined first": friend.id,
        "Joined last": friend.id,
        "Owned": account.id if "Owned" in taken else friend.id,
        "Shared": account.id,
    }
    assert not League.objects.filter(name__in=ended).exists()


def test_an_account_that_is_past_the_limit_keeps_its_leagues_and_gains_none(guest, monkeypatch):
    account = Caller.account("Sphinx")
    for name, owner in (("A", account), ("B", account), ("C", guest), ("D", guest)):
        found(name, owner)
    monkeypatch.setattr(leagues, "MAX_LEAGUES_PER_PLAYER", 1)
    merge_guest(guest_id=guest.pk, account_id=account.pk)
    assert set(owners(account)) == {"A", "B"}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("limit", [2, 50])
def test_two_friends_in_each_others_leagues_merge_at_once(site, monkeypatch, limit):
    for number in range(6):
        guests = Caller.guest(), Caller.guest()
        accounts = [Caller.account(f"{name} {number}") for name in ("Ibis", "Heron")]
        for _ in range(2):
            found("Theirs", *guests)
            found("Theirs", *guests[::-1])
        with monkeypatch.context() as patch:
            patch.setattr(leagues, "MAX_LEAGUES_PER_PLAYER", limit)
            at_once(
                *(
                    partial(merge_guest, guest_id=guest.pk, account_id=account.pk)
                    for guest, account in zip(guests, accounts, strict=True)
                )
            )
        assert [leagues.leagues_of(each.pk).count() for each in accounts] == [min(limit, 4)] * 2
    for league in League.objects.all():
        assert league.memberships.filter(player=league.owner).exists()
