"""What a ruleset supplies so that its game can be printed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from grodby_nb.core.ruleset import Ruleset
from grodby_nb.scene.shapes import Point, Scene


class Page(NamedTuple):
    """A sheet of paper, in millimetres. A `window`, given by two corners, crops the scene's ground."""

    title: str
    scene: Scene
    window: tuple[Point, Point] | None = None


class PrintSet(NamedTuple):
    """`rules` turns a user's options into rules when there is no game. `pages` also takes a language."""

    rules: Callable[[Mapping[str, Any]], Ruleset[Any]]
    pages: Callable[[Any, str], Sequence[Page]]
