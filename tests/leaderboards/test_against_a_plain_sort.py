"""Random submits, voids, bans, deletions and closings, checked against a plain sort."""

from collections import defaultdict
from datetime import timedelta

import hypothesis
from django.db import transaction
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from challenges.daily.closing import close_final_days
from challenges.oversight import moderation
from challenges.oversight.rebuild import rebuild
from games.models import Game
from tests.playing import DAY, NOON, Caller, longer_win, make_challenge, unfinished, winning

seats = st.integers(0, 3)
LOGS = ["", unfinished(9), unfinished(10), longer_win(), winning()]


class Boards(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        clock.move_to(NOON)
        self.savepoint = transaction.savepoint()
        self.players = [Caller.guest() for _ in range(4)]
        self.days = [make_challenge().date]
        self.games, self.banned = [], set()

    def teardown(self):
        try:
            assert list(rebuild(repair=False)) == []
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @rule(
        plays=st.lists(
            st.tuples(seats, st.sampled_from(LOGS), st.sampled_from([0, 0, 0.25, 31])),
            min_size=1,
            max_size=3,
        )
    )
    def submit(self, plays):
        for seat, moves, wait in plays:
            if (player := self.players[seat]).pk not in self.banned:
                player.start(self.days[-1])
                self.clock.shift(wait)
                game = player.play(moves, self.days[-1])
                self.games.append(game | {"player": player.pk, "at": timezone.now()})

    @precondition(lambda self: self.games)
    @rule(index=st.integers(0, 99))
    def void(self, index):
        game = self.games.pop(index % len(self.games))
        moderation.void(game_id=Game.objects.get(client_id=game["id"]).pk, by=None)

    @rule(seat=seats)
    def ban_or_unban(self, seat):
        player = self.players[seat].pk
        (moderation.unban if player in self.banned else moderation.ban)(player_id=player, by=None)
        self.banned ^= {player}

    @rule(seat=seats)
    def delete(self, seat):
        self.players[seat].call("delete", "/me")
        self.games = [game for game in self.games if game["player"] != self.players[seat].pk]
        self.players[seat] = Caller.guest()

    @precondition(lambda self: len(self.days) < 3)
    @rule()
    def next_day(self):
        self.clock.shift(timedelta(days=1))
        self.days.append(make_challenge(DAY + timedelta(days=len(self.days))).date)
        close_final_days()

    @invariant()
    def every_rank_matches(self):
        points = defaultdict(list)
        for day in self.days:
            games = [
                g for g in self.games if g["date"] == str(day) and g["player"] not in self.banned
            ]
            by_moves = best(games, "cards_left", "move_count", "elapsed_ms")
            self.check(f"{day}/moves", by_moves)
            self.check(f"{day}/time", best([g for g in games if not g["cards_left"]], "elapsed_ms"))
            for player, ((left, moves, _), at) in by_moves.items():
                worth = 49 * (52 - left) // 52 if left else 100 + len(winning().split()) - moves
                if worth and day != self.days[-1]:
                    points[player].append((worth, at))
        sums = {
            p: (-sum(w for w, _ in days), max(at for _, at in days)) for p, days in points.items()
        }
        self.check("all-time/points", sums)

    def check(self, board, entries):
        results = [result for result, _ in entries.values()]
        ordered = sorted((*entry, player) for player, entry in entries.items())
        wanted = {player: 1 + sum(r < result for r in results) for result, _, player in ordered}
        page = Caller().read(f"/leaderboards/pyramid/{board}")
        assert [(int(e["player"]["id"]), e["rank"]) for e in page["results"]] == list(
            wanted.items()
        )
        assert page["total"] == len(wanted)
        viewer = self.players[len(self.games) % 4]
        assert viewer.read(f"/leaderboards/pyramid/{board}/me")["rank"] == wanted.get(viewer.pk)


def best(games, *fields):
    entries = sorted((tuple(game[f] for f in fields), game["at"], game["player"]) for game in games)
    return {player: (result, at) for result, at, player in reversed(entries)}


def test_every_rank_matches_a_plain_sort(site, clock, settings):
    settings.THROTTLE = False
    run_state_machine_as_test(
        lambda: Boards(clock), settings=hypothesis.settings(max_examples=20, stateful_step_count=20)
    )
