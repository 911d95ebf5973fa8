"""Everything that stays the same through one game: map, seats, rules and abilities."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.board import Board
from grodby_nb.core.board_file import graph_from_data
from grodby_nb.core.board_record import board_as_record
from grodby_nb.core.data_files import is_ours, load
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.spelling import fold
from grodby_nb.smallworld.ability import Ability, Scope
from grodby_nb.smallworld.state import SYMBOLS, TERRAINS, WATER, Force, State

HOUSE_RULES: dict[str, tuple[Any, ...]] = {"rules": ("standard", "simple")}
OPTIONS = ("board", "rounds", "races", "powers", *HOUSE_RULES)
MAP_KEYS = ("terrain", "edge", "symbols", "lost_tribe")
_ROUNDS = {2: 10, 3: 10, 4: 9, 5: 8}
_MOST_ROUNDS = 100


class Setting:
    def __init__(
        self,
        seats: Sequence[str],
        options: Mapping[str, Any],
        races: Sequence[Ability],
        powers: Sequence[Ability],
    ) -> None:
        self.seats = _seats(seats)
        board = options.get("board", f"smallworld_{len(self.seats)}")
        self.board: Board = (
            _board(board) if isinstance(board, nx.Graph) else load("maps", board, _board_from_data)
        )
        self.has_our_board = is_ours("maps", board)
        self.rules = checks.one_of(options.get("rules", "standard"), HOUSE_RULES["rules"], "`rules`")
        self.is_simple = self.rules == "simple"
        self.base_cost = 1 if self.is_simple else 2
        self.pairs_on_offer = 5 if self.is_simple else 6
        self.rounds = checks.whole(
            options.get("rounds", _ROUNDS[len(self.seats)]), "`rounds`", 1, _MOST_ROUNDS
        )
        self.races = tuple(race.name for race in races)
        self.powers = tuple(power.name for power in powers)
        self.abilities = {ability.name: ability for ability in (*races, *powers)}
        self.specials = {each.special.verb: each for each in self.abilities.values() if each.special}
        self.top_races = names_among(options.get("races", ()), self.races, "`races`")
        self.top_powers = names_among(options.get("powers", ()), self.powers, "`powers`")

        self.terrain, self.having, self.entries = _features(self.board)
        self.water = frozenset().union(*(self.having[terrain] for terrain in WATER))
        self._latest: Scope | None = None
        self._working: dict[tuple[str, str | None, bool], tuple[Ability, ...]] = {}

    def working(self, force: Force) -> tuple[Ability, ...]:
        """The abilities that work for a race now."""
        key = (force.race, force.power, force.declined)
        found = self._working.get(key)
        if found is None:
            own = [self.abilities[name] for name in key[:2] if isinstance(name, str)]
            found = self._working[key] = tuple([a for a in own if a.works_in_decline or not force.declined])
        return found

    def scope(self, state: State, force: Force | None = None) -> Scope:
        """Of `force`, or else of the race that is acting."""
        if force:
            return Scope(self, state, force, self.working(force))
        # Listing the actions and then playing one both ask about the same state.
        scope = self._latest
        if scope is None or scope.state is not state:
            force = state.force(state.doing.race)
            scope = self._latest = Scope(self, state, force, self.working(force))
        return scope

    def tokens_of(self, race: str, power: str) -> int:
        """What a pair starts with, lent tokens included."""
        both = self.abilities[race], self.abilities[power]
        return min(sum(ability.tokens + ability.lent_tokens for ability in both), both[0].box)

    def as_options(self) -> dict[str, Any]:
        board = board_as_record(self.board)
        return {"rules": self.rules, "rounds": self.rounds, "our_board": self.has_our_board, "board": board}


@lru_cache(8)
def _features(board: Board) -> tuple[dict[str, str], dict[str, frozenset[str]], frozenset[str]]:
    nodes = board.graph.nodes
    terrain = {field: nodes[field]["terrain"] for field in nodes}
    having = {
        feature: frozenset(f for f in nodes if feature in (terrain[f], *nodes[f].get("symbols", ())))
        for feature in TERRAINS + SYMBOLS
    }
    return terrain, having, entries_of(board)


def entries_of(board: Board) -> frozenset[str]:
    """Where a race may enter: at the edge, and on the shore of a sea at the edge."""
    nodes = board.graph.nodes
    edge = {field for field in nodes if nodes[field].get("edge")}
    seas = {field for field in edge if nodes[field].get("terrain") == "sea"}
    return frozenset(edge | nx.node_boundary(board.graph, seas))


def names_among(given: object, known: Sequence[str], where: str) -> tuple[str, ...]:
    names = tuple(checks.one_of(name, known, f"A name in {where}") for name in checks.items(given, where))
    if twice := [name for name in names if names.count(name) > 1]:
        raise InvalidData(f"{where} has {twice[0]} twice.")
    return names


def _seats(given: Sequence[str]) -> tuple[str, ...]:
    seats = tuple(checks.words(seat, "A player") for seat in checks.items(given, "`players`"))
    if len(seats) not in _ROUNDS:
        raise InvalidData(f"Small World is for 2 to 5 players, but there are {len(seats)}.")
    if odd := [seat for seat in seats if not re.fullmatch(r"\w+([ -]\w+)*", seat) or len(seat) > 40]:
        raise InvalidData(
            f"The seat {odd[0]!r} must be a few plain words. Use `names` to show any other name."
        )
    if len({fold(seat) for seat in seats}) < len(seats):
        raise InvalidData(f"Each seat can be taken once, but the players are {', '.join(seats)}.")
    return seats


def _board_from_data(data: object) -> Board:
    return _board(graph_from_data(data, MAP_KEYS))


def _board(given: "nx.Graph[Any]") -> Board:
    graph = given.copy()
    for node, region in graph.nodes(data=True):
        region["terrain"] = checks.one_of(
            region.get("terrain"), TERRAINS, f"The terrain of the region {node}"
        )
        for key in ("edge", "lost_tribe"):
            if region.get(key) is not None:
                region[key] = checks.flag(region[key], f"`{key}` of the region {node}")
        if "symbols" in region:
            region["symbols"] = _symbols(region["symbols"], f"the symbols of the region {node}")
    return Board(graph)


def _symbols(given: object, where: str) -> list[str]:
    if given is None or isinstance(given, str):
        given = [given] if given else []
    elif isinstance(given, set | frozenset):
        given = sorted(given, key=str)
    return list(names_among(given, SYMBOLS, where))
