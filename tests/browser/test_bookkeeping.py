from tests.browser.sitter import Sitter

CELL = """
import grodby_nb as gb
game = gb.new_game(position={"round": 3, "to_move": "grisefarmen", "players": {"grisefarmen": {
    "fields": ["grisefarmen", "majsmarken"], "hand": ["?"],
    "armies": {"A": {"at": "majsmarken", "cards": ["?"]}},
}}})
table = gb.Table(game, real_table=True); table
"""


def test_a_turn_at_a_real_table_and_a_correction(open_notebook):
    sitter = Sitter(open_notebook([CELL]))
    sitter.sees_a_painted_board()
    sitter.pick("siloen")
    sitter.sees("put a marker on Siloen", ".gb-errands")
    sitter.press("1 + 2")
    sitter.sees("draw 2 combat cards", ".gb-errands")
    sitter.press("Put them all in army A")
    sitter.sees("put 2 cards in army A", ".gb-errands")
    sitter.press("End my turn")
    sitter.sees("Gustav: you cannot buy anything")

    sitter.press("Correct the position")
    sitter.sees("Tap a field to give it to Gustav")
    sitter.sees_a_painted_board()
    sitter.pick("torvet")
    sitter.press("Fewer: Price step")
    sitter.press("Apply")
    sitter.sees("Gustav now owns Torvet.")
    sitter.sees_a_painted_board()
    assert sitter.history()[-1] == "correct players.gustav.fields += [torvet], players.gustav.price_step = 9"
    assert sitter.notebook.errors == []
