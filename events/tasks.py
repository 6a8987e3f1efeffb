from celery import shared_task

from events import notices, outbox, outbox_requests


@shared_task
def drain_outbox() -> None:
    outbox.drain()


@shared_task
def send_requests() -> None:
    if (seconds := outbox_requests.send_due()) is not None:
        send_requests.apply_async(countdown=seconds)


@shared_task
def clear_old_events() -> None:
    notices.clear_old_events()
