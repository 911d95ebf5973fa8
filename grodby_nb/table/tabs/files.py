"""The page for keeping a game, sharing it, and opening another."""

from functools import partial
from pathlib import Path
from typing import Any

from grodby_nb.core.spelling import fold
from grodby_nb.files import exports
from grodby_nb.files.record_out import record_text
from grodby_nb.scene.markup import div, join
from grodby_nb.scene.presenter import Choice, Controls, Sight
from grodby_nb.table import transfer, widgets
from grodby_nb.table.buttons import Buttons
from grodby_nb.table.frame import Frame
from grodby_nb.table.host import Host

_RECORD = ".json"


class FilesPage:
    def __init__(self, host: Host, frame: Frame) -> None:
        self._host = host
        self._saves = frame.saves
        self._where, self._share, self._link = (
            widgets.html("gb-hint"),
            widgets.html("gb-strong"),
            widgets.html(),
        )
        self._keep, self._exports = Buttons(frame.clock), Buttons(frame.clock)
        self._upload = transfer.uploader(frame.clock, frame.open_record)
        parts = (self._where, self._keep.widget, self._upload, self._share, self._exports.widget, self._link)
        self.widget = widgets.box("gb-card-box", *parts)

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        say = self._host.say
        if transfer.is_on_binder():
            self._where.value = div("gb-warning", say("files.binder"))
        else:
            self._where.value = join(say("files.autosaved", folder=self._saves) if self._saves else "")
        self._keep.show([(Choice(say("files.download"), look="main"), partial(self._download, _RECORD))])
        self._upload.description = self._upload.tooltip = say("files.upload")
        self._share.value = join(say("files.share"))
        self._exports.show(
            [
                (Choice(say(f"files.format{suffix}")), partial(self._download, suffix))
                for suffix in exports.FORMATS
            ]
        )

    def _download(self, suffix: str) -> None:
        host, match = self._host, self._host.match
        self._link.value = div("gb-strong", host.say("files.working"), role="alert")
        if suffix == _RECORD:
            content = record_text(match).encode()
        else:
            # A shared file shows everything, unless the game is being watched through one player's eyes.
            eyes = host.seating.eyes
            viewer = eyes if eyes in match.rules.seats and suffix != ".ipynb" else None
            content = exports.render(match, suffix, viewer, host.say.language)
        name = Path("-".join((match.rules.name, *map(fold, match.rules.seats)))).with_suffix(suffix).name
        self._link.value = transfer.download_link(name, content, host.say("files.link", name=name))
