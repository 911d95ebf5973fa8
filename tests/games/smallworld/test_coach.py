import re
from pathlib import Path
from random import Random

import pytest

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.core.rulebook import citation, rulebook
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.games import smallworld
from grodby_nb.games.smallworld.rules.races_and_powers import POWERS, RACES
from grodby_nb.match.visibility import seat_view
from tests.games.smallworld.worlds import at, coins, hand, new_game, play_out, side

BOOK = rulebook("smallworld").rules


def seen(game, language="en"):
    view = seat_view(game.match, game.here, game.to_move, game.match.translator(language))
    return games.presenter_for(game.match.rules), view


def reason(game, text):
    presenter, view = seen(game)
    return presenter.coach.tip(view, next(a for a in game.legal_actions() if str(a) == text)).reason


def closed(game):
    presenter, view = seen(game)
    return " ".join(option.text for option in presenter.coach.options(view) if not option.is_open)


def test_the_book_has_every_rule_that_the_engine_can_cite():
    source = "".join(path.read_text("utf-8") for path in Path(smallworld.__file__).parent.rglob("*.py"))
    cited = {*re.findall(r'"([A-Z]\d+)"', source), *re.findall(r'(?:objection|Marker)\(\s*"(\w+)"', source)}
    assert {"C3", "X1", "halflings"} <= cited <= BOOK.keys()
    for ability in (*RACES, *POWERS):
        for language in LANGUAGES:
            rule = BOOK[ability.name]
            assert rule.title[language] == Translator(language)(f"smallworld.ability.{ability.name}")
            assert int(rule.text[language].split()[0]) == ability.tokens


def test_an_ability_is_cited_by_its_name():
    game = at(side("hill ratmen", 5, a1=1), side("swamp halflings", a2=(1, "hole")))
    assert str(game.why_not("conquer a2")).endswith("(See the rule “Halflings”.)")
    assert str(game.why_not("conquer c5")).endswith("(Rule C2: stated.)")
    assert citation("smallworld", "halflings", ["stated"], Translator("da")) == "Halvlange"


def test_the_figures_in_a_hint_are_the_position_s():
    game = at(side("hill ratmen", 3, a2=1), side("swamp trolls", a1=1))
    assert reason(game, "conquer a3") == (
        "It costs 2 tokens, and you have 3. Your coins for this turn go from 1 to 3."
    )
    assert "1 short, so your chance is 3 in 6" in reason(game, "roll a1")
    assert "3 tokens left to conquer with. You score 1 coin" in reason(game, "decline")
    game.play("redeploy")
    assert "Trolls right next to it. Taking it will cost 5 tokens instead of 3" in reason(game, "deploy a2 2")


def test_the_coach_says_why_not():
    game = at(side("heroic ratmen", 3, a2=1)).play("conquer a3")
    for words in ("costs 2, and you have 1", "before your first attack", "whole turn", "Place heroes: only"):
        assert words in closed(game)


def test_every_verb_has_a_hint_that_its_tool_plays():
    verbs = set()
    powers = ["berserk", "bivouacking", "diplomat", "dragon_master", "fortified", "heroic", "stout"]
    for seed, power in enumerate(powers * 2):
        rng, rules = Random(seed), "simple" if seed % 4 == 3 else "standard"
        race = ["sorcerers", "ghouls", "amazons", "skeletons"][seed % 4]
        start = new_game(seed=seed, races=[race], powers=[power], rules=rules, rounds=5).play("pick 1")
        for game in play_out(start, rng):
            if game.is_over:
                break
            legal = game.legal_actions()
            rng.shuffle(legal)
            one_of_each = {action.verb: action for action in legal}
            verbs |= one_of_each.keys()
            for language in LANGUAGES:
                check_options(game, language, one_of_each.keys())
                for action in one_of_each.values():
                    check_tip(game, language, action)
    assert verbs == set(start.match.rules.grammar)


def check_options(game, language, verbs):
    presenter, view = seen(game, language)
    options = presenter.coach.options(view)
    assert any(option.is_open for option in options)
    assert all(option.rule in BOOK for option in options)
    if language == "en":
        for verb, words in {"end": "End your turn", "abandon": "Abandon", "conquer": "Conquer"}.items():
            assert all(each.is_open == (verb in verbs) for each in options if each.text.startswith(words))


def check_tip(game, language, action):
    presenter, view = seen(game, language)
    tip = presenter.coach.tip(view, action)
    assert tip.reason.endswith(".")
    assert (tip.field is not None) == any(word in game.match.rules.board.fields for word in action.args)
    if tip.field:
        assert tip.field in presenter.controls(view, tip.select).targets
        clicked = presenter.pick(view, tip.select, tip.field).action
        if (
            action.verb == "deploy"
            and 1 < int(action.args[1]) < view.state.forces[view.state.doing.race].hand
        ):
            assert clicked.args == (tip.field, "1")
            assert re.search(rf" {action.args[1]} (times|gange)", tip.reason)
        else:
            assert clicked == action
    if language == "en" and (promise := re.search(r"You score (\d+)|It costs (?:just )?(\d+)", tip.reason)):
        mover, measure, sign = game.to_move, *((coins, 1) if promise[1] else (hand, -1))
        before = measure(game, mover)
        assert measure(game.play(action), mover) - before == sign * int(promise[1] or promise[2])
        game.undo()


def test_a_hint_says_what_taking_ones_own_region_opens():
    game = at(side("hill ratmen", 6, {"trolls": {"a2": 1, "b1": 1}}, a1=1))
    assert reason(game, "conquer a2").endswith("from there you can go on to a3.")


@pytest.mark.parametrize(
    ("south", "round_number", "can_enter"),
    [({"c5": 1}, 9, True), ({"c5": 1}, 10, False), ({}, 10, True)],
)
def test_a_hint_warns_of_a_new_race_only_while_one_can_come(south, round_number, can_enter):
    game = at(side("hill ratmen", a1=4), side("swamp trolls", **south), round=round_number).play("redeploy")
    assert ("A new race can come in" in reason(game, "deploy a1 3")) is can_enter


def test_a_hint_says_why_amazons_stop_or_go_on():
    assert "only replace a region" in reason(at(side("wealthy amazons", 4, a1=1)), "redeploy")
    assert "But it brings a bonus" in reason(at(side("hill amazons", 4, a2=1)), "conquer a3")


def test_a_refusal_marks_the_regions_that_it_recommends():
    game = at(side("hill ratmen", 2, a1=1))
    assert game.why_not("conquer c5").instead == ("a2",)
    assert game.why_not("conquer b1").instead == ()


def worn_thin(rules):
    north = side("hill ratmen", a1=1, a2=1, a3=3, old={"orcs": {"c1": 1, "c3": 1, "c4": 1}})
    return at(north, side("swamp elves", a4=4), round=4, coins=(5, 5), rules=rules)


@pytest.mark.parametrize(("rules", "is_simple"), [("standard", False), ("simple", True)])
def test_the_simple_rules_teach_a_new_pick_and_no_die(rules, is_simple):
    presenter, view = seen(worn_thin(rules))
    assert {"pick_anew", "decline"} & {*presenter.story.topics(view)} == {
        "pick_anew" if is_simple else "decline"
    }
    assert ("pick a new race instead" in (presenter.warning(view, gb.Action("decline")) or "")) == is_simple
    assert ("die" in presenter.controls(view, None).hint) != is_simple
    assert ("spend a turn" in presenter.help_panel(view.say)) != is_simple


def test_a_new_pick_is_weighed_with_the_races_that_it_costs_and_no_lost_turn():
    game, pick, decline = worn_thin("simple"), gb.Action("pick", ("1",)), gb.Action("decline")
    presenter, view = seen(game)

    def reasons(played, better):
        return [each.key.split(".")[-1] for each in presenter.coach.contrast(view.state, played, better)]

    assert "The Orcs of North leave the map" in reason(game, "pick 1")
    assert reasons(pick, gb.Action("conquer", ("b1",))) == ["keeps_race"]
    assert "more_tokens" not in reasons(decline, pick)
    assert "spent" not in reasons(pick, decline)


def test_easy_keeps_a_race_that_can_conquer_under_the_simple_rules_too():
    view = worn_thin("simple").view()
    assert [gb.bot(name, 1).choose(view).verb for name in ("greedy", "easy")] == ["pick", "conquer"]


def test_no_guard_is_advised_against_a_seat_that_has_had_its_last_turn():
    north, south = side("hill ratmen", a1=2, b2=2, a3=2), side("diplomat elves", a2=3, b3=1)
    game = at(north, south, side("swamp orcs", b4=9), round=10).play("redeploy; deploy a1 3; end; redeploy")
    assert str(gb.bot("greedy", 1).choose(game.view())) == "peace east"
    assert "North" not in reason(game, "deploy a2 1")


def test_the_last_turn_spends_nothing_on_harm_and_promises_no_next_one():
    game = at(side("hill ratmen", a1=1), side("forest elves", a2=5), round=10, coins=(5, 2)).play("end")
    presenter, view = seen(game)
    assert str(gb.bot("greedy", 1).choose(game.view())) != "conquer a1"
    assert "Go into decline" in [choice.label for choice in presenter.controls(view, None).choices]
    assert "decline" not in presenter.story.topics(view)


def test_a_retreat_from_the_last_attacker_needs_no_defence():
    game = at(side("forest elves", a3=8), side("hill ratmen", a1=1, a2=2, b1=1), round=10)
    game.play("conquer a2; redeploy; deploy a3 6; end")
    assert reason(game, "deploy a1 1").startswith("Nobody plays after you")


def test_ghouls_with_no_active_race_beside_them_are_promised_no_choice_of_decline():
    game = at(side(old={"ghouls": {"a1": 1}}))
    assert "End their part of the turn before you go on." in closed(game)
    assert {action.verb for action in game.play("end").legal_actions()} == {"pick"}
