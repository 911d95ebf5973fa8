"""How much room a text takes, estimated without a font, since each viewer brings their own."""

import textwrap
import unicodedata

# Widths of bold letters, as shares of their size.
_WIDTHS = dict.fromkeys("ijlI .,", 0.28) | dict.fromkeys("frt-", 0.37) | dict.fromkeys("mwæMWÆ…", 0.92)
_MEAN_WIDTH = 0.5


def length_of(text: str) -> float:
    """In multiples of the text's size."""
    return sum(map(_width, text))


def size_to_fit(text: str, room: float, most: float) -> float:
    return min(most, room / max(length_of(text), 1))


def wrapped(text: str, size: float, room: float, max_lines: int | None = None) -> list[str]:
    """Capitals are wide, so a text with many gets shorter lines."""
    letters = int(room / size / _MEAN_WIDTH)
    while True:
        lines = textwrap.wrap(text, letters, max_lines=max_lines, placeholder=" …")
        if all(length_of(line) * size <= room for line in lines):
            return lines
        letters -= 2


def _width(letter: str) -> float:
    usual = 1 if unicodedata.east_asian_width(letter) == "W" else 0.73 if letter.isupper() else 0.59
    return _WIDTHS.get(letter, usual)
