"""The pages beside the board. Only the open one is kept up to date."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Protocol

from grodby_nb.core.text import Translator
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock


class Page(Protocol):
    widget: Any

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None: ...


class Tabs:
    """`pages` gives each page's icon and a maker, since most pages are never opened."""

    def __init__(
        self, clock: Clock, pages: Mapping[str, tuple[str, Callable[[], Page]]], on_open: Callable[[], None]
    ) -> None:
        self._makers = {name: maker for name, (_, maker) in pages.items()}
        self._made: dict[str, Page] = {}
        self._on_open = on_open
        self._buttons = {
            name: widgets.button(clock, partial(self.open, name), icon=icon)
            for name, (icon, _) in pages.items()
        }
        self.name = next(iter(pages))
        self.bar = widgets.box("gb-tabs", *self._buttons.values())
        self.body = widgets.box("gb-pages")

    @property
    def page(self) -> Page:
        if self.name not in self._made:
            self._made[self.name] = self._makers[self.name]()
            self.body.children += (self._made[self.name].widget,)
        return self._made[self.name]

    def replace(self, name: str, maker: Callable[[], Page]) -> None:
        """Before the page is first opened."""
        self._makers[name] = maker

    def open(self, name: str) -> None:
        self.name = name
        self._on_open()

    def refresh(self, say: Translator, sight: Sight[Any], controls: Controls | None) -> None:
        self.page.refresh(sight, controls)
        for name, button in self._buttons.items():
            button.description = say(f"table.tab.{name}")
            widgets.styled(button, "gb-button gb-open" if name == self.name else "gb-button")
        for name, page in self._made.items():
            widgets.show(page.widget, name == self.name)
