"""Saving and downloading the board."""

import re
from collections.abc import Callable
from pathlib import Path

from grodby_nb.core.board import field_id
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Translator
from grodby_nb.files import atomic
from grodby_nb.files.boards.draft import Draft
from grodby_nb.files.boards.writing import as_toml
from grodby_nb.scene.markup import div
from grodby_nb.table import transfer, widgets
from grodby_nb.table.board_editor.field_form import Input
from grodby_nb.table.clock import Clock
from grodby_nb.table.notice import Notice


class FileBar:
    def __init__(self, clock: Clock, notice: Notice, draft: Callable[[], Draft]) -> None:
        self._notice = notice
        self._draft = draft
        self._say = Translator("en")
        # Only a file that still holds what we wrote is replaced without asking.
        self._written: dict[Path, bytes] = {}
        self._name = Input.text(clock, lambda name: None)
        self._save = widgets.button(clock, self._save_or_ask, icon="save")
        self._download = widgets.button(clock, self._offer_download, icon="download")
        self._status = widgets.html("gb-quiet gb-drawing-saved")
        self.widget = widgets.box(
            "gb-drawing-row", self._name.widget, self._save, self._download, self._status
        )

    def refresh(self, say: Translator) -> None:
        """For a new language or a changed draft, which is then no longer the one that was saved."""
        self._say = say
        self._status.value = ""
        self._name.widget.description = say("drawing.file")
        self._name.widget.placeholder = (
            f"{field_id(self._draft().top['name']) or say('drawing.untitled')}.toml"
        )
        self._save.description, self._download.description = say("drawing.save"), say("drawing.download")

    def forget_saves(self) -> None:
        """Another board must not replace the last one unasked."""
        self._written.clear()

    def _file_name(self) -> str:
        name: str = self._name.widget.value.strip() or self._name.widget.placeholder
        return name if name.lower().endswith(".toml") else f"{name}.toml"

    def _content(self) -> bytes:
        return as_toml(self._draft().as_data()).encode(errors="replace")

    def _save_or_ask(self, name: str = "", may_replace: bool = False) -> None:
        name, say = name or self._file_name(), self._say
        try:
            path = atomic.as_path(name).absolute()
            is_ours = path in self._written and path.is_file() and path.read_bytes() == self._written[path]
            if path.exists() and not (is_ours or may_replace):
                offer = (say("drawing.replace"), lambda: self._save_or_ask(name, may_replace=True))
                self._notice.warn(say, say("drawing.exists", name=name), offer)
                return
            atomic.write(path, content := self._content())
        except (OSError, InvalidData) as error:
            self._notice.warn(say, say("drawing.cannot_save", reason=error))
            return
        self._written[path] = content
        self._notice.hide()
        self._status.value = div("", say("drawing.saved", path=name), role="status", title=str(path))

    def _offer_download(self) -> None:
        name = re.split(r"[\\/]", self._file_name())[-1]
        self._status.value = transfer.download_link(name, self._content(), name)
