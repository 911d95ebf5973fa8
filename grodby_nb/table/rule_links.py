"""Links to rules. HTML cannot call the kernel, so page.js passes a click on by way of a hidden text box."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from grodby_nb.core.citations import is_numbered
from grodby_nb.core.errors import Refusal
from grodby_nb.core.text import Translator
from grodby_nb.scene.markup import Content, Html, tag
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock
from grodby_nb.teach.rulebook import rulebook


def link(ruleset: str, rule: str, say: Translator, label: Content = None) -> Html | None:
    """With no label it says what it leads to. None for what is no rule, such as a slip in the notation."""
    found = rulebook(ruleset).rules.get(rule)
    if found is None:
        return None
    key = "rulebook.read" if is_numbered(rule) else "rulebook.read_title"
    leads_to = say(key, rule=rule, title=found.title[say.language])
    return tag("button", "gb-rule-link", label or leads_to, type="button", title=leads_to, data_rule=rule)


def with_link(ruleset: str, refusal: Refusal, say: Translator) -> Content:
    return [str(refusal), " ", link(ruleset, refusal.rule, say)]


def listener(clock: Clock, open_rule: Callable[[str], None]) -> Any:
    """The script writes the rule and a count, so that asking for the same rule again is a change too."""
    box = widgets.styled(ipywidgets.Text(), "gb-hidden gb-rule-wanted")
    box.observe(lambda change: clock.run(open_rule, change.new.partition(" ")[0]), "value")
    return box
