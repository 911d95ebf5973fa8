"""An owner's land as one tinted area with one outline, and the roads of a board that is only a graph.

Each field draws its own stretches of the outline, so that a conquest changes only the shapes around it.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from grodby_nb.core.board import Board
from grodby_nb.draw import geometry
from grodby_nb.draw.geometry import Outline, closed
from grodby_nb.draw.layout import Layout, layout_of, road_between
from grodby_nb.draw.shapes import WHITE, Line, Point, Polygon, Shape

# In units of the layout's scale. On a map the outline runs inside the border, so a front shows both colours.
_INSET = 3
_WIDTH = 6
_CASING = 7.6
_HALF_ROAD = 11
_STEP = 2
_TOLERANCE = 0.7
# Typed and traced borders never meet exactly.
_SLACK = 2
_MOST_STEPS = 400
_MOST_CACHED = 1024


class Look(NamedTuple):
    """How land is drawn. Neighbours with the same look and the same `owner` are one area."""

    colour: str
    opacity: float = 0.32
    is_dashed: bool = False
    owner: str = ""


def areas(board: Board, looks: Mapping[str, Look]) -> tuple[Shape, ...]:
    """`looks` has one for each field that is owned."""
    return _areas(board, tuple(looks.items()))


@lru_cache(4)
def _areas(board: Board, owned: tuple[tuple[str, Look], ...]) -> tuple[Shape, ...]:
    """Most actions change no owner."""
    layout, looks = layout_of(board), dict(owned)
    tints: list[Shape] = []
    stretches: list[tuple[Line, Line]] = []
    roads: list[Shape] = []
    for field in filter(looks.__contains__, board.fields):
        look = looks[field]
        joined = tuple(other for other in board.neighbours[field] if looks.get(other) == look)
        tints.append(tint(layout, field, look))
        stretches += _outline(layout, field, joined, look)
        if not layout.is_map:
            roads += (shape for to in joined if field < to for shape in _owned_road(layout, field, to, look))
    return *tints, *roads, *(casing for casing, _ in stretches), *(line for _, line in stretches)


def tint(layout: Layout, field: str, look: Look) -> Polygon:
    return Polygon(border(layout, field), look.colour, opacity=look.opacity)


@lru_cache(_MOST_CACHED)
def border(layout: Layout, field: str) -> Outline:
    """The field's outline, without the points that would not be seen."""
    return geometry.simplified(closed(layout.outlines[field]), _TOLERANCE * layout.scale)[:-1]


def roads(board: Board, width: float, surface: str, edge: str, ground: str) -> list[Shape]:
    """A strip of `ground` beside each road makes it pass over the earlier ones that it crosses."""
    layout = layout_of(board)
    ways = (road_between(layout, one, other) for one, other in board.graph.edges)
    layers = ((ground, 2.4), (edge, 1.4), (surface, 1))
    return [Line(way, colour, width * share * layout.scale) for way in ways for colour, share in layers]


@lru_cache(_MOST_CACHED)
def _outline(layout: Layout, field: str, joined: tuple[str, ...], look: Look) -> list[tuple[Line, Line]]:
    """The field's border, but for where it opens on the fields that it is `joined` to."""
    edge, inner = _steps(layout, field)
    is_open = [any(each) for each in zip(*(_opening(layout, field, to) for to in joined), strict=True)]
    if not any(is_open):
        ring = layout.inset(field, _INSET * layout.scale) if layout.is_map else layout.outlines[field]
        return [_stretch(layout, closed(ring), look)]
    count, first = len(edge), is_open.index(True)
    # A stretch ends a little way along the shared border, where the neighbour's own begins.
    beyond = math.ceil((_INSET + _SLACK) / _STEP) if layout.is_map else 1
    stretches = []
    for skip, group in groupby(range(first, first + count), lambda step: is_open[step % count]):
        if not skip:
            steps = list(group)
            start, end = edge[(steps[0] - beyond) % count], edge[(steps[-1] + beyond) % count]
            middle = filter(None, (inner[step % count] for step in steps))
            stretches.append(_stretch(layout, (start, *middle, end), look))
    return stretches


def _stretch(layout: Layout, points: Sequence[Point], look: Look) -> tuple[Line, Line]:
    """A line of the outline, after the white casing that parts it from the ground."""
    way = geometry.simplified(points, _TOLERANCE * layout.scale)
    size = layout.scale * (0.7 if look.is_dashed else 1)
    dash = (7 * size, 12 * size) if look.is_dashed else ()
    return Line(way, WHITE, _CASING * size, dash=dash), Line(way, look.colour, _WIDTH * size, dash=dash)


@lru_cache(_MOST_CACHED)
def _steps(layout: Layout, field: str) -> tuple[Outline, Sequence[Point | None]]:
    """Small steps along the border, and the outline's point by each. A corner has no room for one."""
    outline, inset = layout.outlines[field], _INSET * layout.scale
    length = sum(map(math.dist, outline, closed(outline)[1:]))
    edge = geometry.evenly_spaced(outline, max(_STEP * layout.scale, length / _MOST_STEPS))
    if not layout.is_map:
        return edge, edge
    inner = geometry.beside(closed(edge), math.copysign(inset, geometry.signed_area(outline)))[:-1]
    has_room = geometry.clearance(closed(outline), inner) > 0.9 * inset
    return edge, [point if fits else None for point, fits in zip(inner, has_room, strict=True)]


@lru_cache(4 * _MOST_CACHED)
def _opening(layout: Layout, field: str, other: str) -> list[bool]:
    """Which steps of the field's border lead to `other`."""
    if layout.is_map:
        line, reach = closed(layout.outlines[other]), _SLACK
    else:
        line, reach = _way(layout, field, other), _HALF_ROAD
    return list(geometry.clearance(line, _steps(layout, field)[0]) < reach * layout.scale)


@lru_cache(_MOST_CACHED)
def _way(layout: Layout, one: str, other: str) -> Outline:
    """The road as the ground has it: it bends by which end comes first on the board."""
    return road_between(layout, *sorted((one, other), key=list(layout.centres).index))


@lru_cache(_MOST_CACHED)
def _owned_road(layout: Layout, one: str, other: str, look: Look) -> list[Shape]:
    """It is opaque, so that it passes over the roads that it crosses."""
    surface = "#" + bytes(round(255 - (255 - part) * 0.4) for part in bytes.fromhex(look.colour[1:])).hex()
    shapes: list[Shape] = []
    for sides in _sides_between_places(layout, _way(layout, one, other)):
        left, right = (_stretch(layout, side, look) for side in sides)
        shapes += Polygon(left[0].points + right[0].points[::-1], surface), *left, *right
    return shapes


def _sides_between_places(layout: Layout, way: Outline) -> Iterator[list[Outline]]:
    """Both sides of each part of a road that is in the open. On a crowded board it runs under places."""
    field, centres = next(iter(layout.centres)), list(layout.centres.values())
    radius, half = math.dist(centres[0], layout.outlines[field][0]), _HALF_ROAD * layout.scale
    middle = geometry.evenly_spaced((*way, *way[-2:0:-1]), _STEP * layout.scale)
    middle = middle[: len(middle) // 2]
    near = np.array(list(compress(centres, geometry.clearance(way, centres) < radius)))
    room = np.linalg.norm(np.array(middle)[:, None] - near, axis=2).min(axis=1)
    is_free = room > math.sqrt(radius**2 - half**2)
    for keep, group in groupby(zip(is_free, middle, strict=True), lambda step: step[0]):
        if keep and len(part := [point for _, point in group]) > 1:
            yield [geometry.beside(part, side) for side in (half, -half)]
