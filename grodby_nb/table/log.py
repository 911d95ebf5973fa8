"""The log: the latest actions in plain sentences, as the viewer saw them."""

from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import groupby, islice
from typing import Any

from grodby_nb.core.citations import citation, short_name
from grodby_nb.core.ruleset import Ruleset
from grodby_nb.core.text import Translator
from grodby_nb.core.tree import Moment
from grodby_nb.scene.markup import Html, div, icon, join, span
from grodby_nb.scene.presenter import Presenter, Sentence, sight_of
from grodby_nb.table import rule_links

_ACTIONS_SHOWN = 40
_MOST_REMEMBERED = 2000


class Log:
    def __init__(self, rules: Ruleset[Any], presenter: Presenter[Any]) -> None:
        self._rules = rules
        self._presenter = presenter
        self._lines: dict[tuple[Moment, str | None, Translator], list[Html]] = {}
        # A jump tells many actions anew, but mostly in sentences that have been marked up before.
        self._line = lru_cache(_MOST_REMEMBERED)(partial(_marked_up, rules, presenter.looks))

    def html(self, here: Moment, viewer: str | None, say: Translator) -> Html:
        """Newest first."""
        if len(self._lines) > _MOST_REMEMBERED:
            self._lines.clear()
        lines = []
        for moment in islice(here.backwards(), _ACTIONS_SHOWN):
            if (moment, viewer, say) not in self._lines:
                self._lines[moment, viewer, say] = self._tell(moment, viewer, say)[::-1]
            lines += self._lines[moment, viewer, say]
        merged = (_repeated(line, len(list(same))) for line, same in groupby(lines))
        content = Html("".join(merged)) if lines else div("gb-quiet", say("table.log_empty"))
        return div("gb-log-lines", content, role="log", aria_label=say("table.log"), tabindex="0")

    def _tell(self, moment: Moment, viewer: str | None, say: Translator) -> list[Html]:
        assert moment.parent is not None
        sentences = self._presenter.narrate(sight_of(self._rules, moment, viewer, say))
        lines = [self._line(sentence, say) for sentence in sentences]
        now, before = self._rules.progress(moment.state), self._rules.progress(moment.parent.state)
        if now.round != before.round:
            lines.append(span("gb-log-round", say("round", round=now.round)))
        return lines


def _marked_up(rules: Ruleset[Any], looks: Mapping[str, str], sentence: Sentence, say: Translator) -> Html:
    marker = icon(f"marker-{looks[sentence.seat]}") if sentence.seat else None
    rule = None
    if sentence.rule:
        cited = citation(rules.name, sentence.rule, rules.standing(sentence.rule), say)
        rule = span("gb-rule", rule_links.link(rules.name, sentence.rule, say, cited))
    elif basis := sentence.basis:
        rule = span(
            "gb-rule gb-basis", rule_links.link(rules.name, basis, say, short_name(rules.name, basis, say))
        )
    return join(marker, sentence.text, " ", rule)


def _repeated(line: Html, times: int) -> str:
    return f'<div class="gb-log-line">{line}{f" <b>×{times}</b>" if times > 1 else ""}</div>'
