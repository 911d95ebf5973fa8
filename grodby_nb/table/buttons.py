"""The buttons of the moment. They are reused, which is quick and keeps the keyboard's focus in place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grodby_nb.scene.presenter import Choice
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock

Offer = tuple[Choice, Callable[[], object]]


class Buttons:
    def __init__(self, clock: Clock) -> None:
        self.widget = widgets.box("gb-choices")
        self._clock = clock
        self._offers: Sequence[Offer] = ()

    def show(self, offers: Sequence[Offer]) -> None:
        self._offers = offers
        have = len(self.widget.children)
        if have < len(offers):
            self.widget.children += tuple(map(self._slot, range(have, len(offers))))
        for slot, (choice, _) in zip(self.widget.children, offers, strict=False):
            button, trimmings = slot.children
            widgets.styled(
                slot, f"gb-box gb-choice gb-{choice.look} {'gb-pictured' if choice.picture else ''}"
            )
            button.description = choice.label
            trimmings.value = f"<span>{choice.picture}</span><span>{choice.detail}</span>"
        for slot in self.widget.children[len(offers) :]:
            widgets.show(slot, False)

    def _slot(self, index: int) -> Any:
        button = widgets.button(self._clock, partial(self._press, index))
        return widgets.box("gb-choice", button, widgets.html("gb-trimmings"))

    def _press(self, index: int) -> None:
        if index < len(self._offers):
            self._offers[index][1]()
