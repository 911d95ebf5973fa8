"""What the commands that start a Jupyter server share."""

import os
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from grodby_nb.cli.command import CommandError, CommandLine
from grodby_nb.core.text import Message, Translator

if TYPE_CHECKING:
    from traitlets.config import Config

# Settings for JupyterLab and Voilà, and a `python3` kernel that Jupyter runs with the server's Python.
JUPYTER_FILES = Path(__file__).resolve().parent / "jupyter"


def add_options(line: CommandLine, default_port: int) -> None:
    line.add_language()
    line.add_argument("--ip", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    port = f"the port to listen on (default: {default_port}, or the next free one)"
    line.add_argument("--port", type=int, help=port)
    line.add_argument("--no-browser", action="store_true", help="print the link, but open no browser")


def prepare(options: Namespace, server: str, known: Collection[Any]) -> "Config":
    """Checks the options, and gives the defaults for the class `server`, whose short options are `known`."""
    from tornado.netutil import bind_sockets
    from traitlets.config import Config

    names = {name for key in known for name in (key if isinstance(key, tuple) else [key])}
    for word in options.jupyter_options:
        name = word.partition("=")[0]
        # Jupyter would pass over a misspelt option.
        if name.startswith("--") and "." not in name and name[2:] not in names:
            raise CommandError(Message("command.unknown_option", option=name))
    settings = {"ip": options.ip, "log_level": "ERROR", "open_browser": not options.no_browser}
    if options.port is not None:
        if not 1 <= options.port <= 65535:
            raise CommandError(Message("command.bad_port", port=options.port))
        settings |= {"port": options.port, "port_retries": 0}
    try:
        for listener in bind_sockets(options.port or 0, options.ip.strip("*")):
            listener.close()
    except (OSError, UnicodeError) as error:
        address = f"{options.ip}:{options.port}" if options.port else options.ip
        raise CommandError(Message("command.cannot_listen", address=address)) from error
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        os.environ[variable] = os.pathsep.join(filter(None, [str(JUPYTER_FILES), os.environ.get(variable)]))
    # Without encryption, any user of the machine can read what a kernel shows.
    return Config({server: settings, "MappingKernelManager": {"transport_encryption": "auto"}})


def announce(say: Translator, address: str, token: str) -> str:
    """Prints the link that opens `address`, and gives it."""
    link = f"{address}?{urlencode({'token': token})}" if token else address
    print(f"\n{say('command.ready')}\n\n    {link}\n\n{say('command.keep_open')}")
    return link
