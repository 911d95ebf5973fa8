"""Paints scenes on ipycanvas canvases, repainting only the tiles in which something changed."""

import math
from collections.abc import Iterable
from typing import Any

from grodby_nb.scene.shapes import FONT, Circle, Label, Line, Point, Polygon, Scene, Shape

_TILES_ACROSS = 32
_BLUR = 2


class CanvasPainter:
    """`backdrop` is a canvas that nobody sees. It keeps the ground, which is copied from there."""

    def __init__(self, canvas: Any, backdrop: Any, size: Point) -> None:
        self._canvas = canvas
        self._backdrop = backdrop
        self._scale: float = canvas.width / size[0]
        self._tile = math.ceil(canvas.width / _TILES_ACROSS)
        self._rows = math.ceil(canvas.height / self._tile)
        self._ground: tuple[Shape, ...] | None = None
        self._shown: dict[Shape, int] = {}

    def forget(self) -> None:
        """For when the canvases are blank again, as after a page reload."""
        self._ground = None

    def paint(self, scene: Scene) -> None:
        """Call it inside `hold_canvas`."""
        shapes = scene.land + scene.pieces
        tiles = {shape: self._shown.get(shape) or self._tiles_under(shape) for shape in shapes}
        is_new = scene.ground is not self._ground
        dirty = -1 if is_new else 0
        for shape in tiles.keys() ^ self._shown.keys():
            dirty |= tiles.get(shape) or self._shown.get(shape, 0)
        self._ground, self._shown = scene.ground, tiles
        if not dirty:
            return
        # A reloaded page fails on a batch that does not name its canvas first, and ipycanvas names one only
        # when it differs from the last. So every batch starts on one canvas and ends on the other.
        canvas = self._canvas
        canvas.save()
        if is_new:
            self._backdrop.save()
            self._draw(self._backdrop, scene.ground)
            self._backdrop.restore()
        else:
            self._clip_to(dirty)
        canvas.draw_image(self._backdrop)
        self._draw(canvas, (shape for shape in shapes if tiles[shape] & dirty))
        canvas.restore()
        self._backdrop.begin_path()

    def _draw(self, canvas: Any, shapes: Iterable[Shape]) -> None:
        canvas.scale(self._scale)
        pen = _Pen(canvas)
        for shape in shapes:
            pen.draw(shape)

    def _clip_to(self, dirty: int) -> None:
        self._canvas.begin_path()
        for row in range(self._rows):
            bits = f"{dirty >> row * _TILES_ACROSS & (1 << _TILES_ACROSS) - 1:b}"[::-1]
            column = 0
            for run in bits.split("0"):
                if run:
                    self._canvas.rect(
                        column * self._tile, row * self._tile, len(run) * self._tile, self._tile
                    )
                column += len(run) + 1
        self._canvas.clip()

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


class _Pen:
    """Draws shapes, and sends a style only when it changes."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._style: dict[str, object] = {}
        self._dash: tuple[float, ...] = ()
        self._use(line_join="round", line_cap="round")

    def draw(self, shape: Shape) -> None:
        if isinstance(shape, Label):
            self._write(shape)
            return
        canvas = self._canvas
        self._use(global_alpha=shape.opacity)
        if isinstance(shape, Circle):
            canvas.begin_path()
            canvas.arc(*shape.at, shape.radius, 0, math.tau)
        else:
            self._trace(shape)
        if not isinstance(shape, Line) and shape.fill:
            self._use(fill_style=shape.fill)
            canvas.fill()
        if shape.stroke:
            self._outline(shape.stroke, shape.width, shape.dash if isinstance(shape, Line) else ())
            canvas.stroke()

    def _trace(self, shape: Polygon | Line) -> None:
        canvas = self._canvas
        canvas.begin_path()
        for x, y in shape.points:
            canvas.line_to(round(x, 2), round(y, 2))
        if isinstance(shape, Polygon):
            canvas.close_path()

    def _write(self, label: Label) -> None:
        font = f"{'bold ' if label.bold else ''}{label.size:.2f}px {FONT}"
        align = "center" if label.align == "middle" else label.align
        self._use(global_alpha=1, font=font, text_align=align, fill_style=label.fill)
        if label.halo:
            self._outline(label.halo, label.halo_width, ())
            self._canvas.stroke_text(label.text, *label.at)
        self._canvas.fill_text(label.text, *label.at)

    def _outline(self, colour: str, width: float, dash: tuple[float, ...]) -> None:
        self._use(stroke_style=colour, line_width=width)
        if dash != self._dash:
            self._dash = dash
            self._canvas.set_line_dash(list(dash))

    def _use(self, **style: object) -> None:
        for name, value in style.items():
            if self._style.get(name) != value:
                self._style[name] = value
                setattr(self._canvas, name, value)
