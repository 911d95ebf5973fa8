"""The plans that the search bot and the review try. Each leaves to the greedy bot what it does not decide."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from grodby_nb.contract.rules import Effort, Luck, Plan, Strategy
from grodby_nb.core.action import Action
from grodby_nb.games.smallworld.bots.greedy import advise, best_attack, share_out
from grodby_nb.games.smallworld.bots.search import forecast
from grodby_nb.games.smallworld.bots.search.forecast import margin
from grodby_nb.games.smallworld.rules import actions, conquest, offer, positions, turns
from grodby_nb.games.smallworld.rules.config import Config, Scope
from grodby_nb.games.smallworld.rules.state import DIE, State, faces_from

# Actions to try out for each player. What is left of a turn after conquering matters least.
_WORK = {"pick": 400, "conquer": 170}
_WORK_TO_DEFEND = 25
# How many runs of conquests become plans.
_ROUTES = 4
# How many unfinished routes are kept at each step, and how many steps are tried in all.
_BEAM = 5
_STEPS = 260
# No step that is played here draws on it.
_NO_LUCK = Luck(0)


class SmallWorldStrategy(Strategy):
    """Judges positions by the coins expected at the end, and plans one part of a turn at a time."""

    def __init__(self, config: Config) -> None:
        self._config = config

    def chances(self, state: State) -> Mapping[str, float]:
        return forecast.chances(self._config, positions.estimate(state))

    def worth(self, state: State, seat: str) -> float:
        """In coins, which vary far less from try to try than wins do."""
        return margin(self._config, state, seat)

    def plans(self, masked: State, rng: Random) -> Sequence[Plan]:
        config = self._config
        greedy = partial(advise, config)
        if masked.phase == "pick":
            usual = advise(config, masked, Random(0))
            others = [pick for pick in offer.picks(masked) if pick != usual]
            return [greedy, *(partial(_if_legal, config, pick) for pick in others)]
        scope = config.scope(masked)
        if masked.phase == "conquer":
            routes = best_routes(config, positions.estimate(masked), _ROUTES)
            plans: list[Plan] = [*(partial(_conquer, config, route) for route in routes), greedy]
            if turns.is_fresh(scope):
                changes = offer.picks(masked) if config.is_simple else [actions.DECLINE]
                plans += [partial(_if_legal, config, change) for change in changes]
            return plans
        plans, force = [greedy], scope.force
        if len(force.regions) > 1 and (force.hand or masked.tokens_on_board(force) > len(force.regions)):
            plans.append(partial(_guard, config))
        if masked.phase != "retreat" and force.abilities.declines_after_scoring:
            plans += [partial(_end_with, config, ending) for ending in (actions.END, actions.DECLINE)]
        return plans

    def effort(self, masked: State) -> Effort:
        """Every opponent gets to answer."""
        players = len(masked.players)
        return Effort(actions=players * _WORK.get(masked.phase, _WORK_TO_DEFEND), turns=players)

    def stretch(self, masked: State) -> Hashable:
        """A pick, a race's conquests, or its defence."""
        return masked.round, masked.turn, masked.doing.race, masked.phase == "conquer"


def _if_legal(config: Config, wish: Action, state: State, rng: Random) -> Action:
    return wish if wish in actions.legal(config, state) else advise(config, state, rng)


def _conquer(config: Config, route: Sequence[Action], state: State, rng: Random) -> Action:
    """A step that was taken is no longer legal, so the next one is the first that is."""
    legal = actions.legal(config, state)
    free = [action for action in legal if action.verb in config.specials and not action.args]
    if step := next((action for action in route if action in legal), None):
        return free[0] if free and step.verb not in config.specials else step
    return best_attack(config.scope(state), legal, rng) or actions.REDEPLOY


def _end_with(config: Config, ending: Action, state: State, rng: Random) -> Action:
    action = advise(config, state, rng)
    return ending if action in (actions.END, actions.DECLINE) else action


def _guard(config: Config, state: State, rng: Random) -> Action:
    """Puts every token where an opponent can strike next, on the region that is cheapest to take."""
    action = advise(config, state, rng)
    scope = config.scope(state)
    if action.verb != "deploy" or not (prices := _exposed(scope)):
        return action
    return share_out(scope.force.hand, prices, lambda field, extra: -prices[field] - extra)


def _exposed(scope: Scope) -> dict[str, int]:
    """The race's regions that an opponent's first conquest can reach, with what each costs."""
    config, state, force = scope.config, scope.state, scope.force
    near: set[str] = set()
    for player in state.players:
        if player.seat != force.seat:
            foe = state.active(player.seat)
            near.update([it[0] for it in conquest.reach(config, state, foe)] if foe else config.entries)
    return {f: conquest.plain_cost(scope, f) for f in force.regions if f in near and not scope.is_safe(f)}


class _Route(NamedTuple):
    worth: float
    steps: tuple[Action, ...]
    state: State


def best_routes(config: Config, state: State, count: int) -> list[tuple[Action, ...]]:
    """The best first. They begin in different places where they can, to give a real choice."""
    seat = state.player.seat
    beam, done, work = [_Route(margin(config, state, seat), (), state)], [], 0
    while beam:
        grown: dict[frozenset[Action], _Route] = {}
        for route in beam:
            legal = actions.legal(config, route.state)
            steps = [action for action in legal if _is_sure(config, action)]
            if not any(step.verb == "conquer" for step in steps):
                done.append(_finished(config, route, legal))
            for step in steps:
                if (taken := frozenset((*route.steps, step))) not in grown:
                    after = actions.play(config, route.state, step, _NO_LUCK)[1]
                    grown[taken] = _Route(margin(config, after, seat), (*route.steps, step), after)
        work += len(grown)
        beam = _varied(list(grown.values()), _BEAM if work < _STEPS else 1)
    return [route.steps for route in _varied(done, count)]


def _is_sure(config: Config, action: Action) -> bool:
    """A conquest with no die: a plain one, or an ability's."""
    return action.verb == "conquer" or (action.verb in config.specials and bool(action.args))


def _finished(config: Config, route: _Route, legal: list[Action]) -> _Route:
    """With the best last roll, and worth what is expected once conquering is over."""
    state, seat = route.state, route.state.player.seat
    scope = config.scope(state)
    stopped = margin(config, state._replace(phase="rolled"), seat)
    best = route._replace(worth=stopped)
    for roll in legal:
        if roll.verb == "roll":
            won = actions.play(config, state, roll._replace(outcome=str(DIE[-1])), _NO_LUCK)[1]
            odds = faces_from(conquest.shortfall(scope, roll.args[0])) / len(DIE)
            worth = stopped + odds * (margin(config, won, seat) - stopped)
            if worth > best.worth:
                best = _Route(worth, (*route.steps, roll), state)
    return best


def _varied(routes: list[_Route], count: int) -> list[_Route]:
    """The best, but no more than two with the same first step while there are others."""
    begun: Counter[tuple[Action, ...]] = Counter()
    ranked = []
    for route in sorted(routes, key=lambda route: -route.worth):
        begun[route.steps[:1]] += 1
        ranked.append((begun[route.steps[:1]] > 2, route))
    return [route for _, route in sorted(ranked, key=lambda each: each[0])[:count]]
