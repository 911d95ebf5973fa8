"""`grodby class`, with lists and files as teachers have them."""

import csv
import shutil
from pathlib import Path

import pytest

from grodby_nb.cli import main
from grodby_nb.teach.class_list import read_list
from grodby_nb.teach.lesson_file import read_lesson, shipped
from grodby_nb.teach.progress import StarStore, as_code
from tests.files.test_stored_files import OLD
from tests.teach.test_lesson_files import EXAMPLE
from tests.teach.test_progress import STARS

CODE, TOTAL = "J631-9HP0-3HC1", str(sum(STARS.values()))
SMALL_WORLD = as_code({1: 2, 5: 3}, "smallworld")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(*files, status=0, language="en", **texts):
    for name, text in texts.items():
        Path(name).write_text(text, "utf-8")
    assert main(["class", *files, *texts, "--csv", "class.csv", "--language", language]) == status
    with Path("class.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";" if language == "da" else ","))


def totals(*files, **more):
    return [row[:2] for row in table(*files, **more)[1:]]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"Åse Møller {CODE}", "Åse Møller"),
        ("A\u030ase  Møller j631 9hpo 3hcl ", "Åse Møller"),
        (f"12. Åse Møller – Kode: {CODE}.", "Åse Møller"),
        (f"- Åse:{CODE}", "Åse"),
        (f"Åse ({CODE})", "Åse"),
        (f"Åse\tMøller\t{CODE}\t\t", "Åse Møller"),
        (f"Møller, Åse, {CODE}", "Møller, Åse"),
        (f"Møller, Åse {CODE}", "Møller, Åse"),
        (f"Møller, Åse;{CODE};;", "Møller, Åse"),
        (f'"Møller, ""Åse""","{CODE}"', 'Møller, "Åse"'),
        (f'"Åse\nMøller";{CODE}', "Åse Møller"),
        (f"Elev nr12, {CODE}", "Elev nr12"),
        (f"Emma 5.B {CODE}", "Emma 5.B"),
        (f"Elev 1001, kode {CODE}", "Elev 1001"),
        (f"Navn: Åse, Kode: {CODE}", "Navn: Åse"),
        (f"Navn Kode\n\nÅse {CODE}", "Åse"),
        (f"Name,Code\nMøller, Åse: {CODE}", "Møller, Åse"),
        (f"Navn;Stjerner\nÅse;{CODE}", "Åse"),
        (f"Name,Code\nMøller, Åse, {CODE}", "Møller, Åse"),
        (
            f"sep=;\n5.B, uge 3;;\n;;\nKode;Fornavn;Efternavn;Note\n{CODE};Åse;Møller;syg, men flink",
            "Åse Møller",
        ),
        (f"Timestamp,Username,Your name,Your code\n1/2/2026,aase@x,Åse,{CODE}", "Åse"),
        (f"Name,Code,What did you think of Grødby?\nÅse,{CODE},Great fun", "Åse"),
        (f"Navn;Klassenavn;Kode;Virkede koden?\nÅse;5A;{CODE};ja", "Åse"),
        (f"Name,Code,School name,Name of class\nÅse,{CODE},Holm,5A", "Åse"),
        (f"First name,Last name (as on the class list),Code\nÅse,Holm,{CODE}", "Åse Holm"),
        (f"Navn (som i skolen);Lærerens navn;Kode\nÅse;Hanne;{CODE}", "Åse"),
        (f"Elev;Klassenavn;Kode\nÅse;5A;{CODE}", "Åse"),
        (f"Class 5B, 12th March\nElev 1;Elev 2;Kode;Note\nÅse;Bo;{CODE};fint", "Åse Bo"),
        ("Name,Grødby,Your code\nÅse,,J6319HPO3HC1", "Åse"),
    ],
)
def test_a_list_is_read_as_teachers_write_it(text, name):
    results, faults = read_list(text, "list")
    assert ([(each.name, each.stars) for each in results], faults) == ([(name, STARS)], [])


def test_each_lesson_has_its_column_and_the_teachers_own_stars_stay():
    StarStore("grodby", Path("grodby-saves")).add({1: 1})
    own = Path("grodby-saves/lessons-grodby.progress").read_bytes()
    headings, row = table(codes=f"Åse {CODE}", language="da")
    lessons = shipped("grodby")
    assert headings == ["Navn", "I alt", *(lesson.title["da"] for lesson in lessons)]
    assert row == ["Åse", TOTAL, *(str(STARS.get(lesson.number, 0)) for lesson in lessons)]
    assert Path("grodby-saves/lessons-grodby.progress").read_bytes() == own


@pytest.mark.parametrize("header", ["", "Name,Code,Note"])
@pytest.mark.parametrize("wrong", ["Bo,J631-9HP0-3HC2", "Bo", "Bo,", f",{CODE}", CODE, "1. ", "x" * 3000])
def test_a_wrong_line_is_named_and_does_not_stop_the_rest(header, wrong, capsys):
    rows = totals(codes=f"{header}\n{wrong}\n\nÅse,{CODE}\n{wrong}", status=1)
    assert rows == [["Åse", TOTAL]]
    told = capsys.readouterr().err
    assert "codes, line 2:" in told
    assert "codes, line 5:" in told


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_from_excel_may_have_a_code_for_each_game(encoding):
    Path("list.csv").write_bytes(f"Åse Møller;{CODE};{SMALL_WORLD}\r\n".encode(encoding))
    assert totals("list.csv") == [["Åse Møller", str(int(TOTAL) + 5)]]


@pytest.mark.parametrize(
    "text",
    [
        "Bo: 0M2N-ARH, 2N70",
        "Bo 0M2N-ARH; 2N70",
        "Bo:0M2N-ARH;2N70",
        "Elevliste 7A;;Grødby;\nNr;Navn;Kode;Kode\n1;Bo;0M2N-ARH;2N70",
        "Name,Post your Grødby code,Small World code (stars)\nBo,0M2N-ARH,2N70",
        "Navn og klasse;Kaldenavn;Kode;Kode\nBo;;0M2N-ARH;2N70",
        "Name,Class code,Code,Small World\nBo,7A,0M2N-ARH,2N70",
        "Navn;Lærerens navn;Kode;Kode 2;Grødby stjerner\nBo;Holm;0M2N-ARH;2N70;11",
    ],
)
def test_every_code_of_a_line_counts_and_no_other_column(text):
    assert totals(codes=text) == [["Bo", "15"]]


@pytest.mark.parametrize("gap", [" ", ", ", ";", "\t"])
@pytest.mark.parametrize("colon", [" ", ": ", ":"])
def test_a_mistyped_first_code_of_two_is_no_part_of_the_name(colon, gap):
    results, [fault] = read_list(f"Bo{colon}0M2N-ARJ{gap}2N70", "list")
    assert results == []
    assert "Check each letter and number" in str(fault)


@pytest.mark.parametrize("wrong", ["Elev 2, mangler kode", "Navn: Ida, kode: glemt", "Ida, J631-9HP0-3HC2"])
@pytest.mark.parametrize("rest", [f"Bo, {CODE}", f"Name,Code\nBo, {CODE}"])
def test_a_pupil_is_taken_for_no_header_and_no_title(wrong, rest):
    results, faults = read_list(f"{wrong}\n{rest}\n{wrong}", "list")
    assert [each.name for each in results] == ["Bo"]
    assert [wrong in str(fault) for fault in faults] == [True, True]


def test_a_comment_with_a_headers_words_is_no_header(capsys):
    text = 'Name,Code,Comment\nEd,,"new student, no code yet"\nCy,M230,fine\nCode,Name,Comment\nM230,Di,'
    assert totals(codes=text, status=1) == [["Cy", "3"], ["Di", "3"]]
    assert "The code is missing" in capsys.readouterr().err


def test_a_folder_is_searched_for_copied_and_renamed_progress_files():
    StarStore("grodby", Path()).add({1: 2})
    Path("in/Bo").mkdir(parents=True)
    for name in ("Bo/lessons-grodby - Kopi.progress", "Eva.progress.txt", "Fie.PROGRESS"):
        shutil.copy("lessons-grodby.progress", f"in/{name}")
    assert totals("in") == [["Bo", "2"], ["Eva", "2"], ["Fie", "2"]]


def test_a_name_stays_text():
    assert totals(codes=f"=SUM(1,2),{CODE}\n@Bo\x1b {CODE}") == [["'=SUM(1,2)", TOTAL], ["'@Bo", TOTAL]]


def test_two_pupils_with_one_name_keep_their_rows_and_one_pupils_games_share_one(capsys):
    one_star = as_code({1: 1}, "grodby")
    text = f"Navn;Grødby;Small World\nEmma;{CODE};\nEmma;{one_star};{SMALL_WORLD}\nBo;{one_star};"
    assert totals(a=text, b=f"Bo {SMALL_WORLD}") == [["Emma", TOTAL], ["Emma", "6"], ["Bo", "6"]]
    assert "Emma has more than one row, in this order: a:2 and a:3" in capsys.readouterr().err


def test_a_progress_file_is_named_by_itself_or_by_its_folder(capsys):
    shutil.copytree(OLD / "saves", "in/Åse/grodby-saves")
    StarStore("grodby", Path()).add({1: 2})
    for name in ("Bo J. Holm", "Cy_lessons-grodby", "lessons-grodby (1)"):
        shutil.copy("lessons-grodby.progress", f"in/{name}.progress")
    Path("in/Dan.progress").write_text("{")
    old = sum(sum(StarStore(name, OLD / "saves").stars.values()) for name in ("grodby", "smallworld"))
    expected = [["Bo J. Holm", "2"], ["Cy", "2"], ["lessons-grodby (1)", "2"], ["Åse", str(old)]]
    assert totals("in", "in/Bo J. Holm.progress", status=1) == expected
    assert "Dan.progress" in capsys.readouterr().err


def test_a_teachers_lessons_get_their_titles_from_their_files_or_from_a_progress_file():
    other = EXAMPLE.replace("owners.moellen", "owners.skolen")
    first, second = (read_lesson(text.encode(), "x").number for text in (EXAMPLE, other))
    store = StarStore("grodby", Path("Åse"))
    store.award(second, 2, "To the mill")
    codes = f"Bo {as_code({1: 1, first: 3}, 'grodby')}"
    assert table(codes=codes)[0][-1] == f"Teacher's lesson {first}"
    rows = [row[:2] + row[-2:] for row in table("Åse", codes=codes, mill=EXAMPLE)]
    assert rows == [
        ["Name", "Total", "To the mill", "To the mill (2)"],
        ["Åse", "2", "0", "2"],
        ["Bo", "4", "3", "0"],
    ]


@pytest.mark.parametrize(
    ("content", "out", "told"),
    [
        (f"Åse,{CODE}", "list.csv", "one of the files to read"),
        (f"Åse,{CODE}", "Bo.progress", "must end in .csv"),
        ("PK\x03\x04\0", "class.csv", "Save the list as CSV"),
        ("Name,Code\n", "class.csv", "no names and codes"),
        ("Bo\n" * 5001, "class.csv", "The limit is 5,000"),
    ],
    ids=range(5),
)
def test_a_refusal_writes_nothing(content, out, told, capsys):
    Path("list.csv").write_text(content, "utf-8")
    assert main(["class", "list.csv", "--csv", out]) == 1
    assert told in capsys.readouterr().err
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == {"list.csv": content}


def test_a_folder_with_no_progress_file_is_named_as_such(capsys):
    Path("handed-in").mkdir()
    assert totals("handed-in", codes=f"Åse {CODE}", status=1) == [["Åse", TOTAL]]
    assert "handed-in holds no file whose name ends in .progress" in capsys.readouterr().err
