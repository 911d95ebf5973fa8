"""Layers and previews: what can be drawn over a scene to explain it, and what a ruleset supplies for that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from grodby_nb.core import checks
from grodby_nb.core.action import Action
from grodby_nb.scene.presenter import Sight
from grodby_nb.scene.shapes import Scene, Shape

# A layer's sign is drawn around the origin, inside this size.
SIGN_SIZE = (56, 32)


class Focus(NamedTuple):
    """The field and the seat that the layers are about. With no seat, they are about everyone."""

    field: str | None = None
    seat: str | None = None


class Overlay(NamedTuple):
    """Shapes to lay over the scene's `land` and over its `pieces`, and the same findings in words."""

    land: Sequence[Shape] = ()
    pieces: Sequence[Shape] = ()
    words: Sequence[str] = ()


class Layer(NamedTuple):
    """The texts `<text>.name` and `<text>.about` go beside its `sign` in a legend."""

    text: str
    sign: Sequence[Shape]
    draw: Callable[[Sight[Any], Focus], Overlay]
    needs_field: bool = False


class Preview(NamedTuple):
    """What an action would lead to. The box with its words keeps away from `fields`."""

    title: str
    overlay: Overlay
    fields: Sequence[str]


class Explainer(Protocol):
    """What a ruleset adds to the map. Both work from the sight alone, and so can show no secret."""

    @property
    def layers(self) -> Mapping[str, Layer]:
        """Its own layers, the lowest first."""

    def preview(self, sight: Sight[Any], action: Action) -> Preview | None:
        """For a legal action that a click on a field would play. None if there is nothing to foresee."""


def chosen(known: Mapping[str, Layer], names: str | Iterable[str]) -> dict[str, Layer]:
    """The named layers, in the order in which they are drawn."""
    if not isinstance(names, Iterable):
        raise checks.wrong("`layers`", "a list of names", names)
    wanted = {
        checks.one_of(name, known, "A layer") for name in ([names] if isinstance(names, str) else names)
    }
    return {name: layer for name, layer in known.items() if name in wanted}


def covered(scene: Scene, overlays: Iterable[Overlay]) -> Scene:
    for overlay in overlays:
        scene = scene.marked(overlay.land, overlay.pieces)
    return scene
