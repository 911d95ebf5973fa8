"""What moves and when, skipping the computer's pauses, and the line that ends its turn."""

import re

import lxml.html
import pytest

import grodby_nb as gb
from tests.helpers import game_at, holding
from tests.table.visitor import Visitor

MINE = {"fields": ["gustavs_hus", "torvet", "kornmarken", "moellen"], "hand": ["attack"]}
THEIRS = {"fields": ["grisefarmen", "heden", "borgen", "folden", "engen"], "hand": ["attack"]}


def front(to_move="gustav"):
    players = {
        "gustav": MINE | {"armies": {"A": {"at": "moellen", "cards": [1]}}},
        "grisefarmen": THEIRS | {"armies": {"A": {"at": "engen", "cards": [3, 3]}}},
    }
    position = {"round": 5, "phase": "attack", "to_move": to_move, "players": players}
    return gb.new_game(seed=1, board="langholm", position=position)


def moving(visitor):
    return {group.get("class").removeprefix("gb-do-") for group in visitor.page.cssselect(".gb-layer > g")}


def skip(visitor):
    return visitor.send(visitor.page.cssselect("[data-skip-to]")[0].get("data-skip-to"))


def test_the_layer_holds_a_marching_army_until_it_is_over_and_no_redraw_restarts_it():
    visitor = Visitor(gb.Table, front(), bots={"grisefarmen": "greedy"}).click("folden")
    assert {"march", "take", "snap"} <= moving(visitor)
    visitor = Visitor(gb.Table, front(), bots={"grisefarmen": "greedy"}).click("kornmarken")
    layer, during = visitor.parts["motion"], visitor.scene.pieces
    assert "arrive" in moving(visitor)
    assert visitor.on_field("point", "torvet").press("Rules").parts["motion"] == layer
    assert not moving(visitor.wait(3))
    assert set(during) < set(visitor.scene.pieces)


def test_an_army_that_holds_its_field_shows_its_strength_only_after_the_cards_have_turned():
    players = {
        "gustav": {"hand": ["attack"], "armies": {"A": {"at": "gustavs_hus", "cards": [1]}}},
        "grisefarmen": {
            "fields": ["grisefarmen", "torvet"],
            "armies": {"A": {"at": "torvet", "cards": [3, 3]}},
        },
    }
    game = gb.new_game(position={"round": 3, "to_move": "gustav", "players": players})
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"})
    game.play("attack A torvet")
    visitor.wait(0.05)
    game.play("fight")

    def labels():
        return {getattr(shape, "text", None) for shape in visitor.scene.pieces}

    assert visitor.wait(0.05).text_of(".gb-do-arrive").endswith("6")
    assert "6" not in labels()
    visitor.wait(5)
    assert "6" in labels()


@pytest.mark.parametrize("answer", ["fight", "retreat n1"])
def test_when_the_screen_is_passed_an_army_leaves_in_time_and_with_its_strength_hidden(answer):
    ours, theirs = holding("house n1 n2", A=("n2", 3, 2)), holding("farm n4 n3", "attack", A=("n3", 3, 3))
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs).play("attack A n2")
    visitor = Visitor(gb.Table, game).press("I am Gustav")
    assert "5" in {getattr(shape, "text", "") for shape in visitor.scene.pieces}
    game.play(answer)
    leaving = [text.text for text in visitor.wait(0.05).page.cssselect(".gb-do-leave text")]
    assert ("A" in leaving, "5" in leaving) == (True, False)


def test_the_next_targets_glow_only_after_the_cards_have_turned():
    armies = {"A": {"at": "gustavs_hus", "cards": [3]}}
    players = {
        "gustav": {"hand": ["attack", "attack"], "armies": armies},
        "grisefarmen": {"fields": ["grisefarmen", "torvet"], "armies": {"A": {"at": "torvet", "cards": [1]}}},
    }
    game = gb.new_game(position={"round": 3, "to_move": "gustav", "players": players})
    visitor = (
        Visitor(gb.Table, game).press("Menu").choose("Show", "Everything").press("Show them anyway", "Game")
    )
    game.play("attack A torvet")
    before = visitor.wait(5).scene.pieces
    game.play("fight")
    assert not visitor.wait(0.05).scene.marks
    assert set(visitor.scene.pieces) <= set(before)
    assert visitor.page.cssselect(".gb-do-arrive polygon[fill='#fff58c']")
    assert visitor.wait(5).scene.marks


def last_throw():
    """Gustav has just won the throw for the pig farm, which has a field and an army elsewhere."""
    ours, theirs = (
        holding("house n1 n2 n3 n4", "attack", A=("n4", 3)),
        holding("farm factory s4", B=("s4", 1)),
    )
    game = game_at("attack", gustav=ours, grisefarmen=theirs).play("attack A farm; throw rock")
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": lambda view: "throw scissors"})
    return visitor, visitor.scene


def shown_at(visitor, time):
    """The markup of what the layer has to leave or to arrive, and shows at that time."""
    return "".join(
        lxml.html.tostring(group, encoding="unicode")
        for group in visitor.page.cssselect(".gb-do-leave, .gb-do-arrive, .gb-do-lose")
        if (float(re.search(r"--delay:([\d.]+)", group.get("style"))[1]) <= time)
        == ("arrive" in group.get("class"))
    )


def test_a_player_who_goes_out_keeps_every_piece_until_the_hands_are_shown():
    visitor, _ = last_throw()
    visitor.wait(1.3)
    assert ">B<" in shown_at(visitor, 0.9)
    assert ">B<" not in shown_at(visitor, 1.1)


def test_land_changes_hands_only_after_the_hands_are_shown():
    visitor, before = last_throw()
    assert set(visitor.wait(1.3).scene.land) < set(before.land)
    assert "lose" not in moving(visitor)
    taken = [shape for shape in before.land if shape not in visitor.scene.land]
    assert shown_at(visitor, 0.9).count("<poly") >= len(taken)
    assert set(visitor.wait(5).scene.land) - set(before.land)


def test_one_step_on_moves_but_a_jump_or_a_step_back_does_not():
    game = gb.load("the_thin_line")
    visitor = Visitor(gb.Table, game)
    march = next(number for number, action in enumerate(game.history) if action.verb == "move")
    slider = visitor.page.cssselect("input[type=range]")[0].get("data-to")
    for depth, moves in ((march - 2, False), (march + 1, False), (march, False), (march + 1, True)):
        assert bool(moving(visitor.send(slider, depth))) == moves


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("attack A kornmarken; end; end; end", "Grisefarmen made you lose Kornmarken."),
        ("end; end; end", "Grisefarmen took nothing from you."),
    ],
)
def test_a_skip_ends_the_computers_turn_at_once_and_a_line_says_what_it_took(script, line):
    actions = iter(script.split("; "))
    visitor = Visitor(gb.Table, front("grisefarmen"), bots={"grisefarmen": lambda view: next(actions)})
    assert not visitor.text_of(".gb-recap")
    assert skip(visitor).wait(0.05).text_of(".gb-recap") == line
    assert not visitor.page.cssselect("[data-skip-to], .gb-motion g")
    visitor.table.game.play("end")
    assert not visitor.text_of(".gb-recap")


def test_a_defender_is_told_what_the_computer_has_taken_so_far():
    gustav, alien = holding("house n1 n2 n3", A=("n2", 1)), holding("farm n4", "attack attack", A=("n4", 3))
    game = game_at("attack", to_move="grisefarmen", gustav=gustav, grisefarmen=alien)
    actions = iter(["attack A n3", "attack A n2"])
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": lambda view: next(actions)}).wait()
    assert (game.to_move, visitor.text_of(".gb-recap")) == ("gustav", "Grisefarmen made you lose n3.")


def test_many_lost_fields_are_counted_and_not_named():
    gustav, alien = holding("house n1 n2 n3"), holding("farm n4", "attack " * 3, A=("n4", 3))
    game = game_at("attack", to_move="grisefarmen", gustav=gustav, grisefarmen=alien)
    game.play("attack A n3; attack A n2; attack A n1; end; end; end")
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"})
    assert visitor.text_of(".gb-recap") == "Grisefarmen made you lose 3 fields."


def test_a_teammate_is_named_so_and_its_knock_out_is_told_after_the_computers_turn():
    farm = {"fields": ["grisefarmen", "biblioteket"], "hand": ["attack"]}
    farm["armies"] = {"A": {"at": "biblioteket", "cards": [1]}}
    position = {"round": 3, "to_move": "grisefarmen", "players": {"grisefarmen": farm}}
    game = gb.new_game(players=["gustav", "stella", "grisefarmen"], teams=True, position=position)
    actions = iter(["attack A stellas_hus", "throw rock", "end", "end", "end"])
    bots = {"grisefarmen": lambda view: next(actions), "stella": lambda view: "throw scissors"}
    visitor = Visitor(gb.Table, game, bots=bots)
    assert visitor.text.count("Teammate") == 1
    assert "Teammate" in visitor.text_of(".gb-sheet.gb-seat-stella")
    assert visitor.wait().text_of(".gb-recap").endswith("Stella has no base left and is out.")
