"""Screens that take over the table for a while: the editor and the calculator."""

from collections.abc import Callable
from functools import partial
from typing import Any

from grodby_nb.core.action import Action
from grodby_nb.core.match import Match
from grodby_nb.game import Game
from grodby_nb.table.calculator import CalculatorScreen
from grodby_nb.table.editor_screen import EditorScreen
from grodby_nb.table.frame import Frame
from grodby_nb.table.host import Host


class Asides:
    """`show` puts a widget on the table. Each `back` brings back the screen that was left."""

    def __init__(self, frame: Frame, language: str, show: Callable[[Any], None]) -> None:
        self._frame = frame
        self._language = language
        self._show = show
        self._screen: EditorScreen | CalculatorScreen | None = None

    def correct(self, host: Host, back: Callable[[], None]) -> None:
        def apply(correction: Action | None) -> None:
            if correction:
                host.correct(correction)
            self._leave(back)

        viewer, cancel = host.seating.viewer, partial(self._leave, back)
        self._open(EditorScreen(host.match, viewer, self._frame.clock, "editor.apply", apply, cancel))

    def set_up(self, game: Game, begin: Callable[[Game], None], back: Callable[[], None]) -> None:
        """The edited position becomes the start of a new game like `game`."""
        match = game._match

        def apply(correction: Action | None) -> None:
            start = match.step(match.here, correction) if correction else match.here
            fresh = Match(match.rules, start.state, match.luck, match.names)
            fresh.real_table = match.real_table
            self._leave(partial(begin, Game(fresh)))

        cancel = partial(self._leave, back)
        self._open(EditorScreen(match, None, self._frame.clock, "editor.start", apply, cancel))

    def calculate(self, ruleset: str, back: Callable[[], None]) -> None:
        frame = self._frame
        self._open(CalculatorScreen(ruleset, {}, frame.clock, frame.set_language, partial(self._leave, back)))

    def refresh(self, language: str) -> None:
        self._language = language
        if self._screen:
            self._screen.refresh(language)

    def close(self) -> None:
        if self._screen:
            self._screen.close()
        self._screen = None

    def _open(self, screen: EditorScreen | CalculatorScreen) -> None:
        self.close()
        self._screen = screen
        screen.refresh(self._language)
        self._show(screen.widget)

    def _leave(self, then: Callable[[], None]) -> None:
        then()
        self.close()
