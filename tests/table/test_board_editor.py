import io
import tomllib
from base64 import b64decode
from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest
from ipywidgets.widgets.widget import _instances as widgets
from PIL import Image

import grodby_nb as gb
from grodby_nb.core.board import Board
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.shapes import Label
from grodby_nb.files.autosave import default_folder
from tests.drawing_checks import body_of
from tests.table.visitor import Visitor

PHOTO, FILE = 0, 1


class Drawer(Visitor):
    def __init__(self, *args, **options):
        super().__init__(gb.BoardEditor, *args, **options)

    def mouse(self, kind, x, y):
        return self.on_board(kind, x / 1200, y / 860)

    def tap(self, *points):
        for point in points:
            self.mouse("press", *point).mouse("release", *point)
        assert not self.has_error, self.text
        return self

    def tap_twice(self, x, y):
        """Both taps leave the page before the first is answered."""
        (board,) = self.page.cssselect("[data-canvas]")
        for kind in ("press", "release") * 2:
            event = {"kind": kind, "x": x / 1200, "y": y / 860, "version": board.get("data-version")}
            self.send(board.get("data-to"), event)
        return self

    def two_fields(self):
        self.tap((100, 100), (300, 100), (300, 300), (100, 300), (103, 98))
        return self.tap((306, 95), (500, 100), (500, 200), (305, 200), (300, 100))

    @property
    def fields(self):
        return self.table.board["fields"]

    @property
    def names(self):
        return [field["name"] for field in self.fields.values()]

    @property
    def photo(self):
        (image,) = self.page.cssselect(".gb-photo img")
        return Image.open(io.BytesIO(b64decode(image.get("src").partition(",")[2])))


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_board_is_drawn_saved_and_played_on():
    user = Drawer().two_fields()
    assert user.fields["f2"]["shape"] == ((300, 100), (500, 100), (500, 200), (300, 200))
    assert "Gustav has no base" in user.choose("Base of", "Grisefarmen").text
    assert "Mend the red" in user.press("Try it").text
    with pytest.raises(gb.InvalidData, match="Gustav has no base"):
        user.table.new_game()
    user.press("Choose").tap((200, 200)).choose("Base of", "Gustav").fill("Name", 'Åse\'s "<hus>"')
    assert "no base" not in user.press("Save").text
    graph = gb.new_game(board="my_board.toml").graph()
    assert list(graph.edges) == [("f1", "f2")]
    assert graph.nodes["f1"]["name"] == 'Åse\'s "<hus>"'
    assert "Save" in user.press("Try it", "Back to the drawing").buttons
    assert not user.has_error


def test_a_map_is_drawn_in_danish():
    user = Drawer(ruleset="smallworld").two_fields()
    user.table.language = "da"
    assert "Intet folk kan komme ind" in user.text
    user.choose("Landskab", "skov")
    for tick in ("ved kanten", "mine", "magi"):
        user.fill(tick, True)
    assert "Der er ingen fejl" in user.press("Gem").text
    assert gb.new_game("smallworld", board="mit_braet.toml").graph().nodes["f2"]["symbols"] == [
        "mine",
        "magic",
    ]
    game = user.table.new_game(seed=1)
    game.play(game.legal_actions()[0])
    assert "conquer f2" in map(str, game.legal_actions())
    assert "ikke gemmes: " in user.fill("Fil", "ingen/mappe").press("Gem").text
    assert "kunne ikke åbnes" in user.upload("b.toml", b"name = Torvet", FILE).text
    assert not {"the", "is", "not", "Invalid"} & set(user.text.split())


def test_corners_neighbours_and_fields_are_changed_and_undone():
    user = Drawer().two_fields()
    before = user.fields
    user.fill("Name", "M").fill("Name", "Mosen")
    user.press("Move").tap((302, 201), (350, 220))
    user.mouse("press", 300, 100).mouse("release", 280, 60)
    assert all({(350, 220), (280, 60)} <= set(field["shape"]) for field in user.fields.values())
    user.press("Neighbours").tap((200, 200), (450, 150))
    assert "Nobody can reach Mosen" in user.text
    user.press("Choose").tap((450, 150)).press("Delete")
    assert list(user.fields) == ["f1"]
    assert user.press(*["Undo"] * 5).fields == before
    user.press("Draw", "Zoom").tap((0, 0), (0, 0), (100, 0), (100, 100), (0, 100)).press("Undo", "Finish")
    assert user.fields["f3"]["shape"] == ((0, 0), (40, 0), (40, 40))


def test_a_late_name_goes_to_the_field_that_it_was_typed_for():
    user = Drawer().two_fields().press("Choose")
    box = user.page.cssselect("input[aria-label=Name]")[0].get("data-to")
    assert user.tap((200, 200)).send(box, "Møllen").names == ["Field 1", "Møllen"]
    assert user.press("Begin again").two_fields().send(box, "Mosen").names == ["Field 1", "Field 2"]


def test_a_double_tap_on_the_drawing_does_one_thing():
    user = Drawer()
    for corner in ((100, 100), (300, 100), (300, 300), (100, 100)):
        user.tap_twice(*corner)
    assert user.press("Undo").fields == {}
    user.two_fields().press("Move").tap_twice(500, 100).tap_twice(550, 120).tap((700, 700))
    assert user.fields["f2"]["shape"][1] == (550, 120)
    user.press("Neighbours").tap_twice(200, 200).tap_twice(450, 150)
    assert user.fields["f1"]["neighbours"] == []


def test_a_fingers_second_tap_beside_its_first_makes_no_corner():
    user = Drawer().tap((100, 100), (300, 100), (312, 100), (300, 300), (100, 100))
    assert len(user.fields["f1"]["shape"]) == 3


def test_a_new_editor_goes_on_with_the_drawing_and_its_photo():
    photo, out = Image.new("RGB", (400, 200), "blue"), io.BytesIO()
    photo.paste("red", (0, 0, 200, 200))
    photo.save(out, "PNG")
    first = Drawer().upload("board.png", out.getvalue(), PHOTO).press("Turn")
    assert "cut.png is not a picture" in first.upload("cut.png", out.getvalue()[:99], PHOTO).text
    first.tap((10, 10), (60, 10), (60, 60), (10, 10), (500, 500), (600, 500)).fill("File", "ours").press(
        "Save"
    )
    second = Drawer()
    assert second.fields == first.fields
    assert second.photo.getpixel((500, 100))[0] > 200 > second.photo.getpixel((500, 760))[0]
    assert "Saved as ours.toml" in second.tap((600, 600)).press("Finish", "Save").text
    assert Drawer("ours.toml").photo.size == (1200, 860)
    assert Drawer(ruleset="smallworld").fields == {}
    assert Drawer("holmen").names[0] == "Gustavs hus"


def test_no_editor_and_no_other_board_overwrites_a_drawing():
    first = Drawer().two_fields()
    second = Drawer().tap((200, 200)).press("Delete")
    first.fill("Board", "First").upload("b.toml", b'[fields.a]\nkind = "red"', FILE).press("Begin again")
    third = Drawer()
    assert third.fields == {}
    found = [
        Drawer().choose("Earlier", option).names
        for option in third.options("Earlier")[1:]
        if "First" in option
    ]
    assert found == [["Field 1", "Field 2"]]
    assert len(third.options("Earlier")) == 1 + 3
    assert second.names == ["Field 2"]


def test_a_drawing_that_cannot_be_kept_is_said_so_and_not_dropped_unasked():
    default_folder().mkdir(exist_ok=True)
    (default_folder() / "drawings").write_text("in the way")
    user = Drawer().tap((700, 700))
    assert "cannot be kept" in user.text
    assert len(user.press("Undo").two_fields().press("Begin again").fields) == 2
    assert user.press("Go on anyway").fields == {}
    (default_folder() / "drawings").unlink()
    assert "cannot be kept" not in user.press("Undo").text


def test_another_file_is_replaced_only_when_asked():
    path = Path("my_board.toml")
    path.write_text("precious")
    user = Drawer().two_fields().press("Save")
    assert path.read_text() == "precious"
    assert "Replace it" in user.text_of(".gb-drawing-side")
    user.press("Replace it", "Download", "Delete", "Save", "Download")
    assert list(tomllib.loads(path.read_text())["fields"]) == ["f1"]
    assert user.downloads[0] != user.downloads[1] == (path.name, path.read_bytes())
    path.write_text("edited elsewhere")
    assert "already a file" in user.press("Save").text


@pytest.mark.parametrize(("board", "ruleset"), [("holmen", "grodby"), ("smallworld_2", "smallworld")])
def test_a_graph_is_saved_as_it_was(board, ruleset):
    old = gb.new_game(ruleset, board=board).graph()
    Drawer(old, ruleset).fill("File", "copy").press("Save")
    new = gb.new_game(ruleset, board="copy.toml").graph()
    assert new.graph == old.graph
    assert dict(new.nodes) == dict(old.nodes)
    assert set(map(frozenset, new.edges)) == set(map(frozenset, old.edges))


def test_a_typed_file_with_mistakes_keeps_its_comments_and_can_be_mended():
    typed = '# Målt\n[fields.å]\nkind = “rde”\nneighbors = ["b"]\n[fields.b]\nkind = "red"\nnote = 1'
    user = Drawer().upload("b.toml", typed.encode("utf-16"), FILE)
    assert "Did you mean 'red'?" in user.text
    assert user.fields["b"] == {"name": "b", "kind": "red", "neighbours": ["å"]}
    assert "not a board" in user.upload("prices.toml", b"[alien]\nevent = 1", FILE).text
    user = Drawer().press("Download", "Take what", "Download")
    kept, mended = (content.decode() for _, content in user.downloads)
    assert all(part in kept for part in ("# Målt", "rde", "note = 1"))
    assert ("# Målt" in mended, "rde" in mended, "note" in mended) == (True, False, False)


def test_a_game_that_is_left_for_the_drawing_can_be_resumed():
    user = Drawer("holmen").press("Try it", "Place my markers for me", "Back to the drawing")
    assert "Place my markers for me" not in user.press("Try it", "Resume").buttons
    assert not any(label.startswith("Resume") for label in Visitor(gb.Table).buttons)


def test_a_drawing_is_tried_with_the_house_rules_of_the_start_screen():
    assert "House rules" in Drawer("holmen").press("Try it", "Rules").text


def test_the_pieces_fit_into_long_thin_fields():
    grid = nx.grid_2d_graph(4, 3)
    for (x, y), field in grid.nodes(data=True):
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        field["shape"] = [(240 * across, 53 * down) for across, down in corners]
    layout = layout_of(Board(grid))
    assert all(layout.field_at(layout.near(field, 0, 38)) == field for field in layout.centres)


def test_a_file_over_the_limit_of_fields_is_refused():
    Path("huge.toml").write_text("".join(f'[fields.f{n}]\nkind = "red"\n' for n in range(10_001)))
    with pytest.raises(gb.InvalidData, match="10,000"):
        gb.BoardEditor("huge.toml")


def test_closing_leaves_no_widgets():
    before = set(widgets)
    Drawer("holmen").press("Try it").table.close()
    with pytest.raises(gb.InvalidData):
        gb.BoardEditor("no such board")
    assert set(widgets) <= before


def test_the_names_of_our_board_keep_clear_of_each_other_and_of_the_edge():
    scene = Drawer("grodby").scene
    names = [body_of(shape) for shape in scene.top if isinstance(shape, Label) and shape.bold]
    assert len(names) == len(gb.new_game().match.rules.board.fields)
    assert not any(one.intersects(other) for one, other in combinations(names, 2))
    assert all(name.bounds[0] > 0 and name.bounds[2] < scene.size[0] for name in names)


def test_drawings_that_differ_only_in_name_are_both_kept_and_an_empty_one_cannot_be_tried():
    drawer, raw = Drawer(), b'[fields.a]\nkind = "red"'
    assert not any(label.startswith("Try it") for label in drawer.buttons)
    drawer.upload("a.toml", raw, FILE).fill("Board", "Mine").press("Begin again")
    drawer.upload("a.toml", raw, FILE).press("Begin again")
    assert len(drawer.options("Earlier")) == 1 + 2


TWO_FIELDS = """[fields.a]
kind = "blue"
home = "gustav"
neighbours = ["b"]
[fields.b]
kind = "red"
home = "grisefarmen"
"""


def test_a_key_that_is_only_somewhat_like_one_of_ours_is_kept_and_named():
    Path("own.toml").write_text(f'{TWO_FIELDS}naboer = ["a"]\n')
    user = Drawer("own.toml")
    assert "naboer" in user.text
    saved = tomllib.loads(user.press("Download").downloads[-1][1].decode())["fields"]["b"]
    assert (saved["naboer"], saved.get("name", "b")) == (["a"], "b")


def test_the_editor_tells_of_all_that_a_game_would_refuse():
    Path("own.toml").write_text(f'{TWO_FIELDS}name = "{"x" * 600}"\n')
    assert "limit is 500 letters" in Drawer("own.toml").text


def test_two_nodes_that_would_be_one_field_are_refused():
    graph = nx.path_graph(["Old Town", "x", "old-town"])
    assert "'old-town'" in str(gb.check_board(graph))
    with pytest.raises(gb.InvalidData, match="'old-town'"):
        gb.BoardEditor(graph)
