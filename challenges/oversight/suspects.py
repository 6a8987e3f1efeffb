"""Top daily wins that look copied or computed. They are listed for staff, and stay ranked."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.locks import lock_players
from challenges.daily.finding import dailies
from challenges.models import Challenge, Suspicion
from core import sql
from games.models import Game, Standing
from leaderboards.models import Entry

TOP = 20
# Up to so many times the hold's time for a move, a pace is barely above it.
QUICK_PACE = 2
# A void or an approval may still change the top after the day is final.
WATCHED_ONCE_FINAL_FOR = timedelta(days=2)


def suspects() -> QuerySet[Game]:
    return Game.objects.filter(
        suspicion__is_open=True, standing=Standing.RANKED, player__banned_at=None
    )


def look_for_suspects() -> None:
    now = timezone.now()
    for challenge in dailies().filter(opens_at__lte=now, final_at__gt=now - WATCHED_ONCE_FINAL_FOR):
        _look_at_top(challenge)


@transaction.atomic
def _look_at_top(challenge: Challenge) -> None:
    if not sql.try_lock("suspects") or not (games := _new_top_wins(challenge)):
        return
    # One pass over the day's games serves all that are new at the top.
    same_logs = Game.objects.filter(challenge=challenge, moves__in={game.moves for game in games})
    earliest = same_logs.order_by("moves", "arrived_at", "pk").distinct("moves")
    first_with = {game.moves: game for game in earliest}
    found = [_examine(game, challenge, first_with.get(game.moves, game)) for game in games]
    # Only now, so that no submit waits for that pass. An erased player's game has gone.
    lock_players(game.player_id for game in games)
    kept = Game.objects.in_bulk([game.pk for game in games])
    Suspicion.objects.bulk_create(each for each in found if each.game_id in kept)


def _new_top_wins(challenge: Challenge) -> list[Game]:
    on_top = Q(pk=None)
    for board in (challenge.moves_board_id, challenge.time_board_id):
        best = Entry.objects.filter(board=board).order_by("score", "achieved_at", "player")[:TOP]
        for player_id, arrived_at in best.values_list("player", "achieved_at"):
            on_top |= Q(player=player_id, arrived_at=arrived_at)
    wins = Game.objects.filter(challenge=challenge, standing=Standing.RANKED, cards_left=0)
    return list(wins.filter(on_top, suspicion=None))


def _examine(game: Game, challenge: Challenge, first: Game) -> Suspicion:
    """`first` is the earliest game with this log."""
    is_solvers_line = game.moves == challenge.solution
    same_as = first.pk if first.player_id != game.player_id else None
    is_quick_par = _is_quick_par(game, challenge)
    return Suspicion(
        game=game,
        is_solvers_line=is_solvers_line,
        same_as=same_as,
        is_quick_par=is_quick_par,
        is_open=is_solvers_line or same_as is not None or is_quick_par,
    )


def _is_quick_par(game: Game, challenge: Challenge) -> bool:
    """Undos are the client's word, so a first try is the attempt's first game."""
    least_ms = settings.MIN_MS_PER_MOVE * game.move_count
    earlier = Game.objects.filter(challenge=challenge, player=game.player_id, pk__lt=game.pk)
    return (
        game.move_count <= challenge.par
        and least_ms <= (game.elapsed_ms or 0) < QUICK_PACE * least_ms
        and not earlier.exists()
    )
