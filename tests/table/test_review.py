"""Reviewing a game, from Python and at the table."""

import json

import pytest

import grodby_nb as gb
from grodby_nb.core.notes import Verdict
from grodby_nb.lab.review.reviewer import Reviewer
from grodby_nb.match.review_notes import percent
from tests.helpers import game_at, holding, road, unpacked
from tests.table.visitor import Visitor

NEAR_THE_FARM = {
    "round": 7,
    "phase": "attack",
    "to_move": "gustav",
    "players": {
        "gustav": {
            "fields": ["gustavs_hus", "kornmarken", "moellen", "majsmarken", "torvet"],
            "hand": ["attack"],
            "armies": {"A": {"at": "majsmarken", "cards": [1]}},
        },
        "grisefarmen": {
            "fields": ["grisefarmen", "folden"],
            "armies": {"A": {"at": "grisefarmen", "cards": [3, 3, 3]}},
        },
    },
}


def near_the_farm():
    return gb.new_game(board="holmen", position=NEAR_THE_FARM, seed=1)


def last_turn(tokens):
    """South plays the last turn of the game, and wins if it takes a region."""
    position = {
        "round": 10,
        "first": "north",
        "to_move": "south",
        "phase": "conquer",
        "players": {
            "north": {"coins": 20, "race": "elves", "power": "seafaring"},
            "south": {"coins": 20, "race": "ratmen", "power": "flying", "hand": tokens},
        },
        "regions": {"glum": {"owner": "north"}},
    }
    return gb.new_game("smallworld", position=position, seed=1)


def finished(game):
    player = gb.bot("greedy", 1)
    while not game.is_over:
        game.play(player.choose(game.view()))
    return game


def blundered(ruleset):
    """A throw for the enemy's base is passed up, or a won game is given away."""
    if ruleset == "smallworld":
        return last_turn(9).play("end")
    gustav = holding("house a b c", "attack", A=("c", 1))
    farm = holding("farm", "attack " * 6, A=("farm", 3, 3, 3))
    lane = road("house", "a", "b", "c", "farm")
    return game_at("attack", board=lane, gustav=gustav, grisefarmen=farm).play("end")


def unlucky(ruleset):
    if ruleset == "grodby":
        return near_the_farm().play("attack A grisefarmen; throw rock; throw paper")
    return finished(last_turn(1).play("roll birka = 0"))


def record(game, tmp_path):
    game.save(tmp_path / "game.json")
    return (tmp_path / "game.json").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    game, path = blundered("smallworld"), tmp_path_factory.mktemp("review") / "game.json"
    end = game.here
    game.goto(1).annotate("Mine", mark="?!").goto(end)
    gb.review(game)
    game.save(path)
    return path


@pytest.mark.parametrize("ruleset", ["grodby", "smallworld"])
def test_a_blunder_is_found_and_nothing_else_changes(ruleset, tmp_path):
    game = blundered(ruleset)
    before, here, history = record(game, tmp_path), game.here, game.history
    review = gb.review(game)
    point = review.turning_points[0]
    assert (point.number, point.kind) == (1, "mistake")
    assert point.otherwise > point.actual + 0.07
    assert {"grodby": "farm is an enemy base", "smallworld": "up to 1 instead of 0"}[ruleset] in point.text
    assert all(f"{round(100 * chance)}%" in point.text for chance in (point.actual, point.otherwise))
    assert len(review.chances) == len(history) + 1
    assert game.here is here
    assert game.goto(0).variations[0] == history[0]
    assert game.variations[1][:2] == point.better[:2]
    once = record(game, tmp_path)
    assert gb.review(game) == review
    assert record(game, tmp_path) == once
    assert record(game.clear_review(), tmp_path) == before


@pytest.mark.parametrize(("ruleset", "number", "seat"), [("grodby", 3, "gustav"), ("smallworld", 1, "south")])
def test_a_lost_throw_is_luck_and_no_mistake(ruleset, number, seat):
    points = gb.review(unlucky(ruleset)).turning_points
    assert [(point.number, point.kind, point.seat) for point in points] == [(number, "luck", seat)]
    assert points[0].text.startswith("Bad luck")


@pytest.mark.parametrize("is_hinted", [True, False])
def test_a_mistake_says_so_if_it_is_the_move_that_hint_gives(is_hinted):
    game = near_the_farm()
    hinted = game.match.hint(game.here)
    other = next(action for action in game.legal_actions() if action != hinted)
    played, better = (hinted, other) if is_hinted else (other, hinted)
    game.play(played).here.verdict = Verdict("mistake", "gustav", 0.3, 0.5, better)
    visitor = Visitor(gb.Table, game).press("Menu").choose("Show", "Everything").press("Show them anyway")
    assert "was better" in visitor.text_of(".gb-computer-note")
    assert ("Hint also gives the move that was played" in visitor.text) == is_hinted
    assert "Hint also" not in Visitor(gb.Table, game, real_table=True).text


def test_two_chances_make_a_hundred_per_cent():
    assert {percent(each / 10_000) + percent(1 - each / 10_000) for each in range(0, 10_001, 2)} == {100}


def test_a_throw_that_is_only_reported_is_luck():
    game = near_the_farm().play("attack A grisefarmen; winner gustav")
    assert [(point.number, point.kind) for point in gb.review(game).turning_points] == [(2, "luck")]


def test_a_game_with_no_actions_has_no_turning_points():
    assert gb.review(gb.new_game()).turning_points == []


@pytest.mark.parametrize("use", ["play", "annotate", "promote", "look"])
def test_a_line_that_a_person_has_used_is_kept(saved, use):
    game = gb.load(saved).goto(0)
    game.goto(game.here.children[1])
    if use == "play":
        game.play(game.variations[0])
    elif use == "annotate":
        game.annotate("Oh!")
    elif use == "promote":
        game.promote_variation()
    assert game.clear_review().here.depth == {"look": 0, "play": 2}.get(use, 1)
    assert len(game.goto(0).variations) == (1 if use == "look" else 2)


@pytest.mark.parametrize("suffix", ["txt", "csv", "html", "ipynb", "svg"])
def test_exports_show_both_notes(saved, suffix, tmp_path):
    path = tmp_path / f"game.{suffix}"
    gb.load(saved).goto(1).export(path, language="da")
    text = unpacked(path.read_bytes()).decode()
    assert "Mine" in text
    assert "Computeren: Syd valgte »" in text


def test_an_export_for_one_seat_holds_no_note_that_was_written_with_all_in_sight(saved, tmp_path):
    gb.load(saved).export(tmp_path / "game.txt", view="north")
    text = (tmp_path / "game.txt").read_text(encoding="utf-8")
    assert "Mine" not in text
    assert "Computer" not in text


@pytest.mark.parametrize(
    ("key", "value"), [("kind", "x"), ("seat", "north"), ("actual", 2), ("better", "pick 9"), ("gain", 1)]
)
def test_a_damaged_note_is_named(saved, key, value, tmp_path):
    data = json.loads(saved.read_text(encoding="utf-8"))
    data["actions"][0]["verdict"][key] = value
    (tmp_path / "bad.json").write_text(json.dumps(data))
    with pytest.raises(gb.InvalidData, match=f"entry 1 .*`{key}`"):
        gb.load(tmp_path / "bad.json")


def test_the_table_offers_a_review_at_the_end_and_shows_it():
    visitor = Visitor(gb.Table, blundered("smallworld")).press("Review this game").wait()
    assert "Chance of winning" in visitor.markup
    assert "gb-by-computer" in visitor.markup
    assert "Computer South chose “" in visitor.press("⚠").text
    assert "This is the better way" in visitor.press("Show the better way").text
    assert "Computer South" not in visitor.press("Back to the game", "Remove the review").text
    assert not visitor.has_error


def test_turning_points_of_one_kind_in_one_round_are_told_apart():
    game = blundered("smallworld")
    visitor = Visitor(gb.Table, game).press("Review this game").wait()
    start, blunder = game.match.tree.main_line
    start.verdict = blunder.verdict
    visitor.table.draw_now()
    labels = [label for label in visitor.buttons if label.startswith("⚠")]
    assert labels == [labels[0], f"{labels[0]} (2)"]


def test_a_promoted_line_gets_neither_the_chart_nor_the_verdict_of_the_old_one():
    visitor = Visitor(gb.Table, blundered("smallworld")).press("Review this game").wait()
    visitor.press("⚠", "Show the better way", "Make this the main line")
    assert "The game has changed since the review" in visitor.text
    assert "Chance of winning" not in visitor.markup


def test_an_unfinished_game_is_reviewed_only_after_a_warning():
    visitor = Visitor(gb.Table, unlucky("grodby")).press("Charts", "Review this game")
    assert "shows everyone's secrets" in visitor.text
    assert "Chance of winning" not in visitor.markup
    assert "Chance of winning" in visitor.press("Review it anyway").wait().markup


@pytest.mark.parametrize(("how", "told"), [("stop", "was stopped"), ("undo", "The game has changed")])
def test_a_review_that_is_cut_short_keeps_what_it_found(how, told, monkeypatch):
    def endless(self):
        while True:
            yield

    monkeypatch.setattr(Reviewer, "_find_mistakes", endless)
    game = unlucky("smallworld")
    visitor = Visitor(gb.Table, game).press("Review this game")
    for _ in range(500):
        if "⚄" in visitor.wait(0.01).text:
            break
    assert "looking through the game" in visitor.text
    visitor.press("Stop the review") if how == "stop" else game.undo()
    assert told in visitor.wait(0.1).text
    assert any("was unlucky" in button for button in visitor.buttons)


@pytest.mark.parametrize("presses", [("Undo", "Game"), ("One turn back", "Game", "Play on from here")])
def test_play_after_a_review_hides_the_computers_secrets_again(presses):
    visitor = Visitor(gb.Table, blundered("smallworld"), bots={"north": "greedy"})
    assert "North ? Seafaring" in visitor.press("Review this game").wait().press(*presses).text
