"""The races, regions and open turn of a position that is given as plain data."""

from collections.abc import Mapping, Sequence
from typing import Any

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.smallworld.setting import Setting, names_among
from grodby_nb.smallworld.state import DIE, EMPTY, MARKERS, Doing, Force, Region


def read_forces(
    setting: Setting, entries: Mapping[str, Mapping[str, Any]], acting: str | None
) -> list[Force]:
    forces = []
    for seat, entry in entries.items():
        given = entry.get("declined", {})
        where = f"the declined races of {seat}"
        if isinstance(given, list | tuple):
            given = {race: {} for race in names_among(given, setting.races, where)}
        declined = checks.table(given, setting.races, where)
        hand = checks.whole(entry.get("hand", 0), f"The hand of {seat}")
        for race in sorted(declined):
            force = _declined(setting, seat, race, declined[race])
            forces.append(force._replace(hand=hand) if race == acting and "hand" in entry else force)
        if acting in declined:
            hand = checks.whole(entry.get("waiting_hand", 0), f"`waiting_hand` of {seat}")
        if "race" in entry or "power" in entry:
            forces.append(_active(setting, seat, entry, hand))
        elif hand:
            raise InvalidData(f"{seat} has tokens in hand, but no race.")
    return forces


def _active(setting: Setting, seat: str, entry: Mapping[str, Any], hand: int) -> Force:
    return Force(
        seat,
        checks.one_of(entry.get("race"), setting.races, f"The race of {seat}"),
        checks.one_of(entry.get("power"), setting.powers, f"The power of {seat}"),
        hand=hand,
        aside=checks.whole(entry.get("aside", 0), f"`aside` of {seat}"),
        conquests=checks.whole(entry.get("conquests", 0), f"`conquests` of {seat}"),
        is_new=checks.flag(entry.get("is_new", False), f"`is_new` of {seat}"),
    )


def _declined(setting: Setting, seat: str, race: str, given: object) -> Force:
    entry = checks.given(given, ("power", "hand"), f"the declined {race}")
    lasting = [name for name in setting.powers if setting.abilities[name].works_in_decline]
    power = (
        checks.one_of(entry["power"], lasting, f"The power of the declined {race}")
        if "power" in entry
        else None
    )
    return Force(
        seat, race, power, hand=checks.whole(entry.get("hand", 0), f"The hand of the {race}"), declined=True
    )


def read_regions(setting: Setting, given: object, forces: Sequence[Force]) -> dict[str, Region]:
    board = setting.board
    described: dict[str, object] = {}
    for name, entry in checks.mapping(given, "`regions`").items():
        if (field := board.field(name, "A region")) in described:
            raise InvalidData(f"`regions` gives {field} twice.")
        described[field] = entry
    return {
        field: _region(setting, field, described[field], forces) if field in described else _at_start(node)
        for field, node in board.graph.nodes(data=True)
    }


def _at_start(node: Mapping[str, Any]) -> Region:
    return Region(lost_tribe=True) if node.get("lost_tribe") else EMPTY


def _region(setting: Setting, field: str, given: object, forces: Sequence[Force]) -> Region:
    entry = checks.given(given, Region._fields, f"the region {field}")
    is_held = "owner" in entry or "race" in entry
    tokens = checks.whole(entry.get("tokens", int(is_held)), f"The tokens in {field}", least=int(is_held))
    markers = checks.items(entry.get("markers", ()), f"The markers in {field}")
    at_start = not is_held and bool(setting.board.graph.nodes[field].get("lost_tribe"))
    lost_tribe = checks.flag(entry.get("lost_tribe", at_start), f"`lost_tribe` of {field}")
    if not is_held:
        if tokens or markers:
            raise InvalidData(f"The region {field} has tokens or markers, but no owner.")
        return Region(lost_tribe=lost_tribe)
    if lost_tribe:
        raise InvalidData(f"The region {field} cannot hold both a lost tribe and a race.")
    owner = (
        checks.one_of(entry["owner"], setting.seats, f"The owner of {field}") if "owner" in entry else None
    )
    own = {
        force.race: force for force in sorted(forces, key=lambda f: f.declined) if owner in (None, force.seat)
    }
    if not own:
        raise InvalidData(f"The region {field} is held, but {owner or 'nobody'} has no race in play.")
    force = own[checks.one_of(entry.get("race", next(iter(own))), own, f"The race in {field}")]
    placed = tuple(checks.one_of(marker, MARKERS, f"A marker in {field}") for marker in markers)
    return Region(force.seat, force.race, tokens, False, placed)


def read_doing(setting: Setting, given: object) -> Doing:
    entry = checks.given(given, Doing._fields, "`doing`")
    lifted = checks.mapping(entry.get("lifted", {}), "`lifted`").items()
    return Doing(
        race=checks.one_of(entry["race"], setting.races, "The race that acts") if "race" in entry else None,
        lifted=tuple(
            sorted(
                (setting.board.field(f, "A region in `lifted`"), checks.whole(n, "`lifted`"))
                for f, n in lifted
            )
        ),
        has_acted=checks.flag(entry.get("has_acted", False), "`has_acted`"),
        has_attacked=checks.flag(entry.get("has_attacked", False), "`has_attacked`"),
        occupied=checks.whole(entry.get("occupied", 0), "`occupied`"),
        victims=names_among(entry.get("victims", ()), setting.seats, "`victims`"),
        used=tuple(
            checks.words(use, "An entry in `used`") for use in checks.items(entry.get("used", ()), "`used`")
        ),
        die=checks.whole(entry["die"], "`die`", most=DIE[-1]) if "die" in entry else None,
    )
