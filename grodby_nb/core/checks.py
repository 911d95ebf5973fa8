"""Checks of plain data from files and callers. Each error says where the fault is."""

import math
import re
import reprlib
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, fold, meant, nearest

# Plain text is shown as it is in every language, so it suits a key in backticks or a name.
Words = Message | str

_MOST_POINTS = 10_000
_FARTHEST = 1_000_000_000
_LISTED_CHOICES = 12
_TRUE, _FALSE = ("true", "1", "1.0", "sand"), ("false", "0", "0.0", "falsk")


def part(key: object, where: Words) -> Message:
    """Reads "`key` in <where>"."""
    return Message("place.part", key=str(key), where=where)


def numbered(number: int, where: Words) -> Message:
    """Reads "number 3 in <where>"."""
    return Message("place.numbered", number=number, where=where)


def wrong(where: Words, expected: Words, value: object) -> InvalidData:
    if value is None:
        return InvalidData(Message("bad.missing", where=where, expected=expected))
    found = Message("expected.table") if isinstance(value, Mapping) and value else shown(value)
    return InvalidData(Message("bad.wrong", where=where, expected=expected, found=found))


@contextmanager
def explained(key: str, /, **facts: Any) -> Iterator[None]:
    """A fault inside becomes the `reason` of the text `key`, which says where it is."""
    try:
        yield
    except InvalidData as error:
        raise InvalidData(Message(key, reason=error, **facts)) from None


def shown(value: object, depth: int = 2) -> str:
    """A value much as a file has it, cut short."""
    if isinstance(value, list | tuple):
        first = [shown(item, depth - 1) for item in value[: 6 if depth else 0]]
        return f"[{', '.join(first + ['…'] * (len(value) > len(first)))}]"
    if isinstance(value, Mapping):
        return "{…}" if value else "{}"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return f"{'-' * (value < 0)}1e{math.log10(abs(value)):.0f}"
    return reprlib.repr(str(value)) if isinstance(value, str) else str(value)[:60]


def as_word(value: object) -> str:
    """A name that may have been given as a number."""
    value = plain(value)
    return shown(value) if value is None or isinstance(value, bool | list | Mapping) else str(value)


def check_limit(count: int, limit: int, what: Words) -> None:
    if count > limit:
        raise InvalidData(Message("bad.limit", limit=_grouped(limit), what=what, found=_grouped(count)))


def _grouped(number: int) -> Message:
    if number < 1000:
        return Message("number.plain", digits=number)
    return Message("number.grouped", thousands=_grouped(number // 1000), rest=f"{number % 1000:03}")


def one_of(value: object, choices: Collection[str], where: Words) -> str:
    """The choice that `value` spells."""
    if isinstance(value, str) and (choice := meant(value, choices)) is not None:
        return choice
    few = len(choices) <= _LISTED_CHOICES
    expected = Message("expected.one_of", choices=", ".join(choices)) if few else Message("expected.known")
    error = wrong(where, expected, value)
    guess = nearest(value, choices) if isinstance(value, str) else None
    raise InvalidData(Message("bad.guess", reason=error, guess=guess)) if guess else error


def mapping(value: object, where: Words) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise wrong(where, Message("expected.table"), value)
    return value


def table(value: object, keys: Collection[str], where: Words) -> dict[str, Any]:
    """A mapping that has only known keys, respelled as in `keys`."""
    result: dict[str, Any] = {}
    for key, item in mapping(value, where).items():
        known = one_of(str(key), keys, Message("place.key", where=where))
        if known in result:
            raise InvalidData(Message("bad.twice", where=where, key=known))
        result[known] = item
    return result


def given(value: object, keys: Collection[str], where: Words) -> dict[str, Any]:
    """Like `table`, but a key whose value is None counts as left out."""
    return {key: item for key, item in table(value, keys, where).items() if item is not None}


def items(value: object, where: Words) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise wrong(where, Message("expected.list"), value)
    return value


def names(value: object, where: Words) -> Sequence[Any]:
    """A list, a set, or a list in one cell of a table: "mine, magic" or "['mine', 'magic']"."""
    if isinstance(value, str):
        return re.findall(r"[\w-]+", value)
    return sorted(value, key=str) if isinstance(value, set | frozenset) else items(plain(value), where)


def plain(value: Any) -> Any:
    """What a cell of pandas or numpy means: Python's own values, 2 for 2.0, and None for an empty one."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float):
        return int(value) if value.is_integer() else None if math.isnan(value) else value
    return None if type(value).__name__ in ("NAType", "NaTType") else value


def whole(value: object, where: Words, least: int = 0, most: int = 1_000_000) -> int:
    """Takes 2.0, digits in quotes and numpy's numbers too."""
    digits = isinstance(value, str) and re.fullmatch(r"\s*([0-9]{1,9})(\.0)?\s*", value)
    number = int(digits[1]) if digits else plain(value)
    if isinstance(number, bool) or not isinstance(number, int) or not least <= number <= most:
        raise wrong(where, Message("expected.whole", least=least, most=most), value)
    return number


def seed(value: Any) -> int:
    """Any whole number, numpy's too. For None, one is drawn by lot."""
    if value is not None and not hasattr(value, "__index__"):
        raise wrong("`seed`", Message("record.whole"), value)
    return secrets.randbelow(2**32) if value is None else int(value)


def flag(value: object, where: Words) -> bool:
    """Takes 1 and 0 too, and either as text, which is how many files of graphs and tables hold it."""
    said = plain(value)
    if not isinstance(said, int | str) or (word := fold(str(said))) not in _TRUE + _FALSE:
        raise wrong(where, Message("expected.flag"), value)
    return word in _TRUE


def words(value: object, where: Words) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong(where, Message("expected.text"), value)
    return value.strip()


def point(value: Any, where: Words) -> tuple[float, float]:
    parts = value.strip("[]() ").split(",") if isinstance(value, str) else value
    try:
        x, y = map(float, parts)
    except (TypeError, ValueError, OverflowError):
        raise wrong(where, Message("expected.point"), value) from None
    if not (abs(x) <= _FARTHEST and abs(y) <= _FARTHEST):
        raise wrong(where, Message("expected.finite", most=_grouped(_FARTHEST)), value)
    return x, y


def points(value: Any, where: Words, least: int) -> tuple[tuple[float, float], ...]:
    """Points given as pairs, or as the text "x,y x,y …" or "[(x, y), (x, y) …]"."""
    if isinstance(value, str):
        bracketed = re.findall(r"[\[(]([^\[\]()]*+)[\])]", value)
        value = bracketed or ",".join(part.strip() for part in value.split(",")).split()
    check_limit(len(items(value, where)), _MOST_POINTS, Message("limit.corners", where=where))
    place = Message("place.point", where=where)
    found = tuple(point(pair, place) for pair in value)
    if len(found) < least:
        raise wrong(where, Message("expected.points", least=least), value)
    return found
