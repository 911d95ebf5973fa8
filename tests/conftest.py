import os
import signal
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def saves_folder(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Each test autosaves to an empty folder of its own."""
    folder = tmp_path_factory.mktemp("saves")
    monkeypatch.setenv("GRODBY_SAVES", str(folder))
    return folder


def pytest_configure() -> None:
    """A run in the background ignores Ctrl-C, and so would the commands that tests stop with it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionfinish(session: pytest.Session) -> None:
    """In CI a skipped test is a test that nobody runs, so it fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nCI is set, so the skipped tests fail this run.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
