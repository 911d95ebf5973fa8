import doctest
import re
from pathlib import Path

import networkx as nx
import pytest

import grodby_nb as gb
from tests.helpers import FOUR, PASS_TURN, game_at, holding, ladder, legal, new_game, player, texts

LINE = ["place n1", "place n2", "end", "end"]


@pytest.fixture
def game():
    return new_game().play(LINE)


def shop(seed=1):
    return game_at("trade", to_move="grisefarmen", points={"blue": 20}, seed=seed)


def test_the_shipped_game_starts_with_no_arguments():
    game = gb.new_game()
    assert (game.players, game.to_move, game.history) == (["gustav", "grisefarmen"], "gustav", [])
    assert {action.verb for action in game.legal_actions()} == {"place"}
    assert repr(game) == "<Game of grodby: round 1, setup, gustav to move>"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"ruleset": "grodbi"}, "Did you mean 'grodby'"),
        ({"players": "gustav"}, "`players` must be a list"),
        ({"players": ["gustaf", "grisefarmen"]}, "Did you mean 'gustav'"),
        ({"players": [1, 2]}, "A player must be one of"),
        ({"first": "stella"}, "`first` must be one of gustav, grisefarmen"),
        ({"seed": "seven"}, "seed"),
        ({"team": True}, "Did you mean 'teams'"),
        ({"teams": "yes"}, "true or false"),
        ({"failed_base_attack": "stay"}, "Did you mean 'stays'"),
        ({"names": {"stella": "Bo"}}, "stella"),
        ({"names": {"gustav": " "}}, "name of gustav"),
        ({"position": []}, "position"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(gb.InvalidData, match=cause):
        gb.new_game(**arguments)


def test_both_errors_are_value_errors(game):
    with pytest.raises(ValueError, match="dance"):
        game.play("dance")
    with pytest.raises(ValueError, match="language"):
        game.why_not("end", language="de")


def test_refusals_use_the_players_names_and_cite_the_rule():
    game = new_game(names={"gustav": "Åse"})
    assert str(game.why_not("end")).endswith("Åse can now mark n1 or villa. (Rule S5: stated.)")
    assert str(game.why_not("end", language="da")).endswith("(Regel S5: skrevet i reglerne.)")
    assert game.why_not("place n3").fields == ("n3",)


def test_why_not_plays_nothing():
    game = new_game()
    assert game.why_not("place n1; place n2") is None
    assert (game.history, game.variations) == ([], [])


def test_several_actions_are_all_played_or_none(game):
    with pytest.raises(gb.IllegalAction, match="Action 2 of 3, 'place s4'") as raised:
        game.play("place villa; place s4; end", at=0)
    assert (raised.value.rule, texts(game.history)) == ("S5", LINE)
    assert texts(game.goto(0).variations) == ["place n1"]


def test_what_a_game_hands_out_is_the_callers_to_change(game):
    before = game.position(), legal(game), game.history
    game.position()["players"]["gustav"]["fields"].clear()
    for listed in (game.legal_actions(), game.history, game.players):
        listed.clear()
    graph = game.graph()
    graph.remove_node("n1")
    graph.nodes["n2"]["kind"] = "red"
    assert (game.position(), legal(game), game.history) == before
    assert game.graph().nodes["n2"]["kind"] == "green"


def test_the_graph_is_the_board_with_owners(game):
    graph = game.graph()
    assert nx.utils.edges_equal(graph.edges, ladder().edges)
    assert [graph.nodes[field]["owner"] for field in ("n1", "farm", "s1")] == ["gustav", "grisefarmen", None]


def test_the_seed_decides_the_draws():
    def draws(seed):
        return shop(seed).play(["buy combat"] * 9).history

    assert draws(1) == draws(1) != draws(2)


def test_an_unseeded_game_tells_its_seed():
    game = shop(seed=None).play(["buy combat"] * 9)
    assert shop(game.seed).play(["buy combat"] * 9).history == game.history


def test_undo_gives_no_second_draw():
    game = shop()
    for _ in range(9):
        drawn = game.play("buy combat").history[-1]
        assert game.undo().play("buy combat").history[-1] == drawn


def test_goto_follows_the_line_while_the_actions_are_the_same(game):
    end = game.position()
    assert texts(game.goto(1).history) == LINE[:1]
    assert texts(game.play("place n2").variations) == ["end"]
    assert texts(game.goto(1).variations) == ["place n2"]
    assert game.goto(4).position() == end


def test_another_action_starts_a_variation_that_a_handle_finds_again(game):
    aside = game.play("place s1; end", at=1).here
    assert texts(game.goto(1).variations) == ["place n2", "place s1"]
    assert texts(game.goto(3).history) == LINE[:3]
    assert texts(game.goto(aside).history) == ["place n1", "place s1", "end"]
    assert texts(game.goto(0).play("end", at=aside).history) == ["place n1", "place s1", "end", "end"]


def test_a_recorded_draw_is_followed_unless_another_is_stated():
    game = shop().play("buy event = truce")
    assert texts(game.play("buy event", at=0).history) == ["buy event = truce"]
    game.play("buy event = attack", at=0)
    assert texts(game.goto(0).variations) == ["buy event = truce", "buy event = attack"]


def test_cells_with_at_can_be_run_twice_and_out_of_order():
    game = new_game()
    cells = [("place n1; place n2", 0), ("end; buy event", 2), ("end; end", 4)]
    first_run = [game.play(text, at=at).position() for text, at in cells]
    for index in (1, 1, 0, 2, 2):
        assert game.play(cells[index][0], at=cells[index][1]).position() == first_run[index]
    assert [len(game.goto(number).variations) for number in range(7)] == [1] * 6 + [0]


@pytest.mark.parametrize("where", [-1, 5, 1.0, "2", True, None])
def test_goto_refuses_what_is_not_on_the_main_line(game, where):
    with pytest.raises(gb.InvalidData, match="from 0 to 4"):
        game.goto(where)
    assert texts(game.history) == LINE


def test_a_handle_belongs_to_one_game(game):
    with pytest.raises(gb.InvalidData, match="another game"):
        game.goto(new_game().here)


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(gb.IllegalAction, match="nothing to undo"):
        new_game().undo()


def test_undo_forgets_an_action_with_no_continuation(game):
    assert game.undo().undo().undo().variations == []
    assert texts(game.play("place s1").goto(0).goto(2).history) == ["place n1", "place s1"]


def test_undo_inside_the_main_line_only_steps_back(game):
    game.goto(2).undo().play("place s1")
    assert texts(game.goto(1).variations) == ["place n2", "place s1"]
    assert texts(game.goto(4).history) == LINE


def test_a_play_at_the_end_adds_only_itself_where_a_line_was_kept(game):
    game.annotate("Kept").undo().undo().undo().play("place n2")
    assert texts(moment.action for moment in game.match.tree.main_line[1:]) == LINE[:2]
    assert game.play("end; end").annotation.comment == "Kept"


def test_playing_the_recorded_action_follows_its_line(game):
    assert texts(game.goto(2).undo().play("place n2").goto(4).history) == LINE


def test_undoing_a_side_line_leaves_the_main_line_whole(game):
    game.play("place s1", at=1).undo()
    assert texts(game.variations) == ["place n2"]
    assert texts(game.goto(4).history) == LINE


def test_the_action_after_an_undone_side_line_is_a_side_line_too(game):
    game.goto(4).play("place s1", at=1).undo().play("place villa")
    assert texts(game.goto(1).variations) == ["place n2", "place villa"]


def test_a_handle_outlasts_an_undo(game):
    handle, position = game.here, game.position()
    assert game.undo().undo().goto(handle).position() == position
    game.undo().undo().play("end; end").goto(0).goto(handle)
    assert (game.position(), len(game.goto(2).variations)) == (position, 1)


def test_a_game_of_thousands_of_actions_can_be_viewed_and_sought():
    game = game_at("attack").play([PASS_TURN] * 1000)
    assert len(game.view().history) == 3000
    assert game.goto(6).position()["round"] == 2


def test_a_card_bought_face_down_is_named_when_it_is_played():
    game = game_at("attack", gustav=holding("house", "? ?", A=("house", 1), reserve=["?", "?"]))
    game.play("attack A n1; event truce; end; assign A ?; assign A 3")
    gustav = player(game, "gustav")
    assert (gustav["hand"], gustav["effect"], gustav["armies"]["A"]["cards"]) == ([], "truce", [1, "?", 3])


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_bot_chooses_legal_actions_and_only_in_its_turn(name):
    game, bot = new_game(FOUR), gb.bot(name, seed=1)
    with pytest.raises(gb.IllegalAction, match="gustav is to move"):
        bot.choose(game.view("stella"))
    while not game.is_over and len(game.history) < 150:
        action = bot.choose(game.view())
        assert str(action) in legal(game)
        game.play(action)


def test_an_unknown_bot_gets_a_suggestion():
    with pytest.raises(gb.InvalidData, match="Did you mean 'greedy'"):
        gb.bot("gredy")


def test_the_examples_on_the_api_page_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.S))
    parsed = doctest.DocTestParser().get_doctest(examples, {}, "docs/api.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(parsed)
    assert (failed, attempted) == (0, page.count(">>> "))
