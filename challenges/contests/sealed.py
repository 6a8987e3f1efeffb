"""Sealed play: one try, move by move, while the server keeps the stock."""

from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import transaction

from accounts.locks import lock_caller
from challenges.attempts import no_attempt
from challenges.contests import finding
from challenges.contests.ending import end_if_played_out
from challenges.contests.locks import lock_contest
from challenges.contests.models import Contest, SealedTry
from challenges.contests.races.timing import hurry_after_win
from challenges.contests.rounds import round_for
from challenges.contests.telling import tell_progress
from challenges.contests.tries import end_tries, position_of, set_position, store_moves, tries
from challenges.models import Challenge
from core import metrics
from core.errors import Refusal
from games.engine.errors import LogError, TooManyMoves
from games.engine.notation import MAX_MOVES, format_move, parse_move, split_log


def play_moves(
    *, player_id: int, contest_id: UUID, number: int, at: int, log: str, arrived_at: datetime
) -> SealedTry:
    """Play the moves that are new, of which the first sent has the index `at`."""
    items = split_log(log)
    if not items:
        raise Refusal("invalid", "Give at least one move.")
    play = partial(_play_in_time, player_id, contest_id, number, at, items, arrived_at)
    if (played := play()) is None:
        sealed = _try_after_settling(player_id, contest_id, number)
        # Settling has either begun a race's tries, or ended those whose time is up.
        if (played := play()) is None:
            _new_moves(sealed, at, items)
            return sealed
    sealed, fault = played
    # Raised after the commit: the moves before it stand, so no card is learnt for free.
    if fault:
        metrics.REJECTED_LOGS.labels(fault.code).inc()
        raise fault
    return sealed


def resign(*, player_id: int, contest_id: UUID, number: int) -> SealedTry:
    """Resigning again changes nothing."""
    _try_after_settling(player_id, contest_id, number)
    with transaction.atomic():
        sealed = _lock_try(player_id, contest_id, number)
        if sealed is None:
            raise no_attempt()
        if not sealed.ended_as:
            _end(sealed)
        return sealed


def _lock_try(player_id: int, contest_id: UUID, number: int) -> SealedTry | None:
    lock_caller(player_id)
    own = tries().filter(
        attempt__player_id=player_id,
        attempt__challenge__contest_id=contest_id,
        attempt__challenge__round=number,
    )
    return next(iter(own), None)


@transaction.atomic
def _play_in_time(
    player_id: int, contest_id: UUID, number: int, at: int, items: list[str], arrived_at: datetime
) -> tuple[SealedTry, LogError | None] | None:
    """None if the player has no try, or its time is up."""
    sealed = _lock_try(player_id, contest_id, number)
    if sealed is None or arrived_at >= sealed.attempt.challenge.closes_at:
        return None
    return sealed, _advance(sealed, _new_moves(sealed, at, items), arrived_at)


def _try_after_settling(player_id: int, contest_id: UUID, number: int) -> SealedTry:
    """The slow way to a try, which ends it if its time is up, or says why there is none."""
    challenge = round_for(contest_id=contest_id, number=number, player_id=player_id)
    finding.require_play(challenge, Challenge.Play.SEALED)
    if sealed := tries().filter(attempt__player_id=player_id, attempt__challenge=challenge).first():
        return sealed
    finding.require_race_begun(Contest.objects.get(pk=contest_id))
    raise no_attempt()


def _new_moves(sealed: SealedTry, at: int, items: list[str]) -> list[str]:
    """What is left once those that repeat the stored log are passed over."""
    if at > sealed.move_count:
        raise _out_of_step(f"The try has {sealed.move_count} moves, so these would leave a gap.")
    stored = sealed.moves.split()[at:] if at < sealed.move_count else []
    for index, (sent, kept) in enumerate(zip(items, stored, strict=False), start=at):
        try:
            is_same = format_move(parse_move(sent)) == kept
        except LogError as error:
            error.move_index = index
            raise
        if not is_same:
            raise _out_of_step(f"Move {index + 1} has been played differently.")
    new = items[len(stored) :]
    if new and sealed.ended_as:
        raise _out_of_step("This try has ended.")
    return new


def _advance(sealed: SealedTry, items: list[str], arrived_at: datetime) -> LogError | None:
    """Store the moves up to the first that fails, and return its fault."""
    position, fault = position_of(sealed), None
    played: list[str] = []
    try:
        for item in items:
            if sealed.move_count + len(played) == MAX_MOVES:
                raise TooManyMoves(f"a try ends at {MAX_MOVES} moves")
            move = parse_move(item)
            position = position.play(move)
            played.append(format_move(move))
    except LogError as error:
        error.move_index, fault = sealed.move_count + len(played), error
    if played:
        sealed.moves = " ".join([sealed.moves, *played]).lstrip()
        sealed.move_count += len(played)
        sealed.moved_at = max(sealed.moved_at, arrived_at)
        set_position(sealed, position)
        if position.status == "playing" and sealed.move_count < MAX_MOVES:
            store_moves(sealed)
            tell_progress(sealed, cards_left=position.cards_left)
        else:
            _end(sealed)
    return fault


def _end(sealed: SealedTry) -> None:
    end_tries([sealed])
    tell_progress(sealed, cards_left=position_of(sealed).cards_left)
    contest = lock_contest(sealed.attempt.challenge.round_of)
    end_if_played_out(contest)
    if contest.is_race and not contest.outcome:
        hurry_after_win(contest, sealed)


def _out_of_step(detail: str) -> Refusal:
    return Refusal("out_of_step", detail)
