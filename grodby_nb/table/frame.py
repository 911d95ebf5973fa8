"""What a screen may ask of the table around it."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from grodby_nb.core import checks
from grodby_nb.files import autosave
from grodby_nb.table.clock import Clock
from grodby_nb.teach.lesson import Lesson


class Frame(NamedTuple):
    clock: Clock
    saves: Path | None
    show_start: Callable[[], None]
    set_language: Callable[[str], None]
    open_record: Callable[[bytes, str], None]
    resume: Callable[[Path], None]
    warn: Callable[[str], None]
    correct: Callable[[], None]
    # Shows a ruleset's lessons, or one lesson that is to be tried.
    learn: Callable[[str, Lesson | None], None]

    @classmethod
    def without_games(
        cls,
        clock: Clock,
        saves: Path | None,
        set_language: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> "Frame":
        """For a widget that shows no way to other screens."""
        nowhere: dict[str, Any] = dict.fromkeys(cls._fields, lambda *_: None)
        return cls(**nowhere)._replace(clock=clock, saves=saves, set_language=set_language, warn=warn)


def saves_folder(given: str | os.PathLike[str] | bool, argument: str) -> Path | None:
    if isinstance(given, bool):
        return autosave.default_folder() if given else None
    if not isinstance(given, str | os.PathLike):
        raise checks.wrong(argument, "a folder, True or False", given)
    return Path(given).absolute()
