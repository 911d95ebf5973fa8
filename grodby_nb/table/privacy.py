"""Whose cards the screen may show, when people share it."""

from collections.abc import Collection

from grodby_nb.core.match import Match
from grodby_nb.core.ruleset import ONLOOKER
from grodby_nb.scene.presenter import Presenter


class Privacy:
    def __init__(self, match: Match, presenter: Presenter[object], people: Collection[str]) -> None:
        self._match = match
        self._presenter = presenter
        self._people = people
        self._holder: tuple[str, int, str] | None = None

    @property
    def viewer(self) -> str | None:
        """None, which sees everything, when only bots play."""
        if len(self._people) < 2:
            return next(iter(self._people), None)
        rules, state = self._match.rules, self._match.here.state
        mover = rules.to_move(state)
        if mover in self._people:
            return ONLOOKER if self.awaited else mover
        turn = rules.progress(state).turn
        return turn if mover and self._holder == self._holding(turn) else ONLOOKER

    @property
    def awaited(self) -> str | None:
        """The person to whom the screen must be passed before play goes on."""
        state = self._match.here.state
        mover = self._match.rules.to_move(state)
        if mover is None or mover not in self._people or len(self._people) < 2:
            return None
        return mover if self._presenter.has_secrets(state) and self._holder != self._holding(mover) else None

    def hand_to(self, seat: str) -> None:
        self._holder = self._holding(seat)

    def _holding(self, seat: str) -> tuple[str, int, str]:
        """A person holds the screen until the turn passes, or someone else takes it."""
        progress = self._match.rules.progress(self._match.here.state)
        return seat, progress.round, progress.turn
