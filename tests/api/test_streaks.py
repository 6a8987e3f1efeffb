from datetime import date, timedelta

import pytest

from challenges.oversight import moderation
from games.models import Game
from tests.playing import DAY, daily_game, make_challenge, unfinished, winning


def day(offset):
    return DAY + timedelta(days=offset)


def streaks(caller):
    daily = caller.read("/me/stats")["daily"]
    return daily["current_streak"], daily["best_streak"]


@pytest.fixture
def week(site):
    for offset in range(7):
        make_challenge(day(offset))


def test_a_streak_lapses_by_the_clock_alone(week, guest, clock):
    for offset in range(2):
        clock.move_to(f"{day(offset)} 12:00Z")
        guest.play(winning(), day(offset))
    clock.move_to(f"{day(3)} 23:59:59Z")
    assert streaks(guest) == (2, 2)
    clock.shift(1)
    assert streaks(guest) == (0, 2)


def test_a_date_that_can_still_be_started_breaks_nothing(week, guest, clock):
    guest.play(winning())
    clock.move_to(f"{day(2)} 01:00Z")
    guest.play(winning(), day(2))
    assert streaks(guest) == (2, 2)
    guest.play(winning(), day(1))
    assert streaks(guest) == (3, 3)


@pytest.mark.parametrize(
    ("arrives", "wanted"), [("2027-01-01 23:59:59Z", 2), ("2027-01-02 00:00Z", 1)]
)
def test_a_late_upload_repairs_a_streak_within_seven_days(week, guest, clock, arrives, wanted):
    guest.start()
    clock.move_to(f"{day(1)} 12:00Z")
    guest.play(winning(), day(1))
    clock.move_to(arrives)
    assert guest.upload(daily_game(winning()))[0]["game"]["standing"] == "unranked"
    assert streaks(guest)[1] == wanted


def test_a_date_started_after_48_hours_fills_the_calendar_only(week, guest, clock):
    clock.move_to(f"{day(2)} 00:00Z")
    guest.play(winning())
    assert streaks(guest) == (0, 0)
    christmas = guest.read("/me/calendar?month=2026-12")["days"][24]
    assert (christmas["won"], christmas["streak"]) == (True, False)


def test_a_void_win_or_a_loss_keeps_no_streak(week, guest):
    guest.play(unfinished(5))
    assert streaks(guest) == (0, 0)
    guest.play(winning())
    assert streaks(guest) == (1, 1)
    moderation.void(game_id=Game.objects.get(status="won").pk, by=None)
    assert streaks(guest) == (0, 0)
    (result,) = guest.read("/me/calendar")["days"][24]["results"]
    assert (result["variant"], result["move_count"]) == ("pyramid", 5)


def test_badges_go_by_the_days_won_in_the_month(guest):
    badges = []
    for number in range(1, 29):
        guest.play(winning(), make_challenge(date(2026, 2, number)).date)
        badges.append(guest.read("/me/calendar?month=2026-02")["badge"])
    assert badges == [None] * 6 + ["bronze"] * 7 + ["silver"] * 7 + ["gold"] * 7 + ["perfect"]
