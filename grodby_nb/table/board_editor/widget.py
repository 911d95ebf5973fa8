"""`BoardEditor`."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from grodby_nb import rulesets
from grodby_nb.core.data_files import parse_toml
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.files.boards import check
from grodby_nb.files.boards.draft import Draft
from grodby_nb.files.boards.photo import Photo
from grodby_nb.files.boards.reading import Reading, data_of
from grodby_nb.game import new_game
from grodby_nb.scene.markup import div, join
from grodby_nb.scene.shapes import Point
from grodby_nb.table import page, transfer, widgets
from grodby_nb.table.board_editor.field_form import FieldForm, Input
from grodby_nb.table.board_editor.file_bar import FileBar
from grodby_nb.table.board_editor.sheet import Sheet, picture
from grodby_nb.table.board_editor.tools import TOOLS, Tools
from grodby_nb.table.clock import Clock
from grodby_nb.table.notice import Notice
from grodby_nb.table.table import Table

_MOST_FINDINGS = 30


class BoardEditor(ipywidgets.Box):  # type: ignore[misc]
    """Draws a board, or traces one over a photo. `board` is one to begin from, as `new_game` takes it."""

    def __init__(self, board: object = None, ruleset: str = "grodby", language: str = "en") -> None:
        super().__init__()
        self._say = Translator(language)
        self._ruleset = rulesets.name_of(ruleset)
        self._kit = check.kit_of(ruleset)
        clock = Clock(lambda error: self._notice.report(self._say, error))
        self._notice: Notice = Notice(clock)
        draft = Draft() if board is None else self._read(data_of(board, self._kit), str(board))
        self._tools = Tools(self._kit, draft)
        self._photo: Photo | None = None
        self._trial: Table | None = None
        self._checked: tuple[Draft, Translator] | None = None
        self._build(clock)
        widgets.styled(self, "gb-box gb-table")
        self._show_drawing()
        self.language = language

    def __repr__(self) -> str:
        return "<BoardEditor: run this cell to draw a board>"

    @property
    def board(self) -> dict[str, Any]:
        """The board as it is now, for `new_game(board=…)` and `check_board`."""
        return self._tools.draft.as_data()

    @property
    def language(self) -> str:
        return self._say.language

    @language.setter
    def language(self, language: str) -> None:
        say = self._say = Translator(language)
        self._tools.field_word = say("drawing.field_word")
        for key, button in self._buttons.items():
            button.description = button.tooltip = say(f"drawing.{key}")
        names = ((name, code) for code, name in LANGUAGES.items())
        self._language.fill(names, say.language, say("table.language"))
        self._credit.value = join(say(f"{self._ruleset}.credit"))
        self._refresh()

    def close(self) -> None:
        if hasattr(self, "_drawing") and self.comm:
            self._end_trial()
            self._sheet.close()
            widgets.close_all([self._drawing, self._buttons["back"], self._notice.widget, *self._fittings])
        super().close()

    def _build(self, clock: Clock) -> None:
        tools = self._tools

        def button(work: Callable[[], object], icon: str, classes: str = "") -> Any:
            return widgets.button(clock, partial(self._do, work), classes, icon)

        buttons = self._buttons = {
            **{f"tool.{tool}": button(partial(tools.use, tool), icon) for tool, icon in TOOLS.items()},
            "undo": button(tools.undo, "undo"),
            "photo": transfer.uploader(clock, partial(self._do, self._take_photo), "image/*"),
            "turn": button(self._turn_photo, "rotate-right"),
            "open": transfer.uploader(clock, partial(self._do, self._open), ".toml,.txt"),
        }
        buttons["photo"].add_class("gb-photo-upload").icon = "camera"
        buttons["open"].icon = "folder-open"
        self._language = widgets.Picker(clock, lambda code: setattr(self, "language", code))
        top = widgets.box("gb-drawing-row gb-drawing-tools", *buttons.values(), self._language.widget)
        buttons["finish"] = button(tools.finish, "check", "gb-go-on")
        buttons["try"] = button(self._try, "play", "gb-try")
        buttons["back"] = button(self._end_trial, "arrow-left", "gb-back-to-drawing")
        self._sheet = Sheet(clock, partial(self._do, tools.press), self._release)
        self._name = Input.text(clock, partial(self._do, tools.name_board))
        self._form = FieldForm(
            clock, self._kit, partial(self._do, tools.put), partial(self._do, tools.delete)
        )
        self._files = FileBar(clock, self._notice, lambda: tools.draft)
        self._help, self._findings = widgets.html("gb-drawing-help"), widgets.html("gb-mistakes")
        self._credit = widgets.html("gb-footnote")
        side = widgets.box(
            "gb-drawing-side",
            self._help,
            buttons["finish"],
            self._form.widget,
            self._findings,
            self._name.widget,
            self._files.widget,
            buttons["try"],
        )
        self._drawing = widgets.box("gb-drawing", top, self._sheet.widget, side, self._credit)
        script = Path(__file__).with_name("photo.js").read_text(encoding="utf-8")
        self._fittings = [*page.fittings(), page.script(script)]

    def _do(self, work: Callable[..., object], *args: Any) -> None:
        view, self._tools.complaint = self._tools.view, None
        work(*args)
        if self._photo and view != self._tools.view:
            self._sheet.show_photo(self._photo, self._tools.view)
        self._refresh()

    def _release(self, point: Point) -> None:
        if self._tools.release(point):
            self._refresh()

    def _refresh(self) -> None:
        tools, say, buttons = self._tools, self._say, self._buttons
        if self._checked != (tools.draft, say):
            self._check()
        self._sheet.show(picture(tools, self._kit, self._report, self._photo is not None, say))
        for tool in TOOLS:
            is_on = tool == tools.tool or (tool == "zoom" and tools.view[1] > 1)
            widgets.styled(buttons[f"tool.{tool}"], "gb-button gb-in-use" if is_on else "gb-button")
        buttons["undo"].disabled = not tools.can_undo
        widgets.show(buttons["turn"], self._photo is not None)
        widgets.show(buttons["finish"], len(tools.corners) > 2)
        text = say(tools.complaint or f"drawing.help.{tools.tool}")
        self._help.value = div("gb-warning" if tools.complaint else "", text, role="status")
        is_shown = tools.chosen is not None and not (tools.corners and tools.tool == "draw")
        self._form.show(tools.draft.fields[tools.chosen or ""] if is_shown else None, say)
        self._name.fill(tools.draft.top["name"], say("drawing.board_name"))

    def _check(self) -> None:
        draft, say = self._checked = self._tools.draft, self._say
        reading = Reading(draft.as_data(), self._kit)
        self._graph = reading.graph
        names = {field: node["name"] for field, node in reading.graph.nodes(data=True)}
        mistakes = check.mistakes_in(reading, self._kit)
        self._report = check.report(mistakes, Translator(say.language, fields=names))
        # An empty page is no mistake yet.
        self._findings.value = self._listed(self._report) if draft.fields else ""
        self._files.refresh(say)

    def _listed(self, report: check.Report) -> str:
        say, findings = self._say, report.findings
        lines = [
            div(f"gb-mistake gb-level-{each.level}", each.text, title=say(f"check.level.{each.level}"))
            for each in findings[:_MOST_FINDINGS]
        ]
        if len(findings) > _MOST_FINDINGS:
            lines.append(div("gb-quiet", say("drawing.more", number=len(findings) - _MOST_FINDINGS)))
        return join(lines or div("gb-mistake gb-level-none", say("check.clean")))

    def _take_photo(self, raw: bytes, name: str) -> None:
        try:
            self._photo = Photo(raw, name, self._say)
        except InvalidData as error:
            self._notice.warn(self._say, str(error))
        else:
            self._notice.hide()
            self._sheet.show_photo(self._photo, self._tools.view)

    def _turn_photo(self) -> None:
        if self._photo:
            self._photo.turn()
            self._sheet.show_photo(self._photo, self._tools.view)

    def _open(self, raw: bytes, name: str) -> None:
        try:
            self._tools.open(self._read(parse_toml(raw, name), name))
        except InvalidData as error:
            self._notice.warn(self._say, self._say("drawing.cannot_open", reason=error))
        else:
            self._files.forget_saves()

    def _read(self, data: Mapping[str, Any], name: str) -> Draft:
        reading, say = Reading(data, self._kit), self._say
        if not reading.graph:
            raise InvalidData(say("drawing.not_a_board", name=name))
        self._notice.hide()
        if (report := check.report(reading.mistakes, say)).errors:
            listed = div("gb-mistakes", self._listed(report))
            self._notice.warn(say, [say("drawing.opened_with_mistakes"), listed])
        return Draft.of(reading.graph)

    def _try(self) -> None:
        if not self._report.ok:
            self._tools.complaint = "drawing.mend_first"
            return
        players = check.trial_players(self._ruleset, self._graph)
        game = new_game(self._ruleset, players, board=self.board)
        self._end_trial()
        self._trial = Table(game, dict.fromkeys(players[1:], "greedy"), self.language, autosave=False)
        # The drawing stays in the page, hidden, so that its canvas keeps what it shows.
        parts = (self._notice.widget, self._drawing, self._buttons["back"], self._trial)
        self.children = (*self._fittings, *parts)
        widgets.show(self._drawing, False)

    def _end_trial(self) -> None:
        self._show_drawing()
        if self._trial:
            self._trial.close()
            self._trial = None

    def _show_drawing(self) -> None:
        self.children = (*self._fittings, self._notice.widget, self._drawing)
        widgets.show(self._drawing, True)
