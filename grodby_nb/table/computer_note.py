"""The computer's note on the current moment, with the way to its better line and back."""

from functools import partial

from grodby_nb.core.tree import Moment
from grodby_nb.scene import verdict_words
from grodby_nb.scene.markup import join, span
from grodby_nb.scene.presenter import Choice
from grodby_nb.table import widgets
from grodby_nb.table.buttons import Buttons, Offer
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host


class ComputerNote:
    def __init__(self, host: Host, clock: Clock) -> None:
        self._host = host
        self._text, self._buttons = widgets.html(), Buttons(clock)
        self.widget = widgets.box("gb-computer-note gb-hidden", self._text, self._buttons.widget)

    def refresh(self) -> None:
        host, say, here = self._host, self._host.say, self._host.match.here
        text = verdict_words.computer_note(host.match.rules, host.presenter, here, say)
        if not text and here.is_suggested:
            text = say("review.note.line")
        widgets.show(self.widget, bool(text))
        if text:
            self._text.value = join(span("gb-mark", say("review.computer")), text)
            self._buttons.show(self._offers(here))

    def _offers(self, here: Moment) -> list[Offer]:
        if here.verdict:
            key, goal = "show_better", here.verdict.better and here.earlier(1).child_by(here.verdict.better)
        else:
            key, goal = "back", verdict_words.mistake_mended_by(here.branch_start() or here)
        choice = Choice(self._host.say(f"review.{key}"), look="chip")
        return [(choice, partial(self._host.seek, goal))] if goal else []
