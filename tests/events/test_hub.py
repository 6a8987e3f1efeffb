"""The streams of one process, on real PostgreSQL and Redis, with their waits made short."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connections, transaction
from django.utils import timezone
from oauth2_provider.models import AccessToken

from accounts.models import Player
from accounts.tokens import digest_of, identify, still_valid
from challenges.oversight.moderation import ban
from core import sql
from core.errors import Refusal
from core.limits import redis_at
from events import hub as hubs
from events import notices, wire
from events import stream as streams
from events.models import Event
from tests.playing import Caller

pytestmark = pytest.mark.django_db(transaction=True)


async def query(function):
    def run():
        try:
            return function()
        finally:
            connections.close_all()

    return await asyncio.to_thread(run)


@asynccontextmanager
async def running_hub():
    hub = hubs.Hub(query)
    running = asyncio.create_task(hub.run())
    try:
        async with asyncio.timeout(30):
            yield hub
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


def listener(caller, after=0):
    return streams.Listener(caller.pk, digest_of(caller.token), after)


async def events_of(stream, count):
    found = []
    while len(found) < count and (piece := await stream.take()):
        found += [json.loads(line[6:]) for line in piece.splitlines() if line.startswith(b"data: ")]
    return found


@pytest.fixture
def player(db, settings):
    redis_at(settings.CACHE_URL).flushdb()
    return Caller.guest()


def test_reconnecting_amid_rival_writers_and_lost_wake_ups_loses_and_repeats_nothing(
    player, monkeypatch
):
    monkeypatch.setattr(hubs, "CHECK_ALL_SECONDS", 0.05)
    monkeypatch.setattr(hubs, "EVENTS_AT_ONCE", 4)
    # Only a third are announced, and not the last.
    wakes = iter([True, False, False] * 20)
    monkeypatch.setattr(notices, "wake", lambda ids: next(wakes) and wire.wake(ids))

    def write(_):
        for _ in range(20):
            with transaction.atomic():
                notices.notify([player.pk], "test", {})
                sql.write("SELECT pg_sleep(0.005)")
        connections.close_all()

    async def listen():
        heard = [0]
        async with running_hub() as hub:
            while len(heard) <= 60:
                stream = await hub.open(listener(player, heard[-1]))
                heard += [int(each["id"]) for each in (await events_of(stream, 3))[:3]]
                hub.close(stream)
        return heard[1:]

    with ThreadPoolExecutor(3) as writers:
        written = writers.map(write, range(3))
        heard = asyncio.run(listen())
        list(written)
    assert heard == list(Event.objects.order_by("pk").values_list("pk", flat=True))


def test_only_this_service_is_heard_and_at_once(player, settings, monkeypatch):
    monkeypatch.setattr(hubs, "CHECK_ALL_SECONDS", 3600)
    own_url, (server, _, number) = settings.CACHE_URL, settings.CACHE_URL.rpartition("/")
    other = Caller.guest()

    def send():
        settings.CACHE_URL = f"{server}/{int(number) - 1}"
        wire.send_passing([player.pk], "from another service", {})
        settings.CACHE_URL = own_url
        wire.send_passing([other.pk], "to another player", {})
        with transaction.atomic():
            wire.send_passing([player.pk], "rolled back", {})
            transaction.set_rollback(True)
        wire.send_passing([player.pk, player.pk], "passing", {"text": "two\nlines"})
        with transaction.atomic():
            notices.notify([player.pk], "stored", {})

    async def listen():
        async with running_hub() as hub:
            stream = await hub.open(listener(player))
            await query(partial(notices.notify, [player.pk], "first", {}))
            await events_of(stream, 1)
            await query(send)
            return await events_of(stream, 2)

    passing, stored = asyncio.run(listen())
    assert (passing["type"], passing["data"]) == ("passing", {"text": "two\nlines"})
    assert (stored["type"], passing.keys()) == ("stored", {"type", "at", "data"})


def test_the_limits_on_streams_and_on_what_waits(player, settings, monkeypatch):
    monkeypatch.setattr(hubs, "STREAMS_PER_PLAYER", 2)
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", 0.01)
    settings.MAX_STREAMS, other = 3, Caller.guest()

    async def check():
        async with running_hub() as hub:
            oldest, second = [await hub.open(listener(player)) for _ in range(2)]
            with pytest.raises(Refusal, match="may have 2 streams"):
                await hub.open(listener(player))
            oldest.opened_at -= hubs.GIVES_WAY_AFTER_SECONDS
            newest = await hub.open(listener(player))
            assert await oldest.take() == b""
            assert [await second.take() for _ in "12"] == [b": connected\n\n", b": keep-alive\n\n"]

            await hub.open(listener(other))
            with pytest.raises(Refusal, match="just now"):
                await hub.open(listener(other))
            while wire.count_streams() != 3:
                await asyncio.sleep(0.05)

            for _ in range(streams.MOST_WAITING_BYTES // 1000 + 2):
                newest.add(b"x" * 1000)
            assert await newest.take() == b""
        assert await second.take() == b""

    asyncio.run(check())
    assert wire.count_streams() == 0


@pytest.mark.django_db
def test_the_count_leaves_out_a_process_that_has_died(settings, player):
    for process, count in (("one", 2), ("two", 3), ("dead", 50)):
        wire.report_streams(process, count)
    client = redis_at(settings.CACHE_URL)
    client.hset("live:streams", "dead", f"50 {client.time()[0] - 60}")
    assert wire.count_streams() == 5


@pytest.mark.django_db
def test_the_batched_check_of_tokens_agrees_with_a_requests(site, clock):
    banned, inactive, gone, plain = players = [Caller.guest() for _ in range(4)]
    secrets = [each.token for each in players]
    for number, (owner, hours) in enumerate(((plain.pk, 1), (plain.pk, 3), (inactive.pk, 3))):
        expires = timezone.now() + timedelta(hours=hours)
        AccessToken.objects.create(token=f"t{number}", user_id=owner, scope="read", expires=expires)
        secrets.append(f"t{number}")
    ban(player_id=banned.pk, by=None)
    Player.objects.filter(pk=inactive.pk).update(is_active=False)
    gone.post("/auth/logout")
    clock.shift(timedelta(hours=2))
    accepted = {digest_of(each): who.player_id for each in secrets if (who := identify(each))}
    assert still_valid([digest_of(each) for each in secrets]) == accepted
    assert list(accepted.values()) == [banned.pk, plain.pk, plain.pk]


@pytest.mark.django_db
def test_no_id_from_before_a_restore_is_given_out_again(guest, clock):
    for _ in range(2):  # The second time, the client's id is from after the first restore.
        notices.notify([guest.pk] * 3, "lost with the restore", {})
        held = notices.last_event_id()
        Event.objects.all().delete()
        sql.write("SELECT setval(pg_get_serial_sequence('events_event', 'id'), 1)")
        clock.shift(60)
        call_command("restart_feeds")
        notices.notify([guest.pk], "new", {})
        (found,) = notices.events_after_each([(guest.pk, held)], 10).values()
        assert [each.type for each in found] == ["new"]
