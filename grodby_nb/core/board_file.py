"""Boards as plain data, which is how a TOML file holds them."""

from collections.abc import Collection, Mapping
from typing import Any

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.spelling import fold

TOP_KEYS = ("name", "size", "fields", "scenery")
FIELD_KEYS = ("name", "neighbours", "shape", "at", "picture")


def graph_from_data(data: object, rule_keys: Collection[str]) -> "nx.Graph[str]":
    """`rule_keys` are the keys of a field that the ruleset reads."""
    top = checks.table(with_one_fields_table(checks.mapping(data, "the board")), TOP_KEYS, "the board")
    listed = checks.mapping(top.pop("fields", None), "The board's `fields`")
    fields = {str(field): given for field, given in listed.items()}
    if len(fields) < len(listed):
        raise InvalidData("Two keys in the board's `fields` collide: they read the same as text.")
    graph: nx.Graph[str] = nx.Graph(**top)
    borders = {}
    for field, given in fields.items():
        attributes = checks.table(given, (*rule_keys, *FIELD_KEYS), f"the field {field}")
        borders[field] = checks.items(attributes.pop("neighbours", ()), f"The neighbours of {field}")
        if isinstance(attributes.get("picture"), str):
            attributes["picture"] = fold(attributes["picture"])
        graph.add_node(field, **attributes)
    for field, neighbours in borders.items():
        for neighbour in neighbours:
            other = checks.one_of(str(neighbour).strip(), fields, f"A neighbour of {field}")
            if other == field:
                raise InvalidData(f"The field {field} lists itself as a neighbour.")
            graph.add_edge(field, other)
    return graph


def with_one_fields_table(data: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """To TOML, `[fields.a]` and `[Fields.b]` lie in different tables."""
    tables = {key: v for key, v in data.items() if fold(str(key)) == "fields" and isinstance(v, Mapping)}
    fields = {field: given for table in tables.values() for field, given in table.items()}
    if len(tables) < 2 or len(fields) < sum(map(len, tables.values())):
        return data
    return {**{key: value for key, value in data.items() if key not in tables}, "fields": fields}
