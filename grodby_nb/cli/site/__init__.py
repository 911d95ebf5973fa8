"""`grodby site`: the table and the notebooks as static files, which run in the browser with JupyterLite."""

import filecmp
import os
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

from grodby_nb.cli.command import CommandError, CommandLine
from grodby_nb.core.text import Message
from grodby_nb.files import atomic
from grodby_nb.teach.lesson_file import read_lessons

# The names of the files that a build wrote, which are all that the next one may replace.
_LEDGER = ".grodby-site"
# A file manager leaves these in any folder that it shows.
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


def run(line: CommandLine) -> None:
    """Build a web site on which the table runs with no server."""
    add = line.add_argument
    add("folder", metavar="FOLDER", help="a new or empty folder, or an earlier build")
    add("--pyodide", metavar="DIR", help="an unpacked Pyodide (default: npm fetches it)")
    add("--lessons", metavar="FILE", nargs="+", default=(), help="your own lessons, to show under Learn")
    line.add_language()
    options = line.read()
    folder = atomic.as_path(options.folder)
    lessons = [atomic.as_path(each) for each in options.lessons]
    # What is wrong is told before the wait.
    _own_files(folder)
    read_lessons(lessons)
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise CommandError(Message("site.command.no_extra"))
    from grodby_nb.cli.site.pages import build

    pyodide = None if options.pyodide is None else atomic.as_path(options.pyodide)
    with tempfile.TemporaryDirectory() as work:
        publish(build(Path(work), pyodide, lessons), folder)
    print(line.say("site.command.built", folder=folder))


def publish(built: Path, folder: Path) -> None:
    """A file that has not changed keeps its date, so that browsers need not fetch it again."""
    old, new = _own_files(folder), _files(built)
    # Both are listed until the end, so that a build which is stopped can be run again.
    atomic.write(folder / _LEDGER, "\n".join(sorted(old | new)).encode(), make_folder=True)
    for name in new:
        if name not in old or not filecmp.cmp(built / name, folder / name, shallow=False):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(built / name, folder / name)
    for name in old - new:
        (folder / name).unlink()
    atomic.write(folder / _LEDGER, "\n".join(sorted(new)).encode())


def _own_files(folder: Path) -> set[str]:
    """Refuses a folder with any other file in it."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise CommandError(Message("site.command.not_a_folder", folder=folder))
    ledger = folder / _LEDGER
    listed = set(ledger.read_text("utf-8", "replace").splitlines()) if ledger.is_file() else set()
    found = set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or not (path.is_dir() or name in listed or path.name in (_LEDGER, *_LITTER)):
            raise CommandError(Message("site.command.other_files", folder=folder, name=name))
        found.add(name)
    return found & listed


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
