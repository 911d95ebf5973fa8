"""The order of play."""

from collections.abc import Mapping
from typing import Any

from grodby_nb.core import checks
from grodby_nb.core.luck import Luck


def playing_order(
    seats: tuple[str, ...], position: Mapping[str, Any], first: str | None, luck: Luck
) -> tuple[str, ...]:
    """From the first player, who is drawn by lot unless named or the position is under way."""
    if first is None:
        first = position.get("first")
    if first is None:
        under_way = "to_move" in position or "turn" in position
        first = seats[0 if under_way else luck.pick("first", 0, len(seats))]
    start = seats.index(checks.one_of(first, seats, "`first`"))
    return seats[start:] + seats[:start]
