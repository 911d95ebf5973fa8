"""The board on a canvas, and the mouse, finger or keys that point at its fields."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ipycanvas import Canvas

from grodby_nb.scene import marks
from grodby_nb.scene.layout import Layout
from grodby_nb.scene.shapes import Point, Scene
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock, Slices, uninterrupted

# Sharp on a dense screen. `page.js` then reports the pixels that the board really has, as a key.
_PIXELS = 1728
_LEAST_PIXELS, _MOST_PIXELS = 300, 3000
_STAMP_SHEET_PIXELS = 2048
# A new board is fitted to the screen after a moment, and its marks would have to be prepared again.
_SECONDS_TO_SETTLE = 0.3
_DIRECTIONS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class BoardInput(NamedTuple):
    """`key` gets each key first, and says whether it used it. `lay_over` adds what follows the pointer."""

    press: Callable[[str], None]
    release: Callable[[str], None]
    point: Callable[[], None]
    key: Callable[[str], bool]
    lay_over: Callable[[Scene, str | None], Scene] = lambda scene, pointed: scene


class BoardView:
    def __init__(self, layout: Layout, clock: Clock, handlers: BoardInput) -> None:
        self.layout = layout
        self.pointed: str | None = None
        # Where the arrow keys begin.
        self.first_field: str = next(iter(layout.centres))
        self._handlers = handlers
        self._scale = _PIXELS / max(layout.size)
        width, height = (round(side * self._scale) for side in layout.size)
        self.canvas = widgets.styled(Canvas(width=width, height=height), "gb-canvas gb-fitted")
        self._backdrops = widgets.backdrops(width, height, _STAMP_SHEET_PIXELS)
        self._painter = widgets.painter(self.canvas, self._backdrops, layout.size)
        self._scene: Scene | None = None
        self._clock, self._preparing = clock, Slices(clock)

        self.canvas.on_client_ready(clock.handler(self._repaint))
        self.canvas.on_mouse_move(lambda x, y: clock.run(self._point_at, self._field_at((x, y))))
        self.canvas.on_mouse_out(lambda x, y: clock.run(self._point_at, None))
        self.canvas.on_mouse_down(lambda x, y: clock.run(self._press, [(x, y)]))
        self.canvas.on_mouse_up(lambda x, y: clock.run(self._release, (x, y)))
        self.canvas.on_touch_start(lambda touches: clock.run(self._press, touches))
        self.canvas.on_key_down(lambda key, *_: clock.run(self._key, key))

    def show(self, scene: Scene) -> bool:
        """Whether the picture changed."""
        self._scene = scene
        scene = self._handlers.lay_over(scene, self.pointed)
        if self.pointed:
            scene = scene.marked(top=marks.hovered(self.layout, self.pointed))
        return self._painter.paint(scene)

    def close(self) -> None:
        self._preparing.cancel()
        widgets.close_all(self._backdrops)

    def _repaint(self) -> None:
        self._painter.forget()
        if self._scene:
            self.show(self._scene)
        if self._clock.is_running:
            self._preparing.start(_SECONDS_TO_SETTLE, self._painter.prepare(marks.usual(self.layout)))

    def _field_at(self, pixel: Point) -> str | None:
        return self.layout.field_at((pixel[0] / self._scale, pixel[1] / self._scale))

    def _point_at(self, field: str | None) -> None:
        if field != self.pointed and self._scene:
            self.pointed = field
            self.show(self._scene)
            self._handlers.point()

    def _press(self, pixels: Sequence[Point]) -> None:
        if len(pixels) == 1 and (field := self._field_at(pixels[0])):
            self.pointed = field
            with uninterrupted():
                self._handlers.press(field)

    def _release(self, pixel: Point) -> None:
        if field := self._field_at(pixel):
            self._handlers.release(field)

    def _fit(self, width: int) -> None:
        """Resizing blanks a canvas, so it is painted once the page says that it has its new size."""
        width = min(max(width, _LEAST_PIXELS), _MOST_PIXELS)
        if width == self.canvas.width:
            return
        self._scale, kept = width / self.layout.size[0], self._backdrops
        self._preparing.cancel()
        for canvas in (kept.ground, kept.land, kept.pieces, self.canvas):
            with canvas.hold_sync():
                canvas.width, canvas.height = width, round(self.layout.size[1] * self._scale)
        self._painter = widgets.painter(self.canvas, self._backdrops, self.layout.size)

    def _key(self, key: str) -> None:
        if key.startswith("pixels "):
            self._fit(int(key.removeprefix("pixels ")))
        elif key == "resized":
            self._repaint()
        elif self._handlers.key(key):
            return
        elif key in _DIRECTIONS:
            self._point_at(
                self._towards(self.pointed, _DIRECTIONS[key]) if self.pointed else self.first_field
            )
        elif key in ("Enter", " ") and self.pointed:
            self._handlers.press(self.pointed)

    def _towards(self, start: str, direction: Point) -> str:
        """The nearest field that way, where being off to the side counts double."""
        centres = self.layout.centres

        def detour(field: str) -> float:
            dx, dy = centres[field][0] - centres[start][0], centres[field][1] - centres[start][1]
            ahead, aside = dx * direction[0] + dy * direction[1], abs(dx * direction[1] - dy * direction[0])
            return ahead + 2 * aside if ahead > aside / 3 else math.inf

        best = min(centres, key=detour)
        return best if detour(best) < math.inf else start
