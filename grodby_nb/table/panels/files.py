"""Keeping a game: its autosave, and the Save panel that downloads it, shares it and opens another."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grodby_nb import games
from grodby_nb.core import IN_BROWSER
from grodby_nb.core.data_files import MAX_FILE_BYTES
from grodby_nb.core.text import Message, fold
from grodby_nb.draw.markup import Html, div
from grodby_nb.files import exports, printout
from grodby_nb.files.autosave import Autosaver
from grodby_nb.files.pictures import NO_LAYERS, Layering
from grodby_nb.files.records import record_text
from grodby_nb.match.match import Change, Match
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.page import Page
from grodby_nb.table.kit.scheduler import Coalesced
from grodby_nb.table.kit.ui import Offer, Ui, box, offer
from grodby_nb.table.panels.game import secrets_select
from grodby_nb.table.panels.map import shown_layers

MOST_UPLOAD_MB = MAX_FILE_BYTES // 10**6


def loss_warning() -> Message | None:
    """Where files do not outlast the visit. JupyterLite keeps them only if it has mounted /drive."""
    if IN_BROWSER and not Path("/drive").is_dir():
        return Message("site.forgets")
    return Message("files.binder") if any(name.startswith("BINDER_") for name in os.environ) else None


class Autosave:
    """Follows a match, and saves it after every change once a person has had a hand in it.

    So a record that is only watched gets no copy, and nor does a game whose cell is merely run again.
    """

    def __init__(self, page: Page, match: Match, folder: Path, is_resumed: bool) -> None:
        self._page, self._match, self.folder = page, match, folder
        self._saver, self._is_resumed = Autosaver(match, folder), is_resumed
        self._saving = Coalesced(page.scheduler, self._save)
        self._as_found = self._version
        self.has_begun = False
        self.error: Exception | None = None
        match.follow(self)

    def begin(self) -> None:
        self.has_begun = True
        self._saving.ask()

    def flush(self) -> None:
        if self.error:
            self._saving.ask()
        self._saving.flush()

    def match_changed(self, change: Change) -> None:
        match = self._match
        is_bots_move = change == "play" and match.rules.to_move(match.here.earlier(1).state) in match.bots
        if is_bots_move and not self._is_resumed and len(match.bots) < len(match.rules.seats):
            self._as_found = self._version
        if self._page.comm and (self.has_begun or self._version != self._as_found):
            self.begin()

    @property
    def _version(self) -> tuple[int, int]:
        return self._match.tree.shape, self._match.edits

    def _save(self) -> None:
        path, error = self._saver.path, self._saver.save()
        if bool(error) != bool(self.error):
            self._page.warn(Message("files.cannot_save", reason=error) if error else None)
        if path != self._saver.path and not error:
            self._page.warn(Message("files.forked"))
        self.error = error


@dataclass
class FilesPanel:
    _page: Page
    _controller: Controller
    _autosave: Autosave | None
    _open_record: Callable[[bytes, str], None]
    _is_working: bool = False

    def render(self, ui: Ui) -> Html:
        controller, say, rules = self._controller, self._controller.say, self._controller.rules
        match, viewer = controller.match, controller.viewer
        name = "-".join((rules.name, *map(fold, rules.seats)))
        focus = controller.view.preferences.focus
        # Nothing is pointed at in a still picture.
        layers = [each for each in shown_layers(controller).values() if focus.field or not each.needs_field]

        def export(suffix: str) -> Offer:
            layering = Layering(layers, focus) if suffix == ".svg" else NO_LAYERS
            make = partial(exports.render, match, suffix, viewer, say.language, layering)
            return offer(say(f"files.format{suffix}"), partial(self._download, name + suffix, make))

        def pdf(part: str | None) -> Offer:
            file = "-".join(filter(None, (rules.name, part, say.language))) + ".pdf"
            label = say(f"{rules.name}.print.only.{part}" if part else "printout.button")
            make = partial(printout.as_pdf, rules, say.language, part)
            return offer(label, partial(self._download, file, make))

        record = partial(self._download, f"{name}.json", lambda: record_text(match).encode())
        # A notebook plays the whole game again, secrets and all.
        shared = [export(suffix) for suffix in exports.FORMATS if viewer is None or suffix != ".ipynb"]
        print_set = games.find(rules.name).print_set
        printed = map(pdf, (None, *print_set.parts) if print_set else ())
        buttons = ui.within(viewer)
        return box(
            "gb-card-box",
            self._where(),
            buttons.choices([offer(say("files.download"), record, "main")]),
            None if viewer is None else div("gb-footnote", say("files.holds_secrets")),
            ui.upload(say("files.upload"), self._open_record, ".json", MOST_UPLOAD_MB),
            div("gb-strong", say("files.share")),
            secrets_select(ui, controller),
            buttons.choices(shared),
            buttons.choices(printed),
            div("gb-strong", say("files.working"), role="alert", data_reveal="working")
            if self._is_working
            else None,
        )

    def _where(self) -> Html | None:
        say, autosave = self._controller.say, self._autosave
        if loss := loss_warning():
            return div("gb-warning", say(loss))
        if autosave and autosave.error:
            return div("gb-warning", say("files.cannot_save", reason=autosave.error))
        saved = "site.autosaved" if IN_BROWSER else "files.autosaved"
        return div("gb-hint", say(saved, folder=autosave.folder)) if autosave else None

    def _download(self, name: str, make: Callable[[], bytes]) -> None:
        self._is_working = True
        # A film takes seconds, so the page is told first.
        self._page.draw_now()
        try:
            self._page.download(name, make())
        finally:
            self._is_working = False
