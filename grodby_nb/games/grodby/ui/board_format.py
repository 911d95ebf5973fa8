"""Grødby's part in checking and drawing boards, and the checks of its price and card files."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from typing import Any

import networkx as nx

from grodby_nb.contract.rules import Luck
from grodby_nb.contract.tools import BoardFormat, FieldKey, Mistake, OtherFile, error, warning
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.art import POINT_COLOURS
from grodby_nb.games.grodby.art.pictures import PICTURES
from grodby_nb.games.grodby.rules import placing, trading
from grodby_nb.games.grodby.rules.config import EDITION, Config, read_board
from grodby_nb.games.grodby.rules.prices import faults_in, read_cards, read_prices
from grodby_nb.games.grodby.rules.ruleset import Grodby
from grodby_nb.games.grodby.rules.state import ALIENS, ATTACK, CARDS, COLOURS, HUMANS, SEATS, State

_RAREST_ATTACK = 50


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


def _trial(options: Mapping[str, Any]) -> Iterator[Mistake]:
    """What would keep a game with this board, these prices and these cards from being played to its end."""
    graph = read_board(options.get("board", EDITION)).graph
    rules = Grodby([seat for seat, fields in _bases(graph).items() if len(fields) == 1], options)
    config, state = rules.config, rules.start({}, None, Luck(0))
    if not config.event_share[ATTACK]:
        yield error("grodby.check.no_attack")
    elif config.event_share[ATTACK] < 1 / _RAREST_ATTACK:
        yield warning("grodby.check.few_attacks", one_in=_RAREST_ATTACK)
    can_halve = config.event_share["half_price"] > 0
    # Our own prices on a small board are dear only at first, which `no_first_army` tells.
    if "prices" in options:
        yield from _too_dear(config, can_halve)
    for seat in config.seats:
        yield from _cannot_buy(config, state, seat, can_halve)


def _too_dear(config: Config, can_halve: bool) -> Iterator[Mistake]:
    whole_board = config.income(frozenset(config.board.fields))
    for kind, (index, colour) in product(CARDS, enumerate(COLOURS)):
        costs = {step: max(way[index] for way in row[kind]) for step, row in config.prices.human.items()}
        if steps := [step for step, cost in costs.items() if cost > whole_board[index]]:
            cost = max(costs.values())
            level = warning if can_halve and cost <= 2 * whole_board[index] else error
            price = Message(f"grodby.points.{colour}", count=cost)
            pays = Message(f"grodby.points.{colour}", count=whole_board[index])
            yield level("grodby.check.too_dear", kind=kind, steps=steps, price=price, pays=pays)


def _cannot_buy(config: Config, state: State, seat: str, can_halve: bool) -> Iterator[Mistake]:
    """Nobody gains a field without a card of each kind, so the set-up's fields must pay for both."""
    player = state.seated(seat)

    def can_buy(kind: str, factor: int = 1) -> bool:
        if not player.is_human:
            return config.prices.alien[kind] <= factor
        rows = config.prices.human.values()
        ways = {tuple(-(-cost // factor) for cost in way) for row in rows for way in row[kind]}
        return placing.can_earn(config, state, player, sorted(ways, key=sum))

    home = [config.homes[seat]]
    why = Message(f"grodby.check.income.{'human' if player.is_human else 'alien'}")
    if not can_buy("event"):
        yield error("grodby.check.never_buys", home, seat=seat, kind="event", why=why)
    elif can_buy("combat"):
        if not placing.can_reach_first_army(config, state, player):
            prices = [trading.describe(way) for way in trading.human_prices(config, state, player, "combat")]
            yield warning("grodby.check.no_first_army", home, seat=seat, prices=prices)
    elif can_halve and can_buy("combat", factor=2):
        yield warning("grodby.check.needs_half_price", home, seat=seat, why=why)
    else:
        yield error("grodby.check.never_buys", home, seat=seat, kind="combat", why=why)


BOARD_FORMAT = BoardFormat(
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
    other_files=(
        OtherFile("prices", ("human", "alien"), partial(faults_in, read_prices)),
        OtherFile("cards", (*CARDS, "markers"), partial(faults_in, read_cards)),
    ),
    trial=_trial,
)
