import shutil

from playwright.sync_api import expect

from grodby_nb.draw.layout import layout_of
from grodby_nb.teach.lesson_file import shipped
from tests.browser.servers import CHECKOUT, new_page
from tests.browser.sitter import PATIENCE


def test_the_teachers_link_opens_a_danish_lesson_with_a_wrong_and_a_right_answer(browser, lab):
    (lab.root / "notebooks").mkdir(exist_ok=True)
    shutil.copy(CHECKOUT / "notebooks" / "laer.ipynb", lab.root / "notebooks")
    lesson = next(each for each in shipped("grodby") if each.title["da"] == "Afskær fjenden")
    layout = layout_of(lesson.rules.board)
    with new_page(browser) as page:
        # Voilà's page links to style sheets on the internet.
        page.route(lambda url: lab.address not in url, lambda route: route.abort())
        page.goto(f"http://{lab.address}/voila/render/notebooks/laer.ipynb?token={lab.token}")

        def press(name):
            page.get_by_role("button", name=name).click(timeout=2 * PATIENCE)

        def sees(text):
            expect(page.locator(".gb-table")).to_contain_text(text, timeout=PATIENCE)

        def pick(field):
            canvas = page.locator(".gb-canvas")
            zoom = canvas.bounding_box()["width"] / layout.size[0]
            canvas.click(
                position={"x": layout.centres[field][0] * zoom, "y": layout.centres[field][1] * zoom}
            )

        press("Afskær fjenden")
        sees("Afskær den!")
        assert "grodby_nb" not in page.locator("body").inner_text()
        pick("engen")
        sees("Ikke helt. Den hær var for stærk")
        press("English")
        sees("Not quite. That army was too strong")
        press("Try again")
        sees("Cut it off!")
        pick("folden")
        sees("Well done!")
        press("Back")
        sees("2 / ")


def test_enter_sends_a_code_in_jupyterlab(open_notebook):
    page = open_notebook(["import grodby_nb as gb; gb.Lessons()"]).page
    page.locator(".gb-code input").fill("nonsense")
    page.keyboard.press("Enter")
    expect(page.locator(".gb-table").get_by_role("alert").last).to_contain_text("code")
