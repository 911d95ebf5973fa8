"""Builds JupyterLite with our notebooks, and adds the front page and the pages that show only a table."""

import json
import shutil
import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

import jupyterlite_core
import nbformat

from grodby_nb.cli.serving import JUPYTER_FILES
from grodby_nb.cli.site import packages
from grodby_nb.cli.site.packages import ASSETS
from grodby_nb.core.data_files import NOTEBOOKS, read_bytes
from grodby_nb.core.text import LANGUAGES, Translator

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_WITH_EXTENSIONS = ("anywidget", "ipycanvas", "jupyterlab-widgets")
# Each import would otherwise look in the browser's storage, which is slow.
_OPENING = """import sys
sys.path.remove("")
import grodby_nb as gb
"""
# What each page runs, with `language` set.
_CELLS = {
    "play": "gb.Table(language=language)",
    "learn": "gb.Lessons(language=language)",
    "replay": "gb.Table(gb.load('the_snowball').goto(0), language=language)",
}


def build(work: Path, pyodide: Path | None, lessons: Sequence[Path]) -> Path:
    source, site = work / "source", work / "site"
    python = source / "static" / "pyodide"
    packages.copy_pyodide(pyodide, work, python)
    own = {
        f"grodby_nb/data/teacher/{n:04}": read_bytes(path) for n, path in enumerate(dict.fromkeys(lessons))
    }
    wheels = packages.add_wheels(work, python, own)
    _copy_notebooks(source / "files")
    settings = json.loads((JUPYTER_FILES / "labconfig" / "default_setting_overrides.json").read_bytes())
    _configure(source, exposeAppInBrowser=True, appName="Grødby", settingsOverrides=settings)
    extensions = [
        Path(sys.prefix, "share/jupyter/labextensions", _KERNEL),
        *(wheels[name] for name in _WITH_EXTENSIONS),
    ]
    options = ["--apps=lab", "--apps=repl", "--no-sourcemaps", "--ignore-sys-prefix", f"--output-dir={site}"]
    options += [f"--LiteBuildConfig.federated_extensions={path}" for path in extensions]
    packages.run(sys.executable, "-m", "jupyterlite_core", "build", *options, cwd=source)
    # The tables use the console's scripts, but not its page, which runs any code that a link holds.
    shutil.rmtree(site / "repl")
    for name in ("site.css", "site.js"):
        shutil.copyfile(ASSETS / name, site / name)
    storage = (ASSETS / "storage.js").read_text("utf-8")
    (site / "storage.js").write_text(storage.replace("LITE_VERSION", jupyterlite_core.__version__), "utf-8")
    _prepend(site / "config-utils.js", b'import "./storage.js";')
    _prepend(site / "service-worker.js", (ASSETS / "worker.js").read_bytes())
    _write_pages(site)
    (site / ".nojekyll").touch()
    return site


def _copy_notebooks(folder: Path) -> None:
    """As a Jupyter server would send them: with each text in one piece, and the stored pictures trusted."""
    folder.mkdir()
    for path in NOTEBOOKS.glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            cell.metadata.trusted = True
        (folder / path.name).write_text(json.dumps(notebook))


def _configure(folder: Path, **settings: object) -> None:
    content = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (folder / "jupyter-lite.json").write_text(json.dumps(content))


def _prepend(path: Path, script: bytes) -> None:
    path.write_bytes(script + b"\n" + path.read_bytes())


def _write_pages(site: Path) -> None:
    (site / "index.html").write_text(_filled("front.html"), "utf-8")
    loading = {"lockFileURL": f"static/pyodide/{packages.TABLE_LOCK}", "packages": ["ipython", "grodby-nb"]}
    for name, cell in _CELLS.items():
        (site / name).mkdir()
        (site / name / "index.html").write_text(_filled("table.html", cell=escape(_OPENING + cell)), "utf-8")
        shutil.copyfile(site / "jupyter-lite.ipynb", site / name / "jupyter-lite.ipynb")
        _configure(
            site / name,
            settingsUrl="../build/schemas",
            themesUrl="./build/themes",
            disabledExtensions=["@jupyterlite/repl-extension:console"],
            litePluginSettings={f"{_KERNEL}:kernel": {"loadPyodideOptions": loading}},
        )


def _filled(template: str, **values: str) -> str:
    """A template's `${site.key}` is that text in every language. The page shows one of them."""

    class Texts(dict[str, str]):
        def __missing__(self, key: str) -> str:
            return "".join(
                f'<span lang="{each}">{escape(Translator(each)(key))}</span>' for each in LANGUAGES
            )

    class Dotted(Template):
        braceidpattern = r"[\w.]+"

    return Dotted((ASSETS / template).read_text("utf-8")).substitute(Texts(values))
