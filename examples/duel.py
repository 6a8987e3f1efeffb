#!/usr/bin/env python3
"""Play a sealed duel of Relaxed Pyramid between two guests, from the visible cards alone.

One clears the board whenever it can, and the other takes the first move in sight.

Usage: python3 examples/duel.py [http://127.0.0.1:8000]
"""

import json
import sys
import uuid
from collections.abc import Callable
from itertools import combinations
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"
ROW_OF = [row for row in range(7) for _ in range(row + 1)]


def call(method: str, path: str, token: str = "", body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    try:
        with urlopen(Request(f"{SERVER}/api/v1{path}", data, headers, method=method)) as answer:
            return json.load(answer)
    except HTTPError as error:
        sys.exit(f"The server refused: {json.load(error)['detail']}")
    except URLError as error:
        sys.exit(f"Cannot reach {SERVER}: {error.reason}")


class Table:
    """Where each card lies, by its index in the deck. A face is looked up only once it shows."""

    def __init__(self) -> None:
        self.board = set(range(len(ROW_OF)))
        self.waste = [len(ROW_OF)]  # The opening draw. Both piles have their top card last.
        self.stock = list(range(51, len(ROW_OF), -1))

    def removals(self, cards: list[str]) -> list[tuple[str, ...]]:
        free = {
            str(at): at
            for at in sorted(self.board)
            if self.board.isdisjoint({at + ROW_OF[at] + 1, at + ROW_OF[at] + 2})
        }
        free |= {name: pile[-1] for name, pile in (("s", self.stock), ("w", self.waste)) if pile}
        rank = {place: "A23456789TJQK".index(cards[at][0]) + 1 for place, at in free.items()}
        options = [*combinations(free, 1), *combinations(free, 2)]
        return [places for places in options if sum(rank[place] for place in places) == 13]

    def play(self, places: tuple[str, ...]) -> None:
        for place in places:
            if place == "d":
                self.waste.append(self.stock.pop())
            elif place == "r":
                self.stock, self.waste = self.waste[::-1], []
            elif place.isdigit():
                self.board.remove(int(place))
            else:
                (self.stock if place == "s" else self.waste).pop()


def play_round(path: str, token: str, worth: Callable[[tuple[str, ...]], int]) -> None:
    view, table = call("POST", f"{path}/attempt", token), Table()
    while not view["ended"]:
        turn = ("d",) if table.stock else ("r",)
        move = max(table.removals(view["cards"].split()), key=worth, default=turn)
        table.play(move)
        # With `at`, the request could be repeated after a lost answer and play nothing twice.
        body = {"at": view["move_count"], "moves": "+".join(move)}
        view = call("POST", f"{path}/moves", token, body)


def main() -> None:
    host, friend = (call("POST", "/auth/guest")["token"] for _ in range(2))
    terms = {"id": str(uuid.uuid4()), "kind": "duel", "rounds": [{"variant": "relaxed-pyramid"}]}
    duel = call("POST", "/contests", host, terms)
    call("POST", "/contests/join", friend, {"invite_code": duel["invite_code"]})
    path = f"/contests/{duel['id']}"
    play_round(f"{path}/rounds/1", host, lambda places: sum(map(str.isdigit, places)))
    play_round(f"{path}/rounds/1", friend, lambda places: 0)

    for standing in call("GET", f"{path}/standings", host)["results"]:
        result = f"{standing['points']} points, {standing['cards_left']} cards left"
        print(f"{standing['player']['name']}: {'held for review' if standing['held'] else result}")
    duel = call("GET", path, host)
    winners = " and ".join(winner["name"] for winner in duel["winners"])
    print(f"The duel is {duel['state']}. Winner: {winners or 'none until the review'}.")


if __name__ == "__main__":
    main()
