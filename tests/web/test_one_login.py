"""Logging in or out anywhere does so everywhere in that browser."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.playing import PASSWORD
from tests.service import eventually
from tests.web.deals import finish


def open_page(player, path="/o/allowed/"):
    player.page.goto(player.url + path)
    return player


def log_in_on_page(player, name):
    player.submit("Sign In", login=name, password=PASSWORD)


def header(player):
    return player.page.locator("#player-name")


def test_the_games_login_and_logout_reach_the_pages(player, account, name):
    player.log_in(name)
    open_page(player).sees(f"Sign out {name}")
    player.visit("/account").button("Log out").click()
    player.sees("You are playing as")
    expect(open_page(player).button("Sign In")).to_be_visible()


def test_the_pages_login_and_logout_reach_the_game(player, service, account, name):
    finish(player)
    expect(player.dialog).to_contain_text("Verified")
    log_in_on_page(open_page(player, "/accounts/login/"), name)
    player.dialog.get_by_role("button", name="Keep apart").click()
    expect(header(player)).to_have_text(name)
    token = player.token
    open_page(player, "/accounts/logout/").button("Sign Out").click()
    expect(header(player)).to_have_text("Guest")
    expect(player.banner).to_be_empty()
    assert service.call("GET", "/me", token).status_code == 401


def test_two_tabs_take_up_one_token(player, service, account, name):
    other = player.new_tab().visit()
    log_in_on_page(open_page(player), name)
    player.sees(f"Sign out {name}")
    player.page.evaluate("location.href = '/'")
    other.page.reload()
    for tab in (player, other):
        expect(header(tab)).to_have_text(name)
    other.visit("/account").is_logged_in_as(name)
    assert len(service.call("GET", "/me/tokens", account).json()["results"]) == 2


def test_a_logout_made_offline_holds_on_the_pages(player, service, account, name):
    player.log_in(name)
    token = player.token
    player.context.set_offline(True)
    player.button("Log out").click()
    player.sees("You are playing as")
    later = player.new_tab()
    player.page.close()
    later.context.set_offline(False)
    expect(open_page(later).button("Sign In")).to_be_visible()
    assert service.call("GET", "/me", token).status_code == 401


def test_a_browser_with_only_the_games_login_needs_no_second(player, service, account, name):
    session = {"token": account, "player": service.call("GET", "/me", account).json()}
    open_page(player, "/no-such-page").page.evaluate(
        "(session) => (localStorage['pyramid:device:account'] = session)", json.dumps(session)
    )
    open_page(player).sees("Apps that may use your account")


def test_staff_reach_the_dashboard_from_the_games_login(player, service, account, name):
    service.sql("UPDATE accounts_player SET is_staff = true WHERE name = %s", name)
    player.log_in(name)
    assert open_page(player, "/admin/").page.url.endswith("/admin/")
    player.context.clear_cookies()
    open_page(player, "/admin/").sees("this page needs your password too")
    service.sql("UPDATE accounts_player SET is_staff = false WHERE name = %s", name)


def test_signing_up_from_a_consent_page_returns_there(player, service, arrive, account, name):
    author = arrive()
    author.log_in(name)
    open_page(author, "/o/applications/register/")
    author.submit("Register", name="Card Coach", redirect_uris="https://coach.example/back")
    query = {"client_id": author.page.locator("#client-id").inner_text(), "response_type": "code"}
    query |= {"code_challenge": "x" * 43, "code_challenge_method": "S256", "state": "a b&c"}
    open_page(player, f"/o/authorize/?{urlencode(query)}").link("sign up").click()
    player.submit("Create account", name=f"{name}-2", password=PASSWORD)
    player.sees("to use your account?")
    expect(player.page.locator("[name=state]")).to_have_value("a b&c")
    player.visit("/account").is_logged_in_as(f"{name}-2")


def test_the_guests_games_are_asked_about_on_the_page_that_sent_the_player(player, account, name):
    player.context.route("**/me/games", lambda route: route.abort())
    finish(player)
    player.visit("/account?then=/rules").submit("Log in", name=name, password=PASSWORD)
    eventually(lambda: player.page.locator('main[data-path="/rules"]').count())
    expect(player.dialog).to_contain_text("Keep apart")
