"""The first game with its tips, and the ending."""

import os
from collections import Counter
from itertools import groupby

import pytest

import grodby_nb as gb
from grodby_nb.core.text import catalogue
from tests.table.visitor import Visitor


def tip(visitor):
    return visitor.text_of(".gb-first-tip").removeprefix("Tip ")


def ended(name, bots):
    game = gb.load(name)
    last = game.history[-1]
    visitor = Visitor(gb.Table, game.undo(), bots, replay=False)
    game.play(last)
    return visitor


@pytest.mark.parametrize(("ruleset", "least"), [("grodby", 6), ("smallworld", 5)])
def test_a_first_game_begins_with_the_person_and_gives_each_tip_once(ruleset, least, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 3)
    visitor = Visitor(gb.Table, ruleset=ruleset, autosave=False).press("Play your first game")
    game, bot, seen = visitor.table.game, gb.bot("greedy", 1), []
    assert (game.to_move, game.match.bots) == (game.players[0], {game.players[1]: "easy"})
    while len(seen) < 70 and not game.is_over:
        seen.append(tip(visitor))
        game.play(bot.choose(game.view()))
        visitor.wait()
    shown = [text for text, _ in groupby(seen) if text]
    assert least <= len(shown) == len(set(shown))


def test_tips_survive_a_resume_and_come_in_no_other_game(tmp_path):
    visitor = Visitor(gb.Table, autosave=tmp_path).press("Play your first game")
    assert tip(visitor) == catalogue("en")["grodby.first_tip.placing"]
    second = tip(visitor.click("torvet"))
    assert second == catalogue("en")["grodby.first_tip.points"]
    assert tip(Visitor(gb.Table, autosave=tmp_path).press("Resume")) == second
    assert not tip(visitor.press("Menu", "New game", "Start the game").wait())


def test_a_few_saved_games_are_buttons_with_the_unfinished_first_and_the_rest_are_listed(tmp_path):
    for number in range(4):
        gb.new_game(names={"gustav": f"Kid {number}"}).save(tmp_path / f"{number}.json")
        os.utime(tmp_path / f"{number}.json", (1e9 + number, 1e9 + number))
    gb.load("the_thin_line").save(tmp_path / "newest.json")
    visitor = Visitor(gb.Table, autosave=tmp_path)
    assert [label[8:13] for label in visitor.buttons if "(20" in label] == ["Kid 3", "Kid 2", "Kid 1"]
    assert [label.split(":")[0] for label in visitor.options("More saved")] == ["Resume", "Watch again"]
    assert visitor.choose("More saved", "Resume").table.game.match.names["gustav"] == "Kid 0"


def test_the_ending_cheers_a_winner_is_kind_to_a_loser_and_can_be_put_away():
    (winner,) = gb.load("the_thin_line").winners
    (loser,) = set(gb.load("the_thin_line").players) - {winner}
    won, lost = (ended("the_thin_line", {seat: "greedy"}) for seat in (loser, winner))
    assert f"Only {winner.capitalize()} still holds their own home base. Hooray" in won.text_of(".gb-ending")
    assert f"Well played, {loser.capitalize()}! Along the way" in lost.text_of(".gb-ending")
    assert ("gb-confetti" in won.markup, "gb-confetti" in lost.markup) == (True, False)
    assert not won.press("Look at the board", "One action back", "One action on").text_of(".gb-ending")
    assert won.press("How it ended").text_of(".gb-ending")
    assert not won.press("Review this game").text_of(".gb-ending")


def test_a_replay_shows_the_ending_only_when_asked():
    visitor = Visitor(gb.Table, gb.load("neck_and_neck"))
    assert not visitor.text_of(".gb-ending")
    assert "Coins, round by round" in visitor.press("How it ended").text_of(".gb-ending")


def test_the_chart_counts_hidden_coins_back_from_what_everyone_saw():
    match = gb.load("neck_and_neck").match
    story, line = gb.games.presenter_for(match.rules).story, match.tree.main_line
    for moment in line:
        masked = [match.rules.mask(each.state, "north") for each in (moment, line[-1])]
        assert story.scores(*masked) == {player.seat: player.coins for player in moment.state.players}
    masked = [match.rules.mask(each.state, "north") for each in (line[9], line[-1])]
    assert story.scores(masked[0], masked[1]._replace(are_coins_traceable=False))["south"] is None


def test_a_rematch_keeps_all_but_the_luck():
    game = gb.new_game("smallworld", seed=1, rounds=1, rules="simple", names={"north": "Åse"})
    visitor = Visitor(gb.Table, game, {"south": "random"}, "da").wait()
    while not game.is_over:
        game.play(gb.bot("greedy", 1).choose(game.view()))
        visitor.wait()
    old, new = game.match, visitor.press("Omkamp").table.game.match
    assert (new.names, new.bots, new.rules.options()) == (old.names, old.bots, old.rules.options())
    assert (new.luck.seed != 1, new.language, visitor.table.game.is_over) == (True, "da", False)


def test_hidden_coins_earn_no_praise_and_a_rematch_still_previews_attacks():
    game, bot = gb.new_game("smallworld", seed=1, rounds=2), gb.bot("greedy", 1)
    game = gb.new_game("smallworld", seed=1, rounds=2, position=game.play("pick 3").position())
    while not game.is_over:
        game.play(bot.choose(game.view()))
    visitor = Visitor(gb.Table, game, replay=False)
    assert "Well played" in visitor.text_of(".gb-ending")
    assert "best round" not in visitor.text_of(".gb-ending")
    visitor.press("Map").fill("Preview attacks first", True).press("Game", "Rematch", "Map")
    assert visitor.value("Preview attacks first")


def test_small_worlds_standings_part_equal_purses_by_their_tokens():
    players = {"north": {"coins": 9}, "east": {"race": "ratmen", "power": "stout"}}
    game = gb.new_game("smallworld", ["north", "south", "east"])
    regions = {next(iter(game.position()["regions"])): {"owner": "east", "tokens": 2}}
    position = {"phase": "over", "players": players, "regions": regions}
    visitor = Visitor(gb.Table, gb.new_game("smallworld", game.players, position=position), replay=False)
    assert visitor.text_of(".gb-standing") == "North 9 East 5 South 5"


def test_the_last_screen_marks_the_declines_of_both_seats():
    game, bot = gb.new_game("smallworld", rules="simple", seed=1), gb.bot("greedy", 1)
    while game.to_move:
        picks = [action for action in game.legal_actions() if action.verb == "pick"]
        game.play(picks[0] if picks else bot.choose(game.view()))
    signs = Visitor(gb.Table, game).press("How it ended").page.cssselect(".gb-ending-chart .gb-ending-sign")
    shares = Counter(sign.get("title").partition(":")[0] for sign in signs).values()
    assert (len(shares), max(shares) - min(shares) <= 1) == (2, True)


def test_a_race_that_can_conquer_nothing_is_offered_a_new_one_under_the_simple_rules():
    north, regions = {"race": "ratmen", "power": "hill"}, {"ulvin": {"owner": "north", "tokens": 1}}
    position = {"round": 3, "to_move": "north", "players": {"north": north}, "regions": regions}
    game = gb.new_game("smallworld", ["north", "south"], rules="simple", position=position)
    visitor = Visitor(gb.Table, game, bots={"south": "greedy"})
    assert "The old one goes into decline" in visitor.text_of(".gb-hint")
    assert any(label.startswith("End my turn") for label in visitor.press("Conquer").buttons)
