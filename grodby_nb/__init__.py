"""Play, referee and study Spillet om Grødby in Jupyter. The names in `__all__` are the public API."""

from grodby_nb.bots import bot
from grodby_nb.core.action import Action
from grodby_nb.core.errors import IllegalAction, InvalidData, Refusal
from grodby_nb.game import Game, View, new_game

__all__ = ["Action", "Game", "IllegalAction", "InvalidData", "Refusal", "View", "bot", "new_game"]
