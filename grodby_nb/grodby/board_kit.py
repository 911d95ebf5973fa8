"""Grødby's part in checking and drawing boards, and the checks of its price and card files."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.luck import Luck
from grodby_nb.grodby import first_army
from grodby_nb.grodby.art.palette import POINT_COLOURS
from grodby_nb.grodby.art.pictures import PICTURES
from grodby_nb.grodby.prices import ways_to_pay
from grodby_nb.grodby.rules import Grodby
from grodby_nb.grodby.state import ALIENS, CARDS, COLOURS, HUMANS, SEATS
from grodby_nb.scene.board_kit import BoardKit, FieldKey, Mistake, OtherFile, error, warning


def _bases(graph: "nx.Graph[str]") -> dict[str, list[str]]:
    return {seat: [f for f, node in graph.nodes(data=True) if node.get("home") == seat] for seat in SEATS}


def _players(graph: "nx.Graph[str]") -> list[str]:
    bases = _bases(graph)
    return [next(seat for seat in side if bases[seat]) for side in (HUMANS, ALIENS)]


def _mistakes(graph: "nx.Graph[str]") -> Iterator[Mistake]:
    bases = _bases(graph)
    for usual, other in (HUMANS, ALIENS):
        if not bases[usual]:
            yield (warning if bases[other] else error)("grodby.check.no_base", seat=usual)
    for seat, fields in bases.items():
        if len(fields) > 1:
            yield error("grodby.check.two_bases", fields, seat=seat, fields=fields)
    yield from _without_first_army(graph.subgraph(max(nx.connected_components(graph), key=len)))


def _without_first_army(graph: "nx.Graph[str]") -> Iterator[Mistake]:
    seats = [seat for seat, fields in _bases(graph).items() if len(fields) == 1]
    try:
        rules = Grodby(seats, {"board": graph})
    except InvalidData:
        # A base or a kind is missing, which has a message of its own.
        return
    state = rules.start({}, None, Luck(0))
    for player in state.players:
        if not first_army.within_reach(rules.setting, state, player):
            home = rules.setting.homes[player.seat]
            yield warning("grodby.check.no_first_army", [home], seat=player.seat)


class _Faults(list[str]):
    """Notes each fault and reads on, where a game's loader stops at the first."""

    def read(self, check: Callable[..., Any], *args: Any) -> Any:
        try:
            return check(*args)
        except InvalidData as fault:
            self.append(str(fault))
            return None

    def table(self, given: object, keys: Collection[str], where: str) -> dict[str, Any]:
        known: dict[str, Any] = {}
        for key, value in (self.read(checks.mapping, given, where) or {}).items():
            if name := self.read(checks.one_of, str(key), keys, f"A key in {where}"):
                if name in known:
                    self.append(f"{where} gives {name!r} twice.")
                known[name] = value
        return known


def _price_faults(data: Mapping[str, Any]) -> list[str]:
    faults = _Faults()
    top = faults.table(data, ("human", "alien"), "the price list")
    alien = faults.table(top.get("alien", {}), CARDS, "`alien`")
    for kind in CARDS:
        faults.read(checks.whole, alien.get(kind), f"An alien's {kind} price", 1)
    listed = faults.read(checks.mapping, top.get("human", {}), "`human`") or {}
    steps = {str(step).strip(): row for step, row in listed.items()}
    for number in range(1, max(len(steps), 1) + 1):
        if str(number) not in steps:
            faults.append(f"The human price steps must count from 1, but step {number} is missing.")
    for step, given in steps.items():
        row = faults.table(given, CARDS, f"price step {step}")
        for kind in CARDS:
            faults.read(ways_to_pay, row.get(kind), f"the {kind} price of price step {step}")
    return faults


def _card_faults(data: Mapping[str, Any]) -> list[str]:
    faults = _Faults()
    top = faults.table(data, (*CARDS, "markers"), "the card file")
    faults.read(checks.whole, top.get("markers"), "`markers`", 1)
    for kind, cards in CARDS.items():
        pile = faults.table(top.get(kind, {}), cards, f"`{kind}`")
        counts = [faults.read(checks.whole, n, f"The number of {card} cards") for card, n in pile.items()]
        if all(count == 0 for count in counts):
            faults.append(f"The {kind} pile has no cards.")
    return faults


BOARD_KIT = BoardKit(
    folder="boards",
    keys=(
        FieldKey("kind", "grodby.field_key.kind", "one", COLOURS, "grodby.colour"),
        FieldKey("home", "grodby.field_key.home", "one_or_none", SEATS, "grodby.seat_name"),
    ),
    colours=POINT_COLOURS,
    mistakes=_mistakes,
    pictures=tuple(PICTURES),
    picture_topic="grodby.field_picture",
    players=_players,
    other_files=(OtherFile(("human", "alien"), _price_faults), OtherFile((*CARDS, "markers"), _card_faults)),
)
