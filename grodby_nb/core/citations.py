"""How a rule is named to a player: by its number, such as C3, or by its title if its id is a word."""

import re
from collections.abc import Sequence

from grodby_nb.core.data_files import rule_entries
from grodby_nb.core.text import Translator


def is_numbered(rule: str) -> bool:
    return re.fullmatch(r"[A-Z]+\d+", rule) is not None


def short_name(ruleset: str, rule: str, say: Translator) -> str:
    entry = None if is_numbered(rule) else rule_entries(ruleset).get(rule)
    return entry["title"][say.language] if entry else rule


def citation(ruleset: str, rule: str, standing: Sequence[str], say: Translator) -> str:
    """As in "Rule C3: stated", or "Halflings"."""
    if is_numbered(rule):
        return say("table.rule", rule=rule, standing=standing)
    return short_name(ruleset, rule, say)
