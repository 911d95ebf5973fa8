"""Plane geometry for outlines and curves."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

from grodby_nb.draw.shapes import Point

Outline = tuple[Point, ...]


def closed(outline: Sequence[Point]) -> Outline:
    """The outline with its first point repeated, as a `Line` needs it."""
    return (*outline, outline[0])


def arc(at: Point, radii: Point, start: float = 0, end: float = 360, steps: int = 16) -> Outline:
    """Points on an ellipse. Angles are degrees, clockwise from the right."""
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return tuple((at[0] + radii[0] * math.cos(angle), at[1] + radii[1] * math.sin(angle)) for angle in angles)


def star(at: Point, outer: float, inner: float, tips: int) -> Outline:
    tip, notch = (arc(at, (radius, radius), -90, 270, 2 * tips) for radius in (outer, inner))
    return tuple((notch if index % 2 else tip)[index] for index in range(2 * tips))


def bow(start: Point, end: Point, bulge: float, steps: int = 12) -> Outline:
    """A curve whose middle lies `bulge` to the left of the straight way."""
    first, way = complex(*start), complex(*end) - complex(*start)
    left = -1j * way / (abs(way) or 1)
    shares = (step / steps for step in range(steps + 1))
    curve = (first + way * share + left * bulge * 4 * share * (1 - share) for share in shares)
    return tuple((point.real, point.imag) for point in curve)


def signed_area(outline: Sequence[Point]) -> float:
    """Positive when the outline runs clockwise on screen."""
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise(closed(outline))) / 2


def contains(outline: Sequence[Point], point: Point) -> bool:
    return bool(are_inside(outline, [point])[0])


def are_inside(outline: Sequence[Point], points: Sequence[Point]) -> NDArray[np.bool_]:
    (x1, y1), (x, y) = np.array(outline, dtype=float).T, np.array(points, dtype=float).T[:, :, None]
    x2, y2 = np.roll(x1, -1), np.roll(y1, -1)
    crossings = ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / np.where(y1 == y2, 1, y2 - y1))
    return np.asarray(crossings.sum(axis=1) % 2 == 1)


def clearance(line: Sequence[Point], points: Sequence[Point]) -> NDArray[np.float64]:
    """How far each of `points` is from the nearest part of `line`."""
    corners = np.array([complex(*point) for point in line])
    ways = np.diff(corners)
    offsets = np.array([complex(*point) for point in points])[:, None] - corners[:-1]
    shares = np.clip((offsets * ways.conj()).real / np.maximum(np.abs(ways) ** 2, 1e-12), 0, 1)
    return np.asarray(np.abs(offsets - shares * ways).min(axis=1), dtype=np.float64)


def roomiest_point(outline: Outline) -> Point:
    """A point well inside the outline, also when it is shaped like a C."""
    low, high = np.min(outline, axis=0), np.max(outline, axis=0)
    xs, ys = np.linspace(low, high, 21).T.tolist()
    middle = xs[10], ys[10]
    grid = [(x, y) for x in xs for y in ys]
    inside = list(compress(grid, are_inside(outline, grid)))
    if not inside:
        return outline[0]
    off_centre = np.array([math.dist(point, middle) for point in inside])
    return inside[int(np.argmax(clearance(closed(outline), inside) - off_centre / 20))]


def shrunk(outline: Outline, distance: float, tolerance: float) -> Outline:
    """The outline moved `distance` inwards. Empty when nothing is left."""
    moved = list(_offset_points(outline, distance))
    if not moved:
        return ()
    has_room = clearance(closed(outline), moved) >= distance * 0.97
    kept = list(compress(moved, has_room & are_inside(outline, moved)))
    return simplified(closed(kept), tolerance)[:-1] if len(kept) > 2 else ()


def simplified(line: Sequence[Point], tolerance: float) -> Outline:
    """Leaves out the points that lie within `tolerance` of the line without them."""
    return tuple((each.real, each.imag) for each in _simplified([complex(*at) for at in line], tolerance))


def beside(line: Sequence[Point], distance: float) -> Outline:
    """A line of short steps, moved `distance` to its right."""
    points = np.array([complex(*point) for point in line])
    moved = points + 1j * distance * np.exp(1j * np.angle(np.gradient(points)))
    return tuple(zip(moved.real.tolist(), moved.imag.tolist(), strict=True))


def evenly_spaced(outline: Outline, gap: float) -> Outline:
    """Points about `gap` apart all round the outline."""
    ring = np.array(closed(outline))
    walked = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(ring, axis=0).T))])
    stops = np.linspace(0, walked[-1], max(3, round(walked[-1] / gap)), endpoint=False)
    xs, ys = (np.interp(stops, walked, axis).tolist() for axis in ring.T)
    return tuple(zip(xs, ys, strict=True))


def _offset_points(outline: Outline, distance: float) -> Iterator[Point]:
    corners = [complex(*one) for one, other in pairwise(closed(outline)) if one != other]
    inwards = 1j if signed_area(outline) > 0 else -1j
    for index, corner in enumerate(corners):
        before, after = corner - corners[index - 1], corners[(index + 1) % len(corners)] - corner
        normal = inwards * after / abs(after)
        bisector = normal + inwards * before / abs(before)
        points = [corner + 2 * distance * bisector / max(abs(bisector) ** 2, 0.5)]
        # Points along the side keep its course where the corners are cut away.
        steps = min(12, int(abs(after) / max(distance, 4)) + 1)
        points += [corner + after * step / steps + normal * distance for step in range(1, steps)]
        yield from ((point.real, point.imag) for point in points)


def _simplified(line: Sequence[complex], tolerance: float) -> list[complex]:
    start, way = line[0], line[-1] - line[0]
    length = abs(way)
    turn = way.conjugate() / length if length else 1
    widest, worst = tolerance, 0
    for index in range(1, len(line) - 1):
        # Turned so that the way runs along the real axis.
        point = (line[index] - start) * turn
        gap = abs(point if point.real < 0 else point - length if point.real > length else point.imag)
        if gap > widest:
            widest, worst = gap, index
    if not worst:
        return [start, line[-1]]
    return _simplified(line[: worst + 1], tolerance)[:-1] + _simplified(line[worst:], tolerance)
