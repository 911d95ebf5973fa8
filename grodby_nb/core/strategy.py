"""What a ruleset supplies so that a bot can look ahead, and so that a game can be reviewed."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from grodby_nb.core.action import Action

# A way of playing. It is given the state as its seat sees it.
Plan = Callable[[Any, Random], Action]


class Effort(NamedTuple):
    """How hard to think about one decision. It is counted in work, so that a seed repeats on any machine.

    Each plan is tried until `turns` turns have ended, with `actions` actions to share among all the tries.
    Another plan must beat the first by `margin` to be chosen.
    With `drops_twins`, a plan is left out if one trial turn ends just as it did for an earlier plan.
    """

    actions: int
    turns: int
    margin: float = 0.0
    drops_twins: bool = False


class Strategy(Protocol):
    def chances(self, state: Any) -> Mapping[str, float]:
        """Each seat's chance of winning, judged quickly from a full state."""

    def worth(self, state: Any, seat: str) -> float:
        """What the search makes as large as it can. It may simply be the seat's chance."""

    def plans(self, masked: Any, rng: Random) -> Sequence[Plan]:
        """The ways worth trying for the seat that decides, the most trusted first."""

    def effort(self, masked: Any) -> Effort: ...

    def stretch(self, masked: Any) -> Hashable:
        """A chosen plan is followed, with no new thinking, for as long as this stays the same."""
