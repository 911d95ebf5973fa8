"""The Rules panel: the short guide and all the rules, or one rule with its pictures. And links to it."""

from functools import lru_cache, partial

from grodby_nb.core.rulebook import Rule, is_numbered, rulebook
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import Content, Html, div, join, span, tag
from grodby_nb.draw.painters import svg
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.ui import Ui, box
from grodby_nb.teach.rule_examples import illustrate

_PICTURE_WIDTH = 400


def rule_link(controller: Controller, rule: str, label: Content = None) -> Html | None:
    """With no label it says what it leads to. None for what is no rule, such as a slip in the notation."""
    found = rulebook(controller.rules.name).rules.get(rule)
    if found is None:
        return None
    key = "rulebook.read" if is_numbered(rule) else "rulebook.read_title"
    leads_to = controller.say(key, rule=rule, title=found.title[controller.say.language])
    return tag("button", "gb-rule-link", label or leads_to, type="button", title=leads_to, data_rule=rule)


def rules_panel(ui: Ui, controller: Controller) -> Html:
    say, book = controller.say, rulebook(controller.rules.name)
    rule, order = book.rules.get(controller.view.preferences.rule), list(book.rules)

    def leaf(key: str, step: int, icon: str) -> Html | None:
        if rule is None:
            return None
        other = order[(order.index(rule.id) + step) % len(order)]
        return ui.button("", partial(controller.open_rule, other), icon=icon, key=key, title=say(key))

    titles = [(each.heading(say.language), each.id) for each in book.rules.values()]
    titles.insert(0, (say("rulebook.contents"), ""))
    bar = box(
        "gb-rule-bar",
        rule and ui.button(say("rulebook.all"), partial(controller.open_rule, "")),
        ui.select(
            say("rulebook.find"), titles, rule.id if rule else "", controller.open_rule, "gb-unlabelled"
        ),
        leaf("rulebook.previous", -1, "chevron-left"),
        leaf("rulebook.next", 1, "chevron-right"),
    )
    reading = _whole_rule(book.ruleset, rule.id, say.language) if rule else _contents(controller)
    # A link also leads here where the tabs are hidden, as in a lesson.
    back = ui.button(say("table.close"), partial(controller.open_panel, "play"), icon="arrow-left")
    page = ui.part(f"rule {rule and rule.id}", "gb-reading", reading)
    return box("gb-rulebook gb-card-box", back, bar, page)


def _contents(controller: Controller) -> Html:
    say, book = controller.say, rulebook(controller.rules.name)

    def entry(rule: Rule) -> Html:
        more = rule_link(controller, rule.id, say(f"rulebook.{'show' if rule.example else 'more'}"))
        return div("gb-rule-entry", _wording(rule, say), div("gb-badges", _badges(rule, say), more))

    parts: list[Content] = [Html(controller.presenter.help_panel(say))]
    if chosen := controller.presenter.house_rules(say):
        heading = div("gb-rule-section", say("start.house_rules"), role="heading", aria_level="3")
        parts += heading, [div("gb-rule-entry", rule) for rule in chosen]
    for name, title in book.sections.items():
        heading = div("gb-rule-section", title[say.language], role="heading", aria_level="3")
        parts += heading, map(entry, book.rules_in(name))
    return join(parts)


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
    return div("gb-rule-card", parts, tabindex="-1", data_reveal=name)
