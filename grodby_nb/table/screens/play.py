"""The play screen: the board, the timeline, the log and the panels, all drawn from one controller."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from grodby_nb.bots import LEVELS
from grodby_nb.contract.presenter import Bookkeeper
from grodby_nb.core import IN_BROWSER
from grodby_nb.core.text import Message
from grodby_nb.draw.markup import Content, Html
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.view_state import ALL_SECRETS
from grodby_nb.table.kit.page import Page, Screen
from grodby_nb.table.kit.ui import Handler, Ui, Work, box, chip
from grodby_nb.table.lessons.maker import LessonMaker
from grodby_nb.table.panels.board import BoardPanel, prompt, reason_to_see_board
from grodby_nb.table.panels.charts import ChartsPanel
from grodby_nb.table.panels.decision import question, right_column
from grodby_nb.table.panels.ending import EndingPanel
from grodby_nb.table.panels.files import Autosave, FilesPanel
from grodby_nb.table.panels.first_tips import FirstTips
from grodby_nb.table.panels.game import always_in_sight, errands, game_panel, secrets_select, variation_banner
from grodby_nb.table.panels.log import LogPanel
from grodby_nb.table.panels.map import legend, map_panel
from grodby_nb.table.panels.notes import NotesPanel, note_beside_board
from grodby_nb.table.panels.review import ReviewPanel, computer_note
from grodby_nb.table.panels.rules import rules_panel
from grodby_nb.table.panels.timeline import TimelinePanel
from grodby_nb.teach.lesson import Lesson

_TABS = {
    "play": "play-circle",
    "map": "map",
    "rules": "question-circle",
    "notes": "pencil",
    "charts": "line-chart",
    "files": "download",
    "menu": "bars",
}


class Exits(NamedTuple):
    """The ways from the play screen to others."""

    new_game: Work
    rematch: Work
    open_record: Callable[[bytes, str], None]
    try_lesson: Callable[[Lesson], None]
    correct: Work | None
    # For a table that is made with a game, as when its cell is run again after a restart.
    resume_latest: tuple[Message, Work] | None
    back: tuple[str, Work] | None


class PlayScreen(Screen):
    """Holds the controller, the autosave, and the panels that remember something between redraws."""

    def __init__(
        self,
        page: Page,
        controller: Controller,
        bookkeeper: Bookkeeper[Any] | None,
        autosave: Autosave | None,
        exits: Exits,
    ) -> None:
        self._page, self.controller, self._exits = page, controller, exits
        self._bookkeeper, self._autosave = bookkeeper, autosave
        self._board, self._log = BoardPanel(page, controller), LogPanel(controller)
        self._timeline = TimelinePanel(controller)
        self._review, charts = ReviewPanel(controller, page.scheduler, page.redraw), ChartsPanel(controller)
        self._tips = FirstTips(controller)
        self._ending = EndingPanel(controller, exits.rematch, self._review.ask, exits.new_game)
        self._panels: dict[str, Callable[[Ui], Content]] = {
            "play": self._game,
            "map": lambda ui: map_panel(ui, controller),
            "rules": lambda ui: rules_panel(ui, controller),
            "notes": NotesPanel(controller).render,
            "charts": lambda ui: (self._review.render(ui), charts.render(ui)),
            "files": FilesPanel(page, controller, autosave, exits.open_record).render,
            "menu": self._menu,
            "lesson_maker": LessonMaker(page, controller, exits.try_lesson).render,
        }

    def enter(self) -> None:
        self.controller.wake()

    def leave(self) -> None:
        self._review.stop()
        self.controller.sleep()
        if self._autosave:
            self._autosave.flush()

    def render(self, ui: Ui) -> Html:
        if IN_BROWSER and self._autosave:
            # There the kernel dies with the tab, so a move is saved before it is shown.
            self._autosave.flush()
        controller = self.controller
        controller.set_language(ui.say.language)
        say, panel, back, board = controller.say, controller.view.panel, self._exits.back, self._board
        tabs = []
        for name, icon in _TABS.items():
            work = partial(controller.open_panel, name)
            is_open = str(name == panel).lower()
            tabs.append(ui.button(say(f"table.tab.{name}"), work, icon=icon, aria_current=is_open))
        controls = controller.controls()
        undo = controller.undo if controller.undo_count() or (controls and controls.back) else None
        # At a real table, a double tap would skip what must be put back for the first.
        undoing = ui.within(controller.view_name, controls and controls.prompt) if self._bookkeeper else ui
        reveal = reason_to_see_board(controller)
        opened = None if panel == "play" else panel
        is_watching = controller.view.mode.is_watching and panel != "notes"
        overlay, note = controller.overlay(), computer_note(ui, controller)
        awaits_button = controller.view.pending.is_result_dismissed and controls and not controls.targets
        has_comment = is_watching and controller.note().comment
        looks = {
            "gb-watching": is_watching,
            "gb-real": self._bookkeeper,
            "gb-page-first": note or has_comment or (overlay and controls) or awaits_button,
        }
        return box(
            " ".join(["gb-play", *filter(looks.get, looks)]),
            box(
                "gb-top",
                back and ui.button(say(back[0]), back[1], icon="arrow-left"),
                prompt(controller),
                undoing.button(say("table.undo"), undo, "gb-undo", "undo", title=say("table.undo_tip")),
                data_reveal=reveal,
            ),
            ui.part("tabs", "gb-box gb-tabs", tabs),
            # In this order, Tab goes straight from the board to the choices.
            box(
                "gb-left gb-with-stage" if overlay and panel != "notes" else "gb-left",
                self._timeline.render(ui, board.field_description()),
                board.render(ui),
                data_reveal=reveal,
            ),
            box(
                right_column(controller),
                question(ui, controller),
                self._resume_offer(ui),
                variation_banner(ui, controller),
                self._tips.render() if panel == "play" else None,
                note_beside_board(ui, controller),
                note,
                None if panel == "map" else legend(controller),
                box(
                    "gb-pages",
                    box(f"gb-{panel}-page", self._panels[panel](ui.within(panel)), data_reveal=opened),
                ),
                self._log.render(ui),
            ),
            self._ending.render(ui),
            always_in_sight(ui, controller),
            data_rules_to=ui.on("rule", Handler(controller.open_rule)),
        )

    def _resume_offer(self, ui: Ui) -> Html | None:
        latest = self._exits.resume_latest
        if latest is None or self._autosave is None or self._autosave.has_begun:
            return None
        return ui.choices([chip(ui.say(latest[0]), latest[1])], "gb-resume")

    def _game(self, ui: Ui) -> Content:
        controller, exits = self.controller, self._exits
        bookkeeper = None if controller.view.mode.is_watching else self._bookkeeper
        to_move = errands(ui, controller, bookkeeper, exits.correct) if bookkeeper else None
        return to_move, game_panel(ui, controller, self._ending.offers())

    def _menu(self, ui: Ui) -> Content:
        controller, say, exits = self.controller, self.controller.say, self._exits
        correct = exits.correct if controller.may_play_on else None

        def seat_select(seat: str) -> Html:
            playing = controller.view.bots.get(seat)
            name = playing and playing.name
            names = dict.fromkeys((None, *LEVELS, name))
            roles = [(say(f"start.role.{each or 'person'}"), each) for each in names]
            return ui.select(say.seat(seat), roles, name, partial(controller.reseat, seat))

        return box(
            "gb-card-box gb-options",
            ui.language_select(self._set_language),
            secrets_select(ui, controller),
            None if self._bookkeeper else map(seat_select, controller.rules.seats),
            correct and ui.button(say("editor.open"), correct, icon="wrench"),
            ui.button(say("maker.open"), self._open_maker, icon="graduation-cap"),
            ui.button(say("table.new_game"), exits.new_game),
        )

    def _set_language(self, language: str) -> None:
        self.controller.match.language = language
        self._page.set_language(language)
        if self._autosave and self._autosave.has_begun:
            self.controller.match.edited()

    def _open_maker(self) -> None:
        def show_all() -> None:
            self.controller.show_secrets(ALL_SECRETS)
            self.controller.open_panel("lesson_maker")

        if self.controller.viewer is None:
            self.controller.open_panel("lesson_maker")
        else:
            self.controller.ask(Message("maker.sure"), (Message("maker.anyway"), show_all))
