"""The board with no art and no pieces, and numbers, paths and groups to draw on it. All read in grey too."""

from collections.abc import Mapping, Sequence

from grodby_nb.core.board import Board
from grodby_nb.draw import land, marks
from grodby_nb.draw.layout import Layout, layout_of
from grodby_nb.draw.pen import box
from grodby_nb.draw.shapes import WHITE, Circle, Label, Line, Point, Polygon, Scene, Shape, placed

BLACK = "#222222"
_BORDER, _WATER = "#555555", "#d4d4d4"
# Each is darker than the one before.
_COLD, _WARM, _HOT = (255, 244, 200), (250, 184, 88), (205, 62, 48)
_COLOURS = ("#0a58c2", "#c2410c", "#15803d", "#7e22ce", "#0e7490", "#be185d", "#854d0e", "#475569")
_DASHES = ((), (16, 13), (0.1, 11), (22, 11, 0.1, 11))
PATH_STYLES = len(_DASHES)


def board_alone(board: Board, fills: Mapping[str, str], texts: Mapping[str, str]) -> Scene:
    """Fields are white unless they have a fill. A field's text stands above its name."""
    layout = layout_of(board)
    ground: list[Shape] = [box(0, 0, *layout.size, WHITE)]
    ground += [Polygon(item.points, _WATER) for item in layout.scenery if item.kind == "water"]
    if not layout.is_map:
        ground += land.roads(board, 3, _BORDER, _BORDER, WHITE)
    ground += [Polygon(layout.outlines[field], fills.get(field, WHITE), _BORDER, 2) for field in board.fields]
    words = [marks.name_tag(layout, field)._replace(fill=BLACK, halo=WHITE) for field in board.fields]
    for field, text in texts.items():
        size = min(24, 120 / len(text)) * layout.scale
        words.append(Label(layout.near(field, 0, 2), text, size, BLACK, bold=True, halo=WHITE))
    return Scene(layout.size, tuple(ground), pieces=tuple(words))


def heat_colour(share: float) -> str:
    low, high, part = (_COLD, _WARM, 2 * share) if share < 0.5 else (_WARM, _HOT, 2 * share - 1)
    return "#" + "".join(f"{round(a + (b - a) * part):02x}" for a, b in zip(low, high, strict=True))


def swatch(fill: str) -> list[Shape]:
    return [box(-20, -16, 40, 24, fill)._replace(stroke=_BORDER, width=2)]


def spots(layout: Layout, fields: Sequence[str], shift: float = 0) -> tuple[Point, ...]:
    """Where a line passes each field: above its name and its number."""
    return tuple(layout.near(field, shift, shift - 10) for field in fields)


def weighted_edge(ends: tuple[Point, ...], share: float, scale: float = 1) -> list[Shape]:
    width = (2 + 12 * share) * scale
    return [Line(ends, BLACK, width + 2 * scale), Line(ends, heat_colour(share), width)]


def path(points: tuple[Point, ...], style: int, scale: float = 1) -> list[Shape]:
    colour, dash = _COLOURS[style], tuple(part * scale for part in _DASHES[style])
    return [
        Line(points, WHITE, 10 * scale),
        Line(points, colour, 6 * scale, dash=dash),
        *(Circle(end, 7 * scale, colour, WHITE, 2 * scale) for end in (points[0], points[-1])),
    ]


def group_areas(board: Board, numbers: Mapping[str, Sequence[int]], is_tinted: bool) -> tuple[Shape, ...]:
    """`numbers` are the groups that each field is in. It lies in the area of the first."""
    looks = {
        field: land.Look(_colour(first), 0.25 if is_tinted else 0, owner=str(first))
        for field, (first, *_) in numbers.items()
    }
    return land.areas(board, looks)


def group_badges(layout: Layout, field: str, numbers: Sequence[int], down: float) -> list[Shape]:
    across = min(25, 90 / len(numbers))
    row = [
        placed(badge(number), ((i - (len(numbers) - 1) / 2) * across, 0)) for i, number in enumerate(numbers)
    ]
    return placed((shape for shapes in row for shape in shapes), layout.near(field, 0, down), layout.scale)


def badge(number: int) -> list[Shape]:
    return [Circle((0, -4), 13, _colour(number), WHITE, 2), Label((0, 2), str(number), 16, WHITE, bold=True)]


def _colour(group: int) -> str:
    return _COLOURS[(group - 1) % len(_COLOURS)]
