"""Marks on fields. Paint them over the owners' colours and under the armies."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Literal

import numpy as np

from grodby_nb.core.notes import Annotation
from grodby_nb.draw import geometry
from grodby_nb.draw.geometry import Outline, closed
from grodby_nb.draw.layout import Layout
from grodby_nb.draw.lettering import length_of
from grodby_nb.draw.shapes import INK, WHITE, Circle, Label, Line, Point, Polygon, Scene, Shape, placed

Tone = Literal["go", "attack", "warn"]

_YELLOW = "#ffe01a"
_AMBER = "#ffb400"
_RED = "#e01818"
# No player, point or other mark has this colour.
NOTE_COLOUR = "#00a8e8"
_LONGEST_NAME = 16
_MOST_CACHED = 512
# In units of the layout's scale. No rim reaches further into a field than `RIM_REACH`.
RIM_REACH = 7
_RIM_INSET = 1.2
_RIM_WIDTH = 10.6
_NAME_SIZES = (17, 16, 15, 14, 13, 12, 11)
_NAME_SHIFTS = (0, -3, 3, -6, 6, -9, 9, -12, 12)


@lru_cache(4 * _MOST_CACHED)
def name_tag(layout: Layout, field: str) -> Label:
    """The field's name, as large as it fits between the rims. A scene has it among the pieces."""
    whole, border, scale = layout.names[field], closed(layout.outlines[field]), layout.scale
    for name in [whole, whole[: _LONGEST_NAME - 1] + "…"] if len(whole) > _LONGEST_NAME else [whole]:
        tag = Label((0, 0), name, 0, INK, bold=True, halo="#fffdf4", length=length_of(name))
        for size, shift in product(_NAME_SIZES, _NAME_SHIFTS if layout.is_map else (0,)):
            tag = tag._replace(at=layout.near(field, shift, 22), size=size * scale)
            ink = _around(tag)
            is_clear = geometry.clearance(border, ink).min() >= RIM_REACH * scale
            # A long name's points lie so far apart that the border can pass between two.
            if is_clear and geometry.are_inside(border, ink).all():
                return tag
    return tag._replace(at=layout.near(field, 0, 22))


def _around(tag: Label) -> Outline:
    """Points all over the letters."""
    (x, y), size = tag.at, tag.size
    half = size * (tag.length or 0) / 2
    xs = np.linspace(x - half, x + half, 17).tolist()
    return tuple((across, y + down * size) for across in xs for down in (-0.73, -0.25, 0.2))


def rimmed(layout: Layout, field: str, colour: str, casing: str, opacity: float) -> list[Shape]:
    """A wash and a rim. They share their points, which the canvas is then sent only once."""
    rim, scale = _rim(layout, field), layout.scale
    return [
        Polygon(rim, colour, opacity=opacity),
        Polygon(rim, None, casing, _RIM_WIDTH * scale),
        Polygon(rim, None, colour, 7.6 * scale),
    ]


def _rim(layout: Layout, field: str) -> Outline:
    return layout.inset(field, _RIM_INSET * layout.scale)


@lru_cache(_MOST_CACHED)
def target(layout: Layout, field: str, tone: Tone) -> Sequence[Shape]:
    """A legal target glows: plainly to go, with teeth to attack, with hazard stripes to warn."""
    rim, scale = _rim(layout, field), layout.scale
    colour = {"go": _YELLOW, "attack": _RED, "warn": _AMBER}[tone]
    light = Polygon(rim, "#ffd9cc" if tone == "attack" else "#fff58c", opacity=0.45)
    glow = Polygon(rim, None, WHITE, 19 * scale, opacity=0.75)
    _, casing, line = rimmed(layout, field, colour, INK, 0)
    if tone == "warn":
        line = Line(closed(rim), colour, 7.6 * scale, dash=(7 * scale, 15 * scale))
    return [light, glow, casing, line, *([_teeth(layout, field)] if tone == "attack" else ())]


@lru_cache(_MOST_CACHED)
def selected(layout: Layout, field: str) -> Sequence[Shape]:
    return rimmed(layout, field, WHITE, INK, 0)[1:]


@lru_cache(_MOST_CACHED)
def hovered(layout: Layout, field: str) -> Sequence[Shape]:
    """Light enough to paint over everything else."""
    rim = _rim(layout, field)
    return [Polygon(rim, WHITE, opacity=0.12), Polygon(rim, None, INK, 3.5 * layout.scale)]


@lru_cache(_MOST_CACHED)
def changed(layout: Layout, field: str) -> Sequence[Shape]:
    """The last action happened here."""
    scale = layout.scale
    rim = closed(layout.inset(field, 3 * scale))
    beads = (0.1, 11 * scale)
    return [
        Line(rim, INK, 6.5 * scale, opacity=0.55, dash=beads),
        Line(rim, WHITE, 4.5 * scale, dash=beads),
    ]


@lru_cache(_MOST_CACHED)
def problem(layout: Layout, field: str) -> Sequence[Shape]:
    """A refusal points here."""
    scale = layout.scale
    no_entry: list[Shape] = [Circle((0, 0), 13, _RED, WHITE, 2.5), Line(((-6, 0), (6, 0)), WHITE, 5)]
    return [
        *rimmed(layout, field, _RED, WHITE, 0.2)[:2],
        Line(closed(_rim(layout, field)), _RED, 6 * scale, dash=(12 * scale, 12 * scale)),
        *placed(no_entry, layout.near(field, -34, -22), scale),
    ]


@lru_cache(_MOST_CACHED)
def arrow(layout: Layout, start: str, end: str, colour: str = INK) -> Sequence[Shape]:
    """A bowed arrow that stops short of the armies on both fields."""
    if start == end:
        return []
    scale = layout.scale
    source, goal = layout.near(start, 0, -16), layout.near(end, 0, -16)
    length = math.dist(source, goal)
    curve = geometry.bow(source, goal, length / 8, steps=40)
    spare = round(40 * min(0.28, 27 * scale / (length or 1)))
    curve = curve[spare : len(curve) - spare]
    # Coming from the south, the head stops below the name instead of hiding behind it.
    below_name = tuple(point for point in curve if point[1] > layout.near(end, 0, 29)[1])
    if len(below_name) > 8 and curve[-1][1] > layout.near(end, 0, 4)[1]:
        curve = below_name
    head_length = min(20 * scale, length / 4)
    shaft = tuple(point for point in curve if math.dist(point, curve[-1]) >= head_length) or curve[:1]
    head = _arrowhead(shaft[-1], curve[-1])
    return [
        Line(shaft, WHITE, 14 * scale),
        Polygon(head, WHITE, WHITE, 8 * scale),
        Line(shaft, colour, 8 * scale),
        Polygon(head, colour, colour, 2 * scale),
        name_tag(layout, start),
        name_tag(layout, end),
    ]


def _arrowhead(neck: Point, tip: Point) -> tuple[Point, ...]:
    across = (tip[1] - neck[1]) * 0.6, (neck[0] - tip[0]) * 0.6
    return tip, (neck[0] + across[0], neck[1] + across[1]), (neck[0] - across[0], neck[1] - across[1])


def _teeth(layout: Layout, field: str) -> Polygon:
    """They leave a gap for the name."""
    rim, scale = _rim(layout, field), layout.scale
    roots = geometry.evenly_spaced(rim, 19 * scale)
    depth = math.copysign(15 * scale, -geometry.signed_area(rim))
    name = _around(name_tag(layout, field))
    saw: list[Point] = []
    for base in pairwise(closed(roots)):
        tooth = geometry.bow(*base, depth, steps=2)
        saw += tooth[: 2 if geometry.clearance(tooth, name).min() > 4 * scale else 1]
    # Round the saw and back along the rim, so that only the teeth are filled.
    return Polygon((*closed(saw), *reversed(closed(rim))), _RED)


def annotated(scene: Scene, layout: Layout, annotation: Annotation) -> Scene:
    lit = [shape for field in annotation.highlights for shape in highlight(layout, field)]
    arrows = [shape for start, end in annotation.arrows for shape in arrow(layout, start, end, NOTE_COLOUR)]
    return scene.marked(lit, arrows)


def highlight(layout: Layout, field: str) -> list[Shape]:
    return rimmed(layout, field, NOTE_COLOUR, WHITE, 0.3)
