"""Trains the network that rates Grødby's positions on games of `search` against itself and `greedy`.

It goes on from the weights in the file, and saves them there.
"""

import argparse
import json
from collections.abc import Iterator
from random import Random
from typing import Any, cast

import numpy as np
from balance import FOUR, PAIRINGS, TWO_ALIENS, TWO_HUMANS
from random_set import random_set

import grodby_nb as gb
from grodby_nb.games.grodby.bots.search import GrodbyStrategy
from grodby_nb.games.grodby.bots.search.attacks import Campaign
from grodby_nb.games.grodby.bots.search.evaluation import WEIGHTS_FILE, Judge, Network, Numbers, network
from grodby_nb.games.grodby.rules.state import END

# The rows of features, one for each enemy, and the chance that they should be given.
Example = tuple[Numbers, float]
# One seat's positions in a game, in order, and its result.
Course = tuple[list[Numbers], float]

MOST_ROUNDS = 30
CROWDS, AGAINST_GREEDY = 0.025, 0.6
# So that the network also sees positions that it would not choose.
GREEDY_ACTIONS, RANDOM_LASTING_CARDS = 0.015, 0.15
# λ of temporal-difference learning: how much of a target comes from beyond the seat's next rating.
LOOK_AHEAD = 0.75
GAMES_TO_A_FIT, PASSES_TO_A_FIT, EXAMPLES_TO_A_STEP = 3000, 24, 256
DECAY = 2e-5
MIX = {
    "attack": (14, 34),
    "double_defence": (2, 10),
    "truce": (0, 3),
    "half_price": (0, 14),
    "double_price": (0, 10),
}


def some_options(rng: Random) -> dict[str, Any]:
    """Mostly our own sets, and now and then one that an owner might type in."""
    cards = gb.new_game().match.rules.options()["cards"]
    cards["event"] = {card: rng.randint(*bounds) for card, bounds in MIX.items()}
    # Far above the seeds that are measured on.
    made_up = random_set(rng.randrange(10**6, 2 * 10**6)) if rng.random() < 0.6 else {}
    other = made_up | {"cards": cards, "fair_start": rng.random() < 0.3}
    sets: list[dict[str, Any]] = [{}, {"fair_start": True}, {"cards": "grodby_1"}, other]
    return rng.choices(sets, [48, 16, 22, 14])[0]


def courses(rng: Random) -> list[Course]:
    """From one game: each seat as it begins to trade, and as it ends its turn."""
    seats = rng.choice(rng.choice([TWO_HUMANS, TWO_ALIENS, FOUR]) if rng.random() < CROWDS else PAIRINGS)
    seed, options = rng.getrandbits(32), some_options(rng)
    game = gb.new_game("grodby", seats, seed=seed, **options)
    search, greedy = (gb.bot(name, rng.getrandbits(32)) for name in ("search", "greedy"))
    # After a fair start `search` plays as an equal, so it could not show how the better player fares.
    is_uneven = len(seats) == 2 and not options.get("fair_start") and rng.random() < AGAINST_GREEDY
    edges = rng.sample([1, -1], 2) if is_uneven else [0] * len(seats)
    atlas, edge = cast(GrodbyStrategy, game.match.rules.strategy).atlas, dict(zip(seats, edges, strict=True))
    judges = {seat: Judge(atlas, edge[seat]) for seat in seats}
    seen = {seat: list[Numbers]() for seat in seats}
    while (seat := game.to_move) and game.here.state.round <= MOST_ROUNDS:
        view, judge = game.view(), judges[seat]
        action = (greedy if edge[seat] < 0 or rng.random() < GREEDY_ACTIONS else search).choose(view)
        if (action == END or action.verb == "event") and view.state.phase != "trade":
            sketch = atlas.sketch(view.state, seat)
            if may_move := view.state.phase == "attack":
                if edge[seat] >= 0 and rng.random() < RANDOM_LASTING_CARDS:
                    action = rng.choice(
                        [each for each in view.legal_actions() if each.verb == "event"] or [END]
                    )
                sketch = Campaign(atlas, judge, view.state).traded(sketch, next(iter(action.args), None))
            seen[seat].append(np.array(judge.features(sketch, may_move)))
        game.play(action)
    # An unfinished game is worth less than a fair share, so that nobody learns to stall.
    return [(seen[seat], float(seat in game.winners) if game.winners else 0.7 / len(seats)) for seat in seats]


def odds_against(net: Network, rows: Numbers) -> Numbers:
    return np.exp(-net.odds(rows).clip(-20, 20))


def examples(net: Network, course: Course) -> Iterator[Example]:
    positions, target = course
    for rows in reversed(positions):
        yield rows, target
        target = LOOK_AHEAD * target + (1 - LOOK_AHEAD) / (1 + odds_against(net, rows).sum())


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


def fit(net: Network, known: list[Course], rate: float, rng: Random) -> None:
    """Adam, in place, so that the bot's next games use the new weights. Each pass has new targets."""
    means, squares = [np.zeros_like(each) for each in net], [np.full_like(each, 1e-3) for each in net]
    for done in range(PASSES_TO_A_FIT):
        todo = [example for course in known for example in examples(net, course)]
        rng.shuffle(todo)
        for start in range(0, len(todo), EXAMPLES_TO_A_STEP):
            pace = rate * (1 - 0.97 * (done + start / len(todo)) / PASSES_TO_A_FIT)
            found = slopes(net, todo[start : start + EXAMPLES_TO_A_STEP])
            for weights, slope, mean, square in zip(net, found, means, squares, strict=True):
                mean += 0.1 * (slope + DECAY * weights - mean)
                square += 0.002 * (slope**2 - square)
                weights -= pace * mean / (np.sqrt(square) + 1e-6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=18000, help="about a second each (default 18000)")
    parser.add_argument("--rate", type=float, default=0.002, help="the learning rate (default 0.002)")
    given = parser.parse_args()
    rng, net, known = Random(0), network(), list[Course]()
    for played in range(1, given.games + 1):
        known += courses(rng)
        if played % GAMES_TO_A_FIT == 0 or played == given.games:
            fit(net, known, given.rate, rng)
            weights = {name: each.round(3).tolist() for name, each in net._asdict().items()}
            WEIGHTS_FILE.write_text(json.dumps(weights).replace("], ", "],\n") + "\n", encoding="utf-8")
            print(f"Saved after {played} games", flush=True)


if __name__ == "__main__":
    main()
