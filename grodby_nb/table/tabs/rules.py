"""The page that says how to play."""

from typing import Any

from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.table import widgets
from grodby_nb.table.host import Host


class RulesPage:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._guide = widgets.html()
        self.widget = widgets.box("gb-card-box", self._guide)

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        self._guide.value = self._host.presenter.help_panel(self._host.say)
