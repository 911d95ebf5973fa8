import json
import pickle
from random import Random

import pytest

import grodby_nb as gb
from grodby_nb.match import correction
from tests.helpers import (
    FOUR,
    armies,
    assert_refused,
    fields,
    game_at,
    holding,
    legal,
    new_game,
    pile,
    play_on,
    player,
    road,
    texts,
    unpacked,
)


def midgame(phase="attack"):
    return game_at(
        phase,
        gustav=holding("house n1 n2", "attack truce", A=("n2", 2, 1)),
        grisefarmen=holding("farm n4 n3", "half_price", A=("n3", 3)),
    )


def test_one_correction_changes_several_things_and_is_one_action():
    game = midgame().play(
        "correct gustav.fields += [s1, s2], gustav.armies.B = {at: s2, cards: [3, ?]}, "
        "gustav.price_step = 1, grisefarmen.armies.A = none, round = 5; end"
    )
    assert fields(game, "gustav") == {"house", "n1", "n2", "s1", "s2"}
    assert (armies(game, "gustav")["B"], armies(game, "grisefarmen")) == (("s2", 3, "?"), {})
    assert (player(game, "gustav")["price_step"], game.position()["round"]) == (1, 5)
    assert [action.verb for action in game.history] == ["correct", "end"]
    assert midgame().play("; ".join(texts(game.history))).position() == game.position()
    assert not any(text.startswith("correct") for text in legal(game.goto(0)))


def test_spelling_is_forgiven_and_the_history_has_one_spelling():
    game = gb.new_game(first="gustav").play(
        "  CORRECT Gustav.Fields+=[Moellen,Torvet] ,gustav.Price Step=7, gustav.effect = Double Defence"
    )
    assert texts(game.history) == [
        "correct players.gustav.fields += [torvet, moellen], players.gustav.price_step = 7, "
        "players.gustav.effect = double_defence, players.gustav.markers = 9"
    ]
    game.play("correct gustav.fields -= Møllen")
    assert fields(game, "gustav") == {"gustavs_hus", "torvet"}
    assert "Did you mean 'correct'?" in str(game.why_not("corect round = 2"))


def test_fields_named_like_constants_or_numbers_survive_the_notation():
    def start():
        return new_game(board=road("a", "none", "007", "true", "z"))

    game = start().play('correct gustav.fields += ["none", 007, "true"]')
    assert fields(start().play(texts(game.history)), "gustav") == {"a", "none", "007", "true"}
    odd = [correction.Edit(("a;b", "c.d"), "=", {"x, y": ["1 = 2\n", "[å]"], "on": True})]
    assert correction.read(correction.write(odd)) == odd
    assert ";" not in correction.write(odd)


@pytest.mark.parametrize(
    ("text", "rule", "cause"),
    [
        ("correct", "notation", "like this"),
        ("correct round", "notation", "like this"),
        ("correct round = 2 gustav.hand = []", "notation", "like this"),
        ("correct gustav.hand = [attack", "notation", "like this"),
        ("correct round = " + "[" * 5000, "notation", "like this"),
        ("correct gustav.hnad += attack", "notation", "Did you mean 'hand'"),
        ("correct round = 1", "correction", "as it is"),
        ("correct round = soon", "correction", "whole number"),
        ("correct round.x = 1", "correction", "no parts"),
        ("correct round += 1", "correction", "not a list"),
        ("correct gustav.hand -= half_price", "correction", "no 'half_price'"),
        ("correct gustav.fields += n3", "correction", "both Gustav and Grisefarmen"),
        ("correct gustav.fields -= n2", "correction", "Army A of Gustav stands on n2"),
        ("correct gustav.fields -= house", "correction", "Gustav has no base"),
        ("correct gustav.armies.A.cards = []", "correction", "has no cards"),
        ("correct players = 3, phase = setup", "correction", "not a possible position"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(text, rule, cause):
    assert cause in assert_refused(midgame(), text, rule)


def test_a_bad_position_can_still_cross_between_processes():
    with pytest.raises(gb.InvalidData) as raised:
        game_at("attack", gustav=holding("n1"))
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_cards_come_from_their_pile_and_go_back_to_it():
    game = midgame()
    events, combats = pile(game, "event"), pile(game, "combat")
    game.play("correct gustav.hand -= truce, gustav.armies.A.cards += [3, ?], gustav.effect = double_price")
    events.update(truce=1, double_price=-1)
    combats.update({"3": -1})
    assert (pile(game, "event"), pile(game, "combat")) == (events, combats)
    game.play("correct gustav.reserve = [3, 3, 3]")
    assert pile(game, "combat") == {"1": 3 + 8, "2": 2 + 6, "3": 1}


def test_what_follows_from_a_change_is_worked_out_again():
    game = midgame("trade").play("buy event = ?; correct gustav.fields += s1")
    assert game.position()["points"] == {"blue": 0, "red": 0, "green": 2}
    game.play("correct turn = grisefarmen")
    assert (game.to_move, game.position()["points"]) == ("grisefarmen", {"blue": 2, "red": 1, "green": 0})
    game.play("correct to_move = gustav, phase = move; move A n1; correct round = 2")
    assert game.position()["moved"] == ["A"]
    assert game.play("correct gustav.armies.A = none").position()["moved"] == []


def test_an_open_fight_outlasts_a_correction_unless_the_phase_changes():
    game = midgame().play("attack A n3; correct gustav.armies.A.cards += 1")
    assert game.to_move == "grisefarmen"
    assert "not over" in assert_refused(game, "correct gustav.armies.A.at = house", "correction")
    assert "battle" not in game.play("correct phase = trade").position()


def test_a_correction_can_end_a_game_and_open_it_again():
    game = midgame().play("correct grisefarmen = {fields: []}, gustav.fields += farm")
    assert game.winners == ["gustav"]
    assert not game.play("correct gustav.fields -= farm, grisefarmen.fields += farm").is_over


def test_others_see_how_many_cards_changed_but_not_which(tmp_path):
    game = midgame().play(
        "correct gustav.hand += double_price, round = 2; correct gustav.armies.A.cards = [3, 3]"
    )
    assert game.view("gustav").history == game.history
    assert texts(game.view("grisefarmen").history) == [
        "correct round = 2, players.gustav.hand += [?]",
        "correct ?",
    ]
    for suffix in ("txt", "html", "csv"):
        game.export(tmp_path / f"seen.{suffix}", view="grisefarmen")
        written = unpacked((tmp_path / f"seen.{suffix}").read_bytes()).decode()
        assert "The position is corrected." in written
        assert "double_price]" not in written
        assert "now has strength 6" not in written


def test_a_correction_is_in_the_record_and_every_export(tmp_path):
    game = midgame().play("correct gustav.fields += s1")
    game.save(tmp_path / "game.json")
    loaded = gb.load(tmp_path / "game.json")
    assert (loaded.history, loaded.position()) == (game.history, game.position())
    for suffix in ("txt", "html", "csv", "svg", "ipynb"):
        game.export(tmp_path / f"game.{suffix}")
        assert b"Gustav now owns s1." in unpacked((tmp_path / f"game.{suffix}").read_bytes()), suffix


def test_a_correction_of_a_whole_large_board_can_be_saved(tmp_path):
    game = new_game(board=road(*(f"field_{number}" for number in range(200))))
    game.play(f"correct gustav.fields += [{', '.join(f'field_{number}' for number in range(1, 199))}]")
    game.save(tmp_path / "game.json")
    assert len(fields(gb.load(tmp_path / "game.json"), "gustav")) == 199


def test_any_position_can_be_corrected_into_any_other():
    def plain(position):
        for entry in position["players"].values():
            for cards in (entry["hand"], entry["reserve"], *(a["cards"] for a in entry["armies"].values())):
                cards.sort(key=str)
        return json.dumps({key: position[key] for key in ("round", "phase", "turn", "players")})

    played = [game.position() for game in play_on(new_game(FOUR), Random(2), 400, face_down=0.3)]
    calm = [position for position in played if not {"battle", "stakes"} & position.keys()][::9]
    assert len(calm) > 10
    game = new_game(FOUR)
    for position in Random(1).sample(calm, len(calm)):
        game.play(correction.between(game.position(), position))
        assert plain(game.position()) == plain(position)
    replayed = new_game(FOUR).play(";".join(texts(game.history)))
    assert (replayed.history, replayed.position()) == (game.history, game.position())


def test_a_throw_can_be_entered_as_who_won_it():
    game = midgame().play("attack A n3; fight")
    assert "winner gustav" not in legal(game)
    assert "not in this throw" in assert_refused(game, "winner stella", "A14")
    assert armies(game.play("winner Gustav"), "grisefarmen") == {}
    assert armies(game.play("throw rock; winner grisefarmen", at=2), "gustav") == {}
    assert game.why_not("winner gustav") is not None
