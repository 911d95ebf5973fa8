"""The band under a still picture: a heading, what just happened, and a row for each player."""

from collections.abc import Sequence
from typing import NamedTuple

from grodby_nb.scene.shapes import Label, Line, Polygon, Scene, Shape, placed

# The band is laid out at this width, and then scaled to the board's.
WIDTH = 1200
INK = "#2b2622"
_PAPER = "#fffaea"
_HEADER = 78
_ROW = 62
_LONGEST_LINE = 118


class Row(NamedTuple):
    """The shapes are drawn along y = 0, under a rule in `colour`."""

    colour: str
    shapes: Sequence[Shape]


def under(board: Scene, heading: str, told: str, rows: Sequence[Row]) -> Scene:
    height = _HEADER + _ROW * len(rows)
    told = told if len(told) <= _LONGEST_LINE else told[: _LONGEST_LINE - 1] + "…"
    band: list[Shape] = [
        Polygon(((0, 0), (WIDTH, 0), (WIDTH, height), (0, height)), _PAPER),
        Label((16, 32), heading, 24, INK, bold=True, align="start"),
        Label((16, 62), told, 19, INK, align="start"),
    ]
    for index, (colour, shapes) in enumerate(rows):
        rule = Line(((0, -_ROW / 2), (WIDTH, -_ROW / 2)), colour, 2)
        band += placed([rule, *shapes], (0, _HEADER + _ROW * (index + 0.5)))
    scale = board.size[0] / WIDTH
    size = (board.size[0], board.size[1] + height * scale)
    return board._replace(size=size, pieces=(*board.pieces, *placed(band, (0, board.size[1]), scale)))
