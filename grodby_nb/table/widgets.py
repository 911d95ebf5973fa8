"""Small makers of ipywidgets. How they look is in `styles/`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets
from ipycanvas.canvas import COMMANDS, Canvas

from grodby_nb.scene.canvas import Backdrops, CanvasPainter
from grodby_nb.scene.canvas_commands import CanvasCommands
from grodby_nb.scene.shapes import Point
from grodby_nb.table.clock import Clock

_HIDDEN = "gb-hidden"


def styled(widget: Any, classes: str) -> Any:
    """Sets all of a widget's CSS classes, in one message."""
    widget._dom_classes = tuple(classes.split())
    return widget


def box(classes: str, *children: Any) -> Any:
    return styled(ipywidgets.Box(children), f"gb-box {classes}")


def html(classes: str = "", value: str = "") -> Any:
    return styled(ipywidgets.HTML(value), f"gb-html {classes}")


def button(clock: Clock, work: Callable[[], object], classes: str = "", icon: str = "") -> Any:
    widget = styled(ipywidgets.Button(icon=icon), f"gb-button {classes}")
    widget.on_click(clock.handler(work))
    return widget


def backdrops(width: int, height: int, sheet_side: int) -> Backdrops:
    ground, land, pieces = (Canvas(width=width, height=height) for _ in range(3))
    return Backdrops(ground, land, pieces, Canvas(width=sheet_side, height=sheet_side))


def painter(canvas: Any, backdrops: Backdrops, size: Point) -> CanvasPainter:
    return CanvasPainter(canvas, backdrops, size, CanvasCommands(COMMANDS, Canvas.ATTRS))


def show(widget: Any, visible: bool) -> None:
    (widget.remove_class if visible else widget.add_class)(_HIDDEN)


class Picker:
    """A drop-down list whose labels can change without it counting as a choice."""

    def __init__(self, clock: Clock, on_pick: Callable[[Any], object], classes: str = "") -> None:
        self.widget = styled(ipywidgets.Dropdown(), f"gb-picker {classes}")
        self._is_filling = False

        def picked(change: Any) -> None:
            if not self._is_filling:
                clock.run(on_pick, change.new)

        self.widget.observe(picked, "value")

    def fill(self, options: Iterable[tuple[str, Any]], value: Any, description: str = "") -> None:
        self._is_filling = True
        try:
            self.widget.description = description
            if (listed := tuple(options)) != self.widget.options:
                self.widget.options = listed
            self.widget.value = value
        finally:
            self._is_filling = False


def close_all(widgets: Sequence[Any]) -> None:
    for widget in widgets:
        close_all(getattr(widget, "children", ()))
        for part in ("layout", "style"):
            if hasattr(widget, part):
                getattr(widget, part).close()
        widget.close()
