from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.tokens import READ
from api.access import Access
from api.fields import Shape
from api.paging import read_cursor, read_limit, sign_cursor
from api.resource import Resource
from api.schema import LIMIT, example, operation, parameter
from challenges.contests.ending import settle_for
from events.notices import events_after
from games.feed import FeedCursor, present_epoch


@example(
    {
        "id": "412",
        "type": "contest.invited",
        "at": "2026-12-25T09:30:00Z",
        "data": {"contest": "3f0c2a9e-7b1d-4e55-8c0a-6d2e9b7f1a34"},
    }
)
class Event(Shape):
    id = serializers.CharField()
    type = serializers.CharField(
        help_text="`contest.invited`, `.opened`, `.final` or `.cancelled`; more may be added."
    )
    at = serializers.DateTimeField()
    data = serializers.DictField(help_text="`contest` is a contest's id.")  # type: ignore[assignment]


class EventFeed(Shape):
    results = Event(many=True)
    cursor = serializers.CharField(help_text="Keep it, and send it as `after` next time.")
    more = serializers.BooleanField()


class OwnEvents(Resource):
    @operation(
        "list_events",
        Access((READ,)),
        parameters=[parameter("after", "query", "The last answer's `cursor`."), LIMIT],
        answers={200: EventFeed},
        errors=["bad_cursor"],
    )
    def get(self, request: Request) -> Response:
        """What has happened to you since a cursor, oldest first. Events are kept for 30 days."""
        given = request.GET.get("after")
        start = FeedCursor(self.player_id, present_epoch(), 0)
        after = start.resumed(FeedCursor(*read_cursor("events", given)) if given else None)
        settle_for(self.player_id)
        events, more = events_after(
            player_id=self.player_id, after=after, limit=read_limit(request)
        )
        cursor = sign_cursor("events", start._replace(change=events[-1].pk if events else after))
        return Response(EventFeed({"results": events, "cursor": cursor, "more": more}).data)
