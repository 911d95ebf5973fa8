"""The form in which a teacher turns the moment on the table into a lesson."""

import re

import ipywidgets

from grodby_nb.core.errors import InvalidData
from grodby_nb.core.spelling import fold
from grodby_nb.scene.markup import div, join
from grodby_nb.table import transfer, widgets
from grodby_nb.table.frame import Frame
from grodby_nb.table.host import Host
from grodby_nb.teach.lesson_file import read_lesson
from grodby_nb.teach.lesson_maker import Goal, goals_from, lesson_text


class MakerForm:
    def __init__(self, host: Host, frame: Frame) -> None:
        self._host, self._frame = host, frame
        self._goals: list[Goal] = []
        self._found_for: object = None
        self._picked = 0
        self._about, self._result = widgets.html("gb-hint"), widgets.html()
        self._goal = widgets.Picker(frame.clock, self._pick)
        self._texts = {
            "title": ipywidgets.Text(),
            "task": ipywidgets.Textarea(rows=2),
            "hint": ipywidgets.Text(),
        }
        self._try = widgets.button(frame.clock, self._try_it, icon="play")
        self._download = widgets.button(frame.clock, self._download_it, icon="download")
        buttons = widgets.box("gb-start-row", self._try, self._download)
        self._form = widgets.box("gb-maker", self._goal.widget, *self._texts.values(), buttons)
        self.widget = widgets.box("gb-maker", self._about, self._form, self._result)

    def refresh(self) -> None:
        match, say = self._host.match, self._host.say
        if self._found_for != (match.here, match.tree.shape):
            self._found_for = match.here, match.tree.shape
            self._goals, self._picked = goals_from(match, match.here), 0
            self._result.value = ""
        about = say("maker.about", seat=self._host.game.to_move) if self._goals else say("maker.no_goal")
        self._about.value = join(about)
        widgets.show(self._form, bool(self._goals))
        if self._goals:
            labels = [(say(goal.label), index) for index, goal in enumerate(self._goals)]
            self._goal.fill(labels, self._picked, say("maker.label.goal"))
            self._texts["task"].placeholder = labels[self._picked][0]
        for name, box in self._texts.items():
            box.description = say(f"maker.label.{name}")
        self._texts["title"].placeholder = say("maker.untitled")
        self._try.description, self._download.description = say("maker.try"), say("maker.download")

    def _pick(self, index: int) -> None:
        self._picked = index
        self._result.value = ""
        self.refresh()

    def _file(self) -> tuple[bytes, str] | None:
        """Only a file that a pupil could open."""
        match = self._host.match
        title, task, hint = (
            box.value.strip() or box.placeholder.strip("\u200b") for box in self._texts.values()
        )
        raw = lesson_text(match, match.here, self._goals[self._picked], title, task, hint).encode()
        name = f"{'-'.join(re.findall(r'[a-z0-9]+', fold(title)))[:60] or match.rules.name}.lesson.json"
        try:
            read_lesson(raw, name)
        except InvalidData as error:
            self._result.value = div("gb-warning", self._host.say("maker.failed", reason=error), role="alert")
            return None
        return raw, name

    def _try_it(self) -> None:
        if file := self._file():
            self._frame.learn(self._host.match.rules.name, read_lesson(*file))

    def _download_it(self) -> None:
        if file := self._file():
            raw, name = file
            link = transfer.download_link(name, raw, self._host.say("files.link", name=name))
            self._result.value = join(link, div("gb-hint", self._host.say("maker.hand_out")))
