"""One learner's way through one lesson: the step, the verdict, the hints taken and the stars."""

from contextlib import suppress

from grodby_nb.core import notation
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.tree import Moment
from grodby_nb.teach.fingerprint import fingerprint
from grodby_nb.teach.judge import Judge, Tally, Verdict, solved_starts
from grodby_nb.teach.lesson import Lesson, Words
from grodby_nb.teach.progress import MOST_STARS

# Actions that a search may try: few after every click, and more when help is asked for.
_TRIES_AFTER_A_CLICK = 400
_TRIES_FOR_HELP = 4_000


class Attempt:
    judge: Judge
    tally: Tally
    verdict: Verdict | None
    # What was said about the step before, and the move that "Show me" gave.
    praise: Words | None
    shown_move: Action | None

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.match = lesson.new_match()
        self.stars = MOST_STARS
        self.index = 0
        self.hints_taken = 0
        self._begin_step(self.match.here)

    @property
    def is_solved(self) -> bool:
        return self.verdict is not None and self.verdict.is_right

    @property
    def hint(self) -> Words | None:
        return self.judge.step.hints[self.hints_taken - 1] if self.hints_taken else None

    @property
    def has_more_hints(self) -> bool:
        return self.hints_taken < len(self.judge.step.hints)

    def play(self, action: Action | str) -> None:
        """Plays for the learner, and lets the opponents answer."""
        self.match.play(self.with_draw(notation.read(str(action), self.match.rules.grammar)))
        self.catch_up()
        self.let_opponents_play()

    def let_opponents_play(self) -> None:
        while not self.verdict and not self.judge.is_learners_move(self.tally):
            self.match.play(self.judge.reply(self.tally))
            self.catch_up()

    def with_draw(self, action: Action) -> Action:
        is_own = self.judge.is_learners_move(self.tally)
        return self.judge.with_draw(self.tally, action) if is_own else action

    def catch_up(self) -> None:
        """Judges the one action that was just played on the match."""
        self.tally = self.judge.after(self.tally, self.match.here)
        self.shown_move = None
        verdict = self.judge.verdict(self.tally)
        if verdict and verdict.is_right and self.index + 1 < len(self.lesson.steps):
            self.index, self.hints_taken = self.index + 1, 0
            self._begin_step(self.match.here, praise=verdict.words)
            verdict = self.judge.verdict(self.tally)
        elif self.tally.actions > 1:
            self.praise = None
        if not verdict and self._is_hopeless():
            verdict = Verdict(False, self.judge.step.missed)
        self._settle(verdict)

    def take_hint(self) -> None:
        """The next hint, and after the last one a move."""
        if self.has_more_hints:
            self.hints_taken += 1
            self.stars = min(self.stars, 2)
        elif not self.verdict and self.judge.is_learners_move(self.tally):
            self.stars = 1
            self._show_a_move()

    def try_again(self) -> Moment:
        """Where the match must go. An earlier answer that spoils this step gives way to the lesson's own."""
        judge = self.judge
        start = judge.start.moment
        if self.is_solved:
            self.index, self.hints_taken, self.stars, start = 0, 0, MOST_STARS, self.match.tree.root
        elif judge.step.within.unit != "game" and not judge.solution_works():
            first = next(judge.walk(()))
            if judge.verdict(first) or not judge.search(first, _TRIES_FOR_HELP).first:
                start = self.match.tree.current(solved_starts(self.lesson, self.match)[self.index])
                self.match.tree.restore(start)
        self._begin_step(start)
        return start

    def _begin_step(self, start: Moment, praise: Words | None = None) -> None:
        step = self.lesson.steps[self.index]
        self.judge = Judge(self.lesson, step, self.match, start)
        self.tally = self.judge.start
        self.verdict = None
        self.shown_move = None
        self.praise = praise
        # The solution's next action in each state on its way, if it works from here.
        self._known_way: dict[object, str] = {}
        if self.judge.solution_works():
            way = zip(self.judge.walk(step.solution), step.solution, strict=False)
            self._known_way = {fingerprint(tally.moment.state): text for tally, text in way}

    def _settle(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        if verdict and not verdict.is_right:
            self.stars = min(self.stars, 2)

    def _is_hopeless(self) -> bool:
        judge, tally = self.judge, self.tally
        if judge.step.within.unit == "game" or not judge.is_learners_move(tally):
            return False
        if fingerprint(tally.moment.state) in self._known_way and judge.step.within.unit != "action":
            return False
        return judge.search(tally, _TRIES_AFTER_A_CLICK).is_hopeless

    def _show_a_move(self) -> None:
        judge, tally = self.judge, self.tally
        with suppress(KeyError, Objection):
            known = self._known_way[fingerprint(tally.moment.state)]
            self.shown_move = notation.read(known, self.match.rules.grammar)
            return
        found = judge.search(tally, _TRIES_FOR_HELP)
        if found.first or judge.step.within.unit == "game":
            self.shown_move = found.first or judge.advice(tally)
        else:
            # No way is in sight from here, and the start of the step has one.
            self._settle(Verdict(False, judge.step.missed))
