"""A board: a frozen networkx graph of fields, with quick tables built from it."""

import re
from collections.abc import Hashable, Mapping
from copy import deepcopy
from typing import Any

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.spelling import fold

# Each kind of scenery, and the fewest points that draw it.
SCENERY = {"water": 3, "road": 2, "railway": 2, "picture": 1, "label": 1}


class Board:
    """Any connected graph. Nodes may carry `name`, `shape`, `at` and `picture`; rulesets read the rest."""

    def __init__(self, source: "nx.Graph[Any]") -> None:
        self.graph: nx.Graph[str] = nx.freeze(_tidy_copy(source))
        self.fields: tuple[str, ...] = tuple(self.graph)
        order = {field: index for index, field in enumerate(self.fields)}
        self.neighbours: dict[str, tuple[str, ...]] = {
            field: tuple(sorted(self.graph[field], key=order.__getitem__)) for field in self.fields
        }
        self.names: dict[str, str] = {field: self.graph.nodes[field]["name"] for field in self.fields}
        self._by_id = {fold(field): field for field in self.fields}
        self._by_name: dict[str, list[str]] = {}
        for field, name in self.names.items():
            self._by_name.setdefault(fold(name), []).append(field)

    def matches(self, text: str) -> list[str]:
        """The fields that `text` may mean. An id wins over a shown name."""
        key = fold(text)
        return [self._by_id[key]] if key in self._by_id else self._by_name.get(key, [])

    def field(self, value: object, where: str) -> str:
        """The one field that `value` means: an id, a shown name or a node of the user's graph."""
        if value is None:
            raise checks.wrong(where, "a field", value)
        text = value if isinstance(value, str) else field_id(value)
        found = self.matches(text) or self.matches(field_id(text))
        if len(found) > 1:
            raise InvalidData(f"{where}: {text!r} could be {' or '.join(found)}.")
        return found[0] if found else checks.one_of(text, self.fields, where)


def field_id(node: object) -> str:
    """A word for a node that is the same in every process: (0, -1) is `0_m1`."""
    if isinstance(node, str):
        return node if re.fullmatch(r"\w+", node) else re.sub(r"[\W_]+", "_", fold(node)).strip("_")
    if isinstance(node, tuple | list):
        return "_".join(map(field_id, node))
    if isinstance(node, frozenset):
        return "_".join(sorted(map(field_id, node)))
    if " at 0x" in str(node):
        raise InvalidData(f"The node {node!r} has no stable name. Use text, numbers or tuples as nodes.")
    return field_id(re.sub(r"^-", "m", str(node)))


def _tidy_copy(source: "nx.Graph[Any]") -> "nx.Graph[str]":
    if source.is_directed():
        raise InvalidData("A board must be an undirected graph. Use graph.to_undirected().")
    if not source:
        raise InvalidData("The board has no fields.")
    ids = _ids(source)
    graph: nx.Graph[str] = nx.Graph(**_drawing(source.graph))
    for node, attributes in source.nodes(data=True):
        graph.add_node(ids[node])
        graph.nodes[ids[node]].update(_attributes(node, ids[node], attributes))
    graph.add_edges_from((ids[one], ids[other]) for one, other in source.edges() if one != other)
    if not nx.is_connected(graph):
        mainland = max(nx.connected_components(graph), key=len)
        apart = ", ".join([field for field in graph if field not in mainland][:10])
        raise InvalidData(f"The board is not connected: nobody can reach {apart}.")
    return graph


def _ids(source: "nx.Graph[Any]") -> dict[Hashable, str]:
    ids = {node: field_id(node) for node in source}
    taken: dict[str, Hashable] = {}
    for node, field in ids.items():
        if not field:
            raise InvalidData(f"The node {node!r} needs a letter or a digit in its name.")
        if (other := taken.setdefault(fold(field), node)) is not node:
            raise InvalidData(f"The nodes {other!r} and {node!r} collide: both get the id {fold(field)!r}.")
    return ids


def _attributes(node: Hashable, field: str, given: Mapping[str, Any]) -> dict[str, Any]:
    tidy = {key: deepcopy(v) if isinstance(v, list | dict | set) else v for key, v in given.items()}
    fallback = node if isinstance(node, str) else field
    tidy["name"] = " ".join(str(given.get("name") or fallback).split()) or field
    if "shape" in given:
        tidy["shape"] = checks.points(given["shape"], f"The shape of {field}", least=3)
    if "at" in given:
        tidy["at"] = checks.point(given["at"], f"`at` of {field}")
    if "picture" in given:
        tidy["picture"] = checks.words(given["picture"], f"The picture of {field}")
    return tidy


def _drawing(given: Mapping[str, Any]) -> dict[str, Any]:
    tidy: dict[str, Any] = {"name": str(given.get("name", ""))}
    if "size" in given:
        tidy["size"] = checks.point(given["size"], "The board's size")
        if min(tidy["size"]) <= 0:
            raise checks.wrong("The board's size", "above zero", given["size"])
    if "scenery" in given:
        tidy["scenery"] = tuple(
            scenery_item(item, f"scenery number {number}")
            for number, item in enumerate(checks.items(given["scenery"], "The scenery"), start=1)
        )
    return tidy


def scenery_item(given: object, where: str) -> dict[str, Any]:
    item = checks.table(given, ("kind", "points", "name"), where)
    item["kind"] = checks.one_of(item.get("kind"), SCENERY, f"The kind of {where}")
    item["points"] = checks.points(item.get("points"), f"the points of {where}", SCENERY[item["kind"]])
    if "name" in item or item["kind"] in ("picture", "label"):
        item["name"] = checks.words(item.get("name"), f"The name of {where}")
    return item
