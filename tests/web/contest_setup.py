"""Contests on the real service, made and played through the API."""

import re
import uuid

from playwright.sync_api import expect

from tests.known_deals import WINNABLE

WIN = WINNABLE["pyramid"][1]
# The win, up to its first removal.
SHORT_GAME = re.match(r"(d )*\S+", WIN)[0]


class Contest:
    """Of Pyramid rounds. Players are named by their tokens."""

    def __init__(self, service, owner, *joiners, kind="duel", rounds=1, **fields):
        self.service, self.owner, self.id = service, owner, str(uuid.uuid4())
        rounds = [{}] * rounds if isinstance(rounds, int) else rounds
        service.stock(len(rounds))
        rounds = [{"variant": "pyramid", **each} for each in rounds]
        body = {"id": self.id, "kind": kind, "rounds": rounds, **fields}
        made = service.call("POST", "/contests", owner, json=body)
        assert made.status_code == 201, made.text
        self.code, self.path = made.json()["invite_code"], f"/contests/{self.id}"
        self.invite = f"/join/{self.code}"
        for token in joiners:
            self.join(token)

    def call(self, method, part, token, **options):
        answer = self.service.call(method, self.path + part, token, **options)
        assert answer.ok, answer.text
        return answer

    def join(self, token):
        body = {"invite_code": self.code}
        assert self.service.call("POST", "/contests/join", token, json=body).ok

    def play(self, token, moves=WIN, number=1):
        part = f"/rounds/{number}"
        if "deck" in self.call("POST", f"{part}/attempt", token).json():
            self.call(
                "POST", f"{part}/games", token, json={"id": str(uuid.uuid4()), "moves": moves}
            )
        else:
            self.call("POST", f"{part}/moves", token, json={"at": 0, "moves": moves})
            self.call("POST", f"{part}/resign", token)

    def close(self):
        """Moves its end to the present."""
        self.service.sql("UPDATE contests_contest SET closes_at = now() WHERE id = %s", self.id)


def id_of(service, token):
    return service.call("GET", "/me", token).json()["id"]


def contests_of(service, token):
    return service.call("GET", "/contests", token).json()["results"]


def as_guest(player):
    """The stats page is the shortest way to be given a guest."""
    return player.visit("/stats")


def come_back(player):
    """As on returning to the tab, which makes a page look at the server at once."""
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def is_at(player, route):
    expect(player.page).to_have_url(re.compile(f"/#{route}$"))


def heading(player):
    return player.page.get_by_role("heading", level=1)


def part(player, title):
    """The panel with this heading."""
    named = player.page.get_by_role("heading", name=title, exact=True)
    return player.page.locator("section").filter(has=named)


def confirm(player, action):
    player.button(action).click()
    question = player.page.get_by_role("dialog", name=f"{action}?")
    question.get_by_role("button", name=action).click()
