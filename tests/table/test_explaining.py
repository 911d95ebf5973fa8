import re

import pytest

import grodby_nb as gb
from tests.helpers import game_at, holding
from tests.table.visitor import Visitor


def before_a_cut(**options):
    game = game_at(
        "attack",
        gustav=holding("house villa s1 s2 s3", "attack", A=("s3", 1)),
        grisefarmen=holding("farm n4 n3 n2", A=("n2", 3, 3)),
    )
    return Visitor(gb.Table, game, bots={"grisefarmen": "greedy"}, **options)


def test_a_hint_gives_its_reason_and_can_be_played_and_the_log_leads_to_the_rule():
    visitor = before_a_cut()
    bare = visitor.scene
    visitor.press("Hint")
    assert "Army A attacks n3 It cuts off army A of Grisefarmen" in visitor.text
    assert set(visitor.scene.marks) > set(bare.marks)
    assert visitor.played == []
    visitor.press("Do it")
    assert visitor.played == ["attack A n3"]
    assert "Do it" not in visitor.buttons
    visitor.follow_rule("A9")
    assert "A9 Cut off" in visitor.text
    assert "We worked it out" in visitor.text
    assert visitor.markup.count("<figure") == 2


def test_a_hint_uses_no_secret_even_when_all_cards_are_on_show():
    hints = set()
    for card in (1, 3):
        enemy = holding("farm n4 n3 n2", A=("n2", card))
        game = game_at("attack", gustav=holding("house n1", "attack", A=("n1", 2)), grisefarmen=enemy)
        visitor = (
            Visitor(gb.Table, game, replay=True)
            .choose("Show", "Everything")
            .press("Show them anyway", "Play on from here", "Hint")
        )
        hints.add(visitor.text_of(".gb-answer"))
    (hint,) = hints
    assert "Do it" in hint


def test_a_real_table_gives_no_hints():
    buttons = Visitor(gb.Table, gb.new_game(), real_table=True).buttons
    assert "Hint" not in buttons
    assert "What can I do now?" in buttons


def test_what_can_i_do_now_lists_the_open_and_the_closed_and_closes_again():
    visitor = before_a_cut(language="da").press("Hvad kan jeg nu?")
    assert re.search("Du kan Angrib med hær A.*Ikke nu Spille et rundekort: du har ingen", visitor.text)
    assert "Ikke nu" not in visitor.press("Hvad kan jeg nu?").text


@pytest.mark.parametrize("by_script", [True, False])
def test_a_refusal_leads_to_its_rule(by_script):
    visitor = before_a_cut().click("farm")
    assert "Read rule A1: Attacking" in visitor.text
    visitor.follow_rule("A1") if by_script else visitor.press("Rules")
    assert "Two attack cards, two attacks." in visitor.text
    assert "Go on to trade" in visitor.press("Back to the game").buttons


def test_the_rules_page_lists_every_rule_and_draws_only_the_one_that_is_opened():
    visitor = before_a_cut().press("Rules")
    assert (
        visitor.text.index("The goal.") < visitor.text.index("S1 Who plays") < visitor.text.index("W3 Every")
    )
    assert "<figure" not in visitor.markup
    visitor.choose("Rule", "M2")
    assert "<figure" in visitor.markup
    visitor.table.language = "da"
    assert "M2 En ny hær" in visitor.text
    assert "S1 Hvem spiller" in visitor.press("Alle regler").text
    assert not visitor.has_error


def test_a_hint_that_ends_the_attacks_says_why_and_is_not_warned_against():
    game = game_at("attack", gustav=holding("house villa n1", "attack half_price", A=("house", 1)))
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"}).press("Hint")
    assert "Play Half price Your armies can only reach your own fields." in visitor.text
    assert visitor.press("Do it").played[0] == "event half_price"


def test_a_march_tells_beforehand_that_it_cuts_an_army_off():
    game = game_at(
        "attack",
        gustav=holding("house villa s1 s2", "attack attack", A=("s2", 1)),
        grisefarmen=holding("farm n4 n3 n2", A=("n2", 3, 3)),
    )
    visitor = Visitor(gb.Table, game, bots={"grisefarmen": "greedy"}).on_field("point", "n3")
    assert "Grisefarmen has army A cut off, and loses n2." in visitor.text_of(".gb-preview")
