"""What a search box's text means."""

from allauth.account.models import EmailAddress
from django.db.models import Q

from accounts.models import Player
from accounts.names import name_key, spelling_key
from dashboard.lists import read_id
from dashboard.roles import is_operator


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


def with_id(kind: str, term: str, *, field: str = "pk") -> Q:
    """An id as `3` or `#3`, or as the pages write it: `Game 3`."""
    pk = read_id(term.lower().removeprefix(kind).lstrip().removeprefix("#"))
    return Q(**{field: pk}) if pk else Q(pk__in=[])


def of_player_named(field: str, term: str) -> Q:
    # Looked up first, so that the list's own query is a plain use of an index.
    named = Player.objects.named(term).values_list("pk", flat=True)
    return Q(**{f"{field}__in": list(named)})
