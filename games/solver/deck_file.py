"""A text of one or more decks, laid out in any way."""

import re
import unicodedata
from collections.abc import Iterator

from games.engine.cards import PACK, Deck, parse_deck, split_cards
from games.engine.errors import BadDeck

# Spreadsheets quote their cells, programs bracket their lists, people punctuate theirs, and joined
# files keep their marks.
_WRAPPING = str.maketrans(dict.fromkeys("\"'“”\u2018’`[](){}|*./-、。\ufeff", " "))
# A comment, a Markdown fence's language, or the line in which Excel names its separator.
_NOT_CARDS = re.compile(r"(#|//).*|^\s*```\w*\s*$|^\W*sep=.*")

Item = tuple[int, str]  # A line number, and what should be a card.


def read_decks(text: str, packs: int) -> list[Deck]:
    """All the decks, or BadDeck for the first that is wrong. `#` starts a comment."""
    size = len(PACK) * packs
    lines = [
        [(number, item) for item in _items_in(line)]
        for number, line in enumerate(text.splitlines(), start=1)
    ]
    items = [item for line in lines for item in line]
    if not items:
        raise BadDeck(f"no cards found: give {size} for each deck, such as 5h As Js 10d")
    if len(items) % size:
        groups = list(_likely_decks(lines, size))
    else:
        groups = [items[start : start + size] for start in range(0, len(items), size)]
    return [_parse(group, number, packs) for number, group in enumerate(groups, start=1)]


def _items_in(line: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", line)  # East Asian keyboards type full-width letters.
    return split_cards(_NOT_CARDS.sub("", plain).translate(_WRAPPING))


def _likely_decks(lines: list[list[Item]], size: int) -> Iterator[list[Item]]:
    """Cut at the line ends nearest to a full deck, so that an error blames the right cards."""
    group: list[Item] = []
    for line in filter(None, lines):
        if group and len(group) + len(line) - size > size - len(group):
            yield group
            group = []
        group += line
    yield group


def _parse(group: list[Item], number: int, packs: int) -> Deck:
    cards = " ".join(item for _, item in group)
    try:
        return parse_deck(cards, packs)
    except BadDeck as error:
        first, last = group[0][0], group[-1][0]
        lines = f"line {first}" if first == last else f"lines {first} to {last}"
        fault = "not UTF-8 text: save it again as UTF-8" if "\ufffd" in cards else error
        raise BadDeck(f"deck {number}, {lines}: {fault}") from error
