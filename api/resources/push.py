from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.tokens import ACCOUNT
from api.access import OWNER, OWNER_EVEN_IF_BANNED
from api.fields import Count, Shape, Text
from api.resource import Resource
from api.schema import example, operation
from core.outgoing import MAX_URL_LENGTH
from events.models import Subscription
from events.push.protocol import public_key
from events.push.subscriptions import subscribe


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: object) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class PushChoices(Shape):
    endpoint = Text(max_length=MAX_URL_LENGTH)
    time_zone = Text(max_length=64, help_text="An IANA name.")
    reminder_hour = Count(
        max_value=23, allow_null=True, default=18, help_text="In that zone. Null for no reminder."
    )
    invitations = Flag(default=True)
    results = Flag(default=True, help_text="Of finished contests.")


class PushKeys(Shape):
    p256dh = Text(max_length=100)
    auth = Text(max_length=100)


@example(
    {
        "endpoint": "https://push.example/5f0c4a55",
        "keys": {"p256dh": "BNcR…", "auth": "tBHI…"},
        "time_zone": "Europe/Athens",
        "reminder_hour": 18,
    }
)
class PushRequest(PushChoices):
    """`endpoint` and `keys` are as a browser's `PushSubscription.toJSON()` gives them."""

    keys = PushKeys()


class PushSubscription(PushChoices):
    token = serializers.CharField(source="token_id", help_text="The id of the device's token.")
    next_reminder_at = serializers.DateTimeField(source="remind_at", allow_null=True)


class PushState(Shape):
    public_key = serializers.CharField(help_text="The `applicationServerKey`, in base64url.")
    subscription = PushSubscription(allow_null=True)


def _answer(subscription: Subscription | None) -> Response:
    return Response(PushState({"public_key": public_key(), "subscription": subscription}).data)


class OwnPush(Resource):
    @operation("get_push", OWNER, answers={200: PushState})
    def get(self, request: Request) -> Response:
        """The key to subscribe with, and this device's subscription."""
        return _answer(Subscription.objects.filter(pk=self.require(ACCOUNT).token_id).first())

    @operation(
        "subscribe_to_push",
        OWNER,
        body=PushRequest,
        answers={200: PushState},
        errors=["bad_address", "bad_time_zone", "limit_reached"],
    )
    def put(self, request: Request) -> Response:
        """Turn web push on for this device, or change what it gets.

        The subscription ends with the token.
        """
        caller, fields = self.require(ACCOUNT), self.read_body(PushRequest)
        return _answer(subscribe(player_id=caller.player_id, token_id=caller.token_id, **fields))

    @operation("unsubscribe_from_push", OWNER_EVEN_IF_BANNED, answers={204: None})
    def delete(self, request: Request) -> Response:
        """Turn web push off for this device, and drop what waits to be sent to it."""
        Subscription.objects.filter(pk=self.require(ACCOUNT).token_id).delete()
        return Response(status=204)
