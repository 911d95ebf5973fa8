"""A lesson being played: the real table without its tabs and timeline, under the coach."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from grodby_nb.bots import Player
from grodby_nb.game import Game
from grodby_nb.scene import notes
from grodby_nb.scene.markup import div, span
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.scene.shapes import Scene
from grodby_nb.table import widgets
from grodby_nb.table.buttons import Offer
from grodby_nb.table.frame import Frame
from grodby_nb.table.lessons.coach import Coach
from grodby_nb.table.lessons.lesson_host import LessonHost
from grodby_nb.table.play_screen import PlayScreen
from grodby_nb.table.tabs.play import PlayPage
from grodby_nb.teach.attempt import Attempt
from grodby_nb.teach.lesson import Lesson


class _MovesOnly(PlayPage):
    def _offers(self, controls: Controls | None) -> list[Offer]:
        return super()._offers(controls) if controls else []


class LessonScreen(PlayScreen):
    host: LessonHost

    def __init__(
        self,
        lesson: Lesson,
        language: str,
        frame: Frame,
        on_solved: Callable[[int], None],
        on_map: Callable[[], None],
        on_next: Callable[[], None],
    ) -> None:
        self.attempt = Attempt(lesson)
        self._on_solved = on_solved
        self._was_solved = False
        super().__init__(Game(self.attempt.match), {}, language, frame._replace(saves=None))
        self._tabs.replace("play", partial(_MovesOnly, self.host, self._frame, None))
        for distraction in (self._tabs.bar, self._undo, self._timeline.widget):
            widgets.show(distraction, False)
        self._coach = Coach(self.host, frame.clock, frame.set_language, on_map, on_next)
        self.view = widgets.box(
            f"gb-lesson {'gb-board-only' if lesson.board_only else ''}", self._coach.widget, self.widget
        )

    def close(self) -> None:
        super().close()
        widgets.close_all([self._coach.widget])
        self.view.close()

    def refresh(self) -> None:
        super().refresh()
        self._coach.refresh()
        if self.attempt.is_solved and not self._was_solved:
            self._on_solved(self.attempt.stars)
        self._was_solved = self.attempt.is_solved

    def _new_host(self, game: Game, bots: Mapping[str, Player], language: str, frame: Frame) -> LessonHost:
        return LessonHost(self.attempt, game, language, frame.clock, self.refresh)

    def _marked_scene(self, sight: Sight[Any], controls: Controls | None) -> Scene:
        scene, layout = super()._marked_scene(sight, controls), self._board.layout
        move = self.attempt.shown_move
        fields = [word for word in (move.args if move else ()) if word in layout.centres]
        rings = [shape for field in fields for shape in notes.highlight(layout, field)]
        return scene.marked(rings)

    def _show_prompt(self, sight: Sight[Any], controls: Controls | None) -> None:
        super()._show_prompt(sight, controls)
        if verdict := self.attempt.verdict:
            text = self.host.say("lessons.press_next" if verdict.is_right else "lessons.press_again")
            self._prompt.value = div("", span("", text), role="status")
