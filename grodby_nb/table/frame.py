"""What a screen may ask of the table around it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from grodby_nb.table.clock import Clock


class Frame(NamedTuple):
    clock: Clock
    saves: Path | None
    show_start: Callable[[], None]
    set_language: Callable[[str], None]
    open_record: Callable[[bytes, str], None]
    resume: Callable[[Path], None]
    warn: Callable[[str], None]
