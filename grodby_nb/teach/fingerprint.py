"""A key for a state of any ruleset. States are immutable, but may hold mappings, which cannot be hashed."""

from collections.abc import Hashable, Mapping
from typing import Any


def fingerprint(value: Any) -> Hashable:
    try:
        hash(value)
    except TypeError:
        if isinstance(value, Mapping):
            return frozenset((key, fingerprint(item)) for key, item in value.items())
        return tuple(map(fingerprint, value))
    key: Hashable = value
    return key
