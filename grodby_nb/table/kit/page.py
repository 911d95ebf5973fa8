"""`Page`, the one widget behind a table: it shows a screen's HTML, and passes on what the user does."""

import os
import traceback
import weakref
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from grodby_nb import games
from grodby_nb.core import checks
from grodby_nb.core.text import Message, Translator
from grodby_nb.draw.markup import Html, div, panel_styles, tag
from grodby_nb.files import atomic, autosave
from grodby_nb.table.board.canvas import BoardCanvas
from grodby_nb.table.kit.scheduler import Coalesced, Scheduler
from grodby_nb.table.kit.ui import Handler, Ui, Work, box

# For each page on screen: the cells that show it, and which run of each.
_SHOWN: "weakref.WeakKeyDictionary[Page, dict[str, str]]" = weakref.WeakKeyDictionary()


class Screen(Protocol):
    """What fills a page. Between `leave` and the next `enter` it must keep no timer going."""

    def render(self, ui: Ui) -> Html: ...

    def enter(self) -> None:
        return

    def leave(self) -> None:
        return


class Page(anywidget.AnyWidget):
    """Holds the screen that is shown, the language, the notice above the screen, and the board's canvas.

    After each message the screen is rendered anew, and the parts that changed are sent to `page.js`.
    """

    _esm = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("line.js", "page.js"))
    # Changed in place, so that it is sent whole only to a page that is loaded.
    parts = traitlets.Dict().tag(sync=True)

    def __init__(self, language: str) -> None:
        self._say = Translator(language)
        self._css = _styles(tuple(games.names()))
        super().__init__()
        self.scheduler = Scheduler(self._report)
        self.canvas = BoardCanvas()
        self._drawing = Coalesced(self.scheduler, self._draw)
        self.screen: Screen | None = None
        self._screens_shown = 0
        self._notice: Callable[[Ui], Html] | None = None
        self._handlers: dict[str, Handler] = {}
        self._pieces: dict[str, list[bytes]] = {}
        # The last message of each browser tab that is yet to be answered, and the tab that sent the latest.
        self._unanswered: dict[str, int] = {}
        self._tab = ""
        # Each tab's last message to each box. A text that is sent again must not overrule an Undo.
        self._heard: dict[tuple[str, str], int] = {}
        self.on_msg(self._received)

    @property
    def language(self) -> str:
        return self._say.language

    @language.setter
    def language(self, language: str) -> None:
        self.set_language(language)

    def set_language(self, language: str) -> None:
        self._say = Translator(language)
        self.redraw()

    def show(self, screen: Screen) -> None:
        if self.screen:
            self.screen.leave()
        self.screen = screen
        self._screens_shown += 1
        screen.enter()
        self.draw_now()

    def draw_now(self) -> None:
        self.redraw()
        self._drawing.flush()

    def redraw(self) -> None:
        if self.comm:
            self._drawing.ask()

    def warn(
        self, message: Message | None, offer: tuple[str, Work] | None = None, hide: str = "table.ok"
    ) -> None:
        """Shows a notice above the screen, or with None hides it. `offer` is a text's key and its work."""

        def accept(work: Work) -> None:
            self.warn(None)
            work()

        def render(ui: Ui) -> Html:
            words = ui.say(message or "")
            return box(
                "gb-notice",
                div("", words, role="alert", data_reveal=words),
                offer and ui.button(ui.say(offer[0]), lambda: accept(offer[1])),
                ui.button(ui.say(hide), lambda: self.warn(None)),
            )

        self._notice = render if message else None
        self.redraw()

    def cancel_editing(self, leave: Work, has_changes: bool) -> None:
        """Asks before an editor's work is thrown away."""
        self.warn(
            Message("editor.unsaved") if has_changes else None, ("editor.discard", leave), "editor.stay"
        )
        if not has_changes:
            leave()

    def download(self, name: str, content: bytes) -> None:
        """Goes to the browser tab that pressed the button."""
        self.send({"download": name, "tab": self._tab}, buffers=[content])

    def close(self) -> None:
        """Takes the page off the screen and stops its work. Displaying it again brings it back."""
        if self.comm and hasattr(self, "screen"):
            if self.screen:
                self.screen.leave()
            self._drawing.cancel()
            self._handlers = {}
            self.canvas.close()
            self.layout.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if not self.comm and self.screen:
            self.layout = ipywidgets.Layout()
            self.open()
            self.show(self.screen)
        self._close_those_replaced()
        return super()._repr_mimebundle_(**options)

    def _close_those_replaced(self) -> None:
        """Closes the pages that only an earlier run of the running cell showed."""
        kernel = getattr(get_ipython(), "kernel", None)
        request: Any = kernel.get_parent() if kernel else {}
        if cell := request.get("metadata", {}).get("cellId"):
            run = _SHOWN.setdefault(self, {})[cell] = request["header"]["msg_id"]
            for other, cells in list(_SHOWN.items()):
                if cells.get(cell, run) != run:
                    del cells[cell]
                    if not cells:
                        other.close()

    def _received(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self.scheduler.call_from_any_thread(self._handle, message, b"".join(buffers))

    def _handle(self, message: dict[str, Any], piece: bytes) -> None:
        tab, name = message["tab"], message["to"]
        value: Any = message.get("value")
        self._tab, self._unanswered[tab] = tab, message["number"]
        handler = self._handlers.get(name)
        if handler and handler.outlives_view:
            if 0 < message.get("repeats", 0) <= self._heard.get((tab, name), 0):
                handler = None
            self._heard[tab, name] = message["number"]
        try:
            if name == "hello":
                self.send({"parts": self.parts})
            elif name == "canvas":
                self.canvas.fit(value)
            elif name == "piece":
                self._pieces[tab] = [*(self._pieces[tab] if value else ()), piece]
            elif name == "too_large":
                self.warn(Message("files.too_large", name=value["name"], most=value["most"]))
            elif handler:
                handler.work((b"".join(self._pieces.pop(tab, ())), value) if message.get("file") else value)
        finally:
            if handler and not handler.is_quiet:
                self.redraw()
            self._drawing.flush()
            self._answer({})

    def _draw(self) -> None:
        if not self.screen:
            return
        ui = Ui(self._say)
        try:
            ui.part("screen", "", self.screen.render(ui.within(self._screens_shown)))
        except Exception as error:
            self._notice = _error_notice(error, self.warn)
        unanswered = div("gb-unanswered", self._say("table.unanswered"), role="alert")
        screen = div(
            "gb-screen", data_part="screen", data_reveal=str(self._screens_shown), lang=self.language
        )
        ui.part("page", "", unanswered, self._notice and self._notice(ui.within("notice")), screen)
        kept = {name: handler for name, handler in self._handlers.items() if handler.outlives_view}
        self._handlers = kept | ui.handlers
        changed = {name: html for name, html in ui.parts.items() if html != self.parts.get(name)}
        self.parts.clear()
        self.parts.update(ui.parts)
        self._answer(changed)

    def _answer(self, parts: dict[str, str]) -> None:
        if parts or self._unanswered:
            answered, self._unanswered = self._unanswered, {}
            self.send({"parts": parts, "answered": answered})

    def _report(self, error: Exception) -> None:
        self._notice = _error_notice(error, self.warn)
        self.redraw()


def _error_notice(error: Exception, warn: Callable[[None], None]) -> Callable[[Ui], Html]:
    trace = tag("pre", "", "".join(traceback.format_exception(error)))
    cause = error.args[0] if error.args else None

    def render(ui: Ui) -> Html:
        details = tag("details", "", tag("summary", "", ui.say("table.error_details")), trace)
        text = ui.say(cause if isinstance(cause, Message) else "table.error")
        words = div("", text, details, role="alert", data_reveal=text)
        return box("gb-notice gb-error", words, ui.button(ui.say("table.ok"), lambda: warn(None)))

    return render


def saves_folder(given: str | os.PathLike[str] | bool, argument: str) -> Path | None:
    if isinstance(given, bool):
        return autosave.default_folder() if given else None
    if not isinstance(given, str | os.PathLike):
        raise checks.wrong(argument, "a folder, True or False", given)
    return atomic.as_path(given).absolute()


@cache
def _styles(rulesets: tuple[str, ...]) -> str:
    """Every sheet in `styles/`: the base first, and last the sizes, which overrule the others."""
    rank = {"base": 0, "sizes": 2}
    sheets = Path(__file__).with_name("styles").glob("*.css")
    ordered = sorted(sheets, key=lambda path: (rank.get(path.stem, 1), path))
    own = (games.find(name).stylesheet() for name in rulesets)
    return "".join([*(sheet.read_text(encoding="utf-8") for sheet in ordered), panel_styles(), *own])
