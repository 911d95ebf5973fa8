import gc
from types import FunctionType, ModuleType

import pytest

import grodby_nb as gb
from grodby_nb.contract.rules import Luck
from grodby_nb.core.tree import Moment
from grodby_nb.games.grodby.rules.state import State
from grodby_nb.match.match import Match
from tests.helpers import ATTACKER_WINS, DEFENDER_WINS, armies, game_at, holding, legal, player, texts


def reachable(view):
    """Every object that the view refers to, at any depth, but for code."""
    found, waiting = {}, [view]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type | ModuleType | FunctionType):
            found[id(item)] = item
            waiting += gc.get_referents(item)
    return list(found.values())


def with_secrets(event, card, throw, seed):
    """The pig farm draws and handles cards, saves those of a cut-off army, and opens a throw."""
    game = game_at(
        "trade",
        to_move="grisefarmen",
        seed=seed,
        gustav=holding("house villa s1 s2 s3", "attack", A=("s3", 1)),
        grisefarmen=holding("farm n4 n3 n2 n1", "attack attack", A=("n1", card), B=("farm", 1)),
    )
    actions = [
        f"buy event = {event}; buy combat = {card}; end",
        f"assign A {card}; withdraw A {card}; raise C farm {card}; end",
        f"attack A n3; {DEFENDER_WINS}; assign C {card}; end; end; end",
        f"attack B n4; attack B n3; fight; throw {throw}",
    ]
    return game, "; ".join(actions).split("; ")


def front(attack=2, defence=(1, 1)):
    return game_at(
        "attack",
        gustav=holding("house n1 n2", "attack truce", A=("n2", attack), B=("n2", 3)),
        grisefarmen=holding("farm n4 n3", "truce", C=("n3", *defence), D=("n4", 2)),
    )


def test_games_that_differ_only_in_secrets_give_views_that_hold_the_same():
    def knowledge(game):
        view = game.view("gustav")
        held = reachable(view)
        assert not any(isinstance(item, gb.Game | Match | Moment | Luck) for item in held)
        states = [item for item in held if isinstance(item, State)]
        actions = sorted(str(item) for item in held if isinstance(item, gb.Action))
        assert states
        return states, actions, view.position(), view.history, legal(view), view.sample(1).position()

    (one, these), (other, those) = with_secrets("truce", 2, "rock", 1), with_secrets("attack", 3, "paper", 2)
    for this, that in zip(these, those, strict=True):
        assert knowledge(one.play(this)) == knowledge(other.play(that))
        assert one.position() != other.position()
    assert one.view("gustav")._repr_svg_() == other.view("gustav")._repr_svg_()


def test_the_default_view_is_that_of_the_seat_to_move_also_a_defender():
    game = front().play("attack A n3")
    assert (game.view().seat, legal(game.view())) == ("grisefarmen", {"fight", "retreat n4"})
    assert game.view("gustav").legal_actions() == []


def test_a_view_stays_at_its_moment():
    game = front()
    view, position = game.view(), game.position(view="gustav")
    game.play("attack A n3")
    assert (view.position(), view.history, view.to_move) == (position, [], "gustav")


def test_a_view_needs_a_seat_in_the_game():
    with pytest.raises(gb.InvalidData, match="stella"):
        front().view("stella")
    with pytest.raises(gb.InvalidData, match="stella"):
        front().position(view="stella")


def test_a_throw_is_shown_once_it_is_answered_and_sealed_again_by_an_undo():
    game = front().play("attack A n3; fight; throw rock")
    assert texts(game.view("gustav").history)[2:] == ["throw rock"]
    assert texts(game.play("throw rock").view("grisefarmen").history)[2:] == ["throw rock"] * 2
    assert texts(game.undo().view("grisefarmen").history)[2:] == ["throw ?"]


def test_after_the_game_the_default_view_sees_nobodys_cards():
    game = game_at("attack", gustav=holding("house n1 n2 n3 n4", "attack truce", A=("n4", 1)))
    view = game.play(["attack A farm", ATTACKER_WINS]).view()
    assert (view.position()["players"]["gustav"]["hand"], view.legal_actions()) == (["?"], [])


def test_a_defender_who_must_name_a_card_is_asked_for_their_own():
    game = front(defence=("?",)).play("attack A n3; fight")
    assert legal(game.view()) == legal(game) == {"reveal C 1", "reveal C 2", "reveal C 3"}
    seen = game.view().position()
    assert seen["to_move"] == game.view().sample(1).to_move == "grisefarmen"
    assert [army["cards"] for army in seen["players"]["gustav"]["armies"].values()] == [[2], ["?"]]


def test_samples_vary_in_all_that_is_hidden_and_in_nothing_else():
    game = front().play("attack A n3; fight; throw rock")
    samples = [game.view().sample(seed) for seed in range(30)]
    assert {sample.position()["first_throw"] for sample in samples} == {"rock", "paper", "scissors"}
    assert {armies(sample, "gustav")["B"][1] for sample in samples} == {1, 2, 3}
    assert len({player(sample, "gustav")["hand"][0] for sample in samples}) > 1
    assert all(player(sample, "grisefarmen") == player(game, "grisefarmen") for sample in samples)


@pytest.mark.parametrize("seat", ["gustav", "grisefarmen"])
def test_a_sample_of_a_tie_is_a_tie(seat):
    view = front().play("attack A n3; fight").view(seat)
    for sample in map(view.sample, range(10)):
        assert (armies(sample, "gustav")["A"], armies(sample, "grisefarmen")["C"]) == (
            ("n2", 2),
            ("n3", 1, 1),
        )


def test_a_correction_does_not_open_a_throw_that_is_yet_to_be_answered():
    game = front().play("attack A n3; fight; throw rock").play("correct round = 9").play("correct round = 8")
    assert texts(game.view("grisefarmen").history)[2:] == [
        "throw ?",
        "correct round = 9",
        "correct round = 8",
    ]
    assert texts(game.play("throw paper").view("grisefarmen").history)[2] == "throw rock"


@pytest.mark.parametrize("name", ["random", "easy", "greedy", "search"])
def test_a_bot_that_is_given_the_game_asks_for_a_view(name):
    with pytest.raises(gb.InvalidData, match=r"game\.view\(\)"):
        gb.bot(name).choose(front())


def test_playing_on_in_a_sample_leaves_the_game_alone():
    game = front()
    assert game.view().sample(1).play("attack A n3").to_move == "grisefarmen"
    assert (game.history, game.variations) == ([], [])
