"""A small board, prices and cards of the tests' own, so that retuning the shipped ones breaks nothing."""

import base64
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

import networkx as nx
import pytest

import grodby_nb as gb

TWO = ["gustav", "grisefarmen"]
TWO_HUMANS = ["gustav", "grisefarmen", "stella"]
TWO_ALIENS = ["gustav", "grisefarmen", "syrefabrikken"]
FOUR = ["gustav", "grisefarmen", "stella", "syrefabrikken"]
HOMES = {"gustav": "house", "stella": "villa", "grisefarmen": "farm", "syrefabrikken": "factory"}

PRICES: dict[str, Any] = {
    "alien": {"event": 1, "combat": 1},
    "human": {
        "3": {"event": {"blue": 1, "red": 1}, "combat": {"green": 1, "red": 1}},
        "2": {"event": {"blue": 1}, "combat": [{"green": 1, "red": 1}, {"blue": 1}]},
        "1": {"event": {"blue": 1}, "combat": {"red": 1}},
    },
}
CARDS: dict[str, Any] = {
    "markers": 3,
    "event": {"attack": 12, "double_defence": 1, "truce": 1, "half_price": 1, "double_price": 1},
    "combat": {"1": 4, "2": 3, "3": 2},
}

# The player in turn throws first.
ATTACKER_WINS = "throw rock; throw scissors"
DEFENDER_WINS = "throw rock; throw paper"
PASS_TURN = "end; end; end"


def ladder() -> nx.Graph:
    """
    house - n1 red   - n2 green - n3 red  - n4 blue - farm
      |     |          |          |         |         |
    villa - s1 green - s2 red   - s3 blue - s4 red  - factory
    """
    north = {"house": "blue", "n1": "red", "n2": "green", "n3": "red", "n4": "blue", "farm": "blue"}
    south = {"villa": "blue", "s1": "green", "s2": "red", "s3": "blue", "s4": "red", "factory": "blue"}
    graph = nx.Graph()
    graph.add_nodes_from((field, {"kind": kind}) for field, kind in (north | south).items())
    nx.add_path(graph, north)
    nx.add_path(graph, south)
    graph.add_edges_from(zip(north, south, strict=True))
    for seat, home in HOMES.items():
        graph.nodes[home]["home"] = seat
    return graph


def road(*nodes: Any) -> nx.Graph:
    """A row of blue fields from Gustav's base to the pig farm's."""
    graph = nx.path_graph(nodes)
    nx.set_node_attributes(graph, "blue", "kind")
    graph.nodes[nodes[0]]["home"] = "gustav"
    graph.nodes[nodes[-1]]["home"] = "grisefarmen"
    return graph


def new_game(players: list[str] | None = TWO, **options: Any) -> gb.Game:
    defaults = {"board": ladder(), "prices": PRICES, "cards": CARDS, "seed": 1}
    if "position" not in options:
        defaults["first"] = "gustav"
    return gb.new_game("grodby", players, **(defaults | options))


def holding(fields: str, hand: str = "", **rest: Any) -> dict[str, Any]:
    """A player's part of a position. An army is a capital keyword: `A=("n1", 2, 1)` is on n1 with 2 and 1."""
    armies = {key: {"at": army[0], "cards": list(army[1:])} for key, army in rest.items() if key.isupper()}
    others = {key: value for key, value in rest.items() if key not in armies}
    return {"fields": fields.split(), "hand": hand.split(), "armies": armies, **others}


def game_at(phase: str, players: list[str] = TWO, to_move: str = "gustav", **given: Any) -> gb.Game:
    """A game from a position. The keywords are seats, `points` and the options of `new_game`."""
    position = {"phase": phase, "to_move": to_move, "points": given.pop("points", None)}
    position["players"] = {seat: given.pop(seat) for seat in players if seat in given}
    return new_game(players, position=position, **given)


def player(game: gb.Game, seat: str) -> dict[str, Any]:
    return game.position()["players"][seat]


def fields(game: gb.Game, seat: str) -> set[str]:
    return set(player(game, seat)["fields"])


def armies(game: gb.Game, seat: str) -> dict[str, tuple[Any, ...]]:
    """In the form that `holding` takes, with the cards sorted."""
    listed = player(game, seat)["armies"]
    return {letter: (army["at"], *sorted(army["cards"], key=str)) for letter, army in listed.items()}


def owner(game: gb.Game, field: str) -> str | None:
    return game.graph().nodes[field]["owner"]


def pile(game: gb.Game, kind: str) -> Counter[str]:
    return Counter(game.position()["piles"][kind]["left"])


def legal(game: gb.Game | gb.View) -> set[str]:
    return {str(action) for action in game.legal_actions()}


def texts(actions: list[gb.Action]) -> list[str]:
    return [str(action) for action in actions]


def assert_refused(game: gb.Game, action: Any, rule: str) -> str:
    """Checks the cited rule, both languages and that nothing changed. Returns the English words."""
    before = game.position(), game.history, game.variations
    english, danish = game.why_not(action), game.why_not(action, language="da")
    assert english is not None, f"{action} is not refused"
    assert (english.rule, danish.rule) == (rule, rule), str(english)
    assert str(english) != str(danish)
    with pytest.raises(gb.IllegalAction) as raised:
        game.play(action)
    assert raised.value.rule == rule
    assert (game.position(), game.history, game.variations) == before
    return str(english)


def lively_action(game: gb.Game, rng: Random) -> gb.Action:
    """A random action that leans towards conflict, where uniform play mostly shuffles cards."""
    graph, actions = game.graph(), game.legal_actions()
    weights = {"attack": 10, "buy": 10, "raise": 1, "assign": 2, "withdraw": 0.2, "disband": 0.05}

    def weight(action: gb.Action) -> float:
        if action.verb == "attack" and graph.nodes[action.args[1]]["owner"] == game.to_move:
            return 0.3
        return weights.get(action.verb, 1)

    return rng.choices(actions, [weight(action) for action in actions])[0]


def play_on(game: gb.Game, rng: Random, limit: int, face_down: float = 0) -> Iterator[gb.Game]:
    """Yields the game after each random action. `face_down` is the share of cards that are bought unseen."""
    for _ in range(limit):
        if game.is_over:
            return
        action = lively_action(game, rng)
        unseen = action.verb == "buy" and rng.random() < face_down
        yield game.play(f"{action} = ?" if unseen else action)


def damaged(data: Any) -> Iterator[Any]:
    """Copies of plain data with one value left out or replaced by something that does not belong."""
    yield from (None, True, -1, 0, 1.5, 10**9, "", "nonsense", "?", [], [[]], [None], {}, {1: 2})
    if isinstance(data, dict):
        for key, value in data.items():
            yield {other: kept for other, kept in data.items() if other != key}
            yield from ({**data, key: bad} for bad in damaged(value))
    elif isinstance(data, list) and data:
        yield from ([bad, *data[1:]] for bad in damaged(data[0]))


def unpacked(export: bytes) -> bytes:
    """With a web page's data as text, so that it can be searched. Other formats stay as they are."""
    data = rb'(?<=<script id="game" type="text/plain">)[^<]+'
    return re.sub(data, lambda packed: zlib.decompress(base64.b64decode(packed[0])), export)
