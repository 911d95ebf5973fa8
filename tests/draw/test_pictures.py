import xml.etree.ElementTree as ET

import networkx as nx
import pytest

import grodby_nb as gb
from grodby_nb.draw.lettering import length_of, wrapped
from grodby_nb.draw.painters.pdf import text_width
from grodby_nb.games.grodby.rules import placing
from tests.helpers import game_at, holding, new_game


def words_in(picture):
    return [text.text for text in ET.fromstring(picture).iter("{http://www.w3.org/2000/svg}text")]


def test_a_game_draws_itself_with_a_caption_and_our_note():
    words = words_in(gb.new_game(first="gustav").play("place torvet")._repr_svg_())
    assert "Set-up · Gustav is placing a marker" in words
    assert "Gustav marks Torvet." in words
    assert "Our own reconstruction of the board" in words


def test_a_graph_with_no_shapes_is_drawn_with_its_armies():
    words = words_in(game_at("attack", gustav=holding("house n1", A=("n1", 3, 3, 1)))._repr_svg_())
    assert {"house", "n1", "factory", "7"} <= set(words)


def test_control_characters_in_a_name_leave_the_picture_readable():
    assert any("a\ufffdb" in word for word in words_in(new_game(names={"gustav": "a\x07b"})._repr_svg_()))


@pytest.mark.parametrize("markers", [2, 3, 4, 5, 6])
def test_the_first_army_warning_agrees_with_trying_every_placing(markers):
    game = gb.new_game(first="gustav")
    config, graph = game.match.rules.config, game.match.rules.board.graph
    start = game.here.state.player._replace(fields=frozenset({"gustavs_hus", "kornmarken"}), markers=markers)
    reachable = {start.fields}
    for _ in range(markers):
        reachable = {held | {field} for held in reachable for field in nx.node_boundary(graph, held)}
    possible = any(red >= 4 and green >= 2 for _, red, green in map(config.income, reachable))
    assert placing.can_reach_first_army(config, game.here.state, start) == possible == (markers >= 5)


@pytest.mark.parametrize("ruleset", ["grodby", "smallworld"])
@pytest.mark.parametrize("words", ["MORMOR OG MORFAR", "W" * 24, "Mormor og morfar"])
def test_wide_letters_stay_on_the_picture_and_off_the_figures(ruleset, words):
    game = gb.new_game(ruleset, names={gb.new_game(ruleset).players[0]: words[:23]})
    game.annotate(f"{words} " * 12)
    picture = ET.fromstring(game._repr_svg_())
    assert " ".join(words_in(game._repr_svg_())).count(words) >= 12
    width = float(picture.get("viewBox").split()[2])
    for text in picture.iter("{http://www.w3.org/2000/svg}text"):
        if words[:23] in text.text:
            size, is_name = float(text.get("font-size")), text.text == words[:23]
            end = float(text.get("x")) + text_width(text.text, size, text.get("font-weight") == "bold")
            assert end < (225 / 1200 if is_name else 1) * width


@pytest.mark.parametrize("text", ["MORMOR WON " * 8 + "and held it. " * 15, "W" * 150, "山" * 150])
def test_each_line_is_filled_by_its_own_letters(text):
    lines = wrapped(text, 21, 1168, 3)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(1000 < length_of(line) * 21 <= 1168 for line in lines[:-1])
    cut = wrapped(text, 21, 1168, 2)
    assert (len(cut), cut[-1][-1], length_of(cut[-1]) * 21 <= 1168) == (2, "…", True)
