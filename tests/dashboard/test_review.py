"""A held attempt is reviewed as a whole, on a challenge of any kind."""

import re
import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from challenges.attempts import start_attempt
from challenges.models import Attempt, Challenge
from challenges.oversight.rebuild import rebuild
from challenges.submit import KindRules, submit_game
from games.models import Game
from games.store import Upload
from tests.dashboard.staff import audited, refusals, stored
from tests.known_deals import WINNABLE
from tests.playing import NOON, Caller, free_game, longer_win, unfinished, winning


@pytest.fixture
def games(challenge, holding, guest, clock):
    """One attempt's: an honest start, the win that was too fast, and a slow one."""
    start, fast = (stored(guest.play(log)).pk for log in (unfinished(9), winning()))
    clock.shift(600)
    return [start, fast, stored(guest.play(longer_win())).pk]


def standings():
    return list(Game.objects.order_by("pk").values_list("standing", flat=True))


def named(page):
    return sorted({int(pk) for pk in re.findall(r">Game (\d+)<", page)})


def subject(games):
    return f"attempt {Attempt.objects.get().pk}: " + ", ".join(f"game {pk}" for pk in games)


def test_the_queue_has_one_row_for_an_attempt_and_it_shows_the_fast_win(moderator, games):
    assert moderator.listed("review/") == [games[1]]
    assert [row["held_games"] for row in moderator.export("review")] == ["3"]
    sidebar = moderator.get("").context["sidebar_navigation"]
    assert [item["badge"] for group in sidebar for item in group["items"] if item["badge"]] == [1]
    tile = next(each for each in moderator.get("").context["tiles"] if "review" in each.link)
    assert (tile.value, tile.note) == ("1", "3 games waiting for review")
    for term in (f"Game {games[2]}", f"attempt {Attempt.objects.get().pk}"):
        assert len(moderator.listed(f"review/?q={term}")) == 1


def test_each_games_review_shows_the_whole_attempt(moderator, games):
    for pk in games:
        page = moderator.read(f"review/{pk}/")
        assert named(page) == games
        assert f"game {games[1]} arrived in less than 200 ms per move" in page


@pytest.mark.parametrize("slug", ["review", "games"])
def test_approving_names_every_game_before_and_after(moderator, guest, games, slug):
    assert named(moderator.read(f"{slug}/act/approve/?id={games[0]}")) == games
    moderator.act(slug, "approve", *games[:2])
    assert (standings(), guest.board()) == (["ranked"] * 3, [(1, guest.id)])
    assert audited() == [(moderator.pk, "approve", subject(games))]
    for term in (*(f"Game {pk}" for pk in games), f"attempt {Attempt.objects.get().pk}"):
        assert len(moderator.listed(f"audit/?q={term}")) == 1
    assert moderator.listed(f"audit/?q=game {games[0]}0") == []
    assert all(f"/admin/games/{pk}/" in moderator.read("audit/") for pk in games)


def test_voiding_an_attempt_takes_all_its_held_games_and_it_stays_held(moderator, guest, games):
    assert named(moderator.read(f"review/act/void-attempt/?id={games[1]}")) == games
    moderator.act("review", "void-attempt", games[1])
    assert (standings(), moderator.listed("review/")) == (["void"] * 3, [])
    assert audited() == [(moderator.pk, "void", subject(games))]
    assert guest.read("/me/stats")["played"] == 0
    assert list(rebuild(repair=False)) == []
    later = stored(guest.play(winning()))
    assert moderator.listed("review/") == [later.pk]


def test_one_game_can_be_voided_and_the_rest_approved(moderator, games):
    assert 'value="void"' not in moderator.read("review/")
    moderator.act("review", "void", games[1])
    (waiting,) = moderator.listed("review/")
    moderator.act("review", "approve", waiting)
    assert standings() == ["ranked", "void", "ranked"]
    assert audited()[-1] == (moderator.pk, "approve", subject(games[::2]))


@pytest.mark.parametrize("name", ["approve", "void-attempt"])
def test_a_game_that_arrives_after_the_question_is_not_decided_unseen(
    moderator, guest, games, name
):
    def confirm(page):
        form = dict(re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', page))
        return moderator.act("review", name, games[1], **form)

    asked = moderator.read(f"review/act/{name}/?id={games[1]}")
    late = stored(guest.play(unfinished(5))).pk
    again = confirm(asked)
    assert refusals(again) == ["Another game has arrived since you were asked. Look again."]
    assert (named(again.text), standings()) == ([*games, late], ["held"] * 4)
    confirm(again.text)
    assert "held" not in standings()


def test_a_free_game_has_no_attempt_to_approve(moderator, guest):
    game = stored(guest.upload(free_game())[0]["game"])
    moderator.act("games", "approve", game.pk)
    assert "Approve attempt does not apply" in moderator.read("games/")
    assert audited() == []


@pytest.mark.parametrize(("name", "standing"), [("approve", "ranked"), ("void-attempt", "void")])
def test_going_back_to_a_finished_review_shows_how_it_ended(moderator, games, name, standing):
    moderator.act("review", name, games[1])
    moderator.read("review/")
    answer = moderator.client.get(f"/admin/review/{games[1]}/", follow=True)
    assert answer.redirect_chain == [(f"/admin/games/{games[1]}/", 302)]
    assert "This game is not waiting for review." in answer.text
    assert f">{standing}<" in answer.text
    assert moderator.get(f"review/{games[2] + 1}/").status_code == 404


def test_a_former_staff_members_page_leads_to_the_player(operator, moderator):
    operator.act("staff", "make-player", moderator.pk)
    assert operator.get(f"staff/{moderator.pk}/").url == f"/admin/players/{moderator.pk}/"


def test_challenges_with_no_date_are_reviewed_apart_and_kept_secret(moderator, holding, clock):
    player, end = Caller.guest(), NOON + timedelta(days=7)
    deal = {"variant": "pyramid", "seed": WINNABLE["pyramid"][0], "par": 44, "par_proven": True}
    games = []
    for _ in range(2):
        challenge = Challenge.objects.create(
            kind="other", opens_at=NOON, closes_at=end, final_at=end, **deal
        )
        start_attempt(player_id=player.pk, challenge=challenge)
        upload = Upload(id=uuid.uuid4(), moves=winning(), arrived_at=timezone.now())
        game, _ = submit_game(
            player_id=player.pk, challenge=challenge, upload=upload, rules=KindRules()
        )
        games.append(game.pk)
    assert moderator.listed("review/") == games
    for path in ("review/", f"review/{game.pk}/", f"review/act/approve/?id={game.pk}"):
        page = moderator.read(path)
        assert f"Pyramid, challenge {challenge.pk}" in page
        assert 'class="card' not in page
    clock.move_to(end)
    assert 'class="card' in moderator.read(f"review/{game.pk}/")
    moderator.act("review", "approve", game.pk)
    assert standings() == ["held", "ranked"]
