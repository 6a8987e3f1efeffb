from datetime import timedelta

import pytest

from challenges.daily import dealing
from challenges.models import Challenge
from challenges.oversight import moderation
from challenges.oversight.health import is_ready, measure_health
from core.errors import Refusal
from tests.concurrency import at_once
from tests.playing import DAY


@pytest.fixture(autouse=True)
def few_deals(settings):
    settings.DAILY_VARIANTS, settings.DAYS_AHEAD = ["relaxed-pyramid"], 2


def deals():
    fields = ("date", "variant", "seed", "par", "par_proven", "solution", "difficulty")
    return list(Challenge.objects.order_by("date", "variant").values_list(*fields))


def test_deals_are_kept_14_days_ahead_todays_first_and_each_is_won_in_par(site, settings):
    settings.DAYS_AHEAD = 14
    assert not is_ready()
    dealing.keep_deals_ahead()
    made = Challenge.objects.order_by("pk")
    assert [each.date for each in made] == [DAY + timedelta(days=ahead) for ahead in range(15)]
    assert (is_ready(), measure_health().days_ahead) == (True, 14)
    for each in made:
        game = each.deal.replay(each.solution)
        assert (game.position.status, len(game.moves), len(each.seed)) == ("won", each.par, 32)
    week = [each.difficulty for each in made[3:10]]
    assert week == ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


@pytest.mark.django_db(transaction=True)
def test_running_twice_at_once_or_late_gives_the_same_deals(site, clock):
    dealing.keep_deals_ahead()
    wanted = deals()
    dealing.keep_deals_ahead()
    assert deals() == wanted

    Challenge.objects.all().delete()
    at_once(dealing.keep_deals_ahead, dealing.keep_deals_ahead)
    assert deals() == wanted

    Challenge.objects.all().delete()
    clock.shift(timedelta(days=1))
    dealing.keep_deals_ahead()
    assert deals()[:2] == wanted[1:]


def test_seeds_depend_on_the_deal_secret(settings):
    seed = dealing.candidate_seed("pyramid", DAY, 0)
    settings.DEAL_SECRET += "x"
    assert dealing.candidate_seed("pyramid", DAY, 0) != seed


def test_only_a_deal_that_has_not_opened_is_replaced(site, clock):
    dealing.keep_deals_ahead()
    before = deals()
    today, tomorrow, later = Challenge.objects.order_by("date")
    with pytest.raises(Refusal, match="has opened"):
        moderation.request_replacement(challenge=today, by=None)
    for challenge in (tomorrow, later):
        moderation.request_replacement(challenge=challenge, by=None)
    clock.shift(timedelta(days=1))  # The worker gets to it only after tomorrow's has opened.
    dealing.keep_deals_ahead()
    assert [old == new for old, new in zip(before, deals(), strict=False)] == [True, True, False]
    assert Challenge.objects.get(pk=later.pk).candidate > later.candidate
    assert not Challenge.objects.filter(replacement_wanted=True).exists()


def test_a_dropped_variant_keeps_only_its_opened_deals(site):
    dealing.keep_deals_ahead()
    moderation.choose_daily_variants(variants=["pyramid"], by=None)
    dealing.keep_deals_ahead()
    assert [deal[1] for deal in deals()] == ["pyramid", "relaxed-pyramid", "pyramid", "pyramid"]
