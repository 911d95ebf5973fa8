"""`grodby export`, `print`, `check` and `class`: the commands that work on files."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from grodby_nb import games
from grodby_nb.cli.command import CommandError, CommandLine, data_files, warn_of_doubts
from grodby_nb.cli.working_folder import DEFAULT_FOLDER
from grodby_nb.core.data_files import decode, read_bytes
from grodby_nb.core.text import LANGUAGES, Message, Translator
from grodby_nb.files import atomic, autosave, exports, own_set, printout, records
from grodby_nb.files.boards.check import check_board
from grodby_nb.files.exports.spreadsheet import as_csv
from grodby_nb.game import Game
from grodby_nb.teach.class_table import ClassTable
from grodby_nb.teach.judge import hidden_faults
from grodby_nb.teach.lesson_file import is_lesson, read_lessons


def export(line: CommandLine) -> None:
    """Convert a saved game to a web page, notebook, picture or text."""
    add = line.add_argument
    add("file", metavar="FILE", help="a saved game")
    add("out", metavar="OUT", help=f"the file to write, ending in {', '.join(exports.FORMATS)}")
    add("--view", metavar="SEAT", help="show only what this seat could see")
    add("--notes", action="store_true", help="with --view: all notes, though they may tell secrets")
    add("--language", choices=sorted(LANGUAGES), help="default: the game's own")
    add("--layers", metavar="NAME", nargs="+", default=(), help="for .svg: layers to draw")
    add("--field", help="the field whose neighbours are drawn")
    add("--seat", help="the seat that the layers are about")
    add("--at", metavar="N", type=int, help="for .svg: the position after N actions (default: the last)")
    options = line.read()
    match = records.read_file(records.sample_or_file(options.file), language=line.say.language)
    match.language = options.language or match.language
    # From here on, errors too are in the game's own language.
    line.say = Translator(match.language)
    game, out = Game(match), atomic.as_path(options.out)
    with suppress(OSError):
        if atomic.as_path(options.file).samefile(out):
            raise CommandError(Message("export.command.same_file", file=str(out)))
    if options.at is not None:
        if out.suffix.lower() != ".svg":
            raise CommandError(Message("export.command.at_needs_svg"))
        if not 0 <= options.at <= len(game.history):
            raise CommandError(Message("export.command.at_range", last=len(game.history), at=options.at))
        game.goto(options.at)
    passed_on = {name: getattr(options, name) for name in ("view", "notes", "layers", "field", "seat")}
    try:
        game.export(out, **passed_on)
    except OSError as error:
        raise CommandError(Message("export.command.cannot_write", file=str(out), reason=error)) from error
    print(line.say("export.command.wrote", file=str(out)))


def print_set(line: CommandLine) -> None:
    """Make a PDF of the game, to print and cut out."""
    line.add_argument("out", metavar="OUT.pdf", help="the file to write")
    line.add_language()
    line.add_data_files()
    printable = {name: found for name in games.names() if (found := games.find(name).print_set)}
    parts = [part for found in printable.values() for part in found.parts]
    line.add_argument("--only", choices=parts, help="default: the whole game")
    line.add_argument("--ruleset", choices=printable, default=games.DEFAULT, help="default: %(default)s")
    options = line.read()
    out, files = options.out, own_set.checked(options.ruleset, data_files(options))
    remembered = own_set.OwnSet(options.ruleset, autosave.default_folder(), files)
    if not remembered.is_saved:
        # Where `grodby`, run from this folder, keeps the set that was typed in.
        remembered = own_set.OwnSet(options.ruleset, autosave.default_folder(DEFAULT_FOLDER), files)
    kept = remembered.options()
    try:
        printout.write(out, own_set.rules_with(options.ruleset, kept), options.language, options.only)
    except OSError as error:
        raise CommandError(Message("printout.unwritable", file=out, reason=error)) from error
    print(line.say("printout.wrote", file=out))
    if kept:
        warn_of_doubts(options.ruleset, kept, line.say)
    if kept.keys() - files.keys():
        print(line.say("own_set.printed", file=remembered.path))


def check(line: CommandLine) -> None:
    """Name the mistakes in a lesson, board, price or card file."""
    line.add_argument("file", metavar="FILE", help="a lesson, or a board, map, price or card file")
    line.add_ruleset(games.DEFAULT)
    line.add_language()
    line.add_data_files("judge it with your own {}, not ours")
    options = line.read()
    path = atomic.as_path(options.file)
    if path.is_file() and is_lesson(decode(read_bytes(path), options.file)):
        faults = [line.say(fault) for fault in hidden_faults(*read_lessons(path))]
        print("\n".join(faults) or line.say("check.clean"))
        count = len(faults)
    else:
        report = check_board(options.file, options.ruleset, options.language, **data_files(options))
        print(report)
        count = len(report.errors)
    if count:
        raise CommandError(Message("check.errors", file=options.file, count=count))


def class_table(line: CommandLine) -> None:
    """Gather the pupils' stars in one table."""
    files = "progress files, folders of them, lists with a name and a code on each line, and your lessons"
    line.add_argument("files", metavar="FILE", nargs="+", help=files)
    line.add_argument("--csv", metavar="OUT.csv", help="write a row for each pupil, with every lesson")
    line.add_language()
    options = line.read()
    say, table = line.say, ClassTable(line.say)
    paths = {os.path.realpath(path): path for given in options.files for path in _files_in(given)}
    out = None if options.csv is None else atomic.path_ending_in(".csv", options.csv)
    if out and out.exists() and any(path.exists() and path.samefile(out) for path in paths.values()):
        raise CommandError(Message("class.same_file", file=out))
    for path in paths.values():
        table.read(path)
    headings, *rows = table.rows()
    for name, total, *_ in rows and [headings, *rows]:
        print(f"{name!s:<30} {total:>6}")
    for remark in (*table.shared_names(), *table.faults):
        print(say(remark), file=sys.stderr)
    if not rows:
        raise CommandError(Message("class.no_pupils"))
    if out:
        atomic.write(out, as_csv([headings, *rows], say("export.separator")))
        print(say("export.command.wrote", file=out))
    if table.faults:
        raise CommandError(Message("class.left_out", count=len(table.faults)))


def _files_in(given: str) -> list[Path]:
    path = atomic.as_path(given)
    found = (file for file in path.rglob("[!.]*") if re.search(r"(?i)\.progress(\.txt|\.json)?$", file.name))
    return sorted(found) or [path]
