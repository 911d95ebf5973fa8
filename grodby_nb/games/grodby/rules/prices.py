"""The price list and the card mix, and the reading of their files."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.rules.state import CARDS, COLOURS, EVENTS, Cards, Points

T = TypeVar("T")

MOST_KEYS = 100
STRONGEST = 99
_MOST_STRENGTHS = 20
_SMALL_STRENGTHS = ("1", "2", "3")
# Colours are written in this order in the notation, as in `green+red`.
_SPELLING = ("blue", "green", "red")


@dataclass(frozen=True)
class PriceList:
    """`human[step][card kind]` holds the ways to pay; `alien[card kind]` is points of any colour."""

    human: dict[int, dict[str, tuple[Points, ...]]]
    alien: dict[str, int]

    @property
    def first_step(self) -> int:
        return len(self.human)


class CardSet(NamedTuple):
    """`mix[card kind]` counts each card in one set, and `markers` are a human's."""

    strengths: Cards
    mix: dict[str, tuple[int, ...]]
    markers: int


def colour_names(price: Points) -> str:
    return "+".join(colour for colour in _SPELLING if price[COLOURS.index(colour)])


class Faults(list[InvalidData]):
    """Notes each fault of a file and reads on. A game stops at the first; the checker lists them all."""

    def read(self, check: Callable[..., Any], *args: Any) -> Any:
        try:
            return check(*args)
        except InvalidData as fault:
            self.append(fault)
            return None

    def table(self, given: object, keys: Collection[str], where: checks.Words) -> dict[str, Any]:
        known: dict[str, Any] = {}
        for key, value in self.mapping(given, where).items():
            if name := self.read(checks.one_of, str(key), keys, Message("place.key", where=where)):
                if name in known:
                    self.append(InvalidData(Message("bad.twice", where=where, key=name)))
                known[name] = value
        return known

    def mapping(self, given: object, where: checks.Words) -> Mapping[Any, Any]:
        table = self.read(checks.mapping, given, where) or {}
        self.read(checks.check_limit, len(table), MOST_KEYS, Message("grodby.limit.keys", where=where))
        return table if len(table) <= MOST_KEYS else {}


def faults_in(read: Callable[[object, Faults], object], data: object) -> Faults:
    read(data, faults := Faults())
    return faults


def _faultless(read: Callable[[object, Faults], T], data: object) -> T:
    result = read(data, faults := Faults())
    if faults:
        raise faults[0]
    return result


def read_prices(data: object, faults: Faults) -> PriceList:
    top = faults.table(data, ("human", "alien"), Message("grodby.place.prices"))
    row = faults.table(top.get("alien", {}), CARDS, "`alien`")
    alien = {
        kind: faults.read(checks.whole, row.get(kind), Message("grodby.place.alien_price", kind=kind), 1)
        for kind in CARDS
    }
    human = faults.mapping(top.get("human", {}), "`human`")
    steps = {checks.as_word(step).strip(): row for step, row in human.items()}
    expected = [str(step) for step in range(1, max(len(steps), 1) + 1)]
    faults += [InvalidData(Message("grodby.bad.no_step", step=n)) for n in expected if n not in steps]
    rows = {step: _row(row, step, faults) for step, row in steps.items()}
    return PriceList({int(step): rows[step] for step in expected if step in rows}, alien)


def read_cards(data: object, faults: Faults) -> CardSet:
    top = faults.table(data, (*CARDS, "markers"), Message("grodby.place.cards"))
    markers = faults.read(checks.whole, top.get("markers"), "`markers`", 1)
    combat: dict[int, Any] = {}
    for key, count in faults.mapping(top.get("combat", {}), "`combat`").items():
        if strength := faults.read(checks.whole, key, Message("grodby.place.strength"), 1, STRONGEST):
            if strength in combat:
                faults.append(InvalidData(Message("bad.twice", where="`combat`", key=strength)))
            combat[strength] = count
    faults.read(checks.check_limit, len(combat), _MOST_STRENGTHS, Message("grodby.limit.strengths"))
    named = {str(strength): combat[strength] for strength in sorted(combat)}
    # A real table can hold one of the small cards that the file has none of.
    strengths = _SMALL_STRENGTHS if set(named) <= set(_SMALL_STRENGTHS) else tuple(named)
    events = faults.table(top.get("event", {}), EVENTS, "`event`")
    mix = {}
    for kind, cards, counts in (("event", EVENTS, events), ("combat", strengths, named)):
        mix[kind] = tuple(
            faults.read(checks.whole, counts.get(card, 0), checks.part(card, f"`{kind}`")) for card in cards
        )
        if set(mix[kind]) == {0}:
            faults.append(InvalidData(Message("grodby.bad.empty_pile", kind=kind)))
    return CardSet(strengths, mix, markers)


def prices_from_data(data: object) -> PriceList:
    return _faultless(read_prices, data)


def cards_from_data(data: object) -> CardSet:
    return _faultless(read_cards, data)


def points_as_data(price: Points) -> dict[str, int]:
    return {colour: amount for colour, amount in zip(COLOURS, price, strict=True) if amount}


def prices_as_data(prices: PriceList) -> dict[str, Any]:
    human = {
        str(step): {kind: [points_as_data(way) for way in ways] for kind, ways in row.items()}
        for step, row in prices.human.items()
    }
    return {"alien": dict(prices.alien), "human": human}


def points_from_data(given: object, where: checks.Words, most: int = 1_000_000) -> Points:
    amounts = checks.table(given, COLOURS, where)
    return tuple(checks.whole(amounts.get(c, 0), checks.part(c, where), most=most) for c in COLOURS)


def _row(given: object, step: str, faults: Faults) -> dict[str, tuple[Points, ...]]:
    row = faults.table(given, CARDS, Message("grodby.place.step", step=step))
    return {
        kind: faults.read(_ways_to_pay, row.get(kind), Message("grodby.place.price", kind=kind, step=step))
        for kind in CARDS
    }


def _ways_to_pay(given: Any, where: Message) -> tuple[Points, ...]:
    listed = given if isinstance(given, list | tuple) else [given]
    ways = tuple(points_from_data(way, where) for way in listed)
    if not ways or not all(any(way) for way in ways):
        raise InvalidData(Message("grodby.bad.free", where=where))
    if len({colour_names(way) for way in ways}) < len(ways):
        raise InvalidData(Message("grodby.bad.same_colours", where=where))
    return ways
