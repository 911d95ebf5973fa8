"""Greedy against random in two-player Small World: `python benchmarks/smallworld_bot.py [GAMES]`."""

import sys
from collections import Counter
from time import process_time

import grodby_nb as gb

SEATS = ["north", "south"]


def measure(games: int, greedy_seat: str, rules: str) -> str:
    wins, lead, seconds = 0, 0, 0.0
    verbs: Counter[str] = Counter()
    for seed in range(games):
        game = gb.new_game("smallworld", SEATS, first=SEATS[0], seed=seed, rules=rules)
        bots = {seat: gb.bot("greedy" if seat == greedy_seat else "random", seed) for seat in SEATS}
        while seat := game.to_move:
            view = game.view()
            started = process_time()
            action = bots[seat].choose(view)
            if seat == greedy_seat:
                seconds += process_time() - started
                verbs[action.verb] += 1
            game.play(action)
        wins += game.winners == [greedy_seat]
        players = game.position()["players"]
        lead += sum(player["coins"] * (1 if seat == greedy_seat else -1) for seat, player in players.items())
    return (
        f"{rules}, greedy as {greedy_seat}: won {wins} of {games}, mean lead {lead / games:.0f} coins, "
        f"{verbs['pick'] / games:.1f} races a game, {1000 * seconds / verbs.total():.3f} ms a decision"
    )


if __name__ == "__main__":
    for rules in ("standard", "simple"):
        for seat in SEATS:
            print(measure(int(sys.argv[1]) if sys.argv[1:] else 200, seat, rules))
