"""Decisions where no choice is better than another."""

from random import Random

from grodby_nb.core.action import Action
from grodby_nb.grodby.advice.outlook import Outlook
from grodby_nb.grodby.state import STRENGTHS


def throw(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    return rng.choice(legal)


def reveal(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    """Names an unseen card as a fair draw would."""
    mix = outlook.setting.mix["combat"]
    return rng.choices(legal, [mix[STRENGTHS.index(action.args[1])] for action in legal])[0]
