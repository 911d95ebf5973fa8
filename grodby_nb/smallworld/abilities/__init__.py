"""Every race and power, each as one small unit."""

from grodby_nb.smallworld.abilities.powers import POWERS
from grodby_nb.smallworld.abilities.races import RACES

__all__ = ["POWERS", "RACES"]
