from collections import Counter

import pytest

import grodby_nb as gb
from tests.helpers import (
    ATTACKER_WINS,
    DEFENDER_WINS,
    FOUR,
    TWO_ALIENS,
    armies,
    assert_refused,
    fields,
    game_at,
    holding,
    legal,
    owner,
    pile,
    player,
)


def front(attack=(2,), **defenders):
    """Gustav's army A on n2 faces n3, which has two fields of the pig farm behind it."""
    return game_at(
        "attack",
        gustav=holding("house n1 n2", "attack attack", A=("n2", *attack)),
        grisefarmen=holding("farm n4 n3 s3 s4", **defenders),
    )


def supply_line(**aliens):
    """Gustav's army A on s3 can cut the pig farm's line at n3."""
    return game_at(
        "attack",
        gustav=holding("house villa s1 s2 s3", "attack attack", A=("s3", 1)),
        grisefarmen=holding("farm n4 n3 n2 n1", **aliens),
    )


def siege(players=TWO_ALIENS, garrison=None, **options):
    """Gustav's army A on n4 stands before the pig farm."""
    return game_at(
        "attack",
        players,
        gustav=holding("house n1 n2 n3 n4", "attack attack", A=("n4", 1), reserve=[1]),
        grisefarmen=holding("farm", **(garrison or {})),
        **options,
    )


def test_a1_each_attack_costs_one_card_and_any_army_may_make_it():
    game = game_at(
        "attack", gustav=holding("house", "attack truce attack attack", A=("house", 1), B=("house", 1))
    )
    game.play("attack A n1; attack B villa")
    assert sorted(player(game, "gustav")["hand"]) == ["attack", "truce"]
    game.play("attack A n2")
    assert armies(game, "gustav") == {"A": ("n2", 1), "B": ("villa", 1)}
    assert "attack card" in assert_refused(game, "attack A n3", "A1")


@pytest.mark.parametrize("action", ["attack A n4", "attack A n2", "attack B n3", "end; attack A n3"])
def test_a1_an_attack_needs_an_army_next_to_the_field_in_the_attack_phase(action):
    assert_refused(front(), action, "A1")


def test_a2_attacking_ones_own_field_moves_the_army_and_costs_the_card():
    game = front().play("attack A n1")
    assert armies(game, "gustav") == {"A": ("n1", 2)}
    assert (player(game, "gustav")["hand"], fields(game, "gustav")) == (["attack"], {"house", "n1", "n2"})


def test_a2_ones_own_base_and_armies_offer_no_resistance():
    game = game_at("attack", gustav=holding("house n1", "attack", A=("n1", 1), B=("house", 3)))
    assert legal(game.play("attack A house")) == {"end"}
    assert armies(game, "gustav") == {"A": ("house", 1), "B": ("house", 3)}


def test_a2_is_no_conquest_and_so_cuts_nobody_off():
    game = game_at(
        "attack",
        gustav=holding("house n1", "attack", A=("n1", 1)),
        grisefarmen=holding("farm s2", A=("s2", 1)),
    )
    assert armies(game.play("attack A house"), "grisefarmen") == {"A": ("s2", 1)}


@pytest.mark.parametrize("field", ["n3", "s2"], ids=["enemy", "free"])
def test_a3_a_field_with_no_army_falls_at_once(field):
    game = front().play(f"attack A {field}")
    assert (owner(game, field), owner(game, "n2"), game.to_move) == ("gustav", "gustav", "gustav")
    assert armies(game, "gustav") == {"A": (field, 2)}
    assert field not in fields(game, "grisefarmen")


def test_a4_the_defender_chooses_between_a_fight_and_their_neighbouring_fields():
    game = front(A=("n3", 1)).play("attack A n3")
    assert (game.to_move, legal(game)) == ("grisefarmen", {"fight", "retreat n4", "retreat s3"})
    for action in ("retreat farm", "retreat n2", "retreat n3", "end", "throw rock", "attack A n2"):
        assert_refused(game, action, "A4")


def test_a4_a_free_field_is_no_way_back():
    assert_refused(supply_line(A=("n3", 1)).play("attack A n3; retreat n4; attack A n4"), "retreat s4", "A4")


def test_a4_after_a_retreat_the_attacker_takes_the_field_and_goes_on():
    game = front(A=("n3", 3)).play("attack A n3; retreat s3")
    assert (armies(game, "gustav"), armies(game, "grisefarmen")) == ({"A": ("n3", 2)}, {"A": ("s3", 3)})
    assert (owner(game, "n3"), game.to_move, game.position()["phase"]) == ("gustav", "gustav", "attack")


def test_a4_there_is_nothing_to_answer_before_an_attack():
    assert_refused(front(), "fight", "A4")


def test_a5_all_armies_in_the_field_retreat_together():
    game = front(A=("n3", 1), B=("s4", 2), C=("n3", 3)).play("attack A n3; retreat n4")
    assert armies(game, "grisefarmen") == {"A": ("n4", 1), "B": ("s4", 2), "C": ("n4", 3)}
    assert game.to_move == "gustav"


def test_a6_a_defender_who_can_retreat_may_not_surrender():
    assert_refused(front(A=("n3", 1)).play("attack A n3"), "surrender", "A6")


def test_a6_a_cornered_defender_may_surrender_and_throws_for_each_armys_cards():
    game = game_at(
        "attack",
        gustav=holding("house n1", "attack", A=("n1", 1)),
        grisefarmen=holding("farm n2", A=("n2", 2), B=("n2", 3), C=("farm", 1)),
    )
    assert legal(game.play("attack A n2")) == {"fight", "surrender"}
    assert_refused(game, "retreat n3", "A4")
    game.play("surrender")
    assert (owner(game, "n2"), armies(game, "gustav")) == ("gustav", {"A": ("n2", 1)})
    game.play([ATTACKER_WINS, DEFENDER_WINS, "assign C 3"])
    assert (armies(game, "grisefarmen"), legal(game)) == ({"C": ("farm", 1, 3)}, {"end"})


@pytest.mark.parametrize(("attack", "winner"), [((3, 2), "gustav"), ((3,), "grisefarmen")])
def test_a7_the_attacking_army_meets_the_sum_of_the_defenders(attack, winner):
    game = front(attack, A=("n3", 1, 1), B=("n3", 2), C=("n4", 3)).play("attack A n3; fight")
    assert owner(game, "n3") == winner
    assert "end" in legal(game)


def test_a7_other_armies_beside_the_attacker_do_not_count():
    game = game_at(
        "attack",
        gustav=holding("house n1 n2", "attack", A=("n2", 1), B=("n2", 3)),
        grisefarmen=holding("farm n4 n3", A=("n3", 2)),
    )
    assert armies(game.play("attack A n3; fight"), "gustav") == {"B": ("n2", 3)}


@pytest.mark.parametrize(("throws", "winner"), [(ATTACKER_WINS, "gustav"), (DEFENDER_WINS, "grisefarmen")])
def test_a7_a_tie_goes_to_a_throw(throws, winner):
    game = front(A=("n3", 1, 1)).play("attack A n3; fight")
    assert legal(game) == {"throw rock", "throw paper", "throw scissors"}
    game.play(throws)
    assert owner(game, "n3") == winner
    assert [seat for seat in game.players if armies(game, seat)] == [winner]


def test_a7_cards_bought_face_down_are_named_in_the_fight_attacker_first():
    game = front(("?", 1), B=("n3", "?"), C=("n3", 1)).play("attack A n3; fight")
    assert (game.to_move, legal(game)) == ("gustav", {"reveal A 1", "reveal A 2", "reveal A 3"})
    assert_refused(game, "end", "A7")
    assert game.play("reveal A 3").to_move == "grisefarmen"
    assert_refused(game, "reveal C 1", "A7")
    assert armies(game.play("reveal B 2"), "gustav") == {"A": ("n3", 1, 3)}


def test_a8_a_winning_attacker_takes_the_field_and_the_beaten_cards_go_back():
    game = front((3, 2), A=("n3", 1, 1), B=("n3", 2))
    before = pile(game, "combat")
    game.play("attack A n3; fight")
    assert (armies(game, "gustav"), armies(game, "grisefarmen")) == ({"A": ("n3", 2, 3)}, {})
    assert pile(game, "combat") == before + Counter("112")


def test_a8_a_winning_defender_stays_and_the_attacker_keeps_the_field_behind():
    game = front(A=("n3", 3))
    before = pile(game, "combat")
    game.play("attack A n3; fight")
    assert (armies(game, "gustav"), armies(game, "grisefarmen")) == ({}, {"A": ("n3", 3)})
    assert (owner(game, "n2"), pile(game, "combat")) == ("gustav", before + Counter("2"))


def test_a9_a_cut_off_army_leaves_and_only_its_field_becomes_free():
    game = supply_line(A=("n1", 2), B=("n4", 1)).play("attack A n3")
    assert armies(game, "grisefarmen") == {"B": ("n4", 1)}
    assert (owner(game, "n1"), owner(game, "n2")) == (None, "grisefarmen")


def test_a9_cut_off_fields_still_pay():
    game = supply_line().play("attack A n3; end; end; end; end")
    assert game.position()["points"] == {"blue": 2, "red": 1, "green": 1}


def test_a9_an_army_that_retreats_the_wrong_way_surrenders():
    game = supply_line(A=("n3", 2)).play("attack A n3; retreat n2")
    assert (armies(game, "grisefarmen"), owner(game, "n2")) == ({}, None)


def test_a9_a_won_fight_cuts_off_too():
    game = game_at(
        "attack",
        gustav=holding("house villa s1 s2 s3", "attack", A=("s3", 3)),
        grisefarmen=holding("farm n4 n3 n2", A=("n3", 1), B=("n2", 3)),
    )
    assert (armies(game.play("attack A n3; fight"), "grisefarmen"), owner(game, "n2")) == ({}, None)


def test_a9_a_way_round_keeps_an_army_supplied():
    assert armies(front(A=("s3", 1)).play("attack A n3"), "grisefarmen") == {"A": ("s3", 1)}


def test_a9_a_teammates_fields_carry_no_supply():
    game = game_at(
        "attack",
        FOUR,
        teams=True,
        gustav=holding("house n1 n2", "attack", A=("n2", 1)),
        grisefarmen=holding("farm n4 n3 s3", A=("s3", 1)),
        syrefabrikken=holding("factory s4"),
    )
    assert armies(game.play("attack A n3"), "grisefarmen") == {}


def test_a9_only_enemy_armies_surrender():
    game = game_at(
        "attack",
        FOUR,
        teams=True,
        gustav=holding("house n3", "attack", A=("house", 1), B=("n3", 1)),
        stella=holding("villa s3", A=("s3", 1)),
    )
    game.play("attack A n1")
    assert (list(armies(game, "gustav")), list(armies(game, "stella"))) == (["A", "B"], ["A"])


def test_a9_a_conquest_that_ends_the_game_asks_for_no_more_throws():
    game = game_at(
        "attack",
        TWO_ALIENS,
        gustav=holding("house n1 n2 n3 n4", "attack", A=("n4", 1)),
        grisefarmen=holding("farm factory s2", A=("s2", 1)),
        syrefabrikken=holding(""),
    )
    game.play(["attack A farm", ATTACKER_WINS])
    assert (game.winners, legal(game), armies(game, "grisefarmen")) == (["gustav"], set(), {"A": ("s2", 1)})


def test_a10_saved_cards_are_shared_at_once_and_play_resumes_with_the_last():
    game = supply_line(A=("n1", 2, 3), B=("n4", 1), C=("farm", 1), reserve=[1])
    game.play(["attack A n3", DEFENDER_WINS])
    assert game.to_move == "grisefarmen"
    assert legal(game) == {"assign B 2", "assign B 3", "assign C 2", "assign C 3"}
    for action in ("assign B 1", "assign A 2", "raise A farm 2", "withdraw B 1", "end"):
        assert_refused(game, action, "A10")
    assert game.play("assign B 3").to_move == "grisefarmen"
    assert game.play("assign C 2").to_move == "gustav"
    assert armies(game, "grisefarmen") == {"B": ("n4", 1, 3), "C": ("farm", 1, 2)}
    assert "attack A n4" in legal(game)


def test_a10_with_no_army_left_saved_cards_go_to_the_reserve():
    game = supply_line(A=("n1", 2), B=("n2", 3)).play(["attack A n3", DEFENDER_WINS])
    assert (player(game, "grisefarmen")["reserve"], armies(game, "grisefarmen")) == ([2], {})


def test_a10_lost_cards_go_back_to_the_pile():
    game = supply_line(A=("n1", 2, 3), B=("farm", 1))
    before = pile(game, "combat")
    game.play(["attack A n3", ATTACKER_WINS])
    assert (pile(game, "combat"), player(game, "grisefarmen")["reserve"]) == (before + Counter("23"), [])


def test_a10_cards_are_played_for_in_playing_order_and_then_by_letter():
    game = game_at(
        "attack",
        FOUR,
        first="stella",
        gustav=holding("house", "attack", A=("house", 1)),
        grisefarmen=holding("farm n2 n3", B=("n2", 2), A=("n3", 1)),
        syrefabrikken=holding("factory s2", E=("s2", 3)),
    )
    game.play("attack A n1")
    saved = []
    for _ in range(3):
        seat = game.play("throw rock").to_move
        saved.append((seat, player(game.play("throw paper"), seat)["reserve"][-1]))
    assert saved == [("syrefabrikken", 3), ("grisefarmen", 1), ("grisefarmen", 2)]


@pytest.mark.parametrize("garrison", [{}, {"A": ("farm", 3, 3), "B": ("farm", 2)}], ids=["empty", "held"])
def test_a11_a_base_falls_to_one_throw_whatever_stands_there(garrison):
    game = siege(garrison=garrison).play("attack A farm")
    assert legal(game) == {"throw rock", "throw paper", "throw scissors"}
    game.play(ATTACKER_WINS)
    assert (owner(game, "farm"), armies(game, "gustav")) == ("gustav", {"A": ("farm", 1)})


def test_a11_there_is_no_retreat_and_the_armies_in_the_base_are_beaten():
    game = game_at(
        "attack",
        FOUR,
        gustav=holding("house n1 n2 n3 n4", "attack", A=("n4", 1)),
        grisefarmen=holding("farm factory", A=("farm", 3), B=("factory", 2)),
        syrefabrikken=holding(""),
    )
    before = pile(game, "combat")
    game.play("attack A farm; throw rock")
    for action in ("retreat factory", "fight", "surrender"):
        assert_refused(game, action, "A11")
    game.play("throw scissors")
    assert armies(game, "grisefarmen") == {"B": ("factory", 2)}
    assert (pile(game, "combat"), legal(game)) == (before + Counter("3"), {"end"})


def test_a12_an_attacker_who_loses_the_throw_is_beaten():
    game = siege()
    before = pile(game, "combat")
    game.play(["attack A farm", DEFENDER_WINS])
    assert (armies(game, "gustav"), owner(game, "farm")) == ({}, "grisefarmen")
    assert pile(game, "combat") == before + Counter("1")


def test_a12_by_the_house_rule_the_army_stays_and_may_try_again():
    game = siege(failed_base_attack="stays").play(["attack A farm", DEFENDER_WINS])
    assert (armies(game, "gustav"), player(game, "gustav")["hand"]) == ({"A": ("n4", 1)}, ["attack"])
    assert owner(game.play(["attack A farm", ATTACKER_WINS]), "farm") == "gustav"


def test_a12_the_house_rule_does_not_save_the_loser_of_a_tie():
    game = game_at(
        "attack",
        failed_base_attack="stays",
        gustav=holding("house n1 n2 n3", "attack", A=("n3", 1)),
        grisefarmen=holding("farm n4", A=("n4", 1)),
    )
    assert armies(game.play(["attack A n4; fight", DEFENDER_WINS]), "gustav") == {}


def fight_against(card):
    gustav = holding("house n1 n2 n3", "attack", A=("n3", 2))
    return game_at("attack", gustav=gustav, grisefarmen=holding("farm n4", A=("n4", card))).play(
        "attack A n4; fight"
    )


@pytest.mark.parametrize(
    ("card", "correction", "winner"),
    [
        (2, "grisefarmen.armies.A.cards = [3]", "grisefarmen"),
        (2, "gustav.armies.A.cards += 1", "gustav"),
        (2, "grisefarmen.effect = double_defence", "grisefarmen"),
        ("?", "grisefarmen.armies.A.cards = [1]", "gustav"),
    ],
)
def test_a7_a_fight_whose_cards_are_corrected_is_judged_anew(card, correction, winner):
    assert owner(fight_against(card).play(f"correct {correction}").play("fight"), "n4") == winner


def test_a7_a_tie_can_be_corrected_between_its_two_throws():
    game = fight_against(2).play("throw rock").play("correct gustav.armies.A.cards += 1")
    assert owner(game.play("fight"), "n4") == "gustav"


def test_a7_a_throw_cannot_be_stated_while_the_defender_is_to_choose():
    waiting = fight_against(2).goto(1)
    with pytest.raises(gb.IllegalAction, match="nothing is being thrown for"):
        waiting.play("correct first_throw = rock, round = 9")


def test_a7_a_corrected_tie_is_thrown_for_if_it_still_ties_or_was_stored_so(tmp_path):
    game = fight_against(2).play("correct gustav.armies.A.cards = [1, 1]")
    assert owner(game.play(ATTACKER_WINS), "n4") == "gustav"
    game.save(path := tmp_path / "game.json")
    stored = path.read_text("utf-8").replace('"revision": 2', '"revision": 1')
    assert "+= [1, 1]" in stored
    path.write_text(stored.replace("+= [1, 1]", "+= [1]"), "utf-8")
    assert armies(gb.load(path), "gustav") == {"A": ("n4", 1)}


def test_a13_a_captured_base_raises_armies():
    game = siege().play(["attack A farm", ATTACKER_WINS, "end; end; raise B farm 1"])
    assert armies(game, "gustav")["B"] == ("farm", 1)


def test_a13_a_captured_base_supplies_armies_and_falls_only_to_a_throw():
    game = game_at(
        "attack",
        TWO_ALIENS,
        to_move="syrefabrikken",
        gustav=holding("house n1 n2 n3 n4 farm", A=("n4", 1)),
        grisefarmen=holding(""),
        syrefabrikken=holding("factory s4 s3", "attack attack", A=("s3", 1), B=("factory", 1)),
    )
    assert armies(game.play("attack A n3"), "gustav") == {"A": ("n4", 1)}
    assert owner(game.play("attack B farm"), "farm") == "gustav"
    assert armies(game.play(ATTACKER_WINS), "gustav") == {}


@pytest.mark.parametrize(("strong", "weak"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
def test_a14_each_throw_beats_one_other(strong, weak):
    assert owner(siege().play(f"attack A farm; throw {strong}; throw {weak}"), "farm") == "gustav"
    assert owner(siege().play(f"attack A farm; throw {weak}; throw {strong}"), "farm") == "grisefarmen"


def test_a14_the_player_in_turn_throws_first_and_unseen():
    game = siege().play("attack A farm")
    assert game.to_move == "gustav"
    assert game.play("throw paper").to_move == "grisefarmen"
    assert "paper" not in f"{game.view().position()} {game.view().history}"


def test_a14_a_draw_is_thrown_again():
    game = siege().play("attack A farm")
    before = game.position()
    assert game.play("throw rock; throw rock").position() == before


def test_a14_a_throw_is_refused_unless_asked_for_and_then_nothing_else_will_do():
    assert_refused(siege(), "throw rock", "A14")
    assert_refused(front(A=("n3", 2)).play("attack A n3; fight"), "retreat n4", "A14")


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a14_bots_throw_at_random(name):
    view = siege().play("attack A farm; throw rock").view()
    bot = gb.bot(name, seed=1)
    throws = Counter(str(bot.choose(view)) for _ in range(300))
    assert len(throws) == 3
    assert min(throws.values()) > 70
