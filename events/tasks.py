from celery import shared_task

from events import notices, outbox


@shared_task
def drain_outbox() -> None:
    outbox.drain()


@shared_task
def clear_old_events() -> None:
    notices.clear_old_events()
