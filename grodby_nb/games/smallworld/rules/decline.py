"""Going into decline, and leaving the board (D1, D2)."""

from grodby_nb.core.action import Event
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.state import EMPTY, MARKERS, Force, State, region_of


def decline(config: Config, state: State, events: list[Event]) -> None:
    """Puts the active race of the player in turn into decline."""
    force = state.active(state.player.seat)
    assert force is not None
    assert force.power is not None
    has_played = force.is_new or state.doing.has_acted
    events.append(force.event("declined", force.power if has_played else "D1"))
    keeps_power = config.abilities[force.power].works_in_decline
    old = Force(force.seat, force.race, force.power if keeps_power else None, force.regions, declined=True)
    if not keeps_power:
        state.powers = state.powers.given_back(force.power)
    for older in state.forces_of(force.seat):
        if older.declined and not any(each.abilities.is_extra_in_decline for each in (old, older)):
            leave(state, older, events)

    keeps_tokens = old.abilities.can_conquer
    # Tokens that were taken up at the start of this turn never really left.
    lifted = dict(state.doing.lifted) if state.phase == "conquer" and not state.doing.has_acted else {}
    for field in force.regions:
        region = state.regions[field]
        tokens = region.tokens + lifted.get(field, 0) if keeps_tokens else 1
        markers = region.markers and tuple([m for m in region.markers if MARKERS[m].stays_in_decline])
        state.regions[field] = region_of(force.seat, force.race, tokens, False, markers)
    state.forces[old.race] = old
    state.edit_player().peace = None
    if not old.regions:
        leave(state, old, events)


def is_gone(force: Force) -> bool:
    """D2. A race that conquers in decline can come back with the tokens in its hand, like an active one."""
    return force.declined and not force.regions and not (force.hand and force.abilities.can_conquer)


def leave(state: State, force: Force, events: list[Event]) -> None:
    events.append(force.event("race_left", "D2", fields=force.regions))
    state.regions.update(dict.fromkeys(force.regions, EMPTY))
    del state.forces[force.race]
    state.races = state.races.given_back(force.race)
    if force.power:
        state.powers = state.powers.given_back(force.power)
