"""Teachers' lessons: made from a game, typed by hand, or stored by an earlier release."""

import json
import re
import tomllib
from pathlib import Path
from random import Random

import pytest

import grodby_nb as gb
from grodby_nb.core.text import Translator
from grodby_nb.teach import attempt as attempts
from grodby_nb.teach import solver
from grodby_nb.teach.judge import hidden_faults
from grodby_nb.teach.lesson import Clause
from grodby_nb.teach.lesson_file import read_lesson, with_named_cards
from grodby_nb.teach.lesson_maker import goals_from, lesson_text
from tests.teach.learner import Learner

TESTS = Path(__file__).parents[1]
EXAMPLE = re.search(r"```toml\n(.*?)```", (TESTS.parent / "docs/lessons.md").read_text("utf-8"), re.DOTALL)[1]


def made(game, at, condition):
    match = game.match
    start = match.tree.main_line[at]
    goal = next(goal for goal in goals_from(match, start) if condition in goal.conditions)
    return read_lesson(lesson_text(match, goal, "Title", "Task", "").encode(), "x.json")


def shown_to_the_end(attempt):
    shown = []
    attempt.let_opponents_play()
    while not attempt.verdict:
        attempt.take_hint()
        assert not attempt.found_no_way
        if attempt.shown_move:
            shown.append(str(attempt.shown_move))
            attempt.play(attempt.shown_move)
    assert attempt.is_solved
    return shown


def is_all_named(attempt):
    positions = [attempt.match.rules.position(moment.state, None) for moment in attempt.match.tree.moments()]
    return "?" not in json.dumps(positions)


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (EXAMPLE.encode(), "mill.toml"),
        (json.dumps(tomllib.loads(EXAMPLE)).encode(), "mill.json"),
        (EXAMPLE.replace("\n", "\r\n").encode("cp1252"), "mill.toml.txt"),
        (re.sub(r'"(.*?)"', r"“\1”", EXAMPLE).encode("utf-16"), "mill.txt"),
        (EXAMPLE.replace('["owners.moellen = gustav"]', '"Owners.Møllen=Gustav"').encode(), "mill.toml"),
        (
            EXAMPLE.replace(
                '"attack A skolen; attack A moellen"', '["attack a Skolen", "attack a Møllen"]'
            ).encode(),
            "m",
        ),
    ],
    ids=["as it stands", "JSON", "Windows", "word processor", "spelled as on the board", "a list of actions"],
)
def test_the_example_of_the_docs_opens(raw, name):
    lesson = read_lesson(raw, name)
    assert lesson.steps[0].text["da"] == "Take Møllen with your two attack cards."
    assert lesson.rules.revision == type(lesson.rules).revision
    assert shown_to_the_end(Learner(lesson)) == ["attack A skolen", "attack A moellen"]


def test_a_draw_in_a_typed_solution_is_given_to_the_pupil_and_not_told_beforehand():
    data = tomllib.loads(EXAMPLE)
    data["game"]["start"]["players"]["gustav"]["price_step"] = 1
    for card in ("truce", "attack"):
        goal = f"position.players.gustav.hand has {card}"
        data["game"]["start"]["players"]["gustav"]["hand"] = []
        data["steps"][0] |= {"goal": goal, "within": "turn", "solution": f"end; buy event blue = {card}"}
        assert shown_to_the_end(Learner(read_lesson(json.dumps(data).encode(), "x"))) == [
            "end",
            "buy event blue",
        ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 2", "nyere grodby-nb"),
        ("title =", "titel =", "Mente du 'title'?"),
        ('"holmen"', '"pyproject.toml"', "`board` i `options` skal være en af disse"),
        ('"phase"', '"soon"', "I trin 1: `within` skal være"),
        ("owners.moellen = gustav", "vind", "en betingelse som fx"),
        ("owners.moellen = gustav", "ejere.moellen = gustav", "Det første ord"),
        ("owners.moellen = gustav", "held >= mange", "Tallet i"),
        ("owners.moellen", "owners.folden", "`owners.folden = gustav` er ikke opfyldt"),
        ("owners.moellen", "owners.torvet", "afgjort, før"),
        ("attack A moellen", "attack A folden", "kan `attack A folden` ikke spilles"),
        ("within", 'mistakes = [{ when = "held >= 4", reason = "Nej" }]\nwithin', "egne fejl"),
        ("Go by", "Go " * 400, "Grænsen er 1.000 tegn"),
        ("attack A moellen", "end; " * 3000, "Grænsen er 2.000 punkter"),
        ("Go by", "Go " * 400_000, "byte i en skrevet lektion"),
        ("[[steps]]", "[[steps]]\n" * 31, "Grænsen er 30 trin"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_lesson_names_its_cause_in_danish(old, new, cause):
    with pytest.raises(gb.InvalidData) as refused:
        read_lesson(EXAMPLE.replace(old, new).encode(), "mill.toml")
    assert cause in Translator("da")(refused.value)


@pytest.fixture(scope="module")
def last_march():
    return made(gb.load("the_thin_line"), 168, "owners.grisefarmen = gustav")


def test_show_me_finds_a_far_goal_after_a_detour(last_march):
    attempt = Learner(last_march)
    attempt.play("attack A torvet")
    assert "attack B grisefarmen" in shown_to_the_end(attempt)


def test_a_search_that_gives_up_does_not_fail_the_pupil(last_march, monkeypatch):
    monkeypatch.setattr(attempts, "_TRIES_FOR_HELP", 10)
    monkeypatch.setattr(solver, "_GREEDY_GAMES", 0)
    attempt = Learner(last_march._replace(steps=(last_march.steps[0]._replace(solution=()),)))
    attempt.take_hint()
    assert (attempt.found_no_way, attempt.verdict, attempt.stars) == (True, None, 3)
    attempt.play("attack B strandeng")
    assert not attempt.found_no_way


@pytest.mark.parametrize(("sample", "stride"), [("the_thin_line", 131), ("neck_and_neck", 23)])
def test_every_goal_offered_in_a_recorded_game_can_be_reached(sample, stride):
    match = gb.load(sample).match
    offered = [goal for start in match.tree.main_line[::stride] for goal in goals_from(match, start)]
    assert {goal.within for goal in offered} == {"turn", "round", "game"}
    for goal in offered:
        lesson = read_lesson(lesson_text(match, goal, "Title", "Task", "").encode(), "x")
        assert shown_to_the_end(Learner(lesson))


def at_a_real_table(seed):
    """Random play in which every card is drawn unseen, and every throw is told by its winner."""
    hand = {"hand": ["?"] * 4, "reserve": ["?"]}
    players = {
        "gustav": {
            "fields": ["gustavs_hus", "torvet", "skolen"],
            "armies": {"A": {"at": "skolen", "cards": ["?", "?"]}},
            "price_step": 1,
            **hand,
        },
        "grisefarmen": {
            "fields": ["grisefarmen", "majsmarken", "moellen"],
            "armies": {"A": {"at": "moellen", "cards": ["?", 1]}},
            **hand,
        },
    }
    game, rng = (
        gb.new_game(board="holmen", position={"round": 9, "to_move": "gustav", "players": players}),
        Random(seed),
    )
    while not game.is_over and game.here.depth < 80:
        actions = game.legal_actions()
        action = rng.choices(actions, [6 if each.verb in ("attack", "fight") else 1 for each in actions])[0]
        text = {"buy": f"{action} = ?", "throw": f"winner {rng.choice(game.players)}"}.get(
            action.verb, action
        )
        game.play(text)
    return game


@pytest.mark.parametrize("seed", range(12))
def test_play_at_a_real_table_is_retold_whole_with_every_card_named(seed):
    match = at_a_real_table(seed).match
    rules, recorded = match.rules, match.tree.main_line
    for start in recorded[:40:8]:
        if rules.position(start.state, None).get("battle", {}).get("stage") == "reveal":
            continue
        line = with_named_cards(match, recorded[start.depth :])
        assert rules.owners(line[-1].state) == rules.owners(recorded[-1].state)
        assert rules.turn_info(line[-1].state) == rules.turn_info(recorded[-1].state)
        assert "?" not in json.dumps([rules.position(moment.state, None) for moment in line])
        assert all(moment.action.verb not in ("reveal", "winner") for moment in line[1:])


def test_a_lesson_from_a_real_table_never_asks_what_a_card_is():
    players = {
        "gustav": {
            "fields": ["gustavs_hus", "torvet", "skolen", "moellen"],
            "hand": ["?", "?"],
            "armies": {"A": {"at": "moellen", "cards": ["?", "?"]}},
        },
        "grisefarmen": {
            "fields": ["grisefarmen", "folden"],
            "armies": {"A": {"at": "folden", "cards": ["?"]}},
        },
    }
    game = gb.new_game(board="holmen", position={"round": 3, "to_move": "gustav", "players": players})
    game.play(
        "attack A folden; fight; reveal A 3; reveal A 1; reveal A 2; attack A grisefarmen; winner gustav"
    )
    attempt = Learner(made(game, 0, "winners has gustav"))
    gustav = attempt.match.rules.position(attempt.match.here.state, None)["players"]["gustav"]
    assert (gustav["hand"], sorted(gustav["armies"]["A"]["cards"])) == (["attack", "attack"], [1, 3])
    assert shown_to_the_end(attempt) == ["attack A folden", "attack A grisefarmen", "throw rock"]
    assert is_all_named(attempt)


@pytest.mark.parametrize("name", ["real_table", "small_world"])
def test_a_lesson_of_the_first_release_opens_under_its_own_rules(name):
    attempt = Learner(
        read_lesson((TESTS / "fixtures" / "lessons" / f"{name}.lesson.json").read_bytes(), name)
    )
    assert attempt.match.rules.revision == 1
    assert not any(move.startswith("reveal") for move in shown_to_the_end(attempt))
    assert is_all_named(attempt)


def test_a_lesson_carries_what_the_teacher_chose():
    board = gb.new_game(board="langholm").graph().copy()
    board.nodes["torvet"]["name"] = "Rådhuspladsen"
    ours = gb.new_game().match.rules.options()
    prices = {**ours["prices"], "alien": {"event": 2, "combat": 3}}
    game = gb.new_game(
        board=board,
        prices=prices,
        cards={**ours["cards"], "markers": 5},
        failed_base_attack="stays",
        names={"gustav": "Åse"},
        first="gustav",
    ).play("place torvet")
    lesson = made(game, 0, "owners.torvet = gustav")
    assert lesson.rules.options() == game.match.rules.options()
    assert lesson.rules.options()["prices"]["alien"] == {"event": 2, "combat": 3}
    say = lesson.new_match().translator("da")
    assert (say.seat("gustav"), say.field("torvet")) == ("Åse", "Rådhuspladsen")


def spoilt(data, depth):
    """The data with one value replaced, for each value and in several ways."""
    for key in data if isinstance(data, dict) else range(len(data))[:1]:
        wrong = [None, -3, [[]], {"zz": 1}, "zz"]
        if depth and isinstance(data[key], dict | list):
            wrong += spoilt(data[key], depth - 1)
        for value in wrong:
            changed = data.copy()
            changed[key] = value
            yield changed


@pytest.mark.parametrize(("name", "depth"), [("", 3), ("real_table", 2), ("small_world", 2)])
def test_any_wrong_value_is_told_in_danish(name, depth):
    file = TESTS / "fixtures" / "lessons" / f"{name}.lesson.json"
    causes = set()
    for data in spoilt(json.loads(file.read_bytes()) if name else tomllib.loads(EXAMPLE), depth):
        try:
            read_lesson(json.dumps(data).encode(), "x")
        except gb.InvalidData as error:
            causes.add(re.sub(r"`.*?`", "", Translator("da")(error)))
    assert len(causes) > 20
    assert not [cause for cause in causes if re.search(r"\b([Tt]he|must|is|of|and|None|True)\b", cause)]


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ('replies = ["figth"]', "figth"),
        ('opponent = ["attack A"]', "attack A"),
        ('draws = { "by event" = ["truce"] }', "by"),
        *(
            (f'mistakes = [{{ when = "{condition}", reason = "x" }}]', word)
            for condition, word in {
                "owners.skolne = gustav": "skolne",
                "owners.skolen = gustaf": "gustaf",
                "held has skolne": "skolne",
                "winners has gustaf": "gustaf",
                "figures.strenght.gustav >= 3": "strenght",
                "figures.strength.gustaf >= 3": "gustaf",
                "position.players.gustaf.hand >= 9": "gustaf",
                "played.atack >= 3": "atack",
                "events.cutoff >= 1": "cutoff",
                "events.table >= 1": "table",
                "events.cut_off.gustaf >= 1": "gustaf",
            }.items()
        ),
    ],
)
def test_the_check_names_a_misspelling_that_would_switch_a_part_off(line, word):
    [fault] = hidden_faults(read_lesson(f"{EXAMPLE}{line}".encode(), "mill.toml"))
    assert f"`{word}`" in Translator("da")(fault)


@pytest.mark.parametrize("word", ["true", "True"])
def test_a_condition_reads_true_as_files_write_it(word):
    def holds(test, value):
        return Clause("position", "", test, word).holds(lambda source: value)

    assert [holds("=", True), holds("!=", False), holds("has", [False, True])] == [True] * 3
    assert [holds("=", False), holds("!=", True), holds("lacks", [True])] == [False] * 3
