"""The form for the chosen field: its name, and whatever keys the ruleset has."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets

from grodby_nb.core.text import Translator
from grodby_nb.scene.board_kit import BoardKit, FieldKey
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock


class Input:
    """A text box or a tick box that can be filled in without it counting as the user's doing."""

    def __init__(self, clock: Clock, widget: Any, on_change: Callable[[Any], object]) -> None:
        self.widget = widget
        self._is_filling = False

        def changed(change: Any) -> None:
            if not self._is_filling:
                clock.run(on_change, change.new)

        widget.observe(changed, "value")

    @classmethod
    def text(cls, clock: Clock, on_change: Callable[[str], object]) -> "Input":
        return cls(clock, ipywidgets.Text(continuous_update=False), on_change)

    def fill(self, value: object, description: str) -> None:
        self._is_filling = True
        try:
            self.widget.value, self.widget.description = value, description
        finally:
            self._is_filling = False


class FieldForm:
    def __init__(
        self, clock: Clock, kit: BoardKit, put: Callable[[str, object], None], delete: Callable[[], None]
    ) -> None:
        self._kit = kit
        self._put = put
        self._values: Mapping[str, Any] = {}
        self._name = Input.text(clock, lambda name: put("name", " ".join(name.split())))
        self._pickers = {
            key: widgets.Picker(clock, partial(put, key.name))
            for key in kit.keys
            if key.takes in ("one", "one_or_none")
        }
        self._ticks = {
            (key, choice): Input(clock, ipywidgets.Checkbox(indent=False), partial(self._tick, key, choice))
            for key in kit.keys
            if key not in self._pickers
            for choice in key.choices or ("",)
        }
        self._picture = widgets.Picker(clock, partial(put, "picture"))
        widgets.show(self._picture.widget, bool(kit.pictures))
        self._delete = widgets.button(clock, delete, icon="trash")
        self.widget = widgets.box(
            "gb-field-form",
            self._name.widget,
            *(picker.widget for picker in self._pickers.values()),
            self._picture.widget,
            widgets.box("gb-drawing-row", *(tick.widget for tick in self._ticks.values()), self._delete),
        )

    def show(self, values: Mapping[str, Any] | None, say: Translator) -> None:
        widgets.show(self.widget, values is not None)
        if values is None:
            return
        self._values = values
        none = [(say("drawing.none"), "")]
        self._name.fill(values.get("name", ""), say("drawing.field_name"))
        for key, picker in self._pickers.items():
            value = values.get(key.name, "")
            choices = [(say(f"{key.topic}.{choice}"), choice) for choice in key.choices]
            picker.fill(choices if key.takes == "one" and value else none + choices, value, say(key.label))
        for (key, choice), tick in self._ticks.items():
            is_on = choice in values.get(key.name, ()) if choice else key.name in values
            tick.fill(is_on, say(f"{key.topic}.{choice}" if choice else key.label))
        pictures = sorted((say(f"{self._kit.picture_topic}.{name}"), name) for name in self._kit.pictures)
        picture = values["picture"] if values.get("picture") in self._kit.pictures else ""
        self._picture.fill([(say("drawing.usual_picture"), ""), *pictures], picture, say("drawing.picture"))
        self._delete.description = say("drawing.delete")

    def _tick(self, key: FieldKey, choice: str, is_on: bool) -> None:
        if not choice:
            self._put(key.name, is_on)
            return
        others = [each for each in self._values.get(key.name, ()) if each != choice]
        self._put(key.name, [*others, choice] if is_on else others)
