"""The registry of games. Each is loaded when it is first asked for."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from grodby_nb.contract.definition import GameDefinition
from grodby_nb.contract.rules import Rules
from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import LANGUAGES, Message, catalogue, fold

if TYPE_CHECKING:
    from grodby_nb.contract.presenter import Presenter

DEFAULT = "grodby"
_BUILT_IN = {"grodby": "grodby_nb.games.grodby:GAME", "smallworld": "grodby_nb.games.smallworld:GAME"}
_ALIASES = {"groedby": "grodby", "small_world": "smallworld"}
_registered: dict[str, GameDefinition] = {}
_load = cache(resolve_name)


def register(game: GameDefinition) -> None:
    """Makes a game known by its rules' name. Doing it again, as a cell may, replaces the game."""
    name = game.rules.name
    if name in _BUILT_IN and game.rules is find(name).rules:
        return
    unregister(name)
    # Its texts must not replace ours.
    if any(key.startswith(f"{name}.") for key in catalogue("en")):
        raise InvalidData(Message("default.name_taken", name=name))
    _registered[name] = game
    for language in LANGUAGES:
        catalogue(language).update(game.texts_in(language))


def unregister(name: str) -> None:
    """Forgets a registered game and its texts."""
    if game := _registered.pop(name, None):
        for language in LANGUAGES:
            for key in game.texts_in(language):
                catalogue(language).pop(key, None)


def names() -> list[str]:
    return [*_BUILT_IN, *_registered]


def name_of(typed: str) -> str:
    spelled = _ALIASES.get(fold(typed), typed) if isinstance(typed, str) else typed
    return checks.one_of(spelled, names(), "`ruleset`")


def find(typed: str) -> GameDefinition:
    name = name_of(typed)
    return _registered.get(name) or _load(_BUILT_IN[name])


def data_options() -> list[str]:
    """The options that take a file, in any game."""
    return list(dict.fromkeys(option for name in names() for option in find(name).data_options))


def presenter_for(rules: Rules[Any]) -> "Presenter[Any]":
    return find(rules.name).presenter(rules)
