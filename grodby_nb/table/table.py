"""`Table`, the widget that users hold."""

import os
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ipywidgets

from grodby_nb import rulesets
from grodby_nb.bots import BOTS, Player
from grodby_nb.core import checks
from grodby_nb.core.errors import IllegalRecord, InvalidData
from grodby_nb.core.match import Match
from grodby_nb.core.text import Translator
from grodby_nb.files import autosave as autosaves
from grodby_nb.files.record_in import read_record
from grodby_nb.game import Game
from grodby_nb.table import page, transfer, widgets
from grodby_nb.table.asides import Asides
from grodby_nb.table.clock import Clock
from grodby_nb.table.frame import Frame, saves_folder
from grodby_nb.table.lessons.school import School
from grodby_nb.table.notice import Notice
from grodby_nb.table.play_screen import PlayScreen
from grodby_nb.table.real_table import set_mode
from grodby_nb.table.start_screen import StartScreen
from grodby_nb.teach.lesson import Lesson

# For each table on screen: the cells that show it, and which run of each.
_SHOWN: "weakref.WeakKeyDictionary[Table, dict[str, str]]" = weakref.WeakKeyDictionary()


class Table(ipywidgets.Box):  # type: ignore[misc]
    """The live table. With no game it offers a start screen.

    `bots` maps seats to a bot or its name; the other seats are people at this screen. A loaded or finished
    game with no bots opens as a replay, unless `replay` says otherwise. `autosave` is a folder, or False.
    With `real_table`, people move real pieces and the table keeps the books. A record remembers that.
    `ruleset` is the game that the start screen offers first.
    """

    def __init__(
        self,
        game: Game | None = None,
        bots: Mapping[str, Player] | None = None,
        language: str = "en",
        *,
        replay: bool | None = None,
        autosave: str | os.PathLike[str] | bool = True,
        real_table: bool | None = None,
        ruleset: str | None = None,
    ) -> None:
        super().__init__()
        self._say = Translator(language)
        if game is None and bots:
            raise InvalidData(
                "`bots` needs a game to play in. With no game, choose them on the start screen."
            )
        if game is not None and not isinstance(game, Game):
            raise checks.wrong("The table's game", "a game from new_game() or load()", game)
        self._ruleset = rulesets.name_of(
            ruleset or (game._rules.name if game else next(iter(rulesets.RULESETS)))
        )
        clock = Clock(lambda error: self._notice.report(self._say, error))
        self._notice: Notice = Notice(clock)
        self._frame = Frame(
            clock,
            saves_folder(autosave, "`autosave`"),
            self._show_start,
            self._set_language,
            self._open,
            self._resume,
            self._warn,
            self._correct,
            self._learn,
        )
        self._asides = Asides(self._frame, self.language, self._show_aside)
        self._play: PlayScreen | None = None
        self._start: StartScreen | None = None
        self._school: School | None = None
        self._fittings = page.fittings()
        widgets.styled(self, "gb-box gb-table")
        if game is None:
            self._show_start(real_table)
            return
        set_mode(game._match, real_table, has_bots=bool(bots))
        is_record = not bots and ((game._match.was_loaded and not game._match.real_table) or game.is_over)
        self._begin(game, bots or {}, is_record if replay is None else replay)
        if transfer.is_on_binder():
            self._warn(self._say("files.binder"))

    def __repr__(self) -> str:
        return f"<Table with {self.game!r}>" if self.game else "<Table: run this cell to play>"

    @property
    def game(self) -> Game | None:
        """The game on the table, also one begun on the start screen."""
        return self._play.host.game if self._play else None

    @property
    def language(self) -> str:
        return self._say.language

    @language.setter
    def language(self, language: str) -> None:
        self._say = Translator(language)
        self._asides.refresh(self.language)
        if self._school:
            self._school.set_language(self.language)
        if self._start:
            self._start.refresh(self.language, can_go_back=self._play is not None)
        if self._play:
            self._play.host.say = self._play.host.match.translator(self.language)
            self._play.host.cancel()

    def close(self) -> None:
        """Takes the table off the screen and stops its bots. The game is untouched."""
        if play := getattr(self, "_play", None):
            play.close()
        if asides := getattr(self, "_asides", None):
            asides.close()
        if school := getattr(self, "_school", None):
            school.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if run := page.current_run():
            _replace_in_cell(self, *run)
        if self._play and self._play.widget in self.children:
            self._frame.clock.run(self._play.host.wake)
        return super()._repr_mimebundle_(**options)

    def _begin(
        self, game: Game, bots: Mapping[str, Player], replay: bool = False, resumes: Path | None = None
    ) -> None:
        old = self._play
        self._play = PlayScreen(game, bots, self.language, self._frame, resumes)
        if replay:
            self._play.host.start_replay()
        if old:
            self._play.host.pace = old.host.pace
            old.close()
        self._notice.hide()
        self._show_game()

    def _open(self, raw: bytes, name: str, partial: bool = False) -> None:
        try:
            match = read_record(raw, name, partial)
        except IllegalRecord as error:
            offer = (self._say("files.open_part"), lambda: self._open(raw, name, partial=True))
            self._notice.warn(self._say, self._say("files.cannot_open", reason=error), offer)
        except InvalidData as error:
            self._warn(self._say("files.cannot_open", reason=error))
        else:
            game = Game(match)
            # A finished or annotated game is there to be watched from its start; any other, to be played on.
            if game.is_over or any(moment.annotation for moment in match.tree.moments()):
                self._begin(game.goto(0), {}, replay=True)
            else:
                self._begin(game, _known_bots(match))

    def _resume(self, path: Path) -> None:
        try:
            game = Game(autosaves.resume(path))
        except InvalidData as error:
            self._warn(self._say("files.cannot_open", reason=error))
        else:
            self._begin(game, _known_bots(game._match), game.is_over, resumes=path)

    def _show_game(self) -> None:
        assert self._play is not None
        self.children = (*self._fittings, self._notice.widget, self._play.widget)
        self._frame.clock.run(self._play.host.wake)

    def _correct(self) -> None:
        assert self._play is not None
        self._play.sleep()
        self._asides.correct(self._play.host, self._show_game)

    def _learn(self, ruleset: str, lesson: Lesson | None) -> None:
        def leave() -> None:
            (self._show_game if lesson else self._show_start)()
            school.close()
            self._school = None

        if self._play:
            self._play.sleep()
        school = self._school = School(ruleset, self.language, self._frame, leave)
        if lesson:
            school.open(lesson, leave)
        self._show_aside(school.widget)

    def _show_aside(self, widget: Any) -> None:
        self.children = (*self._fittings, self._notice.widget, widget)

    def _show_start(self, real_table: bool | None = None) -> None:
        if self._play:
            self._play.sleep()
        if self._start is None:
            self._start = StartScreen(
                self._ruleset, self._frame, self._begin, self._show_game, self._asides, self._switch_ruleset
            )
        self._start.refresh(self.language, can_go_back=self._play is not None)
        if real_table:
            self._start.real_table.choose()
        self.children = (*self._fittings, self._notice.widget, self._start.widget)

    def _switch_ruleset(self, ruleset: str) -> None:
        old, self._start, self._ruleset = self._start, None, ruleset
        self._show_start()
        widgets.close_all([old.widget] if old else [])

    def _set_language(self, language: str) -> None:
        self.language = language

    def _warn(self, text: str) -> None:
        self._notice.warn(self._say, text)


def _known_bots(match: Match) -> dict[str, str]:
    names = {} if match.real_table else match.bots
    return {seat: name if name in BOTS else "greedy" for seat, name in names.items()}


def _replace_in_cell(table: Table, cell: str, run: str) -> None:
    """Puts to sleep the tables that an earlier run of this cell left behind."""
    for other, cells in _SHOWN.items():
        if cells.get(cell, run) != run:
            del cells[cell]
            if not cells and other._play:
                other._play.sleep()
    _SHOWN.setdefault(table, {})[cell] = run
