"""The flow of play at a table: people's choices, bots' turns, chores and undo. It holds no widgets."""

import asyncio
import weakref
from collections.abc import Callable, Mapping
from typing import Any

from grodby_nb import rulesets
from grodby_nb.bots import Bot
from grodby_nb.core.errors import Refusal
from grodby_nb.core.match import Change
from grodby_nb.core.ruleset import ONLOOKER
from grodby_nb.core.tree import Moment
from grodby_nb.game import Game
from grodby_nb.scene.presenter import Choice, Chore, Controls, Sight, Stage, sight_of
from grodby_nb.table import pacing
from grodby_nb.table.clock import Clock
from grodby_nb.table.privacy import Privacy

# With no event loop, bots that only meet each other could otherwise play for ever.
_MOST_MOVES_AT_ONCE = 5000


class BotFailure(Exception):
    """A bot raised an error or chose an illegal action."""


class Host:
    def __init__(
        self, game: Game, bots: Mapping[str, Bot], language: str, clock: Clock, on_change: Callable[[], None]
    ) -> None:
        self.game = game
        self.match = game._match
        self.bots = bots
        self.presenter = rulesets.presenter_for(self.match.rules)
        self.say = self.match.translator(language)
        self.people = [seat for seat in game.players if seat not in bots]
        self.privacy = Privacy(self.match, self.presenter, self.people)
        self.pace = "normal"
        self.paused = False
        self.selection: Any = None
        self.unconfirmed: tuple[Choice, str] | None = None
        self.refusal: Refusal | None = None
        self._clock = clock
        self._on_change = on_change
        self._timer: asyncio.TimerHandle | None = None
        self._chores: dict[str, Chore] = {}
        self._by_chore: set[Moment] = set()
        self._dismissed: Moment | None = None
        self._is_own_change = False
        # Phases are only skipped for someone who plays by clicks: a cell's next `end` must mean what it says.
        self._by_clicks = False

    def wake(self) -> None:
        self.match.follow(self)
        if self.bots:
            self.match.driver = weakref.ref(self)
        self._carry_on()

    def sleep(self) -> None:
        self.match.unfollow(self)
        self._cancel_timer()

    def match_changed(self, change: Change) -> None:
        if not self._is_own_change:
            self._clock.run(self._changed_elsewhere, change)

    def sight(self) -> Sight[Any]:
        return sight_of(self.match.rules, self.match.here, self.privacy.viewer, self.say)

    @property
    def person_to_move(self) -> str | None:
        """The person who may act now."""
        mover = self.game.to_move
        return mover if mover in self.people and not self.privacy.awaited else None

    @property
    def drives_bots(self) -> bool:
        return not self.paused and self.match.driver is not None and self.match.driver() is self

    def controls(self, sight: Sight[Any]) -> Controls | None:
        return self.presenter.controls(sight, self.selection) if self.person_to_move else None

    def stage(self, sight: Sight[Any]) -> Stage | None:
        return None if self._dismissed is self.match.here else self.presenter.stage(sight)

    def choose(self, choice: Choice, confirmed: bool = False) -> None:
        seat = self.person_to_move
        self.refusal, self.unconfirmed = None, None
        if seat is None:
            self.refusal = Refusal("turn", self._why_wait())
        elif choice.action and (refusal := self.game.why_not(choice.action, self.say.language)):
            self.refusal = refusal
        elif (
            choice.action
            and not confirmed
            and (warning := self.presenter.warning(self.sight(), choice.action))
        ):
            self.unconfirmed = choice, warning
        elif first := choice.action or (choice.chore and choice.chore(self._masked(seat))):
            self._play(first)
            if choice.chore:
                self._chores[seat] = choice.chore
        else:
            self.selection = choice.select
            self._dismiss_result()
        self._carry_on(by_click=True)

    def pick_field(self, field: str) -> None:
        choice = self.presenter.pick(self.sight(), self.selection, field) if self.person_to_move else Choice()
        self.choose(choice)

    def cancel(self) -> None:
        self.refusal, self.unconfirmed = None, None
        self._on_change()

    def take_screen(self) -> None:
        if seat := self.privacy.awaited:
            self.privacy.hand_to(seat)
        self.refusal = None
        self._carry_on(by_click=True)

    def dismiss_stage(self) -> None:
        self._dismiss_result()
        self._carry_on(by_click=True)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.wake()

    def undo_count(self) -> int:
        """How many actions lie between here and a person's last decision."""
        for count, moment in enumerate(self.match.here.backwards(), start=1):
            if not self.people:
                return count
            if self._was_decided_by_person(moment):
                assert moment.parent is not None
                # A throw that was answered is no secret any more, so it is made afresh.
                return count + self._is_sealed(moment.parent)
        return 0

    def undo(self) -> None:
        if count := self.undo_count():
            self._own_change(self.match.undo, count)
            self._chores.clear()
            self._dismiss_result()
            self.paused = not self.people
        self._carry_on(by_click=True)

    def _changed_elsewhere(self, change: Change) -> None:
        if change != "edit":
            self._forget_choices()
            self._chores.clear()
            self._by_clicks = False
            self.paused = change == "seek"
        self._carry_on(hurry=False)

    def _carry_on(self, by_click: bool = False, hurry: bool = True) -> None:
        """Does what needs no decision, shows the result, and sets the next bot going."""
        self._cancel_timer()
        if by_click:
            self._by_clicks = True
            self.match.follow(self)
        try:
            for _ in range(_MOST_MOVES_AT_ONCE):
                if not (self._do_routine() or (not self._clock.is_running and self._move_bot())):
                    break
        finally:
            if hurry:
                self._on_change()
            else:
                self._clock.throttled(self._on_change)
        if self._clock.is_running and self._bot_to_move():
            stage = self.stage(sight_of(self.match.rules, self.match.here, ONLOOKER, self.say))
            seconds = pacing.pause(self.match, stage, self.people, self._dismissed is self.match.here)
            self._timer = self._clock.later(seconds * pacing.PACES[self.pace], self._bot_turn)

    def _do_routine(self) -> bool:
        """Plays one action of a chore, or the only one there is."""
        seat = self.person_to_move
        if seat is None or not self._by_clicks or self.unconfirmed:
            return False
        if chore := self._chores.get(seat):
            if action := chore(self._masked(seat)):
                self._play(action)
                self._by_chore.add(self.match.here)
                return True
            del self._chores[seat]
        automatic = self._automatic(self.match.here, seat)
        if automatic and not self.stage(self.sight()):
            self._play(automatic)
            return True
        return False

    def _bot_to_move(self) -> Bot | None:
        return self.bots.get(self.game.to_move or "") if self.drives_bots else None

    def _bot_turn(self) -> None:
        try:
            self._move_bot()
        finally:
            self._carry_on()

    def _move_bot(self) -> bool:
        bot, seat = self._bot_to_move(), self.game.to_move
        if bot is None:
            return False
        try:
            self._play(bot.choose(self.game.view()))
        except Exception as error:
            self.paused = True
            raise BotFailure(self.say("table.bot_failed", seat=seat, error=repr(error))) from error
        return True

    def _play(self, action: Any) -> None:
        self._own_change(self.match.play, action)
        self.paused = False

    def _own_change(self, change: Callable[[Any], None], argument: Any) -> None:
        rules = self.match.rules
        before, selection = rules.progress(self.match.here.state), self.selection
        self._is_own_change = True
        try:
            change(argument)
        finally:
            self._is_own_change = False
        self._forget_choices()
        if rules.progress(self.match.here.state) == before:
            self.selection = selection

    def _forget_choices(self) -> None:
        self.selection, self.unconfirmed, self.refusal, self._dismissed = None, None, None, None

    def _dismiss_result(self) -> None:
        stage = self.stage(self.sight())
        if stage and stage.is_result:
            self._dismissed = self.match.here

    def _masked(self, seat: str) -> Any:
        return self.match.rules.mask(self.match.here.state, seat)

    def _automatic(self, moment: Moment, seat: str) -> Any:
        if len(self.match.legal_actions(moment)) > 1:
            return None
        return self.presenter.controls(sight_of(self.match.rules, moment, seat, self.say), None).automatic

    def _was_decided_by_person(self, moment: Moment) -> bool:
        assert moment.parent is not None
        seat = self.match.rules.to_move(moment.parent.state)
        if seat is None or seat not in self.people or moment in self._by_chore:
            return False
        return not self._automatic(moment.parent, seat)

    def _is_sealed(self, moment: Moment) -> bool:
        if moment.parent is None:
            return False
        mask, before = self.match.rules.mask_action, moment.parent.state
        return mask(before, moment.action, ONLOOKER, True) != mask(before, moment.action, ONLOOKER, False)

    def _why_wait(self) -> str:
        if seat := self.privacy.awaited:
            return self.say("table.pass_screen", seat=seat)
        return self.say("table.game_over" if self.game.is_over else "table.wait", seat=self.game.to_move)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
