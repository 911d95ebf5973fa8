"""Our house rule, and the edition of the cards that came with it."""

from collections import Counter

import numpy as np
import pytest

import grodby_nb as gb
from tests.helpers import FOUR, TWO, game_at, holding, pile, player
from tests.table.visitor import Visitor


def hands(game):
    return {seat: player(game, seat)["hand"] for seat in game.players}


def shopping(hand, **options):
    return game_at("trade", to_move="grisefarmen", grisefarmen=holding("farm n4 n3", hand), **options)


@pytest.mark.parametrize(
    ("players", "first", "counts"),
    [
        (TWO, "gustav", [4, 2]),
        (TWO, "grisefarmen", [4, 1]),
        (FOUR, "stella", [4, 2, 4, 2]),
        ([*TWO, "stella"], "gustav", [4, 2, 4]),
        ([*TWO, "syrefabrikken"], "gustav", [6, 2, 2]),
    ],
)
def test_s11_attack_cards_are_dealt_from_the_pile(players, first, counts):
    game, plain = (gb.new_game(players=players, first=first, fair_start=on) for on in (True, False))
    assert list(hands(game).values()) == [["attack"] * count for count in counts]
    assert pile(plain, "event") - pile(game, "event") == {"attack": sum(counts)}
    assert not any(hands(gb.new_game(players=players)).values())


def test_s11_a_position_and_a_record_are_not_dealt_to_again(tmp_path):
    game = gb.new_game(first="gustav", fair_start=True).play("place torvet")
    game.save(tmp_path / "game.json")
    for again in (gb.new_game(position=game.position(), fair_start=True), gb.load(tmp_path / "game.json")):
        assert again.position() == game.position()
        assert again.match.rules.options()["fair_start"]


@pytest.mark.parametrize(
    ("hand", "drawn", "lost"),
    [
        ("attack " * 4 + "truce half_price half_price", "attack", "half_price"),
        ("attack " * 7, "truce", "truce"),
        ("attack " * 3 + "half_price " * 4, "?", "half_price"),
        ("attack " * 7, "attack", "attack"),
    ],
)
def test_s11_a_full_hand_sets_a_card_aside_for_all_to_see(hand, drawn, lost):
    game = shopping(hand, fair_start=True).play(f"buy event={drawn}")
    assert Counter(hands(game)["grisefarmen"]) == Counter([*hand.split(), drawn]) - Counter([lost])
    assert +Counter(game.view("gustav").position()["spent"]) == {lost: 1}
    assert [(event.kind, event.facts["card"]) for event in game.here.events] == [("set_aside", lost)]
    assert len(hands(shopping(hand).play(f"buy event={drawn}"))["grisefarmen"]) == 8


def test_s11_with_more_players_a_hand_holds_ten():
    farm = holding("farm n4 n3", "attack " * 9)
    game = game_at("trade", FOUR, "grisefarmen", grisefarmen=farm, fair_start=True).play(["buy event"] * 2)
    assert len(hands(game)["grisefarmen"]) == 10


def test_s11_the_log_tells_a_purchase_and_its_loss_in_one_line():
    game = shopping("truce " * 7, fair_start=True).play("buy event=attack")
    visitor = Visitor(gb.Table, game).press("I am Grisefarmen")
    assert "buys an event card: Attack. Full hand: Truce is set aside." in visitor.text


def test_s11_at_a_real_table_an_unseen_card_is_set_aside():
    game = shopping("attack " + "? " * 5, fair_start=True).play("buy event=?")
    assert not game.here.events
    game.play("buy event=?")
    assert Counter(hands(game)["grisefarmen"]) == {"attack": 1, "?": 6}
    assert not any(game.position()["spent"].values())


def test_s11_an_unseen_card_may_decide_which_named_one_is_set_aside():
    named = "attack " * 3 + "half_price double_price " * 2
    after = shopping(named, fair_start=True).play("buy event=?")
    for drawn in ("attack", "truce", "half_price", "double_price"):
        real = hands(shopping(named, fair_start=True).play(f"buy event={drawn}"))["grisefarmen"]
        assert Counter(hands(after)["grisefarmen"]) - Counter(real) == {"?": 1}
    before = pile(shopping(named, fair_start=True), "event")
    assert Counter(pile(after, "event")) - Counter(before) == {"half_price": 1}


def test_s11_a_real_table_is_told_to_draw_every_card_that_was_bought():
    game = shopping("? " * 6, fair_start=True)
    game.match.real_table = True
    visitor = Visitor(gb.Table, game).press("3 + 0")
    assert "draw 3 event cards" in visitor.text.lower()
    assert "show and set aside 2 cards" in visitor.text


def test_s11_a_real_table_is_told_which_seen_card_to_set_aside():
    game = shopping("truce " * 7, fair_start=True).play("buy event=attack")
    game.match.real_table = True
    assert "show and set aside 1 Truce card" in Visitor(gb.Table, game).text


def guessed(game, seat, viewer):
    return [hands(game.view(viewer).sample(seed))[seat] for seed in np.arange(20)]


def test_s11_a_sample_holds_the_attack_cards_that_were_dealt_and_not_yet_played():
    game = gb.new_game(fair_start=True, seed=1, first="gustav")
    bot = gb.bot("greedy", 1)
    assert guessed(game, "gustav", "grisefarmen") == [["attack"] * 4] * 20
    while game.play(bot.choose(game.view())).history[-1].verb != "attack" or game.to_move != "gustav":
        pass
    game.save("game.json")
    for each in (game, gb.load("game.json")):
        assert min(hand.count("attack") for hand in guessed(each, "gustav", "grisefarmen")) == 3


@pytest.mark.parametrize(("drawn", "is_known"), [("attack", True), ("truce", False)])
def test_s11_an_attack_card_that_is_set_aside_tells_that_the_hand_has_no_other_kind(drawn, is_known):
    game = shopping("attack " * 7, fair_start=True).play(f"buy event={drawn}")
    assert (guessed(game, "grisefarmen", "gustav") == [["attack"] * 7] * 20) == is_known


def test_s11_a_position_cannot_hold_a_bigger_hand():
    assert len(hands(shopping("? " * 8))["grisefarmen"]) == 8
    with pytest.raises(gb.InvalidData, match="has 8 event cards, but with Fair start a hand holds at most 7"):
        shopping("? " * 8, fair_start=True)


def test_s11_undo_at_a_real_table_takes_back_what_was_set_aside_and_returns_all_that_was_bought():
    game = shopping("? " * 6, fair_start=True)
    game.match.real_table = True
    text = Visitor(gb.Table, game).press("3 + 0", "Undo").text
    assert text.index("take back the last 2 cards that you set aside") < text.index("the last 3 event cards")


def test_s11_undo_at_a_real_table_names_a_card_that_was_seen():
    game = shopping("truce " * 7, fair_start=True).play("buy event=attack")
    game.match.real_table = True
    text = Visitor(gb.Table, game).press("Undo").text
    assert text.index("take back the Truce card that you set aside") < text.index("put the last event card")


@pytest.mark.parametrize("button", ["Play your first game", "Start the game"])
def test_the_start_screen_ticks_the_rule_and_calls_it_ours(button):
    visitor = Visitor(gb.Table)
    assert "Fair start (our own rule)" in visitor.text
    assert visitor.press(button).table.game.match.rules.options()["fair_start"]


def test_the_first_cards_stay_ours_but_a_new_game_gets_the_newest():
    old = gb.new_game(cards="grodby_1")
    assert pile(old, "event")["half_price"] == 12 != pile(gb.new_game(), "event")["half_price"]
    assert old.match.rules.config.is_ours["cards"]
    assert old.match.rules.chosen_data() == {}
