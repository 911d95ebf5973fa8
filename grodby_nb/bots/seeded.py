"""What our bots have in common: chance that repeats with a seed."""

from random import Random

from grodby_nb.core.errors import IllegalAction
from grodby_nb.core.view import SeatView


class Seeded:
    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._streams: dict[str, Random] = {}

    def _rng(self, view: SeatView) -> Random:
        """Two bots with one seed must not throw alike for ever, even if they are made anew for each throw."""
        if view.to_move is None:
            raise IllegalAction("The game is over, so there is nothing to choose.", "turn")
        if view.to_move != view.seat:
            raise IllegalAction(f"This is the view of {view.seat}, but {view.to_move} is to move.", "turn")
        if view.seat not in self._streams:
            key = None if self._seed is None else f"{self._seed}/{view.seat}/{view._depth}"
            self._streams[view.seat] = Random(key)
        return self._streams[view.seat]
