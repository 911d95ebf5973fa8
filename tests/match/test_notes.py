from random import Random

import numpy as np
import pytest

import grodby_nb as gb
from grodby_nb.match.timeline import Timeline
from tests.helpers import PASS_TURN, game_at, lively_action, new_game, road, texts

LINE = ["place n1", "place n2", "end", "end"]
NOTES = {"comment": "Bold", "mark": "!?", "arrows": [("n1", "n2"), ("s1", "s2")], "highlights": ["n3", "n1"]}
EMPTY = {"comment": "", "mark": None, "arrows": [], "highlights": []}


@pytest.fixture
def game() -> gb.Game:
    return new_game().play(LINE)


def notes(game: gb.Game) -> dict:
    return {part: getattr(game.annotation, part) for part in NOTES}


def main_line(game: gb.Game) -> list[str]:
    return [str(moment.action) for moment in game.match.tree.main_line[1:]]


def timeline_of(game: gb.Game) -> Timeline:
    return Timeline(game.match.rules, game.match.tree)


def test_notes_belong_to_one_position(game):
    assert notes(game.goto(2).annotate(**NOTES)) == NOTES
    assert not game.goto(1).annotation
    assert notes(game.play("place n2")) == NOTES


@pytest.mark.parametrize("part", NOTES)
@pytest.mark.parametrize("nothing", [None, ""])
def test_one_part_can_be_removed_alone(game, part, nothing):
    assert notes(game.annotate(**NOTES).annotate(**{part: nothing})) == NOTES | {part: EMPTY[part]}


def test_one_arrow_can_be_removed_alone(game):
    game.annotate(**NOTES).annotate(arrows=game.annotation.arrows[1:])
    assert notes(game) == NOTES | {"arrows": [("s1", "s2")]}


def test_notes_can_be_cleared_here_or_everywhere(game):
    places = [game.goto(0).here, game.goto(2).here, game.play("place s1", at=1).here]
    for place in places:
        game.goto(place).annotate(**NOTES)
    game.goto(2).clear_annotations()
    assert [bool(place.annotation) for place in places] == [True, False, True]
    game.clear_annotations(everywhere=True)
    assert not any(place.annotation for place in places)


def test_fields_may_be_given_as_the_users_own_nodes_in_any_collection():
    game = new_game(board=road(0, 1, 2, "Old Town"))
    game.annotate(arrows=zip([0, 0, 2], [1, 1, 1], strict=True), highlights={"old town", 0})
    assert notes(game) == EMPTY | {"arrows": [("0", "1"), ("2", "1")], "highlights": ["0", "old_town"]}
    assert game.annotate(highlights=np.array([2, 0])).annotation.highlights == ["2", "0"]


@pytest.mark.parametrize(
    "bad",
    [
        {"comment": 3},
        {"comment": "x" * 100_001},
        {"mark": "!!!"},
        {"arrows": ("n1", "n2")},
        {"arrows": [("n1", "n1")]},
        {"arrows": [("n1", "nowhere")]},
        {"highlights": 3},
        {"highlights": [None]},
    ],
)
def test_a_bad_note_changes_nothing(game, bad):
    game.annotate(**NOTES)
    with pytest.raises(gb.InvalidData):
        game.annotate(**({"comment": "Changed"} | bad))
    assert notes(game) == NOTES


def test_a_variation_inside_a_variation_is_promoted_all_the_way(game):
    game.play("place s1; end; end", at=1).undo().undo().play("end; buy event = truce").promote_variation()
    assert main_line(game) == ["place n1", "place s1", "end", "buy event = truce"]
    assert main_line(game.goto(1).promote_variation("place n2")) == LINE
    assert texts(game.history) == LINE[:1]


def test_deleting_the_variation_that_one_stands_in_leads_back_to_its_start(game):
    game.play("place s1; end", at=1).annotate("Gone").delete_variation()
    assert (texts(game.history), texts(game.variations), main_line(game)) == (LINE[:1], ["place n2"], LINE)


def test_the_main_line_is_deleted_only_by_name(game):
    with pytest.raises(gb.InvalidData, match="main line"):
        game.delete_variation()
    game.play("place s1", at=1).goto(1).delete_variation("place n2")
    assert main_line(game) == ["place n1", "place s1"]


@pytest.mark.parametrize("edit", [gb.Game.promote_variation, gb.Game.delete_variation])
def test_only_a_recorded_action_can_be_promoted_or_deleted(game, edit):
    with pytest.raises(gb.InvalidData, match="variations here are: 'place n2'"):
        edit(game.goto(1), "place s1")
    with pytest.raises(gb.IllegalAction):
        edit(game, "dance")
    assert main_line(game) == LINE


def test_undo_keeps_an_action_that_has_a_note(game):
    game.annotate("Keep me").undo()
    assert (main_line(game), texts(game.variations)) == (LINE[:3], ["end"])
    assert texts(game.play("buy event = truce").goto(3).variations) == ["buy event = truce", "end"]
    assert game.play("end").annotation.comment == "Keep me"


def test_a_promotion_after_an_undo_is_not_overruled_by_the_next_action(game):
    game.play("place s1", at=1).undo().promote_variation("place n2").play("place villa")
    assert main_line(game) == LINE


def test_undoing_a_purchase_draws_the_same_card_also_in_another_order():
    for seed in range(10):
        game = game_at("trade", to_move="grisefarmen", points={"red": 2}, seed=seed)
        game.play("buy event; buy combat")
        drawn = game.history[-2:]
        assert game.undo().undo().play("buy combat; buy event").history[-2:] == drawn[::-1]


def test_undo_goes_back_across_turns(game):
    start = game.position()
    game.play(f"{PASS_TURN}; {PASS_TURN}")
    for _ in range(6):
        game.undo()
    assert game.position() == start


@pytest.mark.parametrize("seed", range(5))
def test_no_mix_of_edits_loses_a_note_or_confuses_the_timeline(seed):
    rng, game = Random(seed), new_game(seed=seed)
    tree, timeline, noted = game.match.tree, timeline_of(game), set()
    for _ in range(400):
        choice = rng.random()
        if choice < 0.55 and not game.is_over:
            game.play(lively_action(game, rng))
        elif choice < 0.8 and game.history:
            game.undo()
        elif choice < 0.87:
            noted.add(game.annotate("Keep me").here)
        elif choice < 0.9:
            game.promote_variation()
        else:
            game.goto(rng.choice(list(tree.moments())))
        timeline.run_through(game.here)
        fresh = Timeline(game.match.rules, tree)
        fresh.run_through(timeline.moments[-1])
        assert (timeline.moments, timeline.turns, timeline.rounds) == (
            fresh.moments,
            fresh.turns,
            fresh.rounds,
        )
        assert game.here in timeline
        assert noted | set(timeline.moments) <= set(tree.moments())
        assert tree.main_line == timeline_of(game).moments


def test_a_timeline_knows_where_turns_and_rounds_begin():
    timeline = timeline_of(new_game().play(f"place n1; place n2; {PASS_TURN}; {PASS_TURN}; end"))
    assert (timeline.turns, timeline.rounds) == ([0, 2, 5, 8], [0, 2, 8])
    assert timeline.spans() == [(0, 2), (2, 5), (5, 8), (8, 9)]
    for unit, stops in {"action": (5, 7), "turn": (5, 8), "round": (2, 8), "game": (0, 9)}.items():
        assert (timeline.step(6, unit, forward=False), timeline.step(6, unit, forward=True)) == stops
        assert (timeline.step(0, unit, forward=False), timeline.step(9, unit, forward=True)) == (0, 9)
    assert (timeline.step(5, "turn", forward=False), timeline.step(5, "turn", forward=True)) == (2, 8)


def test_a_game_with_no_action_has_no_turn_to_show():
    timeline = timeline_of(new_game())
    assert (timeline.spans(), timeline.step(0, "round", forward=True)) == ([], 0)


def test_a_timeline_leaves_a_variation_when_the_position_does(game):
    timeline, end = timeline_of(game), game.play("place s1; end", at=1).here
    assert timeline.run_through(end)
    assert not timeline.run_through(end.earlier(1))
    assert timeline.run_through(end.earlier(2))
    assert timeline.moments == game.match.tree.main_line
