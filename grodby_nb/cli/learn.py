"""`grodby learn`: the lessons alone, through Voilà."""

from argparse import Namespace

from grodby_nb.cli import app
from grodby_nb.cli.command import Command


def _run(options: Namespace) -> None:
    app.show(app.notebook_showing(f"gb.Lessons(language={options.language or 'en'!r})"), options)


COMMAND = Command("Show the lessons, with no code.", app.add_options, _run, takes_jupyter_options=True)
