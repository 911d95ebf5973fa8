"""What a ruleset supplies to help a beginner, and the marks that go with it."""

from typing import Any, NamedTuple, Protocol

from grodby_nb.core.action import Action
from grodby_nb.core.errors import Refusal
from grodby_nb.scene import marks
from grodby_nb.scene.layout import Layout
from grodby_nb.scene.shapes import Circle, Line, Polygon, Shape, placed

_BLUE = "#0a6fe0"
_WHITE = "#ffffff"


class Option(NamedTuple):
    """A kind of action: how to do it if it `is_open`, or else why it is not."""

    is_open: bool
    text: str
    rule: str


class Tip(NamedTuple):
    """An action in words, and why it is good. On the board it goes from `start`, if any, to `field`.

    `select` is the selection with which a click on `field` plays it.
    """

    text: str
    reason: str
    field: str | None = None
    start: str | None = None
    select: Any = None


class Coach(Protocol):
    """Both methods get the `Sight` of the seat that must decide, so they can give no secret away."""

    def options(self, sight: Any) -> list[Option]: ...

    def tip(self, sight: Any, action: Action) -> Tip | None:
        """For the action that `Ruleset.advise` chose. None where there is nothing to advise on."""


def refusal_marks(layout: Layout, refusal: Refusal) -> list[Shape]:
    return [
        *(shape for field in refusal.instead for shape in _pointer(layout, field)),
        *(shape for field in refusal.fields for shape in marks.problem(layout, field)),
    ]


def tip_marks(layout: Layout, tip: Tip) -> list[Shape]:
    if tip.field is None:
        return []
    arrow = marks.arrow(layout, tip.start, tip.field, _BLUE) if tip.start else []
    return [*_pointer(layout, tip.field), *arrow]


def _pointer(layout: Layout, field: str) -> list[Shape]:
    """A blue rim and a tick: this would work."""
    scale = layout.scale
    rim = layout.inset(field, 5 * scale)
    tick: list[Shape] = [Circle((0, 0), 15, _BLUE, _WHITE, 2.5), Line(((-7, 0), (-2, 6), (7, -6)), _WHITE, 4)]
    return [
        Polygon(rim, _BLUE, opacity=0.14),
        Polygon(rim, None, _WHITE, 16 * scale),
        Polygon(rim, None, _BLUE, 10 * scale),
        *placed(tick, layout.near(field, -34, -22), scale),
        marks.name_tag(layout, field),
    ]
