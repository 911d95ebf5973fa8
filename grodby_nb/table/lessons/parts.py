"""What the map and the lessons both show."""

from collections.abc import Callable

from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.scene.markup import Html, span
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock
from grodby_nb.teach.progress import MOST_STARS


def stars(say: Translator, count: int) -> Html:
    label = say("lessons.stars", stars=count, most=MOST_STARS)
    return span(
        "gb-stars", "★" * count, span("gb-unlit", "☆" * (MOST_STARS - count)), role="img", aria_label=label
    )


class LanguageSwitch:
    """One button, which names the next language in that language."""

    def __init__(self, clock: Clock, set_language: Callable[[str], None]) -> None:
        self._next = ""
        self.widget = widgets.button(clock, lambda: set_language(self._next), icon="globe")

    def refresh(self, say: Translator) -> None:
        codes = list(LANGUAGES)
        self._next = codes[(codes.index(say.language) + 1) % len(codes)]
        self.widget.description = LANGUAGES[self._next]
