from collections.abc import Iterable, Iterator
from typing import Any

from allauth.mfa.models import Authenticator
from django.db.models import F
from django.http import HttpRequest, StreamingHttpResponse
from oauth2_provider.models import Application, RefreshToken
from rest_framework import serializers

from accounts.models import Follow, Player
from accounts.models import Token as StoredToken
from accounts.tokens import ACCOUNT
from api.fields import Shape
from api.resource import OWNER, to_json
from api.resources.analyses import analysis_json
from api.resources.leagues import League, league_json, own_leagues
from api.resources.me import AccountResource, Profile, profile_json
from api.resources.saves import Save, save_json
from api.resources.stats import Stats, stats_json
from api.resources.tokens import Token, token_json
from api.schema import operation
from api.shapes import Game, PlayerBrief, game_json, player_json
from challenges.models import Attempt, AuditRecord
from challenges.scoring import order_of
from core.limits import Limit
from games import models
from leaderboards.models import Entry

EXPORTS = Limit("exports", 20, 3600)


def _objects() -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField())


class Export(Shape):
    profile = Profile()
    stats = Stats()
    games = Game(many=True)
    saves = Save(many=True)
    tokens = Token(many=True)
    following = PlayerBrief(many=True)
    leagues = League(many=True)
    attempts = _objects()
    entries = _objects()
    analyses = _objects()
    moderation = _objects()
    authorized_apps = _objects()
    registered_apps = _objects()
    second_factors = _objects()


class OwnExport(AccountResource):
    @operation("export_account", OWNER, answers={200: Export})
    def get(self, request: HttpRequest) -> StreamingHttpResponse:
        """All that is stored about you, as one streamed JSON document."""
        EXPORTS.spend(self.player_id)
        player = self.player()
        head = {"profile": profile_json(player, with_email=True), "stats": stats_json(player.pk)}
        document = _document(head, _lists(player, self.require(ACCOUNT).token_id))
        response = StreamingHttpResponse(document, content_type="application/json")
        response["Content-Disposition"] = 'attachment; filename="pyramid-daily.json"'
        return response


def _lists(player: Player, token_id: int) -> dict[str, Iterable[Any]]:
    def own(model: Any) -> Any:
        return model.objects.filter(player=player).order_by("pk")

    follows = Follow.objects.filter(follower=player).select_related("followed")
    return {
        "games": (
            {**game_json(game), "arrived_at": game.arrived_at}
            for game in own(models.Game).iterator()
        ),
        "saves": map(save_json, own(models.Save)),
        "tokens": (token_json(token, token_id) for token in own(StoredToken)),
        "following": (player_json(follow.followed) for follow in follows),
        "leagues": (league_json(league, with_code=True) for league in own_leagues(player.pk)),
        "attempts": own(Attempt)
        .values(
            "started_at",
            "held",
            "points",
            variant=F("challenge__variant"),
            date=F("challenge__date"),
        )
        .iterator(),
        "entries": map(_entry_json, own(Entry).select_related("board").iterator()),
        "analyses": (
            {**analysis_json(each), "variant": each.variant, "deck": each.deck, "moves": each.moves}
            for each in own(models.Analysis).iterator()
        ),
        "moderation": own(AuditRecord).values("at", "action", "subject", "reason"),
        "authorized_apps": RefreshToken.objects.filter(user=player, revoked=None).values(
            "created", app=F("application__name"), scope=F("access_token__scope")
        ),
        "registered_apps": Application.objects.filter(user=player).values(
            "name", "client_id", "client_type", "redirect_uris", "created"
        ),
        "second_factors": Authenticator.objects.filter(user=player).values("type", "created_at"),
    }


def _entry_json(entry: Entry) -> dict[str, Any]:
    return {
        "board": entry.board.name,
        **order_of(entry.board).fields(entry.score),
        "achieved_at": entry.achieved_at,
    }


def _document(head: dict[str, Any], lists: dict[str, Iterable[Any]]) -> Iterator[bytes]:
    pending = bytearray(to_json(head).removesuffix(b"}"))
    for name, items in lists.items():
        pending += b',\n"%s":[' % name.encode()
        for index, item in enumerate(items):
            pending += (b",\n" if index else b"\n") + to_json(item)
            if len(pending) > 64 * 1024:
                yield bytes(pending)
                pending.clear()
        pending += b"]"
    yield bytes(pending + b"}\n")
