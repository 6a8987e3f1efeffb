"""One listener's server-sent events: what waits to be sent, and how far it has come."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import orjson

from events.models import Event

KEEP_ALIVE_SECONDS = 15
# Far more than a reader who keeps up ever has waiting.
MOST_WAITING_BYTES = 256 * 1024


class Listener(NamedTuple):
    player_id: int
    token_digest: bytes
    # The id of the last stored event that the client has.
    after: int


class Stream:
    def __init__(self, listener: Listener) -> None:
        self.player_id, self.token_digest, self.after = listener
        self.opened_at = monotonic()
        self.has_ended = False
        # More stored events follow those that are waiting.
        self.is_behind = False
        self._waiting = bytearray(b": connected\n\n")
        self._has_news = asyncio.Event()

    def add_stored(self, event: Event) -> None:
        self.after = event.pk
        body = {"id": str(event.pk), "type": event.type, "at": event.at, "data": event.data}
        self.add(b"id: %d\n%b" % (event.pk, frame(body)))

    def add(self, framed: bytes) -> None:
        if len(self._waiting) > MOST_WAITING_BYTES:
            self.end()
        if not self.has_ended:
            self._waiting += framed
            self._has_news.set()

    def end(self) -> None:
        """What is waiting is dropped. The client gets the stored part of it when it resumes."""
        self.has_ended = True
        self._waiting.clear()
        self._has_news.set()

    async def take(self) -> bytes:
        """Wait for what is to be sent next. It is empty once the stream has ended."""
        if not (self._waiting or self.has_ended):
            self._has_news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                    await self._has_news.wait()
        taken = bytes(self._waiting)
        self._waiting.clear()
        return b"" if self.has_ended else taken or b": keep-alive\n\n"


def frame(event: dict[str, object]) -> bytes:
    return b"data: %b\n\n" % orjson.dumps(event, option=orjson.OPT_UTC_Z)
