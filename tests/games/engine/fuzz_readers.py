"""Fuzzes the readers of seeds, decks and logs with atheris. docs/development.md runs it."""

import sys

import atheris

with atheris.instrument_imports():
    from games.engine.cards import format_deck, parse_deck, shuffle
    from games.engine.errors import RulesError
    from games.engine.replay import replay
    from games.engine.rules import VARIANTS


def read_seed(text, variant):
    assert len(shuffle(text, variant.decks)) == 52 * variant.decks


def read_deck(text, variant):
    deck = parse_deck(text, variant.decks)
    assert parse_deck(format_deck(deck), variant.decks) == deck


def read_log(text, variant):
    deck = shuffle("1", variant.decks)
    game = replay(variant, deck, text)
    assert replay(variant, deck, game.log) == game


def check(data):
    """Input round-trips, or gets one of the engine's own errors in one bounded line."""
    given = atheris.FuzzedDataProvider(data)
    read = given.PickValueInList([read_seed, read_deck, read_log])
    variant = given.PickValueInList(list(VARIANTS.values()))
    try:
        read(given.ConsumeUnicode(len(data)), variant)
    except RulesError as error:
        message = str(error)
    else:
        return
    assert message.isprintable()
    assert len(message) < 4000  # A few items of 24 characters, and an escape takes up to ten.


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
