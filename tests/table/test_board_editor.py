import io
import tomllib
from datetime import datetime

import ipycanvas
import ipywidgets
import pytest
from PIL import Image

import grodby_nb as gb
from tests.table.visitor import Visitor


class Drawer(Visitor):
    def mouse(self, event, x, y):
        return self.send(event, x=x, y=y)

    def tap(self, *points):
        for point in points:
            self.mouse("mouse_down", *point).mouse("mouse_up", *point)
        assert not self.has_error, self.text
        return self

    def box(self, kind, description):
        return next(box for box in self.shown(kind) if box.description == description)

    def upload(self, label, name, content):
        file = {"name": name, "content": memoryview(content), "type": "", "size": len(content)}
        file["last_modified"] = datetime.now()
        self.box(ipywidgets.FileUpload, label).value = (file,)
        assert not self.has_error, self.text

    def two_fields(self):
        self.tap((100, 100), (300, 100), (300, 300), (100, 300), (103, 98))
        return self.tap((306, 95), (500, 100), (500, 200), (305, 200)).press("Finish")

    @property
    def fields(self):
        return self.table.board["fields"]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_board_is_drawn_saved_and_played_on():
    user = Drawer(gb.BoardEditor()).two_fields()
    assert user.fields["f2"]["shape"] == ((300, 100), (500, 100), (500, 200), (300, 200))
    user.picker("Base of").value = "grisefarmen"
    assert "Gustav has no base" in user.text
    assert "Mend the red" in user.press("Try it").text
    user.press("Choose").tap((200, 200))
    user.picker("Base of").value = "gustav"
    user.box(ipywidgets.Text, "Name").value = 'Åse\'s "<hus>"'
    assert "no base" not in user.text
    user.press("Save")
    graph = gb.new_game(board="my_board.toml").graph()
    assert list(graph.edges) == [("f1", "f2")]
    assert graph.nodes["f1"]["name"] == 'Åse\'s "<hus>"'
    user.press("Try it")
    (table,) = user.shown(gb.Table)
    assert set(table.game.graph()) == {"f1", "f2"}
    assert user.press("Back to the drawing").shown(ipycanvas.Canvas)
    assert not user.has_error
    user.table.close()


def test_a_map_is_drawn_in_danish():
    user = Drawer(gb.BoardEditor(ruleset="smallworld")).two_fields()
    user.table.language = "da"
    assert "Intet folk kan komme ind" in user.text
    user.picker("Landskab").value = "forest"
    for tick in ("ved kanten", "mine", "magi"):
        user.box(ipywidgets.Checkbox, tick).value = True
    assert "Der er ingen fejl" in user.press("Gem").text
    game = gb.new_game("smallworld", board="mit_braet.toml", seed=1)
    assert game.graph().nodes["f2"]["symbols"] == ["mine", "magic"]
    game.play(game.legal_actions()[0])
    assert "conquer f2" in map(str, game.legal_actions())


def test_corners_neighbours_and_fields_are_changed_and_undone():
    user = Drawer(gb.BoardEditor()).two_fields()
    before = user.fields
    user.press("Move").tap((302, 201), (350, 220))
    user.mouse("mouse_down", 300, 100).mouse("mouse_up", 280, 60)
    assert all({(350, 220), (280, 60)} <= set(field["shape"]) for field in user.fields.values())
    user.press("Neighbours").tap((200, 200), (450, 150))
    assert "Nobody can reach Field 2" in user.text
    user.press("Choose").tap((450, 150)).press("Delete")
    assert list(user.fields) == ["f1"]
    assert user.press(*["Undo"] * 4).fields == before
    user.press("Draw", "Zoom").tap((0, 0), (0, 0), (100, 0), (100, 100)).press("Finish")
    assert user.fields["f3"]["shape"] == ((0, 0), (40, 0), (40, 40))


def test_another_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "my_board.toml"
    path.write_text("precious")
    user = Drawer(gb.BoardEditor()).two_fields().press("Save")
    assert path.read_text() == "precious"
    user.press("Replace it", "Delete", "Save")
    assert list(tomllib.loads(path.read_text())["fields"]) == ["f1"]
    path.write_text("edited elsewhere")
    assert "already a file" in user.press("Save").text


@pytest.mark.parametrize(("board", "ruleset"), [("holmen", "grodby"), ("smallworld_2", "smallworld")])
def test_an_opened_board_is_saved_as_it_was(board, ruleset):
    user = Drawer(gb.BoardEditor(board, ruleset))
    user.box(ipywidgets.Text, "File").value = "copy"
    user.press("Save")
    old, new = (gb.new_game(ruleset, board=source).graph() for source in (board, "copy.toml"))
    assert new.graph == old.graph
    assert dict(new.nodes) == dict(old.nodes)
    assert set(map(frozenset, new.edges)) == set(map(frozenset, old.edges))


def test_a_file_with_mistakes_and_no_shapes_can_be_mended():
    user = Drawer(gb.BoardEditor())
    user.upload("Open", "b.toml", b'[fields.a]\nkind = "rde"\nneighbours = ["b"]\n[fields.b]\nkind = "red"')
    assert "Did you mean 'red'?" in user.text
    assert user.fields["b"] == {"name": "b", "kind": "red", "neighbours": ["a"]}
    user.upload("Open", "prices.toml", b"[alien]\nevent = 1")
    assert "not a board" in user.text
    assert list(user.fields) == ["a", "b"]


def test_a_photo_is_set_upright_and_a_bad_one_is_explained():
    photo, exif, out = Image.new("RGB", (400, 200), "blue"), Image.Exif(), io.BytesIO()
    photo.paste("red", (0, 0, 200, 200))
    exif[274] = 6
    photo.save(out, "JPEG", exif=exif)
    user = Drawer(gb.BoardEditor())
    user.upload("Photo", "board.jpg", out.getvalue())
    user.upload("Photo", "cut.jpg", out.getvalue()[:700])
    assert "cut.jpg is not a picture" in user.text
    shown = Image.open(io.BytesIO(user.shown(ipywidgets.Image)[0].value))
    assert shown.getpixel((500, 100))[0] > 200 > shown.getpixel((500, 760))[0]
