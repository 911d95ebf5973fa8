"""Which regions a race may attack and at what cost, conquering, and abandoning (G1, C1 to C5, T2)."""

from grodby_nb.core.action import Action, Event, Objection, listed
from grodby_nb.games.smallworld.rules import decline
from grodby_nb.games.smallworld.rules.ability import kit_of
from grodby_nb.games.smallworld.rules.config import Config, Scope, Target, objection, unless_held
from grodby_nb.games.smallworld.rules.state import DIE, EMPTY, MARKERS, Doing, Force, State, region_of


def reach(config: Config, state: State, force: Force) -> tuple[Target, ...]:
    """The regions that a race gets to, sorted, and without water unless it takes that."""
    tables, kit, further = config.tables, force.abilities, 0
    if kit.reaches or kit.links:
        scope = Scope(config, state, force)
        for more in kit.reaches:
            further |= tables.bits_of(more(scope))
        for links in kit.links:
            if not frozenset(linked := links(scope)).isdisjoint(force.regions):
                further |= tables.bits_of(linked)
    return tables.reach(force.regions, kit.takes_water, further)


def shield(scope: Scope, field: str) -> str | None:
    """The rule that keeps this race out of a region, however many tokens it has."""
    state, force = scope.state, scope.force
    if field in scope.config.water and not scope.force.abilities.takes_water:
        return "G1"
    region = state.regions[field]
    if region.owner is None or region.owner == force.seat:
        return None
    for marker in region.markers:
        if MARKERS[marker].is_immune:
            return MARKERS[marker].rule
    at_peace = state.seated(region.owner).peace == force.seat
    return "diplomat" if at_peace and not force.declined and not state.forces[region.race].declined else None


def targets(scope: Scope) -> list[str]:
    """The regions that enough tokens would conquer."""
    regions, near = scope.state.regions, reach(scope.config, scope.state, scope.force)
    return [field for field, _, _, _ in near if not (regions[field].race and shield(scope, field))]


def unless_target(scope: Scope, field: str) -> Objection | None:
    race, held = scope.force.race, scope.force.regions
    if field in held:
        return objection("C2", "already_held", race=race, field=field)
    if rule := shield(scope, field):
        key = {"G1": "water", "diplomat": "peace"}.get(rule, "immune")
        return objection(rule, key, field=field, owner=scope.state.regions[field].owner, ability=rule)
    if field in targets(scope):
        return None
    if held:
        return objection("C2", "not_adjacent", race=race, field=field)
    return objection("C1", "not_an_entry", race=race, field=field)


def price(scope: Scope, field: str) -> list[tuple[str, int]]:
    """The parts of `cost`: `base`, `mountain`, `lost_tribe`, `tokens`, `lair`, markers, abilities, `die`."""
    config, state, kit = scope.config, scope.state, scope.force.abilities
    region = state.regions[field]
    parts = {"base": config.base_cost, "mountain": int(field in config.mountains)}
    parts |= {"lost_tribe": int(region.lost_tribe), "tokens": region.tokens}
    parts["lair"] = state.forces[region.race].abilities.lair if region.race else 0
    parts |= {marker: MARKERS[marker].defence * region.markers.count(marker) for marker in region.markers}
    parts |= {each.name: -1 for each in kit if each.discount and each.discount(scope, field)}
    parts["die"] = -(state.doing.die or 0)
    return [part for part in parts.items() if part[1]]


def cost(scope: Scope, field: str) -> int:
    config, state = scope.config, scope.state
    region = state.regions[field]
    total = config.base_cost + (field in config.mountains) + region.defence - (state.doing.die or 0)
    if region.race:
        total += state.forces[region.race].abilities.lair
    for discount in scope.force.abilities.discounts:
        if discount(scope, field):
            total -= 1
    return total if total > 1 else 1


def shortfall(scope: Scope, field: str) -> int:
    """What the die must make up for."""
    return cost(scope, field) - scope.force.hand


def plain_cost(scope: Scope, field: str) -> int:
    """What a region costs an attacker with no discount and no die."""
    attacker = scope.force._replace(abilities=kit_of(None, None, False))
    return cost(Scope(scope.config, scope.state._replace(doing=Doing()), attacker), field)


def legal(config: Config, state: State, force: Force) -> list[Action]:
    """With tokens in hand. It is the slowest part of a playout, so `cost` is written out here.

    Only markers and peace can shield a region, and a discount is looked into only where it can matter.
    """
    regions, die, hand, actions = state.regions, state.doing.die, force.hand, []
    # What is left for the terrain and the defenders, without and with the last roll.
    sure = hand + (die or 0) - config.base_cost
    most = sure if config.is_simple or die is not None else sure + DIE[-1]
    discounts, is_peace = len(force.abilities.discounts), False
    for player in state.players:
        if player.peace:
            is_peace = True
    scope = Scope(config, state, force) if discounts else None
    for field, needed, by_tokens, by_die in reach(config, state, force):
        region = regions[field]
        needed += region.defence
        if region.race is not None:
            if (is_peace or region.markers) and shield(Scope(config, state, force), field):
                continue
            needed += state.forces[region.race].abilities.lair
        if scope and (0 < needed - sure <= discounts or 0 < needed - most <= discounts):
            for discount in force.abilities.discounts:
                needed -= bool(discount(scope, field))
        if needed <= sure:
            actions.append(by_tokens)
        elif needed <= most:
            actions.append(by_die)
    return actions


def refuse(scope: Scope, action: Action) -> Objection:
    (field,), hand = action.args, scope.force.hand
    if scope.config.is_simple and action.verb != "conquer":
        return objection("X1", f"simple_{action.verb}")
    if action.verb == "abandon":
        return unless_held(scope, field, "T2") or objection("T2", "too_late_to_abandon", field=field)
    if found := unless_target(scope, field):
        return found
    needed, rule = cost(scope, field), "C3" if action.verb == "conquer" else "C5"
    if not hand:
        return objection(rule, "empty_hand", field=field)
    if needed <= hand:
        return objection(rule, "no_need_to_roll", field=field, cost=needed, hand=hand)
    if action.verb == "roll" and scope.state.doing.die is not None:
        return objection("berserk", "has_rolled", field=field)
    may_roll = listed("roll", field) in legal(scope.config, scope.state, scope.force)
    return objection(rule, "short_but_may_roll" if may_roll else "short", field=field, cost=needed, hand=hand)


def conquer(scope: Scope, action: Action, events: list[Event]) -> None:
    (field,) = action.args
    take(scope, field, cost(scope, field), "X1" if scope.config.is_simple else "C3", events)


def roll(scope: Scope, action: Action, events: list[Event]) -> None:
    (field,), force, die = action.args, scope.force, int(action.outcome or 0)
    needed = cost(scope, field)
    is_enough = force.hand + die >= needed
    kind = "roll_won" if is_enough else "roll_lost"
    events.append(force.event(kind, "C5", field=field, die=die, hand=force.hand, cost=needed))
    if is_enough:
        take(scope, field, force.hand, "C5", events)
    else:
        _note_attack(scope.state, field)
    scope.state.phase = "rolled"


def abandon(scope: Scope, action: Action, events: list[Event]) -> None:
    (field,), state, force = action.args, scope.state, scope.force
    force.hand += state.regions[field].tokens
    if repaid := min(state.regions[field].tokens, state.doing.owed):
        force.hand -= repaid
        force.aside += repaid
        state.doing.owed -= repaid
        events.append(force.event("set_aside", force.race, count=repaid))
    force.regions = _without(force.regions, field)
    state.regions[field] = EMPTY
    state.doing.has_acted = True


def take(
    scope: Scope, field: str, tokens: int, rule: str, events: list[Event], spare_none: bool = False
) -> None:
    """Moves `tokens` from the hand into a region. With `spare_none`, even elves lose a token."""
    state, force = scope.state, scope.force
    old = state.regions[field]
    events.append(force.event("conquered", rule, field=field, count=tokens))
    markers: tuple[str, ...] = ()
    for marker_for in scope.force.abilities.markers:
        if marker := marker_for(scope):
            markers += (marker,)
    _note_attack(state, field)
    if old.race:
        _drive_out(scope, field, spare_none, events)
    if old.tokens or old.lost_tribe:
        state.doing.occupied += 1
    state.doing.die = None
    state.regions[field] = region_of(force.seat, force.race, tokens, False, markers)
    force.regions = tuple(sorted((*force.regions, field)))
    force.hand -= tokens
    force.conquests += 1


def _note_attack(state: State, field: str) -> None:
    doing, region = state.doing, state.regions[field]
    doing.has_acted = doing.has_attacked = True
    if region.owner and region.owner not in doing.victims and not state.forces[region.race].declined:
        doing.victims += (region.owner,)


def _drive_out(scope: Scope, field: str, spare_none: bool, events: list[Event]) -> None:
    """C4."""
    config, region = scope.config, scope.state.regions[field]
    loser = scope.state.edit(region.race)
    is_spared = not spare_none and loser.abilities.keeps_lost_token
    kept = region.tokens - (not is_spared)
    loser.regions = _without(loser.regions, field)
    loser.hand += kept
    # In revision 1, camps came back only in their owner's next turn.
    if config.revision > 1:
        loser.camps += region.markers.count("camp")
    kind, rule = ("spared", loser.race) if is_spared else ("driven_out", "C4")
    events.append(loser.event(kind, rule, field=field, count=kept))
    if decline.is_gone(loser):
        decline.leave(scope.state, loser, events)


def _without(fields: tuple[str, ...], field: str) -> tuple[str, ...]:
    index = fields.index(field)
    return fields[:index] + fields[index + 1 :]
