"""Plays a lesson as its screen does, but with no table."""

from grodby_nb.core import notation
from grodby_nb.teach.attempt import Attempt


class Learner(Attempt):
    def play(self, action):
        """Plays for the learner, and lets the opponents answer."""
        self.match.play(self.with_draw(notation.read(str(action), self.match.rules.grammar)))
        self.catch_up()
        self.let_opponents_play()

    def let_opponents_play(self):
        while not self.verdict and not self.judge.is_learners_move(self.step_state):
            self.match.play(self.reply())
            self.catch_up()
