"""Telling a league's webhooks that one of its contests has opened, and who has won it."""

from challenges.contests.models import Contest
from challenges.contests.standings import Standing, standings_of
from events.webhooks.formats import Message, ranked_line
from events.webhooks.messages import post
from leaderboards.models import League
from leaderboards.webhooks import listening_to


def announce_to_league(contest: Contest) -> None:
    """As it opens, and again as it ends."""
    if contest.league_id is None or contest.outcome == Contest.Outcome.CANCELLED:
        return
    league = League.objects.filter(pk=contest.league_id).first()
    if league and (webhooks := list(listening_to(league))):
        post(webhooks, (_final if contest.outcome else _opened)(contest, league))


def _opened(contest: Contest, league: League) -> Message:
    closes = f"It closes on {contest.closes_at.day} {contest.closes_at:%B at %H:%M} UTC."
    title = f"{league.name}: {contest.name} is open"
    return Message("contest.opened", _about(contest, league), title, [closes], _path(contest))


def _final(contest: Contest, league: League) -> Message:
    ranked = [each for each in standings_of([contest.pk])[contest.pk] if each.rank]
    winners = [each for each in ranked if each.rank == 1]
    outcome = "ended in a tie" if winners else "has no winner"
    if len(winners) == 1:
        outcome = f"was won by {winners[0].name}"
    data = {
        "winners": [_player(each) for each in winners],
        "standings": [
            {"rank": each.rank, "player": _player(each), "points": each.points} for each in ranked
        ],
    }
    lines = [
        ranked_line(
            each.rank or 0,
            each.name,
            f"{each.cards_left} left" if contest.is_race else f"{each.points} points",
        )
        for each in ranked
    ]
    title = f"{league.name}: {contest.name} {outcome}"
    return Message("contest.final", _about(contest, league) | data, title, lines, _path(contest))


def _player(standing: Standing) -> dict[str, str]:
    return {"id": str(standing.player_id), "name": standing.name}


def _about(contest: Contest, league: League) -> dict[str, object]:
    return {
        "league": str(league.pk),
        "league_name": league.name,
        "contest": str(contest.pk),
        "kind": contest.kind,
        "name": contest.name,
    }


def _path(contest: Contest) -> str:
    return f"/#/contests/{contest.pk}"
