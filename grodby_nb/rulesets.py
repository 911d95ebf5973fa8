"""The list of rulesets."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from grodby_nb.core import checks
from grodby_nb.core.ruleset import Ruleset
from grodby_nb.grodby.rules import Grodby


class Entry(NamedTuple):
    rules: Callable[[Sequence[str], Mapping[str, Any]], Ruleset[Any]]
    default_players: tuple[str, ...]


RULESETS = {"grodby": Entry(Grodby, ("gustav", "grisefarmen"))}
_ALIASES = {"groedby": "grodby"}


def find(name: str) -> Entry:
    known = checks.one_of(name, [*RULESETS, *_ALIASES], "The ruleset")
    return RULESETS[_ALIASES.get(known, known)]
