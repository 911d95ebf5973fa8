from playwright.sync_api import expect

from tests.browser.sitter import Sitter

IMPORT = "import grodby_nb as gb"
NEW_TABLE = 'table = gb.Table(gb.new_game(seed=3, first="gustav"), bots={"grisefarmen": "greedy"}); table'
EVERY_KIND = {
    "assign",
    "attack",
    "buy",
    "end",
    "event",
    "fight",
    "move",
    "place",
    "raise",
    "retreat",
    "throw",
}
KERNEL_MEGABYTES = "__import__('psutil').Process().memory_info().rss / 1e6"


def sit(open_notebook, cell=NEW_TABLE, **options):
    sitter = Sitter(open_notebook([IMPORT, cell], **options), touch=options.get("touch", False))
    sitter.sees_a_painted_board()
    return sitter


def test_a_whole_game_by_clicks_with_a_reload_on_the_way(open_notebook):
    # The start screen draws its seed by lot. This one gives a short game with every kind of move.
    notebook = open_notebook(
        [f"{IMPORT}, secrets; secrets.randbelow = lambda _: 99", "table = gb.Table(); table"]
    )
    sitter = Sitter(notebook)
    sitter.root.get_by_label("Name").first.fill("Åse <b>")
    sitter.press("Start the game")
    sitter.sees("Åse <b>: click a glowing field")
    sitter.hurry()
    reloads, sizes = [], []

    def on_step(round_number):
        if round_number > len(sizes):
            sizes.append(notebook.evaluate(KERNEL_MEGABYTES))
        if round_number == 4 and not reloads:
            reloads.append(notebook.reload())
            sitter.sees_a_painted_board()
            sitter.sees("Round 4")

    sitter.play_out(["gustav"], on_step)
    sitter.sees("wins!", ".gb-prompt")
    assert reloads
    assert {action.split()[0] for action in sitter.history()} >= EVERY_KIND
    assert len(sizes) <= 10, "The game is no longer short: find another seed."
    assert max(*sizes, notebook.evaluate(KERNEL_MEGABYTES)) < 300
    assert "Something went wrong" not in sitter.root.inner_text()
    assert notebook.errors == []


def test_a_reload_while_bots_play_leaves_a_live_board(open_notebook):
    bots = 'dict.fromkeys(["gustav", "grisefarmen"], "greedy")'
    sitter = sit(open_notebook, f"table = gb.Table(gb.new_game(seed=1), bots={bots}); table")
    sitter.notebook.reload()
    sitter.sees_a_painted_board()
    before = sitter.pixels()
    sitter.until(lambda: sitter.pixels() != before)
    assert sitter.notebook.errors == []


def test_a_tablet_is_played_by_touch_and_is_sharp(open_notebook):
    sitter = sit(open_notebook, viewport=(820, 1180), touch=True, scale=2)
    sitter.pick("torvet")
    sitter.sees("Gustav marks Torvet")
    sitter.sees("Torvet pays 1 blue point")
    assert sitter.history() == ["place torvet"]
    board, buttons = sitter.canvas.bounding_box(), sitter.button("Place my markers").bounding_box()
    assert buttons["y"] > board["y"] + board["height"]
    sitter.until(lambda: 0 <= sitter.canvas.evaluate("canvas => canvas.width") - 2 * board["width"] < 2)
    sitter.sees_a_painted_board()


def test_the_keyboard_alone_plays_and_is_never_trapped(open_notebook):
    sitter = sit(open_notebook)
    keyboard = sitter.page.keyboard
    sitter.canvas.focus()
    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    sitter.sees("marks")
    every_move = sitter.root.get_by_label("All moves")
    for _ in range(8):
        if not every_move.evaluate("list => list === document.activeElement"):
            keyboard.press("Tab")
    expect(every_move).to_be_focused()
    keyboard.press("ArrowDown")
    keyboard.press("Tab")
    keyboard.press("Enter")
    sitter.sees("9 left")
    sitter.button("Place my markers").focus()
    keyboard.press("Tab")
    keyboard.press("Shift+Tab")
    keyboard.press("Space")
    sitter.sees("buy cards with your points")


def test_keys_go_to_the_board_when_it_has_the_task_and_a_list_opens_before_it_chooses(open_notebook):
    sitter = sit(
        open_notebook,
        "table = gb.Table(gb.new_game('smallworld', seed=1, first='north'), bots={'south': 'easy'}); table",
    )
    keyboard, pointed = sitter.page.keyboard, sitter.root.locator(".gb-field[aria-live]")
    sitter.root.locator(".gb-row button").first.press("Enter")
    expect(sitter.canvas).to_be_focused()
    keyboard.press("ArrowRight")
    expect(pointed).to_contain_text("Cost in tokens")
    keyboard.press("Tab")
    expect(pointed).not_to_contain_text("Cost in tokens")
    sitter.button("Undo").press("Enter")
    expect(sitter.root).to_be_focused()

    sitter.open_page("Menu")
    secrets = sitter.root.get_by_label("Show")
    secrets.focus()
    sitter.notebook.evaluate(
        "(seen := [], table.on_msg(lambda _, told, __: seen.append(told.get('value')))) and 0"
    )
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        keyboard.press(key)
    assert sitter.until(lambda: sitter.notebook.evaluate("seen")) == ["2 What North sees"]


def test_keys_leave_the_board_when_only_a_button_can_answer_and_escape_shows_no_secret(open_notebook):
    gustav = {
        "fields": ["gustavs_hus", "majsmarken"],
        "hand": ["attack"],
        "armies": {"A": {"at": "majsmarken", "cards": [1]}},
    }
    position = {"round": 3, "to_move": "gustav", "players": {"gustav": gustav}}
    sitter = sit(open_notebook, NEW_TABLE.replace('first="gustav"', f"position={position}"))
    keyboard, pointed = sitter.page.keyboard, sitter.root.locator(".gb-field[aria-live]")
    sitter.canvas.focus()
    for field in ("Majsmarken", "Grisefarmen"):
        keyboard.press("ArrowRight")
        expect(pointed).to_contain_text(f"{field} pays")
    keyboard.press("Enter")
    expect(sitter.button("Rock")).to_be_focused()

    sitter.open_page("Menu")
    sitter.root.get_by_label("Show").focus()
    for key in ("ArrowDown", "ArrowDown", "Escape"):
        keyboard.press(key)
    sitter.page.wait_for_timeout(500)
    expect(sitter.root).to_have_attribute("aria-busy", "false")
    expect(sitter.root.get_by_label("Show").locator("option:checked")).not_to_have_text("Everything")


def test_board_and_controls_fit_a_small_laptop(open_notebook):
    sitter = sit(open_notebook, dark=True)
    sitter.press("Place my markers")
    sitter.sees("buy cards with your points")
    for side_bar in ("collapseLeft", "expandLeft"):
        sitter.page.evaluate(f"window.jupyterapp.shell.{side_bar}()")
        sitter.page.wait_for_timeout(500)
        table, room = sitter.root.bounding_box(), sitter.page.locator(".jp-Notebook").bounding_box()
        assert table["height"] <= room["height"]
        assert table["x"] + table["width"] <= room["x"] + room["width"]
        assert sitter.canvas.bounding_box()["width"] > 490


def test_two_tables_and_a_cell_run_again_stay_apart(open_notebook):
    notebook = open_notebook([IMPORT, NEW_TABLE, NEW_TABLE.replace("table", "other")], viewport=(1366, 1600))
    first, second = Sitter(notebook), Sitter(notebook, "other", 1)
    first.pick("torvet")
    second.pick("kornmarken")
    second.sees("Gustav marks Kornmarken")
    assert (first.history(), second.history()) == (["place torvet"], ["place kornmarken"])
    notebook.run_cell(1)
    first.sees("11 left")
    first.sees_a_painted_board()
    first.pick("kornmarken")
    first.sees("10 left")
    assert (first.history(), second.history()) == (["place kornmarken"], ["place kornmarken"])
    assert notebook.errors == []


def test_a_screen_reader_hears_the_first_task_and_whose_turn_it_is(open_notebook):
    sitter = Sitter(open_notebook([IMPORT, "table = gb.Table(); table"]))
    announcer = sitter.page.locator(".gb-announcer").element_handle()
    announcer.evaluate("""it => new MutationObserver(() => (it.said += it.textContent))
        .observe(it, {childList: true})""")
    sitter.press("Play your first game")
    sitter.sees("11 left")
    assert all(words in announcer.evaluate("it => it.said") for words in ("11 left", "Your land grows"))
    top_line = sitter.prompt.element_handle()
    sitter.press("Place my markers")
    sitter.sees("buy cards")
    sitter.notebook.evaluate("[table.game.play('end') for _ in range(3)] and 0")
    sitter.sees("Round 2")
    assert top_line.evaluate("it => it.isConnected")


def test_tab_does_not_go_behind_the_ending_and_escape_puts_it_away(open_notebook):
    sitter = sit(open_notebook, 'table = gb.Table(gb.load("the_thin_line"), replay=True); table')
    keyboard, ending = sitter.page.keyboard, sitter.root.get_by_role("dialog")
    sitter.button("How it ended").press("Enter")
    expect(ending).to_be_focused()
    for key in ("Shift+Tab", "Tab"):
        ending.get_by_role("button").nth(-1 if key == "Tab" else 0).press(key)
        expect(sitter.root.locator(":focus")).to_have_count(0)
    ending.focus()
    keyboard.press("Escape")
    expect(ending).to_be_hidden()
    expect(sitter.root.locator("button:focus")).to_have_count(1)
    sitter.press("How it ended")
    sitter.root.locator(".gb-ending-shade").click(position={"x": 20, "y": 20})
    keyboard.press("Escape")
    expect(ending).to_be_hidden()
