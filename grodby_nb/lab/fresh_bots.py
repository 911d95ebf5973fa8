"""Bots that start each game alike, so that a game does not depend on which games were played before it."""

import copy
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np

from grodby_nb.bots import Bot, Player, as_bot
from grodby_nb.bots.seeded import Seeded
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.luck import Luck

_GLOBAL_CHANCE = threading.RLock()
# They have a method called `choose` too.
_ARRAYS = (np.ndarray, np.generic)


def kept(player: Player, seat: str) -> Player:
    """The bot as it is now, so that a game can be played again after the user's own has changed."""
    as_bot(player, 0)
    return _own(player, seat, 0)


def fresh(player: Player, seat: str, game_seed: int) -> Bot:
    seed = Luck(game_seed).pick(f"bot/{seat}", 0, 2**32)
    return as_bot(_own(player, seat, seed), seed)


@contextmanager
def borrowed_global_chance() -> Iterator[None]:
    """Puts `random` and `numpy.random` back afterwards. Threads share them, so they must take turns."""
    with _GLOBAL_CHANCE:
        plain, of_numpy = random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            random.setstate(plain)
            np.random.set_state(of_numpy)


def seed_global_chance(game_seed: int, depth: int) -> None:
    """Before each choice, and not once a game, since a Dask worker's own threads draw from `random` too."""
    random.seed(game_seed << 32 | depth)
    np.random.seed(random.getrandbits(32))


def _own(player: Player, seat: str, seed: int) -> Player:
    try:
        own: Player = (
            _function_copy(player, seed) if isinstance(player, FunctionType) else _copy(player, seed)
        )
    except Exception as error:
        raise InvalidData(
            f"Each game needs its own copy of the bot of {seat}, but it cannot be copied: {error}. "
            "Give its class a __deepcopy__ method."
        ) from error
    return own


def _copy(original: Any, seed: int) -> Any:
    copies: dict[int, Any] = {}
    result = copy.deepcopy(original, copies)
    for part in copies.values():
        if isinstance(part, Seeded):
            # Or it would throw alike in every game, or never repeat if it has no seed.
            part._seed, part._streams = Luck(seed).pick(str(part._seed), 0, 2**32), {}
    return result


def _function_copy(function: FunctionType, seed: int) -> FunctionType:
    """With its own copies of the bots and random generators that it names. It shares all else."""

    def own(value: Any) -> Any:
        return _copy(value, seed) if _has_state(value) else value

    def own_cell(cell: CellType) -> CellType:
        with suppress(ValueError):  # an empty cell
            if _has_state(cell.cell_contents):
                return CellType(own(cell.cell_contents))
        return cell

    scope = function.__globals__
    if copied := {
        name: own(scope[name]) for name in _names(function.__code__) if _has_state(scope.get(name))
    }:
        scope = scope | copied
    defaults = tuple(map(own, function.__defaults__ or ()))
    cells = tuple(map(own_cell, function.__closure__ or ()))
    result = FunctionType(function.__code__, scope, function.__name__, defaults, cells)
    result.__kwdefaults__ = {name: own(value) for name, value in (function.__kwdefaults__ or {}).items()}
    return result


def _has_state(value: object) -> bool:
    generators = (random.Random, np.random.Generator, np.random.RandomState)
    return isinstance(value, generators) or (
        hasattr(type(value), "choose") and not isinstance(value, _ARRAYS)
    )


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(part) for part in code.co_consts if isinstance(part, CodeType)))
