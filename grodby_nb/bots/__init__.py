"""Players that work for any ruleset. A bot is handed its seat's view and nothing more."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from grodby_nb.bots.lookahead import Thinking
from grodby_nb.bots.search import SearchBot
from grodby_nb.bots.seeded import Seeded
from grodby_nb.core import checks
from grodby_nb.core.action import Action
from grodby_nb.core.view import SeatView


class Bot(Protocol):
    def choose(self, view: Any) -> Action | str: ...


# What users may give as a bot: the name of one of ours, a function of the view, or an object with `choose`.
Player = str | Bot | Callable[[Any], Action | str]


class RandomBot(Seeded):
    """Plays any legal action."""

    def choose(self, view: SeatView) -> Action:
        return self._rng(view).choice(view.legal_actions())


class GreedyBot(Seeded):
    """Plays as a sensible beginner would, with no look ahead."""

    def choose(self, view: SeatView) -> Action:
        return view._rules.advise(view._state, self._rng(view))


class _FunctionBot(NamedTuple):
    choose: Callable[[Any], Action | str]


BOTS: dict[str, Callable[[int | None], Bot]] = {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}


def bot(name: str, seed: int | None = None) -> Bot:
    """A computer player. With a seed, it makes the same choices every time."""
    return BOTS[checks.one_of(name, BOTS, "The bot")](seed)


def as_bot(player: Player, seed: int) -> Bot:
    if isinstance(player, str):
        return bot(player, seed)
    choose = getattr(player, "choose", player)
    if isinstance(player, type) or not callable(choose):
        raise checks.wrong(
            "A bot", "a bot's name, a function of the view, or an object with choose(view)", player
        )
    return player if isinstance(player, SearchBot) else _FunctionBot(choose)


def thinking(player: Bot, view: SeatView) -> Thinking[Action | str]:
    """A bot's choice, in slices if it can give it so."""
    if isinstance(player, SearchBot):
        return (yield from player.think(view))
    return player.choose(view)
