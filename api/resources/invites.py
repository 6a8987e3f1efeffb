from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.signup import typed_code
from api.access import PUBLIC
from api.fields import Shape
from api.resource import Resource
from api.schema import example, operation, parameter
from api.shapes import PlayerName
from challenges.contests.finding import SEATED
from challenges.contests.seats import contest_with_code
from core.errors import Refusal
from leaderboards.leagues import MAX_MEMBERS
from leaderboards.models import League


@example(
    {
        "kind": "league",
        "name": "Night shift",
        "owner": {"id": "17", "name": "Sphinx"},
        "players": 12,
        "full": False,
    }
)
class Invitation(Shape):
    """The last four fields are a contest's alone."""

    kind = serializers.CharField(help_text="`league`, or a kind of contest.")
    name = serializers.CharField()
    owner = PlayerName(allow_null=True)
    players = serializers.IntegerField()
    full = serializers.BooleanField()
    state = serializers.CharField(required=False)
    play = serializers.CharField(required=False)
    variants = serializers.ListField(required=False, child=serializers.CharField())
    closes_at = serializers.DateTimeField(required=False)


class Invitations(Resource):
    @operation(
        "get_invitation",
        PUBLIC,
        parameters=[parameter("code", "path", example="7KQ2XD9MW4BT")],
        answers={200: Invitation},
    )
    def get(self, request: Request, code: str) -> Response:
        """What an invite code leads to. Joins nothing."""
        return Response(Invitation(_league(code) or _contest(code)).data)


def _league(code: str) -> dict[str, object] | None:
    league = League.objects.filter(invite_code=typed_code(code)).first()
    if league is None:
        return None
    return {
        "kind": "league",
        "name": league.name,
        "owner": league.owner,
        "players": league.memberships.filter(player__banned_at=None).count(),
        "full": league.memberships.count() >= MAX_MEMBERS,
    }


def _contest(code: str) -> dict[str, object]:
    contest = contest_with_code(code)
    if contest is None:
        raise Refusal("not_found", "This invite leads nowhere. It may have been replaced.")
    return {
        "kind": contest.kind,
        "name": contest.name,
        "owner": contest.owner,
        "players": contest.seats.filter(status=SEATED, player__banned_at=None).count(),
        "full": contest.is_full,
        "state": contest.state,
        "play": contest.play,
        "variants": contest.rounds.order_by("round").values_list("variant", flat=True),
        "closes_at": contest.closes_at,
    }
