"""What the other roles and `live` tell each other, through Redis.

A message may be lost; none holds any truth.
"""

from collections.abc import Collection
from contextlib import suppress

import orjson
from django.conf import settings
from django.db import transaction
from redis import RedisError

from core.breaker import Breaker
from core.limits import redis_at

# A `live` process that has been silent for this long is taken to be gone.
_COUNT_LASTS_SECONDS = 15
# A hash, from each `live` process to its number of streams and the time of that count.
_COUNTS = "live:streams"
_breaker = Breaker("Redis", RedisError, pause_seconds=2)


def send_passing(player_ids: Collection[int], event_type: str, data: dict[str, object]) -> None:
    """An event that is not stored, for whoever is listening once the transaction commits."""
    _publish({"players": list(player_ids), "type": event_type, "data": data})


def wake(player_ids: Collection[int]) -> None:
    """Have these players' streams look for new stored events, once the transaction commits."""
    _publish({"players": list(player_ids)})


def channel() -> str:
    """Redis's channels span all its databases, so the name tells this service from others."""
    number = redis_at(settings.CACHE_URL).get_connection_kwargs().get("db", 0)
    return f"live:{number}:{settings.DATABASES['default']['NAME']}"


def count_streams() -> int | None:
    """The open streams of all `live` processes, as of a few seconds ago. None without Redis."""
    try:
        return sum(_breaker.call(_fresh_counts))
    except RedisError:
        return None


def report_streams(process: str, count: int) -> None:
    with suppress(RedisError):
        client = redis_at(settings.CACHE_URL)
        client.hset(_COUNTS, process, f"{count} {client.time()[0]}")
        client.expire(_COUNTS, _COUNT_LASTS_SECONDS)


def _fresh_counts() -> list[int]:
    client = redis_at(settings.CACHE_URL)
    now, counts = client.time()[0], []
    for process, report in client.hgetall(_COUNTS).items():
        count, at = map(int, report.split())
        if now - at < _COUNT_LASTS_SECONDS:
            counts.append(count)
        else:
            client.hdel(_COUNTS, process)
    return counts


def _publish(message: dict[str, object]) -> None:
    def send() -> None:
        with suppress(RedisError):
            client = redis_at(settings.CACHE_URL)
            _breaker.call(lambda: client.publish(channel(), orjson.dumps(message)))

    transaction.on_commit(send)
