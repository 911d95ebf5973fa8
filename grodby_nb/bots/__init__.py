"""Players that work for any ruleset. A bot is handed its seat's view and nothing more."""

from random import Random
from typing import Protocol

from grodby_nb.core import checks
from grodby_nb.core.action import Action
from grodby_nb.core.errors import IllegalAction
from grodby_nb.core.view import SeatView


class Bot(Protocol):
    def choose(self, view: SeatView) -> Action | str: ...


class _Seeded:
    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._streams: dict[str, Random] = {}

    def _rng(self, view: SeatView) -> Random:
        """Two bots with one seed must not throw alike for ever, even if they are made anew for each throw."""
        _require_turn(view)
        if view.seat not in self._streams:
            key = None if self._seed is None else f"{self._seed}/{view.seat}/{view._depth}"
            self._streams[view.seat] = Random(key)
        return self._streams[view.seat]


class RandomBot(_Seeded):
    """Plays any legal action."""

    def choose(self, view: SeatView) -> Action:
        return self._rng(view).choice(view.legal_actions())


class GreedyBot(_Seeded):
    """Plays as a sensible beginner would, with no look ahead."""

    def choose(self, view: SeatView) -> Action:
        return view._rules.advise(view._state, self._rng(view))


BOTS: dict[str, type[RandomBot | GreedyBot]] = {"random": RandomBot, "greedy": GreedyBot}


def bot(name: str, seed: int | None = None) -> Bot:
    """A computer player. With a seed, it makes the same choices every time."""
    return BOTS[checks.one_of(name, BOTS, "The bot")](seed)


def _require_turn(view: SeatView) -> None:
    if view.to_move is None:
        raise IllegalAction("The game is over, so there is nothing to choose.", "turn")
    if view.to_move != view.seat:
        raise IllegalAction(f"This is the view of {view.seat}, but {view.to_move} is to move.", "turn")
