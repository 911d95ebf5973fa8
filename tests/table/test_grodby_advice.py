"""What the table tells and asks in Grødby's rarer positions."""

import pytest

import grodby_nb as gb
from tests.helpers import (
    ATTACKER_WINS,
    CARDS,
    FOUR,
    HOMES,
    PASS_TURN,
    PRICES,
    game_at,
    holding,
    new_game,
    owner,
)
from tests.table.visitor import Visitor


def seated(game):
    return Visitor(gb.Table, game, bots=dict.fromkeys(game.players[1:], "greedy"))


def homeless(army_at="s4", fields="factory s4"):
    """Gustav has lost his home, so if he takes the farm, Stella alone holds hers."""
    return game_at(
        "attack",
        FOUR,
        gustav=holding(fields, "attack attack", A=(army_at, 1)),
        grisefarmen=holding("farm house n4", A=("n4", 3, 3)),
        syrefabrikken=holding(""),
    )


def test_a_base_that_gives_another_the_game_is_asked_about_and_never_advised():
    game = homeless("factory")
    assert str(gb.bot("greedy", 1).choose(game.view())) != "attack A farm"
    visitor = seated(game).click("farm")
    assert (visitor.played, "it goes to Stella" in visitor.text) == ([], True)


def test_a_march_does_not_go_on_to_such_a_base():
    assert "attack A farm" not in seated(homeless()).click("farm", "farm").played


def test_the_way_to_a_lost_home_is_not_called_the_way_to_an_enemy_base():
    assert "your own home base" in seated(homeless()).press("Hint").text


@pytest.mark.parametrize("teams", [False, True])
def test_a_player_who_loses_their_home_but_plays_on_is_told_to_take_it_back_unless_in_a_team(teams):
    ours, theirs = holding("house factory"), holding("farm n4 n3 n2 n1", "attack", A=("n1", 3))
    seats = {"gustav": ours, "grisefarmen": theirs, "syrefabrikken": holding("")}
    game = game_at("attack", FOUR, "grisefarmen", teams=teams, **seats)
    game.play(["attack A house", ATTACKER_WINS, PASS_TURN, PASS_TURN])
    assert ("Gustav can only win by taking house back" in seated(game).text_of(".gb-recap")) != teams


def test_someone_who_is_out_is_not_said_to_be_spared():
    game = game_at("move", FOUR, "grisefarmen", gustav=holding("")).play("end")
    visitor = Visitor(gb.Table, game, bots=dict.fromkeys(["grisefarmen", "syrefabrikken"], "greedy"))
    assert visitor.text_of(".gb-recap") == "Grisefarmen took nothing from Stella."


def test_a_home_that_was_won_back_is_no_news():
    theirs = holding("farm n4 n3 n2 n1 s1", "attack", A=("s1", 3))
    hers = holding("villa factory s4 s3 s2", "attack attack", A=("s2", 3))
    game = game_at("attack", FOUR, "grisefarmen", stella=hers, grisefarmen=theirs, syrefabrikken=holding(""))
    game.play(
        ["attack A villa", ATTACKER_WINS, PASS_TURN, "attack A s1; attack A villa", ATTACKER_WINS, PASS_TURN]
    )
    assert seated(game).text_of(".gb-recap") == "Grisefarmen and Stella took nothing from you."


def test_a_second_base_can_be_a_weak_point():
    game = game_at("attack", FOUR, gustav=holding("house factory s4", A=("s4", 1)), syrefabrikken=holding(""))
    assert game.supply("gustav").weak_points == {"factory": {"A"}}


@pytest.mark.parametrize("played", ["", "; end", "; end; end"])
def test_the_prices_are_those_of_the_next_trade(played):
    game = game_at("attack", gustav=holding("house n4 s3", "half_price", price_step=1))
    assert ("✓ 6 cards" in seated(game.play(f"event half_price{played}")).text_of(".gb-prices")) == (
        not played
    )


def test_a_full_hand_limits_an_enemys_reach():
    theirs = holding("farm n4 n3", "attack " * 6, A=("farm", 1))
    visitor = seated(game_at("trade", to_move="grisefarmen", grisefarmen=theirs, fair_start=True))
    assert "up to 7 attacks" in visitor.press("Map").fill("Enemy reach", True).text


def test_the_log_does_not_pass_part_of_a_row_off_as_all_of_it():
    game = game_at("trade", to_move="grisefarmen", points={"blue": 60}).play(["buy combat"] * 55)
    assert seated(game).text_of(".gb-log").endswith("×44+")


@pytest.mark.parametrize(("cards", "is_asked"), [((1, 1, 1), True), ((3, 3), False)])
def test_a_fight_is_asked_about_if_the_number_of_cards_shows_that_it_is_lost(cards, is_asked):
    ours, theirs = holding("house n1 n2", A=("n2", 2)), holding("farm n4 s3 s2", "attack", A=("s2", *cards))
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs).play("attack A n2")
    visitor = seated(game)
    assert ("Retreat" in visitor.text_of(".gb-main")) == is_asked
    assert ("the attacker has at least 3" in visitor.press("Fight").text) == is_asked
    assert ("fight" in visitor.played) != is_asked


def test_a_retreat_that_cuts_the_army_off_is_asked_about():
    ours, theirs = holding("house n1 n2 n3", A=("n2", 1)), holding("farm n4 s3 s2", "attack", A=("s2", 3))
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs).play("attack A n2")
    visitor = seated(game).click("n3")
    assert "no path to your base" in visitor.text
    assert visitor.click("n1").played[1:] == ["retreat n1"]


@pytest.mark.parametrize(("rule", "is_told"), [({}, True), ({"failed_base_attack": "stays"}, False)])
def test_the_risk_of_a_throw_for_a_base_is_told_beforehand(rule, is_told):
    def table(at):
        return seated(
            game_at("attack", gustav=holding("house n1 n2 n3 n4", "attack attack", A=(at, 3)), **rule)
        )

    told = table("n4").text_of(".gb-hint"), table("n4").press("Hint").text_of(".gb-answer")
    told += (table("n3").click("farm").text_of(".gb-preview"),)
    assert ["is beaten" in text for text in told] == [is_told] * 3


def test_a_base_that_nobody_holds_has_no_throw_to_tell_of():
    ours = holding("house n1 s1 s2 s3 s4", "attack", A=("s4", 3))
    assert "throw" not in seated(game_at("attack", FOUR, gustav=ours, syrefabrikken=holding(""))).text_of(
        ".gb-hint"
    )


def test_a_buyer_is_told_how_many_cards_the_hand_has_room_for():
    game = game_at("trade", gustav=holding("house n4 s3", "attack " * 6, price_step=1), fair_start=True)
    assert "Your hand holds at most 7 cards" in seated(game).text


def test_nobody_is_asked_to_buy_events_into_a_hand_that_is_full_of_attacks():
    game = game_at("trade", gustav=holding("house", "attack " * 7, price_step=1), fair_start=True)
    assert seated(game).press("Go on to move").played == ["end"]


def test_several_cards_are_paid_in_the_colour_that_buys_nothing_else():
    prices = PRICES | {"human": {"1": {"event": [{"blue": 1}, {"red": 1}], "combat": {"blue": 1}}}}
    game = game_at("trade", points={"blue": 5, "red": 5}, prices=prices)
    seated(game).press("Buy 5 event cards")
    assert game.position()["points"] == {"blue": 5, "red": 0, "green": 0}


def test_half_price_is_not_said_to_double_the_points_under_double_price():
    game = game_at("attack", gustav=holding("house", "half_price"), grisefarmen={"effect": "double_price"})
    assert seated(game).text_of(".gb-hint").startswith("Half price: It cancels")


def test_a_player_with_a_reserve_is_not_told_to_buy_an_army():
    game = game_at("attack", gustav=holding("house", "attack", reserve=[3]))
    assert "Raise one from your reserve" in seated(game).text


def test_someone_who_is_out_is_told_so_while_the_computer_plays_on():
    game = game_at("attack", FOUR, "grisefarmen", gustav=holding(""))
    assert "Gustav has no base left and is out." in seated(game).text_of(".gb-prompt")


def test_a_hand_full_of_attacks_is_offered_and_advised_combat_cards():
    gustav = holding("house n1 n2", "attack " * 7, A=("n1", 3), price_step=2)
    visitor = seated(game_at("trade", gustav=gustav, points={"blue": 9}, fair_start=True))
    assert "Buy 9 combat cards" in visitor.buttons
    assert not any(" event cards" in label or " event + " in label for label in visitor.buttons)
    assert visitor.press("Hint", "Do it").played[-1].startswith("buy combat")


def test_many_mixes_are_thinned_in_growing_steps():
    gustav = holding("house", A=("house", 1), price_step=2)
    visitor = seated(game_at("trade", gustav=gustav, points={"blue": 25}))
    combats = [label.split("+ ")[1] for label in visitor.buttons if " event + " in label]
    assert combats == ["2 combat", "6 combat", "14 combat"]


def test_a_defender_is_told_what_a_fight_showed_and_which_armies_hang_on_the_field():
    ours = holding("house n1 n2 n3 s2", A=("n2", 1), B=("n3", 2), C=("s2", 1))
    theirs = holding("farm n4 s4 s3", "attack attack", A=("s3", 3, 3))
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs)
    visitor = seated(game.play("attack A s2; fight; attack A n2"))
    assert "You have strength 1, and the attacker has 6." in visitor.text_of(".gb-hint")
    assert "army B will be cut off" in visitor.text_of(".gb-hint")
    assert "You have strength 1 against 6." in visitor.press("Hint").text


def test_the_line_after_the_computers_turn_tells_of_a_base_that_held():
    theirs = holding("farm n4 n3 n2 n1", "attack", A=("n1", 3))
    game = game_at("attack", to_move="grisefarmen", grisefarmen=theirs)
    game.play("attack A house; throw rock; throw paper; end; end; end")
    assert "was attacked, and held." in seated(game).text_of(".gb-recap")


@pytest.mark.parametrize("card", [2, "?"])
def test_saved_cards_join_the_only_army_by_themselves(card):
    ours = holding("house n1 n2 n3", A=("n3", 3, card), B=("house", 1))
    theirs = holding("farm n4 s3 s2", "attack", A=("s2", 3))
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs)
    game.play("attack A n2; throw rock")
    played = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"}).press("Paper").wait().played
    assert sorted(played[3:5]) == sorted(["assign B 3", f"assign B {card}"])


def test_someone_who_is_out_is_shown_the_price_track_but_no_prices():
    visitor = seated(game_at("attack", FOUR, "grisefarmen", gustav=holding("")))
    assert "Step 3" in visitor.text_of(".gb-prices")
    assert "short" not in visitor.text_of(".gb-prices").lower()


@pytest.mark.parametrize(
    ("teams", "holder", "hint", "goal"),
    [
        (False, "stella", "Taking farm would end the game, and Stella would win.", "The last player who"),
        (True, "grisefarmen", "farm is an enemy base.", "A team wins when"),
    ],
)
def test_only_a_team_can_win_without_the_lost_home(teams, holder, hint, goal):
    gustav, thief = holding("factory s4 n4 n3", "attack", A=("factory", 3)), holding(f"{HOMES[holder]} house")
    seats = {"gustav": gustav, holder: thief, "syrefabrikken": holding("")}
    visitor = seated(game_at("attack", FOUR, teams=teams, **seats))
    assert hint in visitor.press("Hint").text
    assert goal in visitor.press("Rules").text


def test_the_rules_page_tells_how_this_game_differs():
    def page(game):
        return Visitor(gb.Table, game, {"grisefarmen": "greedy"}).press("Rules").text

    usual, own = page(gb.new_game()), page(new_game(failed_base_attack="stays"))
    for difference in "House rules An army that loses the throw for a base survives", "not the usual ones":
        assert (difference in usual, difference in own) == (False, True)


def test_hints_name_only_this_sets_strengths_and_prices():
    cards = CARDS | {"combat": {"1": 4, "2": 3}}
    ours, theirs = holding("house n1 n2", A=("n2", 1)), holding("farm n4 n3", "attack", A=("n3", 2))
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs, cards=cards)
    assert "1 or 2" in seated(game.play("attack A n2")).text
    prices = PRICES | {"human": {"1": {"event": {"red": 2}, "combat": {"green": 1}}}}
    game = new_game(cards=CARDS | {"markers": 5}, prices=prices).play("place n1; place n2")
    assert "An event card costs 2 red" in seated(game).text
    assert "an army or an event card" in seated(game.play("place n3")).text


def test_a_hints_odds_name_the_enemys_double_defence():
    ours = holding("house n1 n2 s1 s2", "attack", A=("n2", 3, 3, 3))
    theirs = holding("farm n4 n3", A=("n3", 1), effect="double_defence")
    visitor = seated(game_at("attack", gustav=ours, grisefarmen=theirs)).press("Hint")
    assert "their cards count double. You have strength 9 against 1 card" in visitor.text


def test_the_danish_line_does_not_say_that_the_computer_took_a_field_that_became_free():
    ours, theirs = holding("house n1 n2 n3", A=("n3", 1)), holding("farm n4 s3 s2", "attack", A=("s2", 3))
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs)
    game.play(["attack A n2", ATTACKER_WINS, PASS_TURN]).language = "da"
    assert owner(game, "n3") is None
    assert seated(game).text_of(".gb-recap") == "Grisefarmen kostede dig n2, n3 og hær A."


@pytest.mark.parametrize(
    ("language", "ways"), [("en", "1 red and 1 green, or 1 blue"), ("da", "1 rødt og 1 grønt, eller 1 blåt")]
)
def test_two_ways_to_pay_cannot_be_read_as_one(language, ways):
    game = game_at("trade", gustav=holding("house", price_step=2), points={"red": 1})
    assert ways in str(game.why_not("buy combat", language))


def test_a_preview_counts_a_last_point_in_the_singular():
    ours = holding("house n1 n2 n3", "attack", A=("n3", 1))
    visitor = seated(game_at("attack", gustav=ours, grisefarmen=holding("farm n4")))
    assert "(2 → 1 point)." in visitor.on_field("point", "n4").text_of(".gb-preview")


def test_several_armies_that_would_be_cut_off_are_named_in_the_plural():
    theirs = holding("farm n4 n3 n2 n1", A=("n2", 3, 3), B=("n1", 3, 3))
    for fields, told in (
        ("house villa s1 s2 s3", "armies A and B of Grisefarmen, and a"),
        ("house villa s1 s2", "cut off armies A and B"),
    ):
        ours = holding(fields, "attack attack", A=(fields[-2:], 1))
        assert told in seated(game_at("attack", gustav=ours, grisefarmen=theirs)).press("Hint").text
    ours, theirs = (
        holding("house n1 n2 n3", A=("n1", 1), B=("n2", 1), C=("n3", 1)),
        holding("farm s1", "attack", A=("s1", 1)),
    )
    game = game_at("attack", to_move="grisefarmen", gustav=ours, grisefarmen=theirs).play("attack A n1")
    assert "armies B and C will be cut off" in seated(game).text_of(".gb-hint")
