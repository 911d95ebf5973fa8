"""What networkx gives, read as values, paths and groups of a board's fields, and drawn with a legend."""

import math
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple

import networkx as nx
from networkx.classes.coreviews import AtlasView
from networkx.classes.reportviews import NodeDataView

from grodby_nb.contract.presenter import LayerDrawing, covered
from grodby_nb.core import checks
from grodby_nb.core.board import Board, field_id
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, Translator
from grodby_nb.draw import diagram
from grodby_nb.draw.caption import LegendEntry
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.shapes import WHITE, Scene, Shape

# A generator such as `all_simple_paths` may be all but endless.
MOST_LINES, MOST_ITEMS = 2_000, 200_000
_MOST_IN_LEGEND = 12
_SIGN = ((-22, -3), (22, -3))
# The name that the user gave it, if any, and its fields.
_Named = tuple[str, list[str]]


class GraphResults(NamedTuple):
    """A key of `values` is one field, or the two of an edge. What was not asked for is None."""

    values: dict[tuple[str, ...], float] | None = None
    paths: list[_Named] | None = None
    groups: list[_Named] | None = None


def read(board: Board, values: Any, paths: Any, groups: Any) -> GraphResults:
    if isinstance(paths, nx.Graph):
        paths = paths.edges()
    elif isinstance(paths, Mapping) and all(_is_field(board, end) for end in paths.values()):
        # A matching, or each field's predecessor.
        paths = paths.items()
    if isinstance(groups, NodeDataView):
        groups = dict(groups)
    return GraphResults(
        None if values is None else _values(board, values),
        None if paths is None else _lists(board, paths, "`paths`"),
        None if groups is None else _lists(board, _by_label(groups), "`groups`"),
    )


def _values(board: Board, given: Any) -> dict[tuple[str, ...], float]:
    """From a dict, a pandas Series, pairs as in `G.degree`, triples as in `G.edges(data=…)`, or a flow."""
    where, values = "`values`", {}
    # Distances between all pairs look like a flow, but include each field's to itself.
    if isinstance(given, dict) and all(
        isinstance(row, dict) and one not in row for one, row in given.items()
    ):
        given = ((one, other, number) for one, row in given.items() for other, number in row.items())
    for item in _items(given.items() if hasattr(given, "items") else given, where, MOST_ITEMS):
        if not isinstance(item, tuple | list) or len(item) not in (2, 3):
            raise checks.wrong(where, Message("map.expected.values"), item)
        key = item[0] if len(item) == 2 else item[:2]
        # A third part is the key of an edge in a multigraph.
        ends = [key] if _is_field(board, key) else list(key)[:2]
        fields = tuple(_field(board, end, where) for end in ends)
        if (number := _number(item[-1], checks.part(", ".join(fields), where))) is not None:
            values[fields] = number
    return values


def _number(value: object, where: Message) -> float | None:
    if (plain := checks.plain(value)) is None:
        return None
    try:
        number = plain.__float__()
    except (AttributeError, OverflowError):
        raise checks.wrong(where, Message("map.expected.number"), value) from None
    return None if math.isnan(number) else number


def _by_label(groups: Any) -> Any:
    """`{field: label}`, as from `greedy_color`, turned into `{label: fields}`."""
    if not hasattr(groups, "items") or any(_is_several(label) for _, label in groups.items()):
        return groups
    members: dict[Any, list[Any]] = {}
    for field, label in groups.items():
        if checks.plain(label) is not None:
            members.setdefault(label, []).append(field)
    return members


def _lists(board: Board, given: Any, where: str) -> list[_Named]:
    """From several lists of fields, a dict of them, or just one."""
    if isinstance(given, Mapping) and not isinstance(given, Set | AtlasView):
        named = _items(given.items(), where, MOST_LINES)
    else:
        items = [given] if isinstance(given, str) else _items(given, where, MOST_LINES)
        is_one = all(_is_field(board, item) for item in items)
        named = [("", item) for item in ([items] if is_one else items)]
    return [(str(name), _fields(board, each, where)) for name, each in named]


def _fields(board: Board, given: Any, where: str) -> list[str]:
    if isinstance(given, dict):
        raise checks.wrong(where, Message("expected.list"), given)
    items = _items(given, where, MOST_ITEMS)
    is_edge_with_data = len(items) == 3 and isinstance(items[2], dict)
    return [_field(board, item, where) for item in (items[:2] if is_edge_with_data else items)]


def _field(board: Board, given: object, where: str) -> str:
    return board.field(given, Message("map.a_field_in", where=where))


def _items(given: Any, where: str, most: int) -> list[Any]:
    if not _is_several(given):
        raise checks.wrong(where, Message("expected.list"), given)
    if len(items := list(islice(given, most + 1))) > most:
        raise InvalidData(Message("map.too_many", where=where, most=most))
    return items


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_field(board: Board, value: object) -> bool:
    """A tuple is an edge, unless it is a node of the user's own graph."""
    return bool(board.matches(field_id(value))) if isinstance(value, tuple) else not _is_several(value)


def drawn(
    board: Board, results: GraphResults, position: Scene | None, layers: list[LayerDrawing], say: Translator
) -> tuple[Scene, list[LegendEntry]]:
    """The results over the `layers`, which lie on a `position`, or else on the board alone."""
    layout, values = layout_of(board), results.values or {}
    shares = _shares(values)
    of_fields = {key[0]: key for key in values if len(key) == 1}
    fills = {field: diagram.heat_colour(shares[key]) for field, key in of_fields.items()}
    texts = {field: _figure(values[key], say) for field, key in of_fields.items()}
    if fills:
        layers = [layer._replace(veil=()) for layer in layers]
    scene = covered(position or diagram.board_alone(board, fills, texts), layers)
    legend = [] if results.values is None else _scale(board, values, shares, say)
    lines: list[Shape] = []
    for edge in sorted((key for key in values if len(key) == 2), key=values.__getitem__):
        lines += diagram.weighted_edge(diagram.spots(layout, edge), shares[edge], layout.scale)
    if results.paths is not None:
        paths = [(name, fields) for name, fields in results.paths if fields]
        are_few = 0 < len(paths) <= diagram.PATH_STYLES and any(name or len(f) != 2 for name, f in paths)
        for number, (name, fields) in enumerate(paths):
            style, shift = (number, 7 * number - 3.5 * (len(paths) - 1)) if are_few else (0, 0)
            lines += diagram.path(diagram.spots(layout, fields, shift), style, layout.scale)
            if are_few:
                steps = say("map.steps", count=len(fields) - 1)
                way = " → ".join(map(say.field, fields))
                legend.append((diagram.path(_SIGN, style), _titled(name, steps, say), [way]))
        if not are_few:
            legend.append((diagram.path(_SIGN, 0), say("map.lines", count=len(paths)), []))
    scene = scene.marked(lines)
    if results.groups is not None:
        scene = _with_groups(board, scene, results.groups, bool(fills))
        legend += _group_legend(results.groups, say)
    return scene, legend


def _shares(values: Mapping[tuple[str, ...], float]) -> dict[tuple[str, ...], float]:
    """From 0 for the least finite value to 1 for the greatest. Infinities lie at the ends."""
    finite = [value / 2 for value in values.values() if math.isfinite(value)] or [0]
    least, most = min(finite), max(finite)
    if math.isclose(least, most):
        return {key: 0.5 if math.isfinite(value) else float(value > 0) for key, value in values.items()}
    return {key: min(max((value / 2 - least) / (most - least), 0), 1) for key, value in values.items()}


def _figure(value: float, say: Translator) -> str:
    text = f"{value:.0f}" if 100 <= abs(value) < 1e8 else f"{value + 0:.{2 if abs(value) < 1 else 3}g}"
    return text.replace("inf", "∞").replace(".", say("simulate.decimal"))


def _scale(
    board: Board,
    values: Mapping[tuple[str, ...], float],
    shares: Mapping[tuple[str, ...], float],
    say: Translator,
) -> list[LegendEntry]:
    legend: list[LegendEntry] = []
    finite = sorted((key for key in values if math.isfinite(values[key])), key=values.__getitem__)
    has_edges = any(len(key) == 2 for key in values)

    def sign(share: float) -> list[Shape]:
        return (
            diagram.weighted_edge(_SIGN, share) if has_edges else diagram.swatch(diagram.heat_colour(share))
        )

    if finite and shares[finite[0]] == shares[finite[-1]]:
        legend.append((sign(0.5), say("map.all_equal", value=_figure(values[finite[0]], say)), []))
    elif finite:
        least, most = values[finite[0]], values[finite[-1]]
        for share, key in ((1, "greatest"), (0.5, "halfway"), (0, "least")):
            value = _figure(least * (1 - share) + most * share, say)
            legend.append((sign(share), say(f"map.{key}", value=value), []))
    if not has_edges and len(values) < len(board.fields):
        legend.append((diagram.swatch(WHITE), say("map.no_value"), []))
    return legend


def _with_groups(board: Board, scene: Scene, groups: list[_Named], has_values: bool) -> Scene:
    numbers: dict[str, list[int]] = {}
    for number, (_, fields) in enumerate(groups, start=1):
        for field in dict.fromkeys(fields):
            numbers.setdefault(field, []).append(number)
    layout, down = layout_of(board), -28 if has_values else -6
    badges = [
        shape for field, own in numbers.items() for shape in diagram.group_badges(layout, field, own, down)
    ]
    return scene._replace(land=diagram.group_areas(board, numbers, not has_values)).marked(top=badges)


def _group_legend(groups: list[_Named], say: Translator) -> list[LegendEntry]:
    if len(groups) > _MOST_IN_LEGEND:
        return [(diagram.badge(1), say("map.groups", count=len(groups)), [])]
    return [
        (diagram.badge(number), _titled(name, say("map.fields", count=len(set(fields))), say), [])
        for number, (name, fields) in enumerate(groups, start=1)
    ]


def _titled(name: str, text: str, say: Translator) -> str:
    return f"{say.field(name)}: {text}" if name else text
