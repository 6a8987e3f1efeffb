"""What has happened to a player, for their clients to read in order."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from core import sql
from events.models import Event

KEPT_FOR = timedelta(days=30)


def notify(player_ids: Collection[int], event_type: str, data: dict[str, object]) -> None:
    """Call it late in the transaction that is the cause: after its other locks but the boards'."""
    if player_ids:
        # Held to the commit, so that events commit in the order of their ids and none is skipped.
        sql.lock("events")
        Event.objects.bulk_create(
            Event(player_id=player_id, type=event_type, data=data)
            for player_id in sorted(player_ids)
        )


def events_after(*, player_id: int, after: int, limit: int) -> tuple[list[Event], bool]:
    """The next events, and whether there are more."""
    own = Event.objects.filter(player_id=player_id, at__gt=timezone.now() - KEPT_FOR)
    found = list(own.filter(pk__gt=after).order_by("pk")[: limit + 1])
    return found[:limit], len(found) > limit


def clear_old_events() -> None:
    Event.objects.filter(at__lte=timezone.now() - KEPT_FOR).delete()
