"""A moment's note, and the Notes panel. While that is open, the board is drawn on instead of played on."""

from functools import partial

from grodby_nb.core.notes import MARKS, MAX_COMMENT, PARTS
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment
from grodby_nb.draw.markup import Content, Html, div, span
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.ui import LastResult, Offer, Ui, Work, box, chip
from grodby_nb.table.panels.game import line_buttons, name_of_move
from grodby_nb.table.panels.timeline import BRANCH_SIGN, key_moments, line_basis


def note_beside_board(ui: Ui, controller: Controller) -> Html | None:
    note, say = controller.note(), controller.say
    if controller.view.moment.annotation and not note:
        show = ui.within(controller.view_name).button(say("notes.show_hidden"), controller.show_all_notes)
        return box("gb-hidden-note", div("", say("notes.hidden")), show)
    if controller.view.panel == "notes" or not (note.mark or note.comment):
        return None
    return div("gb-note", note.mark and span("gb-mark", note.mark), note.comment, role="alert")


class NotesPanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._places: LastResult[list[tuple[str, Moment | None]]] = LastResult()

    def render(self, ui: Ui) -> Content:
        controller, say, here = self._controller, self._controller.say, self._controller.view.moment
        once = ui.within(controller.view_name)
        is_hidden = here.annotation and not controller.note()
        deletions: dict[str, Work] = {}
        if not controller.tree.on_main_line(here) and (start := here.branch_start()):
            deletions["notes.delete"] = partial(controller.match.remove, start)
        deletions["notes.clear_all"] = partial(controller.match.clear_annotations, True)
        editor = None if is_hidden else box("gb-card-box", self._editor(once))
        buttons = [line_buttons(once, controller, controller.lines_from(here))]
        buttons += [once.choice(*self._deletion(*each)) for each in deletions.items()]
        places = self._places.get(line_basis(controller), self._list_places)
        jump = ui.select(say("notes.jump"), places, None, self._jump, "gb-unlabelled")
        title = div("gb-strong", say("notes.variations"))
        return editor, box("gb-card-box gb-lines", title, box("gb-choices", buttons), jump)

    def _deletion(self, key: str, work: Work) -> Offer:
        ask = partial(self._controller.ask, Message("notes.sure"), (Message(key), work))
        return chip(self._controller.say(key), ask)

    def _jump(self, moment: Moment | None) -> None:
        if moment:
            self._controller.jump_to(moment)

    def _editor(self, ui: Ui) -> Content:
        controller, say = self._controller, self._controller.say
        note, write, tool = controller.note(), controller.note_writer(), controller.view.preferences.note_tool
        marks = [
            chip(mark, partial(write, mark=None if mark == note.mark else mark), mark == note.mark)
            for mark in MARKS
        ]
        offers = [
            chip(say(f"notes.tool.{each}"), partial(controller.prefer, note_tool=each), each == tool)
            for each in ("arrows", "highlights")
        ]
        drawn: list[tuple[str, object, str]] = [
            *(("arrows", arrow, " → ".join(map(say.field, arrow))) for arrow in note.arrows),
            *(("highlights", field, say.field(field)) for field in note.highlights),
        ]
        for part, item, name in drawn:
            offers.append(chip(f"✕ {name}", partial(controller.toggle_drawing, part, item)))
        if note:
            offers.append(self._deletion("notes.clear_here", partial(write, **dict.fromkeys(PARTS))))
        return (
            ui.text(
                say("notes.comment"),
                note.comment,
                lambda text: write(comment=text),
                most=MAX_COMMENT,
                rows=3,
                classes="gb-unlabelled",
                placeholder=say("notes.write"),
            ),
            ui.within(note.mark).choices(marks),
            div("gb-hint", say(f"notes.how.{'arrow_end' if controller.view.pending.arrow_start else tool}")),
            ui.choices(offers),
        )

    def _list_places(self) -> list[tuple[str, Moment | None]]:
        """The key moments of this line, and the start of every variation that may be seen."""
        controller, say = self._controller, self._controller.say

        def place(sign: str, moment: Moment, text: str) -> tuple[str, Moment]:
            when = controller.presenter.round_name(moment.earlier(1).state, say)
            return f"{sign} {when} ({moment.depth}): {text[:60]}", moment

        reached, starts = [controller.tree.root], []
        for moment in reached:
            reached += (lines := controller.lines_from(moment))
            starts += [line for line in lines if line is not moment.following()]
        places: list[tuple[str, Moment | None]] = [(say("notes.jump"), None)]
        for moment, sign, text_key in key_moments(controller):
            places.append(place(sign, moment, controller.note(moment).comment or say(text_key)))
        return places + [place(BRANCH_SIGN, start, name_of_move(controller, start)) for start in starts]
