"""Where each army is heading, and the raids that the attack cards in hand can make this turn."""

from collections.abc import Iterator
from math import inf

from grodby_nb.games.grodby.bots.greedy import estimates
from grodby_nb.games.grodby.bots.greedy.outlook import NEAR, Outlook
from grodby_nb.games.grodby.rules import attacking, supply
from grodby_nb.games.grodby.rules.state import Army

# The least chance of winning at which an army attacks another: about even, as the other may give way.
FAIR_CHANCE = 0.4

# Own fields are walked for free, others take a card, and a base or a stronger army is worth going round.
_OWN_TOLL = 2
_CONQUEST_TOLL = 3
_DETOUR_TOLL = 12

Route = tuple[str, ...]

# What each prize is worth, in attack cards.
_HOME = 1000
_CUT_OFF = 4
_BATTLE = 8
_INVADER_FACTOR = 2
# Longer routes are tried only for a home.
_LONGEST_CHASE = 8
# Armies in a base cannot save it (A11), so a long shot at an enemy this close is worth taking.
CLOSE_TO_BASE = 5
_LAST_CHANCE = 0.15


def march_costs(outlook: Outlook, army: Army) -> dict[str, float]:
    """How far `army` would be from its goal on each field. Fields with no way there are left out."""
    config, me = outlook.config, outlook.me
    tolls = dict.fromkeys(config.board.fields, _CONQUEST_TOLL)
    tolls.update(dict.fromkeys(me.fields, _OWN_TOLL))
    for other in outlook.state.players:
        if other.seat != me.seat and not config.are_enemies(me, other):
            for field in other.fields:
                del tolls[field]
    for field in outlook.enemy_at.keys() & {*config.bases, *(other.at for other in outlook.enemy_armies)}:
        if field in config.bases or chance_to_take(outlook, army, field) < FAIR_CHANCE:
            tolls[field] = _DETOUR_TOLL
    return estimates.costs_to(config.board, goals(outlook, army), tolls)


def goals(outlook: Outlook, army: Army) -> list[str]:
    if outlook.invader and army is outlook.guard:
        return [outlook.invader.at]
    # An enemy army that is left behind would cut the supply line.
    reach = min(NEAR + 1, outlook.steps_to_target(army.at) - 1)
    prey = [
        other.at
        for other in outlook.enemy_armies
        if outlook.steps[other.at][army.at] <= reach
        and other.at not in outlook.config.bases
        and chance_to_take(outlook, army, other.at) >= FAIR_CHANCE
    ]
    return prey or outlook.first_targets


def next_fields(outlook: Outlook, army: Army, to_goal: dict[str, float] | None = None) -> list[str]:
    """The neighbours of `army` that begin a cheapest way to its goal."""
    to_goal = to_goal or march_costs(outlook, army)
    near = outlook.config.board.neighbours[army.at]
    least = min(to_goal.get(field, inf) for field in near)
    return [field for field in near if to_goal.get(field) == least]


def chance_to_take(outlook: Outlook, army: Army, field: str) -> float:
    """Of taking `field`, if its owner resists."""
    owner = outlook.enemy_at.get(field)
    if not (owner and (stage := attacking.battle_for(outlook.config, owner, field))):
        return 1
    return 0.5 if stage == "base" else estimates.attacker_wins(outlook.config, army, owner, field)


def best_raid(outlook: Outlook) -> tuple[str, Route] | None:
    """The army and the route of the best raid, if any is worth its cards."""
    found, most = None, 0.0
    for army in outlook.me.armies:
        for route, chance in _routes(outlook, army, min(outlook.attack_cards, outlook.longest_raid)):
            gain = _prize(outlook, route) * (1 + chance) / 2 - len(route)
            if gain > most:
                found, most = (army.letter, route), gain
    return found


def _routes(outlook: Outlook, army: Army, cards: float) -> Iterator[tuple[Route, float]]:
    """A shortest route to each enemy field in reach, with the chance of winning through."""
    config, me, from_base = outlook.config, outlook.me, outlook.steps[outlook.base]
    seen = {army.at} | attacking.closed_fields(config, me, outlook.state.players)
    seen.update(attacking.losing_bases(config, outlook.state, me))
    frontier: list[tuple[Route, float]] = [((army.at,), 1)]
    for route, chance in frontier:
        for field in config.board.neighbours[route[-1]] if len(route) <= cards else ():
            if field in seen:
                continue
            seen.add(field)
            onward = (*route, field)
            least = _LAST_CHANCE if from_base[field] <= CLOSE_TO_BASE else FAIR_CHANCE
            if field not in outlook.enemy_at:
                frontier.append((onward, chance))
            elif field in config.bases:
                yield onward[1:], chance
            elif (here := chance_to_take(outlook, army, field)) >= least:
                frontier.append((onward, chance * here))
                yield onward[1:], chance * here


def _prize(outlook: Outlook, route: Route) -> float:
    goal = route[-1]
    if goal in outlook.targets:
        return _HOME
    enemy = outlook.enemy_at[goal]
    if not enemy.armies or len(route) > _LONGEST_CHASE:
        return 0
    return sum(
        (_BATTLE if army.at in route else _CUT_OFF) * (_INVADER_FACTOR if army is outlook.invader else 1)
        for army in supply.cut_off_armies(outlook.config, enemy, route)
    )
