"""What a lesson is made of: its steps, and the conditions that they are judged by. See docs/lessons.md."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from grodby_nb.contract.rules import Luck, Rules
from grodby_nb.match.match import Match

SOURCES = ("position", "owners", "held", "figures", "winners", "events", "played", "turns")
# Gives the data of one of the sources.
Facts = Callable[[str], Any]


class Clause(NamedTuple):
    """One test, such as `owners.torvet = gustav`."""

    source: str
    path: str
    test: str
    wanted: str

    def __str__(self) -> str:
        return f"{self.source}{'.' if self.path else ''}{self.path} {self.test} {self.wanted}"

    def value(self, facts: Facts) -> Any:
        return _look_up(facts(self.source), self.path)

    def holds(self, facts: Facts) -> bool:
        value = self.value(facts)
        if self.test in ("=", "!="):
            return self._is_wanted(value) == (self.test == "=")
        is_collection = isinstance(value, Mapping | list | tuple)
        if self.test in ("has", "lacks"):
            return (is_collection and any(map(self._is_wanted, value))) == (self.test == "has")
        amount = len(value) if is_collection else value if isinstance(value, int) else 0
        return amount >= int(self.wanted) if self.test == ">=" else amount <= int(self.wanted)

    def _is_wanted(self, value: object) -> bool:
        """Files write `true`, and Python `True`."""
        return str(value) == (self.wanted.capitalize() if isinstance(value, bool) else self.wanted)


# A condition holds if any of its clauses does.
Condition = tuple[Clause, ...]


def unmet(conditions: Sequence[Condition], facts: Facts) -> list[Condition]:
    return [either for either in conditions if not any(clause.holds(facts) for clause in either)]


def _look_up(data: Any, path: str) -> Any:
    """None where there is nothing. A `*` gives a list of what is under every key."""
    if not path:
        return data
    if not isinstance(data, Mapping):
        return None
    if path in data:
        return data[path]
    key, _, rest = path.partition(".")
    return [_look_up(item, rest) for item in data.values()] if key == "*" else _look_up(data.get(key), rest)


class LessonText(dict[str, str]):
    """A text by language. One that is missing falls back on the first."""

    def __missing__(self, language: str) -> str:
        return next(iter(self.values()), "")


class Limit(NamedTuple):
    """How long a step may take: a number of `action`s or `turn`s, or one `phase`, `round` or `game`."""

    unit: str
    amount: int


class Mistake(NamedTuple):
    when: tuple[Condition, ...]
    reason: LessonText


class Step(NamedTuple):
    text: LessonText
    done: LessonText
    missed: LessonText
    hints: tuple[LessonText, ...]
    goal: tuple[Condition, ...]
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
    """`number` is its lasting place in the progress code."""

    number: int
    kind: str
    icon: str
    title: LessonText
    learner: str
    rules: Rules[Any]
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
