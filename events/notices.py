"""What has happened to a player, for their clients to read in order."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

import orjson
from django.utils import timezone

from core import sql
from events.models import Event
from events.wire import wake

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
        wake(player_ids)


def copy_events(*, from_id: int, to_id: int) -> None:
    """Give a merged guest's events new places after the account's, but for those that it has."""
    own = list(Event.objects.filter(player_id=to_id).values_list("type", "data"))
    guests = Event.objects.filter(player_id=from_id).order_by("pk")
    if news := [event for event in guests if (event.type, event.data) not in own]:
        sql.lock("events")
        Event.objects.bulk_create(
            Event(player_id=to_id, type=each.type, data=each.data, at=each.at) for each in news
        )
        wake([to_id])


def events_after(*, player_id: int, after: int, limit: int) -> tuple[list[Event], bool]:
    """The next events, and whether there are more."""
    own = Event.objects.filter(player_id=player_id, at__gt=timezone.now() - KEPT_FOR)
    found = list(own.filter(pk__gt=after).order_by("pk")[: limit + 1])
    return found[:limit], len(found) > limit


def events_after_each(
    places: Collection[tuple[int, int]], limit: int
) -> dict[tuple[int, int], list[Event]]:
    """`events_after` for many pairs of a player and an id, in one query."""
    rows = sql.rows(
        """
        SELECT player, after, id, type, data::text, at
        FROM unnest(%(players)s::bigint[], %(afters)s::bigint[]) AS place (player, after),
        LATERAL (
            SELECT id, type, data, at FROM events_event
            WHERE player_id = player AND (player_id, id) > (player, after) AND at > %(oldest)s
            ORDER BY id LIMIT %(limit)s
        ) event
        ORDER BY id
        """,
        players=[player_id for player_id, _ in places],
        afters=[after for _, after in places],
        oldest=timezone.now() - KEPT_FOR,
        limit=limit,
    )
    found = defaultdict(list)
    for player_id, after, pk, event_type, data, at in rows:
        found[player_id, after].append(
            Event(pk=pk, type=event_type, data=orjson.loads(data), at=at)
        )
    return found


def last_event_id() -> int:
    """Every event that is not committed yet will have a higher one."""
    return int(sql.row("SELECT coalesce(max(id), 0) FROM events_event")[0])


def skip_lost_ids() -> None:
    """After a restore, give out no id that a client may hold from the time since the backup.

    Ids go on from the clock's microseconds, which no count of events overtakes.
    """
    sql.write(
        """
        SELECT setval(name, greatest(nextval(name), %(microseconds)s::bigint))
        FROM pg_get_serial_sequence('events_event', 'id') AS name
        """,
        microseconds=int(timezone.now().timestamp() * 1e6),
    )


def clear_old_events() -> None:
    Event.objects.filter(at__lte=timezone.now() - KEPT_FOR).delete()
