"""A state from plain data. Keys that are left out take their start values."""

from collections.abc import Mapping, Sequence
from typing import Any

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.luck import Luck
from grodby_nb.core.seats import playing_order
from grodby_nb.smallworld import decline, offer, scoring, turns
from grodby_nb.smallworld.position_parts import read_doing, read_forces, read_regions
from grodby_nb.smallworld.setting import Setting, names_among
from grodby_nb.smallworld.state import PHASES, START_COINS, Force, Pair, Player, Stack, State

_KEYS = (
    "round",
    "to_move",
    "phase",
    "turn",
    "first",
    "players",
    "regions",
    "offer",
    "doing",
    "races",
    "powers",
    "draws",
    "rolls",
)
_PLAYER_KEYS = (
    "coins",
    "hand",
    "race",
    "power",
    "declined",
    "peace",
    "aside",
    "conquests",
    "is_new",
    "waiting_hand",
)


def read_position(setting: Setting, given: object, first: str | None, luck: Luck) -> State:
    """With no phase given, the turn is about to begin."""
    data = checks.given(given, _KEYS, "the position")
    described = checks.given(data.get("players", {}), setting.seats, "the position's players")
    entries = {s: checks.given(described.get(s, {}), _PLAYER_KEYS, f"the player {s}") for s in setting.seats}
    order = playing_order(setting.seats, data, first, luck)
    doing = read_doing(setting, data.get("doing", {}))
    forces = read_forces(setting, entries, doing.race)
    regions = read_regions(setting, data.get("regions", {}), forces)
    state = State(
        players=tuple(_player(setting, seat, entries[seat]) for seat in order),
        regions=regions,
        forces=tuple(
            force._replace(
                regions=tuple(sorted(f for f, region in regions.items() if region.race == force.race))
            )
            for force in forces
        ),
        round=checks.whole(data.get("round", 1), "The round", 1, setting.rounds),
        turn=order.index(
            checks.one_of(data.get("turn", data.get("to_move", order[0])), order, "The player in turn")
        ),
        doing=doing,
        draws=checks.whole(data.get("draws", 0), "`draws`"),
        rolls=checks.whole(data.get("rolls", 0), "`rolls`"),
    )
    _check_tokens(setting, state)
    state = _with_phase(setting, _with_offer(setting, state, data, luck), data.get("phase"))
    if "to_move" in data and not state.winners:
        said, found = checks.one_of(data["to_move"], order, "`to_move`"), turns.decider(state)
        if said != found:
            raise InvalidData(f"`to_move` is {said}, but in this position {found} must decide.")
    return state


def _player(setting: Setting, seat: str, entry: Mapping[str, Any]) -> Player:
    others = [other for other in setting.seats if other != seat]
    peace = checks.one_of(entry["peace"], others, f"`peace` of {seat}") if "peace" in entry else None
    return Player(seat, checks.whole(entry.get("coins", START_COINS), f"The coins of {seat}"), peace=peace)


def _check_tokens(setting: Setting, state: State) -> None:
    for force in state.forces:
        used, box = state.tokens_on_board(force) + force.hand + force.aside, setting.abilities[force.race].box
        if used > box:
            raise InvalidData(f"The {force.race} have {used} tokens, but the box holds only {box}.")
        if decline.is_gone(setting, force):
            raise InvalidData(f"The {force.race} are in decline with no region, so they have left (rule D2).")


def _with_offer(setting: Setting, state: State, data: Mapping[str, Any], luck: Luck) -> State:
    pairs = tuple(_pair(setting, pair) for pair in checks.items(data.get("offer", ()), "`offer`"))
    if len(pairs) > setting.pairs_on_offer:
        raise InvalidData(f"At most {setting.pairs_on_offer} pairs are on offer, but there are {len(pairs)}.")
    out: list[Force | Pair] = [*state.forces, *pairs]
    races = _stack(data.get("races"), setting.races, setting.top_races, [each.race for each in out], "races")
    held = [each.power for each in out if each.power]
    powers = _stack(data.get("powers"), setting.powers, setting.top_powers, held, "powers")
    state = state._replace(offer=pairs, races=races, powers=powers)
    return state if pairs else offer.refill(setting, state, None, luck)[0]


def _pair(setting: Setting, given: object) -> Pair:
    entry = checks.given(given, Pair._fields, "a pair on offer")
    return Pair(
        checks.one_of(entry.get("race"), setting.races, "The race of a pair"),
        checks.one_of(entry.get("power"), setting.powers, "The power of a pair"),
        checks.whole(entry.get("coins", 0), "The coins on a pair"),
    )


def _stack(given: object, known: Sequence[str], top: Sequence[str], out: list[str], what: str) -> Stack:
    """All that is neither in play nor on offer, so that an edited position loses and doubles nothing."""
    names_among(out, known, f"the {what} in play and on offer")
    parts = {"top": top} if given is None else checks.given(given, Stack._fields, f"`{what}`")
    first, last = (names_among(parts.get(part, ()), known, f"`{what}`") for part in ("top", "returned"))
    top = tuple(name for name in first if name not in out)
    returned = tuple(name for name in last if name not in (*out, *top))
    return Stack(top, tuple(sorted(set(known).difference(out, top, returned))), returned)


def _with_phase(setting: Setting, state: State, given: object) -> State:
    if given is None:
        return turns.begin(setting, state)
    phase, seat = checks.one_of(given, (*PHASES, "over"), "The phase"), state.player.seat
    active = state.active(seat)
    if phase == "over":
        return state._replace(phase="redeploy", winners=scoring.find_winners(setting, state))
    if phase == "pick":
        if active:
            raise InvalidData(f"{seat} cannot be picking: they have an active race, the {active.race}.")
        return state._replace(doing=state.doing._replace(race=None))
    race = state.doing.race or (active and active.race)
    force = next((force for force in state.forces if force.race == race), None)
    if force is None:
        raise InvalidData(f"The phase is {phase}, but {seat} has no race to act with.")
    if phase == "retreat" and not (force.hand and force.regions):
        raise InvalidData(f"The {race} cannot be retreating: that needs tokens in hand, and a region.")
    may_act = not force.declined or any(ability.conquers_in_decline for ability in setting.working(force))
    if phase != "retreat" and (force.seat != seat or not may_act):
        raise InvalidData(f"The {race} cannot act in the turn of {seat}.")
    return state._replace(phase=phase, doing=state.doing._replace(race=force.race))
