"""What merging and erasing a player do to their contests."""

from django.db.models import QuerySet

from challenges.contests import finding
from challenges.contests.ending import end_if_played_out
from challenges.contests.finding import INVITED, SEATED
from challenges.contests.kinds import KINDS
from challenges.contests.models import Contest, Seat
from challenges.contests.rules import unrank
from challenges.contests.seats import set_status
from challenges.contests.tries import end_tries, tries
from challenges.models import Challenge
from games.models import Game


def lock_contests_of(player_id: int) -> list[Contest]:
    """Those that the locked player owns or has any part in."""
    return list(finding.involving(player_id).select_for_update(no_key=True).order_by("pk"))


def contests_of_both(*, from_id: int, to_id: int) -> QuerySet[Contest]:
    """Where a guest and an account have each sat, so that a merge keeps the account's seat."""
    sat = Seat.objects.exclude(status=INVITED).values("contest")
    return Contest.objects.filter(pk__in=sat.filter(player_id=from_id)).filter(
        pk__in=sat.filter(player_id=to_id)
    )


def move_seats(*, contests: list[Contest], from_id: int, to_id: int) -> None:
    """Give a merged guest's seats to the account, before their attempts and games are moved."""
    shared = set(contests_of_both(from_id=from_id, to_id=to_id))
    for contest in contests:
        status = finding.status_in(contest, from_id)
        if contest in shared:
            # The guest has seen those cards, so the account may not go on with them.
            scouted = Challenge.objects.filter(contest=contest, attempt__player_id=from_id)
            own = tries().filter(attempt__player_id__in=[from_id, to_id])
            end_tries(own.filter(attempt__challenge__in=scouted))
            unrank(Game.objects.filter(challenge__contest=contest, player_id=from_id))
            give_up_seat(contest, from_id)
        elif status:
            set_status(contest, from_id, None)
            if status != INVITED or not finding.status_in(contest, to_id):
                set_status(contest, to_id, status)
        if contest.owner_id == from_id:
            contest.owner_id = to_id
            contest.save(update_fields=["owner"])


def end_those_played_out(contests: list[Contest]) -> None:
    """A merge or an erasure may have ended the last open try, or taken it away."""
    for contest in contests:
        if not contest.is_over:
            end_if_played_out(contest)


def give_up_seat(contest: Contest, player_id: int) -> None:
    """Take a player who is about to vanish out of a locked contest."""
    was_seated = finding.status_in(contest, player_id) == SEATED
    has_started = finding.attempts_in(contest).filter(player_id=player_id).exists()
    set_status(contest, player_id, None)
    # Else a player could see a match's cards as one guest, vanish, and sit down as another.
    if was_seated and has_started and KINDS[contest.kind].is_match and not contest.is_over:
        contest.seats_spent += 1
        contest.save(update_fields=["seats_spent"])
