import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from grodby_nb import new_game
from grodby_nb.core.data_files import DATA
from grodby_nb.draw.layout import layout_of
from grodby_nb.teach.lesson_file import shipped
from tests.browser.servers import CHECKOUT
from tests.browser.web_host import WebHost

START_MS = 300_000
# Chromium goes by the room that it last found for this long.
QUOTA_REMEMBERED_MS = 31_000


def test_a_teachers_site_keeps_a_game_and_stars_on_a_danish_tablet(browser, installed, tmp_path):
    pytest.importorskip("jupyterlite_core")
    if not shutil.which("npm"):
        pytest.skip("npm was not found.")
    site, lesson = tmp_path / "www" / "5a", min((DATA / "lessons" / "grodby").iterdir())
    # The environment tells pip and npm where their packages are.
    command = [installed, "site", site, "--lessons", lesson]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, check=True)
    with zipfile.ZipFile(*site.glob("static/pyodide/grodby_nb-*.whl")) as wheel:
        assert wheel.read("grodby_nb/data/teacher/0000") == lesson.read_bytes()
    [output] = json.loads((site / "files" / "lab.ipynb").read_bytes())["cells"][1]["outputs"]
    assert "\nGames won" in output["data"]["text/plain"]
    assert '"trusted": true' in (site / "files" / "graphs.ipynb").read_text("utf-8")
    assert '"autosaveInterval": 2' in (site / "jupyter-lite.json").read_text("utf-8")
    for file in (path for path in site.rglob("*") if path.is_file()):
        content = file.read_bytes()
        assert not any(os.fsencode(place) in content for place in (tmp_path, installed.parents[1], CHECKOUT))

    tablet = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "locale": "da-DK"}
    with WebHost(site.parent) as host, browser.new_context(proxy=host.proxy, **tablet) as context:
        asked, page = [], context.new_page()
        context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        table, canvas = page.locator("main .gb-table"), page.locator(".gb-canvas")

        def pick(field, played):
            layout = layout_of(played.rules.board)
            zoom = canvas.bounding_box()["width"] / layout.size[0]
            canvas.tap(position=dict(zip("xy", (at * zoom for at in layout.centres[field]), strict=True)))

        def press(name):
            table.get_by_role("button", name=name).first.tap()

        page.goto(f"{host.address}/5a/")
        assert page.locator("nav b").all_inner_texts() == ["Spil", "Lær", "Gense", "Notebooks"]
        notebook = page.get_by_role("link", name="Notebooks").get_attribute("href").removeprefix("lab/?path=")
        assert 'language=\\"da' in (site / "files" / notebook).read_text("utf-8")
        page.get_by_role("link", name="Spil Grødby").tap()
        expect(page.get_by_role("progressbar")).to_be_visible()
        table.wait_for(timeout=START_MS)
        press("Lær")
        expect(table).to_contain_text("Fra din lærer")
        press("Afskær fjenden")
        pick("folden", next(each for each in shipped("grodby") if each.title["da"] == "Afskær fjenden"))
        expect(table).to_contain_text("Næste")
        press("Tilbage")
        expect(table).to_contain_text("3 / ")
        press("Tilbage")
        expect(table.locator(".gb-begin")).to_be_visible()
        assert "grodby_nb" not in page.inner_text("body")
        assert page.inner_text("body > nav") == "← Forside"
        assert "gemmer intet" not in table.inner_text()
        table.locator(".gb-begin").tap()
        pick("torvet", new_game().match)
        expect(table).to_contain_text("Gustav sætter en markør på Torvet")

        page.reload()
        table.wait_for(timeout=START_MS)
        press("Lær")
        expect(table).to_contain_text("3 / ")
        press("Tilbage")
        press("Spil videre")
        expect(table).to_contain_text("Gustav sætter en markør på Torvet")
        pick("skolen", new_game().match)
        expect(table).to_contain_text("Gustav sætter en markør på Skolen")
        assert canvas.evaluate("canvas => canvas.toDataURL().length") > 100_000
        assert table.locator(".gb-notice").count() == 0
        press("Menu")
        table.get_by_label("Sprog").select_option(label="English")
        expect(page).to_have_url(f"{host.address}/5a/play/?language=en")
        expect(page.get_by_role("link", name="Front page")).to_have_attribute("href", re.compile("=en$"))
        # A slow answer to such a request would make a file operation fail.
        assert [path for path in host.missing if "/api/" in path] == []
        for name, shown in (("replay", "Spil videre herfra"), ("learn", "Trin 1 af 2")):
            page.goto(f"{host.address}/5a/{name}/")
            expect(table).to_contain_text(shown, timeout=START_MS)

        quota = {"origin": host.address, "quotaSize": 1000}
        context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
        page.wait_for_timeout(QUOTA_REMEMBERED_MS)
        page.goto(f"{host.address}/5a/play/?language=da")
        table.wait_for(timeout=START_MS)
        press("Spil videre")
        expect(table).to_contain_text("Gustav sætter en markør på Skolen")
        pick("kornmarken", new_game().match)
        expect(table.locator(".gb-notice")).to_contain_text("fuld", timeout=START_MS)
    assert [url for url in asked if not url.startswith((f"{host.address}/", "data:"))] == []
