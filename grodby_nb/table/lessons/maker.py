"""The form in which a teacher turns the moment on the table into a lesson."""

import re
from collections.abc import Callable
from functools import partial

from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, fold
from grodby_nb.draw.markup import Content, Html, div
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.page import Page
from grodby_nb.table.kit.ui import LastResult, Ui, box
from grodby_nb.teach.lesson import Lesson
from grodby_nb.teach.lesson_file import MAX_TEXT, read_lesson
from grodby_nb.teach.lesson_maker import Goal, goals_from, lesson_text


class LessonMaker:
    """Holds what has been typed. A lesson holds every secret, so the form shows only while they all do."""

    def __init__(self, page: Page, controller: Controller, try_lesson: Callable[[Lesson], None]) -> None:
        self._page, self._controller, self._try_lesson = page, controller, try_lesson
        self._goals: LastResult[list[Goal]] = LastResult()
        self._picked: Goal | None = None
        self._texts = dict.fromkeys(("title", "task", "hint"), "")

    def render(self, ui: Ui) -> Html:
        controller, here = self._controller, self._controller.view.moment
        say, match = controller.say, controller.match
        close = ui.button(say("maker.close"), partial(controller.open_panel, "menu"), icon="arrow-left")
        if controller.viewer is not None:
            return close
        goals = self._goals.get((here, match.tree.shape), partial(goals_from, match, here))
        form = self._form(ui, goals) if goals else div("gb-hint", say("maker.no_goal"))
        return box("gb-card-box gb-options", box("gb-maker", form), close)

    def _form(self, ui: Ui, goals: list[Goal]) -> Content:
        controller, say, once = self._controller, self._controller.say, ui.within(self._controller.view_name)
        picked = self._picked or goals[0]
        goal = next((each for each in goals if each.is_like(picked)), None)
        options = [(say(each.label), each) for each in goals]
        about = div("gb-hint", say("maker.about", seat=controller.mover))
        if goal is None:
            choice = once.select(say("maker.label.goal"), [("…", picked), *options], picked, self._pick)
            return about, choice, div("gb-warning", say("maker.lost_goal", goal=picked.label))
        usual = {"title": say("maker.untitled"), "task": say(goal.label), "hint": ""}

        def make(then: Callable[[Lesson, str, bytes], None]) -> None:
            title, task, hint = (text.strip() for text in self._texts.values())
            title = title or usual["title"]
            stem = "-".join(re.findall(r"[a-z0-9]+", fold(title)))[:60]
            name = f"{stem or controller.rules.name}.lesson.json"
            try:
                raw = lesson_text(controller.match, goal, title, task, hint).encode()
                lesson = read_lesson(raw, name)
            except InvalidData as error:
                self._page.warn(Message("maker.failed", reason=error))
            else:
                self._page.warn(None)
                then(lesson, name, raw)

        try_it = partial(make, lambda lesson, *_: self._try_lesson(lesson))
        download = partial(make, lambda _, name, raw: self._page.download(name, raw))
        return (
            about,
            once.select(say("maker.label.goal"), options, goal, self._pick),
            [
                ui.text(
                    say(f"maker.label.{name}"),
                    text,
                    partial(self._write, goal, name),
                    most=MAX_TEXT,
                    rows=2 if name == "task" else 0,
                    placeholder=usual[name],
                )
                for name, text in self._texts.items()
            ],
            box(
                "gb-start-row",
                once.button(say("maker.try"), try_it, icon="play"),
                once.button(say("maker.download"), download, icon="download"),
            ),
            div("gb-hint", say("maker.hand_out")),
        )

    def _pick(self, goal: Goal) -> None:
        self._picked = goal

    def _write(self, goal: Goal, name: str, text: str) -> None:
        """The text is about this goal, which must then stay when the timeline moves."""
        self._picked, self._texts[name] = self._picked or goal, text
