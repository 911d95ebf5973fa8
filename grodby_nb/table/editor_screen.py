"""The position editor. It works on a draft, and hands back the one correction that the draft amounts to."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from grodby_nb import rulesets
from grodby_nb.core import correction
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.errors import Refusal
from grodby_nb.core.match import Match
from grodby_nb.scene import marks
from grodby_nb.scene.layout import layout_of
from grodby_nb.scene.markup import Html, div, icon, span
from grodby_nb.scene.presenter import Choice, Sight
from grodby_nb.table import widgets
from grodby_nb.table.board_view import BoardInput, BoardView
from grodby_nb.table.buttons import Buttons
from grodby_nb.table.clock import Clock
from grodby_nb.table.form import Form


class EditorScreen:
    """The draft holds only what `viewer` may see. `apply_text` is the key of the main button's label."""

    def __init__(
        self,
        match: Match,
        viewer: str | None,
        clock: Clock,
        apply_text: str,
        on_apply: Callable[[Action | None], None],
        on_cancel: Callable[[], None],
    ) -> None:
        rules, state = match.rules, match.here.state
        make_editor = rulesets.find(rules.name).editor
        assert make_editor is not None
        self._match = match
        self._editor = make_editor(rules)
        self._presenter = rulesets.presenter_for(rules)
        self._say = match.translator(match.language)
        self._apply_text, self._on_apply = apply_text, on_apply
        self._original = rules.position(state, viewer)
        self._draft = deepcopy(self._original)
        self._earlier_drafts = [deepcopy(self._draft)]
        self._seat = rules.progress(state).turn
        self._brush = self._editor.brushes(self._seat, self._say)[0].name

        handlers = BoardInput(self._paint, lambda field: None, self._describe_field, lambda key: False)
        self._board = BoardView(layout_of(rules.board), clock, handlers)
        self._prompt, self._problem = widgets.html("gb-prompt"), widgets.html("gb-toast")
        self._field = widgets.html("gb-field")
        self._seats, self._brushes = Buttons(clock), Buttons(clock)
        self._brushes.widget.add_class("gb-brushes")
        self._form = Form(clock, self._draft, self._edited)
        self._undo = widgets.button(clock, self._take_back, icon="undo")
        self._cancel = widgets.button(clock, on_cancel)
        self._apply = widgets.button(clock, self._finish, "gb-apply", icon="check")
        board = widgets.box("gb-board", self._board.canvas, self._problem)
        width, height = self._board.layout.size
        board.layout.max_width = f"calc(var(--gb-board-height) * {width / height:.3f})"
        self.widget = widgets.box(
            "gb-editor",
            widgets.box("gb-top", self._prompt, self._undo),
            widgets.box("gb-verdicts", self._cancel, self._apply),
            widgets.box("gb-left", board, self._field),
            widgets.box("gb-right gb-card-box", self._seats.widget, self._brushes.widget, self._form.widget),
        )

    def refresh(self, language: str) -> None:
        self._say = self._match.translator(language)
        self._show()

    def close(self) -> None:
        self._board.close()
        self._form.close()
        widgets.close_all([self.widget])

    def _show(self) -> None:
        say, seat, problem = self._say, self._seat, self._refusal()
        scene = self._presenter.scene(self._sight())
        faults = problem.fields if problem else ()
        lit = [shape for field in faults for shape in marks.problem(self._board.layout, field)]
        self._board.show(scene.marked(lit))
        self._problem.value = div("", str(problem), role="alert") if problem else ""
        brushes = self._editor.brushes(seat, say)
        brush = next(each for each in brushes if each.name == self._brush)
        self._prompt.value = div(
            f"gb-seat-{self._presenter.looks[seat]}",
            Html(brush.picture),
            span("", brush.prompt),
            role="status",
        )
        self._seats.show(
            [
                (
                    _chip(say.seat(each), icon(f"marker-{self._presenter.looks[each]}"), each == seat),
                    partial(self._take, each, brush.name),
                )
                for each in self._match.rules.seats
            ]
        )
        self._brushes.show(
            [
                (_chip(each.label, each.picture, each is brush), partial(self._take, seat, each.name))
                for each in brushes
            ]
        )
        self._form.show(self._editor.form(self._draft, seat, say), say)
        self._undo.description, self._undo.disabled = say("table.undo"), len(self._earlier_drafts) < 2
        self._cancel.description = say("editor.cancel")
        self._apply.description, self._apply.disabled = say(self._apply_text), problem is not None
        self._describe_field()

    def _sight(self) -> Sight[Any]:
        return Sight(self._say, None, self._editor.sketch(self._draft), None, None, ())

    def _describe_field(self) -> None:
        field, say = self._board.pointed, self._say
        text = self._presenter.describe(self._sight(), field) if field else say("editor.tip")
        self._field.value = div("" if field else "gb-quiet", text, data_board_label=say("table.board"))

    def _take(self, seat: str, brush: str) -> None:
        self._seat, self._brush = seat, brush
        self._show()

    def _paint(self, field: str) -> None:
        self._editor.paint(self._draft, self._seat, self._brush, field)
        self._edited()

    def _edited(self) -> None:
        self._earlier_drafts.append(deepcopy(self._draft))
        self._show()

    def _take_back(self) -> None:
        if len(self._earlier_drafts) > 1:
            self._earlier_drafts.pop()
            self._draft.clear()
            self._draft.update(deepcopy(self._earlier_drafts[-1]))
        self._show()

    def _refusal(self) -> Refusal | None:
        match, action = self._match, correction.between(self._original, self._draft)
        try:
            if action:
                match.step(match.here, action)
        except Objection as objection:
            return match.refusal(objection, self._say)
        return None

    def _finish(self) -> None:
        if self._refusal():
            self._show()
        else:
            self._on_apply(correction.between(self._original, self._draft))


def _chip(label: str, picture: str, is_chosen: bool) -> Choice:
    return Choice(label, look="chosen" if is_chosen else "chip", picture=picture)
