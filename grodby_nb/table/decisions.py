"""Tells a person's own decisions from what the table and the bots did, so that undo knows how far to go."""

from collections.abc import Collection
from typing import Any

from grodby_nb.core.action import Action
from grodby_nb.core.correction import CORRECT
from grodby_nb.core.match import Match
from grodby_nb.core.ruleset import ONLOOKER
from grodby_nb.core.tree import Moment
from grodby_nb.scene.presenter import Presenter, sight_of


class Decisions:
    def __init__(self, match: Match, presenter: Presenter[Any]) -> None:
        self._match = match
        self._presenter = presenter
        self._say = match.translator("en")
        self.by_chore: set[Moment] = set()

    def automatic(self, moment: Moment, seat: str) -> Action | None:
        """The action that the table may play for `seat`, since there is no choice."""
        if len(self._match.legal_actions(moment)) > 1:
            return None
        return self._presenter.controls(sight_of(self._match.rules, moment, seat, self._say), None).automatic

    def back_to_last(self, people: Collection[str]) -> int:
        """How many actions lie between here and a person's last decision."""
        for count, moment in enumerate(self._match.here.backwards(), start=1):
            assert moment.parent is not None
            if not people or moment.action.verb == CORRECT:
                return count
            seat = self._match.rules.to_move(moment.parent.state)
            by_person = seat is not None and seat in people and moment not in self.by_chore
            if by_person and not self.automatic(moment.parent, str(seat)):
                # A throw that was answered is no secret any more, so it is made afresh.
                return count + self._is_sealed(moment.parent)
        return 0

    def _is_sealed(self, moment: Moment) -> bool:
        if moment.parent is None or moment.action.verb == CORRECT:
            return False
        mask, before = self._match.rules.mask_action, moment.parent.state
        return mask(before, moment.action, ONLOOKER, True) != mask(before, moment.action, ONLOOKER, False)
