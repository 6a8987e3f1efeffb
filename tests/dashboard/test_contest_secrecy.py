"""No member of staff both sees a running contest's cards and plays in it."""

from datetime import timedelta
from functools import partial

import pytest

from challenges.models import Challenge
from games.engine.cards import format_deck
from leaderboards.leagues import create_league, join_league
from tests.concurrency import at_once
from tests.contesting import Match, stock
from tests.dashboard.staff import LISTS, Staff, audited, refusals, stored
from tests.known_deals import WINNABLE
from tests.playing import DAY, Caller, free_game, refusal, winning

SEED = WINNABLE["pyramid"][0]
SIGNS = {"seed": SEED, "moves": "26+s", "cards": 'class="card', "stock": "replay-script"}
REPLAY = {"moves", "cards", "stock"}


def leaks(text):
    return {secret for secret, sign in SIGNS.items() if sign in text}


def shown(staff, paths):
    return {path: secrets for path in paths if (secrets := leaks(staff.read(path)))}


def copy_by(player, deck, variant="pyramid"):
    game = free_game("", variant, seed=None, deck=format_deck(deck))
    return stored(player.upload(game)[0]["game"])


class Played:
    """A contest in which a rival's held win, and free copies of it, hold every card."""

    def __init__(self, owner, *joiners, **terms):
        self.rival = Caller.guest()
        self.cup = Match(owner, self.rival, *joiners, kind="tournament", **terms)
        self.game = stored(self.cup.play(self.rival, winning()))
        self.deck = self.game.deck
        copies = [free_game(), free_game(seed=None, deck=format_deck(self.deck))]
        self.replays = [
            *(f"{slug}/{self.game.pk}/" for slug in ("games", "review")),
            *(f"games/{stored(each['game']).pk}/" for each in self.rival.upload(*copies)),
        ]
        self.round = f"contests/{self.cup.id}/rounds/1/"
        self.pages = [
            *self.replays,
            *(f"{slug}/" for slug in LISTS),
            *("", "deals/", f"players/{self.rival.pk}/", f"contests/{self.cup.id}/", self.round),
            *(f"review/act/{name}/?id={self.game.pk}" for name in ("approve", "void")),
        ]

    def ask(self, staff):
        return staff.act("games", "see-cards", self.game.pk)


@pytest.fixture
def owner(holding):
    return Caller.account("Sphinx")


@pytest.mark.parametrize("role", ["operator", "moderator"])
@pytest.mark.parametrize("part", ["seat", "owner", "invited"])
def test_staff_with_a_part_see_nothing_until_it_is_over(owner, clock, role, part):
    staff = Staff("Staff", role)
    staff.api.call("put", f"/me/following/{owner.id}")
    played = {
        "seat": partial(Played, owner, staff.api),
        "owner": partial(Played, staff.api),
        "invited": partial(Played, owner, invite=[staff.api.id]),
    }[part](play="sealed")
    played.ask(staff)
    assert audited() == []
    assert shown(staff, played.pages) == {}
    assert "You have a part in this contest" in staff.read(played.replays[0])
    clock.shift(timedelta(days=3))
    over = dict.fromkeys(played.replays, REPLAY) | {played.round: {*SIGNS}}
    assert shown(staff, played.pages) == over


@pytest.mark.parametrize("play", ["open", "sealed"])
def test_an_operator_sees_replays_only_by_asking_and_can_then_never_sit(owner, operator, play):
    played = Played(owner, play=play)
    assert shown(operator, played.pages) == {}
    assert f"see-cards/?id={played.game.pk}" in operator.read(played.replays[1])
    for _ in range(2):
        played.ask(operator)
    assert audited() == [(operator.pk, "see cards", f"tournament {played.cup.id}")]
    assert shown(operator, played.pages) == dict.fromkeys(played.replays, REPLAY)
    assert "Saw the cards" in operator.read(f"contests/{played.cup.id}/")
    assert shown(Staff("Other", "operator"), played.pages) == {}

    played.cup.unseat(operator.api)
    assert refusal(played.cup.join(operator.api)) == (409, "removed")
    disguise = Caller.guest()
    played.cup.join(disguise)
    assert disguise.log_in("Operator").status_code == 200
    assert played.cup.read()["players"] == 1


def test_a_moderator_cannot_ask_and_a_demoted_operator_sees_no_more(owner, operator, moderator):
    played = Played(owner)
    assert played.ask(moderator).status_code == 403
    played.ask(operator)
    Staff("Other", "operator").act("staff", "make-moderator", operator.pk)
    assert shown(moderator, played.pages) == shown(operator, played.pages) == {}


def test_asking_opens_one_contest_only(owner, operator):
    first, second = Played(owner), Played(owner)
    first.ask(operator)
    assert shown(operator, second.pages) == {}


@pytest.mark.django_db(transaction=True)
def test_of_asking_and_joining_at_once_only_one_succeeds(owner, operator):
    for _ in range(5):
        played = Played(owner)
        actions = partial(played.ask, operator), partial(played.cup.join, operator.api)
        asked, joined = at_once(*actions)
        assert (len(refusals(asked)), joined.status_code) in [(0, 409), (1, 200)]


def test_a_copy_is_hidden_by_its_board_so_that_no_guess_is_confirmed(owner, operator):
    played = Played(owner, operator.api, play="sealed")
    board, rest = played.deck[:28], played.deck[28:]
    other_suits = [card.translate(str.maketrans("cdhs", "dhsc")) for card in played.deck]
    copies = [
        *(copy_by(operator.api, guess) for guess in (played.deck, board + rest[::-1])),
        copy_by(Caller.guest(), other_suits, "three-pass"),
    ]
    assert shown(operator, [f"games/{each.pk}/" for each in copies]) == {}
    unrelated = copy_by(played.rival, played.deck[::-1])
    assert "cards" in leaks(operator.read(f"games/{unrelated.pk}/"))


def test_a_strangers_copy_is_hidden_from_a_league_member_who_could_still_join(owner, moderator):
    league = create_league(owner_id=owner.pk, name="Club")
    join_league(player_id=moderator.pk, invite_code=league.invite_code)
    copy = copy_by(Caller.guest(), Played(owner, league=str(league.pk)).deck)
    assert shown(moderator, [f"games/{copy.pk}/"]) == {}


def test_no_export_search_or_look_up_reaches_a_seed_or_an_invite_code(owner, operator):
    played = Played(owner)
    stock(variant="triangle")
    code = played.cup.code
    for slug in LISTS:
        rows = str(operator.export(slug))
        assert (leaks(rows), code in rows) == (set(), False)
        for term in (SEED, SEED[:6], code, Challenge.objects.get().commitment):
            assert operator.listed(f"{slug}/?q={term}") == []
    assert not any(code in operator.read(path) for path in played.pages)
    lookups = ("rounds__seed__startswith=5", "invite_code__gt=5", "rounds__solution__contains=d")
    for path in (*(f"contests/?{each}" for each in lookups), "games/?challenge__seed__gt=5"):
        assert operator.get(path).status_code == 400
    assert operator.get(f"deals/pyramid/{DAY}/").status_code == 404
