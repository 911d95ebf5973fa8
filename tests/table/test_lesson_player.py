"""The lessons through their widgets: only the buttons that are shown, and clicks on the board."""

import base64
import datetime
import json
import re
from functools import reduce

import ipycanvas
import ipywidgets
import pytest

import grodby_nb as gb
from grodby_nb import rulesets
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

    def choose(self, choice):
        (box,) = (box for box in self.shown(ipywidgets.Box) if "gb-choices" in box._dom_classes)
        offered = [(each.label, each.action) for each in self.host.controls(self.host.sight()).choices]
        self.shown(ipywidgets.Button, box)[offered.index((choice.label, choice.action))].click()
        return self

    def enter(self, text):
        """Finds the fewest buttons that lead to the action, in any ruleset. A chore is the last resort."""
        host, sight = self.host, self.host.sight()
        fields = [word for word in text.split() if word in host.match.rules.board.neighbours]
        ways, chores = [(host.selection, ())], []
        for selection, way in ways:
            choices = host.presenter.controls(sight, selection).choices
            for field in fields:
                if str(host.presenter.pick(sight, selection, field).action) == text:
                    return reduce(Pupil.choose, way, self).click(field)
            for choice in choices:
                if str(choice.action) == text:
                    return reduce(Pupil.choose, (*way, choice), self)
                # A chore may play the same actions in another order, so only their beginning must match.
                if choice.chore and str(choice.chore(sight.state)).split()[:2] == text.split()[:2]:
                    chores.append((*way, choice))
                if not (choice.action or choice.chore) and all(choice.select != known for known, _ in ways):
                    ways.append((choice.select, (*way, choice)))
        assert chores, f"Nothing that is shown leads to {text!r}"
        return reduce(Pupil.choose, chores[0], self)

    def solve(self):
        attempt, rules = self.host.attempt, self.host.match.rules
        solution = [action for step in attempt.lesson.steps for action in step.solution]
        for _ in solution:
            if attempt.verdict:
                break
            way = attempt.match.here.backwards()
            self.enter(solution[sum(rules.to_move(m.parent.state) == attempt.lesson.learner for m in way)])
        return self


@pytest.mark.parametrize(
    "lesson",
    [each for name in rulesets.RULESETS for each in shipped(name)],
    ids=lambda lesson: lesson.title["en"],
)
def test_every_solution_can_be_entered_with_what_is_shown(lesson, saves_folder):
    pupil = Pupil(gb.Lessons(lesson.rules.name)).press(lesson.title["en"])
    assert not {"Undo", "Menu", "Place my markers for me"} & set(pupil.buttons)
    pupil.solve()
    assert "Well done!" in pupil.text
    assert "3 of 3 stars" in pupil.markup
    assert not pupil.has_error
    assert [file.name for file in saves_folder.iterdir()] == [f"lessons-{lesson.rules.name}.progress"]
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


def test_show_me_picks_the_tool_that_the_move_needs():
    pupil = Pupil(gb.Lessons("smallworld")).press("Attack and defend", "Abandon", "Hint", "Show me")
    pupil.click("kulla", "havreby").press("Spread my tokens myself", "All at once", "Hint", "Show me")
    assert "Try this: Put 1 token in Solvang" in pupil.text
    # Off the lesson's own way, the move that is shown takes two clicks.
    pupil.click("kulla").press("All at once", "Show me").click("solvang", "solvang", "kulla")
    assert "Well done!" in pupil.text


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


def test_a_teacher_makes_a_lesson_from_a_small_world_record():
    game = gb.load("neck_and_neck").goto(1)
    teacher = Pupil(gb.Table(game, replay=True)).press("Menu", "Make a lesson", "Try it")
    assert "Well done!" in teacher.solve().text


def test_a_stated_outcome_that_cannot_happen_is_left_to_chance():
    match = gb.new_game("smallworld", first="north", seed=1).play("pick 1")._match
    start = match.tree.root
    data = json.loads(lesson_text(match, start, goals_from(match, start)[0], "Title", "Task", ""))
    on_offer = data["game"]["start"]["offer"][-1]
    data["steps"][0]["draws"] = {"pick": [f"{on_offer['race']}+{on_offer['power']}"]}
    assert "Well done!" in Pupil(gb.Lessons("smallworld")).upload(json.dumps(data).encode()).solve().text


@pytest.mark.parametrize(("sample", "stride"), [("the_thin_line", 131), ("neck_and_neck", 23)])
def test_every_goal_offered_in_a_recorded_game_makes_a_solvable_lesson(sample, stride):
    match = gb.load(sample)._match
    offered = [
        (moment, goal) for moment in match.tree.main_line[::stride] for goal in goals_from(match, moment)
    ]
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
