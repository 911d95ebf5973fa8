"""Tries one decision again, knowing only what its player knew."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from grodby_nb.contract.presenter import Presenter
from grodby_nb.contract.rules import Luck, Rules, Thinking
from grodby_nb.core.action import Action
from grodby_nb.core.notes import Verdict
from grodby_nb.core.tree import Moment
from grodby_nb.match.review_notes import is_known
from grodby_nb.match.visibility import is_sealed

LEAST_LOSS = 0.07
# The loss must still be this large after so many standard errors are taken off.
_SURE_LOSS, _STANDARD_ERRORS = 0.02, 3
# The proof is given up after any batch in which the loss looks small, and ends once it is clear.
_FEWEST_BATCHES, _MOST_BATCHES, _TRIES_TO_A_BATCH = 3, 10, 20
_MOST_RIVALS = 3
_NEARLY = 0.7
# A lead that the rating only imagines fades by the end, so the last test plays most games out.
_TURNS_TO_LOOK, _TURNS_TO_PLAY_OUT = 2, 24
# That test ends when the lead is this many standard errors.
_FEWEST_PLAYOUTS, _MOST_PLAYOUTS, _ERRORS_OF_PLAYOUTS = 30, 120, 2
# With little chance in a game, greedy play would repeat one and the same future, and pass it off as many.
_SLIPS = 0.04
# Of the later figures, such as prices, more need not be better.
_LEADING_FIGURES = 2
_LONGEST_TRY = 500
_ACTIONS_TO_A_SLICE = 10


def was_a_choice(rules: Rules[Any], moment: Moment) -> bool:
    """Throws are left out, since one is as good as another."""
    before = moment.earlier(1)
    legal = rules.legal_actions(before.state)
    return (
        len(legal) > 1
        and moment.action._replace(outcome=None) in legal
        and not (is_sealed(rules, moment) or is_sealed(rules, before))
        and is_known(rules, before.state)
    )


class DecisionAnalysis:
    """One played decision, its rival actions, and how far each leads it in the tries so far.

    Every action is tried against the same guesses at hidden cards, draws and dice.
    """

    def __init__(self, rules: Rules[Any], moment: Moment, seed: int) -> None:
        self.moment = moment
        self._rules = rules
        before = moment.earlier(1).state
        self.seat = rules.to_move(before) or ""
        self._seen = rules.mask(before, self.seat)
        self._rng = Random(f"{seed}/{moment.depth}")
        self._played = moment.action._replace(outcome=None)
        self._advised = rules.advise(self._seen, Random(0))
        self.was_advised = self._played == self._advised
        self._leads: dict[Action, float] = {}
        self._is_new, self._tries = True, 0
        # Actions played in trials so far.
        self.work = 0

    @property
    def suspicion(self) -> float:
        """How far the best rival leads so far. This is only for choosing where to look."""
        return max(self._leads.values()) / self._tries if self._leads and self._tries else 0.0

    def look(self, tries: int) -> Thinking[None]:
        if self._is_new:
            self._leads, self._is_new = dict.fromkeys(self._rivals(), 0.0), False
        for _ in range(tries if self._leads else 0):
            world, seed = self._guess()
            own = self._chance((yield from self._try(world, [self._played], seed, _TURNS_TO_LOOK)))
            for rival in self._leads:
                end = yield from self._try(world, [rival], seed, _TURNS_TO_LOOK)
                self._leads[rival] += self._chance(end) - own
            self._tries += 1
        yield

    def prove(self, presenter: Presenter[Any]) -> Thinking[Verdict | None]:
        """Fresh guesses decide, since the lead that picked the rival out is partly noise.

        The played action may have been the start of a plan, so the rival must beat that plan as well.
        """
        better = max(self._leads, key=self._leads.__getitem__)
        # Among near equals, the advised action is the one that can be explained.
        if self._leads.get(self._advised, 0) >= _NEARLY * self._leads[better]:
            better = self._advised
        openings = list(dict.fromkeys([(better,), (self._played,), self._as_played()]))
        ends: list[list[Any]] = [[] for _ in openings]
        soon: list[list[float]] = [[] for _ in openings]
        for batch in range(1, _MOST_BATCHES + 1):
            for _ in range(_TRIES_TO_A_BATCH):
                world, seed = self._guess()
                for index, opening in enumerate(openings):
                    end = yield from self._try(world, opening, seed, _TURNS_TO_LOOK)
                    ends[index].append(end)
                    soon[index].append(self._chance(end))
            if fmean(soon[0]) - max(map(fmean, soon[1:])) < LEAST_LOSS * 2 / 3:
                return None
            if batch >= _FEWEST_BATCHES and all(
                _clearly_above(soon[0], own, LEAST_LOSS, _SURE_LOSS) for own in soon[1:]
            ):
                break
        else:
            return None
        own = max(range(1, len(openings)), key=lambda index: fmean(soon[index]))
        gain = self._gain(presenter, ends[0], ends[own])
        reasons = presenter.coach.contrast(self._seen, self._played, better)
        # A mistake that cannot be explained teaches nothing.
        if not (reasons is None or reasons or gain) or not (yield from self._wins_more(better)):
            return None
        actual, otherwise = (round(fmean(soon[index]), 3) for index in (own, 0))
        return Verdict("mistake", self.seat, actual, otherwise, better, gain)

    def _wins_more(self, better: Action) -> Thinking[bool]:
        high: list[float] = []
        low: list[float] = []
        for count in range(1, _MOST_PLAYOUTS + 1):
            world, seed = self._guess()
            for action, chances in ((better, high), (self._played, low)):
                end = yield from self._try(world, [action], seed, _TURNS_TO_PLAY_OUT, _SLIPS)
                chances.append(self._chance(end))
            if count % _FEWEST_PLAYOUTS == 0:
                if _clearly_above(high, low, LEAST_LOSS, 0, _ERRORS_OF_PLAYOUTS):
                    return True
                if fmean(high) - fmean(low) < LEAST_LOSS * count / _MOST_PLAYOUTS:
                    break
        return False

    def _rivals(self) -> list[Action]:
        rules, seen = self._rules, self._seen
        legal = rules.legal_actions(seen)
        found = [self._advised, *(legal if len(legal) <= _MOST_RIVALS + 1 else ())]
        for plan in rules.strategy.plans(seen, self._rng):
            if len({*found} - {self._played}) >= _MOST_RIVALS:
                break
            found.append(plan(seen, self._rng))
            self.work += 1
        rivals = [action for action in dict.fromkeys(found) if action != self._played and action in legal]
        return rivals[:_MOST_RIVALS]

    def _as_played(self) -> tuple[Action, ...]:
        """The action, and the player's later ones in the same turn."""
        rules, actions = self._rules, [self._played]
        turn, at = rules.turn_info(self._seen).which_turn, self.moment
        while rules.turn_info(at.state).which_turn == turn and (following := at.following()):
            if rules.to_move(at.state) == self.seat:
                actions.append(following.action._replace(outcome=None))
            at = following
        return tuple(actions)

    def _guess(self) -> tuple[Any, int]:
        return self._rules.sample(self._seen, self._rng), self._rng.getrandbits(32)

    def _chance(self, state: Any) -> float:
        return self._rules.strategy.chances(state)[self.seat]

    def _try(
        self, state: Any, opening: Sequence[Action], seed: int, turns_left: int, slips: float = 0
    ) -> Thinking[Any]:
        """The player keeps to `opening` while it is legal. All else is greedy, but for a share of `slips`."""
        rules, luck, rng, slipping = self._rules, Luck(seed), Random(seed), Random(seed + 1)
        waiting, turn = list(reversed(opening)), rules.turn_info(state).which_turn
        for _ in range(_LONGEST_TRY):
            if not turns_left or (mover := rules.to_move(state)) is None:
                break
            if mover == self.seat and waiting and waiting[-1] not in rules.legal_actions(state):
                waiting.clear()
            if mover == self.seat and waiting:
                action = waiting.pop()
            elif slipping.random() < slips:
                action = slipping.choice(rules.legal_actions(state))
            else:
                action = rules.advise(rules.mask(state, mover), rng)
            state = rules.play(state, action, luck)[1]
            if (now := rules.turn_info(state).which_turn) != turn:
                turn, turns_left, waiting = now, turns_left - 1, []
            self.work += 1
            if self.work % _ACTIONS_TO_A_SLICE == 0:
                yield
        return state

    def _gain(self, presenter: Presenter[Any], better: list[Any], own: list[Any]) -> tuple[str, int] | None:
        """The first charted figure of which the better action clearly brings more."""
        figures = [[presenter.figures(end) for end in ends] for ends in (better, own)]
        for name in presenter.charted[:_LEADING_FIGURES]:
            high, low = ([each[name].get(self.seat) or 0 for each in side] for side in figures)
            if _clearly_above(high, low, 1, 0):
                return name, round(fmean(high) - fmean(low))
        return None


def _clearly_above(
    high: Sequence[float], low: Sequence[float], least: float, sure: float, errors: float = _STANDARD_ERRORS
) -> bool:
    leads = [one - other for one, other in zip(high, low, strict=True)]
    lead = fmean(leads)
    return lead >= least and lead - errors * stdev(leads) / sqrt(len(leads)) >= sure
