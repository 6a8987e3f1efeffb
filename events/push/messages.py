"""Putting a notification into the outbox, in the transaction that is its cause."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils import timezone

from core.jobs import queue_after_commit
from events import tasks
from events.models import Delivery, Subscription


class Message(NamedTuple):
    title: str
    body: str
    # The page that a tap opens, from the site's root.
    url: str
    # On a device, a notification replaces the last one with its tag.
    tag: str


def push(addressed: Iterable[tuple[Subscription, Message]], *, until: datetime) -> None:
    """After `until` it is no news, so neither the outbox nor the push service keeps it."""
    now = timezone.now()
    stored = Delivery.objects.bulk_create(
        Delivery(
            channel=Delivery.Channel.PUSH,
            subscription=subscription,
            host=urlsplit(subscription.endpoint).hostname or "",
            payload={"message": message._asdict(), "until": until.isoformat()},
            due_at=max(now, subscription.paused_until or now),
        )
        for subscription, message in addressed
    )
    if stored:
        queue_after_commit(tasks.send_requests)
