"""Motion, dragging, sound, and the table on small screens."""

from playwright.sync_api import expect

from tests.web.deals import FREE_GAME, WIN, leave_at
from tests.web.player import DESKTOP, PHONE

MOVING = "document.getAnimations().filter((each) => each.constructor === Animation).length"
RECORD_FEEDBACK = """
window.felt = { tones: 0, buzzes: 0 };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { felt.tones++; start.call(this, when); };
navigator.vibrate = () => felt.buzzes++;
"""


def centre(player, place):
    box = player.card(place).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_mouse(player, source, target):
    player.page.mouse.move(**centre(player, source))
    player.page.mouse.down()
    player.page.mouse.move(**target, steps=3)
    player.page.mouse.up()


def test_cards_move_and_no_input_waits_for_them(arrive):
    player = arrive(reduced_motion="no-preference").visit()
    # So slow that every animation is still at its start when the next tap comes.
    tools = player.context.new_cdp_session(player.page)
    tools.send("Animation.setPlaybackRate", {"playbackRate": 0.001})
    player.visit(FREE_GAME)
    player.page.wait_for_function(f"() => {MOVING} === 28")
    player.play("d d d s d 26+s")
    player.has_made(6)
    expect(player.page.locator(".ghost")).to_have_count(3)
    moving = player.page.evaluate(MOVING)
    player.page.keyboard.press("u")
    assert player.page.evaluate(MOVING) > moving

    start, _, last = WIN.rpartition(" ")
    leave_at(player, FREE_GAME, start)
    player.play(last)
    expect(player.page.locator(".celebration .ghost")).to_have_count(26)
    tools.send("Animation.setPlaybackRate", {"playbackRate": 50})
    expect(player.page.locator(".ghost, .celebration")).to_have_count(0)

    player.page.emulate_media(reduced_motion="reduce")
    player.page.keyboard.press("Escape")
    tools.send("Animation.setPlaybackRate", {"playbackRate": 0.001})
    player.button("Undo").click()
    player.play(last)
    expect(player.dialog).to_be_visible()
    assert player.page.evaluate(MOVING) == 0


def test_a_card_is_dragged_onto_its_partner_by_mouse_and_by_finger(arrive):
    player = arrive(**DESKTOP, has_touch=True)
    leave_at(player, FREE_GAME, "d d d s d")
    drag_by_mouse(player, "26", {"x": 40, "y": 200})
    expect(player.page.locator('[aria-pressed="true"], .ghost, .lifted')).to_have_count(0)
    drag_by_mouse(player, "26", centre(player, "w"))
    expect(player.notice).to_contain_text("make")
    player.has_made(5)
    drag_by_mouse(player, "26", centre(player, "s"))
    player.has_made(6)

    player.button("Undo").click()
    tools = player.context.new_cdp_session(player.page)
    touches = [("Start", [centre(player, "s")]), ("Move", [centre(player, "26")]), ("End", [])]
    for kind, points in touches:
        tools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    player.has_made(6)
    player.play("d", touch=True)
    player.has_made(7)


def test_sound_vibration_and_colours_each_have_a_switch_that_lasts(arrive):
    player = arrive(**PHONE, quiet=False)
    player.page.add_init_script(RECORD_FEEDBACK)
    player.visit("/free/pyramid/1").play("d")
    assert player.page.evaluate("felt") == {"tones": 2, "buzzes": 1}
    colours = """new Set([...document.querySelectorAll(".board .covered .face")]
        .map((face) => getComputedStyle(face).color)).size"""
    assert player.page.evaluate(colours) == 2

    for switch, left in (("Sounds", {"tones": 0, "buzzes": 1}), ("Vibration", None)):
        player.button("Look and sound").click()
        assert player.audit() == []
        player.page.get_by_label(switch).uncheck()
        player.page.get_by_label("A colour for each suit").check()
        player.page.reload()
        player.play("d")
        assert player.page.evaluate("felt") == (left or {"tones": 0, "buzzes": 0})
    assert player.page.evaluate(colours) == 4


def test_ranks_are_large_on_a_phone_and_all_is_in_view_on_its_side(arrive):
    player = arrive(**PHONE).visit("/free/double-pyramid/1")
    rank = player.card("0").locator("b")
    assert rank.evaluate("(it) => parseFloat(getComputedStyle(it).fontSize)") >= 27

    player.page.set_viewport_size({"width": 568, "height": 280})
    for variant in ("double-pyramid", "triangle", "king-tut"):
        player.visit(f"/free/{variant}/1").play("d d", touch=True)
        player.has_made(2)
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert player.page.evaluate(size) == [568, 280]
        for part in player.page.locator(".piles [data-place], .board, .tools, .meters").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    assert player.audit() == []
