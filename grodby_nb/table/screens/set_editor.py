"""Where an owner of a printed game picks its board and types in its other data."""

from contextlib import suppress
from functools import partial
from typing import Any

from grodby_nb import games
from grodby_nb.core.data_files import is_ours, our_names, parse_toml
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.draw.markup import Html, div
from grodby_nb.draw.painters import svg
from grodby_nb.files import own_set
from grodby_nb.files.boards.check import format_of
from grodby_nb.files.boards.reading import data_of
from grodby_nb.files.own_set import OwnSet, rules_with
from grodby_nb.game import new_game
from grodby_nb.match import visibility
from grodby_nb.table.kit.form import form
from grodby_nb.table.kit.page import Page, Screen
from grodby_nb.table.kit.ui import LastResult, Ui, Work, box, warning
from grodby_nb.table.panels.files import MOST_UPLOAD_MB

_MOST_TOLD = 3
_PICTURE_WIDTH = 640


class SetEditor(Screen):
    """Begins with the options `data`. Nothing changes until the set is saved."""

    def __init__(self, page: Page, own: OwnSet, data: dict[str, Any], back: Work) -> None:
        self._page, self._own, self._back = page, own, back
        self._ruleset = ruleset = own.ruleset
        self._format, self._form = format_of(ruleset), games.find(ruleset).set_form
        self._rules = rules_with(ruleset, data)
        self._board = data.get("board")
        self._boards: list[tuple[str | Message, Any]] = [(Message("own_set.our_board"), None)]
        for name in our_names(self._format.folder):
            if (rules := rules_with(ruleset, {"board": name})).chosen_data() or name == self._board:
                self._boards.append((rules.board.graph.name, name))
        if self._board is not None:
            if is_ours(self._format.folder, self._board):
                self._board = self._rules.chosen_data().get("board")
            else:
                self._add_board(data_of(self._board, self._format))
        self._draft = self._form.draft(self._rules) if self._form else {}
        self._before = self._options()
        self._problems: list[Message | InvalidData] = []
        self._doubted: dict[str, Any] | None = None
        self._picture: LastResult[Html] = LastResult()

    def render(self, ui: Ui) -> Html:
        say = ui.say

        def save_or_cancel() -> list[Html]:
            label = say("own_set.save_anyway" if self._doubted else "own_set.save")
            return [ui.button(label, self._save, "gb-go-on"), ui.button(say("editor.cancel"), self._cancel)]

        boards = [(say(name) if isinstance(name, Message) else name, board) for name, board in self._boards]
        sections = [
            box(
                f"gb-set-part gb-set-{section.name}",
                div("gb-strong", section.title, role="heading", aria_level="2"),
                div("gb-quiet", section.hint),
                form(ui, section.rows, self._draft, partial(setattr, self, "_doubted", None)),
            )
            for section in (self._form.sections(self._draft, say) if self._form else ())
        ]
        board = box(
            "gb-set-part",
            ui.select(say("own_set.board"), boards, self._board, partial(setattr, self, "_board")),
            ui.part(
                "set board", "gb-set-picture", self._picture.get((self._board, say.language), self._draw)
            ),
            ui.upload(say("own_set.upload"), self._open_board, ".toml", MOST_UPLOAD_MB),
            div("gb-quiet", say("own_set.draw")),
        )
        return box(
            "gb-start gb-own-set",
            box(
                "gb-start-top",
                div("gb-game-name", say(f"{self._ruleset}.own_set")),
                save_or_cancel(),
                ui.language_select(self._page.set_language),
            ),
            div("", say("own_set.about")),
            box("gb-set-parts", box("gb-set-first", sections[:1]), box("gb-set-rest", sections[1:], board)),
            box("gb-start-row", save_or_cancel(), ui.button(say("own_set.ours"), self._use_ours)),
            warning(" ".join(map(say, self._problems[:_MOST_TOLD]))) if self._problems else None,
            div("gb-footnote", games.presenter_for(self._rules).credit(say)),
        )

    def _draw(self) -> Html:
        options = {} if self._board is None else {"board": self._board}
        game = new_game(self._ruleset, rules_with(self._ruleset, options).seats, seed=0, **options)
        match, say = game.match, game.match.translator(self._page.language)
        scene = games.presenter_for(match.rules).scene(visibility.seat_view(match, match.here, None, say))
        return Html(svg.picture(scene, say("own_set.board"), _PICTURE_WIDTH))

    def _add_board(self, board: Any) -> None:
        name = rules_with(self._ruleset, {"board": board}).board.graph.name
        self._boards = [each for each in self._boards if each[1] != board]
        self._boards.append((Message("own_set.your_board", name=name), board))
        self._board = board

    def _open_board(self, raw: bytes, name: str) -> None:
        self._problems, self._doubted = [], None
        try:
            self._add_board(parse_toml(raw, name))
        except InvalidData as error:
            self._problems = [Message("own_set.bad_board", file=name, reason=error)]

    def _options(self) -> dict[str, Any]:
        """What was left as ours is left out, and so follows our later editions."""
        options = {} if self._board is None else {"board": self._board}
        if self._form:
            ours = self._form.options(self._form.draft(rules_with(self._ruleset, {})))
            options |= {key: v for key, v in self._form.options(self._draft).items() if v != ours[key]}
        return options

    def _cancel(self) -> None:
        try:
            has_changes = self._options() != self._before
        except InvalidData:
            has_changes = True
        self._page.cancel_editing(self._back, has_changes)

    def _save(self) -> None:
        try:
            options = self._options()
            doubts = own_set.doubts(self._ruleset, options)
        except InvalidData as error:
            self._problems, self._doubted = [error], None
            return
        # True prices may not suit our board, so the owner has the last word.
        if doubts and options != self._doubted:
            self._problems, self._doubted = [*doubts], options
        else:
            self._keep(options, "own_set.saved")

    def _use_ours(self) -> None:
        # What was only given, or came with the last game, must not come back as the remembered set.
        given, self._own.given, kept = self._own.given, {}, {}
        with suppress(InvalidData):
            kept = self._own.options()
        given = given if self._own.is_saved else dict(self._before)
        self._keep({}, "own_set.ours_again", ("table.undo", partial(self._undo, kept, given)))

    def _undo(self, kept: dict[str, Any], given: dict[str, Any]) -> None:
        self._keep(kept, None)
        self._own.given |= given
        self._page.show(self)

    def _keep(self, options: dict[str, Any], told: str | None, offer: tuple[str, Work] | None = None) -> None:
        try:
            self._own.keep(options)
        except OSError as error:
            self._page.warn(Message("own_set.not_saved", file=str(self._own.path), reason=error), offer)
        else:
            self._page.warn(Message(told) if told else None, offer)
        self._back()
