"""`Controller`: all that a person or a bot does at a table goes through it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Literal

from grodby_nb.contract.presenter import AutoPlay, Choice, Presenter
from grodby_nb.core.action import ONLOOKER, Action
from grodby_nb.core.errors import Refusal
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment
from grodby_nb.match.match import Change, Match
from grodby_nb.match.timeline import Unit
from grodby_nb.table.control.bots import OWN_BOT, PACES, BotRunner, SeatedBot, seated, seconds_on_screen
from grodby_nb.table.control.reader import Hooks, TableReader
from grodby_nb.table.control.view_state import (
    ALL_SECRETS,
    OWN_SECRETS,
    Cause,
    Mode,
    Question,
    Trial,
    ViewState,
    next_view,
)
from grodby_nb.table.kit.page import Page
from grodby_nb.table.kit.scheduler import Timer

# The moment must hold still while someone writes about it.
_PANELS_THAT_HOLD_BOTS = ("notes", "lesson_maker")
_SECONDS_TO_READ_A_LETTER = 0.05
_SECONDS_AFTER_CONTINUE = 0.2


def _run_of(choice: Choice) -> AutoPlay:
    steps = iter(choice.steps)

    def next_action(state: Any) -> Action | None:
        useful = (step for step in steps if not choice.skips(state, step))
        return next(useful, None) or (choice.auto_play(state) if choice.auto_play else None)

    return next_action


class Controller(TableReader):
    """Changes what `TableReader` reads, and asks for a redraw each time. It holds the bots' runner too."""

    def __init__(
        self,
        page: Page,
        match: Match,
        presenter: Presenter[Any],
        bots: Mapping[str, SeatedBot],
        hooks: Hooks,
        shown: str,
        replay: bool = False,
    ) -> None:
        view = ViewState(match.here, match.rules.seats, bots, Mode.REPLAY if replay else Mode.PLAYING, shown)
        super().__init__(match, presenter, hooks, view)
        self._redraw, self._playback = page.redraw, Timer(page.scheduler)
        self._runner = BotRunner(match, page.scheduler, hooks.trusts_bots)
        self._is_awake = self._is_own_change = False

    @property
    def runs_bots(self) -> bool:
        return self._runner.is_in_charge and not self._view.bots_are_paused

    @property
    def is_computer_playing(self) -> bool:
        return self._runner.is_busy

    # Coming and going

    def wake(self, takes_charge: bool = False) -> None:
        """Follows the game. With `takes_charge`, its bots play in place of another table's."""
        self._is_awake = True
        self.match.follow(self)
        if takes_charge:
            self._runner.take_charge()
        if self.match.here is self._view.moment:
            self._settle("setting")
        else:
            self._settle("play", auto_plays={})

    def sleep(self) -> None:
        self._is_awake = False
        self.match.unfollow(self)
        self._runner.give_up_charge()
        self._update(is_playing_back=False)

    def match_changed(self, change: Change) -> None:
        """A cell or another table has changed the game."""
        if self._is_own_change:
            return
        if change == "edit":
            self._settle("setting")
        else:
            self._end_trial()
            self._settle(change, auto_plays={}, skips_phases=False, bots_are_paused=change == "seek")

    def set_language(self, language: str) -> None:
        if language != self._say.language:
            self._say = self.match.translator(language)
            self.cancel()

    # Playing

    def choose(self, choice: Choice, is_confirmed: bool = False) -> None:
        seat, action, state = self.person_to_move, choice.action, self._view.moment.state
        warns = self.hooks.warns and not is_confirmed
        self.cancel()
        if seat is None:
            self._pend(refusal=Refusal("turn", self._why_wait()))
        elif action and (refusal := self._refusal(action)):
            self._pend(refusal=refusal)
        elif action and (asked := self.hooks.question(state, action)):
            self.select(asked)
        elif action and warns and (text := self.presenter.warning(self._acting_view(), action)):
            self.ask(text, (Message("table.confirm"), partial(self.choose, choice, is_confirmed=True)))
        elif action:
            self._play(action, skips_phases=True)
        elif first := (run := _run_of(choice))(self.rules.mask(state, seat)):
            self._play(first, skips_phases=True, auto_plays={**self._view.auto_plays, seat: run})
        else:
            self.select(choice.select)
            self.dismiss_result()

    def press_field(self, field: str) -> None:
        """On a piece that can be dragged, only the release tells whether this is a tap."""
        controls, before = self.controls(), self._view.pending.selection
        if controls and field in controls.draggable and self._view.panel != "notes":
            self._pend(dragged=field, selection=controls.draggable[field], selection_before_drag=before)
        else:
            self.tap_field(field)

    def tap_field(self, field: str) -> None:
        if self._view.pending.dragged:
            # No release comes from outside the board.
            self._pend(dragged=None)
        view, choice = self._view, self._choice_at(field)
        foreseen = self.foresee(field) if view.preferences.previews_first else choice.preview
        if view.panel == "notes":
            self._draw_on(field)
        elif view.mode.is_watching:
            self.cancel()
        elif foreseen and field != view.pending.previewed:
            self.cancel()
            self._pend(previewed=field)
        else:
            self._update(panel="play")
            self.choose(choice)

    def release_field(self, field: str) -> None:
        pending = self._view.pending
        if pending.arrow_start not in (None, field):
            self._draw_on(field)
        elif pending.dragged == field:
            self._pend(selection=pending.selection_before_drag)
            self.tap_field(field)
        elif pending.dragged:
            self._update(panel="play")
            self.choose(self._choice_at(field))

    def set_routine(self, is_on: bool) -> None:
        if seat := self.person_to_move:
            routines = self._view.preferences.routines
            self.prefer(routines=routines | {seat} if is_on else routines - {seat})
            # This first time is the person's own decision, which Undo takes back.
            if is_on and (controls := self.controls()) and controls.routine:
                self.choose(Choice(auto_play=controls.routine))

    def select(self, selection: Any) -> None:
        self._pend(selection=selection)

    def correct(self, correction: Action) -> None:
        # The phase that the correction names must not be skipped before anyone has seen it.
        self._play(correction, cause="play_on", auto_plays={}, skips_phases=False)
        self.select(None)

    def undo(self) -> None:
        count, left = self.undo_count(), self._view.moment
        if (controls := self.controls()) and controls.back:
            self.choose(controls.back)
        elif count and self._view.mode.is_watching:
            self.seek(left.earlier(count))
        elif count:
            if self._view.trial and self.tree.on_main_line(left):
                self._change_match(self.match.seek, left.earlier(count))
            else:
                # What is kept of the main line was played in everyone's sight.
                for moment in islice(left.backwards(), count if left is self.tree.main_line[-1] else 0):
                    moment.tried_by = ONLOOKER
                self._change_match(self.match.undo, count)
            self._settle("play", auto_plays={}, skips_phases=False, bots_are_paused=not self._view.people)
            self._pend(undone=left)
            self.dismiss_result()

    def dismiss_result(self) -> None:
        overlay = self.overlay()
        if overlay and (overlay.is_result or self._view.mode.is_watching):
            self._pend(is_result_dismissed=True)
            self._go_on()

    def ask(self, text: Message | str, *answers: tuple[Message, Callable[[], object]]) -> None:
        self._set_question(Question(text, answers))

    def answer(self, work: Callable[[], object]) -> None:
        self.cancel()
        work()

    def cancel(self) -> None:
        self._pend(refusal=None, help=None, hint=None, previewed=None, dragged=None, arrow_start=None)
        if self._view.pending.question:
            self._set_question(None)

    def _set_question(self, question: Question | None) -> None:
        """Bots and the playback wait for the answer, since their next action would take the question away."""
        self._pend(question=question)
        if not self.person_to_move:
            self._go_on()

    def ask_for_help(self, kind: Literal["options", "hint"] | None) -> None:
        self.cancel()
        self._pend(help=kind)
        if kind == "hint" and self.hooks.gives_hints and self.person_to_move:
            action = self.match.hint(self._view.moment)
            if tip := self.presenter.coach.tip(self.movers_view(), action):
                self._pend(hint=(action, tip), selection=tip.select or self._view.pending.selection)

    # Seats and secrets

    def take_screen(self) -> None:
        if self._view.mode is Mode.HANDOVER:
            self.cancel()
            shown = self.mover if len(self._view.people) > 1 else OWN_SECRETS
            self._share_variation()
            # What Undo has just taken back must not be played again unasked.
            skips = not self._view.pending.undone
            self._settle("setting", shown=shown, shows_all_notes=False, skips_phases=skips)

    def show_secrets(self, shown: str, until_play: bool = False) -> None:
        self.cancel()
        self._settle("setting", shown=shown, shows_all_notes=False, is_shown_until_play=until_play)
        hidden = [m for m in self._view.moment.backwards() if m not in self.lines_from(m.earlier(1))]
        if hidden:
            self.seek(hidden[-1].earlier(1))

    def show_all_notes(self) -> None:
        self._update(shows_all_notes=True)

    def reseat(self, seat: str, name: str | None) -> None:
        """Gives a seat to a bot, or with None to a person. That alone shows no new secret."""
        if name == OWN_BOT:
            return
        others = {other: playing for other, playing in self._view.bots.items() if other != seat}
        viewer, had_people = self.viewer, bool(self._view.people)
        self._update(bots=others | seated(self.match, {seat: name} if name else {}))
        if name and seat == viewer:
            # The hand is the computer's now.
            viewer = ONLOOKER
            self._update(shown=OWN_SECRETS)
        if viewer is None and self._view.people and not had_people:
            # All was open only because no person played.
            self._update(shown=OWN_SECRETS)
        self._keep_bots()
        is_wider = viewer is not None and self.viewer not in (viewer, ONLOOKER)
        self._settle("setting", shown=viewer if is_wider else self._view.shown)
        if self._view.mode is Mode.HANDOVER and len(self._view.people) > 1:
            # The screen is passed to the newcomer with no hand open.
            self._settle("setting", shown=OWN_SECRETS, shows_all_notes=False)

    def pause_bots(self, are_paused: bool) -> None:
        self._runner.take_charge()
        self._settle("setting", bots_are_paused=are_paused)

    def hurry(self) -> None:
        self._settle("setting", is_hurried=True)

    def play_on(self, as_seat: str | None = None) -> None:
        """Stops watching. With `as_seat`, the computer takes the other seats."""
        view = self._view
        if view.moment is not self.tree.main_line[-1] and not view.trial:
            must_close = len(view.people) > 1 and view.shown != ALL_SECRETS
            shown = OWN_SECRETS if must_close else view.shown
            self._update(trial=Trial(view.bots, shown, view.mode is Mode.REPLAY))
        if as_seat:
            bots = seated(self.match, {seat: "greedy" for seat in view.seats if seat != as_seat})
            self._update(bots=bots, shown=OWN_SECRETS, shows_all_notes=False)
            self._keep_bots()
        if self._view.bots:
            self._runner.take_charge()
        self.cancel()
        self._settle("play_on", skips_phases=True, bots_are_paused=False, is_playing_back=False)

    # Moving through the game

    def seek(self, moment: Moment, is_playing_back: bool = False) -> None:
        if moment is self.tree.main_line[-1]:
            self._end_trial()
        self._change_match(self.match.seek, moment)
        self._settle("seek", auto_plays={}, skips_phases=False, is_playing_back=is_playing_back)

    def jump_to(self, moment: Moment) -> None:
        self.seek(moment)
        self._pend(jumps=self._view.pending.jumps + 1)

    def leave_trial(self, moment: Moment) -> None:
        self._end_trial()
        self.seek(moment)

    def seek_to(self, actions: int) -> None:
        moments = self.timeline.moments
        self.seek(moments[min(max(actions, 0), len(moments) - 1)])

    def step(self, unit: Unit, forward: bool) -> None:
        self.seek_to(self.timeline.step(self._view.moment.depth, unit, forward))

    def set_playback(self, is_on: bool) -> None:
        if is_on:
            if self._view.panel in _PANELS_THAT_HOLD_BOTS:
                self._update(panel="play")
            following = self._view.moment.following() or self.tree.root
            self.seek(following, is_playing_back=following.following() is not None)
        else:
            self._settle("setting", is_playing_back=False)

    def promote(self) -> None:
        line = list(self.tree.main_line)
        self._change_match(self.match.promote, self._view.moment)
        if displaced := next((each for each in line if not self.tree.on_main_line(each)), None):
            displaced.tried_by = ONLOOKER
        if self._view.trial:
            self._update(trial=None)
            self._keep_bots()
        self._settle("setting")

    # Panels and notes

    def open_panel(self, panel: str) -> None:
        refusal = self._view.pending.refusal
        self.cancel()
        self.prefer(rule=refusal.rule if refusal else "")
        is_playing_back = self._view.is_playing_back and panel not in _PANELS_THAT_HOLD_BOTS
        self._settle("setting", panel=panel, is_playing_back=is_playing_back)

    def open_rule(self, rule: str) -> None:
        """A refusal stays lit, to be compared with its rule."""
        self.prefer(rule=rule)
        self._settle("setting", panel="rules")

    def prefer(self, **preferences: Any) -> None:
        self._update(preferences=self._view.preferences._replace(**preferences))
        self._pend(arrow_start=None)

    def note_writer(self) -> Callable[..., None]:
        """Writes on this moment, with what is in sight now, wherever the table is when it is called."""
        moment, viewer = self._view.moment, self.note_viewer

        def write(**parts: Any) -> None:
            target = self.tree.current(moment)
            self.tree.restore(target)
            self.match.annotate(parts, target, viewer)

        return write

    def toggle_drawing(self, part: str, item: object) -> None:
        drawn = getattr(self.note(), part)
        toggled = [each for each in drawn if each != item] if item in drawn else [*drawn, item]
        self.note_writer()(**{part: toggled})

    def _draw_on(self, field: str) -> None:
        start = self._view.pending.arrow_start
        if self._view.moment.annotation and not self.note():
            return
        if self._view.preferences.note_tool == "highlights":
            self.toggle_drawing("highlights", field)
            return
        self._pend(arrow_start=None if start else field)
        if start not in (None, field):
            self.toggle_drawing("arrows", (start, field))

    # The one way from a change to the next view

    def _update(self, **changes: Any) -> None:
        self._view = replace(self._view, **changes)
        self._redraw()

    def _pend(self, **changes: Any) -> None:
        self._update(pending=self._view.pending._replace(**changes))

    def _play(self, action: Action, cause: Cause = "play", **changes: Any) -> None:
        self._record(action, is_automatic=False)
        self._settle(cause, bots_are_paused=False, **changes)

    def _record(self, action: Action, is_automatic: bool) -> None:
        match, entered = self.match, self.hooks.entered(action)
        parent, known, following = match.here, list(match.here.children), match.here.following()
        if self._view.trial and parent is match.tree.main_line[-1]:
            tried = match.step(parent, entered)
            match.tree.enter_variation(tried)
            self._change_match(match.seek, tried)
        else:
            self._change_match(match.play, entered)
        played = self._last_played = match.here
        if played is parent.following() and played is not following and self._is_seen_by_others(parent):
            parent.ends_line = True
        if played not in known:
            played.is_automatic = is_automatic
        if played is not parent.following() and played.tried_by is None:
            played.tried_by = self.note_viewer
        self.hooks.after_action()

    def _is_seen_by_others(self, moment: Moment) -> bool:
        """Whether it is in a variation that is open to someone who must not see what is now in sight."""
        start = None if self.tree.on_main_line(moment) else moment.branch_start()
        return bool(
            start and start.tried_by is not None and self.note_viewer not in (start.tried_by, ONLOOKER)
        )

    def _share_variation(self) -> None:
        """One that another person goes on with has been played in everyone's sight."""
        way = self.tree.fork_before(self._view.moment)[1]
        if any(moment.tried_by not in (None, ONLOOKER, self.mover) for moment in way):
            self.tree.share(self._view.moment)
            self._change_match(Match.edited, self.match)

    def _end_trial(self) -> None:
        if trial := self._view.trial:
            shown = self._view.shown if trial.bots == self._view.bots else trial.shown
            mode = Mode.REPLAY if trial.is_in_replay else self._view.mode
            self._update(trial=None, bots=trial.bots, shown=shown, mode=mode)

    def _change_match(self, change: Callable[[Any], None], argument: Any) -> None:
        self._is_own_change = True
        try:
            change(argument)
        finally:
            self._is_own_change = False

    def _settle(self, cause: Cause, **changes: Any) -> None:
        self._follow_match(cause, **changes)
        self._go_on()

    def _follow_match(self, cause: Cause, **changes: Any) -> None:
        has_secrets = self.presenter.has_secrets(self.match.here.state)
        self._view = next_view(replace(self._view, **changes), cause, self.match, has_secrets)
        self._redraw()

    def _go_on(self) -> None:
        """Plays what needs no decision, and then sets a bot or the playback going."""
        self._runner.cancel()
        self._playback.cancel()
        if not self._is_awake:
            return
        while action := self._automatic_action():
            self._record(action, is_automatic=True)
            self._follow_match("play")
        view, mover = self._view, self._view.bots.get(self.mover or "")
        if view.bots:
            self._runner.take_charge(unless_taken=True)
        is_held = view.panel in _PANELS_THAT_HOLD_BOTS or self.hooks.stop_reason() or view.pending.question
        if view.is_playing_back and not view.pending.question:
            reading = _SECONDS_TO_READ_A_LETTER * len(self.note().comment)
            self._playback.start(self._pause(reading), partial(self.set_playback, True))
        elif self.is_waiting_to_go_on and not is_held:
            self._playback.start(self._pause(), self.dismiss_result)
        elif mover and view.mode.takes_moves and self.runs_bots and not is_held:
            self._runner.start(mover.bot, self._pause(), self._play, partial(self.pause_bots, True))
        if view.is_hurried and not self._runner.is_busy:
            self._update(is_hurried=False)

    def _automatic_action(self) -> Action | None:
        """The next action of an automatic helper, or the end of a phase in which there is no choice."""
        view, seat = self._view, self.person_to_move
        if seat is None or view.pending.question:
            return None
        if auto_play := view.auto_plays.get(seat):
            if action := auto_play(self.rules.mask(view.moment.state, seat)):
                return action
            self._update(auto_plays={other: work for other, work in view.auto_plays.items() if other != seat})
        unasked = self._unasked()
        if unasked is None or self.overlay():
            return None
        if isinstance(unasked, Action):
            return unasked
        self._update(auto_plays={**self._view.auto_plays, seat: unasked})
        return unasked(self.rules.mask(view.moment.state, seat))

    def _pause(self, reading: float = 0) -> float:
        view = self._view
        people = () if view.mode.is_watching else view.people
        moment, motions = view.moment, self.presenter.motions
        seconds = seconds_on_screen(self.match, self.overlay(), motions(self.seat_view()), people) + reading
        # The marches of one press are shown one after another.
        while people and moment.is_automatic and moment.parent:
            moment = moment.parent
            marches = (each.end for each in motions(self.seat_view(moment)) if each.kind == "march")
            seconds += max(marches, default=0)
        pace = 0 if view.is_hurried else PACES[view.preferences.pace]
        return pace * (_SECONDS_AFTER_CONTINUE if view.pending.is_result_dismissed else seconds)

    def _keep_bots(self) -> None:
        """Makes this table's bots the game's own, so that a record brings them back. A trial's are not."""
        if not self._view.trial:
            self._runner.take_charge()
            self.match.bots = {seat: playing.name for seat, playing in self._view.bots.items()}
            self.match.edited()

    def _refusal(self, action: Action) -> Refusal | None:
        is_listed = action in self.match.legal_actions(self._view.moment)
        return None if is_listed else self.match.why_not(action, self._say.language)

    def _why_wait(self) -> str:
        keys = {Mode.OVER: "table.game_over", Mode.HANDOVER: "table.pass_screen"}
        return self._say(self.hooks.stop_reason() or keys.get(self._view.mode, "table.wait"), seat=self.mover)
