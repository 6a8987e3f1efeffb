"""Taking a game on a daily challenge, from whichever route it comes."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from accounts.locks import banned, lock_caller, token_ended
from challenges import clock, streaks
from challenges.attempts import ensure_attempt, no_attempt, no_challenge, started_in_time
from challenges.models import Attempt
from challenges.restate import restate_boards
from challenges.scoring import LEAST_FOR_A_WIN, moves_score, points_for, time_score
from core import sql
from games.feed import save_changes
from games.models import Game, Standing, deck_of_seed
from games.store import Deal, Stored, Upload, replayed_game, store_game
from leaderboards.posting import post_if_better


class _Challenge(NamedTuple):
    id: int
    seed: str
    par: int
    moves_board_id: int
    time_board_id: int
    is_attempted: bool


class _Attempt(NamedTuple):
    id: int
    started_at: datetime
    held: bool
    points: int
    counted: bool


def submit_daily_game(*, player_id: int, variant: str, day: date, upload: Upload) -> Stored:
    challenge = _read_challenge(player_id, variant, day)
    is_final = upload.arrived_at >= clock.final_at(day)
    if not challenge.is_attempted and not is_final:
        raise no_attempt()
    deal = Deal(variant, deck_of_seed(variant, challenge.seed), challenge.seed, day)
    game = replayed_game(player_id=player_id, deal=deal, upload=upload)

    with sql.batched():
        if not challenge.is_attempted:
            lock_caller(player_id)
            ensure_attempt(
                player_id=player_id, challenge_id=challenge.id, day=day, now=game.arrived_at
            )
        attempt = _lock_attempt(player_id, challenge.id)
        _judge(game, day, attempt)
        stored = store_game(game)
        if stored.created:
            # An earlier ranked win has added the day already.
            if game.keeps_streak and attempt.points < LEAST_FOR_A_WIN:
                streaks.add_day(player_id=player_id, day=day)
            if game.standing == Standing.RANKED:
                _rank(game, challenge, attempt)
            elif game.standing == Standing.HELD and not attempt.held:
                _hold(game, attempt)
        return stored


def _judge(game: Game, day: date, attempt: _Attempt) -> None:
    """Fill in what the server's own clock says of a game."""
    won = not game.cards_left
    game.elapsed_ms = max(0, (game.arrived_at - attempt.started_at) // timedelta(milliseconds=1))
    game.rankable = started_in_time(day, attempt.started_at) and (
        game.arrived_at < clock.final_at(day)
    )
    game.keeps_streak = won and streaks.is_in_time(day, attempt.started_at, game.arrived_at)
    # Only a rank is worth a review: an archive game may arrive with its attempt, at 0 ms.
    too_fast = (
        game.rankable and won and game.elapsed_ms < settings.MIN_MS_PER_MOVE * game.move_count
    )
    if attempt.held or too_fast:
        game.standing = Standing.HELD.value
    elif game.rankable:
        game.standing = Standing.RANKED.value


def _rank(game: Game, challenge: _Challenge, attempt: _Attempt) -> None:
    if attempt.counted:
        # It arrived in time but commits after the day was closed, so the points boards change.
        restate_boards([game.player_id])
        return
    points = points_for(
        variant=game.variant,
        par=challenge.par,
        cards_left=game.cards_left,
        move_count=game.move_count,
    )
    if points > attempt.points:
        statement = "UPDATE challenges_attempt SET points = %(points)s WHERE id = %(id)s"
        sql.write(statement, points=points, id=attempt.id)
    elapsed_ms = game.elapsed_ms or 0
    scores = {challenge.moves_board_id: moves_score(game.cards_left, game.move_count, elapsed_ms)}
    if not game.cards_left:
        scores[challenge.time_board_id] = time_score(elapsed_ms)
    post_if_better(player_id=game.player_id, scores=scores, achieved_at=game.arrived_at)


def _hold(game: Game, attempt: _Attempt) -> None:
    Attempt.objects.filter(pk=attempt.id).update(held=True)
    earlier = Game.objects.filter(
        player_id=game.player_id,
        variant=game.variant,
        date=game.date,
        standing__in=[Standing.RANKED, Standing.UNRANKED],
    )
    for each in earlier:
        each.standing = Standing.HELD
    save_changes(player_id=game.player_id, games=earlier)
    restate_boards([game.player_id])


def _read_challenge(player_id: int, variant: str, day: date) -> _Challenge:
    row = sql.row(
        """
        SELECT id, seed, par, moves_board_id, time_board_id, EXISTS (
            SELECT FROM challenges_attempt
            WHERE player_id = %(player)s AND challenge_id = challenge.id OFFSET 0
        )
        FROM challenges_challenge challenge WHERE date = %(day)s AND variant = %(variant)s
        """,
        player=player_id,
        variant=variant,
        day=day,
    )
    if row is None:
        raise no_challenge(variant, day)
    return _Challenge(*row)


def _lock_attempt(player_id: int, challenge_id: int) -> _Attempt:
    """Lock the player and read their attempt at once. Locking it too shows its latest version."""
    row = sql.row(
        """
        SELECT banned_at, attempt.id, started_at, held, points, counted
        FROM accounts_player player JOIN challenges_attempt attempt ON player_id = player.id
        WHERE player.id = %(player)s AND challenge_id = %(challenge)s
        FOR NO KEY UPDATE OF player, attempt
        """,
        player=player_id,
        challenge=challenge_id,
    )
    if row is None:
        raise token_ended()
    if row[0]:
        raise banned()
    return _Attempt(*row[1:])
