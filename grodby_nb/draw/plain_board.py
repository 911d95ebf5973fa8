"""The board and the markers of a game that brings no art. Seats are known by number."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle

from grodby_nb.core.board import Board
from grodby_nb.draw import caption, land, marks
from grodby_nb.draw.layout import layout_of, per_board
from grodby_nb.draw.markup import icon_styles, seat_styles
from grodby_nb.draw.pen import box
from grodby_nb.draw.shapes import INK, Label, Polygon, Scene, Shape, placed

COLOURS = ("#d1495b", "#2e75b6", "#e0a100", "#3c9d5d", "#8a5fbf", "#6b6b6b")
_GROUND, _FIELD, _BORDER = "#e9dfc4", "#fffaea", "#8a7a5c"


def scene(board: Board, owners: Mapping[str, int], changed: str | None) -> Scene:
    layout = layout_of(board)
    looks = {field: land.Look(_colour(seat), 0.4, owner=str(seat)) for field, seat in owners.items()}
    pieces: list[Shape] = [marks.name_tag(layout, field) for field in board.fields]
    for field, seat in owners.items():
        pieces += placed([_marker(seat)], layout.near(field, 0, -16), layout.scale)
    last = marks.changed(layout, changed) if changed else ()
    return Scene(layout.size, _ground(board), land.areas(board, looks), tuple(pieces), tuple(last))


def row(seat: int, text: str) -> caption.Row:
    label = Label((64, 8), text, 22, INK, align="start")
    return caption.Row(_colour(seat), [*placed([_marker(seat)], (32, 0)), label])


def stylesheet(looks: Sequence[str]) -> str:
    kinds = ("marker", "portrait")
    icons = {f"{kind}-{look}": [_marker(seat)] for seat, look in enumerate(looks) for kind in kinds}
    return icon_styles(icons, (42, 42)) + seat_styles(zip(looks, cycle(COLOURS)))


def _colour(seat: int) -> str:
    return COLOURS[seat % len(COLOURS)]


def _marker(seat: int) -> Shape:
    """Each seat has its own number of corners, so that colour never stands alone."""
    angles = (math.tau * corner / (seat + 3) for corner in range(seat + 3))
    corners = tuple((18 * math.sin(angle), -18 * math.cos(angle)) for angle in angles)
    return Polygon(corners, _colour(seat), INK, 2)


@per_board
def _ground(board: Board) -> tuple[Shape, ...]:
    layout = layout_of(board)
    return (
        box(0, 0, *layout.size, _GROUND),
        *(() if layout.is_map else land.roads(board, 9, _FIELD, _BORDER, _GROUND)),
        *(Polygon(outline, _FIELD, _BORDER, 3) for outline in layout.outlines.values()),
    )
