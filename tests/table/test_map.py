"""Layers in pictures and at the table, and the preview of an attack."""

from xml.etree import ElementTree

import pytest

import grodby_nb as gb
from grodby_nb import cli, games
from grodby_nb.core.action import Action
from grodby_nb.match.visibility import seat_view
from tests.helpers import ATTACKER_WINS, TWO_HUMANS, game_at, holding
from tests.table.visitor import Visitor

LAYERS = {
    "graph": "Dots (nodes): 12. Lines (edges): 16.",
    "neighbours": "s3 is next to n3, s2 and s4.",
    "supply": "army A is 4 steps from farm.",
    "cut_off": "Gustav: n4 and s4.",
    "weak_points": "losing n2 or n3 cuts off army A.",
    "reach": "up to 2 attacks next turn.",
}
SWITCHES = {
    "graph": "The board as a graph",
    "neighbours": "Neighbours",
    "supply": "Supply lines",
    "cut_off": "Cut-off fields",
    "weak_points": "Weak points",
    "reach": "Enemy reach",
}


def front(hand="attack attack", card=1, **given):
    """Gustav's army on s3 can cut off the pig farm's army on n1, by beating the one on n3."""
    return game_at(
        "attack",
        gustav=holding("house s1 s2 s3 villa", "attack attack", A=("s3", 2)),
        grisefarmen=holding("farm n4 n3 n2 n1", hand, A=("n1", card), B=("n3", card)),
        **given,
    )


def words(picture):
    return " ".join(ElementTree.fromstring(str(picture)).itertext())


def sit(game, **options):
    return Visitor(gb.Table, game, **{"bots": {"grisefarmen": "greedy"}, **options})


def painted(visitor):
    scene = visitor.scene
    return {*scene.land, *scene.marks, *scene.pieces, *scene.top}


def foreseen(game, field, viewer="gustav"):
    sight = seat_view(game.match, game.here, viewer, game.match.translator("en"))
    return games.presenter_for(game.match.rules).map_analysis.preview(sight, Action("attack", ("A", field)))


@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_is_drawn_and_told_in_both_languages(layer):
    game = game_at("attack", gustav=holding("house n4 s4")) if layer == "cut_off" else front()
    picture = game.picture([layer], view="gustav", field="s3")
    assert LAYERS[layer] in words(picture)
    assert picture._repr_svg_() == str(picture)
    assert words(game.picture([layer], field="s3", language="da")) != words(game.picture([layer], field="s3"))
    visitor = sit(game).press("Map").on_field("point", "s3")
    bare = painted(visitor)
    assert painted(visitor.fill(SWITCHES[layer], True)) - bare


def test_a_seat_narrows_the_layers():
    both, one = (words(front().picture(["supply"], seat=seat)) for seat in (None, "gustav"))
    assert ("from farm" in both, "from farm" in one, "from house" in one) == (True, False, True)


def test_hidden_cards_change_no_layer_and_no_preview():
    one, other = front("attack attack", 1), front("truce half_price", 3)
    pictures = [[str(g.picture(LAYERS, view, "s3")) for g in (one, other)] for view in ("gustav", None)]
    assert pictures[0][0] == pictures[0][1]
    assert pictures[1][0] != pictures[1][1]
    for field in ("n3", "s2", "s4"):
        assert foreseen(one, field) == foreseen(other, field) == foreseen(other, field, viewer=None)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"layers": ["suply"]}, "Did you mean 'supply'"),
        ({"layers": 3}, "a list of names"),
        ({"layers": ["neighbours"]}, "needs a field"),
        ({"layers": "neighbours", "field": "moon"}, "moon"),
        ({"seat": "stella"}, "stella"),
    ],
)
def test_a_bad_request_names_its_cause(given, cause):
    with pytest.raises(gb.InvalidData, match=cause):
        front().picture(**given)


def test_only_an_svg_export_takes_layers(tmp_path):
    front().save(record := tmp_path / "game.json")
    cli.main(
        ["export", str(record), str(tmp_path / "a.svg"), "--layers", "supply", "neighbours", "--field=s3"]
    )
    told = words((tmp_path / "a.svg").read_text(encoding="utf-8"))
    assert LAYERS["supply"] in told
    assert LAYERS["neighbours"] in told
    with pytest.raises(gb.InvalidData, match=r"Only an \.svg"):
        front().export(tmp_path / "a.txt", layers=["supply"])
    assert not (tmp_path / "a.txt").exists()


def test_the_preview_tells_what_then_really_happens():
    game = front()
    assert [" ".join(line.split()) for line in foreseen(game, "n3").drawing.words] == [
        "Gustav takes n3.",
        "Grisefarmen loses army B, unless it retreats.",
        "Grisefarmen has army A cut off, and loses n1.",
        "Grisefarmen has 1 field cut off (striped).",
        "Gustav gets 1 red more each turn (5 → 6 points).",
        "Grisefarmen gets 2 red less each turn (5 → 3 points).",
    ]
    assert game.history == []
    game.play("attack A n3; fight")
    assert game.supply("grisefarmen")[:2] == ({"farm", "n4"}, {"n2"})


def test_a_preview_leaves_nothing_behind_for_the_next():
    game = front()
    first = list(foreseen(game, "n3").drawing.pieces)
    assert list(foreseen(game, "n3").drawing.pieces) == first


def test_the_preview_of_a_base_tells_who_goes_out_and_who_wins():
    mine = holding("house n1 n2 n3 n4", "attack", A=("n4", 1))
    game = game_at("attack", gustav=mine)
    assert foreseen(game, "farm").drawing.words[1:] == [
        "Grisefarmen is out of the game.",
        "Gustav wins the game!",
    ]
    assert game.play(f"attack A farm; {ATTACKER_WINS}").winners == ["gustav"]
    assert "wins the game" not in str(
        foreseen(game_at("attack", TWO_HUMANS, gustav=mine), "farm").drawing.words
    )


@pytest.mark.parametrize("replay", [False, True])
def test_layers_stay_on_with_a_legend_when_the_page_is_left(replay):
    visitor = sit(front(), replay=replay).press("Map")
    bare = painted(visitor)
    assert LAYERS["supply"] in visitor.fill("Supply lines", True).text
    assert painted(visitor.press("Game")) > bare
    assert "Supply lines" in visitor.text_of(".gb-legend")
    assert (visitor.press("Map").value("Supply lines"), visitor.value("Neighbours")) == (True, False)
    assert painted(visitor.fill("Supply lines", False)) == bare


def test_neighbours_follow_the_pointer_or_the_named_field():
    visitor = sit(front()).press("Map").on_field("point", "farm")
    bare = painted(visitor)
    visitor.fill("Neighbours", True)
    of_farm = painted(visitor) - bare
    assert of_farm
    assert not of_farm <= painted(visitor.on_board("leave"))
    visitor.choose("Field", "farm")
    assert of_farm <= painted(visitor)
    assert "farm is next to n4 and factory." in visitor.text


def test_pointing_previews_only_a_legal_target():
    visitor = sit(front())
    assert "If army A wins at n3" in visitor.on_field("point", "n3").text
    assert "If army" not in visitor.on_field("point", "n1").text
    shown = {
        visitor.on_field("point", "s3").on_board(f"Arrow{way}").text
        for way in ("Left", "Right", "Up", "Down")
    }
    assert any("If army A wins at n3" in text for text in shown)
    assert "If army" not in sit(front(), replay=True).on_field("point", "n3").text


def test_with_the_switch_on_the_first_tap_previews_and_the_second_attacks():
    visitor = sit(front()).press("Map")
    visitor.fill("Preview attacks first", True)
    visitor.click("n3", "s4")
    assert visitor.played == []
    assert "If army A attacks s4" in visitor.text
    assert "Do it" in visitor.buttons
    assert visitor.click("s4").played == ["attack A s4"]
    assert "Do it" not in visitor.buttons
    visitor = sit(front()).press("Map").fill("Preview attacks first", True).click("s4")
    assert visitor.on_field("point", "n3").on_board("leave").press("Do it").played == ["attack A s4"]
    assert sit(front()).click("s4").played == ["attack A s4"]
