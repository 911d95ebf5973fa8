"""The board on a canvas, and the mouse, finger or keys that point at its fields."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ipycanvas import Canvas, hold_canvas

from grodby_nb.scene import marks
from grodby_nb.scene.canvas import CanvasPainter
from grodby_nb.scene.layout import Layout
from grodby_nb.scene.shapes import Point, Scene
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock

# About twice the pixels that the board is shown at, which keeps it sharp on a dense screen.
_PIXELS = 1728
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
        self.canvas = widgets.styled(Canvas(width=width, height=height), "gb-canvas")
        self._backdrop = Canvas(width=width, height=height)
        self._painter = CanvasPainter(self.canvas, self._backdrop, layout.size)
        self._scene: Scene | None = None

        self.canvas.on_client_ready(clock.handler(self._repaint))
        self.canvas.on_mouse_move(lambda x, y: clock.run(self._point_at, self._field_at((x, y))))
        self.canvas.on_mouse_out(lambda x, y: clock.run(self._point_at, None))
        self.canvas.on_mouse_down(lambda x, y: clock.run(self._press, [(x, y)]))
        self.canvas.on_mouse_up(lambda x, y: clock.run(self._release, (x, y)))
        self.canvas.on_touch_start(lambda touches: clock.run(self._press, touches))
        self.canvas.on_key_down(lambda key, *_: clock.run(self._key, key))

    def show(self, scene: Scene) -> None:
        self._scene = scene
        scene = self._handlers.lay_over(scene, self.pointed)
        if self.pointed:
            scene = scene._replace(pieces=(*scene.pieces, *marks.hovered(self.layout, self.pointed)))
        failure = None
        with hold_canvas():
            # An error must not leave the `with`: ipycanvas would then hold back all drawing for good.
            try:
                self._painter.paint(scene)
            except Exception as error:
                self._painter.forget()
                failure = error
        if failure:
            raise failure

    def close(self) -> None:
        widgets.close_all([self._backdrop])

    def _repaint(self) -> None:
        self._painter.forget()
        if self._scene:
            self.show(self._scene)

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
            self._handlers.press(field)

    def _release(self, pixel: Point) -> None:
        if field := self._field_at(pixel):
            self._handlers.release(field)

    def _key(self, key: str) -> None:
        if self._handlers.key(key):
            return
        if key in _DIRECTIONS:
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
