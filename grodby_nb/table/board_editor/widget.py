"""`BoardEditor`, and the screen that it shows."""

import base64
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache, partial
from typing import Any

import networkx as nx
from IPython.core.getipython import get_ipython

from grodby_nb import games
from grodby_nb.core.board import field_id
from grodby_nb.core.data_files import MAX_FILE_BYTES, locate, read_bytes, toml_text
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, Translator
from grodby_nb.draw.markup import Content, Html, div, tag
from grodby_nb.files import atomic, autosave
from grodby_nb.files.boards import check, photo
from grodby_nb.files.boards.draft import Draft
from grodby_nb.files.boards.drawings import Drawings, KeptDrawing, fingerprint
from grodby_nb.files.boards.reading import Reading, data_of
from grodby_nb.files.boards.writing import as_toml
from grodby_nb.files.own_set import OwnSet
from grodby_nb.game import Game, new_game
from grodby_nb.table.board.canvas import BoardEvent
from grodby_nb.table.board_editor import sheet
from grodby_nb.table.board_editor.tools import TOOLS, Tools
from grodby_nb.table.kit.page import Page, Screen
from grodby_nb.table.kit.ui import Ui, box, warning
from grodby_nb.table.screens.navigator import Navigator

_MOST_FINDINGS = 30
_MOST_LETTERS = 200
_MOST_PHOTO_MB = 100


class BoardEditor(Page):
    """Draws a board, or traces one over a photo. `board` is one to begin from, as `new_game` takes it.

    The drawing is autosaved, and an editor that is given the same `board` again goes on with it.
    """

    def __init__(self, board: object = None, ruleset: str = games.DEFAULT, language: str = "en") -> None:
        super().__init__(language)
        try:
            self._editing = DrawingScreen(self, games.name_of(ruleset), board)
        except InvalidData as error:
            self.close()
            raise InvalidData(Translator(language)(error)) from error
        self.show(self._editing)

    def __repr__(self) -> str:
        return "<BoardEditor: run this cell to draw a board>"

    @property
    def board(self) -> dict[str, Any]:
        """The board as it is now, for `new_game(board=…)` and `check_board`."""
        return deepcopy(self._editing.tools.draft.as_data())

    def new_game(self, **options: Any) -> Game:
        """A game of the editor's ruleset on the board as it is now. The options are those of `new_game`."""
        return self._editing.new_game(**options)


class DrawingScreen(Screen):
    """Holds the tools with their draft, the autosave, and what was last said about them."""

    def __init__(self, page: Page, ruleset: str, board: object) -> None:
        self._page, self._ruleset, self._kit = page, ruleset, check.format_of(ruleset)
        self._start = self._first_draft(board)
        kernel = getattr(get_ipython(), "kernel", None)
        cell = kernel.get_parent().get("metadata", {}).get("cellId", "") if kernel else ""
        self._drawings = Drawings(ruleset, self._kit, self._start, cell)
        kept = self._drawings.to_resume()
        self.tools = Tools(self._kit, self._drawings.load(kept) if kept else self._start.as_new())
        self._kept = self.tools.draft
        self._earlier = self._drawings.other_than(self._kept)
        self._keep_error: OSError | None = None
        # These three last until the next press.
        self._remark = Message("drawing.resumed") if kept and not self._is_at_start() else None
        self._save_result: Message | None = None
        self._asks_to_replace = False
        self._checked: object = None
        self._set: dict[str, Any] = {}
        # The start screen tells of a damaged set.
        with suppress(InvalidData):
            kept_set = OwnSet(ruleset, autosave.default_folder()).options()
            self._set = {key: data for key, data in kept_set.items() if key != "board"}
        self._photo_in_view = lru_cache(maxsize=1)(photo.in_view)

    def new_game(self, **options: Any) -> Game:
        data = self.tools.draft.as_data()
        own = {key: options[key] for key in games.data_options() if key != "board" and key in options}
        if errors := check.check_board(data, self._ruleset, self._page.language, **own).errors:
            raise InvalidData(errors[0].text)
        options.setdefault("players", check.trial_players(self._ruleset, Reading(data, self._kit).graph))
        return new_game(self._ruleset, board=data, **options)

    def render(self, ui: Ui) -> Html:
        tools, say = self.tools, ui.say
        draft, ui = tools.draft, ui.within(tools.draft.id)
        tools.field_word = say("drawing.field_word")
        self._check(say)
        jpeg = base64.b64encode(self._photo_in_view(draft.photo, *tools.view)).decode() if draft.photo else ""
        scene = sheet.scene(tools, self._kit, self._report, say)
        is_chosen = tools.chosen is not None and not (draft.corners and tools.tool == "draw")
        side = box(
            "gb-drawing-side",
            warning(say("drawing.cannot_keep", folder=self._drawings.folder, reason=self._keep_error))
            if self._keep_error
            else None,
            warning(say(tools.complaint))
            if tools.complaint
            else div("gb-strong", say(f"drawing.help.{tools.tool}"), role="status"),
            div("gb-drawing-remark", say(self._remark), role="status") if self._remark else None,
            self._button(ui, "finish", tools.finish, "check", "gb-go-on") if len(draft.corners) > 2 else None,
            box("gb-field-form", self._field_form(ui, tools.chosen or "")) if is_chosen else None,
            # An empty page is no mistake yet.
            div("gb-mistakes", self._findings(ui) if draft.fields else None),
            self._file_form(ui),
            self._button(ui, "try", self._try if draft.fields else None, "play", "gb-begin"),
        )
        image = jpeg and tag("img", "", src=f"data:image/jpeg;base64,{jpeg}", alt="")
        canvas = self._page.canvas.render(ui, scene, self._on_board, tools.version)
        return box(
            "gb-drawing",
            box("gb-drawing-tools gb-drawing-row", self._toolbar(ui)),
            div("gb-tracing", ui.part("photo", "gb-photo", image), canvas),
            side,
            div("gb-footnote", say(f"{self._ruleset}.credit")),
        )

    def _toolbar(self, ui: Ui) -> Iterator[Content]:
        tools, say = self.tools, ui.say
        for tool, icon in TOOLS.items():
            is_zoomed = tool == "zoom" and tools.view[1] > 1
            pressed = "true" if is_zoomed or tool == tools.tool else "false"
            label, work = say(f"drawing.tool.{tool}"), self._action(tools.use, tool)
            yield ui.within(is_zoomed).button(label, work, icon=icon, aria_pressed=pressed)
        yield self._button(ui, "undo", tools.undo if tools.can_undo else None, "undo")
        yield ui.upload(say("drawing.photo"), self._action(self._take_photo), "image/*", _MOST_PHOTO_MB)
        if tools.draft.photo:
            yield self._button(
                ui, "turn", lambda: tools.set_photo(photo.turned(tools.draft.photo)), "rotate-right"
            )
        yield ui.upload(say("drawing.open"), self._action(self._open), ".toml,.txt", MAX_FILE_BYTES // 10**6)
        again = None if self._is_at_start() else lambda: self._go_on_to(self._start.as_new())
        yield self._button(ui, "begin_again", again, "file-o")
        yield ui.language_select(self._page.set_language)

    def _field_form(self, ui: Ui, field: str) -> Iterator[Content]:
        """Each control holds its own field, so a late message cannot reach the one that was chosen next."""
        ui, say, kit, tools = ui.within(field), ui.say, self._kit, self.tools
        values, ticks = tools.draft.fields[field], []
        put = partial(self._action, tools.put, field)
        rename = self._typing(lambda name: tools.put(field, "name", " ".join(name.split())))
        yield ui.text(say("drawing.field_name"), values.get("name", ""), rename, most=_MOST_LETTERS)
        for key in kit.keys:
            value = values.get(key.name, "")
            choices = [(say(f"{key.topic}.{choice}"), choice) for choice in key.choices]
            if key.takes == "flag":
                ticks.append(ui.checkbox(say(key.label), bool(value), put(key.name)))
            elif key.takes == "several":
                for label, choice in choices:
                    tick = self._action(tools.tick, field, key.name, choice)
                    ticks.append(ui.checkbox(label, choice in value, tick))
            else:
                none = [] if key.takes == "one" and value else [(say("drawing.none"), "")]
                yield ui.select(say(key.label), none + choices, value, put(key.name))
        if pictures := sorted((say(f"{kit.picture_topic}.{name}"), name) for name in kit.pictures):
            pictures.insert(0, (say("drawing.usual_picture"), ""))
            yield ui.select(say("drawing.picture"), pictures, values.get("picture", ""), put("picture"))
        yield box("gb-drawing-row", ticks, self._button(ui, "delete", partial(tools.delete, field), "trash"))

    def _findings(self, ui: Ui) -> Iterator[Content]:
        say, findings = ui.say, self._report.findings
        if self._has_unread:
            yield self._button(ui, "drop_unread", lambda: self.tools.set_source(self._text(drop_unread=True)))
        for each in findings[:_MOST_FINDINGS]:
            yield div(f"gb-mistake gb-level-{each.level}", each.text, title=say(f"check.level.{each.level}"))
        if len(findings) > _MOST_FINDINGS:
            yield div("gb-quiet", say("drawing.more", number=len(findings) - _MOST_FINDINGS))
        if not findings:
            yield div("gb-mistake gb-level-none", say("check.clean"))

    def _file_form(self, ui: Ui) -> Iterator[Content]:
        tools, say, name = self.tools, ui.say, self._file_name()
        text = partial(ui.text, most=_MOST_LETTERS)
        if self._earlier:
            options = [("…", None), *((_label(kept, say), kept) for kept in self._earlier)]
            resume = self._action(lambda kept: self._go_on_to(self._drawings.load(kept)) if kept else None)
            yield ui.select(say("drawing.earlier"), options, None, resume)
        yield text(say("drawing.board_name"), tools.draft.top["name"], self._typing(tools.name_board))
        yield text(
            say("drawing.file"), tools.draft.file_name, self._typing(tools.name_file), placeholder=name
        )
        yield box(
            "gb-drawing-row",
            self._button(ui, "save", self._save, "save"),
            self._button(ui, "download", self._download, "download"),
            div("gb-drawing-saved", say(self._save_result), role="status") if self._save_result else None,
        )
        if self._asks_to_replace:
            replace = self._button(ui.within(name), "replace", partial(self._save, may_replace=True))
            yield warning(say("drawing.exists", name=name), " ", replace)

    def _button(
        self, ui: Ui, key: str, work: Callable[[], object] | None, icon: str = "", classes: str = ""
    ) -> Html:
        return ui.button(ui.say(f"drawing.{key}"), work and self._action(work), classes, icon)

    def _action(self, work: Callable[..., object], *args: Any) -> Callable[..., None]:
        """The handler of a control: it does the work, and keeps the drawing if that changed it."""

        def act(*more: Any) -> None:
            self.tools.complaint = self._remark = self._save_result = None
            self._asks_to_replace = False
            try:
                work(*args, *more)
            except InvalidData as error:
                self._page.warn(Message("drawing.cannot_open", reason=error))
            if self.tools.draft is not self._kept:
                self._keep()

        return act

    def _typing(self, work: Callable[[str], object]) -> Callable[[str], None]:
        """A text box outlives its view, and must not write in a drawing that was opened since."""
        typed_in = self.tools.draft.id
        return self._action(lambda text: self.tools.draft.id == typed_in and work(text))

    def _on_board(self, event: BoardEvent) -> None:
        if event.kind == "press":
            self._action(self.tools.press)(event.at, event.is_late)
        elif event.kind == "release" and self.tools.held:
            self._action(self.tools.release)(event.at)
        else:
            return
        self._page.redraw()

    def _keep(self) -> None:
        draft = self.tools.draft
        try:
            self._drawings.keep(draft)
        except OSError as error:
            self._keep_error = error
            return
        if draft.id != self._kept.id:
            self._earlier = self._drawings.other_than(draft)
        self._kept, self._keep_error = draft, None

    def _check(self, say: Translator) -> None:
        draft, kit = self.tools.draft, self._kit
        data = draft.as_data()
        if self._checked == (data, draft.source, say):
            return
        self._checked = data, draft.source, say
        reading = Reading(data, kit)
        mistakes = check.mistakes_in(reading, self._ruleset, {**self._set, "board": data})
        # What could not be read stays in the file, where it would stop a game, so it is listed too.
        own = {str(mistake.message) for mistake in reading.mistakes}
        in_file = Reading(tomllib.loads(self._text()), kit).mistakes if draft.source else []
        unread = [mistake for mistake in in_file if str(mistake.message) not in own]
        names = {field: node["name"] for field, node in reading.graph.nodes(data=True)}
        self._report = check.report(unread + mistakes, Translator(say.language, fields=names))
        self._has_unread = bool(unread)

    def _is_at_start(self) -> bool:
        draft = self.tools.draft
        return not (draft.photo or draft.corners) and draft.as_data() == self._start.as_data()

    def _first_draft(self, board: object) -> Draft:
        if board is None:
            return Draft()
        if not isinstance(board, Mapping | nx.Graph):
            path = locate(self._kit.folder, board)
            return self._read(read_bytes(path), path.name)
        reading = Reading(data_of(board, self._kit), self._kit)
        if reading.mistakes:
            self._page.warn(Message("drawing.opened_with_mistakes", first=reading.mistakes[0].message))
        return Draft.of(reading.graph)

    def _read(self, raw: bytes, name: str) -> Draft:
        source = toml_text(raw, name)
        if not (graph := Reading(data_of(tomllib.loads(source), self._kit), self._kit).graph):
            raise InvalidData(Message("drawing.not_a_board", name=name))
        return Draft.of(graph, source)

    def _open(self, raw: bytes, name: str) -> None:
        draft = self._read(raw, name)
        draft.photo = self.tools.draft.photo
        self._go_on_to(draft)

    def _go_on_to(self, draft: Draft, may_discard: bool = False) -> None:
        if self._keep_error and not may_discard:
            offer = "drawing.discard_it", self._action(self._go_on_to, draft, True)
            self._page.warn(Message("drawing.discard"), offer)
            return
        if not (may_discard or self._is_at_start()):
            self._remark = Message("drawing.put_away")
        self._page.warn(None)
        self.tools.open(draft)

    def _take_photo(self, raw: bytes, name: str) -> None:
        self.tools.set_photo(photo.read(raw, name))
        self._page.warn(None)

    def _file_name(self) -> str:
        draft, say = self.tools.draft, Translator(self._page.language)
        name = draft.file_name or field_id(draft.top["name"]) or say("drawing.untitled")
        return name if name.lower().endswith(".toml") else f"{name}.toml"

    def _text(self, drop_unread: bool = False) -> str:
        return as_toml(self.tools.draft.as_data(), self.tools.draft.source, self._kit, drop_unread)

    def _save(self, may_replace: bool = False) -> None:
        """Only a file that still holds what Save last wrote is replaced without asking."""
        name, saved = self._file_name(), self.tools.draft.saved
        content = self._text().encode(errors="replace")
        try:
            path = atomic.as_path(name)
            if path.is_file() and not (may_replace or fingerprint(path.read_bytes()) in saved):
                self._asks_to_replace = True
                return
            atomic.write(path, content)
        except (OSError, InvalidData) as error:
            self._page.warn(Message("drawing.cannot_save", reason=error))
            return
        saved[:] = [fingerprint(content)]
        self._save_result = Message("drawing.saved", path=name)
        self._page.warn(None)
        self._keep()

    def _download(self) -> None:
        self._page.download(re.split(r"[\\/]", self._file_name())[-1], self._text().encode(errors="replace"))

    def _try(self) -> None:
        if not self._report.ok:
            self.tools.complaint = "drawing.mend_first"
            return
        rules = games.find(self._ruleset).rules
        advised = {rule: rules.house_rules[rule][1] for rule in rules.recommended_house_rules}
        game = self.new_game(**self._set, **advised)
        leave = "drawing.back", partial(self._page.show, self)
        navigator = Navigator(self._page, autosave.default_folder() / "trials", leave)
        navigator.begin(game, dict.fromkeys(game.players[1:], "greedy"))


def _label(kept: KeptDrawing, say: Translator) -> str:
    board = kept.content["board"]
    name = board.get("name") or say("drawing.untitled")
    return say("drawing.kept", time=f"{kept.kept_at:%Y-%m-%d %H:%M}", name=name, count=len(board["fields"]))
