"""`.ipynb`: the game as a notebook that plays it again, with notes and pictures between the turns."""

import base64
import io
import pprint
import re
import textwrap
from typing import Any

from nbformat import NotebookNode, v4

from grodby_nb import games
from grodby_nb.core import IN_BROWSER
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.notes import PARTS
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment
from grodby_nb.draw.painters.raster import Painter
from grodby_nb.files import records
from grodby_nb.files.exports.study import Passage, Study, evenly, printable
from grodby_nb.match.match import Match, repeated_name
from grodby_nb.match.visibility import note_for

MOST_PICTURES = 80
_LARGEST = (520, 700)
_JPEG_QUALITY = 50
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# All ASCII signs but those of plain prose. A full stop can make a list or a link.
_MARKDOWN_SIGN = re.compile(r"[!#$%&*+/<=>@\[\\\]^_`{|}~]|(?<!\w)-|(?<=\d)[.)]|[.:](?=\S)")


def render(study: Study) -> bytes:
    if study.viewer is not None:
        raise InvalidData(Message("export.notebook.no_view"))
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    cells = _Cells(study).write()
    # Ids are random by default, and the same game should give the same file.
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return f"{v4.writes(v4.new_notebook(cells=cells, metadata=metadata))}\n".encode()


class _Cells:
    """Writes a notebook's cells in reading order."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._passages = list(study.passages())
        self._pictured = _pictured(study, self._passages)
        self._painter = Painter(_LARGEST)
        self._cells: list[NotebookNode] = []
        # The variables that hold positions off the main line.
        self._handles: dict[Moment, str] = {}
        self._runs = 0

    def write(self) -> list[NotebookNode]:
        study, say = self._study, self._study.say
        intro = filter(None, (say("export.notebook.intro"), study.notice, study.credit))
        self._text(f"# {_inert(study.title)}", *map(_inert, intro))
        self._code(_opening_code(study))
        self._show(["game.goto(0)"], study.root)
        level = 0
        for passage in self._passages:
            self._heading(passage, resumes=passage.level < level)
            level = passage.level
            self._play(passage)
        end = study.main.moments[-1]
        self._text(f"## {_inert(study.status(end))}")
        self._code([f"game.goto({end.depth})"], end)
        return self._cells

    def _heading(self, passage: Passage, resumes: bool) -> None:
        study, start = self._study, passage.start
        hashes = "#" * min(2 + passage.level, 6)
        if passage.opens_variation:
            self._text(f"{hashes} {_inert(study.say('export.variation_after', number=start.depth))}")
        elif resumes:
            back = study.say("export.back_in_variation" if passage.level else "export.back_in_game")
            self._text(f"{hashes} {_inert(study.turn_name(start))} ({_inert(back)})")
        elif start in study.turn_starts:
            self._text(f"{hashes} {_inert(study.turn_name(start))}")

    def _play(self, passage: Passage) -> None:
        study, end = self._study, passage.end
        lines = ["game.play(["]
        for moment in passage.moments:
            told = " ".join(printable(" ".join(study.sentences(moment))).split())
            lines.append(f"    {str(moment.action)!r}," + (f"  # {told}" if told else ""))
        aside = "" if passage.start.following() else ", variation=True"
        lines.append(f"], at={self._where(passage.start)}{aside})")
        if passage.level and end.children:
            lines.append(f"{self._name(end)} = game.here")
        self._show(lines, end)

    def _name(self, moment: Moment) -> str:
        return self._handles.setdefault(moment, f"position_{len(self._handles) + 1}")

    def _where(self, moment: Moment) -> str:
        return self._handles.get(moment, str(moment.depth))

    def _show(self, lines: list[str], moment: Moment) -> None:
        note = note_for(moment, None, self._study.say.language)
        if note:
            parts = (f"{part}={getattr(note, part)!r}" for part in PARTS if getattr(note, part))
            lines.append(f"game.annotate({', '.join(parts)})")
        elif moment in self._handles:
            lines.append("game")
        self._code(lines, moment if moment in self._pictured else None)
        if self._study.notes(moment):
            self._text("> " + "<br>".join(map(_inert, self._study.note_lines(moment))))

    def _text(self, *paragraphs: str) -> None:
        self._cells.append(v4.new_markdown_cell("\n\n".join(paragraphs)))

    def _code(self, lines: list[str], shown: Moment | None = None) -> None:
        self._runs += 1
        # The site has no Pillow to paint with.
        outputs = [self._output(shown)] if shown and not IN_BROWSER else []
        self._cells.append(v4.new_code_cell("\n".join(lines), execution_count=self._runs, outputs=outputs))

    def _output(self, moment: Moment) -> Any:
        """A raster picture is small, and shows even in a notebook that is not trusted."""
        study, file = self._study, io.BytesIO()
        self._painter.paint(study.picture(moment)).save(file, "JPEG", quality=_JPEG_QUALITY, optimize=True)
        status = printable(study.status(moment))
        data = {"image/jpeg": base64.b64encode(file.getvalue()).decode(), "text/plain": status}
        return v4.new_output("execute_result", data, execution_count=self._runs)


def _pictured(study: Study, passages: list[Passage]) -> set[Moment]:
    ends = [passage.end for passage in passages]
    noted = evenly([moment for moment in ends if study.notes(moment)], MOST_PICTURES)
    plain = evenly([moment for moment in ends if not study.notes(moment)], MOST_PICTURES - len(noted))
    return {study.root, *noted, *plain}


def _inert(text: str) -> str:
    """Text that Markdown, HTML and MathJax all leave as it is."""

    def entity(found: re.Match[str]) -> str:
        code = f"&#{ord(found[0])};"
        # MathJax reads the finished page, but sees no formula across the edge of an element.
        return f"<span>{code}</span>" if found[0] in "$\\" else code

    return _MARKDOWN_SIGN.sub(entity, " ".join(printable(text).split()))


def _opening_code(study: Study) -> list[str]:
    house_rules = _house_rules(study.match)
    if house_rules is None:
        imports, making = ["import pathlib", "import tempfile", ""], _from_record(study.match)
    else:
        imports, making = [], _from_arguments(study.match, house_rules)
    return [
        *imports,
        "import grodby_nb as gb",
        "",
        f"# {study.say('export.notebook.keeps')}",
        f"if getattr(globals().get('game'), 'seed', None) != {study.match.luck.seed}:",
        *(textwrap.indent(line, "    ") for line in making),
        f"game.language = {study.say.language!r}",
    ]


def _house_rules(match: Match) -> dict[str, Any] | None:
    """Those that are not the standard ones. None if more than that differs, such as the board."""
    maker = games.find(match.rules.name).rules
    if match.rules.revision != maker.revision or repeated_name(match.names):
        return None
    try:
        usual = maker(match.rules.seats, {}).options()
    except InvalidData:
        return None
    changed = {name: value for name, value in match.rules.options().items() if usual.get(name) != value}
    return changed if changed.keys() <= maker.house_rules.keys() else None


def _from_arguments(match: Match, house_rules: dict[str, Any]) -> list[str]:
    rules, start = match.rules, match.tree.root.state
    position = rules.position(start, None)
    first = position.get("first", rules.turn_info(start).turn)
    # The game's own rules may know of more than the notebook passes on, such as the top of a stack.
    usual = type(rules)(rules.seats, house_rules).start({}, first, match.luck)
    is_usual = rules.position(usual, None) == position
    arguments = {
        "players": list(rules.seats),
        "names": match.names,
        "seed": match.luck.seed,
        **({"first": first} if is_usual else {"position": position}),
        **house_rules,
    }
    given = (
        textwrap.indent(f"{name}={pprint.pformat(value, width=100, compact=True, sort_dicts=False)},", "    ")
        for name, value in arguments.items()
    )
    return ["game = gb.new_game(", f"    {rules.name!r},", *given, ")"]


def _from_record(match: Match) -> list[str]:
    """A record with no actions carries a board of one's own, with no file beside the notebook."""
    record = records.record_text(Match(match.rules, match.tree.root.state, match.luck, match.names))
    return [
        "record = (",
        *(f"    {line.strip()!r}" for line in record.split("\n") if line),
        ")",
        "with tempfile.TemporaryDirectory() as folder:",
        "    start = pathlib.Path(folder, 'start.json')",
        "    start.write_text(record, encoding='utf-8')",
        "    game = gb.load(start)",
    ]
