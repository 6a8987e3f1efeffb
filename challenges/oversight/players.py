"""What touches all that a player has: erasing them, and clearing idle guests."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.emails import emails_of
from accounts.locks import lock_caller, lock_departures, lock_players
from accounts.models import Follow, Player, Token
from accounts.tokens import delete_apps
from challenges.contests.models import Seat
from challenges.contests.players import end_those_played_out, give_up_seat, lock_contests_of
from challenges.models import Attempt, AuditRecord
from events.mail import withdraw_mail
from games.models import Game, Save
from leaderboards.leagues import leave_all_leagues
from leaderboards.models import Membership
from leaderboards.posting import leave_all_boards

GUESTS_KEPT_FOR = timedelta(days=90)
_BATCH_SIZE = 500


@transaction.atomic
def erase_player(*, player_id: int) -> None:
    lock_departures()
    lock_caller(player_id, even_if_banned=True)
    leave_all_leagues(player_id=player_id)
    delete_apps(user_id=player_id)
    contests = lock_contests_of(player_id)
    for contest in contests:
        give_up_seat(contest, player_id)
    withdraw_mail(filter(None, emails_of(player_id)))
    AuditRecord.objects.filter(player_id=player_id).update(reason="")
    # Follows are shared with players who are not locked, so they go before the buckets.
    Follow.objects.filter(Q(follower_id=player_id) | Q(followed_id=player_id)).delete()
    Game.objects.filter(player_id=player_id).delete()
    Attempt.objects.filter(player_id=player_id).delete()
    end_those_played_out(contests)
    leave_all_boards(player_id=player_id)
    Player.objects.filter(pk=player_id).delete()


def clear_idle_guests() -> None:
    last = 0
    while ids := list(
        _idle_guests().filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:_BATCH_SIZE]
    ):
        with transaction.atomic():
            lock_departures()
            lock_players(ids)
            _idle_guests().filter(pk__in=ids).delete()
        last = ids[-1]


def _idle_guests() -> QuerySet[Player]:
    since = timezone.now() - GUESTS_KEPT_FOR
    return Player.objects.filter(
        ~Exists(Token.objects.filter(player=OuterRef("pk"), used_on__gte=since.date())),
        *(
            ~Exists(model.objects.filter(player=OuterRef("pk")))
            for model in (Game, Attempt, Save, Membership, Seat)
        ),
        is_guest=True,
        created_at__lt=since,
    )
