"""The bot that looks ahead."""

from collections.abc import Hashable
from typing import NamedTuple

from grodby_nb.bots.lookahead import Thinking, best_plan, finish
from grodby_nb.bots.seeded import Seeded
from grodby_nb.core.action import Action
from grodby_nb.core.strategy import Plan
from grodby_nb.core.view import SeatView


class _Intent(NamedTuple):
    plan: Plan
    rules: object
    stretch: Hashable
    depth: int


class SearchBot(Seeded):
    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self._intents: dict[str, _Intent] = {}

    def choose(self, view: SeatView) -> Action:
        return finish(self.think(view))

    def think(self, view: SeatView) -> Thinking[Action]:
        rng, rules, state = self._rng(view), view._rules, view._state
        legal = view.legal_actions()
        if len(legal) == 1:
            return legal[0]
        stretch, intent = rules.strategy.stretch(state), self._intents.get(view.seat)
        # After an undo, or in another game, the old plan is void.
        if intent and (intent.rules, intent.stretch) == (rules, stretch) and intent.depth < view._depth:
            plan = intent.plan
        else:
            plans = rules.strategy.plans(state, rng)
            plan = yield from best_plan(rules, state, plans, rules.strategy.effort(state), rng)
        self._intents[view.seat] = _Intent(plan, rules, stretch, view._depth)
        return plan(state, rng)
