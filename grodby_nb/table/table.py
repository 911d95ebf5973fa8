"""`Table`, the widget that users hold."""

import weakref
from collections.abc import Mapping
from typing import Any

import ipywidgets

from grodby_nb import rulesets
from grodby_nb.bots import Bot, bot
from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Translator
from grodby_nb.game import Game
from grodby_nb.table import page, widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.play_screen import PlayScreen
from grodby_nb.table.start_screen import StartScreen

# For each table on screen: the cells that show it, and which run of each.
_SHOWN: "weakref.WeakKeyDictionary[Table, dict[str, str]]" = weakref.WeakKeyDictionary()


class Table(ipywidgets.Box):  # type: ignore[misc]
    """The live table. With no game it offers a start screen.

    `bots` maps seats to a bot or its name; the other seats are people at this screen.
    """

    def __init__(
        self, game: Game | None = None, bots: Mapping[str, str | Bot] | None = None, language: str = "en"
    ) -> None:
        super().__init__()
        self._say = Translator(language)
        if game is None and bots:
            raise InvalidData(
                "`bots` needs a game to play in. With no game, choose them on the start screen."
            )
        if game is not None and not isinstance(game, Game):
            raise checks.wrong("The table's game", "a game from new_game()", game)
        self._clock = Clock(self._show_error)
        self._play: PlayScreen | None = None
        self._start: StartScreen | None = None
        self._report = widgets.html()
        self._dismiss = widgets.button(self._clock, lambda: widgets.show(self._error, False))
        self._error = widgets.box("gb-error gb-hidden", self._report, self._dismiss)
        self._fittings = page.fittings()
        widgets.styled(self, "gb-box gb-table")
        if game is None:
            self._show_start()
        else:
            self._begin(game, bots or {})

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
        if self._start:
            self._start.refresh(self.language, can_go_back=self._play is not None)
        if self._play:
            self._play.host.say = self._play.host.match.translator(self.language)
            self._play.host.cancel()

    def close(self) -> None:
        """Takes the table off the screen and stops its bots. The game is untouched."""
        if play := getattr(self, "_play", None):
            play.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if run := page.current_run():
            _replace_in_cell(self, *run)
        if self._play and self._play.widget in self.children:
            self._clock.run(self._play.host.wake)
        return super()._repr_mimebundle_(**options)

    def _begin(self, game: Game, bots: Mapping[str, str | Bot]) -> None:
        seated = {
            seat: _as_bot(choice, game.seed + game.players.index(seat))
            for seat, choice in checks.table(bots, game.players, "`bots`").items()
        }
        old, self._play = (
            self._play,
            PlayScreen(game, seated, self.language, self._clock, self._show_start, self._set_language),
        )
        self._show_game()
        if old:
            self._play.host.pace = old.host.pace
            old.close()

    def _show_game(self) -> None:
        assert self._play is not None
        self.children = (*self._fittings, self._error, self._play.widget)
        self._clock.run(self._play.host.wake)

    def _show_start(self) -> None:
        if self._play:
            self._play.host.sleep()
        if self._start is None:
            ruleset = next(iter(rulesets.RULESETS))
            self._start = StartScreen(ruleset, self._clock, self._begin, self._show_game, self._set_language)
        self._start.refresh(self.language, can_go_back=self._play is not None)
        self.children = (*self._fittings, self._error, self._start.widget)

    def _set_language(self, language: str) -> None:
        self.language = language

    def _show_error(self, error: Exception) -> None:
        self._report.value = page.error_report(error, self._say)
        self._dismiss.description = self._say("table.go_on")
        widgets.show(self._error, True)


def _as_bot(choice: str | Bot, seed: int) -> Bot:
    if isinstance(choice, str):
        return bot(choice, seed)
    if not callable(getattr(choice, "choose", None)):
        raise checks.wrong("A bot", "a bot's name, or an object with a choose(view) method", choice)
    return choice


def _replace_in_cell(table: Table, cell: str, run: str) -> None:
    """Puts to sleep the tables that an earlier run of this cell left behind."""
    for other, cells in _SHOWN.items():
        if cells.get(cell, run) != run:
            del cells[cell]
            if not cells and other._play:
                other._play.host.sleep()
    _SHOWN.setdefault(table, {})[cell] = run
