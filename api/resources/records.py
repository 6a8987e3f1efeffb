"""Results added up: a league's table, and two players' record against each other."""

from calendar import monthrange
from datetime import date, timedelta

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Player
from accounts.tokens import READ
from api.access import Access
from api.fields import Extended, Shape
from api.paging import page_of
from api.params import read_date, read_id, read_month, read_week
from api.resource import Resource
from api.resources.leagues import LEAGUE
from api.resources.players import PLAYER
from api.schema import PAGING, example, operation, page_shape, parameter
from api.shapes import PlayerName
from challenges.contests.ending import settle_for
from challenges.daily.league_table import league_table
from challenges.oversight.head_to_head import record_in_contests, record_in_dailies
from challenges.scoring import ALL_TIME
from core.errors import Refusal
from leaderboards.leagues import member_ids

PERIOD = parameter(
    "period", "query", "A date or `today`, `2026-W52`, `2026-12` or `all-time`.", default="today"
)


@example(
    {
        "rank": 1,
        "player": {"id": "17", "name": "Sphinx"},
        "points": 131,
        "variants": {"pyramid": 98, "triangle": 33},
    }
)
class LeagueStanding(Shape):
    rank = serializers.IntegerField()
    player = PlayerName()
    points = serializers.IntegerField()
    variants = serializers.DictField(child=serializers.IntegerField(), help_text="Points in each.")


class Record(Shape):
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    tied = serializers.IntegerField()


class HeadToHead(Shape):
    dailies = Record()
    duels = Record()
    races = Record()


def _dates_of(period: str) -> tuple[date, date]:
    if period == ALL_TIME:
        return date.min, date.max
    if "W" in period:
        monday = read_week(period)
        return monday, monday + timedelta(days=6)
    if period.count("-") == 1:
        first = read_month(period)
        return first, first.replace(day=monthrange(first.year, first.month)[1])
    day = read_date(period, today_allowed=True)
    return day, day


class LeagueStandings(Resource):
    @operation(
        "list_league_standings",
        Access((READ,)),
        parameters=[LEAGUE, PERIOD, *PAGING],
        answers={200: page_shape(LeagueStanding)},
    )
    def get(self, request: Request, league: str) -> Response:
        """A league's table over all daily variants, best first.

        A date's is provisional until it is final, and a longer period adds up its final days. A
        day counts only for those who joined before it closed. Members with no points are left out.
        """
        league_id = read_id(league)
        member_ids(league_id=league_id, asked_by=self.player_id)
        first, last = _dates_of(request.GET.get("period") or "today")
        rows = [
            Extended(row, place=place, player={"id": row.player_id, "name": row.name})
            for place, row in enumerate(league_table(league_id=league_id, first=first, last=last))
        ]
        return Response(page_of(request, LeagueStanding, rows, key=lambda row: row.place))


class HeadToHeads(Resource):
    @operation("get_head_to_head", Access((READ,)), parameters=[PLAYER], answers={200: HeadToHead})
    def get(self, request: Request, player: str) -> Response:
        """Your record against a player, over what is final and you both played."""
        pair = self.player_id, read_id(player)
        if not Player.objects.filter(pk=pair[1], banned_at=None).exists():
            raise Refusal("not_found", "There is no such player.")
        if pair[0] == pair[1]:
            raise Refusal("invalid", "A head-to-head record needs another player.")
        settle_for(self.player_id)
        records = {
            "dailies": record_in_dailies(*pair),
            "duels": record_in_contests(*pair, kind="duel"),
            "races": record_in_contests(*pair, kind="race"),
        }
        return Response(HeadToHead(records).data)
