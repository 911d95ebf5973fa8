"""Times from a click to the finished repaint in real JupyterLab, for `speed.py`."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.servers import JupyterLab, Notebook, chromium
from tests.browser.sitter import Sitter

CLICKS = 30
_REST_MS = 250

_BARE = """
from ipycanvas import MultiCanvas, hold_canvas
bare = MultiCanvas(2, width=700, height=500)
def answer(x, y):
    with hold_canvas():
        bare[1].clear()
        bare[1].fill_rect(x, y, 20, 20)
bare.on_mouse_down(answer)
bare"""

# One of the last moments of a four-player game at which a click on a field plays.
_LATE = """
import grodby_nb as gb
game, bot = gb.new_game({ruleset!r}, {players!r}, seed=1), gb.bot("greedy", 1)
while not game.is_over:
    game.play(bot.choose(game.view()))
history = game.history
depth = max(n for n, action in enumerate(history[:-20]) if action.verb == {verb!r})
game.goto(len(history))
for _ in range(len(history) - depth):
    game.undo()
table = gb.Table(game, bots=dict.fromkeys(set(game.players) - {{game.to_move}}, "greedy"), autosave="saves")
table"""
_GAMES = {
    "Grødby": ("grodby", ["gustav", "grisefarmen", "stella", "syrefabrikken"], "attack"),
    "Small World": ("smallworld", ["north", "east", "south", "west"], "conquer"),
}

# ipycanvas ends a repaint by copying to the canvas on screen. Reading a pixel back waits for the drawing.
_STOPWATCH = """canvas => {
    const context = canvas.getContext("2d"), copy = context.drawImage.bind(context);
    let pressed = null, painted = null;
    document.addEventListener("mousedown", () => ([pressed, painted] = [performance.now(), null]), true);
    context.drawImage = (...what) => {
        copy(...what);
        context.getImageData(0, 0, 1, 1);
        painted = performance.now();
    };
    window.lap = () => painted && painted - pressed;
}"""


def click_times() -> dict[str, list[float]]:
    """Milliseconds, for the bare canvas and for each ruleset."""
    with tempfile.TemporaryDirectory() as home, chromium() as browser, JupyterLab(Path(home)) as lab:
        notebook = lab.open_notebook(browser, [_BARE])
        times = {"bare": _bare_times(notebook)}
        notebook.close()
        for name, (ruleset, players, verb) in _GAMES.items():
            notebook = lab.open_notebook(browser, [_LATE.format(ruleset=ruleset, players=players, verb=verb)])
            times[name] = _table_times(notebook)
            notebook.close()
    return times


def _timed_click(notebook: Notebook, x: float, y: float) -> float:
    page = notebook.page
    page.mouse.move(x, y)
    page.wait_for_timeout(_REST_MS)
    page.mouse.down()
    page.wait_for_timeout(_REST_MS)
    taken = page.wait_for_function("lap()").json_value()
    page.mouse.up()
    return taken


def _bare_times(notebook: Notebook) -> list[float]:
    canvas = notebook.page.locator(".jp-OutputArea canvas")
    canvas.scroll_into_view_if_needed()
    canvas.evaluate(_STOPWATCH)
    canvas.click()
    box = canvas.bounding_box()
    return [_timed_click(notebook, box["x"] + 50 + 10 * click, box["y"] + 200) for click in range(CLICKS)]


def _table_times(notebook: Notebook) -> list[float]:
    sitter = Sitter(notebook)
    sitter.sees_a_painted_board()
    sitter.canvas.scroll_into_view_if_needed()
    sitter.canvas.evaluate(_STOPWATCH)
    depth, times = notebook.evaluate("depth"), []
    targets = notebook.evaluate(
        "[field for host in [table._play.host]"
        " for field, tone in host.controls(host.sight()).targets.items() if tone != 'warn']"
    )
    while len(times) < CLICKS:
        box, spot = sitter.canvas.bounding_box(), sitter.spot(targets[0])
        taken = _timed_click(notebook, box["x"] + spot["x"], box["y"] + spot["y"])
        if sitter.ask("game.here.depth") > depth:
            times.append(taken)
            targets.append(targets.pop(0))
            sitter.press("Undo")
            sitter.until(lambda: sitter.ask("game.here.depth") == depth)
        else:
            # The click chose an army instead of playing, which is not what is being timed.
            targets.pop(0)
            notebook.evaluate("table._play.host.seek(game.here)")
    return times
