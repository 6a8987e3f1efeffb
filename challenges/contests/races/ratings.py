"""Players' ratings: which races move them, moving them, and their board."""

from collections.abc import Collection
from datetime import UTC, datetime, time

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from challenges.contests.models import Contest
from challenges.contests.races.models import Rating, RatingChange
from challenges.contests.races.skill import Skill, after_race
from challenges.contests.standings import standings_of
from leaderboards.models import Board, Entry
from leaderboards.posting import Posting, post

BOARD = "ratings"
RACES_TO_BE_LISTED = 10
RATED_RACES_A_DAY = 3  # For one pair, so that a second account cannot feed the first.
# On the board the score is this less the rating, so that lower is better there too.
CEILING = 2**20
_SHIFTS = [6, 0]


def rating_of(player_id: int) -> Rating:
    """Not stored for a player who has had no rated race."""
    return Rating.objects.filter(player_id=player_id).first() or _first_rating(player_id)


def may_be_rated(pair: Collection[int]) -> bool:
    """Whether a race that the queue makes now for these two is."""
    if Player.objects.filter(pk__in=pair, is_guest=True).exists():
        return False
    midnight = datetime.combine(timezone.now().date(), time.min, UTC)
    today = Contest.objects.filter(rated=True, created_at__gte=midnight)
    for player_id in pair:
        today = today.filter(seats__player_id=player_id)
    return today.count() < RATED_RACES_A_DAY


def note_ratings(race: Contest, pair: Collection[int]) -> None:
    """What the players of a new rated race stand at."""
    RatingChange.objects.bulk_create(
        RatingChange(contest=race, player_id=each, before=rating_of(each).skill.rating)
        for each in pair
    )


def rate_race(race: Contest) -> None:
    """Move its players' ratings, or take `rated` from it. It is locked, and has just ended.

    This posts, so it comes last in its transaction.
    """
    table = sorted(standings_of([race.pk])[race.pk], key=lambda each: each.player_id)
    changes = RatingChange.objects.filter(contest=race)
    has_result = race.outcome == Contest.Outcome.FINAL and any(each.rank for each in table)
    if not has_result or len(table) < 2 or any(each.held for each in table):
        race.rated = False
        race.save(update_fields=["rated"])
        changes.delete()
        return
    ids = [each.player_id for each in table]
    Rating.objects.bulk_create(map(_first_rating, ids), ignore_conflicts=True)
    ratings = list(_locked(ids))
    places = [each.rank or len(table) for each in table]
    for rating, skill in zip(
        ratings, after_race([each.skill for each in ratings], places), strict=True
    ):
        before = rating.skill.rating
        changes.filter(player_id=rating.pk).update(before=before, change=skill.rating - before)
        rating.mean, rating.deviation = skill
        rating.races, rating.changed_at = rating.races + 1, timezone.now()
        rating.save()
    post(board_corrections(ids))


def board_corrections(player_ids: Collection[int]) -> list[Posting]:
    """What brings these players' entries on the ratings board in line with their ratings."""
    ratings = [each for each in _locked(player_ids) if each.races >= RACES_TO_BE_LISTED]
    banned = Player.objects.filter(pk__in=player_ids, banned_at__isnull=False)
    unlisted = set(banned.values_list("pk", flat=True))
    wanted = {
        each.pk: (CEILING - each.skill.rating, each.changed_at)
        for each in ratings
        if each.pk not in unlisted
    }
    entries = Entry.objects.filter(player_id__in=player_ids, board__name=BOARD)
    stored = {each.player_id: (each.score, each.achieved_at) for each in entries}
    return [
        Posting(_board_id(), player_id, *wanted.get(player_id, (None, None)))
        for player_id in stored.keys() | wanted.keys()
        if stored.get(player_id) != wanted.get(player_id)
    ]


def _board_id() -> int:
    fresh = {"owner": BOARD, "shifts": _SHIFTS}
    return Board.objects.get_or_create(name=BOARD, defaults=fresh)[0].pk


def _locked(player_ids: Collection[int]) -> QuerySet[Rating]:
    return Rating.objects.filter(pk__in=player_ids).select_for_update().order_by("pk")


def _first_rating(player_id: int) -> Rating:
    return Rating(player_id=player_id, **Skill()._asdict())
