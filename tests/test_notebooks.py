"""Every notebook that we ship runs from top to bottom."""

import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from grodby_nb.cli.serving import JUPYTER_FILES
from tests.browser.servers import CHECKOUT, private_environment

NOTEBOOKS = sorted(
    path for path in (CHECKOUT / "notebooks").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    for name, value in (private_environment(tmp_path) | {"JUPYTER_PATH": str(JUPYTER_FILES)}).items():
        monkeypatch.setenv(name, value)

    def run_notebook(path: Path) -> list[nbformat.NotebookNode]:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
        return [output for cell in notebook.cells for output in cell.get("outputs", [])]

    return run_notebook


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_notebook_runs_with_no_warning_and_shows_a_table_or_a_picture(path, run):
    outputs = run(path)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = {kind for output in outputs for kind in output.get("data", {})}
    assert shown & {"application/vnd.jupyter.widget-view+json", "image/svg+xml"}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_notebook_asks_for_the_kernel_that_grodby_provides(path):
    assert nbformat.read(path, as_version=4).metadata.kernelspec.name == "python3"


def test_binder_lands_on_a_notebook_that_exists():
    config = json.loads((CHECKOUT / "binder" / "jupyter_server_config.json").read_text())
    landing = config["LabApp"]["default_url"].removeprefix("/doc/tree/")
    assert CHECKOUT / landing in NOTEBOOKS
