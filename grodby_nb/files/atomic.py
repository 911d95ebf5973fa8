"""Writing a file so that a crash leaves the old content or the new, and never a part of either."""

import errno
import glob
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from grodby_nb.core import checks


def as_path(given: object) -> Path:
    """A user's path, with `~` expanded."""
    text = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise checks.wrong("The file", "a path", given)
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def write(path: str | os.PathLike[str], data: bytes, keep_old_as: Path | None = None) -> None:
    """Replaces the file, durably. A failure is an `OSError` that names `path`, and changes nothing."""
    named = as_path(path)
    try:
        _write(Path(os.path.realpath(named)), data, keep_old_as)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(named)) from None


def remove_leftovers(path: Path) -> None:
    """Removes the drafts of `path` that a killed process left."""
    for draft in path.parent.glob(f"{glob.escape(_draft_prefix(path))}*.tmp"):
        _remove(draft)


def _write(target: Path, data: bytes, keep_old_as: Path | None) -> None:
    exists = target.exists()
    # A rename would replace a device or a read-only file without complaint.
    if exists and not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not an ordinary file")
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    draft = _draft_of(target)
    try:
        with draft.open("xb") as file:
            if exists:
                with suppress(OSError):
                    shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists and keep_old_as:
            _duplicate(target, keep_old_as)
        draft.replace(target)
    finally:
        _remove(draft)
    _sync_folder(target.parent)


def _duplicate(source: Path, copy: Path) -> None:
    link = _draft_of(source)
    try:
        link.hardlink_to(source)
        link.replace(copy)
    except OSError:
        # Memory sticks and some network drives have no hard links.
        _write(copy, source.read_bytes(), None)
    finally:
        _remove(link)


def _draft_prefix(path: Path) -> str:
    # The end of the name only, so that a draft's name is never too long where the file's is not.
    return f".{path.name[-50:]}."


def _draft_of(path: Path) -> Path:
    return path.with_name(f"{_draft_prefix(path)}{secrets.token_hex(4)}.tmp")


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
