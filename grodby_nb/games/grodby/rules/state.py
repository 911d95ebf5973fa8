"""A position in Grødby, as immutable values. Tuples are made from lists, which is faster in playouts."""

from typing import NamedTuple, TypeVar

from grodby_nb.contract.rules import quick_replace
from grodby_nb.core.action import UNKNOWN, Action

HUMANS = ("gustav", "stella")
ALIENS = ("grisefarmen", "syrefabrikken")
SEATS = HUMANS + ALIENS
COLOURS = ("blue", "red", "green")
LETTERS = ("A", "B", "C", "D", "E")
THROWS = ("rock", "paper", "scissors")
PHASES = ("setup", "attack", "trade", "move")
END = Action("end")

# A card is its name, a combat card its strength, and one that nobody has seen is UNKNOWN.
ATTACK = "attack"
LASTING = ("double_defence", "truce", "half_price", "double_price")
EVENTS = (ATTACK, *LASTING)
CARDS = ("event", "combat")

Cards = tuple[str, ...]
# Points or a price, in the order of COLOURS.
Points = tuple[int, ...]
NO_POINTS: Points = (0, 0, 0)
T = TypeVar("T")


@quick_replace
class Army(NamedTuple):
    """A piece on the field `at`, and the combat cards under it."""

    letter: str
    at: str
    cards: Cards

    @property
    def strength(self) -> int:
        """Of the cards that are known."""
        return sum([int(card) for card in self.cards if card != UNKNOWN])

    @property
    def known_cards(self) -> list[str]:
        """The weakest first."""
        return sorted((card for card in self.cards if card != UNKNOWN), key=int)


class Shown(NamedTuple):
    """The cards in a place were turned over."""

    place: str
    cards: Cards


class Moved(NamedTuple):
    """One card `among` several left a place unseen, or with 1, all did. With no `target`, for the pile."""

    place: str
    target: str | None
    among: int


Trail = tuple[Shown | Moved, ...]


@quick_replace
class Player(NamedTuple):
    """What a seat holds. `lasting_card` is in play (`effect` in a position), and `markers` are unplaced."""

    seat: str
    fields: frozenset[str]
    armies: tuple[Army, ...] = ()
    hand: Cards = ()
    reserve: Cards = ()
    price_step: int | None = None
    lasting_card: str | None = None
    markers: int = 0
    trail: Trail = ()
    # How many attack cards everyone knows to be in the hand (S11).
    known_attacks: int = 0

    @property
    def is_human(self) -> bool:
        return self.seat in HUMANS

    @property
    def combat_cards(self) -> Cards:
        return self.reserve + cards_of(self.armies)

    def army(self, letter: str) -> Army | None:
        for army in self.armies:
            if army.letter == letter:
                return army
        return None

    def armies_at(self, field: str) -> tuple[Army, ...]:
        return tuple([army for army in self.armies if army.at == field])

    def armies_with(self, army: Army) -> tuple[Army, ...]:
        """With `army` in the place of the one that has its letter, if there is one."""
        armies, letter = [*self.armies], army.letter
        for index in range(len(armies)):
            if armies[index].letter == letter:
                armies[index] = army
                return tuple(armies)
        return tuple(sorted([*armies, army]))

    def with_army(self, army: Army) -> "Player":
        return self._replace(armies=self.armies_with(army))

    def without_armies(self, gone: tuple[Army, ...]) -> "Player":
        return self._replace(armies=tuple([army for army in self.armies if army not in gone]))


# The seat that saw a card, or None for all, the card, and 1 if it went into the pile or -1 if it came out.
Passage = tuple[str | None, str, int]


class Pile(NamedTuple):
    """How many of each card are left, in the order of `Config.cards`. A card drawn unseen counts as left.

    The `log` begins when a fresh set or a returned card tells something about the pile.
    """

    left: tuple[int, ...]
    drawn: int = 0
    log: tuple[Passage, ...] = ()


class Battle(NamedTuple):
    """An attack that waits for an answer: `defend`, `reveal`, or a throw for a `tie` or a `base`."""

    stage: str
    army: str
    field: str


class Stake(NamedTuple):
    """The cards of an army that has surrendered. Once `won`, its owner shares them out."""

    seat: str
    army: str
    cards: Cards
    won: bool = False


@quick_replace
class State(NamedTuple):
    """A whole position. `points` and `moved` belong to the turn, and `spent` are the event cards played."""

    players: tuple[Player, ...]  # in playing order, from the one who started
    event_pile: Pile = Pile(())
    combat_pile: Pile = Pile(())
    round: int = 1
    turn: int = 0
    phase: str = "setup"
    points: Points = NO_POINTS
    moved: tuple[str, ...] = ()
    battle: Battle | None = None
    stakes: tuple[Stake, ...] = ()
    first_throw: str | None = None
    spent: Cards = ()
    winners: tuple[str, ...] = ()

    @property
    def player(self) -> Player:
        """The one whose turn it is."""
        return self.players[self.turn]

    def seated(self, seat: str) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise KeyError(seat)

    def owner(self, field: str) -> Player | None:
        for player in self.players:
            if field in player.fields:
                return player
        return None

    def pile(self, kind: str) -> Pile:
        return self.event_pile if kind == "event" else self.combat_pile

    def players_with(self, changed: Player) -> tuple[Player, ...]:
        players, index = [*self.players], self.turn
        while players[index].seat != changed.seat:
            index -= 1
        players[index] = changed
        return tuple(players)

    def with_player(self, changed: Player) -> "State":
        return self._replace(players=self.players_with(changed))


def cards_of(armies: tuple[Army, ...]) -> Cards:
    return tuple([card for army in armies for card in army.cards])


def defence_factor(lasting_card: str | None) -> int:
    """E2: how many times a defender's cards count."""
    return 2 if lasting_card == "double_defence" else 1


def rank(card: str) -> tuple[bool, int]:
    """Sorts combat cards by strength, with an unseen one last."""
    return (True, 0) if card == UNKNOWN else (False, int(card))


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]
