"""Reviews the main line of a game: its chances, its luck and swings, and its mistakes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import Any

from grodby_nb import games
from grodby_nb.contract.rules import Luck, Rules, Thinking, finish
from grodby_nb.core import checks
from grodby_nb.core.action import Action
from grodby_nb.core.notes import Verdict
from grodby_nb.core.tree import Moment
from grodby_nb.game import Game
from grodby_nb.lab.review.decision_analysis import LEAST_LOSS, DecisionAnalysis, was_a_choice
from grodby_nb.match.correction import CORRECT
from grodby_nb.match.match import Match
from grodby_nb.match.review_notes import (
    chances_in,
    clear_review,
    computer_note,
    is_known,
    is_reviewed,
    mean,
    on_the_chart,
    suggest,
)
from grodby_nb.match.timeline import Timeline
from grodby_nb.match.visibility import is_sealed

_MOST_LUCK, _MOST_SWINGS, _MOST_MISTAKES = 5, 3, 6
_LONGEST_LINE = 12
# Work is counted in actions played in trials, so that a seed repeats on any machine.
_GLANCING_WORK, _LOOKING_WORK, _PROVING_WORK = 30_000, 12_000, 100_000
# Tries of each decision in a round, and the most rounds: a short game can afford several.
_GLANCES, _LOOKS, _MOST_ROUNDS = 2, 6, 6
# How far the bar has come when each stage ends.
_CHARTED, _GLANCED, _LOOKED = 0.03, 0.32, 0.44
_LEAST_LUCK, _LEAST_SWING = 0.07, 0.12
# A game that slipped away little by little is still shown its largest swing.
_LEAST_LONE_SWING = 0.05
_REDRAWS = 96

Chances = Mapping[str, float]


@dataclass(frozen=True)
class TurningPoint:
    """A "mistake", "luck" or a "swing" at action `number`: `seat`'s chance was `actual`, not `otherwise`."""

    number: int
    kind: str
    seat: str
    actual: float
    otherwise: float
    better: Action | None
    text: str


@dataclass(frozen=True)
class Review:
    """`chances[n]` is each seat's chance of winning after n actions of the main line."""

    chances: list[dict[str, float]] = field(repr=False)
    turning_points: list[TurningPoint]


def review(game: Game, *, seed: int | None = 0) -> Review:
    """Reviews the main line, and adds the computer's notes and better lines to the game.

    It reveals hidden cards. `game.clear_review()` takes away what it added.
    """
    if not isinstance(game, Game):
        raise checks.wrong("What is reviewed", "a game, from `new_game` or `load`", game)
    match = game.match
    reviewer = Reviewer(match, checks.seed(seed))
    finish(reviewer.work())
    presenter, say = games.presenter_for(match.rules), match.translator(game.language)
    points = []
    for moment in reviewer.timeline.moments:
        if moment.verdict:
            verdict = on_the_chart(moment.verdict, match.rules, moment.state)
            text = computer_note(match, presenter, moment, say)
            points.append(TurningPoint(moment.depth, *verdict[:5], text))
    return Review(reviewer.chances, points)


class Reviewer:
    """A review under way. It works in slices, and writes each finding into the game as soon as it is made."""

    def __init__(self, match: Match, seed: int = 0) -> None:
        self._match, self._rules, self._seed = match, match.rules, seed
        self.timeline = Timeline(match.rules, match.tree)
        # One entry for each position of the line, once they are all judged.
        self.chances: list[dict[str, float]] = []
        self.progress = 0.0

    @property
    def is_outdated(self) -> bool:
        """Whether the main line is no longer the one that was reviewed."""
        return self._match.tree.main_line[-1] is not self.timeline.moments[-1]

    def work(self) -> Thinking[None]:
        """Ends early if the review `is_outdated`, so that it never writes about a line that is gone."""
        if self.is_outdated:
            return
        if is_reviewed(self._match.tree):
            clear_review(self._match)
        for _ in chain(self.chart(), self._find_swings(), self._find_mistakes()):
            yield
            if self.is_outdated:
                return
        self.progress = 1.0

    def chart(self) -> Thinking[None]:
        chances = []
        for moment in self.timeline.moments:
            chances.append(chances_in(self._rules, moment.state))
            self.progress = _CHARTED * len(chances) / len(self.timeline.moments)
            yield
        self.chances = chances

    def _find_swings(self) -> Thinking[None]:
        line, lucky = self.timeline.moments, {}
        for moment in line[1:]:
            if verdict := _luck_at(self._rules, moment, self.chances[moment.depth], self._seed):
                lucky[moment] = verdict
            yield
        # The set-up is rated as even, so the first real rating is no swing.
        spans = (
            span for span in self.timeline.spans() if not self._rules.turn_info(line[span[0]].state).is_setup
        )
        turns = (line[start : end + 1] for start, end in spans)
        others = (_swing_in(turn, self.chances) for turn in turns if lucky.keys().isdisjoint(turn[1:]))
        swings = _largest(filter(None, others), _MOST_SWINGS)
        found = _largest(lucky.items(), _MOST_LUCK)
        found += [pair for pair in swings if pair[1].size >= _LEAST_SWING] or swings[:1]
        for moment, verdict in found:
            moment.verdict = verdict
        if found:
            self._match.edited()

    def _find_mistakes(self) -> Thinking[None]:
        """Glances at many decisions, looks closer at the suspects, and puts the worst to the proof."""
        decisions = []
        for moment in self.timeline.moments[1:]:
            if was_a_choice(self._rules, moment):
                decisions.append(DecisionAnalysis(self._rules, moment, self._seed))
            yield
        decisions.sort(key=lambda decision: (decision.was_advised, self._change_after(decision)))
        decisions = yield from self._sift(decisions, _GLANCES, _MOST_ROUNDS, _GLANCING_WORK, _GLANCED)
        decisions = yield from self._sift(decisions, _LOOKS, 1, _LOOKING_WORK, _LOOKED)
        presenter, spent = games.presenter_for(self._rules), 0
        faulted: set[tuple[str, int]] = set()
        for decision in decisions:
            if spent >= _PROVING_WORK or len(faulted) == _MOST_MISTAKES:
                break
            # One slip is often repeated through a turn, and is worth one note.
            turn = decision.seat, self.timeline.step(decision.moment.depth, "turn", forward=False)
            if turn in faulted:
                continue
            spent -= decision.work
            verdict = yield from decision.prove(presenter)
            spent += decision.work
            self.progress = _LOOKED + (1 - _LOOKED) * min(spent / _PROVING_WORK, 1)
            if verdict:
                faulted.add(turn)
                self._note_mistake(decision.moment, verdict)

    def _sift(
        self, decisions: list[DecisionAnalysis], tries: int, rounds: int, work: int, progress: float
    ) -> Thinking[list[DecisionAnalysis]]:
        """Of the decisions that there is work for, those that are still suspect, worst first."""
        start, spent, visits = self.progress, 0, decisions * rounds
        for done, decision in enumerate(visits, start=1):
            spent -= decision.work
            yield from decision.look(tries)
            spent += decision.work
            self.progress = start + (progress - start) * min(max(spent / work, done / len(visits)), 1)
            if spent >= work:
                break
        suspects = [decision for decision in decisions if decision.suspicion >= LEAST_LOSS / 2]
        return sorted(suspects, key=lambda decision: -decision.suspicion)

    def _change_after(self, decision: DecisionAnalysis) -> float:
        """Hindsight says where to look first in a long game. It has no say in the verdict."""
        start, step = decision.moment.depth - 1, self.timeline.step
        later = step(step(start, "turn", forward=True), "turn", forward=True)
        return self.chances[later][decision.seat] - self.chances[start][decision.seat]

    def _note_mistake(self, moment: Moment, verdict: Verdict) -> None:
        assert verdict.better is not None
        moment.verdict = verdict
        # A person's own line is left as they made it.
        if not moment.earlier(1).child_by(verdict.better):
            suggest(self._match.tree, self._line(moment.earlier(1), verdict.better))
        self._match.edited()

    def _line(self, start: Moment, action: Action) -> list[Moment]:
        """The better action, and one sensible way through the rest of the turn."""
        rules, rng = self._rules, Random(self._seed)
        line, turn = [self._match.step(start, action)], rules.turn_info(start.state).which_turn
        while len(line) < _LONGEST_LINE and (mover := rules.to_move(state := line[-1].state)):
            if rules.turn_info(state).which_turn != turn:
                break
            line.append(self._match.step(line[-1], rules.advise(rules.mask(state, mover), rng)))
        return line


def _largest(found: Iterable[tuple[Moment, Verdict]], most: int) -> list[tuple[Moment, Verdict]]:
    return sorted(found, key=lambda pair: -pair[1].size)[:most]


def _luck_at(rules: Rules[Any], moment: Moment, chances: Chances, seed: int) -> Verdict | None:
    """Compares what came of a draw, a die or a throw with all that could have come of it."""
    before = moment.earlier(1)
    seat = rules.to_move(before.state)
    if seat is None or moment.action.verb == CORRECT:
        return None
    if is_sealed(rules, before):
        ends, seat = _other_answers(rules, moment), rules.turn_info(before.state).turn
    elif moment.action.outcome is not None:
        ends = _other_draws(rules, moment, seed)
    elif all(action.verb != moment.action.verb for action in rules.legal_actions(before.state)):
        # No choice, but a report of how a throw at a real table went.
        ends, seat = [chances_in(rules, before.state)], rules.turn_info(before.state).turn
    else:
        return None
    if not ends:
        return None
    verdict = Verdict("luck", seat, round(chances[seat], 3), round(mean(ends)[seat], 3))
    return verdict if verdict.size >= _LEAST_LUCK else None


def _swing_in(turn: Sequence[Moment], chances: Sequence[Chances]) -> tuple[Moment, Verdict] | None:
    """The end of a turn that changed much. `turn` starts with the position before it."""
    start, end = chances[turn[0].depth], chances[turn[-1].depth]
    seat = max(start, key=lambda seat: end[seat] - start[seat])
    is_corrected = any(moment.action.verb == CORRECT for moment in turn[1:])
    if is_corrected or end[seat] - start[seat] < _LEAST_LONE_SWING:
        return None
    return turn[-1], Verdict("swing", seat, round(end[seat], 3), round(start[seat], 3))


def _other_answers(rules: Rules[Any], moment: Moment) -> list[Chances]:
    """A drawn throw only leads back to where it began, so it counts for nothing."""
    before, again = moment.earlier(1).state, moment.earlier(2).state
    if moment.state == again:
        return []
    ends = [rules.play(before, action, Luck(0))[1] for action in rules.legal_actions(before)]
    return [chances_in(rules, end) for end in ends if end != again]


def _other_draws(rules: Rules[Any], moment: Moment, seed: int) -> list[Chances]:
    before, action = moment.earlier(1).state, moment.action._replace(outcome=None)
    if not is_known(rules, moment.state):
        return []
    rng, judged = Random(f"{seed}/{moment.depth}"), dict[str | None, Chances]()
    ends: list[Chances] = []
    for _ in range(_REDRAWS):
        played, end, _ = rules.play(before, action, Luck(rng.getrandbits(32)))
        if played.outcome not in judged:
            judged[played.outcome] = rules.strategy.chances(end)
        ends.append(judged[played.outcome])
    return ends if len(judged) > 1 else []
