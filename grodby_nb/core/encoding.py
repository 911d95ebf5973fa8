"""What a ruleset supplies so that a learning program can play it by numbers."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from grodby_nb.core.action import Action


class Encoding(Protocol):
    def actions(self) -> Sequence[Action]:
        """Every action that can ever be legal under these rules, each once and always in one order."""

    def features(self, masked: Any) -> Iterable[float]:
        """Counts and flags, as many for any state. Seats, the round and owners are told by shared code."""


def flags(value: object, among: Iterable[object]) -> list[bool]:
    return [value == each for each in among]


def counts(values: Sequence[object], among: Iterable[object]) -> list[int]:
    return [values.count(each) for each in among]
