"""Files, graphs and words as people really give them, and what they are told when these are wrong."""

import io
import re
import tomllib
import zipfile

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import grodby_nb as gb
from grodby_nb.cli import main
from grodby_nb.core import data_files
from grodby_nb.core.data_files import DATA, decode
from grodby_nb.core.text import Translator, catalogue
from grodby_nb.games.grodby.rules.encoding import GrodbyEncoding
from grodby_nb.games.grodby.rules.ruleset import Grodby
from tests.core.test_data_files import BOARD, FILES, write
from tests.helpers import damaged, game_at, ladder, legal, new_game, player

MAP = """\
[fields.a]
terrain = "hill"
edge = true
symbols = ["mine"]
neighbours = ["b"]

[fields.b]
terrain = "forest"
lost_tribe = true
"""
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def ours(folder):
    return tomllib.loads((DATA / folder / "grodby.toml").read_text("utf-8"))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["Å", "Møllen", "ÆØÅ", "Grødby €", "Åse’s “ø” – café"])
def test_a_short_danish_file_is_read_in_every_encoding(name, encoding):
    for text in (f'name = "{name}"\n', f"# {name}\nmarkers = 12\n[event]\nattack = 7\n[combat]\n1 = 9\n"):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_in_two_encodings_is_refused_with_the_line(tmp_path, encoding):
    path = write(tmp_path, "board", BOARD.encode(encoding) + "# æble\n".encode("cp1252"))
    with pytest.raises(gb.InvalidData, match=f"two encodings: line {len(BOARD.splitlines()) + 1} "):
        new_game(board=path)


@pytest.mark.parametrize("piece", ["‘", "“a", '"\\', "’a", "'''a'", "‘a’a", '\\"x” ', "a."])
def test_a_very_long_line_is_refused(piece):
    with pytest.raises(gb.InvalidData):
        data_files.mended("name = " + piece * 150_000 + "\n]", "long.toml")


def zipped(member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member, "<a/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("priser.xlsx", zipped("xl/workbook.xml"), "et regneark"),
        ("priser.toml", zipped("xl/workbook.xml"), "et regneark"),
        ("priser.csv", b"trin;pris\n1;2\n", "et regneark"),
        ("priser.docx", zipped("word/document.xml"), "et dokument"),
        ("priser.toml", b"%PDF-1.4\n\xe2\xe3", "et PDF"),
        ("spil.json", b'{"format": 1}', "JSON"),
        ("priser.toml", bytes(range(256)), "ikke en tekstfil"),
    ],
    ids=range(7),
)
def test_another_kind_of_file_is_named_for_what_it_is(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    assert f"{name} er {kind}" in str(gb.check_board(tmp_path / name, language="da"))


def from_pandas(**frame_options):
    rows = 'id,kind,home,name,at\n1,blue,gustav,Huset,\n2,red,,,"(1, 2)"\n3,blue,grisefarmen,,\n'
    graph = nx.from_pandas_edgelist(pd.DataFrame({"source": [1.0, 2.0], "target": [2.0, 3.0]}))
    nx.set_node_attributes(graph, pd.read_csv(io.StringIO(rows), index_col="id", **frame_options).T.to_dict())
    return graph


def through(write_graph, read_graph):
    file = io.BytesIO()
    write_graph(nx.relabel_nodes(from_pandas(keep_default_na=False), int), file)
    file.seek(0)
    return read_graph(file)


@pytest.mark.parametrize(
    "make",
    [
        from_pandas,
        lambda: from_pandas(dtype_backend="numpy_nullable"),
        lambda: nx.node_link_graph(nx.node_link_data(from_pandas())),
        lambda: through(nx.write_graphml, nx.read_graphml),
        lambda: through(nx.write_gml, nx.read_gml),
        lambda: through(nx.write_gexf, nx.read_gexf),
    ],
)
def test_a_graph_from_a_table_or_a_file_is_the_same_board(make):
    assert gb.check_board(make()).ok
    nodes = new_game(board=make()).graph().nodes
    found = {field: [nodes[field].get(key) for key in ("name", "home", "at")] for field in nodes}
    assert found == {
        "1": ["Huset", "gustav", None],
        "2": ["2", None, (1, 2)],
        "3": ["3", "grisefarmen", None],
    }


def test_a_map_may_come_from_a_table():
    graph = nx.path_graph(2)
    graph.nodes[0].update(terrain="hill", edge=np.True_, lost_tribe=np.nan, symbols="mine, magic")
    graph.nodes[1].update(terrain="forest", edge="False", lost_tribe=1.0, symbols=np.nan)
    assert gb.check_board(graph, "smallworld").ok
    nodes = gb.new_game("smallworld", board=graph).graph().nodes
    found = [[nodes[field].get(key) or None for key in ("edge", "lost_tribe", "symbols")] for field in nodes]
    assert found == [[True, None, ["mine", "magic"]], [None, True, None]]


def test_a_name_from_a_mac_has_whole_letters():
    graph = from_pandas()
    graph.nodes[2]["name"] = "A\u030aen"
    assert new_game(board=graph).graph().nodes["2"]["name"] == "Åen"


def test_the_defaults_of_a_graphml_file_count():
    graph = from_pandas()
    del graph.nodes[2]["kind"]
    graph.graph["node_default"] = {"kind": "green"}
    assert new_game(board=graph).graph().nodes["2"]["kind"] == "green"


@pytest.mark.parametrize("two", [2.0, "2", "2.0", np.int64(2), np.float32(2)])
@pytest.mark.parametrize("yes", [np.True_, 1, 1.0, "True", "1"])
def test_numbers_and_flags_may_come_from_a_table(two, yes):
    config = Grodby(
        ["gustav", "grisefarmen"], {"cards": ours("cards") | {"markers": two}, "teams": yes}
    ).config
    assert (repr(config.markers), repr(config.teams)) == ("2", "True")


def test_an_owners_strengths_are_played_saved_and_encoded(tmp_path):
    cards = {"markers": 3, "event": {"attack": 5}, "combat": {10: 2, 4: 3}}
    game = game_at("trade", cards=cards, gustav={"fields": ["house", "n1", "s1"]}).play(
        "buy combat = 10; end"
    )
    assert legal(game) >= {"raise A house 10"}
    game.play("raise A house 10").save(tmp_path / "game.json")
    position = gb.load(tmp_path / "game.json").position()
    assert position["players"]["gustav"]["armies"]["A"]["cards"] == [10]
    assert position["piles"]["combat"]["left"] == {"4": 3, "10": 1}
    actions = GrodbyEncoding(Grodby(["gustav", "grisefarmen"], {"cards": cards})).actions()
    assert {action.args[1] for action in actions if action.verb == "reveal"} == {"4", "10"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("event Halv pris", "event half_price"),
        ("event UDEN ANGREB", "event truce"),
        ("attack Hær A n1", "attack A n1"),
        ("attack 1 n1", "attack A n1"),
        ("end; buy Eventkort blå+rød = Dobbelt pris", "buy event = double_price"),
        ("end; buy combat card rødt+grønt = 2", "buy combat = 2"),
        ("correct gustav.hand -= [Halv pris]", "correct players.gustav.hand -= [half_price]"),
        ("correct gustav.hand += [Angreb]", "correct players.gustav.hand += [attack]"),
    ],
)
def test_names_on_the_screen_may_be_typed(typed, meant):
    gustav = {"hand": ["half_price", "truce", "attack"], "armies": {"A": {"at": "house", "cards": [1]}}}
    game = game_at("attack", gustav=gustav | {"fields": ["house", "s1", "n1"]})
    assert str(game.play(typed).history[-1]) == meant


def test_small_worlds_names_may_be_typed():
    races = ["Kæmper", "Elvere", "Orker", "Trolde", "Dværge", "Havfolk"]
    powers = ["Flyvende", "Rige", "Seje", "Ridende", "Rasende", "Fredelige"]
    game = gb.new_game("smallworld", seed=1, races=races, powers=powers)
    assert str(game.play("pick 1 = Troldmænd+Søfarende").history[-1]) == "pick 1 = wizards+seafaring"


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"cards": ours("cards") | {"markers": 10**7}}, "from 1 to 1000000,"),
        ({"cards": ours("cards") | {"combat": dict.fromkeys(range(1, 30), 1)}}, "20 different strengths"),
        ({"prices": ours("prices") | {"human": dict.fromkeys(range(101))}}, "limit is 100 "),
        ({"board": nx.path_graph(10_001)}, "10,000 fields"),
        ({"position": {"spent": {"attack": 10**6}}}, "from 0 to 10000,"),
        ({"position": {"phase": "trade", "points": {"red": 10**6}}}, "from 0 to 1000,"),
        ({"position": {"players": {"gustav": {"markers": 10**7}}}}, "from 0 to 1000000,"),
        ({"position": {"players": {"gustav": {"hand": ["attack"] * 10**5}}}}, "10,000 cards"),
    ],
)
def test_what_would_freeze_the_table_is_refused_with_the_limit(options, limit):
    with pytest.raises(gb.InvalidData, match=limit):
        gb.new_game(**options)


def changed(folder, *path, to):
    part = data = ours(folder)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = to
    return data


@pytest.mark.parametrize(
    ("data", "together", "errors", "warnings"),
    [
        (changed("cards", "event", "attack", to=0), {}, {"no_attack"}, set()),
        (changed("cards", "event", "truce", to=5000), {}, set(), {"few_attacks"}),
        (changed("cards", "markers", to=1), {}, set(), {"no_first_army"}),
        (changed("prices", "human", "3", "combat", to={"green": 9}), {}, {"too_dear"}, set()),
        (changed("prices", "alien", "event", to=2), {}, {"never_buys"}, set()),
        (changed("prices", "alien", "combat", to=3), {}, {"never_buys"}, set()),
        (changed("prices", "alien", "combat", to=2), {}, set(), {"needs_half_price"}),
        (
            changed("prices", "alien", "combat", to=2),
            {"cards": changed("cards", "event", "half_price", to=0)},
            {"never_buys"},
            set(),
        ),
        (
            changed("prices", "human", to={1: {"event": {"red": 12}, "combat": {"blue": 1}}}),
            {},
            {"never_buys"},
            set(),
        ),
    ],
)
def test_the_checker_names_what_keeps_a_game_from_ending(data, together, errors, warnings):
    report = gb.check_board(data, **together)
    assert ({each.code for each in report.errors}, {each.code for each in report.warnings}) == (
        errors,
        warnings,
    )


def test_the_command_judges_prices_on_the_board_that_it_is_given(tmp_path, capsys):
    prices = write(tmp_path, "prices", FILES["prices"].replace("combat = 2", "combat = 1"))
    assert main(["check", str(prices)]) == 0
    assert (
        main(["check", str(prices), "--board", str(write(tmp_path, "board", BOARD)), "--language", "da"]) == 1
    )
    said = capsys.readouterr()
    assert "På pristrin 2 koster et kampkort op til 1 grønt, men hele brættet giver kun 0 grønne" in said.out
    assert said.err.endswith("har 1 fejl.\n")


@pytest.mark.parametrize(
    ("options", "is_ours"),
    [
        ({}, [True, True, True]),
        ({"board": "langholm", "cards": changed("cards", "markers", to=3)}, [True, True, True]),
        ({"board": ladder(), "prices": changed("prices", "alien", "combat", to=2)}, [False, False, True]),
        ({"cards": changed("cards", "combat", to={4: 3})}, [True, True, False]),
    ],
)
def test_chosen_data_is_carried_through_a_record_to_a_new_game(options, is_ours):
    seats = ["gustav", "grisefarmen"]
    old = Grodby.from_record(seats, Grodby(seats, options).options(), Grodby.revision)
    assert old.chosen_data().keys() == options.keys()
    seats = seats[::-1] if "board" in options else ["stella", "syrefabrikken", "gustav"]
    for new in (Grodby(seats, old.chosen_data()), Grodby.from_record(seats, old.options(), old.revision)):
        assert new.options() == old.options()
        assert list(new.config.is_ours.values()) == is_ours


def words_in(text):
    """Keys in backticks, what is quoted from the file, and the facts of a template are no one's language."""
    return set(re.findall(r"[^\W\d]+", re.sub(r"`[^`]*`|'[^']*'|\{[^}]*\}", " ", text).lower()))


ENGLISH = {
    "the",
    "must",
    "be",
    "but",
    "found",
    "is",
    "of",
    "a",
    "an",
    "and",
    "or",
    "with",
    "not",
    "has",
    "it",
    "in",
}
PYTHON = re.compile(r"\b(None|True|False|dict|datetime|Error|Message)\b|<class")


def assert_danish(texts):
    assert len(texts) > 10
    for text in texts:
        # A lone letter may be an army or a field.
        assert not words_in(text) & ENGLISH - {"a"}, text
        assert not PYTHON.search(text), text


@pytest.mark.parametrize(
    ("text", "ruleset", "option"),
    [*((text, "grodby", option) for option, text in FILES.items()), (MAP, "smallworld", "board")],
    ids=[*FILES, "map"],
)
def test_a_bad_file_is_explained_in_danish_alone(tmp_path, text, ruleset, option):
    lines = text.splitlines()
    typed = [
        [*lines[:n], slip, *lines[n + 1 :]] for n, line in enumerate(lines) for slip in (line[:-1], line * 2)
    ]
    files = (write(tmp_path, option, "\n".join(each)) for each in typed)
    said = set()
    for sources in (files, damaged(tomllib.loads(text))):
        for source in sources:
            said.update(map(str, gb.check_board(source, ruleset, "da").findings))
            try:
                gb.new_game(ruleset, **{option: source})
            except gb.InvalidData as error:
                said.add(Translator("da")(error))
    assert_danish({text.replace(str(tmp_path), "") for text in said})


def test_a_bad_position_is_explained_in_danish_alone():
    gustav = {"hand": ["attack"], "armies": {"A": {"at": "house", "cards": [1]}}}
    said = set()
    for position in damaged(game_at("trade", gustav=gustav).position()):
        try:
            new_game(position=position)
        except gb.InvalidData as error:
            said.add(Translator("da")(error))
    assert_danish(said)


def test_a_bad_correction_is_explained_in_danish_alone():
    game = game_at("attack")
    assert player(game, "gustav")["hand"] == []
    said = game.why_not("correct gustav.price_step = 77", language="da").text
    assert "skal være et helt tal fra 1 til 3" in said
    assert not words_in(said) & ENGLISH


def test_every_shown_name_that_may_be_typed_exists():
    topics = tomllib.loads((DATA / "text" / "typed_names.toml").read_text("utf-8"))["topics"]
    assert set(topics) <= {key.rpartition(".")[0] for key in catalogue("da")}
