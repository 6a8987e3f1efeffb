"""Who is staff, and what each role may see and do."""

from enum import StrEnum

from allauth.mfa.models import Authenticator
from django.db import transaction
from django.http import HttpRequest

from accounts.locks import lock_players
from accounts.models import Player
from challenges.oversight.moderation import audit
from core.errors import Refusal


class Role(StrEnum):
    PLAYER = "player"
    MODERATOR = "moderator"
    OPERATOR = "operator"


def role_of(player: Player) -> Role:
    if not player.is_staff or not player.is_active or player.banned_at:
        return Role.PLAYER
    return Role.OPERATOR if player.is_superuser else Role.MODERATOR


def is_operator(player: Player) -> bool:
    return role_of(player) == Role.OPERATOR


def staff_member(request: HttpRequest) -> Player:
    """Who is behind a request that the site has let in."""
    assert isinstance(request.user, Player)
    return request.user


def may_act_on(by: Player, owner: Player | None) -> bool:
    if role_of(by) == Role.MODERATOR:
        return owner is None or not owner.is_staff
    return is_operator(by)


@transaction.atomic
def set_role(*, player_id: int, role: Role, by: Player | None, reason: str = "") -> bool:
    """False if the player had the role already."""
    lock_players([player_id])
    player = Player.objects.get(pk=player_id)
    flags = {"is_staff": role != Role.PLAYER, "is_superuser": role == Role.OPERATOR}
    if all(getattr(player, flag) == value for flag, value in flags.items()):
        return False
    if player == by:
        # So the dashboard can never be left without an operator.
        raise Refusal("forbidden", "Only another operator can change your role.")
    if role != Role.PLAYER and (player.is_guest or player.is_demo or player.banned_at):
        raise Refusal("invalid", "Guests, demo players and banned players cannot be staff.")
    Player.objects.filter(pk=player_id).update(**flags)
    action = "remove role" if role == Role.PLAYER else f"make {role}"
    audit(by=by, action=action, subject=f"player {player_id}", player_id=player_id, reason=reason)
    return True


@transaction.atomic
def reset_two_factor(*, player_id: int, by: Player, reason: str = "") -> bool:
    """For a lost device. False if the player had no second factor."""
    if player_id == by.pk:
        # The account pages ask for the password first; a stolen session must not get round that.
        raise Refusal("forbidden", "Change your own under “Two-factor login” in your menu.")
    removed, _ = Authenticator.objects.filter(user_id=player_id).delete()
    if removed:
        subject = f"player {player_id}"
        audit(by=by, action="reset two-factor", subject=subject, player_id=player_id, reason=reason)
    return bool(removed)
