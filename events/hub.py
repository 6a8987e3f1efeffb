"""The streams of one `live` process, fed by one Redis subscription and one reader of the database.

Stored events always come from the database, after each stream's own last id. Redis only says when
to look, and a regular look at all streams makes up for any word of it that is lost.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from math import ceil
from time import monotonic
from typing import Any

import orjson
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from accounts.tokens import still_valid
from core.errors import Refusal
from events import wire
from events.models import Event
from events.notices import events_after_each
from events.stream import Listener, Stream, frame

logger = logging.getLogger(__name__)

STREAMS_PER_PLAYER = 10
# A client that has lost its network cannot be told from one that listens. So at the limit, a stream
# this old gives way to a new one.
GIVES_WAY_AFTER_SECONDS = 60
CHECK_ALL_SECONDS = 5
PING_SECONDS = 2
EVENTS_AT_ONCE = 100

# Runs a function that queries the database, away from the event loop.
Querier = Callable[[Callable[[], Any]], Awaitable[Any]]


class Hub:
    def __init__(self, query: Querier) -> None:
        self.count = 0
        self._query = query
        # Each player's streams, oldest first.
        self._streams: dict[int, list[Stream]] = {}
        self._woken: set[Stream] = set()
        self._has_woken = asyncio.Event()
        self._is_subscribed = False
        self._has_tried_redis = asyncio.Event()

    async def run(self) -> None:
        """Cancelling it ends all streams."""
        try:
            async with asyncio.TaskGroup() as tasks:
                for job in (self._stay_subscribed, self._check_woken, self._wake_all, self._report):
                    tasks.create_task(job())
        finally:
            self._stop_serving()

    async def require_room(self) -> None:
        await self._has_tried_redis.wait()
        if not self._is_subscribed or self.count >= settings.MAX_STREAMS:
            detail = "No stream can be opened just now. Poll /me/events meanwhile."
            raise Refusal("unavailable", detail, retry_after=5)

    async def open(self, listener: Listener) -> Stream:
        await self.require_room()
        own = self._streams.get(listener.player_id, [])
        if len(own) >= STREAMS_PER_PLAYER:
            wait = own[0].opened_at + GIVES_WAY_AFTER_SECONDS - monotonic()
            if wait > 0:
                detail = f"A player may have {STREAMS_PER_PLAYER} streams. Close one, or poll."
                raise Refusal("rate_limited", detail, retry_after=ceil(wait))
            self.close(own[0])
        stream = Stream(listener)
        self._streams.setdefault(listener.player_id, []).append(stream)
        self.count += 1
        self.wake([stream])
        return stream

    def close(self, stream: Stream) -> None:
        stream.end()
        own = self._streams.get(stream.player_id, [])
        if stream in own:
            own.remove(stream)
            self.count -= 1
            if not own:
                del self._streams[stream.player_id]

    def wake(self, streams: Iterable[Stream]) -> None:
        """Have their tokens checked, and their new stored events added."""
        self._woken.update(streams)
        if self._woken:
            self._has_woken.set()

    def _of(self, player_ids: Iterable[int]) -> list[Stream]:
        return [stream for player_id in player_ids for stream in self._streams.get(player_id, ())]

    def _stop_serving(self) -> None:
        """Passing events would be missed unnoticed, so clients are left to poll."""
        self._is_subscribed = False
        self._has_tried_redis.set()
        for stream in self._of(self._streams):
            self.close(stream)

    async def _stay_subscribed(self) -> None:
        timeouts: dict[str, Any] = {
            "socket_connect_timeout": PING_SECONDS,
            "socket_timeout": PING_SECONDS,
        }
        while True:
            # With no retry, since a reconnection behind our back would hide a gap.
            client = Redis.from_url(settings.CACHE_URL, retry=Retry(NoBackoff(), 0), **timeouts)
            try:
                async with client, client.pubsub() as subscription:
                    await subscription.subscribe(wire.channel())
                    await self._listen(subscription)
            except (RedisError, OSError) as error:
                if self._is_subscribed or not self._has_tried_redis.is_set():
                    logger.error("dependency down: %s", error)
                self._stop_serving()
            await asyncio.sleep(0.5)

    async def _listen(self, subscription: PubSub) -> None:
        while True:
            message = await subscription.get_message(timeout=PING_SECONDS)
            if message is None:
                await subscription.ping()
                message = await subscription.get_message(timeout=PING_SECONDS)
            if message is None:
                raise RedisError("Redis does not answer")
            if message["type"] == "subscribe":
                if self._is_subscribed:
                    raise RedisError("The subscription was interrupted")
                self._is_subscribed = True
                self._has_tried_redis.set()
            elif message["type"] == "message":
                try:
                    self._hear(orjson.loads(message["data"]))
                except (ValueError, KeyError, TypeError):
                    logger.exception("a message on the streams' channel cannot be read")
                await asyncio.sleep(0)  # In a burst, the writers need their turn too.

    def _hear(self, message: dict[str, Any]) -> None:
        streams = self._of(set(message["players"]))
        if "type" not in message:
            self.wake(streams)
        elif streams:
            framed = frame({"type": message["type"], "at": timezone.now(), "data": message["data"]})
            for stream in streams:
                stream.add(framed)

    async def _wake_all(self) -> None:
        while True:
            await asyncio.sleep(CHECK_ALL_SECONDS)
            self.wake(self._of(self._streams))

    async def _check_woken(self) -> None:
        """One check at a time, so no event is added twice. Those woken meanwhile share the next."""
        while True:
            await self._has_woken.wait()
            self._has_woken.clear()
            streams, self._woken = list(self._woken), set()
            try:
                news = await self._query(partial(_news_for, streams))
            except DatabaseError as error:
                logger.error("dependency down: %s", error)
                news = {}  # A token that cannot be checked counts as ended.
            for stream in streams:
                if stream not in news:
                    self.close(stream)
                    continue
                stream.is_behind = len(news[stream]) == EVENTS_AT_ONCE
                for event in news[stream]:
                    stream.add_stored(event)

    async def _report(self) -> None:
        process = secrets.token_hex(8)
        try:
            while True:
                await asyncio.to_thread(wire.report_streams, process, self.count)
                await asyncio.sleep(1)
        finally:
            wire.report_streams(process, 0)


def _news_for(streams: list[Stream]) -> dict[Stream, list[Event]]:
    """The next stored events of each stream whose token has not ended."""
    events = events_after_each({(each.player_id, each.after) for each in streams}, EVENTS_AT_ONCE)
    # Second, so that nothing which happened after a token's end is sent to it.
    holders = still_valid({each.token_digest for each in streams})
    return {
        each: events.get((each.player_id, each.after), [])
        for each in streams
        if holders.get(each.token_digest) == each.player_id
    }
