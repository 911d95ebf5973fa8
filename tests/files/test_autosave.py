import errno
import gc
import os
import resource
import signal
import subprocess
import sys
import time
import weakref
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

import grodby_nb as gb
from grodby_nb.files import records
from grodby_nb.files.autosave import Autosaver, default_folder, resume, saved_games
from tests.helpers import ATTACKER_WINS, game_at, holding, new_game, texts


def saved(folder: Path, *actions: str) -> tuple[gb.Game, Autosaver]:
    game = new_game()
    saver = Autosaver(game.match, folder)
    for action in actions:
        game.play(action)
        assert saver.save() is None
    return game, saver


def resumed(path: Path) -> tuple[gb.Game, Autosaver]:
    match = resume(path)
    return gb.Game(match), Autosaver(match, path.parent)


def previous(path: Path) -> Path:
    return Path(f"{path}.previous")


def line_in(path: Path) -> list[str]:
    return texts(gb.load(path).history)


@contextmanager
def disk_with_room_for(byte_count: int):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_the_folder_is_named_by_the_environment_or_lies_in_the_working_folder(tmp_path, monkeypatch):
    assert default_folder() == Path.cwd() / "grodby-saves"
    monkeypatch.setenv("GRODBY_SAVES", str(tmp_path))
    assert default_folder() == tmp_path


def test_a_game_is_saved_before_its_first_action(tmp_path):
    game, saver = saved(tmp_path / "new" / "saves")
    assert (saver.save(), line_in(saver.path)) == (None, [])
    game.annotate("Before the start")
    saver.save()
    assert gb.load(saver.path).annotation.comment == "Before the start"
    assert "_grodby_gustav-grisefarmen_" in saver.path.name


def test_every_kind_of_change_is_saved(tmp_path):
    game, saver = saved(tmp_path, "place n1", "place n2")
    changes = [
        lambda: game.annotate("one"),
        lambda: game.annotate("two"),
        game.undo,
        lambda: game.play("place s1"),
        lambda: game.goto(1).promote_variation("place n2"),
        lambda: game.clear_annotations(everywhere=True),
        lambda: game.delete_variation("place s1"),
        lambda: game.match.bots.update(grisefarmen="greedy"),
        lambda: game.goto(0).delete_variation("place n1"),
    ]
    for change in changes:
        before = saver.path.read_bytes()
        change()
        saver.save()
        assert saver.path.read_bytes() == records.record_text(game.match).encode() != before
        assert previous(saver.path).read_bytes() == before
    assert set(tmp_path.iterdir()) == {saver.path, previous(saver.path)}


@pytest.mark.parametrize("viewer", [None, "", "gustav"])
def test_who_tried_a_variation_is_kept(tmp_path, viewer):
    game, saver = saved(tmp_path, "place n1", "place n2")
    game.here.tried_by = viewer
    game.play("place s1", at=1)
    saver.save()
    assert gb.load(saver.path).match.tree.main_line[2].tried_by == viewer


def test_only_what_changed_is_worked_out_again(tmp_path, monkeypatch):
    game, saver = saved(tmp_path, "place n1", "place n2")
    written, write_line = [], records._action_line
    monkeypatch.setattr(records, "_action_line", lambda moment: written.append(moment) or write_line(moment))
    monkeypatch.delattr(type(game.match.rules), "options")
    game.goto(1).annotate(comment="")
    saver.save()
    assert line_in(previous(saver.path)) == ["place n1"]
    game.play("end", at=2)
    saver.save()
    assert [moment.depth for moment in written if moment.depth > 1] == [3]


def test_a_new_game_never_overwrites_another(tmp_path):
    (_, one), (_, other) = saved(tmp_path, "place n1"), saved(tmp_path, "place villa")
    assert (line_in(one.path), line_in(other.path)) == (["place n1"], ["place villa"])


def test_two_tables_share_a_file_and_a_loaded_copy_gets_its_own(tmp_path):
    game, saver = saved(tmp_path, "place n1")
    second = Autosaver(game.match, tmp_path)
    assert (second.save(), list(tmp_path.iterdir())) == (None, [saver.path])
    copy = Autosaver(gb.load(saver.path).play("place n2").match, tmp_path)
    copy.save()
    assert (line_in(saver.path), line_in(copy.path)) == (["place n1"], ["place n1", "place n2"])


def test_a_resumed_game_goes_on_in_its_file_unless_another_has_taken_it(tmp_path):
    path = saved(tmp_path, "place n1")[1].path
    (one, first), (other, second) = resumed(path), resumed(path)
    assert (first.save(), list(tmp_path.iterdir())) == (None, [path])
    one.play("place n2")
    other.play("place s1")
    assert (first.save(), second.save(), first.path) == (None, None, path)
    assert (line_in(path)[-1], line_in(second.path)[-1]) == ("place n2", "place s1")


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(b""), Path.unlink], ids=["empty", "gone"])
def test_the_previous_file_stands_in_for_a_damaged_one_and_is_not_replaced_by_it(tmp_path, damage):
    path = saved(tmp_path, "place n1", "place n2")[1].path
    damage(path)
    assert [game.path for game in saved_games(tmp_path)] == [path]
    game, saver = resumed(path)
    game.play("place s1")
    saver.save()
    assert (line_in(path), line_in(previous(path))) == (["place n1", "place s1"], ["place n1"])


def test_with_both_files_damaged_the_error_is_about_the_newest(tmp_path):
    path = saved(tmp_path, "place n1", "place n2")[1].path
    path.write_bytes(path.read_bytes()[:300])
    previous(path).write_bytes(b"")
    with pytest.raises(gb.InvalidData, match="cut short"):
        resume(path)
    assert saved_games(tmp_path) == []


def test_a_newest_file_that_cannot_be_read_is_never_replaced(tmp_path):
    path = saved(tmp_path, "place n1", "place n2")[1].path
    path.write_bytes(newer := path.read_bytes().replace(b'"version": 1', b'"version": 9'))
    game, saver = resumed(path)
    game.play("place s1")
    assert (saver.save(), path.read_bytes(), line_in(saver.path)) == (None, newer, ["place n1", "place s1"])


def test_what_another_kernel_saves_while_a_game_is_being_resumed_is_kept(tmp_path):
    game, saver = saved(tmp_path, "place n1")
    late = resume(saver.path)
    game.play("place n2")
    saver.save()
    second = Autosaver(late, tmp_path)
    late.play("place s1")
    assert (second.save(), line_in(saver.path)[-1], line_in(second.path)[-1]) == (
        None,
        "place n2",
        "place s1",
    )


def test_a_file_that_was_deleted_under_a_game_comes_back(tmp_path):
    saver = saved(tmp_path, "place n1")[1]
    saver.path.unlink()
    assert (saver.save(), line_in(saver.path)) == (None, ["place n1"])


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    game, saver = saved(Path("~/saves"), "place n1")
    game.save("~/game.json")
    gb.load("~/game.json").export("~/game.txt")
    assert {path.name for path in tmp_path.iterdir()} == {"saves", "game.json", "game.txt"}
    assert [each.path for each in saved_games(Path("~/saves"))] == [saver.path]


def test_a_full_disk_is_reported_and_the_next_save_tries_again(tmp_path):
    game, saver = saved(tmp_path, "place n1")
    game.play("place n2")
    with disk_with_room_for(100):
        error = saver.save()
    assert (error.errno, error.filename) == (errno.EFBIG, str(saver.path))
    assert (list(tmp_path.iterdir()), line_in(saver.path)) == ([saver.path], ["place n1"])
    assert (saver.save(), line_in(saver.path)) == (None, ["place n1", "place n2"])


def test_a_folder_that_cannot_be_made_is_reported_and_tried_again(tmp_path):
    (folder := tmp_path / "saves").touch()
    saver = Autosaver(new_game().play("place n1").match, folder)
    assert str(folder) in str(saver.save())
    assert saved_games(folder) == []
    folder.unlink()
    assert (saver.save(), line_in(saver.path)) == (None, ["place n1"])


def test_a_game_beyond_the_limits_is_reported_and_its_last_good_file_stays(tmp_path, monkeypatch):
    game, saver = saved(tmp_path, "place n1")
    monkeypatch.setattr(records, "MAX_ACTIONS", 1)
    game.play("place n2")
    assert "limit" in str(saver.save())
    assert line_in(saver.path) == ["place n1"]


def test_the_newest_thirty_games_are_listed_and_other_files_are_not(tmp_path):
    paths = [saved(tmp_path, "place n1", "place n2")[1].path for _ in range(32)]
    for number, path in enumerate(paths):
        for file in (path, previous(path)):
            os.utime(file, (0, 1_000_000 + number))
    (tmp_path / "notes.json").write_text('{"format": "grodby-nb", "version": 1, "names": 3}')
    (tmp_path / "folder.json").mkdir()
    os.mkfifo(tmp_path / "pipe.json")
    games = saved_games(tmp_path)
    assert [game.path for game in games] == paths[:1:-1]
    assert games[0][1:5] == ("grodby", ["Gustav", "Grisefarmen"], 1, False)
    assert games[0].saved_at.timestamp() == 1_000_031
    assert saved_games(tmp_path / "nowhere") == []


def test_a_finished_game_is_listed_as_over(tmp_path):
    game = game_at("attack", gustav=holding("house n1 n2 n3 n4", "attack", A=("n4", 3)))
    game.play(f"attack A farm; {ATTACKER_WINS}")
    Autosaver(game.goto(0).match, tmp_path).save()
    assert saved_games(tmp_path)[0].is_over


def test_a_saved_game_is_not_kept_in_memory(tmp_path):
    match = weakref.ref(saved(tmp_path, "place n1")[0].match)
    gc.collect()
    assert match() is None


# Forks a saving process for each line that it reads, which spares a start of Python for each kill.
SAVING_FOR_EVER = """
import os, sys
from pathlib import Path
import grodby_nb as gb
from grodby_nb.files.autosave import Autosaver, resume

path = Path(sys.argv[1])
while sys.stdin.readline():
    if os.fork():
        os.wait()
        print("dead", flush=True)
        continue
    match = resume(path)
    game, saver = gb.Game(match), Autosaver(match, path.parent)
    while True:
        count = int(game.annotation.comment.split()[0]) + 1
        game.annotate(f"{count} " + "long " * 10_000)
        assert saver.save() is None
        os.write(1, b"%d %d\\n" % (os.getpid(), count))
"""


def test_killing_the_process_never_loses_the_last_good_file(tmp_path):
    game, saver = saved(tmp_path, "place n1")
    game.annotate("0")
    saver.save()
    rng, command = Random(1), [sys.executable, "-c", SAVING_FOR_EVER, saver.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        for _ in range(30):
            print(file=parent.stdin, flush=True)
            process, confirmed = map(int, parent.stdout.readline().split())
            time.sleep(rng.uniform(0, 0.01))
            os.kill(process, signal.SIGKILL)
            while (line := parent.stdout.readline().split())[-1] != "dead":
                confirmed = int(line[1])
            newest, before = (
                int(gb.load(file).annotation.comment.split()[0])
                for file in (saver.path, previous(saver.path))
            )
            assert before <= newest >= confirmed
    game, saver = resumed(saver.path)
    saver.save()
    assert set(tmp_path.iterdir()) == {saver.path, previous(saver.path)}


def test_a_read_only_save_goes_on_in_a_copy(tmp_path, monkeypatch):
    saver = Autosaver(match := gb.new_game(seed=1).match, tmp_path)
    saver.save()
    first, before = saver.path, saver.path.read_bytes()
    # Permissions do not stop root.
    monkeypatch.setattr("os.access", lambda path, mode: path != first)
    match.play("place torvet")
    assert saver.save() is None
    assert (first.read_bytes(), len(gb.load(saver.path).history)) == (before, 1)
