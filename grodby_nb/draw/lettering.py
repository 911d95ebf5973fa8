"""How much room a text takes, estimated without a font, since each viewer brings their own."""

import unicodedata
from bisect import bisect
from itertools import accumulate

# Widths of bold letters, as shares of their size.
_WIDTHS = dict.fromkeys("ijlI .,", 0.28) | dict.fromkeys("frt-", 0.37) | dict.fromkeys("mwæMWÆ…", 0.92)
_MOST_LETTERS_IN_A_LINE = 400


def length_of(text: str) -> float:
    """In multiples of the text's size."""
    return sum(map(_width, text))


def size_to_fit(text: str, room: float, most: float) -> float:
    return min(most, room / max(length_of(text), 1))


def wrapped(text: str, size: float, room: float, max_lines: int | None = None) -> list[str]:
    """Like `textwrap.wrap`, which counts letters and so lets a line of capitals run over."""
    lines: list[str] = []
    rest = " ".join(text.split())
    while rest and len(lines) != max_lines:
        ends = list(accumulate(map(_width, rest[:_MOST_LETTERS_IN_A_LINE])))
        ending = " …" if len(lines) + 1 == max_lines and ends[-1] * size > room else ""
        count = bisect(ends, room / size - length_of(ending))
        if count < len(rest) and " " in rest[: count + 1]:
            count = rest.rindex(" ", 0, count + 1)
        lines.append(rest[:count] + ending)
        rest = rest[count:].lstrip()
    return lines


def _width(letter: str) -> float:
    usual = 1 if unicodedata.east_asian_width(letter) in ("W", "F") else 0.73 if letter.isupper() else 0.59
    return _WIDTHS.get(letter, usual)
