"""What beat schedules. Any task may run twice or overlap itself, and its name never changes."""

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from challenges.models import Heartbeat
from challenges.oversight import players


@shared_task(name="challenges.tasks.record_beat")
def record_beat() -> None:
    Heartbeat(name=Heartbeat.BEAT, at=timezone.now()).save()


@shared_task(name="challenges.tasks.clear_idle_guests")
def clear_idle_guests() -> None:
    players.clear_idle_guests()


@shared_task(name="challenges.tasks.clear_expired_logins")
def clear_expired_logins() -> None:
    call_command("clearsessions")
    call_command("cleartokens")
