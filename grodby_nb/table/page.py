"""What a table needs from the page that shows it: styles, a script, and which cell it is in."""

from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from grodby_nb import rulesets
from grodby_nb.scene.markup import panel_styles
from grodby_nb.table import widgets


@cache
def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


@cache
def _styles() -> str:
    """Every sheet in `styles/`: the base first, and last the sizes, which overrule the others."""
    rank = {"base": 0, "sizes": 2}
    sheets = sorted(
        Path(__file__).with_name("styles").glob("*.css"), key=lambda path: (rank.get(path.stem, 1), path)
    )
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def fittings() -> list[Any]:
    """Hidden widgets that carry the styles and the script, also to a reloaded page."""
    styles = (
        _styles() + panel_styles() + "".join(entry.lobby.stylesheet() for entry in rulesets.RULESETS.values())
    )
    return [widgets.html("gb-hidden", f"<style>{styles}</style>"), script(_asset("page.js"))]


def script(source: str) -> Any:
    output = {"output_type": "display_data", "data": {"application/javascript": source}, "metadata": {}}
    return widgets.styled(ipywidgets.Output(outputs=(output,)), "gb-hidden")


def current_run() -> tuple[str, str] | None:
    """The cell that is running, and this run of it."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else None
