"""`grodby`: copy the notebooks to a working folder and open JupyterLab there."""

import os
import signal
import sqlite3
import sys
import warnings
from argparse import SUPPRESS
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from grodby_nb.cli import serving
from grodby_nb.cli.command import CommandLine
from grodby_nb.cli.working_folder import DEFAULT_FOLDER, OURS, STATE_FOLDER, copy_notebooks
from grodby_nb.core.data_files import NOTEBOOKS
from grodby_nb.core.text import Translator
from grodby_nb.files import atomic

# Under /doc, JupyterLab shows one document and starts with the side bar closed.
_PLAY_URLS = {"en": "/doc/tree/play.ipynb", "da": "/doc/tree/spil.ipynb"}


def run(line: CommandLine) -> None:
    """Copy the Grødby notebooks to a working folder and open JupyterLab there."""
    where = "where your notebooks are kept (default: ./%(default)s)"
    line.add_argument("--folder", "--notebook-dir", default=DEFAULT_FOLDER, help=where)
    jupyters_names = ("--ServerApp.root_dir", "--ServerApp.notebook_dir", "--NotebookApp.notebook_dir")
    line.add_argument(*jupyters_names, dest="folder", help=SUPPRESS)
    serving.add_options(line, default_port=8888)
    options = line.read(for_jupyter=True)
    import voila  # noqa: F401  Its import turns the warnings below on, so it must come first.
    from jupyter_server.serverapp import aliases, flags
    from jupyterlab.labapp import LabApp

    say = line.say
    folder = Path(os.path.realpath(atomic.as_path(options.folder)))
    config = serving.prepare(options, "ServerApp", [*LabApp.aliases, *LabApp.flags, *aliases, *flags])
    outcomes = copy_notebooks(NOTEBOOKS, folder)
    print(say("command.notebooks_in", folder=folder))
    for name, outcome in outcomes.items():
        if outcome != "current":
            print("  " + say(f"command.{outcome}", name=name))
    config.ServerApp.update(root_dir=str(folder), allow_root=True)
    config.LabApp.update(
        log_level="ERROR",
        open_browser=not options.no_browser,
        default_url=_PLAY_URLS[options.language],
        workspaces_dir=str(folder / STATE_FOLDER / "workspaces"),
        extension_manager="readonly",
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
    )
    # Jupyter warns about its own use of its old settings, which a player can do nothing about.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        server = LabApp.initialize_server(options.jupyter_options, config=config)
    _trust(server, [name for name, outcome in outcomes.items() if outcome in OURS], say)
    _serve(server, say)


def _trust(server: Any, names: list[str], say: Translator) -> None:
    """JupyterLab hides the pictures of a notebook that is not signed. Only our own content is signed."""
    import nbformat

    try:
        for name in names:
            if name.endswith(".ipynb"):
                server.contents_manager.notary.sign(nbformat.read(NOTEBOOKS / name, as_version=4))
    except (OSError, sqlite3.Error):
        print(say("command.not_trusted"), file=sys.stderr)


def _serve(server: Any, say: Translator) -> None:
    # Jupyter would print a second set of links for a token that it made.
    server.identity_provider.token_generated = False
    address = urljoin(server.connection_url, server.default_url)
    server.io_loop.add_callback(serving.announce, say, address, server.identity_provider.token)
    # Jupyter's own Ctrl-C asks a question in a terminal, and skips the clean-up elsewhere.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    server.start()
    print(f"\n{say('command.stopped')}")
