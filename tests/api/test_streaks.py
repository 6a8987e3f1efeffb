from datetime import date, timedelta
from itertools import combinations, pairwise
from random import Random
from uuid import uuid4

import pytest
from django.core.management import call_command

from challenges.daily.clock import opens_at
from challenges.daily.streaks import Tally, Win
from challenges.daily.submit import submit_daily_game
from challenges.models import Streak
from challenges.oversight import moderation
from games.models import Game
from games.store import Upload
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


def test_once_a_day_by_the_players_own_clock_keeps_the_streak(week, guest, clock):
    for offset, hour in enumerate((17, 19, 19, 19)):
        clock.move_to(f"{day(offset)} {hour}:30-06:00")
        guest.play(winning(), day(offset + (hour >= 18)))
        assert streaks(guest) == (offset + 1, offset + 1)
    clock.shift(timedelta(days=30))
    assert streaks(guest) == (0, 4)


@pytest.mark.parametrize(("second", "current"), [("11:59:59", 2), ("12:00:00", 1)])
def test_a_missed_date_breaks_it_after_a_pause_of_48_hours(week, guest, clock, second, current):
    guest.play(winning())
    clock.move_to(f"{day(2)} {second}Z")
    guest.play(winning(), day(2))
    assert streaks(guest) == (2, 2)
    clock.move_to(f"{day(3)} 00:00Z")
    assert streaks(guest) == (current, 2)


def test_a_dates_later_win_counts_for_the_pause(week, guest, clock):
    for offset, at in ((0, "01:00"), (0, "23:00"), (2, "22:00")):
        clock.move_to(f"{day(offset)} {at}Z")
        guest.play(winning(), day(offset))
    clock.move_to(f"{day(3)} 12:00Z")
    assert streaks(guest) == (2, 2)


def test_wins_that_commit_out_of_order_are_counted_by_arrival(week, guest, clock):
    arrivals = {}
    for offset in (0, 2, 4):
        clock.move_to(arrival := opens_at(day(offset)) + timedelta(hours=12 - offset))
        guest.start(day(offset))
        arrivals[offset] = arrival
    for offset in (0, 4, 2):
        upload = Upload(id=uuid4(), moves=winning(), arrived_at=arrivals[offset])
        submit_daily_game(player_id=guest.pk, variant="pyramid", day=day(offset), upload=upload)
    assert streaks(guest) == (3, 3)
    call_command("rebuild", "--check")


def test_a_streak_that_waits_to_be_counted_is_read_and_added_to(week, guest, clock):
    for offset in range(3):
        clock.move_to(f"{day(offset)} 12:00Z")
        guest.play(winning(), day(offset))
        Streak.objects.update(tally="")
        assert streaks(guest) == (offset + 1, offset + 1)
        call_command("rebuild", "--check")


def random_wins(chance):
    """In order of arrival: daily play at odd hours, pauses, batches and late uploads."""
    at, wins = opens_at(DAY), []
    for _ in range(chance.randint(1, 40)):
        longest = chance.choice([0, 5, 30, 30, 50, 50, 80, 300])
        at += timedelta(hours=chance.randint(longest // 2, longest))
        days_late = chance.choice([0] * 12 + [1, 1, 1, 2, 4, 7])
        wins.append(Win(at, at.date() - timedelta(days=days_late)))
    return wins


def lengths_by_last_date(wins, joined):
    """Each unbroken run of the dates won. No date between the two of a joined pair is a break."""
    days, runs = sorted({win.day for win in wins}), {}
    for before, each in pairwise([date.min, *days]):
        goes_on = (each - before).days == 1 or any(a <= before and each <= b for a, b in joined)
        runs[each] = 1 + (runs.pop(before) if goes_on else 0)
    return runs


def released_streaks(wins, now):
    """By the first release's rule, which knew only the dates."""
    runs = lengths_by_last_date(wins, joined=[])
    lapsed = (now - timedelta(hours=48)).date()
    current = sum(length for last, length in runs.items() if last >= lapsed)
    return current, max(current, *runs.values())


@pytest.mark.parametrize("seed", range(5))
def test_close_wins_have_no_break_and_the_best_streak_never_falls(seed):
    chance, two_days = Random(seed), timedelta(hours=48)
    for wins in (random_wins(chance) for _ in range(40)):
        tally, highest = Tally(), 0
        next_arrivals = [*(win.arrived_at for win in wins[1:]), wins[-1].arrived_at + 3 * two_days]
        for number, (win, until) in enumerate(zip(wins, next_arrivals, strict=True), 1):
            tally.add(win)
            tally, so_far = Tally.from_json(tally.to_json()), wins[:number]
            joined = [
                sorted((one.day, other.day))
                for one, other in combinations(so_far, 2)
                if other.arrived_at - one.arrived_at < two_days
            ]
            runs = lengths_by_last_date(so_far, joined)
            for now in (win.arrived_at + (until - win.arrived_at) * n / 6 for n in range(7)):
                recent = [each.day for each in so_far if now - each.arrived_at < two_days]
                since = min([(now - two_days).date(), *recent])
                current = tally.current(now)
                assert current == sum(length for last, length in runs.items() if last >= since)
                highest = max(highest, current)
                assert tally.best == highest >= max(runs.values())
                current_before, best_before = released_streaks(so_far, now)
                assert current >= current_before
                assert tally.best >= best_before

        # Games of one batch arrive together, and a recount may read them in any order.
        recounted = Tally()
        for win in sorted(wins, key=lambda each: (each.arrived_at, chance.random())):
            recounted.add(win)
        assert recounted == tally


def test_badges_go_by_the_days_won_in_the_month(guest):
    badges = []
    for number in range(1, 29):
        guest.play(winning(), make_challenge(date(2026, 2, number)).date)
        badges.append(guest.read("/me/calendar?month=2026-02")["badge"])
    assert badges == [None] * 6 + ["bronze"] * 7 + ["silver"] * 7 + ["gold"] * 7 + ["perfect"]
