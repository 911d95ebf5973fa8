"""How the outlines of fields lie against each other."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grodby_nb.draw import geometry
from grodby_nb.draw.geometry import Outline
from grodby_nb.draw.shapes import Point

# Every side is compared with every other, so the work grows with the square of this.
_MOST_CORNERS = 1000
# Typed and traced lines never meet exactly. This share of a field's width counts as no gap.
_SLACK = 1 / 60
_SAMPLES = 20


def shape_fault(shape: Outline) -> str | None:
    """Why the shape cannot be compared with others."""
    if len(shape) > _MOST_CORNERS:
        return "too_detailed"
    if _crosses_itself(shape):
        return "crosses_itself"
    return None if geometry.signed_area(shape) else "flat"


def contacts(shapes: Mapping[str, Outline]) -> Iterator[tuple[str, str, bool]]:
    """Each pair of fields that meet in more than a corner, and whether they overlap."""
    fields = list(shapes)
    boxes = np.array([_box(shape) for shape in shapes.values()])
    for index, field in enumerate(fields):
        box, later = boxes[index], boxes[index + 1 :]
        near = (later[:, :2] <= box[2:]).all(axis=1) & (later[:, 2:] >= box[:2]).all(axis=1)
        for other in (fields[index + 1 + offset] for offset in np.flatnonzero(near)):
            if any(contact := _contact(shapes[field], shapes[other])):
                yield field, other, contact[1]


@lru_cache(maxsize=2048)
def _crosses_itself(shape: Outline) -> bool:
    starts, ways = _sides(shape)
    to_start = starts[None, :] - starts[:, None]
    to_end = np.roll(starts, -1)[None, :] - starts[:, None]
    turn = ways.conj()[:, None]
    straddles = (turn * to_start).imag * (turn * to_end).imag < -1e-9 * np.abs(turn) ** 4
    return bool((straddles & straddles.T).any())


def _slack(shape: Outline) -> float:
    return math.sqrt(abs(geometry.signed_area(shape))) * _SLACK


@lru_cache(maxsize=2048)
def _box(shape: Outline) -> tuple[float, ...]:
    slack = _slack(shape)
    return (*(np.min(shape, axis=0) - slack), *(np.max(shape, axis=0) + slack))


def _sides(shape: Outline) -> tuple[NDArray[Any], NDArray[Any]]:
    corners = np.array([complex(*point) for point in geometry.closed(shape)])
    ways = np.diff(corners)
    return corners[:-1][ways != 0], ways[ways != 0]


@lru_cache(maxsize=8192)
def _contact(one: Outline, other: Outline) -> tuple[bool, bool]:
    """Whether they share a border, and whether they overlap."""
    slack = min(_slack(one), _slack(other))
    return _shared_length(one, other, slack) > 2 * slack, _overlap(one, other, slack)


def _shared_length(one: Outline, other: Outline, slack: float) -> float:
    """Turns each side of `one` to lie along the x axis, and measures what of `other` runs beside it."""
    starts, ways = _sides(one)
    other_starts, other_ways = _sides(other)
    lengths = np.abs(ways)[:, None]
    turn = ways.conj()[:, None] / lengths
    start, way = (other_starts[None, :] - starts[:, None]) * turn, other_ways[None, :] * turn
    is_parallel = np.abs(way.imag) < np.abs(way.real) / 4
    slope = way.imag / np.where(is_parallel, way.real, 1)
    ends = [np.clip(x, 0, lengths) for x in (start.real, (start + way).real)]
    gap = np.maximum(*(np.abs(start.imag + (x - start.real) * slope) for x in ends))
    return float(np.abs(ends[1] - ends[0])[is_parallel & (gap <= slack)].sum())


def _overlap(one: Outline, other: Outline, slack: float) -> bool:
    boxes = np.array([_box(one), _box(other)])
    xs, ys = np.linspace(boxes[:, :2].max(axis=0), boxes[:, 2:].min(axis=0), _SAMPLES).T
    grid = list(product(xs, ys))
    depths = np.minimum(_depths(one, grid), _depths(other, grid))
    # A thin spike can slip between the samples.
    spikes = np.concatenate([_depths(one, other), _depths(other, one)])
    return bool((depths > slack / 2).any() or (spikes > slack).any())


def _depths(shape: Outline, points: Sequence[Point]) -> NDArray[Any]:
    """How far inside the shape each point lies, or 0."""
    return geometry.clearance(geometry.closed(shape), points) * geometry.are_inside(shape, points)
