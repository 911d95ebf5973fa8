"""Reading a list of names and codes, as a teacher types, pastes or saves it. See docs/lessons.md."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.teach.lesson_file import shipped
from grodby_nb.teach.progress import FIRST_TEACHERS_NUMBER, as_code, read_code

_MOST_LINES = 5_000
_MOST_CHARACTERS = 2_000
_MOST_WORDS_IN_CODE = 40

_NOT_PLAIN_TEXT = re.compile(r"\A(PK\x03|%PDF|\{\\rtf)|\0")
# A spreadsheet's row goes on over a line break in a quoted cell.
_ROW = re.compile(r'(?:(?<![^\n\t;,])"(?:[^"]|"")*+"(?![^\n\t;,])|[^\n])++')
_NO_PUPIL = re.compile(r'\W*$|"?(#\s|sep=.\W*$)')
_BULLET = re.compile(r"^\s*(\d+[.)]|[-*•])\s+")
_BEFORE_CODE = re.compile(r"([\s;,–—-]+(code|kode))?[\s:;,=|(–—-]*$", re.IGNORECASE)
_WORD = re.compile(r"\w[^\s=|(]*")
# Four signs with both a digit and a letter, which is hardly a part of a name.
_PART_OF_CODE = re.compile(r"[\s,:](?=\w{0,3}\d)(?=\w{0,3}[^\W\d])\w{4}\b")
_LONG_CODE = re.compile(_PART_OF_CODE.pattern + r"(-\w+)+")
_NAME_HEADINGS = (r"(?<!user)(?<!bruger)(name|navn)", r"pupil|student|elev")
_CODE_HEADING = r"code|kode|grø?o?dby|small ?world"
_OTHER_NAME_HEADING = (
    r"teacher|lærer|parent|foræld|^(class|klasse|school|skole)\w*\W*(name|navn)"
    r"|(name of|navn på) (the )?(class|klasse|school|skole)"
)
# A pupil with no code, such as "Elev 2, mangler kode", has the words of a header.
_PUPIL_LIKE_HEADER = re.compile(
    r"(?!.*[,;\t] *(code|kode) *([,;\t]|$))"
    r"\W*((pupil|student|elev)( nr\.?)? ?\d+\W*[,;\t]|(name|navn): *\w.*(code|kode): *\w)",
    re.IGNORECASE,
)
# Under a heading such as "Class code", only what looks like a code is one.
_DOUBTFUL_HEADING = r"class|klasse|school|skole|post|zip|stars|stjerner"


class Result(NamedTuple):
    """One pupil's stars in one game. `place` is the line or the folder that they came from."""

    name: str
    place: str
    ruleset: str
    stars: dict[int, int]


class _Header(NamedTuple):
    separator: str
    width: int
    names: list[int]
    codes: list[int]
    doubtful: list[int]


def read_list(text: str, file: str) -> tuple[list[Result], list[Message]]:
    """The results, and a message for each line that cannot be used."""
    if _NOT_PLAIN_TEXT.search(text):
        raise InvalidData(Message("class.not_text"))
    checks.check_limit(len(re.findall(r"(?m)^.*\w", text)), _MOST_LINES, Message("class.many.lines"))
    results: list[Result] = []
    faults: list[Message] = []
    header, is_past_title = None, False
    for number, line in _rows(text):
        try:
            checks.check_limit(len(line), _MOST_CHARACTERS, Message("class.many.characters"))
            is_pupil = bool(_PUPIL_LIKE_HEADER.match(line))
            found = None if is_pupil else _header(line)
            # A pupil's comment may have both words of a header, but in one cell.
            if found and (found.names or not (header and header.names)):
                # What stands above the first header and pupil is a title.
                header, faults, is_past_title = found, faults if is_past_title or results else [], True
                continue
            is_past_title |= is_pupil or bool(_LONG_CODE.search(line))
            name, codes = _by_header(line, header) or _name_then_code(line)
            if not (name := tidy(name)):
                raise InvalidData(Message("class.no_name"))
            if not all(map(_could_be_won, codes)):
                raise InvalidData(Message("lessons.bad_code"))
            results += [Result(name, f"{file}:{number}", *read_code(code)) for code in codes]
        except InvalidData as error:
            faults.append(Message("class.line", file=file, number=number, line=tidy(line)[:70], reason=error))
    return results, faults


def tidy(name: str) -> str:
    """On one line, with å as one letter, and with nothing that a terminal obeys."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(filter(str.isprintable, spaced))


def _rows(text: str) -> Iterator[tuple[int, str]]:
    number, start = 1, 0
    for row in _ROW.finditer(text):
        number, start = number + text.count("\n", start, row.start()), row.start()
        if not _NO_PUPIL.match(row[0]):
            yield number, row[0]


def _separator(line: str) -> str:
    """The last one, since a name may hold another."""
    return str(re.findall(r"[\t;,]", f",{line}".rstrip("\t;, "))[-1])


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.replace("\n", " ")], delimiter=separator))


def _header(line: str) -> _Header | None:
    separator = next((each for each in "\t;" if each in line), ",")
    cells = [tidy(cell).lower() for cell in _cells(line, separator)]
    codes = _columns(cells, _CODE_HEADING)
    for others, heading in product((_columns(cells, _OTHER_NAME_HEADING), []), _NAME_HEADINGS):
        names = [each for each in _columns(cells, heading) if each not in others]
        is_plain = any(re.fullmatch(heading, cell) for cell in cells)
        if names and (codes or is_plain) and not _has_code(" ".join(cells)):
            names = [each for each in names if each not in codes]
            return _Header(separator, len(cells), names, codes, _doubtful(cells, codes))
    return None


def _doubtful(cells: list[str], codes: list[int]) -> list[int]:
    """Beside a heading such as "Code", a question such as "Did you like Grødby?" is in doubt too."""
    questions = [each for each in codes if cells[each].endswith("?")]
    return _columns(cells, _DOUBTFUL_HEADING) + (questions if questions != codes else [])


def _columns(cells: list[str], heading: str) -> list[int]:
    return [column for column, cell in enumerate(cells) if re.search(heading, cell)]


def _has_code(text: str) -> bool:
    return bool(_PART_OF_CODE.search(f" {text}")) or any(map(_is_as_shown, _WORD.findall(text)))


def _by_header(line: str, header: _Header | None) -> tuple[str, list[str]] | None:
    """None for a line that does not follow the columns, and for just a name and a code, which need none."""
    if not (header and header.names and header.codes) or (header.width, header.codes) == (2, [1]):
        return None
    cells = _cells(line, header.separator)
    if len(cells) <= min(header.codes) or "".join(cells[header.width :]).strip():
        return None
    cells += [""] * header.width
    columns = [each for each in header.codes if each not in header.doubtful or _has_code(cells[each])]
    if not (codes := [cells[column] for column in columns if cells[column].strip()]):
        raise InvalidData(Message("class.no_code"))
    return " ".join(cells[column] for column in header.names), codes


def _name_then_code(line: str) -> tuple[str, list[str]]:
    separator = _separator(line)
    cells = [cell for cell in _cells(_BULLET.sub("", line), separator) if cell.strip()] or [""]
    others = [cell for cell in cells[1:-1] if _is_as_shown(cell) or _PART_OF_CODE.match(f" {cell.strip()}")]
    text = ("," if separator == "," else " ").join(cell for cell in cells if cell not in others)
    last = len(text) - len(cells[-1].lstrip())
    own_cell = [last] if len(cells) > 1 else []
    # Both a name and a code may have spaces, so the code's check signs must tell where it begins.
    words = [word.start() for word in _WORD.finditer(text, max(last, text.rfind(":")))][-_MOST_WORDS_IN_CODE:]
    starts = [at for at in words if at in own_cell or not _PART_OF_CODE.search(text[:at])]
    starts = [at for at in starts if _could_be_won(text[at:])]
    starts = (
        [at for at in starts if _is_as_shown(text[at:])] or [at for at in starts if at in own_cell] or starts
    )
    if len(starts) != 1:
        raise InvalidData(Message("class.unclear" if starts else "class.no_fit"))
    name, codes = _BEFORE_CODE.sub("", text[: starts[0]]), [*others, text[starts[0] :]]
    if _PART_OF_CODE.search(name):
        # The other game's code may share the name's cell.
        with suppress(InvalidData):
            name, earlier = _name_then_code(name)
            codes = [*earlier, *codes]
    if odd := _LONG_CODE.search(name):
        raise InvalidData(Message("class.odd_code", word=odd[0][1:]))
    return name, codes


def _could_be_won(code: str) -> bool:
    """A name or a slip can pass a check by chance, but mostly as stars of lessons that do not exist."""
    with suppress(InvalidData):
        ruleset, stars = read_code(code)
        known = {lesson.number for lesson in shipped(ruleset)}
        return all(number in known or number >= FIRST_TEACHERS_NUMBER for number in stars)
    return False


def _is_as_shown(code: str) -> bool:
    with suppress(InvalidData):
        ruleset, stars = read_code(code)
        return code.strip().upper() in (as_code(stars, ruleset).replace("-", gap) for gap in ("-", " ", ""))
    return False
