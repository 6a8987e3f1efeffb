from django.contrib.postgres.fields import ArrayField
from django.db import models

from challenges.models import Challenge


class DayFigures(models.Model):
    """Who started a challenge on its own day. Written by `dashboard.figures` alone."""

    date = models.DateField(primary_key=True)
    players = models.IntegerField()
    new_players = models.IntegerField()
    counted_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "day figures"

    def __str__(self) -> str:
        return f"figures of {self.date}"


class ChallengeFigures(models.Model):
    challenge = models.OneToOneField(
        Challenge, models.CASCADE, primary_key=True, related_name="figures"
    )
    attempts = models.IntegerField()
    # The wins on the moves board, and the sum of their moves.
    wins = models.IntegerField(default=0)
    winning_moves = models.BigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "challenge figures"

    def __str__(self) -> str:
        return f"figures of challenge {self.challenge_id}"


class RaceFigures(models.Model):
    """The races made on a day, and the waits that ended on it. Written by `dashboard.racing`."""

    date = models.DateField(primary_key=True)
    from_queue = models.IntegerField()
    between_friends = models.IntegerField()
    waits = models.IntegerField()
    gave_up = models.IntegerField()
    # Of the waits that ended in a match.
    median_ms = models.IntegerField(null=True)
    p95_ms = models.IntegerField(null=True)
    counted_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "race figures"

    def __str__(self) -> str:
        return f"race figures of {self.date}"


class Demo(models.Model):
    """Its one row exists from before the first demo player is made until the last is erased."""

    first_day = models.DateField()
    # The past dailies and the contests' rounds that were dealt for it, and that go with it.
    challenges = models.ManyToManyField(Challenge, related_name="+")
    # Its waits in the queue, which name no player and so do not go with them.
    wait_ids = ArrayField(models.BigIntegerField(), default=list)

    def __str__(self) -> str:
        return f"demo from {self.first_day}"
