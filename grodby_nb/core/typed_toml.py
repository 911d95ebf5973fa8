"""TOML as people type it, also in a word processor or on a Danish keyboard."""

import re
import tomllib
import unicodedata
from typing import Any

_PIECES = re.compile(
    r"""(?P<kept>\#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*"|'[^'\n]*')"""
    r"""|["“”„«»](?P<double>[^"“”„«»\n]*)["“”«»]"""
    r"""|['‘’‚](?P<single>[^‘’\n]*(?:’\w[^‘’\n]*)*)['‘’]"""
    r"""|(?P<word>[\w\u0300-\u036f-]+)"""
    r"""|(?P<space>[^\S\n]|[\u200b\ufeff\x1a]|```\w*)"""
)
_HINTS = {
    r"Cannot (declare|overwrite)|Duplicate": "The same name is given twice.",
    r"Invalid value": 'Text needs quotes, as in name = "Torvet".',
    r"Expected '\]'": 'A name with spaces needs quotes, as in [fields."Old Town"].',
    r"Expected '='": "Write key = value, and begin a remark with #.",
    r"Unclosed": "A comma or a closing bracket is missing.",
    r"Illegal character '\\n'|Unterminated": "A closing quote is missing.",
}


def parse(text: str) -> dict[str, Any]:
    """Valid TOML is read as it stands. A `ValueError` shows the line at fault."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        if text.startswith(("{\\rtf", "PK\x03\x04")):
            raise ValueError("it is a word processor's document. Save it as plain text") from None
    try:
        return tomllib.loads(_PIECES.sub(_mended, text))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explained(str(error), text)) from None


def _mended(piece: re.Match[str]) -> str:
    kind = piece.lastgroup or "kept"
    text = piece[kind]
    if kind == "space":
        return " "
    if kind == "word" and text.lower() in ("true", "false"):
        return text.lower()
    if kind == "kept" or (kind == "word" and text.isascii()):
        return text
    if kind == "word":
        # Text from a Mac may hold å as an a and a ring.
        text = unicodedata.normalize("NFC", text)
    return '"' + text.replace('"', '\\"') + '"'


def _explained(fault: str, text: str) -> str:
    if place := re.search(r"at line (\d+)", fault):
        line = text.split("\n")[int(place[1]) - 1].strip()
        fault += f", in {line[:70]!r}"
    hint = next((hint for pattern, hint in _HINTS.items() if re.match(pattern, fault)), "")
    return f"{fault}. {hint}".rstrip(". ")
