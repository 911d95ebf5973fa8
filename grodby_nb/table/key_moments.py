"""The moments of a line that are worth going to."""

from typing import Any, NamedTuple

from grodby_nb.core.ruleset import Ruleset
from grodby_nb.core.timeline import Timeline
from grodby_nb.core.tree import Moment
from grodby_nb.core.verdict import SIGNS
from grodby_nb.table.host import Host

NOTE_SIGN, BRANCH_SIGN = "✎", "⑂"


class KeyMoment(NamedTuple):
    moment: Moment
    sign: str
    text_key: str


def along(host: Host, timeline: Timeline) -> list[KeyMoment]:
    found = []
    for moment in timeline.moments:
        kinds = [event.kind for event in moment.events] if moment.events else ()
        kind = next((kind for kind in host.presenter.key_moments if kind in kinds), None) if kinds else None
        if moment.verdict:
            own = (moment.annotation.mark or NOTE_SIGN) if moment.annotation else ""
            found.append(KeyMoment(moment, own + SIGNS[moment.verdict.kind], "review.a_note"))
        elif kind:
            key = f"{host.match.rules.name}.key_moment.{kind}"
            found.append(KeyMoment(moment, host.presenter.key_moments[kind], key))
        elif moment.annotation:
            found.append(KeyMoment(moment, moment.annotation.mark or NOTE_SIGN, "notes.a_note"))
        elif sum(not child.is_suggested for child in moment.children) > 1 or moment.ends_line:
            found.append(KeyMoment(moment, BRANCH_SIGN, "notes.a_branch"))
    return found


def round_labels(rules: Ruleset[Any], timeline: Timeline, least_gap: float = 0) -> dict[int, str]:
    """The number of each round, by where it begins. Rounds that would crowd the one before are left out."""
    labels: dict[int, str] = {}
    last = -least_gap
    for actions in timeline.rounds:
        progress = rules.progress(timeline.moments[actions].state)
        if progress.phase != "setup" and actions - last >= least_gap:
            labels[actions], last = str(progress.round), actions
    return labels
