"""`grodby check`: every mistake in a board, price or card file."""

from argparse import ArgumentParser, Namespace

from grodby_nb import rulesets
from grodby_nb.cli.command import Command, CommandError
from grodby_nb.core.text import LANGUAGES
from grodby_nb.files.boards.check import check_board


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a board, map, price or card file")
    names = list(rulesets.RULESETS)
    parser.add_argument("--ruleset", metavar="NAME", default=names[0], help=f"the game: {' or '.join(names)}")
    parser.add_argument("--language", choices=sorted(LANGUAGES), default="en", help="default: %(default)s")


def _run(options: Namespace) -> None:
    report = check_board(options.file, options.ruleset, options.language)
    print(report)
    if count := len(report.errors):
        raise CommandError(f"{options.file} has {count} error{'s' * (count > 1)}.")


COMMAND = Command("Name every mistake in a board, price or card file.", _add_options, _run)
