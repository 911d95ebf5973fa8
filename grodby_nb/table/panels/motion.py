"""What moves on the board: an SVG layer over the canvas, which the browser animates by itself."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from grodby_nb.contract.presenter import Motion, SeatView
from grodby_nb.core.tree import Moment
from grodby_nb.draw import land
from grodby_nb.draw.layout import Layout, layout_of
from grodby_nb.draw.markup import Content, Html, div, join, tag
from grodby_nb.draw.painters.svg import elements
from grodby_nb.draw.shapes import FONT, INK, WHITE, Circle, Label, Line, Point, Polygon, Scene, Shape
from grodby_nb.table.control.bots import PACES, TAKE_SECONDS
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.page import Page
from grodby_nb.table.kit.scheduler import Timer
from grodby_nb.table.kit.ui import Handler, Ui

_MOST_ACTIONS = 30
_SECONDS_BETWEEN_ACTIONS = 0.1
_SECONDS_TO_FADE = 0.2
# How far from a field's centre its pieces can be, and how far above it they stand, at scale 1.
_REACH, _LIFT = 75, 20
_ByTime = dict[float, list[Shape]]


class MotionLayer:
    """Holds the motion that is running, and the shapes that the canvas leaves out until it is over."""

    def __init__(self, page: Page, controller: Controller) -> None:
        self._controller, self._layout = controller, layout_of(controller.rules.board)
        self._timer, self._redraw = Timer(page.scheduler), page.redraw
        self._view, self._scene = controller.view, Scene(self._layout.size, ())
        self._moving: Html | None = None
        self._held: set[Shape] = set()
        self._is_still = True

    def follow(self, scene: Scene) -> Scene:
        """Sets going what has happened since the last drawing, and gives the scene for the canvas."""
        controller, old, new = self._controller, self._view, self._controller.view
        shown = self._scene
        if new.moment is not old.moment or new.viewer != old.viewer:
            self._clear()
            steps = self._steps()
            self._is_still = not steps
            if steps and new.viewer != old.viewer:
                # The pieces that another viewer saw may hold secrets.
                shown = controller.presenter.scene(controller.seat_view(old.moment))
            self._start(steps, shown, scene)
        elif scene.pieces != shown.pieces or (scene.marks != shown.marks and self._held & {*shown.marks}):
            self._clear()
        self._view, self._scene = controller.view, scene
        if not self._held:
            return scene
        areas, marks, pieces = (
            tuple(s for s in each if s not in self._held) for each in (scene.land, scene.marks, scene.pieces)
        )
        return scene._replace(land=areas, marks=marks, pieces=pieces)

    def render(self, ui: Ui) -> Html:
        """`page.js` reads the pace, the viewer, whether this moment was jumped to, and where a skip goes."""
        controller, (width, height) = self._controller, self._layout.size
        told = {"data_viewer": str(controller.viewer), "style": f"--gb-shape:{width:g}/{height:g}"}
        if self._is_still:
            told["data_still"] = str(controller.number_of(controller.view.moment))
        if controller.is_computer_playing:
            told["data_skip_to"] = ui.on("skip", Handler(lambda _: controller.hurry()))
        pace = str(PACES[controller.view.preferences.pace])
        return ui.part("motion", "gb-motion", self._moving, data_pace=pace, aria_hidden="true", **told)

    def _steps(self) -> list[Moment]:
        """None after a jump, an undo or a skip."""
        old, new = self._view, self._controller.view
        count = new.moment.depth - old.moment.depth
        was_played = self._controller.has_just_played and not (old.mode.is_watching or new.mode.is_watching)
        if old.is_hurried or not 0 < count <= (_MOST_ACTIONS if was_played else 1):
            return []
        steps = [new.moment.earlier(back) for back in reversed(range(count))]
        return steps if steps[0].parent is old.moment else []

    def _start(self, steps: Sequence[Moment], old: Scene, new: Scene) -> None:
        controller, layout = self._controller, self._layout
        overlay = controller.overlay() if steps else None
        reveal = overlay.reveal_seconds if overlay else 0
        motions: list[Motion] = []
        washes: list[Content] = []
        now = seconds = start = 0.0
        for step in steps:
            view = controller.seat_view(step)
            now += reveal if step is steps[-1] else 0
            own = [each._replace(delay=now + each.delay) for each in controller.presenter.motions(view)]
            for field, colours in self._taken(view):
                start = max(
                    (each.end - 0.15 for each in own if (field, each.end) in each.touches()), default=now
                )
                lose, take = _wash(layout, field, colours, start)
                washes += [take] if reveal else [lose, take]
                seconds = max(seconds, start + TAKE_SECONDS)
            motions += own
            marches = (each.end for each in own if each.kind == "march")
            now = max(marches, default=now + _SECONDS_BETWEEN_ACTIONS * bool(own or washes))
        seconds = max(seconds, reveal, *(each.end + _SECONDS_TO_FADE for each in motions))
        if not seconds:
            return
        travellers = [_traveller(layout, each) for each in motions]
        touches = [touch for each in motions for touch in each.touches()]
        pieces = self._changed_pieces(touches, old.pieces, new.pieces, reveal)
        # The new borders and the next targets would tell too early who has won.
        areas = self._swap(old.land, new.land, max(reveal, start + TAKE_SECONDS / 2)) if reveal else None
        lit = self._swap((), new.marks, reveal) if reveal else None
        picture = layer(layout, "", areas, lit, washes, pieces, travellers)
        # Until the outcome has been seen, a click on the board only skips to it.
        cover = div("gb-motion-cover", style=_timing(0, reveal)) if reveal else None
        self._moving = div("", picture, cover, data_key=str(controller.number_of(steps[-1])))
        self._timer.start(seconds * PACES[controller.view.preferences.pace], self._finish)

    def _taken(self, view: SeatView[Any]) -> Iterator[tuple[str, tuple[str, str]]]:
        """Each field with a new owner, and its colours before and after."""
        owners, colours = self._controller.rules.owners, self._controller.presenter.colours
        before = owners(view.before)
        for field, seat in owners(view.state).items():
            if before.get(field) != seat:
                yield field, (colours.get(before.get(field, ""), WHITE), colours[seat])

    def _changed_pieces(
        self, touches: Sequence[tuple[str, float]], old: Sequence[Shape], new: Sequence[Shape], reveal: float
    ) -> Html:
        """A field's old pieces stay until the first motion touches it, and its new wait for the last.

        Those that no motion touches wait for the outcome.
        """
        times: dict[Point, list[float]] = {}
        for field, time in touches:
            times.setdefault(self._layout.centres[field], []).append(time)
        if not times and not reveal:
            return Html()

        def groups(shapes: Sequence[Shape], others: set[Shape], when: Callable[..., float]) -> _ByTime:
            found: _ByTime = {}
            for shape in (shape for shape in shapes if shape not in others):
                at = shape.at if isinstance(shape, Circle | Label) else shape.points[0]
                distance, centre = min(((math.dist(at, c), c) for c in times), default=(math.inf, at))
                if distance < _REACH * self._layout.scale:
                    found.setdefault(when(times[centre]), []).append(shape)
                elif reveal:
                    found.setdefault(reveal, []).append(shape)
            return found

        leaving, arriving = groups(old, set(new), min), groups(new, set(old), max)
        self._held = {shape for shapes in arriving.values() for shape in shapes}
        return join(
            _group(kind, shapes, _timing(time, 0))
            for kind, by_time in (("leave", leaving), ("arrive", arriving))
            for time, shapes in by_time.items()
        )

    def _swap(self, old: Sequence[Shape], new: Sequence[Shape], time: float) -> Html:
        """The shapes that differ change all at once."""
        kept = set(old).intersection(new)
        changed = {"leave": [s for s in old if s not in kept], "arrive": [s for s in new if s not in kept]}
        self._held.update(changed["arrive"])
        return join(_group(kind, shapes, _timing(time, 0)) for kind, shapes in changed.items() if shapes)

    def _clear(self) -> None:
        self._timer.cancel()
        self._moving, self._held = None, set()

    def _finish(self) -> None:
        """The layer's last frame is the position itself, so the canvas takes over unnoticed."""
        self._clear()
        self._redraw()


def layer(layout: Layout, classes: str, *content: Content) -> Html:
    """An SVG that lies on the canvas, in the board's own units."""
    view_box = f"0 0 {layout.size[0]:g} {layout.size[1]:g}"
    return tag("svg", f"gb-layer {classes}", *content, viewBox=view_box, font_family=FONT, aria_hidden="true")


def _wash(layout: Layout, field: str, colours: tuple[str, str], start: float) -> tuple[Html, Html]:
    outline, timing = land.border(layout, field), _timing(start, TAKE_SECONDS)
    return (
        _group("lose", [Polygon(outline, colours[0], opacity=0.55)], timing),
        _group("take", [Polygon(outline, colours[1], WHITE, 5 * layout.scale, 0.65)], timing),
    )


def _traveller(layout: Layout, motion: Motion) -> Html:
    spots = tuple(layout.near(field, 0, -_LIFT) for field in motion.fields)
    timing, scale = _timing(motion.delay, motion.end - motion.delay), layout.scale
    if motion.kind == "snap":
        length = sum(math.dist(*pair) for pair in pairwise(spots))
        rope = [Line(spots, INK, 13 * scale), Line(spots, "#ffe01a", 7 * scale)]
        return _group("snap", rope, f"{timing};--length:{length:.0f}px")
    x, y = spots[-1] if spots else (layout.size[0] / 2, layout.size[1] / 2)
    start = spots[0] if len(spots) > 1 else (x, y - 110 * scale)
    way = f"--from:{start[0] - x:.0f}px {start[1] - y:.0f}px"
    return _group(motion.kind, motion.shapes, f"{timing};{way}", (x, y), scale if spots else 1)


def _group(kind: str, shapes: Sequence[Shape], style: str, at: Point = (0, 0), scale: float = 1) -> Html:
    placed = tag("g", "", Html(elements(shapes)), transform=f"translate({at[0]:g} {at[1]:g}) scale({scale})")
    return tag("g", f"gb-do-{kind}", placed, style=style)


def _timing(delay: float, seconds: float) -> str:
    return f"--delay:{delay:.2f}s;--time:{seconds:.2f}s"
