"""Cards inside 60 by 84, and throws and the trophy inside 80 by 80. All are drawn around the origin."""

from grodby_nb.draw.geometry import arc, star
from grodby_nb.draw.pen import Drawing, dot, patch, points, rounded, stroke
from grodby_nb.draw.shapes import Circle, Label, Line, Polygon, Shape, placed
from grodby_nb.games.grodby.art import GOLD, INK, PAPER, WHITE, WOOD

_STEEL = "#dfe5ec"
_COMBAT = "#8c2f39"
_SHIELD = "0,-20 8,-16 16,-15 16,2 10,14 0,21 -10,14 -16,2 -16,-15 -8,-16"


def _sword(lean: int) -> Drawing:
    def leaning(text: str) -> tuple[tuple[float, float], ...]:
        return tuple((x * lean, y) for x, y in points(text))

    hilt = leaning("-8,11 -16,22"), leaning("-15,6 -1,16")
    return [
        Polygon(leaning("-11,8 11,-22 19,-27 18,-17 -4,13"), WHITE, INK, 1.5),
        *(Line(bar, colour, width) for colour, width in ((INK, 7), (GOLD, 4)) for bar in hilt),
    ]


_EVENTS: dict[str, tuple[str, Drawing]] = {
    "attack": ("#dc3a2a", [*_sword(1), *_sword(-1)]),
    "double_defence": (
        "#2f6fc4",
        [
            *placed([patch(_SHIELD, _STEEL, INK, 2)], (-7, -10), 0.95),
            *placed([patch(_SHIELD, GOLD, INK, 2), Polygon(star((0, 0), 10, 4.5, 5), INK)], (6, 10)),
        ],
    ),
    "truce": (
        "#4bb5c9",
        [
            stroke("-16,-28 -16,29", INK, 6),
            stroke("-16,-28 -16,29", "#d9a866", 3),
            patch("-14,-24 -5,-27 5,-22 13,-21 21,-24 21,3 13,6 5,5 -5,0 -14,3", WHITE, INK, 2),
        ],
    ),
    "half_price": (
        "#2e9a4e",
        [
            dot(0, -15, 15, GOLD, INK, 2),
            Label((0, -7), "½", 23, INK, bold=True),
            patch("-7,5 7,5 7,15 17,15 0,32 -17,15 -7,15", WHITE, INK, 2),
        ],
    ),
    "double_price": (
        "#7a4bb0",
        [
            patch("-7,-5 7,-5 7,-15 17,-15 0,-32 -17,-15 -7,-15", WHITE, INK, 2),
            dot(0, 15, 15, GOLD, INK, 2),
            Label((0, 22), "×2", 20, INK, bold=True),
        ],
    ),
    "?": ("#27406b", [Polygon(star((0, 0), 23, 16, 8), GOLD), Label((0, 10), "?", 28, "#27406b", bold=True)]),
}

# The throw "?" is one that is still hidden.
THROWS: dict[str, Drawing] = {
    "rock": [
        patch("-32,12 -25,-12 -7,-26 16,-22 31,-3 33,16 18,27 -18,27", "#9aa1ab", INK, 3),
        patch("-22,-10 -6,-22 14,-19 7,-5 -11,0", "#cdd2d9"),
        patch("30,0 31,15 17,25 -8,25 13,13", "#757d89"),
    ],
    "paper": [
        patch("-25,-33 11,-33 25,-19 25,33 -25,33", WHITE, INK, 3),
        patch("11,-33 11,-19 25,-19", _STEEL, INK, 2.5),
        *(stroke(f"-15,{y} 15,{y}", "#6fa3d8", 3.5) for y in (-8, 5, 18)),
    ],
    "scissors": [
        patch("-12,13 -5,-9 20,-35 17,-18 3,4", _STEEL, INK, 2.5),
        patch("12,13 5,-9 -20,-35 -17,-18 -3,4", _STEEL, INK, 2.5),
        *(Circle((x, 22), 10.5, None, INK, 10) for x in (-16, 16)),
        *(Circle((x, 22), 10.5, None, "#f0503c", 6) for x in (-16, 16)),
        dot(0, -2, 2.5, INK),
    ],
    "?": [dot(0, 0, 31, "#4a6aa5", WHITE, 3), Label((0, 16), "?", 46, WHITE, bold=True)],
}


def event_card(name: str) -> list[Shape]:
    """The name "?" gives the back."""
    colour, picture = _EVENTS[name]
    return [*_card(colour), *picture]


def combat_card(card: str) -> list[Shape]:
    """A strength, or "?" for the back."""
    if card == "?":
        return [*_card(_COMBAT), *placed([patch(_SHIELD, _COMBAT, GOLD, 3)], (0, 0), 1.15), _pip(0, 0, GOLD)]
    strength = int(card)
    is_large = strength > 3
    pips = 0 if is_large else strength
    return [
        Polygon(rounded((29, 41), 7), _COMBAT, INK, 1.5),
        Polygon(rounded((25, 37), 4), GOLD if is_large else PAPER),
        Label((0, 18 if is_large else 9), card, 50 if strength < 10 else 38, _COMBAT, bold=True),
        *(_pip(16 * index - 8 * (pips - 1), 24, "#e59400") for index in range(pips)),
    ]


def trophy() -> list[Shape]:
    handles = (arc((-20, -15), (12, 12), 80, 280, 8), arc((20, -15), (12, 12), -100, 100, 8))
    return [
        *(Line(handle, INK, 8) for handle in handles),
        *(Line(handle, GOLD, 4.5) for handle in handles),
        patch("-22,-33 22,-33 21,-12 15,2 5,9 5,18 12,24 -12,24 -5,18 -5,9 -15,2 -21,-12", GOLD, INK, 2.5),
        patch("-19,24 19,24 19,35 -19,35", WOOD, INK, 2.5),
        Polygon(star((0, -14), 12, 5.5, 5), WHITE),
    ]


def _card(colour: str) -> Drawing:
    return [Polygon(rounded((29, 41), 7), PAPER, INK, 1.5), Polygon(rounded((25.5, 37.5), 4), colour)]


def _pip(x: float, y: float, colour: str) -> Polygon:
    return Polygon(star((x, y), 8, 3.8, 5), colour)
