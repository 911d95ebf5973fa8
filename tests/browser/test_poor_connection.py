"""A slow or broken connection loses no text, plays nothing twice, and leaves no old picture."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from grodby_nb.cli import voila_server
from tests.browser.sitter import Sitter
from tests.browser.test_double_taps import SHARED

POOR_SOCKET = """(() => {
    const { send } = WebSocket.prototype;
    const handler = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    WebSocket.prototype.send = function (data) {
        if (window.held) window.held.push(() => send.call(this, data));
        else send.call(this, data);
    };
    Object.defineProperty(WebSocket.prototype, "onmessage", {...handler, set(listener) {
        handler.set.call(this, listener && (event => window.isDeaf || listener(event)));
    }});
})()"""
RECONNECT = """async () => {
    window.held = window.isDeaf = null;
    await window.jupyterapp.shell.currentWidget.sessionContext.session.kernel.reconnect();
}"""
LET_GO = "() => { const { held } = window; window.held = null; held.forEach(send => send()) }"
PLACING = """
import grodby_nb as gb
table = gb.Table(gb.new_game(first="gustav").play("place torvet; place skolen"), bots={"grisefarmen": "easy"})
table
"""


@pytest.fixture
def seated(browser, lab):
    with ExitStack() as opened:

        def sit_at(cell):
            sitter = Sitter(
                opened.enter_context(closing(lab.open_notebook(browser, [cell], script=POOR_SOCKET)))
            )
            sitter.sees_a_painted_board()
            sitter.wait_for_answer()
            return sitter

        yield sit_at


def test_the_table_catches_up_on_answers_and_text_that_were_lost(seated):
    sitter = seated(PLACING)
    page, banner, before = sitter.page, sitter.root.locator(".gb-unanswered"), sitter.pixels()
    page.evaluate("window.isDeaf = true")
    sitter.button("Undo").click()
    expect(banner).to_be_visible()
    page.evaluate(RECONNECT)
    expect(banner).to_be_hidden()
    sitter.until(lambda: sitter.pixels() != before)
    assert (sitter.history(), "Skolen" in sitter.root.locator(".gb-log").inner_text()) == (
        ["place torvet"],
        False,
    )

    sitter.open_page("Notes")
    sitter.root.locator("textarea").click()
    page.evaluate("window.held = []")
    page.keyboard.type("Over the bridge")
    sitter.root.locator("textarea").blur()
    page.evaluate(RECONNECT)
    sitter.until(lambda: sitter.ask("game.here.annotation.comment") == "Over the bridge")


def test_a_button_that_is_pressed_again_in_a_stall_counts_once(seated):
    sitter = seated(PLACING)
    sitter.page.evaluate("window.held = []")
    sitter.button("Undo").click()
    sitter.page.wait_for_timeout(2200)
    sitter.button("Undo").dispatch_event("click")
    sitter.page.evaluate(LET_GO)
    sitter.wait_for_answer()
    assert sitter.history() == ["place torvet"]


def test_after_a_slow_answer_the_spot_that_was_pressed_is_covered(seated):
    sitter = seated(SHARED)
    sitter.press("I am Gustav")
    sitter.button("Rock").hover()
    sitter.page.evaluate("window.held = []")
    sitter.button("Rock").click()
    sitter.page.wait_for_timeout(1700)
    sitter.page.evaluate("""() => new MutationObserver(() => {
        window.wasCovered ||= Boolean(document.querySelector(".gb-tap-cover"));
    }).observe(document.body, { childList: true })""")
    sitter.page.evaluate(LET_GO)
    sitter.sees("Pass the screen to Grisefarmen")
    assert sitter.page.evaluate("window.wasCovered")


def test_text_that_was_heard_is_not_written_again_over_a_later_change(seated):
    sitter = seated(PLACING)
    sitter.open_page("Notes")
    sitter.root.locator("textarea").click()
    sitter.wait_for_answer()
    sitter.page.evaluate("window.isDeaf = true")
    sitter.root.locator("textarea").fill("First")
    sitter.root.locator("textarea").blur()
    sitter.until(
        lambda: any(b"First" in path.read_bytes() for path in sitter.notebook.folder.rglob("*.json"))
    )
    sitter.page.evaluate("window.isDeaf = false")
    sitter.ask("bool(game.annotate('Later'))")
    sitter.page.evaluate(RECONNECT)
    sitter.wait_for_answer()
    assert sitter.ask("game.here.annotation.comment") == "Later"


def test_the_app_gives_no_message_to_a_socket_that_was_replaced():
    replaced = object.__new__(voila_server._Channels)
    replaced.ws_connection = None
    assert replaced.write_message(b"", binary=True) is None
