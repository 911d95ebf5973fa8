"""One line of a game from its start to its end, with its turns and rounds."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import Any, Literal

from grodby_nb.contract.rules import Rules
from grodby_nb.core.tree import Moment, Tree

Unit = Literal["action", "turn", "round", "game"]


class Timeline:
    """`moments[n]` is the position after n actions. `turns` and `rounds` hold the n at which each begins.

    It begins as the main line. A ruleset's set-up counts as one turn, and as a round of its own.
    """

    def __init__(self, rules: Rules[Any], tree: Tree) -> None:
        self._rules = rules
        self._tree = tree
        self._shape = -1
        self.moments: list[Moment] = [tree.root]
        self.turns = [0]
        self.rounds = [0]
        # Where each variation that this line enters begins.
        self._branches = [0]
        self.run_through(tree.root)

    def __contains__(self, moment: Moment) -> bool:
        return moment.depth < len(self.moments) and self.moments[moment.depth] is moment

    def run_through(self, moment: Moment) -> bool:
        """Makes this the line that leads to `moment` and on. Says whether it had to be redone.

        From `moment` on it enters no variation, wherever it ran before.
        """
        if self._shape == self._tree.shape and moment in self and moment.depth >= self._branches[-1]:
            return False
        self._shape = self._tree.shape
        way = []
        while moment not in self and moment.parent is not None:
            way.append(moment)
            moment = moment.parent
        del self.moments[moment.depth + 1 :]
        for starts in (self.turns, self.rounds, self._branches):
            del starts[bisect_right(starts, moment.depth) :]
        for step in reversed(way):
            self._append(step)
        while (following := self.moments[-1].following()) is not None:
            self._append(following)
        return True

    def step(self, start: int, unit: Unit, forward: bool) -> int:
        last = len(self.moments) - 1
        if unit == "action":
            return min(start + 1, last) if forward else max(start - 1, 0)
        stops = {"turn": self.turns, "round": self.rounds, "game": [0]}[unit]
        if forward:
            index = bisect_right(stops, start)
            return stops[index] if index < len(stops) else last
        return stops[max(bisect_left(stops, start) - 1, 0)]

    def spans(self) -> list[tuple[int, int]]:
        """Where each turn that has an action begins and ends."""
        edges = [*self.turns, len(self.moments) - 1]
        return [(start, end) for start, end in pairwise(edges) if end > start]

    def _append(self, moment: Moment) -> None:
        before, now = (self._rules.turn_info(each.state) for each in (self.moments[-1], moment))
        old_round, new_round = (0 if info.is_setup else info.round for info in (before, now))
        if self.moments[-1].following() is not moment:
            self._branches.append(moment.depth)
        self.moments.append(moment)
        if new_round != old_round:
            self.rounds.append(moment.depth)
        if new_round != old_round or (now.turn != before.turn and not now.is_setup):
            self.turns.append(moment.depth)
