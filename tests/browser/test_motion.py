"""The browser moves things by itself, a click ends that, and those who want no motion get none."""

from playwright.sync_api import expect

from tests.browser.sitter import Sitter

CELL = """
import grodby_nb as gb
armies = {"A": {"at": "majsmarken", "cards": [1]}}
mine = {"fields": ["gustavs_hus", "majsmarken"], "hand": ["attack"] * 3, "armies": armies}
game = gb.new_game(seed=1, position={"round": 3, "to_move": "gustav", "players": {"gustav": mine}})
free = next(str(a) for a in game.legal_actions() if a.verb == "attack" and a.args[1] != "grisefarmen")
table = gb.Table(game, bots={"grisefarmen": "greedy"}); table
"""
# Winds through the next march and clicks, all in one go, so that no message can come in between.
CATCH = """root => { window.caught = null; new MutationObserver((_, observer) => {
    if (!root.querySelector(".gb-do-march")) return;
    observer.disconnect();
    window.caught = root.querySelector(".gb-motion").getAnimations({subtree: true});
    const army = root.querySelector(".gb-do-march");
    window.places = [50, 200, 400].map(time => {
        caught.forEach(animation => animation.currentTime = time);
        return JSON.stringify(army.getBoundingClientRect());
    });
    const counted = root.querySelector("[data-count]");
    window.stillToCount = counted ? counted.textContent - counted.dataset.count : 0;
    root.querySelector("[role=status]").click();
    window.left = caught.filter(animation => animation.playState !== "finished").length;
}).observe(root, {subtree: true, childList: true}) }"""
# Which panels are blurred as the next fight's cards begin to turn, and after a click.
CATCH_FIGHT = """root => void new MutationObserver((_, observer) => {
    if (!root.querySelector(".gb-revealing")) return;
    observer.disconnect();
    const parts = ["[role=status] > span", ".gb-decision", ".gb-hand-tray", ".gb-side", ".gb-log-lines",
        ".gb-phase-bar", ".gb-strip-window"]
        .map(it => root.querySelector(it));
    const seen = () => parts.map(part => getComputedStyle(part).filter.startsWith("blur"));
    const turning = seen();
    root.querySelector("[role=status]").click();
    window.fight = [turning, seen()];
}).observe(root, {subtree: true, childList: true})"""


def test_an_army_marches_with_no_message_until_a_click_and_not_under_reduced_motion(open_notebook):
    sitter = Sitter(open_notebook([CELL]))
    page, field = sitter.page, sitter.notebook.evaluate("free").split()[-1]
    sitter.sees_a_painted_board()
    for motion, places in (("no-preference", 3), ("reduce", 1)):
        page.emulate_media(reduced_motion=motion)
        sitter.root.evaluate(CATCH)
        sitter.pick(field)
        page.wait_for_function("window.caught")
        assert page.evaluate("[new Set(places).size, caught.length > 0, left]") == [places, places > 1, 0]
        assert page.evaluate("stillToCount") == (1 if places > 1 else 0)
        expect(sitter.root.locator("[data-count]")).to_have_count(0)
        sitter.press("Undo")
        expect(sitter.root.get_by_role("slider")).to_have_attribute("value", "0")

    sitter.root.get_by_label("Speed").select_option(label="Slow")
    # The computer's turn must not end before the click.
    sitter.notebook.evaluate(
        "__import__('sys').modules['grodby_nb.table.control.bots'].PACES.update(slow=1000)"
    )
    sitter.ask("game.play('end; end; end') and None")
    expect(sitter.root.locator("[data-skip-to]")).to_have_count(1)
    sitter.pick(field)
    sitter.sees("Grisefarmen took nothing from you.")
    assert f"attack A {field}" not in sitter.history()


def test_the_panels_hold_an_outcome_back_until_the_cards_have_turned(open_notebook):
    cell = """import grodby_nb as gb
mine = {"hand": ["attack"], "armies": {"A": {"at": "gustavs_hus", "cards": [1]}}}
theirs = {"fields": ["grisefarmen", "torvet"], "armies": {"A": {"at": "torvet", "cards": [3]}}}
players = {"gustav": mine, "grisefarmen": theirs}
game = gb.new_game(position={"round": 3, "to_move": "gustav", "players": players})
game.play("attack A torvet")
table = gb.Table(game); table"""
    sitter = Sitter(open_notebook([cell]))
    sitter.sees_a_painted_board()
    sitter.root.evaluate(CATCH_FIGHT)
    sitter.ask("game.play('fight') and None")
    assert sitter.page.wait_for_function("window.fight").json_value() == [[True] * 7, [False] * 7]
