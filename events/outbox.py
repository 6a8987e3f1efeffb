"""Delivering what is due, at least once, with back-off. `outbox_requests` sends the HTTP."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from core import sql
from events import mail
from events.errors import NotDelivered
from events.models import Delivery

logger = logging.getLogger(__name__)

SENDERS: dict[str, Callable[[Any], None]] = {Delivery.Channel.MAIL: mail.send}
FIRST_PAUSE, LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=1)
# Somebody may be watching a chat for it.
FIRST_PAUSE_OF_A_WEBHOOK = timedelta(seconds=10)
TRIED_FOR = timedelta(days=1)
KEPT_FOR = timedelta(days=7)
# Then the worker turns to other jobs, and beat brings it back.
LONGEST_RUN_SECONDS = 30


class Backlog(NamedTuple):
    waiting: int
    # Those of the waiting that have failed before.
    retrying: int
    given_up: int
    last_error: str


def drain() -> None:
    stop_at = monotonic() + LONGEST_RUN_SECONDS
    while monotonic() < stop_at and _deliver_next():
        pass
    Delivery.objects.filter(due_at=None, created_at__lt=timezone.now() - KEPT_FOR).delete()


def measure_backlog() -> Backlog:
    """A webhook's failures are for its owner to mend, so only their wait is counted."""
    is_waiting, has_failed = Q(due_at__isnull=False), Q(failures__gt=0, webhook=None)
    counts = Delivery.objects.aggregate(
        waiting=Count("pk", filter=is_waiting),
        retrying=Count("pk", filter=is_waiting & has_failed),
        given_up=Count("pk", filter=~is_waiting & has_failed),
    )
    errors = Delivery.objects.filter(has_failed).values_list("last_error", flat=True)
    return Backlog(**counts, last_error=errors.last() or "")


@transaction.atomic
def _deliver_next() -> bool:
    """If the worker dies in here, nothing has changed, and the delivery is still due."""
    # One at a time, so that a server that hangs holds one worker process and never all.
    if not sql.try_lock("outbox"):
        return False
    due = Delivery.objects.filter(channel__in=SENDERS, due_at__lte=timezone.now())
    delivery = due.order_by("due_at", "pk").first()
    if delivery is None:
        return False
    with put_off_on_failure(delivery):
        SENDERS[delivery.channel](delivery.payload)
        delivery.delete()
    return True


@contextmanager
def put_off_on_failure(delivery: Delivery) -> Iterator[None]:
    try:
        yield
    except NotDelivered as failure:
        logger.warning("%s not delivered: %s", delivery, failure)
        _put_off(delivery, failure)
    except Exception as error:  # Else it would stay first in line, and block the rest.
        logger.exception("%s not delivered", delivery)
        _put_off(delivery, NotDelivered(f"{type(error).__name__}; see the worker's log"))


def _put_off(delivery: Delivery, failure: NotDelivered) -> None:
    now, cause = timezone.now(), "".join(filter(str.isprintable, str(failure)[:200]))
    row = Delivery.objects.filter(pk=delivery.pk)  # Gone, if its player was erased meanwhile.
    row.update(failures=delivery.failures + 1, last_error=cause)
    if failure.final or now >= delivery.created_at + TRIED_FOR:
        row.update(due_at=None, payload=None)
    else:
        first = FIRST_PAUSE_OF_A_WEBHOOK if delivery.webhook_id else FIRST_PAUSE
        due_at = now + min(first * 2**delivery.failures, LONGEST_PAUSE)
        row.update(due_at=max(due_at, failure.not_before or now))
