"""What beat schedules. Any task may run twice or overlap itself, and its name never changes."""

import logging

from celery import shared_task

from challenges.contests import ending
from challenges.contests.models import Contest

logger = logging.getLogger(__name__)


@shared_task(name="challenges.tasks.settle_contests")
def settle_contests() -> None:
    for contest in ending.due_among(Contest.objects.all()):
        try:
            ending.settled(contest)
        except Exception:  # Else it would stay first in line, and keep the rest waiting.
            logger.exception("%s not settled", contest)
