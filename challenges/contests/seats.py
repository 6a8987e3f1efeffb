"""Taking and giving up seats."""

from uuid import UUID

from django.db import transaction

from accounts.blocks import add_block
from accounts.locks import lock_caller, lock_players
from accounts.signup import typed_code
from challenges.contests import finding
from challenges.contests.finding import INVITED, REMOVED, SEATED
from challenges.contests.kinds import KINDS
from challenges.contests.locks import lock_contest
from challenges.contests.models import Contest, Seat
from challenges.contests.rules import unrank
from challenges.contests.telling import tell_race_changed
from challenges.contests.tries import end_tries, tries
from core.errors import Refusal
from games.models import Game


def contest_with_code(invite_code: str) -> Contest | None:
    return Contest.objects.filter(invite_code=typed_code(invite_code)).first()


@transaction.atomic
def join(*, contest_id: UUID, player_id: int, has_code: bool) -> None:
    """Joining again changes nothing."""
    lock_caller(player_id)
    if not Contest.objects.filter(pk=contest_id).exists():
        raise finding.no_such_contest()
    contest = lock_contest(contest_id)
    status = finding.status_in(contest, player_id)
    if status == REMOVED:
        raise Refusal("removed", f"You have been removed from this {contest.kind}.")
    if not has_code and not finding.is_visible(contest, player_id):
        raise finding.no_such_contest()
    if status != SEATED:
        finding.require_unfinished(contest)
        if contest.is_race and contest.seats_closed:
            raise Refusal("contest_full", "This race has been started without you.")
        if contest.is_full:
            raise Refusal("contest_full", f"Every seat in this {contest.kind} is taken.")
        set_status(contest, player_id, SEATED)


@transaction.atomic
def unseat(*, contest_id: UUID, player_id: int, by: int) -> None:
    """A player declines or leaves, or a tournament's owner removes them."""
    lock_players([by, player_id])
    lock_caller(by)
    contest = lock_contest(finding.find_contest(contest_id=contest_id, player_id=by).pk)
    is_leaving = by == player_id
    if not is_leaving and (contest.owner_id != by or KINDS[contest.kind].is_match):
        raise Refusal("not_owner", "Only a tournament's owner may remove another player.")
    status = finding.status_in(contest, player_id)
    if status is None or (is_leaving and status == REMOVED):
        raise Refusal("not_found", "That player has no seat or invitation here.")
    finding.require_unfinished(contest)
    if contest.kind == Contest.Kind.DIVISION:
        raise Refusal("already_started", "A group stays together until Monday. Leave the division.")
    if contest.seats_closed and status == SEATED:
        raise Refusal("already_started", "Nobody can leave a race once it has been started.")
    has_started = finding.attempts_in(contest).filter(player_id=player_id).exists()
    if has_started and is_leaving:
        raise Refusal("already_started", "You cannot leave once you have started a round.")
    # An owner who plays could otherwise remove whoever is ahead.
    owner_plays = finding.status_in(contest, by) == SEATED
    if has_started and owner_plays and status != REMOVED:
        detail = "An owner who plays can remove only those who have not started."
        raise Refusal("already_started", detail)
    set_status(contest, player_id, None if is_leaving else REMOVED)
    end_tries(tries().filter(attempt__challenge__contest=contest, attempt__player_id=player_id))
    unrank(Game.objects.filter(challenge__contest=contest, player_id=player_id))


@transaction.atomic
def block_host(*, player_id: int, host_id: int) -> None:
    """Block a player, and decline the invitations of theirs that wait."""
    add_block(blocker_id=player_id, blocked_id=host_id)
    waiting = Seat.objects.filter(player_id=player_id, status=INVITED, contest__outcome="")
    waiting.filter(contest__owner_id=host_id).delete()


def set_status(contest: Contest, player_id: int, status: str | None) -> None:
    """The player and the contest are locked."""
    if status:
        contest.seats.update_or_create(player_id=player_id, defaults={"status": status})
    else:
        contest.seats.filter(player_id=player_id).delete()
    if not contest.is_over:
        contest.seats_taken = contest.seats.filter(status=SEATED).count()
        contest.save(update_fields=["seats_taken"])
        tell_race_changed(contest)
