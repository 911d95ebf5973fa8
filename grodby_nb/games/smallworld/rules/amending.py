"""A corrected position: what follows from the parts that were changed."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from grodby_nb.contract.rules import Luck
from grodby_nb.core import checks
from grodby_nb.core.text import Message
from grodby_nb.games.smallworld.rules import decline
from grodby_nb.games.smallworld.rules.config import Config, names_among, place
from grodby_nb.games.smallworld.rules.positions import plain, position, read_position
from grodby_nb.games.smallworld.rules.state import PHASES, START_COINS, Force, Region, State
from grodby_nb.match.correction import InvalidPosition

Data = dict[str, Any]


def amended(config: Config, before: State, edited: Mapping[str, Any]) -> State:
    old, data = position(config, before), _spelled_out(config, edited)
    _check_names(data)
    _mend_regions(old, data)
    _mend_players(old, data)
    _mend_turn(old, data)
    _check_boxes(config, data)
    state = read_position(config, data, None, Luck(0))
    # Everyone can see `earned`, so a change of hidden coins must leave no trace in it.
    players = tuple(player._replace(earned=before.seated(player.seat).earned) for player in state.players)
    # A real table enters its first column as a correction.
    is_traceable = _is_start(before) and _is_start(state)
    return state._replace(players=players, are_coins_traceable=is_traceable)


def _is_start(state: State) -> bool:
    is_paid = any(p.coins != START_COINS for p in state.players) or any(pair.coins for pair in state.offer)
    return state.are_coins_traceable and not (state.forces or is_paid)


def _fault(key: str, where: list[str] | None = None, **facts: object) -> InvalidPosition:
    return InvalidPosition(Message(f"smallworld.invalid.{key}", **facts), tuple(where or ()))


def _spelled_out(config: Config, edited: Mapping[str, Any]) -> Data:
    """A copy in which the parts that are mended are all there, and of the right kind."""

    def name(entry: Mapping[str, Any], key: str, known: tuple[str, ...], where: checks.Words) -> Data:
        given = entry.get(key)
        return {key: None if given is None else checks.one_of(given, known, checks.part(key, where))}

    def number(entry: Mapping[str, Any], key: str, where: checks.Words) -> Data:
        return {key: checks.whole(entry.get(key) or 0, checks.part(key, where))}

    def part(holder: Mapping[str, Any], key: str) -> Data:
        return dict(checks.mapping({} if holder.get(key) is None else holder[key], f"`{key}`"))

    def pair(entry: Data, where: checks.Words) -> Data:
        return entry | name(entry, "race", config.races, where) | name(entry, "power", config.powers, where)

    data = deepcopy(dict(edited))
    players, data["players"] = checks.table(part(data, "players"), config.seats, "`players`"), {}
    for seat in config.seats:
        player = place("player", seat=seat)
        entry, where = pair(part(players, seat), player), checks.part("declined", player)
        if isinstance(entry.get("declined"), list):
            entry["declined"] = dict.fromkeys(names_among(entry["declined"], config.races, where))
        listed = checks.table(part(entry, "declined"), config.races, where)
        declined = {race: part(listed, race) for race in listed}
        for race, old in declined.items():
            old |= name(old, "power", config.powers, race) | number(old, "hand", race)
        data["players"][seat] = entry | number(entry, "hand", player) | {"declined": declined}
    regions, data["regions"] = part(data, "regions"), {}
    for field in {**dict.fromkeys(config.board.fields), **regions}:
        entry = vacant() | part(regions, field)
        entry |= name(entry, "owner", config.seats, field) | name(entry, "race", config.races, field)
        entry |= number(entry, "tokens", field)
        data["regions"][config.board.field(field, place("a_region", where="`regions`"))] = entry
    offer = checks.items(data.get("offer", []), "`offer`")
    data["offer"] = [pair(dict(checks.mapping(each, place("pair"))), place("pair")) for each in offer]
    doing = part(data, "doing")
    data["doing"] = doing | name(doing, "race", config.races, "`doing`")
    for key, known in (("turn", config.seats), ("to_move", config.seats), ("phase", (*PHASES, "over"))):
        data |= name(data, key, known, place("position"))
    return data


def _check_names(data: Data) -> None:
    names = [pair[key] for pair in data["offer"] for key in ("race", "power")]
    for seat, player in data["players"].items():
        if player["race"] and not player["power"]:
            raise _fault("no_power", seat=seat, race=player["race"])
        names += [*races_of(player), player["race"] and player["power"]]
        names += [old["power"] for old in player["declined"].values()]
    if twice := [name for name in names if name and names.count(name) > 1]:
        for number, pair in enumerate(data["offer"], start=1):
            if twice[0] in (pair["race"], pair["power"]):
                raise _fault("twice_in_pair", name=twice[0], number=number)
        raise _fault("twice", name=twice[0])


def _mend_regions(old: Data, data: Data) -> None:
    seat_of = {race: seat for seat, player in data["players"].items() for race in races_of(player)}
    claimed = []
    for field, region in data["regions"].items():
        was = old["regions"][field]
        changed = {key for key in was if region[key] != was[key]}
        if any(region[key] for key in changed & {"owner", "race"}):
            claimed.append(field)
            if "owner" not in changed:
                region["owner"] = seat_of.get(region["race"], region["owner"])
            stale: Data = {"markers": []} if "owner" in changed else {}
            stale_values = {**stale, "lost_tribe": False, "tokens": max(region["tokens"], 1)}
            region |= {key: value for key, value in stale_values.items() if key not in changed}
        elif was["owner"] and (region["lost_tribe"] or not all(map(region.get, ("owner", "race", "tokens")))):
            data["regions"][field] = vacant(region["lost_tribe"])
    follow_races(data)
    if lost := [field for field in claimed if not data["regions"][field]["owner"]]:
        raise _fault("no_race_for", lost, fields=lost)


def _mend_players(old: Data, data: Data) -> None:
    for seat, player in data["players"].items():
        was = old["players"][seat]
        is_acting = old["doing"]["race"] in was["declined"]
        if is_acting and old["doing"]["race"] in player["declined"]:
            player["declined"][old["doing"]["race"]]["hand"] = player["hand"]
        for race, entry in list(player["declined"].items()):
            fields = tuple(fields_of(data, race))
            if decline.is_gone(Force(seat, race, entry["power"], fields, entry["hand"], True)):
                if race not in was["declined"]:
                    raise _fault("no_region", seat=seat, race=race)
                del player["declined"][race]
        if not player["race"]:
            if player["power"] and not was["power"]:
                raise _fault("no_race", seat=seat)
            player |= {"power": None, "waiting_hand": 0}
            player["hand"] = player["hand"] if is_acting else 0


def _mend_turn(old: Data, data: Data) -> None:
    """With no phase left in `data`, the turn begins anew."""
    kept = {key for key in ("turn", "to_move", "phase", "doing") if data[key] == old[key]}
    if {"turn", "doing"} <= kept and "to_move" not in kept and data["to_move"]:
        data["turn"] = data["to_move"]
    seat = data["turn"] = data["turn"] or old["turn"]
    if "to_move" in kept:
        del data["to_move"]
    active, phase, acting = data["players"][seat]["race"], data["phase"], old["doing"]["race"]
    if "doing" not in kept or phase == "over":
        _switch_hands(old, data, data["doing"]["race"])
        return
    is_same_turn = seat == old["turn"]
    if "phase" in kept and not (is_same_turn and _goes_on(data, acting)):
        phase = data["phase"] = None
    race = None
    if phase == "retreat":
        race = _retreating(data, acting)
    elif phase == "pick" and active:
        raise _fault("picking", seat=seat, race=active)
    elif phase not in (None, "pick"):
        race = acting if acting in data["players"][seat]["declined"] and "phase" in kept else active
        if not race:
            raise _fault("must_pick", seat=seat)
    _switch_hands(old, data, race)
    if not is_same_turn:
        _put_back_lifted(old, data)
    doing = data["doing"] if is_same_turn and phase else {}
    held = fields_of(data, race)
    lifted = {field: count for field, count in doing.get("lifted", {}).items() if field in held}
    data["doing"] = doing | {"race": race, "lifted": lifted}


def _goes_on(data: Data, acting: str | None) -> bool:
    """Whether the phase still fits the player in turn."""
    player = data["players"][data["turn"]]
    if data["phase"] == "pick":
        return not player["race"]
    return data["phase"] == "retreat" or bool(player["race"]) or acting in player["declined"]


def _retreating(data: Data, acting: str | None) -> str:
    holding = [player for player in data["players"].values() if player["hand"] or player.get("camps")]
    races = [acting if acting in player["declined"] else player["race"] for player in holding]
    homeless = [race for race in races if fields_of(data, race)]
    if not homeless:
        raise _fault("no_retreat")
    return str(acting if acting in homeless else homeless[0])


def _switch_hands(old: Data, data: Data, race: str | None) -> None:
    """`hand` is that of a declined race only while it acts."""
    acted = old["doing"]["race"]
    for seat, player in data["players"].items():
        if acted in old["players"][seat]["declined"] and race != acted:
            is_stated = player["hand"] != old["players"][seat]["hand"] and data["doing"] != old["doing"]
            waiting = player.pop("waiting_hand", 0)
            player["hand"] = player["hand"] if is_stated else waiting


def _put_back_lifted(old: Data, data: Data) -> None:
    """A turn that is taken away before it was used leaves its tokens where they stood."""
    doing, seat = old["doing"], old["turn"]
    player = data["players"][seat]
    if old["phase"] != "conquer" or doing["has_acted"] or doing["race"] not in races_of(player):
        return
    holder = player["declined"].get(doing["race"], player)
    for field, count in doing["lifted"].items():
        if data["regions"][field] == old["regions"][field] and holder["hand"] >= count:
            data["regions"][field]["tokens"] += count
            holder["hand"] -= count


def _check_boxes(config: Config, data: Data) -> None:
    for player in data["players"].values():
        is_waiting = data["doing"]["race"] in player["declined"]
        for race in races_of(player):
            fields, box = fields_of(data, race), config.abilities[race].box
            spare = [player.get("waiting_hand" if is_waiting else "hand"), player.get("aside")]
            if race in player["declined"]:
                spare = [player["declined"][race]["hand"]]
            count = sum(data["regions"][field]["tokens"] for field in fields)
            count += sum(checks.whole(each or 0, place("spare", race=race)) for each in spare)
            if count > box:
                raise _fault("too_many", fields, race=race, count=count, box=box)


def vacant(lost_tribe: bool = False) -> Data:
    return plain(Region(lost_tribe=lost_tribe))


def races_of(player: Data) -> list[str]:
    """The active race first."""
    return [race for race in (player["race"], *player["declined"]) if race]


def fields_of(draft: Data, race: str | None) -> list[str]:
    return [field for field, region in draft["regions"].items() if race and region["race"] == race]


def follow_races(draft: Data) -> None:
    """A race that replaces another takes over its regions. Those of a race that is just gone are emptied."""
    in_play = {race for player in draft["players"].values() for race in races_of(player)}
    for seat, player in draft["players"].items():
        own = races_of(player)
        held = {field: region for field, region in draft["regions"].items() if region["owner"] == seat}
        landless = [race for race in own if all(region["race"] != race for region in held.values())]
        for field, region in held.items():
            if region["race"] not in own:
                heirs = own if region["race"] in (None, *in_play) else landless
                draft["regions"][field] = region | {"race": heirs[0]} if heirs else vacant()
