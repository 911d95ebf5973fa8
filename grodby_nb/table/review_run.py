"""A review as it runs at a table: a slice at a time, so that the table stays awake."""

import time
from collections.abc import Callable
from functools import partial
from typing import Literal

from grodby_nb.bots.lookahead import Thinking, finish
from grodby_nb.core import suggestions
from grodby_nb.lab.reviewer import Reviewer
from grodby_nb.table.clock import Clock, Timer
from grodby_nb.table.host import Host

_SECONDS_TO_A_SLICE = 0.02
_SECONDS_BETWEEN_SLICES = 0.002

Status = Literal["idle", "asking", "running", "stopped", "dropped", "done"]


class ReviewRun:
    def __init__(self, host: Host, clock: Clock) -> None:
        self._host, self._clock, self._timer = host, clock, Timer(clock)
        self.status: Status = "idle"
        self.reviewer: Reviewer | None = None
        # Called after each slice. It is far cheaper than a refresh of the whole table.
        self.on_progress: Callable[[], None] = lambda: None

    def ask(self) -> None:
        """Starts, unless someone must first agree to have the cards revealed."""
        match = self._host.match
        end = match.tree.main_line[-1].state
        if match.rules.winners(end) or not self._host.presenter.has_secrets(end):
            self.start()
        else:
            self._become("asking")

    def start(self) -> None:
        host = self._host
        if host.seating.bots and not host.game.is_over:
            host.set_paused(True)
        self.reviewer = Reviewer(host.match)
        self._become("running")
        self._slice(self.reviewer, self.reviewer.work())

    def stop(self) -> None:
        self.halt()
        self._host.changed()

    def halt(self) -> None:
        self._timer.cancel()
        if self.status in ("asking", "running"):
            self.status = "stopped" if self.status == "running" else "idle"

    def clear(self) -> None:
        self.halt()
        self.status, self.reviewer = "idle", None
        suggestions.clear_review(self._host.match)
        self._host.changed()

    def recall(self) -> None:
        """A record keeps a review's notes but not its chart, which is quick to draw again."""
        match = self._host.match
        is_over = match.rules.winners(match.tree.main_line[-1].state)
        if self.reviewer is None and is_over and suggestions.is_reviewed(match.tree):
            self.reviewer = Reviewer(match)
            finish(self.reviewer.chart())

    def _slice(self, reviewer: Reviewer, work: Thinking[None]) -> None:
        until = time.monotonic() + _SECONDS_TO_A_SLICE
        status: Status = "stopped"
        try:
            if reviewer.is_outdated:
                status = "dropped"
            else:
                is_cut = any(self._clock.is_running and time.monotonic() > until for _ in work)
                status = "running" if is_cut else "done"
        finally:
            if status == "running":
                self._timer.start(_SECONDS_BETWEEN_SLICES, partial(self._slice, reviewer, work))
                self.on_progress()
            else:
                self._become(status)

    def _become(self, status: Status) -> None:
        self.status = status
        self._host.changed()
