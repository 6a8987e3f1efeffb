import pytest

from accounts.signup import create_guest
from challenges.daily.closing import close_final_days
from challenges.oversight import moderation
from leaderboards import leagues
from tests.playing import DAY, Caller, refusal, unfinished, winning


@pytest.fixture
def league(site):
    owner, member = Caller.guest(), Caller.guest()
    made = owner.post("/leagues", {"name": "  Night   shift "}).json()
    assert join(member, made["invite_code"]).json()["name"] == "Night shift"
    return owner, member, f"/leagues/{made['id']}"


def join(caller, code):
    return caller.post("/leagues/join", {"invite_code": code})


def members(caller, path):
    return [each["id"] for each in caller.read(f"{path}/members")["results"]]


def test_a_code_is_read_as_typed_and_joining_twice_is_harmless(league):
    owner, member, path = league
    code = owner.read(path)["invite_code"].lower()
    assert join(member, f" {code[:4]}-{code[4:]} ").json()["members"] == 2


def test_a_rotated_code_lets_nobody_in(league):
    owner, _, path = league
    old = owner.read(path)["invite_code"]
    new = owner.post(f"{path}/invite-code").json()["invite_code"]
    assert refusal(join(Caller.guest(), old)) == (404, "not_found")
    assert join(Caller.guest(), new).status_code == 200


def test_only_the_owner_manages_until_ownership_passes_on(league):
    owner, member, path = league
    for method, tail in (
        ("patch", ""),
        ("delete", ""),
        ("post", "/invite-code"),
        ("delete", f"/members/{owner.id}"),
    ):
        assert refusal(member.call(method, path + tail)) == (403, "not_owner")
    assert refusal(owner.call("patch", path, {"owner": Caller.guest().id})) == (404, "not_found")
    assert owner.call("patch", path, {"owner": member.id}).json()["owner"]["id"] == member.id
    assert member.call("delete", f"{path}/members/{owner.id}").status_code == 204
    assert members(member, path) == [member.id]
    assert refusal(owner.get(path)) == (404, "not_found")


def test_an_owner_who_leaves_hands_over_and_the_last_member_ends_the_league(league):
    owner, member, path = league
    code = owner.read(path)["invite_code"]
    latecomer = Caller.guest()
    join(latecomer, code)
    owner.call("delete", f"{path}/members/{owner.id}")
    assert member.read(path)["owner"]["id"] == member.id
    member.call("delete", "/me")
    latecomer.call("delete", f"{path}/members/{latecomer.id}")
    assert refusal(join(owner, code)) == (404, "not_found")


def test_a_league_holds_500(league):
    owner, _, path = league
    code = owner.read(path)["invite_code"]
    for _ in range(498):
        leagues.join_league(player_id=create_guest().pk, invite_code=code)
    assert refusal(join(Caller.guest(), code)) == (409, "league_full")


def test_every_board_ranks_among_a_league_or_the_followed(challenge, league, clock):
    owner, member, path = league
    star = Caller.guest()
    for player, moves in ((star, winning()), (member, winning()), (owner, unfinished(9))):
        player.start()
        clock.shift(10 if player is star else 20)
        player.play(moves)
    owner.call("put", f"/me/following/{star.id}")
    clock.shift(86400)
    close_final_days()

    in_league = f"among=league:{path.rpartition('/')[2]}"
    for period, order in ((DAY, "moves"), ("2026-W52", "points"), ("all-time", "points")):
        assert owner.board(period, order, in_league) == [(1, member.id), (2, owner.id)]
        assert owner.board(period, order, "among=following") == [(1, star.id), (2, owner.id)]
    assert owner.board(DAY, "time", in_league) == [(1, member.id)]
    board = f"/leaderboards/pyramid/{DAY}/moves"
    own = owner.read(f"{board}/me?{in_league}")
    assert (own["rank"], own["total"], own["percentile"]) == (2, 2, 50)
    assert owner.read(f"{board}/spread?{in_league}")["total"] == 2
    assert owner.get(f"{board}?{in_league}")["Cache-Control"] == "no-store"
    assert refusal(star.get(f"{board}?{in_league}")) == (404, "not_found")
    assert refusal(Caller().get(f"{board}?among=following")) == (401, "not_authenticated")


def test_following_by_name_and_unfollowing(guest):
    friend = Caller.account("Sphinx")
    (found,) = guest.read("/players?name=SPHINX")["results"]
    for _ in range(2):
        assert guest.call("put", f"/me/following/{found['id']}").status_code == 204
    assert guest.read("/me/following")["results"] == [friend.player]
    assert refusal(guest.call("put", f"/me/following/{guest.id}")) == (400, "invalid")
    guest.call("delete", f"/me/following/{friend.id}")
    assert guest.read("/me/following")["results"] == []


def test_a_banned_player_is_in_no_list_of_players(league):
    owner, member, path = league
    owner.call("put", f"/me/following/{member.id}")
    moderation.ban(player_id=member.pk, by=None)
    assert (members(owner, path), owner.read(path)["members"]) == ([owner.id], 1)
    assert owner.read("/me/following")["results"] == []
    assert refusal(owner.get(f"/players/{member.id}")) == (404, "not_found")
