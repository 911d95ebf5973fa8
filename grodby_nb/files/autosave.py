"""Keeps a game on disk while it is played, and finds the games that can be resumed."""

import glob
import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from grodby_nb.core import IN_BROWSER, checks
from grodby_nb.core.data_files import read_bytes
from grodby_nb.core.errors import InvalidData
from grodby_nb.files import atomic, records
from grodby_nb.files.records import RecordWriter, read_record
from grodby_nb.match.match import Match, shown_names

MOST_LISTED = 30
_PREVIOUS = ".previous"
# A file that goes on from another has that one's name, and then this.
_FORK = "~" + "[0-9a-f]" * 8


def default_folder(working_folder: str = ".") -> Path:
    saves = atomic.as_path(os.environ.get("GRODBY_SAVES", "").strip() or "grodby-saves")
    return (working_folder / saves).absolute()


class Autosaver:
    """Saves a match to a file of its own in `folder`, or to the file that it was resumed from."""

    def __init__(self, match: Match, folder: Path) -> None:
        self._match = match
        folder = atomic.as_path(folder).absolute()
        self._file = _FILES.setdefault(match, {}).setdefault(folder, _GameFile(folder / _new_name(match)))

    @property
    def path(self) -> Path:
        return self._file.path

    def save(self) -> OSError | InvalidData | None:
        """Gives back the error if the game could not be saved. The next call tries again."""
        try:
            self._file.save(self._match)
        except (OSError, InvalidData) as error:
            return error
        return None


class _GameFile:
    """The file of one match, shared by its autosavers. It must not keep the match alive."""

    def __init__(self, path: Path, record: bytes = b"") -> None:
        self.path = path
        # As this match last read or wrote it.
        self._record = record
        self._writer = RecordWriter()
        self._saved_change: object = None

    def save(self, match: Match) -> None:
        seating = dict(match.bots), dict(match.names), match.real_table, match.language
        change = match.tree.shape, match.edits, seating, match.tree.main_line[-1].is_automatic
        is_there = self.path.is_file()
        if is_there and change == self._saved_change:
            return
        record = self._writer.record(match)
        if self._saved_change is None:
            # Drafts that a killed process left.
            for draft in self.path.parent.glob(f".*{glob.escape(self.path.name[-40:])}*.tmp"):
                draft.unlink(missing_ok=True)
        if record != self._record or not is_there:
            self._write(record, self.path.read_bytes() if is_there else b"")
        self._saved_change = change

    def _write(self, record: bytes, found: bytes) -> None:
        if found and (found != self._record or not os.access(self.path, os.W_OK)):
            # It was played on elsewhere, is read-only, or holds what we could not read, and so must stay.
            self.path = _new_fork(self.path)
        atomic.write(self.path, record, make_folder=True)
        older, self._record = self._record, record
        # A browser's storage never holds half a file, and is slow.
        if older and not IN_BROWSER:
            # The game itself is safe by now.
            with suppress(OSError):
                atomic.write(_previous(self.path), older)


_FILES: "WeakKeyDictionary[Match, dict[Path, _GameFile]]" = WeakKeyDictionary()


def copies_of(match: Match, folder: Path, language: str) -> list["SavedGame"]:
    """Those that other matches have saved of the record that `match` was loaded from."""
    own = [file.path for file in _FILES.get(match, {}).values()]
    return [game for game in saved_games(folder, language, f"*_of-{match.origin}_*") if game.path not in own]


def newest_fork(path: Path) -> Path:
    """Of a saved game and the files that other tabs have gone on in, the one that was saved last."""
    forks = path.parent.glob(f"{glob.escape(path.stem)}{_FORK}.json")
    return max(filter(Path.exists, [path, *forks]), key=os.path.getmtime, default=path)


def _new_name(match: Match) -> str:
    seats, origin = "-".join(match.rules.seats), match.origin and f"_of-{match.origin}"
    return f"{datetime.now():%Y-%m-%d_%H%M}_{match.rules.name}_{seats}{origin}_{secrets.token_hex(4)}.json"


def _new_fork(path: Path) -> Path:
    first = re.sub(f"{_FORK}$", "", path.stem)
    return path.with_name(f"{first}~{secrets.token_hex(4)}.json")


def _previous(path: Path) -> Path:
    return path.with_name(path.name + _PREVIOUS)


def resume(
    path: Path,
    language: str = "en",
    into: Path | None = None,
    on_fallback: Callable[[InvalidData], object] = lambda error: None,
) -> Match:
    """Falls back on the save before, if the newest is damaged. Autosaves go to `into`, or else to `path`."""

    def read(file: Path) -> Match:
        raw = read_bytes(file)
        match = read_record(raw, str(file), language=language)
        _FILES[match] = {target.parent: _GameFile(target, raw)}
        return match

    path = atomic.as_path(path)
    target = (into or path).absolute()
    try:
        return read(path)
    except InvalidData as error:
        # The damaged file stays, and no later notice of that hides this one.
        target = _new_fork(target) if target.is_file() and target.stat().st_size else target
        with suppress(InvalidData):
            match = read(_previous(path))
            on_fallback(error)
            return match
        raise


class SavedGame(NamedTuple):
    """What the start screen says of a game that can be resumed."""

    path: Path
    ruleset: str
    names: list[str]
    round: int
    is_over: bool
    saved_at: datetime


def saved_games(folder: Path, language: str = "en", pattern: str = "*") -> list[SavedGame]:
    """The newest games in `folder`, newest first. No action is replayed, and other files are passed over."""
    stamps: dict[Path, int] = {}
    for file in atomic.as_path(folder).glob(f"{pattern}.json*"):
        path = file.with_name(file.name.removesuffix(_PREVIOUS))
        if path.suffix == ".json":
            with suppress(OSError):
                stamps[path] = max(stamps.get(path, 0), file.stat().st_mtime_ns)
    found: list[SavedGame] = []
    for path in sorted(stamps, key=stamps.__getitem__, reverse=True):
        if game := _describe(path, path, language) or _describe(path, _previous(path), language):
            found.append(game)
        if len(found) == MOST_LISTED:
            break
    return found


def _describe(path: Path, file: Path, language: str) -> SavedGame | None:
    try:
        if not file.is_file():
            return None
        data = records.parse(read_bytes(file))
        names, summary = (checks.mapping(data.get(key), key) for key in ("names", "summary"))
        seats = checks.items(data.get("players"), "players")
        ruleset = checks.words(data.get("ruleset"), "ruleset")
        named = {str(seat): checks.words(names.get(str(seat), seat), "names") for seat in seats}
        shown = list(shown_names(ruleset, named, language).values())
        reached = checks.whole(summary.get("round"), "round")
        is_over = checks.flag(summary.get("is_over"), "is_over")
        return SavedGame(path, ruleset, shown, reached, is_over, datetime.fromtimestamp(file.stat().st_mtime))
    except (ValueError, OSError, OverflowError):
        return None
