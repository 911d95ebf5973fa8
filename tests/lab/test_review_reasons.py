"""Each reason for a mistake is held against the positions that the two actions really lead to."""

import re
from copy import copy
from random import Random
from types import SimpleNamespace

import networkx as nx
import pytest

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.core.notes import Verdict
from grodby_nb.core.text import LANGUAGES, catalogue
from grodby_nb.match.review_notes import computer_note
from tests import helpers
from tests.games.smallworld import worlds
from tests.helpers import game_at, holding


class Way:
    """The game after an action, with every secret, as plain data."""

    def __init__(self, game, seat, action=None):
        if action:
            game.play(action._replace(outcome="3") if action.verb == "roll" else action)
        self.action, self.position, self.graph = action, game.position(), game.graph()
        self.legal, self.players = helpers.legal(game), self.position["players"]
        rules, state = game.match.rules, game.here.state
        self.income = games.presenter_for(rules).figures(state)["income"]
        self.me = self.players[seat]
        if action:
            game.undo()

    def steps(self, fields, goal):
        return min(nx.shortest_path_length(self.graph, field, goal) for field in fields)

    def posts(self, seat):
        return [army["at"] for army in self.players[seat]["armies"].values()]

    def races_beside(self, field):
        return {self.position["regions"].get(near, {}).get("race") for near in self.graph[field]}


def both(it, figure):
    return (it.good, it.bad) == (figure(it.better), figure(it.played)) and it.good != it.bad


def nearer(it, fields):
    steps = [way.steps(fields(way), it.field) for way in (it.better, it.played)]
    return steps == [it.count, it.bad] and it.count < it.bad


def strength(army):
    return sum(map(int, army["cards"]))


def odds(it, way):
    """The mover's strength in the fight, and the number of cards against it."""
    armies = {
        seat: [army for army in player["armies"].values() if army["at"] == it.field]
        for seat, player in way.players.items()
    }
    asked = way if way.action.verb == "attack" else it.now
    attacker = asked.position["turn"]
    armies[attacker] = [asked.players[attacker]["armies"][asked.position["battle"]["army"]]]
    if asked is it.now:
        armies[it.seat] = [army for army in it.now.me["armies"].values() if army["at"] == it.field]
    own = sum(map(strength, armies.pop(it.seat)))
    own *= 2 if attacker != it.seat and it.now.me["effect"] == "double_defence" else 1
    return (it.strength, it.count) == (own, sum(len(a["cards"]) for side in armies.values() for a in side))


def is_exposed(it):
    way, enemy = it.played, next(seat for seat in it.now.players if seat != it.seat)
    land = way.graph.subgraph(set(way.me["fields"]) - {it.field})
    supplied = set().union(*(nx.node_connected_component(land, f) for f in land if land.nodes[f].get("home")))
    cut_off = all(way.me["armies"][letter]["at"] not in supplied for letter in it.armies)
    return cut_off and way.steps(way.posts(enemy), it.field) == 1


def gains(it):
    return it.field in it.better.me["fields"] and it.field not in it.played.me["fields"]


def held(way):
    return way.me["hand"].count("attack")


GRODBY = {
    "base": lambda it: it.now.graph.nodes[it.field]["home"] and "throw rock" in it.better.legal,
    "others_win": lambda it: (
        copy(it.game).play(it.played.action).play(helpers.ATTACKER_WINS).winners == [*it.seats] != [it.seat]
    ),
    "good_odds": lambda it: odds(it, it.better) and it.strength > it.count,
    "poor_odds": lambda it: odds(it, it.played) and it.strength < 3 * it.count,
    "against_doubled": lambda it: "double_defence" in [each["effect"] for each in it.now.players.values()],
    "cuts_off": lambda it: (
        set(it.armies) == {*it.played.players[it.enemy]["armies"]} - {*it.better.players[it.enemy]["armies"]}
    ),
    "gives_up": lambda it: set(it.armies) == {*it.now.me["armies"]} - {*it.played.me["armies"]},
    "exposed": is_exposed,
    "more_armies": lambda it: both(it, lambda way: len(way.me["armies"])),
    "stronger": lambda it: both(it, lambda way: strength(way.me["armies"][it.army])),
    "more_points": lambda it: both(it, lambda way: sum(way.position["points"].values())),
    "cancels_double": lambda it: "double_price" in [player["effect"] for player in it.now.players.values()],
    "double_price": lambda it: it.better.me["effect"] == "double_price" != it.played.me["effect"],
    "truce": lambda it: it.better.me["effect"] == "truce" != it.played.me["effect"],
    "double_defence": lambda it: it.better.me["effect"] == "double_defence" != it.played.me["effect"],
    "threat": lambda it: (
        (it.count, it.hand.facts["count"])
        == (it.now.steps(it.now.posts(it.enemy), it.field), len(it.now.players[it.enemy]["hand"]))
    ),
    "ends_attacks": lambda it: it.played.position["phase"] == "trade" and held(it.played) == it.count > 0,
    "keeps_card": lambda it: it.better.me["hand"].count(it.card) > it.played.me["hand"].count(it.card),
    "points_lost": lambda it: (
        it.played.position["phase"] == "move" and sum(it.now.position["points"].values()) == it.count
    ),
    "event_card": lambda it: held(it.now) == it.count and it.better.me["hand"] != it.played.me["hand"],
    "combat_card": lambda it: (
        it.count == len(it.now.me["reserve"]) + sum(len(a["cards"]) for a in it.now.me["armies"].values())
    ),
    "nearer_invader": lambda it: nearer(it, lambda way: way.posts(it.seat)),
    "nearer_base": lambda it: nearer(it, lambda way: way.posts(it.seat)),
    "nearer_home": lambda it: it.field == "house" and nearer(it, lambda way: way.posts(it.seat)),
    "road": lambda it: nearer(it, lambda way: way.me["fields"]),
    "cards_left": lambda it: held(it.better) == it.count,
    "takes_from": lambda it: gains(it) and it.better.income[it.enemy] < it.played.income[it.enemy],
    "needed": lambda it: gains(it) and it.now.graph.nodes[it.field]["kind"] == it.colour,
    "income": lambda it: gains(it) and it.better.income[it.seat] == it.played.income[it.seat] + 1,
    "keeps_attack": lambda it: both(it, held),
}


def faces(it, field):
    """Counts the faces of the die on which a roll for the region succeeds."""
    won = 0
    for face in (0, 0, 0, 1, 2, 3):
        won += any(event.kind == "roll_won" for event in it.game.play(f"roll {field} = {face}").here.events)
        it.game.undo()
    return won


def beside(it, near, far):
    return it.race in it.now.races_beside(near) - it.now.races_beside(far)


def tokens(way):
    return way.me["hand"]


def region(way, field):
    return way.position["regions"].get(field, {})


def terrain(it, field):
    return it.now.graph.nodes[field]["terrain"]


SMALL_WORLD = {
    "more_tokens": lambda it: it.good == tokens(it.better) > it.bad,
    "cheaper_pair": lambda it: it.better.me["coins"] - it.played.me["coins"] == it.count,
    "abilities": lambda it: (it.better.me["race"], it.better.me["power"]) == (it.race, it.power),
    "ability": lambda it: it.ability == it.now.me["race"] == "ghouls" and it.better.me["race"] is None,
    "no_turn_lost": lambda it: it.now.me["power"] == "stout",
    "spent": lambda it: it.count == tokens(it.now) < it.good and it.better.me["race"] is None,
    "not_spent": lambda it: it.count == tokens(it.now) > 0 and it.played.me["race"] is None,
    "keeps_race": lambda it: it.better.me["race"] == it.race != it.played.me["race"],
    "keeps_token": lambda it: region(it.played, it.field)["owner"] == it.seat,
    "keeps_region": lambda it: region(it.played, it.field).get("owner") != it.seat,
    "free_roll": lambda it: it.good == faces(it, it.field),
    "likelier": lambda it: it.good == faces(it, it.field) > faces(it, it.other) == it.bad,
    "sure": lambda it: region(it.better, it.field)["owner"] == it.seat and it.bad == faces(it, it.other),
    "more_coins": lambda it: (
        (it.good, it.bad)
        == tuple(
            (it.now if way.action.verb == "end" else way).income[it.seat] for way in (it.better, it.played)
        )
    ),
    "harms": lambda it: it.good == it.better.income[it.enemy] < it.bad,
    "tokens_left": lambda it: both(it, tokens),
    "hits_active": lambda it: region(it.now, it.field)["race"] == it.now.players[it.enemy]["race"] == it.race,
    "opens": lambda it: f"conquer {it.next}" in it.better.legal - it.played.legal,
    "away_from_foe": lambda it: beside(it, it.other, it.field),
    "facing_foe": lambda it: beside(it, it.field, it.other),
    "mountain": lambda it: terrain(it, it.field) == "mountain" != terrain(it, it.other),
    "weaker": lambda it: 2 + region(it.now, it.field)["tokens"] <= it.good < it.bad,
}


def grodby_games():
    # Random play seldom cuts an army off.
    gustav, farm = holding("house n1 s1 s2 s3", "attack", A=("s3", 1)), holding("farm n4 n3 n2", A=("n2", 3))
    yield from [game_at("attack", gustav=gustav, grisefarmen=farm)] * 3
    gustav, farm = holding("house n1 s1 s2 s3", "attack", A=("s3", 1)), holding("farm n4 n3 n2", A=("n3", 3))
    yield from [game_at("attack", gustav=gustav, grisefarmen=farm).play("attack A n3")] * 3
    gustav, stella = holding("factory s4 n4", "attack", A=("n4", 3)), holding("villa house")
    yield from [game_at("attack", helpers.FOUR, gustav=gustav, stella=stella, syrefabrikken=holding(""))] * 4
    for seed in range(8):
        yield from helpers.play_on(helpers.new_game(seed=seed), Random(seed), 130)
    gustav, farm = holding("house n1 n2", "attack", A=("n2", 3)), holding("farm n4 n3", A=("n3", 1, 1))
    yield from [game_at("attack", gustav=gustav, grisefarmen=farm | {"effect": "double_defence"})] * 4


def small_world_games():
    for seed, power in enumerate(["stout", "heroic", "dragon_master", "berserk"]):
        yield from worlds.play_out(worlds.new_game(seed=seed, powers=[power], rounds=6), Random(seed))


@pytest.mark.parametrize(("steps", "checks"), [(grodby_games, GRODBY), (small_world_games, SMALL_WORLD)])
def test_every_reason_is_true_and_reads_in_both_languages(steps, checks):
    rng, seen = Random(0), []
    for game in steps():
        rules, seat, legal = game.match.rules, game.to_move, game.legal_actions()
        coach, masked = games.presenter_for(rules).coach, seat and rules.mask(game.here.state, seat)
        for _ in range(4 if len(legal) > 1 else 0):
            played, better = rng.sample(legal, 2)
            for reason in coach.contrast(masked, played, better):
                key = reason.key.split(".")[-1]
                if seen.count(key) < 6:
                    seen.append(key)
                    ways = {"played": Way(game, seat, played), "better": Way(game, seat, better)}
                    it = SimpleNamespace(game=game, now=Way(game, seat), **ways, **reason.facts)
                    assert checks[key](it), (reason, played, better)
                    assert len({game.match.translator(language)(reason) for language in LANGUAGES}) == 2
    texts = " ".join(catalogue("en"))
    assert set(seen) == set(re.findall(rf"{rules.name}\.better\.(\w+)", texts)) - {"hand"}


@pytest.mark.parametrize("hidden", [(1, 1), (3, 3)])
def test_a_note_knows_only_what_the_mover_knew(hidden):
    gustav, farm = holding("house n1 n2", "attack", A=("n2", 1)), holding("farm n4 n3", A=("n3", *hidden))
    note = note_on(game_at("attack", gustav=gustav, grisefarmen=farm).play("attack A n3"), "gustav", "end")
    assert "Gustav has strength 1 against 2 cards, and would probably lose. It saves an attack card" in note


def test_a_note_on_the_odds_names_the_enemys_double_defence():
    gustav = holding("house n1 n2", "attack", A=("n2", 3))
    farm = holding("farm n4 n3", A=("n3", 1, 1)) | {"effect": "double_defence"}
    note = note_on(game_at("attack", gustav=gustav, grisefarmen=farm).play("attack A n3"), "gustav", "end")
    assert re.search(r"Double defence makes the cards on \S+ count double. In a fight .* strength 3 ", note)


def note_on(game, seat, better):
    match = game.match
    match.here.verdict = Verdict("mistake", seat, 0.2, 0.4, gb.Action(better))
    return computer_note(match, games.presenter_for(match.rules), match.here, match.translator("en"))


def test_a_note_counts_double_defence():
    gustav = holding("house n1 n2", A=("n2", 3, 3), effect="double_defence")
    farm = holding("farm n4 n3", "attack", A=("n3", 1))
    game = game_at("attack", to_move="grisefarmen", gustav=gustav, grisefarmen=farm)
    assert "strength 12 against 1 card" in note_on(game.play("attack A n2; retreat n1"), "gustav", "fight")


def test_a_note_does_not_call_a_step_on_own_land_an_attack():
    game = game_at("attack", gustav=holding("house n1", "attack", A=("n1", 1))).play("attack A house")
    assert "“Spend an attack card to move army A to house”" in note_on(game, "gustav", "end")
