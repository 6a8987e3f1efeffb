"""Checking or rebuilding all derived data from the games, while the service runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction

from accounts.locks import lock_players
from accounts.models import Player
from challenges.contests.races.ratings import board_corrections
from challenges.daily.streaks import recompute_streaks
from challenges.results import recompute_results
from games.models import Game, Standing, VariantStats
from games.stats import RESULT_FIELDS, Result, Totals, count_totals, drop_totals
from leaderboards.models import Board
from leaderboards.posting import recount

_BATCH_SIZE = 200


def rebuild(*, repair: bool) -> Iterator[str]:
    """Yield each difference between what is stored and what the games say."""
    players = Player.objects.order_by("pk").values_list("pk", flat=True)
    last = 0
    while batch := list(players.filter(pk__gt=last)[:_BATCH_SIZE]):
        last = batch[-1]
        with transaction.atomic():
            ids = list(lock_players(batch))
            differences = [
                *_recompute_stats(ids, repair=repair),
                *(f"player {each}: daily streak" for each in recompute_streaks(ids, repair=repair)),
                *recompute_results(ids, repair=repair, also=board_corrections(ids)),
            ]
        yield from differences
    for board in Board.objects.order_by("pk"):
        if wrong := recount(board_id=board.pk, repair=repair):
            yield f"board {board.name}: {wrong} bucket counts"


def _recompute_stats(player_ids: Sequence[int], *, repair: bool) -> Iterator[str]:
    results = defaultdict(list)
    games = Game.objects.filter(player_id__in=player_ids).exclude(standing=Standing.VOID)
    for player_id, variant, *fields in games.values_list("player_id", "variant", *RESULT_FIELDS):
        results[player_id, variant].append(Result.of(*fields))
    stored = {
        (row.player_id, row.variant): row.totals and Totals.from_json(row.totals)
        for row in VariantStats.objects.filter(player_id__in=player_ids)
    }
    for player_id, variant in stored.keys() | results.keys():
        totals = stored.get((player_id, variant), Totals())
        if totals is not None and totals != count_totals(results[player_id, variant]):
            if repair:
                drop_totals(player_id=player_id, variants=[variant])
            yield f"player {player_id}: {variant} stats"
