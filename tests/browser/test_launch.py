"""The installed `grodby` command, from the command line to a table on the screen."""

import http.client
import json
import re
import time
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

import grodby_nb as gb
from grodby_nb.teach.progress import StarStore
from tests.browser.servers import PATIENCE_SECONDS

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
IS_PAINTED = """() => {
    const canvas = document.querySelector(".gb-canvas");
    return canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3] > 0;
}"""
# As on a slow tablet. ipywidgets looks for a widget every 100 ms, and gives up if 2 s have gone by.
LATE_TIMERS = """const onTime = setTimeout;
window.setTimeout = (work, ms, ...more) => onTime(work, ms === 100 ? 3000 : ms, ...more);"""


def status(link, path, *, token, method="GET", **headers):
    """What the server that printed `link` answers."""
    parts = urlsplit(link)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(method, f"{path}?{parts.query}" if token else path, headers=headers)
        return connection.getresponse().status


def until(check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def button(page, name):
    return page.locator(".gb-table").get_by_role("button", name=name).first


def begin_a_game(page):
    button(page, "Start the game").click()
    button(page, "Place my markers for me").click()
    button(page, "Go on to trade").click()
    # The computer may have the first turn, and a note stays at the moment that it was written for.
    expect(button(page, "Go on to move")).to_be_visible()


def comment_box(page):
    button(page, "Notes").click()
    return page.locator(".gb-table textarea:visible").first


def write_note(page, text, saves):
    comment_box(page).fill(text)
    page.locator(".gb-table").get_by_role("status").first.click()
    until(lambda: any(text in file.read_text("utf-8") for file in saves.glob("*.json")))


@contextmanager
def kernel_starting(page, link):
    # The indicator also says idle before there is a kernel, and a page keeps calling a stopped server.
    with page.expect_websocket(lambda socket: f"{urlsplit(link).netloc}/api/kernels/" in socket.url):
        yield
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()


def run_the_cell(page):
    # The text above the cell is drawn late, and would move it from under the click.
    expect(page.get_by_role("link", name="På dansk")).to_be_attached()
    page.locator(".jp-CodeCell .cm-content").click()
    expect(page.locator(".jp-CodeCell.jp-mod-active")).to_be_visible()
    page.locator(".jp-NotebookPanel-toolbar [data-command='notebook:run-cell-and-select-next']").click()


def test_a_game_in_the_play_notebook_is_played_annotated_stopped_resumed_and_replayed(user, page):
    folder = user.folder / "grodby-notebooks"
    page.on("dialog", lambda dialog: dialog.accept())
    with kernel_starting(page, link := user.start()):
        page.goto(link)
    expect(page.get_by_role("heading", name="Spillet om Grødby")).to_be_visible()
    expect(page.locator("#filebrowser")).to_be_hidden()
    run_the_cell(page)
    begin_a_game(page)
    write_note(page, "Over the bridge", folder / "grodby-saves")
    expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)

    # Nobody has pressed Save, and Jupyter's own autosave would take two minutes.
    until(lambda: "widget-view" in (folder / "play.ipynb").read_text("utf-8"))
    page.reload()
    expect(comment_box(page)).to_have_value("Over the bridge")
    user.stop()
    [file] = (folder / "grodby-saves").glob("*.json")
    played = gb.load(file).history
    assert len(played) >= 11

    with kernel_starting(page, link := user.start()):
        page.goto(link)
    run_the_cell(page)
    button(page, "Resume").click()
    page.wait_for_function(IS_PAINTED)
    expect(comment_box(page)).to_have_value("Over the bridge")
    user.stop()
    assert list(file.parent.glob("*.json")) == [file]
    assert gb.load(file).history[: len(played)] == played

    before = file.read_bytes()
    page.goto(user.start("replay", str(file)))
    expect(comment_box(page)).to_have_value("Over the bridge")
    write_note(page, "Too far", user.folder / "grodby-saves")
    user.stop()
    page.goto(user.start("replay", str(file)))
    expect(comment_box(page)).to_have_value("Too far")
    assert file.read_bytes() == before


def test_a_cell_that_is_run_before_the_kernel_has_started_says_so(user, page):
    held = []
    asks_for_kernel = re.compile(r"/api/sessions\?")
    page.route(asks_for_kernel, lambda it: held.append(it) if it.request.post_data else it.fallback())
    with page.expect_request(lambda request: request.method == "POST" and "/api/sessions" in request.url):
        page.goto(user.start())
    run_the_cell(page)
    expect(page.locator(".Toastify__toast")).to_contain_text("still initializing")
    with kernel_starting(page, page.url):
        held.pop().fallback()
    run_the_cell(page)
    expect(button(page, "Start the game")).to_be_visible()


@pytest.mark.parametrize("option", ["--notebook-dir", "--ServerApp.root_dir"])
def test_jupyters_names_for_the_folder_work_and_its_files_need_the_token(user, option):
    link = user.start(f"{option}=~/mine", "--ip=127.0.0.1", "--language=da")
    (user.home / "mine" / "photo.png").write_bytes(b"private")
    assert "/doc/tree/spil.ipynb?token=" in link
    assert "Kopierede spil.ipynb" in user.server.output
    assert status(link, "/files/photo.png", token=True) == 200
    for path in ["/voila/files/photo.png", "/voila/api/contents/photo.png", "/voila/render/spil.ipynb"]:
        assert status(link, path, token=False) in (302, 403)
    assert list(user.folder.iterdir()) == []


def test_app_shows_its_board_in_a_browser_whose_timers_are_late(user, page):
    page.add_init_script(LATE_TIMERS)
    page.goto(user.start("replay", "the_thin_line"))
    page.wait_for_function(IS_PAINTED)


def test_app_needs_its_token_and_leaves_no_kernel_behind(user, page):
    for name in ["random", "networkx", "voila"]:
        (user.folder / f"{name}.py").write_text("raise SystemExit('a file of the user')")
    link = user.start("app", "--language=da", "--theme=dark", "--MappingKernelManager.cull_interval=5")
    assert "Grødby er klar" in user.server.output
    page.goto(link.partition("?")[0])
    expect(page.locator("body")).to_contain_text("Åbn linket i det vindue")
    assert status(link, "/", token=True, Host="other.example") == 403
    assert user.kernels() == []

    page.goto(link)
    expect(button(page, "Start spillet")).to_be_visible()
    expect(page).to_have_title("Grødby")
    expect(page.locator("body.theme-dark")).not_to_contain_text("import")
    kernel = "/api/kernels/" + json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    for path, headers, success in [(kernel, {}, 200), (f"{kernel}/channels", WEBSOCKET, 101)]:
        assert status(link, path, token=False, **headers) == 403
        assert status(link, path, token=True, Host="other.example", **headers) == 403
        assert status(link, path, token=True, **headers) == success
    for path in ["/api/contents", "/api/terminals", "/voila/api/contents", "/voila/files/open.html"]:
        assert status(link, path, token=True) in (302, 403)
    assert status(link, "/api/kernels", token=True, method="POST") == 405

    [open_table] = user.kernels()
    # A visit that ends with no goodbye. The open table has been idle for longer, and stays.
    assert status(link, "/", token=True) == 200
    until(lambda: len(user.kernels()) == 2)
    until(lambda: len(user.kernels()) == 1)
    assert user.kernels() == [open_table]
    assert "WARNING" not in user.server.output


def test_only_our_own_copies_are_trusted(user):
    copy = user.folder / "mine" / "play.ipynb"

    def start_and_check_trust() -> tuple[str, bool]:
        link = user.start("--folder", "mine", "--ServerApp.base_url=/games/")
        assert "/games/doc/tree/play.ipynb?token=" in link
        user.stop()
        notary = NotebookNotary(data_dir=str(user.home / ".local/share/jupyter"))
        with closing(notary.store):
            return user.server.output, notary.check_signature(nbformat.read(copy, as_version=4))

    output, trusted = start_and_check_trust()
    assert "Copied play.ipynb" in output
    assert trusted

    copy.write_bytes(copy.read_bytes().replace(b"gb.Table()", b"my_table()"))
    output, trusted = start_and_check_trust()
    assert "Kept your play.ipynb" in output
    assert b"my_table()" in copy.read_bytes()
    assert not trusted


def test_games_and_stars_outlive_the_command(user, page):
    kernel = user.home / ".local/share/jupyter/kernels/python3/kernel.json"
    kernel.parent.mkdir(parents=True)
    kernel.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Other", "language": "python"}))
    page.goto(user.start("app"))
    begin_a_game(page)
    [first] = user.kernels()
    page.reload()
    expect(button(page, "Resume")).to_be_visible()
    until(lambda: first not in user.kernels())
    user.stop()

    earned = StarStore("grodby", None)
    earned.add({1: 3})
    page.goto(user.start("learn"))
    page.get_by_role("textbox").fill(earned.code)
    page.get_by_role("textbox").press("Enter")
    expect(page.locator(".gb-table")).to_contain_text("3 /")
    user.stop()

    page.goto(user.start("app"))
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert StarStore("grodby", user.folder / "grodby-saves").stars == {1: 3}
