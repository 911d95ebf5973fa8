"""`grodby learn`: the lessons alone, through Voilà."""

from argparse import Namespace

from grodby_nb.cli import app
from grodby_nb.cli.command import Command


def _run(options: Namespace) -> None:
    arguments = [f"language={options.language or 'en'!r}"]
    if ruleset := app.chosen_ruleset(options):
        arguments.append(f"ruleset={ruleset!r}")
    app.show(app.notebook_showing(f"gb.Lessons({', '.join(arguments)})"), options)


COMMAND = Command(
    "Show the lessons, with no code.", app.add_options_with_ruleset, _run, takes_jupyter_options=True
)
