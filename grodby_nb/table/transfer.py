"""Files on their way between the kernel and the user's own computer."""

import base64
import os
import secrets
from collections.abc import Callable
from typing import Any

import ipywidgets

from grodby_nb.scene.markup import tag
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock


def is_on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


def uploader(clock: Clock, on_file: Callable[[bytes, str], None], accept: str = ".json") -> Any:
    widget = widgets.styled(ipywidgets.FileUpload(accept=accept), "gb-button gb-upload")

    def received(change: Any) -> None:
        for file in change.new:
            clock.run(on_file, bytes(file["content"]), file["name"])
        # Emptied, so that the same file can be sent again.
        widget.value = ()

    widget.observe(received, "value")
    return widget


def download_link(name: str, content: bytes, label: str) -> str:
    """`page.js` follows the link once, when it appears after a click. The token makes each link new."""
    address = f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
    return tag("a", "gb-download", label, download=name, href=address, data_token=secrets.token_hex(4))
