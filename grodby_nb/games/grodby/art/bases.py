"""The four home bases, each around the origin inside 100 by 100."""

from grodby_nb.draw.geometry import star
from grodby_nb.draw.pen import Drawing, box, dome, dot, dots, oval, patch, stroke
from grodby_nb.draw.shapes import Polygon
from grodby_nb.games.grodby.art import (
    ACID,
    GOLD,
    GRASS,
    INK,
    PAPER,
    PIG,
    SEAT_COLOURS,
    SLATE,
    SOIL,
    WATER,
    WHITE,
)
from grodby_nb.games.grodby.art.pictures import tree

_EDGE = 1.8

BASES: dict[str, Drawing] = {
    "gustav": [
        oval((0, 39), (48, 9), GRASS),
        box(-33, -30, 9, 20, "#b5533c", INK),
        patch("-39,40 -39,-2 -12,-26 15,-2 15,40", "#ffe9a8", INK, _EDGE),
        patch("-47,1 -12,-37 23,1 16,5 -12,-23 -40,5", SEAT_COLOURS["gustav"], INK, _EDGE),
        dot(-12, -3, 6, WATER, INK, 1.5),
        box(-33, 15, 14, 13, WATER, INK),
        box(-7, 16, 14, 24, SEAT_COLOURS["gustav"], INK),
        patch("22,40 26,18 42,18 46,40 39,33 29,33", "#d92b2b", INK, 1.5),
        patch("28,32 25,8 27,-8 34,-22 41,-8 43,8 40,32", WHITE, INK, _EDGE),
        patch("27,-8 34,-22 41,-8", "#d92b2b", INK, 1.5),
        dot(34, 5, 4, WATER, INK, 1.5),
    ],
    "stella": [
        oval((0, 39), (48, 9), GRASS),
        *tree(-37, 38, 11),
        patch("-27,40 -27,6 14,6 14,40", WHITE, INK, _EDGE),
        patch("-34,7 -22,-15 14,-15 14,7", SEAT_COLOURS["stella"], INK, _EDGE),
        patch("10,40 10,-14 38,-14 38,40", "#eadcff", INK, _EDGE),
        patch("5,-14 24,-44 43,-14", SEAT_COLOURS["stella"], INK, _EDGE),
        dot(24, 1, 6, GOLD, INK, 1.5),
        box(-20, 15, 22, 13, WATER, INK),
        dome((24, 40), (7, 23), SEAT_COLOURS["stella"], INK),
        Polygon(star((-10, -34), 13, 6, 5), GOLD, INK, 1.5),
    ],
    "grisefarmen": [
        oval((0, 38), (48, 10), SOIL),
        patch("-43,30 -43,-12 -33,-31 -12,-41 9,-31 19,-12 19,30", "#c9503c", INK, _EDGE),
        stroke("-45,-10 -34,-32 -12,-43 10,-32 21,-10", SEAT_COLOURS["grisefarmen"], 7),
        stroke("-32,28 -32,0 -8,28 -8,0 -32,0 -8,0 -32,28", WHITE, 2.5),
        dot(-12, -20, 6, ACID, WHITE, 2),
        stroke("13,-13 20,4 27,4 35,-13", INK, 2),
        dots("13,-14 36,-14", ACID, 8, 21.9),
        patch("1,12 -1,-4 14,2 32,2 47,-4 45,12", SEAT_COLOURS["grisefarmen"], INK, 1.5),
        dot(23, 22, 22, PIG, INK, _EDGE),
        oval((23, 28), (10, 7), SEAT_COLOURS["grisefarmen"], INK, 1.5),
        dots("19.5,28 27,28", INK, 3.5, 6.9),
        dots("14,15 33,15", INK, 5, 17.9),
    ],
    "syrefabrikken": [
        oval((0, 39), (48, 9), ACID),
        patch("-39,10 -37,-22 -26,-22 -24,10", PAPER, INK, _EDGE),
        box(-37, -14, 12, 7, SEAT_COLOURS["syrefabrikken"]),
        dots("-31,-29 -38,-38 -28,-45", ACID, 9, 10.5),
        patch("10,-20 28,-20 42,14 -4,14", "#e6fa9e"),
        patch("-43,39 -43,4 -15,4 -15,14 4,2 4,14 23,2 23,14 42,2 42,39", "#2f8490", INK, _EDGE),
        dots("-3,26 33,26", ACID, 10, 16),
        patch("-31,11 -25,11 -25,19 -18,33 -38,33 -31,19", ACID, WHITE, 1.5),
        dome((19, -30), (12, 14), WATER, INK, 1.5),
        dot(19, -35, 4.5, "#6fbf1e"),
        oval((19, -25), (27, 8), "#d5d9de", INK, _EDGE),
        dots("3,-25 36,-25", SLATE, 5, 10.6),
    ],
}
