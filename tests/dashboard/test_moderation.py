from datetime import timedelta

from django.core import serializers
from oauth2_provider.models import AccessToken, Application

from accounts.models import Player
from challenges.models import Attempt, AuditRecord
from challenges.oversight.rebuild import rebuild
from leaderboards.leagues import create_league
from leaderboards.models import League
from tests.dashboard.staff import audited, make_app, refusals, stored
from tests.playing import NOON, Caller, unfinished, winning


def test_the_queue_shows_held_games_oldest_first_with_their_timing(
    moderator, challenge, holding, clock
):
    first, second, honest = (Caller.guest() for _ in range(3))
    for player in (first, second, honest):
        player.start()
    clock.shift(timedelta(milliseconds=50 * challenge.par))
    held = [stored(player.play(winning())).pk for player in (first, second)]
    clock.shift(timedelta(minutes=2))
    honest.play(winning())
    assert moderator.listed("review/") == held
    assert ">50 ms<" in moderator.read("review/")
    assert "less than 200 ms per move" in moderator.read(f"review/{held[0]}/")


def test_approving_and_voiding_in_bulk(moderator, challenge, holding, anyone):
    players = [Caller.guest() for _ in range(4)]
    ids = [stored(player.play(winning())).pk for player in players]
    ticked = moderator.post("review/", action="approve", _selected_action=ids[:2])
    done = moderator.client.post(ticked.headers["Location"], {"reason": "Just quick"}, follow=True)
    assert "Approve attempt: 2 done." in done.text
    moderator.act("review", "void-attempt", *ids[2:])

    assert anyone.board() == [(1, player.id) for player in players[:2]]
    assert moderator.listed("review/") == []
    actions, attempts = ["approve", "approve", "void", "void"], Attempt.objects.order_by("pk")
    assert audited() == [
        (moderator.pk, action, f"attempt {attempt.pk}: game {pk}")
        for action, attempt, pk in zip(actions, attempts, ids, strict=True)
    ]
    assert AuditRecord.objects.filter(reason="Just quick").count() == 2
    assert list(rebuild(repair=False)) == []


def test_a_game_that_a_colleague_has_decided_is_left_alone(moderator, guest, challenge, holding):
    game = stored(guest.play(winning()))
    moderator.act("review", "approve", game.pk)
    moderator.act("review", "void", game.pk)
    assert "no longer in this list" in moderator.read("review/")
    assert [action for _, action, _ in audited()] == ["approve"]


def test_banning_through_games_bans_each_player_once(moderator, guest, challenge):
    games = [stored(guest.play(log)).pk for log in (unfinished(5), winning())]
    moderator.act("games", "ban", *games)
    assert guest.board() == []
    assert moderator.listed("players/?state=banned") == [guest.pk]
    moderator.act("players", "unban", guest.pk)
    assert guest.board() == [(1, guest.id)]
    assert [action for _, action, _ in audited()] == ["ban", "unban"]
    assert list(rebuild(repair=False)) == []


def test_renaming_in_bulk_asks_again_only_for_the_refused(moderator):
    ids = [Caller.account(name).pk for name in ("Rude", "Ruder", "Rudest")]
    typed = {f"name-{ids[0]}": "Polite", f"name-{ids[2]}": "POLITE"}
    answer = moderator.act("players", "rename", *ids, **typed)
    assert refusals(answer) == ["The name “POLITE” is taken."]
    assert [target.subject.pk for target in answer.context["targets"]] == ids[2:]

    moderator.act("players", "rename", *ids, subject=ids[2], **{f"name-{ids[2]}": "Kind"})
    names = [player.name for player in Player.objects.filter(pk__in=ids).order_by("pk")]
    assert names[::2] == ["Polite", "Kind"]
    assert names[1].startswith("Player ")
    assert len(audited()) == 3


def test_erasure_leaves_no_name_in_the_audit_log(operator):
    account = Caller.account("Xanthe")
    league, app = (
        create_league(owner_id=account.pk, name="Xanthe club"),
        make_app(account, "Xanthe"),
    )
    operator.export("players", "q=Xanthe")
    operator.act("leagues", "rename", league.pk)
    operator.act("apps", "delete", app.pk)
    operator.act("players", "ban", account.pk, reason="Xanthe cheats")
    operator.act("players", "rename", account.pk, **{f"name-{account.pk}": "Xanthe II"})
    assert account.call("delete", "/me").status_code == 204
    assert len(audited()) == 5
    assert "Xanthe" not in serializers.serialize("json", AuditRecord.objects.all())
    assert f"player {account.pk}" in operator.read("audit/")


def test_leagues_are_renamed_and_deleted(operator, moderator, guest):
    league = create_league(owner_id=guest.pk, name="Rude club")
    assert league.invite_code not in operator.read(f"leagues/{league.pk}/")
    moderator.act("leagues", "rename", league.pk, **{f"name-{league.pk}": "Club"})
    assert League.objects.get().name == "Club"
    operator.act("leagues", "delete", league.pk)
    assert guest.read("/leagues")["results"] == []
    assert audited() == [
        (moderator.pk, "rename league", f"league {league.pk}"),
        (operator.pk, "delete league", f"league {league.pk}"),
    ]


def test_an_app_loses_its_tokens_and_shows_no_secret(operator, guest):
    app = make_app(Caller.account("Maker"))
    expires = NOON + timedelta(hours=1)
    AccessToken.objects.create(
        application=app, user_id=guest.pk, token="granted", scope="read", expires=expires
    )
    assert Caller("granted").get("/me").status_code == 200
    shown = operator.read(f"apps/{app.pk}/") + operator.read("apps/") + str(operator.export("apps"))
    assert app.client_secret not in shown
    operator.act("apps", "revoke", app.pk)
    assert Caller("granted").get("/me").status_code == 401
    operator.act("apps", "delete", app.pk)
    assert not Application.objects.exists()
    assert [action for _, action, _ in audited()] == ["export", "revoke app", "delete app"]


def test_the_way_back_stays_in_the_dashboard(operator, guest):
    answer = operator.post(f"players/act/ban/?id={guest.pk}&back=https://elsewhere.example/")
    assert answer.headers["Location"] == "/admin/players/"
