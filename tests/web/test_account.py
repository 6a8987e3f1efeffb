import json
import re

from playwright.sync_api import expect

from tests.playing import PASSWORD
from tests.service import eventually
from tests.web.deals import finish, stored_games

WON = [("won", 44)]
NEW_PASSWORD = "nine rows of cards"


def win_as_guest(player):
    finish(player)
    expect(player.dialog).to_contain_text("Verified")


def cut_off_results(player):
    player.context.route("**/me/games", lambda route: route.abort())


def mailed_link(service, address, kind):
    def find():
        mails = service.console.replace("=\n", "").split(f"To: {address}")[1:]
        return mails and re.findall(rf"http://\S+/accounts/{kind}/\S+", mails[-1])

    return eventually(find)[0]


def test_results_outlast_an_ended_token(player, service, account, name):
    player.log_in(name)
    service.call("POST", "/auth/logout", player.token)
    finish(player)
    expect(player.banner).to_contain_text("You have been logged out. 1 result waiting")
    player.log_in(name)
    eventually(lambda: stored_games(service, account) == WON)


def test_results_queued_at_logout_wait_for_their_own_account(player, service, account, name):
    player.log_in(name)
    cut_off_results(player)
    finish(player)
    player.visit("/account").button("Log out").click()
    player.dialog.get_by_role("button", name="Log out").click()
    player.sees("You are playing as")
    player.context.unroute_all()
    player.visit("/stats").page.reload()
    expect(player.figure("Played")).to_have_text("0")
    assert stored_games(service, player.token) == []
    player.log_in(name)
    eventually(lambda: stored_games(service, account) == WON)


def test_a_registration_whose_answer_was_lost_is_finished_on_the_next_visit(player, name):
    player.context.route("**/auth/register", lambda route: route.fetch() and route.abort())
    player.visit("/account").submit("Create account", name=name, password=PASSWORD)
    player.sees("The server cannot be reached.")
    player.page.reload()
    player.is_logged_in_as(name)


def test_name_password_devices_and_tokens(player, service, account, name):
    player.visit("/account").submit("Log in", name=name, password="not the password")
    player.sees("The name or the password is wrong.")
    player.log_in(name)
    player.submit("Change name", name=f"{name}-2")
    player.is_logged_in_as(f"{name}-2")

    player.submit("Make a token", name="My script")
    token = player.dialog.get_by_label("Token", exact=True).input_value()
    assert service.call("GET", "/me/stats", token).status_code == 200
    player.button("Close").click()
    for verb, ended in (("Revoke", token), ("Sign out", account)):
        player.page.get_by_role("button", name=verb).click()
        expect(player.button(verb)).to_be_hidden()
        assert service.call("GET", "/me", ended).status_code == 401

    player.submit("Change password", password=PASSWORD, new_password=NEW_PASSWORD)
    player.sees("Your password is changed.")
    player.button("Log out").click()
    player.sees("You are playing as")
    player.log_in(f"{name}-2", password=NEW_PASSWORD)


def test_an_email_is_verified_and_resets_the_password(player, service, name):
    address = f"{name}@example.com"
    player.register(name)
    player.submit("Save email", email=address, password=PASSWORD)
    player.sees("is waiting for you to follow the link")
    player.page.goto(mailed_link(service, address, "confirm-email"))
    player.button("Confirm").click()
    player.visit("/account").sees(f"{address} is verified.")

    player.button("Log out").click()
    player.page.get_by_role("button", name="Forgot your password?").click()
    player.submit("Send me a link", email=address)
    player.sees("a link is on its way")
    player.page.goto(mailed_link(service, address, "password/reset/key"))
    player.submit("Change Password", password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    player.sees("Your password is now changed")
    player.log_in(name, password=NEW_PASSWORD)


def test_export_and_delete(player, service, name):
    win_as_guest(player)
    player.register(name)
    token = player.token
    with player.page.expect_download() as download:
        player.button("Export").click()
    assert [game["status"] for game in json.loads(download.value.path().read_text())["games"]] == [
        "won"
    ]
    player.button("Delete everything").click()
    player.submit("Delete for good", password="not the password")
    player.sees("That is not your present password.")
    player.submit("Delete for good", password=PASSWORD)
    player.sees("You are playing as a guest")
    assert service.call("GET", "/me", token).status_code == 401
    assert not player.page.evaluate("Object.keys(localStorage).filter((key) => /game:/.test(key))")


def test_a_guest_is_deleted_without_a_password(player, service):
    win_as_guest(player)
    token = player.token
    player.visit("/account").button("Delete everything").click()
    player.button("Delete for good").click()
    player.sees("Everything has been deleted.")
    assert service.call("GET", "/me", token).status_code == 401


def test_an_account_deleted_elsewhere_leaves_nothing_here(player, service, account, name):
    player.log_in(name)
    win_as_guest(player)
    service.call("DELETE", "/me", account)
    player.visit("/account").sees("This account has been deleted")
    player.sees("You are playing as")
    stored = player.page.evaluate("JSON.stringify(localStorage)")
    assert name not in stored
    assert "pyramid:player-" not in stored


def test_a_guest_with_a_result_is_told_to_register_and_shown_by_name(player, name):
    player.context.add_init_script("navigator.storage.persist = async () => (self.asked = true)")
    advice = player.page.get_by_role("complementary", name="Advice")
    player.visit("/free")
    expect(advice).to_be_hidden()
    win_as_guest(player)
    expect(advice).to_be_hidden()
    player.visit()
    expect(advice).to_be_visible()
    assert player.page.evaluate("self.asked")
    player.button("Not now").click()
    expect(advice).to_be_hidden()

    player.visit("/account").submit("Change name", name=name)
    expect(player.page.locator("#player-name")).to_have_text(name)


def test_refusals_are_in_a_players_words(player, name):
    player.visit("/account").submit("Create account", name=name, password=PASSWORD, email="a@b")
    alerts = player.page.get_by_role("alert")
    expect(alerts.first).to_have_text("Type a whole email address, such as name@example.com.")
    detail = "Too many failed logins to this account. Try again in 15 minutes."
    refusal = {"json": {"code": "rate_limited", "detail": detail}, "status": 429}
    wait = {"Retry-After": "886"}
    player.context.route("**/auth/login", lambda route: route.fulfill(**refusal, headers=wait))
    player.submit("Log in", name=name, password=PASSWORD)
    expect(alerts.last).to_have_text(detail)
    player.visit("/players/abc").sees("There is nothing at this address.")
