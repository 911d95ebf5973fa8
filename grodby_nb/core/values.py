"""A quicker `_replace` for the named tuples that states are made of, since every action calls it."""

from typing import Any, TypeVar

T = TypeVar("T", bound=type)


def quick_replace(cls: T) -> T:
    places = {name: place for place, name in enumerate(cls._fields)}  # type: ignore[attr-defined]
    make = tuple.__new__

    def replace(self: tuple[Any, ...], /, **changes: Any) -> Any:
        values = [*self]
        for name in changes:
            values[places[name]] = changes[name]
        return make(cls, values)

    cls._replace = replace  # type: ignore[attr-defined]
    return cls
