"""What users stored with release ff776e5 opens whole. That release wrote all of fixtures/ff776e5."""

import hashlib
import json
import pickle
import shutil
from pathlib import Path

import pytest

import grodby_nb as gb
from grodby_nb.files import autosave, exports
from grodby_nb.files.exports import notebook
from grodby_nb.teach import lesson_file, progress

OLD = Path(__file__).parents[1] / "fixtures" / "ff776e5"
EXPECTED = json.loads((OLD / "expected.json").read_text(encoding="utf-8"))


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def described(game):
    """The same function gave the values in expected.json, run under that release."""
    match = game.match
    rules, moments = match.rules, list(match.tree.moments())
    options = rules.options()
    return {
        "seating": [game.players, game.seed, match.names, match.bots, match.real_table],
        "board": digest(options["board"]),
        "prices and cards": digest([options.get("prices"), options.get("cards")]),
        "moments": len(moments),
        "main_line": len(game.history),
        "winners": game.winners,
        "actions": digest([(moment.depth, str(moment.action)) for moment in moments]),
        "positions": digest([rules.position(moment.state, None) for moment in moments]),
        "notes": [f"{moment.depth}: {moment.annotation!r}" for moment in moments if moment.annotation],
        "verdicts": [f"{moment.depth}: {tuple(moment.verdict)}" for moment in moments if moment.verdict],
        "suggested": sum(moment.is_suggested for moment in moments),
        "legal": digest(sorted(map(str, game.legal_actions()))),
    }


@pytest.mark.parametrize("name", EXPECTED["records"])
def test_a_record_opens_whole_and_is_saved_again_as_it_was(name, tmp_path):
    game = gb.load(OLD / name)
    assert described(game) == EXPECTED["records"][name]
    pickle.loads(pickle.dumps(game)).save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes()) == json.loads((OLD / name).read_bytes())


@pytest.mark.parametrize("name", ["grodby_undone.json", "smallworld_undone.json"])
def test_a_notebook_replays_an_old_game_under_its_own_rules(name, monkeypatch):
    monkeypatch.setattr(notebook, "MOST_PICTURES", 0)
    names = {}
    for cell in json.loads(exports.render(gb.load(OLD / name).match, ".ipynb", None, "en"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    for part in ("main_line", "actions", "positions", "notes"):
        assert described(names["game"])[part] == EXPECTED["records"][name][part]


def test_autosaves_are_listed_and_go_on_in_their_files(tmp_path):
    folder = shutil.copytree(OLD / "saves", tmp_path / "saves")
    listed = autosave.saved_games(folder)
    assert sorted(saved.ruleset for saved in listed) == ["grodby", "smallworld"]
    for saved in listed:
        match, old = autosave.resume(saved.path), json.loads(saved.path.read_bytes())
        match.play(match.legal_actions(match.here)[-1])
        assert autosave.Autosaver(match, folder).save() is None
        new = json.loads(saved.path.read_bytes())
        assert new["actions"][:-1] == old["actions"]
        assert (new["revision"], new["options"], new["bots"]) == (1, old["options"], old["bots"])


def test_board_price_card_and_map_files_give_the_same_game():
    own = {option: OLD / f"{option}.toml" for option in ("board", "prices", "cards")}
    assert described(gb.new_game(seed=1, **own)) == EXPECTED["own_files"]["grodby"]
    small_world = gb.new_game("smallworld", ["north", "south"], seed=1, board=OLD / "map.toml")
    assert described(small_world) == EXPECTED["own_files"]["smallworld"]


def test_a_teachers_lesson_opens():
    lesson = lesson_file.read_lesson((OLD / "lesson.json").read_bytes(), "lesson.json")
    assert EXPECTED["lesson"] == {
        "title": lesson.title["da"],
        "learner": lesson.learner,
        "solution": list(lesson.steps[0].solution),
        "start": digest(lesson.rules.position(lesson.start, None)),
    }


@pytest.mark.parametrize("ruleset", EXPECTED["progress"])
def test_progress_files_and_codes_give_the_same_stars(ruleset, tmp_path):
    kept = EXPECTED["progress"][ruleset]
    stars = {int(number): count for number, count in kept["stars"].items()}
    assert progress.from_code(kept["code"], ruleset) == stars
    assert progress.StarStore(ruleset, shutil.copytree(OLD / "saves", tmp_path / "saves")).stars == stars


def test_a_record_whose_markers_never_run_out_opens(tmp_path):
    record = json.loads((OLD / "grodby_undone.json").read_bytes())
    record["options"]["cards"]["markers"] = 9999
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    assert gb.load(tmp_path / "game.json").match.rules.options()["cards"]["markers"] == 9999
