"""`Lessons`, the widget that users hold."""

import os

import ipywidgets

from grodby_nb import rulesets
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Translator
from grodby_nb.table import page, widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.frame import Frame, saves_folder
from grodby_nb.table.lessons.school import School
from grodby_nb.table.notice import Notice
from grodby_nb.teach.lesson_file import has_lessons


class Lessons(ipywidgets.Box):  # type: ignore[misc]
    """The lessons and puzzles of a ruleset. `progress` is the folder that keeps the stars, or False."""

    def __init__(
        self, ruleset: str = "grodby", language: str = "en", *, progress: str | os.PathLike[str] | bool = True
    ) -> None:
        super().__init__()
        self._say = Translator(language)
        entry = rulesets.find(ruleset)
        name = next(name for name, known in rulesets.RULESETS.items() if known is entry)
        if not has_lessons(name):
            raise InvalidData(f"There are no lessons for {name}.")
        clock = Clock(lambda error: self._notice.report(self._say, error))
        self._notice: Notice = Notice(clock)
        frame = Frame.without_games(
            clock,
            saves_folder(progress, "`progress`"),
            self._set_language,
            lambda text: self._notice.warn(self._say, text),
        )
        self._school: School = School(name, self.language, frame)
        widgets.styled(self, "gb-box gb-table")
        self.children = (*page.fittings(), self._notice.widget, self._school.widget)

    def __repr__(self) -> str:
        return "<Lessons: run this cell to learn>"

    @property
    def language(self) -> str:
        return self._say.language

    @language.setter
    def language(self, language: str) -> None:
        self._say = Translator(language)
        self._school.set_language(self.language)

    def close(self) -> None:
        if school := getattr(self, "_school", None):
            school.close()
        super().close()

    def _set_language(self, language: str) -> None:
        self.language = language
