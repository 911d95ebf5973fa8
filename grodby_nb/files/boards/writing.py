"""Writes a board into the text of the file that it came from, changing only what has changed."""

import re
import tomllib
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.items import Array, Comment, Table

from grodby_nb.contract.tools import BoardFormat
from grodby_nb.core.board import scenery_item
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import fold
from grodby_nb.files.boards.reading import Reading, slip_for


def as_toml(
    data: Mapping[str, Any], source: str, board_format: BoardFormat, drop_unread: bool = False
) -> str:
    """The comments of `source` stay, as do unknown keys and wrong values, unless `drop_unread`."""
    old = Reading(tomllib.loads(source), board_format)
    # A key that is added after a last line with no line break would join that line.
    document = tomlkit.parse(source if source.endswith("\n") else source + "\n")
    if not _is_plain(document):
        document = _laid_out_afresh(source)
    _respell(document, old.graph.graph)
    top = {key: data[key] for key in ("name", "size") if key in data}
    if drop_unread:
        _keep_only(document, (*top, "fields", "scenery"))
    _update(document, {} if drop_unread else {key: old.graph.graph.get(key) for key in top}, top)
    tables = _tables_of_fields(document)
    holders = {field: table for table in tables for field in table}
    for field in holders.keys() - data["fields"].keys():
        _remove_field(holders[field], field)
    for field, values in data["fields"].items():
        holder = holders.get(field, tables[-1])
        if not isinstance(table := holder.get(field), Mapping):
            holder[field] = {key: _written(key, value) for key, value in values.items()}
            continue
        known = {**old.graph.nodes.get(field, {}), "neighbours": sorted(old.lists.get(field, ()))}
        _respell(table, known)
        if drop_unread:
            _keep_only(table, values)
        _update(table, {} if drop_unread else known, values)
    _update_scenery(document, data.get("scenery", ()), drop_unread)
    return document.as_string().lstrip("\n")


def _tables_of_fields(document: tomlkit.TOMLDocument) -> list[Any]:
    """One for each unbroken run of fields in the text."""
    return [v for key, v in document.body if key and fold(key.key) == "fields" and isinstance(v, Mapping)]


def _is_plain(document: tomlkit.TOMLDocument) -> bool:
    """Whether each field stands in one place. tomlkit cannot safely change one that is scattered."""
    tables = _tables_of_fields(document)
    fields = [key for table in tables for key, _ in table.value.body if key]
    keys = [*fields, *(key for key, _ in document.body if key)]
    return bool(tables) and len(fields) == len(set(fields)) and not any(key.is_dotted() for key in keys)


def _laid_out_afresh(source: str) -> tomlkit.TOMLDocument:
    """The same keys in plain tables, with all comments at the top."""
    data = tomllib.loads(source)
    _respell(data, ["fields"])
    document = tomlkit.parse("".join(f"{line}\n" for line in re.findall("#.*", source)) + tomlkit.dumps(data))
    if not _tables_of_fields(document):
        document["fields"] = tomlkit.table(is_super_table=True)
    return document


def _respell(table: Any, keys: Collection[str]) -> None:
    """Mends a slip such as `neighbors`, which the editor has read as the key that was meant."""
    for key in list(table):
        if fold(key) not in keys and (meant := slip_for(key, keys, table)):
            table[meant] = table.pop(key)


def _update(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    spelled = {fold(key): key for key in table}
    for name in {**old, **new}:
        key = spelled.get(fold(name), name)
        if name not in new:
            table.pop(key, None)
        elif new[name] == old.get(name):
            continue
        elif isinstance(listed := table.get(key), Array) and name not in ("shape", "points", "at", "size"):
            # Changed in place, since a list of several lines may hold comments.
            for index, item in reversed(list(enumerate(listed))):
                if item not in new[name] or item in listed[:index]:
                    del listed[index]
            listed.extend([item for item in new[name] if item not in listed])
        else:
            table[key] = _written(name, new[name])


def _update_scenery(document: Any, scenery: Collection[Mapping[str, Any]], drop_unread: bool) -> None:
    """The editor keeps the items that it can read, in order. It may have scaled them."""
    key = next((key for key in document if fold(key) == "scenery"), "scenery")
    if not isinstance(listed := document.get(key), list):
        if scenery:
            document[key] = [{name: _written(name, v) for name, v in item.items()} for item in scenery]
        elif drop_unread:
            document.pop(key, None)
        return
    readable = {}
    for index, item in enumerate(listed):
        with suppress(InvalidData):
            readable[index] = scenery_item(item.unwrap(), key)
    for (index, old), new in zip(readable.items(), scenery, strict=False):
        _update(listed[index], old, new)
    for index in reversed(range(len(listed))):
        if drop_unread and index not in readable:
            del listed[index]


def _keep_only(table: Any, keys: Collection[str]) -> None:
    wanted = set(map(fold, keys))
    for key in list(table):
        if fold(key) not in wanted:
            del table[key]
        elif fold(key) != "fields":
            # A second spelling of the same key goes too.
            wanted.remove(fold(key))


def _remove_field(holder: Any, field: str) -> None:
    """To TOML, the comments above the next field are the end of this one, so they are left in its place."""
    body = holder[field].value.body if isinstance(holder[field], Table) else []
    if comments := "".join(item.as_string() for _, item in body if isinstance(item, Comment)):
        # A super table that holds only white space is written with no heading.
        holder[field] = tomlkit.table(is_super_table=True).add(tomlkit.ws(comments))
    else:
        del holder[field]


def _written(key: str, value: Any) -> Any:
    if key in ("shape", "points"):
        return " ".join("{},{}".format(*_written("at", point)) for point in value)
    if key in ("at", "size"):
        return [int(part) if part == int(part) else part for part in value]
    return value
