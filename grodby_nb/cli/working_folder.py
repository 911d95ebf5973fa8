"""Copying the notebooks to a user's folder, never over their changes."""

import hashlib
import json
import os
from pathlib import Path
from typing import Literal

from grodby_nb.cli.command import CommandError
from grodby_nb.core.text import Message
from grodby_nb.files import atomic

DEFAULT_FOLDER = "grodby-notebooks"
STATE_FOLDER = ".grodby"
Outcome = Literal["copied", "current", "refreshed", "kept", "kept_older"]
# With these, the file holds exactly what we ship.
OURS = ("copied", "current", "refreshed")


def copy_notebooks(source: Path, folder: Path) -> dict[str, Outcome]:
    """Bring `folder` up to date with `source`, and tell what became of each file."""
    names = _visible_files(source)
    if not names:
        raise CommandError(Message("command.no_notebooks", folder=source))
    # A digest of each file as it was copied tells an untouched old copy from a changed one.
    ledger = folder / STATE_FOLDER / "copies.json"
    try:
        if os.path.lexists(folder) and not folder.is_dir():
            raise CommandError(Message("command.not_a_folder", folder=folder))
        copied = _read_ledger(ledger)
        outcomes = {}
        for name in names:
            content = (source / name).read_bytes()
            outcome = outcomes[name] = _judge(folder / name, _digest(content), copied.get(name))
            if outcome in ("copied", "refreshed"):
                atomic.write(folder / name, content, make_folder=True)
            if outcome in OURS:
                copied[name] = _digest(content)
        atomic.write(ledger, json.dumps(copied, indent=1).encode(), make_folder=True)
    except OSError as error:
        raise CommandError(Message("command.cannot_copy", folder=folder, reason=error)) from error
    return outcomes


def _visible_files(source: Path) -> list[str]:
    paths = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    return [path.as_posix() for path in paths if not any(part.startswith((".", "__")) for part in path.parts)]


def _judge(copy: Path, shipped: str, as_copied: str | None) -> Outcome:
    if not os.path.lexists(copy):
        return "copied"
    try:
        present = _digest(copy.read_bytes())
    except OSError:
        return "kept"
    if present == shipped:
        return "current"
    if present == as_copied and not copy.is_symlink():
        return "refreshed"
    return "kept" if as_copied in (None, shipped) else "kept_older"


def _read_ledger(path: Path) -> dict[str, str]:
    """A lost or damaged ledger is an empty one: every file that differs then counts as the user's."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
