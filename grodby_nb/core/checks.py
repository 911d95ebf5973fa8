"""Checks of plain data from files and callers. Each error says where the fault is."""

import math
import re
import reprlib
from collections.abc import Collection, Mapping, Sequence
from numbers import Integral
from typing import Any

from grodby_nb.core.errors import InvalidData
from grodby_nb.core.spelling import fold, nearest

_LISTED_CHOICES = 12


def wrong(where: str, expected: str, value: object) -> InvalidData:
    found = "it is missing" if value is None else f"found {reprlib.repr(value)}"
    return InvalidData(f"{where} must be {expected}, but {found}.")


def one_of(value: object, choices: Collection[str], where: str) -> str:
    """The choice that `value` spells."""
    if isinstance(value, str):
        if value in choices:
            return value
        for choice in choices:
            if fold(choice) == fold(value):
                return choice
    expected = f"one of {', '.join(choices)}" if len(choices) <= _LISTED_CHOICES else "a known name"
    error = wrong(where, expected, value)
    guess = nearest(value, choices) if isinstance(value, str) else None
    raise InvalidData(f"{error} Did you mean {guess!r}?") if guess else error


def mapping(value: object, where: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise wrong(where, "a table of keys and values", value)
    return value


def table(value: object, keys: Collection[str], where: str) -> dict[str, Any]:
    """A mapping that has only known keys, respelled as in `keys`."""
    result: dict[str, Any] = {}
    for key, item in mapping(value, where).items():
        known = one_of(str(key), keys, f"A key in {where}")
        if known in result:
            raise InvalidData(f"{where} gives {known!r} twice.")
        result[known] = item
    return result


def given(value: object, keys: Collection[str], where: str) -> dict[str, Any]:
    """Like `table`, but a key whose value is None counts as left out."""
    return {key: item for key, item in table(value, keys, where).items() if item is not None}


def items(value: object, where: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise wrong(where, "a list", value)
    return value


def whole(value: object, where: str, least: int = 0, most: int = 1_000_000) -> int:
    """Takes digits in quotes too, and numpy's integers."""
    number = int(value) if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", value) else value
    if isinstance(number, bool) or not isinstance(number, Integral) or not least <= int(number) <= most:
        raise wrong(where, f"a whole number from {least} to {most}", value)
    return int(number)


def flag(value: object, where: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(where, "true or false", value)
    return value


def words(value: object, where: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong(where, "some text", value)
    return value.strip()


def point(value: Any, where: str) -> tuple[float, float]:
    try:
        x, y = (float(part) for part in (value.split(",") if isinstance(value, str) else value))
    except (TypeError, ValueError, OverflowError):
        raise wrong(where, "two numbers, x and y", value) from None
    if not (math.isfinite(x) and math.isfinite(y)):
        raise wrong(where, "two finite numbers", value)
    return x, y


def points(value: Any, where: str, least: int) -> tuple[tuple[float, float], ...]:
    """Points given as pairs, or as the text "x,y x,y …"."""
    if isinstance(value, str):
        value = ",".join(part.strip() for part in value.split(",")).split()
    found = tuple(point(pair, f"A point in {where}") for pair in items(value, where))
    if len(found) < least:
        raise wrong(where, f"at least {least} points", value)
    return found
