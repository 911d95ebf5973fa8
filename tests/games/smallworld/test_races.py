"""A worked case for each race, and its awkward meetings. Stout stands in for a power that does nothing."""

import pytest

from tests.games.smallworld.worlds import (
    at,
    coins,
    finish,
    hand,
    markers,
    picked,
    price,
    seat,
    side,
    targets,
    tokens,
)
from tests.helpers import assert_refused


def test_amazons_conquer_with_four_more_and_hand_them_back():
    game = picked("stout amazons")
    assert hand(game) == 14
    game.play("conquer a1; conquer a2; redeploy; deploy a1 8; end")
    assert (tokens(game, "amazons"), coins(game)) == ({"a1": 9, "a2": 1}, 7)
    assert hand(finish(game.play("pick 1"))) == 12


def test_amazons_that_are_corrected_back_to_conquering_lose_no_tokens():
    game = picked("stout amazons").play("conquer a1; redeploy")
    spare = hand(game)
    assert hand(game.play("correct phase = conquer").play("redeploy")) == spare


def test_amazons_cannot_skip_redeployment_and_take_off_four_even_if_that_empties_regions():
    game = at(side("hill amazons", hand=2, a1=1, a2=1, b1=1)).play("conquer a3")
    assert_refused(game, "end", "R1")
    assert_refused(game.play("redeploy; abandon a1; abandon a2"), "end", "amazons")
    assert {str(action) for action in game.legal_actions()} == {"abandon a3", "abandon b1"}
    assert_refused(game.play("abandon b1"), "abandon a3", "R1")
    assert (tokens(game.play("end"), "amazons"), coins(game)) == ({"a3": 1}, 2)
    assert hand(finish(game.play("pick 1"))) == 4


@pytest.mark.parametrize(
    ("race", "active", "declined"), [("dwarves", 7, 7), ("humans", 7, 5), ("wizards", 6, 5), ("ratmen", 5, 5)]
)
def test_races_that_are_paid_for_their_regions(race, active, declined):
    game = at(side(f"stout {race}", a1=1, a2=1, b1=1, b2=1, b4=1))
    assert coins(game.play("end")) == active
    assert coins(game.undo().play("decline")) == declined


def test_elves_lose_no_token_until_they_decline():
    game = at(side("stout ratmen", a1=9), side("hill elves", a2=3, c5=1)).play("conquer a2")
    assert hand(game, "south") == 3
    game = at(side("stout ratmen", a1=4), side(old={"elves": {"a2": 1, "c5": 1}})).play("conquer a2; end")
    assert (tokens(game, "elves"), game.position()["phase"]) == ({"c5": 1}, "pick")


def test_ghouls_keep_all_their_tokens_in_decline():
    game = at(side("hill ghouls", a1=4, a3=3)).play("decline")
    assert (tokens(game, "ghouls"), coins(game)) == ({"a1": 4, "a3": 3}, 2)


def test_declined_ghouls_conquer_before_the_active_race_and_both_score_once():
    game = at(side("commando humans", c5=3, old={"ghouls": {"a1": 5}}))
    assert (hand(game), targets(game), price(game, "a2")) == (4, {"a2", "b1"}, 2)
    assert_refused(game, "decline", "ghouls")
    finish(game.play("conquer a2"))
    assert (game.to_move, coins(game), hand(game), targets(game)) == ("north", 0, 2, {"b5", "c4"})
    game.play("conquer c4; end")
    assert (tokens(game, "ghouls"), coins(game)) == ({"a1": 4, "a2": 1}, 5)


def test_declined_ghouls_go_before_the_pick_and_leave_when_the_next_race_declines():
    game = at(side(old={"ghouls": {"a1": 3}}))
    assert_refused(game, "pick 1", "ghouls")
    assert targets(game.play("conquer a2; end"), "pick") == {"1"}
    game = at(side("hill humans", c5=3, old={"ghouls": {"a1": 1}})).play("end; decline")
    assert (tokens(game, "ghouls"), coins(game)) == ({}, 1)


def test_declined_ghouls_may_attack_their_own_side():
    game = at(side("hill humans", a2=2, c5=1, old={"ghouls": {"a1": 5}})).play("conquer a2; end")
    assert (tokens(game, "humans"), hand(game)) == ({"c5": 1}, 1)


def test_declined_ghouls_retreat():
    game = at(side("stout ratmen", a1=6), side("hill humans", c5=1, old={"ghouls": {"a2": 3, "a4": 1}}))
    game.play("conquer a2; end")
    assert (game.to_move, hand(game, "south"), targets(game, "deploy")) == ("south", 2, {"a4"})


def test_declined_ghouls_with_no_region_enter_again_while_they_have_tokens():
    game = at(side("stout ratmen", a1=6), side(old={"ghouls": {"a2": 3}})).play("conquer a2; end")
    assert tokens(game.play("conquer a4"), "ghouls") == {"a4": 2}
    game = at(side("stout ratmen", a1=4), side(old={"ghouls": {"a2": 1}})).play("conquer a2")
    assert seat(game, "south")["declined"] == {}


def test_giants_pay_less_beside_their_own_mountain():
    game = at(side("stout giants", b1=8, b4=1, old={"orcs": {"c3": 1}}))
    assert [price(game, field) for field in ("a1", "b2", "c4", "a4")] == [1, 2, 3, 2]


def test_halflings_enter_anywhere_and_dig_two_holes():
    game = picked("stout halflings", rounds=3).play("conquer b4")
    assert_refused(game, "conquer c1", "C2")
    finish(game.play("conquer a4; conquer a3"), "deploy b4 7")
    assert (markers(game), coins(game)) == ({"a4": ["hole"], "b4": ["hole"]}, 8)
    assert_refused(game.play("pick 1"), "conquer a4", "halflings")
    assert "a3" in targets(game)
    finish(game)
    assert markers(game.play("decline")) == {}
    assert markers(game.undo().play("abandon a4; conquer a4")) == {"b4": ["hole"]}


def test_orcs_are_paid_for_occupied_regions_of_this_turn_only():
    game = at(side("stout orcs", a2=9), side("hill humans", c5=1, old={"elves": {"a3": 1}}))
    game.play("conquer a1; conquer b2; conquer a3; end")
    assert coins(game) == 4 + 2
    assert coins(finish(game.play("end"))) == 6 + 4


@pytest.mark.parametrize(
    ("fields", "total"), [("a1 b2", 13), ("b2 b3", 14), ("b2 b3 a3", 14), ("b2 b3 a3 a4", 15)]
)
def test_skeletons_gain_one_for_two_occupied_regions(fields, total):
    game = at(side("stout skeletons", a2=13), side("hill humans", a3=1, a4=1))
    finish(game.play([f"conquer {field}" for field in fields.split()]))
    assert sum(tokens(game, "skeletons").values()) == total


def test_skeletons_that_are_corrected_back_to_conquering_recruit_only_for_new_conquests():
    game = at(side("stout skeletons", a2=13), side("hill humans", a3=1, a4=1))
    spare = hand(game.play("conquer b2; conquer b3; redeploy"))
    assert hand(game.play("correct phase = conquer").play("redeploy")) == spare
    finish(game.play("correct phase = conquer").play("conquer a3; conquer a4"))
    assert sum(tokens(game, "skeletons").values()) == 15


def test_skeletons_cannot_skip_their_recruits_and_stop_when_the_box_is_empty():
    assert_refused(at(side("hill skeletons", a2=7)).play("conquer b2; conquer b3"), "end", "R1")
    game = finish(at(side("hill skeletons", a2=20)).play("conquer b2; conquer b3"))
    assert tokens(game, "skeletons") == {"a2": 18, "b2": 1, "b3": 1}


def test_sorcerers_enchant_once_a_turn_for_each_opponent():
    game = at(side("stout sorcerers", a2=1), side("hill humans", a1=1, b2=1), side("swamp orcs", a3=1))
    game.play("enchant a1")
    assert_refused(game, "enchant b2", "sorcerers")
    game.play("enchant a3; end")
    assert (tokens(game, "sorcerers"), coins(game)) == ({"a1": 1, "a2": 1, "a3": 1}, 3)
    assert (tokens(game, "humans"), hand(game, "south"), hand(game, "east")) == ({"b2": 1}, 0, 0)


def test_sorcerers_need_a_lone_active_neighbour():
    game = at(side("stout sorcerers", a2=1), side("hill humans", a1=2, c5=1, old={"orcs": {"a3": 1}}))
    for field in ("a1", "a2", "a3", "b2"):
        assert_refused(game, f"enchant {field}", "sorcerers")
    assert_refused(game, "enchant c5", "C2")
    assert_refused(at(side("stout sorcerers", hand=5), side("hill humans", a1=1)), "enchant a1", "sorcerers")
    assert_refused(at(side("stout ratmen", a2=1), side("hill humans", a1=1)), "enchant a1", "sorcerers")


def test_an_enchanted_elf_is_lost():
    game = at(side("stout sorcerers", a2=1), side("hill elves", a1=1, c5=1)).play("enchant a1")
    assert (tokens(game, "elves"), hand(game, "south")) == ({"c5": 1}, 0)


@pytest.mark.parametrize(
    ("pair", "marker", "rule"),
    [
        ("bivouacking humans", "camp", "bivouacking"),
        ("heroic humans", "hero", "heroic"),
        ("dragon_master humans", "dragon", "dragon_master"),
        ("hill halflings", "hole", "halflings"),
    ],
)
def test_what_keeps_sorcerers_out(pair, marker, rule):
    assert_refused(at(side("stout sorcerers", a2=1), side(pair, a1=(1, marker))), "enchant a1", rule)


def test_mountains_lairs_and_fortresses_do_not_keep_sorcerers_out():
    game = at(side("stout sorcerers", a1=1), side("fortified trolls", b1=(1, "fortress"))).play("enchant b1")
    assert (tokens(game, "sorcerers"), markers(game)) == ({"a1": 1, "b1": 1}, {})


def test_flying_sorcerers_enchant_on_any_land():
    game = at(side("flying sorcerers", a1=1), side("seafaring humans", c5=1, c2=1))
    assert targets(game, "enchant") == {"c5"}


def test_sorcerers_stop_when_the_box_is_empty():
    assert targets(at(side("stout sorcerers", a2=17), side("hill humans", a1=1)), "enchant") == {"a1"}
    assert_refused(at(side("stout sorcerers", a2=18), side("hill humans", a1=1)), "enchant a1", "sorcerers")


def test_tritons_pay_less_beside_a_sea_or_a_lake():
    game = at(side("stout tritons", a3=8, b3=1))
    assert [price(game, field) for field in ("a4", "b2", "c3", "a2")] == [1, 2, 2, 2]


def test_trolls_have_lairs_in_decline_too():
    assert price(at(side("stout ratmen", a1=9), side("hill trolls", a2=2)), "a2") == 5
    game = at(side("stout ratmen", a1=9), side(old={"trolls": {"b1": 1}}))
    assert price(game, "b1") == 5
