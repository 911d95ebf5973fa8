"""Playing the games of a run. Each depends on nothing but the run's seed and its own number."""

import copy
import dis
import random
import sys
import threading
import traceback
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, GeneratorType, MethodType
from typing import Any, NamedTuple

import numpy as np

from grodby_nb.bots import Bot, Player, as_bot, checked_choice, name_of
from grodby_nb.bots.search import Seeded
from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import Action
from grodby_nb.core.errors import BotError, InvalidData
from grodby_nb.core.text import Message
from grodby_nb.game import Game
from grodby_nb.lab.setup import Setup
from grodby_nb.match.timeline import Timeline

_GLOBAL_CHANCE = threading.RLock()
# What stands behind `from random import choice`. They are seeded for each choice, and so are not copied.
_GLOBAL_GENERATORS = (random.seed.__self__, np.random.rand.__self__)  # type: ignore[attr-defined]


class Row(NamedTuple):
    """All that is kept of a game. `fields` is how many each seat held at the end.

    `history` is its actions as compressed text, which takes a few bytes for each.
    """

    first: str
    winners: tuple[str, ...]
    rounds: int
    actions: int
    fields: tuple[int, ...]
    history: bytes


class Failure(NamedTuple):
    """A bot's fault as plain data, since its exception may not survive the way back from a worker."""

    number: int
    seat: str
    cause: str
    trace: str
    history: list[Action]


@dataclass
class Tally:
    """Of games in their order. The board is counted after each turn, in whole numbers that add up exactly."""

    rows: list[Row] = field(default_factory=list)
    turns: int = 0
    held: Counter[tuple[str, str]] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    failure: Failure | None = None

    def add(self, later: "Tally") -> None:
        self.rows += later.rows
        self.turns += later.turns
        self.held.update(later.held)
        self.taken.update(later.taken)


class Trial(NamedTuple):
    """All that decides the games of a run. It is what a worker process is sent."""

    setup: Setup
    bots: Mapping[str, Player]
    games: int
    seed: int

    def seed_of(self, number: int) -> int:
        """Runs with neighbouring seeds share no games. A run of one game gives a row's game back."""
        return self.seed if self.games == 1 else (Luck(self.seed).pick("run", 0, 2**32) + number) % 2**32

    def tally(self, numbers: range) -> Tally:
        """Stops at a game in which a bot fails."""
        tally = Tally()
        for number in numbers:
            outcome = self.play(number)
            if isinstance(outcome, Failure):
                tally.failure = outcome
                break
            self._count(outcome, tally)
        return tally

    def play(self, number: int) -> Game | Failure:
        seed = self.seed_of(number)
        game = self._new_game(seed)
        are_all_ours = all(isinstance(player, str) for player in self.bots.values())
        with nullcontext() if are_all_ours else _borrowed_global_chance():
            bots = {seat: _bot_for_game(player, seat, seed) for seat, player in self.bots.items()}
            while (seat := game.to_move) and not self.setup.is_past_limits(game):
                if not isinstance(self.bots[seat], str):
                    # Before each choice, since a Dask worker's own threads draw from `random` too.
                    random.seed(seed << 32 | game.here.depth)
                    np.random.seed(random.getrandbits(32))
                try:
                    action = checked_choice(game.match, bots[seat].choose(game.view()))
                except Exception as error:
                    cause = f"{type(error).__name__}: {error}"
                    return Failure(number, seat, cause, traceback.format_exc(), game.history)
                game.play(action)
        return game

    def replay(self, number: int, history: Iterable[Action | str]) -> Game:
        """A game from its actions, with no bot asked."""
        return self._new_game(self.seed_of(number)).play(history)

    def error(self, failure: Failure) -> BotError:
        game, number, seat = self.replay(failure.number, failure.history), failure.number, failure.seat
        where = {"seat": seat, "number": number, "seed": game.seed, "depth": game.here.depth}
        error = BotError(Message("simulate.bot_failed", **where, cause=failure.cause), game, number, seat)
        error.add_note(
            "This error's `.game` stands at that position. "
            "In a notebook, open it with `import sys; gb.Table(sys.last_value.game)`."
        )
        error.__cause__ = RuntimeError(f"In the bot:\n{failure.trace}")
        return error

    def _new_game(self, seed: int) -> Game:
        game = self.setup.new_game(seed)
        game.match.bots = {seat: name for seat, player in self.bots.items() if (name := name_of(player))}
        return game

    def _count(self, game: Game, tally: Tally) -> None:
        rules, end = self.setup.rules, game.here
        line, start = Timeline(rules, game.match.tree), game.match.tree.root.state
        holders = dict(rules.owners(start))
        for _, depth in line.spans():
            owners = rules.owners(line.moments[depth].state)
            tally.turns += 1
            tally.held.update(owners.items())
            tally.taken.update([name for name, seat in owners.items() if holders.get(name, seat) != seat])
            holders.update(owners)
        fields = Counter(rules.owners(end.state).values())
        rounds = min(rules.turn_info(end.state).round, self.setup.max_rounds)
        held = tuple(fields[seat] for seat in rules.seats)
        first = rules.position(start, None).get("first", rules.turn_info(start).turn)
        history = zlib.compress("\n".join(map(str, game.history)).encode())
        tally.rows.append(Row(first, tuple(game.winners), rounds, end.depth, held, history))


def copy_bot(player: Player, seat: str) -> Player:
    """The bot as it is now, so that every game of the run starts from the same one."""
    as_bot(player, 0)
    return _Copier().bot(player, seat)


def _bot_for_game(player: Player, seat: str, game_seed: int) -> Bot:
    """A copy, so that a game does not depend on which games were played before it."""
    seed, copier = Luck(game_seed).pick(f"bot/{seat}", 0, 2**32), _Copier()
    own = copier.bot(player, seat)
    for part in copier.copies.values():
        if isinstance(part, Seeded):
            part.reseed(Luck(seed))
    return as_bot(own, seed)


@contextmanager
def _borrowed_global_chance() -> Iterator[None]:
    """Puts `random` and `numpy.random` back afterwards. Threads share them, so they must take turns."""
    with _GLOBAL_CHANCE:
        plain, of_numpy = random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            random.setstate(plain)
            np.random.set_state(of_numpy)


class _Copier:
    """`deepcopy` that also copies a user's functions, with the variables that they use."""

    def __init__(self) -> None:
        self.copies: dict[int, Any] = {id(generator): generator for generator in _GLOBAL_GENERATORS}
        self._scopes: dict[int, dict[str, Any]] = {}

    def bot(self, player: Player, seat: str) -> Player:
        try:
            own: Player = self._function(player) if isinstance(player, FunctionType) else self._copy(player)
        except Exception as error:
            raise InvalidData(
                f"Each game needs its own copy of the bot of {seat}, but it cannot be copied: {error}. "
                "Make it an object whose class has a __deepcopy__ method."
            ) from error
        return own

    def _copy(self, value: Any) -> Any:
        if id(value) in self.copies:
            return self.copies[id(value)]
        if isinstance(value, FunctionType):
            return value if _is_installed(value) else self._function(value)
        if isinstance(value, partial):
            keywords = {name: self._variable(each) for name, each in value.keywords.items()}
            return partial(self._copy(value.func), *map(self._variable, value.args), **keywords)
        # A copy that fails halfway must leave no half-made parts behind.
        copies = dict(self.copies)
        result = copy.deepcopy(value, copies)
        self.copies = copies
        return result

    def _variable(self, value: Any) -> Any:
        try:
            return self._copy(value)
        except Exception:
            # Modules, locks and open files are shared. These would carry play over from game to game.
            if isinstance(value, GeneratorType | FunctionType | MethodType) or hasattr(type(value), "choose"):
                raise
            return value

    def _function(self, function: FunctionType) -> FunctionType:
        """Functions that shared a variable share its copy."""
        outer, cells = function.__globals__, function.__closure__ or ()
        scope = self._scopes.setdefault(id(outer), dict(outer))
        own_cells = tuple(self.copies.setdefault(id(cell), CellType()) for cell in cells)
        own = FunctionType(function.__code__, scope, function.__name__, None, own_cells)
        self.copies[id(function)] = own
        scope |= {name: self._variable(outer[name]) for name in _globals_of(own.__code__) if name in outer}
        for cell, own_cell in zip(cells, own_cells, strict=True):
            with suppress(ValueError):  # an empty cell
                own_cell.cell_contents = self._variable(cell.cell_contents)
        own.__defaults__ = tuple(map(self._variable, function.__defaults__ or ()))
        own.__kwdefaults__ = {name: self._variable(v) for name, v in (function.__kwdefaults__ or {}).items()}
        vars(own).update({name: self._variable(value) for name, value in vars(function).items()})
        return own


def _is_installed(function: FunctionType) -> bool:
    """Following a library's functions would copy the whole library."""
    package = str(function.__globals__.get("__name__")).partition(".")[0]
    is_library = package in sys.stdlib_module_names or "-packages" in function.__code__.co_filename
    return package == "grodby_nb" or is_library


@lru_cache(1000)
def _globals_of(code: CodeType) -> frozenset[str]:
    names = frozenset(step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    return names.union(*(_globals_of(part) for part in code.co_consts if isinstance(part, CodeType)))
