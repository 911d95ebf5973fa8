"""The answer to `Game.supply`, for the rulesets that have supply."""

from typing import Any, NamedTuple, Protocol, runtime_checkable


class Supply(NamedTuple):
    """How one seat's fields hang together with its bases.

    `lines` gives each supplied army a shortest list of fields from it to a base. `weak_points` gives the
    fields, bases aside, whose loss would cut off armies that stand elsewhere, each with those armies.
    """

    connected: set[str]
    cut_off: set[str]
    lines: dict[str, list[str]]
    weak_points: dict[str, set[str]]


@runtime_checkable
class HasSupply(Protocol):
    """A ruleset with no supply simply leaves this method out."""

    def supply(self, state: Any, seat: str) -> Supply: ...
