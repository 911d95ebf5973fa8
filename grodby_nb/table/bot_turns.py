"""Lets a bot think in slices on the table's clock, so that clicks are answered meanwhile."""

import time
from collections.abc import Callable
from functools import partial

from grodby_nb.bots.lookahead import Thinking
from grodby_nb.table.clock import Clock, Timer

_SECONDS_TO_A_SLICE = 0.015
_SECONDS_BETWEEN_SLICES = 0.002


class BotFailure(Exception):
    """A bot raised an error or chose an illegal action."""


class BotTurns:
    """`then` is called when a thought has ended, also in an error, but not when it was dropped."""

    def __init__(self, clock: Clock, then: Callable[[], None]) -> None:
        self._timer = Timer(clock)
        self._then = then

    def start(self, seconds: float, thought: Thinking[bool]) -> None:
        self._timer.start(seconds, partial(self._think, thought))

    def drop(self) -> None:
        self._timer.cancel()

    def _think(self, thought: Thinking[bool]) -> None:
        until, is_done = time.monotonic() + _SECONDS_TO_A_SLICE, True
        try:
            is_done = not any(time.monotonic() > until for _ in thought)
        finally:
            if is_done:
                self._then()
            else:
                self.start(_SECONDS_BETWEEN_SLICES, thought)
