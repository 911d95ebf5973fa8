"""The wheel, built from the sdist as an installer would, works far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]


def build(target: str, source: Path, output: Path) -> Path:
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", output]
    subprocess.run(command, cwd=source, check=True)
    [built] = output.iterdir()
    return built


@pytest.fixture(scope="module")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    work = tmp_path_factory.mktemp("install")
    with tarfile.open(build("sdist", CHECKOUT, work / "sdist")) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(work / "source")
    [source] = (work / "source").iterdir()
    with zipfile.ZipFile(build("wheel", source, work / "wheel")) as wheel:
        wheel.extractall(work / "site")
    shutil.rmtree(source)
    return work / "site"


@pytest.mark.parametrize(
    ("ours", "packed"),
    [("grodby_nb", "grodby_nb"), ("data", "grodby_nb/data"), ("notebooks", "grodby_nb/notebooks")],
)
def test_wheel_holds_every_file(site, ours, packed):
    files = [path.relative_to(CHECKOUT / ours) for path in (CHECKOUT / ours).rglob("*") if path.is_file()]
    wanted = [path for path in files if not any(part.startswith((".", "__pycache__")) for part in path.parts)]
    assert wanted
    assert [path for path in wanted if not (site / packed / path).is_file()] == []


def test_wheel_declares_the_command(site):
    [info] = site.glob("grodby_nb-*.dist-info")
    assert PathDistribution(info).entry_points["grodby"].value == "grodby_nb.cli:main"


def test_wheel_plays_from_its_own_data(site, tmp_path):
    script = """
import json
import grodby_nb as gb
from grodby_nb.core.data_files import DATA, NOTEBOOKS

game = gb.new_game("grodby", players=["gustav", "grisefarmen"], seed=1)
game.play(game.legal_actions()[0])
print(json.dumps([str(DATA), str(NOTEBOOKS), len(game.history)]))
"""
    environment = os.environ | {"PYTHONPATH": str(site)}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    package = site.resolve() / "grodby_nb"
    assert json.loads(output) == [str(package / "data"), str(package / "notebooks"), 1]
