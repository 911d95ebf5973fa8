"""`TableReader`: what panels may read of the game at a table, as its viewer is allowed to see it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from grodby_nb.contract.presenter import AutoPlay, Choice, Controls, Overlay, Presenter, Preview, SeatView
from grodby_nb.core.action import ONLOOKER, Action
from grodby_nb.core.notes import Annotation
from grodby_nb.core.text import Translator
from grodby_nb.core.tree import Moment
from grodby_nb.match.correction import CORRECT, last_move
from grodby_nb.match.match import Match
from grodby_nb.match.timeline import Timeline
from grodby_nb.match.visibility import is_sealed, note_for, seat_view
from grodby_nb.table.control.view_state import ViewState
from grodby_nb.table.kit.ui import LastResult


class Hooks(NamedTuple):
    """Where a lesson or a real table has a say in the flow of play."""

    # The key of the text that says why nobody may play now, if that is so.
    stop_reason: Callable[[], str | None] = lambda: None
    # The selection that asks what chance made of an action, if that must be asked first.
    question: Callable[[Any, Action], Any] = lambda state, action: None
    # The form in which an action is recorded.
    entered: Callable[[Action], Action] = lambda action: action
    after_action: Callable[[], None] = lambda: None
    warns: bool = True
    gives_hints: bool = True
    # Whether the bots may state their draws, as a lesson's script does.
    trusts_bots: bool = False


class TableReader:
    """Holds one game's `view` state at one table. Only its subclass `Controller` changes that."""

    def __init__(self, match: Match, presenter: Presenter[Any], hooks: Hooks, view: ViewState) -> None:
        self.match, self.rules, self.tree = match, match.rules, match.tree
        self.presenter, self.hooks = presenter, hooks
        self._view, self._say = view, match.translator(match.language)
        self._timeline = Timeline(match.rules, match.tree)
        self._numbers: dict[Moment, int] = {}
        self._last_played: Moment | None = None
        self._seat_view_of = lru_cache(2)(partial(seat_view, match))
        self._controls: LastResult[Controls] = LastResult()

    @property
    def view(self) -> ViewState:
        return self._view

    @property
    def say(self) -> Translator:
        return self._say

    @property
    def viewer(self) -> str | None:
        return self._view.viewer

    @property
    def note_viewer(self) -> str | None:
        return None if self._view.shows_all_notes else self.viewer

    @property
    def mover(self) -> str | None:
        return self.rules.to_move(self._view.moment.state)

    @property
    def is_game_over(self) -> bool:
        """Of the main line, whichever moment is shown."""
        return bool(self.rules.winners(self.tree.main_line[-1].state))

    @property
    def person_to_move(self) -> str | None:
        """The person who may act now."""
        may_act = self._view.mode.takes_moves and not self.hooks.stop_reason()
        return self.mover if may_act and self.mover not in self._view.bots else None

    @property
    def timeline(self) -> Timeline:
        self._timeline.run_through(self._view.moment)
        return self._timeline

    @property
    def phase_name(self) -> str:
        """Names the view for a control that may be pressed several times running, such as "Buy"."""
        view = self._view
        progress = self.rules.turn_info(view.moment.state)
        return " ".join(map(str, (view.mode.name, *progress, self.mover, bool(view.pending.question))))

    @property
    def view_name(self) -> str:
        """Names the view for every other control that acts on the moment."""
        return f"{self.phase_name} {self.number_of(self._view.moment)} {self.note_viewer}"

    def number_of(self, moment: Moment) -> int:
        """Tells moments apart in a control's name, where their actions might be secret."""
        return self._numbers.setdefault(moment, len(self._numbers))

    def seat_view(self, moment: Moment | None = None) -> SeatView[Any]:
        return self._seat_view_of(moment or self._view.moment, self.viewer, self._say)

    def note(self, moment: Moment | None = None) -> Annotation:
        return note_for(moment or self._view.moment, self.note_viewer, self._say.language)

    def lines_from(self, moment: Moment) -> list[Moment]:
        """What was played from `moment`, but no variation that was tried with more in sight."""
        viewer, last = self.note_viewer, last_move(self.tree.main_line[-1])
        if moment in (last, last.parent) and self._is_end_sealed:
            # Whether it joined a variation would tell what it is.
            return [*filter(None, [moment.following()])]
        return [
            child
            for child in moment.children
            if viewer is None or child is moment.following() or child.tried_by in (ONLOOKER, viewer)
        ]

    @property
    def may_play_on(self) -> bool:
        """Not before a sealed action, since a variation that led to the same one would give it away."""
        return self._view.moment is self.tree.main_line[-1] or not self._is_end_sealed

    @property
    def _is_end_sealed(self) -> bool:
        return self.viewer is not None and is_sealed(
            self.rules, last_move(self.tree.main_line[-1]), self.viewer
        )

    @property
    def has_just_played(self) -> bool:
        return self._view.moment is self._last_played

    def controls(self) -> Controls | None:
        if not self.person_to_move:
            return None
        selection = self._view.pending.selection
        basis = self._view.moment, self.viewer, self._say, selection
        return self._controls.get(basis, lambda: self.presenter.controls(self._acting_view(), selection))

    def overlay(self) -> Overlay | None:
        overlay = None if self._view.pending.is_result_dismissed else self.presenter.overlay(self.seat_view())
        # A question that will never be answered must not stay on the board.
        return None if overlay and not overlay.is_result and self.hooks.stop_reason() else overlay

    def undo_count(self) -> int:
        """How many actions lie between here and a person's last decision."""
        people = self._view.people
        for count, moment in enumerate(self._view.moment.backwards(), start=1):
            before = moment.earlier(1)
            if not people or moment.action.verb == CORRECT:
                return count
            if self.rules.to_move(before.state) in people and not moment.is_automatic:
                # A throw that was answered is no secret any more, so it is made afresh.
                first = last_move(before)
                return count + before.depth - first.depth + 1 if is_sealed(self.rules, first) else count
        return 0

    def foresee(self, field: str) -> Preview | None:
        """What a press on `field` would lead to."""
        choice = Choice() if self._view.panel == "notes" else self._choice_at(field)
        if choice.action and choice.action in self.match.legal_actions(self._view.moment):
            return self.presenter.map_analysis.preview(self.seat_view(), choice.action)
        return choice.preview

    @property
    def is_waiting_to_go_on(self) -> bool:
        """Whether only a result that is being shown keeps the table from going on for a person."""
        return bool(self._unasked() and (overlay := self.overlay()) and overlay.is_result)

    def _unasked(self) -> AutoPlay | Action | None:
        controls = self.controls() if self._view.skips_phases and not self._view.pending.question else None
        routine = controls.routine if controls and self.mover in self._view.preferences.routines else None
        if routine and not self._was_turn_decided_in():
            # Else the game could run on by itself, with the box that stops it out of reach.
            routine = None
        return (controls.automatic or routine) if controls else None

    def _was_turn_decided_in(self) -> bool:
        info, here = self.rules.turn_info, self._view.moment
        decided = next((moment for moment in here.backwards() if not moment.is_automatic), None)
        return bool(decided and info(decided.earlier(1).state).which_turn == info(here.state).which_turn)

    def movers_view(self) -> SeatView[Any]:
        return self._seat_view_of(self._view.moment, self.mover, self._say)

    def _acting_view(self) -> SeatView[Any]:
        """A bookkeeper's questions are about the whole state, and its controls tell no secret."""
        viewer = None if self.viewer is None or self.match.real_table else self.mover
        return self._seat_view_of(self._view.moment, viewer, self._say)

    def _choice_at(self, field: str) -> Choice:
        if not self.person_to_move:
            return Choice()
        pending = self._view.pending
        choice = self.presenter.pick(self._acting_view(), pending.selection, field)
        return choice if pending.dragged in (None, field) else choice.if_dropped or choice
