"""Judges one step of a lesson by its results, answers for the opponents, and looks for a way to the goal."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

from grodby_nb import rulesets
from grodby_nb.core import notation
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.match import Match
from grodby_nb.core.tree import Moment
from grodby_nb.teach.conditions import Facts, all_hold
from grodby_nb.teach.fingerprint import fingerprint
from grodby_nb.teach.lesson import Lesson, Step, Words

# Opponents that never hand the move back must not hang the judge.
_MOST_REPLIES = 500
# In tries of a search. An opponent may have to think.
_COST_OF_A_REPLY = 3


class Tally(NamedTuple):
    """A moment, and what has happened between the start of the step and it."""

    moment: Moment
    events: Mapping[str, int] = {}
    played: Mapping[str, int] = {}
    actions: int = 0
    replies: int = 0
    turns: int = 0


class Verdict(NamedTuple):
    is_right: bool
    words: Words


class Search(NamedTuple):
    """`first` begins a shortest way to the goal. With neither field set, the search gave up."""

    first: Action | None = None
    is_hopeless: bool = False


class Judge:
    def __init__(self, lesson: Lesson, step: Step, match: Match, start: Moment) -> None:
        self.step = step
        self.start = Tally(start)
        self._learner = lesson.learner
        self._match = match
        self._rules = match.rules
        self._presenter = rulesets.presenter_for(match.rules)
        self._began = match.rules.progress(start.state)

    def verdict(self, tally: Tally) -> Verdict | None:
        """None while the step is still open."""
        facts = self._facts(tally)
        for mistake in self.step.mistakes:
            if all_hold(mistake.when, facts):
                return Verdict(False, mistake.reason)
        if all_hold(self.step.goal, facts):
            return Verdict(True, self.step.done)
        return Verdict(False, self.step.missed) if self._is_too_late(tally) else None

    def is_learners_move(self, tally: Tally) -> bool:
        return self._rules.to_move(tally.moment.state) == self._learner

    def after(self, tally: Tally, moment: Moment) -> Tally:
        events = Counter(tally.events)
        for event in moment.events:
            events.update((event.kind, f"{event.kind}.{event.facts.get('seat')}"))
        before, now = self._rules.progress(tally.moment.state), self._rules.progress(moment.state)
        turns = tally.turns + (now.turn == self._learner and before[:2] != now[:2])
        if not self.is_learners_move(tally):
            return tally._replace(moment=moment, events=events, replies=tally.replies + 1, turns=turns)
        played = Counter(tally.played)
        played.update(".".join(words) for words in _beginnings(moment.action))
        return Tally(moment, events, played, tally.actions + 1, tally.replies, turns)

    def with_draw(self, tally: Tally, action: Action) -> Action:
        """The learner's action, with the outcome that the lesson states for it, if that can happen here."""
        for words in _beginnings(action):
            draws, nth = self.step.draws.get(" ".join(words), ()), tally.played.get(".".join(words), 0)
            if nth < len(draws) and draws[nth]:
                stated = action._replace(outcome=draws[nth])
                with suppress(Objection):
                    self._match.step(tally.moment, stated)
                    return stated
        return action

    def reply(self, tally: Tally) -> Action:
        """The same position always gets the same answer."""
        for text in (*self.step.replies[tally.replies : tally.replies + 1], *self.step.opponent):
            with suppress(Objection):
                return self._match.step(tally.moment, text).action
        return self.advice(tally)

    def advice(self, tally: Tally) -> Action:
        state = tally.moment.state
        return self._rules.advise(self._rules.mask(state, self._rules.to_move(state) or ""), Random(0))

    def walk(self, actions: Iterable[str]) -> Iterator[Tally]:
        """Where the learner stands before each action, and at the end. The match is left as it is."""
        tally = self._answered(self.start)
        yield tally
        for text in actions:
            if self.verdict(tally):
                return
            tally = self._play(tally, notation.read(text, self._rules.grammar))
            yield tally

    def solution_works(self) -> bool:
        with suppress(Objection):
            *_, end = self.walk(self.step.solution)
            return bool((verdict := self.verdict(end)) and verdict.is_right)
        return False

    def search(self, tally: Tally, most_tries: int) -> Search:
        """Breadth first, from a position where the learner is to move."""
        waiting: deque[tuple[Tally, Action | None]] = deque([(tally, None)])
        seen = {self._key(tally)}
        while waiting:
            here, first = waiting.popleft()
            for action in self._rules.legal_actions(here.moment.state):
                if (most_tries := most_tries - 1) < 0:
                    return Search()
                try:
                    reached = self._play(here, action)
                except Objection:
                    continue
                most_tries -= _COST_OF_A_REPLY * (reached.replies - here.replies)
                if verdict := self.verdict(reached):
                    if verdict.is_right:
                        return Search(first or action)
                elif (key := self._key(reached)) not in seen:
                    seen.add(key)
                    waiting.append((reached, first or action))
        return Search(is_hopeless=True)

    def _play(self, tally: Tally, action: Action) -> Tally:
        moment = self._match.step(tally.moment, self.with_draw(tally, action))
        return self._answered(self.after(tally, moment))

    def _answered(self, tally: Tally) -> Tally:
        for _ in range(_MOST_REPLIES):
            if self.is_learners_move(tally) or self.verdict(tally):
                return tally
            tally = self.after(tally, self._match.step(tally.moment, self.reply(tally)))
        raise InvalidData("The opponents play on and on, and the learner never gets to move.")

    def _key(self, tally: Tally) -> object:
        """Two tallies with one key have the same future."""
        step, facts = self.step, self._facts(tally)
        conditions = (*step.goal, *(either for mistake in step.mistakes for either in mistake.when))
        counts = [c.value(facts) for either in conditions for c in either if c.source in ("events", "played")]
        drawn = [tally.played.get(words.replace(" ", ".")) for words in step.draws]
        actions = tally.actions if step.within.unit == "action" else 0
        replies = min(tally.replies, len(step.replies))
        return fingerprint(tally.moment.state), repr((counts, drawn)), actions, replies

    def _is_too_late(self, tally: Tally) -> bool:
        state, (unit, amount) = tally.moment.state, self.step.within
        now = self._rules.progress(state)
        if self._rules.to_move(state) is None or self._learner_is_out(tally):
            return True
        if unit == "action":
            return tally.actions >= amount and self.is_learners_move(tally)
        if unit == "turn":
            begun = tally.turns + (self._began.turn == self._learner)
            return begun > amount or (begun == amount and now.turn != self._learner)
        return (unit == "phase" and now != self._began) or (unit == "round" and tally.turns > 0)

    def _learner_is_out(self, tally: Tally) -> bool:
        """Rounds go by without them."""
        return self._rules.progress(tally.moment.state).round > self._began.round + tally.turns + 1

    def _facts(self, tally: Tally) -> Facts:
        return cache(partial(self._fact, tally))

    def _fact(self, tally: Tally, source: str) -> Any:
        state = tally.moment.state
        match source:
            case "position":
                return self._rules.position(state, None)
            case "owners":
                return self._rules.owners(state)
            case "held":
                return [field for field, seat in self._rules.owners(state).items() if seat == self._learner]
            case "figures":
                return self._presenter.figures(state)
            case "winners":
                return self._rules.winners(state)
        return getattr(tally, source)


def solved_starts(lesson: Lesson, match: Match) -> list[Moment]:
    """Where each step begins when the lesson's own solutions are played."""
    starts = [match.tree.root]
    for number, step in enumerate(lesson.steps, start=1):
        judge = Judge(lesson, step, match, starts[-1])
        if judge.verdict(judge.start):
            raise InvalidData(f"Step {number} is decided before anything is played.")
        try:
            *_, end = judge.walk(step.solution)
        except Objection as objection:
            refusal = match.refusal(objection, match.translator("en"))
            raise InvalidData(f"The solution of step {number} cannot be played. {refusal}") from None
        if not ((verdict := judge.verdict(end)) and verdict.is_right):
            raise InvalidData(f"The solution of step {number} does not reach its goal.")
        starts.append(end.moment)
    return starts[:-1]


def _beginnings(action: Action) -> list[tuple[str, ...]]:
    words = (action.verb, *action.args)
    return [words[:length] for length in range(len(words), 0, -1)]
