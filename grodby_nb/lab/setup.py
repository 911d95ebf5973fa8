"""The rules and the start that many games share, fixed once so that any process can make the same games."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from grodby_nb import rulesets
from grodby_nb.core import checks
from grodby_nb.core.luck import Luck
from grodby_nb.core.match import Match
from grodby_nb.core.ruleset import Ruleset
from grodby_nb.core.spelling import fold
from grodby_nb.game import Game, new_game

MAX_ROUNDS = 100
MAX_ACTIONS = 20_000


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
        sample = new_game(ruleset, players, seed=0, **options)
        self.ruleset, self.seats, self.names = sample._rules.name, sample._rules.seats, sample._match.names
        self.max_rounds = checks.whole(MAX_ROUNDS if max_rounds is None else max_rounds, "`max_rounds`", 1)
        self.max_actions = checks.whole(
            MAX_ACTIONS if max_actions is None else max_actions, "`max_actions`", 1, 10**9
        )
        given = {fold(key): value for key, value in options.items() if value is not None and key != "names"}
        self._first = given.pop("first", None)
        self._position = copy.deepcopy(given.pop("position", {}))
        self.options = copy.deepcopy(given | sample._rules.options())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "rules"}

    @cached_property
    def rules(self) -> Ruleset[Any]:
        return rulesets.find(self.ruleset).rules.from_record(self.seats, self.options)

    def new_game(self, seed: int) -> Game:
        luck = Luck(seed)
        return Game(Match(self.rules, self.rules.start(self._position, self._first, luck), luck, self.names))

    def is_past_limits(self, game: Game) -> bool:
        here = game.here
        return here.depth >= self.max_actions or self.rules.progress(here.state).round > self.max_rounds
