"""What stays the same through one game (map, seats, rules, abilities), and one race's view of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.action import Action, Objection, listed
from grodby_nb.core.board import Board, graph_from_data, plain_copy
from grodby_nb.core.data_files import is_ours, load, our_names
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, fold
from grodby_nb.games.smallworld.rules.ability import Ability, Special
from grodby_nb.games.smallworld.rules.state import MARKERS, SYMBOLS, TERRAINS, WATER, Force, Region, State

HOUSE_RULES: dict[str, tuple[Any, ...]] = {"rules": ("standard", "simple")}
OPTIONS = ("board", "rounds", "races", "powers", *HOUSE_RULES)
MAP_KEYS = ("terrain", "edge", "symbols", "lost_tribe")
_ROUNDS = {2: 10, 3: 10, 4: 9, 5: 8}
_MOST_ROUNDS = 100
Abilities = tuple[Ability["Scope"], ...]
# A region, what its terrain adds to its cost, and the actions that conquer it and roll for it.
Target = tuple[str, int, Action, Action]


@dataclass(slots=True)
class Scope:
    """One race in one position."""

    config: "Config"
    state: State
    force: Force

    def count(self, feature: str) -> int:
        """How many of the race's regions have a terrain or a symbol."""
        return len(self.config.having[feature].intersection(self.force.regions))

    def has(self, field: str, *features: str) -> bool:
        """Whether a region has any of these terrains and symbols."""
        return not self.config.features[field].isdisjoint(features)

    def neighbours(self, field: str) -> tuple[str, ...]:
        """For this race's conquests."""
        near = self.config.board.neighbours[field]
        for links in self.force.abilities.links:
            if self.config.revision > 1 and field in (linked := links(self)):
                near += tuple({*linked} - {field})
        return near

    @property
    def occupied(self) -> int:
        """How many occupied regions the race has conquered in this turn."""
        return self.state.doing.occupied if self.state.doing.race == self.force.race else 0

    @property
    def in_box(self) -> int:
        return max(self.config.abilities[self.force.race].box - self.state.tokens_in_play(self.force), 0)

    def is_safe(self, field: str) -> bool:
        """Whether no number of tokens takes a region from the race."""
        markers = self.state.regions[field].markers
        return field in self.config.water or any(MARKERS[marker].is_immune for marker in markers)

    def is_followed(self) -> bool:
        """Whether another seat has a turn to come."""
        config, own = self.config, self.force.seat
        return any(config.scores_again(self.state, seat) for seat in config.seats if seat != own)

    def foes_beside(self, field: str) -> list[Force]:
        """The active races of others who play again, once for each region that they hold beside this one."""
        state, friendly = self.state, (None, self.force.seat)
        near = [state.regions[each] for each in self.config.board.neighbours[field]]
        forces = [state.forces[region.race] for region in near if region.owner not in friendly]
        return [f for f in forces if not f.declined and self.config.scores_again(state, f.seat)]


class Config:
    """The seats, map, rules and abilities of one game, checked, with look-up tables for the map."""

    # What revision 1 ruled otherwise is listed in docs/smallworld.md. Only a stored game has it.
    revision = 2

    def __init__(
        self, seats: Sequence[str], options: Mapping[str, Any], races: Abilities, powers: Abilities
    ) -> None:
        self.seats = _seats(seats)
        board = options.get("board", f"smallworld_{len(self.seats)}")
        self.board = _board(board) if isinstance(board, nx.Graph) else load("maps", board, _board_from_data)
        self.has_our_board = is_ours("maps", board)
        self.rules = checks.one_of(options.get("rules", "standard"), HOUSE_RULES["rules"], "`rules`")
        self.is_simple = self.rules == "simple"
        self.base_cost = 1 if self.is_simple else 2
        self.pairs_on_offer = 5 if self.is_simple else 6
        rounds = options.get("rounds", _ROUNDS[len(self.seats)])
        self.rounds = checks.whole(rounds, "`rounds`", 1, _MOST_ROUNDS)
        self.races, self.powers, self.abilities, self.specials = _catalogue(races, powers)
        self.rolling = {"roll", *(verb for verb, special in self.specials.items() if special.target == "die")}
        self.top_races = names_among(options.get("races", ()), self.races, "`races`")
        self.top_powers = names_among(options.get("powers", ()), self.powers, "`powers`")

        self.tables = tables = _tables(self.board)
        self.terrain, self.features, self.having = tables.terrain, tables.features, tables.having
        self.water, self.entries, self.untouched = tables.water, tables.entries, tables.untouched
        self.mountains = tables.having["mountain"]

    @property
    def most_tokens(self) -> int:
        return max(ability.box for ability in self.abilities.values())

    @property
    def lasting_powers(self) -> tuple[str, ...]:
        return tuple(name for name in self.powers if self.abilities[name].works_in_decline)

    def scores_again(self, state: State, seat: str) -> bool:
        has_played = state.players.index(state.seated(seat)) < state.turn + (state.phase == "retreat")
        return not state.winners and not (state.round == self.rounds and has_played)

    def scope(self, state: State, force: Force | None = None) -> Scope:
        """Of `force`, or else of the race that is acting."""
        return Scope(self, state, force or state.forces[state.doing.race])

    def tokens_of(self, race: str, power: str) -> int:
        """What a pair starts with, lent tokens included."""
        one, other = self.abilities[race], self.abilities[power]
        return min(one.tokens + one.lent_tokens + other.tokens + other.lent_tokens, one.box)

    def chosen_data(self) -> dict[str, Any]:
        """One of our maps goes by its name, so that a new game gets its newest edition."""
        ours = our_names("maps") if self.has_our_board else []
        by_title = {load("maps", name, _board_from_data).graph.name: name for name in ours}
        board = by_title.get(self.board.graph.name, self.board.graph)
        return {} if board == f"smallworld_{len(self.seats)}" else {"board": board}


@lru_cache(4)
def _catalogue(
    races: Abilities, powers: Abilities
) -> tuple[tuple[str, ...], tuple[str, ...], dict[str, Ability[Scope]], dict[str, Special[Scope]]]:
    """The names of the races and of the powers, all abilities by name, and their actions by verb."""
    specials = {each.special.verb: each.special for each in races + powers if each.special}
    by_name = {each.name: each for each in races + powers}
    return tuple(by_name)[: len(races)], tuple(by_name)[len(races) :], by_name, specials


class _Tables:
    """What is looked up about a map. Its games share them."""

    def __init__(self, board: Board) -> None:
        nodes = board.graph.nodes
        self.terrain: dict[str, str] = {field: nodes[field]["terrain"] for field in nodes}
        # A feature is a terrain or a symbol.
        self.features = {f: frozenset((self.terrain[f], *nodes[f].get("symbols", ()))) for f in nodes}
        self.having = {it: frozenset(f for f in nodes if it in self.features[f]) for it in TERRAINS + SYMBOLS}
        self.water = frozenset(field for field in nodes if self.terrain[field] in WATER)
        self.entries = entries_of(board.graph)
        self.untouched = {field: Region(lost_tribe=bool(nodes[field].get("lost_tribe"))) for field in nodes}
        self.order = {field: index for index, field in enumerate(board.fields)}
        # A set of regions is also held as a number, with a bit for each. The lowest is the first by name.
        self.bits = {field: 1 << index for index, field in enumerate(sorted(nodes))}
        self._near_bits = {field: self.bits_of(board.neighbours[field]) for field in nodes}
        self._entry_bits, self._land_bits = self.bits_of(self.entries), ~self.bits_of(self.water)
        self._targets = [
            (field, int(self.terrain[field] == "mountain"), listed("conquer", field), listed("roll", field))
            for field in self.bits
        ]
        self._runs: dict[int, tuple[Target, ...]] = {}

    def reach(self, held: tuple[str, ...], takes_water: bool, further: int = 0) -> tuple[Target, ...]:
        """What borders on the regions `held`, or else the entries; and the bits `further`. Sorted."""
        own, near = 0, further if held else further | self._entry_bits
        for field in held:
            own |= self.bits[field]
            near |= self._near_bits[field]
        near &= ~own if takes_water else ~own & self._land_bits
        targets: tuple[Target, ...] = ()
        # They are looked up for eight bits at a time, from the lowest that is set.
        while near:
            run = near & (near & -near) * 0xFF
            targets += self._runs.get(run) or self._look_up(run)
            near ^= run
        return targets

    def bits_of(self, fields: Iterable[str]) -> int:
        bits, found = self.bits, 0
        for field in fields:
            found |= bits[field]
        return found

    def _look_up(self, run: int) -> tuple[Target, ...]:
        near = range(max(run.bit_length() - 8, 0), run.bit_length())
        return self._runs.setdefault(run, tuple([self._targets[index] for index in near if run >> index & 1]))


_tables = lru_cache(8)(_Tables)


def entries_of(graph: "nx.Graph[str]") -> frozenset[str]:
    """Where a race may enter: at the edge, and on the shore of a sea at the edge."""
    nodes = graph.nodes
    edge = {field for field in nodes if nodes[field].get("edge")}
    seas = {field for field in edge if nodes[field].get("terrain") == "sea"}
    return frozenset(edge | nx.node_boundary(graph, seas))


def invalid(key: str, **facts: object) -> InvalidData:
    return InvalidData(Message(f"smallworld.bad.{key}", **facts))


def place(key: str, **facts: object) -> Message:
    """Where in a map or a position a fault is."""
    return Message(f"smallworld.place.{key}", **facts)


def names_among(given: object, known: Sequence[str], where: checks.Words) -> tuple[str, ...]:
    names: list[str] = []
    for each in checks.items(given, where):
        if (name := checks.one_of(each, known, place("name", where=where))) in names:
            raise InvalidData(Message("bad.twice", where=where, key=name))
        names.append(name)
    return tuple(names)


def _seats(given: Sequence[str]) -> tuple[str, ...]:
    seats = tuple(checks.words(seat, place("a_player")) for seat in checks.items(given, "`players`"))
    if len(seats) not in _ROUNDS:
        raise invalid("player_count", count=len(seats))
    if odd := [seat for seat in seats if not re.fullmatch(r"\w+([ -]\w+)*", seat) or len(seat) > 40]:
        raise invalid("odd_seat", seat=checks.shown(odd[0]))
    if len({fold(seat) for seat in seats}) < len(seats):
        raise invalid("same_seat", seats=seats)
    return seats


def _board_from_data(data: object) -> Board:
    return _board(graph_from_data(data, MAP_KEYS))


def _board(given: "nx.Graph[Any]") -> Board:
    graph = plain_copy(given, MAP_KEYS)
    for node, region in graph.nodes(data=True):
        where = place("region", field=str(node))
        region["terrain"] = checks.one_of(region.get("terrain"), TERRAINS, checks.part("terrain", where))
        for key in ("edge", "lost_tribe"):
            if key in region:
                region[key] = checks.flag(region[key], checks.part(key, where))
        if "symbols" in region:
            where = checks.part("symbols", where)
            region["symbols"] = list(names_among(checks.names(region["symbols"], where), SYMBOLS, where))
    return Board(graph)


def objection(rule: str, key: str, **facts: Any) -> Objection:
    """The fact `field` is the region that is in the way, and `fields` are those that would work."""
    reason, in_the_way = Message(f"smallworld.refusal.{key}", **facts), facts.get("field")
    return Objection(rule, reason, (in_the_way,) if in_the_way else (), facts.get("fields", ()))


def unless_held(scope: Scope, field: str, rule: str) -> Objection | None:
    if field in scope.force.regions:
        return None
    if not scope.force.regions:
        return objection(rule, "no_region", race=scope.force.race, field=field)
    return objection(rule, "not_held", race=scope.force.race, field=field, fields=scope.force.regions)
