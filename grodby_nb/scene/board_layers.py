"""The layers that any board has: its graph, and a field's neighbours."""

from functools import partial
from typing import Any

from grodby_nb.core.board import Board
from grodby_nb.scene import marks
from grodby_nb.scene.layers import Explainer, Focus, Layer, Overlay
from grodby_nb.scene.layout import layout_of
from grodby_nb.scene.presenter import Sight
from grodby_nb.scene.shapes import Circle, Line, Point, Polygon, Shape

_INK = "#2b2622"
_WHITE = "#ffffff"
_BLUE = "#0a3fc2"
_SIGN_ENDS = ((-18, 0), (18, 0))


def all_layers(board: Board, explainer: Explainer) -> dict[str, Layer]:
    graph_sign = [*_edge(_SIGN_ENDS, 1), *(_node(end, 1) for end in _SIGN_ENDS)]
    return {
        "graph": Layer("map.graph", graph_sign, partial(_graph, board)),
        "neighbours": Layer("map.neighbours", _spoke(_SIGN_ENDS, 1), partial(_neighbours, board), True),
        **explainer.layers,
    }


def _graph(board: Board, sight: Sight[Any], focus: Focus) -> Overlay:
    layout = layout_of(board)
    spots = {field: layout.near(field, 0, -10) for field in board.fields}
    veil = [Polygon(layout.outlines[field], _WHITE, opacity=0.4) for field in board.fields]
    edges = [part for a, b in board.graph.edges for part in _edge((spots[a], spots[b]), layout.scale)]
    nodes = [_node(spot, layout.scale) for spot in spots.values()]
    names = [marks.name_tag(layout, field) for field in board.fields]
    count = sight.say("map.graph.count", nodes=len(spots), edges=board.graph.number_of_edges())
    return Overlay([*veil, *edges, *nodes, *names], words=[count])


def _neighbours(board: Board, sight: Sight[Any], focus: Focus) -> Overlay:
    if (field := focus.field) is None:
        return Overlay()
    layout, others = layout_of(board), board.neighbours[field]
    shapes: list[Shape] = [Polygon(layout.outlines[other], _BLUE, opacity=0.2) for other in others]
    shapes += marks.selected(layout, field)
    for other in others:
        shapes += _spoke((layout.near(field, 0, -10), layout.near(other, 0, -10)), layout.scale)
    shapes += [marks.name_tag(layout, each) for each in (field, *others)]
    return Overlay(shapes, words=[sight.say("map.neighbours.of", field=field, others=others)])


def _edge(ends: tuple[Point, Point], scale: float) -> list[Shape]:
    return [Line(ends, _INK, 3 * scale)]


def _node(at: Point, scale: float) -> Shape:
    return Circle(at, 8 * scale, _WHITE, _INK, 3.5 * scale)


def _spoke(ends: tuple[Point, Point], scale: float) -> list[Shape]:
    return [
        Line(ends, _WHITE, 10 * scale),
        Line(ends, _BLUE, 6 * scale, dash=(0.1, 10 * scale)),
        Circle(ends[1], 9 * scale, _BLUE, _WHITE, 3 * scale),
    ]
