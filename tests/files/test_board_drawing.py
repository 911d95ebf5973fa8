"""The board that players see is the board that the rules use."""

import gc
import math
import weakref
from itertools import combinations, product

import networkx as nx
import pytest
import shapely

from grodby_nb.core.board import Board, graph_from_data
from grodby_nb.core.data_files import DATA, read_toml
from grodby_nb.draw import marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.painters import svg
from grodby_nb.draw.shapes import Label
from grodby_nb.games.grodby.art import POINT_COLOURS, SEAT_COLOURS, cards, pieces
from grodby_nb.games.grodby.art.bases import BASES
from grodby_nb.games.grodby.art.ground import ground
from grodby_nb.games.grodby.art.pictures import PICTURES
from tests.drawing_checks import (
    assert_graph_matches_borders,
    assert_inside_box,
    assert_outlines_are_drawn,
    assert_room_around_centres,
    regions_of,
)

BOARD = Board(graph_from_data(read_toml(DATA / "boards" / "grodby.toml"), ("kind", "home")))
LAYOUT = layout_of(BOARD)
SHAPES = regions_of(BOARD)
KINDS = dict(BOARD.graph.nodes(data="kind"))
HUMANS = ("gustavs_hus", "stellas_hus")
ALIENS = ("grisefarmen", "syrefabrikken")


def steps(one, other):
    return nx.shortest_path_length(BOARD.graph, one, other)


def with_attribute(graph, name, values):
    nx.set_node_attributes(graph, dict(zip(graph, values, strict=True)), name)
    return graph


def test_the_ground_draws_every_outline_with_a_border():
    assert_outlines_are_drawn(BOARD, ground(BOARD, ""))


def test_neighbours_share_a_long_border_and_other_fields_are_clearly_apart():
    assert_graph_matches_borders(BOARD, shortest_border=25, smallest_gap=10)


def test_only_bridges_have_water_in_them():
    water = shapely.union_all(
        [shapely.Polygon(item.points) for item in LAYOUT.scenery if item.kind == "water"]
    )
    wet = {field for field, shape in SHAPES.items() if shape.buffer(-1).intersects(water)}
    assert wet == {"noerrebro", "soenderbro"}


def test_roads_cross_only_between_neighbours():
    for road in (shapely.LineString(item.points) for item in LAYOUT.scenery if item.kind == "road"):
        route = [LAYOUT.field_at(point) for point in road.segmentize(3).coords]
        assert all(a == b or BOARD.graph.has_edge(a, b) for a, b in nx.utils.pairwise(route))


def test_every_field_has_room_around_its_centre_and_is_found_there():
    assert LAYOUT.scale == 1
    assert_room_around_centres(BOARD, 35)


@pytest.mark.parametrize("distance", [3, 5, 13])
def test_insets_follow_the_border(distance):
    for field, shape in SHAPES.items():
        inset = shapely.Polygon(LAYOUT.inset(field, distance))
        assert inset.exterior.hausdorff_distance(shape.buffer(-distance).exterior) < distance, field


def test_there_are_four_forests_and_four_blue_bases():
    assert list(KINDS.values()).count("green") == 4
    assert {field for field, home in BOARD.graph.nodes(data="home") if home} == {*HUMANS, *ALIENS}
    assert {KINDS[base] for base in HUMANS + ALIENS} == {"blue"}


def test_the_bases_are_equally_far_apart():
    assert [steps(human, alien) for human, alien in product(HUMANS, ALIENS)] == [12, 13, 13, 12]
    assert steps(*HUMANS) == steps(*ALIENS) == 10


@pytest.mark.parametrize(("base", "rival"), [HUMANS, HUMANS[::-1]])
def test_six_markers_pay_for_a_first_army_out_of_the_other_humans_reach(base, rival):
    safe = [field for field in BOARD.fields if steps(rival, field) >= 7 and steps(base, field) <= 4]
    forests, farms = ([field for field in safe if KINDS[field] == kind] for kind in ("green", "red"))
    assert any(
        nx.is_connected(BOARD.graph.subgraph([base, *green, *red]))
        for green, red in product(combinations(forests, 2), combinations(farms, 4))
    )


def test_the_board_names_only_pictures_that_exist():
    named = {picture for _, picture in BOARD.graph.nodes(data="picture") if picture}
    assert named | {item.name for item in LAYOUT.scenery if item.kind == "picture"} <= set(PICTURES)


def test_the_ground_is_light_enough_to_put_in_a_notebook():
    shapes = ground(BOARD, "Our own reconstruction of the board")
    assert len(shapes) < 1600
    assert len(svg.elements(shapes).encode()) < 110_000


SHAPELESS = {
    "one field": nx.path_graph(1),
    "two fields": nx.path_graph(2),
    "path": nx.path_graph(6),
    "long path": nx.path_graph(120),
    "grid": nx.grid_2d_graph(5, 5),
    "star": nx.star_graph(40),
    "complete": nx.complete_graph(9),
    "700 fields": nx.grid_2d_graph(28, 25),
    "too many to relax": nx.grid_2d_graph(36, 36),
    "all on one spot": with_attribute(nx.path_graph(5), "at", [(3, 3)] * 5),
    "unreadable pos": with_attribute(nx.path_graph(3), "pos", ["left", None, (1, 2, 3)]),
    "flat shapes": with_attribute(nx.path_graph(2), "shape", ["0,0 1,0 2,0"] * 2),
}


@pytest.mark.parametrize("graph", SHAPELESS.values(), ids=SHAPELESS)
def test_places_keep_apart_on_the_page_and_never_move(graph):
    board = Board(graph)
    layout = layout_of(board)
    assert not layout.is_map
    places = [shapely.Polygon(outline) for outline in layout.outlines.values()]
    assert shapely.STRtree(places).query(places, "intersects").shape[1] == len(places)
    assert shapely.box(0, 0, *layout.size).contains(shapely.MultiPolygon(places))
    assert all(layout.field_at(layout.centres[field]) == field for field in board.fields[:50])
    assert layout_of(Board(graph)).centres == layout.centres
    assert "nan" not in svg.elements(
        [*ground(board, "Note"), *marks.target(layout, board.fields[0], "attack")]
    )


def test_a_grid_is_laid_out_as_a_grid():
    board = Board(nx.grid_2d_graph(5, 5))
    centres = layout_of(board).centres
    apart = {pair: math.dist(*map(centres.get, pair)) for pair in combinations(board.fields, 2)}
    assert all(board.graph.has_edge(*pair) for pair in sorted(apart, key=apart.get)[:40])


@pytest.mark.parametrize(("key", "second_is_lower"), [("at", True), ("pos", False)])
def test_at_points_down_and_pos_points_up(key, second_is_lower):
    centres = layout_of(Board(with_attribute(nx.path_graph(2), key, [(0, 0), (0, 1)]))).centres
    assert (centres["1"][1] > centres["0"][1]) == second_is_lower


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (0.001, 55.6), (5000, -90_000)])
def test_shapes_in_any_units_fill_the_page(unit, offset):
    hook = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 2), (3, 2), (3, 3), (0, 3)]
    square = [(1, 1), (1, 2), (3, 2), (3, 1), (1, 1)]
    shapes = [[(x * unit + offset, y * unit + offset) for x, y in shape] for shape in (hook, square)]
    layout = layout_of(Board(with_attribute(nx.path_graph(2), "shape", shapes)))
    assert layout.is_map
    assert layout.size[1] == pytest.approx(860)
    for field, centre in layout.centres.items():
        assert layout.field_at(centre) == field
        assert shapely.Polygon(layout.outlines[field]).contains_properly(
            shapely.Polygon(layout.inset(field, 8))
        )


def test_drawing_a_board_does_not_keep_it_alive():
    board = Board(nx.path_graph(3))
    assert ground(board, "") is ground(board, "")
    handle = weakref.ref(board)
    del board
    gc.collect()
    assert handle() is None


@pytest.mark.parametrize("count", range(1, 6))
def test_every_army_shows_its_letter_and_badge(count):
    standing = [(letter, str(number)) for number, letter in enumerate("ABCDE"[:count])]
    shapes = pieces.armies(LAYOUT, "torvet", "stella", tuple(standing), chosen="A")
    assert {shape.text for shape in shapes if isinstance(shape, Label)} >= {*sum(standing, ())}


def test_icons_stay_inside_their_boxes():
    icons = {
        (40, 40): [
            *map(pieces.marker, SEAT_COLOURS),
            *map(pieces.point_symbol, POINT_COLOURS),
            *(pieces.army_piece(seat, "A") for seat in SEAT_COLOURS),
        ],
        (100, 100): [BASES[seat] for seat in SEAT_COLOURS],
        (60, 84): [
            *map(cards.event_card, ("attack", "double_defence", "truce", "half_price", "double_price", "?")),
            *map(cards.combat_card, "?123"),
        ],
        (80, 80): [*cards.THROWS.values(), cards.trophy()],
    }
    for size, drawings in icons.items():
        assert_inside_box(drawings, size)
