"""What a lesson is made of."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grodby_nb.core.luck import Luck
from grodby_nb.core.match import Match
from grodby_nb.core.ruleset import Ruleset
from grodby_nb.teach.conditions import Conditions


class Words(dict[str, str]):
    """A text by language. One that is missing falls back on the first."""

    def __missing__(self, language: str) -> str:
        return next(iter(self.values()), "")


class Limit(NamedTuple):
    """How long a step may take: a number of `action`s or `turn`s, or one `phase`, `round` or `game`."""

    unit: str
    amount: int


class Mistake(NamedTuple):
    when: Conditions
    reason: Words


class Step(NamedTuple):
    text: Words
    done: Words
    missed: Words
    hints: tuple[Words, ...]
    goal: Conditions
    within: Limit
    mistakes: tuple[Mistake, ...]
    # The others play `replies` in order, and failing that the first legal action in `opponent`.
    replies: tuple[str, ...]
    opponent: tuple[str, ...]
    draws: Mapping[str, tuple[str, ...]]
    solution: tuple[str, ...]
    also: tuple[str, ...]
    wrong: tuple[str, ...]


class Lesson(NamedTuple):
    """`number` is its lasting place in the progress code. A teacher's lesson has 0."""

    number: int
    kind: str
    icon: str
    title: Words
    learner: str
    rules: Ruleset[Any]
    start: Any
    seed: int
    names: Mapping[str, str]
    open_cards: bool
    quiet: bool
    board_only: bool
    layers: tuple[str, ...]
    hide: tuple[str, ...]
    steps: tuple[Step, ...]

    def new_match(self) -> Match:
        return Match(self.rules, self.start, Luck(self.seed), self.names)
