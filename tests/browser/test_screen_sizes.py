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
