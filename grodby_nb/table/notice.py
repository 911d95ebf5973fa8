"""The banner above the table, for errors and warnings."""

import traceback
from collections.abc import Callable

from grodby_nb.core.text import Translator
from grodby_nb.scene.markup import Content, div, tag
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock


class Notice:
    def __init__(self, clock: Clock) -> None:
        self._text = widgets.html()
        self._offer: Callable[[], None] | None = None
        self._accept = widgets.button(clock, self._take_offer)
        self._dismiss = widgets.button(clock, self.hide)
        self.widget = widgets.box("gb-hidden", self._text, self._accept, self._dismiss)

    def warn(
        self, say: Translator, text: Content, offer: tuple[str, Callable[[], None]] | None = None
    ) -> None:
        self._text.value = div("", text, role="alert")
        self._dismiss.description = say("table.ok")
        self._accept.description, self._offer = offer or ("", None)
        widgets.show(self._accept, offer is not None)
        widgets.styled(self.widget, "gb-box gb-notice")

    def report(self, say: Translator, error: Exception) -> None:
        details = tag("pre", "", "".join(traceback.format_exception(error)))
        summary = say("table.error", error=f"{type(error).__name__}: {error}")
        self.warn(say, [summary, tag("details", "", tag("summary", "", say("table.error_details")), details)])
        self.widget.add_class("gb-error")

    def hide(self) -> None:
        widgets.styled(self.widget, "gb-box gb-hidden")

    def _take_offer(self) -> None:
        self.hide()
        if self._offer:
            self._offer()
