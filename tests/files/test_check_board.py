import networkx as nx
import pytest

import grodby_nb as gb
from grodby_nb.cli import main
from grodby_nb.core.data_files import DATA

KINDS = ["blue", "red", "red", "red", "red", "green", "green", "blue"]


def street():
    """Eight squares in a row, with a base at each end."""
    fields = {
        f"f{n}": {
            "kind": kind,
            "shape": [(n * 100, 0), (n * 100 + 100, 0), (n * 100 + 100, 100), (n * 100, 100)],
            "neighbours": [f"f{other}" for other in (n - 1, n + 1) if 0 <= other < len(KINDS)],
        }
        for n, kind in enumerate(KINDS)
    }
    fields["f0"]["home"], fields["f7"]["home"] = "gustav", "grisefarmen"
    return {"fields": fields}


def found(report):
    return [(each.level, each.code, *each.fields) for each in report.findings]


@pytest.mark.parametrize(
    ("folder", "ruleset"),
    [("boards", "grodby"), ("prices", "grodby"), ("cards", "grodby"), ("maps", "smallworld")],
)
def test_the_shipped_files_are_clean(folder, ruleset):
    assert {str(gb.check_board(path, ruleset)) for path in (DATA / folder).glob("*.toml")} == {
        "No mistakes found."
    }


@pytest.mark.parametrize(
    ("field", "change", "expected"),
    [
        ("f0", {}, []),
        ("f0", {"home": ""}, [("error", "no_base")]),
        ("f3", {"home": "gustav"}, [("error", "two_bases", "f0", "f3")]),
        ("f5", {"kind": "blue"}, [("warning", "no_first_army", "f0")]),
        ("f0", {"shape": "0,0 130,0 130,100 0,100"}, [("warning", "overlap", "f0", "f1")]),
        ("f0", {"shape": "0,0 100.5,0 99.5,100 0,100"}, []),
        ("f0", {"at": "", "picture": " "}, []),
        ("f0", {"shape": "0,0 100,100 100,0 0,90"}, [("warning", "crosses_itself", "f0")]),
        ("f0", {"shape": "0,0 100,0 0,100"}, [("warning", "no_border", "f0", "f1")]),
        (
            "f0",
            {"shape": "0,0 100,0 100,100 300,100 300,150 0,150"},
            [("warning", "unlisted_border", "f0", "f2")],
        ),
        ("f0", {"shape": "0,0 1"}, [("error", "bad_value", "f0"), ("warning", "no_shape", "f0")]),
        ("f0", {"neighbours": []}, [("warning", "one_way", "f1", "f0")]),
        ("f0", {"picture": "curch"}, [("warning", "unknown_value", "f0")]),
        ("f0", {"at": [500, 0]}, [("warning", "at_outside", "f0")]),
    ],
)
def test_one_slip_is_one_finding_and_only_errors_stop_a_game(field, change, expected):
    board = street()
    board["fields"][field] |= change
    report = gb.check_board(board)
    assert found(report) == expected
    if report.ok:
        assert gb.new_game(board=board).legal_actions()
    else:
        with pytest.raises(gb.InvalidData):
            gb.new_game(board=board)


def test_every_mistake_is_named_with_the_nearest_word():
    board = street()
    board["fields"]["f1"]["neighbors"] = board["fields"]["f1"].pop("neighbours")
    board["fields"]["f2"]["kind"] = "gren"
    board["fields"]["far"] = {"kind": "red", "shape": "0,300 100,300 0,400"}
    key, kind, apart = map(str, gb.check_board(board).errors)
    assert "Did you mean 'neighbours'?" in key
    assert "Did you mean 'green'?" in kind
    assert "Nobody can reach far" in apart
    assert "Mente du 'green'?" in str(gb.check_board(board, language="da"))


def test_a_map_needs_a_way_in():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: "lake", 1: "hill", 2: "forest"}, "terrain")
    graph.nodes[0]["edge"] = True
    assert found(gb.check_board(graph, "smallworld")) == [("error", "no_entry")]
    graph.nodes[0]["terrain"] = "sea"
    assert found(gb.check_board(graph, "smallworld")) == []


def test_the_command_names_each_fault_of_a_price_file(tmp_path, capsys):
    path = tmp_path / "prices.toml"
    path.write_text("[alien]\nevent = 0\ncombat = 1\n[human]\n2 = {event = {bleu = 1}, combat = {red = 1}}")
    assert main(["check", str(path)]) == 1
    alien, step, colour = capsys.readouterr().out.splitlines()
    assert "event price" in alien
    assert "step 1 is missing" in step
    assert "Did you mean 'blue'?" in colour
    assert main(["check", "smallworld_2", "--ruleset", "smallworld"]) == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_map_from_a_word_processor_loads(tmp_path, encoding):
    path = tmp_path / "map.toml"
    text = (
        "```toml\r\n# Åse’s “map”\r\n"
        "[Fields.møllen]\r\nName = “Åse’s mølle”\r\nTerrain = ‘Hill’ \r\nedge = True\r\n"
        '[fields.skov]\r\nname = "The “Old” Wood"\r\nterrain = „forest“\r\nneighbours = [”Møllen”]\r\n```'
    )
    path.write_bytes(text.encode(encoding))
    graph = gb.new_game("smallworld", board=path).graph()
    assert dict(graph.nodes(data="name")) == {"møllen": "Åse’s mølle", "skov": "The “Old” Wood"}
    assert graph.nodes["møllen"]["edge"] is True


def test_an_id_may_hold_a_letter_and_its_ring_apart(tmp_path):
    path = tmp_path / "map.toml"
    path.write_text(
        '[fields.a\u030aen]\nterrain = "hill"\nedge = true\n'
        '[fields.skov]\nterrain = "forest"\nneighbours = ["a\u030aen"]\n',
        encoding="utf-8",
    )
    assert list(gb.new_game("smallworld", board=path).graph()["skov"]) == ["åen"]


def test_a_line_that_is_not_toml_is_shown(tmp_path):
    (tmp_path / "board.toml").write_text("[fields.a]\nkind = blue\n")
    (finding,) = gb.check_board(tmp_path / "board.toml").errors
    assert "'kind = blue'. Text needs quotes" in finding.text
