"""The bot that looks ahead, and Grødby's chances of winning."""

import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest

import grodby_nb as gb
from grodby_nb.bots.search import SearchBot
from grodby_nb.table.kit import scheduler
from tests.helpers import CARDS, FOUR, TWO, TWO_ALIENS, game_at, holding, new_game, road
from tests.table.visitor import Visitor


def turn_of(game, bot):
    """Plays the seat to move until another must decide."""
    seat, before = game.to_move, len(game.history)
    while game.to_move == seat:
        game.play(bot.choose(game.view()))
    return [str(action) for action in game.history[before:]]


def chances(game):
    return game.match.rules.strategy.chances(game.here.state)


def facing(hand="attack attack", cards=(3, 3), **options):
    return game_at(
        "attack",
        gustav=holding("house n1 s1", "attack attack double_defence", A=("n1", 2, 2)),
        grisefarmen=holding("farm n4 n3", hand, A=("n3", *cards)),
        **options,
    )


def thought(game, seed):
    """The choice, and how many slices it took, which would give away any other course of the search."""
    thinking, slices = SearchBot(seed).think(game.view()), 0
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            return done.value, slices
        slices += 1


@pytest.mark.parametrize("seed", range(3))
def test_it_thinks_alike_whatever_the_unseen_cards_and_coming_draws_are(seed):
    one = thought(facing("attack attack", (3, 3), seed=1), seed)
    assert one == thought(facing("truce half_price", (1, 1), seed=2), seed)
    assert one[1] > 1


def test_it_throws_alike_whatever_the_hidden_throw_is():
    def answer(throw, seed):
        game = game_at(
            "attack", gustav=holding("house n1 n2 n3 n4", "attack", A=("n4", 1)), grisefarmen=holding("farm")
        )
        return str(gb.bot("search", seed).choose(game.play(f"attack A farm; throw {throw}").view()))

    answers = [[answer(throw, seed) for seed in range(12)] for throw in ("rock", "paper", "scissors")]
    assert answers[0] == answers[1] == answers[2]
    assert len(set(answers[0])) == 3


def test_a_seed_repeats_in_another_process():
    script = (
        "import grodby_nb as gb\n"
        "game, bot = gb.load('the_thin_line'), gb.bot('search', 5)\n"
        "game.goto(len(game.history) // 2)\n"
        "for _ in range(40): game.play(bot.choose(game.view()))\n"
        "print(*game.history[-40:], sep=';')"
    )
    runs = [
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": hashing},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for hashing in ("1", "2")
    ]
    assert runs[0] == runs[1]
    assert "attack" in runs[0]


def test_looking_ahead_finds_the_truce_that_saves_the_home():
    """Every event card that Gustav has not seen is an attack, so the alien's seven cards reach his home."""

    def position():
        hand = "truce half_price" + " double_defence" * 20
        return game_at(
            "attack",
            board=road("house", *"abcdefgh", "farm"),
            cards=CARDS | {"event": {"attack": 10, "double_defence": 20, "truce": 1, "half_price": 1}},
            gustav=holding("house a b c d e f", hand, A=("house", 3, 3, 3)),
            grisefarmen=holding("farm h g", "attack " * 7, A=("g", 3)),
        )

    assert turn_of(position(), gb.bot("greedy", 0))[0] == "event half_price"
    assert [turn_of(position(), gb.bot("search", seed))[0] for seed in range(3)] == ["event truce"] * 3


def test_it_cuts_off_the_enemy_before_a_throw_that_may_cost_its_army():
    def attacks(name):
        game = game_at(
            "attack",
            gustav=holding("house n1 n2 n3 n4", "attack attack attack", A=("n4", 1)),
            grisefarmen=holding("farm factory s4 s3 s2 s1", "attack attack", A=("s1", 3, 3, 3)),
        )
        bot = gb.bot(name, 0)
        # Until the throw, or the end of the attacks if it saves the throw for a better time.
        while not any(action.args[-1:] == ("farm",) or action.verb == "end" for action in game.history):
            game.play(bot.choose(game.view()))
        return game.position()["players"]["grisefarmen"]["armies"]

    assert attacks("greedy")
    assert not attacks("search")


@pytest.mark.parametrize(("hand", "kind"), [("", "event"), ("attack", "combat")])
def test_an_alien_buys_no_army_until_it_has_an_attack_card(hand, kind):
    game = game_at(
        "attack", to_move="grisefarmen", gustav=holding("house"), grisefarmen=holding("farm", hand)
    )
    game.play("end")
    assert gb.bot("search", 0).choose(game.view()).args[0] == kind


def test_double_price_in_hand_raises_the_chance_against_an_alien_with_one_point():
    game = gb.new_game(seed=1, first="gustav")
    while game.position()["phase"] == "setup":
        game.play(gb.bot("search", 1).choose(game.view()))

    def chance(card):
        position = game.position()
        position["players"]["gustav"]["hand"] = [card]
        return chances(gb.new_game(position=position))["gustav"]

    assert chance("double_price") > chance("double_defence") + 0.02


@pytest.mark.parametrize(
    ("teams", "stella", "syrefabrikken", "is_played"),
    [
        (False, "", "", True),
        (True, "", "", True),
        (True, "villa", "factory", True),
        (True, "villa", "", False),
    ],
)
def test_it_doubles_prices_unless_that_hits_as_many_team_mates_as_enemies(
    teams, stella, syrefabrikken, is_played
):
    game = game_at(
        "attack",
        players=FOUR,
        teams=teams,
        gustav=holding("house", "double_price"),
        stella=holding(stella),
        grisefarmen=holding("farm"),
        syrefabrikken=holding(syrefabrikken),
    )
    assert (gb.bot("search", 0).choose(game.view()).args == ("double_price",)) == is_played


def test_its_markers_pay_for_more_cards_than_greedys_road():
    def red_fields(name):
        game, bot = gb.new_game("grodby", seed=1, first="gustav"), gb.bot(name, 1)
        while game.position()["phase"] == "setup":
            game.play(bot.choose(game.view()))
        kinds = [field["kind"] for field in game.graph().nodes.values() if field["owner"] == "gustav"]
        assert kinds.count("green") == 2
        return kinds.count("red")

    assert red_fields("search") > red_fields("greedy")


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (TWO, {}),
        (TWO, {"board": road("house", "farm"), "failed_base_attack": "stays"}),
        (TWO_ALIENS, {"failed_base_attack": "stays"}),
        (FOUR, {}),
        (FOUR, {"teams": True}),
    ],
)
def test_it_plays_games_to_their_end_and_chances_sum_to_one(players, options):
    game, bot = new_game(players, **options), gb.bot("search", 1)
    # Team-mates share one chance.
    sides = TWO if options.get("teams") else players
    while not game.is_over:
        rated = chances(game)
        assert sum(rated[seat] for seat in sides) == pytest.approx(1)
        assert all(0 <= chance <= 1 for chance in rated.values())
        assert game.here.state.round < 60
        game.play(bot.choose(game.view()))
    assert chances(game) == {seat: seat in game.winners for seat in players}


def test_it_plays_with_cards_that_nobody_has_seen():
    game = game_at(
        "attack",
        gustav=holding("house n1 n2", "? ? ? ?", A=("n2", "?", "?"), B=("n1", "?", "?"), reserve=["?"]),
        grisefarmen=holding("farm n4 n3", "? ? ?", A=("n3", "?")),
    )
    bot = gb.bot("search", 2)
    while not game.is_over and game.here.state.round < 60:
        game.play(bot.choose(game.view()))
    assert game.is_over


def test_attack_cards_beside_the_enemy_home_raise_the_chance():
    def chance(hand, at):
        gustav = holding("house n1 n2 n3 n4", hand, A=(at, 2))
        game = game_at("attack", gustav=gustav, grisefarmen=holding("farm factory s4", A=("s4", 2)))
        return chances(game)["gustav"]

    assert chance("attack", "n4") > chance("", "n1")


def test_chances_do_not_zigzag_from_turn_to_turn():
    """A true chance has steps that do not undo each other, so two of them go farther than one."""
    one, two = [], []
    for seed in range(12):
        game, bot, course = gb.new_game(seed=seed, fair_start=True), gb.bot("greedy", seed), {}
        while not game.is_over:
            if (state := game.here.state).phase == "attack" and (state.round, state.turn) not in course:
                course[state.round, state.turn] = chances(game)["gustav"]
            game.play(bot.choose(game.view()))
        values = [*course.values()]
        one += [abs(a - b) for a, b in pairwise(values)]
        two += [abs(a - b) for a, b in zip(values, values[2:], strict=False)]
    assert fmean(one) < fmean(two)


@pytest.fixture
def thinking_table(monkeypatch):
    """A table whose bot has begun to think, one step to each slice."""
    monkeypatch.setattr(scheduler, "_SECONDS_TO_A_SLICE", -1)

    class Watched(SearchBot):
        slices = 0

        def think(self, view):
            thinking = super().think(view)
            while True:
                try:
                    yield next(thinking)
                except StopIteration as done:
                    return done.value
                self.slices += 1

    game = game_at(
        "move",
        to_move="grisefarmen",
        gustav=holding("house n1 s1", "attack " * 12, A=("n1", 2, 2)),
        grisefarmen=holding("farm n4 n3", "attack attack", A=("n3", 3, 3)),
    )
    bot = Watched(0)
    visitor = Visitor(gb.Table, game, bots={"gustav": bot})
    game.play("end")
    for _ in range(10_000):
        if bot.slices >= 3:
            return visitor, bot
        visitor.wait(0.002)
    pytest.fail("The bot never began to think.")


def test_the_table_answers_while_it_thinks(thinking_table):
    visitor, bot = thinking_table
    assert "The goal." in visitor.press("Rules").text
    assert len(visitor.played) == 1
    assert len(visitor.wait().played) > 1
    assert bot.slices > 3


def test_an_undo_in_mid_thought_drops_the_thought(thinking_table):
    visitor, bot = thinking_table
    game, slices = visitor.table.game.undo(), bot.slices
    visitor.wait()
    assert bot.slices == slices
    assert (game.history, game.to_move) == ([], "grisefarmen")
    assert game.play("end").variations == []


def test_it_ends_a_game_that_is_as_good_as_won():
    board = gb.new_game().graph()
    land = [field for field, home in board.nodes(data="home") if home in (None, "grisefarmen")]
    land.remove("skolen")
    aliens = holding(" ".join(land), "attack", A=("kirken", 8, 8, 3, 1), C=("torvet", 8, 8, 2, 1))
    players = {"gustav": holding("gustavs_hus", "attack", price_step=1), "grisefarmen": aliens}
    position = {"round": 12, "phase": "attack", "to_move": "grisefarmen", "players": players}
    game = gb.new_game(position=position, fair_start=True)
    assert str(gb.bot("search", 0).choose(game.view())) == "attack C gustavs_hus"


@pytest.mark.parametrize("seed", [1, 3])
def test_it_spends_no_attack_cards_on_a_walk_that_ends_where_it_began(seed):
    game, bot, seen = gb.new_game(seed=seed, cards="grodby_1"), gb.bot("search", seed), set()
    while game.to_move:
        action, state = bot.choose(game.view()), game.here.state
        game.play(action)
        if action.verb == "attack" and not game.here.state.battle:
            before, after = (
                (s.round, *[(p.fields, p.armies) for p in s.players]) for s in (state, game.here.state)
            )
            seen.add(before)
            assert after not in seen


def beside_the_last_home(lost_to, **options):
    """Gustav is outmatched in the long run, so a throw is his best chance."""
    land = {"stella": "villa", "grisefarmen": "farm n4 n3 n2 n1 s3 s2 s1", "gustav": "factory s4"}
    land[lost_to] += " house"
    return game_at(
        "attack",
        FOUR,
        gustav=holding(land["gustav"], "attack", A=("factory", 1)),
        stella=holding(land["stella"]),
        grisefarmen=holding(land["grisefarmen"], "attack " * 5, A=("n4", 3, 3, 3)),
        syrefabrikken=holding(""),
        **options,
    )


def test_it_takes_no_base_that_gives_another_player_the_game():
    assert "farm" not in gb.bot("search", 0).choose(beside_the_last_home("stella").view()).args


def test_a_team_mate_without_a_home_still_throws_for_the_game():
    game = beside_the_last_home("grisefarmen", teams=True)
    assert str(gb.bot("search", 0).choose(game.view())) == "attack A farm"
    assert chances(game.play("attack A farm"))["gustav"] >= 0.5


def test_it_throws_at_once_where_a_lost_throw_costs_no_army():
    land = "gustavs_hus grusgraven lageret vindmoellen stendyssen borgen gravhoejen kornringen siloen"
    gustav = holding(f"{land} majsmarken syrefabrikken", "attack attack", A=("majsmarken", 8))
    players = {"gustav": gustav, "grisefarmen": holding("grisefarmen torvet"), "syrefabrikken": holding("")}
    position = {"phase": "attack", "to_move": "gustav", "players": players}

    def choice(rule):
        game = gb.new_game("grodby", TWO_ALIENS, position=position, fair_start=True, failed_base_attack=rule)
        return str(gb.bot("search", 0).choose(game.view()))

    assert choice("stays") == "attack A grisefarmen" != choice("beaten")


def test_a_teams_chance_does_not_rise_in_each_of_its_turns():
    game, starts = gb.load("two_against_two"), {}
    for number in range(len(game.history)):
        state = game.goto(number).here.state
        if state.phase != "setup":
            starts.setdefault((state.round, state.player.seat), state)
    rated = [(seat, game.match.rules.strategy.chances(state)) for (_, seat), state in starts.items()]
    assert abs(fmean(after[seat] - before[seat] for (seat, before), (_, after) in pairwise(rated))) < 0.03
