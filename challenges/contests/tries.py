"""A sealed try's position, what its player has seen of the deck, and its end as a game."""

from collections.abc import Iterable
from uuid import uuid4

from django.db.models import QuerySet

from challenges.attempts import ensure_attempt
from challenges.contests.finding import seated_in
from challenges.contests.models import Contest, SealedTry
from challenges.contests.rules import TryRules
from challenges.models import Attempt
from challenges.submit import submit_game
from core import sql
from games.engine.cards import Deck
from games.engine.position import Position
from games.engine.rules import VARIANTS
from games.store import Upload

UNSEEN = "??"
_MOVED = ("moves", "move_count", "moved_at", "board", "stock", "waste", "recycles")
_STORE_MOVES = f"""
    UPDATE contests_sealedtry SET {", ".join(f"{name} = %({name})s" for name in _MOVED)}
    WHERE attempt_id = %(id)s
"""


def tries() -> QuerySet[SealedTry]:
    return SealedTry.objects.select_related("attempt__challenge")


def begin_try(attempt: Attempt) -> SealedTry:
    deal = attempt.challenge.deal
    sealed = SealedTry(attempt=attempt, moved_at=attempt.started_at)
    set_position(sealed, Position.deal(VARIANTS[deal.variant], deal.deck))
    sealed.save(force_insert=True)
    return sealed


def begin_race(race: Contest) -> None:
    """Every seat's try and clock run from its opening. Its players are locked."""
    challenge = race.rounds.get()
    for player_id in seated_in(race.pk):
        begin_try(ensure_attempt(player_id=player_id, challenge=challenge, now=race.opens_at)[0])


def position_of(sealed: SealedTry) -> Position:
    deal = sealed.attempt.challenge.deal
    stock, waste = tuple(sealed.stock.split()), tuple(sealed.waste.split())
    return Position(VARIANTS[deal.variant], deal.deck, sealed.board, stock, waste, sealed.recycles)


def set_position(sealed: SealedTry, position: Position) -> None:
    sealed.board, sealed.recycles = position.board, position.recycles
    sealed.stock, sealed.waste = " ".join(position.stock), " ".join(position.waste)


def store_moves(sealed: SealedTry) -> None:
    """As `save`, which would take longer to build its query than to run it."""
    values = {name: getattr(sealed, name) for name in _MOVED}
    sql.write(_STORE_MOVES, id=sealed.pk, **values)


def cards_seen(sealed: SealedTry) -> Deck:
    """The deck, with UNSEEN for what is still face down. All that leaves the server of it."""
    position = position_of(sealed)
    if sealed.ended_as or position.recycles:
        return position.deck
    # On the first pass the stock is the end of the deck.
    unseen = max(0, len(position.stock) - position.variant.open_stock)
    return position.deck[: len(position.deck) - unseen] + (UNSEEN,) * unseen


def end_tries(found: Iterable[SealedTry]) -> None:
    """Turn each log that is still open into a game. Their players are locked."""
    for sealed in found:
        if sealed.ended_as is None:
            sealed.ended_as = uuid4()
            sealed.save()
            attempt = sealed.attempt
            # Its time runs to the last move, however much later the end is noticed.
            upload = Upload(id=sealed.ended_as, moves=sealed.moves, arrived_at=sealed.moved_at)
            submit_game(
                player_id=attempt.player_id,
                challenge=attempt.challenge,
                upload=upload,
                rules=TryRules(),
            )
