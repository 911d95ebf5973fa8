"""A state as plain data and back, and what of it each seat may see (G2)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from grodby_nb.contract.rules import Luck, playing_order
from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.games.smallworld.rules import decline, offer, redeployment, turns
from grodby_nb.games.smallworld.rules.config import Config, invalid, names_among, place
from grodby_nb.games.smallworld.rules.state import (
    DIE,
    MARKERS,
    PHASES,
    START_COINS,
    Doing,
    Force,
    Pair,
    Player,
    Region,
    Stack,
    State,
)

_TURN_KEYS = ("round", "to_move", "phase", "turn", "first")
_KEYS = (*_TURN_KEYS, "players", "regions", "offer", "doing", "races", "powers", "draws", "rolls")
_ACTIVE_RACE_KEYS = ("aside", "camps", "conquests", "is_new", "waiting_hand")
_PLAYER_KEYS = ("coins", "hand", "race", "power", "declined", "peace", *_ACTIVE_RACE_KEYS)
_MOST_MARKERS = 100


class _Entry(dict[str, Any]):
    """A table of a position with only known keys. Each value that is read from it is checked."""

    def __init__(self, given: object, keys: Collection[str], where: checks.Words) -> None:
        super().__init__(checks.given(given, keys, where))
        self.where = where

    def count(self, key: str, default: int = 0, **limits: int) -> int:
        return checks.whole(self[key], checks.part(key, self.where), **limits) if key in self else default

    def flag(self, key: str, default: bool = False) -> bool:
        return checks.flag(self[key], checks.part(key, self.where)) if key in self else default

    def name(self, key: str, known: Collection[str], default: str | None = None) -> str:
        return checks.one_of(self.get(key, default), known, checks.part(key, self.where))

    def name_if_given(self, key: str, known: Collection[str]) -> str | None:
        return self.name(key, known) if key in self else None


def position(config: Config, state: State) -> dict[str, Any]:
    doing = plain(state.doing) | {"lifted": dict(state.doing.lifted)}
    return {
        "round": state.round,
        "to_move": None if state.winners else turns.decider(state),
        "phase": "over" if state.winners else state.phase,
        "turn": state.player.seat,
        "first": state.players[0].seat,
        "players": {seat: _player_data(state, seat) for seat in config.seats},
        "regions": {field: plain(region) for field, region in state.regions.items()},
        "offer": [plain(pair) for pair in state.offer],
        "doing": {key: value for key, value in doing.items() if value or key not in ("owed", "recruited")},
        "races": plain(state.races),
        "powers": plain(state.powers),
        "draws": state.draws,
        "rolls": state.rolls,
    }


def plain(part: Region | Pair | Stack | Doing) -> dict[str, Any]:
    values = {key: getattr(part, key) for key in part.__match_args__}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def _player_data(state: State, seat: str) -> dict[str, Any]:
    """`hand` is of the race that is acting, or else of the active one."""
    player, active = state.seated(seat), state.active(seat)
    declined = [force for force in state.forces_of(seat) if force.declined]
    acting = next((force for force in declined if force.race == state.doing.race), active)
    data: dict[str, Any] = {
        **({} if player.coins is None else {"coins": player.coins}),
        "hand": acting.hand if acting else 0,
        "race": active.race if active else None,
        "power": active.power if active else None,
        "declined": {force.race: {"power": force.power, "hand": force.hand} for force in declined},
        "peace": player.peace,
    }
    if active:
        data |= {"aside": active.aside, "conquests": active.conquests, "is_new": active.is_new}
        if active.camps:
            data["camps"] = active.camps
        if acting is not active:
            data["waiting_hand"] = active.hand
    return data


def read_position(config: Config, given: object, first: str | None, luck: Luck) -> State:
    """With no phase given, the turn is about to begin."""
    data = checks.given(given, _KEYS, place("position"))
    described = checks.given(data.get("players", {}), config.seats, "`players`")
    entries = {s: _Entry(described.get(s, {}), _PLAYER_KEYS, place("player", seat=s)) for s in config.seats}
    order = playing_order(config.seats, data, first, luck)
    doing = _doing(config, data.get("doing", {}))
    forces = [force for seat in config.seats for force in _forces(config, seat, entries[seat], doing.race)]
    regions = _regions(config, data.get("regions", {}), forces)
    for force in forces:
        force.regions = tuple(sorted(field for field in regions if regions[field].race == force.race))
    state = State(
        players=tuple(_player(config, seat, entries[seat]) for seat in order),
        regions=regions,
        forces={force.race: force for force in forces},
        round=checks.whole(data.get("round", 1), "`round`", 1, config.rounds),
        turn=order.index(checks.one_of(data.get("turn", data.get("to_move", order[0])), order, "`turn`")),
        doing=doing,
        draws=checks.whole(data.get("draws", 0), "`draws`"),
        rolls=checks.whole(data.get("rolls", 0), "`rolls`"),
    )
    for force in forces:
        if (used := state.tokens_in_play(force)) > (box := config.abilities[force.race].box):
            raise invalid("box", race=force.race, used=used, box=box)
        if decline.is_gone(force):
            raise invalid("gone", race=force.race)
    # This must not depend on the amounts, which are secret. A record's start gives both purses and column.
    has_own_purses = "offer" not in data and any("coins" in entry for entry in entries.values())
    state.are_coins_traceable = not (forces or state.round > 1 or state.turn or has_own_purses)
    _set_offer(config, state, forces, data, luck)
    _set_phase(config, state, data.get("phase"))
    if "to_move" in data and not state.winners:
        said, found = checks.one_of(data["to_move"], order, "`to_move`"), turns.decider(state)
        if said != found:
            raise invalid("to_move", said=said, found=found)
    return state


def _player(config: Config, seat: str, entry: _Entry) -> Player:
    peace = entry.name_if_given("peace", [other for other in config.seats if other != seat])
    return Player(seat, entry.count("coins", START_COINS), peace=peace)


def _set_offer(
    config: Config, state: State, forces: list[Force], data: Mapping[str, Any], luck: Luck
) -> None:
    pairs = tuple(_pair(config, pair) for pair in checks.items(data.get("offer", ()), "`offer`"))
    if len(pairs) > config.pairs_on_offer:
        raise invalid("long_offer", most=config.pairs_on_offer, found=len(pairs))
    out: list[Force | Pair] = [*forces, *pairs]
    races = _stack(data.get("races"), config.races, config.top_races, [each.race for each in out], "races")
    held = [each.power for each in out if each.power]
    powers = _stack(data.get("powers"), config.powers, config.top_powers, held, "powers")
    state.offer, state.races, state.powers = pairs, races, powers
    if not pairs:
        offer.refill(config, state, None, luck)


def _pair(config: Config, given: object) -> Pair:
    entry = _Entry(given, Pair._fields, place("pair"))
    return Pair(entry.name("race", config.races), entry.name("power", config.powers), entry.count("coins"))


def _stack(given: object, known: Sequence[str], top: Sequence[str], out: list[str], what: str) -> Stack:
    """All that is neither in play nor on offer, so that an edited position loses and doubles nothing."""
    names_among(out, known, place("position"))
    returned: Sequence[str] = ()
    if given is not None:
        parts = checks.given(given, Stack._fields, f"`{what}`")
        top, returned = (names_among(parts.get(part, ()), known, f"`{what}`") for part in ("top", "returned"))
    top = tuple([name for name in top if name not in out])
    returned = tuple([name for name in returned if name not in (*out, *top)])
    return Stack(top, tuple(sorted(set(known).difference(out, top, returned))), returned)


def _set_phase(config: Config, state: State, given: object) -> None:
    if given is None:
        turns.begin(config, state)
        return
    state.phase = phase = checks.one_of(given, (*PHASES, "over"), "`phase`")
    seat, doing = state.player.seat, state.doing
    active = state.active(seat)
    if phase == "over":
        state.phase, state.winners = "redeploy", turns.find_winners(config, state)
    elif phase == "pick":
        if active:
            raise invalid("picking", seat=seat, race=active.race)
        doing.race = None
    else:
        force = state.forces.get(doing.race) if doing.race else active
        if force is None:
            raise invalid("no_actor", phase=phase, seat=seat)
        if phase == "retreat" and not redeployment.must_retreat(force):
            raise invalid("retreating", race=force.race)
        if phase != "retreat" and (force.seat != seat or not force.abilities.can_conquer):
            raise invalid("out_of_turn", race=force.race, seat=seat)
        doing.race, doing.owed = force.race, doing.owed if phase == "redeploy" else 0


def _forces(config: Config, seat: str, entry: _Entry, acting: str | None) -> Iterator[Force]:
    """A seat's races, still without their regions."""
    if not entry:
        return
    given, where = entry.get("declined", {}), checks.part("declined", entry.where)
    if isinstance(given, list | tuple):
        given = {race: {} for race in names_among(given, config.races, where)}
    declined = checks.table(given, config.races, where)
    hand = entry.count("hand")
    for race in sorted(declined):
        old = _Entry(declined[race], ("power", "hand"), place("declined", race=race))
        power = old.name_if_given("power", config.lasting_powers)
        force = Force(seat, race, power, hand=old.count("hand"), declined=True)
        yield force._replace(hand=hand) if race == acting and "hand" in entry else force
    if acting in declined:
        hand = entry.count("waiting_hand")
    if "race" in entry or "power" in entry:
        race, power = entry.name("race", config.races), entry.name("power", config.powers)
        aside, camps = entry.count("aside"), entry.count("camps", most=_MOST_MARKERS)
        conquests, is_new = entry.count("conquests"), entry.flag("is_new")
        yield Force(seat, race, power, (), hand, False, aside, camps, conquests, is_new)
    elif hand:
        raise invalid("hand_without_race", seat=seat)


def _regions(config: Config, given: object, forces: Sequence[Force]) -> dict[str, Region]:
    board = config.board
    described: dict[str, object] = {}
    for name, entry in checks.mapping(given, "`regions`").items():
        if (field := board.field(name, place("a_region", where="`regions`"))) in described:
            raise InvalidData(Message("bad.twice", where="`regions`", key=field))
        described[field] = entry
    read = {field: _region(config, field, entry, forces) for field, entry in described.items()}
    return config.untouched | read


def _region(config: Config, field: str, given: object, forces: Sequence[Force]) -> Region:
    entry = _Entry(given, Region.__match_args__, place("region", field=field))
    is_held, where = "owner" in entry or "race" in entry, checks.part("markers", entry.where)
    tokens = entry.count("tokens", int(is_held), least=int(is_held))
    markers = checks.items(entry.get("markers", ()), where)
    checks.check_limit(len(markers), _MOST_MARKERS, place("markers", field=field))
    lost_tribe = entry.flag("lost_tribe", config.untouched[field].lost_tribe and not is_held)
    if not is_held:
        if tokens or markers:
            raise invalid("no_owner", field=field)
        return Region(lost_tribe=lost_tribe)
    if lost_tribe:
        raise invalid("tribe_and_race", field=field)
    owner = entry.name_if_given("owner", config.seats)
    own = {f.race: f for f in sorted(forces, key=lambda f: f.declined) if owner in (None, f.seat)}
    if not own:
        raise invalid("held_without_race", field=field)
    force = own[entry.name("race", own, default=next(iter(own)))]
    placed = tuple(checks.one_of(marker, MARKERS, where) for marker in markers)
    return Region(force.seat, force.race, tokens, False, placed)


def _doing(config: Config, given: object) -> Doing:
    if given == {}:
        return Doing()
    entry, most = _Entry(given, Doing.__match_args__, "`doing`"), config.most_tokens
    in_lifted, in_used = place("a_region", where="`lifted`"), place("name", where="`used`")
    lifted = (
        (config.board.field(field, in_lifted), checks.whole(count, "`lifted`", most=most))
        for field, count in checks.mapping(entry.get("lifted", {}), "`lifted`").items()
    )
    return Doing(
        race=entry.name_if_given("race", config.races),
        lifted=tuple(sorted(lifted)),
        has_acted=checks.flag(entry.get("has_acted", False), "`has_acted`"),
        has_attacked=checks.flag(entry.get("has_attacked", False), "`has_attacked`"),
        occupied=entry.count("occupied"),
        victims=names_among(entry.get("victims", ()), config.seats, "`victims`"),
        used=tuple(checks.words(use, in_used) for use in checks.items(entry.get("used", ()), "`used`")),
        die=checks.whole(entry["die"], "`die`", most=DIE[-1]) if "die" in entry else None,
        owed=entry.count("owed", most=most),
        recruited=entry.count("recruited", most=most),
    )


def mask(state: State, viewer: str) -> State:
    """At the end, all coins are shown."""
    players = state.players
    if not state.winners:
        players = tuple([p if p.seat == viewer else p._replace(coins=None) for p in players])
    return state._replace(players=players, races=_shuffled_in(state.races), powers=_shuffled_in(state.powers))


def estimate(masked: State) -> State:
    """Everyone saw each payment, so hidden coins follow if all began with as many as the viewer."""
    start = _viewers_start(masked)
    players = [
        p._replace(coins=max(start + p.earned, p.least)) if p.coins is None else p for p in masked.players
    ]
    return masked._replace(players=tuple(players))


def sample(masked: State, rng: Random) -> State:
    """Exact where the payments tell all. Otherwise each hidden purse is drawn around the estimate."""
    state, start = estimate(masked), _viewers_start(masked)
    if masked.are_coins_traceable and start == START_COINS:
        return state
    spread = max(start, START_COINS * masked.round) / 3 + START_COINS
    players = [*state.players]
    for index, player in enumerate(players):
        if masked.players[index].coins is None:
            unseen = abs(round(rng.gauss((player.coins or 0) - player.least, spread)))
            players[index] = player._replace(coins=player.least + unseen)
    return state._replace(players=tuple(players))


def _viewers_start(masked: State) -> int:
    return next((p.coins - p.earned for p in masked.players if p.coins is not None), START_COINS)


def _shuffled_in(stack: Stack) -> Stack:
    return Stack((), tuple(sorted(stack.top + stack.unseen)), stack.returned) if stack.top else stack
