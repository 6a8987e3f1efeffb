"""Every pruning rule, against the engine's whole game graph on small boards."""

from collections import defaultdict, deque
from functools import reduce
from itertools import product
from random import Random

import pytest

from games.engine.position import Position
from games.engine.rules import Variant
from games.solver.budget import Budget, Meter
from games.solver.packing import pack
from games.solver.search import NO_LIMIT, sweep
from games.solver.solve import solve
from games.solver.tables import build_tables

OPTIONS = {
    "widest_on_top": (False, True),
    "open_stock": (False, True),
    "draw": (1, 3),
    "passes": (1, 3, None),
    "opening_draw": (False, True),
    "waste_pair": (False, True),
    "goal": ("all", "board"),
}
RULES = [dict(zip(OPTIONS, values, strict=True)) for values in product(*OPTIONS.values())]
# Few ranks make many choices. Suits never matter.
PAIRS = [("Ac", "Qc"), ("2c", "Jc"), ("5c", "8c"), ("6c", "7c")]


def small_deal(rules, decks, random):
    rows, pairs = random.choice([(3, 6), (3, 7), (4, 8)])
    ranks = PAIRS[: random.randint(2, 4)]
    cards = [card for _ in range(pairs) for card in random.choice(ranks)]
    cards += ["Kc"] * random.randint(0, 3)
    random.shuffle(cards)
    return Position.deal(Variant("small", "Small", decks=decks, rows=rows, **rules), tuple(cards))


def fewest_moves(start):
    """For every position that can be reached, the length of its shortest win, or None."""

    def key(position):
        recycles = position.recycles if position.variant.passes else 0
        return position.board, position.stock, position.waste, recycles

    positions, parents, queue = {key(start): start}, defaultdict(list), deque([start])
    while queue:
        position = queue.popleft()
        name = key(position)
        for child in map(position.play, position.legal_moves()):
            child_name = key(child)
            parents[child_name].append(name)
            if positions.setdefault(child_name, child) is child:
                queue.append(child)
    distance = {name: 0 for name, position in positions.items() if not position.cards_left}
    queue = deque(distance)
    while queue:
        name = queue.popleft()
        for parent in parents[name]:
            if parent not in distance:
                distance[parent] = distance[name] + 1
                queue.append(parent)
    return [(position, distance.get(name)) for name, position in positions.items()]


def cases(rules):
    """Early positions, where most is left to prune, and some from anywhere in the game."""
    random = Random(str(rules))
    for decks in (1, 2, 1):
        known = [case for case in fewest_moves(small_deal(rules, decks, random)) if case[1] != 0]
        yield from known[:5] + random.choices(known, k=10)


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: "-".join(map(str, rules.values())))
def test_the_solver_agrees_with_brute_force(rules):
    for position, fewest in cases(rules):
        verdict = "lost" if fewest is None else "winnable"
        assert solve(position, Budget(), shorten=False).verdict == verdict, position

        solution = solve(position, Budget())
        assert solution.verdict == verdict, position
        if fewest is not None:
            assert (len(solution.moves), solution.shortest) == (fewest, True), position
            assert reduce(Position.play, solution.moves, position).status == "won"
        assert_sweeps_claim_only_the_truth(position, fewest)


def assert_sweeps_claim_only_the_truth(position, fewest):
    deal, meter = pack(position), Meter(Budget())
    tables = build_tables(position.variant, deal)
    for width in (1, 3):
        narrow = sweep(deal, tables, meter, width, NO_LIMIT)
        assert not narrow.exhaustive or narrow.length == fewest, position
    if fewest is not None:
        assert sweep(deal, tables, meter, 10_000, fewest + 1).length == fewest, position
        assert sweep(deal, tables, meter, 10_000, fewest).length is None, position
