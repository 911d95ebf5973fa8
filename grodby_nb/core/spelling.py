"""Forgiving comparison of what people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_DANISH = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", "'": "", "’": ""})


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_DANISH)
    return re.sub(r"[\s_-]+", "_", plain.strip())


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The known word that `text` is most likely a slip for."""
    by_folded = {fold(word): word for word in known}
    close = difflib.get_close_matches(fold(text), by_folded, n=1)
    return by_folded[close[0]] if close else None
