import ast
import base64
import csv
import html
import io
import json
import re
import subprocess
import sys
import zlib
from random import Random
from xml.etree import ElementTree

import mistune
import nbformat
import pytest
from PIL import Image

import grodby_nb as gb
from grodby_nb import cli
from grodby_nb.draw.painters.raster import Painter
from grodby_nb.draw.shapes import Circle, Label, Line, Polygon, Scene
from grodby_nb.files import exports
from grodby_nb.files.exports import film, notebook
from grodby_nb.files.exports.web_page import Fragments
from grodby_nb.files.records import record_text
from tests.helpers import ladder, new_game, play_on, unpacked

NASTY_NAME = "=1+1</script><b>$x$ *a* Åse'\"{0}"
NASTY_FIELD = "@<i>[x](y)`z`\\(q\\)"
NASTY_COMMENT = "-2+3;=4 </script><!--\n# <img src=x> $$a$$ www.example.org\n1. '''\"\"\"\\\n%%bash\x1b\ud800"


@pytest.fixture(autouse=True)
def few_pictures(monkeypatch):
    monkeypatch.setattr(film, "MOST_FRAMES", 6)
    monkeypatch.setattr(notebook, "MOST_PICTURES", 3)


def made(game, suffix, view=None, language="en"):
    return unpacked(exports.render(game.match, suffix, view, language))


def played(game, count, seed=1):
    list(play_on(game, Random(seed), count))
    return game


def branch(game, depth=None):
    """Plays an action that is not yet recorded, at the first chance from here or from `depth`."""
    if depth is not None:
        game.goto(depth)
    while True:
        known = [action[:2] for action in game.variations]
        if known and (others := [action for action in game.legal_actions() if action[:2] not in known]):
            return game.play(others[0])
        game.play(game.variations[0])


def studied(**options):
    """A game with notes, a variation, and a variation of that."""
    game = played(new_game(**options).annotate("Before it all"), 40)
    game.goto(12).annotate("The turning point", "!?", [("n1", "s2")], ["s3"])
    first = branch(game, 15).here
    played(game, 12).annotate("In the variation", "??")
    branch(game.goto(first)).annotate("Deeper still")
    return game.goto(12)


def nasty():
    board = ladder()
    board.nodes["n1"]["name"] = NASTY_FIELD
    game = played(new_game(board=board, names={"gustav": NASTY_NAME}), 12)
    return game.annotate(NASTY_COMMENT, highlights=["n1"])


def cells(game, kind):
    read = nbformat.reads(made(game, ".ipynb").decode(), as_version=4)
    nbformat.validate(read)
    return [cell for cell in read.cells if cell.cell_type == kind]


def run(code_cells):
    namespace = {}
    for cell in code_cells:
        exec(cell.source, namespace)
    return namespace["game"]


def rows(game, **options):
    return list(csv.DictReader(io.StringIO(made(game, ".csv", **options).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("suffix", exports.FORMATS)
def test_export_writes_a_file_and_leaves_the_game_as_it_was(suffix, tmp_path):
    game = studied()
    here, before = game.here, record_text(game.match)
    game.export(tmp_path / f"game{suffix.upper()}", language="da")
    [file] = tmp_path.iterdir()
    assert file.stat().st_size > 500
    assert (game.here, record_text(game.match)) == (here, before)


@pytest.mark.parametrize("suffix", exports.FORMATS)
def test_game_with_no_actions_is_exported_in_each_language(suffix):
    assert made(new_game(), suffix) != made(new_game(), suffix, language="da")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("game.pdf", {}, ".html, .ipynb, .gif, .svg, .csv, .txt"),
        ("game", {}, "no suffix"),
        ("game.ipynb", {"view": "gustav"}, "one player's view"),
        ("game.txt", {"view": "stella"}, "gustav, grisefarmen"),
        ("game.txt", {"seat": "gustav"}, "give `view`"),
        ("game.txt", {"language": "de"}, "en, da"),
    ],
)
def test_refused_export_keeps_the_old_file(name, options, cause, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(gb.InvalidData, match=cause):
        new_game().export(tmp_path / name, **options)
    assert (tmp_path / name).read_text() == "old"


@pytest.mark.parametrize("suffix", [".html", ".ipynb", ".svg", ".csv", ".txt"])
def test_credit_is_given(suffix):
    assert "Spillet om Grødby is other people" in made(new_game(), suffix).decode()


def test_transcript_tells_every_action_with_notes_and_variations():
    game = studied()
    text = made(game, ".txt").decode()
    assert len(re.findall(r"^[ |]*\d+\. ", text, re.MULTILINE)) == len(list(game.match.tree.moments())) - 1
    for line in ("> Before it all", "> !? The turning point", "> Arrows: n1 → s2.", "> Highlighted: s3."):
        assert f"\n       {line}\n".lower() in text.lower()
    assert "\n    |        > ?? In the variation\n" in text
    assert "\n    |    |        > Deeper still\n" in text
    assert not re.search(r"^[ |]*\d+\. \[", text, re.MULTILINE)


def test_transcript_marks_each_line_of_a_comment_and_holds_no_escape_codes():
    text = made(nasty(), ".txt").decode()
    assert NASTY_NAME in text
    assert "> 1. '''" in text
    assert "\x1b" not in text


def test_spreadsheet_has_each_seat_after_each_turn():
    game = studied().goto(40)
    table = rows(game)
    assert made(game, ".csv").startswith(b"\xef\xbb\xbfTurn,")
    assert [(row["Turn"], row["Seat"]) for row in table] == [
        (str(turn), seat) for turn in range(len(table) // 2) for seat in game.players
    ]
    for row in table:
        position = game.goto(int(row["Actions played"])).position()
        assert int(row["Fields"]) == len(position["players"][row["Seat"]]["fields"])
    assert table[-1]["Actions played"] == "40"
    assert sum("!? The turning point" in row["Notes"] for row in table) == 1


def test_spreadsheet_leaves_a_blank_line_in_a_note_blank():
    assert "Plan:\n\n'- go east" in rows(new_game().annotate("Plan:\n\n- go east"))[0]["Notes"]


def test_spreadsheet_holds_no_formula():
    table = rows(nasty())
    assert table[0]["Name"] == f"'{NASTY_NAME}"
    assert any(row["Notes"].startswith("'-2+3;'=4") for row in table)
    assert not [cell for row in table for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_picture_holds_names_and_comments_as_text():
    root = ElementTree.fromstring(made(nasty(), ".svg"))
    drawn = {element.tag.partition("}")[2] for element in root.iter()}
    assert drawn == {"svg", "title", "polygon", "polyline", "circle", "text"}
    assert NASTY_NAME in root.itertext()
    assert "</script><!-- # <img src=x>" in " ".join(root.itertext())


def test_web_page_holds_names_and_comments_as_text():
    page = made(nasty(), ".html").decode()
    data = json.loads(re.search(r'type="text/plain">(.*?)</script>', page)[1])
    markup = "".join(item for item in data["fragments"] if isinstance(item, str))
    assert page.count("</script>") == 2
    assert html.escape(NASTY_NAME) in markup
    assert html.escape(NASTY_FIELD) in markup
    assert not re.search("<b>\\$x|<i>\\[|<img src|<!--", page + markup)


def test_fragments_rebuild_their_markup_and_share_what_recurs():
    def rebuilt(number):
        item = items[number]
        return item if isinstance(item, str) else "".join(map(rebuilt, item))

    fragments = Fragments()
    pages = ["".join(f"<p>{n}{'!' * (n == changed)}</p>" for n in range(300)) for changed in range(100)]
    numbers = [fragments.html(page) for page in pages]
    items = [*fragments.numbers]
    assert [*map(rebuilt, numbers)] == pages
    assert sum(isinstance(item, str) for item in items) == 1 + 300 + 100
    assert len(zlib.compress(json.dumps(items).encode())) < sum(map(len, pages)) / 8


def taken_back():
    game = studied().goto(40).annotate("Taken back")
    return game.undo().undo()


def two_taken_back():
    game = gb.new_game(first="gustav", seed=7).play("place torvet")
    return game.play("place skolen").annotate("a").undo().play("place moellen").annotate("b").undo()


def taken_back_in_a_former_main_line():
    game = gb.new_game(first="gustav", seed=7).play("place torvet; place skolen").annotate("a").undo()
    return game.play("place kornmarken", at=0).promote_variation()


def own_start():
    position = played(gb.new_game(seed=5), 30).position()
    return played(gb.new_game(position=position, seed=6), 10)


def stacked():
    return played(gb.new_game("smallworld", races=["ratmen"], powers=["hill"], seed=1), 5)


def house_ruled():
    rule, values = next(iter(gb.games.find("grodby").rules.house_rules.items()))
    return played(gb.new_game(seed=2, **{rule: values[1]}), 5)


@pytest.mark.parametrize("suffix", [".txt", ".html"])
def test_a_reader_is_told_of_the_house_rules_in_play(suffix):
    assert b"House rules: Fair start" in made(house_ruled(), suffix)
    assert b"House rules" not in made(gb.new_game(seed=2), suffix)


@pytest.mark.parametrize(
    "make",
    [
        studied,
        nasty,
        taken_back,
        two_taken_back,
        taken_back_in_a_former_main_line,
        own_start,
        stacked,
        house_ruled,
    ],
)
def test_notebook_plays_the_same_game_however_often_its_cells_run(make):
    game = make()
    code = cells(game, "code")
    twice = [cell for cell in code for _ in range(2)]
    for order in (code, twice, [*code[:-1], *code[:2], code[-1]], code + code):
        assert record_text(run(order).match) == record_text(game.match)


def test_notebook_names_an_alien_that_starts():
    assert "first='grisefarmen'" in cells(gb.new_game(first="grisefarmen", seed=7), "code")[0].source


def test_notebook_has_notes_as_text_and_a_bounded_number_of_pictures():
    game = studied()
    assert "> &#33;? The turning point<br>Arrows" in "\n".join(
        cell.source for cell in cells(game, "markdown")
    )
    outputs = [output for cell in cells(game, "code") for output in cell.outputs]
    assert len(outputs) == 1 + 3 + 1
    assert Image.open(io.BytesIO(base64.b64decode(outputs[1].data["image/jpeg"]))).format == "JPEG"


def test_notebook_holds_names_and_comments_as_text():
    game = nasty()
    render = mistune.create_markdown(escape=False, plugins=["math", "url", "strikethrough", "table"])
    page = "".join(render(cell.source) for cell in cells(game, "markdown"))
    assert set(re.findall(r"<(\w+)", page)) == {"h1", "h2", "p", "blockquote", "br", "span"}
    assert not re.search(r"[$\\]", re.sub("<span>.</span>", "", html.unescape(page)))
    shown = html.unescape(re.sub("<.*?>", "", page))
    assert NASTY_NAME in shown
    assert NASTY_FIELD in shown
    for cell in cells(game, "code")[1:]:
        assert {node.id for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name)} == {
            "game"
        }


def test_film_is_bounded_and_lingers_on_a_note_with_its_arrows():
    def note_pixels():
        colours = gif.convert("RGB").getcolors()
        return sum(count for count, (r, g, b) in colours if r < 30 and 150 < g < 190 and b > 210)

    gif = Image.open(io.BytesIO(made(studied(), ".gif")))
    frames = []
    for index in range(gif.n_frames):
        gif.seek(index)
        frames.append((gif.info["duration"], note_pixels() > 200))
    assert len(frames) == 6
    assert [frame for frame in frames if frame[1]] == [(3500, True)]


def test_painter_draws_each_shape():
    ground = (Polygon(((0, 0), (50, 0), (50, 50), (0, 50)), "#ff0000"),)
    pieces = (
        Circle((50, 25), 10, "#0000ff", opacity=0.5),
        Line(((0, 70), (100, 70)), "#00ff00", 4, dash=(20, 20)),
        Label((80, 40), "I", 40, "#000000", bold=True),
    )
    painter = Painter((100, 500))
    image = painter.paint(Scene((100, 80), ground, (), pieces))
    assert image.size == (100, 80)
    assert image.getpixel((5, 5)) == (255, 0, 0)
    assert image.getpixel((45, 25)) == pytest.approx((127, 0, 127), abs=1)
    assert [image.getpixel((x, 70)) for x in (10, 30, 50)] == [(0, 255, 0), (255, 255, 255), (0, 255, 0)]
    assert image.getpixel((80, 25)) == (0, 0, 0)
    assert painter.paint(Scene((100, 80), ground)).getpixel((45, 25)) == (255, 0, 0)


def test_danish_letters_are_painted_with_the_font_that_we_depend_on():
    def painted(text, bold=False):
        label = Label((50, 40), text, 40, "#000000", bold)
        return Painter((100, 60)).paint(Scene((100, 60), (label,))).tobytes()

    spellings = ["ø", "oe", "o", "æ", "å", "Ø", "Æ", "Å", "?", "猫", "Ж"]
    assert len({painted(text) for text in spellings} | {painted("ø", bold=True)}) == len(spellings) + 1
    assert painted("a\u030a") == painted("å")


@pytest.mark.parametrize("suffix", [".html", ".ipynb", ".svg", ".csv", ".txt"])
def test_ones_own_board_prices_and_cards_are_not_called_our_reconstruction(suffix, tmp_path):
    new_game().save(tmp_path / "own.json")
    assert b"reconstruction" not in made(gb.load(tmp_path / "own.json"), suffix)
    assert b"reconstruction" in made(gb.new_game(), suffix)


def test_importing_the_package_does_not_load_pillow():
    code = "import sys, grodby_nb; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_exports_and_views_follow_the_games_language(tmp_path):
    game = gb.load("neck_and_neck")
    game.language = "da"
    game.export(tmp_path / "game.txt")
    told = (tmp_path / "game.txt").read_text(encoding="utf-8")
    assert told.startswith("Et spil mellem Nord og Syd")
    assert ("Et stort forspring" in told, "A big lead" in told, "North" in told) == (True, False, False)
    assert "Syd" in game.view("north")._repr_svg_()
    game.save(tmp_path / "game.json")
    cli.main(["export", str(tmp_path / "game.json"), str(tmp_path / "again.txt")])
    assert (tmp_path / "again.txt").read_text(encoding="utf-8") == told


def test_a_danish_spreadsheet_is_parted_by_semicolons_and_holds_no_formula_for_either_excel():
    raw = made(new_game().annotate("=1,=2"), ".csv", language="da")
    assert raw.startswith(b"\xef\xbb\xbfTur;Runde;")
    table = list(csv.DictReader(io.StringIO(raw.decode("utf-8-sig"), newline=""), delimiter=";"))
    assert (table[0]["Navn"], table[0]["Noter"]) == ("Gustav", "'=1,'=2")
