"""Only operators see the cards, seed, solution or moves of a challenge that is not final."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from challenges.daily.clock import final_at, opens_at
from games.engine.cards import format_deck
from tests.dashboard.staff import LISTS, stored
from tests.playing import DAY, Caller, free_game, winning

A_MOVE = "26+s"
SECOND = timedelta(seconds=1)


def leaks(text, challenge):
    signs = {"seed": challenge.seed, "moves": A_MOVE, "cards": 'class="card'}
    return {secret for secret, sign in signs.items() if sign in text}


@pytest.fixture
def pages(challenge, guest, holding):
    """Every page that could show the deal, with what it shows to those who may see it."""
    assert A_MOVE in winning()
    game = stored(guest.play(winning()))
    copies = [free_game(), free_game(seed=None, deck=format_deck(challenge.deal.deck))]
    copied = [stored(result["game"]) for result in guest.upload(*copies)]
    return {
        **{path: set() for path in ("", f"players/{guest.pk}/", f"games/act/void/?id={game.pk}")},
        **{f"{slug}/": set() for slug in LISTS},
        "deals/?variant=pyramid&month=2026-12": {"cards"},
        f"deals/pyramid/{DAY}/": {"cards", "moves", "seed"},
        f"review/{game.pk}/": {"cards", "moves"},
        **{f"games/{each.pk}/": {"cards", "moves"} for each in (game, *copied)},
    }


@pytest.mark.parametrize(
    "now", [opens_at(DAY) - SECOND, opens_at(DAY), final_at(DAY) - SECOND], ids=str
)
def test_before_it_is_final(pages, challenge, operator, moderator, clock, now):
    clock.move_to(now)
    for path, secrets in pages.items():
        assert leaks(moderator.read(path), challenge) == set(), path
        assert leaks(operator.read(path), challenge) == secrets, path


def test_once_it_is_final(pages, challenge, moderator, clock):
    clock.move_to(final_at(DAY))
    for path, secrets in pages.items():
        assert leaks(moderator.read(path), challenge) == secrets, path


def test_the_rating_is_hidden_until_it_opens_as_in_the_api(challenge, moderator, clock):
    def shown():
        text = moderator.read(f"deals/pyramid/{DAY}/") + moderator.read("deals/?variant=pyramid")
        return [sign in text for sign in (challenge.commitment, f"Par {challenge.par}", ">medium<")]

    assert all(shown())
    clock.move_to(opens_at(DAY) - SECOND)
    assert not any(shown())


def test_no_export_or_search_reaches_it(pages, challenge, moderator):
    for slug in LISTS:
        assert leaks(str(moderator.export(slug)), challenge) == set()
        for term in (challenge.seed, challenge.seed[:4], "26%2Bs"):
            assert moderator.listed(f"{slug}/?q={term}") == []


@pytest.mark.parametrize(
    "lookup",
    [
        "games/?seed__startswith=5",
        "games/?seed=5",
        "review/?moves__contains=d",
        "games/?typed_deck__gt=5",
        "games/?player__attempt__challenge__seed__gt=5",
        "players/?game__moves__startswith=d",
        "players/?password__startswith=a",
        "leagues/?invite_code__startswith=B",
        "apps/?client_secret__startswith=a",
    ],
)
def test_no_look_up_parameter_spells_out_a_secret(moderator, lookup):
    assert moderator.get(lookup).status_code == 400
    assert moderator.post(lookup.replace("?", "export/?")).status_code == 400


def test_only_operators_see_or_search_addresses_confirmed_or_not(operator, moderator):
    pk = Caller.account("Card", email="old@players.example").pk
    EmailAddress.objects.update(verified=True)
    EmailAddress.objects.create(user_id=pk, email="new@players.example")
    facts = operator.get(f"players/{pk}/").context["facts"]
    assert facts["Email"] == "old@players.example"
    assert facts["Email, not confirmed"] == "new@players.example"
    assert "@players.example" not in moderator.read(f"players/{pk}/")
    for address in ("Old@players.example", "NEW@players.example"):
        assert operator.listed(f"players/?q={address}") == [pk]
        assert moderator.listed(f"players/?q={address}") == []
