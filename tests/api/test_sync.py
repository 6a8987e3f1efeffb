import uuid
from datetime import timedelta

import hypothesis
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import strategies as st

from challenges.oversight import moderation
from challenges.oversight.rebuild import rebuild
from games.models import Game
from tests.playing import (
    DAY,
    NOON,
    Caller,
    daily_game,
    free_game,
    longer_win,
    make_challenge,
    unfinished,
    winning,
)


def at(minute):
    return (NOON - timedelta(hours=2) + timedelta(minutes=minute)).isoformat()


def feed(caller, cursor="", limit=100):
    return caller.read(f"/me/games?after={cursor}&limit={limit}")


def test_one_bad_game_does_not_sink_its_batch(guest):
    good = free_game()
    deck = guest.read(f"/deals/pyramid/{good['seed']}")["deck"]
    results = guest.upload(
        free_game("0"),
        good,
        good,
        {**good, "moves": ""},
        {**good, "seed": "other", "moves": ""},
        "nonsense",
        free_game(deck=deck),
        free_game(seed=None, deck=deck[3:]),
        free_game(seed=None, deck=deck.lower().replace(" ", ", ")),
        daily_game("", day="today"),
    )
    assert [each["error"]["code"] if "error" in each else each["result"] for each in results] == [
        *("illegal_move", "created", "duplicate", "id_reused", "id_reused", "invalid", "invalid"),
        *("bad_deck", "created", "bad_date"),
    ]
    assert (results[1]["id"], results[1]["game"]["standing"]) == (good["id"], "unranked")
    assert (results[8]["game"]["deck"], results[8]["game"]["seed"]) == (deck, None)
    assert Game.objects.count() == 2


def test_stats_without_games_are_null_or_zero(guest):
    assert guest.read("/me/stats")["variants"]["triangle"] == {
        "played": 0,
        "won": 0,
        "win_rate": 0,
        "fewest_moves": None,
        "fastest_ms": None,
        "current_streak": 0,
        "best_streak": 0,
    }


def test_a_challenge_counts_once_by_its_best_game_that_is_not_void(challenge, guest):
    guest.play(unfinished(3), finished_at=at(1))
    guest.play(longer_win(), finished_at=at(2), played_ms=10)
    guest.play(winning(), finished_at=at(3), played_ms=99)
    stats = guest.read("/me/stats")
    assert (stats["played"], stats["won"], stats["daily"]["played"]) == (1, 1, 1)
    assert stats["variants"]["pyramid"]["fastest_ms"] == 99
    moderation.void(game_id=Game.objects.latest("pk").pk, by=None)
    assert guest.read("/me/stats")["variants"]["pyramid"]["fewest_moves"] == len(
        longer_win().split()
    )


uploads = st.lists(
    st.fixed_dictionaries(
        {
            "id": st.uuids().map(str),
            "moves": st.sampled_from(["", unfinished(9), winning(), longer_win()]),
            "finished_at": st.integers(0, 6).map(at),
            "played_ms": st.none() | st.integers(1, 99),
            "day": st.sampled_from([None, None, DAY, DAY - timedelta(days=1)]),
        }
    ),
    max_size=9,
)


def plain_stats(games):
    """The contract's words, with no running totals."""
    left = {"": 52, unfinished(9): 47, winning(): 0, longer_win(): 0}
    best_first = sorted(
        games, key=lambda g: (left[g["moves"]], len(g["moves"].split()), g["finished_at"], g["id"])
    )
    counted = {game["day"] or game["id"]: game for game in reversed(best_first)}.values()
    in_order = sorted(counted, key=lambda game: (game["finished_at"], game["id"]))
    wins = [game for game in counted if not left[game["moves"]]]
    runs = "".join("w" if game in wins else " " for game in in_order).split(" ")
    return {
        "played": len(counted),
        "won": len(wins),
        "win_rate": len(wins) / len(counted) if counted else 0,
        "fewest_moves": min((len(game["moves"].split()) for game in wins), default=None),
        "fastest_ms": min((game["played_ms"] for game in wins if game["played_ms"]), default=None),
        "current_streak": len(runs[-1]),
        "best_streak": max(map(len, runs)),
    }


def test_any_order_overlap_or_repeat_of_uploads_gives_the_same_stats(challenge, clock, settings):
    settings.THROTTLE = False
    make_challenge(DAY - timedelta(days=1))

    @hypothesis.settings(max_examples=40)
    @hypothesis.given(uploads, st.randoms())
    def check(games, chance):
        seen = []
        for in_order in (True, False):
            player = Caller.guest()
            player.start()
            sent = sorted(games, key=lambda game: game["finished_at"])
            if not in_order:
                sent = chance.sample(games * 2, len(games) * 2)
            for game in sent:
                clock.shift(1)
                deal = {"seed": None, "date": str(game["day"])} if game["day"] else {}
                assert "game" in player.upload(free_game(**game | deal | {"day": None}))[0]
                if chance.random() < 0.5:
                    player.read("/me/stats")
            seen.append(player.read("/me/stats"))
        assert seen[0] == seen[1]
        assert seen[0]["variants"]["pyramid"] == plain_stats(games)

    check()
    assert list(rebuild(repair=False)) == []


def test_a_usual_submit_and_a_stats_read_do_not_read_old_games(challenge, guest, clock):
    guest.upload(*(free_game(finished_at=at(minute)) for minute in range(5)))
    for moves in (unfinished(3), longer_win(), winning(), ""):
        clock.shift(1)
        guest.play(moves)
        with CaptureQueriesContext(connection) as queries:
            assert guest.read("/me/stats")["played"] == 6
        assert not [query for query in queries if "games_game" in query["sql"]]


def test_the_feed_pages_and_carries_changes_of_standing(challenge, guest):
    ids = [
        guest.play(winning())["id"],
        *(each["id"] for each in guest.upload(free_game(), free_game())),
    ]
    first = feed(guest, limit=2)
    rest = feed(guest, first["cursor"])
    assert (first["more"], rest["more"]) == (True, False)
    assert [game["id"] for game in first["results"] + rest["results"]] == ids
    assert feed(guest, rest["cursor"]) == {"results": [], "cursor": rest["cursor"], "more": False}

    moderation.void(game_id=Game.objects.get(client_id=uuid.UUID(ids[0])).pk, by=None)
    (changed,) = feed(guest, rest["cursor"])["results"]
    assert (changed["id"], changed["standing"]) == (ids[0], "void")


def test_the_feed_starts_again_after_a_restore(guest):
    guest.upload(free_game())
    cursor = feed(guest)["cursor"]
    call_command("restart_feeds")
    assert len(feed(guest, cursor)["results"]) == 1
