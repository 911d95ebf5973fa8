"""The lessons through their widgets: only the buttons that are shown, and clicks on the board."""

import json
import re
from functools import reduce

import pytest

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.teach.lesson_file import shipped
from grodby_nb.teach.lesson_maker import goals_from, lesson_text
from tests.table.visitor import Visitor


class Pupil(Visitor):
    """Plays on the lesson's board, and waits for the opponents after each press."""

    @property
    def controller(self):
        return self.table.screen.controller

    def press(self, *labels):
        for label in labels:
            super().press(label).wait()
        return self

    def click(self, *fields):
        for field in fields:
            super().click(field, board=self.controller.rules.board).wait()
        return self

    def take(self, choice):
        """Two choices can have one label, so the button is found by its action too."""
        buttons = self.page.cssselect(".gb-choice > button")
        names = [
            each.get("data-to")
            for each in buttons
            if each.get("aria-label", each.text_content()) == choice.label
        ]
        return self.send(next(name for name in names if str(choice.action or "") in name)).wait()

    def enter(self, text):
        """Finds the fewest buttons that lead to the action, in any ruleset. A chore is the last resort."""
        table, sight = self.controller, self.controller.seat_view()
        fields = [word for word in text.split() if word in table.rules.board.neighbours]
        ways, chores = [(table.view.pending.selection, ())], []
        for selection, way in ways:
            choices = table.presenter.controls(sight, selection).choices
            for field in fields:
                if str(table.presenter.pick(sight, selection, field).action) == text:
                    return reduce(Pupil.take, way, self).click(field)
            for choice in choices:
                if str(choice.action) == text:
                    return reduce(Pupil.take, (*way, choice), self)
                # A chore may play the same actions in another order, so only their beginning must match.
                if choice.auto_play and str(choice.auto_play(sight.state)).split()[:2] == text.split()[:2]:
                    chores.append((*way, choice))
                if not (choice.action or choice.auto_play) and all(
                    choice.select != known for known, _ in ways
                ):
                    ways.append((choice.select, (*way, choice)))
        assert chores, f"Nothing that is shown leads to {text!r}"
        return reduce(Pupil.take, chores[0], self)

    def solve(self):
        attempt, rules = self.table.screen.attempt, self.controller.rules
        solution = [action for step in attempt.lesson.steps for action in step.solution]
        for _ in solution:
            if attempt.verdict:
                break
            way = attempt.match.here.backwards()
            self.enter(solution[sum(rules.to_move(m.parent.state) == attempt.lesson.learner for m in way)])
        return self


@pytest.mark.parametrize(
    "lesson",
    [each for name in games.names() for each in shipped(name)],
    ids=lambda lesson: lesson.title["en"],
)
def test_every_solution_can_be_entered_with_what_is_shown(lesson, working_folder):
    pupil = Pupil(gb.Lessons, lesson.rules.name).press(lesson.title["en"])
    assert not {"Undo", "Menu", "Place my markers for me"} & set(pupil.buttons)
    pupil.solve()
    assert "Well done!" in pupil.text
    assert "3 of 3 stars" in pupil.markup
    assert not pupil.has_error
    saved = [file.name for file in working_folder.glob("grodby-saves/[!.]*")]
    assert saved == [f"lessons-{lesson.rules.name}.progress"]


def test_a_puzzle_does_not_light_the_retreats():
    assert Pupil(gb.Lessons).press("The way out").text_of(".gb-choices .gb-main") == "Fight!"


def test_a_wrong_try_hints_and_the_language_switch():
    pupil = Pupil(gb.Lessons).press("Cut the supply line").click("engen")
    assert "Not quite. That army was too strong" in pupil.text
    pupil.click("folden").press("Dansk")
    assert "Ikke helt. Den hær var for stærk" in pupil.text
    pupil.press("Prøv igen", "Tip", "Tip", "Vis mig det")
    assert "Prøv dette: Hær A angriber Folden" in pupil.text
    assert "1 af 3 stjerner" in pupil.click("folden").markup
    assert "Pas på din forbindelse" in pupil.press("Næste").text


def test_the_praise_for_a_step_stays_through_a_short_next_one():
    pupil = Pupil(gb.Lessons).press("Attack!").click("kornmarken", "moellen")
    assert pupil.text_of(".gb-praise") == "✓ Møllen is yours!"
    assert not pupil.click("folden").page.cssselect(".gb-task .gb-praise")


def test_show_me_picks_the_army_so_that_one_click_is_enough():
    pupil = Pupil(gb.Lessons).press("The right army", "Hint", "Show me").click("folden")
    assert "Well done!" in pupil.text
    assert "Disband army B" in pupil.press("Back", "Help from home", "Hint", "Hint", "Show me").buttons


def test_show_me_names_the_button_that_raises_an_army():
    pupil = Pupil(gb.Lessons).press("Raise and move an army", "Hint", "Show me")
    assert "Step 2" in pupil.press(pupil.text_of(".gb-tip").removeprefix("Try this: ")).text


def test_show_me_picks_the_tool_that_the_move_needs():
    pupil = Pupil(gb.Lessons, "smallworld").press("Attack and defend", "Abandon", "Hint", "Show me")
    pupil.click("kulla", "havreby").press("Spread my tokens myself", "All at once", "Hint", "Show me")
    assert "Try this: Put 1 token in Solvang" in pupil.text
    # Off the lesson's own way, the move that is shown takes two clicks.
    pupil.click("kulla").press("All at once", "Show me").click("solvang", "solvang", "kulla")
    assert "Well done!" in pupil.text


def test_stars_come_back_from_disk_and_from_the_code():
    Pupil(gb.Lessons).press("The short cut").solve()
    returning = Pupil(gb.Lessons)
    assert "★ 3 /" in returning.text
    code = re.search("<code>(.*?)</code>", returning.markup)[1]
    forget = returning.name_of("New player")
    assert "★ 0 /" in returning.send(forget).send(forget).text
    assert f"To get them back, type this code: {code}" in returning.text
    box = returning.page.cssselect(".gb-code input")[0].get("placeholder")
    returning.fill(box, code + "7")
    assert "does not fit" in returning.text
    returning.fill(box, code.lower())
    assert "★ 3 /" in returning.text


def test_stars_that_cannot_be_saved_are_told_at_once_with_their_code(working_folder):
    (working_folder / "grodby-saves").write_text("a file where the folder should be")
    pupil = Pupil(gb.Lessons).press("The short cut").solve()
    notice = pupil.text_of(".gb-notice")
    assert pupil.press("Back").text_of("code") in notice
    assert "★ 3 /" in pupil.text


def test_the_start_screen_leads_to_the_lessons_and_back():
    pupil = Pupil(gb.Table).press("Learn to play", "Markers", "Dansk", "Tilbage", "Tilbage")
    assert "Lær at spille" in pupil.buttons
    assert not pupil.has_error


def test_a_teacher_makes_tries_and_downloads_a_lesson_that_a_pupil_solves():
    source = next(lesson for lesson in shipped("grodby") if lesson.title["en"] == "Two in one go")
    game = gb.Game(source.new_match()).play("attack B mosen; attack B borgen")
    teacher = Pupil(gb.Table, game, replay=True).press("Menu", "Make a lesson", "Show everything")
    assert "No goal is reached" in teacher.text
    game.goto(0)
    assert "2 times" in teacher.value("Goal")
    teacher.fill("Title", "Fælden <b>")
    assert "Well done!" in teacher.press("Try it").solve().text
    teacher.press("Next", "Download the lesson")
    pupil = Pupil(gb.Lessons, language="da").upload(*teacher.downloads[-1])
    assert "Fælden &lt;b&gt;" in pupil.markup
    assert "2 gange" in pupil.text
    assert "Flot!" in pupil.press("Hær B").click("mosen", "heden").text


def test_the_timeline_never_swaps_the_teachers_goal_for_another():
    source = next(lesson for lesson in shipped("grodby") if lesson.title["en"] == "Two in one go")
    game = gb.Game(source.new_match()).play("attack B mosen; attack B borgen").goto(0)
    teacher = Pupil(gb.Table, game, replay=True).press("Menu", "Make a lesson", "Show everything")
    teacher.choose("Goal", "Take Borgen in this turn")
    game.goto(1)
    assert teacher.value("Goal") == "Take Borgen in this turn"
    game.goto(0)
    teacher.choose("Goal", "Take Mosen in this turn")
    game.goto(1)
    assert "“Take Mosen in this turn” is not reached" in teacher.text
    assert "Download the lesson" not in teacher.buttons


def test_a_teacher_makes_a_lesson_from_a_small_world_record():
    game = gb.load("neck_and_neck").goto(1)
    teacher = Pupil(gb.Table, game, replay=True).press("Menu", "Make a lesson", "Try it")
    assert "Well done!" in teacher.solve().text


def test_the_makers_boxes_take_no_more_than_a_lesson_holds():
    game = gb.load("neck_and_neck").goto(1)
    teacher = Pupil(gb.Table, game, replay=True).press("Menu", "Make a lesson")
    assert teacher.fill("Task", "x" * 1200).press("Download the lesson").downloads


def test_a_stated_outcome_that_cannot_happen_is_left_to_chance():
    match = gb.new_game("smallworld", first="north", seed=1).play("pick 1").match
    start = match.tree.root
    data = json.loads(lesson_text(match, goals_from(match, start)[0], "Title", "Task", ""))
    on_offer = data["game"]["start"]["offer"][-1]
    data["steps"][0]["draws"] = {"pick": [f"{on_offer['race']}+{on_offer['power']}"]}
    assert (
        "Well done!"
        in Pupil(gb.Lessons, "smallworld").upload("x.json", json.dumps(data).encode()).solve().text
    )


def test_a_bad_upload_names_the_cause():
    pupil = Pupil(gb.Lessons).upload("x.json", b'{"format": "grodby-nb"}')
    assert "not a grodby-nb lesson" in pupil.text


def test_a_drag_conquers_a_neighbour_in_a_lesson():
    pupil = Pupil(gb.Lessons, "smallworld").press("Attack and defend")
    assert "Step 2 of 3" in pupil.drag("rugtoft", "kulla", pupil.controller.rules.board).wait().text


def test_a_new_try_does_not_go_on_with_the_purchases_of_the_last():
    pupil = Pupil(gb.Lessons).press("Be the alien", "Buy 3 event", "Try again")
    assert pupil.table.screen.attempt.match.here.depth == 0


def test_stars_last_as_long_as_a_table_that_saves_nothing():
    pupil = Pupil(gb.Table, autosave=False).press("Learn to play", "The short cut").solve()
    assert "★ 3 /" in pupil.press("Back", "Back", "Learn to play").text
