"""`grodby`: copy the notebooks to a working folder and open JupyterLab there."""

import signal
import sqlite3
import sys
import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin

from grodby_nb.cli import serving
from grodby_nb.cli.command import Command, CommandError
from grodby_nb.cli.working_folder import STATE_FOLDER, Outcome, copy_notebooks
from grodby_nb.core.data_files import NOTEBOOKS

# Under /doc, JupyterLab shows one document and starts with the side bar closed.
PLAY_URL = "/doc/tree/play.ipynb"
_REPORTS = {
    Outcome.COPIED: "Copied {}.",
    Outcome.REFRESHED: "Updated {}, which you had not changed.",
    Outcome.KEPT: "Kept your {}. For a fresh copy, rename or delete it and run grodby again.",
    Outcome.KEPT_OLDER: "Kept your {}. There is a newer one: to get it, rename yours and run grodby again.",
}


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        type=Path,
        default="grodby-notebooks",
        help="where your notebooks are kept (default: ./%(default)s)",
    )
    serving.add_server_options(parser, default_port=8888)


def _run(options: Namespace) -> None:
    folder = _absolute(options.folder)
    outcomes = copy_notebooks(NOTEBOOKS, folder)
    print(f"Your notebooks are in {folder}")
    for name, outcome in outcomes.items():
        if outcome in _REPORTS:
            print("  " + _REPORTS[outcome].format(name))
    serving.prepare_environment()
    try:
        server = _make_server(options, folder)
        _trust(server, [name for name, outcome in outcomes.items() if outcome.is_ours])
        _serve(server)
    except OSError as error:
        raise CommandError(f"JupyterLab could not run: {error}.") from error


def _absolute(folder: Path) -> Path:
    try:
        return folder.expanduser().resolve()
    except (OSError, RuntimeError) as error:
        raise CommandError(f"Cannot find {folder}: {error}. Choose another with --folder.") from error


def _make_server(options: Namespace, folder: Path) -> Any:
    import voila  # noqa: F401  Its import turns the warnings below on, so it must come first.
    from jupyterlab.labapp import LabApp

    defaults = {
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "ERROR",
        "LabApp.log_level": "ERROR",
        "LabApp.default_url": PLAY_URL,
        "LabApp.workspaces_dir": folder / STATE_FOLDER / "workspaces",
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    arguments = serving.server_arguments(options, "ServerApp", defaults)
    # Jupyter warns about its own use of its old settings, which a player can do nothing about.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return LabApp.initialize_server(arguments)


def _trust(server: Any, names: list[str]) -> None:
    """JupyterLab hides the pictures of a notebook that is not signed. Only our own content is signed."""
    import nbformat

    try:
        for name in names:
            if name.endswith(".ipynb"):
                server.contents_manager.notary.sign(nbformat.read(NOTEBOOKS / name, as_version=4))
    except (OSError, sqlite3.Error) as error:
        print(f"grodby: pictures will show only once their cells are run: {error}", file=sys.stderr)


def _serve(server: Any) -> None:
    token = server.identity_provider.token
    link = urljoin(server.connection_url, server.default_url)
    if token:
        link += "?" + urlencode({"token": token})
    # Jupyter would print a second set of links for a token that it made.
    server.identity_provider.token_generated = False
    server.io_loop.add_callback(serving.announce, link)
    # Jupyter's own Ctrl-C asks a question in a terminal, and skips the clean-up elsewhere.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    server.start()
    print("\nGrødby has stopped.")


COMMAND = Command(
    "Copy the Grødby notebooks to a working folder and open JupyterLab there.",
    _add_options,
    _run,
    takes_jupyter_options=True,
)
