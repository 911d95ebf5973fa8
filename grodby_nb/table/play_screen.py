"""The table during a game: the board, the timeline and the pages, filled from the host."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from grodby_nb.bots import Player
from grodby_nb.files.autosave import Autosaver
from grodby_nb.game import Game
from grodby_nb.scene import coach, marks, notes
from grodby_nb.scene.layout import layout_of
from grodby_nb.scene.markup import div, icon, join, span
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.scene.shapes import Scene, Shape
from grodby_nb.table import rule_links, saved_games, widgets
from grodby_nb.table.board_view import BoardInput, BoardView
from grodby_nb.table.computer_note import ComputerNote
from grodby_nb.table.frame import Frame
from grodby_nb.table.host import Host
from grodby_nb.table.log import Log
from grodby_nb.table.map_overlay import MapOverlay
from grodby_nb.table.review_run import ReviewRun
from grodby_nb.table.tabs import Tabs
from grodby_nb.table.tabs.charts import ChartsPage
from grodby_nb.table.tabs.files import FilesPage
from grodby_nb.table.tabs.map import MapPage
from grodby_nb.table.tabs.menu import MenuPage
from grodby_nb.table.tabs.notes import NotesPage
from grodby_nb.table.tabs.play import PlayPage
from grodby_nb.table.tabs.rules import RulesPage
from grodby_nb.table.timeline_bar import TimelineBar

_REPLAY_KEYS: dict[str, Any] = {
    "ArrowLeft": ("action", False),
    "ArrowRight": ("action", True),
    "ArrowUp": ("turn", False),
    "ArrowDown": ("turn", True),
}


class PlayScreen:
    def __init__(
        self,
        game: Game,
        bots: Mapping[str, Player],
        language: str,
        frame: Frame,
        resumes: Path | None = None,
    ) -> None:
        clock = frame.clock
        host = self.host = self._new_host(game, bots, language, frame)
        self._frame = frame
        self._saver = Autosaver(host.match, frame.saves, resumes) if frame.saves else None
        self._could_save = True
        # A record that is only watched needs no copy.
        self._as_loaded = self._version if host.match.was_loaded else None
        self._log = Log(host.match.rules, host.presenter)
        self._map = MapOverlay(host)
        board_input = BoardInput(self._press, self._release, self._point, self._key, self._map.lay_over)
        self._board = BoardView(layout_of(host.match.rules.board), clock, board_input)
        self._prompt, self._note = widgets.html("gb-prompt"), widgets.html("gb-note")
        self._toast, self._field = widgets.html("gb-toast"), widgets.html("gb-field")
        self._scene_text, self._log_text = widgets.html(), widgets.html("gb-log")
        self._undo = widgets.button(clock, host.undo, "gb-undo", icon="undo")
        self._go_on = widgets.button(clock, host.dismiss_stage, "gb-go-on")
        self._stage = widgets.box("gb-stage", self._scene_text, self._go_on)
        self._timeline = TimelineBar(host, clock, beside=self._field)
        line = self._timeline.timeline
        self._review, self._computer_note = ReviewRun(host, clock), ComputerNote(host, clock)
        resumable = None if game.variations or game.history else saved_games.offer_of_latest(frame, host.say)
        pages: dict[str, Any] = {
            "play": ("play-circle", partial(PlayPage, host, frame, resumable, self._open_review)),
            "map": ("map", partial(MapPage, host, clock, self._map)),
            "rules": ("question-circle", partial(RulesPage, host, clock, lambda: self._tabs.open("play"))),
            "notes": ("pencil", partial(NotesPage, host, clock, line)),
            "charts": ("line-chart", partial(ChartsPage, host, line, clock, self._review)),
            "files": ("download", partial(FilesPage, host, frame)),
            "menu": ("bars", partial(MenuPage, host, frame)),
        }
        self._tabs: Tabs = Tabs(clock, pages, self._opened_tab)
        board = widgets.box("gb-board", self._board.canvas, self._stage, self._toast, self._map.preview)
        width, height = self._board.layout.size
        board.layout.max_width = f"calc(var(--gb-board-height) * {width / height:.3f})"
        self.widget = widgets.box(
            "gb-play",
            widgets.box("gb-top", self._prompt, self._undo),
            self._tabs.bar,
            widgets.box(
                "gb-right", self._note, self._computer_note.widget, self._map.legend, self._tabs.body
            ),
            widgets.box("gb-left", board, self._timeline.widget),
            self._log_text,
            rule_links.listener(clock, self.show_rule),
        )

    def sleep(self) -> None:
        self._timeline.stop()
        self._review.halt()
        self.host.sleep()

    def close(self) -> None:
        self.sleep()
        self._board.close()
        widgets.close_all([self.widget])

    def refresh(self) -> None:
        """The board goes first, since it is what the eye waits for."""
        host, say = self.host, self.host.say
        sight = host.sight()
        controls = None if self._notes else host.controls(sight)
        self._map.follow(sight, controls, with_legend=self._tabs.name != "map")
        if self._board.show(self._marked_scene(sight, controls)):
            self._frame.clock.give_way()
        self._map.show_words()
        self._show_prompt(sight, controls)
        self._timeline.follow()
        self._tabs.refresh(say, sight, controls)
        self._show_stage(sight)
        self._show_note()
        self._computer_note.refresh()
        self._log_text.value = self._log.html(host.match.here, sight.viewer, say)
        self._undo.description, self._undo.tooltip = say("table.undo"), say("table.undo_tip")
        self._undo.disabled = not host.undo_count()
        self._describe_field(sight)
        widgets.styled(self.widget, "gb-box gb-play gb-watching" if host.watching else "gb-box gb-play")
        self._timeline.refresh()
        self._autosave()

    def _new_host(self, game: Game, bots: Mapping[str, Player], language: str, frame: Frame) -> Host:
        return Host(game, bots, language, frame.clock, self.refresh)

    @property
    def _notes(self) -> NotesPage | None:
        page = self._tabs.page
        return page if isinstance(page, NotesPage) else None

    def show_rule(self, rule: str) -> None:
        """Opens the Rules page at a rule. A refusal stays lit, to be compared with it."""
        self.host.open_rule, self._tabs.name = rule, "rules"
        self.refresh()

    def _open_review(self) -> None:
        self._tabs.open("charts")
        self._review.ask()

    def _opened_tab(self) -> None:
        # With no script to pass on a click, this is the short way from a refusal to its rule.
        self.host.open_rule = self.host.refusal.rule if self.host.refusal else ""
        if self._notes:
            # The moment must hold still while someone writes about it.
            self._timeline.stop()
            self.host.set_paused(True)
        self.host.cancel()

    def _press(self, field: str) -> None:
        if notes_page := self._notes:
            notes_page.press(field)
        elif self.host.watching or self._map.holds_back(field):
            self.host.cancel()
        else:
            self._tabs.name = "play"
            self.host.pick_field(field)

    def _release(self, field: str) -> None:
        if notes_page := self._notes:
            notes_page.release(field)

    def _point(self) -> None:
        self._map.show_words()
        self._describe_field()

    def _key(self, key: str) -> bool:
        if is_step := self.host.watching and not self._notes and key in _REPLAY_KEYS:
            self._timeline.step(*_REPLAY_KEYS[key])
        return is_step

    @property
    def _version(self) -> tuple[int, int]:
        return self.host.match.tree.shape, self.host.match.edits

    def _autosave(self) -> None:
        error = self._saver.save() if self._saver and self._version != self._as_loaded else None
        if error and self._could_save:
            self._frame.warn(self.host.say("files.cannot_save", reason=error.strerror or error))
        self._could_save = error is None

    def _marked_scene(self, sight: Sight[Any], controls: Controls | None) -> Scene:
        scene, layout = self.host.presenter.scene(sight, controls), self._board.layout
        lit: list[Shape] = []
        if controls:
            for field, tone in controls.targets.items():
                lit += marks.target(layout, field, tone)
            self._board.first_field = controls.selected or next(
                iter(controls.targets), self._board.first_field
            )
        if selected := self._notes.arrow_start if self._notes else controls and controls.selected:
            lit += marks.selected(layout, selected)
        if self.host.refusal:
            lit += coach.refusal_marks(layout, self.host.refusal)
        if controls and self.host.tip:
            lit += coach.tip_marks(layout, self.host.tip)
        # The mark of the last action must show on a field that is lit.
        return notes.annotated(scene._replace(marks=(*lit, *scene.marks)), layout, self.host.game.annotation)

    def _show_prompt(self, sight: Sight[Any], controls: Controls | None) -> None:
        host, say = self.host, self.host.say
        seat = host.game.to_move
        if controls:
            text = controls.prompt
        elif host.seating.awaited and not host.watching:
            text = say("table.pass_screen", seat=seat)
        else:
            text = host.presenter.status(sight)
            text = say("table.computer", status=text) if seat in host.seating.bots else text
        look = seat and host.presenter.looks[seat]
        badge = icon(f"marker-{look}") if seat else icon("trophy")
        self._prompt.value = div(f"gb-seat-{look}", badge, span("", text), role="status")
        refused = rule_links.with_link(host.match.rules.name, host.refusal, say) if host.refusal else None
        self._toast.value = div("", refused, role="alert") if refused else ""

    def _show_stage(self, sight: Sight[Any]) -> None:
        host, layout = self.host, self._board.layout
        stage = None if self._notes else host.stage(sight)
        if stage:
            on_left = stage.field is not None and layout.centres[stage.field][0] > layout.size[0] / 2
            place, content = "gb-on-left" if on_left else "gb-on-right", stage.html
        elif (seat := host.seating.awaited) and not host.watching and not self._notes:
            title = div("gb-stage-title", host.say("table.pass_screen", seat=seat))
            place, content = (
                "gb-centred",
                join(icon(f"portrait-{host.presenter.looks[seat]}", classes="gb-portrait"), title),
            )
        else:
            place, content = "gb-hidden", ""
        self._scene_text.value = content
        widgets.styled(self._stage, f"gb-box gb-stage {place}")
        self._go_on.description = host.say("table.hide" if host.watching else "table.go_on")
        widgets.show(self._go_on, stage is not None and (stage.is_result or host.watching))

    def _show_note(self) -> None:
        note = self.host.game.annotation
        self._note.value = join(span("gb-mark", note.mark) if note.mark else None, note.comment)
        widgets.show(self._note, bool(self._note.value) and not self._notes)

    def _describe_field(self, sight: Sight[Any] | None = None) -> None:
        host, field = self.host, self._board.pointed
        text = host.presenter.describe(sight or host.sight(), field) if field else host.say("table.board_tip")
        self._field.value = div("" if field else "gb-quiet", text, data_board_label=host.say("table.board"))
