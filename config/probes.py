"""What load balancers and Prometheus ask."""

import os
from collections.abc import Iterator
from hmac import compare_digest
from math import inf

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from challenges.oversight.health import has_caught_up, is_ready, measure_health
from config.watchdog import watchdog
from core.errors import Refusal


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    if not is_ready():
        raise Refusal("unavailable", "Today's deals are not made yet.", retry_after=5)
    _check_that_the_database_can_write()
    return JsonResponse({"status": "ready", "caught_up": has_caught_up()})


@transaction.atomic
def _check_that_the_database_can_write() -> None:
    """On a full disk, reads go on, and so do writes that find room in a page.

    So this has PostgreSQL make a temporary file, of 140 kB, which leaves nothing behind.
    """
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute(
            "SELECT current_setting('transaction_read_only'), count(*) "
            "FROM generate_series(1, 10000)"
        )
        # What hosted databases do before their disk is full.
        if cursor.fetchone()[0] == "on":
            raise Refusal("unavailable", "The database is read-only.", retry_after=5)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "").encode()
    if not (
        settings.METRICS_TOKEN
        and compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode())
    ):
        raise Refusal("not_authenticated", "Send PYRAMID_METRICS_TOKEN as a bearer token.")
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    registry.register(HealthCollector())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class HealthCollector(Collector):
    """The workers' doing, read from the database so that any web process can report it."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            watchdog.check()
            health = measure_health()
        except DatabaseError:
            yield GaugeMetricFamily("pyramid_database_up", "PostgreSQL answers", 0)
            return
        last_beat = health.last_beat.timestamp() if health.last_beat else 0
        for name, meaning, value in (
            ("database_up", "PostgreSQL answers", 1),
            ("redis_up", "Redis answers", health.queues is not None),
            ("deal_days_ahead", "Days after today that have all their deals", health.days_ahead),
            ("last_beat_timestamp_seconds", "When a job from beat last ran", last_beat),
            ("days_to_close", "Final days whose points are not all added", health.days_to_close),
            ("held_games", "Games that wait for review", health.held_games),
            ("deliveries_waiting", "In the outbox, to be sent", health.outbox.waiting),
            ("deliveries_retrying", "Waiting, after a failure", health.outbox.retrying),
            ("deliveries_given_up", "Given up, in the last week", health.outbox.given_up),
            ("streams", "Open streams of events, in all `live` processes", health.streams or 0),
            ("races_under_way", "Races that are open", health.racing.under_way),
            ("race_queue_waiting", "Players who wait for a race", health.racing.waiting),
            ("draw_unjudged_groups", "Past weeks' groups to judge", health.draw.unjudged_groups),
            ("draw_players_due", "Players who are owed a group", health.draw.players_due),
        ):
            yield GaugeMetricFamily(f"pyramid_{name}", meaning, value)
        if settings.DAILY_BACKUPS_IN:
            age = (
                (timezone.now() - health.last_backup).total_seconds() if health.last_backup else inf
            )
            yield GaugeMetricFamily("pyramid_backup_age_seconds", "Of the last daily backup", age)
        queues = GaugeMetricFamily("pyramid_queue_length", "Jobs waiting", labels=["queue"])
        for queue, length in (health.queues or {}).items():
            queues.add_metric([queue], length)
        yield queues
        stock = GaugeMetricFamily(
            "pyramid_contest_stock", "Deals ready for contests", labels=["variant", "difficulty"]
        )
        for labels, deals in health.contest_stock.items():
            stock.add_metric(labels, deals)
        yield stock
