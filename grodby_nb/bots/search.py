"""The bot that looks ahead. Unless the game has a search of its own, it tries plans against the same luck."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from grodby_nb.contract.rules import Effort, Luck, Plan, Rules, Thinking, finish
from grodby_nb.core import checks
from grodby_nb.core.action import Action
from grodby_nb.core.errors import IllegalAction
from grodby_nb.match.view import BotView


class Seeded:
    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._streams: dict[str, Random] = {}

    def reseed(self, luck: Luck) -> None:
        """For one game of many. Or the bot would throw alike in each, or never repeat if it has no seed."""
        self._seed, self._streams = luck.pick(str(self._seed), 0, 2**32), {}

    def _rng(self, view: BotView) -> Random:
        """Two bots with one seed must not throw alike for ever, even if they are made anew for each throw."""
        if not isinstance(view, BotView):
            raise checks.wrong("What a bot chooses from", "a view, such as game.view()", view)
        if view.to_move is None:
            raise IllegalAction("The game is over, so there is nothing to choose.", "turn")
        if view.to_move != view.seat:
            raise IllegalAction(f"This is the view of {view.seat}, but {view.to_move} is to move.", "turn")
        if view.seat not in self._streams:
            key = None if self._seed is None else f"{self._seed}/{view.seat}/{view.depth}"
            self._streams[view.seat] = Random(key)
        return self._streams[view.seat]


_ACTIONS_TO_A_SLICE = 20
# A try that goes on for longer than this is judged where it stands.
_LONGEST_TRY = 600


def best_plan(
    rules: Rules[Any], masked: Any, plans: Sequence[Plan], effort: Effort, rng: Random
) -> Thinking[Plan]:
    """Halves the field as the work is used up. The first plan is never dropped, since it is the yardstick."""
    seat = rules.to_move(masked)
    assert seat is not None
    totals, work = [0.0] * len(plans), 0
    alive = list(range(len(plans)))
    stages = max((len(plans) - 1).bit_length(), 1)
    for stage in range(1, stages + 1):
        while len(alive) > 1 and work < effort.actions * stage / stages:
            world, seed = rules.sample(masked, rng), rng.getrandbits(32)
            for index in alive:
                end, actions = yield from try_out(rules, world, seat, plans[index], effort.turns, seed)
                totals[index] += rules.strategy.worth(end, seat)
                work += actions
        rivals = sorted(alive[1:], key=lambda index: -totals[index])
        alive = [0, *rivals[: (len(rivals) + 1) // 2]]
    best = max(alive, key=totals.__getitem__)
    return plans[best]


def try_out(
    rules: Rules[Any], state: Any, seat: str, plan: Plan, turns: int, seed: int
) -> Thinking[tuple[Any, int]]:
    """`seat` follows `plan` for its stretch; all else is played greedily. Gives the end and the work done."""
    luck, rng, strategy = Luck(seed), Random(seed), rules.strategy
    stretch, whose = strategy.stretch(rules.mask(state, seat)), rules.turn_info(state).which_turn
    actions = 0
    while turns and actions < _LONGEST_TRY and (mover := rules.to_move(state)):
        seen = rules.mask(state, mover)
        is_planned = mover == seat and strategy.stretch(seen) == stretch
        state = rules.play(state, plan(seen, rng) if is_planned else rules.advise(seen, rng), luck)[1]
        actions += 1
        if (now := rules.turn_info(state).which_turn) != whose:
            whose, turns = now, turns - 1
        if actions % _ACTIONS_TO_A_SLICE == 0:
            yield
    yield
    return state, actions


class _Intent(NamedTuple):
    plan: Plan
    rules: object
    stretch: object
    depth: int


class SearchBot(Seeded):
    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self._intents: dict[str, _Intent] = {}
        # The rest of a game's own line, under the rules and the depth at which it goes on.
        self._lines: dict[tuple[object, int], Sequence[Action]] = {}

    def choose(self, view: BotView) -> Action:
        return finish(self.think(view))

    def think(self, view: BotView) -> Thinking[Action]:
        rng, rules, state = self._rng(view), view.rules, view.state
        legal = view.legal_actions()
        if len(legal) == 1:
            return legal[0]
        line = self._lines.get((rules, view.depth))
        if not line or line[0] not in legal:
            line = yield from rules.strategy.line(state, rng)
        if line:
            self._lines = {(rules, view.depth + 1): line[1:]}
            return line[0]
        stretch, intent = rules.strategy.stretch(state), self._intents.get(view.seat)
        # After an undo, or in another game, the old plan is void.
        if intent and (intent.rules, intent.stretch) == (rules, stretch) and intent.depth < view.depth:
            plan = intent.plan
        else:
            plans = rules.strategy.plans(state, rng)
            plan = yield from best_plan(rules, state, plans, rules.strategy.effort(state), rng)
        self._intents[view.seat] = _Intent(plan, rules, stretch, view.depth)
        return plan(state, rng)
