"""Finding and reading the files in `data/`, and users' own files of the same kinds."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import chardet

from grodby_nb.core import ROOT, checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, fold

T = TypeVar("T")

DATA = ROOT / "data"
NOTEBOOKS = ROOT / "notebooks"

MAX_FILE_BYTES = 20_000_000
_THE_FILE = Message("place.file")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Letters, quotes and emoji in UTF-8. Read as Windows-1252, they would be garbled.
_UTF8_SIGN = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\xf0\x9f")
# What people hand in by mistake: each kind's suffixes, and how its content begins.
_OTHER_FILES = {
    "spreadsheet": (".xlsx .xlsm .xls .ods .numbers .csv .tsv", rb"PK\x03\x04.*(xl/workbook|\.spreadsheet)"),
    "document": (".docx .doc .odt .rtf .pages", rb"\{\\rtf|PK\x03\x04.*(word/document|opendocument\.text)"),
    "pdf": (".pdf", rb"%PDF"),
    "picture": (".png .jpg .jpeg .gif .webp .heic .tif .tiff .bmp .svg", rb"\x89PNG|\xff\xd8\xff|GIF8"),
    "graph": (".graphml .gml .gexf", rb"<\?xml.*<(graphml|gexf)"),
    "json": (".json .ipynb", rb'\s*\{\s*"'),
    "archive": (".zip .gz", rb"PK\x03\x04|\x1f\x8b"),
}


def decode(raw: bytes, name: checks.Words = _THE_FILE) -> str:
    """Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending."""
    found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS, compat_names=False)
    # What is no text has no encoding. Its reader says what it should have been.
    text = raw.decode(found["encoding"] or "utf-8", errors="replace")
    if found["encoding"] in ("cp1252", "utf-8", "utf-8-sig") and _UTF8_SIGN.search(raw):
        try:
            raw.decode("utf-8")
        except UnicodeDecodeError as error:
            line = len(raw[: error.start + 1].splitlines())
            raise InvalidData(Message("bad.file.mixed", file=name, number=line)) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidData(Message("bad.file.unreadable", file=str(path), reason=error)) from error
    if len(raw) > MAX_FILE_BYTES:
        raise InvalidData(Message("bad.file.too_large", file=str(path), megabytes=MAX_FILE_BYTES // 10**6))
    return raw


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_bytes(path), str(path))


def parse_toml(raw: bytes, name: str) -> dict[str, Any]:
    if content := tomllib.loads(toml_text(raw, name)):
        return content
    raise InvalidData(Message("bad.file.empty", file=name))


def toml_text(raw: bytes, name: str) -> str:
    """A user's file as valid TOML, with its comments."""
    try:
        # Text pasted from a web page has no-break spaces, which look right but are not TOML.
        return mended(decode(raw, name).replace("\xa0", " "), name)
    except InvalidData:
        for kind, (suffixes, start) in _OTHER_FILES.items():
            if Path(name).suffix.lower() in suffixes.split() or re.match(start, raw, re.DOTALL):
                raise InvalidData(Message("bad.file.other", file=name, kind=kind)) from None
        if "\0" in decode(raw, name):
            raise InvalidData(Message("bad.file.not_text", file=name)) from None
        raise


@lru_cache
def _ours(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / folder).glob("*.toml"))}


def locate(folder: str, source: object) -> Path:
    """The file that `source` means: one of ours in `data/<folder>` by name, or a path."""
    if not isinstance(source, str | os.PathLike):
        raise checks.wrong(_THE_FILE, Message("expected.source"), source)
    ours = _ours(folder)
    if isinstance(source, str) and fold(source) in ours:
        return ours[fold(source)]
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    if not os.path.lexists(path):
        raise InvalidData(Message("bad.file.missing", file=str(source), ours=list(ours)))
    return path


def our_names(folder: str) -> list[str]:
    return list(_ours(folder))


def is_ours(folder: str, source: object) -> bool:
    return isinstance(source, str) and locate(folder, source) in _ours(folder).values()


def load(folder: str, source: object, parse: Callable[[object], T]) -> T:
    """Parses plain data, one of our files by name, or a user's file."""
    if isinstance(source, Mapping):
        return parse(source)
    path = locate(folder, source)
    # A user's file is read every time, since they may have edited it.
    loaded: T = (_load_ours if path in _ours(folder).values() else _load_file)(path, parse)
    return loaded


def _load_file(path: Path, parse: Callable[[object], Any]) -> Any:
    data = read_toml(path)
    with checks.explained("bad.within", where=path.name):
        return parse(data)


_load_ours = lru_cache(_load_file)


# A quote that is never closed takes the rest of its line, so no stretch is searched over and over.
_PIECES = re.compile(
    r"""(?P<kept> \#.* | \\. | (?P<triple>"{3}|'{3}) [\s\S]*? (?:(?P=triple)|\Z)
                | "(?:\\.|[^"\\\n])*+" | '[^'\n]*+' )
      | ["“”„«»] (?P<double> (?:\\.|[^"“”„«»\\\n])*+ ) ["“”«»]
      | ['‘’‚] (?P<single> (?:[^'‘’\n]|['’](?=\w))*+ ) ['‘’]
      | (?P<unclosed> ["“”„«»'‘’‚].* )
      | (?P<word> [\w\u0300-\u036f-]+ )
      | (?P<space> [^\S\n] | [\u200b\ufeff\x1a] | ```\w* )""",
    re.VERBOSE,
)
# tomllib's time grows with the square of the number of parts in a key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){100}""")
# How tomllib's complaints begin.
_HINTS = {
    "twice": r"Cannot (declare|overwrite)|Duplicate",
    "quotes": r"Invalid value",
    "spaces": r"Expected '\]'",
    "equals": r"Expected '='",
    "bracket": r"Unclosed",
    "closing_quote": r"Illegal character '\\n'|Unterminated|Expected \"'",
    "backslash": r"Unescaped|Invalid hex",
    "one_value": r"Expected newline",
    "other": "",
}


def mended(text: str, name: str) -> str:
    """Valid TOML is given back as it stands. An error shows the line at fault."""
    try:
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            tomllib.loads(valid := _PIECES.sub(_mended_piece, text))
            return valid
    except tomllib.TOMLDecodeError as error:
        raise InvalidData(_explained(str(error), text, name)) from None
    except (ValueError, RecursionError):
        raise InvalidData(Message("bad.toml.endless", file=name)) from None
    return text


def _mended_piece(piece: re.Match[str]) -> str:
    kind = piece.lastgroup or "kept"
    text = piece[kind]
    if kind == "space":
        return " "
    if kind == "word" and text.lower() in ("true", "false"):
        return text.lower()
    if kind in ("kept", "unclosed") or (kind == "word" and text.isascii()):
        return text
    if kind == "word":
        # Text from a Mac may hold å as an a and a ring.
        text = unicodedata.normalize("NFC", text)
    return '"' + (text.replace('"', '\\"') if kind == "single" else text) + '"'


def _explained(fault: str, text: str, name: str) -> Message:
    lines = text.split("\n")
    place = re.search(r"at line (\d+)", fault)
    number = int(place[1]) if place else text.rstrip().count("\n") + 1
    hint = next(hint for hint, pattern in _HINTS.items() if re.match(pattern, fault))
    return Message("bad.toml.line", file=name, number=number, line=lines[number - 1].strip()[:70], hint=hint)
