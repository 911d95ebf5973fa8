"""The widgets of the real-table mode: its choice on the start screen, and its errands during play."""

from collections.abc import Callable, Sequence

import ipywidgets

from grodby_nb import rulesets
from grodby_nb.core import checks
from grodby_nb.core.correction import CORRECT
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.match import Match
from grodby_nb.core.text import Translator
from grodby_nb.scene.markup import div, icon, join
from grodby_nb.scene.presenter import Sentence
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.frame import Frame
from grodby_nb.table.host import Host


def set_mode(match: Match, real_table: bool | None, has_bots: bool) -> None:
    """None leaves the game as it is."""
    wanted = match.real_table if real_table is None else checks.flag(real_table, "`real_table`")
    if real_table and not rulesets.find(match.rules.name).bookkeeper:
        raise InvalidData(f"The ruleset {match.rules.name} cannot keep the books at a real table.")
    if wanted and has_bots:
        raise InvalidData("A bot cannot play at a real table. Leave out `bots`, or pass real_table=False.")
    match.real_table = wanted


class RealTableChoice:
    def __init__(self, clock: Clock, on_change: Callable[[], None]) -> None:
        self.first = ""
        self._box = ipywidgets.Checkbox(indent=False)
        self._box.observe(clock.handler(on_change), "value")
        self._starter = widgets.Picker(clock, lambda seat: setattr(self, "first", seat))
        self.widget = widgets.box("gb-real-choice", self._box, self._starter.widget)

    @property
    def is_chosen(self) -> bool:
        return bool(self._box.value)

    def choose(self) -> None:
        self._box.value = True

    def refresh(self, say: Translator, playing: Sequence[tuple[str, str]]) -> None:
        """`playing` holds each player's name and seat."""
        self._box.description = say("real.choice")
        seats = [seat for _, seat in playing]
        self.first = self.first if self.first in seats else next(iter(seats), "")
        self._starter.fill(playing, self.first or None, say("real.first"))
        widgets.show(self._starter.widget, self.is_chosen)


class Errands:
    """What to move on the real board after the last entry, and the way to the editor."""

    def __init__(self, host: Host, frame: Frame) -> None:
        self._host = host
        self._list = widgets.html()
        self._correct = widgets.button(frame.clock, frame.correct, icon="wrench")
        widgets.show(self._correct, host.can_be_corrected)
        self.widget = widgets.box("gb-errands", self._list, self._correct)

    def refresh(self) -> None:
        say, looks = self._host.say, self._host.presenter.looks
        lines = [
            div("gb-errand", icon(f"marker-{looks[errand.seat]}") if errand.seat else None, errand.text)
            for errand in self._errands()
        ]
        body = div("gb-errand-lines", lines or div("gb-quiet", say("real.nothing")), aria_live="polite")
        self._list.value = join(div("gb-errands-title", say("real.errands")), body)
        self._correct.description = say("editor.open")
        widgets.show(self.widget, not self._host.watching)

    def _errands(self) -> list[Sentence]:
        host, here = self._host, self._host.match.here
        assert host.books is not None
        if here.action.verb == CORRECT:
            # The real board is right already.
            return []
        count = host.undo_count()
        events = [event for back in reversed(range(count)) for event in here.earlier(back).events]
        return host.books.errands(here.earlier(count).state, here.state, events, host.say)
