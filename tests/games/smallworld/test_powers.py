"""A worked case for each power, and its awkward meetings."""

import pytest

from tests.games.smallworld.worlds import (
    at,
    coins,
    finish,
    grid,
    hand,
    markers,
    new_game,
    picked,
    price,
    seat,
    side,
    targets,
    tokens,
)
from tests.helpers import assert_refused


@pytest.mark.parametrize(
    ("power", "bonus"), [("alchemist", 2), ("forest", 3), ("hill", 1), ("swamp", 2), ("merchant", 7)]
)
def test_powers_that_pay_for_the_active_race_only(power, bonus):
    held = dict.fromkeys(["a1", "a2", "b5", "c1", "a3", "a4", "b4"], 1)
    game = at(side(f"{power} ratmen", old={"orcs": {"c5": 1}}, **held))
    assert coins(game.play("end")) == 8 + bonus
    assert coins(game.undo().play("decline")) == 7


def test_berserk_rolls_before_each_conquest():
    game = at(side("berserk ratmen", a1=6)).play("berserk = 2")
    assert (price(game, "b1"), price(game, "a2")) == (1, 1)
    assert_refused(game, "berserk", "berserk")
    game.play("conquer b1")
    assert price(game, "b2") == 3
    game.play("berserk = 1; conquer b2; berserk = 0")
    assert (tokens(game, "ratmen"), hand(game)) == ({"a1": 1, "b1": 1, "b2": 2}, 2)
    assert_refused(game, "roll b3", "berserk")
    assert_refused(game.play("conquer a2"), "berserk", "berserk")


def test_camps_defend_and_are_never_lost():
    game = at(side("bivouacking humans", a1=1, a2=1), side("stout ratmen", a3=9))
    assert_refused(game, "camp a1", "bivouacking")
    game.play("redeploy; camp a2; camp a2; camp a1; camp a1; camp a1")
    assert_refused(game, "camp a2", "bivouacking")
    assert price(game.play("end"), "a2") == 5
    finish(game.play("conquer a2"))
    assert (game.to_move, list(map(str, game.legal_actions()))) == ("north", ["camp a1"])
    assert_refused(game, "redeploy", "bivouacking")
    game.play("camp a1; camp a1; redeploy")
    assert markers(game.play(["camp a1"] * 5)) == {"a1": ["camp"] * 5}


def test_camps_that_are_driven_out_defend_against_the_next_player():
    north = side("stout ratmen", a3=8)
    game = at(
        north, side("hill orcs", b1=9), side("bivouacking humans", a1=(1, "camp"), a2=(2, "camp", "camp"))
    )
    finish(game.play("conquer a2"))
    assert_refused(game, "camp a3", "bivouacking")
    again = new_game(game.players, position=game.play("camp a1; deploy a1 1").position())
    for each in game, again:
        assert each.to_move == "east"
        assert (each.play("camp a1").to_move, price(each, "a1")) == ("south", 2 + 2 + 3)


def test_camps_with_no_region_to_go_to_wait_for_their_own_turn():
    game = finish(
        at(side("stout ratmen", a3=9), side("bivouacking humans", a2=(4, "camp"))).play("conquer a2")
    )
    assert markers(game.play(["conquer a1", "redeploy", *["camp a1"] * 5])) == {"a1": ["camp"] * 5}


def test_underworld_giants_on_a_mountain_with_a_cavern_are_beside_every_cavern():
    board = grid()
    board.nodes["b1"]["symbols"] = ["cavern"]
    assert price(at(side("underworld giants", b1=5), board=board), "b3") == 3 - 1 - 1
    assert price(at(side("underworld giants", c1=5, b1=1)), "b3") == 3 - 1


def test_a_spell_does_not_wipe_out_a_berserk_roll():
    game = at(side("berserk sorcerers", a1=2), side("stout ratmen", a2=1, a3=1))
    assert_refused(game.play("berserk = 0"), "enchant a2", "berserk")
    assert targets(game.undo(), "enchant") == {"a2"}


def test_commando_pays_less_everywhere():
    game = at(side("commando ratmen", a1=9))
    assert (price(game, "a2"), price(game, "b1")) == (1, 2)


def test_a_diplomat_is_safe_from_one_active_race_for_a_round():
    north = side("diplomat humans", a2=1, old={"orcs": {"a4": 1}})
    game = at(north, side("stout ratmen", a3=6), side("hill elves", a1=6)).play("redeploy")
    assert_refused(game, "peace north", "diplomat")
    assert_refused(game.play("peace south"), "peace east", "diplomat")
    assert_refused(game.play("end"), "conquer a2", "diplomat")
    assert "a4" in targets(game)
    assert "a2" in targets(finish(game))
    assert "a2" in targets(finish(game).play("end"))


@pytest.mark.parametrize("attack", ["conquer a1", "conquer a3; roll a4 = 0"])
def test_a_diplomat_makes_no_peace_after_an_attack_even_a_failed_one(attack):
    game = at(side("diplomat humans", a2=4), side("stout ratmen", a1=1, a4=1)).play(f"{attack}; redeploy")
    assert_refused(game, "peace south", "diplomat")


def test_a_diplomat_may_attack_a_declined_race_and_does_not_answer_for_its_own_ghouls():
    game = at(side("diplomat humans", a2=4), side("stout ratmen", c5=1, old={"orcs": {"a1": 1}}))
    assert targets(game.play("conquer a1; redeploy"), "peace") == {"south"}
    game = at(side(old={"ghouls": {"a2": 4}}), side("stout ratmen", a1=1), powers=["diplomat"])
    assert targets(game.play("conquer a1; end; pick 1; redeploy"), "peace") == {"south"}


def test_peace_stops_sorcerers_and_dragons_but_not_declined_ghouls():
    south = side("dragon_master sorcerers", a3=3, old={"ghouls": {"a1": 5}})
    game = at(side("diplomat humans", a2=1), south).play("redeploy; peace south; end")
    assert "a2" in targets(game)
    assert_refused(finish(game), "enchant a2", "diplomat")
    assert_refused(game, "dragon a2", "diplomat")


def test_the_dragon_conquers_with_one_token_and_guards_until_it_moves():
    game = at(side("dragon_master humans", a1=3), side("stout ratmen", a2=6, a3=1)).play("dragon a2")
    assert (tokens(game, "humans"), hand(game), hand(game, "south")) == ({"a1": 1, "a2": 1}, 1, 5)
    assert_refused(game, "dragon b1", "dragon_master")
    assert_refused(finish(game).play("deploy a3 5"), "conquer a2", "dragon_master")
    assert markers(finish(game).play("dragon b1")) == {"b1": ["dragon"]}
    assert markers(game.undo().play("decline")) == {}
    assert_refused(at(side("dragon_master humans", a1=1)), "dragon a2", "dragon_master")


def test_flying_reaches_all_land():
    game = picked("flying ratmen").play("conquer c5; conquer b1")
    assert (len(targets(game)), hand(game)) == (11, 8)
    assert_refused(game, "conquer c2", "G1")


def test_a_fortress_pays_while_active_and_defends_in_decline_too():
    game = at(side("fortified humans", a2=1, a3=(1, "fortress")), side("stout ratmen", a1=9)).play("redeploy")
    assert_refused(game, "fortify a3", "fortified")
    assert_refused(game, "fortify a1", "fortified")
    assert coins(game.play("fortify a2; end")) == 2 + 2
    assert price(game, "a2") == 4
    assert coins(finish(game).play("decline")) == 4 + 2
    assert price(game, "a2") == 4
    assert markers(game.play("conquer a2")) == {"a3": ["fortress"]}


def test_one_fortress_a_turn_and_six_at_most():
    game = at(side("fortified ratmen", a1=1, a2=1)).play("redeploy; fortify a1")
    assert_refused(game, "fortify a2", "fortified")
    built = dict.fromkeys(["a1", "a2", "a3", "a4", "b4", "b5"], (1, "fortress"))
    assert_refused(at(side("fortified ratmen", c5=1, **built)).play("redeploy"), "fortify c5", "fortified")


def test_two_heroes_guard_two_regions_for_a_round():
    game = at(side("heroic humans", a1=1, a2=1, a3=1), side("dragon_master ratmen", hand=9))
    assert_refused(game.play("redeploy; hero a1"), "hero a1", "heroic")
    assert_refused(game.play("hero a2"), "hero a3", "heroic")
    assert targets(game.play("end")) == targets(game, "dragon") == {"a3", "a4", "b5"}
    assert_refused(game, "conquer a1", "heroic")
    assert markers(game.play("end; redeploy; hero a3")) == {"a3": ["hero"]}


def test_mounted_pays_less_on_hills_and_farmland():
    game = at(side("mounted ratmen", a2=9, b4=1))
    assert [price(game, field) for field in ("a1", "a3", "b2", "a4")] == [1, 1, 2, 2]


@pytest.mark.parametrize(("race", "earned"), [("ratmen", 3 + 1), ("orcs", 3 + 2)])
def test_pillaging_pays_for_occupied_regions(race, earned):
    assert coins(at(side(f"pillaging {race}", a2=6)).play("conquer a1; conquer b2; end")) == earned


def test_seafarers_take_water_and_keep_it_in_decline():
    game = at(side("seafaring humans", a4=3, c1=3), side("stout ratmen", b5=9))
    game.play("conquer a5; conquer c2; end")
    assert_refused(game, "conquer a5", "G1")
    finish(game).play("decline")
    assert (tokens(game, "humans"), coins(game)) == (dict.fromkeys(["a4", "a5", "c1", "c2"], 1), 8)


def test_spirits_neither_push_out_a_declined_race_nor_are_pushed_out():
    game = at(side("spirit humans", a1=3, old={"orcs": {"c5": 1}})).play("decline")
    assert (set(seat(game)["declined"]), coins(game)) == ({"humans", "orcs"}, 2)
    game = at(side("hill elves", a3=2, old={"spirit humans": {"a1": 1}, "orcs": {"c5": 1}})).play("decline")
    assert (set(seat(game)["declined"]), coins(game)) == ({"humans", "elves"}, 2)


def test_the_spirit_power_is_discarded_when_its_race_is_gone():
    game = at(side("stout ratmen", a2=4), side(old={"spirit humans": {"a1": 1}})).play("conquer a1")
    assert game.position()["powers"]["returned"] == ["spirit"]


def test_stout_declines_after_scoring_a_whole_turn():
    game = at(side("stout humans", a2=6, old={"orcs": {"c5": 1}}), side("hill elves", a1=2, c1=1))
    game.play("conquer a1")
    assert_refused(game, "decline", "R1")
    game.play("redeploy; deploy a1 4; decline")
    assert (coins(game), tokens(game, "humans"), tokens(game, "orcs")) == (4, {"a1": 1, "a2": 1}, {})
    assert game.position()["phase"] == "retreat"
    assert targets(finish(game.play("deploy c1 2")), "pick") == set("12345")


def test_stout_ghouls_decline_in_their_first_turn_with_every_token():
    game = picked("stout ghouls").play("conquer a1; conquer a2; redeploy; deploy a2 7; decline")
    assert (tokens(game, "ghouls"), coins(game)) == ({"a1": 1, "a2": 8}, 7)


def test_the_underworld_joins_caverns_and_pays_less_for_them():
    game = at(side("underworld ratmen", a3=9))
    assert_refused(game, "conquer c5", "C2")
    assert price(game, "b3") == 2
    game.play("conquer b3")
    assert [price(game, field) for field in ("c1", "c5", "b4")] == [1, 1, 2]


def test_wealthy_is_paid_once():
    game = finish(picked("wealthy ratmen").play("conquer a1"))
    assert coins(game) == 5 + 1 + 7
    assert coins(finish(finish(game.play("pick 1")))) == 13 + 1


def test_a_refused_power_is_pointed_to_where_it_works():
    game = at(side("heroic humans", a1=3, a2=1)).play("redeploy; hero a1")
    assert "You can do it in a2," in str(game.why_not("hero a1"))
    assert "You can conquer" in str(at(side("heroic humans", a1=5)).why_not("conquer a1"))
