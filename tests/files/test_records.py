import copy
import doctest
import errno
import json
import os
import pickle
import re
import shutil
from pathlib import Path
from random import Random

import networkx as nx
import numpy as np
import pytest

import grodby_nb as gb
from grodby_nb.contract.rules import Luck
from grodby_nb.core import board, data_files
from grodby_nb.core.text import Translator
from grodby_nb.files import atomic, records
from grodby_nb.files.records import read_record, record_text
from tests.helpers import FOUR, TWO, damaged, ladder, new_game, play_on, player, road, texts

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record_v1.json"
TEXT = FIXTURE.read_text(encoding="utf-8")


def read(record: dict | str | bytes, partial: bool = False) -> gb.Game:
    text = json.dumps(record) if isinstance(record, dict) else record
    return gb.Game(read_record(text.encode() if isinstance(text, str) else text, "evening.json", partial))


def copy_of(game: gb.Game) -> gb.Game:
    return read(record_text(game.match))


def everything(game: gb.Game) -> list:
    match = game.match
    moments = [
        (m.depth, m.action, match.rules.position(m.state, None), m.events, m.annotation, m.ends_line)
        for m in match.tree.moments()
    ]
    return [game.players, game.seed, match.names, match.bots, match.rules.options(), moments]


def refusal(record: dict | str | bytes) -> str:
    with pytest.raises(gb.InvalidData, match=r"^evening\.json: ") as raised:
        read(record)
    return str(raised.value)


@pytest.fixture
def data() -> dict:
    return json.loads(TEXT)


def test_the_version_1_record_opens_as_it_was_saved():
    game = gb.load(FIXTURE)
    assert (game.seed, game.match.names["gustav"], game.match.was_loaded) == (1, "Søren", True)
    assert game.match.bots == {"grisefarmen": "greedy"}
    assert (len(game.history), game.annotation.mark, texts(game.variations)) == (13, "?!", ["end"])
    assert (player(game, "gustav")["hand"], player(game, "grisefarmen")["reserve"]) == (["?"], ["?"])
    assert player(game, "gustav")["armies"]["A"]["at"] == "n1"
    assert game.play("end").annotation.comment == "Taken back."
    assert game.goto(0).annotation.comment.startswith("En prøve")
    notes = game.goto(1).annotation
    assert (notes.comment, notes.mark) == ("Towards the farm.\nA second line.", "!")
    assert (notes.arrows, notes.highlights) == ([("n1", "n2")], ["n3"])
    assert texts(game.variations) == ["place n2", "place s1", "place villa"]
    assert texts(game.goto(3).variations) == ["buy event = ?", "buy event = truce"]


@pytest.mark.parametrize("seed", range(6))
def test_save_and_load_keep_everything(seed, tmp_path):
    rng = Random(seed)
    game = new_game(FOUR if seed % 2 else TWO, seed=seed, teams=seed == 1, failed_base_attack="stays")
    for _ in range(12):
        for _ in play_on(game, rng, 25, face_down=0.2):
            if rng.random() < 0.1:
                game.annotate("why?", "?!", [("n1", "s1"), ("s1", "n1")], ["s2", "n2"])
        edit = rng.choice([game.undo, game.promote_variation, lambda: None])
        edit()
        game.goto(rng.choice(list(game.match.tree.moments())))
    game.save(tmp_path / "game.json")
    loaded = gb.load(str(tmp_path / "game.json"))
    assert everything(loaded) == everything(game)
    assert loaded.history == game.goto(game.match.tree.main_line[-1]).history
    assert record_text(loaded.match) == (tmp_path / "game.json").read_text(encoding="utf-8")


def test_a_game_can_be_kept_from_any_position():
    for game in play_on(new_game(FOUR), Random(4), 150, face_down=0.2):
        assert copy_of(new_game(FOUR, position=game.position())).position() == game.position()


def test_a_loaded_game_plays_on_with_the_same_draws():
    game = new_game(seed=2**70)
    list(play_on(game, Random(1), 30))
    loaded = copy_of(game)
    for each in (game, loaded):
        list(play_on(each, Random(2), 60))
    assert loaded.history == game.history
    assert any(action.outcome for action in game.history[30:])


def test_a_replay_never_needs_the_generator(data, monkeypatch):
    history = gb.load(FIXTURE).history
    monkeypatch.delattr(Luck, "pick")
    assert read(data | {"seed": 99}).history == history
    data["actions"][4]["play"] = "buy combat"
    assert "does not give the outcome" in refusal(data)
    assert "In `start`: It depends on chance" in refusal(data | {"start": {}})


def test_a_record_outlives_its_data_files(tmp_path):
    files = {"board": "boards", "prices": "prices", "cards": "cards"}
    paths = {
        option: shutil.copy(data_files.DATA / folder / "grodby.toml", tmp_path / f"{option}.toml")
        for option, folder in files.items()
    }
    game = gb.new_game(seed=1, **paths)
    list(play_on(game, Random(1), 40))
    text = record_text(game.match)
    for path in paths.values():
        Path(path).unlink()
    assert everything(read(text)) == everything(game)
    assert read(text)._repr_svg_() == game._repr_svg_()


def test_our_board_is_drawn_the_same_after_its_keys_are_sorted():
    game = gb.new_game(seed=1, first="gustav").play("place torvet").annotate(highlights=["torvet"])
    loaded = read(json.dumps(json.loads(record_text(game.match)), sort_keys=True))
    assert loaded._repr_svg_() == game._repr_svg_()
    assert loaded.legal_actions() == game.legal_actions()
    assert loaded.match.rules.config.has_our_board


@pytest.mark.parametrize("option", ["board", "prices", "cards"])
@pytest.mark.parametrize("named", ["grodby", "mine.toml", None])
def test_a_record_cannot_name_a_file(data, option, named, monkeypatch):
    monkeypatch.delattr(data_files, "locate")
    data["options"][option] = named
    assert f"`{option}` must be a table" in refusal(data)


def test_a_users_graph_keeps_its_order_and_plain_attributes():
    graph = road((0, 1), "Old Town", -1, "Æø")
    extra = {"id": 7, "neighbours": "nice", "tags": {"a": [1.5, None]}, "height": np.int64(3)}
    graph.nodes[-1].update(extra, tool=object(), depth=float("nan"))
    loaded = copy_of(new_game(board=graph)).graph()
    assert list(loaded) == ["0_1", "old_town", "m1", "Æø"]
    assert loaded.nodes["m1"] == {"kind": "blue", "name": "m1", "owner": None, **extra}


def test_any_text_survives_in_a_comment_on_one_line():
    comment = 'a\r\nb\u2028\x85\0\xa0 "\\ </script> 🐷 \ud83d'
    text = record_text(new_game().play("place n1").annotate(comment).match)
    assert read(text).annotation.comment == comment
    assert text.startswith('{\n "format": "grodby-nb",\n "version": 1,\n')
    assert json.loads(text.splitlines()[-3])["comment"] == comment


@pytest.mark.parametrize(
    "raw",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).encode(),
        json.dumps(json.loads(TEXT), separators=(",", ":")).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16-be", "cp1252", "sorted", "one line"],
)
def test_a_record_survives_an_editor(raw):
    assert everything(read(raw)) == everything(gb.load(FIXTURE))


def test_unknown_keys_are_saved_again(data):
    data |= {"club": {"name": "Æblet"}, 'odd "key"': None}
    data["summary"]["minutes"] = 40
    data["at_start"]["weather"] = ["rain"]
    data["actions"][0] |= {"clock": 0, "verdict": {"kind": "luck", "seat": "gustav", "actual": 1.0}}
    data["actions"][0]["verdict"] |= {"otherwise": 0.5, "depth": 3}
    saved = json.loads(record_text(read(data).copy().match))
    for key in ("club", 'odd "key"', "summary", "at_start", "actions"):
        assert saved[key] == data[key]


def test_an_unknown_rule_is_refused_since_it_would_change_the_game(data):
    data["options"]["fog"] = True
    assert "'fog'" in refusal(data)


@pytest.mark.parametrize(("key", "newest"), [("version", 1), ("revision", 2)])
def test_a_newer_record_is_refused_with_both_numbers(data, key, newest):
    assert re.search(f"{key} 7.*up to {key} {newest}", refusal(data | {key: 7, "options": "unheard of"}))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is empty"),
        (b"\0" * 4096, "is empty"),
        (b"\x89PNG\r\n\x1a\n", "not a grodby-nb record"),
        (b"[1, 2]", "not a grodby-nb record"),
        (b'{"cells": [], "nbformat": 4}', "not a grodby-nb record"),
        (TEXT.replace('"seed": 1,', '"seed": 1'), "not valid JSON at line 10"),
        (TEXT + TEXT, "not valid JSON"),
        (TEXT.replace('"seed": 1,', '"seed": 1, "seed": 2,'), "'seed' is given twice"),
        (TEXT.replace('"seed": 1', '"seed": ' + "9" * 5000), "thousands of digits"),
        (TEXT.replace('"ruleset": "grodby"', '"ruleset": "chess"'), "found 'chess'"),
        (TEXT.replace('  {"n": 2, "play": "place n2"},\n', ""), "entry 2 .* action 2 is missing"),
        (TEXT.replace('["n3"]}', '["n9"]}'), "entry 1 .* highlight"),
        (TEXT.replace('"id": "n2"', '"id": "n1"'), "field n1 twice"),
        ('{"a":' * 100_000, "limit of 32 levels"),
        (TEXT.replace('"seed"', f'"x": {"[" * 32}{"]" * 32}, "seed"'), "limit of 32 levels"),
        (TEXT.replace("place n1", "x" * 1001), "limit is 1,000 characters"),
        (TEXT.replace('"actions": [', '"actions": [' + "0," * 100_000), "limit is 100,000 actions"),
        (TEXT.replace('"fields": [\n', '"fields": [' + "0," * 10_000), "limit is 10,000 fields"),
        (b" " * 20_000_001, "limit of 20 MB"),
    ],
    ids=lambda value: value if len(value) < 40 and isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(raw, cause):
    assert re.search(cause, refusal(raw))


def test_a_record_that_is_cut_anywhere_says_so():
    raw = TEXT.encode().rstrip()
    for length in range(1, len(raw), 3):
        assert "cut short" in refusal(raw[:length]), length


def test_a_wrong_value_anywhere_gives_no_other_error(data):
    data["actions"] = data["actions"][:2]
    refused = 0
    for record in damaged(data):
        try:
            read(json.dumps(record))
        except gb.InvalidData:
            refused += 1
    assert refused > 1000


@pytest.mark.parametrize("source", ["nowhere.json", ".", "", "a\0b", None, 3])
def test_load_needs_a_file(source):
    with pytest.raises(gb.InvalidData, match=r"Cannot read|must be a path"):
        gb.load(source)


def test_an_illegal_action_is_named_and_the_rest_can_be_opened(data):
    data["actions"][1]["play"] = "place s4"
    reason = str(new_game(names={"gustav": "Søren"}).play("place n1").why_not("place s4"))
    with pytest.raises(gb.IllegalRecord, match=r"Action 2 of the main line, 'place s4'.*partial=True") as got:
        read(data)
    assert (got.value.action, got.value.number, got.value.reason) == ("place s4", 2, reason)
    assert reason in str(got.value)
    game = read(data, partial=True)
    assert (texts(game.history), texts(game.variations)) == (["place n1"], ["place s1", "place villa"])
    assert game.play("place s1; end").annotation.highlights == ["s1"]


@pytest.mark.parametrize("action", ["dance", "place n2"])
def test_an_illegal_variation_costs_only_itself(data, action):
    data["actions"][-1]["play"] = action
    assert f"Action 2 of a variation, {action!r} (entry 18" in refusal(data)
    whole = gb.load(FIXTURE)
    whole.goto(1).delete_variation("place villa")
    assert everything(read(data, partial=True)) == everything(whole)


def test_a_long_game_with_many_variations_is_flat_and_each_action_is_played_once(monkeypatch):
    game = new_game().play("place n1; place n2")
    for _ in range(500):
        here = game.play("end").here
        game.play("buy event").play("end; end", at=here).promote_variation()
    text, played = record_text(game.match), []
    rules = type(game.match.rules)
    play = rules.play
    monkeypatch.setattr(rules, "play", lambda *args: played.append(args) or play(*args))
    assert read(text).history == game.history
    assert (len(game.history), len(played), text.count('\n  {"n": ')) == (1502, 2002, 2002)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (records, "MAX_ACTIONS", 1),
        (records, "MAX_ACTION_TEXT", 7),
        (records, "MAX_FILE_BYTES", 10_000),
        (records, "MAX_NESTING", 4),
        (board, "MAX_FIELDS", len(ladder()) - 1),
        (board, "MAX_NEIGHBOURS", 2 * nx.number_of_edges(ladder()) - 1),
    ],
)
def test_save_refuses_what_load_would_refuse(module, limit, value, monkeypatch, tmp_path):
    game = new_game().play("place n1; place n2").annotate("long " * 2000)
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(gb.InvalidData, match=r"cannot be saved.*limit"):
        game.save(tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["missing/game.json", "folder", "pipe"])
def test_a_save_that_fails_names_the_path_and_leaves_nothing(name, tmp_path):
    (tmp_path / "folder").mkdir()
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match=re.escape(f"{tmp_path / name}'")):
        new_game().save(tmp_path / name)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["folder", "pipe"]


def test_the_old_file_stays_until_the_new_one_is_on_the_disk(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.json"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        atomic.write(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_write_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / ("n" * 250), tmp_path / "link"
    path.touch(mode=0o600)
    link.symlink_to(path)
    atomic.write(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_the_examples_on_the_records_page_give_what_they_show(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.S))
    parsed = doctest.DocTestParser().get_doctest(examples, {}, "docs/records.md", None, 0)
    assert doctest.DocTestRunner().run(parsed) == (0, page.count(">>> "))
    [actions] = re.findall(r"```json\n(.*?)```", page, re.S)
    assert actions in Path("evening.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["game.html", "game.IPYNB", "game.csv"])
def test_save_writes_no_json_over_or_as_an_export(name, tmp_path):
    (tmp_path / name).write_text("An export")
    with pytest.raises(gb.InvalidData, match="use `export`"):
        new_game().save(tmp_path / name)
    assert (tmp_path / name).read_text() == "An export"


def test_the_language_the_bots_and_automatic_actions_are_kept():
    game = new_game().play("place n1; place n2")
    game.language, game.match.bots, game.here.is_automatic = "da", {"grisefarmen": "own"}, True
    loaded = copy_of(game)
    assert (loaded.language, loaded.match.bots) == ("da", {"grisefarmen": "own"})
    assert [moment.is_automatic for moment in loaded.here.backwards()] == [True, False]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (TEXT, "", "Filen er tom."),
        (TEXT, TEXT[:500], "Filen er ikke hel"),
        (TEXT, "[]", "Dette er ikke en spilfil"),
        ('"seed": 1,', '"seed": "x",', "`seed` skal være et helt tal"),
        ('["n3"]}', '["n9"]}', "I nummer 1 i `actions`: En fremhævning skal være"),
        ('"place n2"', '"place s4"', "Træk 2 i hovedlinjen, 'place s4' (nummer 2 i `actions`), kan ikke"),
    ],
    ids=range(6),
)
def test_a_bad_record_is_explained_in_danish_with_no_python(old, new, cause):
    with pytest.raises(gb.InvalidData) as raised:
        read_record(TEXT.replace(old, new).encode(), "spil.json", language="da")
    told = Translator("da")(raised.value)
    assert cause in told
    assert not re.search(r"partial|\b(the|is|must|not|of)\b", told)


@pytest.mark.parametrize(
    "names",
    [("Emma", "Emma"), ("Emma", " EMMA"), ("Anna Lise", "annalise"), ("Åse", "A\u030ase"), ("Grisefarmen",)],
)
def test_two_seats_cannot_have_one_name(names):
    with pytest.raises(gb.InvalidData, match="cannot both be called") as raised:
        new_game(names=dict(zip(TWO, names, strict=False)))
    assert "kan ikke begge hedde" in Translator("da")(raised.value)


COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


@pytest.mark.parametrize("copier", [*COPIERS, gb.Game.copy])
@pytest.mark.parametrize("sample", ["the_thin_line", "neck_and_neck"])
def test_a_copy_is_the_same_game_and_goes_its_own_way(sample, copier):
    game = gb.load(sample)
    game.goto(next(moment for moment in game.match.tree.moments() if moment.branch_start()))
    game.language, game.match.bots = "da", {game.players[1]: "search"}
    twin, before = copier(game), record_text(game.match)
    assert (record_text(twin.match), twin._repr_svg_()) == (before, game._repr_svg_())

    def play_on_from_30(each):
        rng = Random(1)
        each.goto(30).annotate("Changed")
        return [each.play(rng.choice(each.legal_actions())).history[-1] for _ in range(60)]

    played = play_on_from_30(twin)
    twin.match.bots.clear()
    assert record_text(game.match) == before
    assert play_on_from_30(game) == played


@pytest.mark.parametrize("copier", COPIERS)
def test_a_game_of_thousands_of_actions_and_its_views_can_be_copied(copier):
    game = new_game().play("place n1; place n2").play(["end"] * 3000)
    view, twin = game.view(), copier(game.view())
    assert copier(game).history == game.history
    assert (twin.history, twin.position(), twin.legal_actions()) == (
        view.history,
        view.position(),
        view.legal_actions(),
    )
    assert twin.sample(1).position() == view.sample(1).position()
