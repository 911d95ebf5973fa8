"""networkx's results on the board, and the graph that goes out to networkx."""

import copy
import math
import pickle
import re
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from lxml import etree
from PIL import Image

import grodby_nb as gb
from grodby_nb.core.board import board_as_record
from grodby_nb.draw.diagram import heat_colour, path
from grodby_nb.draw.shapes import INK, WHITE

FIELDS = ["house", "square", "mill", "bog", "farm"]
LEAST, HALFWAY, GREATEST = map(heat_colour, (0, 0.5, 1))


@pytest.fixture
def game():
    board = nx.path_graph(FIELDS)
    nx.set_node_attributes(board, "blue", "kind")
    nx.set_node_attributes(board, {"house": "gustav", "farm": "grisefarmen"}, "home")
    return gb.new_game(board=board, first="gustav", seed=1)


def texts(picture):
    return [element.text for element in etree.fromstring(str(picture)).iter("{*}text")]


def fills(picture):
    """Of the fields, in their order."""
    return re.findall(r'<polygon points="[^"]*" fill="(#\w+)" stroke="#555555"', str(picture))[: len(FIELDS)]


def test_values_are_colours_and_figures_with_a_legend(game):
    values = {"house": 0, "square": np.float32(1.5), "Mill": Fraction(3), "bog": math.nan, "farm": math.inf}
    picture = game.picture(values=values, title="<b>Æ & ø", language="da")
    assert fills(picture) == [LEAST, HALFWAY, GREATEST, WHITE, GREATEST]
    assert {"1,5", "∞", "3 (størst)", "0 (mindst)", "Ingen værdi", "<b>Æ & ø"} <= set(texts(picture))


@pytest.mark.parametrize("form", [dict, iter, list, lambda degree: pd.Series(dict(degree))])
def test_values_may_come_in_any_form(game, form):
    degree = game.graph().degree
    assert str(game.picture(values=form(degree))) == str(game.picture(values=degree))
    assert fills(game.picture(values=degree)) == [LEAST, GREATEST, GREATEST, GREATEST, LEAST]


def test_values_that_are_equal_but_for_rounding_have_one_colour(game):
    picture = game.picture(values={"house": 0.3, "mill": 0.1 + 0.2, "bog": None, "farm": pd.NA})
    assert fills(picture) == [HALFWAY, WHITE, HALFWAY, WHITE, WHITE]
    assert "0.3 (all are equal)" in texts(picture)
    assert fills(game.picture(values={})) == [WHITE] * 5


def test_values_of_edges_are_lines(game):
    scores = nx.edge_betweenness_centrality(game.graph(), normalized=False)
    picture = game.picture(values=scores)
    assert re.findall(f'stroke="({LEAST}|{GREATEST})"', str(picture))[:4] == [LEAST] * 2 + [GREATEST] * 2
    assert str(game.picture(values=((*edge, score) for edge, score in scores.items()))) == str(picture)


def test_a_flow_is_values_of_edges(game):
    graph = game.graph()
    nx.set_edge_attributes(graph, 7, "capacity")
    picture = game.picture(values=nx.maximum_flow(graph, "house", "mill")[1])
    assert "7 (greatest)" in texts(picture)
    assert str(picture).count(f'stroke="{GREATEST}"') == 2 + 1  # and the legend's


def test_the_graph_layer_hides_no_path_and_pales_no_value(game):
    picture = game.picture(["graph"], board_only=True, paths=["house", "square", "mill"])
    strokes = [line.get("stroke") for line in etree.fromstring(str(picture)).iter("{*}polyline")]
    assert strokes.index(path([(0, 0)], 0)[1].stroke) > [n for n, c in enumerate(strokes) if c == INK][3]
    assert "opacity" in str(picture)
    assert "opacity" not in str(game.picture(["graph"], values=game.graph().degree))


@pytest.mark.parametrize(
    ("argument", "result", "legend"),
    [
        ("paths", lambda graph: nx.shortest_path(graph, "house", "mill"), "house → square → mill"),
        ("paths", lambda graph: nx.all_simple_paths(graph, "house", "farm"), "4 steps"),
        ("paths", lambda graph: nx.single_source_shortest_path(graph, "house", 1), "square: 1 step"),
        ("paths", nx.bridges, "4 lines"),
        ("paths", nx.minimum_spanning_tree, "4 lines"),
        ("paths", nx.minimum_spanning_edges, "4 lines"),
        ("paths", lambda graph: graph.edges, "4 lines"),
        ("paths", nx.cycle_basis, "0 lines"),
        ("paths", nx.bipartite.maximum_matching, "4 lines"),
        ("paths", lambda graph: nx.dfs_predecessors(graph, "mill"), "4 lines"),
        ("groups", lambda graph: graph.nodes(data="owner"), "gustav: 1 field"),
        ("groups", nx.articulation_points, "3 fields"),
        ("groups", nx.biconnected_components, "2 fields"),
        ("groups", lambda graph: graph["mill"], "2 fields"),
        ("groups", lambda graph: graph.nodes, "5 fields"),
        ("groups", nx.bipartite.color, "1: 3 fields"),
        ("groups", lambda graph: nx.voronoi_cells(graph, {"house", "bog"}), "bog: 3 fields"),
    ],
)
def test_paths_and_groups_may_come_as_networkx_gives_them(game, argument, result, legend):
    assert legend in texts(game.picture(**{argument: result(game.graph())}))


def test_the_nodes_of_the_users_own_graph_are_fields():
    grid = nx.grid_2d_graph(2, 3)
    nx.set_node_attributes(grid, "blue", "kind")
    nx.set_node_attributes(grid, {(0, 0): "gustav", (1, 2): "grisefarmen"}, "home")
    way = [(0, 0), (0, 1), (0, 2)]
    shown = texts(gb.new_game(board=grid).picture(values=grid.degree, paths=way, groups=[grid]))
    assert {"3 (greatest)", "0_0 → 0_1 → 0_2", "6 fields"} <= set(shown)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"values": {"mil": 1}}, "`values`.*'mil'.*'mill'"),
        ({"values": {("mill", "moon"): 1}}, "'moon'"),
        ({"values": {"mill": "3"}}, "`mill` in `values` must be a number"),
        ({"values": dict(nx.shortest_path_length(nx.path_graph(FIELDS)))}, "must be a number"),
        ({"values": np.arange(5)}, "each with its number"),
        ({"paths": [["mill", "moon"]]}, "`paths`.*'moon'"),
        ({"paths": {"house": {"mill": ["house", "square", "mill"]}}}, "`paths` must be a list"),
        ({"paths": iter(lambda: FIELDS, None)}, "more than 2000"),
        ({"groups": [{"moon"}]}, "`groups`.*'moon'"),
        ({"groups": 3}, "`groups` must be a list"),
    ],
)
def test_a_wrong_result_is_named(game, arguments, named):
    with pytest.raises(gb.InvalidData, match=named):
        game.picture(**arguments)


@pytest.mark.parametrize("sample", ["the_thin_line", "neck_and_neck"])
def test_the_board_alone_is_grey_and_has_every_name_and_the_credit(sample):
    game = gb.load(sample)
    picture = game.picture(board_only=True)
    assert all(red == green == blue for red, green, blue in re.findall('"#(..)(..)(..)"', str(picture)))
    assert {name for _, name in game.graph().nodes(data="name")} <= set(texts(picture))
    assert "not affiliated" in " ".join(texts(picture))
    assert str(picture) == str(game.goto(0).picture(board_only=True))


def test_a_picture_is_saved_as_svg_or_png(game, tmp_path):
    picture = game.picture(board_only=True, title="Æ")
    picture.save(tmp_path / "sheet.svg")
    picture.save(tmp_path / "sheet.PNG")
    assert (tmp_path / "sheet.svg").read_text("utf-8") == str(picture)
    with Image.open(tmp_path / "sheet.PNG") as image:
        assert image.width == 2000
    with pytest.raises(gb.InvalidData, match=r"\.svg or \.png"):
        picture.save(tmp_path / "sheet.pdf")


@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_graphml_xml])
@pytest.mark.parametrize(
    ("ruleset", "sample"), [("grodby", "the_thin_line"), ("smallworld", "neck_and_neck")]
)
def test_the_graph_goes_out_as_graphml_and_comes_back_as_the_same_board(ruleset, sample, write, tmp_path):
    def board(graph):
        record = board_as_record(gb.new_game(ruleset, board=graph).match.rules.board)
        for field in record["fields"]:
            field["neighbours"].sort()
            field["attributes"].pop("owner", None)
        return record

    graph = gb.load(sample).goto(30).graph()
    write(graph.subgraph(graph).copy(), tmp_path / "board.graphml")
    read = nx.read_graphml(tmp_path / "board.graphml")
    assert dict(read.nodes(data="owner")) == nx.get_node_attributes(graph, "owner")
    assert board(read) == board(graph)


def test_copies_of_the_graph_keep_its_lists():
    graph = gb.new_game("smallworld").graph()
    for twin in (graph.copy(), copy.deepcopy(graph), pickle.loads(pickle.dumps(graph)), nx.Graph(graph)):
        assert (twin.nodes["dimma"]["symbols"], twin.nodes["dimma"]["owner"]) == (["cavern"], None)
