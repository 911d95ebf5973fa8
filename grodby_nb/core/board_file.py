"""Boards as plain data, which is how a TOML file holds them."""

from collections.abc import Collection

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData

_FIELD_KEYS = ("name", "neighbours", "shape", "at", "picture")


def graph_from_data(data: object, rule_keys: Collection[str]) -> "nx.Graph[str]":
    """`rule_keys` are the keys of a field that the ruleset reads."""
    top = checks.table(data, ("name", "size", "fields", "scenery"), "the board")
    listed = checks.mapping(top.pop("fields", None), "The board's `fields`")
    fields = {str(field): given for field, given in listed.items()}
    if len(fields) < len(listed):
        raise InvalidData("Two keys in the board's `fields` collide: they read the same as text.")
    graph: nx.Graph[str] = nx.Graph(**top)
    borders = {}
    for field, given in fields.items():
        attributes = checks.table(given, (*rule_keys, *_FIELD_KEYS), f"the field {field}")
        borders[field] = checks.items(attributes.pop("neighbours", ()), f"The neighbours of {field}")
        graph.add_node(field, **attributes)
    for field, neighbours in borders.items():
        for neighbour in neighbours:
            other = checks.one_of(str(neighbour).strip(), fields, f"A neighbour of {field}")
            if other == field:
                raise InvalidData(f"The field {field} lists itself as a neighbour.")
            graph.add_edge(field, other)
    return graph
