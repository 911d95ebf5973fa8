"""The tips of a first game. Which one is due follows from the game so far, so nothing need be stored."""

from itertools import chain, takewhile
from typing import NamedTuple

from grodby_nb.core.tree import Moment
from grodby_nb.draw.markup import Html, div, span
from grodby_nb.match.visibility import seat_view
from grodby_nb.table.control.controller import Controller


class _Due(NamedTuple):
    """The topic of a moment's tip, and those that were shown before it."""

    topic: str | None = None
    shown: frozenset[str | None] = frozenset()


class FirstTips:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._due: dict[tuple[str, Moment | None], _Due] = {}

    def render(self) -> Html | None:
        controller, say, seat = self._controller, self._controller.say, self._controller.person_to_move
        # With several people, one person's tips could tell what another holds.
        if not (controller.match.has_tips and seat and controller.view.people == [seat]):
            return None
        here = controller.view.moment
        line = chain(here.backwards(), [controller.tree.root])
        for moment in reversed([*takewhile(lambda moment: (seat, moment) not in self._due, line)]):
            self._due[seat, moment] = self._find(seat, moment)
        if (topic := self._due[seat, here].topic) is None:
            return None
        words = say(f"{controller.rules.name}.first_tip.{topic}")
        label = span("gb-first-tip-tag", say("story.tip"))
        return div("gb-first-tip", label, " ", words, role="note", aria_live="polite")

    def _find(self, seat: str, moment: Moment) -> _Due:
        """A tip stays until its topic is past, or a new one comes up."""
        controller = self._controller
        last, shown = self._due.get((seat, moment.parent), _Due())
        # Nobody saw the moment before an automatic action.
        shown = shown if moment.is_automatic else shown | {last}
        if controller.rules.to_move(moment.state) != seat:
            return _Due(None, shown)
        topics = controller.presenter.story.topics(seat_view(controller.match, moment, seat, controller.say))
        new = (topic for topic in topics if topic not in shown)
        return _Due(next(new, last if last in topics else None), shown)
