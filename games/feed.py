"""The change feed. Changes are numbered per player under the player's lock, so they commit
in the order of their numbers and a reader can skip none."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F, Max, QuerySet

from games.models import FeedEpoch, Game


class FeedCursor(NamedTuple):
    player_id: int
    epoch: str
    change: int

    def resumed(self, given: "FeedCursor | None") -> int:
        """Where to go on from. One from before a restore, or from a merged guest, says nothing."""
        return given.change if given and given[:2] == self[:2] else self.change


def present_epoch() -> str:
    return str(FeedEpoch.objects.last() or "")


def changes_since(
    *, player_id: int, cursor: FeedCursor | None, limit: int
) -> tuple[list[Game], FeedCursor, bool]:
    """The next games, the cursor after them, and whether there are more."""
    start = FeedCursor(player_id, present_epoch(), 0)
    after = start.resumed(cursor)
    changed = Game.objects.filter(player_id=player_id, change__gt=after).order_by("change")
    found = list(changed.select_related("challenge")[: limit + 1])
    games = found[:limit]
    last = games[-1].change if games else after
    return games, start._replace(change=last), len(found) > limit


def save_changes(*, player_id: int, games: Iterable[Game]) -> None:
    """Store games' new standing, and put them at the end of the locked player's feed."""
    games = sorted(games, key=lambda game: game.change)
    for change, game in enumerate(games, start=_last_change(player_id) + 1):
        game.change = change
    Game.objects.bulk_update(games, ["change", "standing", "rankable"], batch_size=200)


def give_games(*, games: QuerySet[Game], to_id: int) -> None:
    """Move one player's games, in their order, to the end of another's feed. Both are locked."""
    games.update(player_id=to_id, change=F("change") + _last_change(to_id))


def _last_change(player_id: int) -> int:
    return Game.objects.filter(player_id=player_id).aggregate(last=Max("change"))["last"] or 0
