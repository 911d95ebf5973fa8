"""The trade phase: income, prices, purchases and the best mixes of cards (T1 to T7, E4, E5)."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import UNKNOWN, Action, Event, Objection, listed
from grodby_nb.core.notation import word_among
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.rules import piles
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.explanations import objection
from grodby_nb.games.grodby.rules.prices import colour_names
from grodby_nb.games.grodby.rules.state import (
    ATTACK,
    CARDS,
    COLOURS,
    END,
    LASTING,
    NO_POINTS,
    Player,
    Points,
    State,
    without,
)

# A human's ways to pay for a card, or an alien's price.
_Ways = tuple[Points, ...] | int


def price_card(state: State, player: Player) -> str | None:
    """`half_price`, `double_price`, or None when there is neither or they cancel out."""
    halved = player.lasting_card == "half_price"
    for other in state.players:
        if other.lasting_card == "double_price" and other.seat != player.seat:
            return None if halved else "double_price"
    return "half_price" if halved else None


def points_to_spend(config: Config, state: State, player: Player) -> Points:
    """What the player would begin a trade phase with: their income, or twice that at half price."""
    return doubled_at_half_price(state, player, config.income(player.fields))


def doubled_at_half_price(state: State, player: Player, income: Points) -> Points:
    blue, red, green = income
    return (2 * blue, 2 * red, 2 * green) if price_card(state, player) == "half_price" else income


def begin(config: Config, state: State) -> State:
    return state._replace(phase="trade", points=points_to_spend(config, state, state.players[state.turn]))


def _price_factor(state: State, player: Player) -> int:
    return 2 if price_card(state, player) == "double_price" else 1


def human_prices(config: Config, state: State, player: Player, kind: str) -> tuple[Points, ...]:
    assert player.price_step is not None
    ways = config.prices.human[player.price_step][kind]
    return ways if _price_factor(state, player) == 1 else tuple(tuple([2 * n for n in way]) for way in ways)


def alien_price(config: Config, state: State, player: Player, kind: str) -> int:
    return config.prices.alien[kind] * _price_factor(state, player)


def ways_to_pay(config: Config, state: State, player: Player, kind: str) -> _Ways:
    return (human_prices if player.is_human else alien_price)(config, state, player, kind)


@lru_cache(20_000)
def most_cards(points: Points, ways: _Ways, is_rough: bool = False) -> int:
    """A rough count uses each way up in turn. It is far quicker where ways share colours, and may be low."""
    if isinstance(ways, int):
        return sum(points) // ways
    if not ways:
        return 0
    uses = _uses_of_first(points, ways[:1] if is_rough else ways)
    return max(times + most_cards(left, ways[1:], is_rough) for times, left in uses)


def _uses_of_first(points: Points, ways: tuple[Points, ...]) -> Iterator[tuple[int, Points]]:
    """Each number of times that it may be best to pay in the first way, with the points then left."""
    price = ways[0]
    most = min(have // cost for have, cost in zip(points, price, strict=True) if cost)
    # Holding points back only pays if a later way can use their colours.
    is_shared = any(a and b for later in ways[1:] for a, b in zip(price, later, strict=True))
    for times in range(0 if is_shared else most, most + 1):
        yield times, pay(points, tuple([times * cost for cost in price]))


def offers(config: Config, state: State, player: Player, points: Points) -> Mapping[Action, Points]:
    """Each purchase that `points` can pay for, with the points that it takes."""
    row = config.prices.alien if player.price_step is None else config.prices.human[player.price_step]
    return _offers(row["event"], row["combat"], price_card(state, player) == "double_price", points)


@lru_cache(20_000)
def _offers(event: _Ways, combat: _Ways, is_doubled: bool, points: Points) -> Mapping[Action, Points]:
    found, factor = {}, 2 if is_doubled else 1
    for kind, ways in (("event", event), ("combat", combat)):
        if not isinstance(ways, int):
            for way in ways:
                if min(pay(points, price := tuple([factor * cost for cost in way]))) >= 0:
                    found[purchase(kind, way, ways)] = price
        elif sum(points) >= factor * ways:
            found[listed("buy", kind)] = any_colours(points, factor * ways)
    return found


def purchase(kind: str, way: Points, ways: tuple[Points, ...]) -> Action:
    """It names its colours only where there is a choice."""
    return listed("buy", kind, colour_names(way)) if len(ways) > 1 else listed("buy", kind)


def legal(config: Config, state: State) -> list[Action]:
    return [*offers(config, state, state.players[state.turn], state.points), END]


def settle(config: Config, state: State, action: Action) -> Action:
    """The listed form of a purchase that is spelled another way, with its stated card checked."""
    kind, *named = action.args
    outcome = action.outcome and word_among(action.outcome, (*config.cards[kind], UNKNOWN))
    everything = offers(config, state, state.player, state.points)
    payable = {offer: price for offer, price in everything.items() if offer.args[0] == kind}
    fitting = [offer for offer, price in payable.items() if named in ([], [colour_names(price)])]
    if payable and not fitting:
        if not state.player.is_human and _named_price(config, state, action):
            return action._replace(outcome=outcome)
        rule = "T4" if state.player.is_human else "T6"
        raise objection(rule, "other_colours", ways=[describe(price) for price in payable.values()])
    if len(fitting) > 1:
        raise objection("T4", "which_price", ways=[f"'{offer}'" for offer in fitting])
    if not fitting:
        raise refuse(config, state, action)
    return fitting[0]._replace(outcome=outcome)


def refuse(config: Config, state: State, action: Action) -> Objection:
    kind, player = action.args[0], state.player
    if player.is_human:
        ways = human_prices(config, state, player, kind)
        prices, lack = [describe(way) for way in ways], describe(shortfall(state.points, ways))
        # Only a colour that the whole income is short of calls for more fields.
        wanted = shortfall(points_to_spend(config, state, player), ways)
    else:
        cost = alien_price(config, state, player, kind)
        prices = [Message("grodby.points.any", count=cost)]
        lack = Message("grodby.points.any", count=cost - sum(state.points))
        wanted = (1, 1, 1)
    facts = {"kind": kind, "prices": prices, "seat": player.seat, "lack": lack}
    rule = "T4" if player.is_human else "T6"
    cause = Message("grodby.refusal.cannot_pay", **facts, have=describe(state.points))
    if price_card(state, player) == "double_price":
        doublers = [p.seat for p in state.players if p.lasting_card == "double_price" and p is not player]
        rule, cause = "E5", Message("grodby.refusal.doubled", seats=doublers[:1], cause=cause)
    if helpful := _fields_that_pay(config, state, wanted):
        return objection(rule, "more_fields", cause=cause, helpful=helpful)
    return Objection(rule, cause)


def shortfall(points: Points, ways: tuple[Points, ...]) -> Points:
    """What `points` lack for the way to pay that they come nearest to."""
    lacks = (tuple(max(cost - have, 0) for have, cost in zip(points, way, strict=True)) for way in ways)
    return min(lacks, key=sum)


def lacking(points: Points, price: Points) -> dict[str, int]:
    """By colour, where `points` are short of `price`."""
    return {colour: lack for colour, lack in zip(COLOURS, shortfall(points, (price,)), strict=True) if lack}


def _fields_that_pay(config: Config, state: State, wanted: Points) -> list[str]:
    """A few fields of the wanted colours that border on the player's own, and could be taken."""
    player = state.player
    near = {field for own in player.fields for field in config.board.neighbours[own]}
    near.difference_update(*(p.fields for p in state.players if not config.are_enemies(player, p)))
    paying = (field for field in near - config.bases if wanted[COLOURS.index(config.colours[field])])
    return sorted(paying)[:3]


def describe(points: Points) -> Message:
    parts = [Message(f"grodby.points.{c}", count=n) for c, n in zip(COLOURS, points, strict=True) if n]
    return Message("grodby.points.some", parts=parts) if parts else Message("grodby.points.none")


def buy(config: Config, state: State, action: Action, luck: Luck) -> tuple[Action, State, tuple[Event, ...]]:
    args, stated, player, points = action.args, action.outcome, state.players[state.turn], state.points
    offer = action if stated is None else Action("buy", args)
    price = offers(config, state, player, points).get(offer) or _named_price(config, state, action)
    assert price is not None
    left = pay(points, price)
    if args[0] == "event":
        card, pile = piles.draw(config, state.event_pile, "event", player.seat, stated, luck)
        players = state.players_with(player._replace(hand=(*player.hand, card)))
        state = state._replace(players=players, event_pile=pile, points=left)
        if len(player.hand) < config.hand_limit:
            return _bought(args, card), state, ()
        state, event = _set_aside(config, state)
        return _bought(args, card), state, (event,)
    card, pile = piles.draw(config, state.combat_pile, "combat", player.seat, stated, luck)
    players = state.players_with(player._replace(reserve=(*player.reserve, card)))
    return _bought(args, card), state._replace(players=players, combat_pile=pile, points=left), ()


def is_full_of_attacks(config: Config, player: Player) -> bool:
    """S11: whether any event card that is drawn would only be set aside."""
    return player.hand.count(ATTACK) >= config.hand_limit


def draws_to_fill_hand(config: Config, player: Player) -> float:
    """S11: how many event cards it takes, on average, until the hand is full of attack cards."""
    missing, share = max(config.hand_limit - player.hand.count(ATTACK), 0), config.event_share[ATTACK]
    # Rounded, since it is compared with whole numbers.
    return round(missing / share, 6) if share else inf


def _set_aside(config: Config, state: State) -> tuple[State, Event]:
    """S11: a hand that is too big loses the lasting card that it has most of, or else an attack card."""
    player = state.player
    (most, card), (next_most, _), *_ = sorted([(player.hand.count(c), c) for c in LASTING], reverse=True)
    if not most:
        card = UNKNOWN if UNKNOWN in player.hand else ATTACK
    hand = without(player.hand, card)
    known = len(hand) if card == ATTACK else player.known_attacks
    state = state.with_player(player._replace(hand=hand, known_attacks=known))
    if most < next_most + player.hand.count(UNKNOWN):
        # The unseen cards decide which it was. If `card` stayed in the hand, it is one of them from now on.
        event = Event("set_aside_unseen", "S11", {"seat": player.seat, "card": UNKNOWN})
        return piles.put_back(config, state, (card,)), event
    event = Event("set_aside", "S11", {"seat": player.seat, "card": card})
    return state._replace(spent=(*state.spent, card)), event


@cache
def _bought(args: tuple[str, ...], card: str) -> Action:
    return Action("buy", args, card)


def pay(points: Points, price: Points) -> Points:
    return points[0] - price[0], points[1] - price[1], points[2] - price[2]


def end(config: Config, state: State, action: Action, events: list[Event]) -> State:
    if lost := sum(state.points):
        events.append(Event("points_lost", "T3", {"seat": state.player.seat, "count": lost}))
    return state._replace(phase="move", points=NO_POINTS)


def _named_price(config: Config, state: State, action: Action) -> Points | None:
    """T6: what an alien pays in the colours that they name, with at least one point of each."""
    kind, names = action.args
    one_each = tuple([int(colour in names.split("+")) for colour in COLOURS])
    spare = tuple([(held - 1) * named for held, named in zip(state.points, one_each, strict=True)])
    owed = alien_price(config, state, state.player, kind) - sum(one_each)
    if min(spare) < 0 or not 0 <= owed <= sum(spare):
        return None
    return tuple([one + more for one, more in zip(one_each, any_colours(spare, owed), strict=True)])


def any_colours(points: Points, cost: int) -> Points:
    blue = min(points[0], cost)
    red = min(points[1], cost - blue)
    return blue, red, cost - blue - red


# Each way to buy a card, and how many times it is used.
_Basket = tuple[tuple[Action, int], ...]


class Mix(NamedTuple):
    """Purchases of both kinds of card, and the points that they leave."""

    basket: _Basket
    left: Points

    def cards(self, kind: str) -> int:
        return sum(times for action, times in self.basket if action.args[0] == kind)

    def purchases(self) -> list[Action]:
        """With every card left face down."""
        return [action._replace(outcome=UNKNOWN) for action, times in self.basket for _ in range(times)]


def best_mixes(config: Config, state: State, player: Player, points: Points) -> list[Mix]:
    """Every mix that no other beats in both kinds of card, most event cards first. Empty if none is paid."""
    found = _human_mixes if player.is_human else _alien_mixes
    ranked = list(found(config, state, player, points))
    ranked.sort(key=lambda mix: (mix.cards("event"), mix.cards("combat"), sum(mix.left)), reverse=True)
    unbeaten: list[Mix] = []
    for mix in ranked:
        if mix.left != points and (not unbeaten or mix.cards("combat") > unbeaten[-1].cards("combat")):
            unbeaten.append(mix)
    return unbeaten


def _alien_mixes(config: Config, state: State, player: Player, points: Points) -> Iterator[Mix]:
    event, combat = (alien_price(config, state, player, kind) for kind in CARDS)
    for events in range(most_cards(points, event) + 1):
        left = pay(points, any_colours(points, events * event))
        combats = most_cards(left, combat)
        basket = ((Action("buy", ("event",)), events), (Action("buy", ("combat",)), combats))
        yield Mix(basket, pay(left, any_colours(left, combats * combat)))


def _human_mixes(config: Config, state: State, player: Player, points: Points) -> Iterator[Mix]:
    """Of all the ways to have the same points left, only the one with most cards is followed up."""
    ways = [
        (Action("buy", (kind, colour_names(price))), price)
        for kind in CARDS
        for price in human_prices(config, state, player, kind)
    ]
    prices = tuple(price for _, price in ways)

    def steps(index: int, held: Points) -> Iterator[tuple[_Basket, Points]]:
        for times, left in _uses_of_first(held, prices[index:]):
            yield ((ways[index][0], times),), left

    @cache
    def for_combat(index: int, held: Points) -> tuple[int, int, Mix]:
        if index == len(ways):
            return 0, sum(held), Mix((), held)
        tried = ((bought, for_combat(index + 1, left)) for bought, left in steps(index, held))
        bought, (count, spare, rest) = max(tried, key=lambda way: (way[0][0][1] + way[1][0], way[1][1]))
        return count + bought[0][1], spare, Mix(bought + rest.basket, rest.left)

    for_events: dict[Points, tuple[int, _Basket]] = {points: (0, ())}
    event_ways = sum(action.args[0] == "event" for action, _ in ways)
    for index in range(event_ways):
        before, for_events = for_events, {}
        for held, (count, basket) in before.items():
            for bought, left in steps(index, held):
                if count + bought[0][1] > for_events.get(left, (-1,))[0]:
                    for_events[left] = count + bought[0][1], basket + bought
    for held, (_, basket) in for_events.items():
        rest = for_combat(event_ways, held)[2]
        yield Mix(basket + rest.basket, rest.left)
