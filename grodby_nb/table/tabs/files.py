"""The page for keeping a game, sharing it, and opening another."""

from functools import partial
from pathlib import Path
from typing import Any

from grodby_nb.core.spelling import fold
from grodby_nb.files import exports, printout
from grodby_nb.files.layered import NO_LAYERS
from grodby_nb.files.record_out import record_text
from grodby_nb.scene.markup import div, join
from grodby_nb.scene.presenter import Choice, Controls, Sight
from grodby_nb.table import transfer, widgets
from grodby_nb.table.buttons import Buttons
from grodby_nb.table.frame import Frame
from grodby_nb.table.host import Host
from grodby_nb.table.map_overlay import layering_of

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
        self._print = Buttons(frame.clock)
        self._upload = transfer.uploader(frame.clock, frame.open_record)
        parts = (self._where, self._keep.widget, self._upload, self._share, self._exports.widget)
        self.widget = widgets.box("gb-card-box", *parts, self._print.widget, self._link)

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
        offer = (Choice(say("printout.button")), self._download_set)
        self._print.show([offer] if printout.is_offered(self._host.match.rules) else [])

    def _download_set(self) -> None:
        say, rules = self._host.say, self._host.match.rules
        self._link.value = div("gb-strong", say("files.working"), role="alert")
        try:
            content = printout.render(rules, say.language)
        finally:
            self._link.value = ""
        name = f"{rules.name}-{say.language}{printout.SUFFIX}"
        self._link.value = transfer.download_link(name, content, say("files.link", name=name))

    def _download(self, suffix: str) -> None:
        host, match = self._host, self._host.match
        self._link.value = div("gb-strong", host.say("files.working"), role="alert")
        if suffix == _RECORD:
            content = record_text(match).encode()
        else:
            # A shared file shows everything, unless the game is being watched through one player's eyes.
            eyes = host.seating.eyes
            viewer = eyes if eyes in match.rules.seats and suffix != ".ipynb" else None
            wanted = layering_of(host) if suffix == ".svg" else NO_LAYERS
            content = exports.render(match, suffix, viewer, host.say.language, wanted)
        name = Path("-".join((match.rules.name, *map(fold, match.rules.seats)))).with_suffix(suffix).name
        self._link.value = transfer.download_link(name, content, host.say("files.link", name=name))
