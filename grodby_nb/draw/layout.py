"""Where a board's fields lie on screen, in units that make the picture about 1200 wide."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from grodby_nb.core.board import Board
from grodby_nb.draw import geometry
from grodby_nb.draw.geometry import Outline
from grodby_nb.draw.placing import round_places
from grodby_nb.draw.shapes import Point

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_PAGE = (1200.0, 860.0)
_MARGIN = 24
_TITLE_BAND = 88
# The fields that pieces of scale 1 are drawn for.
_USUAL_AREA = 12_500
_USUAL_RADIUS = 60
_LEAST_RADIUS = 42
_LARGEST_SCALE = 1.6
# Below this scale there are too many roads to find a way for each.
_SMALLEST_WITH_BENDS = 0.4
_BULGES = (0.7, -0.7, 1.3, -1.3, 1.7, -1.7)


class Scenery(NamedTuple):
    kind: str
    points: tuple[Point, ...]
    name: str


@dataclass(eq=False)
class Layout:
    """A map has fields that share borders. Any other board is round places joined by roads.

    `scale` is how large pieces should be. `title_at` is a free spot for the board's name.
    """

    size: Point
    centres: dict[str, Point]
    outlines: dict[str, Outline]
    names: dict[str, str]
    scale: float
    title_at: Point
    is_map: bool
    scenery: tuple[Scenery, ...] = ()
    _insets: dict[tuple[str, float], Outline] = field(default_factory=dict, repr=False)

    @cached_property
    def _reach(self) -> dict[str, float]:
        return {name: max(math.dist(at, p) for p in self.outlines[name]) for name, at in self.centres.items()}

    def field_at(self, point: Point) -> str | None:
        for name, centre in self.centres.items():
            is_near = math.dist(point, centre) <= self._reach[name]
            if is_near and geometry.contains(self.outlines[name], point):
                return name
        return None

    def inset(self, field: str, distance: float) -> Outline:
        """The field's outline moved inwards, or the outline itself if the field is too thin for that."""
        if (field, distance) not in self._insets:
            outline = self.outlines[field]
            inner = geometry.shrunk(outline, distance, 0.8 * self.scale) if distance > 0 else ()
            self._insets[field, distance] = inner if len(inner) > 2 else outline
        return self._insets[field, distance]

    def near(self, field: str, right: float, down: float) -> Point:
        """A point beside the field's centre. The offset grows and shrinks with the pieces."""
        x, y = self.centres[field]
        return x + right * self.scale, y + down * self.scale


def per_board(work: Callable[[Board, *Ts], T]) -> Callable[[Board, *Ts], T]:
    """Caches what is worked out from a board. Unlike `lru_cache`, it does not keep the board alive."""
    known: WeakKeyDictionary[Board, dict[object, T]] = WeakKeyDictionary()

    def cached(board: Board, *more: *Ts) -> T:
        if more not in (results := known.setdefault(board, {})):
            results[more] = work(board, *more)
        return results[more]

    return cached


@per_board
def layout_of(board: Board) -> Layout:
    shapes = [node.get("shape") for node in board.graph.nodes.values()]
    return _map(board) if all(shape and geometry.signed_area(shape) for shape in shapes) else _places(board)


def _map(board: Board) -> Layout:
    title = board.graph.graph["name"]
    items = board.graph.graph.get("scenery", ())
    given = [Scenery(item["kind"], item["points"], item.get("name", "")) for item in items]
    # A label that repeats the board's name says where the title goes. Without one it gets a band on top.
    title_label = next((item for item in given if (item.kind, item.name) == ("label", title)), None)
    band = 0 if title_label else _TITLE_BAND
    (left, top), (width, height), margin = _extent(board)
    zoom = min((_PAGE[0] - 2 * margin) / width, (_PAGE[1] - 2 * margin - band) / height)
    size = max(width * zoom + 2 * margin, _PAGE[0] / 2), height * zoom + 2 * margin + band

    def on_page(points: tuple[Point, ...]) -> Outline:
        indent = (size[0] - width * zoom) / 2
        return tuple(((x - left) * zoom + indent, (y - top) * zoom + margin + band) for x, y in points)

    outlines, centres = {}, {}
    for name, node in board.graph.nodes(data=True):
        outlines[name] = on_page(node["shape"])
        has_centre = "at" in node and geometry.contains(node["shape"], node["at"])
        centres[name] = on_page((node["at"],))[0] if has_centre else geometry.roomiest_point(outlines[name])
    area = statistics.median(abs(geometry.signed_area(outline)) for outline in outlines.values())
    # A long, thin field has less room than its area suggests.
    room = statistics.median(
        geometry.clearance(geometry.closed(outlines[f]), [centres[f]])[0] for f in centres
    )
    fitting = min(math.sqrt(area / _USUAL_AREA), float(room) / _LEAST_RADIUS)
    scale = min(max(round(fitting, 1), 0.1), _LARGEST_SCALE)
    title_at = on_page(title_label.points)[0] if title_label else (size[0] / 2, _TITLE_BAND * 0.7)
    scenery = tuple(item._replace(points=on_page(item.points)) for item in given if item is not title_label)
    return Layout(size, centres, outlines, board.names, scale, title_at, is_map=True, scenery=scenery)


def _extent(board: Board) -> tuple[Point, Point, float]:
    """The corner and size of the map in its own units, and the margin to add on the page."""
    xs, ys = zip(*(point for node in board.graph.nodes.values() for point in node["shape"]), strict=True)
    size = board.graph.graph.get("size")
    if size and min(*xs, *ys) >= 0 and max(xs) <= size[0] and max(ys) <= size[1]:
        return (0, 0), size, 0
    return (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys)), _MARGIN


def _places(board: Board) -> Layout:
    frame = _TITLE_BAND + 2 * _MARGIN
    positions, radius = round_places(board, (_PAGE[0] - 2 * _MARGIN, _PAGE[1] - frame))
    height = max(2 * (float(abs(positions.imag).max()) + radius) + frame, _PAGE[1] / 2)
    centres = {
        name: (round(_PAGE[0] / 2 + position.real, 1), round((height + _TITLE_BAND) / 2 + position.imag, 1))
        for name, position in zip(board.fields, positions.tolist(), strict=True)
    }
    corners = 32 if radius > 30 else 14
    outlines = {name: geometry.arc(at, (radius, radius), steps=corners)[:-1] for name, at in centres.items()}
    size, title_at = (_PAGE[0], math.ceil(height)), (_PAGE[0] / 2, _TITLE_BAND * 0.7)
    return Layout(size, centres, outlines, board.names, radius / _USUAL_RADIUS, title_at, is_map=False)


def road_between(layout: Layout, one: str, other: str) -> tuple[Point, ...]:
    """A road bends round any place that it would otherwise seem to stop at."""
    straight = layout.centres[one], layout.centres[other]
    radius = math.dist(straight[0], layout.outlines[one][0])
    if math.dist(*straight) < 3 * radius or layout.scale < _SMALLEST_WITH_BENDS:
        return straight
    others = [centre for field, centre in layout.centres.items() if field not in (one, other)]
    ways = [straight, *(geometry.bow(*straight, radius * bulge) for bulge in _BULGES)]
    clear = (way for way in ways if not others or geometry.clearance(way, others).min() > radius * 1.15)
    return next(clear, straight)
