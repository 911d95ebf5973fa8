"""Real JupyterLab in real Chromium, for the browser tests and for plain scripts.

with chromium() as browser, JupyterLab(Path("scratch")) as lab:
    notebook = lab.open_notebook(browser, ["import grodby_nb as gb", "gb.Table()"])
    notebook.page.screenshot(path="table.png")
"""

import ast
import http.client
import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import nbformat
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

CHECKOUT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 90
NO_CHROMIUM = "Chromium was not found: put `chromium` on PATH, or set GRODBY_CHROMIUM to its path."

QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_PANEL = "window.jupyterapp.shell.currentWidget"
_KERNEL_IS_IDLE = f"""() => {{
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle"
        && {_PANEL}.sessionContext.isReady && !document.querySelector("#jupyterlab-splash");
}}"""


def find_chromium() -> str | None:
    setting = os.environ.get("GRODBY_CHROMIUM")
    names = [setting] if setting else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    path = find_chromium()
    if path is None:
        raise FileNotFoundError(NO_CHROMIUM)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        try:
            yield browser
        finally:
            browser.close()


def new_page(
    browser: Browser,
    *,
    viewport: tuple[int, int] = (1366, 768),
    touch: bool = False,
    scale: float = 1,
    dark: bool = False,
    script: str = "",
) -> Page:
    """A page with a context of its own, which closes with it. `script` runs before the page's own."""
    page = browser.new_page(
        viewport={"width": viewport[0], "height": viewport[1]},
        has_touch=touch,
        device_scale_factor=scale,
        color_scheme="dark" if dark else "light",
    )
    page.add_init_script(script)
    page.set_default_navigation_timeout(PATIENCE_SECONDS * 1000)
    return page


def private_environment(home: Path) -> dict[str, str]:
    """An environment in which Jupyter keeps to `home` and Python imports this checkout."""
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    for name in folders.values():
        (home / name).mkdir(parents=True, exist_ok=True)
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith("JUPYTER")},
        **{variable: str(home / name) for variable, name in folders.items()},
        "PYTHONPATH": str(CHECKOUT),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
    }


class Process:
    """A server command that runs in `cwd` and logs to a file beside that folder."""

    def __init__(self, command: Sequence[str], cwd: Path, environment: dict[str, str]) -> None:
        self._log = cwd.parent / f"server-{secrets.token_hex(4)}.log"
        with self._log.open("wb") as log:
            self.popen = subprocess.Popen(
                command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, pattern: str) -> str:
        """The first text in the output that matches `pattern`."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (match := re.search(pattern, self.output)):
            if self.popen.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"No {pattern!r} before exit {self.popen.returncode}:\n{self.output}")
            time.sleep(0.1)
        return match.group()

    def stop(self) -> None:
        self.popen.send_signal(signal.SIGTERM)
        try:
            self.popen.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self.popen.kill()
            self.popen.wait()


def install(prefix: Path) -> Path:
    """Installs our wheel in a new venv that borrows this one's libraries. Gives its `grodby` script."""
    venv.create(prefix, symlinks=True)
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={prefix}"]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", f"--python={prefix}", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--no-deps", "--no-index", *prefix.glob("*.whl")], check=True)
    [site] = prefix.glob("lib/*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    for name in ("share", "etc"):
        (prefix / name).symlink_to(Path(sys.prefix, name))
    return prefix / "bin" / "grodby"


class User:
    """Runs the installed command in an empty `folder`, with a new `home` and no settings at all."""

    def __init__(self, script: Path, root: Path) -> None:
        self.folder, self.home = root / "folder", root / "home"
        self.folder.mkdir()
        self.home.mkdir()
        self._script = script
        self._environment = {"HOME": str(self.home), "PATH": "/usr/bin:/bin"}
        self._started: list[Process] = []

    def run(self, *words: str) -> subprocess.CompletedProcess[str]:
        """For a command that ends by itself."""
        return subprocess.run(
            [self._script, *words],
            cwd=self.folder,
            env=self._environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def start(self, *words: str) -> str:
        """Starts a server, which becomes `self.server`, and gives the link that it prints."""
        command = [str(self._script), *words, "--no-browser", f"--port={free_port()}"]
        self.server = Process(command, self.folder, self._environment)
        self._started.append(self.server)
        return self.server.wait_for(r"http://\S+(?=\s)")

    def kernels(self) -> list[psutil.Process]:
        # Unlike `children`, this passes over a process that ends while it is looked at.
        ours = (
            each
            for each in psutil.process_iter(["ppid", "status"])
            if each.info["ppid"] == self.server.popen.pid
        )
        return [each for each in ours if each.info["status"] != psutil.STATUS_ZOMBIE]

    def stop(self) -> None:
        """Presses Ctrl-C, which must stop the server and its kernels with no fuss."""
        kernels = self.kernels()
        self.server.popen.send_signal(signal.SIGINT)
        assert self.server.popen.wait(PATIENCE_SECONDS) == 0, self.server.output
        assert psutil.wait_procs(kernels, PATIENCE_SECONDS)[1] == []
        assert not re.search("Traceback|DeprecationWarning", self.server.output), self.server.output

    def close(self) -> None:
        for process in self._started:
            process.stop()


class JupyterLab:
    """A JupyterLab server on 127.0.0.1 that keeps all its files under `home`."""

    def __init__(self, home: Path) -> None:
        self.root = home / "notebooks"
        self.root.mkdir(parents=True, exist_ok=True)
        self.token = secrets.token_hex(16)
        environment = private_environment(home) | {"JUPYTER_TOKEN": self.token}
        settings = home / "settings" / "@jupyterlab" / "apputils-extension"
        settings.mkdir(parents=True, exist_ok=True)
        # Following the browser's colour scheme lets light and dark pages share one server.
        (settings / "themes.jupyterlab-settings").write_text(json.dumps({"adaptive-theme": True}))
        (settings / "notification.jupyterlab-settings").write_text(json.dumps({"fetchNews": "false"}))
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", f"--port={free_port()}", f"--ServerApp.root_dir={self.root}"),
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        self.process = Process(command, self.root, environment)
        self.address = self.process.wait_for(r"(?<=http://)127\.0\.0\.1:\d+(?=/)")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.stop()

    def api(self, method: str, path: str) -> Any:
        connection = http.client.HTTPConnection(self.address, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, f"/api/{path}", headers={"Authorization": f"token {self.token}"})
            response = connection.getresponse()
            body = response.read()
        finally:
            connection.close()
        if response.status >= 400:
            raise RuntimeError(f"{method} {path} answered {response.status}: {body!r}")
        return json.loads(body) if body else None

    def open_notebook(self, browser: Browser, cells: list[str], **page_options: Any) -> "Notebook":
        """Write a notebook in a new folder, open it and run it. The options are `new_page`'s."""
        return self.open_in(new_page(browser, **page_options), cells)

    def open_in(self, page: Page, cells: list[str]) -> "Notebook":
        """The page may be one that `Notebook.leave` has left in JupyterLab."""
        folder = Path(tempfile.mkdtemp(prefix="book-", dir=self.root))
        content = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        )
        nbformat.write(content, folder / "notebook.ipynb")
        notebook = Notebook(self, page, folder)
        try:
            notebook.open()
            notebook.run_all()
        except BaseException:
            notebook.close()
            raise
        return notebook


class Notebook:
    """A notebook that is open in JupyterLab's single-document mode, with the side bar closed."""

    def __init__(self, lab: JupyterLab, page: Page, folder: Path) -> None:
        self.page = page
        self.folder = folder
        self.errors: list[str] = []
        self._lab = lab
        self._path = f"{folder.name}/notebook.ipynb"
        self._listeners = {
            "pageerror": lambda error: self.errors.append(error.stack or error.message),
            "dialog": lambda dialog: dialog.accept(),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def open(self) -> None:
        if self.page.url == "about:blank":
            workspace = f"http://{self._lab.address}/doc/workspaces/{self.folder.name}"
            self.page.goto(f"{workspace}/tree/{self._path}?token={self._lab.token}")
        else:
            self._command("docmanager:open", path=self._path)
        self._wait_until_ready()

    def run_all(self) -> None:
        """Run every cell and wait for the last. A cell that raises is an error here too."""
        self._command("notebook:run-all-cells")
        self._raise_cell_errors(slice(None))

    def run_cell(self, index: int) -> None:
        index = range(self.page.evaluate(f"{_PANEL}.content.widgets.length"))[index]
        self.page.evaluate(
            f"index => {{ {_PANEL}.content.deselectAll(); {_PANEL}.content.activeCellIndex = index }}", index
        )
        self._command("notebook:run-cell")
        self._raise_cell_errors(slice(index, index + 1))

    def reload(self) -> None:
        """Save, as autosave would have, and reload the page. The kernel lives on."""
        self.page.evaluate(f"() => {_PANEL}.context.save()")
        self.page.reload()
        self._wait_until_ready()

    def restart_kernel(self) -> None:
        """Restart the kernel and run nothing."""
        self.page.evaluate(f"() => {_PANEL}.sessionContext.restartKernel()")
        self._wait_for_kernel()

    def evaluate(self, python_expression: str) -> Any:
        """The value of an expression in the notebook's kernel, by way of JSON."""
        reply = self.page.evaluate(
            f"""async value => {{
                const request = {{code: "", silent: true, store_history: false, user_expressions: {{value}}}};
                return (await {_PANEL}.sessionContext.session.kernel.requestExecute(request).done).content;
            }}""",
            f"__import__('json').dumps(({python_expression}\n))",
        )
        answer = reply.get("user_expressions", {}).get("value", reply)
        if answer["status"] != "ok":
            raise RuntimeError(f"{python_expression} raised {answer.get('ename')}: {answer.get('evalue')}")
        return json.loads(ast.literal_eval(answer["data"]["text/plain"]))

    def leave(self) -> None:
        """Closes the notebook and its kernel, but not JupyterLab."""
        self.page.evaluate(
            f"async () => {{ const it = {_PANEL}; await it.sessionContext.shutdown(); it.dispose() }}"
        )
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def close(self) -> None:
        self.page.close()
        for session in self._lab.api("GET", "sessions"):
            if session["path"].startswith(f"{self.folder.name}/"):
                self._lab.api("DELETE", f"sessions/{session['id']}")

    def _command(self, name: str, **args: str) -> None:
        self.page.evaluate("async it => { await window.jupyterapp.commands.execute(...it) }", [name, args])

    def _wait_for_kernel(self) -> None:
        self.page.wait_for_function(_KERNEL_IS_IDLE, timeout=PATIENCE_SECONDS * 1000)

    def _wait_until_ready(self) -> None:
        self._wait_for_kernel()
        self.page.evaluate(
            "async () => { await window.jupyterapp.restored; window.jupyterapp.shell.collapseLeft() }"
        )

    def _raise_cell_errors(self, which: slice) -> None:
        for cell in self.page.evaluate(f"{_PANEL}.model.toJSON().cells")[which]:
            for output in cell.get("outputs", []):
                if output["output_type"] == "error":
                    raise RuntimeError("A cell raised:\n" + "\n".join(output["traceback"]))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
