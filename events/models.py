from django.db import models
from django.utils import timezone

from accounts.models import Player, Token


class Subscription(models.Model):
    """A device that has asked for web push."""

    token = models.OneToOneField(Token, models.CASCADE, primary_key=True)
    endpoint = models.TextField(unique=True)
    p256dh = models.TextField()
    auth = models.TextField()
    invitations = models.BooleanField()
    results = models.BooleanField()

    time_zone = models.TextField()
    # Both are null where no reminder is wanted.
    reminder_hour = models.SmallIntegerField(null=True)
    remind_at = models.DateTimeField(null=True, db_index=True)
    reminded_at = models.DateTimeField(null=True)

    # As its push service has asked.
    paused_until = models.DateTimeField(null=True)
    failing_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"subscription of token {self.pk}"


class Delivery(models.Model):
    """Something that must leave the service. The row is deleted once it has."""

    class Channel(models.TextChoices):
        MAIL = "mail"
        PUSH = "push"

    channel = models.TextField(choices=Channel.choices)
    # No constraint, so that a device that leaves at that moment cannot fail a contest's end.
    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, db_constraint=False)
    # Where a request goes, so that one slow host cannot take every thread.
    host = models.TextField(blank=True, db_default="", default="")
    # Both are null once it is given up, so that no address or link is kept for nothing.
    payload = models.JSONField(null=True)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    failures = models.SmallIntegerField(default=0)
    last_error = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"


class Event(models.Model):
    """Something that has happened to a player. Written through `events.notices` alone."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    type = models.TextField()
    data = models.JSONField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["player", "id"], name="event_order")]

    def __str__(self) -> str:
        return f"{self.type} {self.pk}"
