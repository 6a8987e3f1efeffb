"""A guest who logs in is asked about their games, and told what a merge would cost."""

from playwright.sync_api import expect

from tests.playing import PASSWORD
from tests.service import eventually
from tests.web.deals import finish, saved_logs, stored_games
from tests.web.rounds import Contest, play_sealed

WON = [("won", 44)]
MERGE = "Add to my account"


def log_in_until_asked(player, name):
    player.visit("/account").submit("Log in", name=name, password=PASSWORD)
    expect(player.dialog).to_contain_text("Bring the guest’s games?")


def merge(player):
    player.button(MERGE).click()
    player.sees("The guest’s games are in your account.")


def test_a_guests_games_merge_when_asked(player, service, account, name):
    finish(player)
    log_in_until_asked(player, name)
    merge(player)
    assert stored_games(service, account) == WON


def test_a_guest_kept_apart_is_back_after_logging_out(player, service, account, name):
    player.context.route("**/me/games", lambda route: route.abort())
    finish(player)
    player.visit("/account")
    player.context.unroute_all()
    player.log_in(name, answer="Keep apart")
    player.button("Log out").click()
    player.sees("You are playing as")
    eventually(lambda: player.token and stored_games(service, player.token) == WON)
    assert stored_games(service, account) == []


def test_the_question_outlasts_a_reload_and_the_merge_a_lost_answer(player, service, account, name):
    finish(player)
    log_in_until_asked(player, name)
    player.page.reload()
    player.context.route("**/me/merge", lambda route: route.fetch() and route.abort(), times=1)
    expect(player.dialog).to_contain_text("Bring the guest’s games?")
    player.button(MERGE).click()
    expect(player.dialog).to_contain_text("not added yet")
    player.button("Try again").click()
    player.sees("The guest’s games are in your account.")
    assert player.page.evaluate("!localStorage['pyramid:device:guest']")
    assert stored_games(service, account) == WON


def test_the_longer_of_two_games_on_a_daily_goes_on_alone(player, service, account, name):
    day, solution = service.todays("pyramid")
    service.call("POST", f"/challenges/pyramid/{day}/attempt", account)
    save = {"variant": "pyramid", "date": day, "moves": " ".join(["d"] * 19)}
    service.call("PUT", f"/me/saves/pyramid_{day}", account, json=save)
    twenty = " ".join(solution.split()[:20])
    player.start_daily("Pyramid")
    finish(player, f"/daily/pyramid/{day}", twenty)
    log_in_until_asked(player, name)
    expect(player.dialog).to_contain_text("not the one with 19 moves")
    merge(player)
    player.visit(f"/daily/pyramid/{day}").has_made(20)
    expect(player.button("Choose")).to_be_hidden()
    player.visit("/free")
    expect(player.link("Continue")).to_have_count(1)
    assert saved_logs(service, account) == [twenty]


def test_a_rank_that_a_merge_takes_is_warned_of_and_explained(player, service, account, name):
    day, solution = service.todays("pyramid")
    service.call("POST", f"/challenges/pyramid/{day}/attempt", account)
    player.start_daily("Pyramid")
    finish(player, f"/daily/pyramid/{day}", solution)
    expect(player.dialog).to_contain_text("Verified and ranked.")
    log_in_until_asked(player, name)
    expect(player.dialog).to_contain_text("will lose its rank in Pyramid of")
    merge(player)
    player.visit(f"/daily/pyramid/{day}").button("Result").click()
    expect(player.dialog).to_contain_text("You played it as a guest")


def test_a_guests_seat_and_try_go_on_in_the_account(player, service, account, name):
    host = service.guest()
    duel = Contest(service, host)
    play_sealed(duel.start(duel.seat(player)), "d d")
    log_in_until_asked(player, name)
    merge(player)
    play_sealed(player.visit(duel.round), "d", made=2)
    assert duel.view(account)["moves"] == "d d d"


def test_a_contest_in_which_both_sit_is_warned_of(player, service, account, name):
    cup = Contest(service, account, kind="tournament", name="Club cup")
    cup.join(account)
    finish(cup.start(cup.seat(player)), cup.round)
    expect(player.dialog).to_contain_text("Verified and ranked.")
    log_in_until_asked(player, name)
    expect(player.dialog.get_by_role("listitem")).to_contain_text(
        ["Both have a seat in “Club cup”"]
    )
    expect(player.dialog).not_to_contain_text("will lose its rank")
    merge(player)
    player.visit(cup.round).button("Result").click()
    expect(player.dialog).to_contain_text("left out of the contest’s standings")
