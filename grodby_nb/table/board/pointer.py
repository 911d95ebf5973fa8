"""Turns the canvas's events into fields: the one that is pointed at, pressed or let go of."""

import math
from collections.abc import Callable

from grodby_nb.draw import marks
from grodby_nb.draw.layout import Layout
from grodby_nb.draw.markup import Content, Html, div
from grodby_nb.draw.shapes import Point, Scene
from grodby_nb.table.board.canvas import BoardEvent
from grodby_nb.table.kit.page import Page
from grodby_nb.table.kit.ui import Ui, box

_DIRECTIONS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class FieldPointer:
    """Holds the field that the mouse, a finger or the arrow keys last pointed at."""

    def __init__(
        self,
        page: Page,
        layout: Layout,
        press: Callable[[str], None],
        release: Callable[[str], None] = lambda field: None,
    ) -> None:
        self._page, self.layout = page, layout
        self._press, self._release = press, release
        self.field: str | None = None
        # Whether the field was come to but not yet pressed. A finger stays on the one that it tapped.
        self.is_aiming = False
        self._pressed: str | None = None
        self._first: str = next(iter(layout.centres))

    def render(
        self,
        ui: Ui,
        scene: Scene,
        *over: Content,
        version: object = "",
        first: str | None = None,
        takes_keys: bool = False,
    ) -> Html:
        """The board, with `over` laid on it. The arrow keys begin at `first`.

        If it `takes_keys`, the focus comes here from a button that has gone.
        """
        self._first = first or self._first
        if self.field:
            scene = scene.marked(top=marks.hovered(self.layout, self.field))
        width, height = self.layout.size
        style = f"max-width:calc(var(--gb-board-height) * {width / height:.3f})"
        canvas = self._page.canvas.render(ui, scene, self._received, version)
        return box("gb-board gb-takes-keys" if takes_keys else "gb-board", canvas, over, style=style)

    def description(self, describe: Callable[[str], str], tip: str) -> Html:
        told = describe(self.field) if self.field else div("gb-quiet", tip, aria_hidden="true")
        return div("gb-field", told, aria_live="polite")

    def _received(self, event: BoardEvent) -> None:
        before = self.field, self.is_aiming
        if event.kind in _DIRECTIONS:
            self.field = self._towards(self.field, _DIRECTIONS[event.kind]) if self.field else self._first
        elif event.kind in ("point", "press", "release", "leave"):
            self.field = None if event.kind == "leave" else self.layout.field_at(event.at)
        is_pressing = event.kind in ("press", "release", "Enter", " ")
        self.is_aiming = not is_pressing and (self.is_aiming or self.field != before[0])
        if self.field and event.kind == "release":
            self._release(self.field)
        # Over a slow line, the second half of a double tap is sent before the first is answered.
        elif self.field and is_pressing:
            is_echo, self._pressed = event.is_late and self.field == self._pressed, self.field
            if not is_echo:
                self._press(self.field)
                if event.kind != "press":
                    self._release(self.field)
                self._page.redraw()
        if (self.field, self.is_aiming) != before:
            self._page.redraw()

    def _towards(self, start: str, direction: Point) -> str:
        """The nearest field that way, where being off to the side counts double."""
        centres = self.layout.centres

        def detour(field: str) -> float:
            dx, dy = centres[field][0] - centres[start][0], centres[field][1] - centres[start][1]
            ahead, aside = dx * direction[0] + dy * direction[1], abs(dx * direction[1] - dy * direction[0])
            return ahead + 2 * aside if ahead > aside / 3 else math.inf

        best = min(centres, key=detour)
        return best if detour(best) < math.inf else start
