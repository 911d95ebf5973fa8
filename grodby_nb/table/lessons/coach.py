"""The banner above a lesson's board: the task, hints, the verdict, and the buttons that lead on."""

from collections.abc import Callable

from grodby_nb.scene.markup import Content, Html, div, icon, span
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.lessons.lesson_host import LessonHost
from grodby_nb.table.lessons.parts import LanguageSwitch, stars


class Coach:
    def __init__(
        self,
        host: LessonHost,
        clock: Clock,
        set_language: Callable[[str], None],
        on_map: Callable[[], None],
        on_next: Callable[[], None],
    ) -> None:
        self._host = host
        self._text = widgets.html("gb-coach-text")
        self._map = widgets.button(clock, on_map, icon="th")
        self._language = LanguageSwitch(clock, set_language)
        self._hint = widgets.button(clock, host.take_hint, icon="lightbulb-o")
        self._again = widgets.button(clock, host.try_again, icon="undo")
        self._next = widgets.button(clock, on_next, "gb-lead", icon="arrow-right")
        buttons = (self._map, self._language.widget, self._again, self._hint, self._next)
        self.widget = widgets.box("gb-coach", self._text, widgets.box("gb-coach-buttons", *buttons))

    def refresh(self) -> None:
        attempt, say = self._host.attempt, self._host.say
        lesson, verdict = attempt.lesson, attempt.verdict
        steps = len(lesson.steps)
        heading = div(
            "gb-coach-title",
            lesson.title[say.language],
            span("gb-quiet", say("lessons.step", step=attempt.index + 1, steps=steps)) if steps > 1 else None,
            span("gb-praise", "✓ ", attempt.praise[say.language]) if attempt.praise and not verdict else None,
            stars(say, attempt.stars) if attempt.is_solved else None,
        )
        picture = icon(lesson.icon, classes="gb-coach-picture")
        self._text.value = Html(picture + div("", heading, self._message(), aria_live="polite"))
        mood = "" if verdict is None else "gb-solved" if verdict.is_right else "gb-missed"
        widgets.styled(self.widget, f"gb-box gb-coach {mood}")
        self._map.description, self._next.description = say("lessons.map"), say("lessons.next")
        self._hint.description = say("lessons.hint" if attempt.has_more_hints else "lessons.show_me")
        self._again.description = say("lessons.play_again" if attempt.is_solved else "lessons.again")
        widgets.styled(self._again, "gb-button gb-lead" if mood == "gb-missed" else "gb-button")
        self._hint.disabled = self._host.person_to_move is None
        widgets.show(self._hint, not attempt.is_solved)
        widgets.show(self._next, attempt.is_solved)
        self._language.refresh(say)

    def _message(self) -> Content:
        attempt, say = self._host.attempt, self._host.say
        if verdict := attempt.verdict:
            words = verdict.words[say.language] or ("" if verdict.is_right else say("lessons.missed"))
            opening = span("gb-strong", say("lessons.right" if verdict.is_right else "lessons.wrong"), " ")
            return div("gb-task", opening, words)
        tip = attempt.hint[say.language] if attempt.hint else ""
        if attempt.shown_move:
            tip = say("lessons.move", move=self._name_of_shown_move())
        return div("gb-task", attempt.judge.step.text[say.language]), div("gb-tip", tip) if tip else None

    def _name_of_shown_move(self) -> str:
        """As its button reads, if it has one."""
        host, move = self._host, self._host.attempt.shown_move
        assert move is not None
        controls = host.controls(host.sight())
        labels = (choice.label for choice in (controls.choices if controls else ()) if choice.action == move)
        return next(labels, host.presenter.label(move, host.say))
