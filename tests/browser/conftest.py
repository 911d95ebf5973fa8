import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect

from tests.browser import servers
from tests.browser.servers import NO_CHROMIUM, JupyterLab, Notebook, User, chromium, find_chromium

expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)
    # Playwright leaves an event loop running, and a table that finds one lets its bots wait.
    # The site's test is by far the longest, and would leave the other worker idle at the end.
    items.sort(key=lambda item: (bool(item.get_closest_marker("browser")), item.path.stem != "test_site"))


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    if find_chromium() is None:
        pytest.skip(NO_CHROMIUM)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(tmp_path_factory: pytest.TempPathFactory) -> Iterator[JupyterLab]:
    with JupyterLab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def idle_tabs() -> dict[tuple[bool, float], Page]:
    """JupyterLab takes longer to load than most tests take to run. Touch and scale are fixed for a tab."""
    return {}


@pytest.fixture
def open_notebook(browser: Browser, lab: JupyterLab, idle_tabs) -> Iterator[Callable[..., Notebook]]:
    """Runs cells in a new notebook, in a new folder and with a new kernel."""
    with ExitStack() as opened:

        def open_and_run(cells, *, viewport=(1366, 768), touch=False, scale=1, dark=False) -> Notebook:
            page = idle_tabs.pop((touch, scale), None) or servers.new_page(browser, touch=touch, scale=scale)
            page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
            page.emulate_media(color_scheme="dark" if dark else "light", reduced_motion="no-preference")
            notebook = lab.open_in(page, cells)

            @opened.callback
            def keep_the_tab() -> None:
                notebook.leave()
                idle_tabs[touch, scale] = page

            return notebook

        yield open_and_run


@pytest.fixture(scope="session")
def installed(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The `grodby` script of a new installation of the wheel."""
    return servers.install(tmp_path_factory.mktemp("venv"))


@pytest.fixture
def user(installed: Path, tmp_path: Path) -> Iterator[User]:
    with closing(User(installed, tmp_path)) as someone:
        yield someone


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A page that may ask nothing of the internet."""
    outside = []
    with servers.new_page(browser) as opened:
        opened.set_default_timeout(servers.PATIENCE_SECONDS * 1000)
        opened.route(
            re.compile(r"^https?://(?!127\.0\.0\.1:)"),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        yield opened
    assert outside == []
