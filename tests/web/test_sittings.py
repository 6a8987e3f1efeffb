"""One sitting at a deal is one game, on any device, and its best result is the one shown."""

import re

from playwright.sync_api import expect

from tests.playing import free_game, longer_win
from tests.service import eventually
from tests.web.deals import (
    FREE_GAME,
    WIN,
    finish,
    greedy_log,
    leave_at,
    losing_log,
    saved_logs,
    stored_games,
)
from tests.web.player import PHONE

TEN_MOVES = " ".join(WIN.split()[:10])


def tally(service, token):
    stats = service.call("GET", "/me/stats", token).json()
    return stats["played"], stats["won"]


def begun_on_two_devices(arrive, service, account, name, route=FREE_GAME, log=TEN_MOVES):
    phone, desk = arrive(), arrive()
    phone.log_in(name)
    desk.log_in(name)
    finish(phone, route, log)
    eventually(lambda: saved_logs(service, account) == [log])
    desk.visit(route).has_made(len(log.split()))
    return phone, desk


def hand_in(player):
    player.button("Hand in").click()
    player.dialog.get_by_role("button", name="Hand in").click()
    expect(player.dialog).to_contain_text("Verified")


def test_a_game_won_on_another_device_is_shown_won_and_counts_once(arrive, service, account, name):
    phone, desk = begun_on_two_devices(arrive, service, account, name)
    finish(desk)
    eventually(lambda: saved_logs(service, account) == [])
    phone.page.reload()
    expect(phone.notice).to_contain_text("You won!")
    phone.button("Result").click()
    expect(phone.dialog).to_contain_text("Verified")

    phone.button("Close").click()
    phone.button("Undo").click()
    phone.button("New deal").click()
    phone.button("Give up").click()
    eventually(lambda: len(stored_games(service, account)) == 2)
    assert tally(service, account) == (1, 1)


def test_a_late_move_on_one_device_does_not_wipe_the_others_win(arrive, service, account, name):
    phone, desk = begun_on_two_devices(arrive, service, account, name)
    finish(desk, log=longer_win())
    eventually(lambda: saved_logs(service, account) == [])
    phone.play("d")
    expect(phone.notice).to_contain_text("ended on another device")
    assert saved_logs(service, account) == []
    phone.button("Choose").click()
    phone.button("Take the other").click()
    expect(phone.notice).to_contain_text("You won!")
    assert tally(service, account) == (1, 1)


def test_a_daily_won_on_another_device_is_shown_won(arrive, service, account, name):
    day, solution = service.todays("pyramid")
    service.call("POST", f"/challenges/pyramid/{day}/attempt", account)
    route = f"/daily/pyramid/{day}"
    phone, desk = begun_on_two_devices(arrive, service, account, name, route, "d d")
    finish(desk, route, solution)
    eventually(lambda: saved_logs(service, account) == [])
    phone.page.reload()
    phone.button("Result").click()
    expect(phone.dialog).to_contain_text("Verified and ranked.")


def test_undoing_every_move_reaches_the_other_device(arrive, service, account, name):
    earlier_sitting = free_game(sitting="last-week")
    service.call("POST", "/me/games", account, json={"games": [earlier_sitting]})
    phone, desk = begun_on_two_devices(arrive, service, account, name)
    desk.button("Restart").click()
    eventually(lambda: saved_logs(service, account) == [])
    phone.page.reload()
    phone.has_made(0)
    assert tally(service, account) == (1, 1)


def test_two_wins_at_one_sitting_are_one_and_a_restart_begins_another(player, service):
    finish(player, log=longer_win())
    player.button("Close").click()
    finish(player)
    eventually(lambda: player.token and len(stored_games(service, player.token)) == 2)
    assert tally(service, player.token) == (1, 1)
    player.button("Restart").click()
    finish(player)
    eventually(lambda: tally(service, player.token) == (2, 2))


def test_a_loss_waits_while_it_can_be_undone_and_a_restart_counts_it(player, service):
    lost = losing_log()
    finish(player, log=lost)
    player.button("Close").click()
    player.button("Rules").click()
    player.link("Strategy").click()
    eventually(lambda: player.token and saved_logs(service, player.token) == [lost])
    assert stored_games(service, player.token) == []

    player.visit(FREE_GAME).button("Undo").click()
    player.button("Restart").click()
    eventually(lambda: stored_games(service, player.token) == [("lost", len(lost.split()))])


def test_the_best_result_is_kept_in_view_after_playing_again(player, service):
    day, solution = service.todays("pyramid")
    won = f"won in {len(solution.split())} moves"
    player.start_daily("Pyramid")
    expect(player.button("Hand in")).to_be_disabled()
    player.play("d")
    hand_in(player)
    player.button("Close").click()
    finish(player, f"/daily/pyramid/{day}", solution)
    expect(player.dialog).to_contain_text("Verified and ranked.")
    player.button("Play again").click()
    expect(player.notice).to_contain_text(f"Your best so far: {won}")
    player.button("Result").click()
    expect(player.dialog.get_by_label("Text to share")).to_have_value(re.compile(won[1:]))
    expect(player.figure("Rank", "dialog")).to_be_visible()

    player.button("Play on").click()
    player.context.route("**/me/games", lambda route: route.abort())
    player.play("d d")
    player.button("Hand in").click()
    player.dialog.get_by_role("button", name="Hand in").click()
    expect(player.dialog).to_contain_text(f"Your best game stands: {won}")
    player.visit()
    expect(player.challenge("Pyramid")).to_contain_text(won, ignore_case=True)
    expect(player.challenge("Pyramid")).not_to_contain_text("waiting")


def test_a_rank_needs_no_histogram_and_a_failure_to_load_it_is_told(player, service):
    day, solution = service.todays("pyramid")
    player.start_daily("Pyramid")
    player.context.route("**/spread", lambda route: route.abort())
    player.context.route("**/moves/me?*", lambda route: route.abort(), times=1)
    finish(player, f"/daily/pyramid/{day}", solution)
    expect(player.dialog).to_contain_text("Your rank could not be loaded.")
    player.button("Try again").click()
    expect(player.figure("Rank", "dialog")).to_be_visible()


def test_a_stuck_king_tut_takes_no_more_draws_and_no_stray_tap(arrive):
    player = arrive(**PHONE)
    player.page.clock.install()
    moves = greedy_log("king-tut", "1", 150).split()
    # The last removal leaves it stuck.
    *earlier, last = moves[: max(at for at, move in enumerate(moves) if move not in "dr") + 1]
    leave_at(player, "/free/king-tut/1", " ".join(earlier))
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000 + 1"))
    player.play(last, touch=True)
    box = player.button("New deal").bounding_box()
    player.page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
    player.page.clock.resume()
    player.button("Close").click()
    assert player.page.url.endswith("/free/king-tut/1")

    expect(player.button("Result")).to_be_focused()
    expect(player.card("d")).to_be_disabled()
    player.page.keyboard.press("d")
    player.has_made(len(earlier) + 1)
    expect(player.dialog).to_have_count(0)


def test_today_shows_a_win_that_its_remembered_answer_lacks(player, service):
    day, solution = service.todays("pyramid")
    player.start_daily("Pyramid")
    with player.page.expect_response("**/me/calendar*"):
        player.visit()
    finish(player, f"/daily/pyramid/{day}", solution)
    expect(player.dialog).to_contain_text("Verified")
    player.context.route("**/me/calendar*", lambda route: route.abort())
    expect(player.visit().challenge("Pyramid")).to_contain_text("Won in")


def test_playing_a_daily_again_is_not_undone_by_the_device_that_won(arrive, service, account, name):
    day, solution = service.todays("pyramid")
    route, opening = f"/daily/pyramid/{day}", " ".join(solution.split()[:10])
    phone, desk = arrive(), arrive()
    for device in (phone, desk):
        device.log_in(name)
    phone.start_daily("Pyramid")
    finish(phone, route, solution)
    expect(phone.dialog).to_contain_text("Verified")
    desk.visit(route).button("Restart").click()
    finish(desk, route, opening)
    eventually(lambda: saved_logs(service, account) == [opening])
    phone.page.reload()
    phone.has_made(10)

    phone.button("Hand in").click()
    phone.dialog.get_by_role("button", name="Hand in").click()
    phone.button("Best result").click()
    expect(phone.dialog).to_contain_text("You won!")


def test_a_loss_that_another_device_has_undone_is_not_counted(arrive, service, account, name):
    lost = losing_log()
    phone, desk = begun_on_two_devices(arrive, service, account, name, log=lost)
    desk.visit("/rules")
    phone.button("Undo").click()
    eventually(lambda: saved_logs(service, account) == [lost.rpartition(" ")[0]])
    desk.visit("/free/pyramid/1").play("d")
    eventually(lambda: "d" in saved_logs(service, account))
    assert stored_games(service, account) == []


def test_a_win_stays_on_the_table_while_a_clash_is_unanswered(arrive, service, account, name):
    phone, desk = begun_on_two_devices(arrive, service, account, name, log="d d d")
    desk.context.set_offline(True)
    desk.play("d")
    phone.play("s")
    eventually(lambda: saved_logs(service, account) == ["d d d s"])
    desk.context.set_offline(False)
    expect(desk.button("Choose")).to_be_visible()
    with desk.page.expect_response("**/me/saves?*"):
        finish(desk)
    expect(desk.dialog).to_contain_text("Verified")
    desk.page.reload()
    desk.has_made(44)
    expect(desk.button("Choose")).to_be_visible()
