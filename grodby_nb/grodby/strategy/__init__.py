"""How the search bot and the review judge positions and plans."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from random import Random

from grodby_nb.core.strategy import Effort, Plan
from grodby_nb.grodby import advice
from grodby_nb.grodby.setting import Setting
from grodby_nb.grodby.state import State
from grodby_nb.grodby.strategy import chances


class GrodbyStrategy:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def chances(self, state: State) -> Mapping[str, float]:
        return chances.chances(self._setting, state)

    def worth(self, state: State, seat: str) -> float:
        return self.chances(state)[seat]

    def plans(self, masked: State, rng: Random) -> Sequence[Plan]:
        return [partial(advice.advise, self._setting)]

    def effort(self, masked: State) -> Effort:
        return Effort(actions=1000, turns=2)

    def stretch(self, masked: State) -> Hashable:
        return masked.round, masked.turn, masked.phase
