import uuid
from datetime import UTC, datetime
from functools import partial
from threading import Event

import pytest
from django.db import connection, transaction

from challenges.daily import closing
from challenges.daily.submit import submit_daily_game
from challenges.oversight import moderation
from challenges.oversight.rebuild import rebuild
from games.models import Game
from games.store import Upload
from tests.concurrency import at_once
from tests.playing import DAY, Caller, free_game, longer_win, unfinished, winning
from tests.service import eventually

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_concurrent_submit_stores_one_game(challenge, guest):
    starts = at_once(*[guest.start] * 6)
    answers = at_once(*[partial(guest.submit, winning(), id=str(uuid.uuid4()))] * 6)
    for each in (starts, answers):
        assert sorted(answer.status_code for answer in each) == [200] * 5 + [201]
    assert Game.objects.count() == guest.read("/me/stats")["played"] == 1


def test_many_threads_into_one_bucket_lose_no_count(challenge):
    def climb(players):
        for moves in ("", unfinished(9), longer_win(), winning()):
            for player in players:
                player.play(moves)

    def ban_and_unban(player):
        for _ in range(10):
            moderation.ban(player_id=player.pk, by=None)
            moderation.unban(player_id=player.pk, by=None)

    bystander = Caller.guest()
    bystander.play(longer_win())
    groups = [[Caller.guest() for _ in range(4)] for _ in range(8)]
    at_once(*(partial(climb, group) for group in groups), partial(ban_and_unban, bystander))
    own = bystander.read("/leaderboards/pyramid/today/moves/me")
    assert (own["rank"], own["total"]) == (33, 33)
    assert list(rebuild(repair=False)) == []


def test_closing_twice_at_once_beside_last_second_games_counts_each_once(
    challenge, clock, monkeypatch
):
    players = [Caller.guest() for _ in range(24)]
    for player in players:
        player.play(unfinished(9))
    clock.move_to("2026-12-26 00:30Z")
    monkeypatch.setattr(closing, "BATCH_SIZE", 3)

    def last_second(some):
        for player in some:
            arrived = datetime(2026, 12, 26, 0, 29, 59, tzinfo=UTC)
            upload = Upload(id=uuid.uuid4(), moves=winning(), arrived_at=arrived)
            submit_daily_game(player_id=player.pk, variant="pyramid", day=DAY, upload=upload)

    halves = (partial(last_second, players[::-2]), partial(last_second, players[::2]))
    at_once(closing.close_final_days, closing.close_final_days, *halves)
    closing.close_final_days()
    page = Caller().read("/leaderboards/pyramid/all-time/points?limit=100")
    assert [entry["points"] for entry in page["results"]] == [100] * 24
    assert list(rebuild(repair=False)) == []


def test_a_merge_that_races_submits_loses_no_acknowledged_game(challenge):
    account = Caller.account("Sphinx")
    acknowledged = set()

    def submit_until_merged(guest):
        for _ in range(200):
            answer = guest.submit(winning())
            if answer.status_code != 201:
                return answer.json()["code"]
            acknowledged.add(answer.json()["id"])
        return "never merged"

    for _ in range(3):
        guest = Caller.guest()
        acknowledged.add(guest.play("")["id"])
        login, *endings = at_once(
            partial(guest.log_in, "Sphinx"), *[partial(submit_until_merged, guest)] * 3
        )
        assert (login.status_code, endings) == (200, ["invalid_token"] * 3)
    stored = Game.objects.filter(player_id=account.pk).values_list("client_id", flat=True)
    assert set(map(str, stored)) == acknowledged
    assert list(rebuild(repair=False)) == []


def test_the_feed_skips_nothing_when_the_first_writer_is_slow_to_commit(guest):
    slow, quick, written, may_commit = free_game(), free_game(), Event(), Event()

    def write_slowly():
        with transaction.atomic():
            guest.upload(slow)
            written.set()
            may_commit.wait(30)

    def write_quickly():
        written.wait(30)
        guest.upload(quick)

    def quick_writer_is_done_or_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT FROM pg_locks WHERE NOT granted")
            return cursor.rowcount or Game.objects.exists()

    def read_meanwhile():
        written.wait(30)
        eventually(quick_writer_is_done_or_waiting)
        page = guest.read("/me/games")
        may_commit.set()
        return page

    *_, early = at_once(write_slowly, write_quickly, read_meanwhile)
    late = guest.read(f"/me/games?after={early['cursor']}")
    assert [game["id"] for game in early["results"] + late["results"]] == [slow["id"], quick["id"]]


def test_of_two_devices_with_the_same_tag_one_overwrites(guest):
    headers = {"If-Match": guest.call("put", "/me/saves/a", free_game(""))["ETag"]}
    answers = at_once(*[partial(guest.call, "put", "/me/saves/a", free_game("d"), headers)] * 4)
    assert sorted(answer.status_code for answer in answers) == [200, 412, 412, 412]
