"""The timeline under the board: drag it, step along it, or let it play."""

import time
from functools import partial
from typing import Any

import ipywidgets

from grodby_nb.core.timeline import Timeline, Unit
from grodby_nb.scene.markup import Html, div, span
from grodby_nb.table import key_moments, widgets
from grodby_nb.table.clock import Clock, Timer
from grodby_nb.table.host import Host
from grodby_nb.table.pacing import PACES

_STEPS: tuple[tuple[Unit, str, str], ...] = (
    ("action", "angle-left", "angle-right"),
    ("turn", "angle-double-left", "angle-double-right"),
    ("round", "backward", "forward"),
    ("game", "fast-backward", "fast-forward"),
)
_LEAST_DRAG_GAP = 0.04
_SECONDS_TO_READ_A_LETTER = 0.05


class TimelineBar:
    def __init__(self, host: Host, clock: Clock, beside: Any) -> None:
        self._host = host
        self._clock = clock
        self.timeline = Timeline(host.match.rules, host.match.tree)
        self._autoplay, self._drag = Timer(clock), Timer(clock)
        self._is_playing = False
        self._dragged_to: int | None = None
        self._next_drag_at = 0.0
        self._is_filling = False
        self._drawn: object = None
        self._strip = widgets.html("gb-strip")
        self._slider = ipywidgets.IntSlider(readout=False)
        self._slider.observe(self._slid, "value")
        self._buttons = {
            (unit, forward): widgets.button(
                clock,
                partial(self.step, unit, forward),
                f"gb-tool gb-{unit}-{'on' if forward else 'back'}",
                icon,
            )
            for unit, *icons in _STEPS
            for forward, icon in zip((False, True), icons, strict=True)
        }
        self._play = widgets.button(clock, self._toggle_autoplay, "gb-tool gb-autoplay")
        self._speed = widgets.Picker(clock, self._set_pace, "gb-unlabelled")
        back, on = ([self._buttons[unit, forward] for unit, *_ in _STEPS] for forward in (False, True))
        self.widget = widgets.box(
            "gb-timeline",
            widgets.box("gb-ruler", self._strip, self._slider),
            widgets.box("gb-steps", *back[::-1], self._play, *on, self._speed.widget, beside),
        )

    def stop(self) -> None:
        self._is_playing = False
        self._autoplay.cancel()

    def step(self, unit: Unit, forward: bool) -> None:
        self.stop()
        self._go(self.timeline.step(self._host.match.here.depth, unit, forward))

    def follow(self) -> None:
        """Brings `timeline` up to date, for the pages that read it."""
        if self.timeline.run_through(self._host.match.here):
            self._drawn = None

    def refresh(self) -> None:
        host, say, timeline = self._host, self._host.say, self.timeline
        here = host.match.here
        if self._drawn != (host.match.edits, say):
            self._drawn = (host.match.edits, say)
            self._strip.value = self._marks()
            self._slider.description = say("replay.timeline")
            for (unit, forward), button in self._buttons.items():
                button.description = say(f"replay.{'on' if forward else 'back'}.{unit}")
        if self._dragged_to is None:
            self._is_filling = True
            try:
                # One at a time: given both at once, the browser sends its old value back as if dragged.
                self._slider.value = min(here.depth, self._slider.max)
                self._slider.max = max(len(timeline.moments) - 1, 1)
                self._slider.value = here.depth
            finally:
                self._is_filling = False
        if not host.watching:
            self.stop()
        self._play.icon = "pause" if self._is_playing else "play"
        self._play.description = say("replay.pause" if self._is_playing else "replay.autoplay")
        self._speed.fill(((say(f"table.paces.{pace}"), pace) for pace in PACES), host.pace, say("table.pace"))

    def _marks(self) -> Html:
        host, timeline = self._host, self.timeline
        rules, length = host.match.rules, max(len(timeline.moments) - 1, 1)

        def at(actions: int) -> str:
            return f"{100 * actions / length:.2f}%"

        bands = [
            f"{host.presenter.colours[seat]} {at(start)} {at(end)}"
            for start, end in timeline.spans()
            for seat in [rules.progress(timeline.moments[start].state).turn]
        ]
        rounds = (
            span("gb-tick", label, style=f"left:{at(actions)}")
            for actions, label in key_moments.round_labels(rules, timeline, least_gap=length / 32).items()
        )
        signs = (
            span(
                "gb-sign gb-by-computer" if key.moment.verdict else "gb-sign",
                key.sign,
                style=f"left:{at(key.moment.depth)}",
            )
            for key in key_moments.along(host, timeline)
        )
        turns = div("gb-turns", style=f"background-image:linear-gradient(to right,{','.join(bands)})")
        return div("", turns, rounds, signs, aria_hidden="true")

    def _go(self, actions: int) -> None:
        self._host.seek(self.timeline.moments[min(actions, len(self.timeline.moments) - 1)])

    def _slid(self, change: Any) -> None:
        if not self._is_filling:
            self._clock.run(self._drag_to, change.new)

    def _drag_to(self, actions: int) -> None:
        """Only the latest place is kept, so a fast drag builds no queue of repaints."""
        is_waiting, self._dragged_to = self._dragged_to is not None, actions
        if not self._clock.is_running:
            self._follow_drag()
        elif not is_waiting:
            self._drag.start(max(self._next_drag_at - time.monotonic(), 0), self._follow_drag)

    def _follow_drag(self) -> None:
        self.stop()
        try:
            self._go(self._dragged_to or 0)
        finally:
            self._dragged_to, self._next_drag_at = None, time.monotonic() + _LEAST_DRAG_GAP

    def _toggle_autoplay(self) -> None:
        if self._is_playing or not self._clock.is_running:
            self.stop()
            self._host.changed()
            return
        self._is_playing = True
        depth = self._host.match.here.depth
        self._autoplay_to(0 if depth == len(self.timeline.moments) - 1 else depth + 1)

    def _autoplay_to(self, actions: int) -> None:
        host = self._host
        self._is_playing &= actions < len(self.timeline.moments) - 1
        self._go(actions)
        if self._is_playing:
            reading = _SECONDS_TO_READ_A_LETTER * len(host.match.here.annotation.comment) * PACES[host.pace]
            self._autoplay.start(host.pause() + reading, lambda: self._autoplay_to(host.match.here.depth + 1))

    def _set_pace(self, pace: str) -> None:
        self._host.pace = pace
