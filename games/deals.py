"""Random deals that are proven winnable, and the public stock of them for free play."""

import secrets
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from core import sql
from games.difficulty import DIFFICULTIES, Difficulty
from games.engine.cards import Deck, shuffle
from games.engine.rules import VARIANTS
from games.models import FreeDeal

if TYPE_CHECKING:
    from games.solver.rating import Rating

# Then the worker turns to its other jobs.
LONGEST_RUN_SECONDS = 2
# So many of each variant and difficulty are made at once, and the rest in a short run each minute.
FIRST_FREE_DEALS = 20
RENEWED_AFTER = timedelta(days=30)
# Short enough to type, and never as long as the seed of a daily or a contest.
_FREE_SEED_BYTES = 5


def proven_deal(name: str, difficulty: Difficulty, *, seed_bytes: int) -> tuple[str, "Rating"]:
    """A random seed and its rating. For a worker only."""
    from games.solver.rating import pick_deal  # Loads numba, which web processes do without.

    variant, seeds = VARIANTS[name], []

    def next_deck() -> Deck:
        seeds.append(secrets.token_hex(seed_bytes))
        return shuffle(seeds[-1], variant.decks)

    index, rating = pick_deal(variant, iter(next_deck, ()), difficulty)
    return seeds[index], rating


def count_by_class(deals: QuerySet[Any]) -> dict[tuple[str, Difficulty], int]:
    """By variant and difficulty."""
    rows = deals.values_list("variant", "difficulty").annotate(deals=Count("pk"))
    found = {(variant, difficulty): count for variant, difficulty, count in rows}
    return {
        (variant, difficulty): found.get((variant, difficulty), 0)
        for difficulty in DIFFICULTIES
        for variant in VARIANTS
    }


def free_deals(*, variant: str, difficulty: str | None, limit: int) -> list[FreeDeal]:
    deals = FreeDeal.objects.filter(variant=variant)
    return list(
        (deals.filter(difficulty=difficulty) if difficulty else deals).order_by("?")[:limit]
    )


def rating_in_stock(*, variant: str, seed: str) -> dict[str, Any]:
    """A free deal's par and difficulty, or nothing for any other seed."""
    found = FreeDeal.objects.filter(variant=variant, seed=seed).values("par", "difficulty")
    return dict(found.first() or {})


def fill_free_stock(*, up_to: int) -> bool:
    """Deal for a short while, the scarcest first. Says whether there is more to do."""
    stop_at = monotonic() + LONGEST_RUN_SECONDS
    while _add_scarcest(up_to):
        if monotonic() >= stop_at:
            return True
    return False


@transaction.atomic
def _add_scarcest(up_to: int) -> bool:
    if not sql.try_lock("free stock"):
        return False
    stale = Q(made_at__lte=timezone.now() - RENEWED_AFTER)
    levels = count_by_class(FreeDeal.objects.exclude(stale))
    (variant, difficulty), level = min(levels.items(), key=lambda item: item[1])
    if level >= up_to:
        return False
    seed, rating = proven_deal(variant, difficulty, seed_bytes=_FREE_SEED_BYTES)
    made = {"variant": variant, "difficulty": rating.difficulty}
    FreeDeal.objects.create(**made, seed=seed, par=len(rating.line.split()))
    # An old deal goes only as a new one comes, so that stopped workers never empty the stock.
    FreeDeal.objects.filter(pk__in=FreeDeal.objects.filter(stale, **made)[:1]).delete()
    return True
