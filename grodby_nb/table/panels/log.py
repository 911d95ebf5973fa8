"""The log: the latest actions in plain sentences, as the viewer saw them."""

from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from grodby_nb.contract.presenter import Sentence
from grodby_nb.core.rulebook import citation, short_name
from grodby_nb.core.tree import Moment
from grodby_nb.draw.markup import Html, div, icon, join, span
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.ui import Ui
from grodby_nb.table.panels.rules import rule_link

# The log is sent in blocks of actions, so that a click changes only the newest.
_BLOCKS, _ACTIONS_TO_A_BLOCK = 8, 6


class _Line(NamedTuple):
    html: Html
    spoken: str


class LogPanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        # Newest first.
        self._told: dict[tuple[Moment, object, object], list[_Line]] = {}
        self._heard = controller.view

    def render(self, ui: Ui) -> Html:
        """Newest first."""
        controller, say = self._controller, self._controller.say
        here = controller.view.moment
        shown = (_BLOCKS - 1) * _ACTIONS_TO_A_BLOCK + here.depth % _ACTIONS_TO_A_BLOCK + 1
        keys = [(moment, controller.viewer, say) for moment in islice(here.backwards(), shown)]
        self._told = {key: self._told[key] if key in self._told else self._tell(key[0]) for key in keys}
        lines = [(line.html, key[0].depth) for key in keys for line in reversed(self._told[key])]
        rows = [[*same] for _, same in groupby(lines, key=itemgetter(0))]
        merged = [_repeated(same, same is rows[-1] and shown < here.depth) for same in rows]
        blocks = [
            ui.part(f"log {number}", "", [line for line, _ in block])
            for number, block in groupby(merged, lambda line: line[1] // _ACTIONS_TO_A_BLOCK)
        ]
        content = blocks or div("gb-quiet", say("table.log_empty"))
        # Old lines are written anew for another viewer, and must not be read aloud with their secrets.
        log = div(
            "gb-log-lines", content, role="log", aria_live="off", aria_label=say("table.log"), tabindex="0"
        )
        return join(div("gb-log", log), self._news())

    def _news(self) -> Html | None:
        """For a screen reader: the actions since the last drawing, or in a replay the one jumped to."""
        controller, here = self._controller, self._controller.view.moment
        heard, self._heard = self._heard, controller.view
        count = here.depth - heard.moment.depth
        if heard.mode.is_watching or controller.view.mode.is_watching:
            count = int(here is not heard.moment)
        elif not (0 <= count <= len(self._told) and here.earlier(count) is heard.moment):
            return None
        words = [line.spoken for told in reversed([*islice(self._told.values(), count)]) for line in told]
        key = f"news {controller.number_of(here)}"
        return div("gb-news", " ".join(words), hidden="", aria_live="polite", data_key=key) if words else None

    def _tell(self, moment: Moment) -> list[_Line]:
        controller = self._controller
        sentences = controller.presenter.narrate(controller.seat_view(moment))
        lines = [_Line(self._line(sentence), sentence.text) for sentence in sentences]
        now, before = (controller.rules.turn_info(each.state).round for each in (moment, moment.earlier(1)))
        if now != before:
            name = controller.say("round", round=now)
            lines.append(_Line(span("gb-log-round", name), f"{name}."))
        return lines

    def _line(self, sentence: Sentence) -> Html:
        controller, rules, say = self._controller, self._controller.rules, self._controller.say
        marker = icon(f"marker-{controller.presenter.looks[sentence.seat]}") if sentence.seat else None
        rule = None
        if sentence.rule:
            cited = citation(rules.name, sentence.rule, rules.standing(sentence.rule), say)
            rule = span("gb-rule", rule_link(controller, sentence.rule, cited))
        elif basis := sentence.basis:
            rule = span("gb-rule gb-basis", rule_link(controller, basis, short_name(rules.name, basis, say)))
        return join(marker, sentence.text, " ", rule)


def _repeated(same: list[tuple[Html, int]], may_be_more: bool) -> tuple[Html, int]:
    """The line has a key, so that the page adds the new ones instead of rewriting all."""
    (line, depth), times = same[-1], f" <b>×{len(same)}{'+' * may_be_more}</b>" if len(same) > 1 else ""
    return Html(f'<div class="gb-log-line" data-key="{depth}">{line}{times}</div>'), depth
