"""Play, referee and study Spillet om Grødby in Jupyter. The names in `__all__` are the public API."""

from typing import TYPE_CHECKING

from grodby_nb.bots import bot
from grodby_nb.core.action import Action
from grodby_nb.core.annotation import Annotation
from grodby_nb.core.errors import IllegalAction, IllegalRecord, InvalidData, Refusal
from grodby_nb.game import Game, View, load, new_game

if TYPE_CHECKING:
    from grodby_nb.table import Lessons, PriceCalculator, Table

__all__ = [
    "Action",
    "Annotation",
    "Game",
    "IllegalAction",
    "IllegalRecord",
    "InvalidData",
    "Lessons",
    "PriceCalculator",
    "Refusal",
    "Table",
    "View",
    "bot",
    "load",
    "new_game",
]


def __getattr__(name: str) -> object:
    # The widget libraries are slow to load, and a game without a table does not need them.
    if name in ("Lessons", "PriceCalculator", "Table"):
        from grodby_nb import table

        return getattr(table, name)
    raise AttributeError(f"module 'grodby_nb' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
