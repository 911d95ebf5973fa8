"""The print-and-play set, read back from the PDF."""

import re
import subprocess
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.cli import main
from grodby_nb.core.data_files import DATA, read_toml
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.draw.painters import pdf
from grodby_nb.draw.shapes import Label, Page, Polygon, Scene
from grodby_nb.games.grodby.art import SEAT_COLOURS
from grodby_nb.games.grodby.printing import PRINT_SET, board, cut_outs
from tests.helpers import new_game
from tests.table.visitor import Visitor

MM = 72 / 25.4
# The pages keep 10 mm, less half the width of a line on the edge.
MARGIN = 9.5
BOARD, PRICES, MIX = (read_toml(DATA / folder / "grodby.toml") for folder in ("boards", "prices", "cards"))
RULES = gb.new_game().match.rules
OWN_BOARD = """
name = "Lilleby"
fields.huset = { kind = "blue", home = "stella", neighbours = ["aa"] }
fields.aa = { name = "Åen <(æ)>", kind = "red", neighbours = ["fabrik"] }
fields.fabrik = { kind = "blue", home = "syrefabrikken" }
"""


def words(page):
    return " ".join(page.get_textpage().get_text_range().split())


def titled(document, title):
    """The pages from the first bookmark that starts with `title`, up to one that does not."""
    starts = {mark.get_dest().get_index(): mark.get_title() for mark in document.get_toc()}
    titles = [starts[max(start for start in starts if start <= index)] for index in range(len(document))]
    found = [document[index] for index, own in enumerate(titles) if own.startswith(title)]
    assert found, f"No {title!r} among {titles}"
    return found


def text_of(document, title):
    return " ".join(map(words, titled(document, title)))


def grey(page, dots_per_mm):
    return np.asarray(page.render(scale=dots_per_mm / MM, grayscale=True).to_pil().convert("L"), dtype=int)


def printed(folder, *options):
    assert main(["print", str(folder / "set.pdf"), *map(str, options)]) == 0
    return pypdfium2.PdfDocument((folder / "set.pdf").read_bytes())


def assert_inside_margins(document):
    for number, page in enumerate(document, 1):
        rows, columns = np.nonzero(grey(page, 2) < 250)
        width, height = (side / MM for side in page.get_size())
        gaps = columns.min() / 2, rows.min() / 2, width - columns.max() / 2, height - rows.max() / 2
        assert min(gaps) >= MARGIN - 0.5, f"page {number}"


@pytest.fixture(scope="module", params=LANGUAGES)
def edition(request, tmp_path_factory):
    return printed(tmp_path_factory.mktemp("print"), "--language", request.param), Translator(request.param)


def test_the_set_is_19_pages_of_a4_with_no_bitmap(edition):
    document, _ = edition
    assert len(document) == 19
    assert {tuple(sorted(round(side / MM) for side in page.get_size())) for page in document} == {(210, 297)}
    assert not [image for page in document for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]


def test_nothing_is_printed_in_the_margins(edition):
    assert_inside_margins(edition[0])


def test_the_board_has_every_field_and_each_part_says_that_it_is_ours(edition):
    document, say = edition
    parts = [words(page) for page in titled(document, say("grodby.print.part.board"))]
    assert [field for field in BOARD["fields"].values() if field["name"] not in " ".join(parts)] == []
    assert [say("grodby.origin.ours.board") in part for part in parts] == [True] * 6


def test_neighbouring_parts_show_the_same_strip(edition):
    document, say = edition
    title = say("grodby.print.part.board")
    laid_out = [p for p in PRINT_SET.pages(RULES, say.language, None) if p.title.startswith(title)]
    (left, top), (right, bottom) = np.round(np.array(laid_out[0].window) * 4).astype(int)
    parts = [grey(page, 4)[top:bottom, left:right] for page in titled(document, title)]
    strip = board.OVERLAP * 4
    for one in (0, 1, 3, 4):
        assert np.abs(parts[one][:, -strip:] - parts[one + 1][:, :strip]).mean() < 6
    for one in (0, 1, 2):
        assert np.abs(parts[one][-strip:] - parts[one + 3][:strip]).mean() < 6


@pytest.mark.parametrize("name", ["Gustav", "Stella"])
def test_each_price_stands_under_its_step(edition, name):
    document, say = edition
    [sheet] = titled(document, name)
    text = sheet.get_textpage()

    def middle_of(phrase):
        _, bottom, _, top = text.get_charbox(text.search(phrase, match_case=True).get_next()[0])
        return (bottom + top) / 2

    steps, event, combat = map(
        middle_of, (say("grodby.figure.price_step"), say("grodby.cards.event"), say("grodby.cards.combat"))
    )
    for column, (step, row) in enumerate(PRICES["human"].items()):
        left = (37 + 25 * column) * MM

        def cell(middle, reach, left=left):
            return text.get_text_bounded(left, middle - reach * MM, left + 25 * MM, middle + reach * MM)

        assert cell(steps, 5).strip() == step
        for kind, shown in (("event", cell(event, 8)), ("combat", cell(combat, 10))):
            ways = row[kind] if isinstance(row[kind], list) else [row[kind]]
            assert [sorted(re.findall(r"\d+ \w+", way)) for way in shown.split(f"– {say('or')} –")] == [
                sorted(say(f"grodby.points.{colour}", count=count) for colour, count in way.items())
                for way in ways
            ]
    assert say("grodby.origin.ours.prices") in words(sheet)


def test_an_alien_sheet_has_its_prices_and_places(edition):
    document, say = edition
    for name in ("Grisefarmen", "Syrefabrikken"):
        sheet = text_of(document, name)
        assert sheet.count(say("grodby.points.any", count=1)) == 2
        assert all(say("grodby.army", army=letter) in sheet for letter in "ABCDE")
        assert say("grodby.figure.price_step") not in sheet


def test_the_cards_are_one_set_of_the_mix(edition):
    document, say = edition
    events, combat = (text_of(document, say(f"grodby.print.part.{kind}")) for kind in ("event", "combat"))
    assert {card: events.count(say(f"grodby.card_use.{card}")) for card in MIX["event"]} == MIX["event"]
    assert {card: events.count(say(f"grodby.card.{card}")) for card in MIX["event"]} == MIX["event"]
    assert {n: combat.count(say("grodby.print.card.strength", card=n)) for n in "1238"} == MIX["combat"]


def test_each_seat_has_five_armies_and_a_marker_for_every_field(edition):
    document, say = edition
    title = say("grodby.print.part.pieces")
    text = text_of(document, title)
    assert Counter(re.findall(r"\b[A-E]\b", text)) == dict.fromkeys("ABCDE", 4 * 3)
    assert text.count(say("grodby.print.cut.price_marker")) == 2
    pages = [page for page in PRINT_SET.pages(RULES, say.language, None) if page.title == title]
    markers = Counter(
        shape.fill
        for page in pages
        for shape in page.scene.ground
        if isinstance(shape, Polygon) and 9 < np.ptp(shape.points, axis=0).max() < cut_outs.MARKER
    )
    assert min(markers[colour] for colour in SEAT_COLOURS.values()) >= len(BOARD["fields"])


def test_the_rulebook_cites_every_rule_with_its_standing_and_credits_the_game(edition):
    document, say = edition
    text = text_of(document, say("grodby.print.part.rules"))
    standing = RULES.standing
    rules = [rule for group in "SAETMPW" for number in range(1, 30) if standing(rule := f"{group}{number}")]
    assert len(rules) >= 44
    assert dict(re.findall(r"\b([A-Z]\d+)(°?\*?)", text)) == {
        rule: "°" * ("inferred" in standing(rule)) + "*" * ("invented" in standing(rule)) for rule in rules
    }
    assert "Gustav og Raketbroderskabet" in text


@pytest.mark.parametrize(("markers", "told"), [(7, "has 7 markers"), (1, "has 1 marker to")])
def test_own_files_print_and_are_not_called_ours(tmp_path, markers, told):
    steps = [f"{n} = {{ event = {{ red = {n + 100} }}, combat = {{ blue = {n} }} }}" for n in range(1, 26)]
    files = {
        "board": OWN_BOARD,
        "prices": "\n".join(["alien = { event = 2, combat = 3 }", "[human]", *steps]),
        "cards": f"markers = {markers}\n" + "event = { truce = 21 }\ncombat = { 2 = 1 }",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    document = printed(tmp_path, *(f"--{name}={tmp_path / name}" for name in files))
    assert "Åen <(æ)>" in text_of(document, "The board")
    assert re.findall(r"(\d+) red", text_of(document, "Stella")) == [str(n) for n in range(125, 100, -1)]
    assert "3 points of any colour" in text_of(document, "Syrefabrikken")
    assert text_of(document, "Event cards").count("Truce") == 21
    assert told in text_of(document, "The rules")
    assert "starts on step 25" in text_of(document, "The rules")
    assert not re.search("reconstruction|Grisefarmen", " ".join(map(words, document)))
    assert_inside_margins(document)


def test_letters_beyond_helvetica_are_written():
    scene = Scene((210, 297), (Label((100, 100), "æøå ÆØÅ ½ × – … Šárka ě", 5, "#000000"),))
    [page] = pypdfium2.PdfDocument(pdf.document([Page("Title", scene)], "en"))
    assert "Šárka ě" in words(page)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["set.txt"], "must end in .pdf"),
        (["nowhere/set.pdf"], "Cannot write"),
        (["set.pdf", "--board", "lost.toml"], "There is no file 'lost.toml'"),
        (["set.pdf", "--prices", "many.toml"], "many.toml"),
        (["set.pdf", "--cards", "many.toml"], "The limit is 2,000 event cards"),
        (["set.pdf", "--board", "lonely.toml"], "no base for Grisefarmen"),
    ],
)
def test_a_failure_names_its_cause_and_keeps_the_old_file(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    files = {
        "set.pdf": "old",
        "many.toml": "markers = 1\nevent = { attack = 9999 }\ncombat = { 1 = 1 }",
        "lonely.toml": 'fields.a = { kind = "blue", home = "gustav" }',
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert main(["print", *arguments]) == 1
    assert cause in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_the_pdf_library_is_not_loaded_until_something_is_printed():
    script = "import sys, grodby_nb.cli, grodby_nb.table.panels.files; sys.exit('reportlab' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_save_page_prints_the_board_on_the_table_in_its_language():
    game = new_game()
    visitor = Visitor(gb.Table, game, language="da", autosave=False).press("Gem", "Print spillet")
    ((file, content),) = visitor.downloads
    document = pypdfium2.PdfDocument(content)
    assert file == "grodby-da.pdf"
    assert all(name in text_of(document, "Brættet") for _, name in game.graph().nodes(data="name"))


def test_a_ruleset_with_no_set_has_no_button(monkeypatch):
    monkeypatch.setattr(games.find("grodby"), "print_set", None)
    buttons = Visitor(gb.Table, new_game(), autosave=False).press("Save").buttons
    assert "Download this game" in buttons
    assert not [label for label in buttons if label.startswith("Print")]


def test_the_command_speaks_only_danish(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cards = (DATA / "cards" / "grodby.toml").read_text("utf-8").partition("[combat]")[0] + "[combat]\n"
    (tmp_path / "own.toml").write_text(cards + "4 = 3\n10 = 2\n", "utf-8")
    (tmp_path / "many.toml").write_text(cards + "4 = 3000\n", "utf-8")
    outcomes = {
        "set.pdf --cards own.toml": "set.pdf er gemt.",
        "set.png": "Navnet skal ende på .pdf",
        "no/set.pdf": "Kan ikke skrive",
        "set.pdf --cards many.toml": "kampkort til print",
    }
    for words, told in outcomes.items():
        main(["print", "--language", "da", *words.split()])
        assert told in "".join(capsys.readouterr())
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("set.pdf"))
    assert (text.count("Styrke 4"), text.count("Styrke 10"), text.count("Styrke 2")) == (3, 2, 0)
    assert "Kortblandingen er din egen." in text
    assert "afvigelse" in text


@pytest.mark.parametrize(
    ("part", "titles"), [("cards", ["Event cards", "Combat cards"]), ("sheets", ["Stella", "Syrefabrikken"])]
)
def test_a_part_is_just_those_pages_from_the_command_python_and_the_table(tmp_path, part, titles):
    (own := tmp_path / "own.toml").write_text(OWN_BOARD, "utf-8")
    document = printed(tmp_path, "--only", part, "--board", own)
    assert [mark.get_title().partition(" · ")[0] for mark in document.get_toc()] == titles
    gb.print_set(tmp_path / "python.pdf", only=part, board=own)
    visitor = Visitor(gb.Table, gb.new_game(players=["stella", "syrefabrikken"], board=own))
    visitor.press("Save", f"Print just the {'player ' * (part == 'sheets')}{part}")
    content = (tmp_path / "set.pdf").read_bytes()
    assert (tmp_path / "python.pdf").read_bytes() == content
    assert visitor.downloads == [(f"grodby-{part}-en.pdf", content)]


def test_an_unknown_part_is_named():
    with pytest.raises(gb.InvalidData, match="one of cards, sheets, but found 'dice'"):
        gb.print_set("set.pdf", only="dice")


def test_a_price_track_that_is_taller_than_the_page_is_shrunk_to_fit(tmp_path):
    ways = [
        dict.fromkeys(each, 1) for size in (1, 2, 3) for each in combinations(["blue", "red", "green"], size)
    ]
    prices = {"alien": {"event": 1, "combat": 1}, "human": {"1": {"event": ways, "combat": ways}}}
    gb.print_set(tmp_path / "x.pdf", only="sheets", prices=prices)
    for page in pypdfium2.PdfDocument(tmp_path / "x.pdf"):
        assert np.asarray(page.render().to_pil().convert("L"))[-int(MARGIN * MM) :].min() > 250
