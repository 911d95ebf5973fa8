"""Who sees what, what a late press does, and what a game carries along."""

import gc
import weakref
from collections import defaultdict
from random import Random

import ipywidgets
import pytest

import grodby_nb as gb
from grodby_nb.contract.presenter import Choice
from grodby_nb.table.control.view_state import Mode
from tests.helpers import FOUR, game_at, holding, new_game
from tests.table.visitor import Visitor

PEOPLE = ["gustav", "grisefarmen"]


def shared(hand=("truce",), **more):
    players = {"gustav": {"hand": list(hand), "reserve": [3]}, "grisefarmen": {"hand": ["half_price"]}}
    position = {"round": 3, "to_move": "gustav", "phase": "move", "players": players, **more}
    return gb.new_game(players=PEOPLE, seed=1, position=position)


def at_the_base():
    army = {"A": {"at": "hoejmosen", "cards": [1]}}
    beside = next(iter(gb.new_game().graph()["grisefarmen"]))
    army["A"]["at"] = beside
    players = {"gustav": {"fields": ["gustavs_hus", beside], "hand": ["attack"], "armies": army}}
    position = {"round": 3, "to_move": "gustav", "players": players}
    return gb.new_game(players=PEOPLE, seed=1, position=position).play("attack A grisefarmen")


def end_turn(visitor):
    visitor.press("End my turn")
    return visitor.press("Do it anyway") if "Do it anyway" in visitor.buttons else visitor


def test_a_screen_reader_hears_each_action_once_in_order_and_no_old_secret():
    visitor = Visitor(gb.Table, shared().play("raise A gustavs_hus 3")).press("I am Gustav")
    assert visitor.page.cssselect("[role=log][aria-live=off]")
    assert visitor.text_of(".gb-news") == ""
    assert end_turn(visitor).text_of(".gb-news").startswith("Gustav ends the turn. The price marker")
    assert visitor.press("I am Grisefarmen").text_of(".gb-news") == ""
    assert visitor.press("One action back").text_of(".gb-news").startswith("Gustav raises army A")
    assert "raises" not in visitor.press("To the start", "To the end").text_of(".gb-news")


@pytest.mark.parametrize("way_back", ["Undo", "One action back", "To the start"])
def test_going_back_from_the_pass_screen_opens_no_hand(way_back):
    visitor = Visitor(gb.Table, shared()).press("I am Gustav")
    assert "Truce" in visitor.markup
    assert "Pass the screen to Grisefarmen" in end_turn(visitor).text
    assert "Truce" not in visitor.press(way_back).markup


@pytest.mark.parametrize(
    "way", [["One action back"], ["One action back", "Play on from here", "I am", "Menu"]]
)
def test_show_asks_first_also_at_an_earlier_moment_of_a_shared_game(way):
    visitor = end_turn(Visitor(gb.Table, shared()).press("I am Gustav"))
    assert "Half price" not in visitor.press(*way).choose("Show", "Everything").markup
    assert "Half price" in visitor.press("Show them anyway", "Game").markup


def test_show_asks_first_in_the_replay_of_a_game_that_is_not_over():
    visitor = Visitor(gb.Table, shared().play("end"), replay=True)
    assert "Truce" not in visitor.choose("Show", "Everything").markup
    assert "Truce" in visitor.press("Show them anyway").markup


def attacked_by_a_computer():
    game = game_at(
        "attack",
        players=FOUR,
        to_move="grisefarmen",
        gustav=holding("house n1 n2", "truce", A=("n2", 2)),
        grisefarmen=holding("farm n4 n3", "attack", A=("n3", 2)),
    ).play("attack A n2")
    return Visitor(gb.Table, game, bots={"grisefarmen": "greedy", "syrefabrikken": "greedy"})


def test_a_defenders_hand_closes_while_the_computer_goes_on():
    visitor = attacked_by_a_computer()
    assert "Truce" in visitor.press("I am Gustav").markup
    game = visitor.press("Retreat to n1").table.game
    assert game.play("end").to_move == "grisefarmen"
    assert "Truce" not in visitor.wait(0.05).markup


def test_a_defender_keeps_the_screen_while_the_computer_throws():
    assert "Rock" in attacked_by_a_computer().press("I am Gustav", "Fight!").wait(20).buttons


def without_stella():
    return game_at("move", players=["gustav", "grisefarmen", "stella"], stella={"fields": []})


def test_the_last_person_in_the_game_keeps_the_screen():
    visitor = Visitor(gb.Table, without_stella(), bots={"grisefarmen": "greedy"}).press("I am Gustav")
    end_turn(visitor).wait(30)
    assert visitor.table.game.to_move == "gustav"
    assert visitor.table.game.position()["round"] > without_stella().position()["round"]
    assert "I am Gustav" not in visitor.buttons


def test_the_last_persons_hand_closes_for_a_newcomer():
    game = without_stella().play("correct gustav.hand += truce")
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"}).press("I am Gustav")
    assert "Truce" in end_turn(visitor).text_of(".gb-hand-tray")
    visitor.press("Menu").choose("Grisefarmen", "A person")
    assert "I am Grisefarmen" in visitor.buttons
    assert "Truce" not in visitor.markup


def test_nobody_is_offered_a_seat_that_is_out():
    visitor = Visitor(gb.Table, without_stella(), replay=True).press("Play on against the computer")
    assert [name for name in ("Gustav", "Stella") if any(name in each for each in visitor.buttons)] == [
        "Gustav"
    ]


@pytest.mark.parametrize("page", ["Game", "Rules", "Menu"])
def test_the_screen_can_be_taken_beside_any_page(page):
    visitor = Visitor(gb.Table, shared()).press(page)
    assert visitor.buttons.count("I am Gustav") == 1
    assert "Truce" in visitor.press("I am Gustav").text_of(".gb-hand-tray")
    assert attacked_by_a_computer().press(page).buttons.count("I am Gustav") == 1


def test_a_throw_looks_the_same_from_every_panel_and_moment():
    seen = []
    for throw in ("Rock", "Paper"):
        visitor = Visitor(gb.Table, at_the_base(), autosave=False).press("I am Gustav", throw)
        steps = (
            "Notes",
            "One action back",
            "Game",
            "One action on",
            "I am Grisefarmen",
            "One action back",
            "Notes",
        )
        seen.append([visitor.press(step).text for step in steps])
    assert seen[0] == seen[1]


def test_playing_on_from_one_players_view_opens_no_other_hand():
    game = shared()
    visitor = Visitor(gb.Table, game, replay=True).choose("Show", "What Gustav")
    assert "Truce" in visitor.press("Show them anyway", "Play on from here").markup
    assert "Half price" not in visitor.markup
    assert "Pass the screen to Grisefarmen" in end_turn(visitor).text
    assert "Half price" not in visitor.markup
    assert "Truce" not in visitor.markup


def test_a_view_hides_the_notes_of_one_who_saw_more_until_they_are_asked_for():
    game = gb.load("the_thin_line").goto(103)
    comment = game.annotation.comment[:30]
    visitor = Visitor(gb.Table, game)
    assert comment in visitor.text
    assert comment not in visitor.choose("Show", "What Gustav").text
    assert comment not in visitor.press("Notes").markup
    assert comment in visitor.press("Show such notes").text
    assert comment[:15].encode() not in visitor.press("Save", "A text").downloads[-1][1]
    assert comment[:15].encode() in visitor.choose("Show", "Everything").press("A text").downloads[-1][1]


def test_a_person_who_takes_over_from_a_computer_no_longer_sees_everything():
    visitor = Visitor(gb.Table, shared(), bots=dict.fromkeys(PEOPLE, "greedy"))
    assert "Half price" in visitor.markup
    visitor.press("Menu").choose("Gustav", "A person").press("Game")
    assert ("Truce" in visitor.markup, "Half price" in visitor.markup) == (True, False)


def test_coming_back_from_a_trial_with_other_seats_opens_no_hand():
    visitor = Visitor(gb.Table, shared().play("end")).press("Menu").choose("Gustav", "Computer: n")
    visitor.press("One action back", "Game", "Play on from", "Menu").choose("Gustav", "Computer: e")
    assert "Half price" not in visitor.press("Game", "Back to the game").markup


@pytest.mark.parametrize("is_passed_on", [False, True])
def test_a_variation_is_everyones_once_another_person_goes_on_with_it(is_passed_on):
    game = shared().play("end")
    visitor = Visitor(gb.Table, game).press("To the start", "Play on from", "I am Gustav", "Raise army")
    end_turn(visitor).press(*["I am Grisefarmen"] * is_passed_on, "To the start")
    assert ("Gustav raises army A" in visitor.text_of(".gb-decision")) == is_passed_on


def test_a_players_note_is_not_shown_to_the_next_player():
    visitor = (
        Visitor(gb.Table, shared()).press("I am Gustav", "Notes").fill("Comment", "My plan").press("Game")
    )
    assert "My plan" in visitor.text
    assert "My plan" not in end_turn(visitor).press("I am Grisefarmen", "One action back").markup


def test_giving_a_seat_to_the_computer_opens_no_hand():
    visitor = Visitor(gb.Table, shared()).press("I am Gustav", "Menu").choose("Gustav", "Computer: normal")
    assert "Half price" not in visitor.press("Game").markup


def test_a_late_press_does_nothing():
    game = shared(hand=())
    visitor = Visitor(gb.Table, game).press("I am Gustav", "Raise army")
    name = visitor.name_of("End my turn")
    played = visitor.send(name).played
    assert visitor.press("I am Grisefarmen").send(name).played == played


def test_quick_purchases_all_count():
    game = shared(phase="trade", points={"blue": 10, "red": 20, "green": 0})
    visitor = Visitor(gb.Table, game).press("I am Gustav")
    name = visitor.name_of("Buy event card")
    for _ in range(5):
        visitor.send(name)
    assert [action.verb for action in game.history] == ["buy"] * 5 + ["end"]


def test_a_late_text_goes_to_the_moment_it_was_typed_for():
    game = gb.load("the_thin_line").goto(120).annotate(comment="Stands here").goto(46)
    visitor = Visitor(gb.Table, game).press("Notes")
    name = visitor.page.cssselect("textarea")[0].get("data-to")
    visitor.fill("Timeline", 120).send(name, "Typed at 46")
    assert game.annotation.comment == "Stands here"
    assert game.goto(46).annotation.comment == "Typed at 46"


def test_a_half_drawn_arrow_stays_at_its_moment():
    game = gb.load("the_thin_line").clear_annotations(everywhere=True).goto(46)
    Visitor(gb.Table, game).press("Notes").click("torvet").press("One action on").click("skolen")
    assert not game.annotation


def test_the_computer_stands_in_only_when_asked_and_only_in_the_variation(tmp_path):
    game = shared(hand=())
    visitor = end_turn(Visitor(gb.Table, game).press("I am Gustav"))
    visitor.press("One action back", "Play on against the computer")
    assert "Who are you?" in visitor.text
    visitor.press("I play Gustav", "Raise army")
    assert "(computer)" in end_turn(visitor).text
    visitor.press("Leave this variation", "To the end")
    assert "Pass the screen to Grisefarmen" in visitor.text
    assert visitor.played == ["end"]


def test_after_leaving_a_variation_the_next_action_is_the_games():
    game = gb.load("the_thin_line").goto(103)
    main, other = game.variations
    visitor = Visitor(gb.Table, game)
    game.play(other)
    assert "This is a variation" in visitor.text
    visitor.press("Leave this variation", "One action on")
    assert game.history[-1] == main


@pytest.mark.parametrize("answer", ["end; end; end; end", "buy combat = 3", [], None, "correct round = 9"])
def test_a_bot_gets_one_legal_action_and_no_more(answer):
    game = shared(to_move="grisefarmen", phase="trade")
    visitor = Visitor(gb.Table, game, {"grisefarmen": lambda view: answer}).wait()
    assert visitor.played == []
    assert "The computer player of Grisefarmen failed" in visitor.text


def test_a_resumed_game_keeps_its_computer_its_notes_and_its_undo(tmp_path):
    game = gb.new_game(players=PEOPLE, first="gustav", seed=1)
    visitor = Visitor(gb.Table, game, {"grisefarmen": "greedy"}, autosave=tmp_path)
    visitor.press("Place my markers", "Notes").fill("Comment", "A start")
    (path,) = tmp_path.glob("*.json")
    for again in (
        Visitor(gb.Table, gb.load(path), autosave=False),
        Visitor(gb.Table, autosave=False).upload(path.name, path.read_bytes()),
        Visitor(gb.Table, autosave=tmp_path).press("Resume"),
    ):
        assert "A start" in again.text
        assert again.press("Menu").value("Grisefarmen") == "Computer: normal"
        assert again.press("Undo").played == []


def test_a_new_game_has_the_data_of_the_one_before():
    cards = {"markers": 5, "event": {"attack": 9}, "combat": {"4": 9}}
    game = gb.new_game(cards=cards, names={"gustav": "Emma"}, teams=True)
    visitor = Visitor(gb.Table, game, {"grisefarmen": "search"}).press("Menu", "New game", "Start the game")
    assert visitor.table.game is not game
    assert visitor.table.game.position()["players"]["gustav"]["markers"] == 4
    assert visitor.press("Menu").value("Grisefarmen") == "Computer: hard"
    assert visitor.value("Emma") == "A person"


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Visitor(gb.Table, gb.new_game(first="gustav"), autosave="~/saves").press("Place my markers")
    assert len(list((tmp_path / "saves").glob("*.json"))) == 1


def test_a_closed_table_leaves_nothing_behind():
    before = set(ipywidgets.widgets.widget._instances)
    visitor = Visitor(gb.Table, gb.load("the_thin_line")).press("Notes", "Charts", "Rules").send("canvas")
    match = weakref.ref(visitor.table.game.match)
    visitor.table.close()
    del visitor
    gc.collect()
    assert match() is None
    # ipycanvas makes one manager for all canvases.
    assert len(set(ipywidgets.widgets.widget._instances) - before) <= 1


def test_a_trial_that_repeats_the_game_to_its_end_stays_a_trial():
    game = shared(hand=(), phase="trade", to_move="grisefarmen").play("end")
    end = game.here
    visitor = Visitor(gb.Table, game).press(
        "One action back", "Play on against the computer", "I play Gustav"
    )
    visitor.press("Menu").choose("Grisefarmen", "Computer: easy").press("Game").wait()
    assert game.here.depth > 1
    visitor.press("Leave this variation", "To the end")
    assert game.here is end
    assert "Pass the screen to Grisefarmen" in visitor.text


def test_undo_in_a_trial_never_shortens_a_finished_game():
    game = gb.load("the_thin_line")
    end, last = game.here, game.history[-1]
    visitor = Visitor(gb.Table, game).press("One action back", "Play on from here")
    visitor.press(last.args[0].capitalize(), "Undo")
    assert game.goto(182).here is end


def test_a_trial_against_the_computer_can_be_looked_back_through_and_resumed(tmp_path):
    game = gb.new_game(players=PEOPLE, first="gustav", seed=1)
    visitor = Visitor(gb.Table, game, {"grisefarmen": "greedy"}, autosave=tmp_path).click("torvet", "skolen")
    visitor.press("One action back", "Play on from here").click("kornmarken").press("One action back")
    assert "Gustav marks Kornmarken" in visitor.buttons
    resumed = Visitor(gb.Table, autosave=tmp_path).press("Resume", "One action back")
    assert "Gustav marks Kornmarken" in resumed.buttons


@pytest.mark.parametrize("bots", [{}, {"north": "greedy"}, {"south": "greedy"}])
def test_a_cell_that_is_run_again_offers_the_game_and_saves_no_other(tmp_path, bots):
    def run_cell():
        game = gb.new_game("smallworld", seed=3, first="north").play("pick 1")
        return Visitor(gb.Table, game, bots, autosave=tmp_path).wait()

    game = run_cell().table.game
    game.play(game.legal_actions()[0]).annotate(comment="Mine")
    game.annotate(mark="!")
    for visitor in Visitor.open:
        visitor.table.close()
    again = [run_cell() for _ in range(2)][-1]
    assert len(list(tmp_path.glob("*.json"))) == 1
    assert again.press("Resume").table.game.annotation.comment == "Mine"


def test_the_computer_plays_on_at_another_table_when_its_own_is_closed():
    game = shared(to_move="grisefarmen")
    first = Visitor(gb.Table, game, {"grisefarmen": "greedy"})
    second = Visitor(gb.Table, game, loop=first.loop)
    first.table.close()
    assert second.wait().table.game.to_move == "gustav"


def test_a_position_is_saved_as_soon_as_it_is_set_up(tmp_path):
    Visitor(gb.Table, autosave=tmp_path).press("Set up a position").click("torvet").press("Play from here")
    (path,) = tmp_path.glob("*.json")
    assert "torvet" in str(gb.load(path).position()["players"])


def test_whoever_places_the_last_tokens_of_a_turn_keeps_the_screen_for_their_own():
    game, bot = gb.new_game("smallworld", ["north", "south"], seed=1), gb.bot("greedy", 1)
    while game.position()["phase"] != "retreat":
        game.play(bot.choose(game.view()))
    seat, visitor = game.to_move, Visitor(gb.Table, game).press("I am")
    while game.position()["phase"] == "retreat":
        visitor.click(game.legal_actions()[0].args[0])
    assert game.to_move == seat
    assert "Pass the screen" not in visitor.text


def test_a_danish_game_is_resumed_in_danish_after_a_reload():
    Visitor(gb.Table, language="da").press("Spil dit første").click("torvet").table.close()
    assert "Gustav sætter en markør på Torvet" in Visitor(gb.Table).press("Resume").text


def test_undo_makes_both_throws_afresh_also_across_a_correction():
    game = game_at(
        "attack",
        gustav=holding("house n1 n2 n3", "attack", A=("n3", 2)),
        grisefarmen=holding("farm n4", A=("n4", 2)),
    )
    game.play("attack A n4; fight; throw rock").play("correct round = 9")
    visitor = Visitor(gb.Table, game).press("I am Grisefarmen", "Scissors", "Undo")
    assert visitor.played == ["attack A n4", "fight"]


def test_a_slip_on_the_show_list_opens_nothing_at_a_shared_screen():
    game = game_at("attack", gustav=holding("house", "truce"), grisefarmen=holding("farm", "half_price"))
    visitor = Visitor(gb.Table, game).press("Menu").choose("Show", "Everything")
    assert (visitor.value("Show"), "Truce" in visitor.markup) == ("Each player's own secrets", False)
    assert "Truce" in visitor.press("Show them anyway").markup


def play_listed(visitor, action):
    options = visitor.page.cssselect(".gb-every-action option")
    visitor.choose("All moves", next(each.text for each in options if each.get("value").startswith(action)))
    return visitor.press("Do it anyway") if "Do it anyway" in visitor.buttons else visitor


def test_undo_does_not_make_a_private_variation_the_way_on_from_a_shared_one():
    game, visitor = with_a_secret()
    play_listed(play_listed(visitor, "attack A n3"), "attack A s3").press("One action back", "Play on from")
    play_listed(visitor, "event").press("Leave this", "Back to the game", "Undo", "Undo")
    pass_to_grisefarmen(game, play_listed(visitor, "attack A s2"))
    visitor.press("To the start", "Gustav takes n3", "To the end")
    assert visitor.played == ["attack A n3"]
    assert "Double price" not in visitor.text_of(".gb-log")


def test_a_seat_that_is_given_to_the_computer_closes_its_hand():
    visitor = Visitor(gb.Table, shared()).press("I am Gustav", "Menu").choose("Gustav", "Computer: normal")
    assert "Truce" not in visitor.press("Game").markup
    assert "Half price" not in visitor.markup


def test_a_hidden_throw_cannot_be_found_by_trying_from_before_it():
    farm = holding("farm n4 n3", "attack", A=("n3", 2))
    game = game_at(
        "attack", to_move="grisefarmen", gustav=holding("house n1 n2", A=("n2", 2)), grisefarmen=farm
    )
    visitor = Visitor(gb.Table, game.play("attack A n2; fight; throw rock"), bots={"grisefarmen": "greedy"})
    assert "Play on from here" not in visitor.press("One action back").buttons
    assert "Correct the position" not in visitor.press("Menu").buttons
    assert (
        "Play on from here" in visitor.press("Game", "Back to the game", "Paper", "One action back").buttons
    )


def finished():
    game = new_game()
    while not game.is_over:
        game.play(game.match.hint(game.here))
    return game


def test_a_replay_is_a_replay_again_after_a_trial_so_undo_deletes_nothing():
    game = finished()
    whole = list(game.match.tree.main_line)
    visitor = Visitor(gb.Table, game).press("One round back", "Play on from", "Back to the game")
    visitor.press("Undo", "Undo")
    assert game.match.tree.main_line == whole
    assert game.here is not whole[-1]


@pytest.mark.parametrize("bots", [{"grisefarmen": "greedy"}, {}])
def test_a_review_asks_first_in_a_trial_of_a_finished_game(bots):
    visitor = Visitor(gb.Table, finished(), bots=bots, replay=False)
    visitor.press("One round back", "One round back", "Play on from").wait(30).press("Charts", "Review this")
    assert "secrets" in visitor.text_of(".gb-question")


def test_the_computer_waits_for_a_question_to_be_answered():
    game = game_at("trade", to_move="grisefarmen", points={"blue": 6})
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"}).wait(0.5).press("Charts", "Review this")
    here = game.here
    assert visitor.wait(30).text_of(".gb-question")
    assert game.here is here
    visitor.press("Go back").wait(60)
    assert game.to_move == "gustav"


def test_a_new_table_with_no_bots_stops_those_of_an_older_one():
    game = shared()
    older = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"})
    end_turn(Visitor(gb.Table, game, bots={}, loop=older.loop).press("I am Gustav")).wait(60)
    assert [str(action) for action in game.history] == ["end"]


def test_a_change_of_language_is_saved_without_a_move(tmp_path):
    visitor = Visitor(gb.Table, autosave=tmp_path).press("Play your first", "Place my").wait(60)
    visitor.press("Menu").choose("Language", "Dansk").wait(5).table.close()
    assert Visitor(gb.Table, autosave=tmp_path).press("Resume").table.language == "da"


def with_a_secret():
    gustav = holding("house n1 n2", "attack attack double_price", A=("n2", 2))
    game = game_at("attack", gustav=gustav, grisefarmen=holding("farm n4", A=("n4", 1)))
    return game, Visitor(gb.Table, game).press("I am Gustav")


def pass_to_grisefarmen(game, visitor):
    while game.to_move == "gustav":
        play_listed(visitor, "end")
    return visitor.press("I am Grisefarmen")


@pytest.mark.parametrize("is_loaded", [False, True])
def test_a_private_move_at_the_end_of_a_shared_variation_stays_private(is_loaded, tmp_path):
    game, visitor = with_a_secret()
    play_listed(visitor, "attack A n3").press("One action back", "Play on from")
    play_listed(visitor, "attack A s2").press("Make this", "To the start", "Gustav takes n3", "Play on from")
    play_listed(visitor, "event").press("Leave this", "Back to the game")
    pass_to_grisefarmen(game, visitor)
    if is_loaded:
        game.save(tmp_path / "game.json")
        visitor = Visitor(gb.Table, gb.load(tmp_path / "game.json"))
    visitor.press("To the start", "Gustav takes n3", "To the end")
    assert visitor.played == ["attack A n3"]


def test_a_variation_is_shared_as_one_line_without_the_branch_that_was_given_up():
    game, visitor = with_a_secret()
    play_listed(visitor, "attack A s2").press("One action back", "Play on from")
    play_listed(play_listed(visitor, "attack A n3"), "event").press("One action back", "Play on from")
    pass_to_grisefarmen(game, visitor)
    while game.to_move == "grisefarmen":
        play_listed(visitor, "end")
    end = game.here
    visitor.press("I am Gustav")
    assert end.branch_start().depth == 1
    start = end.branch_start()
    assert [(child.action.verb, child.tried_by) for child in start.children] == [
        ("end", None),
        ("event", "gustav"),
    ]


def test_ones_own_variation_is_still_there_when_its_first_move_is_played_for_real():
    _, visitor = with_a_secret()
    play_listed(visitor, "attack A s2").press("One action back", "Play on from")
    play_listed(play_listed(visitor, "attack A n3"), "event").press("Leave this", "Back to the game", "Undo")
    assert "Gustav plays Double price" in play_listed(visitor, "attack A n3").press("Notes").buttons


def test_the_notes_do_not_tell_whether_a_hidden_throw_repeats_one_that_was_undone():
    def notes_after(again):
        gustav, farm = holding("house n1 n2", "attack", A=("n2", 2)), holding("farm n4 n3", A=("n3", 2))
        visitor = Visitor(
            gb.Table, game_at("attack", gustav=gustav, grisefarmen=farm).play("attack A n3; fight")
        )
        visitor.press("I am", "Rock", "I am", "Paper", "Notes", "!", "Game", "Undo", "I am", again, "I am")
        return visitor.press("Notes").text

    assert notes_after("Rock") == notes_after("Scissors")


def reachable(controller):
    found = [controller.tree.root]
    for moment in found:
        found += controller.lines_from(moment)
    return found


def do_anything(controller, rng):
    def play():
        if controller.view.mode.is_watching:
            controller.play_on()
        elif controller.person_to_move:
            action = rng.choice(controller.match.legal_actions(controller.view.moment)[:3])
            controller.choose(Choice(action=action), is_confirmed=True)

    ways = {
        play: 6,
        controller.undo: 2,
        controller.promote: 1,
        lambda: controller.seek(rng.choice(reachable(controller))): 2,
        lambda: controller.seek(controller.tree.main_line[-1]): 1,
        lambda: controller.note_writer()(mark="!"): 1,
    }
    rng.choices(list(ways), list(ways.values()))[0]()


@pytest.mark.parametrize("seed", range(20))
def test_nobody_can_reach_a_moment_that_was_played_out_of_their_sight(seed):
    game, visitor = with_a_secret()
    controller, rng, witnesses = visitor.table.screen.controller, Random(seed), defaultdict(set)
    for _ in range(150):
        is_passed = controller.view.mode is Mode.HANDOVER and rng.random() < 0.8
        before = controller.viewer
        controller.take_screen() if is_passed else do_anything(controller, rng)
        for moment in game.here.backwards():
            witnesses.setdefault(moment, {before}).update(PEOPLE if is_passed else [controller.viewer])
        for moment in controller.tree.main_line:
            witnesses[moment] |= set(PEOPLE)
        if controller.viewer in PEOPLE:
            assert all(controller.viewer in witnesses[each] for each in reachable(controller))
