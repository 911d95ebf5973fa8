"""The lessons through their widgets: only the buttons that are shown, and clicks on the board."""

import base64
import datetime
import json
import re

import ipycanvas
import ipywidgets
import pytest

import grodby_nb as gb
from grodby_nb.scene.layout import layout_of
from grodby_nb.teach.lesson_file import read_lesson, shipped
from grodby_nb.teach.lesson_maker import goals_from, lesson_text
from tests.table.visitor import Visitor


class Pupil(Visitor):
    @property
    def host(self):
        return self.table._school.screen.host

    def click(self, *fields):
        (canvas,) = self.shown(ipycanvas.Canvas)
        layout = layout_of(self.host.match.rules.board)
        for field in fields:
            x, y = (place * canvas.width / layout.size[0] for place in layout.centres[field])
            canvas._handle_custom_msg({"event": "mouse_down", "x": x, "y": y}, [])
        return self

    def upload(self, raw):
        file = {"name": "x.json", "type": "", "size": len(raw), "content": memoryview(raw)}
        self.shown(ipywidgets.FileUpload)[0].value = ({**file, "last_modified": datetime.datetime.now()},)
        return self

    def enter(self, text):
        """Grødby's actions. A button may play several."""
        verb, *args = text.split()
        if verb in ("attack", "move") and f"Army {args[0]}" in self.buttons:
            self.press(f"Army {args[0]}")
        if verb == "disband":
            self.press("Move single cards", f"Army {args[0]}")
        if verb in ("place", "attack", "move", "retreat"):
            return self.click(args[-1])
        if verb == "raise":
            return self.press(f"Raise army {args[0]}")
        if verb == "assign" and f"Put them all in army {args[0]}" in self.buttons:
            return self.press("Put them all")
        if verb == "end" and "Done with the cards" in self.buttons:
            self.press("Done with the cards")
        choices = self.host.controls(self.host.sight()).choices
        (index,) = (index for index, choice in enumerate(choices) if str(choice.action) == text)
        (box,) = (box for box in self.shown(ipywidgets.Box) if "gb-choices" in box._dom_classes)
        self.shown(ipywidgets.Button, box)[index].click()
        return self

    def solve(self):
        attempt, rules = self.host.attempt, self.host.match.rules
        solution = [action for step in attempt.lesson.steps for action in step.solution]
        for _ in solution:
            if attempt.verdict:
                break
            way = attempt.match.here.backwards()
            self.enter(solution[sum(rules.to_move(m.parent.state) == attempt.lesson.learner for m in way)])
        return self


@pytest.mark.parametrize("lesson", shipped("grodby"), ids=lambda lesson: lesson.title["en"])
def test_every_solution_can_be_entered_with_what_is_shown(lesson, saves_folder):
    pupil = Pupil(gb.Lessons()).press(lesson.title["en"])
    assert not {"Undo", "Menu", "Place my markers for me"} & set(pupil.buttons)
    pupil.solve()
    assert "Well done!" in pupil.text
    assert "3 of 3 stars" in pupil.markup
    assert not pupil.has_error
    assert [file.name for file in saves_folder.iterdir()] == ["lessons-grodby.progress"]
    pupil.table.close()


def test_a_wrong_try_hints_and_the_language_switch():
    pupil = Pupil(gb.Lessons()).press("Cut the supply line").click("engen")
    assert "Not quite. That army was too strong" in pupil.text
    pupil.click("folden").press("Dansk")
    assert "Ikke helt. Den hær var for stærk" in pupil.text
    pupil.press("Prøv igen", "Tip", "Tip", "Vis mig det")
    assert "Prøv dette: Hær A angriber Folden" in pupil.text
    assert "1 af 3 stjerner" in pupil.click("folden").markup
    assert "Pas på din forbindelse" in pupil.press("Næste").text


def test_show_me_picks_the_army_so_that_one_click_is_enough():
    pupil = Pupil(gb.Lessons()).press("The right army", "Hint", "Show me").click("folden")
    assert "Well done!" in pupil.text
    assert "Disband army B" in pupil.press("Back", "Help from home", "Hint", "Hint", "Show me").buttons


def test_stars_come_back_from_disk_and_from_the_code():
    Pupil(gb.Lessons()).press("The short cut").solve()
    returning = Pupil(gb.Lessons())
    assert "★ 3 /" in returning.text
    code = re.search("<code>(.*?)</code>", returning.markup)[1]
    assert "★ 0 /" in returning.press("New player").text
    (box,) = returning.shown(ipywidgets.Text)
    box.value = code + "7"
    assert "does not fit" in returning.text
    box.value = code.lower()
    assert "★ 3 /" in returning.text


def test_the_start_screen_leads_to_the_lessons_and_back():
    pupil = Pupil(gb.Table()).press("Learn to play", "Markers", "Dansk", "Tilbage", "Tilbage")
    assert "Lær at spille" in pupil.buttons
    assert not pupil.has_error


def test_a_teacher_makes_tries_and_downloads_a_lesson_that_a_pupil_solves():
    source = next(lesson for lesson in shipped("grodby") if lesson.title["en"] == "Two in one go")
    game = gb.Game(source.new_match()).play("attack B mosen; attack B borgen")
    teacher = Pupil(gb.Table(game, replay=True)).press("Menu", "Make a lesson")
    assert "No goal is reached" in teacher.text
    game.goto(0)
    assert "2 times" in teacher.picker("Goal").label
    teacher.shown(ipywidgets.Text)[0].value = "Fælden <b>"
    assert "Well done!" in teacher.press("Try it").solve().text
    teacher.press("Next", "Download the lesson")
    raw = base64.b64decode(re.search('base64,([^"]+)" data-token', teacher.markup)[1])
    pupil = Pupil(gb.Lessons(language="da")).upload(raw)
    assert "Fælden &lt;b&gt;" in pupil.markup
    assert "Flot!" in pupil.press("Hær B").click("mosen", "heden").text


def test_every_goal_offered_in_a_recorded_game_makes_a_solvable_lesson():
    match = gb.load("the_thin_line")._match
    offered = [(moment, goal) for moment in match.tree.main_line[::131] for goal in goals_from(match, moment)]
    assert {goal.within for _, goal in offered} == {"turn", "round", "game"}
    for moment, goal in offered:
        lesson = read_lesson(lesson_text(match, moment, goal, "Title", "Task", "").encode(), "x")
        assert lesson.learner == match.rules.to_move(moment.state)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(format="grodby-nb"), "not a grodby-nb lesson"),
        (lambda data: data.update(version=2), "Upgrade"),
        (lambda data: data.update(steps=[]), "at least one step"),
        (lambda data: data["steps"][0].update(goal=["win it"]), "A condition in `goal`"),
        (lambda data: data["steps"][0].update(solution="fight"), "cannot be played"),
        (lambda data: data["steps"][0].update(goal=["held >= 99"]), "does not reach its goal"),
        (lambda data: data["game"]["options"].update(board="grodby"), "`board` must be a table"),
    ],
)
def test_a_bad_upload_names_the_cause(spoil, cause):
    match = gb.new_game(first="gustav").play("place torvet")._match
    start = match.tree.root
    data = json.loads(lesson_text(match, start, goals_from(match, start)[0], "Title", "Task", "Hint"))
    spoil(data)
    pupil = Pupil(gb.Lessons()).upload(json.dumps(data).encode())
    assert cause in pupil.text
    assert not pupil.has_error
