"""The coins that each seat is expected to end with, and the chances of winning that follow."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

from grodby_nb.games.smallworld.bots.greedy import bonus_of, profits_of_pairs
from grodby_nb.games.smallworld.rules import turns
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.state import Doing, State

# Written by benchmarks/fit_smallworld.py.
WEIGHTS = Path(__file__).with_name("weights.toml")
# Only a fortress or the count of tokens can still change the result.
_AFTER_THE_LAST_CONQUEST = 4.0
# The position says little about turns beyond this many.
HORIZON = 5
STAGES = tuple(f"{stage} {left}" for stage in ("waiting", "moving") for left in range(1, HORIZON + 1))
# In spare tokens: enough for the full use of abilities, and the least that keeps a race going.
_FRESH, _TIRED = 8, 4
_LIFE = 3


class Assets(NamedTuple):
    turns: float = 0
    regions: float = 0
    old_regions: float = 0
    bonus: float = 0
    spare: float = 0
    tiredness: float = 0
    hand: float = 0
    may_decline: float = 0
    must_pick: float = 0
    best_pair: float = 0


class Outlook(NamedTuple):
    """`coins` are certain. The worth of `assets` depends on `stage`, which is None after the last turn."""

    coins: int
    stage: str | None = None
    assets: Assets = Assets()
    abilities: tuple[tuple[str, float], ...] = ()


class Weights(NamedTuple):
    stages: Mapping[str, Sequence[float]]
    abilities: Mapping[str, float]
    sharpness: float


def kind_of(config: Config) -> str:
    """Each kind of game has its own weights."""
    return f"{config.rules}_{'duel' if len(config.seats) == 2 else 'crowd'}"


@cache
def weights_for(kind: str) -> Weights:
    return Weights(**tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))[kind])


def forecast(config: Config, state: State) -> dict[str, float]:
    """Only the differences between seats mean anything: what all will earn alike is left out."""
    weights = weights_for(kind_of(config))
    expected = {}
    for index, player in enumerate(state.players):
        coins, stage, assets, abilities = outlook(config, state, index)
        of_assets = sum(map(mul, weights.stages[stage], assets)) if stage else 0
        of_abilities = sum([weights.abilities.get(name, 0) * amount for name, amount in abilities])
        expected[player.seat] = coins + of_assets + of_abilities
    return expected


def margin(config: Config, state: State, seat: str) -> float:
    """The expected final lead in coins, over the best of the others and over their mean, half each."""
    others = forecast(config, state)
    own = others.pop(seat)
    return own - (max(others.values()) + sum(others.values()) / len(others)) / 2


def certainty(config: Config, state: State) -> float:
    """How much a lead counts, which is more as the turns run out."""
    left = turns_left(config, state)
    return 1 / (left + 1) if left else _AFTER_THE_LAST_CONQUEST


def chances(config: Config, state: State) -> dict[str, float]:
    if state.winners:
        return {seat: (seat in state.winners) / len(state.winners) for seat in config.seats}
    sharpness = weights_for(kind_of(config)).sharpness * certainty(config, state)
    expected = forecast(config, state)
    best = max(expected.values())
    odds = {seat: exp(sharpness * (expected[seat] - best)) for seat in config.seats}
    return {seat: each / sum(odds.values()) for seat, each in odds.items()}


def outlook(config: Config, state: State, index: int) -> Outlook:
    """Of the player at `index` in the playing order. Coins must not be hidden."""
    seat, coins = state.players[index].seat, state.players[index].coins or 0
    if state.winners:
        return Outlook(coins)
    is_moving = index == state.turn and state.phase != "retreat"
    if is_moving and not _is_open(state):
        coins += turns.income(config, state, seat)
        is_moving = False
    left = config.rounds - state.round + (is_moving or index > state.turn)
    if not left:
        return Outlook(coins)

    regions = old_regions = bonus = spare = hand = 0
    may_decline, must_pick, life = False, True, min(left, _LIFE) / _LIFE
    abilities = []
    for force in state.forces_of(seat):
        scope = config.scope(state, force)
        if force.declined:
            old_regions += len(force.regions)
            abilities += [(f"{each.name} in decline", life) for each in force.abilities]
            continue
        must_pick, regions = False, len(force.regions)
        spare = state.tokens_in_play(force) - regions
        abilities += [(each.name, life * (1 + min(spare / _FRESH, 1)) / 2) for each in force.abilities]
        if force.abilities.bonuses:
            # What is paid for this turn only must not be taken for an income.
            later = config.scope(state._replace(doing=Doing()), force._replace(is_new=False))
            bonus = bonus_of(later)
        if is_moving:
            is_acting = state.doing.race == force.race
            hand, may_decline = (force.hand, turns.is_fresh(scope)) if is_acting else (spare, True)
            coins += bonus_of(scope) - bonus
    tiredness = 0 if must_pick else max(_TIRED - spare, 0)
    best = max(profits_of_pairs(config, state, coins), default=0) if must_pick else 0
    assets = Assets(left, regions, old_regions, bonus, spare, tiredness, hand, may_decline, must_pick, best)
    return Outlook(coins, STAGES[is_moving * HORIZON + min(left, HORIZON) - 1], assets, tuple(abilities))


def turns_left(config: Config, state: State) -> float:
    """For each player, on average. The turn under way counts while there is conquering left in it."""
    return config.rounds - state.round + 1 - (state.turn + (not _is_open(state))) / len(state.players)


def _is_open(state: State) -> bool:
    """A race that acts in decline has the active one still to come."""
    if state.phase in ("rolled", "redeploy") and state.doing.race:
        return state.forces[state.doing.race].declined
    return state.phase in ("pick", "conquer")
