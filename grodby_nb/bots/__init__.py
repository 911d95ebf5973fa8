"""Players that work for any ruleset. A bot is handed its seat's view and nothing more."""

from random import Random
from typing import Protocol

from grodby_nb.core import checks
from grodby_nb.core.action import Action
from grodby_nb.core.errors import IllegalAction
from grodby_nb.core.view import SeatView


class Bot(Protocol):
    def choose(self, view: SeatView) -> Action | str: ...


class RandomBot:
    """Plays any legal action."""

    def __init__(self, seed: int | None) -> None:
        self._rng = Random(seed)

    def choose(self, view: SeatView) -> Action:
        _require_turn(view)
        return self._rng.choice(view.legal_actions())


class GreedyBot:
    """Plays as a sensible beginner would, with no look ahead."""

    def __init__(self, seed: int | None) -> None:
        self._rng = Random(seed)

    def choose(self, view: SeatView) -> Action:
        _require_turn(view)
        return view._rules.advise(view._state, self._rng)


BOTS: dict[str, type[RandomBot | GreedyBot]] = {"random": RandomBot, "greedy": GreedyBot}


def bot(name: str, seed: int | None = None) -> Bot:
    """A computer player. With a seed, it makes the same choices every time."""
    return BOTS[checks.one_of(name, BOTS, "The bot")](seed)


def _require_turn(view: SeatView) -> None:
    if view.to_move is None:
        raise IllegalAction("The game is over, so there is nothing to choose.", "turn")
    if view.to_move != view.seat:
        raise IllegalAction(f"This is the view of {view.seat}, but {view.to_move} is to move.", "turn")
