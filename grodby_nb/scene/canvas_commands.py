"""Shapes as ipycanvas's own commands, written as JSON so that they can be kept and sent again.

Going through a Python method for every point takes several times as long as the browser takes to draw.
"""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from grodby_nb.scene.shapes import FONT, Circle, Label, Line, Polygon, Shape


class CanvasCommands:
    """`verbs` and `styles` are the numbers that ipycanvas gives to its commands and attributes."""

    def __init__(self, verbs: Mapping[str, int], styles: Mapping[str, int]) -> None:
        self._verbs = verbs
        self._styles = styles
        self.round_ends = self._set(line_join="round", line_cap="round")

    def __call__(self, verb: str, *arguments: object) -> str:
        return f"[{self._verbs[verb]},{json.dumps(arguments) if arguments else '[]'}]"

    def name_of(self, canvas: Any) -> str:
        return f"IPY_MODEL_{canvas.model_id}"

    def switch_to(self, canvas: Any) -> str:
        """Every batch begins with this, since a reloaded page does not know the last canvas."""
        return self("switchCanvas", self.name_of(canvas))

    def send(self, canvas: Any, commands: Sequence[str]) -> None:
        manager, batch = canvas._canvas_manager, f"[{','.join(commands)}]".encode()
        # All canvases share the manager, so the user's own must name theirs again.
        manager._current_canvas = None
        manager.send({"shape": [len(batch)], "dtype": "uint8"}, buffers=[batch])

    def draw(self, shape: Shape) -> str:
        if isinstance(shape, Label):
            return self._write(shape)
        parts = [self._set(global_alpha=shape.opacity), self("beginPath")]
        if isinstance(shape, Circle):
            parts.append(self("arc", *shape.at, shape.radius, 0, math.tau))
        else:
            line_to = self._verbs["lineTo"]
            parts += [f"[{line_to},[{x:.2f},{y:.2f}]]" for x, y in shape.points]
        if isinstance(shape, Polygon):
            parts.append(self("closePath"))
        if not isinstance(shape, Line) and shape.fill:
            parts += [self._set(fill_style=shape.fill), self("fill")]
        if shape.stroke:
            dash = shape.dash if isinstance(shape, Line) else ()
            parts += [self._outline(shape.stroke, shape.width, dash), self("stroke")]
        return ",".join(parts)

    def _write(self, label: Label) -> str:
        font = f"{'bold ' if label.bold else ''}{label.size:.2f}px {FONT}"
        align = "center" if label.align == "middle" else label.align
        parts = [self._set(global_alpha=1, font=font, text_align=align, fill_style=label.fill)]
        if label.halo:
            parts += [
                self._outline(label.halo, label.halo_width, ()),
                self("strokeText", label.text, *label.at),
            ]
        return ",".join([*parts, self("fillText", label.text, *label.at)])

    def _outline(self, colour: str, width: float, dash: tuple[float, ...]) -> str:
        return f"{self._set(stroke_style=colour, line_width=width)},{self('setLineDash', dash)}"

    def _set(self, **style: str | float) -> str:
        set_to, styles = self._verbs["set"], self._styles
        values = ((name, f'"{value}"' if isinstance(value, str) else value) for name, value in style.items())
        return ",".join([f"[{set_to},[{styles[name]},{value}]]" for name, value in values])
