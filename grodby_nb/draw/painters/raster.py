"""Paints shapes as pixels, with Pillow."""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import cycle, pairwise

from PIL import Image, ImageDraw, ImageFont

from grodby_nb.draw.shapes import Circle, Label, Line, Point, Polygon, Scene, Shape

# Arimo has the widths of Liberation Sans and Arial, for which the boards are laid out.
FONT_FILE = str(files("fontpkg_arimo") / "files" / "Arimo[wght].ttf")


# Pillow draws hard edges, so a picture is painted larger and then shrunk.
_OVERSIZE = 2
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
# In a thinner line, the notches at the corners do not show.
_THINNEST_WITH_ROUND_JOINTS = 3


class Painter:
    """Paints scenes as large as fits in `largest` pixels. It keeps the layers that scenes share."""

    def __init__(self, largest: tuple[int, int]) -> None:
        self._largest = largest
        self._ground: tuple[object, Image.Image] | None = None
        self._land: tuple[object, Image.Image] | None = None

    def paint(self, scene: Scene) -> Image.Image:
        fit = min(most / side for most, side in zip(self._largest, scene.size, strict=True))
        width, height = (max(round(side * fit), 1) * _OVERSIZE for side in scene.size)
        scale = fit * _OVERSIZE
        if self._ground is None or self._ground[0] != (scene.size, scene.ground):
            blank = Image.new("RGB", (width, height), "white")
            self._ground = (scene.size, scene.ground), _painted(blank, scene.ground, scale)
            self._land = None
        if self._land is None or self._land[0] != scene.land:
            self._land = scene.land, _painted(self._ground[1], scene.land, scale)
        return _painted(self._land[1], scene.above_land, scale).reduce(_OVERSIZE)


def _painted(under: Image.Image, shapes: Iterable[Shape], scale: float) -> Image.Image:
    image = under.copy()
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        if isinstance(shape, Label):
            stamp, (left, top) = _lettering(shape._replace(at=(0, 0)), scale)
            image.paste(stamp, (round(shape.at[0] * scale) + left, round(shape.at[1] * scale) + top), stamp)
        elif shape.opacity < 1:
            # Blending the finished shape keeps its overlapping parts from showing darker.
            box = _bounds(shape, scale)
            before = image.crop(box)
            _draw(pen, shape, scale)
            image.paste(Image.blend(before, image.crop(box), shape.opacity), box)
        else:
            _draw(pen, shape, scale)
    return image


def _bounds(shape: Polygon | Line | Circle, scale: float) -> tuple[int, int, int, int]:
    points, radius = ((shape.at,), shape.radius) if isinstance(shape, Circle) else (shape.points, 0)
    xs, ys = ([value * scale for value in values] for values in zip(*points or [(0, 0)], strict=True))
    margin = (radius + shape.width) * scale + 2
    return int(min(xs) - margin), int(min(ys) - margin), int(max(xs) + margin), int(max(ys) + margin)


def _draw(pen: ImageDraw.ImageDraw, shape: Polygon | Line | Circle, scale: float) -> None:
    width = max(round(shape.width * scale), 1)
    if isinstance(shape, Circle):
        at = (shape.at[0] * scale, shape.at[1] * scale)
        radius = shape.radius * scale + (width / 2 if shape.stroke else 0)
        if shape.fill or shape.stroke:
            pen.ellipse(_around(at, radius), shape.fill, shape.stroke, width)
        return
    points = [(x * scale, y * scale) for x, y in shape.points]
    if isinstance(shape, Line):
        for dash in _dashes(points, [length * scale for length in shape.dash]):
            _stroke(pen, dash, shape.stroke, width)
        return
    if shape.fill and len(points) > 2:
        pen.polygon(points, shape.fill)
    if shape.stroke:
        _stroke(pen, points + points[:1], shape.stroke, width)


def _stroke(pen: ImageDraw.ImageDraw, points: Sequence[Point], colour: str, width: int) -> None:
    if len(points) > 1:
        pen.line(points, colour, width)
    if width >= _THINNEST_WITH_ROUND_JOINTS:
        for point in points:
            pen.ellipse(_around(point, width / 2), colour)


def _around(centre: Point, radius: float) -> tuple[float, float, float, float]:
    reach = max(radius - 0.5, 0)
    return centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach


def _dashes(points: list[Point], pattern: list[float]) -> Iterator[list[Point]]:
    if not sum(pattern):
        yield points
        return
    lengths = cycle(pattern)
    left, is_ink, run = next(lengths), True, points[:1]
    for start, end in pairwise(points):
        while (distance := math.dist(start, end)) > left:
            share = left / distance
            start = (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
            if is_ink:
                yield [*run, start]
            left, is_ink, run = next(lengths), not is_ink, [start]
        left -= distance
        run.append(end)
    if is_ink:
        yield run


@lru_cache(maxsize=256)
def _lettering(label: Label, scale: float) -> tuple[Image.Image, tuple[int, int]]:
    """The text's pixels, and their corner as seen from its anchor. Every frame of a film has the names."""
    font = _font(max(round(label.size * scale), 1), label.bold)
    text = " ".join(unicodedata.normalize("NFC", label.text).split())
    halo = round(label.halo_width * scale / 2) if label.halo else 0
    anchor = _ANCHORS[label.align]
    left, top, right, bottom = map(int, font.getbbox(text, stroke_width=halo, anchor=anchor))
    stamp = Image.new("RGBA", (right - left, bottom - top), f"{label.halo or label.fill}00")
    pen = ImageDraw.Draw(stamp)
    pen.text((-left, -top), text, label.fill, font, anchor, stroke_width=halo, stroke_fill=label.halo)
    return stamp, (left, top)


@lru_cache(maxsize=256)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONT_FILE, size)
    font.set_variation_by_axes([700 if bold else 400])
    return font
