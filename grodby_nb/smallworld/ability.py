"""What a race or a power can change. The engine knows these hooks, and no ability by name."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from grodby_nb.core.action import Action, Event, Objection
from grodby_nb.smallworld.state import Force, State

if TYPE_CHECKING:
    from grodby_nb.smallworld.setting import Setting


class Scope(NamedTuple):
    """One race in one position, with the abilities that work for it now."""

    setting: "Setting"
    state: State
    force: Force
    abilities: tuple["Ability", ...]

    def count(self, feature: str) -> int:
        """How many of the race's regions have a terrain or a symbol."""
        return len(self.setting.having[feature].intersection(self.force.regions))

    def has(self, field: str, *features: str) -> bool:
        return any(field in self.setting.having[feature] for feature in features)

    def neighbours(self, field: str) -> tuple[str, ...]:
        return self.setting.board.neighbours[field]

    def markers(self, marker: str) -> int:
        """How many of these the race has on the board."""
        return sum(self.state.regions[field].markers.count(marker) for field in self.force.regions)

    @property
    def occupied(self) -> int:
        """How many occupied regions the race has conquered in this turn."""
        return self.state.doing.occupied if self.state.doing.race == self.force.race else 0

    @property
    def in_box(self) -> int:
        force = self.force
        in_use = self.state.tokens_on_board(force) + force.hand + force.aside
        return max(self.setting.abilities[force.race].box - in_use, 0)


@dataclass(frozen=True)
class Special:
    """An action of its own. `objection` gives None for a target that is allowed."""

    verb: str
    phase: Literal["conquer", "redeploy"]
    target: Literal["region", "seat", "die"]
    objection: Callable[[Scope, str], Objection | None]
    play: Callable[[Scope, Action, list[Event]], State]
    # Saves asking about every region: no region outside these is ever allowed.
    among: Callable[[Scope], Collection[str]] = lambda it: it.setting.board.fields


@dataclass(frozen=True)
class Ability:
    name: str
    tokens: int
    box: int = 0
    works_in_decline: bool = False
    # Conquering
    discount: Callable[[Scope, str], bool] | None = None
    reach: Callable[[Scope], Iterable[str]] | None = None
    takes_water: bool = False
    lent_tokens: int = 0
    marker_on_conquest: Callable[[Scope], str | None] | None = None
    # Being conquered
    lair: int = 0  # of a race, also in decline
    keeps_lost_token: bool = False
    # The rest of the turn
    recruits: Callable[[Scope], int] | None = None
    coins: Callable[[Scope], int] | None = None
    special: Special | None = None
    # Decline
    conquers_in_decline: bool = False
    is_extra_in_decline: bool = False
    declines_after_scoring: bool = False
