import pytest

from games.engine.cards import PACK, format_deck, parse_deck, shuffle
from games.engine.errors import BadDeck, BadNotation, BadSeed, IllegalMove, TooManyMoves
from games.engine.replay import deck_from, replay
from games.engine.rules import VARIANTS


def test_seed_1_deals_the_documented_cards():
    assert format_deck(shuffle("1", 1)[:5]) == "5h As Js 4h Kh"
    assert format_deck(shuffle("1", 2)[:5]) == "8d 5h Ts 7d Kh"
    assert shuffle("a", 1) != shuffle("A", 1)


@pytest.mark.parametrize("seed", ["", "a b", "x" * 65, "é", "1\n"])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(BadSeed):
        shuffle(seed, 1)


def test_a_deck_is_read_as_typed():
    typed = ";\r\n ".join(PACK).upper().replace("T", "10").replace("H", "♥\ufe0f").replace("C", "♣")
    assert parse_deck(typed, 1) == PACK


def test_a_deck_needs_no_spaces():
    assert parse_deck("".join(PACK), 1) == parse_deck("".join(PACK).replace("T", "10"), 1) == PACK


def test_a_bad_deck_names_its_faults():
    with pytest.raises(BadDeck, match="unknown: 'Zz'; missing: Ac 2c; surplus: Ks"):
        parse_deck(format_deck(["Zz", "Ks", *PACK[2:]]), 1)


def test_a_seed_and_a_deck_must_agree():
    with pytest.raises(BadDeck, match="not the one that the seed deals"):
        deck_from(VARIANTS["pyramid"], seed="1", deck=format_deck(PACK))


@pytest.mark.parametrize(
    ("variant", "log", "error", "index", "detail"),
    [
        ("pyramid", "25 19", IllegalMove, 1, "position 19 is covered by 26"),
        ("pyramid", "12", IllegalMove, 0, "position 12 is covered by 17 and 18"),
        ("pyramid", "25 25", IllegalMove, 1, "position 25 is empty"),
        ("pyramid", "28", IllegalMove, 0, "there is no position 28"),
        ("pyramid", "21+22", IllegalMove, 0, "9d and Td total 19, not 13"),
        ("pyramid", "25+25", IllegalMove, 0, "cannot pair with itself"),
        ("pyramid", "21", IllegalMove, 0, "not a king"),
        ("pyramid", "d r", IllegalMove, 1, "the stock is not empty"),
        ("pyramid", "d w+u", IllegalMove, 1, "not allowed in pyramid"),
        ("pyramid", "21 nonsense", IllegalMove, 0, "not a king"),
        ("one-pass", "21+s", IllegalMove, 0, "the stock is closed"),
        ("one-pass", "d " * 24 + "r", IllegalMove, 24, "no pass is left"),
        ("one-pass", "d d 21+u", BadNotation, 2, "not a move"),
        ("pyramid", "d 1+2+3", BadNotation, 1, "not a move"),
        ("pyramid", "²", BadNotation, 0, "not a move"),
        ("pyramid", "9" * 5000, BadNotation, 0, "not a move"),
        ("king-tut", "d " * 2001, TooManyMoves, None, "2001 moves"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_first_failing_move_is_named(variant, log, error, index, detail):
    with pytest.raises(error, match=detail) as raised:
        replay(VARIANTS[variant], PACK, log)
    assert raised.value.move_index == index
