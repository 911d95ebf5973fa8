"""What the commands that start a Jupyter server share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from pathlib import Path

from grodby_nb.core.data_files import NOTEBOOKS

LOOPBACK = "127.0.0.1"
# Holds JupyterLab's default settings, and a `python3` kernel that Jupyter runs with the server's Python.
JUPYTER_FILES = Path(__file__).resolve().parent / "jupyter"


def add_server_options(parser: ArgumentParser, default_port: int) -> None:
    parser.add_argument(
        "--port", type=_port, help=f"the port to listen on (default: {default_port}, or the next free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="print the link, but open no browser")


def server_arguments(options: Namespace, server: str, defaults: Mapping[str, object]) -> list[str]:
    """Arguments for the Jupyter class `server`. It refuses a setting given twice, so the user's wins."""
    settings = {f"{server}.ip": LOOPBACK, **defaults}
    if options.port is not None:
        settings |= {f"{server}.port": options.port, f"{server}.port_retries": 0}
    given = {_setting_of(word) for word in options.jupyter_options if word.startswith("-")}
    ours = [f"--{name}={value}" for name, value in settings.items() if _setting_of(name) not in given]
    return [*ours, *(["--no-browser"] if options.no_browser else []), *options.jupyter_options]


def prepare_environment() -> None:
    """Put our kernel and settings ahead of the user's, for this process alone."""
    _prepend("JUPYTER_PATH", JUPYTER_FILES)
    _prepend("JUPYTER_CONFIG_PATH", JUPYTER_FILES)
    root = NOTEBOOKS.parent
    if (root / "pyproject.toml").is_file():
        # Run from a checkout, which kernels in another folder would not find.
        _prepend("PYTHONPATH", root)


def announce(link: str) -> None:
    print(f"\nGrødby is ready. If no browser opens, paste this link into one:\n\n    {link}\n")
    print("Keep this window open while you play. Press Ctrl-C here to stop.")


def _prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def _setting_of(option: str) -> str:
    """`--ServerApp.log_level=INFO`, `--log-level` and `--debug` all set `log_level`."""
    name = option.partition("=")[0].lstrip("-").rpartition(".")[2].replace("-", "_")
    return {"debug": "log_level"}.get(name, name)


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)
