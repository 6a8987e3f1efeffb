import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from dashboard.roles import role_of
from leaderboards.leagues import create_league
from tests.dashboard.staff import Staff, audited, make_app, refusals, stored
from tests.playing import DAY, PASSWORD, Caller, winning


def role(somebody):
    return role_of(Player.objects.get(pk=somebody.pk))


def test_an_operator_gives_and_takes_roles(operator):
    account = Caller.account("Helper")
    for wanted in ("moderator", "operator", "moderator", "player"):
        operator.act("players", f"make-{wanted}", account.pk)
        assert role(account) == wanted
    actions = ["make moderator", "make operator", "make moderator", "remove role"]
    assert audited() == [(operator.pk, action, f"player {account.pk}") for action in actions]


def test_a_removed_role_ends_an_open_session(operator, moderator):
    operator.act("staff", "make-player", moderator.pk)
    assert moderator.get("").status_code == 302


def test_the_last_operator_cannot_be_lost(operator):
    for name in ("make-player", "make-moderator", "ban"):
        assert refusals(operator.act("players", name, operator.pk))
    assert role(operator) == "operator"


def test_guests_and_banned_players_get_no_role(operator, guest):
    banned = Caller.account("Banned")
    operator.act("players", "ban", banned.pk)
    assert len(refusals(operator.act("players", "make-moderator", guest.pk, banned.pk))) == 2
    assert Player.objects.filter(is_staff=True).count() == 1


def test_a_moderator_cannot_do_an_operators_work(moderator, challenge):
    account = Caller.account("Friend")
    app, league = make_app(account), create_league(owner_id=account.pk, name="Club")
    answers = [
        *(
            moderator.act(slug, name, account.pk, moderator.pk)
            for slug in ("players", "staff")
            for name in ("make-operator", "make-moderator", "make-player")
        ),
        moderator.act("apps", "delete", app.pk),
        moderator.act("apps", "revoke", app.pk),
        moderator.act("leagues", "delete", league.pk),
        moderator.post("deals/variants/", variant="triangle"),
        moderator.post(f"deals/pyramid/{DAY}/replace/"),
    ]
    assert {answer.status_code for answer in answers} == {403}
    assert audited() == []
    assert "Make operator" not in moderator.read("players/")


@pytest.mark.parametrize("target", ["operator", "moderator", "themselves"])
def test_a_moderator_cannot_act_on_staff(moderator, challenge, holding, target):
    staff = moderator if target == "themselves" else Staff("Colleague", target)
    game = stored(staff.api.play(winning()))
    league = create_league(owner_id=staff.pk, name="Staff room")
    answers = [
        *(moderator.act("players", name, staff.pk) for name in ("ban", "unban", "rename")),
        *(
            moderator.act("review", name, game.pk)
            for name in ("approve", "void-attempt", "void", "ban", "rename")
        ),
        moderator.act("leagues", "rename", league.pk),
    ]
    for answer in answers:
        assert refusals(answer) == ["Only operators can act on staff and what is theirs."]
    assert audited() == []
    assert moderator.get(f"review/{game.pk}/").context["buttons"] == []


def create_operator(name):
    call_command("createsuperuser", interactive=False, name=name, verbosity=0)


def test_createsuperuser_makes_an_operator_who_can_log_in(anyone, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    create_operator("  First   Operator ")
    made = Caller(**anyone.log_in("first operator").json())
    assert role(made) == "operator"
    assert audited() == [(None, "make operator", f"player {made.pk}")]


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("TAKEN", PASSWORD, "“Taken” is taken"),
        ("me@pyramid.example", PASSWORD, "cannot be an email address"),
        ("x" * 41, PASSWORD, "at most 40"),
        (" ", PASSWORD, "blank"),
        ("Fresh", "", "DJANGO_SUPERUSER_PASSWORD"),
        ("Fresh", "admin", "too short"),
    ],
)
def test_createsuperuser_says_what_is_wrong(site, monkeypatch, name, password, complaint):
    Caller.account("Taken")
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", password)
    with pytest.raises(CommandError, match=complaint):
        create_operator(name)
    assert not Player.objects.filter(is_staff=True).exists()


def test_the_role_command_promotes_an_account(site):
    account = Caller.account("Owner")
    call_command("role", "owner", "operator")
    assert role(account) == "operator"
    assert audited() == [(None, "make operator", f"player {account.pk}")]
    with pytest.raises(CommandError, match="No player"):
        call_command("role", "nobody", "operator")
