"""The pictures on fields and in the scenery. Each stands on the origin, and is about 64 wide and 46 high."""

from grodby_nb.draw.geometry import star
from grodby_nb.draw.pen import Drawing, box, dome, dot, dots, oval, patch, stroke
from grodby_nb.draw.shapes import Label, Line, Polygon, placed
from grodby_nb.games.grodby.art import (
    ACID,
    BRICK,
    DEEP_WATER,
    FIR,
    GLASS,
    GOLD,
    GRASS,
    INK,
    LEAF,
    OCHRE,
    PAPER,
    PIG,
    SLATE,
    SOIL,
    STONE,
    STRAW,
    THATCH,
    TILE,
    WATER,
    WHITE,
    WOOD,
)


def house(x: float, half: float, height: float, wall: str, roof: str) -> Drawing:
    """A house seen from its long side."""
    eaves, ridge, left, right = -height, -height - 12, x - half, x + half
    top = Polygon(((left - 3, eaves), (left + 5, ridge), (right - 5, ridge), (right + 3, eaves)), roof)
    return [box(left, eaves, 2 * half, height, wall, WOOD), top]


def gable(x: float, half: float, height: float, wall: str, roof: str) -> Drawing:
    """A house seen from its end."""
    top = ((x - half, -height), (x, -height - half), (x + half, -height))
    return [
        Polygon(((x - half, 0), *top, (x + half, 0)), wall, WOOD),
        Polygon(((x - half - 3, 1 - height), (x, -height - half - 3), (x + half + 3, 1 - height)), roof),
    ]


def door(x: float, colour: str = WOOD) -> Polygon:
    return box(x - 3, -10, 6, 10, colour)


_BUILDINGS: dict[str, Drawing] = {
    "houses": [
        *gable(-19, 9, 15, OCHRE, TILE),
        *gable(19, 9, 14, "#f0b0a0", SLATE),
        *gable(0, 10, 24, PAPER, TILE),
        dots("-19,-8 20,-8", GLASS, 6, 37.8),
        dot(0, -17, 3, GLASS),
        door(0),
    ],
    "cottage": [box(-6, -7, 12, 8, WHITE, STONE), patch("-9,-6 0,-14 9,-6", "#e0a08c")],
    "fountain": [
        oval((0, -5), (27, 8), WATER, STONE, 4),
        patch("-4,-5 -2,-17 -11,-22 11,-22 2,-17 4,-5", SLATE),
        stroke("-17,-13 -15,-28 -9,-36 -3,-34 0,-23 3,-34 9,-36 15,-28 17,-13", "#4fa8dc", 2.5),
        dots("-8,-42 9,-42", "#4fa8dc", 3.5, 7.9),
    ],
    "school": [
        *house(-5, 24, 19, BRICK, SLATE),
        *gable(-5, 8, 29, BRICK, TILE),
        dots("-24,-11 15,-11", PAPER, 5, 7.5),
        dot(-5, -22, 4, WHITE),
        door(-5),
        box(23, -42, 14, 10, "#d92b2b"),
        stroke("36,-37 28,-37 28,-41 28,-33 28,-37 23,-37", WHITE),
        stroke("23,0 23,-43", SLATE, 1.5),
    ],
    "church": [
        *house(8, 19, 15, WHITE, TILE),
        patch(
            "-24,0 -24,-31 -21,-31 -21,-36 -18,-36 -18,-41 -12,-41 -12,-36 -9,-36 -9,-31 -6,-31 -6,0",
            WHITE,
            WOOD,
        ),
        stroke("-15,-41 -15,-50 -15,-47 -18,-47 -12,-47", WOOD),
        stroke("-15,-27 -15,-23", SLATE, 4),
        dots("2,-8 21,-8", GLASS, 5, 9),
        door(-15),
    ],
    "bakery": [
        *house(-7, 19, 19, "#f7d6c4", TILE),
        box(-22, -14, 17, 9, GLASS),
        door(4),
        stroke("28,-20 21,-31 16,-32 13,-28 15,-22 23,-18 31,-22 33,-28 30,-32 25,-31 18,-20", "#c9801f", 3),
    ],
    "shop": [
        box(-25, -29, 50, 29, PAPER, WOOD),
        box(-20, -15, 25, 11, GLASS),
        box(-15, -36, 30, 9, TILE),
        stroke("-24,-20 24,-20", OCHRE, 8),
        dots("-24,-20 25,-20", TILE, 8, 15.9),
        door(15),
    ],
    "library": [
        patch("-27,-25 0,-40 27,-25", SLATE),
        box(-23, -25, 46, 22, "#b9c2cf"),
        stroke("-19,-23 -19,-3 -7,-3 -7,-23 7,-23 7,-3 19,-3 19,-23", WHITE, 5),
        box(-27, -4, 54, 5, STONE),
        dot(0, -31, 3, GOLD),
    ],
    "station": [
        *house(-13, 16, 22, BRICK, SLATE),
        dot(-13, -16, 4, WHITE),
        door(-13),
        patch("6,-3 6,-24 17,-24 17,-16 24,-16 24,-25 29,-25 29,-16 33,-14 33,-3", "#4a6b5c"),
        box(9, -21, 5, 6, GOLD),
        dots("11,-2 30,-2", TILE, 8, 8.9),
        dots("26,-31 15,-42", WHITE, 8, 7),
    ],
    "town_hall": [
        *house(0, 27, 17, OCHRE, TILE),
        box(-7, -32, 14, 32, OCHRE, WOOD),
        patch("-9,-32 -3,-38 0,-49 3,-38 9,-32", "#5fae9a"),
        dot(0, -24, 4, WHITE),
        dots("-21,-9 22,-9", GLASS, 5, 8.3),
        door(0),
    ],
    "inn": [
        box(9, -35, 6, 10, BRICK),
        *house(0, 27, 16, WHITE, THATCH),
        stroke("-18,0 -18,-15 -9,0 -9,-15 -9,-8 9,-8 9,-15 9,0 18,-15 18,0", WOOD, 1.5),
        door(0, TILE),
        dots("13,-39 22,-45", WHITE, 6, 6),
    ],
    "post_office": [
        *house(0, 23, 22, "#e0604e", SLATE),
        box(-17, -17, 19, 12, PAPER),
        stroke("-16,-16 -7,-10 1,-16", WOOD, 1.5),
        door(13, GOLD),
    ],
    "pitch": [
        patch("-22,-30 22,-30 31,0 -31,0", LEAF, WHITE, 2),
        stroke("0,-30 0,0", WHITE, 1.5),
        dot(0, -15, 7, WHITE, INK),
        patch("0,-18 3,-16 2,-12 -2,-12 -3,-16", INK),
        stroke("-24,-22 -18,-22 -20,-9 -28,-9", WHITE, 1.5),
        stroke("24,-22 18,-22 20,-9 28,-9", WHITE, 1.5),
    ],
    "tents": [
        patch("0,-6 15,-31 31,-6", "#5fae9a"),
        patch("11,-6 15,-19 20,-6", PAPER),
        patch("-31,0 -11,-33 9,0", "#f0a050"),
        patch("-17,0 -11,-18 -5,0", WOOD),
        patch("-11,-33 -11,-42 -2,-38", TILE),
    ],
    "huts": [
        *gable(-21, 8, 18, "#7fc4d8", SLATE),
        *gable(0, 8, 21, "#ffe08a", TILE),
        *gable(21, 8, 18, "#f0a0a0", SLATE),
        *(door(x, WHITE) for x in (-21, 0, 21)),
    ],
    "lighthouse": [
        patch("-26,-43 26,-29 26,-43 -26,-29", "#ffe680"),
        dome((0, 1), (20, 7), STONE),
        patch("-9,-2 -5,-31 5,-31 9,-2", WHITE, WOOD),
        patch("-8,-11 -6,-21 6,-21 8,-11", TILE),
        box(-4, -39, 8, 8, GOLD, WOOD),
        patch("-7,-39 0,-46 7,-39", TILE),
    ],
    "harbour": [
        *gable(14, 13, 17, TILE, SLATE),
        box(9, -12, 10, 12, PAPER),
        stroke(
            "-17,-31 -17,-25 -23,-25 -11,-25 -17,-25 -17,-2 -25,-6 -28,-13 -25,-6 -17,-2 -9,-6 -6,-13",
            SLATE,
            3,
        ),
        dot(-17, -34, 3.5, PAPER, SLATE, 2.5),
    ],
    "silo": [
        *house(13, 16, 12, TILE, SLATE),
        box(-24, -31, 22, 31, "#d5d9de", SLATE),
        dome((-13, -31), (12, 10), SLATE),
        stroke("-24,-21 -2,-21 -2,-11 -24,-11", SLATE, 1),
        door(14, PAPER),
    ],
    "works": [
        box(16, -37, 7, 20, BRICK),
        patch("-27,0 -27,-18 -13,-28 -13,-18 1,-28 1,-18 15,-28 15,-18 27,-18 27,0", OCHRE, WOOD),
        dots("-19,-9 20,-9", GLASS, 7, 12.5),
        dots("18,-42 3,-46", WHITE, 7, 6.5),
    ],
    "water_tower": [
        stroke("-13,0 -8,-20 11,-5 13,0 8,-20 -11,-5", SLATE, 2.5),
        box(-14, -35, 28, 16, "#8fc3e0", SLATE),
        patch("-17,-35 0,-46 17,-35", TILE),
        patch("0,-33 3,-26 2,-23 -2,-23 -3,-26", WHITE),
    ],
    "mast": [
        stroke("-11,0 0,-35 11,0 -7,-11 7,-11 -4,-22 4,-22", TILE, 2),
        dot(0, -36, 3.5, TILE),
        stroke("-9,-43 -12,-36 -9,-29", GLASS),
        stroke("9,-43 12,-36 9,-29", GLASS),
        stroke("-17,-46 -20,-36 -17,-26", GLASS),
        stroke("17,-46 20,-36 17,-26", GLASS),
    ],
    "castle": [
        dome((0, 2), (32, 8), GRASS),
        patch(
            "-25,-2 -25,-35 -20,-35 -20,-31 -16,-31 -16,-35 -11,-35 -11,-21 11,-21 11,-35 16,-35 16,-31 "
            "20,-31 20,-35 25,-35 25,-2",
            BRICK,
            WOOD,
        ),
        dome((0, -2), (6, 14), "#5c4632"),
        dots("-18,-22 19,-22", "#5c4632", 5, 35.9),
        patch("0,-21 0,-42 10,-37 1,-33 1,-21", TILE),
    ],
    "mill": [
        patch("-13,0 -7,-25 7,-25 13,0", WHITE, WOOD),
        dome((0, -24), (9, 9), SLATE),
        door(0),
        patch("-17,-45 17,-9 22,-15 6,-28 0,-27 -6,-26 -22,-39", BRICK, WOOD),
        patch("17,-45 -17,-9 -22,-15 -6,-28 0,-27 6,-26 22,-39", BRICK, WOOD),
    ],
    "farm": [
        *house(-12, 18, 13, WHITE, THATCH),
        *gable(17, 13, 18, TILE, SLATE),
        stroke("11,0 11,-13 23,0 23,-13 11,-13 23,-13 11,0", WHITE, 1.5),
        dots("-23,-7 -3,-7", GLASS, 5, 9),
    ],
}


_DARK_FIR = "#2c7549"
_BED = "-22,-27 22,-27 31,0 -31,0"
_ROWS = ("-17,-23 18,-23", "-20,-14 21,-14", "-23,-5 24,-5")


def tree(x: float, y: float, radius: float, colour: str = LEAF) -> Drawing:
    return [Line(((x, y), (x, y - radius)), WOOD, 4), dot(x, y - radius - 6, radius, colour)]


def _fir(x: int, y: int, colour: str) -> Polygon:
    half = ((2, 0), (2, -5), (13, -5), (6, -16), (10, -16), (3, -27), (6, -27))
    outline = (*half, (0, -38), *((-across, up) for across, up in reversed(half)))
    return Polygon(tuple((x + across, y + up) for across, up in outline), colour)


def _crop(bed: str, plant: str, size: float) -> Drawing:
    return [patch(_BED, bed), *(dots(row, plant, size, 8.5 + index * 1.4) for index, row in enumerate(_ROWS))]


def _ear(x: int, top: int) -> Drawing:
    stalk = stroke(f"{x * 0.6:g},0 {x},{top}", STRAW)
    return [stalk, dots(f"{x},{top} {x * 0.8:g},{top / 2 - 1:g}", STRAW, 7, 5)]


def _turbine(x: float, y: float, scale: float) -> Drawing:
    parts: Drawing = [stroke("0,0 0,-28", STONE, 3), Polygon(star((0, -28), 19, 3, 3), WHITE, SLATE)]
    return placed(parts, (x, y), scale)


_SHEEP: Drawing = [
    stroke("-6,0 -6,-9 6,-9 6,0", INK, 2.5),
    Polygon(star((0, -13), 11, 9, 9), WHITE, WHITE, 4),
    stroke("12,-18 15,-14", "#57504a", 7),
]
_DUCK: Drawing = [
    patch("-11,-9 -4,-6 7,-7 8,-2 4,1 -6,1", WHITE),
    dot(5, -10, 4, WHITE),
    patch("8,-12 14,-10 8,-8", "#f28200"),
]

_NATURE: dict[str, Drawing] = {
    "firs": [
        *(_fir(x, y, FIR) for x, y in ((-12, -10), (13, -11))),
        *(_fir(x, y, _DARK_FIR) for x, y in ((-26, 2), (27, 2), (0, 3))),
    ],
    "trees": [
        *tree(-12, -15, 13, FIR),
        *tree(13, -16, 13, _DARK_FIR),
        *tree(-24, 1, 12, _DARK_FIR),
        *tree(25, 1, 12, FIR),
        *tree(0, 2, 14, "#55a648"),
    ],
    "orchard": [
        *tree(-16, 0, 13, GRASS),
        *tree(15, -2, 14, GRASS),
        dots("-23,-18 -16,-26 -10,-16 -17,-12", TILE, 5, 10),
        dots("7,-21 15,-30 22,-20 14,-15", TILE, 5, 11),
    ],
    "wheat": [*_ear(-22, -28), *_ear(-11, -36), *_ear(0, -40), *_ear(11, -36), *_ear(22, -28)],
    "beets": _crop(SOIL, "#a8486e", 6),
    "cabbages": _crop(SOIL, "#b5e08c", 8),
    "rapeseed": _crop(GRASS, "#ffe01a", 8),
    "hay": [
        dome((15, -4), (15, 23), "#e8c565"),
        dome((-10, 0), (19, 33), STRAW),
        stroke("-19,-8 -16,-18 -12,-9 -9,-24 -5,-9 -1,-16", "#b88a26", 1.5),
    ],
    "flowers": [
        stroke("-20,-18 -16,0 -11,-8 -6,0 0,-28 4,0 10,-9 15,0 20,-20", LEAF),
        Polygon(star((-20, -20), 7, 3, 5), WHITE, WHITE, 3),
        Polygon(star((0, -30), 8, 3, 5), "#f08a7a", "#f08a7a", 3),
        Polygon(star((20, -20), 7, 3, 5), "#9db4f0", "#9db4f0", 3),
        dots("-20,-20 0,-30 21,-19.5", GOLD, 6, 22.2),
    ],
    "sheep": [oval((0, -9), (32, 13), GRASS), *placed(_SHEEP, (12, -13), 0.8), *placed(_SHEEP, (-13, -1))],
    "cow": [
        oval((0, -2), (30, 6), GRASS),
        patch("-21,-27 13,-27 13,-2 8,-2 8,-11 -15,-11 -15,-2 -21,-2", WHITE, WOOD),
        patch("-15,-27 -3,-27 -5,-19 -13,-18", "#57504a"),
        dot(4, -17, 4, "#57504a"),
        stroke("11,-37 14,-32 22,-32 25,-37", STRAW),
        stroke("18,-29 18,-23", "#57504a", 12),
        stroke("16,-20 20,-20", PIG, 8),
    ],
    "tractor": [
        stroke("-31,1 31,1", SOIL, 5),
        patch("-19,-10 -17,-35 1,-35 4,-22 15,-22 15,-31 18,-31 18,-22 25,-21 25,-8", LEAF),
        box(-13, -31, 12, 9, WATER),
        dot(-12, -11, 8, GOLD, "#57504a", 6),
        dot(19, -6, 4, GOLD, "#57504a", 5),
    ],
    "crop_circle": [
        patch("-24,-32 24,-32 32,0 -32,0", STRAW),
        oval((0, -16), (16, 10), None, PAPER, 3),
        dots("-24,-8 0,-16 24,-24", PAPER, 7, 25),
    ],
    "reeds": [
        oval((0, -6), (30, 9), "#9cc9bf"),
        stroke("-22,-24 -16,-5 -11,-36 -9,-5 -1,-29", FIR),
        stroke("-11,-37 -12,-28", WOOD, 5),
        stroke("-1,-30 -3,-22", WOOD, 5),
        dome((14, -6), (8, 9), LEAF),
        dots("10,-15 19,-15", WHITE, 6, 7.9),
        dots("10,-15 19,-15", INK, 2.5, 7.9),
    ],
    "pit": [
        patch("-31,0 -15,-25 -8,-28 11,0", SOIL),
        patch("-4,0 12,-16 18,-15 31,0", "#d6b98c"),
        stroke("14,-16 21,-37 17,-38 25,-36", WOOD, 2.5),
        patch("10,-21 19,-18 16,-8 11,-7 7,-11", SLATE),
    ],
    "mound": [
        dome((0, 0), (31, 23), GRASS),
        *tree(5, -22, 8),
        patch("-14,0 -13,-11 -3,-11 -2,0", "#57504a", STONE, 3),
    ],
    "dolmen": [
        dome((0, 1), (31, 8), GRASS),
        stroke("-13,-6 -12,-17", "#8f949c", 11),
        stroke("13,-6 12,-17", "#8f949c", 11),
        patch("-23,-21 -18,-32 4,-37 20,-31 24,-21", STONE, SLATE),
    ],
    "dunes": [
        dome((12, -4), (20, 18), "#e6c67e"),
        dome((-10, 0), (22, 15), "#d9b464"),
        stroke("-20,-25 -13,-14 -12,-29 -10,-14 -3,-25", FIR, 1.5),
        stroke("7,-32 12,-21 14,-35 15,-21 22,-31", FIR, 1.5),
    ],
    "heather": [
        dome((10, -2), (22, 24), "#cdb0d4"),
        dome((-11, 0), (21, 17), "#b893c4"),
        dots("-25,-5 -16,-13 -8,-4 0,-10 8,-20 15,-9 20,-17 27,-5", "#8f5fa3", 4, 8),
    ],
    "turbines": [*_turbine(17, -2, 0.75), *_turbine(-11, 1, 1)],
    "crater": [
        oval((0, -9), (29, 11), SOIL),
        oval((0, -10), (20, 6), "#6b543c"),
        Polygon(star((0, -15), 10, 8, 4), ACID, FIR),
        dots("-15,-28 -2,-38 15,-29", "#7cc21e", 5, 10.5),
    ],
    "tuft": [stroke("-7,-7 -3,0 0,-10 3,0 7,-7", "#b9c26a")],
    "sapling": placed([_fir(0, 0, FIR)], (0, 4), 0.55),
    "boat": [
        patch("-1,-8 -1,-46 -23,-8", WHITE),
        patch("3,-8 3,-38 21,-8", GOLD),
        patch("-26,-5 27,-5 18,6 -19,6", TILE),
        stroke("-32,8 -22,5 -11,8 0,5 11,8 22,5 32,8", WHITE),
    ],
    "ducks": [*_DUCK, *placed(_DUCK, (-22, 6), 0.6)],
    "sea_serpent": [
        stroke("-42,0 -39,-10 -32,-13 -26,-9 -23,0", FIR, 7),
        stroke("-12,0 -9,-13 -1,-17 6,-12 9,0", FIR, 8),
        stroke("22,0 22,-20 26,-29 36,-28", FIR, 10),
        dot(28, -31, 2, INK, WHITE, 2),
        stroke("-50,4 -40,1 -29,4 -18,1 -7,4 4,1 15,4 26,1 36,4", WHITE, 3),
    ],
    "compass": [
        Polygon(star((0, 0), 20, 5, 4), WHITE, DEEP_WATER, 1.5),
        patch("0,-20 4,-4 -4,-4", TILE),
        Label((0, -24), "N", 13, DEEP_WATER, bold=True),
    ],
    "bridge": [
        patch("-36,-22 -18,-28 18,-28 36,-22 36,2 17,2 13,-7 0,-12 -13,-7 -17,2 -36,2", "#d8c6a8", WOOD, 1.5),
        stroke("-36,-22 -18,-28 18,-28 36,-22", TILE, 4),
        dots("-29,-14 -15,-19 15,-19 30,-14", GLASS, 3, 9.9),
    ],
}

PICTURES = _BUILDINGS | _NATURE
