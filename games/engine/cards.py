"""Cards, the seeded shuffle, and decks as people type them."""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from games.engine.errors import BadDeck, BadSeed, quoted

Card = str
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "cdhs"
KING = 13
PACK: Deck = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK_OF = {card: RANKS.index(card[0]) + 1 for card in PACK}
SEED_PATTERN = r"[A-Za-z0-9-]{1,64}"

# Phone keyboards put a variation selector after a suit sign.
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_TYPED_CARD = re.compile(f"((?:10|[{RANKS}])[{SUITS}♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)", re.IGNORECASE)
_MOST_CARDS_NAMED = 12


def shuffle(seed: str, decks: int) -> Deck:
    if not re.fullmatch(SEED_PATTERN, seed):
        raise BadSeed(f"{quoted(seed)} is not a seed: use 1 to 64 letters, digits or hyphens")
    cards = PACK * decks
    order = sorted(range(len(cards)), key=lambda n: sha256(f"{seed}:{n}".encode()).digest())
    return tuple(cards[number] for number in order)


def split_items(text: str) -> list[str]:
    """Split a deck or a log at any run of white space, commas or semicolons."""
    return text.replace(",", " ").replace(";", " ").split()


def split_cards(text: str) -> list[str]:
    """What should each be a card, whether they are typed apart or run together as `5d8d3c`."""
    cards: list[str] = []
    for item in split_items(text):
        parts = _TYPED_CARD.split(item)
        # With fewer than two cards in it, an item is one card or one mistake.
        cards += filter(None, parts) if len(parts[1::2]) > 1 else [item]
    return cards


def read_card(text: str) -> Card | None:
    """The canonical form of one typed card, or None if it is not a card."""
    card = text.translate(_SUIT_SIGNS).replace("10", "T").capitalize()
    return card if card in RANK_OF else None


def parse_deck(text: str, decks: int) -> Deck:
    items = split_cards(text)
    wanted = Counter(PACK * decks)
    size = wanted.total()
    if len(items) > 10 * size:
        raise BadDeck(f"the deck has {len(items)} cards and needs {size}")
    read = [read_card(item) for item in items]
    deck = tuple(card for card in read if card)
    found = Counter(deck)
    faults = {
        "unknown": [quoted(item) for item, card in zip(items, read, strict=True) if not card],
        "missing": list((wanted - found).elements()),
        "surplus": list((found - wanted).elements()),
    }
    if any(faults.values()):
        named = "; ".join(f"{kind}: {_listed(cards)}" for kind, cards in faults.items() if cards)
        raise BadDeck(f"not a deck of {size} cards ({named})")
    return deck


def format_deck(deck: Sequence[Card]) -> str:
    return " ".join(deck)


def _listed(cards: list[str]) -> str:
    more = len(cards) - _MOST_CARDS_NAMED
    return " ".join(cards[:_MOST_CARDS_NAMED]) + (f" and {more} more" if more > 0 else "")
