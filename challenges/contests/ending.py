"""Opening, finishing and cancelling. Each happens once, whichever request or task is first."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.locks import lock_caller
from challenges.contests import finding
from challenges.contests.announcing import announce_to_league
from challenges.contests.kinds import KINDS
from challenges.contests.locks import lock_contest, lock_contest_and_players
from challenges.contests.models import Contest
from challenges.contests.pushes import push_result
from challenges.contests.races.ratings import rate_race
from challenges.contests.rules import unrank
from challenges.contests.telling import tell
from challenges.contests.tries import begin_race, end_tries, tries
from challenges.models import Challenge
from core.errors import Refusal
from games.models import Game


def due_among(contests: QuerySet[Contest]) -> QuerySet[Contest]:
    """Those that the clock has opened or closed, and that do not say so yet."""
    now = timezone.now()
    is_due = Q(closes_at__lte=now) | Q(opens_at__lte=now, is_announced=False)
    return contests.filter(is_due, outcome="")


def settle_due(contests: QuerySet[Contest]) -> None:
    """No lock may be held."""
    for contest in due_among(contests):
        settled(contest)


def settle_for(player_id: int) -> None:
    """For a read that the end of one of the player's contests would change."""
    settle_due(finding.involving(player_id))


def settled(contest: Contest) -> Contest:
    """The contest, once its tries and events are in step with the clock. No lock may be held."""
    if contest.outcome or contest.state == "upcoming":
        return contest
    if contest.is_over:
        with transaction.atomic():
            contest = lock_contest_and_players(contest.pk)
            # Asked again, since a race may have been started in the last instant of its hour.
            if contest.is_over and not contest.outcome:
                end(contest, contest.state)
    elif not contest.is_announced:
        with transaction.atomic():
            contest = (lock_contest_and_players if contest.is_race else lock_contest)(contest.pk)
            announce_opening(contest)
    return contest


def announce_opening(contest: Contest) -> None:
    """The contest is locked, and so are the players of a race."""
    is_due = contest.opens_at <= timezone.now() and not contest.awaits_start
    if is_due and not (contest.is_announced or contest.outcome):
        contest.is_announced = True
        contest.save(update_fields=["is_announced"])
        if contest.is_race:
            begin_race(contest)
        tell(contest, "contest.opened")
        announce_to_league(contest)


def end_if_played_out(contest: Contest) -> None:
    """Make a locked contest final if nobody can play on."""
    is_sealed = contest.play == Challenge.Play.SEALED
    if contest.outcome or not is_sealed or not contest.is_full:
        return
    seated = finding.seated_in(contest.pk)
    attempts = finding.attempts_in(contest).filter(player_id__in=seated)
    ended = attempts.filter(sealedtry__ended_as__isnull=False)
    if ended.count() == len(seated) * contest.round_count:
        end(contest, Contest.Outcome.FINAL)


@transaction.atomic
def cancel_own(*, contest_id: UUID, by: int) -> None:
    contest = finding.find_contest(contest_id=contest_id, player_id=by)
    if contest.owner_id != by:
        raise Refusal("not_owner", f"Only its owner may cancel this {contest.kind}.")
    contest = lock_contest_and_players(contest_id, also=[by])
    lock_caller(by)
    is_racing = contest.is_race and contest.state == "open"
    is_under_way = is_racing or finding.attempts_in(contest).exists()
    if KINDS[contest.kind].is_match and is_under_way and not contest.is_over:
        raise Refusal("already_started", f"A {contest.kind} cannot be cancelled once play begins.")
    cancel(contest)


def cancel(contest: Contest) -> bool:
    """It is locked, with its players. False if it was cancelled already."""
    if contest.outcome == Contest.Outcome.CANCELLED:
        return False
    if contest.state == "final":
        finding.require_unfinished(contest)
    end(contest, Contest.Outcome.CANCELLED)
    return True


def end(contest: Contest, outcome: str) -> None:
    """The contest is locked, and so is everybody whose try or games this changes."""
    announce_opening(contest)
    end_tries(tries().filter(attempt__challenge__contest=contest, ended_as=None))
    told = [finding.SEATED]
    if outcome == Contest.Outcome.CANCELLED:
        unrank(Game.objects.filter(challenge__contest=contest))
        told.append(finding.INVITED)
    now = timezone.now()
    contest.rounds.filter(final_at__gt=now).update(final_at=now)
    contest.outcome = outcome
    contest.save(update_fields=["outcome"])
    tell(contest, f"contest.{outcome}", told)
    push_result(contest)
    announce_to_league(contest)
    if contest.rated:
        rate_race(contest)
