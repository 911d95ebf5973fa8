"""The page that switches the board's layers on and off, and says what they show."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from grodby_nb.scene.markup import div, join
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host
from grodby_nb.table.map_overlay import MapOverlay, sign_of


class MapPage:
    def __init__(self, host: Host, clock: Clock, overlay: MapOverlay) -> None:
        self._host = host
        self._clock = clock
        self._overlay = overlay
        self._switches = {name: self._switch(partial(self._set_layer, name)) for name in overlay.known}
        self._previews_first = self._switch(self._set_previews_first)
        self._seat = widgets.Picker(clock, lambda seat: self._set_focus(seat=seat or None))
        self._field = widgets.Picker(clock, lambda field: self._set_focus(field=field or None))
        self._findings, self._preview_tip = widgets.html("gb-findings"), widgets.html("gb-footnote")
        self._is_filling = False
        rows = [
            widgets.box("gb-layer", widgets.html("", sign_of(overlay.known[name])), switch)
            for name, switch in self._switches.items()
        ]
        self.widget = widgets.box(
            "gb-map-page",
            widgets.box(
                "gb-card-box",
                widgets.box("gb-layers", *rows),
                widgets.box("gb-focus", self._seat.widget, self._field.widget),
            ),
            widgets.box("gb-card-box", self._previews_first, self._preview_tip),
            self._findings,
        )

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        host, say, shown = self._host, self._host.say, self._overlay.shown
        self._is_filling = True
        try:
            for name, switch in self._switches.items():
                switch.description = say(f"{self._overlay.known[name].text}.name")
                switch.value = name in shown
            self._previews_first.value = host.previews_first
        finally:
            self._is_filling = False
        self._previews_first.description = say("map.previews_first")
        self._preview_tip.value = join(say("map.preview_tip"))
        seats = [(say("map.everyone"), ""), *((say.seat(seat), seat) for seat in host.game.players)]
        self._seat.fill(seats, host.focus.seat or "", say("map.seat"))
        fields = sorted((name, field) for field, name in host.match.rules.board.names.items())
        self._field.fill([(say("map.pointed"), ""), *fields], host.focus.field or "", say("map.field"))
        widgets.show(self._field.widget, any(layer.needs_field for layer in shown.values()))
        self._findings.value = join(
            div(
                "gb-finding",
                div("gb-name", sign_of(layer), say(f"{layer.text}.name")),
                div("gb-quiet", say(f"{layer.text}.about")),
                [div("", line) for line in self._overlay.overlay(name).words],
            )
            for name, layer in shown.items()
        ) or div("gb-finding gb-quiet", say("map.tip"))

    def _switch(self, on_change: Callable[[bool], None]) -> Any:
        def switched(change: Any) -> None:
            if not self._is_filling:
                self._clock.run(on_change, change.new)

        switch = ipywidgets.Checkbox(indent=False)
        switch.observe(switched, "value")
        return switch

    def _set_layer(self, name: str, is_on: bool) -> None:
        (self._host.layers.add if is_on else self._host.layers.discard)(name)
        self._host.changed()

    def _set_previews_first(self, is_on: bool) -> None:
        self._host.previews_first = is_on
        self._host.changed()

    def _set_focus(self, **part: str | None) -> None:
        self._host.focus = self._host.focus._replace(**part)
        self._host.changed()
