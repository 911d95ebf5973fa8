"""Paints scenes on ipycanvas canvases, repainting only the tiles in which something changed."""

import math
from collections.abc import Iterator
from typing import Any

from grodby_nb.scene.canvas_commands import CanvasCommands
from grodby_nb.scene.shapes import Circle, Label, Point, Scene, Shape

_TILES_ACROSS = 32
_BLUR = 2
_MOST_REMEMBERED = 4000


class CanvasPainter:
    """`backdrop` is a canvas that nobody sees. It keeps the ground, which is copied from there."""

    def __init__(self, canvas: Any, backdrop: Any, size: Point, commands: CanvasCommands) -> None:
        self._canvas = canvas
        self._backdrop = backdrop
        self._commands = commands
        self._scale: float = canvas.width / size[0]
        self._tile = math.ceil(canvas.width / _TILES_ACROSS)
        self._rows = math.ceil(canvas.height / self._tile)
        self._ground: tuple[Shape, ...] | None = None
        # For each shape, the tiles under it and the commands that draw it.
        self._known: dict[Shape, tuple[int, str]] = {}
        self._shown: set[tuple[int, str]] = set()

    def forget(self) -> None:
        """For when the canvases are blank again, as after a page reload."""
        self._ground = None

    def paint(self, scene: Scene) -> None:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        drawings = [self._known.get(shape) or self._learn(shape) for shape in scene.land + scene.pieces]
        is_new = scene.ground is not self._ground
        dirty = -1 if is_new else 0
        for tiles, _ in self._shown.symmetric_difference(drawings):
            dirty |= tiles
        if dirty:
            shapes = [commands for tiles, commands in drawings if tiles & dirty]
            self._commands.send(self._canvas, [*self._clear(scene, dirty, is_new), *self._draw(shapes)])
        self._ground, self._shown = scene.ground, set(drawings)

    def _clear(self, scene: Scene, dirty: int, is_new: bool) -> Iterator[str]:
        """Puts the bare ground in the dirty tiles, and keeps later drawing inside them."""
        say, canvas = self._commands, self._canvas
        if is_new:
            yield from (say.switch_to(self._backdrop), say("save"))
            yield from self._draw([say.draw(shape) for shape in scene.ground])
        yield from (say.switch_to(canvas), say("save"))
        if is_new:
            yield say("clearRect", 0, 0, canvas.width, canvas.height)
        else:
            yield from (say("beginPath"), *(say("rect", *run) for run in self._runs(dirty)), say("clip"))
        yield say("drawImage", say.name_of(self._backdrop), 0, 0)

    def _draw(self, shapes: list[str]) -> list[str]:
        # The browser copies the last canvas of a batch to the screen again at the next, unless it is hidden.
        say = self._commands
        return [
            say("scale", self._scale, self._scale),
            say.round_ends,
            *shapes,
            say("restore"),
            say.switch_to(self._backdrop),
        ]

    def _runs(self, dirty: int) -> Iterator[tuple[int, int, int, int]]:
        """The dirty tiles, as a rectangle for each unbroken run in a row."""
        for row in range(self._rows):
            column = 0
            for run in f"{dirty >> row * _TILES_ACROSS & (1 << _TILES_ACROSS) - 1:b}"[::-1].split("0"):
                if run:
                    yield column * self._tile, row * self._tile, len(run) * self._tile, self._tile
                column += len(run) + 1

    def _learn(self, shape: Shape) -> tuple[int, str]:
        drawing = self._known[shape] = self._tiles_under(shape), self._commands.draw(shape)
        return drawing

    def _tiles_under(self, shape: Shape) -> int:
        """One bit for each tile."""
        left, top, right, bottom = (int(edge * self._scale // self._tile) for edge in _bounds(shape))
        left, right = max(left, 0), min(right, _TILES_ACROSS - 1)
        columns = (1 << max(right - left + 1, 0)) - 1 << left
        return sum(columns << row * _TILES_ACROSS for row in range(max(top, 0), min(bottom + 1, self._rows)))


def _bounds(shape: Shape) -> tuple[float, float, float, float]:
    if isinstance(shape, Label):
        (x, y), size = shape.at, shape.size
        # No letter is much wider than it is high, and the text may run either way from its anchor.
        reach = size * (1.1 * len(shape.text) / (2 if shape.align == "middle" else 1) + 0.5)
        return x - reach, y - 1.4 * size, x + reach, y + 0.6 * size
    margin = shape.width / 2 + _BLUR + (shape.radius if isinstance(shape, Circle) else 0)
    xs, ys = zip(*((shape.at,) if isinstance(shape, Circle) else shape.points), strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
