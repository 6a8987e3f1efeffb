"""Starting a round, and handing in a game on one that is played open."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_caller
from challenges import attempts
from challenges.contests import finding
from challenges.contests.ending import settled
from challenges.contests.models import Contest
from challenges.contests.rules import RoundRules
from challenges.contests.tries import UNSEEN, begin_try, cards_seen, tries
from challenges.models import Attempt, Challenge
from challenges.submit import submit_game
from games.engine.cards import Deck
from games.store import Deal, Stored, Upload


def round_for(*, contest_id: UUID, number: int, player_id: int) -> Challenge:
    """A round of a contest in which the player is seated."""
    contest = settled(finding.find_contest(contest_id=contest_id, player_id=player_id))
    challenge = finding.find_round(contest, number)
    finding.require_seat(contest, player_id)
    return challenge


@transaction.atomic
def start_round(*, player_id: int, challenge: Challenge) -> tuple[Attempt, bool]:
    """The attempt, and whether it is new."""
    lock_caller(player_id)
    # Whatever ends the contest or takes this seat locks the player, so this cannot go stale.
    contest = Contest.objects.get(rounds=challenge)
    finding.require_seat(contest, player_id)
    finding.require_unfinished(contest)
    finding.require_race_begun(contest)
    attempt, is_new = attempts.start_attempt(player_id=player_id, challenge=challenge)
    if is_new and challenge.is_sealed:
        begin_try(attempt)
    return attempt, is_new


def open_deal(*, player_id: int, challenge: Challenge) -> Deal:
    """The deal of a round that is played open, if the player has been given it."""
    finding.require_play(challenge, Challenge.Play.OPEN)
    return attempts.deal_known_to(player_id=player_id, challenge=challenge)


def submit_round_game(*, player_id: int, challenge: Challenge, upload: Upload) -> Stored:
    open_deal(player_id=player_id, challenge=challenge)
    return submit_game(player_id=player_id, challenge=challenge, upload=upload, rules=RoundRules())


def was_given_in_contest(*, player_id: int, deck: Deck) -> bool:
    """Whether an unfinished contest has shown this player all of a deck with these ranks.

    For anybody else the answer is no, or it would confirm a guess at the cards.
    """
    ranks = [card[0] for card in deck]
    own = Attempt.objects.filter(
        player_id=player_id,
        challenge__contest__outcome="",
        challenge__final_at__gt=timezone.now(),
    )
    given_open = own.filter(challenge__play=Challenge.Play.OPEN).select_related("challenge")
    known = [
        *(attempt.challenge.deal.deck for attempt in given_open),
        *(cards_seen(sealed) for sealed in tries().filter(attempt__in=own)),
    ]
    return any(UNSEEN not in cards and ranks == [card[0] for card in cards] for cards in known)
