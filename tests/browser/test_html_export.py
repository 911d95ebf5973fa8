import pytest
import shapely
from playwright.sync_api import expect

import grodby_nb as gb
from tests.files.test_exports import NASTY_NAME, studied

COMMENT = "The </script><img src=x> turning point"


def open_export(page, file):
    page.goto(file.as_uri())
    expect(page.locator("#count")).to_contain_text("/")


@pytest.fixture
def page(browser, tmp_path):
    """An exported game, opened with the network off. Any request or error fails the test."""
    file = tmp_path / "game.html"
    studied(names={"gustav": NASTY_NAME}).annotate(COMMENT).export(file)
    context = browser.new_context(offline=True, viewport={"width": 1366, "height": 768})
    opened, troubles = context.new_page(), []
    opened.on("pageerror", lambda error: troubles.append(error))
    opened.on("console", lambda message: troubles.append(message.text))
    opened.on("request", lambda request: request.url == file.as_uri() or troubles.append(request.url))
    open_export(opened, file)
    yield opened
    context.close()
    assert troubles == []


def test_seeking_notes_and_variations(page):
    count, note = page.locator("#count"), page.locator("#note")
    expect(note).to_have_text("Before it all")
    expect(page.locator("h1")).to_contain_text(NASTY_NAME)
    page.get_by_role("slider").fill("11")
    expect(note).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(count).to_have_text("12 / 40")
    expect(note).to_contain_text(f"!?{COMMENT}")
    expect(page.locator('#board [stroke="#00a8e8"]').first).to_be_attached()

    page.locator("#marks .forked").click()
    expect(page.locator("#fork")).to_be_visible()
    at_fork = count.inner_text()
    page.locator("#choices .variation").click()
    page.keyboard.press("End")
    expect(note).to_contain_text("In the variation")
    page.get_by_role("button", name="Leave it").click()
    expect(count).to_have_text(at_fork)
    expect(page.locator("#leave")).to_be_hidden()

    page.get_by_role("button", name="Notes").click()
    page.get_by_role("button", name="Deeper still").click()
    expect(note).to_have_text("Deeper still")
    expect(page.locator("#leave")).to_be_visible()


def test_steps_autoplay_charts_and_fit(page):
    count, cursor = page.locator("#count"), page.locator(".cursor").first
    page.get_by_role("button", name="Charts").click()
    at_start = cursor.bounding_box()["x"]
    page.get_by_role("button", name="One round on").click()
    expect(page.locator("#phase")).to_contain_text("Round 1")
    page.get_by_role("slider").fill("37")
    page.get_by_label("Speed").select_option(label="Fast")
    page.get_by_role("button", name="Play or pause").click()
    expect(count).to_have_text("40 / 40")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    assert cursor.bounding_box()["x"] > at_start + 100

    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    page.set_viewport_size({"width": 768, "height": 1024})
    assert page.evaluate("document.documentElement.scrollWidth") <= 768


def test_the_signs_on_the_timeline_do_not_overlap(browser, tmp_path):
    gb.load("two_against_two").export(tmp_path / "game.html")
    with browser.new_context(viewport={"width": 600, "height": 900}) as context:
        page = context.new_page()
        open_export(page, tmp_path / "game.html")
        boxes = page.locator("#marks a").evaluate_all(
            "signs => signs.map(sign => sign.getBoundingClientRect())"
        )
        assert "⚑" in page.locator("#marks").inner_text()
    signs = [shapely.box(box["left"], box["top"], box["right"], box["bottom"]) for box in boxes]
    assert len(signs) > 8
    assert shapely.union_all(signs).area == pytest.approx(sum(sign.area for sign in signs))


def test_the_step_buttons_stay_in_place_on_a_phone(browser, tmp_path):
    game = gb.load("neck_and_neck")
    game.language = "da"
    game.export(file := tmp_path / "game.html")
    page = browser.new_page(viewport={"width": 390, "height": 844})
    open_export(page, file)
    heights = set()
    for _ in range(60):
        page.keyboard.press("ArrowRight")
        heights.add(page.locator("#play").bounding_box()["y"])
    expect(page.locator("#count")).to_contain_text("60 /")
    page.close()
    assert len(heights) == 1


def test_a_tapped_note_brings_the_board_into_view_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 600})
    steps = page.locator("[data-unit]").evaluate_all("all => all.map(it => it.offsetTop)")
    assert (len(steps), len(set(steps))) == (8, 1)
    page.get_by_role("button", name="Notes").click()
    page.get_by_role("button", name="Deeper still").click()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.9)


def test_the_keys_work_after_the_mouse_and_leaving_a_variation_stops_the_playback(page):
    page.get_by_label("Speed").select_option(label="Slow")
    page.get_by_label("Speed").press("ArrowRight")
    expect(page.locator("#count")).to_have_text("1 / 40")
    page.locator("#marks .forked").click()
    page.locator("#choices .variation").click()
    page.get_by_role("button", name="Notes").click()
    for key, is_playing in ((" ", "true"), ("Escape", "false")):
        page.keyboard.press(key)
        assert page.locator("#play").get_attribute("aria-pressed") == is_playing
