"""`PriceCalculator`, and the screen that it shares with the table."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets

from grodby_nb import rulesets
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.scene.markup import div, join
from grodby_nb.table import page, widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.form import Form
from grodby_nb.table.notice import Notice


class CalculatorScreen:
    def __init__(
        self,
        ruleset: str,
        options: Mapping[str, Any],
        clock: Clock,
        set_language: Callable[[str], None],
        on_back: Callable[[], None] | None = None,
    ) -> None:
        entry = rulesets.find(ruleset)
        assert entry.calculator is not None
        self._ruleset = ruleset
        self._calculator = entry.calculator(entry.rules(entry.default_players, options))
        self._values = self._calculator.blank()
        self._say = Translator("en")
        self._form = Form(clock, self._values, self._show)
        self._title, self._answer = widgets.html("gb-title"), widgets.html("gb-reckoning")
        self._credit = widgets.html("gb-footnote")
        self._language = widgets.Picker(clock, set_language)
        self._back = [widgets.button(clock, on_back, icon="arrow-left")] if on_back else []
        self.widget = widgets.box(
            "gb-start gb-calculator",
            widgets.box("gb-start-top", *self._back, self._title, self._language.widget),
            self._form.widget,
            self._answer,
            self._credit,
        )

    def refresh(self, language: str) -> None:
        say = self._say = Translator(language)
        self._title.value = div("gb-game-name", say(f"{self._ruleset}.calculator.title"))
        self._credit.value = join(say(f"{self._ruleset}.credit"))
        names = ((name, code) for code, name in LANGUAGES.items())
        self._language.fill(names, say.language, say("table.language"))
        for button in self._back:
            button.description = say("table.cancel")
        self._show()

    def close(self) -> None:
        self._form.close()
        widgets.close_all([self.widget])

    def _show(self) -> None:
        self._form.show(self._calculator.form(self._values, self._say), self._say)
        self._answer.value = self._calculator.answer_panel(self._values, self._say)


class PriceCalculator(ipywidgets.Box):  # type: ignore[misc]
    """Shows what points can buy, with no game. `options` are those of `new_game`, such as `prices`."""

    def __init__(self, language: str = "en", **options: Any) -> None:
        super().__init__()
        clock = Clock(lambda error: self._notice.report(Translator(self.language), error))
        self._notice: Notice = Notice(clock)
        ruleset = next(name for name, entry in rulesets.RULESETS.items() if entry.calculator)
        given = {key: value for key, value in options.items() if value is not None}
        self._screen = CalculatorScreen(ruleset, given, clock, lambda code: setattr(self, "language", code))
        self.language = language
        self.children = (*page.fittings(), self._notice.widget, self._screen.widget)
        widgets.styled(self, "gb-box gb-table")

    def __repr__(self) -> str:
        return "<PriceCalculator: run this cell to use it>"

    @property
    def language(self) -> str:
        return self._language

    @language.setter
    def language(self, language: str) -> None:
        self._language = Translator(language).language
        self._screen.refresh(self._language)
