"""Runs the table's work on one event loop, and lets no error go unseen."""

import asyncio
import gc
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_LEAST_GAP_SECONDS = 0.1
_HEAD_START_SECONDS = 0.02
_MOST_SECONDS_TO_WAIT = 0.05
_SECONDS_TO_A_SLICE = 0.015
_SECONDS_BETWEEN_SLICES = 0.002


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Puts off collecting garbage, which can take several times as long as answering a click."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


class Clock:
    """A kernel may deliver clicks on another thread than cells, so everything is handed to the cell's loop.

    Outside a kernel there is no loop, and work is done at once.
    """

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._loop = _running_loop()
        self._on_error = on_error
        self._last_run = -math.inf
        self._is_queued = False
        self._handed: threading.Event | None = None

    @property
    def is_running(self) -> bool:
        return self._loop is not None and not self._loop.is_closed()

    def run(self, work: Callable[..., object], *args: Any) -> None:
        if self._loop is None or not self.is_running or _running_loop() is self._loop:
            self._guarded(work, *args)
            return
        is_behind = self._handed is not None and not self._handed.is_set()
        done = self._handed = threading.Event()
        self._loop.call_soon_threadsafe(self._finish, done, work, *args)
        if not is_behind:
            # If this thread went on, it would compete with the work, and send its "idle" ahead of the board.
            done.wait(_MOST_SECONDS_TO_WAIT)

    def give_way(self) -> None:
        """Leaves the processor to the server and the browser, so that what was just sent is shown first."""
        if self.is_running:
            time.sleep(_HEAD_START_SECONDS)

    def handler(self, work: Callable[[], object]) -> Callable[..., None]:
        """`work` as a widget's callback."""
        return lambda *_: self.run(work)

    def later(self, seconds: float, work: Callable[[], object]) -> asyncio.TimerHandle:
        assert self._loop is not None
        return self._loop.call_later(seconds, self._guarded, work)

    def throttled(self, work: Callable[[], object]) -> None:
        """Runs `work` now, or once after the cell, so that a cell that plays many actions stays quick."""
        if not self.is_running or time.monotonic() - self._last_run > _LEAST_GAP_SECONDS:
            work()
            self._last_run = time.monotonic()
        elif not self._is_queued:
            self._is_queued = True
            self.later(0, lambda: self._run_queued(work))

    def _run_queued(self, work: Callable[[], object]) -> None:
        self._is_queued = False
        work()

    def _finish(self, done: threading.Event, work: Callable[..., object], *args: Any) -> None:
        self._guarded(work, *args)
        done.set()

    def _guarded(self, work: Callable[..., object], *args: Any) -> None:
        try:
            work(*args)
        except Exception as error:
            self._on_error(error)


class Timer:
    """One piece of waiting work. Starting it again drops the last."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._handle: asyncio.TimerHandle | None = None

    def start(self, seconds: float, work: Callable[[], object]) -> None:
        self.cancel()
        self._handle = self._clock.later(seconds, work)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()


class Slices:
    """One piece of long work, done a little at a time so that clicks are answered meanwhile."""

    def __init__(self, clock: Clock) -> None:
        self._timer = Timer(clock)

    def start(
        self, seconds: float, work: Iterator[object], then: Callable[[], object] = lambda: None
    ) -> None:
        """`then` is called when the work has ended, also in an error, but not when it was cancelled."""
        self._timer.start(seconds, lambda: self._do_some(work, then))

    def cancel(self) -> None:
        self._timer.cancel()

    def _do_some(self, work: Iterator[object], then: Callable[[], object]) -> None:
        until, is_done = time.monotonic() + _SECONDS_TO_A_SLICE, True
        try:
            is_done = not any(time.monotonic() > until for _ in work)
        finally:
            if is_done:
                then()
            else:
                self.start(_SECONDS_BETWEEN_SLICES, work, then)
