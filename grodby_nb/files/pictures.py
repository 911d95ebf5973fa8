"""Still pictures of a moment, with notes, layers and their legend."""

import io
import os
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from grodby_nb import games
from grodby_nb.contract import presenter
from grodby_nb.contract.presenter import Focus, Layer, LayerDrawing, MapAnalysis, SeatView
from grodby_nb.contract.rules import Rules
from grodby_nb.core import checks
from grodby_nb.core.board import Board
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.notes import NO_NOTES, Annotation
from grodby_nb.core.text import Message
from grodby_nb.draw import caption, marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.painters import svg
from grodby_nb.draw.shapes import INK, WHITE, Circle, Line, Point, Polygon, Scene, Shape
from grodby_nb.files import atomic, graph_results
from grodby_nb.files.graph_results import GraphResults

_BLUE = "#0a3fc2"
_SIGN_ENDS = ((-18, 0), (18, 0))
_SHOWN_WIDTH = 760
_LARGEST_PNG = (2000, 3000)


def all_layers(board: Board, analysis: MapAnalysis) -> dict[str, Layer]:
    graph_sign = [Line(_SIGN_ENDS, INK, 3), *(_node(end, 1) for end in _SIGN_ENDS)]
    return {
        "graph": Layer("map.graph", graph_sign, partial(_graph, board)),
        "neighbours": Layer("map.neighbours", _spoke(_SIGN_ENDS, 1), partial(_neighbours, board), True),
        **analysis.layers,
    }


def _graph(board: Board, view: SeatView[Any], focus: Focus) -> LayerDrawing:
    layout = layout_of(board)
    spots = {field: layout.near(field, 0, -10) for field in board.fields}
    veil = [Polygon(layout.outlines[field], WHITE, opacity=0.4) for field in board.fields]
    edges = [Line((spots[a], spots[b]), INK, 3 * layout.scale) for a, b in board.graph.edges]
    nodes = [_node(spot, layout.scale) for spot in spots.values()]
    count = view.say("map.graph.count", nodes=len(spots), edges=board.graph.number_of_edges())
    return LayerDrawing([*edges, *nodes], words=[count], veil=veil)


def _neighbours(board: Board, view: SeatView[Any], focus: Focus) -> LayerDrawing:
    if (field := focus.field) is None:
        return LayerDrawing()
    layout, others = layout_of(board), board.neighbours[field]
    shapes: list[Shape] = [Polygon(layout.outlines[other], _BLUE, opacity=0.2) for other in others]
    shapes += marks.selected(layout, field)
    for other in others:
        shapes += _spoke((layout.near(field, 0, -10), layout.near(other, 0, -10)), layout.scale)
    return LayerDrawing(shapes, words=[view.say("map.neighbours.of", field=field, others=others)])


def _node(at: Point, scale: float) -> Shape:
    return Circle(at, 8 * scale, WHITE, INK, 3.5 * scale)


def _spoke(ends: tuple[Point, Point], scale: float) -> list[Shape]:
    return [
        Line(ends, WHITE, 10 * scale),
        Line(ends, _BLUE, 6 * scale, dash=(0.1, 10 * scale)),
        Circle(ends[1], 9 * scale, _BLUE, WHITE, 3 * scale),
    ]


class Layering(NamedTuple):
    """What to draw over a board: layers about a field and a seat, and a user's own results."""

    layers: Sequence[Layer] = ()
    focus: Focus = Focus()
    results: GraphResults = GraphResults()
    title: str = ""
    board_only: bool = False


NO_LAYERS = Layering()


def layering(rules: Rules[Any], names: Iterable[str] | None, field: object, seat: str | None) -> Layering:
    """What a user asked for, checked."""
    known = all_layers(rules.board, games.presenter_for(rules).map_analysis)
    wanted = presenter.chosen(known, () if names is None else names)
    for name, layer in wanted.items():
        if layer.needs_field and field is None:
            raise InvalidData(Message("export.needs_field", layer=name, field=rules.board.fields[0]))
    focus = Focus(
        None if field is None else rules.board.field(field, "`field`"),
        None if seat is None else checks.one_of(seat, rules.seats, Message("game.seat")),
    )
    return Layering(list(wanted.values()), focus)


def _with_layers(rules: Rules[Any], position: Scene | None, view: SeatView[Any], wanted: Layering) -> Scene:
    say, drawings = view.say, [layer.draw(view, wanted.focus) for layer in wanted.layers]
    scene, legend = graph_results.drawn(rules.board, wanted.results, position, drawings, say)
    legend += [
        (layer.sign, say(f"{layer.text}.name"), [say(f"{layer.text}.about"), " ".join(drawing.words)])
        for layer, drawing in zip(wanted.layers, drawings, strict=True)
    ]
    return caption.with_legend(scene, legend) if legend else scene


class Picture:
    """A still picture. A cell shows it, and `str()` gives its SVG."""

    def __init__(self, scene: Scene, title: str, width: int) -> None:
        self._scene = scene
        self._svg = svg.picture(scene, title, width)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as `.svg` or `.png`, by the file's suffix."""
        target = atomic.as_path(path)
        if target.suffix.lower() == ".svg":
            atomic.write(target, self._svg.encode())
        elif target.suffix.lower() == ".png":
            from grodby_nb.draw.painters.raster import Painter

            Painter(_LARGEST_PNG).paint(self._scene).save(file := io.BytesIO(), "PNG")
            atomic.write(target, file.getvalue())
        else:
            raise InvalidData(Message("map.not_a_picture", file=target.name))

    def __str__(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return "<Picture>"

    def _repr_svg_(self) -> str:
        return self._svg


def scene_of(rules: Rules[Any], view: SeatView[Any], annotation: Annotation = NO_NOTES) -> Scene:
    """The board with the players' cards under it, and the arrows and highlights on it."""
    return marks.annotated(games.presenter_for(rules).picture(view), layout_of(rules.board), annotation)


def picture(
    rules: Rules[Any],
    view: SeatView[Any],
    annotation: Annotation = NO_NOTES,
    layering: Layering = NO_LAYERS,
    notices: Sequence[Message] = (),
    credit: str = "",
    width: int = _SHOWN_WIDTH,
) -> Picture:
    shown, results = games.presenter_for(rules), layering.results
    # Values and groups colour the fields, as owners do.
    if layering.board_only or results.values is not None or results.groups is not None:
        scene, credit = _with_layers(rules, None, view, layering), shown.credit(view.say)
        title = rules.board.graph.name
    else:
        scene = _with_layers(rules, scene_of(rules, view, annotation), view, layering)
        scene, title = caption.with_comment(scene, annotation), shown.status(view)
    scene = caption.with_footer(scene, " ".join(map(view.say, notices)), credit)
    if layering.title:
        scene = caption.with_title(scene, layering.title)
    return Picture(scene, layering.title or title, width)
