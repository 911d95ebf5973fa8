"""The position editor. It works on a draft, and hands back the one correction that the draft amounts to."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from grodby_nb import games
from grodby_nb.contract.presenter import Choice, SeatView
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.errors import Refusal
from grodby_nb.core.text import Translator
from grodby_nb.draw import marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.markup import Html, div, icon, span
from grodby_nb.match import correction
from grodby_nb.match.match import Match
from grodby_nb.table.board.pointer import FieldPointer
from grodby_nb.table.kit.form import form
from grodby_nb.table.kit.page import Page, Screen
from grodby_nb.table.kit.ui import Offer, Ui, Work, box


class PositionEditor(Screen):
    """The draft holds only what `viewer` may see. `apply_text` is the key of the main button's label."""

    def __init__(
        self,
        page: Page,
        match: Match,
        viewer: str | None,
        apply_text: str,
        apply: Callable[[Action | None], None],
        cancel: Work,
    ) -> None:
        rules, state = match.rules, match.here.state
        make_editor = games.find(rules.name).editor
        assert make_editor is not None
        self._match, self._apply_text, self._apply, self._cancel = match, apply_text, apply, cancel
        self._editor, self._presenter = make_editor(rules), games.presenter_for(rules)
        self._page, self._moment = page, match.here
        self._draft = rules.position(state, viewer)
        self._drafts = [deepcopy(self._draft)]
        self._seat = rules.turn_info(state).turn
        self._brush = self._editor.brushes(self._seat, match.translator(page.language))[0].name
        self._pointer = FieldPointer(page, layout_of(rules.board), self._paint)

    def render(self, ui: Ui) -> Html:
        say, seat, looks = self._match.translator(ui.say.language), self._seat, self._presenter.looks
        change = correction.between(self._drafts[0], self._draft)
        problem = self._refusal(change, say)
        seat_view: SeatView[Any] = SeatView(say, None, self._editor.sketch(self._draft), None, None, ())
        at_fault = problem.fields if problem else ()
        faults = [shape for field in at_fault for shape in marks.problem(self._pointer.layout, field)]
        brushes = self._editor.brushes(seat, say)
        brush = next(each for each in brushes if each.name == self._brush)
        seats = [
            self._chip(say.seat(each), icon(f"marker-{looks[each]}"), each, brush.name)
            for each in self._match.rules.seats
        ]
        tools = [self._chip(each.label, each.picture, seat, each.name) for each in brushes]
        prompt = div(
            f"gb-status gb-seat-{looks[seat]}", Html(brush.picture), span("", brush.prompt), role="status"
        )
        undo = ui.button(say("table.undo"), self._take_back if len(self._drafts) > 1 else None, icon="undo")
        cancel = ui.button(
            say("editor.cancel"), partial(self._page.cancel_editing, self._cancel, bool(change))
        )
        apply = None if problem else partial(self._finish, change)
        scene = self._presenter.scene(seat_view).marked(faults)
        toast = div("gb-toast", str(problem), role="alert") if problem else None
        return box(
            "gb-editor",
            box("gb-top", div("gb-prompt", prompt), undo),
            box("gb-verdicts", cancel, ui.button(say(self._apply_text), apply, "gb-apply", "check")),
            box(
                "gb-left",
                self._pointer.render(ui, scene, version=len(self._drafts)),
                toast,
                self._pointer.description(partial(self._presenter.describe, seat_view), say("editor.tip")),
            ),
            box(
                "gb-right gb-card-box",
                ui.choices(seats),
                ui.choices(tools, "gb-brushes"),
                form(ui.within(seat), self._editor.form(self._draft, seat, say), self._draft, self._edited),
            ),
        )

    def _finish(self, change: Action | None) -> None:
        self._page.warn(None)
        self._apply(change)

    def _chip(self, label: str, picture: str, seat: str, brush: str) -> Offer:
        def take() -> None:
            self._seat, self._brush = seat, brush

        is_chosen = (seat, brush) == (self._seat, self._brush)
        return Choice(label, look="chosen" if is_chosen else "chip", picture=picture), take

    def _paint(self, field: str) -> None:
        self._editor.paint(self._draft, self._seat, self._brush, field)
        if self._draft != self._drafts[-1]:
            self._edited()

    def _edited(self) -> None:
        self._drafts.append(deepcopy(self._draft))

    def _take_back(self) -> None:
        self._drafts.pop()
        self._draft = deepcopy(self._drafts[-1])

    def _refusal(self, change: Action | None, say: Translator) -> Refusal | None:
        try:
            if change:
                self._match.step(self._moment, change)
        except Objection as objection:
            return self._match.refusal(objection, say)
        return None
