"""Small World's maps are what the rules use, and its pictures are complete and in their places."""

from collections import Counter
from itertools import combinations

import networkx as nx
import pytest
import shapely

from grodby_nb.core.board import Board
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.marks import name_tag
from grodby_nb.draw.painters import svg
from grodby_nb.draw.shapes import Label, Polygon
from grodby_nb.games.smallworld.art import pieces
from grodby_nb.games.smallworld.art.abilities import emblem, face
from grodby_nb.games.smallworld.art.ground import SYMBOL_BADGES, captions, ground
from grodby_nb.games.smallworld.art.palette import SEAT_COLOURS, WHITE
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.races_and_powers import POWERS, RACES
from grodby_nb.games.smallworld.rules.state import LAND, MARKERS, SYMBOLS, TERRAINS
from tests.drawing_checks import (
    assert_graph_matches_borders,
    assert_inside_box,
    assert_outlines_are_drawn,
    assert_room_around_centres,
    body_of,
    regions_of,
)

REGIONS = {2: 23, 3: 30, 4: 39, 5: 48}
# Of the published maps: each other kind of land and each symbol, mountains, and lost tribes.
COUNTS = {2: (4, 4, 9), 3: (5, 7, 10), 4: (7, 8, 14), 5: (9, 9, 18)}
SIGNS = (*MARKERS, "lair", "lost_tribe")
SEATS = range(len(SEAT_COLOURS))


@pytest.fixture(scope="module", params=REGIONS)
def config(request):
    return Config(list("abcde"[: request.param]), {}, RACES, POWERS)


def flagged(board, key):
    return {field for field, value in board.graph.nodes(data=key) if value}


def test_the_graph_is_the_drawn_borders(config):
    assert_graph_matches_borders(config.board, shortest_border=50, smallest_gap=40)
    assert_outlines_are_drawn(config.board, ground(config.board, ""))
    assert_room_around_centres(config.board, 35 * layout_of(config.board).scale)


def test_regions_fill_the_frame_and_edge_means_touching_it(config):
    regions = regions_of(config.board)
    frame = shapely.box(12, 60, 1188, 848)
    assert shapely.union_all(list(regions.values())).equals(frame)
    touching = {field for field, region in regions.items() if region.intersects(frame.exterior)}
    assert touching == flagged(config.board, "edge")


def test_there_are_two_seas_at_the_edge_and_a_lake_in_connected_land(config):
    board, edge = config.board, flagged(config.board, "edge")
    assert len(board.fields) == REGIONS[len(config.seats)]
    assert [sea in edge for sea in config.having["sea"]] == [True, True]
    assert [lake in edge for lake in config.having["lake"]] == [False]
    assert nx.is_connected(board.graph.subgraph(set(board.fields) - config.water))


def test_terrains_symbols_and_lost_tribes_are_shared_out(config):
    land, tribes = set(config.board.fields) - config.water, flagged(config.board, "lost_tribe")
    each, mountains, lost_tribes = COUNTS[len(config.seats)]
    for feature in LAND + SYMBOLS:
        assert config.having[feature] <= land
        assert len(config.having[feature]) == (mountains if feature == "mountain" else each), feature
    assert max(Counter(field for name in SYMBOLS for field in config.having[name]).values()) == 2
    assert len(tribes) == lost_tribes
    assert tribes <= land - config.having["mountain"]
    assert not config.board.graph.subgraph(config.having["cavern"]).edges


def test_the_ground_is_light_and_readable_and_has_an_arrow_for_each_way_in(config):
    shapes = ground(config.board, "Our own map")
    assert shapes is ground(config.board, "Our own map")
    assert len(svg.elements(shapes).encode()) < 200_000
    assert min(shape.size for shape in shapes if isinstance(shape, Label)) >= 16
    # They lie over the owners' outlines, among the captions.
    white = (each for each in captions(config.board) if isinstance(each, Polygon) and each.fill == WHITE)
    arrows = [each for each in white if each.stroke and len(each.points) == 4]
    pointed_at = {layout_of(config.board).field_at(arrow.points[1]) for arrow in arrows}
    assert pointed_at - config.water == config.entries - config.water


@pytest.mark.parametrize("graph", [nx.path_graph(1), nx.grid_2d_graph(5, 4), nx.path_graph(150)], ids=len)
def test_a_board_without_shapes_or_terrain_is_drawn(graph):
    nx.set_node_attributes(graph, True, "edge")
    board = Board(graph)
    assert_outlines_are_drawn(board, ground(board, "Note"))
    assert "nan" not in svg.elements(ground(board, "Note"))


@pytest.mark.parametrize("seat", SEATS)
def test_troops_and_costs_hide_nothing_that_must_be_read(config, seat):
    layout, field = layout_of(config.board), config.board.fields[0]
    name_top = body_of(name_tag(layout, field)).bounds[1]
    badge = body_of(pieces.cost_badge(layout, field, "12", needs_die=True)[0])
    for race in RACES:
        shapes = pieces.troops(layout, field, seat, race.name, 12, seat % 2, ("hole", "camp", "camp", "camp"))
        labels = [shape for shape in shapes if isinstance(shape, Label)]
        assert [label.text for label in labels] == ["12", "3"]
        assert len(shapes) <= 25
        assert max(body_of(shape).bounds[3] for shape in shapes) < name_top
        assert not any(badge.intersects(body_of(label)) for label in labels)


def test_every_ability_has_its_own_picture():
    pictures = [*(face(race.name) for race in RACES), *(emblem(power.name) for power in POWERS)]
    assert not any(isinstance(shape, Label) for picture in pictures for shape in picture)
    assert all(one[1:] != other[1:] for one, other in combinations(pictures, 2))


def test_a_new_ability_gets_its_first_letter():
    assert face("gnomes")[-1].text == emblem("greedy")[-1].text == "G"


def test_every_seat_has_its_own_shape():
    assert len({pieces.marker(seat)[0].points for seat in SEATS}) == len(set(SEAT_COLOURS)) == 5


def test_icons_differ_and_stay_inside_their_boxes():
    icons = [
        *(face(race.name) for race in RACES),
        *(emblem(power.name) for power in POWERS),
        *map(pieces.marker, SEATS),
        *map(pieces.sign, (*SIGNS, "unknown")),
        *map(SYMBOL_BADGES.get, SYMBOLS),
        *map(pieces.terrain, TERRAINS),
        *map(pieces.die, (None, 0, 1, 2, 3)),
        pieces.coin(),
    ]
    assert len(set(map(tuple, icons))) == len(icons)
    assert_inside_box(icons, (40, 40))
    assert_inside_box([*map(pieces.portrait, SEATS), pieces.trophy()], (100, 100))
