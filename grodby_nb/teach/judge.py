"""Judges one step of a lesson by its results, and answers for the opponents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from grodby_nb import games
from grodby_nb.contract.rules import Rules
from grodby_nb.core import notation
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, catalogue
from grodby_nb.core.tree import Moment
from grodby_nb.match import correction
from grodby_nb.match.match import Match
from grodby_nb.teach.lesson import Clause, Condition, Facts, Lesson, LessonText, Step, unmet

# Opponents that never hand the move back must not hang the judge.
_MOST_REPLIES = 500


class StepState(NamedTuple):
    """A moment, and what has happened between the start of the step and it."""

    moment: Moment
    events: Mapping[str, int] = {}
    played: Mapping[str, int] = {}
    actions: int = 0
    replies: int = 0
    turns: int = 0


class StepResult(NamedTuple):
    is_right: bool
    words: LessonText


class Judge:
    """One step, begun at one moment. It only looks ahead, and never changes the match."""

    def __init__(self, lesson: Lesson, step: Step, match: Match, start: Moment) -> None:
        self.step = step
        self.start = StepState(start)
        self.rules = match.rules
        self._learner = lesson.learner
        self._match = match
        self._presenter = games.presenter_for(match.rules)
        self._began = match.rules.turn_info(start.state)

    def result(self, now: StepState) -> StepResult | None:
        """None while the step is still open."""
        facts = self.facts(now)
        for mistake in self.step.mistakes:
            if not unmet(mistake.when, facts):
                return StepResult(False, mistake.reason)
        if not unmet(self.step.goal, facts):
            return StepResult(True, self.step.done)
        return StepResult(False, self.step.missed) if self._is_too_late(now) else None

    def is_reached(self, now: StepState) -> bool:
        return bool((result := self.result(now)) and result.is_right)

    def is_already_missed(self, now: StepState) -> bool:
        """Whether a part of the goal is lost, so that the rest of the opponents' turn has nothing to show."""
        if self.rules.turn_info(now.moment.state).turn == self._learner:
            return False
        end = self.answered(now)
        if self.result(end) != (False, self.step.missed) or self.rules.to_move(end.moment.state) is None:
            return False
        return bool(unmet(self.still_to_do(now), self.facts(end)))

    def still_to_do(self, now: StepState) -> list[Condition]:
        return unmet(self.step.goal, self.facts(now))

    def is_learners_move(self, now: StepState) -> bool:
        return self.rules.to_move(now.moment.state) == self._learner

    def after(self, now: StepState, moment: Moment) -> StepState:
        events = Counter(now.events)
        for event in moment.events:
            events.update((event.kind, f"{event.kind}.{event.facts.get('seat')}"))
        before, after = self.rules.turn_info(now.moment.state), self.rules.turn_info(moment.state)
        turns = now.turns + (after.turn == self._learner and before.which_turn != after.which_turn)
        if not self.is_learners_move(now):
            return now._replace(moment=moment, events=events, replies=now.replies + 1, turns=turns)
        played = Counter(now.played)
        played.update(".".join(words) for words in _beginnings(moment.action))
        return StepState(moment, events, played, now.actions + 1, now.replies, turns)

    def with_draw(self, now: StepState, action: Action) -> Action:
        """The learner's action, with the outcome that the lesson states for it, if that can happen here."""
        for words in _beginnings(action):
            draws, nth = self.step.draws.get(" ".join(words), ()), now.played.get(".".join(words), 0)
            if nth < len(draws) and draws[nth]:
                stated = action._replace(outcome=draws[nth])
                with suppress(Objection):
                    self._match.step(now.moment, stated)
                    return stated
        return action

    def reply(self, now: StepState) -> Action:
        """The same position always gets the same answer."""
        for text in (*self.step.replies[now.replies : now.replies + 1], *self.step.opponent):
            with suppress(Objection):
                return self._match.step(now.moment, text).action
        return self.advice(now, Random(0))

    def advice(self, now: StepState, rng: Random) -> Action:
        state = now.moment.state
        return self.rules.advise(self.rules.mask(state, self.rules.to_move(state) or ""), rng)

    def play(self, now: StepState, action: Action) -> StepState:
        """The learner's action and the opponents' answers to it."""
        return self.answered(self.after(now, self._match.step(now.moment, self.with_draw(now, action))))

    def answered(self, now: StepState) -> StepState:
        for _ in range(_MOST_REPLIES):
            if self.is_learners_move(now) or self.result(now):
                return now
            now = self.after(now, self._match.step(now.moment, self.reply(now)))
        raise InvalidData(Message("lesson_file.endless"))

    def walk(self, actions: Iterable[str]) -> Iterator[StepState]:
        """Where the learner stands before each action, and at the end."""
        now = self.answered(self.start)
        yield now
        for text in actions:
            if self.result(now):
                return
            now = self.play(now, notation.read(text, self.rules.grammar))
            yield now

    def facts(self, now: StepState) -> Facts:
        return cache(partial(self._fact, now))

    def _fact(self, now: StepState, source: str) -> Any:
        state = now.moment.state
        match source:
            case "position":
                return self.rules.position(state, None)
            case "owners":
                return self.rules.owners(state)
            case "held":
                return [field for field, seat in self.rules.owners(state).items() if seat == self._learner]
            case "figures":
                return self._presenter.figures(state)
            case "winners":
                return self.rules.winners(state)
        return getattr(now, source)

    def _is_too_late(self, now: StepState) -> bool:
        state, (unit, amount) = now.moment.state, self.step.within
        progress = self.rules.turn_info(state)
        # Rounds go by without a learner who is out.
        if self.rules.to_move(state) is None or progress.round > self._began.round + now.turns + 1:
            return True
        if unit == "action":
            return now.actions >= amount and self.is_learners_move(now)
        if unit == "turn":
            begun = now.turns + (self._began.turn == self._learner)
            return begun > amount or (begun == amount and progress.turn != self._learner)
        return (unit == "phase" and progress != self._began) or (unit == "round" and now.turns > 0)


def solved(lesson: Lesson, match: Match) -> list[Moment]:
    """The start, and where each step ends when the lesson's own solutions are played."""
    moments = [match.tree.root]
    for number, step in enumerate(lesson.steps, start=1):
        judge = Judge(lesson, step, match, moments[-1])
        if judge.result(judge.start):
            raise InvalidData(Message("lesson_file.decided", step=number))
        walked = []
        try:
            for now in judge.walk(step.solution):
                walked.append(now)
        except Objection as objection:
            action = step.solution[len(walked) - 1][:80]
            text = Message("lesson_file.unplayable", step=number, action=action, reason=objection.reason)
            raise InvalidData(text) from None
        if left := judge.still_to_do(now):
            condition = " or ".join(map(str, left[0]))
            raise InvalidData(Message("lesson_file.unreached", step=number, condition=condition))
        if not judge.is_reached(now):
            raise InvalidData(Message("lesson_file.mistaken", step=number))
        moments.append(now.moment)
    return moments


def hidden_faults(lesson: Lesson) -> Iterator[Message]:
    """Those that let a lesson open: a misspelt word, an `also` that fails, a `wrong` that passes."""
    match = lesson.new_match()
    for number, (step, start) in enumerate(zip(lesson.steps, solved(lesson, match), strict=False), start=1):
        judge = Judge(lesson, step, match, start)
        for reason in _misspellings(judge):
            yield Message("lesson_file.in_step", step=number, reason=reason)
        for key, actions in (("also", step.also), ("wrong", step.wrong)):
            try:
                *_, end = judge.walk(actions)
            except Objection as objection:
                yield Message("lesson_file.example.unplayable", step=number, key=key, reason=objection.reason)
            else:
                if actions and judge.is_reached(end) != (key == "also"):
                    yield Message(f"lesson_file.example.{key}", step=number)


def _misspellings(judge: Judge) -> Iterator[Message]:
    step, rules, facts = judge.step, judge.rules, judge.facts(judge.start)
    for clause in chain(*step.goal, *(either for mistake in step.mistakes for either in mistake.when)):
        for word, known in _words_of(clause, rules, facts):
            if word not in ("", "*", *known):
                yield Message("lesson_file.unknown_word", word=word, text=str(clause))
    for words in step.draws:
        if (verb := words.partition(" ")[0]) not in rules.grammar:
            yield Message("lesson_file.unknown_word", word=verb, text=words)
    for text in (*step.replies, *step.opponent):
        try:
            if not correction.is_meant(text, rules.grammar):
                notation.read(text, rules.grammar)
        except Objection as objection:
            yield Message("lesson_file.unreadable", text=text, reason=objection.reason)


def _words_of(clause: Clause, rules: Rules[Any], facts: Facts) -> Iterator[tuple[str, Iterable[str]]]:
    """The words that must be among known ones, each with those."""
    first, _, rest = clause.path.partition(".")
    fields, wanted = rules.board.neighbours, "" if clause.test in (">=", "<=") else clause.wanted
    match clause.source:
        case "owners":
            yield clause.path, fields
            yield wanted, (*rules.seats, "None") if clause.path else fields
        case "held":
            yield wanted, fields
        case "winners":
            yield wanted, rules.seats
        case "figures":
            yield from ((first, facts("figures")), (rest, rules.seats))
        case "position" if first == "players":
            yield rest.partition(".")[0], rules.seats
        case "played":
            yield first, rules.grammar
        case "events":
            # The log has a text for each kind.
            lead = f"{rules.name}.log."
            yield first, (key.split(".")[2] for key in catalogue("en") if key.startswith(lead))
            yield rest, rules.seats


def _beginnings(action: Action) -> list[tuple[str, ...]]:
    words = (action.verb, *action.args)
    return [words[:length] for length in range(len(words), 0, -1)]
