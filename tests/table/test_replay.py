import json
import os
import re

import pytest

import grodby_nb as gb
from grodby_nb.cli.app import open_working_copy
from grodby_nb.files.autosave import MOST_LISTED, default_folder
from tests.helpers import PASS_TURN, game_at, holding, new_game
from tests.table.visitor import Visitor

CONQUEST = "attack A n3; fight; attack A n4; attack A farm; throw rock; throw scissors"


def finished():
    game = game_at(
        "attack",
        gustav=holding("house n1 n2", "attack attack attack", A=("n2", 3)),
        grisefarmen=holding("farm n4 n3", "truce", A=("n3", 2)),
    )
    return game.play([PASS_TURN] * 4).play(CONQUEST)


@pytest.fixture
def visitor():
    return Visitor(gb.Table, finished())


def downloaded(visitor):
    return visitor.press("Save", "Download this game").downloads[-1][1]


def test_the_steps_go_by_action_turn_round_and_game(visitor):
    def depth_after(label):
        return len(visitor.press(label).played)

    labels = ["To the start", "One action on", "One turn on", "One round on", "One turn on", "One round back"]
    assert [depth_after(label) for label in labels] == [0, 1, 3, 6, 9, 6]
    assert "Round 2" in visitor.text
    assert depth_after("To the end") == 18


def test_the_slider_and_the_buttons_seek_together(visitor):
    slider = visitor.page.cssselect("input[type=range]")[0].get("aria-label")
    assert "The fight for n3" in visitor.fill(slider, 14).text
    assert len(visitor.press("One action back").played) == int(visitor.value(slider)) == 13


def test_the_timeline_marks_key_moments_and_notes(visitor):
    visitor.table.game.goto(2).annotate(comment="Hm")
    assert re.findall(r'class="gb-sign [^>]*>(.)<', visitor.markup) == ["✎", "⚔", "⚑"]


def test_a_replay_is_open_or_seen_through_one_players_eyes(visitor):
    visitor.press("To the start")
    assert "gb-event-truce" in visitor.markup
    visitor.choose("Show", "What Gustav sees")
    assert "gb-event-truce" not in visitor.markup
    assert "gb-combat-3" in visitor.markup


def test_the_charts_follow_the_moment_and_keep_secrets(visitor):
    def readouts():
        cells = re.findall(r'class="gb-readout">(.*?)</div>', visitor.markup)
        return [re.sub(r"<[^>]*>", " ", cell).split() for cell in cells]

    visitor.press("To the start", "Charts")
    assert readouts()[:3] == [["3", "3"], ["3", "3"], ["3", "2"]]
    visitor.press("Game").choose("Show", "What Gustav sees")
    assert visitor.press("Charts")
    assert readouts()[2] == ["3"]
    visitor.press("To the end")
    assert readouts()[0] == ["6", "0"]


def test_watching_changes_nothing(visitor):
    visitor.press("To the start", "One round on").click("n3").press("Undo")
    assert len(visitor.press("To the end").played) == 18


def test_a_variation_is_played_entered_promoted_and_deleted(visitor):
    game = visitor.table.game
    visitor.press("To the start", "Play on from here").click("s2").press("To the start")
    assert [str(action) for action in game.variations] == ["end", "attack A s2"]
    visitor.press("Gustav takes s2", "Make this the main line", "Notes")
    assert [str(action) for action in game.goto(0).variations] == ["attack A s2", "end"]
    visitor.press("End this phase", "Delete this variation")
    assert len(game.goto(0).variations) == 2
    visitor.press("End this phase", "Delete this variation", "Delete this variation")
    assert (game.history, len(game.variations)) == ([], 1)


def test_playing_on_against_a_bot_hides_its_cards_and_keeps_the_game(visitor):
    visitor.press("To the start", "Play on against the computer", "I play Gustav")
    assert "gb-event-truce" not in visitor.markup
    visitor.click("s2").press("Go on to trade", "Go on to move", "Do it anyway", "End my turn").wait()
    assert len(visitor.played) > 5
    assert visitor.table.game.goto(18).winners == ["gustav"]


def test_notes_are_drawn_on_the_board_and_removed_one_by_one(visitor):
    game = visitor.table.game
    visitor.press("Notes").click("n1", "n2").drag("s1", "s3")
    visitor.press("Highlight fields").click("villa", "farm").press("!?")
    visitor.fill("Comment", "<i>Bold</i>")
    note = game.annotation
    assert (note.arrows, note.highlights) == ([("n1", "n2"), ("s1", "s3")], ["villa", "farm"])
    assert (note.comment, note.mark) == ("<i>Bold</i>", "!?")
    visitor.press("✕ n1 → n2", "!?").click("villa")
    note = game.annotation
    assert (note.arrows, note.highlights, note.mark) == ([("s1", "s3")], ["farm"], None)
    assert "<i>Bold</i>" in visitor.press("Game").text
    visitor.press("Notes", "Clear all notes", "Clear all notes")
    assert not game.annotation


def test_a_download_uploads_as_the_same_game(visitor):
    visitor.table.game.goto(3).annotate(comment="Æ", arrows=[("n1", "n2")])
    other = Visitor(gb.Table).upload("evening.json", downloaded(visitor))
    assert other.press("To the end").played == [str(action) for action in finished().history]
    assert other.table.game.goto(3).annotation.comment == "Æ"


def test_a_running_game_is_shared_with_no_secret_until_everything_is_shown():
    visitor = Visitor(gb.Table, finished().undo()).press("Save", "A text")
    assert not any("notebook" in label for label in visitor.buttons)
    visitor.choose("Show", "Everything").press("Show them anyway", "A text", "A notebook")
    hidden, shown, notebook = (content for _, content in visitor.downloads)
    assert (b"throw rock" in hidden, b"throw rock" in shown) == (False, True)
    assert json.loads(notebook)["cells"]


def test_a_bad_upload_names_the_cause_and_keeps_the_game(visitor):
    game = visitor.table.game
    visitor.press("Save").upload("evening.json", b"")
    assert "evening.json" in visitor.text
    assert "empty" in visitor.text
    assert visitor.table.game is game


def test_the_part_before_an_illegal_action_is_offered(visitor):
    record = downloaded(visitor).replace(b"attack A n4", b"attack A villa")
    assert json.loads(record)
    other = Visitor(gb.Table).upload("evening.json", record)
    assert "attack A villa" in other.text
    assert other.press("Open the part before it").played[-1] == "fight"


def test_two_games_of_one_minute_are_told_apart(tmp_path):
    for second in (10, 20, 90):
        new_game().save(path := tmp_path / f"{second}.json")
        os.utime(path, (1_800_000_000 + second,) * 2)
    labels = [label for label in Visitor(gb.Table, autosave=tmp_path).buttons if label.startswith("Resume")]
    assert [label.split(":")[3:] for label in labels] == [[], ["20)"], ["10)"]]


def test_each_game_is_autosaved_and_resumed_with_its_bot(tmp_path):
    for name in ("Åse", "Bo"):
        game = new_game(names={"gustav": name})
        Visitor(gb.Table, game, bots={"grisefarmen": "greedy"}, autosave=tmp_path).click("n1")
    visitor = Visitor(gb.Table, autosave=tmp_path)
    assert sum(label.startswith("Resume") for label in visitor.buttons) == 2
    assert visitor.press("Resume: Åse").played == ["place n1"]
    assert (visitor.press("Menu").value("Åse"), visitor.value("Grisefarmen")) == (
        "A person",
        "Computer: normal",
    )
    assert len(list(tmp_path.glob("*.json"))) == 2


def test_a_disk_that_cannot_be_written_gives_a_warning_and_play_goes_on(tmp_path):
    (tmp_path / "saves").write_text("a file where the folder should be")
    visitor = Visitor(gb.Table, new_game(), autosave=tmp_path / "saves").click("n1")
    assert "cannot be saved" in visitor.text
    assert visitor.press("OK").click("n2").played[:2] == ["place n1", "place n2"]
    assert "cannot be saved" not in visitor.text


@pytest.mark.parametrize("then", [lambda it: it.press("Menu", "New game"), lambda it: it.click("n2")])
def test_a_save_that_failed_is_made_up_for(tmp_path, then):
    (saves := tmp_path / "saves").write_text("a file where the folder should be")
    visitor = Visitor(gb.Table, new_game(), autosave=saves).click("n1")
    saves.unlink()
    assert "cannot be saved" not in then(visitor).text
    assert gb.load(*saves.glob("*.json")).history == visitor.table.game.history


def test_resuming_the_save_before_the_last_says_so(tmp_path):
    Visitor(gb.Table, new_game(), autosave=tmp_path).click("n1").click("n2")
    [file] = tmp_path.glob("*.json")
    file.write_bytes(file.read_bytes()[:-20])
    assert "the one before it" in Visitor(gb.Table, autosave=tmp_path).press("Resume").click("s1").text
    assert len(list(tmp_path.glob("*.json"))) == 2


def test_on_binder_the_table_says_that_files_are_thrown_away(monkeypatch):
    monkeypatch.setenv("BINDER_REPO_URL", "anything")
    assert all("Binder throws" in Visitor(gb.Table, game).text for game in (None, new_game()))


def test_a_cell_that_is_run_again_offers_the_notes_that_were_written_on_its_record():
    def offers(visitor):
        return any(label.startswith("Open your copy") for label in visitor.buttons)

    first = Visitor(gb.Table, gb.load("the_thin_line").goto(5))
    assert not offers(first)
    first.press("Notes").fill("Comment", "Mine").wait()
    assert not offers(Visitor(gb.Table, first.table.game))
    again = Visitor(gb.Table, gb.load("the_thin_line"))
    assert again.press("Open your copy").table.game.goto(5).annotation.comment == "Mine"
    assert not offers(again)
    (copy,) = default_folder().glob("*.json")
    for other in (copy, "the_snowball"):
        assert not offers(Visitor(gb.Table, gb.load(other)))


def test_a_records_copy_is_offered_however_many_games_were_saved_since():
    Visitor(gb.Table, gb.load("the_thin_line").goto(5)).press("Notes").fill("Comment", "Mine").wait()
    os.utime(*default_folder().glob("*.json"), (1, 1))
    for number in range(MOST_LISTED):
        new_game().save(default_folder() / f"{number}.json")
    again = Visitor(gb.Table, gb.load("the_thin_line")).press("Open your copy")
    assert again.table.game.goto(5).annotation.comment == "Mine"


def test_each_record_is_offered_its_own_copy_whatever_bots_and_other_games_did():
    def table(name):
        return Visitor(gb.Table, gb.load(name), bots={"grisefarmen": "greedy"}).wait()

    for name, field in (("a.json", "n1"), ("b.json", "villa")):
        new_game(first="grisefarmen").play(f"place {field}").play(
            "place n2" if field == "n1" else "place s1"
        ).save(name)
        table(name).press("Notes").fill("Comment", name).wait()
    table("a.json")
    assert table("a.json").press("Open your copy").table.game.annotation.comment == "a.json"


def test_a_second_tab_of_grodby_replay_tells_of_its_copy_and_finds_it_again():
    new_game().save("game.json")

    def tab():
        return Visitor(gb.Table, open_working_copy("game.json", default_folder() / "a~b_1.json"), replay=True)

    first, second = tab(), tab()
    assert "saved as a copy" not in first.press("Notes").fill("Comment", "One").wait().text
    os.utime(default_folder() / "a~b_1.json", (1, 1))
    assert "saved as a copy" in second.press("Notes").fill("Comment", "Two").wait().text
    new_game().save(other := default_folder() / "a~b_1_2.json")
    assert tab().table.game.annotation.comment == "Two"
    other.unlink()
    assert sorted(gb.load(file).annotation.comment for file in default_folder().glob("*.json")) == [
        "One",
        "Two",
    ]


def test_autoplay_closes_the_notes_and_clearing_a_note_asks_first():
    game = gb.load("the_thin_line").goto(5).annotate("Mine")
    visitor = Visitor(gb.Table, game).press("Notes", "Clear this moment's notes")
    assert game.annotation.comment == "Mine"
    visitor.press("Clear this moment's notes")
    assert not game.annotation
    assert not visitor.press("Autoplay").page.cssselect("textarea")
