"""The outbox's HTTP requests. Strangers answer them, so many are under way at once.

One worker process sends them all, and so slow receivers never hold a second. Only its first thread
uses the database, and no row is locked while a receiver is waited for. If the process dies, what
it had under way is still due.
"""

from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta
from time import monotonic
from typing import Protocol

from django.db.models import QuerySet
from django.utils import timezone

from core import outgoing, sql
from core.errors import Refusal
from core.outgoing import Answer, NoAnswer
from events import outbox
from events.models import Delivery
from events.push import sending as push
from events.webhooks import sending as webhooks

AT_ONCE, AT_ONCE_TO_A_HOST = 32, 8
_LOOK_EVERY_SECONDS = 0.5
_BEAT = timedelta(minutes=1)

Outcome = Answer | NoAnswer | Refusal


class Channel(Protocol):
    def request_for(self, delivery: Delivery) -> tuple[str, bytes, dict[str, str]] | None:
        """The URL, body and headers to post, or None to drop the delivery."""

    def settle(self, delivery: Delivery, url: str, outcome: Outcome) -> None:
        """Raises NotDelivered, unless the delivery is done with."""


CHANNELS: dict[str, Channel] = {Delivery.Channel.PUSH: push, Delivery.Channel.WEBHOOK: webhooks}


def send_due() -> float | None:
    """Says in how many seconds to come back, if that is before beat would."""
    if not _due().exists():
        return None
    with sql.try_lock_between_transactions("outbox requests") as is_ours:
        if not is_ours:
            return None
        with ThreadPoolExecutor(AT_ONCE) as threads:
            _Run(threads).send_until(monotonic() + outbox.LONGEST_RUN_SECONDS)
    now = timezone.now()
    soon = Delivery.objects.filter(channel__in=CHANNELS, due_at__lt=now + _BEAT)
    next_at = soon.order_by("due_at").values_list("due_at", flat=True).first()
    return max(0, (next_at - now).total_seconds()) if next_at else None


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel__in=CHANNELS, due_at__lte=timezone.now())


class _Run:
    def __init__(self, threads: ThreadPoolExecutor) -> None:
        self.threads = threads
        self.under_way: dict[Future[Outcome], tuple[Delivery, str]] = {}

    def send_until(self, stop_at: float) -> None:
        while True:
            while monotonic() < stop_at and (delivery := self._next()):
                self._begin(delivery)
            if not self.under_way:
                return
            for answered in wait(self.under_way, _LOOK_EVERY_SECONDS, FIRST_COMPLETED).done:
                self._finish(answered)

    def _next(self) -> Delivery | None:
        """One at a time to a receiver, so that its messages keep their order and obey its 429."""
        busy = [delivery for delivery, _ in self.under_way.values()]
        if len(busy) >= AT_ONCE:
            return None
        hosts = Counter(delivery.host for delivery in busy)
        return (
            _due()
            .exclude(pk__in=[delivery.pk for delivery in busy])
            .exclude(subscription__in=[delivery.subscription_id for delivery in busy])
            .exclude(webhook__in=[delivery.webhook_id for delivery in busy])
            .exclude(host__in=[host for host in hosts if hosts[host] >= AT_ONCE_TO_A_HOST])
            .order_by("due_at", "pk")
            .first()
        )

    def _begin(self, delivery: Delivery) -> None:
        with outbox.put_off_on_failure(delivery):
            if request := CHANNELS[delivery.channel].request_for(delivery):
                self.under_way[self.threads.submit(_post, *request)] = delivery, request[0]
            else:
                delivery.delete()

    def _finish(self, answered: Future[Outcome]) -> None:
        delivery, url = self.under_way.pop(answered)
        with outbox.put_off_on_failure(delivery):
            CHANNELS[delivery.channel].settle(delivery, url, answered.result())
            if delivery.webhook_id:
                arrived = {"due_at": None, "payload": None, "delivered_at": timezone.now()}
                Delivery.objects.filter(pk=delivery.pk).update(**arrived)
            else:
                delivery.delete()


def _post(url: str, body: bytes, headers: dict[str, str]) -> Outcome:
    try:
        return outgoing.post(url, body, headers)
    except (NoAnswer, Refusal) as failure:
        return failure
