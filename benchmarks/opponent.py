"""Plays one bot against another, changing sides every game, for docs/measurements.md."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

from balance import MAX_ROUNDS, Seats, print_table, share
from random_set import random_set
from tricks import TRICKS

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.bots import Bot


class Result(NamedTuple):
    seat: str
    started: bool
    winners: list[str]  # empty if the game was stopped unfinished
    seconds: list[float]  # for each of the bot's turns, with its answers until the next


def make_bot(name: str, seed: int) -> Bot:
    return TRICKS[name](seed) if name in TRICKS else gb.bot(name, seed)


def play(ruleset: str, seats: Seats, seat: str, bot: str, against: str, seed: int, **options: Any) -> Result:
    game = gb.new_game(ruleset, seats, seed=seed, **options)
    bots = {s: make_bot(bot if s == seat else against, seed * len(seats) + seats.index(s)) for s in seats}
    seconds: Counter[int] = Counter()
    turns, whose, order = 0, None, []
    while (mover := game.to_move) and (
        now := game.match.rules.turn_info(game.here.state)
    ).round <= MAX_ROUNDS:
        if not now.is_setup:
            order.append(now.turn)
            turns += now.turn == seat and now[:2] != whose
            whose = now[:2]
        view, began = game.view(), process_time()
        action = bots[mover].choose(view)
        if mover == seat:
            seconds[turns] += process_time() - began
        game.play(action)
    return Result(seat, order[0] == seat, game.winners, list(seconds.values()))


def row(results: Sequence[Result]) -> list[str]:
    """A shared win is not counted as a win."""
    seconds = [each for result in results for each in result.seconds]
    return [
        str(len(results)),
        share(sum(result.winners == [result.seat] for result in results), len(results)),
        str(sum(len(result.winners) != 1 for result in results)),
        f"{fmean(seconds):.2f} s",
        f"{max(seconds):.2f} s",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", default="grodby", choices=games.names())
    parser.add_argument("--games", type=int, default=200, help="default 200")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first game (default 0)")
    parser.add_argument("--bot", default="search", help="default search")
    parser.add_argument("--against", default="greedy", help="a bot, or one of tricks.py (default greedy)")
    parser.add_argument("--alternate", action="store_true", help="take turns to start, and draw no lots")
    parser.add_argument("--options", type=json.loads, default={}, help="those of `new_game`, as JSON")
    parser.add_argument("--random-sets", action="store_true", help="a new Grødby board and prices each game")
    parser.add_argument(
        "--sides",
        nargs="+",
        metavar="SEAT[,SEAT]",
        help="one for each player; the seats of a side take turns to play it (default: the usual players)",
    )
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games must be at least 1")
    sides = [side.split(",") for side in given.sides or games.find(given.ruleset).default_players]
    tables = list(product(*sides))

    results: list[Result] = []
    for number in range(given.games):
        seats = tables[number // len(sides) % len(tables)]
        seat = seats[number % len(sides)]
        first = seats[number // len(sides) // len(tables) % len(sides)] if given.alternate else None
        seed = given.seed + number
        options = given.options | (random_set(seed) if given.random_sets else {})
        results.append(
            play(given.ruleset, seats, seat, given.bot, given.against, seed, first=first, **options)
        )
        if len(results) % 10 == 0:
            print(*row(results), sep=" | ", file=sys.stderr, flush=True)
    groups = {
        "All": results,
        **{f"As {' or '.join(side)}": [r for r in results if r.seat in side] for side in sides},
        "Starting": [result for result in results if result.started],
        "Not starting": [result for result in results if not result.started],
    }
    print_table(
        [
            f"{given.bot} v {given.against}",
            "Games",
            "Wins",
            "Shared or unfinished",
            "Mean turn",
            "Worst turn",
        ],
        {name: row(group) for name, group in groups.items() if group},
    )


if __name__ == "__main__":
    main()
