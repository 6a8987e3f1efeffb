"""How the kinds of contest differ."""

from dataclasses import dataclass
from datetime import timedelta

from challenges.contests.divisions.ladder import GROUP_SIZE
from challenges.contests.models import Contest
from challenges.models import Challenge
from games.engine.rules import VARIANTS


@dataclass(frozen=True)
class Kind:
    title: str
    most_seats: int
    most_rounds: int
    usual_play: str
    usual_length: timedelta
    # A match is between its owner and equals: the owner sits, removes nobody, cannot cancel once
    # anybody has started, and any player may ask for a rematch. The others are organised.
    is_match: bool


_OPEN, _SEALED = Challenge.Play.OPEN, Challenge.Play.SEALED
KINDS: dict[str, Kind] = {
    Contest.Kind.DUEL: Kind("Duel", 2, 5, _SEALED, timedelta(days=3), True),
    Contest.Kind.TOURNAMENT: Kind("Tournament", 500, 30, _OPEN, timedelta(days=3), False),
    Contest.Kind.RACE: Kind("Race", 8, 1, _SEALED, timedelta(minutes=5), True),
    Contest.Kind.DIVISION: Kind("Division", GROUP_SIZE, 7, _SEALED, timedelta(weeks=1), False),
}
MADE_BY_PLAYERS = [kind for kind in KINDS if kind != Contest.Kind.DIVISION]

RACE_STARTS_WITHIN = timedelta(hours=1)
RACE_COUNTDOWN = timedelta(seconds=3)
RACE_AFTER_FIRST_WIN = timedelta(seconds=30)
DIVISION_ROUNDS_COUNTED = 5


def race_length(variant: str) -> timedelta:
    usual = KINDS[Contest.Kind.RACE].usual_length
    return usual if VARIANTS[variant].decks == 1 else 3 * usual
