"""`grodby replay`: a record in the table's replay."""

from argparse import ArgumentParser, Namespace

from grodby_nb.cli import app
from grodby_nb.cli.command import Command
from grodby_nb.files import atomic
from grodby_nb.game import load


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    app.add_options(parser)


def _run(options: Namespace) -> None:
    record = atomic.as_path(options.file).absolute()
    # A bad file is reported here, rather than as a traceback in the browser.
    load(record)
    app.show(app.app_notebook(options.language, record), options)


COMMAND = Command("Replay a saved game at the table.", _add_options, _run, takes_jupyter_options=True)
