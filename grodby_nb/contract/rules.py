"""What a game's rules supply, and what they may use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from grodby_nb.core import checks
from grodby_nb.core.action import Action, Event, Objection
from grodby_nb.core.board import Board
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.notation import Verb
from grodby_nb.core.rulebook import standings
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment

# Quicker to copy than to make.
_EMPTY_HASH = blake2b(digest_size=8)


class Luck:
    """The nth draw from a source is always the same, so an undo cannot be used to draw again."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def pick(self, source: str, nth: int, among: int) -> int:
        hashed = _EMPTY_HASH.copy()
        hashed.update(f"{self.seed}/{source}/{nth}".encode())
        return int.from_bytes(hashed.digest(), "big") % among


T = TypeVar("T", bound=type)


def quick_replace(cls: T) -> T:
    """Gives a named tuple a faster `_replace`, which playouts call at every action.

    It is written out for the fields, as `namedtuple` writes `__new__`, so that a call needs no dict or loop.
    """
    names = cls._fields  # type: ignore[attr-defined]
    scope: dict[str, Any] = {"_new": tuple.__new__, "_cls": cls}
    source = f"""def _replace(self, {", ".join(f"{name}=..." for name in names)}):
        {"".join(f"_{name}, " for name in names)} = self
        return _new(_cls, ({"".join(f"_{name} if {name} is ... else {name}, " for name in names)}))"""
    exec(source, scope)
    cls._replace = scope["_replace"]  # type: ignore[attr-defined]
    return cls


def playing_order(
    seats: tuple[str, ...], position: Mapping[str, Any], first: str | None, luck: Luck
) -> tuple[str, ...]:
    """From the first player, who is drawn by lot unless named or the position is under way."""
    if first is None:
        first = position.get("first")
    if first is None:
        under_way = "to_move" in position or "turn" in position
        first = seats[0 if under_way else luck.pick("first", 0, len(seats))]
    start = seats.index(checks.one_of(first, seats, "`first`"))
    return seats[start:] + seats[:start]


Result = TypeVar("Result")
# Long work that pauses every few milliseconds, so that whoever runs it can do other things, or drop it.
Thinking = Generator[None, None, Result]


def finish(thinking: Thinking[Result]) -> Result:
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            result: Result = done.value
            return result


# A way of playing. It is given the state as its seat sees it.
Plan = Callable[[Any, Random], Action]


class Effort(NamedTuple):
    """How hard to think about one decision. It is counted in work, so that a seed repeats on any machine.

    Each plan is tried until `turns` turns have ended, with `actions` actions to share among all the tries.
    """

    actions: int
    turns: int


class Strategy:
    """What the search bot and the review go by. By default: try each action, and count fields."""

    def __init__(self, rules: "Rules[Any]") -> None:
        self._rules = rules

    def chances(self, state: Any) -> Mapping[str, float]:
        """Each seat's chance of winning, judged quickly from a full state."""
        rules = self._rules
        shares = rules.winners(state) or (*rules.seats, *rules.owners(state).values())
        return {seat: shares.count(seat) / len(shares) for seat in rules.seats}

    def worth(self, state: Any, seat: str) -> float:
        """What the search makes as large as it can."""
        return self.chances(state)[seat]

    def line(self, masked: Any, rng: Random) -> Thinking[Sequence[Action]]:
        """A game's own search: actions to play in a row. If it gives none, the plans are tried."""
        yield from ()
        return ()

    def plans(self, masked: Any, rng: Random) -> Sequence[Plan]:
        """The ways worth trying for the seat that decides, the most trusted first."""
        rules = self._rules

        def playing(action: Action) -> Plan:
            return lambda state, rng: action if state == masked else rules.advise(state, rng)

        return [rules.advise, *map(playing, rules.legal_actions(masked))]

    def effort(self, masked: Any) -> Effort:
        return Effort(actions=300, turns=2 * len(self._rules.seats))

    def stretch(self, masked: Any) -> object:
        """A chosen plan is followed, with no new thinking, for as long as this stays the same."""
        return masked


class Encoding(Protocol):
    def actions(self) -> Sequence[Action]:
        """Every action that can ever be legal under these rules, each once and always in one order."""

    def features(self, masked: Any) -> Iterable[float]:
        """Counts and flags, as many for any state. Seats, the round and owners are told by shared code."""


def flags(value: object, among: Iterable[object]) -> list[bool]:
    return [value == each for each in among]


def counts(values: Sequence[object], among: Iterable[object]) -> list[int]:
    return [values.count(each) for each in among]


StateT = TypeVar("StateT")


class TurnInfo(NamedTuple):
    """Where a game stands. `turn` is whose turn it is, who is not always the one to decide.

    A set-up counts as one turn, and as a round of its own.
    """

    round: int
    turn: str
    phase: str = "play"
    is_setup: bool = False

    @property
    def which_turn(self) -> tuple[int, str]:
        """The same all through one turn, and for no other."""
        return self.round, self.turn


class Rules(ABC, Generic[StateT]):
    """The rules of one game, bound to its board, seats and options. States are immutable.

    A game writes the abstract methods. The defaults suit one with a fixed board and no secrets.
    """

    name: ClassVar[str]
    # The seats of the start screen. The first two play unless others are chosen.
    usual_seats: ClassVar[tuple[str, ...]]
    # The two values of each, with the standard one first.
    house_rules: ClassVar[Mapping[str, Sequence[Any]]] = {}
    # Those that the start screen ticks.
    recommended_house_rules: ClassVar[tuple[str, ...]] = ()
    # The verbs that turn hidden things over, and those that play one from a hand.
    showdowns: ClassVar[tuple[str, ...]] = ()
    card_plays: ClassVar[tuple[str, ...]] = ()
    # It goes up when a rule is mended. A stored game keeps the one that it was played under.
    revision = 1
    board: Board
    grammar: Mapping[str, Verb]

    def __init__(self, seats: Sequence[str], options: Mapping[str, Any]) -> None:
        listed = checks.items(seats, "`players`")
        self.seats = tuple(checks.one_of(seat, self.usual_seats, "`players`") for seat in listed)
        if not 2 <= len(set(self.seats)) == len(self.seats):
            raise InvalidData(Message("default.game.lobby_needs"))
        given = checks.table(options, self.house_rules, "`options`")
        self._options = {rule: given.get(rule, values[0]) for rule, values in self.house_rules.items()}
        for rule, value in self._options.items():
            if value not in self.house_rules[rule]:
                raise checks.wrong(f"`{rule}`", " / ".join(map(repr, self.house_rules[rule])), value)

    @abstractmethod
    def start(self, position: object, first: str | None, luck: Luck) -> StateT:
        """The state that a position describes. An empty position is the start of a game."""

    @abstractmethod
    def position(self, state: StateT, viewer: str | None) -> dict[str, Any]:
        """Plain data: everything, or what `viewer` may know."""

    @abstractmethod
    def turn_info(self, state: StateT) -> TurnInfo: ...

    @abstractmethod
    def owners(self, state: StateT) -> Mapping[str, str]:
        """The owner of each field that has one."""

    @abstractmethod
    def winners(self, state: StateT) -> tuple[str, ...]:
        """Empty until the game is over."""

    @abstractmethod
    def legal_actions(self, state: StateT) -> Sequence[Action]: ...

    @abstractmethod
    def play(self, state: StateT, action: Action, luck: Luck) -> tuple[Action, StateT, tuple[Event, ...]]:
        """Plays a legal action, and gives it back with its outcome."""

    def to_move(self, state: StateT) -> str | None:
        """The seat that must decide, or None when the game is over."""
        return None if self.winners(state) else self.turn_info(state).turn

    def is_out(self, state: StateT, seat: str) -> bool:
        """Whether a seat has lost, and will never decide again."""
        return False

    def settle(self, state: StateT, action: Action) -> Action:
        """For an action that is not listed as it stands: the form to play, or raise an `Objection`."""
        if action._replace(outcome=None) in self.legal_actions(state):
            return action
        key = "default.game_over" if self.winners(state) else "default.not_now"
        raise Objection("turn", Message(key, action=str(action)))

    def standing(self, rule: str) -> Sequence[str]:
        """Whether a rule is stated, inferred or invented; it can be several in part."""
        return standings(self.name).get(rule, ())

    # Records and corrections

    @classmethod
    def from_record(cls, seats: Sequence[str], options: Mapping[str, Any], revision: int) -> Self:
        """Takes what `options` gave. Reads no file, whatever the options say."""
        rules = cls(seats, options)
        rules.revision = revision
        return rules

    def options(self) -> dict[str, Any]:
        """JSON-able data from which `from_record` makes these rules again."""
        return dict(self._options)

    def chosen_data(self) -> dict[str, Any]:
        """The options that give a new game this one's board and other data. Defaults are left out."""
        return {}

    def amended(self, state: StateT, edited: Mapping[str, Any]) -> StateT:
        """Like `start`, for the `position` of `state` after a correction. Mends what the edits upset."""
        return self.start(edited, None, Luck(0))

    # Secrets

    def mask(self, state: StateT, viewer: str) -> StateT:
        """The state with all that `viewer` cannot see turned face down."""
        return state

    def mask_action(self, before: StateT, action: Action, viewer: str, latest: bool) -> Action:
        """The action as `viewer` saw it. Some are secret only while they are the `latest`."""
        return action

    def sample(self, masked: StateT, rng: Random) -> StateT:
        """A full state that fits a masked one."""
        return masked

    def retold(self, line: Sequence[Moment]) -> tuple[dict[str, Any], list[Action]] | None:
        """Play from a real table, as a position and actions with nothing unseen. None if it is so already."""
        return None

    # Bots

    @cached_property
    def strategy(self) -> Strategy:
        return Strategy(self)

    def advise(self, masked: StateT, rng: Random) -> Action:
        """What the greedy bot plays. By default, what looks best one action ahead."""
        state, luck, seat = self.sample(masked, rng), Luck(rng.getrandbits(32)), self.to_move(masked) or ""
        return max(
            self.legal_actions(masked),
            key=lambda action: (self.strategy.worth(self.play(state, action, luck)[1], seat), rng.random()),
        )

    def advise_carelessly(self, masked: StateT, rng: Random) -> Action:
        """What the easy bot plays: a sensible action that may overlook a better one."""
        return self.advise(masked, rng)
