"""Times from a click to the finished repaint in real JupyterLab, for `speed.py`."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Locator

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.servers import JupyterLab, Notebook, chromium
from tests.browser.sitter import Sitter

CLICKS = 40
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
_LATE = """
from benchmarks.late_game import LateGame
late = LateGame(*{game!r}, clicks={clicks}, undoing={undoing})
table = late.table
table"""
_GAMES = {
    "Grødby": ("grodby", ["gustav", "grisefarmen", "stella", "syrefabrikken"], "attack"),
    "Small World": ("smallworld", ["north", "east", "south", "west"], "conquer"),
}
_WAYS = {"playing on": False, "click and undo": True}

# ipycanvas ends a repaint by copying to the canvas on screen. Reading a pixel back waits for the drawing.
_STOPWATCH = """canvas => {
    const context = canvas.getContext("2d"), copy = context.drawImage.bind(context);
    let pressed = null, painted = null, filled = null;
    const start = () => ([pressed, painted, filled] = [performance.now(), null, 0]);
    document.addEventListener("mousedown", start, true);
    context.drawImage = (...what) => {
        copy(...what);
        context.getImageData(0, 0, 1, 1);
        painted = performance.now();
    };
    new MutationObserver(() => (filled = performance.now())).observe(
        canvas.closest(".jp-OutputArea"), {subtree: true, childList: true, attributes: true});
    window.lap = () => painted && [painted - pressed, Math.max(painted, filled) - pressed];
}"""


class Lap(NamedTuple):
    """Milliseconds until the canvas was painted, and until the last panel had changed too."""

    canvas: float
    panels: float


def click_times() -> Iterator[tuple[str, list[Lap], list[Lap]]]:
    """For each ruleset and way of playing: its name, our laps, and the bare canvas's just before them."""
    with tempfile.TemporaryDirectory() as home, chromium() as browser, JupyterLab(Path(home)) as lab:
        for (name, game), (way, undoing) in product(_GAMES.items(), _WAYS.items()):
            # One page at a time: with two open, Chromium held the bare canvas's answers back for 50 ms.
            with closing(lab.open_notebook(browser, [_BARE])) as notebook:
                theirs = _bare_laps(notebook)
            cell = _LATE.format(game=game, clicks=CLICKS, undoing=undoing)
            with closing(lab.open_notebook(browser, [cell])) as notebook:
                ours = list(_table_laps(notebook, undoing))
            yield f"{name}, {way}", ours, theirs


def _watch(canvas: Locator) -> None:
    canvas.scroll_into_view_if_needed()
    canvas.evaluate(_STOPWATCH)


def _timed_click(canvas: Locator, x: float, y: float) -> Lap:
    page, box = canvas.page, canvas.bounding_box()
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.wait_for_timeout(_REST_MS)
    page.mouse.down()
    page.wait_for_timeout(_REST_MS)
    lap = Lap(*page.wait_for_function("lap()").json_value())
    page.mouse.up()
    return lap


def _bare_laps(notebook: Notebook) -> list[Lap]:
    canvas = notebook.page.locator(".jp-OutputArea canvas")
    _watch(canvas)
    canvas.click()
    return [_timed_click(canvas, x=50 + 10 * click, y=200) for click in range(CLICKS)]


def _table_laps(notebook: Notebook, undoing: bool) -> Iterator[Lap]:
    sitter = Sitter(notebook)
    sitter.sees_a_painted_board()
    _watch(sitter.canvas)
    # As for the bare canvas, the click that makes the cell active is not timed.
    sitter.prompt.click()
    for _ in range(CLICKS):
        field = notebook.evaluate("next(late.fields, None)")
        if field is None:
            return
        depth = sitter.ask("game.here.depth")
        lap = _timed_click(sitter.canvas, **sitter.spot(field))
        if sitter.ask("game.here.depth") == depth:
            raise RuntimeError(f"The click on {field} played nothing: {sitter.root.inner_text()}")
        if undoing:
            sitter.press("Undo")
            sitter.until(lambda depth=depth: sitter.ask("game.here.depth") == depth)
        notebook.page.wait_for_timeout(_REST_MS)
        yield lap
