"""Line charts of a game's figures. Each seat has its own colour and dashes."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from grodby_nb.draw.pen import box
from grodby_nb.draw.shapes import INK, Circle, Label, Line, Point, Scene, Shape

SIZE = (240.0, 118.0)
LEFT, RIGHT, TOP, BOTTOM = 24.0, 234.0, 20.0, 102.0
DASHES: tuple[tuple[float, ...], ...] = ((), (7, 4), (0.1, 4), (7, 4, 0.1, 4), (12, 4))
_GRID, _PAPER = "#d9d2c0", "#fffdf6"

# Actions played, and the figure then. None is a figure that the viewer may not know.
Series = Sequence[tuple[int, float | None]]


def chart(
    title: str,
    series: Mapping[str, Series],
    colours: Mapping[str, str],
    rounds: Mapping[int, str],
    top: float = 0,
) -> Scene:
    """`rounds` labels places along the bottom. The scale reaches `top` at least."""
    length = max((points[-1][0] for points in series.values() if points), default=0) or 1
    top = max(top, 1, *(value or 0 for points in series.values() for _, value in points))

    def at(actions: int, value: float) -> Point:
        return LEFT + (RIGHT - LEFT) * actions / length, BOTTOM - (BOTTOM - TOP) * value / top

    shapes: list[Shape] = [
        box(0, 0, *SIZE, _PAPER),
        Label((LEFT, 13), title, 11.5, INK, bold=True, align="start"),
    ]
    for value in (0, top):
        shapes.append(Line((at(0, value), at(length, value)), _GRID))
        shapes.append(Label((LEFT - 4, at(0, value)[1] + 3), f"{value:g}", 9.5, INK, align="end"))
    last_label = -LEFT
    for actions, name in rounds.items():
        if (x := at(actions, 0)[0]) - last_label > 14:
            shapes += [Line(((x, TOP), (x, BOTTOM)), _GRID, 0.6), Label((x, BOTTOM + 11), name, 9.5, INK)]
            last_label = x
    for index, (seat, points) in enumerate(series.items()):
        for is_known, run in groupby(points, key=lambda point: point[1] is not None):
            line = tuple(at(actions, value or 0) for actions, value in run)
            if is_known:
                shapes.append(Line(line, colours[seat], 2, dash=DASHES[index % len(DASHES)]))
                shapes.append(Circle(line[-1], 2.2, colours[seat]))
    return Scene(SIZE, tuple(shapes))


def key(index: int, colour: str) -> list[Shape]:
    """A sample of the line of the seat at `index`, around the origin and 30 wide."""
    return [Line(((-13, 0), (13, 0)), colour, 2.5, dash=DASHES[index % len(DASHES)])]
