"""The rules and the start that many games share, fixed once so that any process can make the same games."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from grodby_nb import games
from grodby_nb.contract.rules import Luck, Rules
from grodby_nb.core import checks
from grodby_nb.core.board import graph_from_record
from grodby_nb.core.text import fold
from grodby_nb.game import Game, new_game
from grodby_nb.match.match import Match

MAX_ROUNDS = 100
MAX_ACTIONS = 20_000
_OF_THE_START = ("first", "position", "names")


class Setup:
    """Holds plain data, as a record does: a worker may lack the user's files, and they may be edited."""

    def __init__(
        self,
        ruleset: str,
        players: Sequence[str] | None,
        max_rounds: int | None,
        max_actions: int | None,
        options: Mapping[str, Any],
    ) -> None:
        sample = new_game(ruleset, players, seed=0, **options).match
        self.ruleset, self.seats, self.names = sample.rules.name, sample.rules.seats, sample.names
        max_rounds = MAX_ROUNDS if max_rounds is None else max_rounds
        first_round = max(sample.rules.turn_info(sample.here.state).round, 1)
        self.max_rounds = checks.whole(max_rounds, "`max_rounds`", first_round)
        max_actions = MAX_ACTIONS if max_actions is None else max_actions
        self.max_actions = checks.whole(max_actions, "`max_actions`", 1, 10**9)
        self._game = games.find(ruleset)
        self._revision = sample.rules.revision
        given = {fold(key): value for key, value in options.items() if value is not None}
        # Our own boards keep their names, and so their credit. Any other is remade from `options`.
        board = given.pop("board", None)
        self._given = copy.deepcopy(given)
        self.options = {key: value for key, value in self._given.items() if key not in _OF_THE_START}
        self.options |= copy.deepcopy(sample.rules.options())
        self._has_board = board is not None
        self._board_name = board if self.options.get("our_board") else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "rules"}

    @cached_property
    def rules(self) -> Rules[Any]:
        # A worker process knows only the built-in games.
        games.register(self._game)
        return self._game.rules.from_record(self.seats, self.options, self._revision)

    def new_game(self, seed: int) -> Game:
        luck = Luck(seed)
        start = self.rules.start(self._given.get("position", {}), self._given.get("first"), luck)
        return Game(Match(self.rules, start, luck, self.names))

    def as_arguments(self) -> dict[str, Any]:
        """What makes the same games in `new_game`, with no need for the user's files."""
        arguments = self._given | self.options
        board, _ = arguments.pop("board", None), arguments.pop("our_board", None)
        if self._has_board:
            arguments["board"] = self._board_name or graph_from_record(board)
        return copy.deepcopy(arguments)

    def is_past_limits(self, game: Game) -> bool:
        here = game.here
        return here.depth >= self.max_actions or self.rules.turn_info(here.state).round > self.max_rounds
