"""Making the daily deals, each proven winnable, days before they open."""

import hmac
from datetime import date, timedelta
from itertools import count
from typing import Any, Literal

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from challenges.daily import clock
from challenges.daily.finding import dailies
from challenges.models import Challenge, DailyVariant, Heartbeat
from challenges.scoring import MOVES, TIME
from core import sql
from games.engine.cards import Deck, shuffle
from games.engine.rules import VARIANTS

DIFFICULTY_BY_WEEKDAY: tuple[Literal["easy", "medium", "hard"], ...] = (
    *("easy", "easy"),
    *("medium", "medium", "medium"),
    *("hard", "hard"),
)
# Clocks differ a little between machines, so a deal is fixed shortly before it opens.
FIXED_BEFORE_OPENING = timedelta(minutes=5)


def daily_variants() -> list[str]:
    chosen = dict(DailyVariant.objects.values_list("variant", "runs"))
    return [name for name in VARIANTS if chosen.get(name, name in settings.DAILY_VARIANTS)]


def last_fixed_day() -> date:
    """Deals up to this date can no longer be replaced or withdrawn."""
    return (timezone.now() + FIXED_BEFORE_OPENING).date()


def candidate_seed(variant: str, day: date, candidate: int) -> str:
    message = f"{variant}:{day}:{candidate}".encode()
    return hmac.digest(settings.DEAL_SECRET.encode(), message, "sha256")[:16].hex()


def keep_deals_ahead() -> None:
    """Make what is missing, today's first. Runs that overlap share the work."""
    today = clock.today()
    for ahead in range(settings.DAYS_AHEAD + 1):
        day = today + timedelta(days=ahead)
        for variant in _undealt(day):
            make_deal(variant, day)
        if day == today and not _undealt(day):
            Heartbeat(name=Heartbeat.TODAY_DEALT, at=timezone.now()).save()
    for challenge in Challenge.objects.filter(replacement_wanted=True, date__gte=today):
        _replace_deal(challenge)


@transaction.atomic
def make_deal(variant: str, day: date) -> None:
    if not sql.try_lock(f"deal {variant} {day}"):
        return
    if not Challenge.objects.filter(variant=variant, date=day).exists():
        create_daily(variant, day, **_choose_deal(variant, day, first_candidate=0))


def create_daily(variant: str, day: date, **deal: Any) -> Challenge:
    return Challenge.objects.create(
        kind=Challenge.Kind.DAILY,
        variant=variant,
        date=day,
        opens_at=clock.opens_at(day),
        closes_at=clock.closes_at(day),
        final_at=clock.final_at(day),
        moves_board=MOVES.board(variant, day),
        time_board=TIME.board(variant, day),
        **deal,
    )


def is_unfinished_daily(deck: Deck) -> bool:
    """Whether a daily that is not final has these ranks in this order."""
    ranks = [card[0] for card in deck]
    unfinished = dailies().filter(final_at__gt=timezone.now())
    return any(ranks == [card[0] for card in each.deal.deck] for each in unfinished)


def _undealt(day: date) -> list[str]:
    dealt = set(Challenge.objects.filter(date=day).values_list("variant", flat=True))
    return [variant for variant in daily_variants() if variant not in dealt]


def _replace_deal(challenge: Challenge) -> None:
    deal = _choose_deal(challenge.variant, challenge.day, first_candidate=challenge.candidate + 1)
    unchanged = Challenge.objects.filter(pk=challenge.pk, candidate=challenge.candidate)
    if not unchanged.filter(date__gt=last_fixed_day()).update(**deal, replacement_wanted=False):
        unchanged.update(replacement_wanted=False)


def _choose_deal(name: str, day: date, *, first_candidate: int) -> dict[str, Any]:
    from games.solver.rating import pick_deal  # Loads numba, which web processes do without.

    variant = VARIANTS[name]
    decks = (shuffle(candidate_seed(name, day, n), variant.decks) for n in count(first_candidate))
    index, rating = pick_deal(variant, decks, DIFFICULTY_BY_WEEKDAY[day.weekday()])
    return {
        "seed": candidate_seed(name, day, first_candidate + index),
        "candidate": first_candidate + index,
        "par": len(rating.line.split()),
        "par_proven": rating.proven_shortest,
        "solution": rating.line,
        "difficulty": rating.difficulty,
    }
