"""A second tap never presses what came next, and a text stays with what it was typed for."""

from playwright.sync_api import expect

from tests.browser.sitter import Sitter

SHARED = """
import grodby_nb as gb
armies = {"A": {"at": "majsmarken", "cards": [1]}}
mine = {"fields": ["gustavs_hus", "majsmarken"], "hand": ["attack"], "armies": armies}
players = {"gustav": mine, "grisefarmen": {"hand": ["truce"]}}
game = gb.new_game(seed=1, position={"round": 3, "to_move": "gustav", "players": players})
table = gb.Table(game.play("attack A grisefarmen")); table
"""
SHOPPING = """
import grodby_nb as gb
points = {"blue": 10, "red": 20, "green": 0}
game = gb.new_game(seed=1, position={"round": 3, "to_move": "gustav", "phase": "trade", "points": points})
table = gb.Table(game, bots={"grisefarmen": "greedy"}); table
"""


def test_two_people_at_one_screen(open_notebook):
    sitter = Sitter(open_notebook([SHARED]))
    sitter.tap_twice("I am Gustav")
    assert sitter.history() == ["attack A grisefarmen"]
    sitter.tap_twice("Rock")
    sitter.sees("Pass the screen to Grisefarmen")
    assert sitter.history()[1:] == ["throw rock"]
    assert sitter.page.evaluate("document.activeElement.tagName") != "BUTTON"
    sitter.tap_twice("I am Grisefarmen")
    assert sitter.history()[1:] == ["throw rock"]
    sitter.press("Paper")
    sitter.press("I am Gustav")
    sitter.press("Continue")
    sitter.tap_twice("End my turn")
    sitter.sees("Pass the screen to Grisefarmen")
    expect(sitter.root.get_by_label("Truce")).to_have_count(0)


def test_a_slow_second_tap_does_not_open_the_next_hand(open_notebook):
    sitter = Sitter(open_notebook([SHARED]))
    sitter.sees_a_painted_board()
    spot = sitter.button("I am Gustav").bounding_box()
    sitter.press("I am Gustav")
    sitter.button("Rock").hover()
    sitter.tap_twice_at(spot["x"] + 20, spot["y"] + spot["height"] - 4, gap=600)
    assert sitter.history()[1:] == ["throw rock"]
    expect(sitter.button("I am Grisefarmen")).to_be_visible()


def test_five_quick_purchases_count_and_the_computer_is_not_paused(open_notebook):
    sitter = Sitter(open_notebook([SHOPPING]))
    sitter.button("Buy event card").first.click(click_count=5, delay=40)
    sitter.until(lambda: sitter.history()[5:] == ["end"])
    sitter.tap_twice("End my turn")
    sitter.sees("Round 4")


def test_a_comment_stays_at_its_moment_when_the_next_click_leaves_it(open_notebook):
    cell = "import grodby_nb as gb\ntable = gb.Table(gb.load('the_thin_line').clear_annotations(True)); table"
    sitter = Sitter(open_notebook([cell]))
    sitter.open_page("Notes")
    slider, typed = sitter.root.get_by_role("slider"), {}
    for number, share in enumerate((0.2, 0.7, 0.4, 0.9, 0.1, 0.5)):
        depth = int(slider.get_attribute("value"))
        typed[depth] = f"Note {number}"
        sitter.root.get_by_label("Comment").press_sequentially(typed[depth])
        slider.click(position={"x": share * slider.bounding_box()["width"], "y": 20})
        expect(slider).not_to_have_attribute("value", str(depth))
    written = sitter.ask("[game.goto(n).annotation.comment for n in range(183)]")
    assert {depth: text for depth, text in enumerate(written) if text} == typed
