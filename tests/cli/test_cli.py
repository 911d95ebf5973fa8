import os
import socket
from pathlib import Path
from unittest import mock

import pytest

import grodby_nb as gb
from grodby_nb.cli import main
from grodby_nb.cli.command import CommandError
from grodby_nb.cli.working_folder import STATE_FOLDER, copy_notebooks
from grodby_nb.core.data_files import DATA
from tests.helpers import new_game


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture
def shipped(tmp_path: Path) -> Path:
    (tmp_path / "shipped").mkdir()
    (tmp_path / "shipped" / "play.ipynb").write_text("first")
    return tmp_path / "shipped"


@pytest.fixture
def folder(tmp_path: Path, shipped: Path) -> Path:
    copy_notebooks(shipped, tmp_path / "mine")
    return tmp_path / "mine"


def test_first_run_copies_all_but_hidden_files(shipped, tmp_path):
    for name in ["lessons/one.ipynb", ".ipynb_checkpoints/play.ipynb"]:
        (shipped / name).parent.mkdir()
        (shipped / name).write_text(name)
    folder = tmp_path / "ny mappe" / "grødby"
    outcomes = copy_notebooks(shipped, folder)
    assert outcomes == {"lessons/one.ipynb": "copied", "play.ipynb": "copied"}
    assert sorted(path.name for path in folder.iterdir()) == [STATE_FOLDER, "lessons", "play.ipynb"]
    assert (folder / "lessons" / "one.ipynb").read_text() == "lessons/one.ipynb"


@pytest.mark.parametrize(
    ("ours", "theirs", "outcome", "result"),
    [
        ("first", "first", "current", "first"),
        ("second", "first", "refreshed", "second"),
        ("first", "my game", "kept", "my game"),
        ("first", "", "kept", ""),
        ("second", "my game", "kept_older", "my game"),
    ],
)
def test_later_runs_refresh_only_untouched_copies(shipped, folder, ours, theirs, outcome, result):
    (shipped / "play.ipynb").write_text(ours)
    (folder / "play.ipynb").write_text(theirs)
    assert copy_notebooks(shipped, folder) == {"play.ipynb": outcome}
    copy_notebooks(shipped, folder)
    assert (folder / "play.ipynb").read_text() == result


def test_deleted_copy_comes_back(shipped, folder):
    (folder / "play.ipynb").unlink()
    assert copy_notebooks(shipped, folder) == {"play.ipynb": "copied"}


@pytest.mark.parametrize("ledger", [b"", b"[]", b"\xff{", b'{"play.ipynb": []}'])
def test_damaged_ledger_overwrites_nothing(shipped, folder, ledger):
    (folder / STATE_FOLDER / "copies.json").write_bytes(ledger)
    (shipped / "play.ipynb").write_text("second")
    copy_notebooks(shipped, folder)
    assert (folder / "play.ipynb").read_text() == "first"


def test_folder_in_place_of_a_notebook_is_kept(shipped, tmp_path):
    (tmp_path / "mine" / "play.ipynb").mkdir(parents=True)
    assert copy_notebooks(shipped, tmp_path / "mine") == {"play.ipynb": "kept"}


def test_install_without_notebooks_is_named(tmp_path):
    with pytest.raises(CommandError, match="no notebooks"):
        copy_notebooks(tmp_path / "missing", tmp_path / "mine")


@pytest.mark.parametrize(("name", "cause"), [("file", "is not a folder"), ("file/below", "Cannot write")])
def test_unusable_folder_is_one_line(tmp_path, capsys, name, cause):
    (tmp_path / "file").touch()
    assert main(["--folder", str(tmp_path / name)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "--folder" in line


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ap"], "`grodby app`"),
        (["--no-browser", "app"], "options come last"),
        (["--port", "70000"], "1 to 65535"),
        (["app", "--port", "x"], "--port: invalid"),
        (["app", "--language", "de"], "invalid choice"),
        (["--prot=9000"], "does not take --prot"),
        (["app", "--notebook-dir", "x"], "does not take --notebook-dir"),
        (["app", "--port", "x", "--language=da"], "Noget mangler eller er forkert: --port."),
        (["replay", "--language", "da"], "Noget mangler eller er forkert: FILE."),
        (["app", "nu", "--language", "da"], "Forventede ikke »nu«"),
        (["print", "a.pdf", "--farver", "--language", "da"], "kender ikke --farver"),
        (["--language", "da", "--port", "0"], "En port er et tal"),
    ],
)
def test_bad_command_line_is_refused_before_any_copy(words, cause, tmp_path, capsys):
    with pytest.raises(SystemExit) as stop:
        raise SystemExit(main(words))
    assert stop.value.code in (1, 2)
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("option", "text"), [("--help", "grodby app"), ("--version", "grodby-nb ")])
def test_help_and_version(option, text, capsys):
    with pytest.raises(SystemExit) as stop:
        main([option])
    assert stop.value.code == 0
    assert text in capsys.readouterr().out


@pytest.mark.parametrize("command", [[], ["app"]])
def test_port_in_use_is_named(command, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main([*command, "--no-browser", f"--port={port}", "--language", "da"]) == 1
    assert f"Kan ikke lytte på 127.0.0.1:{port}." in capsys.readouterr().err


@pytest.fixture
def record(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.chdir(tmp_path)
    game = new_game()
    game.annotate("At the start").play(game.legal_actions()[0]).annotate("At the end")
    game.save("game.json")
    return Path("game.json").rename("Åse's game.txt")


@pytest.mark.parametrize(("options", "note"), [([], "At the end"), (["--at", "0"], "At the start")])
def test_export_draws_the_chosen_moment(record, options, note):
    assert main(["export", str(record), "out.svg", *options]) == 0
    assert note in Path("out.svg").read_text(encoding="utf-8")


def test_export_takes_a_view_and_a_language(record):
    assert main(["export", str(record), "out.txt", "--view", "gustav", "--language", "da"]) == 0
    assert "Som Gustav så det." in Path("out.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["./Åse's game.txt"], "the saved game itself"),
        (["out.pdf"], ".html, .ipynb"),
        (["out.svg", "--at", "2"], "from 0 to 1"),
        (["out.csv", "--at", "0"], "only for .svg"),
        (["out.txt", "--view", "nobody"], "gustav, grisefarmen"),
        (["missing/out.txt"], "Cannot write"),
    ],
)
def test_refused_export_is_one_line_and_writes_nothing(record, words, cause, capsys):
    before = record.read_bytes()
    assert main(["export", str(record), *words]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {path: path.read_bytes() for path in Path().iterdir()} == {record: before}


@pytest.mark.parametrize("words", [["replay", "mine"], ["app", "--cards", "mine"], ["learn", "mine"]])
def test_a_file_that_is_spoilt_while_it_is_served_gives_its_cause_and_no_traceback(words, record):
    ours = {"replay": record, "app": DATA / "cards/grodby.toml", "learn": min(DATA.glob("lessons/grodby/*"))}
    Path("mine").write_bytes(ours[words[0]].read_bytes())
    with mock.patch("grodby_nb.cli.voila_server.serve") as serve:
        assert main([*words, "--language=da"]) == 0
    Path("mine").write_text("")
    opening, shown = serve.call_args.args[0].rsplit("\n", 1)
    exec(opening, names := {"gb": gb})
    assert "er tom" in eval(shown, names).data


def test_replay_explains_an_illegal_record_wholly_in_the_users_language(capsys):
    new_game().play("place n1").save("game.json")
    Path("game.json").write_text(
        Path("game.json").read_text("utf-8").replace("place n1", "place n4"), "utf-8"
    )
    assert main(["replay", "game.json", "--language", "da"]) == 1
    assert "Gustav har intet felt ved siden af n4" in capsys.readouterr().err


def test_replay_refuses_a_bad_file_before_serving(record, capsys):
    record.write_text("")
    assert main(["replay", str(record)]) == 1
    assert "empty" in capsys.readouterr().err
