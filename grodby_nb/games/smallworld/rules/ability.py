"""What a race or a power can change in the rules. The abilities themselves are in races_and_powers.py."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, Literal, TypeVar

from grodby_nb.core.action import Action, Event, Objection

# What a hook is given: config.py's `Scope`, which holds abilities and so cannot be imported here.
ScopeT = TypeVar("ScopeT")


@dataclass(frozen=True)
class Special(Generic[ScopeT]):
    """An action of its own. `objection` gives None for a target that is allowed; `play` changes a draft."""

    verb: str
    phase: Literal["conquer", "redeploy"]
    target: Literal["region", "seat", "die"]
    objection: Callable[[ScopeT, str], Objection | None]
    play: Callable[[ScopeT, Action, list[Event]], None]
    # Saves asking about every region or seat: just those that `objection` allows.
    among: Callable[[ScopeT], Collection[str]] | None = None
    ability: str = ""  # whose action it is; `Ability` fills it in


@dataclass(frozen=True, eq=False)
class Ability(Generic[ScopeT]):
    """A race or a power. The engine knows these hooks, and no ability by name."""

    name: str
    tokens: int
    box: int = 0
    works_in_decline: bool = False
    # Conquering
    discount: Callable[[ScopeT, str], bool] | None = None
    reach: Callable[[ScopeT], Iterable[str]] | None = None
    links: Callable[[ScopeT], Collection[str]] | None = None  # regions that are all neighbours
    takes_water: bool = False
    lent_tokens: int = 0
    marker_on_conquest: Callable[[ScopeT], str | None] | None = None
    # Being conquered
    lair: int = 0  # extra defence in each region
    keeps_lost_token: bool = False
    # The rest of the turn
    recruits: Callable[[ScopeT], int] | None = None
    coins: Callable[[ScopeT], int] | None = None
    special: Special[ScopeT] | None = None
    # Decline
    conquers_in_decline: bool = False
    is_extra_in_decline: bool = False
    declines_after_scoring: bool = False

    def __post_init__(self) -> None:
        if self.special:
            object.__setattr__(self, "special", replace(self.special, ability=self.name))
        _BY_NAME[self.name] = self
        kit_of.cache_clear()


# Hooks cannot be pickled, so a `Kit` goes by the names of its abilities.
_BY_NAME: dict[str, Ability[Any]] = {}


class Kit(Generic[ScopeT]):
    """The abilities that work for a race, with their hooks gathered."""

    def __init__(self, race: str | None, power: str | None, declined: bool) -> None:
        self._names = race, power, declined
        named = [_BY_NAME[name] for name in (race, power) if name]
        self._abilities = [each for each in named if each.works_in_decline or not declined]
        self.discounts = tuple(each.discount for each in self if each.discount)
        self.reaches = tuple(each.reach for each in self if each.reach)
        self.links = tuple(each.links for each in self if each.links)
        self.markers = tuple(each.marker_on_conquest for each in self if each.marker_on_conquest)
        self.bonuses = tuple((each.name, each.coins) for each in self if each.coins)
        specials = [each.special for each in self if each.special]
        self.specials: dict[str, list[Special[ScopeT]]] = {
            it.phase: [each for each in specials if each.phase == it.phase] for it in specials
        }
        self.recounting = tuple(each for each in self if each.lent_tokens or each.recruits)
        self.lair = sum(each.lair for each in self)
        self.takes_water = any(each.takes_water for each in self)
        self.keeps_lost_token = any(each.keeps_lost_token for each in self)
        self.can_conquer = not declined or any(each.conquers_in_decline for each in self)
        self.is_extra_in_decline = any(each.is_extra_in_decline for each in self)
        self.declines_after_scoring = any(each.declines_after_scoring for each in self)

    def __iter__(self) -> Iterator[Ability[ScopeT]]:
        return iter(self._abilities)

    def __reduce__(self) -> tuple[Any, ...]:
        return kit_of, self._names


@cache
def kit_of(race: str | None, power: str | None, declined: bool) -> Kit[Any]:
    return Kit(race, power, declined)
