"""What lies on the map, and the icons beside it. Icons are drawn around the origin, most in 40 by 40."""

from collections import Counter
from functools import lru_cache
from typing import Any

from grodby_nb.draw.geometry import arc, star
from grodby_nb.draw.land import Look
from grodby_nb.draw.layout import Layout
from grodby_nb.draw.pen import Drawing, dome, dot, patch, points, rounded, stroke
from grodby_nb.draw.shapes import Label, Polygon, Shape, placed
from grodby_nb.games.smallworld.art import palette
from grodby_nb.games.smallworld.art.abilities import SIGNS, face
from grodby_nb.games.smallworld.art.ground import LANDMARKS
from grodby_nb.games.smallworld.art.palette import GOLD, INK, OLD_GOLD, RED, SEAT_COLOURS, WHITE

# Circle, square, diamond, shield and house: each has room for two digits.
_SEAT_SHAPES = (
    arc((0, 0), (17.5, 17.5), steps=20)[:-1],
    rounded((15.5, 15.5), 2),
    points("0,-19.5 19.5,0 0,19.5 -19.5,0"),
    points("-16,-16 0,-13 16,-16 16,3 10,12 0,19 -10,12 -16,3"),
    points("0,-19.5 19,-3 13,16 -13,16 -19,-3"),
)
# Beside the troops, on the side away from the cost badge.
_SIGN_SPOTS = ((-24, -37), (-39, -19), (-3, -42), (-46, 0))
_PIPS = {0: (), 1: ((0, 0),), 2: ((-7, 7), (7, -7)), 3: ((-8.5, 8.5), (0, 0), (8.5, -8.5))}


def look(seat_index: int, declined: bool, race: str = "") -> Look:
    """Each race has its own area. The tint is light, because the terrain under it still counts."""
    return Look(SEAT_COLOURS[seat_index], 0.12 if declined else 0.33, is_dashed=declined, owner=race)


@lru_cache(512)
def troops(
    layout: Layout,
    field: str,
    seat_index: int,
    race: str,
    count: int,
    declined: bool,
    markers: tuple[str, ...],
) -> Drawing:
    """`markers` names a camp once for each camp."""
    colour = palette.paled(SEAT_COLOURS[seat_index]) if declined else SEAT_COLOURS[seat_index]
    size = 22 if count < 10 else 17
    shapes = [
        dot(-13, -13, 20, colour, WHITE, 1.8),
        *placed(map(_greyed, face(race)) if declined else face(race), (-13, -13), 0.88),
        *placed([Polygon(_SEAT_SHAPES[seat_index], colour, WHITE, 2.2)], (19, -9), 0.86),
        Label((19, -9 + size * 0.35), str(count), size, palette.ink_on(colour), bold=True),
    ]
    for (x, y), (name, number) in zip(_SIGN_SPOTS, Counter(markers).items(), strict=False):
        shapes += placed(sign(name), (x, y), 0.56)
        if number > 1:
            shapes.append(dot(x + 2, y + 14, 7.5, INK))
            shapes.append(Label((x + 2, y + 19), str(number), 14, WHITE, bold=True))
    return placed(shapes, layout.centres[field], layout.scale)


def _greyed(shape: Shape) -> Shape:
    colours = {key: value for key, value in shape._asdict().items() if key in ("fill", "stroke") and value}
    greys: dict[str, Any] = {key: palette.grey(colour) for key, colour in colours.items()}
    return shape._replace(**greys)


@lru_cache(512)
def lost_tribe(layout: Layout, field: str) -> Drawing:
    return placed(sign("lost_tribe"), layout.near(field, 0, -14), layout.scale)


@lru_cache(512)
def cost_badge(layout: Layout, field: str, text: str, needs_die: bool) -> Drawing:
    """A conquest that needs the die has one on its tag, so that the tones differ by more than colour."""
    fill, half = palette.PURPLE if needs_die else "#ffe01a", 7 + 6 * len(text) + 9 * needs_die
    shapes: Drawing = [
        Polygon(rounded((half, 12), 7), fill, WHITE if needs_die else INK, 2.2),
        Label((9 * needs_die, 7.5), text, 21, palette.ink_on(fill), bold=True),
        *(placed(die(3), (12 - half, 0), 0.42) if needs_die else ()),
    ]
    return placed(shapes, layout.near(field, 16, -39), layout.scale)


def marker(seat_index: int) -> Drawing:
    # The pale edge keeps the darkest seat visible on a dark page.
    return placed([Polygon(_SEAT_SHAPES[seat_index], SEAT_COLOURS[seat_index], WHITE, 2.5)], (0, 0), 0.94)


def coin() -> Drawing:
    return [
        dot(0, 0, 18, GOLD, OLD_GOLD, 2.5),
        dot(0, 0, 13, "#ffe27a", OLD_GOLD),
        patch("-8,6 -9,-5 -4,-1 0,-8 4,-1 9,-5 8,6", OLD_GOLD),
    ]


def sign(name: str) -> Drawing:
    return [dot(0, 0, 19, palette.PAPER, INK, 1.6), *placed(SIGNS.get(name, []), (0, -0.5), 0.8)]


def terrain(name: str) -> Drawing:
    tile = Polygon(rounded((19, 19), 6), palette.TERRAIN_COLOURS[name], palette.SLATE, 1.2)
    return [tile, *placed(LANDMARKS[name], (0, 1), 1.15)]


def die(face: int | None) -> Drawing:
    """`None` is a die that is not rolled yet."""
    cube = Polygon(rounded((17.5, 17.5), 6), WHITE, INK, 2.2)
    if face is None:
        return [cube, Label((0, 9), "?", 26, palette.PURPLE, bold=True)]
    return [cube, *(dot(x, y, 4.2, INK) for x, y in _PIPS[face])]


def portrait(seat_index: int) -> Drawing:
    """The seat's castle, in 100 by 100."""
    colour = SEAT_COLOURS[seat_index]
    walls = "-22,40 -22,-22 -13,-22 -13,-15 -5,-15 -5,-22 5,-22 5,-15 13,-15 13,-22 22,-22 22,40"
    shapes: Drawing = [
        Polygon(rounded((49, 49), 14), "#d9eefb"),
        patch("-44,43 -36,33 36,33 44,43 38,48 -38,48", "#8cc466"),
        stroke("0,-16 0,-44", INK),
        patch("1,-44 26,-44 19,-37 26,-30 1,-30", colour, INK, 1.4),
        patch(walls, palette.STEEL, INK, 1.6),
        dome((0, 40), (9, 17), palette.WOOD, INK, 1.4),
        *placed(marker(seat_index), (0, 4), 0.85),
    ]
    tower: Drawing = [
        patch("-9,40 -9,-2 9,-2 9,40", palette.STONE, INK, 1.6),
        patch("-13,-2 0,-28 13,-2", colour, INK, 1.6),
        stroke("0,9 0,16", INK, 4),
    ]
    return [*shapes, *placed(tower, (-30, 0)), *placed(tower, (30, 0))]


def trophy() -> Drawing:
    """The winner's crown, in 100 by 100."""
    return [
        *placed([Polygon(rounded((45, 10), 9), RED, INK, 2)], (0, 32)),
        patch("-32,26 -40,-20 -18,2 0,-32 18,2 40,-20 32,26", GOLD, OLD_GOLD, 3),
        patch("-33,17 33,17 32,29 -32,29", "#ffe27a", OLD_GOLD, 3),
        *(dot(x, y, 6, GOLD, OLD_GOLD, 2.5) for x, y in ((-40, -22), (0, -35), (40, -22))),
        patch("0,-9 7,2 0,13 -7,2", RED, OLD_GOLD, 1.5),
        *(dot(x, 23, 3.4, palette.PURPLE) for x in (-20, 0, 20)),
        *(Polygon(star((x, -33), 9, 3, 4), GOLD) for x in (-22, 22)),
    ]
