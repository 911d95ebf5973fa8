"""Finds a font on this computer that can write a text, for the raster painter."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

from PIL import ImageFont

# Regular and bold, as Linux, Windows and macOS name them.
INSTALLED = (
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("Arial.ttf", "Arial Bold.ttf"),
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
)
# Pillow's own font, the last resort, has little more than ASCII.
_RESPELLED = {"æ": "ae", "ø": "oe", "å": "aa", "Æ": "Ae", "Ø": "Oe", "Å": "Aa", "×": "x", "–": "-", "—": "-"}
_PROBE_SIZE = 16
_IN_NO_FONT = "\uffff"

Font = ImageFont.FreeTypeFont


def fitted(text: str, size: int, bold: bool) -> tuple[Font, str]:
    """The font that lacks the fewest letters, and the text as one line with those respelled."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    font = min(_available(INSTALLED, bold), key=lambda font: sum(not _has(font, letter) for letter in text))
    return _sized(font, size), "".join(
        letter if _has(font, letter) else _respelled(letter) for letter in text
    )


@cache
def _available(names: tuple[tuple[str, str], ...], bold: bool) -> list[Font]:
    found = []
    for pair in names:
        with suppress(OSError):
            found.append(ImageFont.truetype(pair[bold], _PROBE_SIZE))
    own = ImageFont.load_default(_PROBE_SIZE)
    assert isinstance(own, Font), "Pillow was built without FreeType"
    return [*found, own]


@lru_cache(maxsize=256)
def _sized(font: Font, size: int) -> Font:
    return font.font_variant(size=size)


@lru_cache(maxsize=8192)
def _has(font: Font, letter: str) -> bool:
    if unicodedata.category(letter) in ("Cc", "Cs"):
        return False
    return letter.isascii() or bytes(font.getmask(letter)) != bytes(font.getmask(_IN_NO_FONT))


def _respelled(letter: str) -> str:
    plain = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _RESPELLED.get(letter) or (plain if plain and plain.isprintable() else "?")
