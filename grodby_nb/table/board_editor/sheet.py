"""The drawing as a scene. It has no ground, so that a photo shows through."""

from collections.abc import Iterator

from grodby_nb.contract.tools import BoardFormat
from grodby_nb.core.text import Translator
from grodby_nb.draw import geometry
from grodby_nb.draw.lettering import size_to_fit
from grodby_nb.draw.shapes import INK, WHITE, Circle, Label, Line, Polygon, Scene, Shape, placed
from grodby_nb.files.boards.check import Report
from grodby_nb.files.boards.draft import PAGE
from grodby_nb.table.board_editor.tools import Tools

_CHOSEN, _UNKNOWN = "#ffe01a", "#999999"
_LEVELS = {"warning": "#c77700", "error": "#c4160a"}


def scene(tools: Tools, kit: BoardFormat, report: Report, say: Translator) -> Scene:
    draft, ((left, top), zoom) = tools.draft, tools.view
    # Lines and dots keep their size on screen in a close-up.
    thin = 1 / zoom
    shapes: list[Shape] = []
    for field, values in draft.fields.items():
        colour = kit.colours.get(values.get(kit.keys[0].name, ""), _UNKNOWN)
        shapes.append(Polygon(draft.outline(field), colour, opacity=0.35 if draft.photo else 0.6))
    shapes += [Polygon(draft.outline(field), None, INK, 2.5 * thin) for field in draft.fields]
    if tools.chosen is not None:
        shapes.append(Polygon(draft.outline(tools.chosen), None, _CHOSEN, 8 * thin))
    shapes += _aids(tools, thin)
    levels = {field: each.level for each in reversed(report.findings) for field in each.fields}
    for field in draft.fields:
        shapes += _caption(tools, kit, field, levels.get(field), say)
    return Scene(PAGE, (), top=tuple(placed(shapes, (-left * zoom, -top * zoom), zoom)))


def _aids(tools: Tools, thin: float) -> Iterator[Shape]:
    draft = tools.draft
    if tools.tool == "join" or any("shape" not in values for values in draft.fields.values()):
        for pair in sorted(map(sorted, draft.neighbours())):
            ends = tuple(map(draft.centre, pair))
            yield from (Line(ends, INK, 7 * thin), Line(ends, WHITE, 4 * thin))
    if tools.tool in ("draw", "move"):
        corners = {corner for values in draft.fields.values() for corner in values.get("shape", ())}
        radius = (6 if len(corners) < 400 else 3) * thin
        yield from (Circle(corner, radius, WHITE, INK, 1.5 * thin) for corner in sorted(corners))
    if drawn := draft.corners:
        yield from (Line(drawn, INK, 7 * thin), Line(drawn, _CHOSEN, 4 * thin))
        for corner in drawn:
            yield Circle(corner, (13 if corner == drawn[0] else 7) * thin, _CHOSEN, INK, 2 * thin)
    if tools.held:
        yield Circle(tools.held, 13 * thin, _CHOSEN, INK, 2 * thin)


def _caption(
    tools: Tools, kit: BoardFormat, field: str, level: str | None, say: Translator
) -> Iterator[Shape]:
    values, (x, y) = tools.draft.fields[field], tools.draft.centre(field)
    name = values.get("name", field)
    room = geometry.clearance(geometry.closed(tools.draft.outline(field)), [(x, y)]).item()
    size = max(size_to_fit(name, 1.7 * room, min(room / 3, 24)), 11)
    yield Label((x, y), name, size, INK, bold=True, halo=WHITE)
    lines = []
    for key in kit.keys:
        if value := values.get(key.name):
            listed = value if isinstance(value, list) else [value]
            words = [f"{key.topic}.{each}" for each in listed] if key.topic else [key.label]
            lines.append(("★ " if key.takes == "one_or_none" else "") + ", ".join(map(say, words)))
    for number, line in enumerate(lines, start=1):
        yield Label((x, y + number * size * 0.85), line, size * 0.8, INK, halo=WHITE)
    if level:
        yield Circle((x, y - size * 1.7), size * 0.7, _LEVELS[level], WHITE, 2)
        yield Label((x, y - size * 1.33), "!", size, WHITE, bold=True)
