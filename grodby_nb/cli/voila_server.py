"""The server of `grodby app`, `learn` and `replay`: one page behind a token, and a kernel for each visit."""

import asyncio
import html
import logging
import os
import tempfile
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import url_path_join
from tornado.ioloop import IOLoop
from tornado.web import RequestHandler
from traitlets import Dict
from voila.app import Voila
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from grodby_nb.cli import serving
from grodby_nb.core.text import Translator

# Voilà's page links to style sheets on the internet, and would wait for them when there is none.
_OWN_STYLES_ONLY = {"Content-Security-Policy": "frame-ancestors 'self'; style-src 'self' 'unsafe-inline'"}
_CHECK_SECONDS = 20
_CHECKS_WITHOUT_PAGE = 6


class _Kernels(AsyncMappingKernelManager):
    """Stops a kernel whose page has gone with no goodbye.

    Jupyter's own rule goes by the time of the last move, and would stop a table as its laptop wakes.
    """

    _checks_missed: "Dict[str, int]" = Dict()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        missed = self._checks_missed.pop(kernel_id, 0) + 1
        if self._kernel_connections.get(kernel_id):
            return
        if missed < _CHECKS_WITHOUT_PAGE:
            self._checks_missed[kernel_id] = missed
        else:
            await self.shutdown_kernel(kernel_id)  # type: ignore[no-untyped-call]


class _Goodbye(VoilaShutdownKernelHandler):  # type: ignore[misc]
    async def post(self, kernel_id: str) -> None:
        # The kernel may still be saving the last thing that the page sent.
        await asyncio.sleep(2)
        await super().post(kernel_id)


class _Channels(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    def write_message(self, message: Any, binary: bool = False) -> Any:
        # A socket that a reconnect has replaced is still given messages, in a format that Voilà loops on.
        return super().write_message(message, binary) if self.ws_connection else None


class _NoToken(RequestHandler):
    """In place of Jupyter's login page. A tab from an earlier run ends here when it is reloaded."""

    def get(self) -> None:
        self.set_status(403)
        self.finish(f"<title>Grødby</title><p>{html.escape(self.settings['no_token_text'])}</p>")


class VoilaServer(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        ours = {
            "login": _NoToken,
            "voila/api/shutdown/(.*)": _Goodbye,
            r"api/kernels/(?P<kernel_id>\w+(?:-\w+){4})/channels": _Channels,
        }
        routes = [(url_path_join(self.server_url, path), handler) for path, handler in ours.items()]
        return [*routes, *super().init_handlers()]

    def launch_browser(self) -> None:
        """Voilà's own link lacks the token."""


def serve(code: str, options: Namespace) -> None:
    """Shows the widget that `code` makes, until the user stops the server."""
    say = options.say
    config = serving.prepare(options, "Voila", [*Voila.aliases, *Voila.flags])
    config.Voila.auto_token = True
    config.VoilaConfiguration.update(show_tracebacks=True, multi_kernel_manager_class=_Kernels)
    config.MappingKernelManager.update(cull_idle_timeout=1, cull_interval=_CHECK_SECONDS)
    # The kernel saves in the user's folder, but neither it nor its workers may import from there.
    os.environ["PYTHONSAFEPATH"] = "1"
    start = f"import os, sys\nsys.path = [p for p in sys.path if p]\nos.chdir({str(Path.cwd())!r})\n"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(f"{start}import grodby_nb as gb\n{code}")],
        metadata={"title": "Grødby", "kernelspec": kernel},
    )
    with tempfile.TemporaryDirectory(prefix="grodby-", ignore_cleanup_errors=True) as folder:
        nbformat.write(notebook, Path(folder, "grodby.ipynb"))
        server = VoilaServer.instance(config=config, config_file_paths=[str(serving.JUPYTER_FILES)])
        server.initialize([str(Path(folder, "grodby.ipynb")), *options.jupyter_options])
        server.root_dir = folder
        server.tornado_settings = {
            "headers": _OWN_STYLES_ONLY,
            # Turns on the check of the Host header, unless the user has chosen to serve other machines.
            "allow_remote_access": not server.ip.startswith(("127.", "localhost", "::1")),
            "no_token_text": say("command.no_token"),
            **server.tornado_settings,
        }
        logging.getLogger("tornado").setLevel(server.log_level)
        # The port is known only once the server listens.
        IOLoop.current().add_callback(_open, server, say, Path(folder, "open.html"))
        server.start()
    print(f"\n{say('command.stopped')}")


def _open(server: VoilaServer, say: Translator, private_file: Path) -> None:
    link = serving.announce(say, server.display_url.partition("?")[0], server.identity_provider.token)
    if server.open_browser:
        # Other users of the machine can read a browser's command line, so the token goes in a file.
        private_file.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(link)}">', "utf-8")
        opener = webbrowser.get(server.browser) if server.browser else webbrowser
        threading.Thread(target=opener.open, args=[private_file.as_uri()], daemon=True).start()
