import textwrap

import pytest

from games.engine.cards import format_deck, shuffle
from games.engine.errors import BadDeck
from games.engine.rules import VARIANTS
from games.solver.deck_file import read_decks

DECKS = [shuffle(seed, 1) for seed in "123"]
LINES = [format_deck(deck) for deck in DECKS]


def as_pyramid(deck):
    rows = [format_deck(deck[row.start : row.stop]) for row in VARIANTS["pyramid"].layout]
    return "\n".join([*(row.center(30) for row in rows), format_deck(deck[28:])])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        " ".join(LINES),
        "\r\n\r\n".join(LINES).replace("T", "10").lower(),
        "\n\n".join(map(as_pyramid, DECKS)),
        textwrap.fill(" ".join(LINES), 70),
        "\n".join(" ".join(LINES).split()),
        "\n".join(f"\ufeff{line}" for line in LINES),
        "# My deals\n" + "  # a hard one\n".join(LINES),
        "\n".join(",".join(f'"{card}"' for card in deck) for deck in DECKS),
        str([list(deck) for deck in DECKS]),
        "\n".join(LINES).replace(" ", ""),
        "".join(LINES).replace(" ", "").replace("T", "10").upper(),
        "\n\n".join(map(as_pyramid, DECKS)).replace(" ", "").replace("h", "♥\ufe0f"),
        "\n".join(LINES).replace(" ", "-"),
        ".\n".join(LINES).replace("Ac", "\uff21\uff43").replace(" ", "、"),
        "```text\n" + "\n".join(LINES) + "\n```",
        "sep=;\n" + "\n".join(LINES).replace(" ", ";"),
        "// My deals\n" + str(DECKS),
    ],
    ids=range(18),
)
def test_any_layout_gives_the_same_decks(text):
    assert read_decks(text, 1) == DECKS


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (format_deck(DECKS[1][:-1]), f"deck 2, line 2: .*missing: {DECKS[1][-1]}\\)"),
        (LINES[1] + " 5h", r"deck 2, line 2: .*\(surplus: 5h\)"),
        (LINES[1].replace("5h", "5x"), r"deck 2, line 2: .*\(unknown: '5x'; missing: 5h\)"),
        (as_pyramid(DECKS[1][:-1]), f"deck 2, lines 2 to 9: .*missing: {DECKS[1][-1]}\\)"),
        (
            LINES[1].replace("5h", "5x").replace(" ", ""),
            r"deck 2, line 2: .*\(unknown: '5x'; missing: 5h\)",
        ),
    ],
    ids=["short", "long", "mistyped", "short pyramid", "mistyped with no spaces"],
)
def test_an_error_names_the_deck_its_lines_and_the_cards(second, message):
    with pytest.raises(BadDeck, match=message):
        read_decks("\n".join([LINES[0], second, LINES[2]]), 1)


def test_a_text_without_cards_is_refused():
    with pytest.raises(BadDeck, match="no cards found: give 104"):
        read_decks("# nothing\n\n", 2)
