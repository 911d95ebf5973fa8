"""One learner's way through one lesson: the step, the verdict, the hints taken and the stars."""

from random import Random

from grodby_nb.core.action import Action
from grodby_nb.core.tree import Moment
from grodby_nb.teach import solver
from grodby_nb.teach.judge import Judge, StepResult, StepState, solved
from grodby_nb.teach.lesson import Lesson, LessonText, Step
from grodby_nb.teach.progress import MOST_STARS

# Actions that a search may try: few after every click, and more when help is asked for.
_TRIES_AFTER_A_CLICK = 400
_TRIES_FOR_HELP = 4_000


class Attempt:
    """A lesson being played: its match, which always stands at the end of the main line, and its stars."""

    judge: Judge
    step_state: StepState
    verdict: StepResult | None
    # What was said about the step before.
    praise: LessonText | None
    # What "Show me" gave: a move, or the word that it found none though there may be one.
    shown_move: Action | None
    found_no_way: bool

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.match = lesson.new_match()
        self.stars = MOST_STARS
        self.index = 0
        self.hints_taken = 0
        self._begin_step(self.match.here)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_solved(self) -> bool:
        return self.verdict is not None and self.verdict.is_right

    @property
    def hint(self) -> LessonText | None:
        return self.step.hints[self.hints_taken - 1] if self.hints_taken else None

    @property
    def has_more_hints(self) -> bool:
        return self.hints_taken < len(self.step.hints)

    def reply(self) -> Action:
        """The next action of the opponents."""
        return self.judge.reply(self.step_state)

    def with_draw(self, action: Action) -> Action:
        is_own = self.judge.is_learners_move(self.step_state)
        return self.judge.with_draw(self.step_state, action) if is_own else action

    def catch_up(self) -> None:
        """Judges the one action that was just played on the match."""
        self.step_state = self.judge.after(self.step_state, self.match.here)
        self.shown_move, self.found_no_way = None, False
        verdict = self.judge.result(self.step_state)
        if self.step_state.actions > 1 and self.step.within.unit == "game":
            # In a shorter step it stays, or the board would move up between two taps.
            self.praise = None
        # One action may reach the next step's goal too.
        while verdict and verdict.is_right and self.index + 1 < len(self.lesson.steps):
            self.index, self.hints_taken = self.index + 1, 0
            self._begin_step(self.match.here, praise=verdict.words)
            verdict = self.judge.result(self.step_state)
        if not verdict and self._is_hopeless():
            verdict = StepResult(False, self.step.missed)
        self._settle(verdict)

    def take_hint(self) -> None:
        """The next hint, and after the last one a move."""
        if self.has_more_hints:
            self.hints_taken += 1
            self.stars = min(self.stars, 2)
        elif not self.verdict and self.judge.is_learners_move(self.step_state):
            self._show_a_move()

    def try_again(self) -> Moment:
        """Drops the try. An earlier answer that spoils this step gives way to the lesson's own."""
        judge, match = self.judge, self.match
        start = judge.start.moment
        if self.is_solved:
            self.index, self.hints_taken, self.stars, start = 0, 0, MOST_STARS, match.tree.root
        elif self.index and self.step.within.unit != "game" and not self._way:
            first = judge.answered(judge.start)
            if judge.result(first) or not solver.find_way(judge, first, _TRIES_FOR_HELP).way:
                start = solved(self.lesson, match)[self.index]
        match.goto(start)
        match.promote(match.here)
        for tried in list(match.here.children):
            match.remove(tried)
        self._begin_step(match.here)
        return match.here

    def _begin_step(self, start: Moment, praise: LessonText | None = None) -> None:
        self.judge = Judge(self.lesson, self.step, self.match, start)
        self.step_state = self.judge.start
        self.verdict, self.praise = None, praise
        self.shown_move, self.found_no_way = None, False
        self._way = solver.own_way(self.judge)

    def _settle(self, verdict: StepResult | None) -> None:
        self.verdict = verdict
        if verdict and not verdict.is_right:
            self.stars = min(self.stars, 2)

    def _is_hopeless(self) -> bool:
        judge, now = self.judge, self.step_state
        if self.step.within.unit == "game":
            return False
        if not judge.is_learners_move(now):
            return judge.is_already_missed(now)
        is_on_the_way = solver.key(judge, now) in self._way
        return not is_on_the_way and solver.search(judge, now, _TRIES_AFTER_A_CLICK).is_impossible

    def _show_a_move(self) -> None:
        judge, now = self.judge, self.step_state
        stage = solver.key(judge, now)
        if stage not in self._way:
            found = solver.find_way(judge, now, _TRIES_FOR_HELP)
            if found.is_impossible:
                self._settle(StepResult(False, self.step.missed))
                return
            self._way = found.way | self._way
        self.shown_move = self._way.get(stage)
        if not self.shown_move and self.step.within.unit == "game":
            self.shown_move = judge.advice(now, Random(now.actions))
        self.found_no_way = not self.shown_move
        if self.shown_move:
            self.stars = 1
