"""The guide and the settings, each on a sheet that opens over the table."""

from collections.abc import Callable
from functools import partial

from grodby_nb.core.text import LANGUAGES
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host
from grodby_nb.table.pacing import PACES


class Menu:
    def __init__(
        self, host: Host, clock: Clock, on_new_game: Callable[[], None], on_language: Callable[[str], None]
    ) -> None:
        self._host = host
        self._on_new_game = on_new_game
        self._open: str | None = None
        self._help = widgets.button(clock, partial(self._toggle, "help"), icon="question-circle")
        self._settings = widgets.button(clock, partial(self._toggle, "menu"), icon="bars")
        self._close = widgets.button(clock, partial(self._toggle, None), "gb-go-on")
        self._new_game = widgets.button(clock, self._leave)
        self._language = widgets.Picker(clock, on_language)
        self._pace = widgets.Picker(clock, partial(setattr, host, "pace"))
        self._guide = widgets.html()
        self._options = widgets.box("gb-options", self._language.widget, self._pace.widget, self._new_game)
        self.buttons = (self._help, self._settings)
        self.widget = widgets.box("gb-menu", self._guide, self._options, self._close)

    def refresh(self) -> None:
        host, say = self._host, self._host.say
        self._help.description, self._settings.description = say("table.help"), say("table.menu")
        widgets.styled(
            self.widget, f"gb-box gb-menu {f'gb-shows-{self._open}' if self._open else 'gb-hidden'}"
        )
        if self._open is None:
            return
        self._close.description, self._new_game.description = say("table.close"), say("table.new_game")
        self._guide.value = host.presenter.help_panel(say) if self._open == "help" else ""
        self._language.fill(
            ((name, code) for code, name in LANGUAGES.items()), say.language, say("table.language")
        )
        self._pace.fill(((say(f"table.paces.{pace}"), pace) for pace in PACES), host.pace, say("table.pace"))
        widgets.show(self._options, self._open == "menu")

    def _leave(self) -> None:
        self._toggle(None)
        self._on_new_game()

    def _toggle(self, sheet: str | None) -> None:
        self._open = None if sheet == self._open else sheet
        self.refresh()
