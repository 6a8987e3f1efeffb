"""A race's clock: its start, and its last seconds after a win."""

from datetime import datetime
from uuid import UUID

from celery import signature
from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_caller
from challenges.contests import finding
from challenges.contests.kinds import RACE_AFTER_FIRST_WIN, RACE_COUNTDOWN
from challenges.contests.locks import lock_contest
from challenges.contests.models import Contest, SealedTry
from challenges.contests.telling import tell_race_changed
from core.errors import Refusal
from core.jobs import queue_after_commit
from games.models import Standing


@transaction.atomic
def start_own(*, contest_id: UUID, by: int) -> None:
    """Starting again changes nothing."""
    lock_caller(by)
    race = lock_contest(finding.find_contest(contest_id=contest_id, player_id=by).pk)
    if not race.is_race:
        raise Refusal("invalid", f"A {race.kind} opens by the clock. Only a race is started.")
    if race.owner_id != by:
        raise Refusal("not_owner", "Only its owner may start this race.")
    finding.require_unfinished(race)
    if race.awaits_start:
        if race.seats.filter(status=finding.SEATED, player__banned_at=None).count() < 2:
            raise Refusal("too_few", "A race needs two players. Wait for somebody to join.")
        start(race)


def start(race: Contest) -> None:
    """Close a locked race's seats, and count down."""
    length = race.closes_at - race.opens_at
    race.seats_closed, race.opens_at = True, timezone.now() + RACE_COUNTDOWN
    _close_at(race, race.opens_at + length)
    _settle_at(race.opens_at)


def hurry_after_win(race: Contest, sealed: SealedTry) -> None:
    """Leave the others a short while, if this try was the first ranked win. The race is locked."""
    last_moment = sealed.moved_at + RACE_AFTER_FIRST_WIN
    wins = sealed.attempt.games.filter(cards_left=0, standing=Standing.RANKED)
    if last_moment < race.closes_at and wins.exists():
        _close_at(race, last_moment)
        sealed.attempt.challenge.closes_at = last_moment


def _close_at(race: Contest, moment: datetime) -> None:
    race.closes_at = moment
    race.save(update_fields=["seats_closed", "opens_at", "closes_at"])
    race.rounds.update(opens_at=race.opens_at, closes_at=moment, final_at=moment)
    tell_race_changed(race)
    _settle_at(moment)


def _settle_at(moment: datetime) -> None:
    """So that a client which only listens hears of it on time, and not within a minute."""
    queue_after_commit(signature("challenges.tasks.settle_contests", eta=moment))
