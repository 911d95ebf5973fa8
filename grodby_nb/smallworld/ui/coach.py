"""What can be done now, and a hint."""

from grodby_nb.core.action import Action
from grodby_nb.scene.coach import Option, Tip
from grodby_nb.scene.presenter import Sight
from grodby_nb.smallworld import actions
from grodby_nb.smallworld.setting import Setting
from grodby_nb.smallworld.state import State
from grodby_nb.smallworld.ui import narration


class SmallWorldCoach:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def options(self, sight: Sight[State]) -> list[Option]:
        one_of_each = {action.verb: action for action in actions.legal(self._setting, sight.state)}
        return [Option(True, narration.label(action, sight.say), "R1") for action in one_of_each.values()]

    def tip(self, sight: Sight[State], action: Action) -> Tip | None:
        return Tip(narration.label(action, sight.say), "")
