from functools import cache
from itertools import product

import pytest

import grodby_nb as gb
from grodby_nb.games.grodby.rules import trading
from grodby_nb.games.grodby.rules.state import CARDS
from tests.helpers import armies, fields, game_at, holding, player
from tests.table.visitor import Visitor


class Family(Visitor):
    """Counts its clicks."""

    clicks = 0

    def press(self, *labels):
        self.clicks += len(labels)
        return super().press(*labels)

    def click(self, *fields):
        self.clicks += len(fields)
        return super().click(*fields)


def at_real_table(theirs=("n4", "?"), own=("n2", "?", "?"), **options):
    game = game_at(
        "attack",
        gustav=holding("house n1 n2 s1 s2", "? ?", A=own),
        grisefarmen=holding("farm n4" + (" n3" if theirs[0] == "n3" else ""), "?", A=theirs),
    )
    return Family(gb.Table, game, real_table=True, **options)


def test_a_turn_takes_three_to_five_clicks_and_says_what_to_move():
    family = at_real_table().click("n3")
    assert (
        "Gustav: move army A to n3. Gustav: put a marker on n3. Gustav: hand in 1 attack card." in family.text
    )
    family.press("1 + 2")
    assert "Gustav: draw 1 event card. Gustav: draw 2 combat cards." in family.text
    family.press("Put them all in army A").click("n2").press("End my turn")
    assert "Gustav: move your price marker to 2." in family.text
    assert (family.clicks, family.table.game.to_move) == (5, "grisefarmen")
    family.press("1 + 1", "Put the card in army A", "End my turn")
    game = family.table.game
    assert (family.clicks, game.to_move) == (5 + 3, "gustav")
    assert armies(game, "gustav") == {"A": ("n2", "?", "?", "?", "?")}
    assert player(game, "grisefarmen")["hand"] == ["?", "?"]


def test_undo_takes_back_a_whole_entry_and_the_list_of_moves_draws_no_card():
    family = at_real_table().press("1 + 1", "Undo")
    assert family.played == []
    family.press("Buy less").choose("All moves", "Buy an event card")
    assert family.played == ["end", "buy event = ?"]


def test_the_starting_cards_and_lost_cards_are_told():
    errands = Family(gb.Table, real_table=True).press("Start the game").text_of(".gb-errands")
    assert "Gustav begins with 4 attack cards. Grisefarmen begins with 2 attack cards." in errands
    family = at_real_table(theirs=("n3", "?")).click("n3").press("Fight", "1 + 1", "3")
    assert "Gustav: put the 2 combat cards that you lost back in their pile." in family.text


def test_a_double_tap_on_undo_takes_back_one_entry():
    family = at_real_table().click("n3").press("1 + 2")
    undo = family.name_of("Undo")
    assert family.send(undo).send(undo).played == ["attack A n3"]
    assert "that you bought back" in family.text


def test_undo_says_what_to_put_back():
    errands = at_real_table().press("0 + 2", "Undo").text_of(".gb-errands")
    assert "put the last 2 combat cards that you bought back" in errands
    assert "draw" not in errands


def test_a_fight_takes_a_click_for_each_army_and_one_for_the_throw():
    family = at_real_table(theirs=("n3", "?", "?", "?")).click("n3").press("Fight", "3 + 1", "2 + 1 + 1")
    assert "Gustav has strength 4, and Grisefarmen has 4." in family.text
    family.press("Gustav won")
    assert "Grisefarmen: take army A off n3. Grisefarmen: take your marker off n3." in family.text
    assert (family.clicks, family.played[-1]) == (5, "winner gustav")
    assert armies(family.table.game, "gustav") == {"A": ("n3", 1, 3)}
    assert "Who won?" in family.press("Undo").text


def test_a_large_army_is_counted_in_two_clicks():
    family = at_real_table(theirs=("n3", 1), own=("n2", 2, *"?" * 7)).click("n3").press("Fight")
    assert "How many 3s" in family.text
    assert "Leave out the ones seen before: 2." in family.text
    family.press("4", "1")
    assert armies(family.table.game, "gustav") == {"A": ("n3", 1, 1, 2, 2, 3, 3, 3, 3)}


def counting_cards():
    own = holding("house n1 n2", "?", A=("n2", *"?" * 7))
    game = game_at("attack", cards="grodby", gustav=own, grisefarmen=holding("farm n4 n3", A=("n3", 1)))
    return Family(gb.Table, game, real_table=True).click("n3").press("Fight")


def test_undo_takes_back_a_slip_in_the_count_and_not_the_fight():
    family = counting_cards().press("2", "Undo")
    assert (family.played[-1], "How many 8s" in family.text) == ("fight", True)


def test_a_double_tap_counts_one_strength():
    family = counting_cards()
    zero = family.name_of("0")
    assert "how many 3s" in family.send(zero).send(zero).text


def test_the_mode_is_chosen_at_the_start_and_resumes_from_the_record(working_folder):
    family = Family(gb.Table, real_table=True).choose("Who starts?", "Grisefarmen")
    family.press("Start the game", "Place my markers", "0 + 1")
    assert family.played[-3:] == ["end", "buy combat = ?", "end"]
    assert family.table.game.position()["first"] == "grisefarmen"
    (saved,) = working_folder.glob("grodby-saves/*.json")
    for later in (Family(gb.Table, gb.load(saved)), Family(gb.Table).press("Resume")):
        assert "On the real board" in later.press("Raise army A").text
    with pytest.raises(gb.InvalidData, match="real_table=False"):
        Family(gb.Table, gb.load(saved), bots={"gustav": "greedy"})
    assert "On the real board" not in Family(gb.Table, gb.load(saved), real_table=False).text


def test_the_editor_applies_a_draft_as_one_correction():
    family = at_real_table().press("Correct the position").click("n4", "s1").press("Army B").click("s3")
    family.press("More: Army B, Combat card, strength 3", "Fewer: Hand, Hidden", "Fewer: Price step")
    family.choose("In play", "Double defence").choose("Phase", "Trade").press(
        "More: Game, Round", "More: Game, Round"
    )
    game = family.table.game
    assert game.history == []
    family.press("Undo", "Apply")
    assert fields(game, "gustav") == {"house", "n1", "n2", "n4", "s2", "s3"}
    assert (armies(game, "gustav")["B"], armies(game, "grisefarmen")) == (("s3", 3, "?"), {})
    own = player(game, "gustav")
    assert (own["hand"], own["price_step"], own["effect"]) == (["?"], 2, "double_defence")
    assert (game.position()["round"], game.position()["phase"], len(game.history)) == (2, "trade", 1)
    assert "Gustav now owns n4 and s3." in family.text
    assert family.press("Undo").played == []


def test_a_bad_draft_says_why_in_danish_and_cancel_loses_nothing():
    family = at_real_table(language="da").click("n3")
    before = family.table.game.position()
    family.press("Ret stillingen").click("house")
    assert "Gustav har ingen base" in family.text
    assert "Brug rettelsen" not in family.buttons
    family.press("Annullér", "Gå alligevel")
    assert (family.table.game.position(), family.played) == (before, ["attack A n3"])
    assert "sæt en markør på n3" in family.text


def test_the_editor_shows_nobody_the_cards_of_a_bot():
    game = game_at("attack", gustav=holding("house"), grisefarmen=holding("farm", "truce", A=("farm", 3, 2)))
    family = Family(gb.Table, game, bots={"grisefarmen": "greedy"})
    family.press("Menu", "Correct the position", "Grisefarmen")
    fewer = [button for button in family.buttons if button.startswith("Fewer")]
    assert fewer == ["Fewer: Hand, Hidden card", "Fewer: Army A, Hidden card"]
    family.press(fewer[1], "Apply")
    assert armies(game, "grisefarmen") == {"A": ("farm", 3)}
    assert "Army A of Grisefarmen now has 1 card." in family.text


def test_a_position_for_study_is_the_start_of_a_new_game():
    family = Family(gb.Table).press("Set up a position").choose("Turn", "Gustav").press("Gustav", "Army A")
    game = family.click("torvet").press("More: Hand, Attack", "Play from here").table.game
    assert game.history == []
    assert armies(game, "gustav") in [{"A": ("torvet", strength)} for strength in (1, 2, 3, 8)]
    real = Family(gb.Table, real_table=True).press("Set up a position", "Gustav", "Army A").click("torvet")
    assert armies(real.press("Play from here").table.game, "gustav") == {"A": ("torvet", "?")}
    assert family.click("skolen").played[0] == "attack A skolen"
    danes = Family(gb.Table, language="da").press("Lav en stilling", "Spil herfra")
    assert danes.table.game.language == "da"


def test_the_editor_asks_before_work_is_thrown_away():
    family = Family(gb.Table).press("Set up a position", "Cancel", "Set up a position", "Gustav")
    assert "will be lost" in family.click("torvet").press("Cancel").text
    assert "will be lost" not in family.press("Play from here").text
    assert "torvet" in family.table.game.position()["players"]["gustav"]["fields"]
    family.press("Menu", "Correct the position").click("skolen").press("Cancel", "Leave anyway")
    assert "Apply" not in family.buttons
    assert family.table.game.history == []


def test_the_calculator_lists_every_best_mix_and_what_is_left():
    family = Family(gb.PriceCalculator)
    assert "not enough" in family.text
    for colour, count in (("blue", 2), ("red", 5), ("green", 2)):
        family.press(*[f"More: How many points do you have?, {colour}"] * count)
    assert "one of these 2. Step 10." in family.text
    assert "Left over 1 0 1 2 0 1 2 1" in family.text
    assert "Left over 2 0 2 4 1 1 2 2 2 0 2 4 2" in family.choose("Prices", "Half price").text
    assert "not enough" in family.choose("Prices", "Double price").text
    assert "one of these 5." in family.choose("I am", "Alien").text
    assert "Prisberegner" in family.choose("Language", "Dansk").text


def test_the_calculator_is_reached_from_the_start_screen():
    family = Family(gb.Table).press("Price calculator", *["More: Round"] * 12)
    assert "Step 1." in family.text
    assert "Start the game" in family.press("Go back").buttons


@pytest.mark.parametrize(("seat", "step"), [("grisefarmen", None), *(("gustav", n) for n in (1, 2, 3, 10))])
def test_the_best_mixes_are_those_that_buying_card_by_card_reaches(seat, step):
    game = gb.new_game(position={"to_move": seat, "phase": "trade", "players": {seat: {"price_step": step}}})
    config, state = game.match.rules.config, game.here.state

    @cache
    def reachable(points):
        found = {(0, 0)}
        for action, price in trading.offers(config, state, state.player, points).items():
            is_event = action.args[0] == "event"
            found |= {(e + is_event, c + (not is_event)) for e, c in reachable(trading.pay(points, price))}
        return found

    for points in product(range(5), range(9), range(4)):
        counts = reachable(points) - {(0, 0)}
        unbeaten = [(e, c) for e, c in counts if not {(e + 1, c), (e, c + 1)} & counts]
        best = trading.best_mixes(config, state, state.player, points)
        assert [tuple(map(mix.cards, CARDS)) for mix in best] == sorted(unbeaten, reverse=True)


def test_each_army_that_surrenders_gets_a_heap_of_its_own():
    game = game_at(
        "attack",
        gustav=holding("house s1 s2 s3 s4", "?", A=("s4", "?")),
        grisefarmen=holding("farm n4 n3 n2", "?", A=("n3", "?"), B=("n2", "?", "?", "?")),
    )
    told = Family(gb.Table, game, real_table=True).click("n4").text_of(".gb-errand-lines")
    assert "lay 1 card aside, in a heap for army A" in told
    assert "lay 3 cards aside, in a heap for army B" in told


def test_the_box_never_says_that_nothing_moves_after_an_entry_that_it_did_not_see():
    family = at_real_table()
    family.table.game.play("attack A n3")
    told = family.wait(0).text_of(".gb-errand-lines")
    assert told.startswith("Check that it is as the screen shows.")
    assert "Gustav: move army A to n3." in told


def test_a_card_that_is_withdrawn_is_taken_from_its_army():
    game = game_at("move", gustav=holding("house n1", A=("house", "?", "?"), B=("n1", "?", "?")))
    family = Family(gb.Table, game, real_table=True)
    family.choose("All moves", next(each for each in family.options("All moves") if "out of army B" in each))
    told = family.text_of(".gb-errand-lines")
    assert told == "Gustav: take 1 card out of army B. Gustav: put 1 card in your reserve."


def test_a_review_that_could_judge_no_move_does_not_call_the_play_clean():
    family = at_real_table().click("n3").press("Charts", "Review this game").wait()
    assert "cannot judge moves" in family.text_of(".gb-review")


def test_a_record_that_is_opened_at_an_earlier_moment_is_watched(tmp_path):
    at_real_table().click("n3").table.game.save(tmp_path / "game.json")
    assert "Play on from here" in Family(gb.Table, gb.load(tmp_path / "game.json").goto(0)).buttons
