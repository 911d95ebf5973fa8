"""A phone is scrolled all the time. That must play nothing, and what matters must come into view."""

import pytest
from playwright.sync_api import expect

from grodby_nb.draw.layout import layout_of
from grodby_nb.teach.lesson_file import shipped
from tests.browser.sitter import Sitter

PHONE = {"viewport": (390, 844), "touch": True, "scale": 2}
UNDER_WAY = """import grodby_nb as gb
game, bot = gb.new_game("smallworld", ["north", "south"], seed=2, first="north"), gb.bot("greedy", 1)
while game.position()["round"] < 3:
    game.play(bot.choose(game.view()))
table = gb.Table(game, bots={"south": "greedy"}, autosave=False); table"""


def swipe(sitter, element, right, down):
    """From the middle of `element`, with a real touch, which the browser may take for scrolling."""
    box, session = element.bounding_box(), sitter.page.context.new_cdp_session(sitter.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step in range(11):
        finger = {"x": x + right * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    # The finger rests before it lifts, so that the page does not glide on.
    sitter.page.wait_for_timeout(300)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_timeline_takes_a_tap_and_a_slide_but_not_a_scroll(open_notebook):
    sitter = Sitter(open_notebook([UNDER_WAY], **PHONE), touch=True)
    sitter.sees_a_painted_board()
    slider, length = sitter.root.get_by_role("slider"), len(sitter.history())
    slider.scroll_into_view_if_needed()
    top = slider.bounding_box()["y"]
    swipe(sitter, slider, 4, -150)
    sitter.until(lambda: slider.bounding_box()["y"] < top - 50)
    expect(sitter.root).to_have_attribute("aria-busy", "false")
    assert sitter.ask("game.here.depth") == int(slider.input_value()) == length

    slider.tap()
    sitter.sees("You are looking at an earlier moment.")
    assert sitter.ask("game.here.depth") == pytest.approx(length / 2, abs=1)
    # Or it would be the second half of a double tap.
    sitter.page.wait_for_timeout(600)
    swipe(sitter, slider, -slider.bounding_box()["width"] / 4, 0)
    sitter.until(lambda: sitter.ask("game.here.depth") == pytest.approx(length / 4, abs=2))
    sitter.press("Back to the game")
    sitter.until(lambda: sitter.ask("game.here.depth") == length)

    def place_of_step():
        return sitter.button("One action back").bounding_box()["y"] - sitter.canvas.bounding_box()["y"]

    before = place_of_step()
    sitter.press("One action back")
    sitter.sees("You are looking at an earlier moment.")
    assert place_of_step() == pytest.approx(before, abs=1)


def test_the_board_and_a_hint_come_into_view_and_a_preview_lies_beside_the_board(open_notebook):
    cell = """import grodby_nb as gb
game = gb.new_game("smallworld", ["north", "south"], seed=2, first="north")
table = gb.Table(game, bots={"south": "greedy"}, autosave=False); table"""
    sitter = Sitter(open_notebook([cell], **PHONE), touch=True)
    sitter.sees_a_painted_board()
    sitter.button("Hint").evaluate("button => button.scrollIntoView({block: 'end'})")
    sitter.press("Hint")
    expect(sitter.button("Do it")).to_be_in_viewport(ratio=0.9)
    expect(sitter.canvas).not_to_be_in_viewport(ratio=0.9)
    sitter.press("Do it")
    expect(sitter.canvas).to_be_in_viewport(ratio=0.9)
    expect(sitter.prompt).to_be_in_viewport(ratio=0.9)

    sitter.pick("glum")
    sitter.sees("Conquer your way to Glum", ".gb-preview")
    board = sitter.canvas.bounding_box()
    assert sitter.root.locator(".gb-preview-box").bounding_box()["y"] >= board["y"] + board["height"]
    sitter.press("Do it")
    sitter.until(lambda: sitter.history()[-1] == "conquer glum")


def test_a_lessons_verdict_comes_into_view(open_notebook):
    sitter = Sitter(open_notebook(['import grodby_nb as gb; gb.Lessons("smallworld")'], **PHONE), touch=True)
    sitter.press("Pick a race")
    task, last_pair = sitter.root.locator(".gb-task"), sitter.root.locator(".gb-row button").last
    last_pair.scroll_into_view_if_needed()
    expect(task).not_to_be_in_viewport()
    last_pair.tap()
    sitter.sees("Not quite", ".gb-task")
    expect(task).to_be_in_viewport(ratio=0.9)


def test_a_lessons_buttons_and_board_are_in_sight_when_they_are_needed(open_notebook):
    sitter = Sitter(open_notebook(['import grodby_nb as gb; gb.Lessons("smallworld")'], **PHONE), touch=True)
    sitter.press("Attack and defend")
    for part in (sitter.root.locator(".gb-task"), sitter.canvas, sitter.button("Abandon a region")):
        expect(part).to_be_in_viewport(ratio=1)
    assert sitter.root.locator(".gb-log").bounding_box()["height"] > 100

    layout = layout_of(shipped("smallworld")[2].rules.board)
    zoom = sitter.canvas.bounding_box()["width"] / layout.size[0]
    for field, step in (("kulla", 2), ("havreby", 3)):
        x, y = layout.centres[field]
        sitter.canvas.tap(position={"x": x * zoom, "y": y * zoom})
        sitter.sees(f"Step {step} of 3")
    sitter.button("Spread my tokens myself").evaluate("button => button.scrollIntoView()")
    expect(sitter.canvas).not_to_be_in_viewport(ratio=0.9)
    sitter.press("Spread my tokens myself")
    expect(sitter.canvas).to_be_in_viewport(ratio=0.9)


def test_the_board_comes_into_view_when_the_computer_plays_again(open_notebook):
    cell = """import grodby_nb as gb
game = gb.new_game(seed=4, first="grisefarmen", fair_start=True)
table = gb.Table(game, bots={"gustav": "greedy"}, autosave=False); table"""
    sitter = Sitter(open_notebook([cell], **PHONE), touch=True)
    sitter.press("Buy 1 combat card, and raise")
    sitter.button("End my turn").evaluate("button => button.scrollIntoView()")
    expect(sitter.canvas).not_to_be_in_viewport(ratio=0.9)
    sitter.press("End my turn")
    sitter.until(lambda: sitter.canvas.bounding_box()["y"] > 0 and "(computer)" in sitter.prompt.inner_text())


def test_the_throws_stay_in_sight_with_the_board_once_the_fight_is_put_away(open_notebook):
    cell = """import grodby_nb as gb
from tests.helpers import game_at, holding
gustav, farm = holding("house n1 n2", "attack truce", A=("n2", 2)), holding("farm n4 n3", A=("n3", 2))
game = game_at("attack", gustav=gustav, grisefarmen=farm).play("attack A n3; fight")
table = gb.Table(game, bots={"grisefarmen": "greedy"}, autosave=False); table"""
    sitter = Sitter(open_notebook([cell], **PHONE), touch=True)
    sitter.press("Continue")
    expect(sitter.root.locator(".gb-stage")).to_have_count(0)
    parts = [
        sitter.canvas,
        sitter.button("Rock"),
        sitter.root.locator(".gb-dock"),
        sitter.root.locator(".gb-log"),
    ]
    tops = [part.bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
    sitter.root.evaluate("root => root.scrollIntoView()")
    expect(sitter.button("Rock")).to_be_in_viewport(ratio=1)
