"""`grodby app`, `grodby learn` and `grodby replay`: one widget, with no code in sight."""

import hashlib
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from grodby_nb import games
from grodby_nb.cli import serving
from grodby_nb.cli.command import CommandLine, data_files, warn_of_doubts
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import tag
from grodby_nb.files import atomic, autosave, own_set, records
from grodby_nb.game import Game
from grodby_nb.teach.lesson_file import read_lessons

_PORT = 8866


def table(line: CommandLine) -> None:
    """Show just the table, with no code."""
    line.add_ruleset()
    serving.add_options(line, _PORT)
    line.add_data_files()
    options = line.read(for_jupyter=True)
    ruleset = games.name_of(options.ruleset or games.DEFAULT)
    files = own_set.checked(ruleset, data_files(options))
    if files:
        warn_of_doubts(ruleset, own_set.OwnSet(ruleset, autosave.default_folder(), files).options(), line.say)
    given = {"language": options.language, "ruleset": ruleset, **data_files(options)}
    _serve(f"gb.Table({', '.join(f'{name}={value!r}' for name, value in given.items())})", options)


def learn(line: CommandLine) -> None:
    """Show the lessons, with no code."""
    line.add_argument("files", metavar="FILE", nargs="*", help="a teacher's lessons")
    line.add_ruleset()
    serving.add_options(line, _PORT)
    options = line.read(for_jupyter=True)
    # A faulty file stops the command before a server starts.
    read_lessons(options.files)
    ruleset = options.ruleset and games.name_of(options.ruleset)
    given = f"language={options.language!r}, files={options.files!r}, ruleset={ruleset!r}"
    _serve(f"gb.Lessons({given})", options)


def replay(line: CommandLine) -> None:
    """Replay a saved game at the table."""
    line.add_argument("file", metavar="FILE", help="a saved game")
    serving.add_options(line, _PORT)
    options = line.read(for_jupyter=True)
    record = atomic.as_path(records.sample_or_file(options.file)).absolute()
    records.read_file(record, language=options.language)
    # The copy is named after the content, so that a file which has changed is not hidden by an old copy.
    digest = hashlib.sha256(record.read_bytes()).hexdigest()[:8]
    copy = autosave.default_folder() / f"{record.stem[:50]}_{digest}.json"
    open_working_copy(record, copy)
    print(line.say("command.notes_kept", copy=autosave.newest_fork(copy), file=options.file))
    game = f"app.open_working_copy({str(record)!r}, {str(copy)!r})"
    _serve(f"gb.Table({game}, replay=True, language={options.language!r})", options)


def open_working_copy(record: str | Path, copy: str | Path) -> Game:
    """The game of `record` with the notes of earlier visits. A table autosaves it to `copy`."""
    copy = autosave.newest_fork(Path(copy))
    return Game(autosave.resume(copy if copy.exists() else Path(record), into=copy))


def widget_or_cause(make: Callable[[], object], language: str) -> object:
    """Each visit reads the user's files anew, and they may have been spoilt since the start."""
    from IPython.display import HTML

    try:
        return make()
    except InvalidData as error:
        return HTML(tag("p", "", Translator(language)(error), role="alert"))  # type: ignore[no-untyped-call]


def _serve(code: str, options: Namespace) -> None:
    # Jupyter is slow to import, and the other commands do not need it.
    from grodby_nb.cli.voila_server import serve

    serve(
        f"from grodby_nb.cli import app\napp.widget_or_cause(lambda: {code}, {options.language!r})", options
    )
