"""The page that says how to play: the short guide and all the rules, or one rule with its pictures."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from grodby_nb.core.citations import is_numbered
from grodby_nb.core.text import Translator
from grodby_nb.scene import svg
from grodby_nb.scene.markup import Html, div, join, span, tag
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.table import rule_links, widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host
from grodby_nb.teach.rule_examples import illustrate
from grodby_nb.teach.rulebook import Rule, Rulebook, rulebook

_PICTURE_WIDTH = 400


class RulesPage:
    """`host.open_rule` is the rule that is shown. Only its pictures are drawn."""

    def __init__(self, host: Host, clock: Clock, go_back: Callable[[], None]) -> None:
        self._host = host
        self._book = rulebook(host.match.rules.name)
        self._find = widgets.Picker(clock, self._open, "gb-unlabelled")
        self._all = widgets.button(clock, partial(self._open, ""))
        self._previous = widgets.button(clock, partial(self._leaf, -1), icon="chevron-left")
        self._next = widgets.button(clock, partial(self._leaf, 1), icon="chevron-right")
        self._contents, self._rule = widgets.html("gb-reading"), widgets.html("gb-reading")
        bar = widgets.box("gb-rule-bar", self._all, self._find.widget, self._previous, self._next)
        # A link also leads here where the tabs are hidden, as in a lesson.
        self._back = widgets.button(clock, go_back, icon="arrow-left")
        self.widget = widgets.box("gb-card-box gb-rulebook", bar, self._contents, self._rule, self._back)

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        say, book = self._host.say, self._book
        rule = book.rules.get(self._host.open_rule)
        titles = [(each.heading(say.language), each.id) for each in book.rules.values()]
        self._find.fill(
            [(say("rulebook.contents"), ""), *titles], rule.id if rule else "", say("rulebook.find")
        )
        self._all.description, self._back.description = say("rulebook.all"), say("table.close")
        self._previous.tooltip, self._next.tooltip = say("rulebook.previous"), say("rulebook.next")
        if rule:
            self._rule.value = _whole_rule(book.ruleset, rule.id, say.language)
        else:
            self._contents.value = join(self._host.presenter.help_panel(say), _contents(book, say))
        widgets.show(self._contents, rule is None)
        for part in (self._rule, self._all, self._previous, self._next):
            widgets.show(part, rule is not None)

    def _open(self, rule: str) -> None:
        self._host.open_rule = rule
        self._host.changed()

    def _leaf(self, step: int) -> None:
        order = list(self._book.rules)
        if self._host.open_rule in order:
            self._open(order[(order.index(self._host.open_rule) + step) % len(order)])


def _contents(book: Rulebook, say: Translator) -> Html:
    def entry(rule: Rule) -> Html:
        more = rule_links.link(
            book.ruleset, rule.id, say, say(f"rulebook.{'show' if rule.example else 'more'}")
        )
        return div("gb-rule-entry", _wording(rule, say), div("gb-badges", _badges(rule, say), more))

    return join(
        (
            div("gb-rule-section", title[say.language], role="heading", aria_level="3"),
            map(entry, book.rules_in(name)),
        )
        for name, title in book.sections.items()
    )


def _wording(rule: Rule, say: Translator) -> Html:
    number = (span("gb-rule-id", rule.id), " ") if is_numbered(rule.id) else None
    title = div("gb-rule-title", number, rule.title[say.language])
    return join(title, div("", rule.text[say.language]))


def _badges(rule: Rule, say: Translator) -> Html:
    return join(
        span(f"gb-badge gb-{word}", say(f"rulebook.badge.{word}"), title=say(f"rulebook.means.{word}"))
        for word in rule.standing
    )


@lru_cache(maxsize=32)
def _whole_rule(ruleset: str, name: str, language: str) -> Html:
    rule, say = rulebook(ruleset).rules[name], Translator(language)
    parts = [_wording(rule, say), div("gb-badges", _badges(rule, say))]
    if rule.example:
        scenes, story = illustrate(ruleset, rule.example, language)
        captions = [say("rulebook.before"), say("rulebook.after")] if len(scenes) > 1 else [""]
        title = rule.picture_title(say)
        figures = (
            tag("figure", "", tag("figcaption", "", caption), Html(svg.picture(scene, title, _PICTURE_WIDTH)))
            for scene, caption in zip(scenes, captions, strict=True)
        )
        parts += [div("gb-rule-pictures", figures), div("gb-rule-story", story)]
    if rule.why:
        parts.append(div("gb-footnote", span("gb-strong", say("rulebook.why")), " ", rule.why[language]))
    return div("gb-rule-card", parts, tabindex="-1")
