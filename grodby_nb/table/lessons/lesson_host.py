"""The flow of play in a lesson: the lesson answers for the opponents, and a verdict stops the game."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from grodby_nb.bots import Bot
from grodby_nb.core.action import Action
from grodby_nb.game import Game
from grodby_nb.scene.presenter import Choice, Controls, Sight, Stage
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host
from grodby_nb.table.seating import ALL_CARDS
from grodby_nb.teach.attempt import Attempt

_MOST_SELECTIONS = 30


class _Opponent:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt

    def choose(self, view: Any) -> Action:
        return self._attempt.judge.reply(self._attempt.tally)


class LessonHost(Host):
    def __init__(
        self, attempt: Attempt, game: Game, language: str, clock: Clock, on_change: Callable[[], None]
    ) -> None:
        lesson = attempt.lesson
        opponents = {seat: _Opponent(attempt) for seat in game.players if seat != lesson.learner}
        super().__init__(game, opponents, language, clock, on_change)
        self.attempt = attempt
        self.layers = set(lesson.layers)
        self.offers_hints = False
        self._by_clicks = True
        if lesson.open_cards:
            self.seating.eyes = ALL_CARDS

    @property
    def person_to_move(self) -> str | None:
        return None if self.attempt.verdict else super().person_to_move

    def controls(self, sight: Sight[Any]) -> Controls | None:
        if (controls := super().controls(sight)) is None:
            return None
        lesson = self.attempt.lesson
        hidden = {self.say(key) for key in lesson.hide}
        choices = [choice for choice in controls.choices if choice.label not in hidden]
        return controls._replace(choices=choices, hint="" if lesson.quiet else controls.hint)

    def stage(self, sight: Sight[Any]) -> Stage | None:
        stage = super().stage(sight)
        # A question that will never be answered must not stay on the board.
        return None if stage and self.attempt.verdict and not stage.is_result else stage

    def choose(self, choice: Choice, confirmed: bool = False) -> None:
        # A mistake is there to be made, and then explained.
        super().choose(choice, confirmed=True)

    def take_hint(self) -> None:
        self.attempt.take_hint()
        if move := self.attempt.shown_move:
            self._dismiss_result()
            self._select_for(move)
        self.cancel()

    def try_again(self) -> None:
        self._own_change(self.match.seek, self.attempt.try_again())
        self._chores.clear()
        self.selection = None
        self.dismiss_stage()

    def _select_for(self, move: Action) -> None:
        """Picks up the piece or the tool, or opens the list, so that the move is one click away."""
        sight, selections = self.sight(), [self.selection]
        fields = [word for word in move.args if word in self.match.rules.board.neighbours]
        for selection in islice(selections, _MOST_SELECTIONS):
            choices = self.presenter.controls(sight, selection).choices
            clicks = [self.presenter.pick(sight, selection, field) for field in fields]
            chores = [choice.chore(sight.state) for choice in choices if choice.chore]
            if move in (*chores, *(choice.action for choice in (*choices, *clicks))):
                self.selection = selection
                return
            selections += [c.select for c in choices if c.select is not None and c.select not in selections]
        # The move takes several clicks, and a tool that was picked for something else would spoil them.
        self.selection = None

    def _bot_to_move(self) -> Bot | None:
        return None if self.attempt.verdict else super()._bot_to_move()

    def _play(self, action: Any) -> None:
        super()._play(self.attempt.with_draw(action))
        self.attempt.catch_up()

    def _why_wait(self) -> str:
        if verdict := self.attempt.verdict:
            return self.say("lessons.press_next" if verdict.is_right else "lessons.press_again")
        return super()._why_wait()
