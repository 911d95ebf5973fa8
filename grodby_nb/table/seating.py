"""Who plays each seat, and whose cards the screen may show."""

from collections.abc import Mapping
from typing import Any

from grodby_nb.bots import BOTS, Bot, Player, as_bot
from grodby_nb.core import checks
from grodby_nb.core.match import Match
from grodby_nb.core.ruleset import ONLOOKER
from grodby_nb.scene.presenter import Presenter

# Besides these two, `eyes` can be a seat.
OWN_CARDS, ALL_CARDS = "own cards", "all cards"


class Seating:
    def __init__(self, match: Match, presenter: Presenter[Any], bots: Mapping[str, Player]) -> None:
        self._match = match
        self._presenter = presenter
        self._holder: tuple[str, int, str] | None = None
        self.eyes = OWN_CARDS
        self.bots: dict[str, Bot] = {}
        # A user's own bot has no name, and a record cannot hold it.
        self.bot_names: dict[str, str] = {}
        for seat, choice in checks.table(bots, match.rules.seats, "`bots`").items():
            self.give(seat, choice)

    @property
    def people(self) -> list[str]:
        return [seat for seat in self._match.rules.seats if seat not in self.bots]

    def give(self, seat: str, player: Player | None) -> None:
        """Gives a seat to a bot, or with None to a person."""
        self.bots.pop(seat, None)
        self.bot_names.pop(seat, None)
        if player is not None:
            self.bots[seat] = as_bot(player, self._match.luck.seed + self._match.rules.seats.index(seat))
        if isinstance(player, str):
            self.bot_names[seat] = checks.one_of(player, BOTS, "The bot")
        self._match.bots = dict(self.bot_names)

    @property
    def viewer(self) -> str | None:
        """None sees everything."""
        if self.eyes != OWN_CARDS:
            return None if self.eyes == ALL_CARDS else self.eyes
        people = self.people
        if len(people) < 2:
            return next(iter(people), None)
        rules, state = self._match.rules, self._match.here.state
        mover = rules.to_move(state)
        if mover in people:
            return ONLOOKER if self.awaited else mover
        turn = rules.progress(state).turn
        return turn if mover and self._holder == self._holding(turn) else ONLOOKER

    @property
    def awaited(self) -> str | None:
        """The person to whom the screen must be passed before play goes on."""
        state, people = self._match.here.state, self.people
        mover = self._match.rules.to_move(state)
        if mover is None or mover not in people or len(people) < 2 or self.eyes != OWN_CARDS:
            return None
        return mover if self._presenter.has_secrets(state) and self._holder != self._holding(mover) else None

    def hand_to(self, seat: str) -> None:
        self._holder = self._holding(seat)

    def _holding(self, seat: str) -> tuple[str, int, str]:
        """A person holds the screen until the turn passes, or someone else takes it."""
        progress = self._match.rules.progress(self._match.here.state)
        return seat, progress.round, progress.turn
