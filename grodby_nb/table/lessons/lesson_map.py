"""The map of lessons and puzzles, with their stars, the progress code and the upload."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets

from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Translator
from grodby_nb.scene.markup import div, icon, join, span, tag
from grodby_nb.table import transfer, widgets
from grodby_nb.table.frame import Frame
from grodby_nb.table.lessons.parts import LanguageSwitch, stars
from grodby_nb.teach.lesson import Lesson
from grodby_nb.teach.lesson_file import KINDS, read_lesson
from grodby_nb.teach.progress import MOST_STARS, Progress


class LessonMap:
    def __init__(
        self,
        ruleset: str,
        lessons: Sequence[Lesson],
        progress: Progress,
        frame: Frame,
        on_open: Callable[[Lesson], None],
        on_back: Callable[[], None] | None,
    ) -> None:
        clock = frame.clock
        self._ruleset, self._lessons, self._progress, self._on_open = ruleset, lessons, progress, on_open
        self._say = Translator("en")
        self._tiles = [
            widgets.box("", widgets.button(clock, partial(on_open, lesson)), widgets.html("gb-tile-face"))
            for lesson in lessons
        ]
        self._headings = {kind: widgets.html("gb-strong") for kind in KINDS}
        self._title, self._credit = widgets.html("gb-lessons-title"), widgets.html("gb-footnote")
        self._code, self._message = widgets.html("gb-code-text"), widgets.html()
        self._language = LanguageSwitch(clock, frame.set_language)
        self._back = widgets.button(clock, on_back or self._redraw, icon="arrow-left")
        widgets.show(self._back, on_back is not None)
        self._typed = ipywidgets.Text(continuous_update=False)
        self._typed.observe(clock.handler(self._use_code), "value")
        self._use = widgets.button(clock, self._use_code)
        self._forget = widgets.button(clock, self._forget_stars)
        self._upload = transfer.uploader(clock, self._open_file)
        parts = [widgets.box("gb-start-row", self._title, self._back, self._language.widget)]
        for kind, heading in self._headings.items():
            if tiles := [tile for tile, each in zip(self._tiles, lessons, strict=True) if each.kind == kind]:
                parts += [heading, widgets.box("gb-trail", *tiles)]
        code_row = widgets.box("gb-start-row", self._code, self._typed, self._use, self._forget, self._upload)
        self.widget = widgets.box("gb-lesson-map", *parts, code_row, self._message, self._credit)

    def refresh(self, say: Translator) -> None:
        self._say = say
        self._message.value = ""
        self._redraw()

    def _redraw(self) -> None:
        say, won = self._say, self._progress.stars
        total = sum(won.get(lesson.number, 0) for lesson in self._lessons)
        self._title.value = join(
            span("gb-game-name", say("lessons.title", game=say(f"{self._ruleset}.title"))),
            span("gb-stars", "★"),
            span("gb-strong", f"{total} / {MOST_STARS * len(self._lessons)}"),
        )
        for kind, heading in self._headings.items():
            heading.value = join(say(f"lessons.kind.{kind}"))
        upcoming = next((lesson for lesson in self._lessons if lesson.number not in won), None)
        places = dict.fromkeys(KINDS, 0)
        for tile, lesson in zip(self._tiles, self._lessons, strict=True):
            places[lesson.kind] += 1
            button, face = tile.children
            button.description = lesson.title[say.language]
            badge = span("gb-flag", say("lessons.go_on" if won else "lessons.start"))
            face.value = join(
                span("gb-number", str(places[lesson.kind])),
                icon(lesson.icon),
                badge if lesson is upcoming else stars(say, won.get(lesson.number, 0)),
            )
            look = "gb-upcoming" if lesson is upcoming else "gb-done" if lesson.number in won else ""
            widgets.styled(tile, f"gb-box gb-stop {look}")
        code = (say("lessons.code"), " ", tag("code", "", self._progress.code))
        self._code.value = join(code if won else say("lessons.no_code"))
        self._typed.placeholder, self._use.description = say("lessons.type_code"), say("lessons.use_code")
        self._forget.description = say("lessons.forget")
        widgets.show(self._forget, bool(won))
        self._upload.description = self._upload.tooltip = say("lessons.upload")
        self._back.description = say("lessons.back")
        self._credit.value = join(say(f"{self._ruleset}.credit"), " ", say("lessons.credit"))
        self._language.refresh(say)

    def _use_code(self) -> None:
        if not self._typed.value.strip():
            return
        try:
            self._progress.add_code(self._typed.value)
        except InvalidData:
            self._tell("gb-warning", self._say("lessons.bad_code"))
        else:
            self._typed.value = ""
            self._tell("gb-praise", self._say("lessons.good_code"))

    def _forget_stars(self) -> None:
        """The old code is shown, so a slip loses nothing."""
        code = self._progress.code
        self._progress.forget()
        self._tell("gb-warning", self._say("lessons.forgotten", code=code))

    def _open_file(self, raw: bytes, name: str) -> None:
        try:
            lesson = read_lesson(raw, name)
        except InvalidData as error:
            self._tell("gb-warning", self._say("lessons.cannot_open", reason=error))
        else:
            self._on_open(lesson)

    def _tell(self, look: str, text: str) -> None:
        self._message.value = div(look, text, role="alert")
        self._redraw()
