"""Reads a board to its end, keeping what is right and noting each thing that is wrong."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import networkx as nx

from grodby_nb.contract.tools import BoardFormat, FieldKey, Mistake, error, warning
from grodby_nb.core import board, checks
from grodby_nb.core.board import FIELD_KEYS, TOP_KEYS, field_id
from grodby_nb.core.data_files import locate, read_toml
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, fold, meant, nearest

# `error` or `warning`.
_Level = Callable[..., Mistake]
_LISTED_CHOICES = 12
# Looking for the nearest word is slow on a large board.
_MOST_GUESSES = 100


def data_of(source: object, board_format: BoardFormat) -> Mapping[str, Any]:
    """The plain data of anything that `board=` takes."""
    if not isinstance(source, nx.Graph):
        data = source if isinstance(source, Mapping) else read_toml(locate(board_format.folder, source))
        board.check_size(sum(len(part) for part in data.values() if isinstance(part, Mapping)))
        return data
    source = board.plain_copy(source, [key.name for key in board_format.keys])
    # A graph's nodes may carry the user's own attributes too.
    keys = (*FIELD_KEYS, *(key.name for key in board_format.keys))
    ids = board.field_ids(source)
    fields = {
        ids[node]: {
            **({"name": node} if isinstance(node, str) else {}),
            **{key: value for key, value in given.items() if key in keys},
            "neighbours": [ids[other] for other in source[node] if other != node],
        }
        for node, given in source.nodes(data=True)
    }
    return {**{key: value for key, value in source.graph.items() if key in TOP_KEYS}, "fields": fields}


class Reading:
    """`graph` has the values that were right, and `lists` each field's own list of neighbours."""

    def __init__(self, data: Mapping[str, Any], board_format: BoardFormat) -> None:
        self.graph: nx.Graph[str] = nx.Graph()
        self.lists: dict[str, list[str]] = {}
        self.mistakes: list[Mistake] = []
        self._format = board_format
        top = self._table(board.with_one_fields_table(data), TOP_KEYS, None)
        self._read_top(top)
        listed = self._value(checks.mapping, top.get("fields", {}), "fields", None) or {}
        fields = {checks.as_word(field): given for field, given in listed.items()}
        self.graph.add_nodes_from(fields)
        self._by_spelling = {fold(field): field for field in fields}
        self._check_ids()
        for field, given in fields.items():
            self._read_field(field, given)

    def _read_top(self, top: dict[str, Any]) -> None:
        self.graph.graph["name"] = str(top.get("name", ""))
        if "size" in top and (size := self._value(board.page_size, top["size"], "size", None)):
            self.graph.graph["size"] = size
        for given in self._value(checks.items, top.get("scenery", ()), "scenery", None) or ():
            if item := self._value(board.scenery_item, given, "scenery", None):
                self.graph.graph.setdefault("scenery", []).append(item)
                if item["kind"] == "picture" and self._format.pictures:
                    self._choice(item["name"], self._format.pictures, "picture", None, warning)

    def _check_ids(self) -> None:
        taken: dict[str, str] = {}
        for field in self.graph:
            if not (typed := fold(field_id(field))):
                self.mistakes.append(error("check.no_id", [field], id=field))
            elif (other := taken.setdefault(typed, field)) != field:
                self.mistakes.append(error("check.same_id", [other, field], one=other, other=field))

    def _read_field(self, field: str, given: object) -> None:
        node = self.graph.nodes[field]
        values = self._table(given, (*(key.name for key in self._format.keys), *FIELD_KEYS), field)
        node["name"] = " ".join(str(values.get("name") or field).split()) or field
        for key in self._format.keys:
            if value := self._rule_value(key, checks.plain(values.get(key.name)), field):
                node[key.name] = value
        for name, read in board.DRAWN_KEYS.items():
            if name in values and (value := self._value(read, values[name], name, field)):
                node[name] = value
        if "picture" in node and self._format.pictures:
            known = self._choice(node["picture"], self._format.pictures, "picture", field, warning)
            node["picture"] = known or node["picture"]
        self.lists[field] = []
        for typed in self._value(checks.items, values.get("neighbours", ()), "neighbours", field) or ():
            spelled = board.spelled_id(typed, self.graph, self._by_spelling)
            may_guess = spelled in self.graph or len(self.mistakes) < _MOST_GUESSES
            other = self._choice(spelled, self.graph.nodes if may_guess else (), "neighbours", field)
            if other == field:
                self.mistakes.append(error("check.own_neighbour", [field], field=field))
            elif other is not None:
                self.lists[field].append(other)
                self.graph.add_edge(field, other)

    def _rule_value(self, key: FieldKey, value: Any, field: str) -> Any:
        if value is None and key.takes == "one":
            self._note(error, "missing", field, key=key.name, choices=key.choices)
            return None
        if key.takes == "flag":
            return value is not None and self._value(checks.flag, value, key.name, field)
        if key.takes != "one" and not value:
            return None
        if key.takes != "several":
            return self._choice(value, key.choices, key.name, field)
        may_be_several = isinstance(value, str | list | tuple | set | frozenset)
        listed = checks.names(value, key.name) if may_be_several else [value]
        found = [known for item in listed if (known := self._choice(item, key.choices, key.name, field))]
        for twice in (choice for choice in key.choices if found.count(choice) > 1):
            self._note(error, "twice", field, key=twice)
        return list(dict.fromkeys(found))

    def _table(self, given: object, keys: Collection[str], field: str | None) -> dict[str, Any]:
        known: dict[str, Any] = {}
        for key, value in (self._value(checks.mapping, given, "fields", field) or {}).items():
            if (name := meant(str(key), keys)) is None:
                self._note(error, "unknown_key", field, key=key, advice=_advice(str(key), keys))
                # Read as the key that was meant, so that one slip is one mistake.
                if guess := slip_for(str(key), keys, checks.mapping(given, "")):
                    known.setdefault(guess, value)
                continue
            if name in known:
                self._note(error, "twice", field, key=name)
            known[name] = value
        board.make_plain(known, (*board.DRAWN_KEYS, "size", "scenery"), {})
        return known

    def _choice(
        self, value: object, choices: Collection[str], key: str, field: str | None, level: _Level = error
    ) -> str | None:
        if isinstance(value, str) and (choice := meant(value, choices)) is not None:
            return choice
        advice = _advice(str(value), choices)
        self._note(level, "unknown_value", field, key=key, value=checks.shown(value), advice=advice)
        return None

    def _value(self, read: Callable[[Any, str], Any], value: object, key: str, field: str | None) -> Any:
        try:
            return read(value, f"`{key}`")
        except InvalidData as fault:
            form = Message(f"check.form.{'flag' if read is checks.flag else key}")
            if key == "scenery":
                form = Message("check.form.scenery", reason=fault)
            self._note(error, "bad_value", field, key=key, value=checks.shown(value), form=form)
            return None

    def _note(self, level: _Level, code: str, field: str | None, **facts: Any) -> None:
        place = Message("check.the_board") if field is None else Message("check.the_field", id=field)
        self.mistakes.append(level(f"check.{code}", [] if field is None else [field], place=place, **facts))


def slip_for(key: str, keys: Collection[str], present: Iterable[object]) -> str | None:
    """The one of `keys`, not yet `present`, that `key` is taken for. It is acted on, so must be close."""
    return nearest(key, set(keys) - {fold(str(each)) for each in present}, likeness=0.8)


def _advice(typed: str, choices: Collection[str]) -> Message:
    if guess := nearest(typed, choices):
        return Message("check.did_you_mean", guess=guess)
    if 0 < len(choices) <= _LISTED_CHOICES:
        return Message("check.choose", choices=list(choices))
    return Message("check.see_the_manual")
