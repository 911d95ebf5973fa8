"""Keeps a game on disk while it is played, and finds the games that can be resumed."""

import errno
import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from grodby_nb.core import checks
from grodby_nb.core.data_files import read_bytes
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.match import Match
from grodby_nb.files import atomic, record_format
from grodby_nb.files.record_in import read_file
from grodby_nb.files.record_out import RecordWriter

MOST_LISTED = 8
_PREVIOUS = ".previous"


def default_folder() -> Path:
    return atomic.as_path(os.environ.get("GRODBY_SAVES", "").strip() or "grodby-saves").absolute()


class Autosaver:
    """Saves a match to a file of its own in `folder`, or to the file that it `resumes`."""

    def __init__(self, match: Match, folder: Path, resumes: Path | None = None) -> None:
        self._match = match
        folder = Path(folder).absolute()
        files = _FILES.setdefault(match, {})
        if folder not in files:
            files[folder] = _GameFile(Path(resumes).absolute() if resumes else folder / _new_name(match))
        self._file = files[folder]

    @property
    def path(self) -> Path:
        return self._file.path

    def save(self) -> OSError | None:
        """Gives back the error if the game could not be saved. The next call tries again."""
        try:
            self._file.save(self._match)
        except OSError as error:
            return error
        except InvalidData as error:
            return OSError(errno.EINVAL, str(error), str(self.path))
        return None


class _GameFile:
    """The file of one match, shared by its autosavers. It must not keep the match alive."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = _stamp(path)
        self._writer = RecordWriter()
        self._saved_change: object = None
        self._saved_record = b""

    def save(self, match: Match) -> None:
        change = match.tree.shape, match.edits, dict(match.bots), dict(match.names), match.real_table
        is_blank = not (match.tree.root.children or match.tree.root.annotation)
        if change == self._saved_change or (is_blank and self._stamp is None):
            return
        record = self._writer.record(match)
        if record != self._saved_record:
            self._write(match, record)
        self._saved_change, self._saved_record = change, record

    def _write(self, match: Match, record: bytes) -> None:
        if _stamp(self.path) not in (None, self._stamp):
            # The same file was resumed elsewhere and played on, so these are two games now.
            self.path = self.path.with_name(_new_name(match))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        is_good = True
        if not self._saved_record:
            atomic.remove_leftovers(self.path)
            if _holds(self.path, record):
                return
            # A damaged file must not take the place of the good one before it.
            is_good = _loads(self.path)
        atomic.write(self.path, record, keep_old_as=_previous(self.path) if is_good else None)
        self._stamp = _stamp(self.path)


_FILES: "WeakKeyDictionary[Match, dict[Path, _GameFile]]" = WeakKeyDictionary()


def _new_name(match: Match) -> str:
    seats = "-".join(match.rules.seats)
    return f"{datetime.now():%Y-%m-%d_%H%M}_{match.rules.name}_{seats}_{secrets.token_hex(4)}.json"


def _previous(path: Path) -> Path:
    return path.with_name(path.name + _PREVIOUS)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file is written. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _holds(path: Path, record: bytes) -> bool:
    return path.is_file() and path.read_bytes() == record


def _loads(path: Path) -> bool:
    try:
        read_file(path)
    except InvalidData:
        return False
    return True


def resume(path: Path) -> Match:
    """Falls back on the save before the newest, if that one is damaged."""
    try:
        return read_file(path)
    except InvalidData:
        with suppress(InvalidData):
            return read_file(_previous(Path(path)))
        raise


class SavedGame(NamedTuple):
    path: Path
    ruleset: str
    names: list[str]
    round: int
    is_over: bool
    saved_at: datetime


def saved_games(folder: Path) -> list[SavedGame]:
    """The newest games in `folder`, newest first. No action is replayed, and other files are passed over."""
    stamps: dict[Path, tuple[int, ...]] = {}
    with suppress(OSError):
        for file in Path(folder).glob("*.json*"):
            path = file.with_name(file.name.removesuffix(_PREVIOUS))
            if path.suffix == ".json":
                stamps[path] = max(stamps.get(path, ()), _stamp(file) or ())
    found: list[SavedGame] = []
    for path in sorted(stamps, key=stamps.__getitem__, reverse=True):
        if game := _describe(path, path) or _describe(path, _previous(path)):
            found.append(game)
        if len(found) == MOST_LISTED:
            break
    return found


def _describe(path: Path, file: Path) -> SavedGame | None:
    try:
        if not file.is_file():
            return None
        data = record_format.parse(read_bytes(file))
        names, summary = (checks.mapping(data.get(key), key) for key in ("names", "summary"))
        seats = checks.items(data.get("players"), "players")
        return SavedGame(
            path,
            checks.words(data.get("ruleset"), "ruleset"),
            [checks.words(names.get(str(seat), seat), "A name") for seat in seats],
            checks.whole(summary.get("round"), "round"),
            checks.flag(summary.get("is_over"), "is_over"),
            datetime.fromtimestamp(file.stat().st_mtime),
        )
    except (ValueError, OSError, OverflowError):
        return None
