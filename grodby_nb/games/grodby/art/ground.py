"""The board and its captions: all that stays the same through a game."""

import math
import zlib

from grodby_nb.core.board import Board
from grodby_nb.draw import geometry, land
from grodby_nb.draw.layout import Layout, Scenery, layout_of, per_board
from grodby_nb.draw.lettering import size_to_fit
from grodby_nb.draw.marks import name_tag
from grodby_nb.draw.pen import Drawing, box
from grodby_nb.draw.shapes import Label, Line, Point, Polygon, Shape, placed
from grodby_nb.games.grodby.art import DEEP_WATER, INK, PAPER, POINT_COLOURS, SLATE, TILE, WATER, WHITE
from grodby_nb.games.grodby.art.bases import BASES
from grodby_nb.games.grodby.art.pictures import PICTURES
from grodby_nb.games.grodby.art.pieces import point_symbol

_TINTS = {
    "blue": ("#e3ebf3", "#dce7f2", "#e8eef4"),
    "red": ("#f9edc4", "#f6e6bb", "#f3efc6"),
    "green": ("#b9dea0",),
}
_BORDER = "#7d6c55"
_FRAME = "#35607d"
_MEADOW = "#d5e8b8"
_ROAD = "#fffdf6"
_ROAD_EDGE = "#cfc5b0"
# Below this scale a picture is only a smudge.
_SMALLEST_PICTURE = 0.4

_USUAL_PICTURES = {"blue": "houses", "red": "wheat", "green": "firs"}


@per_board
def ground(board: Board, note: str) -> tuple[Shape, ...]:
    """`note` is printed small under the board's name."""
    layout = layout_of(board)
    width, height = layout.size
    return (
        box(0, 0, width, height, _FRAME),
        box(12, 12, width - 24, height - 24, _MEADOW),
        *(_map(board, layout) if layout.is_map else _places(board, layout)),
        *(shape for field in board.fields for shape in _picture(board, layout, field)),
        *(shape for item in layout.scenery for shape in _ornament(item)),
        *_title(layout, board.graph.graph["name"], note),
    )


def _map(board: Board, layout: Layout) -> Drawing:
    def scenery(kind: str) -> list[tuple[Point, ...]]:
        return [item.points for item in layout.scenery if item.kind == kind]

    # A bridge has water in it, so its border has to be drawn after the water.
    bridges = [field for field in board.fields if board.graph.nodes[field].get("picture") == "bridge"]
    shapes: Drawing = [Polygon(layout.outlines[field], _tint(board, field)) for field in bridges]
    for outline in scenery("water"):
        shapes += _water(layout, outline)
    for field, outline in layout.outlines.items():
        tint = None if field in bridges else _tint(board, field)
        shapes.append(Polygon(outline, tint, _BORDER, 2.4 * min(layout.scale, 1)))
    # All the edges come first, so that roads flow together where they meet.
    for colour, width in ((_ROAD_EDGE, 9 * layout.scale * 1.3), (_ROAD, 9 * layout.scale)):
        shapes += [Line(way, colour, width) for way in scenery("road")]
    for way in scenery("railway"):
        shapes += [Line(way, SLATE, 6), Line(way, WHITE, 3, dash=(8, 12))]
    return shapes


def _places(board: Board, layout: Layout) -> Drawing:
    roads = land.roads(board, 12, _ROAD, _BORDER, _MEADOW)
    outlines, edge = layout.outlines.items(), 3 * layout.scale
    return [*roads, *(Polygon(outline, _tint(board, field), _BORDER, edge) for field, outline in outlines)]


def _tint(board: Board, field: str) -> str:
    tints = _TINTS.get(str(board.graph.nodes[field].get("kind")), (PAPER,))
    return tints[zlib.crc32(field.encode()) % len(tints)]


def _water(layout: Layout, outline: tuple[Point, ...]) -> Drawing:
    width, height = layout.size
    spots = [(x + y % 3 * 21, y) for y in range(26, int(height), 31) for x in range(0, int(width), 66)]
    busy = [item.points[0] for item in layout.scenery if item.kind in ("picture", "label")]
    shapes: Drawing = [Polygon(outline, WATER)]
    for (x, y), room in zip(spots, geometry.clearance(geometry.closed(outline), spots), strict=True):
        by_title = abs(x - layout.title_at[0]) < 140 and abs(y - layout.title_at[1]) < 44
        is_free = not by_title and all(math.dist((x, y + 10), point) > 44 for point in busy)
        if room > 14 and is_free and geometry.contains(outline, (x, y)):
            wave = ((x - 10, y - 2), (x - 5, y + 1), (x, y - 2), (x + 5, y + 1), (x + 10, y - 2))
            shapes.append(Line(wave, "#e3f5fc", 2))
    return shapes


def _picture(board: Board, layout: Layout, field: str) -> Drawing:
    node = board.graph.nodes[field]
    if base := BASES.get(str(node.get("home"))):
        size = 0.88 if layout.is_map else 0.68
        return placed(base, layout.near(field, 0, 6 - 48 * size), size * layout.scale)
    if layout.scale < _SMALLEST_PICTURE:
        return []
    usual = _USUAL_PICTURES.get(str(node.get("kind")), "")
    picture = PICTURES.get(node.get("picture", "")) or PICTURES.get(usual, [])
    return placed(picture, layout.near(field, 0, 2), layout.scale)


def _ornament(item: Scenery) -> Drawing:
    if item.kind == "label":
        return [Label(item.points[0], item.name, 18, DEEP_WATER, bold=True)]
    if item.kind == "picture":
        return [shape for point in item.points for shape in placed(PICTURES.get(item.name, []), point)]
    return []


@per_board
def captions(board: Board) -> Drawing:
    """The fields' names and points. They go among the pieces, where no tint or mark can hide them."""
    return [shape for field in board.fields for shape in _caption(board, layout_of(board), field)]


def _caption(board: Board, layout: Layout, field: str) -> Drawing:
    node = board.graph.nodes[field]
    kind = str(node.get("kind"))
    if kind not in POINT_COLOURS:
        return [name_tag(layout, field)]
    has_picture = layout.scale >= _SMALLEST_PICTURE or "home" in node
    down, size = (38, 0.52) if has_picture else (-20, 1.3)
    symbol = placed(point_symbol(kind), layout.near(field, 0, down), size * layout.scale)
    return [*symbol, name_tag(layout, field)]


def _title(layout: Layout, name: str, note: str) -> Drawing:
    x, y = layout.title_at
    labels = (
        Label((x, y), name, size_to_fit(name, 480, 52), TILE, bold=True, halo=WHITE),
        Label((x, y + 31 if name else y), note, min(15, 600 / max(len(note), 1)), INK),
    )
    return [label for label in labels if label.text]
