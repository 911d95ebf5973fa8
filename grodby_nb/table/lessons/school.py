"""Leads between the map and the lessons. `Lessons` and `Table` both show one."""

from collections.abc import Callable
from functools import partial

from grodby_nb.core.text import Translator
from grodby_nb.table import widgets
from grodby_nb.table.frame import Frame
from grodby_nb.table.lessons.lesson_map import LessonMap
from grodby_nb.table.lessons.lesson_screen import LessonScreen
from grodby_nb.teach.lesson import Lesson
from grodby_nb.teach.lesson_file import shipped
from grodby_nb.teach.progress import Progress


class School:
    def __init__(
        self, ruleset: str, language: str, frame: Frame, on_back: Callable[[], None] | None = None
    ) -> None:
        self._frame = frame
        self._say = Translator(language)
        self._lessons = shipped(ruleset)
        self._progress = Progress(ruleset, frame.saves)
        self._map = LessonMap(ruleset, self._lessons, self._progress, frame, self.open, on_back)
        self.screen: LessonScreen | None = None
        self.widget = widgets.box("gb-school")
        self.show_map()

    def set_language(self, language: str) -> None:
        self._say = Translator(language)
        if self.screen:
            self.screen.host.say = self.screen.host.match.translator(language)
            self.screen.host.cancel()
        else:
            self._map.refresh(self._say)

    def show_map(self) -> None:
        self._map.refresh(self._say)
        self._show(None)

    def open(self, lesson: Lesson, on_leave: Callable[[], None] | None = None) -> None:
        """With `on_leave`, the lesson is only being tried, and leads back there instead of to the map."""
        screen = LessonScreen(
            lesson,
            self._say.language,
            self._frame,
            partial(self._award, lesson),
            on_leave or self.show_map,
            on_leave or partial(self._go_on_from, lesson),
        )
        self._frame.clock.run(screen.host.wake)
        self._show(screen)

    def close(self) -> None:
        if self.screen:
            self.screen.close()
        widgets.close_all([self._map.widget])
        self.widget.close()

    def _show(self, screen: LessonScreen | None) -> None:
        old, self.screen = self.screen, screen
        self.widget.children = (screen.view if screen else self._map.widget,)
        if old:
            old.close()

    def _award(self, lesson: Lesson, stars: int) -> None:
        if lesson.number:
            self._progress.add({lesson.number: stars})

    def _go_on_from(self, lesson: Lesson) -> None:
        """The map comes between the lessons and the puzzles, and after the last."""
        for one, following in zip(self._lessons, self._lessons[1:], strict=False):
            if one is lesson and following.kind == lesson.kind:
                self.open(following)
                return
        self.show_map()
