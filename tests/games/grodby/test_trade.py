import tomllib
from collections import Counter
from functools import cache
from itertools import pairwise, permutations, product

import pytest

from grodby_nb.core.data_files import DATA
from grodby_nb.games.grodby.rules import trading
from tests.helpers import CARDS, PASS_TURN, assert_refused, game_at, holding, legal, pile, player, texts

NOTHING = {"blue": 0, "red": 0, "green": 0}
STATED_PRICES = [
    (10, "buy event", {"blue": 2, "red": 4}),
    (10, "buy combat", {"green": 2, "red": 4}),
    (2, "buy combat green+red", {"green": 1, "red": 1}),
    (2, "buy combat blue", {"blue": 1}),
]


def shipped(folder):
    return tomllib.loads((DATA / folder / "grodby.toml").read_text(encoding="utf-8"))


def rich_alien(**options):
    return game_at("trade", to_move="grisefarmen", points={"blue": 100}, **options)


def test_t1_each_field_owned_when_trade_begins_pays_a_point_of_its_colour():
    game = game_at("attack", gustav=holding("house n1 n2 s2", "attack attack", A=("n2", 1)))
    assert game.play("attack A n3; attack A s3; end").position()["points"] == {
        "blue": 2,
        "red": 3,
        "green": 1,
    }


def test_t1_the_shipped_board_has_blue_bases_and_four_forests():
    nodes = shipped("boards")["fields"].values()
    assert [node["kind"] for node in nodes if "home" in node] == ["blue"] * 4
    assert sum(node["kind"] == "green" for node in nodes) == 4


def test_t2_event_cards_go_to_the_hand_and_combat_cards_to_the_reserve_and_stay():
    game = game_at("trade", points={"blue": 1, "red": 2, "green": 1})
    game.play(["buy event = truce; buy combat = 3; end; end", PASS_TURN])
    assert (player(game, "gustav")["hand"], player(game, "gustav")["reserve"]) == (["truce"], [3])


def test_t2_the_others_do_not_see_the_draw():
    game = rich_alien().play("buy event = truce; buy combat = 3")
    assert texts(game.view("gustav").history) == ["buy event = ?", "buy combat = ?"]


@pytest.mark.parametrize("phase", ["attack", "move"])
def test_t2_cards_are_bought_only_in_the_trade_phase(phase):
    assert_refused(game_at(phase, gustav=holding("house n1")), "buy event", "T2")


def test_t3_points_are_not_saved():
    game = game_at("trade", gustav=holding("house n1 n2")).play(["end; end", PASS_TURN, "end"])
    assert game.position()["points"] == {"blue": 1, "red": 1, "green": 1}


@pytest.mark.parametrize(("step", "action", "price"), STATED_PRICES)
def test_t4_the_shipped_prices_are_the_stated_ones(step, action, price):
    def trade(points):
        return game_at("trade", prices=None, points=points, gustav=holding("house", price_step=step))

    assert trade(price).play(action).position()["points"] == NOTHING
    for colour in price:
        assert_refused(trade(dict.fromkeys(NOTHING, 9) | {colour: price[colour] - 1}), action, "T4")


def test_t4_of_two_prices_that_can_both_be_paid_one_must_be_named():
    game = game_at("trade", gustav=holding("house n1 n2", price_step=2))
    assert legal(game) == {"buy event", "buy combat blue", "buy combat green+red", "end"}
    assert "'buy combat green+red' or 'buy combat blue'" in assert_refused(game, "buy combat", "T4")
    assert game.play("buy combat blue").position()["points"] == {"blue": 0, "red": 1, "green": 1}
    assert game.play("buy combat").position()["points"] == NOTHING


def test_t4_the_wrong_colours_are_refused_with_the_right_ones():
    game = game_at("trade", gustav=holding("house n1 n2"))
    assert "You can pay with 1 red and 1 green." in assert_refused(game, "buy combat blue", "T4")
    assert game.play("buy combat red + green").position()["points"] == NOTHING | {"blue": 1}


@pytest.mark.parametrize("kind", ["event", "combat"])
def test_t5_whoever_could_pay_at_one_step_can_pay_at_the_next(kind):
    rows = [shipped("prices")["human"][str(step)][kind] for step in range(10, 0, -1)]
    for dearer, cheaper in pairwise(row if isinstance(row, list) else [row] for row in rows):
        for price in dearer:
            assert any(Counter(way) <= Counter(price) for way in cheaper)


@pytest.mark.parametrize("kind", ["event", "combat"])
@pytest.mark.parametrize("colour", NOTHING)
def test_t6_an_alien_pays_one_point_of_any_colour(kind, colour):
    game = game_at("trade", to_move="grisefarmen", prices=None, points={colour: 1}).play(f"buy {kind}")
    assert game.position()["points"] == NOTHING
    assert_refused(game, f"buy {kind}", "T6")


def test_t6_an_alien_who_names_a_colour_pays_in_it():
    game = game_at("trade", to_move="grisefarmen", points={"blue": 1, "red": 1}).play("buy combat red")
    assert game.position()["points"] == NOTHING | {"blue": 1}
    assert_refused(game, "buy combat red", "T6")
    assert game.play("buy event blue").position()["points"] == NOTHING


def test_t6_a_doubled_price_can_be_paid_in_two_colours():
    def trade():
        gustav = holding("house", effect="double_price")
        return game_at(
            "trade", to_move="grisefarmen", gustav=gustav, points={"blue": 1, "red": 2, "green": 1}
        )

    assert trade().play("buy event; buy event").position()["points"] == NOTHING
    assert trade().play("buy event blue+green; buy event red").position()["points"] == NOTHING
    for colours in ("blue", "blue+green+red"):
        assert_refused(trade(), f"buy event {colours}", "T6")


def test_t7_the_shipped_piles_hold_every_card_and_the_rulebooks_strengths():
    cards = shipped("cards")
    assert {card for card, count in cards["combat"].items() if count} == {"1", "2", "3", "8"}
    assert {card for card, count in cards["event"].items() if count} == set(CARDS["event"])


@pytest.mark.parametrize("kind", ["event", "combat"])
def test_t7_a_pile_is_drawn_to_its_end_and_then_gets_a_fresh_set(kind):
    game = rich_alien()
    size = sum(CARDS[kind].values())
    drawn = [action.outcome for action in game.play([f"buy {kind}"] * 2 * size).history]
    assert Counter(drawn[:size]) == Counter(drawn[size:]) == CARDS[kind]


def test_t7_spent_attack_cards_are_set_aside():
    game = game_at("attack", gustav=holding("house", "attack", A=("house", 1)))
    before = pile(game, "event")
    assert pile(game.play("attack A n1"), "event") == before
    assert game.position()["spent"]["attack"] == 1


def test_t7_a_stated_draw_is_taken_whatever_the_pile_holds():
    game = rich_alien(cards=CARDS | {"event": {"attack": 1}})
    game.play(["buy combat = 3"] * 5 + ["buy event = truce"])
    assert (player(game, "grisefarmen")["reserve"], player(game, "grisefarmen")["hand"]) == (
        [3] * 5,
        ["truce"],
    )
    assert_refused(game, "buy combat = 4", "notation")


def test_the_most_cards_are_those_that_buying_one_by_one_reaches_whatever_the_order_of_the_ways():
    @cache
    def one_by_one(points, ways):
        payable = [left for way in ways if min(left := trading.pay(points, way)) >= 0]
        return max((1 + one_by_one(left, ways) for left in payable), default=0)

    assert trading.most_cards((2, 2, 0), ((1, 1, 0), (1, 0, 0), (0, 1, 0))) == 4
    for ways in permutations([(1, 1, 0), (0, 2, 1), (2, 0, 0), (0, 1, 0)], 3):
        for points in product(range(6), range(6), range(3)):
            assert trading.most_cards(points, ways) == one_by_one(points, ways)
