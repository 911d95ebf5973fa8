"""Trains a network that rates Grødby's positions, on games of `search` against itself and `greedy`.

It goes on from the weights in the network's file, and saves them there.
"""

import argparse
import json
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any, cast

import numpy as np
from balance import FOUR, PAIRINGS, TWO_ALIENS, TWO_HUMANS
from random_set import random_set

import grodby_nb as gb
from grodby_nb.contract.rules import Luck, Rules, finish
from grodby_nb.core.action import Action
from grodby_nb.games.grodby.bots.search import GrodbyStrategy
from grodby_nb.games.grodby.bots.search.attacks import Campaign
from grodby_nb.games.grodby.bots.search.evaluation import WEIGHTS_FILES, Judge, Network, Numbers, network
from grodby_nb.games.grodby.bots.search.sketch import Atlas, Sketch
from grodby_nb.games.grodby.rules import attacking
from grodby_nb.games.grodby.rules.decisions import question
from grodby_nb.games.grodby.rules.state import END, State

# The rows of features, one for each enemy, and the chance that they should be given.
Example = tuple[Numbers, float]
# One seat's positions in a game, in order. A bool is a throw that could have ended the game so for it.
Course = list[Numbers | bool]

MOST_ROUNDS = 30
# Games go on from so many deciding throws as if they were lost, which takes much luck out of the targets.
THROWS_HALVED = 2
CROWDS = 0.025
AGAINST_GREEDY = {"equal": 0, "stronger": 0.8}
# So that the network also sees positions that it would not choose.
ODD_CHOICES, NOISE = 0.05, 0.06
# λ of temporal-difference learning: how much of a target comes from beyond the seat's next rating.
LOOK_AHEAD = 0.7
GAMES_TO_A_FIT, GAMES_BEFORE_FITS = 100, 800
EXAMPLES_KEPT, USES_OF_AN_EXAMPLE, EXAMPLES_TO_A_STEP = 400_000, 16, 256
DECAY = 5e-6
MIX = {
    "attack": (14, 34),
    "double_defence": (2, 10),
    "truce": (0, 3),
    "half_price": (0, 14),
    "double_price": (0, 10),
}


class QuickCampaign(Campaign):
    """A narrow search teaches as much as the bot's own, and takes less time."""

    lines_followed = short_route = 1

    def rating(self, sketch: Sketch, lasting: Iterable[str] = ("truce",)) -> float:
        return super().rating(sketch, lasting)


class NoisyJudge(Judge):
    def __init__(self, atlas: Atlas, role: str, rng: Random) -> None:
        super().__init__(atlas, role)
        self._rng = rng

    def chance(self, sketch: Sketch, may_move: bool = False) -> float:
        return super().chance(sketch, may_move) + NOISE * self._rng.random()


def some_options(role: str, rng: Random) -> dict[str, Any]:
    """Mostly our own sets, and now and then one that an owner might type in."""
    cards = gb.new_game().match.rules.options()["cards"]
    cards["event"] = {card: rng.randint(*bounds) for card, bounds in MIX.items()}
    # Far above the seeds that are measured on.
    made_up = random_set(rng.randrange(10**6, 2 * 10**6)) if rng.random() < 0.6 else {}
    sets: list[dict[str, Any]] = [{}, {"cards": "grodby_1"}, made_up | {"cards": cards}]
    return rng.choices(sets, [68, 20, 12])[0] | {"fair_start": role == "equal" and rng.random() < 0.5}


def line(rules: Rules[State], role: str, masked: State, rng: Random) -> list[Action]:
    """As `search` plays, but with quick attacks, and now and then odd ones."""
    strategy, legal = cast(GrodbyStrategy, rules.strategy), list(rules.legal_actions(masked))
    if len(legal) == 1:
        return legal
    if question(masked) == "attack":
        rater = NoisyJudge(strategy.atlas, role, rng) if rng.random() < ODD_CHOICES else strategy.bots_judge
        return finish(QuickCampaign(strategy.atlas, rater, masked).search())
    return finish(strategy.line(masked, rng))


def courses(role: str, rng: Random) -> list[tuple[Course, float]]:
    """From one game: each learning seat as it begins to trade and as it ends its turn, and its result."""
    seats = rng.choice(rng.choice([TWO_HUMANS, TWO_ALIENS, FOUR]) if rng.random() < CROWDS else PAIRINGS)
    game = gb.new_game("grodby", seats, seed=rng.getrandbits(32), **some_options(role, rng))
    rules, state, luck = game.match.rules, game.here.state, Luck(rng.getrandbits(32))
    strategy = cast(GrodbyStrategy, rules.strategy)
    atlas = strategy.atlas
    judge = strategy.bots_judge = Judge(atlas, role)
    learners = [rng.choice(seats)] if rng.random() < AGAINST_GREEDY[role] else seats
    seen, halved = {seat: Course() for seat in learners}, 0
    while (seat := rules.to_move(state)) and state.round <= MOST_ROUNDS:
        if question(state) == "throw" and halved < THROWS_HALVED:
            won, lost = [attacking.end_throw(atlas.config, state, way, []) for way in (True, False)]
            if won.winners:
                for learner, course in seen.items():
                    course.append(learner in won.winners)
                state, halved = lost, halved + 1
                continue
        masked = rules.mask(state, seat)
        for action in line(rules, role, masked, rng) if seat in seen else [rules.advise(masked, rng)]:
            legal = rules.legal_actions(state)
            if rules.to_move(state) != seat or action not in legal:
                break
            if seat in seen and (action == END or action.verb == "event") and state.phase != "trade":
                masked = rules.mask(state, seat)
                sketch = atlas.sketch(masked, seat)
                if may_move := state.phase == "attack":
                    if rng.random() < ODD_CHOICES:
                        action = rng.choice([each for each in legal if each.verb != "attack"])
                    sketch = Campaign(atlas, judge, masked).traded(sketch, next(iter(action.args), None))
                seen[seat].append(np.array(judge.features(sketch, may_move)))
            state = rules.play(state, action, luck)[1]
    # An unfinished game is worth less than a fair share, so that nobody learns to stall.
    return [
        (seen[seat], float(seat in state.winners) if state.winners else 0.7 / len(seats)) for seat in seen
    ]


def odds_against(net: Network, rows: Numbers) -> Numbers:
    return np.exp(-net.odds(rows).clip(-20, 20))


def examples(role: str, net: Network, seed: int) -> list[Example]:
    """From one game with the weights `net`, which another process has made."""
    for old, new in zip(network(role), net, strict=True):
        old[:] = new
    found = []
    for course, target in courses(role, Random(seed)):
        for step in reversed(course):
            if isinstance(step, bool):
                target = (target + step) / 2
            else:
                found.append((step, target))
                target = LOOK_AHEAD * target + (1 - LOOK_AHEAD) / (1 + odds_against(net, step).sum())
    return found


def slopes(net: Network, batch: list[Example]) -> Network:
    """Of the cross-entropy, by each weight."""
    rows = np.concatenate([rows for rows, _ in batch])
    example_of = np.repeat(np.arange(len(batch)), [len(rows) for rows, _ in batch])
    against = odds_against(net, rows)
    total = np.bincount(example_of, against)
    errors = 1 / (1 + total) - [target for _, target in batch]
    by_row = errors[example_of] * against / total[example_of] / len(batch)
    hidden = net.hidden(rows)
    by_unit = np.outer(by_row, net.outer) * (hidden > 0)
    return Network(
        rows.T @ by_unit, by_unit.sum(0), hidden.T @ by_row, rows.T @ by_row, by_row.sum(keepdims=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=WEIGHTS_FILES, help="whom the network rates")
    parser.add_argument("--games", type=int, default=20000, help="default 20000")
    parser.add_argument("--rate", type=float, default=0.001, help="the learning rate (default 0.001)")
    given = parser.parse_args()
    rng, net, kept = Random(0), network(given.role), deque[Example](maxlen=EXAMPLES_KEPT)
    means, squares = [np.zeros_like(each) for each in net], [np.full_like(each, 1e-3) for each in net]
    with ProcessPoolExecutor() as pool:
        for played in range(0, given.games, GAMES_TO_A_FIT):
            seeds = range(played, played + GAMES_TO_A_FIT)
            new = [each for game in pool.map(partial(examples, given.role, net), seeds) for each in game]
            kept += new
            if played < GAMES_BEFORE_FITS:
                continue
            known, pace = list(kept), given.rate * (1 - 0.97 * played / given.games)
            for _ in range(USES_OF_AN_EXAMPLE * len(new) // EXAMPLES_TO_A_STEP):
                # Adam's step.
                found = slopes(net, rng.choices(known, k=EXAMPLES_TO_A_STEP))
                for weights, slope, mean, square in zip(net, found, means, squares, strict=True):
                    mean += 0.1 * (slope + DECAY * weights - mean)
                    square += 0.002 * (slope**2 - square)
                    weights -= pace * mean / (np.sqrt(square) + 1e-6)
            text = json.dumps({name: each.round(3).tolist() for name, each in net._asdict().items()})
            WEIGHTS_FILES[given.role].write_text(text.replace("], ", "],\n") + "\n", encoding="utf-8")
            print(f"Saved after {played + GAMES_TO_A_FIT} games", flush=True)


if __name__ == "__main__":
    main()
