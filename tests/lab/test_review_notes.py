"""A review's notes agree with its chart and with the line that they are about."""

import pytest

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.contract.rules import finish
from grodby_nb.core.notes import Verdict
from grodby_nb.lab.review.reviewer import Reviewer
from grodby_nb.match.review_notes import computer_note, percent
from tests.helpers import ATTACKER_WINS, DEFENDER_WINS, PASS_TURN, game_at, holding


def note_on_a_stored_mistake(number, seat, actual, otherwise, better):
    match = gb.load("neck_and_neck").match
    moment = match.tree.main_line[number]
    moment.verdict = Verdict("mistake", seat, actual, otherwise, better)
    return match, computer_note(match, games.presenter_for(match.rules), moment, match.translator("en"))


def test_a_pair_is_named_since_the_row_has_shifted():
    match, note = note_on_a_stored_mistake(76, "south", 0.209, 0.767, gb.Action("pick", ("2",)))
    for pair in match.rules.position(match.tree.main_line[75].state, None)["offer"][:2]:
        assert pair["race"] in note.lower()
    assert "pair" not in note


def test_a_note_gives_the_charts_chance():
    match, note = note_on_a_stored_mistake(110, "north", 0.0, 1.0, gb.Action("conquer", ("solby",)))
    reviewer = Reviewer(match)
    finish(reviewer.chart())
    charted = percent(reviewer.chances[110]["north"])
    assert charted > 20
    assert f"the chance of winning is {charted}%" in note


@pytest.mark.parametrize(
    ("language", "names"), [("en", ["Set-up", "Round 1"]), ("da", ["Opstilling", "Runde 1"])]
)
def test_the_set_up_is_not_round_one(language, names):
    match = gb.load("the_thin_line").match
    presenter, say = games.presenter_for(match.rules), match.translator(language)
    assert [presenter.round_name(match.tree.main_line[at].state, say) for at in (0, 11)] == names


def test_a_review_stops_and_writes_nothing_once_another_line_is_promoted():
    game = gb.load("the_thin_line")
    reviewer = Reviewer(game.match)
    work = reviewer.work()
    next(work)
    assert not reviewer.is_outdated
    game.goto(next(m for m in game.match.tree.main_line if len(m.children) > 1))
    game.promote_variation(game.variations[1])
    finish(work)
    assert reviewer.is_outdated
    assert reviewer.progress < 1
    assert not any(moment.verdict for moment in game.match.tree.moments())


def test_a_swing_names_the_one_who_played_and_is_never_the_last_marker():
    game, bot = gb.new_game(seed=5, first="gustav"), gb.bot("easy", 5)
    while game.position()["phase"] == "setup":
        game.play(bot.choose(game.view()))
    review = gb.review(game)
    assert review.chances[-1]["gustav"] - review.chances[0]["gustav"] > 0.12
    assert "swing" not in [point.kind for point in review.turning_points]
    match = game.play("end").match
    match.here.verdict = Verdict("swing", "grisefarmen", 0.5, 0.3)
    note = computer_note(match, games.presenter_for(match.rules), match.here, match.translator("en"))
    assert "While Gustav played, the chance that Grisefarmen wins rose" in note


def test_a_throw_for_the_last_base_is_rated_as_half_way_between_its_ends():
    game = game_at("attack", gustav=holding("house n1 n2 n3 n4", "attack", A=("n4", 1)))
    chances = gb.review(game.play(f"attack A farm; {DEFENDER_WINS}")).chances
    assert chances[1]["gustav"] == pytest.approx((1 + chances[-1]["gustav"]) / 2)


def test_a_throw_for_an_armys_cards_is_rated_as_half_way_between_its_ends():
    def chances(throws):
        enemy = holding("farm n4 n3 n2", A=("n2", 3, 3), B=("farm", 1))
        gustav = holding("house villa s1 s2 s3", "attack", A=("s3", 1))
        game = game_at("attack", gustav=gustav, grisefarmen=enemy).play(f"attack A n3; {throws}")
        return [each["grisefarmen"] for each in gb.review(game).chances]

    saved, lost = chances(DEFENDER_WINS), chances(ATTACKER_WINS)
    assert saved[-1] != lost[-1]
    assert saved[1] == pytest.approx((saved[-1] + lost[-1]) / 2)


def test_a_game_that_slipped_away_slowly_is_shown_its_largest_swing(monkeypatch):
    game = game_at("attack").play("; ".join([PASS_TURN] * 3))
    ratings = {(1, 0): 0.5, (1, 1): 0.44, (2, 0): 0.35}

    def chances(self, state):
        return {"gustav": (own := ratings.get((state.round, state.turn), 0.33)), "grisefarmen": 1 - own}

    monkeypatch.setattr(type(game.match.rules.strategy), "chances", chances)
    swings = [point for point in gb.review(game).turning_points if point.kind == "swing"]
    assert [(point.number, point.seat) for point in swings] == [(6, "grisefarmen")]


def test_a_new_review_replaces_the_findings_of_the_last():
    game = gb.load("neck_and_neck")
    old = game.match.tree.main_line[1]
    old.verdict = Verdict("swing", "north", 0.9, 0.1)
    next(Reviewer(game.match).work())
    assert old.verdict is None
