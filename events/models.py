from django.db import models
from django.utils import timezone

from accounts.models import Player


class Delivery(models.Model):
    """Something that must leave the service. The row is deleted once it has."""

    class Channel(models.TextChoices):
        MAIL = "mail"

    channel = models.TextField(choices=Channel.choices)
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
