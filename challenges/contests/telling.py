"""What a contest's players hear of it."""

from collections.abc import Iterable

from challenges.contests.finding import SEATED, seated_in
from challenges.contests.models import Contest, SealedTry
from events.notices import notify
from events.wire import send_passing


def tell(contest: Contest, event_type: str, statuses: Iterable[str] = (SEATED,)) -> None:
    """A stored event, for its owner too."""
    notify(_audience(contest, statuses), event_type, {"contest": str(contest.pk)})


def tell_race_changed(contest: Contest) -> None:
    """Its seats, times or rematch, which those who wait in it show at once."""
    if contest.is_race:
        send_passing(_audience(contest, [SEATED]), "contest.changed", {"contest": str(contest.pk)})


def tell_progress(sealed: SealedTry, *, cards_left: int) -> None:
    """How far a try has come. Never its cards or moves."""
    challenge = sealed.attempt.challenge
    progress: dict[str, object] = {
        "contest": str(challenge.round_of),
        "round": challenge.round,
        "player": str(sealed.attempt.player_id),
        "cards_left": cards_left,
        "move_count": sealed.move_count,
        "ended": sealed.ended_as is not None,
    }
    send_passing(seated_in(challenge.round_of), "contest.progress", progress)


def _audience(contest: Contest, statuses: Iterable[str]) -> set[int]:
    players = set(contest.seats.filter(status__in=statuses).values_list("player", flat=True))
    return players | {contest.owner_id} if contest.owner_id else players
