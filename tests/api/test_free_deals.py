from datetime import timedelta

from challenges.oversight import tasks
from games import deals
from games.engine.cards import shuffle
from games.engine.rules import VARIANTS
from games.models import FreeDeal
from games.solver.rating import rate_deal
from tests.playing import refusal


def test_deals_come_at_random_by_variant_and_difficulty(anyone):
    assert anyone.read("/deals/pyramid") == {"results": []}
    FreeDeal.objects.bulk_create(
        FreeDeal(variant=variant, difficulty=difficulty, seed=f"{variant}-{difficulty}-{n}", par=n)
        for variant in ("pyramid", "triangle")
        for difficulty in deals.DIFFICULTIES
        for n in range(30)
    )
    first, second = (anyone.read("/deals/pyramid?difficulty=hard")["results"] for _ in range(2))
    assert len({each["seed"] for each in first}) == 20
    assert first != second
    assert all(each == {**each, "seed": f"pyramid-hard-{each['par']}"} for each in first)
    assert len(anyone.read("/deals/triangle?limit=100")["results"]) == 90
    assert anyone.read("/deals/pyramid/pyramid-hard-7").items() >= {"par": 7}.items()
    assert "par" not in anyone.read("/deals/triangle/pyramid-hard-7")
    assert refusal(anyone.get("/deals/pyramid?difficulty=brutal")) == (400, "invalid")
    assert refusal(anyone.get("/deals/pyramid?limit=0")) == (400, "invalid")
    assert refusal(anyone.get("/deals/spider")) == (404, "not_found")


def test_workers_keep_the_stock_proven_and_replace_what_is_old(
    challenge, settings, monkeypatch, clock
):
    rules = VARIANTS["pyramid"]
    monkeypatch.setattr(deals, "VARIANTS", {"pyramid": rules})
    monkeypatch.setattr(deals, "FIRST_FREE_DEALS", 1)
    monkeypatch.setattr(deals, "LONGEST_RUN_SECONDS", 600)
    settings.DAILY_VARIANTS, settings.CONTEST_STOCK, settings.FREE_STOCK = ["pyramid"], 0, 2
    tasks.fill_contest_stock()
    assert FreeDeal.objects.count() == 3
    tasks.renew_free_deals()
    old = list(FreeDeal.objects.all())
    assert sorted(each.difficulty for each in old) == sorted(deals.DIFFICULTIES * 2)
    for each in old:
        rating = rate_deal(rules, shuffle(each.seed, rules.decks))
        assert (len(rating.line.split()), rating.difficulty) == (each.par, each.difficulty)
    clock.shift(timedelta(days=30))
    deals.fill_free_stock(up_to=1)
    assert (FreeDeal.objects.count(), len(set(FreeDeal.objects.all()) - set(old))) == (6, 3)
