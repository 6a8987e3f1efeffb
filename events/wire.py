"""What the other roles tell `live`, through Redis. A message may be lost; none holds any truth."""

from collections.abc import Collection
from contextlib import suppress

import orjson
from django.conf import settings
from django.db import transaction
from redis import RedisError

from core.breaker import Breaker
from core.limits import redis_at

CHANNEL = "live"
_breaker = Breaker("Redis", RedisError, pause_seconds=2)


def send_passing(player_ids: Collection[int], event_type: str, data: dict[str, object]) -> None:
    """An event that is not stored, for whoever is listening once the transaction commits."""
    _publish({"players": list(player_ids), "type": event_type, "data": data})


def wake(player_ids: Collection[int]) -> None:
    """Have these players' streams look for new stored events, once the transaction commits."""
    _publish({"players": list(player_ids)})


def _publish(message: dict[str, object]) -> None:
    def send() -> None:
        with suppress(RedisError):
            client = redis_at(settings.CACHE_URL)
            _breaker.call(lambda: client.publish(CHANNEL, orjson.dumps(message)))

    transaction.on_commit(send)
