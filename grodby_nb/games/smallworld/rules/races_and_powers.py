"""Every race and power. Those with an action of their own have its code above the two tables."""

from collections.abc import Collection

from grodby_nb.core.action import Action, Event, Objection
from grodby_nb.games.smallworld.rules import conquest
from grodby_nb.games.smallworld.rules.ability import Ability, Special
from grodby_nb.games.smallworld.rules.config import Scope, objection, unless_held
from grodby_nb.games.smallworld.rules.state import MARKERS


def does_die_bar_spells(it: Scope) -> bool:
    """In revision 1, a spell wiped out a berserk's bad roll."""
    return it.state.doing.die is not None and it.config.revision > 1


def _no_enchanting(it: Scope, field: str) -> Objection | None:
    return _no_spell(it, field) or conquest.unless_target(it, field)


def _no_spell(it: Scope, field: str) -> Objection | None:
    region, state = it.state.regions[field], it.state
    if region.owner in (None, it.force.seat) or state.forces[region.race].declined or region.tokens != 1:
        return objection("sorcerers", "not_a_lone_token", field=field)
    if "camp" in region.markers:
        return objection("bivouacking", "camp_protects", field=field)
    if f"enchant {region.owner}" in state.doing.used:
        return objection("sorcerers", "has_enchanted", field=field, owner=region.owner)
    if does_die_bar_spells(it):
        return objection("berserk", "die_waits", field=field)
    if not it.in_box:
        return objection("sorcerers", "empty_box", field=field)
    # An entry at the map's edge is no neighbour.
    if not it.force.regions and not any(reach(it) for reach in it.force.abilities.reaches):
        return objection("sorcerers", "not_adjacent", race=it.force.race, field=field)
    return None


def _enchantable(it: Scope) -> list[str]:
    state, found = it.state, []
    for field, _, _, _ in conquest.reach(it.config, state, it.force):
        region = state.regions[field]
        is_lone = region.tokens == 1 and not state.forces[region.race].declined
        if is_lone and not (_no_spell(it, field) or conquest.shield(it, field)):
            found.append(field)
    return found


def _new_skeletons(it: Scope) -> int:
    due = it.occupied // 2 - it.state.doing.recruited
    return min(due, it.in_box) if due > 0 else 0


def _enchant(it: Scope, action: Action, events: list[Event]) -> None:
    (field,) = action.args
    it.state.doing.used += (f"enchant {it.state.regions[field].owner}",)
    it.force.hand += 1  # from the box
    conquest.take(it, field, 1, "sorcerers", events, spare_none=True)


def _no_dragon(it: Scope, field: str) -> Objection | None:
    if "dragon" in it.state.doing.used:
        return objection("dragon_master", "once_a_turn", ability="dragon_master")
    if not it.force.hand:
        return objection("dragon_master", "empty_hand", field=field)
    return conquest.unless_target(it, field)


def _dragons_reach(it: Scope) -> list[str]:
    return conquest.targets(it) if it.force.hand and "dragon" not in it.state.doing.used else []


def _send_dragon(it: Scope, action: Action, events: list[Event]) -> None:
    conquest.take(it, action.args[0], 1, "dragon_master", events)
    regions = it.state.regions
    for field in it.force.regions:
        others = tuple(marker for marker in regions[field].markers if marker != "dragon")
        regions[field] = regions[field].with_markers(others + ("dragon",) * (field in action.args))
    it.state.doing.used += ("dragon",)


def _no_berserk(it: Scope, _: str) -> Objection | None:
    if it.state.doing.die is not None:
        return objection("berserk", "berserk_twice")
    return None if it.force.hand else objection("berserk", "berserk_empty_hand")


def _go_berserk(it: Scope, action: Action, events: list[Event]) -> None:
    doing = it.state.doing
    doing.die, doing.has_acted, doing.has_attacked = int(action.outcome or 0), True, True
    events.append(it.force.event("berserk", "berserk", die=doing.die))


def _placing(verb: str, marker: str, once: bool = False) -> Special[Scope]:
    """The action that puts down a marker. With `once`, it is one a turn."""
    rule, most, piles_up = MARKERS[marker].rule, MARKERS[marker].in_box, MARKERS[marker].piles_up

    def is_used_up(it: Scope) -> bool:
        return it.state.count_markers(marker, *it.state.forces.values()) >= most

    def refuse(it: Scope, field: str) -> Objection | None:
        if field not in it.force.regions:
            return unless_held(it, field, rule)
        if once and verb in it.state.doing.used:
            return objection(rule, "once_a_turn", ability=rule)
        if is_used_up(it):
            return objection(rule, "all_placed", marker=marker, most=most)
        if marker in it.state.regions[field].markers and not piles_up:
            return objection(rule, "one_a_region", marker=marker, field=field)
        return None

    def put(it: Scope, action: Action, events: list[Event]) -> None:
        (field,) = action.args
        region = it.state.regions[field]
        it.state.regions[field] = region.with_markers((*region.markers, marker))
        if it.force.camps:
            it.force.camps -= 1
        if once:
            it.state.doing.used += (verb,)

    def among(it: Scope) -> Collection[str]:
        if (once and verb in it.state.doing.used) or is_used_up(it):
            return ()
        held, regions = it.force.regions, it.state.regions
        return held if piles_up else [field for field in held if marker not in regions[field].markers]

    return Special(verb, "redeploy", "region", refuse, put, among)


def _no_peace(it: Scope, seat: str) -> Objection | None:
    if it.state.player.peace:
        return objection("diplomat", "once_a_turn", ability="diplomat")
    if seat == it.force.seat:
        return objection("diplomat", "peace_with_yourself")
    return objection("diplomat", "has_attacked", owner=seat) if seat in it.state.doing.victims else None


def _at_no_war(it: Scope) -> set[str]:
    return set() if it.state.player.peace else {*it.config.seats} - {it.force.seat, *it.state.doing.victims}


def _make_peace(it: Scope, action: Action, events: list[Event]) -> None:
    it.state.edit_player().peace = action.args[0]


def _beside_own_mountain(it: Scope, field: str) -> bool:
    return not it.config.mountains.intersection(it.force.regions).isdisjoint(it.neighbours(field))


def _beside_water(it: Scope, field: str) -> bool:
    return not it.config.water.isdisjoint(it.neighbours(field))


FORTIFY = _placing("fortify", "fortress", once=True)
ENCHANT = Special("enchant", "conquer", "region", _no_enchanting, _enchant, among=_enchantable)
PEACE = Special("peace", "redeploy", "seat", _no_peace, _make_peace, among=_at_no_war)
DRAGON = Special("dragon", "conquer", "region", _no_dragon, _send_dragon, among=_dragons_reach)

# `box` is how many tokens of the race there are.
RACES: tuple[Ability[Scope], ...] = (
    Ability("amazons", 6, box=15, lent_tokens=4),
    Ability("dwarves", 3, box=8, coins=lambda it: it.count("mine"), works_in_decline=True),
    Ability("elves", 6, box=11, keeps_lost_token=True),
    Ability("ghouls", 5, box=10, conquers_in_decline=True, works_in_decline=True),
    Ability("giants", 6, box=11, discount=_beside_own_mountain),
    Ability(
        "halflings",
        6,
        box=11,
        reach=lambda it: () if it.force.regions else it.config.board.fields,
        marker_on_conquest=lambda it: "hole" if it.force.conquests < MARKERS["hole"].in_box else None,
    ),
    Ability("humans", 5, box=10, coins=lambda it: it.count("farmland")),
    Ability("orcs", 5, box=10, coins=lambda it: it.occupied),
    Ability("ratmen", 8, box=13),
    Ability("skeletons", 6, box=20, recruits=_new_skeletons),
    Ability("sorcerers", 5, box=18, special=ENCHANT),
    Ability("tritons", 6, box=11, discount=_beside_water),
    Ability("trolls", 5, box=10, lair=1, works_in_decline=True),
    Ability("wizards", 5, box=10, coins=lambda it: it.count("magic")),
)


POWERS: tuple[Ability[Scope], ...] = (
    Ability("alchemist", 4, coins=lambda it: 2),
    Ability("berserk", 4, special=Special("berserk", "conquer", "die", _no_berserk, _go_berserk)),
    Ability("bivouacking", 5, special=_placing("camp", "camp")),
    Ability("commando", 4, discount=lambda it, field: True),
    Ability("diplomat", 5, special=PEACE),
    Ability("dragon_master", 5, special=DRAGON),
    Ability("flying", 5, reach=lambda it: it.config.board.fields),
    Ability("forest", 4, coins=lambda it: it.count("forest")),
    Ability("fortified", 3, special=FORTIFY, coins=lambda it: it.state.count_markers("fortress", it.force)),
    Ability("heroic", 5, special=_placing("hero", "hero")),
    Ability("hill", 4, coins=lambda it: it.count("hill")),
    Ability("merchant", 2, coins=lambda it: len(it.force.regions)),
    Ability("mounted", 5, discount=lambda it, field: it.has(field, "hill", "farmland")),
    Ability("pillaging", 5, coins=lambda it: it.occupied),
    Ability("seafaring", 5, takes_water=True),
    Ability("spirit", 5, is_extra_in_decline=True, works_in_decline=True),
    Ability("stout", 4, declines_after_scoring=True),
    Ability("swamp", 4, coins=lambda it: it.count("swamp")),
    Ability(
        "underworld",
        5,
        discount=lambda it, field: it.has(field, "cavern"),
        links=lambda it: it.config.having["cavern"],
    ),
    Ability("wealthy", 4, coins=lambda it: 7 if it.force.is_new else 0),
)
