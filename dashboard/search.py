"""What a search box's text means."""

import re
from uuid import UUID

from allauth.account.models import EmailAddress
from django.db.models import Q

from accounts.models import Player
from accounts.names import name_key, spelling_key
from challenges.contests.models import Contest, Seat
from challenges.models import Challenge
from dashboard.lists import read_id
from dashboard.roles import is_operator
from leaderboards.models import League


def players_matching(term: str, viewer: Player) -> Q:
    """An id or the start of a name, a "whole name", a *part of one, or an email address."""
    if term.startswith("*"):
        return Q(name_key__contains=name_key(term.strip("*")))
    if len(term) > 2 and term[0] == term[-1] == '"':
        return Q(pk__in=Player.objects.named(term[1:-1]))
    found = Q(name_key__startswith=name_key(term)) | Q(name_key=spelling_key(term))
    found |= with_id("player", term)
    if "@" in term and is_operator(viewer):
        # A player's own row has the primary address only, and not one that awaits confirmation.
        owners = EmailAddress.objects.filter(email=term.lower()).values_list("user", flat=True)
        return found | Q(pk__in=list(owners))
    return found


def contests_matching(term: str) -> Q:
    """An id, `player 3`, `league 3`, part of its or its league's name, or a player's whole name."""
    if contest_id := read_uuid(term):
        return Q(pk=contest_id)
    if re.fullmatch(r"league\s*#?[0-9]+", term.lower()):
        return with_id("league", term, field="league")
    if re.fullmatch(r"player\s*#?[0-9]+", term.lower()):
        return _involving(with_id("player", term))
    leagues = League.objects.filter(name__icontains=term)
    named = _involving(of_player_named("pk", term))
    return Q(name__icontains=term) | Q(league__in=leagues) | named


def _involving(who: Q) -> Q:
    players = Player.objects.filter(who)
    seats = Seat.objects.filter(player__in=players).values("contest")
    return Q(pk__in=seats.union(Contest.objects.filter(owner__in=players).values("pk")))


def in_contest(term: str) -> Q:
    """The games of the contest with this id."""
    if contest_id := read_uuid(term):
        rounds = Challenge.objects.filter(contest=contest_id).values_list("pk", flat=True)
        return Q(challenge__in=list(rounds))
    return Q(pk__in=[])


def read_uuid(term: str) -> UUID | None:
    """A contest's id, alone or as the audit log writes it, after its kind."""
    found = re.fullmatch(
        r"(?:[a-z]+ +)?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})", term.lower()
    )
    return UUID(found[1]) if found else None


def with_id(kind: str, term: str, *, field: str = "pk") -> Q:
    """An id as `3` or `#3`, or as the pages write it: `Game 3`."""
    pk = read_id(term.lower().removeprefix(kind).lstrip().removeprefix("#"))
    return Q(**{field: pk}) if pk else Q(pk__in=[])


def of_player_named(field: str, term: str) -> Q:
    # Looked up first, so that the list's own query is a plain use of an index.
    named = Player.objects.named(term).values_list("pk", flat=True)
    return Q(**{f"{field}__in": list(named)})
