"""A teacher's lessons, from the file to the kept stars."""

from pathlib import Path

import pytest

import grodby_nb as gb
from grodby_nb.cli import app, main
from grodby_nb.core.data_files import DATA
from grodby_nb.teach.lesson_file import read_lesson
from grodby_nb.teach.progress import StarStore
from tests.table.test_lesson_player import Pupil
from tests.teach.test_lesson_files import EXAMPLE

PICK = (DATA / "lessons/smallworld/lesson_01_pick.toml").read_text("utf-8")


def written(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def number(text):
    return read_lesson(text.encode(), "x").number


def test_grodby_learn_opens_a_file_at_once_and_its_stars_outlive_a_restart(monkeypatch):
    served = []
    monkeypatch.setattr(app, "_serve", lambda code, options: served.append(code))
    assert main(["learn", written("Åse's mølle.toml", EXAMPLE)]) == 0
    assert "Well done!" in Pupil(lambda: eval(served[0])).solve().text
    later = Pupil(lambda: eval(served[0])).press("Back")
    assert "3 / 72" in later.text
    assert "From your teacher" in later.text


def test_a_copy_of_our_lesson_has_its_own_stars_and_both_games_can_be_reached():
    files = [written("mill.toml", EXAMPLE), Path(written("pick.toml", PICK))]
    title = read_lesson(PICK.encode(), "x").title["en"]
    pupil = Pupil(gb.Lessons, files=files).press("Small World", title).solve().press("Next")
    assert "3 / 18" in pupil.text
    assert StarStore("smallworld", Path("grodby-saves")).stars == {number(PICK): 3}
    assert "0 / 72" in pupil.press("Spillet om Grødby").text


def test_an_upload_keeps_its_stars_and_is_listed_once():
    pupil = Pupil(gb.Lessons, "smallworld").upload("a.toml", EXAMPLE.encode()).solve().press("Next")
    assert "3 / 72" in pupil.upload("b.toml", EXAMPLE.encode()).press("Back").text
    assert pupil.text.count("To the mill") == 1
    Path("grodby-saves/lessons/1.lesson").write_text("damaged")
    for reloaded in (Pupil(gb.Lessons), Pupil(gb.Lessons, files=written("c.toml", EXAMPLE)).press("Back")):
        assert "3 / 72" in reloaded.text
        assert reloaded.text.count("To the mill") == 1


@pytest.mark.parametrize(
    ("old", "new", "keeps_stars"),
    [
        ("Take Møllen", "Conquer Møllen", True),
        ("by way of", "through", True),
        ("version = 1", "version = 1\nnumber = 5", True),
        ("owners.moellen = gustav", "Owners.Møllen=Gustav", True),
        ("To the mill", "To The Mill", True),
        ("To the mill", "The mill again", False),
        ("owners.moellen", "owners.skolen", False),
        ("cards = [2]", "cards = [3]", False),
    ],
)
def test_an_edit_keeps_the_stars_unless_it_makes_another_lesson(old, new, keeps_stars):
    assert old in EXAMPLE
    assert (number(EXAMPLE.replace(old, new)) == number(EXAMPLE)) == keeps_stars


def test_the_number_that_stored_stars_depend_on_stays():
    assert number(EXAMPLE) == 151696


@pytest.mark.parametrize(
    ("text", "status", "told"),
    [
        (EXAMPLE, 0, "ingen fejl"),
        (PICK, 0, "ingen fejl"),
        (EXAMPLE.replace("; attack A moellen", ""), 1, "når ikke målet"),
        (EXAMPLE.replace('format = "grodby-nb-lesson"', ""), 1, "`format`"),
        ('layers = "suply"\n' + EXAMPLE, 1, "suply"),
        (EXAMPLE + 'mistakes = { when = "owners.sloen = gustav", reason = "No" }', 1, "nævner `sloen`"),
        (EXAMPLE + 'also = "attack A skolen"', 1, "når `also` ikke målet"),
        (EXAMPLE + 'wrong = "attack A skolen; attack A moellen"', 1, "når `wrong` målet"),
        (EXAMPLE + 'wrong = "attack B skolen"', 1, "kan `wrong` ikke spilles"),
    ],
    ids=range(9),
)
def test_grodby_check_checks_a_lesson(text, status, told, capsys):
    assert main(["check", written("lesson.txt", text), "--language", "da"]) == status
    assert told in "".join(capsys.readouterr())


def test_grodby_learn_names_a_missing_file_and_starts_no_server(monkeypatch, capsys):
    monkeypatch.delattr(app, "_serve")
    assert main(["learn", "gone.toml"]) == 1
    assert "gone.toml" in capsys.readouterr().err


THREE_STEPS = """
format = "grodby-nb-lesson"
version = 1
title = "Three"
learner = "gustav"
steps = [
    { text = "Any", goal = ["held >= 3"], within = "phase", solution = "attack B %s" },
    { text = "Skolen", goal = ["owners.skolen = gustav"], within = "phase", solution = "attack A skolen" },
    { text = "Mill", goal = ["owners.moellen = gustav"], within = "phase", solution = "attack A moellen" },
]
[game]
ruleset = "grodby"
options = { board = "holmen" }
start = { round = 4, to_move = "gustav", players.gustav = { %s } }
"""
GUSTAV = """fields = ["gustavs_hus", "torvet"], hand = ["attack", "attack", "attack"], \
armies.A = { at = "torvet", cards = [2] }, armies.B = { at = "torvet", cards = [1] }"""


def test_a_move_that_reaches_two_goals_leads_on_to_the_third_step():
    other = min(set(gb.new_game(board="holmen").graph()["torvet"]) - {"skolen", "gustavs_hus"})
    pupil = Pupil(gb.Lessons, files=written("three.toml", THREE_STEPS % (other, GUSTAV))).click("skolen")
    assert "Step 3 of 3" in pupil.text
    assert "Well done" not in pupil.text
    assert "Well done" in pupil.click("moellen").text
