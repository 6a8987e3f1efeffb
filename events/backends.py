from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from core.jobs import queue_after_commit
from events import mail, tasks
from events.models import Delivery


class OutboxEmailBackend(BaseEmailBackend):
    """Django's email backend: sending writes a row, in the caller's transaction."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        stored = Delivery.objects.bulk_create(
            Delivery(channel=Delivery.Channel.MAIL, payload=mail.as_payload(message))
            for message in email_messages
        )
        queue_after_commit(tasks.drain_outbox)
        return len(stored)
