"""Which games on a round count."""

from django.db.models import Q, QuerySet

from challenges.contests.finding import SEATED
from challenges.contests.models import Seat
from challenges.models import Attempt
from challenges.results import recompute_results
from challenges.submit import KindRules
from games.feed import save_changes
from games.models import Game, Standing


class RoundRules(KindRules):
    def may_rank(self, game: Game, attempt: Attempt) -> bool:
        # Read under the player's lock, which an end or a removal takes too.
        seat = Seat.objects.filter(
            contest=attempt.challenge.contest_id,
            player_id=game.player_id,
            status=SEATED,
            contest__outcome="",
        )
        return game.move_count > 0 and seat.exists()


class TryRules(RoundRules):
    # The server ends a try, and a ban must not keep the contest from ending.
    even_if_banned = True


def unrank(games: QuerySet[Game]) -> None:
    """Take games out of a contest's standings for good. Their players are locked."""
    games = games.filter(Q(rankable=True) | Q(standing=Standing.HELD))
    player_ids = sorted(set(games.values_list("player", flat=True)))
    for player_id in player_ids:
        own = list(games.filter(player_id=player_id))
        for game in own:
            game.rankable = False
            if game.standing != Standing.VOID:
                game.standing = Standing.UNRANKED
        # With no rank at stake there is nothing to review.
        rounds = {game.challenge_id for game in own}
        Attempt.objects.filter(player_id=player_id, challenge__in=rounds).update(held=False)
        save_changes(player_id=player_id, games=own)
    recompute_results(player_ids)
