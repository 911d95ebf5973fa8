"""Paints scenes on an ipycanvas canvas, repainting only the tiles in which something changed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from grodby_nb.scene.canvas_commands import CanvasCommands, Steps
from grodby_nb.scene.shapes import Circle, Label, Point, Scene, Shape

_TILES_ACROSS = 48
_ALL_TILES = -1
_BLUR = 2
_MOST_REMEMBERED = 8000


class Backdrops(NamedTuple):
    """Canvases that nobody sees. Each keeps a layer of the scene, which is quicker to copy than to draw."""

    ground: Any
    land: Any
    pieces: Any


@dataclass(eq=False, slots=True)
class _Drawing:
    """A shape, ready to send. `tiles` has a bit for each tile under it."""

    tiles: int
    steps: Steps
    is_label: bool


class CanvasPainter:
    def __init__(self, canvas: Any, backdrops: Backdrops, size: Point, commands: CanvasCommands) -> None:
        self._canvas = canvas
        self._backdrops = backdrops
        self._commands = commands
        self._scale: float = canvas.width / size[0]
        self._tile = math.ceil(canvas.width / _TILES_ACROSS)
        self._rows = math.ceil(canvas.height / self._tile)
        self._ground: tuple[Shape, ...] | None = None
        self._known: dict[Shape, _Drawing] = {}
        # Most shapes come from caches, and an id is quicker to look up than an outline. The shape is
        # held so that its id stays its own.
        self._by_id: dict[int, tuple[Shape, _Drawing]] = {}
        self._shown: list[list[_Drawing]] = [[], [], [], []]

    def forget(self) -> None:
        """For when the canvases are blank again, as after a page reload."""
        self._ground = None

    def prepare(self, shapes: Sequence[Shape]) -> None:
        """Does ahead of time what painting these shapes would take."""
        self._drawings(shapes)

    def paint(self, scene: Scene) -> bool:
        """Whether anything had to be sent."""
        for cache in (self._known, self._by_id):
            if len(cache) > _MOST_REMEMBERED:
                cache.clear()
        is_new = scene.ground is not self._ground
        land, marks, pieces, top = map(self._drawings, (scene.land, scene.marks, scene.pieces, scene.top))
        # A mark ends with its field's name, which is wasted where the pieces hold that name too.
        above = set(pieces)
        layers = [land, [each for each in marks if not (each.is_label and each in above)], pieces, top]
        changes = [
            _ALL_TILES if is_new else _tiles_of(set(old).symmetric_difference(new) if old != new else ())
            for old, new in zip(self._shown, layers, strict=True)
        ]
        if any(changes):
            ground = self._lay_ground(scene.ground) if is_new else ()
            self._commands.send(self._canvas, [*ground, *self._repaint(layers, changes)])
        self._ground, self._shown = scene.ground, layers
        return any(changes)

    def _lay_ground(self, shapes: Sequence[Shape]) -> Iterator[str]:
        say = self._commands
        yield from self._wipe(self._backdrops.ground, _ALL_TILES)
        yield from (*say.draw(map(say.steps, shapes), self._scale), say("restore"))

    def _repaint(self, layers: Sequence[Sequence[_Drawing]], changes: Sequence[int]) -> Iterator[str]:
        say, kept = self._commands, self._backdrops
        (land, marks, pieces, top), (in_land, in_marks, in_pieces, in_top) = layers, changes
        for backdrop, drawings, dirty in ((kept.land, land, in_land), (kept.pieces, pieces, in_pieces)):
            if dirty:
                yield from (*self._wipe(backdrop, dirty), *self._draw(drawings, dirty), say("restore"))
        dirty = in_land | in_marks | in_pieces | in_top
        yield from self._wipe(self._canvas, dirty)
        yield from (say.copy(kept.ground), say.copy(kept.land), *self._draw(marks, dirty))
        yield from (say.copy(kept.pieces), *self._draw(top, dirty), say("restore"))
        # The browser copies the last canvas of a batch to the screen again at the next, unless it is hidden.
        yield say.switch_to(kept.ground)

    def _wipe(self, canvas: Any, dirty: int) -> Iterator[str]:
        """Clears the dirty tiles, and keeps drawing inside them until the next "restore"."""
        say = self._commands
        yield from (say.switch_to(canvas), say("save"))
        if dirty != _ALL_TILES:
            yield say.clip(self._runs(dirty))
        yield say("clearRect", 0, 0, canvas.width, canvas.height)

    def _draw(self, drawings: Sequence[_Drawing], dirty: int) -> list[str]:
        return self._commands.draw([each.steps for each in drawings if each.tiles & dirty], self._scale)

    def _runs(self, dirty: int) -> Iterator[tuple[int, int, int, int]]:
        """The dirty tiles, as a rectangle for each unbroken run in a row."""
        tile = self._tile
        for row in range(self._rows):
            bits = dirty >> row * _TILES_ACROSS & (1 << _TILES_ACROSS) - 1
            while bits:
                first = bits & -bits
                # Adding the lowest bit carries through the run that it begins.
                carried = bits + first
                start, end = first.bit_length() - 1, (carried & -carried).bit_length() - 1
                yield start * tile, row * tile, (end - start) * tile, tile
                bits &= carried

    def _drawings(self, shapes: Sequence[Shape]) -> list[_Drawing]:
        by_id = self._by_id
        return [(by_id.get(id(shape)) or self._learn(shape))[1] for shape in shapes]

    def _learn(self, shape: Shape) -> tuple[Shape, _Drawing]:
        if (drawing := self._known.get(shape)) is None:
            drawing = _Drawing(self._tiles_under(shape), self._commands.steps(shape), isinstance(shape, Label))
            self._known[shape] = drawing
        self._by_id[id(shape)] = shape, drawing
        return shape, drawing

    def _tiles_under(self, shape: Shape) -> int:
        left, top, right, bottom = [int(edge * self._scale // self._tile) for edge in _bounds(shape)]
        left, right = max(left, 0), min(right, _TILES_ACROSS - 1)
        columns = (1 << max(right - left + 1, 0)) - 1 << left
        return sum(columns << row * _TILES_ACROSS for row in range(max(top, 0), min(bottom + 1, self._rows)))


def _tiles_of(drawings: Iterable[_Drawing]) -> int:
    tiles = 0
    for drawing in drawings:
        tiles |= drawing.tiles
    return tiles


def _bounds(shape: Shape) -> tuple[float, float, float, float]:
    if isinstance(shape, Label):
        (x, y), size = shape.at, shape.size
        # No letter is much wider than it is high, and the text may run either way from its anchor.
        reach = size * (1.1 * len(shape.text) / (2 if shape.align == "middle" else 1) + 0.5)
        return x - reach, y - 1.4 * size, x + reach, y + 0.6 * size
    margin = shape.width / 2 + _BLUR + (shape.radius if isinstance(shape, Circle) else 0)
    xs, ys = zip(*((shape.at,) if isinstance(shape, Circle) else shape.points), strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
