"""The review queue's second list: top daily results that look copied or computed."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from accounts.models import Player
from challenges.oversight import moderation
from challenges.oversight.suspects import TOP, suspects
from dashboard import cells
from dashboard.acts import Act
from dashboard.pages.games import PLAYER_ACTS, VOID, Games
from games.models import Game

CLEAR = Act(
    name="clear",
    label="Clear",
    effect="The result stays ranked, and leaves this list.",
    run=lambda game, order: moderation.clear_suspicion(
        game_id=game.pk, by=order.by, reason=order.reason
    ),
    removes=True,
)


def evidence_of(game: Game) -> str:
    found, facts = game.suspicion, []
    if found.is_solvers_line:
        facts.append(f"All {game.move_count} moves are the solver’s line.")
    if found.same_as:
        earlier = cells.link("games", found.same_as, f"game {found.same_as}")
        facts.append(format_html("The same log as {}, an earlier player’s.", earlier))
    if found.is_quick_par:
        pace, hold = cells.pace_of(game), settings.MIN_MS_PER_MOVE
        facts.append(f"Par in the first game, at {pace} a move; under {hold} ms is held.")
    return format_html_join("", "<div>{}</div>", ([fact] for fact in facts))


def listed_suspects() -> QuerySet[Game]:
    return suspects().select_related("player", "challenge", "suspicion")


class Suspects(Games):
    slug = "suspects"
    title = "Suspicious results"
    note = (
        f"Wins in a daily’s top {TOP} that look copied or computed. They are not held. "
        "Two people can find one line, above all a short one."
    )
    when_empty = "No top result looks copied or computed."
    part_of = ("games", "This game is not among the suspicious results.")
    acts = (CLEAR, replace(VOID, removes=True), *PLAYER_ACTS)
    list_display = ["game", "played_by", "deal", "result", "time", "evidence"]
    list_filter = Games.list_filter[1:]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return listed_suspects()

    def evidence(self, game: Game) -> str:
        return evidence_of(game)

    def details(self, row: Game, viewer: Player) -> dict[str, Any]:
        details = super().details(row, viewer)
        return details | {"facts": {"Evidence": evidence_of(row), **details["facts"]}}
