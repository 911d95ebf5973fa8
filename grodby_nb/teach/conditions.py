"""The conditions that lessons are judged by, such as `owners.torvet = gustav`. See docs/lessons.md."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grodby_nb.core import checks

SOURCES = ("position", "owners", "held", "figures", "winners", "events", "played", "turns")
# Gives the data of one of the sources.
Facts = Callable[[str], Any]

_CLAUSE = re.compile(r"(\S+) (=|!=|>=|<=|has|lacks) (\S+)")


class Clause(NamedTuple):
    source: str
    path: str
    test: str
    wanted: str

    def value(self, facts: Facts) -> Any:
        return _look_up(facts(self.source), self.path)

    def holds(self, facts: Facts) -> bool:
        value = self.value(facts)
        if self.test in ("=", "!="):
            return (str(value) == self.wanted) == (self.test == "=")
        is_collection = isinstance(value, Mapping | list | tuple)
        if self.test in ("has", "lacks"):
            return (is_collection and self.wanted in map(str, value)) == (self.test == "has")
        amount = len(value) if is_collection else value if isinstance(value, int) else 0
        return amount >= int(self.wanted) if self.test == ">=" else amount <= int(self.wanted)


# Every entry must hold, and an entry holds if any of its clauses does.
Conditions = tuple[tuple[Clause, ...], ...]


def all_hold(conditions: Conditions, facts: Facts) -> bool:
    return all(any(clause.holds(facts) for clause in either) for either in conditions)


def read_conditions(given: object, where: str) -> Conditions:
    if not (texts := checks.items(given, where)):
        raise checks.wrong(where, "at least one condition", given)
    return tuple(
        tuple(_clause(part, where) for part in " ".join(checks.words(text, where).split()).split(" or "))
        for text in texts
    )


def _clause(text: str, where: str) -> Clause:
    if not (found := _CLAUSE.fullmatch(text)):
        raise checks.wrong(f"A condition in {where}", "like 'figures.fields.SEAT >= 3'", text)
    source, _, path = found[1].partition(".")
    if found[2] in (">=", "<="):
        checks.whole(found[3], f"The number in {text!r}")
    return Clause(checks.one_of(source, SOURCES, f"The first word of {text!r}"), path, found[2], found[3])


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
