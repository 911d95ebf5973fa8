"""The `grodby` command. A subcommand is a function in `SUBCOMMANDS`, whose docstring `--help` shows."""

import io
import sys
from collections.abc import Sequence

from grodby_nb.cli import app, file_commands, lab, simulate, site
from grodby_nb.cli.command import CommandError, CommandLine
from grodby_nb.core.errors import IllegalAction, InvalidData

SUBCOMMANDS = {
    "app": app.table,
    "learn": app.learn,
    "replay": app.replay,
    "site": site.run,
    "export": file_commands.export,
    "print": file_commands.print_set,
    "simulate": simulate.run,
    "check": file_commands.check,
    "class": file_commands.class_table,
}
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A log file must get each line at once, and "ø" must not stop a console that lacks it.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    name = words.pop(0) if words and words[0] in SUBCOMMANDS else ""
    command = SUBCOMMANDS.get(name, lab.run)
    line = CommandLine(f"grodby {name}".strip(), command.__doc__, words, SUBCOMMANDS)
    if not name:
        others = [f"  grodby {word:<14} {other.__doc__}" for word, other in SUBCOMMANDS.items()]
        line.epilog = "\n".join(["other commands, each with its own --help:", *others])
    try:
        command(line)
    except (CommandError, IllegalAction, InvalidData) as error:
        print(f"grodby: {line.say(error)}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"grodby: {error.filename or line.prog}: {line.say(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
