import pytest

from challenges.scoring import MOVES, POINTS, TIME, moves_score, time_score


# Stored entries and buckets hold these numbers, so they can never change.
@pytest.mark.parametrize(
    ("cards_left", "move_count", "elapsed_ms", "by_moves", "by_time"),
    [
        (0, 0, 0, 0, 0),
        (0, 44, 29_999, 11_811_190_063, 29_999),
        (0, 44, 30_000, 11_811_192_832, 32_768),
        (0, 86, 412_000, 23_085_897_200, 447_984),
        (104, 2000, 88_200_000, 114_886_176_538_624, 96_337_920),
    ],
)
def test_the_packing_of_scores(cards_left, move_count, elapsed_ms, by_moves, by_time):
    result = {"cards_left": cards_left, "move_count": move_count, "elapsed_ms": elapsed_ms}
    assert (moves_score(**result), time_score(elapsed_ms)) == (by_moves, by_time)
    assert (MOVES.fields(by_moves), TIME.fields(by_time)) == (result, {"elapsed_ms": elapsed_ms})


def test_the_packing_of_points_and_the_levels_of_buckets():
    assert POINTS.fields(2_147_483_548) == {"points": 100}
    assert (MOVES.shifts, TIME.shifts, POINTS.shifts) == ((40, 28, 21, 15, 8), (21, 15, 8), (7, 0))
