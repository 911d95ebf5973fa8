"""The shipped lessons, and how they are judged."""

from collections import Counter

import pytest

from grodby_nb import games
from grodby_nb.cli import app, main
from grodby_nb.core.text import LANGUAGES
from grodby_nb.game import Game
from grodby_nb.teach.lesson import Clause
from grodby_nb.teach.lesson_file import shipped
from tests.teach.learner import Learner

LESSONS = [lesson for ruleset in games.names() for lesson in shipped(ruleset)]


def steps_with(answer):
    return [
        pytest.param(lesson, index, id=f"{lesson.title['en']}-{index + 1}")
        for lesson in LESSONS
        for index, step in enumerate(lesson.steps)
        if getattr(step, answer)
    ]


def play(attempt, actions):
    for action in actions:
        assert attempt.verdict is None, f"It was judged before {action!r}"
        attempt.play(action)
    return attempt


def at_step(lesson, index=0):
    attempt = Learner(lesson)
    attempt.let_opponents_play()
    play(attempt, [action for step in lesson.steps[:index] for action in step.solution])
    assert attempt.index == index
    return attempt


def named(title, index=0):
    return at_step(next(each for each in shipped("grodby") if each.title["en"] == title), index)


def again(attempt):
    attempt.try_again()
    attempt.let_opponents_play()


def test_every_lesson_of_grodby_can_be_laid_out_with_one_printed_set():
    for lesson in shipped("grodby"):
        held = Counter(card for player in lesson.start.players for card in player.combat_cards if card != "?")
        assert held <= Counter(lesson.rules.options()["cards"]["combat"]), lesson.title["en"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title["en"])
def test_every_lesson_is_translated_and_has_hints_a_reason_and_a_wrong_answer(lesson):
    texts = [lesson.title]
    for step in lesson.steps:
        assert step.hints
        texts += [step.text, step.done, step.missed, *step.hints, *(each.reason for each in step.mistakes)]
    for words in texts:
        assert words.keys() == LANGUAGES.keys()
        assert words["en"] != words["da"]
    assert any(step.wrong for step in lesson.steps)


def test_numbers_are_unique_and_grodby_has_a_full_course():
    assert len({(lesson.rules.name, lesson.number) for lesson in LESSONS if lesson.number}) == len(LESSONS)
    kinds = [lesson.kind for lesson in shipped("grodby")]
    assert min(kinds.count("lesson"), kinds.count("puzzle"), len(steps_with("also"))) >= 10


@pytest.mark.parametrize(("lesson", "index"), steps_with("also"))
def test_another_right_answer_passes(lesson, index):
    attempt = play(at_step(lesson, index), lesson.steps[index].also)
    assert attempt.is_solved or (attempt.index, attempt.verdict) == (index + 1, None)


@pytest.mark.parametrize(("lesson", "index"), steps_with("wrong"))
def test_a_wrong_answer_fails_with_a_reason_and_the_solution_then_passes(lesson, index):
    attempt = play(at_step(lesson, index), lesson.steps[index].wrong)
    assert attempt.verdict
    assert not attempt.verdict.is_right
    assert attempt.verdict.words["da"]
    again(attempt)
    play(attempt, [action for step in lesson.steps[index:] for action in step.solution])
    assert (attempt.is_solved, attempt.stars) == (True, 2)


def test_a_dead_end_is_told_at_once_although_cards_are_left():
    attempt = play(named("Two in one go"), ["attack A torvet"])
    assert attempt.verdict == (False, attempt.step.missed)


def test_show_me_finds_a_way_off_the_beaten_track():
    attempt = play(named("The big catch"), ["attack B kirken"])
    while not attempt.verdict:
        attempt.take_hint()
        if attempt.shown_move:
            attempt.play(attempt.shown_move)
    assert (attempt.is_solved, attempt.stars) == (True, 1)


def test_an_earlier_answer_that_spoils_a_step_is_replaced_on_the_next_try():
    lesson = named("Attack!").lesson
    lenient = lesson.steps[0]._replace(goal=((Clause("played", "attack", ">=", "2"),),))
    attempt = Learner(lesson._replace(steps=(lenient, lesson.steps[1])))
    play(attempt, ["attack A skolen", "attack A siloen"])
    assert (attempt.index, attempt.verdict.is_right) == (1, False)
    again(attempt)
    assert play(attempt, ["attack A folden"]).is_solved


def test_a_lost_fight_is_judged_before_the_computer_plays_on():
    attempt = play(named("Fight or retreat?", 1), ["fight"])
    assert attempt.verdict == (False, attempt.step.missed)
    assert str(attempt.match.here.action) == "fight"


def test_a_field_given_up_is_judged_before_the_computer_plays_on():
    attempt = play(
        named("Lasting cards: defence"), ["event double_defence", "end", "end", "retreat kornmarken"]
    )
    assert attempt.verdict == (False, attempt.step.missed)
    assert str(attempt.match.here.action) == "retreat kornmarken"


def test_the_attack_that_shows_the_mistake_is_played_first():
    attempt = play(named("Guard your supply line"), ["end"])
    assert attempt.verdict == (False, attempt.step.mistakes[0].reason)
    assert str(attempt.match.here.action) == "attack A kirken"


@pytest.mark.parametrize(("lesson", "index"), steps_with("wrong"))
def test_a_new_try_is_the_main_line_and_the_only_line(lesson, index):
    attempt = play(at_step(lesson, index), lesson.steps[index].wrong)
    attempt.try_again()
    attempt.let_opponents_play()
    tree = play(attempt, lesson.steps[index].solution).match.tree
    assert tree.main_line[-1] is attempt.match.here
    assert list(tree.moments()) == tree.main_line


@pytest.mark.parametrize(
    ("title", "actions"),
    [
        ("The bargain", "end"),
        ("Be the alien", "end"),
        ("Be the alien", "buy event; buy combat; buy combat; end; assign A 3; assign A 3; end; end"),
        ("The last march", "event truce; end; move A heden; end; end"),
    ],
)
def test_a_chance_let_go_is_judged_at_once(title, actions):
    assert play(named(title), actions.split("; ")).verdict.is_right is False


def test_a_card_from_a_disbanded_army_is_not_a_purchase():
    judge = named("The bargain").judge
    *_, end = judge.walk(["end", "end", "disband A"])
    assert not judge.is_reached(end)


def test_two_armies_are_not_praised_as_one():
    attempt = play(named("Raise and move an army"), ["raise A gustavs_hus 1", "raise B gustavs_hus 2"])
    assert attempt.index == 0
    assert play(attempt, ["disband B", "assign A 2"]).index == 1


def test_every_event_card_of_the_whole_game_is_an_attack():
    attempt = named("A whole game", 3)
    for _ in range(150):
        legal = list(map(str, attempt.match.legal_actions(attempt.match.here)))
        attempt.play(next((action for action in legal if action.startswith("buy event")), "end"))
    hand = attempt.match.rules.position(attempt.match.here.state, None)["players"]["gustav"]["hand"]
    assert len(hand) > 40
    assert set(hand) == {"attack"}


def test_grodby_learn_shows_the_lessons_in_the_language_asked_for(monkeypatch):
    shown = []
    monkeypatch.setattr(app, "_serve", lambda code, options: shown.append(code))
    assert main(["learn", "--language", "da"]) == 0
    assert shown == ["gb.Lessons(language='da', files=[], ruleset=None)"]


@pytest.mark.parametrize("command", ["learn", "app"])
def test_a_command_takes_a_ruleset_and_names_a_wrong_one(command, monkeypatch, capsys):
    shown = []
    monkeypatch.setattr(app, "_serve", lambda code, options: shown.append(code))
    assert main([command, "--ruleset", "Small World"]) == 0
    assert main([command, "--ruleset", "chess"]) != 0
    assert "chess" in capsys.readouterr().err
    (source,) = shown
    assert source.endswith("ruleset='smallworld')")


def test_a_practice_board_is_not_called_a_reconstruction():
    picture = Game(shipped("grodby")[0].new_match()).picture()
    assert "A practice board that we made up" in str(picture)
    assert "reconstruction of the board" not in str(picture)


def test_a_blue_point_to_spare_may_buy_a_combat_card():
    attempt = play(named("Prices fall", 1), ["end", "raise A gustavs_hus 1", "move A torvet", "end"])
    assert play(attempt, ["attack A skolen", "end", "buy combat blue", "buy event", "buy event"]).is_solved


def test_a_guard_may_leave_a_card_in_the_reserve():
    attempt = play(named("Guard your supply line"), ["withdraw A 2", "move B kirken", "end", "fight"])
    assert attempt.is_solved


def test_a_roll_is_not_blamed_on_the_region():
    lesson = next(each for each in shipped("smallworld") if each.title["en"] == "Earn coins")
    attempt = play(at_step(lesson), ["conquer humla", "roll kulla"])
    assert attempt.verdict.words["en"].startswith("The die is a gamble.")


@pytest.mark.parametrize(
    "actions",
    [
        "withdraw A 3; raise C gustavs_hus 3; move A kirken; end; fight; throw rock",
        "disband A; raise A gustavs_hus 2; end",
    ],
)
def test_a_new_army_does_not_make_up_for_a_lost_one(actions):
    judge = named("Guard your supply line").judge
    *_, end = judge.walk(actions.split("; "))
    assert judge.result(end) == (False, judge.step.missed)
