"""The four shapes that every picture is made of. Colours are `#rrggbb`; y points down."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Point = tuple[float, float]
FONT = "'Trebuchet MS', 'Liberation Sans', Arial, sans-serif"
INK, WHITE = "#2b2622", "#ffffff"


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    opacity: float = 1


class Line(NamedTuple):
    """Joined segments with round ends. `dash` is the length of a dash and of a gap."""

    points: tuple[Point, ...]
    stroke: str
    width: float = 1
    opacity: float = 1
    dash: tuple[float, ...] = ()


class Circle(NamedTuple):
    at: Point
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    opacity: float = 1


class Label(NamedTuple):
    """One line of text whose baseline passes through `at`. `halo` outlines it.

    With a `length`, in multiples of its size, it is squeezed to fit if the browser has a wider font.
    """

    at: Point
    text: str
    size: float
    fill: str
    bold: bool = False
    halo: str | None = None
    align: Literal["start", "middle", "end"] = "middle"
    length: float | None = None

    @property
    def halo_width(self) -> float:
        return self.size / 4


Shape = Polygon | Line | Circle | Label


class Scene(NamedTuple):
    """A picture in layers. `ground` is the same all through a game, so a painter may keep it.

    `land` shows who owns what, and `pieces` stand on it. What comes and goes with a click or the pointer
    belongs in `marks`, between those two, or on `top`, so that neither has to be drawn again for it.
    """

    size: Point
    ground: tuple[Shape, ...]
    land: tuple[Shape, ...] = ()
    pieces: tuple[Shape, ...] = ()
    marks: tuple[Shape, ...] = ()
    top: tuple[Shape, ...] = ()

    @property
    def above_land(self) -> tuple[Shape, ...]:
        return self.marks + self.pieces + self.top

    def marked(self, marks: Iterable[Shape] = (), top: Iterable[Shape] = ()) -> "Scene":
        return self._replace(marks=(*self.marks, *marks), top=(*self.top, *top))


class Page(NamedTuple):
    """A sheet of paper, in millimetres. A `window`, given by two corners, crops the scene's ground."""

    title: str
    scene: Scene
    window: tuple[Point, Point] | None = None


def placed(shapes: Iterable[Shape], at: Point, scale: float = 1) -> list[Shape]:
    """Shapes drawn around the origin, scaled and then moved to `at`."""

    def move(point: Point) -> Point:
        return at[0] + point[0] * scale, at[1] + point[1] * scale

    moved: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Label):
            moved.append(shape._replace(at=move(shape.at), size=shape.size * scale))
        elif isinstance(shape, Circle):
            radius = shape.radius * scale
            moved.append(shape._replace(at=move(shape.at), radius=radius, width=shape.width * scale))
        elif isinstance(shape, Line):
            points, dash = tuple(map(move, shape.points)), tuple(part * scale for part in shape.dash)
            moved.append(shape._replace(points=points, width=shape.width * scale, dash=dash))
        else:
            moved.append(shape._replace(points=tuple(map(move, shape.points)), width=shape.width * scale))
    return moved
