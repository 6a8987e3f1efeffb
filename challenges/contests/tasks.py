"""What beat schedules. Any task may run twice or overlap itself, and its name never changes."""

from celery import shared_task

from challenges.contests import ending
from challenges.contests.models import Contest


@shared_task(name="challenges.tasks.settle_contests")
def settle_contests() -> None:
    ending.settle_due(Contest.objects.all())
