import json

from playwright.sync_api import expect

from tests.browser.sitter import Sitter

FINISHED = """
import grodby_nb as gb
game, bot = gb.new_game(seed=3, first="gustav"), gb.bot("greedy", seed=3)
while not game.is_over:
    game.play(bot.choose(game.view()))
length = len(game.history)
"""


def depth_becomes(sitter, depth):
    sitter.until(lambda: sitter.ask("game.here.depth") == depth)


def test_seek_annotate_branch_download_and_upload(open_notebook, tmp_path):
    notebook = open_notebook([FINISHED, "table = gb.Table(game); table"])
    sitter, page = Sitter(notebook), notebook.page
    sitter.sees_a_painted_board()
    length, at_the_end = notebook.evaluate("length"), sitter.pixels()

    ruler = sitter.root.locator(".gb-ruler")
    ruler.scroll_into_view_if_needed()
    box = ruler.bounding_box()
    page.mouse.move(box["x"] + box["width"], box["y"] + 21)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 21, steps=20)
    page.mouse.up()
    sitter.until(lambda: abs(sitter.ask("game.here.depth") - length / 2) < length / 50)
    sitter.until(lambda: sitter.pixels() != at_the_end)

    sitter.press("To the start")
    sitter.press("Autoplay")
    sitter.until(lambda: sitter.ask("game.here.depth") >= 2)
    sitter.press("To the start")
    depth_becomes(sitter, 0)
    page.keyboard.press("ArrowRight")
    depth_becomes(sitter, 1)
    # This gives the focus to the table itself.
    sitter.prompt.click()
    for key, depth in (("ArrowLeft", 0), ("ArrowRight", 1)):
        page.keyboard.press(key)
        depth_becomes(sitter, depth)

    sitter.open_page("Notes")
    sitter.root.get_by_label("Comment").fill("Look <b>here</b>")
    sitter.canvas.drag_to(
        sitter.canvas, source_position=sitter.spot("torvet"), target_position=sitter.spot("mosen")
    )
    sitter.press("Highlight fields")
    sitter.pick("kirken")
    sitter.press("!?", exact=True)
    sitter.open_page("Game")
    sitter.sees("!?Look <b>here</b>", ".gb-note")
    assert sitter.ask("[game.annotation.arrows, game.annotation.highlights]") == [
        [["torvet", "mosen"]],
        ["kirken"],
    ]

    sitter.press("To the start")
    sitter.press("Play on from here")
    sitter.sees("click a glowing field")
    sitter.pick("torvet")
    sitter.sees("Gustav marks Torvet")

    sitter.open_page("Save")
    with page.expect_download() as download:
        sitter.press("Download this game")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert json.loads(file.read_bytes())["format"] == "grodby-nb"

    with page.expect_file_chooser() as chooser:
        sitter.press("Open a game file")
    chooser.value.set_files(file)
    sitter.until(lambda: notebook.evaluate("table.game is not game"))
    expect(sitter.button("Gustav marks")).to_have_count(2)
    sitter.sees_a_painted_board()
    assert sitter.ask("game.goto(1).annotation.comment") == "Look <b>here</b>"
    assert notebook.errors == []


def test_a_game_is_resumed_after_a_kernel_restart(open_notebook):
    notebook = open_notebook(["import grodby_nb as gb\ntable = gb.Table(autosave='saves'); table"])
    sitter = Sitter(notebook)
    sitter.press("Start the game")
    sitter.sees_a_painted_board()
    sitter.pick("torvet")
    sitter.sees("Gustav marks Torvet")
    sitter.until(lambda: list(notebook.folder.glob("saves/*.json")))
    notebook.restart_kernel()
    expect(sitter.root.get_by_text("reload the page or start it again")).to_be_visible()
    notebook.run_all()
    sitter.press("Resume: Gustav and Grisefarmen")
    sitter.sees("Gustav marks Torvet")
    sitter.sees_a_painted_board()
    sitter.press("Place my markers")
    sitter.press("Go on to trade")
    sitter.sees("buy cards with your points")
    assert notebook.errors == []


def test_typing_goes_on_to_press_nothing_when_the_game_moves_under_the_comment(open_notebook):
    notebook = open_notebook([FINISHED, "table = gb.Table(game.goto(1)); table"])
    sitter = Sitter(notebook)
    sitter.open_page("Notes")
    sitter.root.get_by_label("Comment").press_sequentially("Half")
    sitter.until(lambda: sitter.ask("game.annotation.comment") == "Half")
    notebook.evaluate("game.goto(2).here.depth")
    expect(sitter.root.get_by_label("Comment")).to_have_value("")
    expect(sitter.root).to_be_focused()
