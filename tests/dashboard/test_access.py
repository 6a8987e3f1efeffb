"""Who gets in, and what is not there to be reached."""

import re

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal import auth as totp
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.models import Player
from dashboard.urls import urlpatterns
from tests.dashboard.staff import LISTS, audited
from tests.playing import DAY, NOON, PASSWORD, Caller

_PARTS = {"pk": "1", "name": "ban", "variant": "pyramid", "day": str(DAY), "number": "1"}
_A_UUID = "00000000-0000-4000-8000-000000000000"
ADDRESSES = [
    "/admin/" + re.sub(r"<\w+:(\w+)>", lambda part: _PARTS[part[1]], pattern)
    for route in urlpatterns
    if route.name not in ("login", "logout")
    for pattern in [str(route.pattern).replace("<uuid:pk>", _A_UUID)]
]


def log_in(client, name, password=PASSWORD):
    page = client.get("/admin/players/", follow=True).redirect_chain[-1][0]
    return client.post(page, {"login": name, "password": password}, follow=True)


def is_let_in(client):
    return client.get("/admin/").status_code == 200


@pytest.mark.parametrize("signed_in", [False, True])
def test_every_address_is_closed_to_all_but_staff(challenge, signed_in):
    client = Client()
    if signed_in:
        client.force_login(Player.objects.get(pk=Caller.account("Player").pk))
    for address in ADDRESSES:
        for answer in (client.get(address), client.post(address)):
            assert answer.headers["Location"].startswith("/admin/login/"), address
    door = client.get("/admin/login/")
    assert door.status_code == (403 if signed_in else 302)
    assert audited() == []


def test_logging_in_leads_back_to_the_page_and_logging_out_ends_it(operator):
    client = Client()
    assert log_in(client, "OPERATOR").request["PATH_INFO"] == "/admin/players/"
    client.post("/admin/logout/")
    assert not is_let_in(client)


def test_the_admins_own_login_takes_no_password(operator):
    client = Client()
    answer = client.post("/admin/login/", {"username": "Operator", "password": PASSWORD})
    assert answer.headers["Location"].startswith("/accounts/login/")
    assert not is_let_in(client)


def test_guessing_locks_the_login(operator):
    client = Client()
    for guess in range(10):
        log_in(client, "Operator", f"guess {guess}")
    assert "Too many failed logins" in log_in(client, "Operator").text
    assert not is_let_in(client)


def test_with_totp_the_password_is_not_enough(operator):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(Player.objects.get(pk=operator.pk), secret)
    client = Client()
    asked = log_in(client, "Operator").request["PATH_INFO"]
    assert asked == "/accounts/2fa/authenticate/"
    code = totp.hotp_value(secret, int(NOON.timestamp()) // 30)
    client.post(asked, {"code": totp.format_hotp_value((code + 1) % 10**6)})
    assert not is_let_in(client)
    client.post(asked, {"code": totp.format_hotp_value(code)})
    assert is_let_in(client)
    assert secret not in operator.read(f"players/{operator.pk}/")


def test_only_another_operator_resets_a_second_factor(operator, moderator):
    for player in Player.objects.all():
        totp.TOTP.activate(player, totp.generate_totp_secret())
    moderator.act("staff", "reset-two-factor", operator.pk)
    operator.act("staff", "reset-two-factor", operator.pk, moderator.pk)
    assert [each.user_id for each in Authenticator.objects.all()] == [operator.pk]
    assert audited() == [(operator.pk, "reset two-factor", f"player {moderator.pk}")]


def test_banned_staff_are_shut_out(moderator):
    Player.objects.filter(pk=moderator.pk).update(banned_at=NOON)
    assert moderator.client.get("/admin/", follow=True).status_code == 403


def test_an_api_token_opens_nothing(operator):
    assert not is_let_in(Client(headers={"Authorization": f"Bearer {operator.api.token}"}))


def test_there_is_no_editing_page(operator, guest):
    libraries = ("auth/group", "account/emailaddress", "mfa/authenticator", "accounts/player")
    tokens = (f"oauth2_provider/{name}" for name in ("accesstoken", "grant", "application"))
    edits = (f"{slug}/{end}" for slug in LISTS for end in ("add", "1/change", "1/delete"))
    for path in (*libraries, *tokens, *edits, "password_change", "autocomplete", "r/1/1"):
        assert operator.get(f"{path}/").status_code == 404, path
    operator.post(f"players/{guest.pk}/", name="Edited", is_staff="on")
    operator.post("players/", action="delete_selected", _selected_action=guest.pk, post="yes")
    assert Player.objects.filter(pk=guest.pk, name=guest.player["name"], is_staff=False).exists()
    assert not LogEntry.objects.exists()


def test_no_change_comes_from_a_link_or_from_another_site(operator, guest):
    assert operator.get(f"players/act/ban/?id={guest.pk}").status_code == 200
    assert operator.get("players/export/").status_code == 405
    operator.client.handler.enforce_csrf_checks = True
    assert operator.act("players", "ban", guest.pk).status_code == 403
    assert audited() == []


def test_the_two_factor_pages_lead_back_to_the_dashboard(operator):
    assert 'href="/admin/">Back to the dashboard' in operator.client.get("/accounts/2fa/").text
    Player.objects.update(is_staff=False, is_superuser=False)
    assert "dashboard" not in operator.client.get("/accounts/2fa/").text
