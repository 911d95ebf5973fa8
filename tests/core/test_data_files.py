import re
import tomllib
from copy import deepcopy
from pathlib import Path

import networkx as nx
import pytest

import grodby_nb as gb
from tests.helpers import damaged, ladder, legal, new_game, player, road

BOARD = """\
name = "Ærø"
size = [300, 100]

[fields.huset]
kind = "blue"
home = "gustav"
neighbours = ["moellen"]

[fields.moellen]
name = "Den røde mølle"
kind = "red"
neighbours = ["farmen"]
at = [150, 50]
picture = "mill"
shape = "100,0 200,0 200,100 100,100"

[fields.farmen]
kind = "blue"
home = "grisefarmen"

[[scenery]]
kind = "road"
points = "0,50 300,50"
"""
PRICES = """\
[alien]
event = 1
combat = 2

[human]
2 = { event = { red = 1 }, combat = [{ blue = 1 }, { green = 1, red = 1 }] }
1 = { event = { red = 1 }, combat = { blue = 1 } }
"""
CARDS = """\
markers = 2

[event]
truce = 5

[combat]
3 = 4
"""
FILES = {"board": BOARD, "prices": PRICES, "cards": CARDS}

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "numbers in quotes": lambda text: text.replace("= 2\n", '= "2"\n').encode(),
    "capitals": lambda text: text.replace("kind", "Kind").replace('"red"', '"RED"').encode(),
}


def write(folder, option, content):
    path = folder / f"my {option}.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_users_own_files_are_played_by_however_they_were_saved(tmp_path, save):
    game = new_game(**{option: write(tmp_path, option, save(text)) for option, text in FILES.items()})
    assert game.graph().nodes["moellen"]["name"] == "Den røde mølle"
    gustav = player(game.play("place den røde mølle; end; buy event; buy combat"), "gustav")
    assert (gustav["hand"], gustav["reserve"], gustav["price_step"]) == (["truce"], [3], 2)
    assert legal(game.play("end; end; end")) == {"buy event", "end"}


def test_an_edited_file_is_read_again(tmp_path):
    for markers in (2, 5):
        path = write(tmp_path, "cards", CARDS.replace("= 2", f"= {markers}"))
        assert player(new_game(cards=str(path)), "gustav")["markers"] == markers - 1


def test_the_shipped_files_have_a_name():
    named = gb.new_game(seed=1, board="grodby", prices="grodby", cards="grodby")
    assert named.position() == gb.new_game(seed=1).position()


@pytest.mark.parametrize(
    ("option", "old", "new", "cause"),
    [
        ("board", '["farmen"]', '["farm"]', "neighbour of moellen.*Did you mean 'farmen'"),
        ("board", '["farmen"]', '["moellen"]', "lists itself"),
        ("board", '["farmen"]', "[]", "nobody can reach farmen"),
        ("board", '"red"', '"pink"', "`kind` in the field moellen"),
        ("board", "neighbours", "neighbors", "Did you mean 'neighbours'"),
        ("board", '"gustav"', '"gustaf"', "Did you mean 'gustav'"),
        ("board", " 200,100 100,100", "", "`shape` in the field moellen must be at least 3 points"),
        ("board", "[150, 50]", "[150, nan]", "finite"),
        ("board", "[300, 100]", "[0, 100]", "above zero"),
        ("board", '"road"', '"volcano"', "number 1 in `scenery`"),
        ("board", "[fields.farmen]", "[fields.huset]", "not valid TOML.*line 17"),
        ("prices", "\n1 = ", "\n3 = ", "step 1 is missing"),
        ("prices", "combat = 2", "combat = 0", "alien's combat price"),
        ("prices", "{ red = 1 }", "{ red = 1.5 }", "`red` in the event price of price step 2"),
        ("prices", "{ red = 1 }", "{}", "at least one point"),
        ("prices", "{ green = 1, red = 1 }", "{ blue = 2 }", "same colours"),
        ("cards", "truce", "truse", "Did you mean 'truce'"),
        ("cards", "truce = 5", "truce = 0", "event pile has no cards"),
        ("cards", "3 = 4", "0 = 4", "strength.*from 1 to 99"),
        ("cards", "markers = 2", "", "`markers`.*missing"),
        ("cards", CARDS, "# nothing", "is empty"),
    ],
)
def test_a_fault_is_named_with_its_file(tmp_path, option, old, new, cause):
    with pytest.raises(gb.InvalidData, match=f"my {option}.toml.*{cause}"):
        new_game(**{option: write(tmp_path, option, FILES[option].replace(old, new))})


@pytest.mark.parametrize("option", FILES)
def test_what_is_no_such_file_is_refused(tmp_path, option):
    sources = [
        (tmp_path / "missing.toml", "no file"),
        ("grodbi", "built-in.*grodby"),
        ("~no-such-user/file.toml", "no file"),
        (tmp_path, "Cannot read"),
        (write(tmp_path, option, b"\x89PNG\r\n\x1a\n\0\0"), "is a picture"),
        (42, "a name or the path"),
    ]
    for source, cause in sources:
        with pytest.raises(gb.InvalidData, match=cause):
            new_game(**{option: source})


@pytest.mark.parametrize("option", FILES)
def test_damaged_data_is_refused_or_playable(option):
    refused = 0
    for data in damaged(tomllib.loads(FILES[option])):
        try:
            game = new_game(**{option: data})
        except gb.InvalidData:
            refused += 1
            continue
        assert game.play(game.legal_actions()[0]).history
    assert refused > 50


def test_a_board_given_as_plain_data_may_number_its_fields():
    ends = {1: {"kind": "blue", "home": "gustav"}, 3: {"kind": "blue", "home": "grisefarmen"}}
    board = {"fields": ends | {2: {"kind": "red", "neighbours": [1, 3]}}}
    assert legal(new_game(board=board)) == {"place 2"}
    with pytest.raises(gb.InvalidData, match="collide"):
        new_game(board={"fields": board["fields"] | {"2": {"kind": "red"}}})


def test_the_callers_graph_is_neither_changed_nor_shared():
    graph = road("Old Town", (0, 1), 2)
    graph.nodes[2].update(kind="BLUE", notes=["mine"])
    original = deepcopy(graph)
    game = new_game(board=graph).play("place 0_1")
    assert nx.utils.graphs_equal(graph, original)
    graph.nodes[2]["notes"].clear()
    graph.add_edge("Old Town", 2)
    assert (game.graph().number_of_edges(), game.graph().nodes["2"]["notes"]) == (2, ["mine"])


def test_loops_and_parallel_edges_add_no_neighbours():
    graph = nx.MultiGraph(road("a", "b", "c"))
    graph.add_edges_from([("a", "a"), ("a", "b")])
    assert list(new_game(board=graph).graph().edges) == [("a", "b"), ("b", "c")]


def test_the_graph_of_one_game_is_a_board_for_another():
    game = gb.new_game(seed=1)
    assert nx.utils.graphs_equal(gb.new_game(seed=1, board=game.graph()).graph(), game.graph())


def ladder_with(field, **attributes):
    graph = ladder()
    graph.add_node(field, **attributes)
    return graph


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (nx.Graph(), "no fields"),
        (nx.path_graph(3), "`kind` in the field 0.*missing"),
        (nx.DiGraph(ladder()), "undirected"),
        (ladder_with("island", kind="red"), "nobody can reach island"),
        (ladder_with("farm", home=None), "no base for Grisefarmen"),
        (ladder_with("n1", home="gustav"), "more than one base for gustav: house, n1"),
        (ladder_with("n1", home="bob"), "`home` in the field n1"),
    ],
)
def test_a_graph_that_is_no_board_is_refused_with_the_cause(graph, cause):
    with pytest.raises(gb.InvalidData, match=cause):
        new_game(board=graph)


def test_the_files_on_the_data_page_make_a_game(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "data-files.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.S)
    paths = {option: write(tmp_path, option, text) for option, text in zip(FILES, examples, strict=True)}
    assert legal(new_game(**paths).play("place Møllen; end")) == {"buy event", "end"}
