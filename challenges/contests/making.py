"""Making a contest, or a rematch of one."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.blocks import those_who_block
from accounts.civility import clean_public_name
from accounts.locks import lock_caller, lock_players
from accounts.models import Follow, Player
from challenges.contests import finding, seats
from challenges.contests.ending import announce_opening
from challenges.contests.finding import INVITED, SEATED
from challenges.contests.kinds import KINDS, MADE_BY_PLAYERS, RACE_STARTS_WITHIN, race_length
from challenges.contests.models import Contest, Seat
from challenges.contests.pushes import push_invitation
from challenges.contests.stock import ask_for_more_deals
from challenges.contests.storing import RoundTerms, store_contest
from challenges.contests.telling import tell_race_changed
from challenges.models import Challenge
from core import sql
from core.errors import Refusal
from events.notices import notify
from leaderboards.leagues import leagues_of, no_such_league
from leaderboards.models import Membership

LONGEST = OPENS_WITHIN = timedelta(days=31)
MAX_UNFINISHED = 20
MAX_ROUNDS_A_DAY = 100
MAX_INVITED = 50
# Up to so many rounds in an hour, a player may take deals from the stock's reserve.
LIGHT_USE = 5
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What an owner asks for. None stands for the kind's usual."""

    kind: str
    rounds: list[RoundTerms]
    name: str | None = None
    play: str | None = None
    seats: int | None = None
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    league_id: int | None = None


@transaction.atomic
def make_contest(*, contest_id: UUID, owner_id: int, terms: Terms, invite: Collection[int]) -> bool:
    """Says whether it is new. Its owner may repeat the request."""
    guests = _within_reach(owner_id, invite)
    locked = lock_players([owner_id, *guests])
    lock_caller(owner_id)
    sql.lock(f"contest {contest_id}")
    if made := Contest.objects.filter(pk=contest_id).first():
        if made.owner_id != owner_id:
            raise Refusal("id_reused", "This id belongs to another player's contest.")
        return False
    if terms.league_id is not None and not _lock_league(terms.league_id, owner_id):
        raise no_such_league()
    _create(contest_id, owner_id, terms, invited=guests & locked.keys())
    return True


@transaction.atomic
def rematch(*, contest: Contest, player_id: int) -> tuple[UUID, bool]:
    """The rematch of a settled contest, and whether this player is the first to ask."""
    if not KINDS[contest.kind].is_match:
        raise Refusal("invalid", f"A {contest.kind} has no rematch.")
    # Every asker locks the same players, so they take turns.
    is_banned = lock_players([player_id, *finding.seated_in(contest.pk)])
    lock_caller(player_id)
    finding.require_seat(contest, player_id)
    if contest.state != "final":
        raise Refusal("not_final", f"Only a {contest.kind} that is final has a rematch.")
    earlier = Contest.objects.filter(rematch_of=contest)
    if (again := earlier.first()) and again.state != "cancelled":
        seats.join(contest_id=again.pk, player_id=player_id, has_code=True)
        return again.pk, False
    terms = _same_terms(contest, timezone.now())
    if terms.league_id and not _lock_league(terms.league_id, player_id):
        terms = replace(terms, league_id=None)
    earlier.update(rematch_of=None)
    others = {other for other, banned in is_banned.items() if other != player_id and not banned}
    tell_race_changed(contest)
    return _create(uuid4(), player_id, terms, invited=others, rematch_of=contest).pk, True


def _create(
    contest_id: UUID,
    owner_id: int,
    terms: Terms,
    *,
    invited: Collection[int],
    rematch_of: Contest | None = None,
) -> Contest:
    now, kind, is_race = timezone.now(), KINDS[terms.kind], terms.kind == Contest.Kind.RACE
    opens_at, closes_at = _race_times(terms, now) if is_race else _times(terms, now)
    contest = Contest(
        id=contest_id,
        kind=terms.kind,
        name=clean_public_name(
            terms.name or kind.title, stored=rematch_of.name if rematch_of else kind.title
        ),
        owner_id=owner_id,
        league_id=terms.league_id,
        play=terms.play or kind.usual_play,
        rematch_of=rematch_of,
        seat_count=kind.most_seats if terms.seats is None else terms.seats,
        created_at=now,
        opens_at=opens_at,
        closes_at=closes_at,
    )
    _check_terms(contest, terms.rounds)
    is_light_use = _check_allowance(owner_id, len(terms.rounds), now)
    seated = [owner_id] if kind.is_match else []
    store_contest(contest, terms.rounds, seated=seated, may_use_reserve=is_light_use)
    invited = set(invited) - those_who_block(owner_id, among=invited)
    Seat.objects.bulk_create(
        Seat(contest=contest, player_id=each, status=INVITED) for each in invited
    )
    notify(invited, "contest.invited", {"contest": str(contest.pk)})
    push_invitation(contest, invited)
    announce_opening(contest)
    ask_for_more_deals()
    return contest


def _times(terms: Terms, now: datetime) -> tuple[datetime, datetime]:
    opens_at = max(terms.opens_at or now, now)
    if opens_at > now + OPENS_WITHIN:
        raise Refusal("invalid", f"A contest must open within {OPENS_WITHIN.days} days.")
    return opens_at, terms.closes_at or opens_at + KINDS[terms.kind].usual_length


def _race_times(terms: Terms, now: datetime) -> tuple[datetime, datetime]:
    """The latest that it can have. Its start brings them forward."""
    if terms.opens_at or terms.closes_at or any(each.opens_at for each in terms.rounds):
        raise Refusal("invalid", "A race takes no times: it opens when its owner starts it.")
    opens_at = now + RACE_STARTS_WITHIN
    return opens_at, opens_at + race_length(terms.rounds[0].variant)


def _check_terms(contest: Contest, rounds: list[RoundTerms]) -> None:
    kind = KINDS[contest.kind]
    if not 1 <= len(rounds) <= kind.most_rounds:
        allowed = "1 round" if kind.most_rounds == 1 else f"1 to {kind.most_rounds} rounds"
        raise Refusal("invalid", f"A {contest.kind} has {allowed}.")
    if contest.is_race and contest.play != kind.usual_play:
        raise Refusal("invalid", "A race is always played sealed.")
    if not 2 <= contest.seat_count <= kind.most_seats:
        allowed = "2" if kind.most_seats == 2 else f"2 to {kind.most_seats}"
        raise Refusal("invalid", f"A {contest.kind} has {allowed} seats.")
    if contest.closes_at <= contest.opens_at:
        raise Refusal("invalid", "A contest must close in the future, and after it opens.")
    if contest.closes_at - contest.opens_at > LONGEST:
        raise Refusal("invalid", f"A contest may last at most {LONGEST.days} days.")
    for number, each in enumerate(rounds, start=1):
        # A time that has passed, as it may while a request is repeated, means now.
        opens_at = max(each.opens_at or contest.opens_at, contest.created_at)
        if not contest.opens_at <= opens_at < contest.closes_at:
            raise Refusal("invalid", f"Round {number} must open while the contest is open.")


def _check_allowance(owner_id: int, rounds: int, now: datetime) -> bool:
    """Refuses past a limit. Says whether the owner's use of the stock is still light."""
    own = Contest.objects.filter(owner_id=owner_id)
    if own.filter(outcome="", closes_at__gt=now).count() >= MAX_UNFINISHED:
        raise Refusal("limit_reached", f"A player may own {MAX_UNFINISHED} unfinished contests.")
    today = Challenge.objects.filter(contest__in=own.filter(created_at__gt=now - _DAY))
    made_at = sorted(today.values_list("contest__created_at", flat=True))
    if (excess := len(made_at) + rounds - MAX_ROUNDS_A_DAY) > 0:
        wait = ceil((made_at[excess - 1] + _DAY - now).total_seconds())
        detail = f"A player may make {MAX_ROUNDS_A_DAY} rounds a day."
        raise Refusal("rate_limited", detail, retry_after=wait)
    return rounds + sum(moment > now - _HOUR for moment in made_at) <= LIGHT_USE


def _within_reach(owner_id: int, player_ids: Collection[int]) -> set[int]:
    """Those who follow the owner, share a league with them, or chose to sit in a contest too."""
    player = OuterRef("pk")
    follows = Follow.objects.filter(follower=player, followed_id=owner_id)
    leagues = Membership.objects.filter(player=player, league__in=leagues_of(owner_id))
    own_seats = Seat.objects.filter(
        player_id=owner_id,
        status=SEATED,
        contest__kind__in=MADE_BY_PLAYERS,
        contest__from_queue=False,
    )
    met = Seat.objects.filter(player=player, status=SEATED, contest__in=own_seats.values("contest"))
    known = Player.objects.filter(
        Exists(follows) | Exists(leagues) | Exists(met), pk__in=player_ids, banned_at=None
    )
    return set(known.values_list("pk", flat=True)) - {owner_id}


def _lock_league(league_id: int, member_id: int) -> bool:
    """So that it is not deleted before the contest is stored. False for a stranger."""
    return bool(leagues_of(member_id).filter(pk=league_id).select_for_update(no_key=True))


def _same_terms(contest: Contest, now: datetime) -> Terms:
    def from_now(moment: datetime) -> datetime | None:
        return None if contest.is_race else now + (moment - contest.opens_at)

    rounds = zip(contest.rounds.order_by("round"), contest.difficulties, strict=True)
    return Terms(
        kind=contest.kind,
        rounds=[RoundTerms(each.variant, asked, from_now(each.opens_at)) for each, asked in rounds],
        name=contest.name,
        play=contest.play,
        seats=contest.seat_count,
        closes_at=from_now(contest.closes_at),
        league_id=contest.league_id,
    )
