"""The shipped lessons, how they are judged, and the progress code."""

import pytest

from grodby_nb import InvalidData, rulesets
from grodby_nb.cli import app, main
from grodby_nb.core.text import LANGUAGES
from grodby_nb.game import Game
from grodby_nb.teach.attempt import Attempt
from grodby_nb.teach.conditions import read_conditions
from grodby_nb.teach.lesson_file import shipped
from grodby_nb.teach.progress import Progress, as_code, from_code

LESSONS = [lesson for ruleset in rulesets.RULESETS for lesson in shipped(ruleset)]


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
    attempt = Attempt(lesson)
    attempt.let_opponents_play()
    play(attempt, [action for step in lesson.steps[:index] for action in step.solution])
    assert attempt.index == index
    return attempt


def named(title, index=0):
    return at_step(next(each for each in shipped("grodby") if each.title["en"] == title), index)


def again(attempt):
    attempt.match.seek(attempt.try_again())
    attempt.let_opponents_play()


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
    assert attempt.verdict == (False, attempt.judge.step.missed)


def test_show_me_finds_a_way_off_the_beaten_track():
    attempt = play(named("The big catch"), ["attack B kirken"])
    while not attempt.verdict:
        attempt.take_hint()
        if attempt.shown_move:
            attempt.play(attempt.shown_move)
    assert (attempt.is_solved, attempt.stars) == (True, 1)


def test_an_earlier_answer_that_spoils_a_step_is_replaced_on_the_next_try():
    lesson = named("Attack!").lesson
    lenient = lesson.steps[0]._replace(goal=read_conditions(["played.attack >= 2"], "goal"))
    attempt = Attempt(lesson._replace(steps=(lenient, lesson.steps[1])))
    play(attempt, ["attack A skolen", "attack A siloen"])
    assert (attempt.index, attempt.verdict.is_right) == (1, False)
    again(attempt)
    assert play(attempt, ["attack A folden"]).is_solved


STARS = {number: number % 3 + 1 for number in range(1, 23) if number != 7}


def test_a_code_is_short_stays_the_same_and_forgives_how_it_is_typed():
    code = as_code(STARS, "grodby")
    assert code == "J631-9HP0-3HC1"
    sloppy = code.lower().translate(str.maketrans("-012568v", " olzsgbu"))
    assert from_code(f" {sloppy}\n", "grodby") == STARS
    assert from_code(as_code({1: 3, 150: 2}, "grodby"), "grodby") == {1: 3, 150: 2}


def test_no_single_slip_in_a_code_passes():
    code = as_code(STARS, "grodby").replace("-", "")
    slips = {"", "æøå!", "🎲" * 9, code * 50}
    for at in range(len(code)):
        slips |= {code[:at] + sign + code[at + 1 :] for sign in ("", *"0123456789ACDEFHJKMNPRTVWXY")}
        slips.add(code[:at] + code[at : at + 2][::-1] + code[at + 2 :])
    for slip in slips - {code}:
        with pytest.raises(InvalidData):
            from_code(slip, "grodby")


def test_progress_keeps_the_best_and_survives_a_bad_disk(tmp_path):
    one, other = Progress("grodby", tmp_path), Progress("grodby", tmp_path)
    one.add({1: 3})
    other.add({1: 1, 2: 2})
    assert Progress("grodby", tmp_path).stars == {1: 3, 2: 2}
    (file,) = tmp_path.iterdir()
    file.write_text("{broken")
    assert Progress("grodby", tmp_path).stars == {}
    unwritable = Progress("grodby", file / "folder")
    unwritable.add({4: 1})
    assert unwritable.stars == {4: 1}


def test_grodby_learn_shows_the_lessons_in_the_language_asked_for(monkeypatch):
    shown = []
    monkeypatch.setattr(app, "show", lambda notebook, options: shown.append(notebook["cells"][0]["source"]))
    assert main(["learn", "--language", "da"]) == 0
    assert shown == ["import grodby_nb as gb\n\ngb.Lessons(language='da')"]


@pytest.mark.parametrize("command", ["learn", "app"])
def test_a_command_takes_a_ruleset_and_names_a_wrong_one(command, monkeypatch, capsys):
    shown = []
    monkeypatch.setattr(app, "show", lambda notebook, options: shown.append(notebook["cells"][0]["source"]))
    assert main([command, "--ruleset", "Small World"]) == 0
    assert main([command, "--ruleset", "chess"]) != 0
    assert "chess" in capsys.readouterr().err
    (source,) = shown
    assert source.endswith("ruleset='smallworld')")


def test_a_practice_board_is_not_called_a_reconstruction():
    picture = Game(shipped("grodby")[0].new_match()).picture()
    assert "A practice board that we made up" in str(picture)
    assert "reconstruction of the board" not in str(picture)
