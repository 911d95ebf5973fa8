"""Looks for a way to the goal of a step, from wherever the learner has got to."""

import heapq
import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, count
from random import Random
from typing import NamedTuple

import networkx as nx

from grodby_nb.core import notation
from grodby_nb.core.action import Action, Objection
from grodby_nb.teach.judge import Judge, StepState

# In tries of a search. An opponent may have to think.
_COST_OF_A_REPLY = 3
# In actions. A step towards a field of the goal is worth a short detour.
_COST_OF_DISTANCE = 3
_GREEDY_GAMES = 10
_GREEDY_ACTIONS = 150

# The action to play at each stage of a way to the goal, by the stage's `key`.
Way = dict[Hashable, Action]
# Where the learner stood, what they played, and where that led.
_Move = tuple[StepState, Action, StepState]


class Finding(NamedTuple):
    """With no way, and no proof that there is none, the search gave up."""

    way: Way
    is_impossible: bool = False


def key(judge: Judge, now: StepState) -> Hashable:
    """Two states of a step with one key have the same future."""
    step, facts = judge.step, judge.facts(now)
    conditions = (*step.goal, *(either for mistake in step.mistakes for either in mistake.when))
    counts = [c.value(facts) for either in conditions for c in either if c.source in ("events", "played")]
    drawn = [now.played.get(words.replace(" ", ".")) for words in step.draws]
    actions = now.actions if step.within.unit == "action" else 0
    position = json.dumps(facts("position"), sort_keys=True)
    return position, repr((counts, drawn)), actions, min(now.replies, len(step.replies))


def own_way(judge: Judge) -> Way:
    """The lesson's solution, if it works from where this step began."""
    with suppress(Objection):
        stages = list(judge.walk(judge.step.solution))
        if judge.is_reached(stages[-1]):
            return dict(zip((key(judge, now) for now in stages[:-1]), _solution(judge), strict=False))
    return {}


def find_way(judge: Judge, start: StepState, most_tries: int) -> Finding:
    """Searches, then picks up the solution at each of its actions, then lets the greedy bot try."""
    found = search(judge, start, most_tries)
    if found.way or found.is_impossible:
        return found
    solution = list(_solution(judge))
    endings = (_follow(judge, start, solution[skipped:]) for skipped in reversed(range(len(solution))))
    greedy = (_play_greedily(judge, start, Random(seed)) for seed in range(_GREEDY_GAMES))
    for moves in map(list, chain(endings, greedy)):
        if moves and judge.is_reached(moves[-1][2]):
            return Finding({key(judge, now): action for now, action, _ in moves})
    return found


def search(judge: Judge, start: StepState, most_tries: int) -> Finding:
    """Tries every action, first on the short ways and on those that near a field which the goal names."""
    distances, order = _distances(judge), count(1)
    farthest = max(distances.values(), default=0)
    waiting: list[tuple[float, int, float, StepState, Way]] = [(0, 0, farthest, start, {})]
    seen = {key(judge, start)}
    while waiting:
        _, _, distance, here, way = heapq.heappop(waiting)
        stage = key(judge, here)
        for action in judge.rules.legal_actions(here.moment.state):
            if (most_tries := most_tries - 1) < 0:
                return Finding({})
            reached = judge.play(here, action)
            most_tries -= _COST_OF_A_REPLY * (reached.replies - here.replies)
            if result := judge.result(reached):
                if result.is_right:
                    return Finding({**way, stage: action})
            elif (reached_key := key(judge, reached)) not in seen:
                seen.add(reached_key)
                left = next((distances[word] for word in action.args[::-1] if word in distances), distance)
                cost = reached.actions + _COST_OF_DISTANCE * left
                heapq.heappush(waiting, (cost, next(order), left, reached, {**way, stage: action}))
    return Finding({}, is_impossible=True)


def _distances(judge: Judge) -> Mapping[str, float]:
    graph = nx.from_dict_of_lists(dict(judge.rules.board.neighbours))
    clauses = [clause for either in judge.step.goal for clause in either]
    fields = [c.path for c in clauses if c.source == "owners" and c.path in graph]
    return nx.multi_source_dijkstra_path_length(graph, fields) if fields else {}


def _solution(judge: Judge) -> Iterator[Action]:
    """With no outcomes, which the learner must not be told beforehand."""
    for text in judge.step.solution:
        with suppress(Objection):
            yield notation.read(text, judge.rules.grammar)._replace(outcome=None)


def _follow(judge: Judge, now: StepState, actions: Iterable[Action]) -> Iterator[_Move]:
    """As far as the actions can be played."""
    with suppress(Objection):
        for action in actions:
            yield now, action, (now := judge.play(now, action))
            if judge.result(now):
                return


def _play_greedily(judge: Judge, now: StepState, rng: Random) -> Iterator[_Move]:
    for _ in range(_GREEDY_ACTIONS):
        if judge.result(now):
            return
        action = judge.advice(now, rng)
        yield now, action, (now := judge.play(now, action))
