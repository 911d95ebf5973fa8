"""A learner's stars: on disk, and as a short code to retype."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from grodby_nb.core import checks
from grodby_nb.core.data_files import read_bytes
from grodby_nb.core.errors import InvalidData
from grodby_nb.files import atomic, record_format

FORMAT = "grodby-nb-progress"
VERSION = 1
MOST_STARS = 3

# No two of these look alike. Those that were left out are read as their twins.
_SIGNS = "0123456789ACDEFHJKMNPRTVWXY"
_TWINS = str.maketrans("OQØILZSGBU|!", "000112568V11")
_BASE = len(_SIGNS)
# A prime that two signs can hold, so that one wrong sign or two swapped ones never pass.
_PRIME = 727
_LONGEST_CODE = 100


def as_code(stars: Mapping[int, int], ruleset: str) -> str:
    """Lesson n is the nth digit of a number in base 4, so later lessons leave old codes as they were."""
    value = sum(count * 4 ** (number - 1) for number, count in stars.items())
    digits: list[int] = []
    while value or len(digits) < 2:
        value, digit = divmod(value, _BASE)
        digits.append(digit)
    text = "".join(_SIGNS[digit] for digit in (*divmod(_check(digits, ruleset), _BASE), *digits))
    return "-".join(text[start : start + 4] for start in range(0, len(text), 4))


def from_code(code: str, ruleset: str) -> dict[int, int]:
    digits = [_SIGNS.find(sign) for sign in code.upper().translate(_TWINS) if sign.isalnum()]
    is_readable = 4 <= len(digits) <= _LONGEST_CODE and min(digits) >= 0
    if not is_readable or digits[0] * _BASE + digits[1] != _check(digits[2:], ruleset):
        raise InvalidData(f"{code[:_LONGEST_CODE]!r} is not a progress code: a sign is wrong or missing.")
    value = sum(digit * _BASE**place for place, digit in enumerate(digits[2:]))
    stars = {number + 1: value >> 2 * number & 3 for number in range(value.bit_length())}
    return {number: count for number, count in stars.items() if count}


def _check(digits: list[int], ruleset: str) -> int:
    total = zlib.crc32(f"{FORMAT}/{VERSION}/{ruleset}".encode())
    for digit in digits:
        total = (total * 31 + digit + 1) % _PRIME
    return total


class Progress:
    """The best result of each lesson, by its number. It works on when the disk does not."""

    def __init__(self, ruleset: str, folder: Path | None) -> None:
        self._ruleset = ruleset
        self._path = folder / f"lessons-{ruleset}.progress" if folder else None
        self.stars = self._read()

    @property
    def code(self) -> str:
        return as_code(self.stars, self._ruleset)

    def add(self, stars: Mapping[int, int]) -> None:
        # Another table may have written since.
        for number, count in (*self._read().items(), *stars.items()):
            self.stars[number] = max(count, self.stars.get(number, 0))
        self._write()

    def add_code(self, code: str) -> None:
        self.add(from_code(code, self._ruleset))

    def forget(self) -> None:
        self.stars = {}
        self._write()

    def _read(self) -> dict[int, int]:
        if self._path:
            with suppress(InvalidData):
                data = record_format.parse(read_bytes(self._path), FORMAT, VERSION, "progress file")
                return from_code(checks.words(data.get("code"), "`code`"), self._ruleset)
        return {}

    def _write(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                data = {"format": FORMAT, "version": VERSION, "code": self.code}
                atomic.write(self._path, json.dumps(data).encode())
