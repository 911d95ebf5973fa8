"""What a sensible beginner would play."""

from random import Random

from grodby_nb.core.action import Action
from grodby_nb.grodby.decisions import DECISIONS, question
from grodby_nb.grodby.setting import Setting
from grodby_nb.grodby.state import State


def advise(setting: Setting, state: State, rng: Random) -> Action:
    return rng.choice(DECISIONS[question(state)].legal(setting, state))
