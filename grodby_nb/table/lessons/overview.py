"""The overview of lessons and puzzles with their stars, and `Lessons`, the widget that users hold."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from grodby_nb import games
from grodby_nb.core import IN_BROWSER
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.draw.markup import Content, Html, div, icon, span, tag
from grodby_nb.files import atomic
from grodby_nb.table.kit.page import Page, Screen, saves_folder
from grodby_nb.table.kit.ui import Ui, Work, box, input_tag, warning
from grodby_nb.table.lessons.lesson import LessonScreen, language_button, stars
from grodby_nb.table.panels.files import MOST_UPLOAD_MB, loss_warning
from grodby_nb.teach.lesson import Lesson
from grodby_nb.teach.lesson_file import (
    KINDS,
    SITE_LESSONS,
    TEACHERS_KIND,
    has_lessons,
    read_lesson,
    read_lessons,
    shipped,
)
from grodby_nb.teach.progress import MOST_STARS, StarStore


class LessonOverview(Screen):
    """Holds a teacher's lessons, ours and the learner's progress, and shows one ruleset's at a time."""

    def __init__(
        self,
        page: Page,
        ruleset: str,
        folder: Path | None,
        back: Work | None = None,
        teachers: Sequence[Lesson] = (),
    ) -> None:
        self._page, self._ruleset, self._folder, self._back = page, ruleset, folder, back
        self._uploads = folder and folder / "lessons"
        given = {lesson.number for lesson in teachers}
        kept = _kept_lessons(self._uploads) if self._uploads else ()
        self._teachers = [*teachers, *(lesson for lesson in kept if lesson.number not in given)]
        rulesets = dict.fromkeys([ruleset, *(lesson.rules.name for lesson in self._teachers)])
        self._stores = {name: StarStore(name, folder) for name in rulesets}
        self._problem: Message | InvalidData | None = None
        self._has_taken_code = False

    @property
    def _lessons(self) -> list[Lesson]:
        return [
            each for each in (*self._teachers, *shipped(self._ruleset)) if each.rules.name == self._ruleset
        ]

    @property
    def _progress(self) -> StarStore:
        return self._stores[self._ruleset]

    def enter(self) -> None:
        self._problem, self._has_taken_code = None, False

    def render(self, ui: Ui) -> Html:
        say, progress, won = ui.say, self._progress, self._progress.stars
        numbers = {lesson.number for lesson in self._lessons}
        total = sum(won.get(number, 0) for number in numbers)
        title = div(
            "gb-lessons-title",
            span("gb-game-name", say("lessons.title", game=say(f"{self._ruleset}.title"))),
            span("gb-stars", "★"),
            span("gb-strong", f"{total} / {MOST_STARS * len(numbers)}"),
        )
        code = (say("lessons.code"), " ", tag("code", "", progress.code)) if won else say("lessons.no_code")
        forgotten = not won and progress.forgotten_code
        back = self._back and ui.button(say("lessons.back"), self._back, icon="arrow-left")
        others = [
            ui.button(say(f"{name}.title"), partial(self.turn_to, name))
            for name in self._stores
            if name != self._ruleset
        ]
        code_field = input_tag(placeholder=say("lessons.type_code"))
        praise = div("gb-praise", say("lessons.good_code"), role="alert")
        return box(
            "gb-lesson-map",
            box("gb-start-row", title, back, others, language_button(ui, self._page)),
            [self._tiles(ui, kind, won) for kind in (TEACHERS_KIND, *KINDS)],
            box(
                "gb-start-row",
                div("gb-code-text", code),
                ui.form(say("lessons.use_code"), code_field, self._use_code, "gb-code"),
                ui.button(say("lessons.forget"), progress.forget) if won else None,
                ui.upload(say("lessons.upload"), self._open_file, ".json,.toml,.txt", MOST_UPLOAD_MB),
            ),
            [warning(say(problem)) for problem in (progress.problem, self._problem) if problem],
            warning(say("lessons.forgotten", code=forgotten)) if forgotten else None,
            praise if won and self._has_taken_code else None,
            div("gb-footnote", say(f"{self._ruleset}.credit"), " ", say("lessons.credit")),
        )

    def open(self, lesson: Lesson) -> None:
        """The overview comes between the lessons and the puzzles, and after the last."""
        self.turn_to(lesson.rules.name)
        back = partial(self._page.show, self)
        pairs = pairwise(self._lessons)
        following = next((after for one, after in pairs if one is lesson and after.kind == lesson.kind), None)
        go_on = partial(self.open, following) if following else back
        self._page.show(LessonScreen(self._page, lesson, partial(self._award, lesson), back, go_on))

    def turn_to(self, ruleset: str) -> None:
        self._ruleset = ruleset
        if ruleset not in self._stores:
            self._stores[ruleset] = StarStore(ruleset, self._folder)
        self.enter()

    def _tiles(self, ui: Ui, kind: str, won: dict[int, int]) -> Content:
        say, tiles = ui.say, []
        upcoming = next((lesson for lesson in self._lessons if lesson.number not in won), None)
        for place, lesson in enumerate((each for each in self._lessons if each.kind == kind), start=1):
            flag = span("gb-flag", say("lessons.go_on" if won else "lessons.start"))
            badge = flag if lesson is upcoming else stars(say, won.get(lesson.number, 0))
            look = "gb-upcoming" if lesson is upcoming else "gb-done" if lesson.number in won else ""
            face = div("gb-tile-face", span("gb-number", str(place)), icon(lesson.icon), badge)
            button = ui.button(lesson.title[say.language], partial(self.open, lesson))
            tiles.append(box(f"gb-stop {look}", button, face))
        return (div("gb-strong", say(f"lessons.kind.{kind}")), box("gb-trail", tiles)) if tiles else None

    def _award(self, lesson: Lesson, count: int) -> None:
        self._progress.award(lesson.number, count, lesson.title[self._page.language])
        self._page.warn(self._progress.problem)

    def _use_code(self, code: str) -> None:
        self.enter()
        try:
            if code.strip():
                self._progress.add_code(code)
                self._has_taken_code = True
        except InvalidData as error:
            self._problem = error

    def _open_file(self, raw: bytes, name: str) -> None:
        try:
            lesson = read_lesson(raw, name)
        except InvalidData as error:
            self._problem = Message("lessons.cannot_open", reason=error)
        else:
            self._teachers = [*(each for each in self._teachers if each.number != lesson.number), lesson]
            if self._uploads:
                # A folder that cannot be written is told of when the stars are saved.
                with suppress(OSError):
                    atomic.write(self._uploads / f"{lesson.number}.lesson", raw, make_folder=True)
            self.open(lesson)


def _kept_lessons(folder: Path) -> Iterator[Lesson]:
    """Copies of the lessons that were uploaded, so that a reload does not take them away."""
    for path in sorted(folder.glob("*.lesson"), key=os.path.getmtime):
        with suppress(InvalidData):
            yield from read_lessons(path)


class Lessons(Page):
    """The lessons and puzzles of a ruleset. `progress` is the folder that keeps the stars, or False.

    `files` are a teacher's lessons, which come before ours. A single one opens at once.
    """

    def __init__(
        self,
        ruleset: str | None = None,
        language: str = "en",
        *,
        progress: str | os.PathLike[str] | bool = True,
        files: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    ) -> None:
        given = read_lessons(files)
        teachers = given or read_lessons(SITE_LESSONS)
        first = teachers[0].rules.name if teachers else games.DEFAULT
        name = first if ruleset is None else games.name_of(ruleset)
        if not teachers and not has_lessons(name):
            raise InvalidData(f"There are no lessons for {name}.")
        super().__init__(language)
        overview = LessonOverview(self, name, saves_folder(progress, "`progress`"), teachers=teachers)
        if len(teachers) == 1 and (given or name == first):
            overview.open(teachers[0])
        else:
            self.show(overview)
        if IN_BROWSER:
            self.warn(loss_warning())

    def __repr__(self) -> str:
        return "<Lessons: run this cell to learn>"
