"""The overview's health tiles: each figure, whether it is as it should be, and what to do."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from challenges.oversight.health import measure_health
from dashboard import cells
from events.outbox import Backlog

LONG_QUEUE = 100


class Tile(NamedTuple):
    label: str
    value: str
    tone: Literal["good", "warn", "bad"]
    note: str
    link: str = ""


def health_tiles() -> list[Tile]:
    health = measure_health()
    return [
        _deals_ahead(health.days_ahead),
        _last_beat(health.last_beat, is_late=health.beat_is_late),
        _queues(health.queues),
        _days_to_close(health.days_to_close),
        _held(health.held_games),
        _deliveries(health.outbox),
    ]


def _deals_ahead(days: int) -> Tile:
    label, link = "Days of deals ahead", reverse("admin:deals")
    if days < 0:
        return Tile(label, "None", "bad", "A deal is missing today", link)
    # One short is usual just after midnight.
    tone: Literal["good", "warn"] = "good" if days >= max(1, settings.DAYS_AHEAD - 1) else "warn"
    return Tile(label, str(days), tone, f"The target is {settings.DAYS_AHEAD}", link)


def _last_beat(at: datetime | None, *, is_late: bool) -> Tile:
    label, advice = "Last beat", "Check beat and the worker"
    if at is None:
        return Tile(label, "Never", "bad", advice)
    age = max(timezone.now() - at, timedelta())
    seconds = int(age.total_seconds())
    ago = f"{seconds} s ago" if seconds < 60 else f"{cells.duration(seconds * 1000)} ago"
    if is_late:
        return Tile(label, ago, "bad", advice)
    return Tile(label, ago, "good", "Due every minute")


def _queues(lengths: dict[str, int] | None) -> Tile:
    if lengths is None:
        return Tile("Queue length", "Unknown", "bad", "Redis is not answering")
    total = sum(lengths.values())
    note = ", ".join(f"{length:,} {queue}" for queue, length in lengths.items())
    return Tile("Queue length", f"{total:,}", "warn" if total >= LONG_QUEUE else "good", note)


def _days_to_close(days: int) -> Tile:
    if days:
        return Tile("Days not yet closed", str(days), "warn", "Their points are still to come")
    return Tile("Days not yet closed", "0", "good", "All points are added")


def _held(games: int) -> Tile:
    link = reverse("admin:review")
    if games:
        return Tile("Held games", f"{games:,}", "warn", "Waiting for review", link)
    return Tile("Held games", "0", "good", "Nothing to review", link)


def _deliveries(outbox: Backlog) -> Tile:
    label, failed = "Failed deliveries", outbox.retrying + outbox.given_up
    if not failed:
        return Tile(label, "0", "good", f"{outbox.waiting:,} waiting to be sent")
    note = f"{outbox.retrying:,} to retry, {outbox.given_up:,} given up. {outbox.last_error}"
    return Tile(label, f"{failed:,}", "bad" if outbox.retrying else "warn", note)
