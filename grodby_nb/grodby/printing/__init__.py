"""The print-and-play set."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from grodby_nb.core.errors import InvalidData
from grodby_nb.grodby.rules import Grodby
from grodby_nb.grodby.state import ALIENS, HUMANS
from grodby_nb.scene.print_set import Page, PrintSet


def _rules(options: Mapping[str, Any]) -> Grodby:
    """Any two seats that the board has bases for."""
    errors = []
    for seats in product(HUMANS, ALIENS):
        try:
            return Grodby(seats, options)
        except InvalidData as error:
            errors.append(error)
    raise errors[0]


def _pages(rules: Grodby, language: str) -> list[Page]:
    # Laying out text needs the PDF library, which must not load until something is printed.
    from grodby_nb.grodby.printing.whole_set import pages

    return pages(rules, language)


PRINT_SET = PrintSet(_rules, _pages)
