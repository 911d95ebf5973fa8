"""What a viewer may be shown of a game's moments, notes and lines.

A viewer is a seat, ONLOOKER (who sees no secret) or None (who sees all).
"""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from grodby_nb.contract.rules import Rules
from grodby_nb.core.action import ONLOOKER
from grodby_nb.core.notes import NO_NOTES, Annotation
from grodby_nb.core.text import Message, Translator
from grodby_nb.core.tree import Moment
from grodby_nb.match.correction import last_move, seen_action
from grodby_nb.match.match import Match

if TYPE_CHECKING:
    from grodby_nb.contract.presenter import SeatView


def seat_view(match: Match, moment: Moment, viewer: str | None, say: Translator) -> "SeatView[Any]":
    # A game that is never drawn need not load the presenter.
    from grodby_nb.contract.presenter import SeatView

    rules = match.rules

    def seen(state: Any) -> Any:
        return state if viewer is None else rules.mask(state, viewer)

    # Another seat's choices would give its secrets away.
    legal = partial(match.legal_actions, moment) if viewer in (None, rules.to_move(moment.state)) else tuple
    if moment.parent is None:
        return SeatView(say, viewer, seen(moment.state), None, None, (), legal)
    action = moment.action if viewer is None else seen_action(rules, moment, viewer, latest=True)
    return SeatView(say, viewer, seen(moment.state), seen(moment.parent.state), action, moment.events, legal)


def note_for(moment: Moment, viewer: str | None, language: str = "en") -> Annotation:
    """Empty if the note was written with more in sight than `viewer` has."""
    note = moment.annotation
    if not note.is_for(viewer):
        return NO_NOTES
    translated = dict(note.translations).get(language)
    return replace(note, comment=translated) if translated else note


def last_shown(match: Match, moment: Moment, viewer: str | None) -> Moment:
    """`moment`, or in a variation the last one before an action that could tell `viewer` a secret."""
    fork, way = match.tree.fork_before(moment)
    if viewer is None or not way:
        return moment
    rules, end = match.rules, match.tree.main_line[-1]
    if fork is end and is_sealed(rules, last_move(fork), viewer):
        return fork
    # After a step back in the last turn of a running game, the variation may be where play really went on.
    is_last_turn = rules.turn_info(fork.state).which_turn == rules.turn_info(end.state).which_turn
    may_be_real = is_last_turn and not rules.winners(end.state)
    for step in reversed(way):
        rests_on_all = step.is_suggested or step.action.verb in rules.showdowns or rules.winners(step.state)
        if rests_on_all or (not may_be_real and _shows_a_card(match, step, viewer)):
            return step.earlier(1)
    return moment


def is_sealed(rules: Rules[Any], moment: Moment, viewer: str = ONLOOKER) -> bool:
    """Whether the action is secret just until it is answered, as the first of two throws is."""
    if moment.parent is None:
        return False
    return seen_action(rules, moment, viewer, latest=True) != seen_action(rules, moment, viewer, latest=False)


def _shows_a_card(match: Match, step: Moment, viewer: str) -> bool:
    """One from another's hand, or one that the viewer draws here and another may hold in the game."""
    rules, action = match.rules, step.action
    if rules.to_move(step.earlier(1).state) != viewer:
        return action.verb in rules.card_plays
    return bool(action.outcome) and seen_action(rules, step, ONLOOKER, latest=True).outcome != action.outcome


def line_notices(match: Match, viewer: str | None) -> list[Message]:
    """What a picture of the current position must say about the line that it is in."""
    fork, way = match.tree.fork_before(match.here)
    if not way:
        left = match.passed_over if viewer is None else None
        return [Message("line.passed_over", number=left.depth - 1)] if left else []
    notices = [Message("line.variation", number=fork.depth)]
    if (shown := last_shown(match, match.here, viewer)) is not match.here:
        notices.append(Message("line.stopped", number=shown.depth))
    return notices
