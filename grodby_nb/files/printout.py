"""A game's set to print, as a PDF."""

import os
from typing import Any

from grodby_nb import games
from grodby_nb.contract.rules import Rules
from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, Translator
from grodby_nb.files import atomic, autosave, own_set


def print_set(
    path: str | os.PathLike[str],
    only: str | None = None,
    language: str = "en",
    ruleset: str = games.DEFAULT,
    **options: Any,
) -> None:
    """Writes the game to print and cut out, or `only` its "cards" or "sheets".

    It has the `board`, `prices` and `cards` that are given, and else those that the start screen remembers.
    """
    ruleset = games.name_of(ruleset)
    data = own_set.OwnSet(ruleset, autosave.default_folder(), own_set.checked(ruleset, options)).options()
    write(path, own_set.rules_with(ruleset, data), Translator(language).language, only)


def write(path: str | os.PathLike[str], rules: Rules[Any], language: str, only: str | None) -> None:
    atomic.write(atomic.path_ending_in(".pdf", path), as_pdf(rules, language, only))


def as_pdf(rules: Rules[Any], language: str, only: str | None = None) -> bytes:
    from grodby_nb.draw.painters import pdf

    if (found := games.find(rules.name).print_set) is None:
        raise InvalidData(Message("printout.none", ruleset=rules.name))
    part = None if only is None else checks.one_of(only, found.parts, "`only`")
    return pdf.document(found.pages(rules, language, part), language)
