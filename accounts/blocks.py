"""Who has blocked whom. The blocked player is never told."""

from collections.abc import Collection

from accounts.locks import lock_pair
from accounts.models import Block
from core.errors import Refusal

MAX_BLOCKED = 1000


def add_block(*, blocker_id: int, blocked_id: int) -> None:
    """In a transaction, for which it locks both."""
    lock_pair(blocker_id, blocked_id, verb="block")
    others = Block.objects.filter(blocker_id=blocker_id).exclude(blocked_id=blocked_id)
    if others.count() >= MAX_BLOCKED:
        raise Refusal("limit_reached", f"A player may block at most {MAX_BLOCKED} others.")
    Block.objects.get_or_create(blocker_id=blocker_id, blocked_id=blocked_id)


def those_who_block(player_id: int, *, among: Collection[int]) -> set[int]:
    blocks = Block.objects.filter(blocked_id=player_id, blocker__in=among)
    return set(blocks.values_list("blocker", flat=True))


def move_blocks(*, from_id: int, to_id: int) -> None:
    """Give a merged guest's blocks, and those against it, to the account. Both are locked."""
    for side, other in (("blocker_id", "blocked_id"), ("blocked_id", "blocker_id")):
        already = Block.objects.filter(**{side: to_id}).values(other)
        guests = Block.objects.filter(**{side: from_id}).exclude(**{other: to_id})
        guests.exclude(**{f"{other}__in": already}).update(**{side: to_id})
