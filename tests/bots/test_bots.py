"""The greedy bot's habits, in positions small enough to have one sensible answer."""

import gc
import os
import subprocess
import sys
import weakref
from random import Random

import networkx as nx
import pytest

import grodby_nb as gb
from grodby_nb.games.grodby.bots.greedy import estimates
from tests.helpers import FOUR, TWO, TWO_ALIENS, TWO_HUMANS, armies, fields, game_at, holding, player, road

SEEDS = range(5)
BOARD = gb.new_game("grodby", FOUR).graph()
LANE = road("house", "a", "b", "c", "d", "e", "f", "farm")


def advice(game: gb.Game, seed: int = 0) -> gb.Action:
    return gb.bot("greedy", seed).choose(game.view())


def choices(game: gb.Game) -> set[str]:
    return {str(advice(game, seed)) for seed in SEEDS}


def finish_phase(game: gb.Game) -> list[str]:
    """Plays the bot's choices up to its `end`, and returns them."""
    played = []
    while (action := advice(game)).verb != "end":
        played.append(str(action))
        assert len(played) < 30, played
        game.play(action)
    return played


def colours(game: gb.Game, seat: str) -> list[str]:
    graph = game.graph()
    return [graph.nodes[field]["kind"] for field in fields(game, seat)]


def block(game: gb.Game, victim: str, colour: str, rng: Random) -> gb.Action:
    """Runs for the free field of `colour` that is most nearly a dead heat with the victim."""
    graph, owners = BOARD, game.match.rules.owners(game.here.state)

    def steps(seat: str) -> dict[str, int]:
        open_fields = [field for field in graph if owners.get(field) in (None, seat)]
        return nx.multi_source_dijkstra_path_length(graph.subgraph(open_fields), fields(game, seat))

    mine, theirs = steps(game.to_move), steps(victim)
    prey = [f for f in graph if mine.get(f) and theirs.get(f) and graph.nodes[f]["kind"] == colour]
    if not prey:
        return rng.choice(game.legal_actions())
    goal = min(prey, key=lambda field: (mine[field] + 2 * theirs[field], rng.random()))
    return min(game.legal_actions(), key=lambda action: nx.shortest_path_length(graph, action.args[0], goal))


@pytest.mark.parametrize("first", ["gustav", "stella"])
@pytest.mark.parametrize("seat", ["gustav", "stella"])
@pytest.mark.parametrize("blocked", [None, "green", "red", "blue"])
def test_markers_buy_the_first_cards_whatever_the_other_human_does(first, seat, blocked):
    for seed in SEEDS:
        game, rng = gb.new_game("grodby", FOUR, seed=seed, first=first), Random(seed)
        while game.position()["phase"] == "setup":
            blocks = blocked and game.to_move != seat
            game.play(block(game, seat, blocked, rng) if blocks else advice(game, seed))
        while game.to_move != seat or game.position()["phase"] != "trade":
            game.play("end")
        assert {"buy combat", "buy event"} <= set(map(str, game.legal_actions()))


def test_marks_a_contested_forest_before_a_safe_one():
    board = nx.Graph([("house", "safe"), ("house", "path"), ("path", "shared"), ("shared", "lane")])
    nx.add_path(board, ["lane", "villa", "farm"])
    nx.set_node_attributes(board, "blue", "kind")
    nx.set_node_attributes(board, {"safe": "green", "shared": "green"}, "kind")
    nx.set_node_attributes(board, {"house": "gustav", "villa": "stella", "farm": "grisefarmen"}, "home")
    step = {"event": {"blue": 1}, "combat": {"green": 2}}
    prices = {"alien": {"event": 1, "combat": 1}, "human": {"1": step}}
    game = gb.new_game("grodby", TWO_HUMANS, first="gustav", board=board, prices=prices)
    assert choices(game) == {"place path"}
    assert choices(game.play("place path; place lane")) == {"place shared"}


@pytest.mark.parametrize("seat", TWO)
def test_raises_an_army_in_its_first_turn(seat):
    game = gb.new_game("grodby", TWO, seed=1)
    while game.position()["round"] == 1:
        game.play(advice(game))
    assert list(armies(game, seat)) == ["A"]


def test_buys_events_once_it_has_an_army():
    game = game_at("trade", to_move="grisefarmen", grisefarmen=holding("farm", A=("farm", 1)))
    assert choices(game) == {"buy event"}


def test_marches_on_the_enemy_home():
    game = game_at("attack", board=LANE, gustav=holding("house a", "attack attack", A=("a", 1)))
    assert finish_phase(game) == ["attack A b", "attack A c"]


def test_walks_over_its_own_fields_and_keeps_the_card():
    game = game_at("attack", board=LANE, gustav=holding("house a b c", "attack", A=("a", 1)))
    assert finish_phase(game) == []
    assert finish_phase(game.play("end; end")) == ["move A b"]


def test_spends_cards_on_its_own_fields_to_reach_a_home():
    gustav = holding("house a b c d e f", "attack attack attack", A=("d", 1))
    assert choices(game_at("attack", board=LANE, gustav=gustav)) == {"attack A e"}


def test_cuts_the_supply_of_an_army_that_it_cannot_beat():
    game = game_at(
        "attack",
        gustav=holding("house villa s1 s2 s3", "attack", A=("s3", 1)),
        grisefarmen=holding("farm n4 n3 n2", A=("n2", 3, 3, 3)),
    )
    assert choices(game) == {"attack A n3"}
    assert not armies(game.play("attack A n3"), "grisefarmen")


@pytest.mark.parametrize(("mine", "expected"), [((3, 3, 3), "attack A d"), ((1,), "end")])
def test_attacks_only_an_army_that_it_expects_to_beat(mine, expected):
    game = game_at(
        "attack",
        board=LANE,
        gustav=holding("house a b c", "attack", A=("c", *mine)),
        grisefarmen=holding("farm f e d", A=("d", 1, 1)),
    )
    assert choices(game) == {expected}


@pytest.mark.parametrize(
    ("mine", "effect", "expected"),
    [((3, 3), None, "fight"), ((2,), None, "retreat e"), ((2,), "double_defence", "fight")],
)
def test_fights_when_stronger_and_retreats_when_weaker(mine, effect, expected):
    game = game_at(
        "attack",
        board=LANE,
        gustav=holding("house a b c", "attack", A=("c", 1, 2)),
        grisefarmen=holding("farm f e d", A=("d", *mine), effect=effect),
    )
    assert choices(game.play("attack A d")) == {expected}


def test_retreats_to_a_field_that_is_still_supplied():
    game = game_at(
        "attack",
        gustav=holding("house n1 n2", "attack", A=("n2", 3, 3, 3)),
        grisefarmen=holding("farm n4 s4 s3 s2 s1", A=("s2", 1)),
    )
    assert choices(game.play("attack A s2")) == {"retreat s3"}


def test_does_not_walk_past_an_army_that_would_cut_it_off():
    def moves(enemy_at: str) -> list[str]:
        gustav = holding("house n1 n2 n3 n4", A=("n2", 1))
        enemy = holding("farm factory s4 s3 s2", A=(enemy_at, 3, 3, 3))
        return finish_phase(game_at("move", gustav=gustav, grisefarmen=enemy))

    assert moves("farm") == ["move A n3"]
    assert moves("s2") == []


def test_raises_a_guard_when_an_invader_has_slipped_past():
    game = game_at(
        "move",
        gustav=holding("house n1 n2 n3 n4", A=("n4", 3, 3, 1)),
        grisefarmen=holding("farm factory s4 s3 s2 s1", A=("s1", 1)),
    )
    assert finish_phase(game)[:2] == ["withdraw A 3", "raise B house 3"]


def test_stops_an_invader_before_it_marches_on():
    game = game_at(
        "attack",
        gustav=holding("house n1 n2 n3", "attack", A=("n3", 1), B=("house", 3, 3)),
        grisefarmen=holding("farm factory s4 s3 s2 s1 villa", A=("villa", 1)),
    )
    assert choices(game) <= {"attack B villa", "attack A s3"}


@pytest.mark.parametrize(("enemy_at", "expected"), [("a", "event truce"), ("farm", "event half_price")])
def test_keeps_a_truce_until_its_base_is_in_danger(enemy_at, expected):
    game = game_at(
        "attack",
        board=LANE,
        gustav=holding("house", "truce half_price"),
        grisefarmen=holding("farm f e d c b a", "attack", A=(enemy_at, 1)),
    )
    assert choices(game) == {expected}


def test_breaks_a_stand_off_once_its_hand_is_full():
    game = game_at(
        "attack",
        board=LANE,
        gustav=holding("house a b c", "attack " * 7, A=("c", 1)),
        grisefarmen=holding("farm f e d", A=("d", 1, 1)),
    )
    assert choices(game) == {"attack A d"}


def test_goes_for_its_own_lost_home_first():
    game = game_at(
        "attack",
        FOUR,
        to_move="grisefarmen",
        gustav=holding("house n1 n2 n3 n4 farm"),
        grisefarmen=holding("factory s4 s3 s2 s1", "attack attack", A=("s1", 1), B=("s4", 1)),
        syrefabrikken=holding(""),
    )
    assert choices(game) <= {"attack B n4", "attack B factory"}


def test_its_choice_does_not_depend_on_cards_that_it_cannot_see():
    game, compared = gb.new_game("grodby", FOUR, seed=3), 0
    while not game.is_over:
        is_tie = game.here.state.battle and game.here.state.battle.stage == "tie"
        # In a tie, both armies' cards lie open.
        if game.here.depth % 5 == 0 and not is_tie:
            position = game.position()
            for seat, other in position["players"].items():
                if seat != game.to_move:
                    other["hand"] = ["attack"] * len(other["hand"])
                    for army in other["armies"].values():
                        army["cards"] = [3] * len(army["cards"])
            compared += position != game.position()
            del position["piles"]
            true, other = (gb.new_game("grodby", FOUR, position=each) for each in (game.position(), position))
            assert advice(other) == advice(true)
        game.play(advice(game, seed=game.here.depth))
    assert compared > 50


def random_board(rng: Random) -> nx.Graph:
    board = nx.connected_watts_strogatz_graph(rng.randint(8, 40), rng.choice([2, 4]), 0.2, seed=rng)
    nx.set_node_attributes(board, {n: rng.choice(["blue", "red", "green"]) for n in board}, "kind")
    nx.set_node_attributes(board, dict(zip(rng.sample(list(board), 4), FOUR, strict=True)), "home")
    return board


@pytest.mark.parametrize("seed", range(48))
def test_finishes_on_any_board_and_never_repeats_a_position_in_a_turn(seed):
    rng = Random(seed)
    game = gb.new_game(
        "grodby",
        [TWO, TWO_HUMANS, TWO_ALIENS, FOUR][seed % 4],
        seed=seed,
        board=random_board(rng),
        teams=rng.random() < 0.5,
        failed_base_attack=rng.choice(["beaten", "stays"]),
    )
    bot, face_down, seen = gb.bot("greedy", seed), seed % 3 == 0, set()
    while not game.is_over:
        action = bot.choose(game.view())
        assert action in game.legal_actions()
        game.play(f"{action} = ?" if face_down and action.verb == "buy" else action)
        state = game.here.state
        assert state.round < 100
        if action.verb != "throw":
            assert state not in seen
            seen.add(state)


def test_names_its_unseen_cards_in_a_fight():
    game = game_at(
        "attack",
        board=LANE,
        gustav=holding("house a b c", "attack", A=("c", "?")),
        grisefarmen=holding("farm f e d", A=("d", 1)),
    )
    assert advice(game.play("attack A d; fight")).verb == "reveal"


def test_does_not_guess_at_an_unseen_card_in_its_reserve():
    game = game_at("move", gustav=holding("house", reserve=["?"]))
    assert finish_phase(game) == ["raise A house ?"]
    assert player(game, "gustav")["reserve"] == []


def test_throws_at_random():
    gustav = holding("house a b c d e f", "attack", A=("f", 1))
    game = game_at("attack", board=LANE, gustav=gustav).play("attack A farm")
    assert len({advice(game, seed) for seed in range(30)}) == 3


def test_does_not_keep_a_board_alive():
    game = game_at("attack", board=LANE, gustav=holding("house", "attack", A=("house", 1)))
    advice(game)
    board = weakref.ref(game.match.rules.board)
    del game
    gc.collect()
    assert board() is None


ONE_GAME = """
import grodby_nb as gb
game = gb.new_game("grodby", ["gustav", "grisefarmen", "stella", "syrefabrikken"], seed=5)
bot = gb.bot("greedy", seed=5)
while not game.is_over:
    game.play(bot.choose(game.view()))
print(*game.history, sep=";")
"""


def test_plays_the_same_game_in_every_process(capsys):
    def history(hash_seed: int) -> str:
        environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
        return subprocess.check_output([sys.executable, "-c", ONE_GAME], env=environment, text=True)

    exec(ONE_GAME, {})
    here = capsys.readouterr().out
    assert "attack" in here
    assert [history(1), history(2)] == [here, here]


@pytest.mark.parametrize("seed", range(6))
def test_bots_that_share_a_seed_do_not_draw_for_ever(seed):
    game = game_at("attack", gustav=holding("house n1 n2 n3 n4", "attack", A=("n4", 1))).play("attack A farm")
    for _ in range(40):
        if "battle" in game.position():
            game.play(gb.bot("greedy", seed=seed).choose(game.view()))
    assert "battle" not in game.position()


@pytest.mark.parametrize(
    ("own", "unseen", "effect", "chance"),
    [
        # Of 36 cards, 18 are 1s, 3 are 2s, 3 are 3s and 12 are 8s. A tie is an even throw.
        ((3,), 1, None, 22.5 / 36),
        ((3, 3), 1, "double_defence", 22.5 / 36),
        ((2,), 2, None, 1 / 8),
        ((8, 1), 1, None, 1),
    ],
)
def test_the_odds_of_a_fight_count_each_card_of_the_mix(own, unseen, effect, chance):
    game = game_at("attack", cards="grodby", gustav=holding("house", A=("house", *own)))
    config, (gustav, alien) = game.match.rules.config, game.here.state.players
    guard = gustav.armies[0]._replace(at="farm", cards=("?",) * unseen)
    alien = alien._replace(armies=(guard,), lasting_card=effect)
    assert estimates.attacker_wins(config, gustav.armies[0], alien, "farm") == pytest.approx(chance)
