"""The flow of play at a table: people's choices, bots' turns, chores and undo. It holds no widgets."""

import weakref
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, Literal

from grodby_nb import rulesets
from grodby_nb.bots import Bot, Player, thinking
from grodby_nb.bots.lookahead import Thinking, finish
from grodby_nb.core.action import Action
from grodby_nb.core.errors import Refusal
from grodby_nb.core.match import Change
from grodby_nb.core.ruleset import ONLOOKER
from grodby_nb.core.tree import Moment
from grodby_nb.game import Game
from grodby_nb.scene.coach import Tip
from grodby_nb.scene.layers import Focus
from grodby_nb.scene.presenter import Choice, Chore, Controls, Sight, Stage, sight_of
from grodby_nb.table import pacing
from grodby_nb.table.clock import Clock, Slices
from grodby_nb.table.decisions import Decisions
from grodby_nb.table.seating import ALL_CARDS, OWN_CARDS, Seating

# With no event loop, bots that only meet each other could otherwise play for ever.
_MOST_MOVES_AT_ONCE = 5000


class BotFailure(Exception):
    """A bot raised an error or chose an illegal action."""


class Host:
    def __init__(
        self,
        game: Game,
        bots: Mapping[str, Player],
        language: str,
        clock: Clock,
        on_change: Callable[[], None],
    ) -> None:
        self.game = game
        self.match = game._match
        entry = rulesets.find(self.match.rules.name)
        self.can_be_corrected = entry.editor is not None
        self.books = (
            entry.bookkeeper(self.match.rules) if self.match.real_table and entry.bookkeeper else None
        )
        self.presenter = self.books or rulesets.presenter_for(self.match.rules)
        self.say = self.match.translator(language)
        self.seating = Seating(self.match, self.presenter, bots)
        if self.books:
            self.seating.eyes = ALL_CARDS
        self.pace = "normal"
        self.paused = False
        # While watching, nobody is offered moves. A replay is still watched at the end of its line.
        self.watching = False
        self.is_replay = False
        # The names of the layers on the board. Call `changed` after changing them or their focus.
        self.layers: set[str] = set()
        self.focus = Focus()
        self.previews_first = False
        self.selection: Any = None
        self.unconfirmed: tuple[Choice, str] | None = None
        self.refusal: Refusal | None = None
        # At a real table, the cards that a hint would go by are not known.
        self.offers_hints = self.books is None
        # The help that is on show, and the rule that the Rules page is open at.
        self.asked: Literal["options", "hint"] | None = None
        self.tip: Tip | None = None
        self.open_rule = ""
        self.changed = on_change
        self._clock = clock
        # One click asks for the same sight several times.
        self._sight_of = lru_cache(2)(partial(sight_of, self.match.rules))
        self._bot_turns = Slices(clock)
        self._decisions = Decisions(self.match, self.presenter)
        self._chores: dict[str, Chore] = {}
        self._dismissed: Moment | None = None
        self._is_own_change = False
        # Phases are only skipped for someone who plays by clicks: a cell's next `end` must mean what it says.
        self._by_clicks = False

    def start_replay(self) -> None:
        self.is_replay = self.watching = self.paused = True
        self.seating.eyes = ALL_CARDS

    def wake(self) -> None:
        self.match.follow(self)
        if self.seating.bots:
            self.match.driver = weakref.ref(self)
        self._carry_on()

    def sleep(self) -> None:
        self.match.unfollow(self)
        self._bot_turns.cancel()

    def match_changed(self, change: Change) -> None:
        if not self._is_own_change:
            self._clock.run(self._changed_elsewhere, change)

    def sight(self) -> Sight[Any]:
        return self._sight_of(self.match.here, self.seating.viewer, self.say)

    @property
    def person_to_move(self) -> str | None:
        """The person who may act now."""
        mover = self.game.to_move
        may_act = mover not in self.seating.bots and self.seating.viewer in (None, mover)
        return mover if may_act and not self.watching else None

    @property
    def drives_bots(self) -> bool:
        return not self.paused and self.match.driver is not None and self.match.driver() is self

    def controls(self, sight: Sight[Any]) -> Controls | None:
        return self.presenter.controls(sight, self.selection) if self.person_to_move else None

    def stage(self, sight: Sight[Any]) -> Stage | None:
        return None if self._dismissed is self.match.here else self.presenter.stage(sight)

    def choose(self, choice: Choice, confirmed: bool = False) -> None:
        seat, action = self.person_to_move, choice.action
        self.refusal, self.unconfirmed = None, None
        self.asked, self.tip = None, None
        if seat is None:
            self.refusal = Refusal("turn", self._why_wait())
        elif action and (refusal := self.game.why_not(action, self.say.language)):
            self.refusal = refusal
        elif action and self.books and (question := self.books.question(self.sight().state, action)):
            self.selection = question
        elif action and not confirmed and (warning := self.presenter.warning(self.sight(), action)):
            self.unconfirmed = choice, warning
        elif first := action or (choice.chore and choice.chore(self._masked(seat))):
            self._play(first)
            if choice.chore:
                self._chores[seat] = choice.chore
        else:
            self.selection = choice.select
            self._dismiss_result()
        self._carry_on(by_click=True)

    def pick_field(self, field: str) -> None:
        self.choose(
            self.presenter.pick(self.sight(), self.selection, field) if self.person_to_move else Choice()
        )

    def correct(self, correction: Action) -> None:
        self._chores.clear()
        self._play(correction)
        self.selection = None
        # The phase that the correction names must not be skipped before anyone has seen it.
        self._by_clicks = False
        self._carry_on()

    def cancel(self) -> None:
        self.asked, self.tip = None, None
        self.refusal, self.unconfirmed = None, None
        self.changed()

    def take_screen(self) -> None:
        if seat := self.seating.awaited:
            self.seating.hand_to(seat)
        self.refusal = None
        self._carry_on(by_click=True)

    def dismiss_stage(self) -> None:
        self._dismiss_result()
        self._carry_on(by_click=True)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.wake()

    def play_on(self, opponent: str | None = None) -> None:
        """Stops watching. With an `opponent`, that bot gets every seat but one."""
        if opponent:
            mine = self.seating.viewer or self.game.to_move
            for seat in self.game.players:
                self.seating.give(seat, None if seat == mine else opponent)
            self.seating.eyes = OWN_CARDS
        elif self.seating.eyes != OWN_CARDS:
            self.seating.eyes = ALL_CARDS
        self.watching, self.refusal, self._by_clicks = False, None, True
        self.set_paused(False)

    def seek(self, moment: Moment) -> None:
        self._own_change(self.match.seek, moment)
        self._went_elsewhere("seek")
        self.match.follow(self)
        self._carry_on()

    def undo_count(self) -> int:
        return self._decisions.back_to_last(self.seating.people)

    def undo(self) -> None:
        count = self.undo_count()
        if count and self.watching:
            # Someone who only watches has nothing to take back, so the record is left whole.
            self.seek(self.match.here.earlier(count))
            return
        if count:
            self._own_change(self.match.undo, count)
            self._chores.clear()
            self._dismiss_result()
            self.paused = not self.seating.people
        self._carry_on(by_click=True)

    def _changed_elsewhere(self, change: Change) -> None:
        if change != "edit":
            self._went_elsewhere(change)
        self._carry_on(hurry=False)

    def _went_elsewhere(self, change: Change) -> None:
        self._forget_choices()
        self._chores.clear()
        self._by_clicks = False
        self.paused = change == "seek"
        self.watching = self.is_replay or (self.paused and self.match.here.following() is not None)

    def _carry_on(self, by_click: bool = False, hurry: bool = True) -> None:
        """Does what needs no decision, shows the result, and sets the next bot going."""
        self._bot_turns.cancel()
        if by_click:
            self._by_clicks = True
            self.match.follow(self)
        try:
            for _ in range(_MOST_MOVES_AT_ONCE):
                if not (self._do_routine() or (not self._clock.is_running and finish(self._move_bot()))):
                    break
        finally:
            if hurry:
                self.changed()
            else:
                self._clock.throttled(self.changed)
        if self._clock.is_running and self._bot_to_move():
            self._bot_turns.start(self.pause(), self._move_bot(), then=self._carry_on)

    def pause(self) -> float:
        """Seconds for which this moment should stay on screen."""
        stage = self.stage(self._sight_of(self.match.here, ONLOOKER, self.say))
        people = () if self.watching else self.seating.people
        return pacing.PACES[self.pace] * pacing.pause(
            self.match, stage, people, self._dismissed is self.match.here
        )

    def _do_routine(self) -> bool:
        """Plays one action of a chore, or the only one there is."""
        seat = self.person_to_move
        if seat is None or not self._by_clicks or self.unconfirmed:
            return False
        if chore := self._chores.get(seat):
            if action := chore(self._masked(seat)):
                self._play(action)
                self._decisions.by_chore.add(self.match.here)
                return True
            del self._chores[seat]
        automatic = self._decisions.automatic(self.match.here, seat)
        if automatic and not self.stage(self.sight()):
            self._play(automatic)
            return True
        return False

    def _bot_to_move(self) -> Bot | None:
        return (
            self.seating.bots.get(self.game.to_move or "") if self.drives_bots and not self.watching else None
        )

    def _move_bot(self) -> Thinking[bool]:
        bot, seat, moment = self._bot_to_move(), self.game.to_move, self.match.here
        if bot is None:
            return False
        try:
            action = yield from thinking(bot, self.game.view())
            if self.match.here is moment and self._bot_to_move() is bot:
                self._play(action)
        except Exception as error:
            self.paused = True
            facts = {"seat": seat, "error": repr(error), "seed": self.game.seed, "count": moment.depth}
            raise BotFailure(self.say("table.bot_failed", **facts)) from error
        return True

    def _play(self, action: Any) -> None:
        self._own_change(self.match.play, self.books.entered(action) if self.books else action)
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
        self.asked, self.tip = None, None
        self.selection, self.unconfirmed, self.refusal, self._dismissed = None, None, None, None

    def _dismiss_result(self) -> None:
        stage = self.stage(self.sight())
        if stage and (stage.is_result or self.watching):
            self._dismissed = self.match.here

    def _masked(self, seat: str) -> Any:
        return self.match.rules.mask(self.match.here.state, seat)

    def _why_wait(self) -> str:
        if self.game.is_over:
            return self.say("table.game_over")
        if self.watching:
            return self.say("table.only_watching")
        return self.say("table.pass_screen" if self.seating.awaited else "table.wait", seat=self.game.to_move)
