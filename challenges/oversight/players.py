"""What touches all that a player has: merging a guest, erasing, and clearing idle guests."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.emails import emails_of
from accounts.follows import move_follows
from accounts.locks import banned, lock_caller, lock_players, token_ended
from accounts.models import Follow, Player, Token
from challenges.daily.streaks import recompute_streaks
from challenges.models import Attempt, AuditRecord
from challenges.results import recompute_results
from events.mail import withdraw_mail
from games.feed import save_changes
from games.models import Analysis, Game, Save, Standing
from games.saves import move_saves
from games.stats import drop_totals
from leaderboards.leagues import leave_all_leagues, move_memberships
from leaderboards.models import Membership
from leaderboards.posting import leave_all_boards

GUESTS_KEPT_FOR = timedelta(days=90)
_BATCH_SIZE = 500


@transaction.atomic
def merge_guest(*, guest_id: int, account_id: int) -> None:
    """Move a guest's history into an account, and end the guest."""
    is_banned = lock_players([guest_id, account_id])
    if account_id not in is_banned:
        raise token_ended()
    if not Player.objects.filter(pk=guest_id, is_guest=True).exists():
        return  # A login at the same moment merged it, or it has just registered.
    if is_banned[guest_id]:
        raise banned()
    _move_games(guest_id, account_id)
    move_saves(from_id=guest_id, to_id=account_id)
    move_follows(from_id=guest_id, to_id=account_id)
    move_memberships(from_id=guest_id, to_id=account_id)
    for model in (Analysis, AuditRecord):
        model.objects.filter(player_id=guest_id).update(player_id=account_id)
    recompute_streaks([account_id])
    recompute_results([guest_id, account_id])
    Player.objects.filter(pk=guest_id).delete()


def _move_games(guest_id: int, account_id: int) -> None:
    attempted = Attempt.objects.filter(player_id=account_id)
    is_held = dict(attempted.values_list("challenge", "held"))
    attempts = Attempt.objects.filter(player_id=guest_id)
    attempts.filter(challenge__in=attempted.values("challenge")).delete()
    attempts.update(player_id=account_id)

    games = Game.objects.filter(player_id=guest_id)
    games.filter(
        client_id__in=Game.objects.filter(player_id=account_id).values("client_id")
    ).delete()
    for game in games:
        # Otherwise a guest could scout the deal, or keep the better of two clocks.
        if game.challenge_id in is_held:
            game.rankable = False
            if game.standing in (Standing.RANKED, Standing.UNRANKED):
                game.standing = Standing.HELD if is_held[game.challenge_id] else Standing.UNRANKED
    save_changes(player_id=account_id, games=games)
    drop_totals(player_id=account_id, variants={game.variant for game in games})


@transaction.atomic
def erase_player(*, player_id: int) -> None:
    lock_caller(player_id, even_if_banned=True)
    leave_all_leagues(player_id=player_id)
    withdraw_mail(filter(None, emails_of(player_id)))
    AuditRecord.objects.filter(player_id=player_id).update(reason="")
    # Follows are shared with players who are not locked, so they go before the buckets.
    Follow.objects.filter(Q(follower_id=player_id) | Q(followed_id=player_id)).delete()
    Game.objects.filter(player_id=player_id).delete()
    Attempt.objects.filter(player_id=player_id).delete()
    leave_all_boards(player_id=player_id)
    Player.objects.filter(pk=player_id).delete()


def clear_idle_guests() -> None:
    last = 0
    while ids := list(
        _idle_guests().filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:_BATCH_SIZE]
    ):
        with transaction.atomic():
            lock_players(ids)
            _idle_guests().filter(pk__in=ids).delete()
        last = ids[-1]


def _idle_guests() -> QuerySet[Player]:
    since = timezone.now() - GUESTS_KEPT_FOR
    return Player.objects.filter(
        ~Exists(Token.objects.filter(player=OuterRef("pk"), used_on__gte=since.date())),
        *(
            ~Exists(model.objects.filter(player=OuterRef("pk")))
            for model in (Game, Attempt, Save, Membership)
        ),
        is_guest=True,
        created_at__lt=since,
    )
