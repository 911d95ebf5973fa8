"""Edits of plain data, and their notation: `round = 3, players.gustav.hand += [attack, ?]`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from grodby_nb.core.action import Objection
from grodby_nb.core.notation import NOTATION
from grodby_nb.core.spelling import fold
from grodby_nb.core.text import Message

Path = tuple[str, ...]

_CONSTANTS = {"none": None, "null": None, "true": True, "false": False}
_SIGN = re.compile(r"(\+=|-=|[=,:\[\]{}])")
_DEEPEST = 8


class Edit(NamedTuple):
    """`=` sets a value, or with None removes it. `+=` and `-=` put items in a list and take them out."""

    path: Path
    sign: str
    value: Any


def differences(old: Mapping[str, Any], new: Mapping[str, Any], path: Path = ()) -> Iterator[Edit]:
    """The edits that make `new` of `old`, apart from the order within lists."""
    for key in {**old, **new}:
        was, now, place = old.get(key), new.get(key), (*path, key)
        if isinstance(was, Mapping) and isinstance(now, Mapping):
            yield from differences(was, now, place)
        elif _is_bag(was) and _is_bag(now):
            for sign, more, fewer in (("-=", was, now), ("+=", now, was)):
                items = list((Counter[Any](more) - Counter(fewer)).elements())
                if items:
                    yield Edit(place, sign, items)
        elif was != now:
            yield Edit(place, "=", now)


def write(edits: Iterable[Edit]) -> str:
    return ", ".join(f"{'.'.join(map(_word, path))} {sign} {_text(value)}" for path, sign, value in edits)


def read(text: str) -> list[Edit]:
    """Numbers stay text, since a field can be called `007`. The ruleset's checks take them so."""
    tokens = [token.strip() for token in _SIGN.split(text) if token.strip()][::-1]
    edits: list[Edit] = []
    while tokens or not edits:
        path = tuple(_unquoted(key) for key in _take(tokens).split("."))
        if not all(path) or len(path) > _DEEPEST:
            raise _usage()
        edits.append(Edit(path, _take(tokens, ("=", "+=", "-=")), _value(tokens, 0)))
        if tokens:
            _take(tokens, (",",))
    return edits


def _is_bag(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str | int) for item in value)


def _text(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_word(key)}: {_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return _word(value) if isinstance(value, str) else str(value).lower()


def _word(word: str) -> str:
    """Anything but a plain word is quoted, with its signs spelled as in a web address."""
    if re.fullmatch(r"\w+|\?", word) and fold(word) not in _CONSTANTS:
        return word
    return '"' + quote(word, safe="").replace(".", "%2E") + '"'


def _unquoted(word: str) -> str:
    word = word.strip()
    return unquote(word[1:-1]) if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'" else word


def _take(tokens: list[str], signs: Sequence[str] = ()) -> str:
    """One of `signs`, or with none given, a word."""
    if not tokens or (tokens[-1] not in signs if signs else _SIGN.fullmatch(tokens[-1])):
        raise _usage()
    return tokens.pop()


def _value(tokens: list[str], depth: int) -> Any:
    if not tokens or tokens[-1] not in ("[", "{"):
        word = _take(tokens)
        return _CONSTANTS.get(fold(word), _unquoted(word))
    if depth > _DEEPEST:
        raise _usage()
    closing = "]" if tokens.pop() == "[" else "}"
    pairs = []
    while tokens[-1:] != [closing]:
        key = ""
        if closing == "}":
            key = _unquoted(_take(tokens))
            _take(tokens, (":",))
        pairs.append((key, _value(tokens, depth + 1)))
        if tokens[-1:] != [closing]:
            _take(tokens, (",",))
    tokens.pop()
    return dict(pairs) if closing == "}" else [value for _, value in pairs]


def _usage() -> Objection:
    return Objection(NOTATION, Message("correction.usage"))
