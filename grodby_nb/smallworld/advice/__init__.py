"""What a sensible beginner would play."""

from random import Random

from grodby_nb.core.action import Action
from grodby_nb.smallworld import actions
from grodby_nb.smallworld.setting import Setting
from grodby_nb.smallworld.state import State


def advise(setting: Setting, state: State, rng: Random) -> Action:
    return rng.choice(actions.legal(setting, state))
