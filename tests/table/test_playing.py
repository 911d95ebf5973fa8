import re
from random import Random

import comm
import pytest

import grodby_nb as gb
from tests.helpers import FOUR, PRICES, game_at, holding, new_game, player
from tests.table.visitor import SkippingLoop, Visitor


def at(game, **options):
    return Visitor(gb.Table, game, **options)


def against_bot(game, **options):
    return at(game, bots={"grisefarmen": "greedy"}, **options)


def border_clash(phase="attack", **options):
    return game_at(
        phase,
        gustav=holding("house n1 n2", "attack attack", A=("n2", 3)),
        grisefarmen=holding("farm n4 n3", "truce", A=("n3", 2)),
        **options,
    )


class Thrower:
    def __init__(self, *throws):
        self.throws = list(throws)

    def choose(self, view):
        listed = [str(action) for action in view.legal_actions()]
        return f"throw {self.throws.pop(0)}" if "throw rock" in listed else listed[0]


def test_the_start_screen_sets_seats_names_bots_and_house_rules():
    visitor = Visitor(gb.Table)
    assert visitor.table.game is None
    visitor.choose("Played by", "A person", 2).fill("Name", " Åse ").fill("Teams", True)
    game = visitor.press("Start the game").table.game
    assert game.players == ["gustav", "grisefarmen", "stella"]
    assert game.match.rules.config.teams
    assert "Åse" in visitor.text


def test_the_start_screen_refuses_one_side_alone():
    visitor = Visitor(gb.Table)
    visitor.choose("Played by", "Not playing", 1)
    visitor.press("Start the game")
    assert "Choose at least one human and one alien." in visitor.text
    assert visitor.table.game is None


def test_the_start_screen_refuses_two_equal_names_and_keeps_what_was_typed():
    visitor = Visitor(gb.Table, language="da").fill("Navn", "Emma").fill("Navn", "Emma", 1)
    assert "Emma" in visitor.press("Start spillet").text_of(".gb-warning")
    assert (visitor.table.game, visitor.value("Navn", 1)) == (None, "Emma")


def test_a_new_small_world_game_keeps_given_names_and_gets_the_map_for_its_number_of_players():
    before = gb.new_game("smallworld", ["north", "south"], names={"south": "Bo"})
    visitor = at(before, language="da").press("Menu", "Nyt spil")
    assert [visitor.value("Navn", seat) for seat in (0, 1)] == ["", "Bo"]
    game = visitor.choose("Spilles af", "En person", 2).press("Start spillet").table.game
    assert set(game.graph()) == set(gb.new_game("smallworld", game.players).graph()) != set(before.graph())
    assert "Nord" in visitor.text


def test_the_way_to_a_new_game_can_be_taken_back():
    game = new_game()
    visitor = against_bot(game).click("n1").press("Menu", "New game", "Back to the game").click("n2")
    assert visitor.table.game is game
    assert visitor.played[:2] == ["place n1", "place n2"]


def test_a_press_on_a_lit_field_plays():
    assert against_bot(new_game()).click("n1").played == ["place n1"]


def test_arrow_keys_and_enter_play():
    visitor = against_bot(gb.new_game(first="gustav")).on_board("ArrowRight").on_board("Enter")
    assert len(visitor.played) == 1


def test_a_refused_click_says_why_and_changes_nothing():
    visitor = against_bot(new_game()).click("n3")
    assert "does not border" in visitor.text
    assert "Rule S5: stated" in visitor.text
    assert visitor.played == []


def test_hovering_says_what_a_field_is():
    visitor = against_bot(border_clash()).on_field("point", "n3")
    assert "n3 pays 1 red point. Grisefarmen owns it. Army A has 1 hidden card." in visitor.text


def test_a_marker_that_rules_out_a_first_army_must_be_confirmed():
    visitor = against_bot(new_game()).click("n1", "villa")
    assert "you cannot reach the 1 red and 1 green" in visitor.text
    assert visitor.press("Go back").played == ["place n1"]
    assert visitor.click("villa").press("Do it anyway").played[:2] == ["place n1", "place villa"]


def test_points_are_not_lost_without_a_warning():
    visitor = against_bot(border_clash("trade")).press("Go on to move")
    assert "are lost if you go on" in visitor.text
    assert visitor.played == []


def test_chores_take_one_click_and_one_undo():
    game = game_at("trade", gustav=holding("house", price_step=1), points={"red": 4})
    visitor = against_bot(game).press("Buy 4 combat cards")
    assert len(player(game, "gustav")["reserve"]) == 4
    visitor.press("Raise army A")
    assert len(player(game, "gustav")["armies"]["A"]["cards"]) == 4
    visitor.press("Undo")
    assert len(player(game, "gustav")["reserve"]) == 4
    assert visitor.press("Undo").played == []
    visitor.press("Buy 4 combat cards, and raise army A")
    assert len(player(game, "gustav")["armies"]["A"]["cards"]) == 4
    assert visitor.press("Undo").played == []


def test_a_mix_is_one_press_and_the_reserve_joins_an_army_as_the_turn_ends():
    gustav = holding("house n1", price_step=1, A=("n1", 1))
    game = game_at("trade", gustav=gustav, points={"blue": 3, "red": 2})
    against_bot(game).press("Buy 3 event + 2 combat", "Put the cards in army A and end")
    mine = player(game, "gustav")
    assert (len(mine["hand"]), len(mine["armies"]["A"]["cards"]), game.to_move) == (3, 3, "grisefarmen")


def marching(cards):
    return game_at(
        "attack",
        gustav=holding("house villa", "attack " * cards, A=("house", 3), B=("villa", 1)),
        grisefarmen=holding("farm n4 n3", A=("n3", 2)),
    )


def test_a_march_is_shown_first_stops_at_an_answer_and_is_one_undo():
    visitor = against_bot(marching(5)).click("n4")
    assert visitor.played == []
    assert "It costs 3 attack cards: n1, n2 and n3" in visitor.text
    assert visitor.click("n4").played == ["attack A n1", "attack A n2", "attack A n3"]
    assert len(player(visitor.wait().table.game, "gustav")["hand"]) == 2
    assert visitor.press("Undo").played == []


def test_a_dragged_army_marches_until_the_cards_run_out():
    visitor = against_bot(marching(2))
    assert visitor.drag("villa", "s4").played[:3] == ["attack B s1", "attack B s2", "end"]


def test_a_finger_that_slips_off_a_target_attacks_once():
    assert against_bot(marching(3)).drag("n1", "n2").played == ["attack A n1"]


def test_the_routine_finishes_every_turn_until_it_is_unticked():
    game = game_at("move", gustav=holding("house n1 n2", price_step=1, A=("house", 1)))
    visitor = against_bot(game).fill("Always arrange", True)
    assert visitor.played == ["move A n1", "end"]
    assert "Undo" in visitor.buttons
    visitor.wait().press("Buy 1 event +")
    assert game.to_move == "grisefarmen"
    visitor.wait().fill("Always arrange", False).press("Go on to trade", "Buy 1 event +")
    assert (game.to_move, game.position()["phase"]) == ("gustav", "move")


def test_small_world_conquers_its_way_to_a_far_region_with_one_drag():
    game = gb.new_game("smallworld", players=["north", "south"], seed=1).play("pick 3; conquer dimma")
    visitor = at(game, bots={"north": "greedy"}).drag("dimma", "korna")
    assert [action.verb for action in game.history[2:]] == ["conquer"] * 2
    assert visitor.played[-1] == "conquer korna"
    assert len(visitor.press("Undo").played) == 2


def test_small_worlds_routine_shows_the_die_and_then_ends_the_turn():
    game = gb.new_game("smallworld", players=["north", "south"], seed=1)
    bot = gb.bot("greedy", 1)
    while (action := bot.choose(game.view())).verb != "roll":
        game.play(action)
    seat = game.to_move
    visitor = at(game, bots={each: "greedy" for each in game.players if each != seat})
    visitor.click(action.args[0]).fill("Always spread", True).press("Undo", "Undo")
    assert visitor.click(action.args[0]).played[-1].startswith("roll")
    before = len(visitor.played)
    verbs = [text.split()[0] for text in visitor.wait().played[before:]]
    assert set(verbs[: verbs.index("end")]) == {"redeploy", "deploy"}


def test_my_markers_are_placed_for_me_while_another_person_places_by_hand():
    game = gb.new_game(players=FOUR, first="gustav")
    visitor = at(game, bots=dict.fromkeys(["grisefarmen", "syrefabrikken"], "greedy"))
    visitor.press("Place my markers").wait().click("aeblehaven").wait()
    assert (game.to_move, len(game.history)) == ("stella", 3)


def test_undo_goes_back_across_the_bots_whole_turn():
    game = border_clash("move")
    before = game.position()
    visitor = at(game, bots={"grisefarmen": "random"}).press("End my turn").wait()
    assert len(game.history) > 3
    visitor.press("Undo")
    assert game.position() == before
    assert "Undo" not in visitor.buttons


def test_a_bot_throws_afresh_after_an_undo():
    game = game_at(
        "attack",
        to_move="grisefarmen",
        gustav=holding("house"),
        grisefarmen=holding("farm n4 n3 n2 n1", "attack", A=("n1", 1)),
    )
    game.play("attack A house")
    visitor = at(game, bots={"grisefarmen": Thrower("rock", "paper")}).wait().press("Scissors")
    assert game.winners == ["grisefarmen"]
    assert "Grisefarmen wins!" in visitor.text_of(".gb-ending")
    assert visitor.press("Undo").wait().played == ["attack A house", "throw paper"]


def test_a_fight_is_shown_with_both_armies_cards():
    visitor = at(border_clash(), bots={"grisefarmen": Thrower()}).click("n3").wait()
    assert "The fight for n3" in visitor.text
    assert "Gustav has strength 3, and Grisefarmen has 2." in visitor.text
    assert "The fight for n3" not in visitor.press("Continue").text


def test_a_bots_cards_stay_hidden():
    visitor = against_bot(border_clash())
    assert "gb-combat-3" in visitor.markup
    assert "gb-combat-2" not in visitor.markup
    assert "gb-event-truce" not in visitor.markup


def test_two_people_pass_the_screen_and_see_only_their_own_cards():
    visitor = at(border_clash())
    assert "Pass the screen to Gustav" in visitor.text
    assert "gb-combat-3" not in visitor.markup
    assert visitor.click("n3").played == []
    assert "gb-combat-3" in visitor.press("I am Gustav").markup
    visitor.click("n3")
    assert not any(face in visitor.markup for face in ("gb-combat-3", "gb-combat-2", "gb-event-truce"))
    visitor.press("I am Grisefarmen")
    assert "gb-event-truce" in visitor.markup
    assert "gb-combat-3" not in visitor.markup


def test_the_first_throw_is_hidden_from_the_second_person():
    def shown(visitor):
        return re.sub('data-canvas="[^"]*"', "", visitor.markup), visitor.scene

    def screen_after(throw):
        game = game_at("attack", gustav=holding("house n1 n2 n3 n4", "attack", A=("n4", 1)))
        visitor = at(game).press("I am Gustav").click("farm").press(throw)
        return shown(visitor), shown(visitor.press("I am Grisefarmen"))

    assert screen_after("Rock") == screen_after("Paper")


def test_the_table_follows_a_cell_and_the_bot_replies():
    game = border_clash("move")
    visitor = against_bot(game)
    game.play("end")
    assert "Gustav ends the turn" in visitor.wait().text
    assert game.to_move == "gustav"
    assert len(game.history) > 1


def test_seeking_does_not_start_the_bots():
    game = border_clash("move")
    visitor = against_bot(game)
    game.play("end")
    visitor.wait()
    game.goto(1)
    visitor.wait()
    assert len(game.history) == 1
    assert visitor.press("Play on from here").wait().table.game.to_move == "gustav"


def test_only_the_newest_table_drives_the_bots():
    class Counting:
        asked = 0

        def choose(self, view):
            self.asked += 1
            return view.legal_actions()[-1]

    game, first, second = border_clash("move"), Counting(), Counting()
    loop = SkippingLoop()
    visitors = [at(game, bots={"grisefarmen": bot}, loop=loop) for bot in (first, second)]
    visitors[0].press("End my turn").wait()
    assert (first.asked, second.asked) == (0, 3)
    assert all("Grisefarmen ends the turn" in visitor.text for visitor in visitors)


def test_an_error_in_a_bot_is_shown_and_play_can_go_on():
    class Broken:
        def choose(self, view):
            raise RuntimeError("<b>no idea</b>")

    visitor = at(border_clash("move"), bots={"grisefarmen": Broken()}).press("End my turn").wait()
    assert "<b>no idea</b>" in visitor.text
    assert visitor.press("OK", "Undo").played == []


def test_names_stay_text():
    name = '<img src=x onerror="alert(1)">'
    game = border_clash(names={"gustav": name, "grisefarmen": "{seat}&amp;"})
    visitor = at(game, bots={"grisefarmen": Thrower()}).click("n3").wait()
    assert name in visitor.text
    assert "{seat}&amp;" in visitor.text
    assert "<img" not in visitor.markup
    assert "<img" not in game._repr_svg_()


def test_the_language_changes_in_mid_game():
    visitor = against_bot(new_game()).click("n1").press("Menu")
    visitor.choose("Language", "Dansk")
    assert "Gustav sætter en markør på n1." in visitor.text
    assert "Fortryd" in visitor.buttons
    assert visitor.table.game.language == "da"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": {"stella": "greedy"}}, "gustav, grisefarmen"),
        ({"bots": {"gustav": "gredy"}}, "Did you mean 'greedy'"),
        ({"bots": {"gustav": 3}}, "choose"),
        ({"language": "sv"}, "en, da"),
        ({"autosave": 3}, "a folder"),
        ({"real_table": True, "bots": {"gustav": "greedy"}}, "real_table=False"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    widgets = set(comm.get_comm_manager().comms)
    with pytest.raises(gb.InvalidData, match=cause):
        at(new_game(), **arguments)
    assert set(comm.get_comm_manager().comms) == widgets


@pytest.mark.parametrize(("seed", "language"), [(1, "en"), (2, "da"), (3, "en"), (4, "da")])
def test_any_press_or_click_works_and_every_legal_action_is_listed(seed, language):
    rng = Random(seed)
    game = new_game(FOUR[: 2 + seed % 3], seed=seed)
    visitor = at(game, bots={"grisefarmen": "greedy"} if seed > 2 else {}, language=language)
    for _ in range(250):
        for every_move in visitor.wait().page.cssselect(".gb-every-action select"):
            assert every_move.value_options[1:] == list(map(str, game.legal_actions()))
        if game.is_over:
            game.goto(rng.randrange(len(game.history)))
        elif rng.random() < 0.5:
            visitor.send(rng.choice(visitor.page.cssselect(".gb-choice > button")).get("data-to"))
        else:
            visitor.click(rng.choice(list(game.graph())))
        assert not visitor.has_error, visitor.text
    assert len(game.match.tree.main_line) > 20


@pytest.mark.parametrize(("ruleset", "verb"), [("grodby", "attack"), ("smallworld", "conquer")])
def test_a_click_plays_its_action_once_and_lists_the_legal_actions_once(ruleset, verb, monkeypatch):
    game, bot = gb.new_game(ruleset, seed=1), gb.bot("greedy", 1)
    # The first of two in a row, so that the table has no empty phase to skip afterwards.
    while [action.verb for action in game.history[-2:]] != [verb, verb]:
        game.play(bot.choose(game.view()))
    action = game.history[-2]
    game.undo().undo()
    visitor = Visitor(gb.Table, game, dict.fromkeys(set(game.players) - {game.to_move}, "greedy"))
    calls, rules = [], type(game.match.rules)
    for name in ("play", "legal_actions"):
        method = getattr(rules, name)
        monkeypatch.setattr(rules, name, lambda *args, n=name, m=method: (calls.append(n), m(*args))[1])
    assert visitor.click(action.args[-1]).played[-1] == str(action)
    assert calls == ["play", "legal_actions"]


def test_the_second_half_of_a_double_tap_starts_no_march():
    visitor = against_bot(marching(5))
    seen = visitor.page.cssselect("[data-canvas]")[0].get("data-version")
    visitor.click("n4").page.cssselect("[data-canvas]")[0].set("data-version", seen)
    assert visitor.click("n4").played == []


def test_the_routine_does_not_repeat_what_undo_took_back_when_the_screen_is_passed():
    game = game_at("move", gustav=holding("house n1 n2", price_step=1, A=("house", 1)))
    visitor = at(game).press("I am Gustav").fill("Always arrange", True)
    assert visitor.press("Undo", "I am Gustav").played == []


def test_the_routine_never_plays_a_whole_turn_and_so_can_be_unticked():
    prices = PRICES | {
        "alien": {"event": 9, "combat": 9},
        "human": {"1": {"event": {"green": 9}, "combat": {"green": 9}}},
    }
    game = game_at("move", gustav=holding("house n1", price_step=1, A=("house", 1)), prices=prices)
    visitor = at(game, bots={"grisefarmen": lambda view: "end"}).fill("Always arrange", True).wait(30)
    assert visitor.played.count("end") == 6
    assert visitor.value("Always arrange")


def test_small_world_asks_before_a_roll_that_rules_out_a_decline():
    game, bot = gb.new_game("smallworld", seed=3), gb.bot("greedy", 1)
    while not {"roll", "decline"} <= (verbs := {a.verb for a in game.legal_actions()}) or "conquer" in verbs:
        game.play(bot.choose(game.view()))
    roll, before = next(a for a in game.legal_actions() if a.verb == "roll"), len(game.history)
    visitor = at(game, bots={seat: "greedy" for seat in game.players if seat != game.to_move})
    assert len(visitor.click(*roll.args).played) == before
    assert visitor.text_of(".gb-question")


def test_with_no_attack_to_make_a_purchase_goes_on_to_trade():
    game = game_at("attack", gustav=holding("house n1 n2", "attack truce", price_step=1))
    visitor = at(game).press("I am Gustav")
    assert visitor.played == []
    assert [text.split()[0] for text in visitor.press("Buy event card").played] == ["end", "buy"]
    assert visitor.press("Undo").played == []
    assert not any(label.startswith("Buy") for label in against_bot(marching(1)).buttons)


def test_no_purchase_passes_over_half_price():
    visitor = against_bot(game_at("attack", gustav=holding("house n1 n2", "half_price", price_step=1)))
    assert not any(label.startswith("Buy") for label in visitor.buttons)
    assert "buy event" in visitor.press("Play Half price", "Buy event card").played[-1]


def test_a_handful_is_five_cards_also_when_the_hand_is_full():
    gustav = holding("house", "truce " * 7, price_step=1)
    game = game_at("trade", gustav=gustav, points={"blue": 12}, fair_start=True)
    assert len(against_bot(game).press("Buy 5 event cards").played) == 5


def test_a_press_buys_no_more_event_cards_once_the_hand_is_full_of_attacks():
    gustav = holding("house", "attack " * 6, price_step=1, A=("house", 1))
    game = game_at("trade", gustav=gustav, points={"blue": 12, "red": 2}, fair_start=True)
    visitor = against_bot(game).press("Buy 5 event cards")
    drawn = [action.outcome for action in game.history if action.args[:1] == ("event",)]
    assert drawn.index("attack") == len(drawn) - 1
    assert game.position()["points"]["blue"] == 12 - len(drawn) > 0
    assert "more event cards are no use" in visitor.text


def test_a_mix_leaves_the_points_of_the_event_cards_that_a_full_hand_has_no_use_for():
    gustav = holding("house", "attack " * 6, price_step=1, A=("house", 1))
    game = game_at(
        "trade", gustav=gustav, points={"blue": 12}, fair_start=True, prices="grodby", cards="grodby"
    )
    against_bot(game).press("Buy 3 event + 9 combat")
    drawn = [action.outcome for action in game.history if action.args[:1] == ("event",)]
    assert drawn.index("attack") == len(drawn) - 1
    assert len(game.history) - len(drawn) == 9
    assert game.position()["points"]["blue"] == 3 - len(drawn) > 0


def test_one_press_fills_the_hand_with_the_points_that_buy_no_combat_card():
    gustav = holding("house", "attack " * 5, price_step=1, A=("house", 1))
    game = game_at("trade", gustav=gustav, points={"blue": 6, "red": 30}, fair_start=True, prices="grodby")
    played = against_bot(game).press("Buy until my hand is full").played
    assert (game.position()["players"]["gustav"]["hand"], played[-1]) == (["attack"] * 7, "end")
    assert sum(action.startswith("buy combat") for action in played) == 6


def test_a_mix_that_raises_an_army_spends_on_it_what_a_full_hand_leaves():
    gustav = holding("house", "attack " * 6, price_step=1)
    game = game_at(
        "trade", gustav=gustav, points={"blue": 12}, fair_start=True, prices="grodby", cards="grodby"
    )
    visitor = against_bot(game)
    mixes = [label for label in visitor.buttons if "event" in label and "combat" in label]
    assert [label.split()[1] for label in mixes] == ["3", "2", "1"]
    kinds = [action.args[0] for action in visitor.press(mixes[0]).table.game.history if action.verb == "buy"]
    assert (kinds.count("event") < 3, len(kinds)) == (True, 12)
    assert game.position()["players"]["gustav"]["armies"]


@pytest.mark.parametrize("last_card", ["attack", "truce"])
def test_whether_trade_ends_by_itself_tells_nothing_of_the_hand(last_card):
    gustav = holding("house", "attack " * 6 + last_card, price_step=1, A=("house", 1))
    game = game_at("trade", gustav=gustav, points={"green": 2, "red": 5}, fair_start=True, prices="grodby")
    assert len(against_bot(game).press("Buy 2 combat cards").played) == 2


def test_an_army_that_is_dropped_on_another_joins_it_but_a_tap_picks_the_other():
    def two_armies():
        gustav = holding("house n1", "attack attack", A=("house", 3), B=("n1", 1))
        return against_bot(game_at("attack", gustav=gustav))

    assert two_armies().drag("house", "n1").played == ["attack A n1"]
    assert two_armies().click("house", "n1").played == []
    # A drag that ends outside the board has no release.
    assert two_armies().on_field("press", "house").click("n1").played == []


def three_armies(phase):
    gustav = holding("house n1 n2 s1", "attack " * 3, A=("house", 3), B=("n1", 1), C=("n1", 2))
    return against_bot(game_at(phase, gustav=gustav))


@pytest.mark.parametrize("phase", ["attack", "move"])
@pytest.mark.parametrize(("chosen", "dragged"), [("A", "B"), ("B", "B"), ("C", "C")])
def test_a_drag_takes_the_chosen_army_if_it_is_on_the_field_and_else_one_that_is(phase, chosen, dragged):
    visitor = three_armies(phase).press(f"Army {chosen}").drag("n1", "n2")
    assert visitor.played == [f"{phase} {dragged} n2"]


def test_taps_go_through_the_armies_on_a_field_and_let_a_picked_army_join_them():
    assert three_armies("move").click("n1", "n1", "n2").played == ["move C n2"]
    assert three_armies("move").click("house", "n1").played == ["move A n1"]


def test_an_army_marches_to_a_far_field_that_holds_another():
    gustav = holding("house n1 n2", "attack " * 3, A=("house", 3), B=("n2", 1))
    visitor = against_bot(game_at("attack", gustav=gustav))
    assert visitor.drag("house", "n2").played == ["attack A n1", "attack A n2"]


def small_world_at(seed, is_wanted):
    """A person takes over the first moment of a greedy game at which `is_wanted(game, verbs)`."""
    game, bot = gb.new_game("smallworld", players=["north", "south"], seed=seed), gb.bot("greedy", seed)
    while not is_wanted(game, {action.verb for action in game.legal_actions()}):
        game.play(bot.choose(game.view()))
    return game, at(game, bots={seat: "greedy" for seat in game.players if seat != game.to_move})


def held(game, marker=None):
    race, regions = game.position()["players"][game.to_move]["race"], game.position()["regions"]
    return [f for f, it in regions.items() if it.get("race") == race and marker in (None, *it["markers"])]


def targets(game, verb):
    return [action.args[0] for action in game.legal_actions() if action.verb == verb]


def test_the_dragon_is_dragged_to_its_target():
    game, visitor = small_world_at(1, lambda game, verbs: "dragon" in verbs and held(game, "dragon"))
    (start,), goal = held(game, "dragon"), targets(game, "conquer")[0]
    assert visitor.drag(start, goal).played[-1] == f"dragon {goal}"


def test_a_drag_shows_the_odds_of_a_roll_and_then_asks_no_more():
    game, visitor = small_world_at(4, lambda game, verbs: {"roll", "conquer"} <= verbs and held(game))
    goal, before = targets(game, "roll")[0], len(game.history)
    assert "6 sides" in visitor.on_field("press", held(game)[0]).on_field("point", goal).text_of(
        ".gb-preview"
    )
    assert [text.split()[:2] for text in visitor.on_field("release", goal).played[before:]] == [
        ["roll", goal]
    ]


def test_a_march_may_end_with_the_die():
    game, visitor = small_world_at(
        5, lambda game, _: (game.position()["round"], game.to_move) == (6, "north")
    )
    before = len(game.history)
    assert "6 sides" in visitor.click("vinda").text_of(".gb-preview")
    assert [text.split()[0] for text in visitor.click("vinda").played[before:]] == [
        "conquer",
        "conquer",
        "roll",
    ]


def test_the_last_round_asks_nothing_before_a_roll_that_rules_out_only_a_decline():
    def is_wanted(game, verbs):
        return game.position()["round"] == 10 and {"roll", "decline"} <= verbs and "conquer" not in verbs

    game, visitor = small_world_at(4, is_wanted)
    assert visitor.click(targets(game, "roll")[0]).played[-1].startswith("roll")


def test_berserks_roll_by_themselves_once_they_have_attacked():
    game, visitor = small_world_at(6, lambda game, verbs: "berserk" in verbs)
    assert visitor.played[-1].startswith("pick")
    visitor.click(targets(game, "conquer")[0])
    assert [text.split()[0] for text in visitor.played[-2:]] == ["conquer", "berserk"]


def test_a_tap_on_a_region_begins_the_spreading():
    game, visitor = small_world_at(1, lambda game, verbs: verbs == {"redeploy", "end"})
    field, before = held(game)[0], len(game.history)
    assert visitor.click(field).played[before:] == ["redeploy", f"deploy {field} 1"]
    assert len(visitor.press("Undo").played) == before


@pytest.mark.parametrize("phase", ["attack", "trade"])
@pytest.mark.parametrize("cards", [6, 7])
def test_a_buyer_is_told_of_a_full_hand(phase, cards):
    players = {"grisefarmen": {"hand": ["attack"] * cards}}
    position = {"round": 3, "to_move": "grisefarmen", "players": players}
    game = gb.new_game(position=position, fair_start=True)
    visitor = Visitor(gb.Table, game.play("end") if phase == "trade" else game, bots={"gustav": "greedy"})
    assert ("Your hand is full" in visitor.text_of(".gb-hint")) == (cards == 7)


def test_small_world_ticks_the_regions_that_would_work():
    game, _ = small_world_at(1, lambda game, verbs: "deploy" in verbs)
    elsewhere = next(field for field in game.graph() if field not in held(game))
    refusal = game.why_not(f"deploy {elsewhere} 1")
    assert (refusal.fields, set(refusal.instead)) == ((elsewhere,), set(held(game)))


def test_an_attacked_army_is_dragged_back():
    gustav, farm = holding("house n1 n2", A=("n2", 1)), holding("farm n4 n3", "attack", A=("n3", 3))
    game = game_at("attack", to_move="grisefarmen", gustav=gustav, grisefarmen=farm).play("attack A n2")
    visitor = against_bot(game)
    assert visitor.click("n2").played == ["attack A n2"]
    assert visitor.drag("n2", "n1").played[:2] == ["attack A n2", "retreat n1"]


def test_a_field_that_was_tapped_is_not_previewed_until_it_is_pointed_at_anew():
    gustav, farm = holding("house n1", "attack attack", A=("n1", 3)), holding("farm n4 n3 n2", A=("n2", 1))
    visitor = at(game_at("attack", gustav=gustav, grisefarmen=farm))
    visitor.table.game.play("attack A n2")
    visitor.press("I am Grisefarmen").click("n3").press("I am Gustav").on_field("point", "n3")
    assert visitor.played == ["attack A n2", "retreat n3"]
    assert not visitor.page.cssselect(".gb-preview")
    assert "n3" in visitor.on_field("point", "n4").on_field("point", "n3").text_of(".gb-preview")


def test_the_computers_secrets_are_shown_only_after_a_question():
    visitor = against_bot(border_clash()).press("Menu").choose("Show", "Everything")
    assert "Truce" not in visitor.press("Go back", "Game").markup
    visitor.press("Menu").choose("Show", "Everything").press("Show them anyway", "Game")
    assert "Truce" in visitor.markup


def test_the_start_screen_keeps_its_choices_over_a_look_at_the_other_game():
    visitor = Visitor(gb.Table).fill("Name", "Åse").press("Play Small", "Play Spillet")
    assert visitor.value("Name") == "Åse"
    for is_real in True, False:
        visitor.fill("We play on a", is_real).press("Play Small", "Play Spillet")
        assert visitor.value("We play on a") is is_real


def test_a_look_at_the_position_editor_does_not_stop_the_placing_for_me():
    game = gb.new_game(players=["gustav", "grisefarmen", "stella"], first="gustav", seed=1)
    visitor = Visitor(gb.Table, game, bots={"stella": "greedy", "grisefarmen": "greedy"})
    visitor.press("Place my", "Menu", "Correct the position", "Cancel").wait(60)
    assert game.position()["phase"] != "setup"


def test_the_position_editor_offers_the_turn_of_the_set_up_only_to_those_who_place():
    visitor = Visitor(gb.Table).press("Set up a position")
    assert visitor.options("Turn") == ["Gustav"]
    assert len(visitor.choose("Phase", "Attack").options("Turn")) == 2
