"""Land is one area with one outline, and no piece or rim touches a name."""

import networkx as nx
import numpy as np
import pytest
import shapely
from PIL import ImageFont
from shapely.affinity import translate

import grodby_nb as gb
from grodby_nb.core.board import Board
from grodby_nb.draw import land, marks
from grodby_nb.draw.geometry import closed
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.painters.raster import FONT_FILE, Painter
from grodby_nb.draw.shapes import Circle, Label, Line, Scene
from grodby_nb.games.grodby.art import pieces as grodby
from grodby_nb.games.smallworld.art import pieces as smallworld
from grodby_nb.games.smallworld.art.palette import LOOKS
from tests.drawing_checks import regions_of

RED, BLUE = land.Look("#ff0000"), land.Look("#0000ff")
BOLD = ImageFont.truetype(FONT_FILE, 100)
BOLD.set_variation_by_axes([700])
SHIPPED = [
    *(("grodby", None, board) for board in ("grodby", "holmen", "langholm")),
    *(("smallworld", LOOKS[:count], None) for count in (2, 3, 4, 5)),
    ("smallworld", None, "smula"),
]


def board_of(ruleset="grodby", players=None, board=None):
    return gb.new_game(ruleset, players, board=board).match.rules.board


def ink_of(shape):
    if isinstance(shape, Label):
        box = shapely.box(*BOLD.getbbox(shape.text, anchor="ms"))
        return shapely.transform(box, lambda corners: corners * shape.size / 100 + shape.at)
    edge = shape.width / 2 if shape.stroke else 0
    if isinstance(shape, Circle):
        return shapely.Point(shape.at).buffer(shape.radius + edge)
    if isinstance(shape, Line):
        return shapely.LineString(shape.points).buffer(edge)
    # No polygon is large enough to cover a whole name without its edge crossing it.
    return shapely.LineString(closed(shape.points)).buffer(max(edge, 0.01))


def lines_of(shapes, look):
    return [shape.points for shape in shapes if isinstance(shape, Line) and shape.stroke == look.colour]


def stacks_on(ruleset, layout, field):
    if ruleset == "smallworld":
        yield from smallworld.troops(layout, field, 2, "trolls", 12, False, ("lair", "hero", "camp", "camp"))
        yield from smallworld.cost_badge(layout, field, "12", needs_die=True)
        yield from smallworld.lost_tribe(layout, field)
        return
    yield from grodby.marker_on(layout, field, "stella")
    for count in range(1, 6):
        letters = "ABCDE"[:count]
        armies = tuple((letter, "?×12") for letter in letters)
        yield from grodby.armies(layout, field, "stella", armies, chosen=letters[-1])


@pytest.mark.parametrize("shipped", SHIPPED, ids=str)
def test_no_piece_or_rim_touches_a_name(shipped):
    board = board_of(*shipped)
    layout = layout_of(board)
    names = [marks.name_tag(layout, field) for field in board.fields]
    assert min(name.size for name in names) >= 13
    tree = shapely.STRtree([ink_of(name) for name in names])
    first = board.fields[0]
    stacks = shapely.union_all([*map(ink_of, set(stacks_on(shipped[0], layout, first)))])
    touched = set()
    for field in board.fields:
        rims = [
            *land.areas(board, {field: RED}),
            *land.areas(board, dict.fromkeys((field, *board.neighbours[field][::2]), RED)),
            *(shape for tone in ("go", "attack", "warn") for shape in marks.target(layout, field, tone)),
            *marks.changed(layout, field),
            *marks.highlight(layout, field),
        ]
        shift = np.subtract(layout.centres[field], layout.centres[first])
        inks = [translate(stacks, *shift), *(ink_of(rim) for rim in set(rims) if rim.opacity == 1)]
        touched |= {(field, names[index].text) for index in tree.query(inks, "intersects")[1]}
    assert not touched


@pytest.mark.parametrize(("width", "shown"), [(900, "Bedstemors store kolonihave"), (90, "Bedstemors stor…")])
def test_a_long_name_is_cut_only_where_it_does_not_fit(width, shown):
    grid = nx.grid_2d_graph(4, 3)
    for (x, y), field in grid.nodes(data=True):
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        field["shape"] = [(width * across, 200 * down) for across, down in corners]
    grid.nodes[0, 0]["name"] = "Bedstemors store kolonihave"
    board = Board(grid)
    assert marks.name_tag(layout_of(board), board.fields[0]).text == shown


def test_a_very_long_name_does_not_lie_across_other_fields():
    graph = gb.new_game("smallworld").graph()
    nx.set_node_attributes(graph, {field: f"{field} og kolonihaverne " * 3 for field in graph}, "name")
    board = Board(graph)
    assert all(marks.name_tag(layout_of(board), field).text.endswith("…") for field in board.fields)


def test_the_outline_follows_each_piece_of_land_and_its_holes_and_nothing_else():
    board = board_of()
    regions = regions_of(board)
    owned = [*board.neighbours["moellen"], "borgen"]
    area = shapely.union_all([regions[field] for field in owned])
    assert sorted(len(piece.interiors) for piece in area.geoms) == [0, 1]
    outline = shapely.MultiLineString(lines_of(land.areas(board, dict.fromkeys(owned, RED)), RED))
    assert area.buffer(1).covers(outline)
    assert area.boundary.buffer(7).covers(outline)
    assert outline.buffer(10).covers(area.boundary)


def test_a_conquest_changes_only_the_shapes_around_it():
    board = board_of()
    before = dict.fromkeys(board.fields, RED)
    changed = set(land.areas(board, before)) ^ set(land.areas(board, before | {"moellen": BLUE}))
    around = regions_of(board)["moellen"].buffer(12)
    assert changed
    assert all(around.intersects(ink_of(shape)) for shape in changed)


def test_on_a_graph_land_is_joined_along_its_roads_and_one_road_passes_over_another():
    graph = nx.complete_graph(4)
    nx.set_node_attributes(graph, dict(enumerate([(0, 0), (1, 0), (1, 1), (0, 1)])), "at")
    board = Board(graph)
    layout = layout_of(board)
    ground = tuple(land.roads(board, 12, "#ffff00", "#000000", "#ffffff"))
    shapes = land.areas(board, {"0": RED, "2": RED, "1": BLUE, "3": BLUE})
    for look, fields in ((RED, "02"), (BLUE, "13")):
        outline = shapely.MultiLineString(lines_of(shapes, look)).buffer(3)
        assert len(outline.interiors) == 1
        assert all(shapely.Polygon(outline.exterior).covers(shapely.Point(layout.centres[f])) for f in fields)

    start, end = (complex(*layout.centres[field]) for field in "02")
    along = [start + (end - start) * step / 200 for step in range(70, 130)]
    bare = Painter((1200, 1200)).paint(Scene(layout.size, ground))
    assert (255, 255, 255) in {bare.getpixel((at.real, at.imag)) for at in along}
