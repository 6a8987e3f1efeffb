import uuid
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command

from challenges.daily import closing
from challenges.daily.submit import submit_daily_game
from challenges.models import Attempt, Streak
from challenges.scoring import periods_of, points_for
from games.models import VariantStats
from games.store import Upload
from leaderboards.models import Bucket, Entry
from tests.playing import DAY, Caller, longer_win, make_challenge, unfinished, winning

NEXT_DAY = DAY + timedelta(days=1)
FINAL = "2026-12-26 00:30Z"


def points(period="all-time"):
    page = Caller().read(f"/leaderboards/pyramid/{period}/points")
    return [entry["points"] for entry in page["results"]], page["through"]


@pytest.mark.parametrize(
    ("variant", "cards_left", "move_count", "wanted"),
    [
        ("pyramid", 0, 44, 100),
        ("pyramid", 0, 42, 102),
        ("pyramid", 0, 200, 50),
        ("pyramid", 1, 9, 48),
        ("pyramid", 52, 9, 0),
        ("relaxed-pyramid", 14, 9, 24),
    ],
)
def test_points(variant, cards_left, move_count, wanted):
    assert (
        points_for(variant=variant, par=44, cards_left=cards_left, move_count=move_count) == wanted
    )


def test_weeks_are_iso_weeks():
    assert periods_of(date(2027, 1, 3)) == ("2026-W53", "2027-01", "all-time")


def test_points_are_added_once_the_day_is_final_however_often_closing_runs(challenge, clock):
    for moves in (winning(), longer_win(), unfinished(9)):
        Caller.guest().play(moves)
    clock.move_to("2026-12-26 00:29:59Z")
    closing.close_final_days()
    assert points() == ([], None)
    clock.move_to(FINAL)
    for _ in range(2):
        closing.close_final_days()
        assert points() == points("2026-12") == points("2026-W52") == ([100, 75, 4], str(DAY))
    assert not closing.days_to_close()


def test_closing_late_sums_days_into_their_own_periods(guest, clock):
    for day in (date(2026, 12, 27), date(2026, 12, 31), date(2027, 1, 1)):
        clock.move_to(f"{day} 12:00Z")
        guest.play(winning(), make_challenge(day).date)
    clock.shift(timedelta(days=9))
    closing.close_final_days()
    assert [points(period) for period in ("2026-W52", "2026-W53", "2026-12", "all-time")] == [
        ([100], "2026-12-27"),
        ([200], "2027-01-01"),
        ([200], "2026-12-31"),
        ([300], "2027-01-01"),
    ]


def test_closing_that_dies_half_way_goes_on_where_it_stopped(challenge, clock, monkeypatch):
    for _ in range(5):
        Caller.guest().play(winning())
    clock.move_to(FINAL)
    count_points, batches = closing.count_points, []

    def die_in_the_second_batch(*batch):
        count_points(*batch)
        batches.append(batch)
        if len(batches) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(closing, "BATCH_SIZE", 2)
    monkeypatch.setattr(closing, "count_points", die_in_the_second_batch)
    with pytest.raises(KeyboardInterrupt):
        closing.close_final_days()
    assert points() == ([100] * 2, None)
    call_command("rebuild", "--check")
    closing.close_final_days()
    assert points() == ([100] * 5, str(DAY))


def test_a_game_begun_before_midnight_lands_on_its_own_day(challenge, clock):
    make_challenge(NEXT_DAY)
    in_time, too_slow, too_late = (Caller.guest() for _ in range(3))
    clock.move_to("2026-12-25 23:59:59Z")
    in_time.start()
    too_slow.start()
    clock.move_to("2026-12-26 00:29:59.999Z")
    assert in_time.play(winning())["standing"] == "ranked"
    assert too_late.play(winning())["standing"] == "unranked"
    clock.move_to(FINAL)
    assert too_slow.play(winning())["standing"] == "unranked"
    closing.close_final_days()
    assert in_time.board() == in_time.board("all-time", "points") == [(1, in_time.id)]
    assert in_time.board("today") == []


def test_a_game_that_commits_after_the_day_closed_is_in_the_points_too(challenge, guest, clock):
    guest.play(unfinished(9))
    clock.move_to("2026-12-26 00:31Z")
    closing.close_final_days()
    arrived = datetime(2026, 12, 26, 0, 29, 59, tzinfo=UTC)
    upload = Upload(id=uuid.uuid4(), moves=winning(), arrived_at=arrived)
    submit_daily_game(player_id=guest.pk, variant="pyramid", day=DAY, upload=upload)
    assert (guest.board(order="time"), points()[0]) == ([(1, guest.id)], [100])


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Entry.objects.all().delete(),
        lambda: Entry.objects.update(score=7),
        lambda: Bucket.objects.update(entries=9),
        lambda: Bucket.objects.all().delete(),
        lambda: Attempt.objects.update(points=1),
        lambda: Streak.objects.all().delete(),
        lambda: VariantStats.objects.all().delete(),
    ],
)
def test_rebuild_reports_damage_and_repairs_it(challenge, guest, clock, damage):
    guest.play(winning())
    clock.move_to(FINAL)
    closing.close_final_days()
    boards = (f"{DAY}/moves", f"{DAY}/time", "all-time/points")
    paths = ["/me/stats", *(f"/leaderboards/pyramid/{board}" for board in boards)]
    before = [guest.read(path) for path in paths]
    call_command("rebuild", "--check")
    damage()
    for _ in range(2):
        with pytest.raises(CommandError, match="differences"):
            call_command("rebuild", "--check")
    call_command("rebuild")
    call_command("rebuild", "--check")
    assert [guest.read(path) for path in paths] == before
