"""An owner's set: the board and other data of their copy of a game, remembered beside the saved games."""

import json
import os
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

from grodby_nb import games
from grodby_nb.contract.rules import Rules
from grodby_nb.core import checks
from grodby_nb.core.data_files import is_ours, locate, read_bytes, read_toml
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.files import atomic, records
from grodby_nb.files.boards.check import format_of

_FORMAT, _VERSION = "grodby-nb-set", 1


def rules_with(ruleset: str, options: Mapping[str, Any]) -> Rules[Any]:
    """For the usual two seats or, where the board has no room for one, the next on its side."""
    rules, errors = games.find(ruleset).rules, []
    for seats in product(rules.usual_seats[::2], rules.usual_seats[1::2]):
        try:
            return rules(seats, options)
        except InvalidData as error:
            errors.append(error)
    raise errors[0]


def checked(ruleset: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are not None. They must be data for the game, and their files are read now."""
    given = {key: value for key, value in options.items() if value is not None}
    folders = games.find(ruleset).data_options
    if unknown := [key for key in given if key not in folders]:
        raise InvalidData(Message("own_set.unknown", game=Message(f"{ruleset}.title"), option=unknown[0]))
    rules_with(ruleset, given)
    for key, source in given.items():
        if isinstance(source, str | os.PathLike) and not is_ours(folders[key], source):
            given[key] = read_toml(locate(folders[key], source))
    return given


def doubts(ruleset: str, options: Mapping[str, Any]) -> list[Message]:
    """What would keep a game with these options from being played to its end."""
    graph, board_format = rules_with(ruleset, options).board.graph, format_of(ruleset)
    mistakes = *board_format.mistakes(graph), *board_format.trial(options)
    return [mistake.message for mistake in mistakes if mistake.is_error]


class OwnSet:
    """What is `given` overrules what is remembered, until a set is kept. With no `saves`, no file is used."""

    def __init__(self, ruleset: str, saves: Path | None, given: Mapping[str, Any] | None = None) -> None:
        self.ruleset, self.given = ruleset, dict(given or {})
        self.path = saves and saves / "sets" / f"{ruleset}.json"
        self._is_unsaved = False

    @property
    def is_saved(self) -> bool:
        return bool(self.path and os.path.lexists(self.path))

    def options(self, otherwise: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """`otherwise` stands in for a set that was never kept. The file is read anew: tabs share it."""
        if self._is_unsaved:
            return dict(self.given)
        if not (self.path and self.is_saved):
            return {**(otherwise or {}), **self.given}
        with checks.explained("own_set.damaged", file=str(self.path)):
            kept = records.parse(read_bytes(self.path), _FORMAT, _VERSION, Message("own_set.what"))
            return checked(self.ruleset, {**checks.mapping(kept.get("options"), "`options`"), **self.given})

    def keep(self, options: Mapping[str, Any]) -> None:
        """Takes plain data. After an `OSError` the set still holds, though only here."""
        self.given, self._is_unsaved = dict(options), True
        if self.path:
            content = {"format": _FORMAT, "version": _VERSION, "options": options}
            # TOML reads a bare name such as 2020-01-01 as a date.
            atomic.write(self.path, json.dumps(content, default=str).encode(), make_folder=True)
            self.given, self._is_unsaved = {}, False
