"""The bands under a still picture: its caption, a legend, a comment and a footer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grodby_nb.core.notes import Annotation
from grodby_nb.draw.lettering import size_to_fit, wrapped
from grodby_nb.draw.pen import box
from grodby_nb.draw.shapes import INK, WHITE, Label, Line, Scene, Shape, placed

# A band is laid out at this width, and then scaled to the board's.
WIDTH = 1200
_PAPER = "#fffaea"
_BLACK = "#222222"
_HEADER = 100
_ROW = 62
_ROOM = WIDTH - 32
_MOST_LINES = 12

# A sign, drawn around the origin, its name, and paragraphs about it.
LegendEntry = tuple[Iterable[Shape], str, Iterable[str]]


class Row(NamedTuple):
    """The shapes are drawn along y = 0, under a rule in `colour`."""

    colour: str
    shapes: Sequence[Shape]


def under(board: Scene, heading: str, told: str, rows: Sequence[Row]) -> Scene:
    """A heading, what just happened, and a row for each player."""
    # A long text is set smaller, since the frames of a film must all be of one size.
    letters = 19 if len(wrapped(told, 19, _ROOM)) <= 2 else 14
    lines = wrapped(told, letters, _ROOM, max_lines=3)
    size = size_to_fit(heading, _ROOM, 24)
    band: list[Shape] = [Label((16, 32), heading, size, INK, bold=True, align="start")]
    band += _lines(lines, letters, INK, top=38, step=letters + 4)
    for index, (colour, shapes) in enumerate(rows):
        rule = Line(((0, -_ROW / 2), (WIDTH, -_ROW / 2)), colour, 2)
        band += placed([rule, *shapes], (0, _HEADER + _ROW * (index + 0.5)))
    return _with_band(board, _HEADER + _ROW * len(rows), _PAPER, band)


def with_legend(scene: Scene, entries: Iterable[LegendEntry]) -> Scene:
    band: list[Shape] = []
    height = 4
    for sign, name, paragraphs in entries:
        height += 30
        band += [*placed(sign, (42, height - 2)), Label((84, height), name, 20, INK, True, align="start")]
        lines = [line for paragraph in paragraphs for line in wrapped(paragraph, 18, WIDTH - 100)]
        band += _lines(lines, 18, INK, top=height, step=24, left=84)
        height += 24 * len(lines)
    return _with_band(scene, height + 14, WHITE, band)


def with_title(scene: Scene, title: str) -> Scene:
    """The scene moved down, below a heading."""
    lines, (width, height) = wrapped(title, 32, _ROOM, max_lines=3), scene.size
    top, scale = 40 * len(lines) + 18, width / WIDTH
    band = placed([box(0, 0, WIDTH, top, WHITE), *_lines(lines, 32, _BLACK, 0, 40)], (0, 0), scale)
    below = placed(scene.ground + scene.land + scene.above_land, (0, top * scale))
    return Scene((width, height + top * scale), (*below, *band))


def with_comment(scene: Scene, annotation: Annotation, lines: int = 0) -> Scene:
    """The scene with the mark and the comment below it, on just so many `lines` if that is given."""
    text = " ".join(filter(None, (annotation.mark, annotation.comment)))
    return _with_text(scene, text, 21, "#dff3fc", "#12303d", lines)


def with_footer(scene: Scene, notice: str, credit: str) -> Scene:
    return _with_text(_with_text(scene, notice, 23, "#ffe08a", "#3d2c00"), credit, 16, WHITE, "#454545")


def _with_text(scene: Scene, text: str, size: int, paper: str, ink: str, count: int = 0) -> Scene:
    lines = wrapped(text, size, _ROOM, count or _MOST_LINES)
    if not lines and not count:
        return scene
    step = size + 6
    return _with_band(scene, step * (count or len(lines)) + 16, paper, _lines(lines, size, ink, 0, step))


def _lines(lines: list[str], size: int, ink: str, top: int, step: int, left: int = 16) -> list[Shape]:
    return [Label((left, top + step * n), line, size, ink, align="start") for n, line in enumerate(lines, 1)]


def _with_band(scene: Scene, height: int, paper: str, shapes: list[Shape]) -> Scene:
    width, top = scene.size
    below = placed([box(0, 0, WIDTH, height, paper), *shapes], (0, top), width / WIDTH)
    return scene._replace(size=(width, top + height * width / WIDTH), pieces=(*scene.pieces, *below))
