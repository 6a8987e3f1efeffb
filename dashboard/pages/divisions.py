"""The divisions: a page of figures, and what other pages say of a group or a member."""

from typing import Any

from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from challenges.contests.divisions.groups import this_monday
from challenges.contests.divisions.ladder import TIERS, places_moving, zones
from challenges.contests.divisions.models import WEEK, Division, Member, Placing
from challenges.contests.models import Contest
from challenges.oversight.health import measure_draw
from dashboard import cells
from dashboard.pages.health import Tile, draw_tile
from dashboard.site import show


def divisions(request: HttpRequest) -> HttpResponse:
    monday = this_monday()
    by_tier = Division.objects.filter(monday=monday).values_list("tier")
    sizes = {
        tier: size for tier, *size in by_tier.annotate(Count("pk"), Sum("contest__seats_taken"))
    }
    placed = Placing.objects.filter(division__monday=monday - WEEK)
    moved = {
        (tier, result): players
        for tier, result, players in placed.values_list("division__tier", "result").annotate(
            Count("pk")
        )
    }
    groups, players = (sum(size[column] for size in sizes.values()) for column in (0, 1))
    from_the_top = sorted(TIERS, reverse=True)
    return show(
        request,
        "divisions",
        title="Divisions",
        tiles=[
            draw_tile(measure_draw()),
            Tile("Groups", f"{groups:,}", "good", "This week"),
            Tile("Players", f"{players:,}", "good", "Seated in those groups"),
        ],
        week=Division(monday=monday).week,
        last_week=Division(monday=monday - WEEK).week,
        sizes=[(TIERS[tier].name, *sizes.get(tier, (0, 0))) for tier in from_the_top],
        results=Placing.Result.labels,
        movement={
            TIERS[tier].name: [moved.get((tier, result), 0) for result in Placing.Result.values]
            for tier in from_the_top
        },
        unjudged=sum(moved.get((tier, ""), 0) for tier in TIERS),
    )


def group_facts(division: Division, *, players: int) -> dict[str, str]:
    facts = {
        "Tier": cells.tier(division.tier),
        "Judged": "Yes" if division.is_judged else "Not yet",
    }
    if _has_lines(division):
        facts["Places"] = "{} up, {} down".format(*places_moving(division.tier, players))
    return facts


def add_moves(division: Division, standings: list[dict[str, Any]]) -> None:
    """Give each row its zone or, once judged, its result, which later moderation leaves alone."""
    if _has_lines(division):
        heading = zones(division.tier, [row["rank"] for row in standings])
        for row, zone in zip(standings, heading, strict=True):
            row["move"] = zone
    else:
        results = dict(division.placings.values_list("player", "result"))
        for row in standings:
            row["move"] = results.get(row["player_id"])


def place_on_ladder(player_id: int) -> str:
    member = Member.objects.filter(pk=player_id).first()
    unjudged = Placing.objects.filter(player_id=player_id, result="").select_related("division")
    placing = unjudged.first()
    if member is None:
        return "Never joined"
    tier = cells.tier(member.tier)
    if placing:
        group = cells.link("contests", placing.division_id, f"{tier}, {placing.division.week}")
        return group if member.stays else format_html("{}, then leaving", group)
    return (
        f"{tier}, due in the draw of {member.due}"
        if member.due
        else f"Out, and would return to {tier}"
    )


def _has_lines(division: Division) -> bool:
    return not division.is_judged and division.contest.outcome != Contest.Outcome.CANCELLED
