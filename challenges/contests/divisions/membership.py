"""Joining and leaving the divisions, and where a player stands in them."""

from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from accounts.locks import lock_caller
from accounts.models import Player
from challenges.contests.divisions import groups
from challenges.contests.divisions.judging import awaiting_judgement, judge, new_lot
from challenges.contests.divisions.ladder import LOWEST
from challenges.contests.divisions.models import WEEK, Member, Placing
from challenges.contests.stock import ask_for_more_deals
from core.errors import Refusal


class Membership(NamedTuple):
    tier: int | None
    contest: UUID | None
    leaving: bool
    starts_on: date | None
    last_week: Placing | None


def membership_of(player_id: int) -> Membership:
    _catch_up(player_id)
    monday = groups.this_monday()
    # Before the placings, since the draw swaps `due` for one: the reverse could find neither.
    member = Member.objects.filter(pk=player_id).first()
    lately = Placing.objects.filter(player_id=player_id, monday__gte=monday - WEEK)
    placings = {each.monday: each for each in lately.select_related("division")}
    last_week = placings.get(monday - WEEK)
    if member and (placing := placings.get(monday)):
        group = placing.division
        return Membership(group.tier, group.pk, not member.stays, None, last_week)
    if member and member.due:
        return Membership(member.tier, None, False, max(member.due, monday), last_week)
    return Membership(None, None, False, None, last_week)


def join(*, player_id: int) -> None:
    """Joining again changes nothing, but takes back leaving."""
    _catch_up(player_id)
    with transaction.atomic():
        groups.lock_groups()
        lock_caller(player_id)
        monday, fresh = groups.this_monday(), {"tier": LOWEST, "stays": True}
        member = Member.objects.get_or_create(player_id=player_id, defaults=fresh)[0]
        has_group = Placing.objects.filter(player_id=player_id, result="").exists()
        member.stays = True
        if not has_group and not member.due and member.tier > LOWEST:
            member.due, member.lot = monday + WEEK, new_lot()
        member.save()
        if not has_group and not member.due:
            _seat_at_once(player_id, monday)


def leave(*, player_id: int) -> None:
    """A player who has a group plays it out."""
    _catch_up(player_id)
    with transaction.atomic():
        lock_caller(player_id)
        Member.objects.filter(pk=player_id).update(stays=False, due=None)


def _seat_at_once(player_id: int, monday: date) -> None:
    smallest = groups.groups_with_room(monday).exclude(contest__seats__player=player_id).first()
    if not (smallest and groups.add_to_group([player_id], smallest)):
        groups.make_group([player_id], monday=monday, tier=LOWEST, may_use_reserve=True)
        ask_for_more_deals()


def _catch_up(player_id: int) -> None:
    """So that Monday's news needs no worker."""
    if Player.objects.filter(pk=player_id, is_guest=True).exists():
        raise Refusal("guest_account", "The divisions are for accounts. Register first.")
    for division in awaiting_judgement().filter(placings__player_id=player_id):
        judge(division)
