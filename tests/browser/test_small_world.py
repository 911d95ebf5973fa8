from tests.browser.sitter import Sitter

# The start screen draws its seed by lot; fixing it keeps the game the same in every run.
CELL = "import grodby_nb as gb, secrets; secrets.randbelow = lambda _: 1\ntable = gb.Table(); table"


def test_a_whole_game_of_small_world_by_clicks(open_notebook):
    notebook = open_notebook([CELL])
    sitter = Sitter(notebook)
    sitter.press("Play Small World")
    sitter.sees("Too many peoples")
    sitter.press("Start the game")
    sitter.sees_a_painted_board()
    sitter.hurry()
    sitter.play_out(["north"])
    sitter.sees("win", ".gb-prompt")
    assert sitter.ask("[game.is_over, game.position()['round']]") == [True, 10]
    assert "Something went wrong" not in sitter.root.inner_text()
    assert notebook.errors == []
