"""The computer opponent of a race, against the Python engine."""

from itertools import pairwise, product
from random import Random

from games.engine.cards import format_deck, shuffle
from games.engine.notation import RECYCLE, parse_move
from games.engine.position import Position
from games.engine.replay import replay
from games.engine.rules import VARIANTS

STRENGTHS = range(3)
EVERY_KIND = [
    (variant, shuffle(f"{variant.name}-{strength}", variant.decks), strength, "seed")
    for variant, strength in product(VARIANTS.values(), STRENGTHS)
]


def played(node, races):
    given = [
        {"variant": variant.name, "deck": format_deck(deck), "strength": strength, "seed": seed}
        for variant, deck, strength, seed in races
    ]
    return node("play_computer.js", given)


def end_of(variant, deck, game):
    return replay(variant, deck, " ".join(each["move"] for each in game)).position


def test_it_plays_every_variant_to_an_end_by_the_rules_at_a_persons_pace(node):
    for (variant, deck, *_), game in zip(EVERY_KIND, played(node, EVERY_KIND), strict=True):
        end = end_of(variant, deck, game)
        if end.status == "playing":  # It gave up, after a whole pass in vain.
            moves = [each["move"] for each in game]
            assert RECYCLE in end.legal_moves()
            assert set(moves[-moves[::-1].index("r") :]) == {"d"}
        times = [0, *(each["atMs"] for each in game)]
        assert all(400 < later - earlier < 15_000 for earlier, later in pairwise(times))


def test_a_seed_gives_the_same_game_again_and_another_seed_does_not(node):
    races = [(*race[:3], seed) for seed in (7, 8, 7) for race in EVERY_KIND[4:6]]
    games = played(node, races)
    assert games[:2] == games[4:]
    assert all(one != other for one, other in zip(games[:2], games[2:4], strict=True))


def test_the_order_of_unseen_cards_changes_no_move_before_they_are_seen(node):
    random, twins, expected = Random(1), [], []
    stocks = ("relaxed-pyramid", "king-tut", "one-pass")  # Open, in threes, closed.
    races = [race for race in EVERY_KIND if race[0].name in stocks]
    for (variant, deck, *rest), game in zip(races, played(node, races), strict=True):
        # The last move that is chosen with so many cards unseen, by docs/contests.md.
        position, last_with = Position.deal(variant, deck), {}
        for index, each in enumerate(game):
            if not position.recycles:
                last_with[len(position.stock) - variant.open_stock] = index
            position = position.play(parse_move(each["move"]))
        for unseen in random.sample([count for count in last_with if count > 1], 4):
            reordered = deck[:-unseen] + tuple(random.sample(deck[-unseen:], unseen))
            twins.append((variant, reordered, *rest))
            expected.append((game, last_with[unseen] + 1))
    differ_later = 0
    for twin, (game, alike) in zip(played(node, twins), expected, strict=True):
        assert twin[:alike] == game[:alike]
        differ_later += twin != game
    assert differ_later > len(twins) / 2


def test_a_stronger_computer_wins_more_deals_and_most_races(node):
    variant = VARIANTS["relaxed-pyramid"]
    decks = [shuffle(str(seed), 1) for seed in range(80)]
    races = [(variant, deck, each, f"{each}{deck}") for each in STRENGTHS for deck in decks]
    results = [[] for _ in STRENGTHS]
    for (_, deck, strength, _), game in zip(races, played(node, races), strict=True):
        results[strength].append((end_of(variant, deck, game).cards_left, game[-1]["atMs"]))
    for weaker, stronger in pairwise(results):
        assert sum(not left for left, _ in weaker) < sum(not left for left, _ in stronger)
        lost = sum(one > other for one, other in zip(weaker, stronger, strict=True))
        assert lost > 0.6 * len(decks)
