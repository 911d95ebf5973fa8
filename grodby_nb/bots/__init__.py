"""Players that work for any ruleset. A bot is handed its seat's view and nothing more."""

import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from grodby_nb.bots.search import SearchBot, Seeded
from grodby_nb.contract.rules import Thinking
from grodby_nb.core import checks, notation
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.errors import IllegalAction
from grodby_nb.core.text import Message
from grodby_nb.match.match import Match
from grodby_nb.match.view import BotView


class Bot(Protocol):
    def choose(self, view: Any) -> Action | str: ...


# What users may give as a bot: the name of one of ours, a function of the view, or an object with `choose`.
Player = str | Bot | Callable[[Any], Action | str]


class RandomBot(Seeded):
    """Plays any legal action."""

    def choose(self, view: BotView) -> Action:
        return self._rng(view).choice(view.legal_actions())


class EasyBot(Seeded):
    """Plays sensibly, but overlooks things as a beginner does."""

    def choose(self, view: BotView) -> Action:
        rng = self._rng(view)
        return view.rules.advise_carelessly(view.state, rng)


class GreedyBot(Seeded):
    """Plays by rules of thumb, with no look ahead."""

    def choose(self, view: BotView) -> Action:
        rng = self._rng(view)
        return view.rules.advise(view.state, rng)


class _FunctionBot(NamedTuple):
    choose: Callable[[Any], Action | str]


BOTS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "greedy": GreedyBot,
    "search": SearchBot,
}
# The bots that a table offers.
LEVELS = ("easy", "greedy", "search")


def bot(name: str, seed: int | None = None) -> Bot:
    """A computer player. With a seed, it makes the same choices every time."""
    return BOTS[checks.one_of(name, BOTS, Message("bot.the_bot"))](seed)


def as_bot(player: Player, seed: int) -> Bot:
    if isinstance(player, str):
        return bot(player, seed)
    choose = getattr(player, "choose", player)
    if isinstance(player, type) or not callable(choose):
        expected = "a bot's name, a function of the view, or an object with choose(view)"
        raise checks.wrong("A bot", expected, player)
    return player if isinstance(player, SearchBot) else _FunctionBot(choose)


def name_of(player: Player) -> str | None:
    """The name under which a record can keep the bot. A user's own has none."""
    if isinstance(player, str):
        return checks.one_of(player, BOTS, Message("bot.the_bot"))
    return next((name for name, kind in BOTS.items() if type(player) is kind), None)


def thinking(player: Bot, view: BotView) -> Thinking[Action | str]:
    """A bot's choice, in slices if it can give it so."""
    if isinstance(player, SearchBot):
        return (yield from player.think(view))
    return player.choose(view)


def checked_choice(match: Match, choice: object) -> Action:
    """The one listed action that a bot meant at `match.here`.

    Stricter than `Match.play`, which lets people play several actions, state draws and correct a position.
    """
    legal = match.legal_actions(match.here)
    if isinstance(choice, Action) and choice in legal:
        return choice
    if not isinstance(choice, Action | str):
        raise IllegalAction(Message("bot.no_action", choice=reprlib.repr(choice)))
    text = str(choice)
    if len(notation.split(text)) > 1:
        raise IllegalAction(Message("bot.several", choice=text))
    try:
        action = notation.read(text, match.rules.grammar)
        if action not in legal:
            action = match.rules.settle(match.here.state, action)
    except Objection as objection:
        refusal = Message("bot.illegal", choice=text, reason=objection.reason)
        raise IllegalAction(refusal, objection.rule) from None
    if action not in legal:
        raise IllegalAction(Message("bot.chance", choice=text))
    return action
