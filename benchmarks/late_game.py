"""Runs in the notebook that `clicks.py` drives: sets up each click that is to be timed."""

from collections.abc import Iterator
from itertools import cycle

import grodby_nb as gb
from grodby_nb.core.action import Action


class LateGame:
    """A four-player game between greedy bots. `verb` is the action that a click on a field plays."""

    def __init__(self, ruleset: str, players: list[str], verb: str, clicks: int, undoing: bool) -> None:
        game, bot = gb.new_game(ruleset, players, seed=1), gb.bot("greedy", 1)
        while not game.is_over:
            game.play(bot.choose(game.view()))
        self._game, self._history = game, game.history
        depths = [depth for depth, action in enumerate(self._history[:-20]) if action.verb == verb]
        self._depths = depths[-1:] if undoing else depths[-clicks:]
        while game.here.depth > self._depths[0]:
            game.undo()
        others = set(game.players) - {game.to_move} if undoing else ()
        self.table = gb.Table(game, bots=dict.fromkeys(others, "greedy"), autosave="saves")
        self._host = self.table._play.host
        # Each step leaves the table ready, and gives a field on which a click plays.
        self.fields = self._one_position() if undoing else self._to_the_end()

    def _one_position(self) -> Iterator[str]:
        host = self._host
        targets = host.controls(host.sight()).targets
        for field in cycle(field for field, tone in targets.items() if tone != "warn"):
            if self._action_of(field, host.selection):
                yield field

    def _to_the_end(self) -> Iterator[str]:
        game, host = self._game, self._host
        for depth in self._depths:
            for action in self._history[game.here.depth : depth]:
                game.play(action)
            host.take_screen()
            host.dismiss_stage()
            wanted = self._history[depth]
            field = wanted.args[-1]
            if self._action_of(field, host.selection) != wanted:
                # Another army, or another tool, must be chosen first.
                choices = [each for each in host.controls(host.sight()).choices if each.select]
                host.choose(next(each for each in choices if self._action_of(field, each.select) == wanted))
            # An action that the table warns of is not played by the click alone.
            if not host.presenter.warning(host.sight(), wanted):
                yield field

    def _action_of(self, field: str, selection: object) -> Action | None:
        return self._host.presenter.pick(self._host.sight(), selection, field).action
