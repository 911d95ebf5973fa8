import os

import pytest


def pytest_sessionfinish(session: pytest.Session) -> None:
    """In CI a skipped test is a test that nobody runs, so it fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nCI is set, so the skipped tests fail this run.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
