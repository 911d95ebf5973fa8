"""The map as it is printed: all that stays the same through a game."""

import math
import random

import numpy as np

from grodby_nb.core.board import Board
from grodby_nb.draw import geometry, land
from grodby_nb.draw.geometry import arc, closed, star
from grodby_nb.draw.layout import Layout, layout_of, per_board
from grodby_nb.draw.lettering import size_to_fit
from grodby_nb.draw.marks import name_tag
from grodby_nb.draw.pen import Drawing, box, dome, dot, patch, stroke
from grodby_nb.draw.shapes import Label, Line, Point, Polygon, Shape, placed
from grodby_nb.games.smallworld.art import palette
from grodby_nb.games.smallworld.art.palette import GOLD, INK, PAPER, SLATE, WHITE, WOOD
from grodby_nb.games.smallworld.rules.config import entries_of
from grodby_nb.games.smallworld.rules.state import SYMBOLS, WATER

_FRAME = "#27404f"
_BORDER = "#54452f"
_PARCHMENT = "#efe3c2"
_SURF = "#d4f0fb"
# Below this scale a picture is only a smudge.
_SMALLEST_PICTURE = 0.4
_MOST_MOTIFS = 11
_SYMBOL_GAP = 25


_EARS = ("-7,2 -10,-2 -9,-8 -5,-3", "0,0 -2.6,-5 0,-11 2.6,-5", "7,2 10,-2 9,-8 5,-3")
_STALKS = stroke("-7,0 -5,9 0,9 0,-2 0,9 5,9 7,0", "#c79a2e", 1.3)
_GRAIN: Drawing = [_STALKS, *(patch(ear, "#e0a626", "#b9801a", 0.7) for ear in _EARS)]
_FURROWS: Drawing = [stroke(way, "#dcb548", 2.2) for way in ("-10,-2 4,-7", "-9,3 9,-3", "-4,7 10,2")]
_FIR: Drawing = [
    stroke("0,6 0,11", "#5c3d22", 2.6),
    patch("0,-13 6,-4 3,-4 9,7 -9,7 -3,-4 -6,-4", "#27754a", "#1c5a39"),
]
_OAK: Drawing = [stroke("0,3 0,11", "#5c3d22", 2.8), Polygon(star((0, -3), 9.5, 8, 8), "#3f9644", "#26692f")]
_KNOLL: Drawing = [
    dome((0, 6), (14, 12), "#96c85c"),
    Line(arc((0, 6), (14, 12), 180, 360, 8), "#659a3c", 1.5),
]
_DOWNS: Drawing = [dome((6, 4), (9, 9), "#7fb64e"), dome((-3, 7), (11, 10), "#a3d168", "#659a3c")]
_REEDS: Drawing = [
    dome((0, 8), (11, 4), "#6f9a92"),
    stroke("-9,-1 -4,7 -4,-5 -4,7 3,7 3,-8 3,7 9,-2", "#4a5a2c", 1.4),
    stroke("-4,-2 -4,-7", "#5e3a1e", 3.2),
    stroke("3,-5 3,-10", "#5e3a1e", 3.2),
]
_POOL = Polygon(arc((0, 2), (11, 5), steps=10)[:-1], "#6f9a92", "#56786c")
_PUDDLE: Drawing = [_POOL, dot(3, 1, 2.6, "#b5d67a")]
_PEAK: Drawing = [
    patch("-15,10 0,-14 15,10", "#9a9ab0", SLATE),
    patch("0,-14 15,10 4,10", "#797a94"),
    patch("0,-14 5.6,-5 2,-6 0,-3 -2,-6 -5.6,-5", WHITE),
]
_CRAGS: Drawing = [patch("-13,9 -5,-7 0,1 5,-4 13,9", "#a9a9bc", SLATE), patch("-5,-7 -2,-2 -7.5,-2", WHITE)]
_WAVE: Drawing = [stroke("-12,2 -8,1 -6,-2 -3,1 0,2 3,1 6,-2 8,1 12,2", "#eaf8ff", 1.8)]
_RIPPLE: Drawing = [stroke("-8,-2 4,-2", WHITE, 1.6), stroke("-2,3 8,3", WHITE, 1.6)]

# Strewn by turns over a region.
MOTIFS: dict[str, tuple[Drawing, ...]] = {
    "farmland": (_GRAIN, _FURROWS),
    "forest": (_FIR, _OAK),
    "hill": (_KNOLL, _DOWNS),
    "swamp": (_REEDS, _PUDDLE),
    "mountain": (_PEAK, _CRAGS),
    "sea": (_WAVE,),
    "lake": (_RIPPLE,),
}

# One to a region, where troops will stand.
LANDMARKS: dict[str, Drawing] = {
    **{name: motifs[0] for name, motifs in MOTIFS.items()},
    "sea": [
        patch("1,-13 1,3 11,3", WHITE, SLATE, 0.6),
        patch("-1,-9 -1,3 -9,3", palette.RED),
        patch("-11,5 12,5 8,10 -7,10", WOOD),
        stroke("-13,10 -9,11 -5,9.5 0,11 5,9.5 9,11 13,10", "#eaf8ff", 1.5),
    ],
    "lake": [
        stroke("-12,7 -10,2 -7,2 -5,7", "#2c8c72", 3),
        stroke("0,7 3,2 3,-4 5,-7", "#2c8c72", 3.6),
        stroke("5.5,-7 9,-6", "#2c8c72", 5),
        dot(6, -7.6, 1, WHITE),
        stroke("-14,8 8,8", WHITE, 1.8),
    ],
}


SYMBOL_BADGES: dict[str, Drawing] = {
    "mine": [
        dot(0, 0, 18, GOLD, INK, 2.4),
        stroke("-9,10 5,-6", WOOD, 4.6),
        patch("-9,-11 1,-12 8,-8 12,-1 13,8 8,0 2,-6", INK, INK, 1.6),
    ],
    "magic": [dot(0, 0, 18, palette.PURPLE, WHITE, 2.4), Polygon(star((0, 1), 15, 6, 5), PAPER)],
    "cavern": [
        box(-17, -17, 34, 34, palette.STEEL)._replace(stroke=INK, width=2.4),
        patch("-16,16 -15,-4 -7,-14 6,-14 15,-5 16,16", palette.STONE),
        patch("-11,16 -10,-1 -5,-8 5,-8 10,-1 11,16", INK),
        stroke("-4,4 4,4", GOLD, 4.4)._replace(dash=(0.1, 7.5)),
    ],
}


@per_board
def ground(board: Board, note: str) -> tuple[Shape, ...]:
    """`note` is printed small by the map's name."""
    layout = layout_of(board)
    gates = _gates(board)
    return (
        box(0, 0, layout.size[0], layout.size[1], _FRAME),
        *(() if layout.is_map else _roads(board, layout)),
        *_regions(board, layout),
        *(shape for field in board.fields for shape in _nature(board, layout, field, gates.get(field))),
        *_title(layout, board.graph.graph["name"], note),
    )


def _terrain(board: Board, field: str) -> str:
    return str(board.graph.nodes[field].get("terrain"))


def _symbols(board: Board, field: str) -> list[str]:
    return [name for name in SYMBOLS if name in (board.graph.nodes[field].get("symbols") or ())]


def _roads(board: Board, layout: Layout) -> Drawing:
    (width, height), top = layout.size, layout.title_at[1] + 22
    parchment = box(12, top, width - 24, height - top - 12, _PARCHMENT)
    return [parchment, *land.roads(board, 10, PAPER, _BORDER, _PARCHMENT)]


def _regions(board: Board, layout: Layout) -> Drawing:
    scale = layout.scale
    shapes: Drawing = []
    for field, outline in layout.outlines.items():
        terrain = _terrain(board, field)
        colour = palette.TERRAIN_COLOURS.get(terrain, PAPER)
        shapes.append(Polygon(outline, colour, _BORDER, 3 * min(scale, 1.1)))
        if terrain in WATER:
            shapes.append(Polygon(layout.inset(field, 4 * scale), None, _SURF, 4.5 * scale, opacity=0.8))
    return shapes


def _nature(board: Board, layout: Layout, field: str, gate: Point | None) -> Drawing:
    terrain = _terrain(board, field)
    if terrain not in MOTIFS:
        return []
    landmark = placed(LANDMARKS[terrain], layout.near(field, 0, -14), 1.7 * layout.scale)
    if layout.scale < _SMALLEST_PICTURE:
        return landmark
    motifs, size = MOTIFS[terrain], 0.85 * layout.scale
    spots = _free_spots(layout, field, len(_symbols(board, field)), gate)
    strewn = (placed(motifs[index % len(motifs)], spot, size) for index, spot in enumerate(spots))
    return [*(shape for motif in strewn for shape in motif), *landmark]


def _free_spots(layout: Layout, field: str, symbols: int, gate: Point | None) -> list[Point]:
    """Spread over the region from north to south, clear of its border and of all that must be read."""
    scale, outline, (x, y) = layout.scale, layout.outlines[field], layout.centres[field]
    (left, top), (right, bottom) = np.min(outline, axis=0).tolist(), np.max(outline, axis=0).tolist()
    chance = random.Random(field)
    tries = [(chance.uniform(left, right), chance.uniform(top, bottom)) for _ in range(220)]
    half_name = 5 * len(name_tag(layout, field).text) + 9

    def is_busy(spot: Point) -> bool:
        across, down = abs(spot[0] - x) / scale, (spot[1] - y) / scale
        return (
            math.hypot(across, down + 12) < 32
            or (across < half_name and 1 < down < 33)
            or (symbols > 0 and across < symbols * _SYMBOL_GAP / 2 + 10 and 20 < down < 59)
        )

    spots: list[Point] = []
    for spot, room in zip(tries, geometry.clearance(closed(outline), tries), strict=True):
        if room < 13.5 * scale or is_busy(spot) or (gate and math.dist(spot, gate) < 24 * scale):
            continue
        if all(math.dist(spot, other) > 22 * scale for other in spots) and geometry.contains(outline, spot):
            spots.append(spot)
    return sorted(spots[:_MOST_MOTIFS], key=lambda spot: spot[1])


@per_board
def _gates(board: Board) -> dict[str, Point]:
    entries = entries_of(board.graph) - {f for f in board.fields if _terrain(board, f) in WATER}
    return {field: _gate(board, layout_of(board), field) for field in board.fields if field in entries}


def _gate(board: Board, layout: Layout, field: str) -> Point:
    """The point of the border that is most in the open, away from other land and from the symbols."""
    rim = geometry.evenly_spaced(layout.outlines[field], 6 * layout.scale)
    others = [near for near in board.graph[field] if _terrain(board, near) != "sea"]
    room = [geometry.clearance(closed(layout.outlines[near]), rim) for near in others]
    room.append(1.5 * geometry.clearance((layout.near(field, -12, 42), layout.near(field, 12, 42)), rim))
    # An arrow where the shore meets the frame could belong to the sea.
    for sea in (near for near in board.graph[field] if near not in others):
        if board.graph.nodes[field].get("edge"):
            room.append(geometry.clearance(closed(layout.outlines[sea]), rim))
    return rim[int(np.argmax(np.min(room, axis=0)))]


def _gate_arrow(layout: Layout, field: str, gate: Point) -> Polygon:
    start = complex(*gate)
    inwards = complex(*layout.centres[field]) - start
    step = inwards / (abs(inwards) or 1) * layout.scale
    corners = (start + step * corner for corner in (-5 - 8j, 10, -5 + 8j, -1))
    return Polygon(tuple((each.real, each.imag) for each in corners), WHITE, _BORDER, 1.2 * layout.scale)


@per_board
def captions(board: Board) -> Drawing:
    """The regions' names, symbols and arrows. They go among the pieces, where no rim or mark hides them."""
    layout = layout_of(board)
    shapes: Drawing = [_gate_arrow(layout, field, gate) for field, gate in _gates(board).items()]
    for field in board.fields:
        symbols = _symbols(board, field)
        for index, name in enumerate(symbols):
            at = layout.near(field, (index - (len(symbols) - 1) / 2) * _SYMBOL_GAP, 38)
            shapes += placed(SYMBOL_BADGES[name], at, 0.62 * layout.scale)
        shapes.append(name_tag(layout, field))
    return shapes


def _title(layout: Layout, name: str, note: str) -> Drawing:
    """The note goes under a title in the middle, and at the far side from any other."""
    (x, y), width = layout.title_at, layout.size[0]
    small = Label((x, y + 12), note, min(18, 1500 / max(len(note), 1)), PAPER, halo=_FRAME)
    if x < width / 4:
        small = small._replace(at=(width - 20, y - 5), align="end")
    elif x > width * 3 / 4:
        small = small._replace(at=(20, y - 5), align="start")
    elif note:
        y -= 16
    title = Label((x, y), name, size_to_fit(name, 480, 38), GOLD, bold=True, halo=_FRAME)
    return [label for label in (title, small) if label.text]
