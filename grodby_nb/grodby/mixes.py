"""The best ways to share points between event cards and combat cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grodby_nb.core.action import UNKNOWN, Action
from grodby_nb.grodby import trading
from grodby_nb.grodby.prices import colour_names
from grodby_nb.grodby.setting import Setting
from grodby_nb.grodby.state import CARDS, Player, Points, State

# Each way to buy a card, and how many times it is used.
_Basket = tuple[tuple[Action, int], ...]


class Mix(NamedTuple):
    basket: _Basket
    left: Points

    def cards(self, kind: str) -> int:
        return sum(times for action, times in self.basket if action.args[0] == kind)

    def purchases(self) -> list[Action]:
        """With every card left face down."""
        return [action._replace(outcome=UNKNOWN) for action, times in self.basket for _ in range(times)]


def best(setting: Setting, state: State, player: Player, points: Points) -> list[Mix]:
    """Every mix that no other beats in both kinds of card, most event cards first. Empty if none is paid."""
    found = _of_human if player.is_human else _of_alien
    ranked = sorted(
        found(setting, state, player, points),
        key=lambda mix: (mix.cards("event"), mix.cards("combat"), sum(mix.left)),
        reverse=True,
    )
    unbeaten: list[Mix] = []
    for mix in ranked:
        if mix.left != points and (not unbeaten or mix.cards("combat") > unbeaten[-1].cards("combat")):
            unbeaten.append(mix)
    return unbeaten


def _of_alien(setting: Setting, state: State, player: Player, points: Points) -> Iterator[Mix]:
    event, combat = (trading.alien_price(setting, state, player, kind) for kind in CARDS)
    for events in range(trading.most_cards(points, event) + 1):
        left = trading.pay(points, trading.any_colours(points, events * event))
        combats = trading.most_cards(left, combat)
        basket = ((Action("buy", ("event",)), events), (Action("buy", ("combat",)), combats))
        yield Mix(basket, trading.pay(left, trading.any_colours(left, combats * combat)))


def _of_human(setting: Setting, state: State, player: Player, points: Points) -> Iterator[Mix]:
    ways = []
    for kind in CARDS:
        prices = trading.human_prices(setting, state, player, kind)
        ways += [(Action("buy", (kind, colour_names(price))), price) for price in prices]
    return _fill((), ways, points)


def _fill(basket: _Basket, ways: Sequence[tuple[Action, Points]], points: Points) -> Iterator[Mix]:
    if not ways:
        yield Mix(basket, points)
        return
    (action, price), *later = ways
    most = trading.most_cards(points, (price,))
    # Holding points back only pays if a later way can use their colours.
    shared = any(mine and theirs for _, other in later for mine, theirs in zip(price, other, strict=True))
    for times in range(0 if shared else most, most + 1):
        left = trading.pay(points, tuple(times * cost for cost in price))
        yield from _fill((*basket, (action, times)), later, left)
