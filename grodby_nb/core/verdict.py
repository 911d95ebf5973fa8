"""The note that a review puts on a moment. It holds facts, and gets its words when it is shown."""

from typing import NamedTuple

from grodby_nb.core.action import Action

SIGNS = {"mistake": "⚠", "luck": "⚄", "swing": "↕"}


class Verdict(NamedTuple):
    """`seat`'s chance of winning was `actual` where it might have been `otherwise`.

    For a "mistake" that is with the `better` action, which also brings `gain`: a figure, and how much of it.
    For "luck" it is with average luck, and for a "swing" it is the chance before the turn.
    """

    kind: str
    seat: str
    actual: float
    otherwise: float
    better: Action | None = None
    gain: tuple[str, int] | None = None

    @property
    def size(self) -> float:
        return abs(self.actual - self.otherwise)
