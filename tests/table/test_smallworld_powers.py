"""The races and powers that change what a turn offers, as a player at the table meets them."""

import pytest

import grodby_nb as gb
from tests.games.smallworld.test_presenter import seen
from tests.games.smallworld.worlds import at, hand, picked, side
from tests.table.visitor import Visitor


def seated(game):
    return Visitor(gb.Table, game, bots={"south": "greedy"})


def with_only_a_power(pair):
    """North's tokens can take nothing, even with the die."""
    game = at(side(pair, a1=2), side("hill orcs", a2=1 if "sorcerers" in pair else 4, b1=4))
    return game.play("correct north.hand = 0") if "sorcerers" in pair else game


@pytest.mark.parametrize(
    ("pair", "verb"), [("merchant sorcerers", "enchant"), ("dragon_master elves", "dragon")]
)
def test_a_power_is_picked_up_when_nothing_else_can_conquer(pair, verb):
    visitor = seated(with_only_a_power(pair))
    assert "cannot conquer" not in visitor.text_of(".gb-prompt")
    assert not any(label.startswith("Spread my tokens for me") for label in visitor.buttons)
    assert "You can still use your power" in visitor.press("Stop conquering").text
    assert f"{verb} a2" in visitor.click("a1", "a2").played


@pytest.mark.parametrize(("tokens", "phase"), [(3, "Redeploy"), (4, "Conquer")])
def test_the_phase_bar_moves_on_when_nothing_more_can_be_conquered(tokens, phase):
    game = at(side("merchant elves", a2=tokens)).play("conquer a1")
    assert seated(game).text_of(".gb-phase.gb-here") == phase


def test_a_new_stout_race_is_not_given_up_unasked():
    visitor = seated(picked("stout halflings")).press("Score, then")
    assert (visitor.played[1:], "still have tokens enough" in visitor.text) == ([], True)


def test_berserks_roll_before_each_step_of_a_march():
    visitor = seated(at(side("berserk ratmen", a1=9))).click("a4", "a4")
    assert [text.split(" = ")[0] for text in visitor.played[:6]] == [
        *("berserk", "conquer a2", "berserk", "conquer a3", "berserk", "conquer a4")
    ]


def test_taking_ones_own_region_is_asked_about():
    visitor = seated(at(side("hill humans", a1=5, old={"elves": {"a2": 1}}))).click("a2")
    assert (visitor.played, "a2 is already yours: your Elves" in visitor.text) == ([], True)


def test_amazons_are_told_of_the_first_conquest_that_they_cannot_keep():
    visitor = seated(at(side("hill amazons", a1=7))).click("a2", "a3", "a4")
    assert (visitor.played, "give up a region" in visitor.text) == (["conquer a2", "conquer a3"], True)


@pytest.mark.parametrize(("pair", "is_told"), [("hill elves", 1), ("hill halflings", 0), ("flying elves", 0)])
def test_only_a_race_that_must_is_told_to_come_in_at_the_edge(pair, is_told):
    assert seated(picked(pair)).text.count("comes in at the edge") == is_told


@pytest.mark.parametrize(("power", "left"), [("bivouacking", 4), ("heroic", 1)])
def test_camps_and_heroes_are_counted_down(power, left):
    game = at(side(f"{power} elves", a1=1, a2=1, a3=1)).play("redeploy")
    assert f"({left} left)" in seated(game).click("a1").text_of(".gb-prompt")


def test_amazons_are_promised_no_coin_for_a_region_that_they_cannot_keep():
    visitor = seated(at(side("hill amazons", a1=7)).play("conquer a2; conquer a3")).press("Hint")
    told = visitor.text_of(".gb-answer"), visitor.on_field("point", "a4").text_of(".gb-preview")
    assert [("give up a region" in text, "to 5" in text or "score 5" in text) for text in told] == [
        (True, False)
    ] * 2


def test_the_last_round_points_to_no_next_turn():
    game = at(side("hill elves", a1=4), side("diplomat orcs", a4=1), round=10)
    assert "next" not in seated(game).press("What can I do").text_of(".gb-answer")
    presenter, view = seen(game.play("decline; redeploy"), "south")
    assert "Nobody plays after you" in presenter.coach.tip(view, gb.Action("peace", ("north",))).reason


def test_advice_to_decline_tells_what_becomes_of_both_races():
    presenter, view = seen(at(side("hill ghouls", a1=1, old={"orcs": {"c1": 1}})), "north")
    reason = presenter.coach.tip(view, gb.Action("decline")).reason
    assert ("go on conquering" in reason, "Orcs of north leave the map" in reason) == (True, True)
    first = presenter.coach.contrast(view.state, gb.Action("end"), gb.Action("decline"))[0]
    assert "go on conquering" in view.say(first)


def test_nobody_is_said_to_score_after_their_last_turn():
    game = at(side("hill elves", a1=1), side("stout orcs", a2=6), round=10).play("end")
    presenter, view = seen(game, "south")
    words = presenter.map_analysis.preview(view, gb.Action("conquer", ("a1",))).drawing.words
    assert [line.split()[0] for line in words if "would score" in line] == ["south"]
    assert "Score as it stands" not in seated(game).text


def test_tokens_that_the_next_turn_takes_up_are_not_counted_as_lost():
    game = at(side("hill elves", a1=1), side("stout orcs", a4=6)).play("end")
    assert game.to_frame().set_index("seat").tokens["south"] == 6


def test_the_log_cites_the_rule_that_was_used():
    game = picked("stout ratmen", rules="simple").play("conquer a1; redeploy; deploy a1 11; decline")
    cited = {event.kind: event.rule for moment in game.here.backwards() for event in moment.events}
    assert (cited["conquered"], cited["declined"]) == ("X1", "stout")


@pytest.mark.parametrize(
    ("north", "told"),
    [
        (side("hill amazons", a1=7), "give up a region"),
        (side("hill humans", a1=10, old={"elves": {"a2": 1}}), "a2 is already yours"),
        (side("berserk ratmen", a1=6), "at most 6 tokens"),
    ],
)
def test_a_march_tells_what_its_steps_would(north, told):
    preview = seated(at(north)).click("a4").text_of(".gb-preview")
    assert (told in preview, "conquer no more" in preview) == (True, False)


def test_a_dragon_that_can_reach_only_ones_own_regions_is_not_urged():
    game = at(side("dragon_master elves", a1=2, old={"orcs": {"a2": 1, "b1": 1}}), side("hill humans", c5=3))
    assert "end" in seated(game).press("Spread my tokens for me").played


def test_the_hand_counts_the_tokens_of_the_race_that_acts():
    game = at(side("hill orcs", b4=1, old={"ghouls": {"a1": 4}}))
    assert seated(game).text_of(".gb-sw-hand") == "Ghouls: 3 in hand"


def test_nobody_is_told_of_no_loss_before_they_own_anything():
    visitor = seated(gb.new_game("smallworld", ["north", "south"], seed=1, first="south")).wait()
    assert visitor.played[-1].startswith("end")
    assert not visitor.text_of(".gb-recap")


@pytest.mark.parametrize(("presses", "verb"), [([], "conquer"), (["Send the dragon"], "dragon")])
def test_a_drag_at_a_real_table_uses_what_is_chosen(presses, verb):
    visitor = Visitor(gb.Table, at(side("dragon_master ratmen", 5, a1=1, b1=1)), real_table=True)
    assert visitor.press(*presses).drag("a1", "a2").played == [f"{verb} a2"]


def test_a_roll_that_is_asked_about_keeps_its_preview():
    visitor = seated(at(side("hill ratmen", 1, a1=1), side("swamp orcs", c5=1))).click("a2")
    assert (visitor.played, "a2" in visitor.text_of(".gb-preview")) == ([], True)


def test_a_race_that_has_a_way_to_conquer_is_not_told_that_its_turn_has_none():
    game = at(side("hill elves", a1=1, c1=1))
    assert seated(game).text_of(".gb-status") == "North: the Elves cannot conquer now"
    assert game.why_not("abandon c1; roll a2") is None


def test_a_berserks_march_does_not_promise_a_roll_that_is_already_counted():
    game = at(side("berserk ratmen", a1=9)).play("berserk = 1")
    assert "It costs at most 3 tokens: a2 and a3." in seated(game).click("a3").text_of(".gb-preview")
    assert hand(game.play("conquer a2; berserk = 0; conquer a3")) == 8 - 3
