"""How the background work is doing, for the dashboard and the metrics."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from redis import RedisError

from challenges.daily import clock
from challenges.daily.closing import days_to_close
from challenges.daily.dealing import daily_variants
from challenges.models import Challenge, Heartbeat
from core.limits import redis_at
from events.outbox import Backlog, measure_backlog
from games.models import Game, Standing

# Beat sends its tasks every minute.
BEAT_IS_LATE_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class Health:
    # Days after today that have all their deals; -1 if today lacks one.
    days_ahead: int
    # When a worker last ran a task that beat sent.
    last_beat: datetime | None
    # Jobs waiting in each queue; None while Redis is down.
    queues: dict[str, int] | None
    days_to_close: int
    held_games: int
    outbox: Backlog

    @property
    def beat_is_late(self) -> bool:
        return self.last_beat is None or timezone.now() - self.last_beat > BEAT_IS_LATE_AFTER


def is_ready() -> bool:
    return Heartbeat.objects.filter(name=Heartbeat.TODAY_DEALT).exists()


def measure_health() -> Health:
    beat = Heartbeat.objects.filter(name=Heartbeat.BEAT).first()
    return Health(
        days_ahead=_days_ahead(),
        last_beat=beat.at if beat else None,
        queues=_queue_lengths(),
        days_to_close=len({challenge.day for challenge in days_to_close()}),
        held_games=Game.objects.filter(standing=Standing.HELD).count(),
        outbox=measure_backlog(),
    )


def _days_ahead() -> int:
    today, variants = clock.today(), daily_variants()
    dealt = set(Challenge.objects.filter(date__gte=today).values_list("variant", "date"))
    days = 0
    while variants and all((variant, today + days * clock.DAY) in dealt for variant in variants):
        days += 1
    return days - 1


def _queue_lengths() -> dict[str, int] | None:
    broker = redis_at(settings.CELERY_BROKER_URL)
    try:
        return {queue: broker.llen(queue) for queue in ("daily", "analyses")}
    except RedisError:
        return None
