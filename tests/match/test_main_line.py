"""Looking and trying never change the game that was played, and a variation says that it is one."""

import csv
import io
from random import Random
from xml.etree import ElementTree

import pytest

import grodby_nb as gb
from grodby_nb.files import exports
from grodby_nb.files.exports import film, notebook
from grodby_nb.match import review_notes
from grodby_nb.match.timeline import Timeline
from tests.helpers import new_game, texts


def main_line(game):
    return texts(moment.action for moment in game.match.tree.main_line[1:])


def words(svg):
    return " ".join(ElementTree.fromstring(str(svg)).itertext())


def play(game, rng):
    """Half the time into a recorded line, where there is one."""
    game.play(rng.choice((rng.random() < 0.5 and game.variations) or game.legal_actions()))


def suggest(game, rng):
    match = game.match
    first = match.step(match.here, rng.choice(game.legal_actions()))
    line = [first, *(match.step(first, action) for action in match.legal_actions(first)[:1])]
    review_notes.suggest(match.tree, line)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("ruleset", ["grodby", "smallworld"])
def test_the_main_line_changes_only_by_play_or_undo_at_its_end_or_by_promotion(ruleset, seed, tmp_path):
    rng, expected = Random(seed), []
    game = new_game(seed=seed) if ruleset == "grodby" else gb.new_game(ruleset, seed=seed)
    handles, timeline = [game.here], Timeline(game.match.rules, game.match.tree)
    steps = {"play": 8, "undo": 4, "goto": 1, "end": 2, "handle": 1, "note": 1, "suggest": 1}
    steps |= {"promote": 0.3, "clear": 0.2, "reload": 0.1}
    for step in rng.choices(list(steps), list(steps.values()), k=300):
        is_at_end = texts(game.history) == expected
        if step == "play":
            play(game, rng)
            expected = texts(game.history) if is_at_end else expected
        elif step == "undo" and game.history:
            game.undo()
            expected = expected[:-1] if is_at_end else expected
        elif step in ("goto", "end", "handle"):
            places = {"goto": range(len(expected) + 1), "end": [len(expected)], "handle": handles}
            game.goto(rng.choice(places[step]))
        elif step == "note":
            game.annotate("Kept")
        elif step == "suggest":
            suggest(game, rng)
        elif step == "clear":
            game.clear_review()
        elif step == "promote":
            expected = main_line(game.promote_variation())
            assert expected[: len(game.history)] == texts(game.history)
        elif step == "reload":
            game.save(tmp_path / "game.json")
            game, handles = gb.load(tmp_path / "game.json"), []
            timeline = Timeline(game.match.rules, game.match.tree)
            assert texts(game.history) == expected
        handles.append(game.here)
        assert main_line(game) == expected, step
        timeline.run_through(game.here)
        assert game.here.branch_start() or timeline.moments == game.match.tree.main_line


def test_an_undo_inside_the_sample_leaves_it_whole(tmp_path):
    game = gb.load("the_thin_line").goto(61).undo()
    game.save(tmp_path / "game.json")
    assert (len(game.history), len(gb.load(tmp_path / "game.json").history)) == (60, 182)


def test_an_edited_cell_and_the_next_one_both_say_what_happened():
    game = new_game().play("place n1; place n2", at=0).play("end", at=2)
    assert "variation" not in words(game.picture())
    edited = words(game.play("place n1; place s1", at=0)._repr_svg_())
    assert "This is a variation from after action 1" in edited
    assert "promote_variation()" in edited
    assert "in a variation" in repr(game)
    for _ in range(2):
        following = words(game.play("end", at=2)._repr_svg_())
        assert "without the variation that was just played after action 1" in following
        assert "promote_variation()" in following
    game.play("place n1; place s1", at=0).promote_variation()
    assert "variation" not in words(game.play("end", at=2).picture())


@pytest.mark.parametrize("view", [None, "gustav"])
@pytest.mark.parametrize("suffix", exports.FORMATS)
def test_every_export_says_that_the_game_stands_in_a_variation(suffix, view, monkeypatch):
    monkeypatch.setattr(film, "MOST_FRAMES", 2)
    monkeypatch.setattr(notebook, "MOST_PICTURES", 0)
    view = None if suffix == ".ipynb" else view
    game = new_game().play("place n1; place n2").play("place s1", at=1)
    inside = exports.render(game.match, suffix, view, "en")
    # The same position or line, as the game itself.
    game.promote_variation() if view or suffix == ".svg" else game.goto(2)
    outside = exports.render(game.match, suffix, view, "en")
    assert inside != outside
    if suffix != ".gif":
        assert (b"variation()" in inside.replace(b"&#95;", b"_"), b"variation()" in outside) == (True, False)


def test_the_spreadsheet_follows_the_main_line_from_inside_a_variation():
    game = gb.load("the_thin_line").goto(67)
    game.play(next(action for action in game.legal_actions() if action not in game.variations))
    text = exports.render(game.match, ".csv", None, "en").decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(text, newline="")))[-1]["Actions played"] == "182"


@pytest.mark.parametrize(
    "between", [lambda game: game.copy(), lambda game: game.play(game.variations[0]).undo()]
)
def test_a_line_that_undo_keeps_stays_in_one_piece(between):
    game = new_game()
    for _ in range(12):
        game.play(game.legal_actions()[0])
    whole = main_line(game)
    game.annotate("The end").match.undo(6)
    game = between(game).undo()
    assert main_line(game.promote_variation(game.variations[0])) == whole


def suggested_after_the_first_action():
    """A game of one action, with a suggested line of three beside it."""
    game = gb.new_game(seed=1, first="gustav")
    match, (played, better, own, *_) = game.match, game.legal_actions()
    line = [match.step(game.here, better)]
    while len(line) < 3:
        line.append(match.step(line[-1], match.legal_actions(line[-1])[0]))
    game.play(played).goto(0)
    review_notes.suggest(match.tree, line)
    return game, line, own


def test_a_suggested_line_that_was_played_on_stays_whole():
    game, line, _ = suggested_after_the_first_action()
    game.play(line[0].action).clear_review()
    assert line[-1] in game.match.tree.moments()


def test_a_persons_line_takes_a_deleted_ones_place_also_behind_a_suggested_one():
    game, _, own = suggested_after_the_first_action()
    game.play(own).goto(0).delete_variation(game.variations[0])
    assert main_line(game) == [str(own)]


@pytest.mark.parametrize(("actions", "at"), [("place skolen", 1), ("place torvet; place skolen", 0)])
def test_a_variation_never_lengthens_the_main_line(actions, at):
    game = gb.new_game(first="gustav").play("place torvet").play(actions, at=at, variation=True)
    assert (main_line(game), texts(game.history)) == (["place torvet"], ["place torvet", "place skolen"])


def test_a_suggestion_that_is_played_as_a_variation_outlasts_the_review():
    game = gb.new_game(first="gustav").play("place torvet").play("place kornmarken", at=0)
    game.here.is_suggested = True
    review_notes.clear_review(game.play("place kornmarken", at=0, variation=True).match)
    assert texts(game.goto(0).variations) == ["place torvet", "place kornmarken"]
