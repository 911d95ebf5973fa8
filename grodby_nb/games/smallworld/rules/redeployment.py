"""Taking up tokens and putting them down again (T1, R1, C4)."""

from functools import cache

from grodby_nb.core.action import Action, Event, Objection, listed
from grodby_nb.games.smallworld.rules.config import Scope, objection, unless_held
from grodby_nb.games.smallworld.rules.state import MARKERS, Force, State, region_of


def take_up(state: State, force: Force, anew: bool = False) -> tuple[tuple[str, int], ...]:
    """Takes all but one token in each region into the hand, and tells how many came from where.

    With `anew`, the markers that are placed anew in each turn come off too.
    """
    regions, lifted = state.regions, []
    for field in force.regions:
        region = regions[field]
        if spare := region.tokens - 1:
            lifted.append((field, spare))
            force.hand += spare
        elif not region.markers:
            continue
        markers = region.markers
        if markers and anew:
            markers = tuple([marker for marker in markers if not MARKERS[marker].is_placed_anew])
        regions[field] = region_of(force.seat, force.race, 1, False, markers)
    return tuple(lifted)


def redeploy(scope: Scope, action: Action, events: list[Event]) -> None:
    state, force, doing = scope.state, scope.force, scope.state.doing
    take_up(state, force)
    state.phase, doing.has_acted, doing.die, doing.owed = "redeploy", True, None, 0
    # After a correction, the tokens may have been set aside once already.
    if scope.config.revision > 1:
        force.hand, force.aside = force.hand + force.aside, 0
    for ability in scope.force.abilities.recounting:
        if count := ability.recruits(scope) if ability.recruits else 0:
            force.hand += count
            doing.recruited += count if scope.config.revision > 1 else 0
            events.append(force.event("recruited", ability.name, count=count))
        if count := min(ability.lent_tokens, force.hand):
            force.hand, force.aside = force.hand - count, count
            events.append(force.event("set_aside", ability.name, count=count))
        # In revision 1, only spare tokens were set aside.
        if scope.config.revision > 1:
            doing.owed += ability.lent_tokens - count


def must_deploy(force: Force) -> bool:
    """A race with no region keeps its tokens in hand."""
    return bool(force.hand and force.regions)


def must_retreat(force: Force) -> bool:
    return bool((force.hand or force.camps) and force.regions)


def must_abandon(scope: Scope) -> bool:
    """Whether lent tokens are still on the map, each alone in its region."""
    return bool(scope.state.doing.owed and scope.force.regions)


def legal(force: Force) -> list[Action]:
    actions: list[Action] = []
    for field in force.regions:
        actions += _deployments(field, force.hand)
    return actions


@cache
def _deployments(field: str, hand: int) -> tuple[Action, ...]:
    return tuple(listed("deploy", field, str(count)) for count in range(1, hand + 1))


def refuse(scope: Scope, action: Action, rule: str) -> Objection:
    field, count = action.args
    hand = scope.force.hand
    key = "deploy_count" if hand else "nothing_to_deploy"
    return unless_held(scope, field, rule) or objection(rule, key, field=field, asked=count, count=hand)


def deploy(scope: Scope, action: Action, events: list[Event]) -> None:
    (field, named), regions, force = action.args, scope.state.regions, scope.force
    count, region = int(named), regions[field]
    regions[field] = region_of(force.seat, force.race, region.tokens + count, False, region.markers)
    force.hand -= count
