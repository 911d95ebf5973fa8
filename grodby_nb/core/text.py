"""The translation layer. Everything a player reads is a `Message` until it is shown.

A template in `data/text/<language>/` names its facts in braces. `{x:seat}` and `{x:field}` show a seat's
or a field's name, and any other `{x:topic}` shows the text `<topic>.<x>`. A list is joined with "and",
or with "or" when the braces say `{x:field|or}`. A text with `one` and `other` forms follows `count`.
Such a text can be a list's topic too, and then names the list `{items}`.
`{x!c}` begins with a capital, and `{x:a}` is a number after its English article.
A fact may be another message, or an error.
"""

import difflib
import errno
import re
import string
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from grodby_nb.core import ROOT
from grodby_nb.core.errors import InvalidData

LANGUAGES = {"en": "English", "da": "Dansk"}
_TEXTS = ROOT / "data" / "text"


class Message:
    __slots__ = ("facts", "key")

    def __init__(self, key: str, /, **facts: Any) -> None:
        self.key = key
        self.facts = facts

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.facts})"

    def __str__(self) -> str:
        return Translator("en")(self)


@cache
def catalogue(language: str) -> dict[str, str]:
    files = sorted((_TEXTS / language).glob("*.toml"))
    tables = (tomllib.loads(path.read_text("utf-8")) for path in files)
    return {key: text for table in tables for key, text in _flatten(table, "")}


def meant(word: str, known: Collection[str]) -> str | None:
    """The one of `known` that `word` spells, or that the screen calls so in some language."""
    if word in known:
        return word
    folded = fold(word)
    spelled = next((each for each in known if fold(each) == folded), None)
    return spelled or next((each for each in _ids_by_name().get(folded, ()) if each in known), None)


@cache
def _ids_by_name() -> dict[str, list[str]]:
    typed = tomllib.loads((_TEXTS / "typed_names.toml").read_text("utf-8"))
    pairs = [(id_, name) for id_, names in typed["also"].items() for name in names]
    for language in LANGUAGES:
        for key, name in catalogue(language).items():
            topic, _, id_ = key.rpartition(".")
            pairs += [(id_, name)] if topic in typed["topics"] else []
    ids: dict[str, list[str]] = {}
    for id_, name in pairs:
        ids.setdefault(fold(name), []).append(id_)
    return ids


def _flatten(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


class Translator:
    """Turns messages into plain text. Whoever puts that text in markup escapes it."""

    def __init__(
        self, language: str, seats: Mapping[str, str] | None = None, fields: Mapping[str, str] | None = None
    ) -> None:
        self.language = fold(str(language))
        if self.language not in LANGUAGES:
            raise InvalidData(f"The language must be one of {', '.join(LANGUAGES)}, but found {language!r}.")
        self._texts = catalogue(self.language)
        self._names = {"seat": seats or {}, "field": fields or {}}

    def __call__(self, message: Message | Exception | str, /, **facts: Any) -> str:
        if isinstance(message, Exception):
            return self._error(message)
        key, facts = (message, facts) if isinstance(message, str) else (message.key, message.facts)
        if key not in self._texts and "count" in facts:
            key += ".one" if facts["count"] == 1 else ".other"
        text = ""
        for literal, name, topic, capital in _parse(self._texts[key]):
            shown = self._show(facts[name], topic or "") if name else ""
            text += literal + (shown[:1].upper() + shown[1:] if capital else shown)
        return text

    def seat(self, seat: str) -> str:
        return self._show(seat, "seat")

    def field(self, field: str) -> str:
        return self._show(field, "field")

    def _error(self, error: Exception) -> str:
        if isinstance(error, OSError) and error.errno:
            code = errno.errorcode.get(error.errno, error.errno)
            return self._texts.get(f"os.{code}") or self("os.other", code=code)
        return self(error.args[0]) if error.args and isinstance(error.args[0], Message) else str(error)

    def _show(self, value: object, topic: str) -> str:
        if isinstance(value, Message | Exception):
            return self(value)
        if isinstance(value, list | tuple):
            if f"{topic}.one" in self._texts:
                return self(topic, count=len(value), items=value)
            topic, _, joiner = topic.partition("|")
            parts = [self._show(item, topic) for item in value]
            if len(parts) < 2:
                return "".join(parts)
            # Without a comma, "1 red and 1 green or 1 blue" can be read in two ways.
            comma = "," if joiner and any(f" {self._texts['and']} " in part for part in parts) else ""
            return f"{', '.join(parts[:-1])}{comma} {self._texts[joiner or 'and']} {parts[-1]}"
        if topic == "a":
            return f"an {value}" if re.fullmatch(r"8\d*|1[18]", str(value)) else f"a {value}"
        if topic in self._names:
            return self._names[topic].get(str(value), str(value))
        return self._texts[f"{topic}.{value}"] if topic else str(value)


@cache
def _parse(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(string.Formatter().parse(template))


_DANISH = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", "'": "", "’": ""})


@lru_cache(4000)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_DANISH)
    return re.sub(r"[\s_-]+", "_", plain.strip())


def nearest(text: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that `text` is most likely a slip for."""
    by_folded = {fold(word): word for word in known}
    close = difflib.get_close_matches(fold(text), by_folded, n=1, cutoff=likeness)
    return by_folded[close[0]] if close else None
