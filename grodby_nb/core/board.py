"""A board: a frozen networkx graph of fields, and the plain data that files and records hold it as."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from operator import methodcaller
from typing import Any

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.board_graph import BoardGraph
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, fold

# Each kind of scenery, and the fewest points that draw it.
SCENERY = {"water": 3, "road": 2, "railway": 2, "picture": 1, "label": 1}
TOP_KEYS = ("name", "size", "fields", "scenery")
# The keys that draw a field, each with its check.
DRAWN_KEYS: dict[str, Callable[[Any, checks.Words], Any]] = {
    "shape": partial(checks.points, least=3),
    "at": checks.point,
    "picture": checks.words,
}
FIELD_KEYS = ("name", "neighbours", *DRAWN_KEYS)
MAX_FIELDS = 10_000
MAX_NEIGHBOURS = 200_000
MAX_POINTS = 100_000
MAX_SCENERY = 2_000
MAX_NAME = 500
BOARD = Message("place.board")


class Board:
    """Any connected graph. Nodes may carry `name`, `shape`, `at` and `picture`; rulesets read the rest."""

    def __init__(self, source: "nx.Graph[Any]") -> None:
        self.graph: nx.Graph[str] = nx.freeze(_tidy_copy(source))
        self.fields: tuple[str, ...] = tuple(self.graph)
        order = {field: index for index, field in enumerate(self.fields)}
        self.neighbours: dict[str, tuple[str, ...]] = {
            field: tuple(sorted(self.graph[field], key=order.__getitem__)) for field in self.fields
        }
        self.names: dict[str, str] = dict(self.graph.nodes(data="name"))
        self._by_id = {fold(field): field for field in self.fields}
        self._by_name: dict[str, list[str]] = {}
        for field, name in self.names.items():
            self._by_name.setdefault(fold(name), []).append(field)

    def matches(self, text: str) -> list[str]:
        """The fields that `text` may mean. An id wins over a shown name."""
        key = fold(text)
        return [self._by_id[key]] if key in self._by_id else self._by_name.get(key, [])

    def field(self, value: object, where: checks.Words) -> str:
        """The one field that `value` means: an id, a shown name or a node of the user's graph."""
        if value is None or isinstance(value, bool | Mapping):
            raise checks.wrong(where, Message("expected.field"), value)
        text = value if isinstance(value, str) else field_id(value)
        found = self.matches(text) or self.matches(field_id(text))
        if len(found) > 1:
            raise InvalidData(Message("bad.board.ambiguous", where=where, word=text, fields=found))
        return (
            found[0]
            if found
            else checks.one_of(value if isinstance(value, list) else text, self.fields, where)
        )


def field_id(node: object) -> str:
    """A word for a node that is the same in every process: (0, -1) is `0_m1`."""
    if isinstance(node, str):
        return node if re.fullmatch(r"\w+", node) else re.sub(r"[\W_]+", "_", fold(node)).strip("_")
    if isinstance(node, tuple | list):
        return "_".join(map(field_id, node))
    if isinstance(node, frozenset):
        return "_".join(sorted(map(field_id, node)))
    if isinstance(node, float) and node.is_integer():
        return field_id(int(node))
    if " at 0x" in str(node):
        raise InvalidData(Message("bad.board.unstable", node=str(node)))
    return field_id(re.sub(r"^-", "m", str(node)))


def of_field(key: str, field: object) -> Message:
    """Where a field's value stands, for an error."""
    return checks.part(key, Message("place.field", field=str(field)))


def check_size(fields: int, neighbours: int = 0) -> None:
    checks.check_limit(fields, MAX_FIELDS, Message("limit.fields"))
    checks.check_limit(neighbours, MAX_NEIGHBOURS, Message("limit.neighbours"))


def plain_copy(source: "nx.Graph[Any]", rule_keys: Collection[str]) -> "nx.Graph[Any]":
    """A copy in which the keys that a game reads have plain values, and empty cells are left out."""
    check_size(len(source), 2 * source.number_of_edges())
    graph = nx.Graph(source) if isinstance(source, BoardGraph) else source.copy()
    keys = (*FIELD_KEYS, *rule_keys)
    # networkx's readers of GraphML and GEXF keep a file's defaults apart from its nodes.
    defaults = graph.graph.get("node_default", {})
    for _, attributes in graph.nodes(data=True):
        make_plain(attributes, keys, defaults)
    make_plain(graph.graph, ("name", "size", "scenery"), {})
    if isinstance(scenery := graph.graph.get("scenery"), str):
        with suppress(ValueError, RecursionError):
            graph.graph["scenery"] = json.loads(scenery)
    return graph


def make_plain(attributes: dict[str, Any], keys: Collection[str], defaults: Mapping[str, Any]) -> None:
    """An empty cell counts as one that was left out."""
    for key in keys:
        value = checks.plain(attributes.get(key, defaults.get(key)))
        if value is None or (isinstance(value, str) and value.strip() in ("", "<NA>", "nan")):
            attributes.pop(key, None)
        else:
            attributes[key] = value


def _tidy_copy(source: "nx.Graph[Any]") -> "nx.Graph[str]":
    if source.is_directed():
        raise InvalidData(Message("bad.board.directed"))
    if not source:
        raise InvalidData(Message("bad.board.no_fields"))
    ids = field_ids(source)
    graph: nx.Graph[str] = nx.Graph(**_drawing(source.graph))
    for node, attributes in source.nodes(data=True):
        graph.add_nodes_from([(ids[node], _attributes(node, ids[node], attributes))])
    graph.add_edges_from((ids[one], ids[other]) for one, other in source.edges() if one != other)
    drawn = [shape for _, shape in graph.nodes(data="shape", default=())]
    drawn += [item["points"] for item in graph.graph.get("scenery", ())]
    checks.check_limit(sum(map(len, drawn)), MAX_POINTS, Message("limit.points"))
    if not nx.is_connected(graph):
        mainland = max(nx.connected_components(graph), key=len)
        apart = ", ".join([field for field in graph if field not in mainland][:10])
        raise InvalidData(Message("bad.board.apart", fields=apart))
    return graph


def field_ids(source: "nx.Graph[Any]") -> dict[Hashable, str]:
    ids = {node: field_id(node) for node in source}
    taken: dict[str, Hashable] = {}
    for node, field in ids.items():
        if not field:
            raise InvalidData(Message("bad.board.no_id", node=checks.shown(node)))
        if (other := taken.setdefault(fold(field), node)) is not node:
            raise InvalidData(Message("bad.board.collide", nodes=[repr(other), repr(node)], id=fold(field)))
    return ids


def _attributes(node: Hashable, field: str, given: Mapping[str, Any]) -> dict[str, Any]:
    tidy = {key: deepcopy(v) if isinstance(v, list | dict | set) else v for key, v in given.items()}
    fallback = node if isinstance(node, str) else field
    tidy["name"] = " ".join(unicodedata.normalize("NFC", str(given.get("name") or fallback)).split()) or field
    checks.check_limit(len(tidy["name"]), MAX_NAME, Message("limit.name"))
    drawn = {key: read(given[key], of_field(key, field)) for key, read in DRAWN_KEYS.items() if key in given}
    return tidy | drawn


def _drawing(given: Mapping[str, Any]) -> dict[str, Any]:
    tidy: dict[str, Any] = {"name": str(given.get("name", ""))}
    checks.check_limit(len(tidy["name"]), MAX_NAME, Message("limit.name"))
    if "size" in given:
        tidy["size"] = page_size(given["size"], checks.part("size", BOARD))
    if "scenery" in given:
        listed = checks.items(given["scenery"], "`scenery`")
        checks.check_limit(len(listed), MAX_SCENERY, Message("limit.scenery"))
        numbered = enumerate(listed, start=1)
        tidy["scenery"] = tuple(scenery_item(item, checks.numbered(n, "`scenery`")) for n, item in numbered)
    return tidy


def page_size(given: object, where: checks.Words) -> tuple[float, float]:
    size = checks.point(given, where)
    if min(size) <= 0:
        raise checks.wrong(where, Message("expected.above_zero"), given)
    return size


def scenery_item(given: object, where: checks.Words) -> dict[str, Any]:
    item = checks.table(given, ("kind", "points", "name"), where)
    item["kind"] = checks.one_of(item.get("kind"), SCENERY, checks.part("kind", where))
    item["points"] = checks.points(item.get("points"), checks.part("points", where), SCENERY[item["kind"]])
    if "name" in item or item["kind"] in ("picture", "label"):
        item["name"] = checks.words(item.get("name"), checks.part("name", where))
        checks.check_limit(len(item["name"]), MAX_NAME, Message("limit.name"))
    return item


def graph_from_data(data: object, rule_keys: Collection[str]) -> "nx.Graph[str]":
    """`rule_keys` are the keys of a field that the ruleset reads."""
    top = checks.table(with_one_fields_table(checks.mapping(data, BOARD)), TOP_KEYS, BOARD)
    listed = checks.mapping(top.pop("fields", None), checks.part("fields", BOARD))
    check_size(len(listed))
    fields = {checks.as_word(field): given for field, given in listed.items()}
    if len(fields) < len(listed):
        raise InvalidData(Message("bad.board.same_keys"))
    graph: nx.Graph[str] = nx.Graph(**top)
    borders = {}
    for field, given in fields.items():
        attributes = checks.table(given, (*rule_keys, *FIELD_KEYS), Message("place.field", field=field))
        borders[field] = checks.items(attributes.pop("neighbours", ()), of_field("neighbours", field))
        if isinstance(attributes.get("picture"), str):
            attributes["picture"] = fold(attributes["picture"])
        graph.add_node(field, **attributes)
    check_size(0, sum(map(len, borders.values())))
    by_spelling = {fold(field): field for field in fields}
    for field, neighbours in borders.items():
        for neighbour in neighbours:
            typed = spelled_id(neighbour, fields, by_spelling)
            other = checks.one_of(typed, fields, Message("place.neighbour", field=field))
            if other == field:
                raise InvalidData(Message("bad.board.own_neighbour", field=field))
            graph.add_edge(field, other)
    return graph


def spelled_id(typed: object, fields: Collection[str], by_spelling: Mapping[str, str]) -> str:
    """The id that `typed` spells, if any, found without a search through a large board."""
    text = checks.as_word(typed).strip()
    return text if text in fields else by_spelling.get(fold(text), text)


def with_one_fields_table(data: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """To TOML, `[fields.a]` and `[Fields.b]` lie in different tables."""
    tables = {key: v for key, v in data.items() if fold(str(key)) == "fields" and isinstance(v, Mapping)}
    fields = {field: given for table in tables.values() for field, given in table.items()}
    if len(tables) < 2 or len(fields) < sum(map(len, tables.values())):
        return data
    return {**{key: value for key, value in data.items() if key not in tables}, "fields": fields}


def board_as_record(board: Board) -> dict[str, Any]:
    fields = [
        {"id": field, "neighbours": list(board.graph[field]), "attributes": _jsonable(attributes)}
        for field, attributes in board.graph.nodes(data=True)
    ]
    return {**_jsonable(board.graph.graph), "fields": fields}


def graph_from_record(data: object) -> "nx.Graph[str]":
    top = checks.table(data, TOP_KEYS, "`board`")
    listed = checks.items(top.pop("fields", None), checks.part("fields", BOARD))
    check_size(len(listed))
    graph: nx.Graph[str] = nx.Graph(**top)
    borders = {}
    for number, given in enumerate(listed, start=1):
        where = checks.numbered(number, "`fields`")
        entry = checks.table(given, ("id", "neighbours", "attributes"), where)
        field = checks.words(entry.get("id"), checks.part("id", where))
        if field in graph:
            raise InvalidData(Message("bad.board.twice", field=field))
        graph.add_node(field)
        graph.nodes[field].update(checks.mapping(entry.get("attributes"), of_field("attributes", field)))
        borders[field] = checks.items(entry.get("neighbours"), of_field("neighbours", field))
    check_size(0, sum(map(len, borders.values())))
    for field, neighbours in borders.items():
        for neighbour in neighbours:
            if not isinstance(neighbour, str) or neighbour not in graph:
                where = Message("place.neighbour", field=field)
                raise checks.wrong(where, Message("expected.field"), neighbour)
            graph.add_edge(field, neighbour)
    return graph


def _jsonable(attributes: Mapping[Any, Any]) -> dict[str, Any]:
    """Leaves out what JSON cannot hold. Sorted, so that a loaded game is saved as the same text."""
    kept = {}
    for key, value in attributes.items():
        if isinstance(key, str):
            with suppress(AttributeError, TypeError, ValueError, RecursionError):
                kept[key] = json.loads(json.dumps(value, allow_nan=False, default=methodcaller("tolist")))
    return dict(sorted(kept.items()))
