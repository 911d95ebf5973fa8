"""Markers, armies and point symbols. Icons are drawn around the origin inside 40 by 40."""

from functools import lru_cache

from grodby_nb.draw.geometry import arc, star
from grodby_nb.draw.land import Look
from grodby_nb.draw.layout import Layout
from grodby_nb.draw.pen import Drawing, dot, dots, oval, patch, points, rounded, stroke
from grodby_nb.draw.shapes import Circle, Label, Line, Point, Polygon, Shape, placed
from grodby_nb.games.grodby.art import ACID, GOLD, INK, PAPER, POINT_COLOURS, SEAT_COLOURS, SKIN, WHITE

# None of them is a square, a triangle or a circle: those are points.
_MARKERS = {
    "gustav": points("0,-18 15,0 0,18 -15,0"),
    "stella": star((0, 1.5), 19, 9.5, 5),
    "grisefarmen": (*arc((-8, -6), (9, 9), 140, 330, 6), *arc((8, -6), (9, 9), 210, 400, 6), (0, 17)),
    "syrefabrikken": points("-6,-16 6,-16 6,-6 16,-6 16,6 6,6 6,16 -6,16 -6,6 -16,6 -16,-6 -6,-6"),
}
_LIGHT_SEATS = ("gustav", "grisefarmen")

_PAWN = points("-13,18 -12,6 -8,-1 -4,-3 4,-3 8,-1 12,6 13,18")
_SAUCER = points("-18,8 -13,2 -6,0 6,0 13,2 18,8 14,14 7,18 -7,18 -14,14")

# For each number of armies on a field: their size, and where they stand, back row first.
_FORMATIONS: dict[int, tuple[float, tuple[Point, ...]]] = {
    1: (1.4, ((0, -27),)),
    2: (1.15, ((-25, -21), (23, -21))),
    3: (0.95, ((0, -43), (-26, -16), (26, -16))),
    4: (0.85, ((-22, -45), (18, -45), (-22, -14), (18, -14))),
    5: (0.8, ((-20, -43), (15, -43), (-36, -13), (-2, -13), (32, -13))),
}


def point_symbol(colour: str) -> list[Shape]:
    fill = POINT_COLOURS[colour]
    if colour == "green":
        return [dot(0, 0, 16, fill, WHITE, 3)]
    return [patch("0,-17 18,15 -18,15" if colour == "red" else "-14,-14 14,-14 14,14 -14,14", fill, WHITE, 3)]


def marker(seat: str) -> list[Shape]:
    return [Polygon(_MARKERS[seat], SEAT_COLOURS[seat], WHITE, 3)]


@lru_cache(64)
def army_piece(seat: str, letter: str) -> list[Shape]:
    figure = _human(seat) if seat in ("gustav", "stella") else _alien(seat)
    return [*figure, Label((0, 15), letter, 17, INK if seat in _LIGHT_SEATS else WHITE, bold=True)]


def army_icon(seat: str, letter: str) -> list[Shape]:
    """For a panel, where the piece's own letter would be too small to read."""
    return [
        *placed(army_piece(seat, ""), (-5, -3), 0.85),
        Label((8, 18), letter, 28, INK, bold=True, halo=WHITE),
    ]


def look(seat: str) -> Look:
    return Look(SEAT_COLOURS[seat])


@lru_cache(512)
def marker_on(layout: Layout, field: str, seat: str) -> list[Shape]:
    return placed(marker(seat), layout.near(field, 19, 38), 0.6 * layout.scale)


@lru_cache(512)
def armies(
    layout: Layout, field: str, seat: str, armies: tuple[tuple[str, str], ...], chosen: str | None = None
) -> list[Shape]:
    """Up to five armies, each given as its letter and its badge. `chosen` is the letter to ring."""
    size, spots = _FORMATIONS[len(armies)]
    # Pale discs part the figures from the field's picture.
    radius = 21.5 * size * layout.scale
    discs: Drawing = [Circle(layout.near(field, *spot), radius, PAPER, opacity=0.88) for spot in spots]
    figures: Drawing = []
    badges: Drawing = []
    for (letter, badge), spot in zip(armies, spots, strict=True):
        at = layout.near(field, *spot)
        if letter == chosen:
            ring = [dot(0, 0, 22.8, GOLD, INK, 1.5), dot(0, 0, 19, "#fff6c2")]
            discs += placed(ring, at, size * layout.scale)
        figures += placed(army_piece(seat, letter), at, size * layout.scale)
        if badge:
            badge_size = (0.3 + 0.5 * size) * (0.85 if len(badge) > 2 and len(armies) > 1 else 1)
            corner = layout.near(field, spot[0] + (12.5 + 1.5 * len(badge)) * size, spot[1] - 12 * size)
            badges += placed(_badge(badge), corner, badge_size * layout.scale)
    return [*discs, *figures, *badges]


def _badge(text: str) -> Drawing:
    size = 19 if len(text) < 3 else 15
    half = max(10, 0.29 * size * len(text) + 3), 10 if len(text) < 3 else 9
    label = Label((0, 0.36 * size), text, size, INK, bold=True, length=0.58 * len(text))
    return [Polygon(rounded(half, 9), WHITE, INK, 2), label]


def _human(seat: str) -> Drawing:
    colour = SEAT_COLOURS[seat]
    shapes: Drawing = [Polygon(_PAWN, WHITE, WHITE, 4), Circle((0, -10), 10, WHITE)]
    if seat == "stella":
        shapes += [oval((x, -7), (3.5, 5), "#f5c542", INK) for x in (-9.5, 9.5)]
    hair = (*arc((0, -10), (8.2, 8.2), 185, 355, 8), (3, -13.5), (-3, -12.5))
    return [
        *shapes,
        Polygon(_PAWN, colour, INK, 1.5),
        dot(0, -10, 8, SKIN, INK, 1.5),
        Polygon(hair, "#f5c542" if seat == "stella" else "#7a4a22", INK),
        dots("-3,-9 3.5,-9", INK, 2.2, 5.9),
        Line(arc((0, -7.5), (3, 2.5), 35, 145, 3), INK, 1),
    ]


def _alien(seat: str) -> Drawing:
    eyes = (-4, 4) if seat == "grisefarmen" else (0,)
    return [
        Polygon(_SAUCER, WHITE, WHITE, 4),
        Circle((0, -6), 12, WHITE),
        stroke("-8,-17 -3,-9 3,-9 8,-17", INK, 1.5),
        *(dot(x, -17, 2.3, ACID, INK) for x in (-8, 8)),
        dot(0, -5, 9.5, ACID, INK, 1.5),
        *(dot(x, -6, 5.5 - len(eyes), WHITE, INK, 0.8) for x in eyes),
        *(dot(x, -5.5, 1.8, INK) for x in eyes),
        Polygon(_SAUCER, SEAT_COLOURS[seat], INK, 1.5),
        dots("-12,8.5 12.5,8.5", GOLD, 4, 23.9),
    ]
