"""What a review leaves in a game: its suggested lines, its notes in words, and the chances they cite."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any

from grodby_nb.contract.presenter import Presenter
from grodby_nb.contract.rules import Rules
from grodby_nb.core.notes import Verdict
from grodby_nb.core.text import Translator
from grodby_nb.core.tree import Moment, Tree
from grodby_nb.match.match import Match

_GUESSES_AT_UNKNOWN_CARDS = 12
_MOST_REASONS = 2


def suggest(tree: Tree, line: Sequence[Moment]) -> None:
    for moment in line:
        if moment not in moment.earlier(1).children:
            moment.is_suggested = True
            tree.add_variation(moment)


def is_reviewed(tree: Tree) -> bool:
    return any(moment.verdict or moment.is_suggested for moment in tree.moments())


def clear_review(match: Match) -> None:
    """A line that a person has played on, annotated or promoted stays whole, and is theirs from now on."""
    tree, here = match.tree, match.here
    starts = [m for m in tree.moments() if m.is_suggested and m.earlier(1).following() is not m]
    unused = [start for start in starts if _is_unused(tree, start)]
    for moment in tree.moments():
        moment.verdict, moment.is_suggested = None, False
    for start in unused:
        tree.remove(start)
        if start in here.backwards():
            here = start.earlier(1)
    if here is not match.here:
        match.seek(here)
    match.edited()


def _is_unused(tree: Tree, start: Moment) -> bool:
    waiting = [start]
    while waiting:
        moment = waiting.pop()
        if moment.annotation or not moment.is_suggested:
            return False
        waiting += moment.children
    return not tree.on_main_line(start)


def percent(chance: float) -> int:
    """Notes keep three decimals, and the chart must round as they do. Two halves go opposite ways."""
    return round(round(1000 * chance) / 10)


def title(verdict: Verdict, say: Translator) -> str:
    return say(f"review.title.{_case(verdict)}", seat=verdict.seat)


def mistake_mended_by(moment: Moment) -> Moment | None:
    """The mistake whose better line starts with `moment`."""
    for other in moment.parent.children if moment.parent else ():
        if other.verdict and other.verdict.better and other.verdict.better[:2] == moment.action[:2]:
            return other
    return None


def computer_note(match: Match, presenter: Presenter[Any], moment: Moment, say: Translator) -> str:
    """What the computer has to say about a moment, if anything."""
    judged = moment if moment.verdict else mistake_mended_by(moment)
    if judged is None or judged.verdict is None:
        return ""
    rules = match.rules
    verdict = on_the_chart(judged.verdict, rules, judged.state)
    facts = {"seat": verdict.seat, "actual": percent(verdict.actual), "otherwise": percent(verdict.otherwise)}
    if verdict.better is None:
        mover = rules.turn_info(judged.earlier(1).state).turn
        return say(f"review.note.{_case(verdict)}", mover=mover, **facts)
    seen, played = rules.mask(judged.earlier(1).state, verdict.seat), judged.action._replace(outcome=None)
    facts["played"] = presenter.label_in(seen, played, say)
    facts["better"] = presenter.label_in(seen, verdict.better, say)
    # A record may hold a verdict on anything, such as a correction.
    was_listed = played in match.legal_actions(judged.earlier(1))
    reasons = (was_listed and presenter.coach.contrast(seen, played, verdict.better)) or ()
    parts = [say("review.note.mistake" if judged is moment else "review.note.better", **facts)]
    parts += map(say, reasons[:_MOST_REASONS])
    if verdict.gain and len(reasons) < _MOST_REASONS:
        figure = say(f"{rules.name}.figure.{verdict.gain[0]}").lower()
        parts.append(say("review.note.gain", seat=verdict.seat, figure=figure, amount=verdict.gain[1]))
    parts.append(say("review.note.chances", **facts))
    had_hints = verdict.seat not in match.bots and not match.real_table
    if judged is moment and had_hints and was_listed and played == match.hint(judged.earlier(1)):
        parts.append(say("review.note.as_hinted"))
    return " ".join(parts)


def _case(verdict: Verdict) -> str:
    way = "up" if verdict.actual > verdict.otherwise else "down"
    return verdict.kind if verdict.kind == "mistake" else f"{verdict.kind}_{way}"


def on_the_chart(verdict: Verdict, rules: Rules[Any], state: Any) -> Verdict:
    """A mistake is measured by playing on, not by the chart. This sets its lead on the chart's figure."""
    if verdict.better is None:
        return verdict
    actual = chances_in(rules, state)[verdict.seat]
    # Only tries that all won may promise a certain win.
    otherwise = min(actual + verdict.size, max(verdict.otherwise, actual, 0.99))
    return verdict._replace(actual=round(actual, 3), otherwise=round(otherwise, 3))


def is_known(rules: Rules[Any], state: Any) -> bool:
    """At a real table, the record itself lacks the cards that nobody has shown."""
    return bool(rules.sample(state, Random(0)) == state)


def chances_in(rules: Rules[Any], state: Any) -> dict[str, float]:
    if is_known(rules, state):
        return dict(rules.strategy.chances(state))
    guesses = [rules.sample(state, Random(seed)) for seed in range(_GUESSES_AT_UNKNOWN_CARDS)]
    return mean([rules.strategy.chances(guess) for guess in guesses])


def mean(several: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {seat: fmean(each[seat] for each in several) for seat in several[0]}
