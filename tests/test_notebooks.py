"""Every notebook that we ship runs from top to bottom, and its cells can then be run again."""

import copy
import json
import re
import tempfile
from pathlib import Path

import nbformat
import networkx as nx
import pytest
from nbclient import NotebookClient
from traitlets.config import Config

import grodby_nb as gb
from grodby_nb.cli.serving import JUPYTER_FILES
from tests.browser.servers import CHECKOUT, private_environment
from tools import notebooks

NOTEBOOKS = sorted(
    path for path in (CHECKOUT / "notebooks").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
)
TWINS = {source.stem: notebooks.twins(source) for source in sorted(notebooks.SOURCES.glob("*.md"))}


@pytest.fixture
def run(tmp_path, monkeypatch):
    for name, value in (private_environment(tmp_path) | {"JUPYTER_PATH": str(JUPYTER_FILES)}).items():
        monkeypatch.setenv(name, value)

    def run_notebook(path: Path) -> list[nbformat.NotebookNode]:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        for cell in cells:
            cell.source = re.sub(r"\b(games ?= ?)\d+", r"\g<1>3", cell.source)
        # The first two make what the others use. A Danish twin has the same code, and runs only once.
        again = [*cells[:2], *reversed(cells[2:])] if path.stem in TWINS else []
        notebook.cells = [*cells, *map(copy.deepcopy, again)]
        # A free port can be taken by another test before the kernel binds it. A socket's path must be short.
        with tempfile.TemporaryDirectory() as sockets:
            config = Config({"KernelManager": {"transport": "ipc", "ip": f"{sockets}/kernel"}})
            where = {"metadata": {"path": tmp_path}}
            NotebookClient(notebook, timeout=300, resources=where, config=config).execute()
        return [output for cell in notebook.cells for output in cell.get("outputs", [])]

    return run_notebook


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_notebook_runs_with_no_warning_and_shows_a_table_or_a_picture(path, run):
    outputs = run(path)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = {kind for output in outputs for kind in output.get("data", {})}
    assert shown & {"application/vnd.jupyter.widget-view+json", "image/svg+xml"}


def test_every_notebook_is_as_its_source_says():
    made = {path: notebook for twins in TWINS.values() for path, notebook, _ in twins}
    assert sorted(made) == NOTEBOOKS
    stale = [path.name for path, notebook in made.items() if not notebooks.is_current(path, notebook)]
    assert not stale, "Edit tools/notebook_sources, and run: python tools/notebooks.py"


@pytest.mark.parametrize("name", TWINS)
def test_twins_have_the_same_cells_and_all_prose_is_translated(name):
    (_, english, _), (_, danish, _) = TWINS[name]
    for one, other in zip(english.cells, danish.cells, strict=True):
        assert one.cell_type == other.cell_type
        assert one.cell_type == "code" or one.source != other.source
        assert not re.search(r"<<|\|\||>>", one.source + other.source)
    assert any('"da"' in cell.source for cell in danish.cells if cell.cell_type == "code")


def test_binder_lands_on_a_notebook_that_exists():
    config = json.loads((CHECKOUT / "binder" / "jupyter_server_config.json").read_text())
    landing = config["LabApp"]["default_url"].removeprefix("/doc/tree/")
    assert CHECKOUT / landing in NOTEBOOKS


@pytest.mark.parametrize("name", ["step_by_step", "trin_for_trin"])
def test_step_by_step_holds_its_pictures_and_its_cells_can_be_run_again_in_any_order(name):
    notebook = nbformat.read(CHECKOUT / "notebooks" / f"{name}.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all("image/svg+xml" in cell.outputs[-1].data for cell in cells)
    names = {}

    def picture_after(cell):
        exec(cell.source, names)
        return names["game"]._repr_svg_()

    pictures = [picture_after(cell) for cell in cells]
    assert len(set(pictures)) > 10
    assert not any("…" in picture for picture in pictures)
    for index in [0, *range(len(cells) - 2, -1, -1), 5, 5, 9, 2, -1]:
        assert picture_after(cells[index]) == pictures[index]
    assert names["game"].goto(103).winners == ["gustav"]


def test_running_the_replay_notebook_another_day_keeps_the_saved_notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(CHECKOUT / "notebooks" / "replay.ipynb", as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    exec(code, {})
    [study] = tmp_path.glob("*.json")
    gb.load(study).goto(5).annotate("Mine").save(study)
    exec(code, {})
    assert gb.load(study).goto(5).annotation.comment == "Mine"


@pytest.mark.parametrize(("board", "ruleset"), [("grodby", "grodby"), ("smula", "smallworld")])
def test_the_play_line_of_own_board_plays_on_the_drawing(board, ruleset):
    text = nbformat.read(CHECKOUT / "notebooks" / "own_board.ipynb", as_version=4).cells[-1].source
    [line] = re.findall(r"```python\n(.*)\n```", text)
    table = eval(line, {"gb": gb, "editor": gb.BoardEditor(board=board, ruleset=ruleset)})
    assert set(table.game.graph()) == set(gb.new_game(ruleset, board=board).graph())


@pytest.mark.parametrize("name", ["graphs", "grafer"])
def test_the_exercises_on_graphs_accept_right_answers_and_no_others(name, capsys):
    cells = nbformat.read(CHECKOUT / "notebooks" / f"{name}.ipynb", as_version=4).cells
    names = {}
    exec("\n".join([cell.source for cell in cells if cell.cell_type == "code"][:2]), names)
    town, land, home = names["town"], names["land"], names["home"]
    assert (list(nx.articulation_points(town)), nx.has_bridges(town), nx.has_bridges(land)) == (
        [],
        False,
        True,
    )
    path = [town.nodes[field]["name"] for field in nx.shortest_path(town, home, "syrefabrikken")]
    inner = set(land) - {home, names["march"][-1]}
    weak = [f for f in inner if not nx.has_path(nx.restricted_view(land, [f], []), home, names["march"][-1])]
    scores, cut = nx.betweenness_centrality(land), list(nx.minimum_node_cut(town, home, "stellas_hus"))
    answers = {
        1: (sum(degree for _, degree in land.degree) / 2, [2 * len(land.edges), "x", None]),
        2: (path, [path[:-1], path[:2] + path[3:], path[:2] + path, [], ["moon"]]),
        3: (weak, [weak[1:], list(land), 3]),
        4: (max(scores, key=scores.get).upper(), [home, "grisefarmen", list(land)]),
        5: (", ".join(cut), [cut[1:], [*cut, "grisefarmen"], [home]]),
    }
    for exercise, (right, wrong) in answers.items():
        for answer in [right, *wrong]:
            names["check"](exercise, answer)
        assert [line[0] for line in capsys.readouterr().out.splitlines()] == ["✓"] + ["✗"] * len(wrong)
