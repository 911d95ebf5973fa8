"""The layers and the preview on the table's board. They follow the pointer without a full refresh."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from grodby_nb.core.action import Action
from grodby_nb.core.tree import Moment
from grodby_nb.files.layered import Layering
from grodby_nb.scene import layers, svg
from grodby_nb.scene.board_layers import all_layers
from grodby_nb.scene.layers import SIGN_SIZE, Focus, Layer, Overlay, Preview
from grodby_nb.scene.layout import layout_of
from grodby_nb.scene.markup import Html, div, span
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.scene.shapes import Scene
from grodby_nb.table import widgets
from grodby_nb.table.host import Host

# The middle of the preview's box in each corner, as a share of the board.
_CORNERS = {
    "gb-south gb-east": (0.78, 0.85),
    "gb-south gb-west": (0.22, 0.85),
    "gb-north gb-east": (0.78, 0.15),
    "gb-north gb-west": (0.22, 0.15),
}


def sign_of(layer: Layer) -> Html:
    return span("gb-layer-sign", Html(svg.icon(layer.sign, SIGN_SIZE, SIGN_SIZE[0])))


def layering_of(host: Host) -> Layering:
    """The table's layers for a still picture, in which nothing is pointed at."""
    known = all_layers(host.match.rules.board, host.presenter.explainer)
    shown = layers.chosen(known, host.layers).values()
    return Layering([layer for layer in shown if host.focus.field or not layer.needs_field], host.focus)


class MapOverlay:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.legend, self.preview = widgets.html("gb-legend gb-hidden"), widgets.html("gb-preview")
        self._sight: Sight[Any] | None = None
        self._may_act = False
        self._drawn: dict[tuple[str, Focus], Overlay] = {}
        self._foreseen: Preview | None = None
        self._held: tuple[Moment, Action] | None = None

    @cached_property
    def known(self) -> Mapping[str, Layer]:
        return all_layers(self._host.match.rules.board, self._host.presenter.explainer)

    @property
    def shown(self) -> Mapping[str, Layer]:
        return layers.chosen(self.known, self._host.layers) if self._host.layers else {}

    def follow(self, sight: Sight[Any], controls: Controls | None, with_legend: bool) -> None:
        """Call it before the board is shown."""
        self._sight, self._may_act = sight, controls is not None
        self._drawn.clear()
        self.legend.value = "".join(
            span("", sign_of(layer), sight.say(f"{layer.text}.name"), title=sight.say(f"{layer.text}.about"))
            for layer in self.shown.values()
        )
        widgets.show(self.legend, with_legend and bool(self.legend.value))

    def overlay(self, name: str, pointed: str | None = None) -> Overlay:
        assert self._sight is not None
        layer, focus = self.known[name], self._host.focus
        if pointed and layer.needs_field:
            focus = focus._replace(field=pointed)
        if (name, focus) not in self._drawn:
            self._drawn[name, focus] = layer.draw(self._sight, focus)
        return self._drawn[name, focus]

    def lay_over(self, scene: Scene, pointed: str | None) -> Scene:
        """Adds the layers and the preview to a scene. Call `show_words` once it is painted."""
        overlays = [self.overlay(name, pointed) for name in self.shown]
        action, preview = self._foresee(pointed)
        if self._held != (self._host.match.here, action):
            self._held = None
        self._foreseen = preview
        return layers.covered(scene, [*overlays, preview.overlay] if preview else overlays)

    def holds_back(self, field: str) -> bool:
        """Whether this press only asks for the preview, which a finger cannot get by pointing."""
        action, preview = self._foresee(field) if self._host.previews_first else (None, None)
        if action is None or preview is None or self._held == (self._host.match.here, action):
            return False
        self._held = self._host.match.here, action
        return True

    def _foresee(self, field: str | None) -> tuple[Action | None, Preview | None]:
        host, sight = self._host, self._sight
        if field is None or sight is None or not self._may_act:
            return None, None
        action = host.presenter.pick(sight, host.selection, field).action
        if action is None or action not in host.match.legal_actions(host.match.here):
            return None, None
        return action, host.presenter.explainer.preview(sight, action)

    def show_words(self) -> None:
        if (preview := self._foreseen) is None:
            self.preview.value = ""
            return
        again = div("gb-again", self._host.say("map.tap_again")) if self._held else None
        lines = [div("gb-preview-line", line) for line in preview.overlay.words]
        self.preview.value = div(
            f"gb-preview-box {self._free_corner(preview)}",
            div("gb-strong", preview.title),
            lines,
            again,
            aria_live="polite",
        )

    def _free_corner(self, preview: Preview) -> str:
        layout = layout_of(self._host.match.rules.board)
        width, height = layout.size
        spots = [(x / width, y / height) for x, y in map(layout.centres.__getitem__, preview.fields)]
        return max(_CORNERS, key=lambda c: min((math.dist(_CORNERS[c], spot) for spot in spots), default=0))
