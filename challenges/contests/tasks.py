"""What beat schedules. Any task may run twice or overlap itself, and its name never changes."""

import logging

from celery import shared_task

from challenges.contests import ending
from challenges.contests.divisions.draw import draw
from challenges.contests.models import Contest
from challenges.contests.races import queue

logger = logging.getLogger(__name__)


@shared_task(name="challenges.tasks.settle_contests")
def settle_contests() -> None:
    # Divisions all close at once, so the draw ends them, and lets other jobs in between.
    for contest in ending.due_among(Contest.objects.exclude(kind=Contest.Kind.DIVISION)):
        try:
            ending.settled(contest)
        except Exception:  # Else it would stay first in line, and keep the rest waiting.
            logger.exception("%s not settled", contest)


@shared_task(name="challenges.tasks.draw_divisions")
def draw_divisions() -> None:
    if draw():
        draw_divisions.delay()


@shared_task(name="challenges.tasks.clear_old_waits")
def clear_old_waits() -> None:
    queue.clear_old_waits()
