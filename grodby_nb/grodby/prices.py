"""The price list: what a card costs a human at each step, and an alien always."""

from dataclasses import dataclass
from typing import Any

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.grodby.state import CARDS, COLOURS, Points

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


def colour_names(price: Points) -> str:
    return "+".join(colour for colour in _SPELLING if price[COLOURS.index(colour)])


def prices_from_data(data: object) -> PriceList:
    top = checks.table(data, ("human", "alien"), "the price list")
    alien = checks.table(top.get("alien"), CARDS, "`alien`")
    steps = {str(step).strip(): row for step, row in checks.mapping(top.get("human"), "`human`").items()}
    expected = [str(step) for step in range(1, max(len(steps), 1) + 1)]
    if missing := [step for step in expected if step not in steps]:
        raise InvalidData(f"The human price steps must count from 1, but step {missing[0]} is missing.")
    return PriceList(
        human={int(step): _row(steps[step], f"price step {step}") for step in expected},
        alien={kind: checks.whole(alien.get(kind), f"An alien's {kind} price", least=1) for kind in CARDS},
    )


def prices_as_data(prices: PriceList) -> dict[str, Any]:
    def amounts(price: Points) -> dict[str, int]:
        return {colour: amount for colour, amount in zip(COLOURS, price, strict=True) if amount}

    human = {
        str(step): {kind: [amounts(way) for way in ways] for kind, ways in row.items()}
        for step, row in prices.human.items()
    }
    return {"alien": dict(prices.alien), "human": human}


def points_from_data(given: object, where: str) -> Points:
    amounts = checks.table(given, COLOURS, where)
    return tuple(checks.whole(amounts.get(colour, 0), f"{colour} in {where}") for colour in COLOURS)


def _row(given: object, where: str) -> dict[str, tuple[Points, ...]]:
    row = checks.table(given, CARDS, where)
    return {kind: ways_to_pay(row.get(kind), f"the {kind} price of {where}") for kind in CARDS}


def ways_to_pay(given: Any, where: str) -> tuple[Points, ...]:
    listed = given if isinstance(given, list | tuple) else [given]
    ways = tuple(points_from_data(way, where) for way in listed)
    if not ways or not all(any(way) for way in ways):
        raise checks.wrong(where.capitalize(), "at least one point", given)
    if len({colour_names(way) for way in ways}) < len(ways):
        raise InvalidData(f"Two ways to pay {where} use the same colours.")
    return ways
