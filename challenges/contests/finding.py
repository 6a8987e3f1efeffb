"""Who sees a contest, and who may play its rounds."""

from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from challenges.contests.models import Contest, Seat
from challenges.models import Attempt, Challenge
from core import sql
from core.errors import Refusal
from leaderboards.models import Membership

SEATED, INVITED, REMOVED = Seat.Status.SEATED, Seat.Status.INVITED, Seat.Status.REMOVED


def visible_to(player_id: int) -> QuerySet[Contest]:
    """Those that a player owns, plays in or is invited to, and those of their leagues."""
    seats = Seat.objects.filter(player_id=player_id).exclude(status=REMOVED)
    leagues = Membership.objects.filter(player_id=player_id).values("league")
    # A union, since an OR of the three would read every contest.
    ids = seats.values("contest").union(
        Contest.objects.filter(owner_id=player_id).values("pk"),
        Contest.objects.filter(league__in=leagues).values("pk"),
    )
    return Contest.objects.filter(pk__in=ids)


def involving(player_id: int) -> QuerySet[Contest]:
    """Those that a player owns or has any part in."""
    seats = Seat.objects.filter(player_id=player_id).values("contest")
    owned = Contest.objects.filter(owner_id=player_id).values("pk")
    return Contest.objects.filter(pk__in=seats.union(owned))


def in_state(state: str) -> Q:
    """`Contest.state`, as a filter: it follows the clock, whether or not that is written down."""
    now = timezone.now()
    unstarted = Q(kind=Contest.Kind.RACE, seats_closed=False)
    lacks_opponent = Q(kind=Contest.Kind.DUEL, seats_taken__lt=F("seat_count") - F("seats_spent"))
    opened, closed = Q(outcome="", opens_at__lte=now), Q(outcome="", closes_at__lte=now)
    has_lapsed = closed & lacks_opponent | opened & unstarted
    return {
        "upcoming": Q(outcome="", opens_at__gt=now),
        "open": opened & Q(closes_at__gt=now) & ~unstarted,
        "final": Q(outcome=Contest.Outcome.FINAL) | closed & ~has_lapsed,
        "cancelled": Q(outcome=Contest.Outcome.CANCELLED) | has_lapsed,
    }[state]


def is_visible(contest: Contest, player_id: int) -> bool:
    return (
        contest.owner_id == player_id
        or status_in(contest, player_id) in (SEATED, INVITED)
        or Membership.objects.filter(league=contest.league_id or 0, player_id=player_id).exists()
    )


def find_contest(*, contest_id: UUID, player_id: int) -> Contest:
    contest = Contest.objects.filter(pk=contest_id).first()
    if contest is None or not is_visible(contest, player_id):
        raise no_such_contest()
    return contest


def find_round(contest: Contest, number: int) -> Challenge:
    if challenge := contest.rounds.filter(round=number).first():
        return challenge
    raise Refusal("not_found", f"This contest has no round {number}.")


def status_in(contest: Contest, player_id: int) -> str | None:
    return contest.seats.filter(player_id=player_id).values_list("status", flat=True).first()


def seated_in(contest_id: UUID) -> list[int]:
    """By hand, as every sealed move asks."""
    statement = (
        "SELECT player_id FROM contests_seat WHERE contest_id = %(id)s AND status = 'seated'"
    )
    return [player_id for (player_id,) in sql.rows(statement, id=contest_id)]


def attempts_in(contest: Contest) -> QuerySet[Attempt]:
    return Attempt.objects.filter(challenge__contest=contest)


def require_seat(contest: Contest, player_id: int) -> None:
    if status_in(contest, player_id) != SEATED:
        raise Refusal("no_seat", "You have no seat in this contest. Join it first.")


def require_unfinished(contest: Contest) -> None:
    if contest.is_over:
        how = "was cancelled" if contest.state == "cancelled" else "is over"
        raise Refusal("contest_over", f"This {contest.kind} {how}.")


def require_race_begun(contest: Contest) -> None:
    """A race's tries all begin with it, so none can be started sooner."""
    if contest.is_race and not contest.is_announced:
        require_unfinished(contest)
        raise Refusal("not_open", "This race has not begun.")


def require_play(challenge: Challenge, play: str) -> None:
    if challenge.play != play:
        how = "move by move" if challenge.is_sealed else "as whole games"
        raise Refusal("wrong_play", f"This round is played {challenge.play}, and sent {how}.")


def no_such_contest() -> Refusal:
    # The same answer whether it exists or not.
    return Refusal("not_found", "There is no such contest, or it is not yours to see.")
