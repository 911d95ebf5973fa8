import pytest
from playwright.sync_api import expect

from tests.browser.sitter import Sitter

SIZES = [(390, 844), (820, 1180), (1024, 768), (1366, 768), (1920, 1080)]
LATE_GAME = """import grodby_nb as gb
game, bot = gb.new_game({ruleset!r}, {players}, seed=2), gb.bot("greedy", 1)
while game.position()["round"] < 8 or game.position()["phase"] != {phase!r}:
    game.play(bot.choose(game.view()))
others = [seat for seat in game.match.rules.seats if seat != game.to_move]
table = gb.Table(game, bots=dict.fromkeys(others, "greedy"), autosave=False); table"""

FAULTS = """root => {
    const faults = [];
    const shown = (selector) => [...root.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    const isOnTop = (it, x, y) => it.contains(document.elementFromPoint(x, y));
    root.scrollIntoView();
    for (const region of shown("[role=region]")) {
        const { left, right, top, bottom } = region.getBoundingClientRect();
        if (!isOnTop(region, left + 8, top + 4) || !isOnTop(region, right - 8, bottom - 4))
            faults.push(`out of sight: ${region.ariaLabel}`);
    }
    for (const it of [root, ...shown("*")]) {
        const clips = it.matches(".gb-table, .gb-choice > *") || getComputedStyle(it).overflowX === "auto";
        if (clips && it.scrollWidth > it.clientWidth + 1) faults.push(`too wide: ${it.className}`);
    }
    if (shown(".gb-field").some((it) => it.scrollHeight > it.clientHeight + 2))
        faults.push("a field's description is cut off");
    const signs = shown(".gb-sign").map((sign) => sign.getBoundingClientRect());
    if (signs.some((sign, index) => index && sign.left < signs[index - 1].right - 1))
        faults.push("signs overprint");
    for (const control of shown(":is(button, select, input, textarea):not(.gb-rule-link), .gb-has-tip")) {
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        if (!isOnTop(control, x + width / 2, y + height / 2)) faults.push(`covered: ${control.textContent}`);
    }
    return faults;
}"""


@pytest.mark.parametrize(
    ("ruleset", "players", "phase"),
    [
        ("grodby", ["gustav", "grisefarmen", "stella", "syrefabrikken"], "trade"),
        ("smallworld", ["north", "south", "east", "west", "centre"], "conquer"),
    ],
)
def test_a_late_game_fits_every_screen(open_notebook, request, ruleset, players, phase):
    sitter = Sitter(
        open_notebook([LATE_GAME.format(ruleset=ruleset, players=players, phase=phase)], touch=True)
    )
    # After a sudden narrowing, JupyterLab's own toolbar can hang in a second row over the notebook.
    hiding = sitter.page.add_style_tag(
        content=".jp-NotebookPanel-toolbar, .jp-Toolbar * { visibility: hidden }"
    )
    request.addfinalizer(lambda: hiding.evaluate("style => style.remove()"))
    for tab in ("Map", "Game"):
        sitter.open_page(tab)
        sitter.sees(tab, ".gb-tabs [aria-current=true]")
        for width, height in SIZES:
            sitter.page.set_viewport_size({"width": width, "height": height})
            sitter.page.wait_for_timeout(300)
            for name in ("Phase", "Hand", "Prices"):
                assert sitter.root.get_by_role("region", name=name, exact=True).is_visible()
            assert sitter.root.evaluate(FAULTS) == [], (tab, width)
    prices = sitter.root.get_by_role("region", name="Prices")
    prices.locator(".gb-has-tip").first.tap()
    assert ("Step 10" if ruleset == "grodby" else "tokens") in prices.get_by_role("tooltip").inner_text()


def test_a_turning_point_brings_the_board_into_view_on_a_phone(open_notebook):
    cell = 'import grodby_nb as gb; game = gb.load("the_thin_line"); gb.review(game); gb.Table(game.goto(9))'
    sitter = Sitter(open_notebook([cell], viewport=SIZES[0], touch=True))
    sitter.open_page("Charts")
    point = sitter.root.locator(".gb-turning-points button").last
    point.scroll_into_view_if_needed()
    expect(sitter.canvas).not_to_be_in_viewport(ratio=0.9)
    point.tap()
    expect(sitter.canvas).to_be_in_viewport(ratio=0.9)
    assert "signs overprint" not in sitter.root.evaluate(FAULTS)


def test_on_a_phone_what_a_press_opens_or_changes_comes_into_view(open_notebook):
    cell = 'import grodby_nb as gb; gb.Table(gb.load("the_thin_line").goto(0), replay=True)'
    sitter = Sitter(open_notebook([cell], viewport=SIZES[0], touch=True))
    sitter.root.evaluate("root => root.scrollIntoView()")
    expect(sitter.root.locator(".gb-note")).to_be_in_viewport(ratio=1)
    sitter.open_page("Rules")
    expect(sitter.root.locator(".gb-rules-page")).to_be_in_viewport(ratio=0.9)
    sitter.root.locator(".gb-rule-entry").last.scroll_into_view_if_needed()
    expect(sitter.button("Back to the game")).to_be_in_viewport()
    sitter.open_page("Notes")
    places = sitter.root.locator(".gb-lines select")
    places.focus()
    places.evaluate("list => list.scrollIntoView()")
    expect(sitter.canvas).not_to_be_in_viewport(ratio=0.9)
    places.select_option(index=3)
    expect(sitter.canvas).to_be_in_viewport(ratio=0.9)


def test_a_tap_beside_the_ending_presses_nothing(open_notebook):
    cell = 'import grodby_nb as gb; table = gb.Table(gb.load("the_thin_line"), replay=True); table'
    sitter = Sitter(open_notebook([cell], viewport=SIZES[0], touch=True))
    ending = sitter.root.locator(".gb-ending")
    shaded = sitter.root.locator(".gb-play-page").get_by_role("button", name="New game")
    sitter.press("How it ended")
    expect(ending).to_be_visible()
    expect(sitter.page.locator(".gb-tap-cover")).to_have_count(0)
    shaded.tap(force=True)
    sitter.wait_for_answer()
    expect(ending).to_be_visible()


def at_every_size(sitter):
    sitter.sees_a_painted_board()
    for width, height in [(600, 900), (700, 900), *SIZES]:
        sitter.page.set_viewport_size({"width": width, "height": height})
        sitter.page.wait_for_timeout(300)
        yield width


def too_wide(elements):
    assert elements.count()
    return elements.evaluate_all(
        "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.innerText)"
    )


def test_the_longest_pairs_are_named_in_full(open_notebook):
    cell = """import grodby_nb as gb
races, powers = ["sorcerers", "ghouls", "halflings"], ["underworld", "dragon_master", "fortified"]
gb.Table(gb.new_game("smallworld", seed=2, races=races, powers=powers), language="da", autosave=False)"""
    sitter = Sitter(open_notebook([cell]))
    for width in at_every_size(sitter):
        assert too_wide(sitter.root.locator(".gb-sw-pairs, .gb-sw-pair-name")) == [], width


def test_a_long_name_keeps_to_its_side_of_a_fight(open_notebook):
    cell = """import grodby_nb as gb
from tests.helpers import game_at, holding
gustav, farm = holding("house n1 n2", "attack", A=("n2", 3)), holding("farm n4 n3", A=("n3", 2))
game = game_at("attack", gustav=gustav, grisefarmen=farm, names={"gustav": "Anne-Marie Lindholm Vestergaard"})
gb.Table(game.play("attack A n3"), autosave=False)"""
    sitter = Sitter(open_notebook([cell]))
    for width in at_every_size(sitter):
        assert too_wide(sitter.root.locator(".gb-duellist")) == [], width


@pytest.mark.parametrize(
    ("seat", "home", "field", "tapped"),
    [
        ("gustav", "gustavs_hus", "torvet", "marsken"),
        ("stella", "stellas_hus biblioteket", "stationen", "fyret"),
    ],
)
def test_a_refusal_keeps_off_the_board_and_does_not_move_it(open_notebook, seat, home, field, tapped):
    cell = f"""import grodby_nb as gb
from tests.helpers import holding
players = {{{seat!r}: holding("{home} {field}", "attack", A=({field!r}, 1)), "grisefarmen": {{}}}}
game = gb.new_game(position={{"phase": "attack", "to_move": {seat!r}, "players": players}})
table = gb.Table(game, bots={{"grisefarmen": "greedy"}}, autosave=False); table"""
    sitter = Sitter(open_notebook([cell]))
    sitter.sees_a_painted_board()
    sitter.root.evaluate("root => root.scrollIntoView()")
    before, refusal = sitter.canvas.bounding_box(), sitter.root.locator(".gb-toast")
    dock = sitter.root.locator(".gb-dock")
    top = dock.bounding_box()["y"]
    sitter.pick(tapped)
    expect(refusal).to_be_in_viewport(ratio=1)
    assert sitter.canvas.bounding_box() == before
    assert dock.bounding_box()["y"] <= top
    for width in at_every_size(sitter):
        it, whole = refusal.bounding_box(), sitter.root.bounding_box()
        for other in sitter.canvas, sitter.root.locator(".gb-timeline"), dock:
            box = other.bounding_box()
            assert box["y"] + box["height"] <= whole["y"] + whole["height"], width
            assert any(
                min(it[at] + it[size], box[at] + box[size]) <= max(it[at], box[at])
                for at, size in [("x", "width"), ("y", "height")]
            ), width


def test_a_refusal_in_a_lesson_comes_into_view(open_notebook):
    sitter = Sitter(open_notebook(['import grodby_nb as gb; gb.Lessons("smallworld")'], viewport=(1366, 700)))
    sitter.press("Attack and defend")
    sitter.sees_a_painted_board()
    sitter.root.evaluate("root => root.scrollIntoView()")
    sitter.canvas.click(position={"x": 30, "y": 70})
    expect(sitter.root.locator(".gb-toast")).to_be_in_viewport(ratio=0.95)
    expect(sitter.canvas).to_be_in_viewport(ratio=1)


def test_the_position_editor_has_room_for_a_long_name(open_notebook):
    cell = """import grodby_nb as gb
gb.Table(gb.new_game(names={"gustav": "Anne-Marie Vestergaard"}), real_table=True, autosave=False)"""
    sitter = Sitter(open_notebook([cell]))
    sitter.open_page("Menu")
    sitter.press("Correct the position")
    sitter.sees("Tap a field to give it")
    for width in at_every_size(sitter):
        assert too_wide(sitter.root.locator(".gb-dials")) == [], width
