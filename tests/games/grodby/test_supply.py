"""Supply and reach, against the engine's own walk and against really playing the attacks."""

from random import Random

import networkx as nx
import pytest

import grodby_nb as gb
from grodby_nb.core.action import Action
from grodby_nb.games.grodby.rules import attacking, supply
from grodby_nb.games.grodby.rules.reach import reach
from grodby_nb.games.grodby.rules.state import Army
from tests.helpers import FOUR, TWO_HUMANS, game_at, holding, road


def scattered(seed):
    """The shipped board, shared out at random: mostly Gustav's, with a second base in half of the games."""
    rng = Random(seed)
    graph = gb.new_game().graph()
    homes = {home: field for field, home in graph.nodes(data="home") if home}
    mine = [field for field in graph if field not in homes.values() and rng.random() < 0.7]
    mine += [homes["gustav"], *[homes["stella"]] * (seed % 2)]
    armies = {letter: {"at": rng.choice(mine), "cards": [1]} for letter in "ABCDE"}
    players = {
        "gustav": {"fields": mine, "armies": armies},
        "grisefarmen": {"fields": [homes["grisefarmen"]], "armies": {}},
        "syrefabrikken": {"fields": [homes["syrefabrikken"]]},
        "stella": {"fields": []} if seed % 2 else {"fields": [homes["stella"]]},
    }
    return gb.new_game(position={"phase": "attack", "to_move": "grisefarmen", "players": players})


def test_supply_on_a_small_board():
    mine = holding("house n1 s1 villa s2 s3 s4 n4", A=("s3", 1), B=("s2", 1), C=("house", 1))
    found = game_at("attack", gustav=mine).supply("gustav")
    assert found.weak_points == {"s1": {"A", "B"}, "s2": {"A"}}
    assert found.lines["C"] == ["house"]
    assert found.lines["A"] in (["s3", "s2", "s1", way, "house"] for way in ("n1", "villa"))
    found = game_at("attack", gustav=holding("house n1 n3 n4", A=("n4", 1))).supply("gustav")
    assert found == ({"house", "n1"}, {"n3", "n4"}, {}, {})


@pytest.mark.parametrize("seed", range(24))
def test_supply_agrees_with_the_engine_and_with_taking_each_field(seed):
    game = scattered(seed)
    config, state = game.match.rules.config, game.here.state
    player, found = state.seated("gustav"), game.supply("gustav")
    assert found.connected == supply.connected(config, player)
    assert found.cut_off == player.fields - found.connected

    land, bases = game.graph().subgraph(player.fields), config.bases_of(player)
    distance = nx.multi_source_dijkstra_path_length(land, bases)
    assert found.lines.keys() == {army.letter for army in player.armies if army.at in distance}
    for letter, line in found.lines.items():
        assert nx.is_path(land, line)
        assert (line[0], line[-1] in bases) == (player.army(letter).at, True)
        assert len(line) == distance[line[0]] + 1

    armed = state.with_player(state.player.with_army(Army("A", config.homes["grisefarmen"], ("3",))))
    really = {}
    for field in player.fields:
        events = []
        undefended = armed.with_player(player.without_armies(player.armies_at(field)))
        attacking.take_field(config, undefended, "A", field, "A3", events)
        if lost := {e.facts["army"] for e in events if e.kind == "cut_off"} & found.lines.keys():
            really[field] = lost
    assert found.weak_points == really


def test_supply_refuses_an_unknown_seat_and_a_ruleset_that_has_none():
    game = game_at("attack")
    with pytest.raises(gb.InvalidData, match="Did you mean 'gustav'"):
        game.supply("gustaf")
    with pytest.raises(gb.InvalidData, match="'smallworld' has no supply"):
        gb.new_game("smallworld", ["ann", "bo"]).supply("ann")


def reached(game, seat="grisefarmen", viewer="gustav"):
    state = game.match.rules.mask(game.here.state, viewer) if viewer else game.here.state
    return reach(game.match.rules.config, state, state.seated(seat)).fields


def really_reached(game, seat="grisefarmen"):
    """Tries every line up to the end of the seat's next attacks. It buys and wins; the others pass."""
    rules, config = game.match.rules, game.match.rules.config
    own, found, seen = game.here.state.seated(seat).fields, set(), set()
    waiting = [game.here.state]
    while waiting:
        if (state := waiting.pop()) in seen or state.winners:
            continue
        seen.add(state)
        legal = rules.legal_actions(state)
        if state.player.seat == seat and state.phase == "attack":
            for action in (action for action in legal if action.verb == "attack"):
                found.add(action.args[1])
                after = attacking.play_attack(config, state, action, [])
                after = attacking.end_battle(config, after, True, []) if after.battle else after
                waiting.append(after._replace(stakes=()))
            continue
        for action in legal if state.player.seat == seat else [Action("end")]:
            if action.verb == "buy":
                action = action._replace(outcome="attack" if action.args[0] == "event" else "1")
            if action.verb != "raise" or action.args[0] in "AB":
                waiting.append(rules.play(state, action, game.match.luck)[1])
    return found - own


FARM = holding("farm n4 n3", "attack attack", A=("n3", 1))
TRUCE = holding("house n1 n2", effect="truce")
ALIENS_TURN = {"to_move": "grisefarmen"}


@pytest.mark.parametrize(
    ("phase", "given"),
    [
        ("attack", {"grisefarmen": FARM}),
        ("attack", {"grisefarmen": FARM, **ALIENS_TURN}),
        ("move", {"grisefarmen": FARM, "gustav": TRUCE}),
        ("move", {"grisefarmen": FARM, "gustav": TRUCE, **ALIENS_TURN}),
        ("attack", {"grisefarmen": FARM, "gustav": TRUCE, **ALIENS_TURN}),
        ("move", {"grisefarmen": FARM, "gustav": TRUCE, "players": FOUR, "to_move": "syrefabrikken"}),
        (
            "move",
            {"grisefarmen": FARM, "players": FOUR, "teams": True, "syrefabrikken": holding("factory s3")},
        ),
        ("trade", {"grisefarmen": holding("farm n4"), **ALIENS_TURN}),
        ("trade", {"grisefarmen": holding("farm"), **ALIENS_TURN}),
        ("trade", {"grisefarmen": holding("farm n4", A=("n4", 1)), **ALIENS_TURN}),
        ("move", {"grisefarmen": holding("farm n4 n3 n2", "attack", A=("n2", 1)), **ALIENS_TURN}),
        ("move", {"grisefarmen": holding("farm n4", "attack attack", reserve=[1])}),
    ],
)
def test_reach_is_what_some_line_of_play_reaches(phase, given):
    game = game_at(phase, **given)
    assert set(reached(game)) == really_reached(game)


def test_reach_counts_hidden_cards_and_not_their_faces():
    game = game_at("attack", grisefarmen=holding("farm n4", "attack truce", A=("n4", 1)))
    assert reached(game, viewer=None) == {"n3": 1, "s4": 1}
    assert reached(game) == {"n3": 1, "s4": 1, "n2": 2, "s3": 2, "factory": 2}


def test_an_army_that_has_moved_reaches_only_from_where_it_stands():
    game = game_at("move", grisefarmen=holding("farm n4 n3", "attack", A=("n4", 1)), **ALIENS_TURN)
    assert set(reached(game)) == {"n2", "s3", "s4", "factory"}
    assert set(reached(game.play("move A n3"))) == {"n2", "s3"}


def test_reach_goes_on_from_an_open_attack():
    game = game_at("attack", grisefarmen=FARM, gustav=holding("house n1 n2", A=("n2", 1)), **ALIENS_TURN)
    assert reached(game.play("attack A n2")) == {"n2": 0, "n1": 1, "s2": 1}


def test_reach_passes_a_base_only_if_taking_it_does_not_end_the_game():
    board = road("house", "farm")
    board.add_node("beyond", kind="red", home="stella")
    board.add_edge("house", "beyond")
    farm = holding("farm", "attack attack", A=("farm", 1))
    assert reached(game_at("attack", board=board, grisefarmen=farm)) == {"house": 1}
    assert reached(game_at("attack", TWO_HUMANS, board=board, grisefarmen=farm)) == {"house": 1, "beyond": 2}
