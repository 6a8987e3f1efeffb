from datetime import timedelta

from accounts.models import Player
from challenges.models import Challenge
from challenges.oversight.suspects import TOP, look_for_suspects
from tests.dashboard.staff import audited, refusals, stored
from tests.playing import Caller, longer_win, unfinished, winning


def test_reports_gather_by_player_and_each_act_closes_its_own(moderator, operator):
    rude, quick, witness = Caller.account("Rude"), Caller.account("Quick"), Caller.guest()
    for reporter, player, reason in (
        (witness, rude, "name"),
        (quick, rude, "name"),
        (witness, rude, "cheating"),
        (witness, quick, "cheating"),
        (witness, moderator.api, "name"),
    ):
        reporter.post("/reports", {"player": player.id, "reason": reason, "note": "<b>Look</b>"})
    rude.call("patch", "/me", {"name": "Polite"})
    counts = [
        (row["name"], row["name_reports"], row["cheating_reports"])
        for row in moderator.export("reports")
    ]
    assert counts == [("Quick", "0", "1"), ("Polite", "2", "1"), ("Moderator", "1", "0")]
    page = moderator.read(f"reports/{rude.pk}/")
    assert (page.count("&lt;b&gt;Look"), page.count("<bdi>Rude</bdi>")) == (3, 3)
    assert "Look" not in moderator.read(f"reports/{moderator.pk}/")
    assert refusals(moderator.act("reports", "close-reports", moderator.pk))

    moderator.act("reports", "rename", rude.pk)
    assert moderator.read(f"reports/{rude.pk}/").count("&lt;b&gt;Look") == 1
    moderator.act("reports", "close-reports", rude.pk, reason="Plays fair")
    moderator.act("reports", "ban", quick.pk)
    assert operator.listed("reports/") == [moderator.pk]
    assert [action for _, action, _ in audited()] == ["export", "rename", "close reports", "ban"]
    assert [each.pk for each in Player.objects.exclude(banned_at=None)] == [quick.pk]


def test_top_results_that_look_copied_or_computed_are_listed_and_not_held(
    moderator, challenge, clock, settings
):
    settings.MIN_MS_PER_MOVE = 200

    def play(log, ms_a_move, *, after=None):
        player = Caller.guest()
        player.start()
        if after:
            player.play(after)
        clock.shift(timedelta(milliseconds=ms_a_move * len(log.split())))
        return stored(player.play(log))

    first, copy = play(longer_win(), 250), play(longer_win(), 3000)
    solvers = play(winning(), 3000)
    look_for_suspects()
    # From here on the solver has another line, so that only the pace can tell.
    Challenge.objects.update(solution="d")
    solvers_again = play(winning(), 250, after=unfinished(3))
    quick = play(winning(), 250)
    for _ in range(2):
        look_for_suspects()

    assert moderator.listed("suspects/") == [quick.pk, solvers_again.pk, solvers.pk, copy.pk]
    assert moderator.listed("review/") == []
    assert len(Caller().board()) == 5
    queue = moderator.read("review/")
    assert queue.count("All 44 moves are the solver’s line.") == 1
    assert queue.count("Par in the first game, at 250 ms a move") == 1
    assert f"game {first.pk}</bdi></a>, an earlier player’s" in moderator.read(
        f"suspects/{copy.pk}/"
    )

    moderator.act("suspects", "clear", solvers.pk, solvers_again.pk)
    moderator.act("suspects", "void", quick.pk)
    look_for_suspects()
    assert moderator.listed("suspects/") == [copy.pk]
    assert [action for _, action, _ in audited()] == ["clear", "clear", "void"]

    for _ in range(TOP):
        play(winning(), 3000)
    also_ran = play(longer_win(), 4000)
    look_for_suspects()
    assert also_ran.pk not in moderator.listed("suspects/")
