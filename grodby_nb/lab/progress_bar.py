"""A progress bar of plain text, which a terminal and a notebook both redraw after a carriage return."""

import sys
import time
from collections.abc import Callable
from typing import TextIO

from grodby_nb.core import checks
from grodby_nb.core.text import Translator

Report = Callable[[int, int], object]

_WIDTH = 24
_EVERY_SECONDS = 0.5


class ProgressBar:
    """`wanted` is True, False, a function of (done, games), or None for a bar if someone waits."""

    def __init__(self, wanted: bool | Report | None, games: int, say: Translator) -> None:
        if not (wanted is None or isinstance(wanted, bool) or callable(wanted)):
            raise checks.wrong("`progress`", "True, False or a function of (done, games)", wanted)
        in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
        # A notebook shows stderr as a warning.
        self._stream: TextIO = sys.stdout if in_notebook else sys.stderr
        is_watched = in_notebook or bool(self._stream and self._stream.isatty())
        self._is_shown = wanted is True or (wanted is None and is_watched)
        self._report = wanted if callable(wanted) else None
        self._games, self._say = games, say
        self._started = time.monotonic()
        self._due = self._started + (0 if wanted is True else _EVERY_SECONDS)
        self._written = 0
        self._draw(0)

    def show(self, done: int) -> None:
        if self._report:
            self._report(done, self._games)
        self._draw(done)

    def close(self) -> None:
        if self._written:
            print(file=self._stream, flush=True)

    def _draw(self, done: int) -> None:
        now, is_last = time.monotonic(), done == self._games
        if not self._is_shown or (now < self._due and not (is_last and self._written)):
            return
        self._due = now + _EVERY_SECONDS
        full, empty = "█░" if "utf" in (self._stream.encoding or "").lower() else "#-"
        bar = (full * (_WIDTH * done // self._games)).ljust(_WIDTH, empty)
        line = f"{bar} {self._say('simulate.progress', done=done, games=self._games)}"
        if done and not is_last:
            minutes, seconds = divmod(round((now - self._started) / done * (self._games - done)), 60)
            line += f", {self._say('simulate.left', time=f'{minutes}:{seconds:02}')}"
        print(f"\r{line.ljust(self._written)}", end="", file=self._stream, flush=True)
        self._written = len(line)
