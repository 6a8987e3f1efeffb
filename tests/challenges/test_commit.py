"""A submit's real commit, read back over another connection."""

import pytest
from django.db import OperationalError

from challenges import submit
from challenges.models import Attempt, Streak
from games.models import Game, VariantStats
from leaderboards.models import Bucket, Entry
from tests.concurrency import at_once
from tests.playing import free_game, refusal, winning

pytestmark = pytest.mark.django_db(transaction=True)


def committed():
    def read():
        return {
            "games": Game.objects.count(),
            "stats": list(VariantStats.objects.values_list("totals", flat=True)),
            "points": sum(Attempt.objects.values_list("points", flat=True)),
            "streaks": Streak.objects.count(),
            "entries": Entry.objects.count(),
            "buckets": sum(Bucket.objects.values_list("entries", flat=True)),
        }

    return at_once(read)[0]


def test_every_write_of_a_daily_win_is_committed(challenge, guest):
    game = guest.play(winning(), played_ms=5000)
    # The stored names, which a later release must still read.
    earlier = {"played": 0, "won": 0, "daily_played": 0, "daily_won": 0, "fewest_moves": None}
    earlier |= {"fastest_ms": None, "current_streak": 0, "best_streak": 0}
    latest = {"cards_left": 0, "move_count": 44, "finished_us": 1_798_200_000_000_000}
    latest |= {"client_id": game["id"].replace("-", ""), "challenge_id": challenge.pk}
    latest |= {"is_daily": True, "played_ms": 5000, "sitting": ""}
    assert committed() == {
        "games": 1,
        "stats": [{"earlier": earlier, "latest": latest}],
        "points": 100,
        "streaks": 1,
        "entries": 2,
        "buckets": 8,
    }


def test_every_write_of_a_free_game_is_committed(guest):
    guest.upload(free_game())
    found = committed()
    assert (found["games"], [each["latest"]["move_count"] for each in found["stats"]]) == (1, [44])


def test_a_submit_whose_last_write_fails_is_not_acknowledged_and_stores_nothing(
    challenge, guest, monkeypatch
):
    def fail(**_):
        raise OperationalError

    monkeypatch.setattr(submit, "post_if_better", fail)
    guest.start()
    assert refusal(guest.submit(winning())) == (503, "unavailable")
    assert not any(committed().values())
