"""An owner's board, prices and cards: typed into the form, remembered, and used."""

import os
from pathlib import Path

import pypdfium2
import pytest
import tomlkit

import grodby_nb as gb
from grodby_nb.cli import app, main
from grodby_nb.core.data_files import DATA
from grodby_nb.files.own_set import OwnSet
from tests.table.visitor import Visitor

OPEN, SAVE, OURS = "Your own", "Save my set", "Go back to the built-in set"
FILE = Path("grodby-saves/sets/grodby.json")
CARDS = "markers = 3\nevent = { attack = 41 }\ncombat = { 2 = 5, 7 = 1 }"
HOLMEN = (DATA / "boards" / "holmen.toml").read_text("utf-8").replace('"Holmen"', '"Ø <b>"')


def options(visitor, start="Start the game"):
    return visitor.press(start).table.game.match.rules.options()


def default(part):
    return gb.new_game().match.rules.options()[part]


def with_truces(count, **table):
    return Visitor(gb.Table, **table).press(OPEN).fill("Truce", str(count)).press(SAVE)


def type_price(visitor, row, *amounts, way=0):
    for colour, amount in zip(("blue", "red", "green"), amounts, strict=True):
        visitor.fill(f"{row}, {colour}", amount, way)


def test_what_is_typed_is_used_after_a_restart_by_games_the_calculator_and_printing(capsys):
    owner = Visitor(gb.Table).press(OPEN)
    type_price(owner, "Step 10: Event card", " 3 ", "0", "")
    owner.press("Step 10: Event card, or", "Step 10: Event card, or")
    type_price(owner, "Step 10: Event card", "", "1", "2", way=2)
    owner.press("Add a strength").fill("Strength 4", "6").press(SAVE)
    assert "New games use your set." in owner.text
    real = Visitor(gb.Table, real_table=True)
    for used in (options(owner), options(Visitor(gb.Table), "Play your first game"), options(real)):
        assert used["prices"]["human"]["10"]["event"] == [{"blue": 3}, {"red": 1, "green": 2}]
        assert used["prices"]["human"]["9"] == default("prices")["human"]["9"]
        assert used["cards"]["combat"]["4"] == 6
    for calculator in (Visitor(gb.Table).press("Price calculator"), Visitor(gb.PriceCalculator)):
        assert "The prices are your own." in calculator.text
    assert main(["print", "cards.pdf", "--only", "cards"]) == 0
    assert "grodby.json is used" in capsys.readouterr().out
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("cards.pdf"))
    assert (text.count("Strength 4"), text.count("reconstruction")) == (6, 0)
    assert gb.new_game().match.rules.options()["cards"] != used["cards"]


@pytest.mark.parametrize("typed", ["7", "seven"])
def test_cancel_asks_before_typed_values_are_lost(typed):
    owner = Visitor(gb.Table).press(OPEN).fill("Truce", typed).press("Cancel", "Stay here")
    assert owner.value("Truce") == typed
    assert options(owner.press("Cancel", "Leave anyway"))["cards"] == default("cards")


def test_the_board_editor_judges_and_tries_a_board_with_the_set():
    Visitor(gb.Table).press(OPEN).fill("Markers", "3").press(SAVE)
    drawer = Visitor(gb.BoardEditor, "grodby")
    assert "first army at the opening price, which is 4 red and 2 green." in drawer.text
    assert "2 left" in drawer.press("Try it").text


def test_only_what_was_changed_is_called_the_owners():
    told = "The board is our reconstruction. Most prices are our reconstruction. The card mix is your own."
    assert told in with_truces(77).text
    assert "prices" not in FILE.read_text()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (("2x", "", ""), "price step 10 must be a whole number from 0 to 1000000, but found '2x'"),
        (("", "0", " "), "price step 10 must be at least one point"),
    ],
)
def test_an_error_names_the_box_and_loses_nothing(typed, cause):
    owner = Visitor(gb.Table).press(OPEN).fill("Truce", "77")
    type_price(owner, "Step 10: Combat card", *typed)
    assert cause in owner.press(SAVE).text_of(".gb-warning")
    assert (owner.value("Step 10: Combat card, blue"), FILE.exists()) == (typed[0], False)
    owner.press("Fewer: Price steps", "More: Price steps").fill("Step 10: Combat card, blue", "2").press(SAVE)
    used = options(owner)
    assert (used["cards"]["event"]["truce"], used["prices"]["human"]["10"]["combat"]) == (77, [{"blue": 2}])


def test_a_set_that_no_game_can_end_with_is_saved_only_when_asked_again():
    owner = Visitor(gb.Table).press(OPEN).fill("Attack", "0").press(SAVE)
    assert ("There is no attack card" in owner.text, FILE.exists()) == (True, False)
    assert options(owner.press("Save it anyway"))["cards"]["event"]["attack"] == 0


def test_the_way_back_to_ours_can_be_undone():
    owner = with_truces(77).press(OPEN).fill("Truce", "78").press(OURS)
    assert "your set." not in owner.text
    assert options(Visitor(gb.Table))["cards"] == default("cards")
    assert owner.press("Undo").value("Truce") == "78"
    assert options(Visitor(gb.Table))["cards"]["event"]["truce"] == 77


def test_a_stored_game_keeps_its_set_and_the_next_game_has_the_new_one():
    first = with_truces(77).press("Play your first game")
    first.table.game.play(first.table.game.legal_actions()[0])
    first.wait(0)
    owner = with_truces(88)
    assert options(owner, "Resume")["cards"]["event"]["truce"] == 77
    assert options(owner.press("Menu", "New game"))["cards"]["event"]["truce"] == 88


def test_a_board_file_is_remembered_and_seats_follow_its_bases():
    board = HOLMEN.replace('home = "stella"', "").replace('home = "gustav"', 'home = "stella"')
    owner = Visitor(gb.Table).press(OPEN).upload("cards.toml", CARDS.encode())
    assert "cards.toml cannot be used as a board" in owner.text
    assert owner.upload("ø.toml", board.encode("utf-16")).value("Board") == "Your own: Ø <b>"
    assert "The board is your own." in owner.press(SAVE).text
    for start in ("Start the game", "Play your first game"):
        game = Visitor(gb.Table).press(start).table.game
        assert (sorted(game.players), list(game.match.bots)) == (["grisefarmen", "stella"], ["grisefarmen"])


def test_small_world_remembers_its_map_apart_from_grodby():
    Visitor(gb.Table, ruleset="smallworld").press(OPEN).choose("Board", "Smula").press(SAVE)
    assert options(Visitor(gb.Table).press("Play Small World"))["board"]["name"] == "Smula"
    assert "your set." not in Visitor(gb.Table).text


def test_a_cells_game_hands_its_board_to_the_form():
    Path("own.toml").write_text(HOLMEN, "utf-8")
    owner = Visitor(gb.Table, game := gb.new_game(board="own.toml"))
    owner.press("Menu", "New game", OPEN, SAVE)
    assert options(Visitor(gb.Table))["board"] == game.match.rules.options()["board"]


def test_a_damaged_or_unwritable_file_is_told_of():
    FILE.parent.mkdir(parents=True)
    FILE.write_text('{"format": "grodby-nb-set", "vers')
    assert "grodby.json cannot be used" in Visitor(gb.Table).text
    FILE.unlink()
    FILE.mkdir()
    owner = with_truces(77)
    assert "cannot be saved" in owner.text
    assert options(owner)["cards"]["event"]["truce"] == 77


def test_the_files_of_grodby_app_overrule_the_remembered_set_without_replacing_it(monkeypatch):
    Visitor(gb.Table).press(OPEN).choose("Board", "Holmen").fill("Truce", "77").press(SAVE)
    remembered, served = FILE.read_bytes(), []
    Path("it's ø.toml").write_text(CARDS)
    monkeypatch.setattr(app, "_serve", lambda code, _: served.append(Visitor(eval, code, {"gb": gb})))
    assert main(["app", "--cards", "it's ø.toml"]) == 0
    used = options(served[0].press(OPEN, OURS, "Undo", "Cancel"))
    assert (used["cards"]["combat"], used["board"]["name"]) == ({"2": 5, "7": 1}, "Holmen")
    assert FILE.read_bytes() == remembered


def test_grodby_print_finds_the_set_that_was_typed_in_a_notebook(capsys):
    Visitor(gb.Table).press(OPEN).fill("Truce", "77").press(SAVE)
    gb.print_set("theirs.pdf", only="cards")
    os.renames("grodby-saves", "grodby-notebooks/grodby-saves")
    assert main(["print", "cards.pdf", "--only", "cards"]) == 0
    assert Path("cards.pdf").read_bytes() == Path("theirs.pdf").read_bytes()
    assert str("grodby-notebooks" / FILE) in capsys.readouterr().out
    Visitor(gb.Table).press(OPEN).fill("Truce", "5").press(SAVE, OPEN, OURS)
    assert main(["print", "cards.pdf", "--only", "cards"]) == 0
    assert Path("cards.pdf").read_bytes() != Path("theirs.pdf").read_bytes()


@pytest.mark.parametrize("command", ["app", "print cards.pdf --only cards"])
def test_a_command_warns_of_a_set_with_which_no_game_can_end(monkeypatch, capsys, command):
    Path("cards.toml").write_text(CARDS.replace("attack", "truce"))
    monkeypatch.setattr(app, "_serve", lambda *_: None)
    assert main([*command.split(), "--cards", "cards.toml"]) == 0
    assert str(gb.check_board("cards.toml").errors[0]) in capsys.readouterr().out


@pytest.mark.parametrize("command", ["app", "print cards.pdf --only cards"])
def test_a_command_judges_prices_on_the_board_that_is_remembered(monkeypatch, capsys, command):
    prices = tomlkit.parse((DATA / "prices" / "grodby.toml").read_text("utf-8"))
    prices["human"]["10"]["event"] = {"blue": 12}
    Path("prices.toml").write_text(prices.as_string(), "utf-8")
    monkeypatch.setattr(app, "_serve", lambda *_: None)
    for is_remembered in (False, True):
        assert main([*command.split(), "--prices", "prices.toml"]) == 0
        assert ("the whole board pays only 5 blue" in capsys.readouterr().out) == is_remembered
        OwnSet("grodby", FILE.parents[1]).keep({"board": "holmen"})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--board lost.toml", "There is no file 'lost.toml'"),
        ("--prices cards.toml", "cards.toml: A key in the price list"),
        ("--cards cards.toml --ruleset smallworld --language da", "Small World bruger ikke `cards`"),
    ],
)
def test_grodby_app_refuses_a_bad_file_before_it_serves(monkeypatch, capsys, words, cause):
    Path("cards.toml").write_text(CARDS)
    monkeypatch.setattr(app, "_serve", lambda *_: pytest.fail("A server was started"))
    assert main(["app", *words.split()]) == 1
    assert cause in capsys.readouterr().err


def test_undoing_the_way_back_to_ours_does_not_remember_a_board_that_was_only_given():
    owner = Visitor(gb.Table, board="holmen").press(OPEN, OURS, "Undo", "Cancel")
    assert options(owner)["board"]["name"] == "Holmen"
    assert options(Visitor(gb.Table))["board"]["name"] == "Grødby"


def test_undoing_the_way_back_to_ours_brings_back_the_board_of_the_last_game():
    gb.new_game(board="holmen").save("holmen.json")
    owner = Visitor(gb.Table, gb.load("holmen.json")).press("Menu", "New game", OPEN, OURS, "Undo", "Cancel")
    assert options(owner)["board"]["name"] == "Holmen"
