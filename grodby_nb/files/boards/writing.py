"""A board's plain data as the text of a TOML file."""

import json
import re
from collections.abc import Mapping
from typing import Any


def as_toml(data: Mapping[str, Any]) -> str:
    parts = [_lines({key: value for key, value in data.items() if key not in ("fields", "scenery")})]
    for field, values in data["fields"].items():
        key = field if re.fullmatch(r"[A-Za-z0-9_-]+", field) else _value(field)
        parts.append(f"[fields.{key}]\n{_lines(values)}")
    parts += [f"[[scenery]]\n{_lines(item)}" for item in data.get("scenery", ())]
    return "\n".join(parts)


def _lines(values: Mapping[str, Any]) -> str:
    def written(key: str, value: Any) -> str:
        if key in ("shape", "points"):
            value = " ".join(f"{_value(x)},{_value(y)}" for x, y in value)
        return f"{key} = {_value(value)}\n"

    return "".join(written(key, value) for key, value in values.items())


def _value(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    # TOML's strings are JSON's, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
