"""The widgets of a form, which edit plain data in place."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from grodby_nb.core.text import Translator
from grodby_nb.scene.forms import Count, Data, Pick, Row
from grodby_nb.scene.markup import Html, join, span
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock


class Form:
    """Its widgets are kept and reused, which is quick and leaves the keyboard's focus in place."""

    def __init__(self, clock: Clock, data: Data, on_change: Callable[[], None]) -> None:
        self.widget = widgets.box("gb-form")
        self._clock = clock
        self._data = data
        self._on_change = on_change
        self._rows: list[tuple[Any, Any, Any]] = []
        self._parts: dict[Hashable, Any] = {}
        self._dials: dict[Hashable, Any] = {}

    def show(self, rows: Sequence[Row], say: Translator) -> None:
        while len(self._rows) < len(rows):
            title, dials = widgets.html("gb-row-title"), widgets.box("gb-dials")
            self._rows.append((widgets.box("gb-form-row", title, dials), title, dials))
        for number, (row, (_, title, dials)) in enumerate(zip(rows, self._rows, strict=False)):
            title.value = join(row.title)
            dials.children = tuple(
                self._count((number, place, Count), dial, row.title, say)
                if isinstance(dial, Count)
                else self._pick((number, place, Pick), dial)
                for place, dial in enumerate(row.dials)
            )
        self.widget.children = tuple(box for box, _, _ in self._rows[: len(rows)])

    def close(self) -> None:
        spare = [getattr(part, "widget", part) for part in self._parts.values()]
        for box, _, dials in self._rows:
            dials.children = ()
            spare.append(box)
        self.widget.children = ()
        widgets.close_all(spare)

    def _count(self, slot: Hashable, dial: Count, title: str, say: Translator) -> Any:
        if slot not in self._parts:
            fewer, more = (
                widgets.button(self._clock, partial(self._step, slot, by), icon=sign)
                for by, sign in ((-1, "minus"), (1, "plus"))
            )
            self._parts[slot] = widgets.box("gb-counter", fewer, widgets.html(), more)
        self._dials[slot] = dial
        fewer, shown, more = self._parts[slot].children
        name, number = ", ".join(filter(None, (title, dial.label))), self._number(dial)
        figure = str(number) if dial.item is None else f"×{number}"
        shown.value = span(
            "" if number else "gb-zero", Html(dial.picture) or dial.label, span("gb-strong", figure)
        )
        fewer.description = fewer.tooltip = say("form.fewer", name=name)
        more.description = more.tooltip = say("form.more", name=name)
        fewer.disabled, more.disabled = number <= dial.least, number >= dial.most
        return self._parts[slot]

    def _pick(self, slot: Hashable, dial: Pick) -> Any:
        if slot not in self._parts:
            self._parts[slot] = widgets.Picker(self._clock, partial(self._picked, slot))
        self._dials[slot] = dial
        # To a drop-down list None means no choice at all, so it holds the options' numbers.
        chosen = [value for _, value in dial.options].index(self._holder(dial)[dial.path[-1]])
        numbered = ((label, number) for number, (label, _) in enumerate(dial.options))
        self._parts[slot].fill(numbered, chosen, dial.label)
        return self._parts[slot].widget

    def _holder(self, dial: Count | Pick) -> Any:
        holder: Any = self._data
        for key in dial.path[:-1]:
            holder = holder[key]
        return holder

    def _number(self, dial: Count) -> int:
        value = self._holder(dial)[dial.path[-1]]
        return int(value if dial.item is None else value.count(dial.item))

    def _step(self, slot: Hashable, by: int) -> None:
        dial = self._dials[slot]
        holder, key = self._holder(dial), dial.path[-1]
        # Quick clicks can arrive before the button is disabled.
        if (self._number(dial) >= dial.most) if by > 0 else (self._number(dial) <= dial.least):
            return
        if dial.item is None:
            holder[key] += by
        else:
            (holder[key].append if by > 0 else holder[key].remove)(dial.item)
        self._on_change()

    def _picked(self, slot: Hashable, number: int) -> None:
        dial = self._dials[slot]
        self._holder(dial)[dial.path[-1]] = dial.options[number][1]
        self._on_change()
