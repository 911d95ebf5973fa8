"""Writing a file so that a crash leaves the old content or the new, and never a part of either."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from grodby_nb.core import IN_BROWSER, checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message


def as_path(given: object) -> Path:
    """A user's path, with `~` expanded."""
    text = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise checks.wrong(Message("record.file"), Message("record.path"), given)
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def path_ending_in(suffix: str, given: object) -> Path:
    """For a file that is to be written, so that a slip does not replace one of another kind."""
    if (path := as_path(given)).suffix.lower() != suffix:
        raise InvalidData(Message("record.wrong_suffix", suffix=suffix, file=path))
    return path


def write(path: str | os.PathLike[str], data: bytes, make_folder: bool = False) -> None:
    """Replaces the file in one step. A failure is an `OSError`, and leaves the file as it was."""
    named = as_path(path)
    if IN_BROWSER and _store_in_browser(os.path.abspath(named), data):  # noqa: PTH100 (asks no disk)
        return
    if make_folder:
        named.parent.mkdir(parents=True, exist_ok=True)
    target = Path(os.path.realpath(named))
    # The end of the name only, so that a draft's name is never too long where the file's is not.
    draft = target.with_name(f".{target.name[-50:]}.{secrets.token_hex(4)}.tmp")
    try:
        # A rename would replace a device or a read-only file without complaint.
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "The file is read-only")
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(named)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _store_in_browser(path: str, data: bytes) -> bool:
    """JupyterLite's /drive stores a whole file in one request. A draft takes dozens, and each is slow.

    False for any other place, and for a folder that is missing or in the way.
    """
    ffi, disk = import_module("pyodide.ffi"), import_module("pyodide_js").FS
    found = disk.analyzePath(path)
    if not (path.startswith("/drive/") and found.parentExists and disk.isDir(found.parentObject.mode)):
        return False
    if found.exists and disk.isDir(found.object.mode):
        return False
    try:
        found.parentObject.mount.type.API.put(path, ffi.to_js({"format": "base64", "data": data}))
    except ffi.JsException:
        raise OSError(errno.ENOSPC, "The browser did not store the file", path) from None
    return True
