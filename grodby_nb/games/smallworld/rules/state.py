"""A position in Small World. The rules change only a `draft` of it, so a state that is handed out stays."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Self

from grodby_nb.core.action import Event
from grodby_nb.games.smallworld.rules.ability import Kit, kit_of

LAND = ("farmland", "forest", "hill", "swamp", "mountain")
WATER = ("sea", "lake")
TERRAINS = LAND + WATER
SYMBOLS = ("mine", "magic", "cavern")
DIE = (0, 0, 0, 1, 2, 3)
START_COINS = 5
# "rolled" follows the last roll of the die: conquests are over, but spare tokens are not yet taken up.
PHASES = ("pick", "conquer", "rolled", "redeploy", "retreat")


def faces_from(least: int) -> int:
    """How many of the die's six faces show at least this much."""
    return sum([face >= least for face in DIE])


class Marker(NamedTuple):
    """A piece that an ability puts on a region. `rule` is that ability."""

    rule: str
    in_box: int
    defence: int = 0
    piles_up: bool = False
    is_immune: bool = False
    stays_in_decline: bool = False
    is_placed_anew: bool = False


MARKERS = {
    "hole": Marker("halflings", 2, is_immune=True),
    "dragon": Marker("dragon_master", 1, is_immune=True),
    "hero": Marker("heroic", 2, is_immune=True, is_placed_anew=True),
    "camp": Marker("bivouacking", 5, defence=1, piles_up=True, is_placed_anew=True),
    "fortress": Marker("fortified", 6, defence=1, stays_in_decline=True),
}


@dataclass(slots=True, frozen=True)
class Region:
    """What stands in one region. Its terrain and symbols are the map's."""

    owner: str | None = None
    race: str | None = None
    tokens: int = 0
    lost_tribe: bool = False
    markers: tuple[str, ...] = ()
    defence: int = field(init=False)  # what all this adds to the cost of a conquest

    def __post_init__(self) -> None:
        built = sum(MARKERS[marker].defence for marker in self.markers)
        object.__setattr__(self, "defence", self.tokens + self.lost_tribe + built)

    def with_markers(self, markers: tuple[str, ...]) -> "Region":
        return region_of(self.owner, self.race, self.tokens, self.lost_tribe, markers)


EMPTY = Region()
# Looking a region up is quicker than making it.
region_of = cache(Region)


class Pair(NamedTuple):
    """A race and a power on offer, with the coins that were put on it."""

    race: str
    power: str
    coins: int = 0


class Copyable:
    """For dataclasses with slots, which are four times as quick to read as named tuples."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        """Writes `copy` out for the fields, as `dataclass` writes `__init__`, so that it needs no loop."""
        body = "".join(f"twin.{name} = self.{name}; " for name in cls.__annotations__)
        scope: dict[str, Any] = {"new": object.__new__, "cls": cls}
        exec(f"def copy(self): twin = new(cls); {body}return twin", scope)
        cls.copy = scope["copy"]  # type: ignore[method-assign]

    def copy(self) -> Self:
        raise NotImplementedError

    def _replace(self, **changes: Any) -> Self:
        twin = self.copy()
        for name in changes:
            setattr(twin, name, changes[name])
        return twin


@dataclass(slots=True)
class Force(Copyable):
    """A race in play. In decline it has a power only if that power goes on."""

    seat: str
    race: str
    power: str | None
    regions: tuple[str, ...] = ()
    hand: int = 0
    declined: bool = False
    aside: int = 0  # tokens that are only lent for conquering
    camps: int = 0  # driven out, and to be pitched again when the attacker's turn ends
    conquests: int = 0
    is_new: bool = False  # until the end of its first turn
    abilities: Kit[Any] = field(init=False, repr=False, compare=False)  # those that work for it now

    def __post_init__(self) -> None:
        self.abilities = kit_of(self.race, self.power, self.declined)

    def event(self, kind: str, rule: str, **facts: Any) -> Event:
        # Twice as quick as calling `Event`.
        return tuple.__new__(Event, (kind, rule, {"seat": self.seat, "race": self.race, **facts}))


@dataclass(slots=True)
class Player(Copyable):
    seat: str
    coins: int | None = START_COINS  # None when hidden
    earned: int = 0  # since the start position; everyone has seen it happen
    peace: str | None = None
    least: int = 0  # the coins that the purse must hold, by what all have seen go in and out

    def receive(self, coins: int, price: int = 0) -> None:
        """Pays `price`, and then gets `coins`."""
        if self.coins is not None:
            self.coins += coins - price
        self.earned += coins - price
        self.least = coins + (self.least - price if self.least > price else 0)


class Stack(NamedTuple):
    """Drawn from `top` in order, then from `unseen` by chance, then from what was `returned`."""

    top: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()

    def given_back(self, name: str) -> "Stack":
        return Stack(self.top, self.unseen, (*self.returned, name))


@dataclass(slots=True)
class Doing(Copyable):
    """What the race that is acting has done in this turn."""

    race: str | None = None
    lifted: tuple[tuple[str, int], ...] = ()  # how many tokens were taken up from each region
    has_acted: bool = False
    has_attacked: bool = False
    occupied: int = 0
    victims: tuple[str, ...] = ()  # seats whose active race this race attacked
    used: tuple[str, ...] = ()  # abilities that work once a turn
    die: int | None = None  # rolled ahead of the next conquest
    owed: int = 0  # lent tokens that can only be set aside by abandoning regions
    recruited: int = 0  # tokens from the box, which a correction must not give twice


@dataclass(slots=True)
class State(Copyable):
    """All that changes in a game: the players, the map's pieces, the races in play and the open turn."""

    players: tuple[Player, ...]  # in playing order, from the one who started
    regions: dict[str, Region]
    forces: dict[str | None, Force]  # by race
    offer: tuple[Pair, ...] = ()
    races: Stack = field(default_factory=Stack)
    powers: Stack = field(default_factory=Stack)
    round: int = 1
    turn: int = 0
    phase: str = "pick"
    doing: Doing = field(default_factory=Doing)
    draws: int = 0
    rolls: int = 0
    winners: tuple[str, ...] = ()
    # Whether `earned` tells all: the game was seen from its start, and no correction was made.
    are_coins_traceable: bool = True

    @property
    def player(self) -> Player:
        """The one whose turn it is."""
        return self.players[self.turn]

    def seated(self, seat: str) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise KeyError(seat)

    def active(self, seat: str) -> Force | None:
        for force in self.forces.values():
            if force.seat == seat and not force.declined:
                return force
        return None

    def forces_of(self, seat: str) -> list[Force]:
        return [force for force in self.forces.values() if force.seat == seat]

    def tokens_in_play(self, force: Force) -> int:
        return self.tokens_on_board(force) + force.hand + force.aside

    def tokens_on_board(self, force: Force) -> int:
        count = 0
        for held in force.regions:
            count += self.regions[held].tokens
        return count

    def count_markers(self, marker: str, *forces: Force) -> int:
        count = 0
        for force in forces:
            for held in force.regions:
                count += self.regions[held].markers.count(marker)
        return count

    def draft(self) -> "State":
        """A copy to change in place, as are its `regions`, `forces` and `doing`. For a force, see `edit`."""
        twin = self.copy()
        twin.regions, twin.forces, twin.doing = self.regions.copy(), self.forces.copy(), self.doing.copy()
        return twin

    def edit(self, race: str | None) -> Force:
        """Gives a draft its own copy of a force, to change in place."""
        force = self.forces[race] = self.forces[race].copy()
        return force

    def edit_player(self) -> Player:
        """Like `edit`, for the player in turn."""
        players = [*self.players]
        player = players[self.turn] = players[self.turn].copy()
        self.players = tuple(players)
        return player
