from datetime import datetime
from typing import Literal

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from challenges.models import Attempt, Challenge
from leaderboards.models import League

State = Literal["upcoming", "open", "final", "cancelled"]
STATES = ("upcoming", "open", "final", "cancelled")


class Contest(models.Model):
    """Its `rounds` are challenges."""

    class Kind(models.TextChoices):
        DUEL = "duel"
        TOURNAMENT = "tournament"
        RACE = "race"
        DIVISION = "division"

    class Outcome(models.TextChoices):
        FINAL = "final"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True)
    kind = models.TextField(choices=Kind.choices)
    name = models.TextField()
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="+")
    play = models.TextField(choices=Challenge.Play.choices)
    invite_code = models.TextField(unique=True)
    # What was asked of each round, for a rematch. Empty where any difficulty would do.
    difficulties = ArrayField(models.TextField(blank=True))
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    from_queue = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)

    seat_count = models.SmallIntegerField()
    # Both stop changing at `closes_at`, so that no later erasure turns a result into none.
    seats_taken = models.SmallIntegerField(default=0)
    # Those of players who saw a duel's cards and were then merged or erased.
    seats_spent = models.SmallIntegerField(default=0)
    # Nobody else may sit down, as in a race that has been started.
    seats_closed = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    # While a race awaits its start, this is when it will be cancelled, and no answer shows it.
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    # Whoever first notices that the clock has changed the state writes these, with the events.
    is_announced = models.BooleanField(default=False)
    outcome = models.TextField(choices=Outcome.choices, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="contest_within_its_seats",
                condition=Q(seat_count__gte=F("seats_taken") + F("seats_spent")),
            ),
            models.CheckConstraint(
                name="contest_times_in_order", condition=Q(opens_at__lt=F("closes_at"))
            ),
        ]
        indexes = [
            models.Index("closes_at", name="contest_unfinished", condition=Q(outcome="")),
            models.Index(fields=["created_at"], name="contest_made"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    def state_at(self, now: datetime) -> State:
        if self.outcome:
            return "final" if self.outcome == self.Outcome.FINAL else "cancelled"
        if self.awaits_start:
            return "cancelled" if now >= self.opens_at else "upcoming"
        if now >= self.closes_at:
            return "cancelled" if self.lacks_opponent else "final"
        return "open" if now >= self.opens_at else "upcoming"

    @property
    def state(self) -> State:
        return self.state_at(timezone.now())

    @property
    def is_over(self) -> bool:
        return self.state in ("final", "cancelled")

    @property
    def round_count(self) -> int:
        return len(self.difficulties)

    @property
    def is_race(self) -> bool:
        return self.kind == self.Kind.RACE

    @property
    def awaits_start(self) -> bool:
        return self.is_race and not self.seats_closed

    @property
    def lacks_opponent(self) -> bool:
        return self.kind == self.Kind.DUEL and not self.is_full

    @property
    def is_full(self) -> bool:
        return self.seats_closed or self.seats_taken + self.seats_spent >= self.seat_count


class Seat(models.Model):
    """A player's part in a contest. Only `seated` takes up one of its seats."""

    class Status(models.TextChoices):
        INVITED = "invited"
        SEATED = "seated"
        REMOVED = "removed"

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="seats", db_index=False)
    # PROTECT, so that no cascade skips the contest's counts.
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    status = models.TextField(choices=Status.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "player"], name="one_seat")]

    def __str__(self) -> str:
        return f"player {self.player_id} {self.status} in contest {self.contest_id}"


class SealedTry(models.Model):
    """An attempt's one game in sealed play. Its player's lock guards it."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)
    moves = models.TextField(blank=True)
    move_count = models.SmallIntegerField(default=0)
    moved_at = models.DateTimeField()
    # The position after `moves`, so that a move costs the same however many came before.
    board = models.BigIntegerField()
    stock = models.TextField(blank=True)
    waste = models.TextField(blank=True)
    recycles = models.SmallIntegerField(default=0)
    # The id of the game that the log became when the try ended.
    ended_as = models.UUIDField(null=True)

    class Meta:
        verbose_name_plural = "sealed tries"

    def __str__(self) -> str:
        return f"try of attempt {self.pk}"


class StockedDeal(models.Model):
    """A proven deal that nobody has seen. The round that takes it deletes it."""

    variant = models.TextField()
    difficulty = models.TextField()
    seed = models.TextField()
    par = models.SmallIntegerField()
    par_proven = models.BooleanField()
    solution = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["variant", "difficulty"], name="stock_by_class")]

    def __str__(self) -> str:
        return f"{self.difficulty} {self.variant} deal {self.pk}"
