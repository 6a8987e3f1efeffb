"""How the kinds of contest differ."""

from dataclasses import dataclass
from datetime import timedelta

from challenges.contests.models import Contest
from challenges.models import Challenge


@dataclass(frozen=True)
class Kind:
    title: str
    most_seats: int
    most_rounds: int
    usual_play: str
    usual_length: timedelta
    # A match is between its owner and equals: the owner sits, removes nobody, cannot cancel once
    # anybody has started, and any player may ask for a rematch. The other kind is organised.
    is_match: bool


KINDS: dict[str, Kind] = {
    Contest.Kind.DUEL: Kind("Duel", 2, 5, Challenge.Play.SEALED, timedelta(days=3), True),
    Contest.Kind.TOURNAMENT: Kind(
        "Tournament", 500, 30, Challenge.Play.OPEN, timedelta(days=3), False
    ),
}
