"""Everything that stays the same through one game: board, seats, prices, cards and house rules."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

import networkx as nx

from grodby_nb.core import checks
from grodby_nb.core.board import Board, board_as_record, graph_from_data, of_field, plain_copy
from grodby_nb.core.data_files import is_ours, load, our_names
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.rules.prices import CardSet, cards_from_data, prices_as_data, prices_from_data
from grodby_nb.games.grodby.rules.state import COLOURS, EVENTS, HUMANS, SEATS, Player, Points, State

EDITION = "grodby"
# The first value of each house rule is the standard one.
HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    "fair_start": (False, True),
    "failed_base_attack": ("beaten", "stays"),
    "teams": (False, True),
}
OPTIONS = ("board", "prices", "cards", *HOUSE_RULES)
_FIELD_KEYS = ("kind", "home")
_TOWN = "Grødby"


class Config:
    """A game's checked options, and what follows from them: `homes` by seat, and `colours` by field."""

    # Revision 1 differs only in a tie that is corrected. Only a stored game has it.
    revision = 2

    def __init__(self, seats: Sequence[str], options: Mapping[str, Any]) -> None:
        self.seats = _seats(seats)
        board = options.get("board", EDITION)
        self.board = read_board(board)
        self.has_our_board = is_ours("boards", board)
        self.prices = load("prices", options.get("prices", EDITION), prices_from_data)
        self.strengths, self.mix, self.markers = load("cards", options.get("cards", EDITION), cards_from_data)
        self.cards = {"event": EVENTS, "combat": self.strengths}
        events = self.mix["event"]
        self.event_share = {card: count / sum(events) for card, count in zip(EVENTS, events, strict=True)}
        self.teams = checks.flag(options.get("teams", False), "`teams`")
        self.fair_start = checks.flag(options.get("fair_start", False), "`fair_start`")
        # S11. Small hands make for fights, but would draw out a game of three or four.
        self.hand_limit = (7 if len(self.seats) == 2 else 10) if self.fair_start else inf
        rule = "failed_base_attack"
        self.failed_base_attack = checks.one_of(options.get(rule, "beaten"), HOUSE_RULES[rule], f"`{rule}`")
        self.homes = _homes(self.board, self.seats)
        self.base_order = tuple(self.homes.values())
        self.bases = frozenset(self.base_order)
        # S9: the base of an empty seat is an ordinary blue field.
        self.colours: dict[str, str] = {
            field: "blue" if node.get("home") and field not in self.bases else node["kind"]
            for field, node in self.board.graph.nodes(data=True)
        }
        self._fields_of = [{f for f, kind in self.colours.items() if kind == colour} for colour in COLOURS]

    @property
    def is_ours(self) -> dict[str, bool]:
        """Whether the board, the prices and the cards are ours, and not the user's own."""
        return {
            "board": self.has_our_board,
            "prices": self.prices == load("prices", EDITION, prices_from_data),
            "cards": (self.strengths, self.mix) in [ours[:2] for ours in _our_card_sets()],
        }

    @property
    def board_note(self) -> str:
        """The key of the text that says where the board comes from. Only one of ours is a reconstruction."""
        if not self.has_our_board:
            return "grodby.own_board_note"
        is_the_town = self.board.graph.graph["name"] == _TOWN
        return "grodby.board_note" if is_the_town else "grodby.practice_board_note"

    def as_options(self) -> dict[str, Any]:
        mix = {kind: dict(zip(cards, self.mix[kind], strict=True)) for kind, cards in self.cards.items()}
        return {
            **({"fair_start": True} if self.fair_start else {}),
            "failed_base_attack": self.failed_base_attack,
            "teams": self.teams,
            "prices": prices_as_data(self.prices),
            "cards": {"markers": self.markers, **mix},
            "our_board": self.has_our_board,
            "board": board_as_record(self.board),
        }

    def chosen_data(self) -> dict[str, Any]:
        """The options that give a new game this board, prices and cards. Our own are left out."""
        options, ours = self.as_options(), self.is_ours
        chosen = {} if ours["prices"] else {"prices": options["prices"]}
        if CardSet(self.strengths, self.mix, self.markers) not in _our_card_sets():
            chosen["cards"] = options["cards"]
        names = {read_board(name).graph.name: name for name in our_names("boards")} if ours["board"] else {}
        board = names.get(self.board.graph.name, self.board.graph)
        return chosen if board == EDITION else chosen | {"board": board}

    def income(self, fields: frozenset[str]) -> Points:
        """T1: a point for each field, whatever lasting cards are in play."""
        blue, red, green = self._fields_of
        return len(fields & blue), len(fields & red), len(fields & green)

    def bases_of(self, player: Player) -> list[str]:
        """A13: every base that the player holds, their own home or not."""
        return [base for base in self.base_order if base in player.fields]

    def needed_home(self, seat: str) -> str | None:
        """The home without which `seat` cannot win (W1). A team needs no particular one (W3)."""
        return None if self.teams else self.homes[seat]

    def enemies(self, state: State, player: Player) -> list[Player]:
        """Those who are still in the game."""
        return [other for other in state.players if other.fields and self.are_enemies(player, other)]

    def are_enemies(self, one: Player, other: Player) -> bool:
        """W3."""
        return one.is_human != other.is_human if self.teams else one.seat != other.seat


def _our_card_sets() -> list[CardSet]:
    """Of every edition."""
    return [load("cards", name, cards_from_data) for name in our_names("cards")]


def _seats(given: Sequence[str]) -> tuple[str, ...]:
    place = Message("grodby.place.a_player")
    seats = tuple(checks.one_of(seat, SEATS, place) for seat in checks.items(given, "`players`"))
    if len(set(seats)) < len(seats):
        raise InvalidData(Message("grodby.bad.seat_twice", seats=", ".join(seats)))
    if not 0 < sum(seat in HUMANS for seat in seats) < len(seats):
        raise InvalidData(Message("grodby.bad.sides", seats=", ".join(seats) or "–"))
    return seats


def read_board(source: object) -> Board:
    return _board(source) if isinstance(source, nx.Graph) else load("boards", source, _board_from_data)


def _board_from_data(data: object) -> Board:
    return _board(graph_from_data(data, _FIELD_KEYS))


def _board(given: "nx.Graph[Any]") -> Board:
    graph = plain_copy(given, _FIELD_KEYS)
    for node, attributes in graph.nodes(data=True):
        attributes["kind"] = checks.one_of(attributes.get("kind"), COLOURS, of_field("kind", node))
        if home := attributes.pop("home", None):
            attributes["home"] = checks.one_of(home, SEATS, of_field("home", node))
    return Board(graph)


def _homes(board: Board, seats: Sequence[str]) -> dict[str, str]:
    homes = {}
    for seat in seats:
        found = [field for field, node in board.graph.nodes(data=True) if node.get("home") == seat]
        if not found:
            raise InvalidData(
                Message("grodby.bad.no_base", seat=seat, name=Message(f"grodby.seat_name.{seat}"))
            )
        if len(found) > 1:
            raise InvalidData(Message("grodby.bad.two_bases", seat=seat, fields=", ".join(found)))
        homes[seat] = found[0]
    return homes
