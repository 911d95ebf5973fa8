"""A class's stars as one table, from progress files and lists of codes. It only reads."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from grodby_nb import games
from grodby_nb.core import checks
from grodby_nb.core.data_files import decode, read_bytes
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, Translator
from grodby_nb.teach.class_list import Result, read_list, tidy
from grodby_nb.teach.lesson_file import is_lesson, read_lesson, shipped
from grodby_nb.teach.progress import FIRST_TEACHERS_NUMBER, FORMAT, parse_progress, read_code

_OUR_FOLDERS = ("grodby-saves", "grodby-notebooks")

# A ruleset and the number of one of its lessons.
_Column = tuple[str, int]


class ClassTable:
    """Holds what has been read so far, and a message for each file or line that could not be used."""

    def __init__(self, say: Translator) -> None:
        self.faults: list[Message | InvalidData] = []
        self._say = say
        self._results: list[Result] = []
        # A teacher's lessons: those that were given as files, and those that progress files name.
        self._given: dict[_Column, str] = {}
        self._titles: dict[str, object] = {}

    def read(self, path: Path) -> None:
        """A progress file, a list of codes, or a teacher's lesson, which names its column."""
        try:
            if path.is_dir():
                raise InvalidData(Message("class.no_progress_files", folder=path))
            raw = read_bytes(path)
            if is_lesson(text := decode(raw, str(path))):
                lesson = read_lesson(raw, str(path))
                self._given[lesson.rules.name, lesson.number] = lesson.title[self._say.language]
            else:
                with checks.explained("bad.within", where=str(path)):
                    self._read_stars(text, path)
        except InvalidData as error:
            self.faults.append(error)

    def rows(self) -> list[list[object]]:
        """The headings, and then each pupil's name, total and stars."""
        columns = self._columns()
        rows: list[list[object]] = [[self._say("class.name"), self._say("class.total"), *columns.values()]]
        for results in self._pupils():
            won = {(each.ruleset, number): count for each in results for number, count in each.stars.items()}
            stars = [won.get(column, 0) for column in columns]
            rows.append([results[0].name, sum(stars), *stars])
        return rows

    def shared_names(self) -> Iterator[Message]:
        places: dict[str, list[str]] = {}
        for first, *_ in self._pupils():
            places.setdefault(first.name, []).append(first.place)
        return (
            Message("class.same_name", name=name, places=at) for name, at in places.items() if len(at) > 1
        )

    def _read_stars(self, text: str, path: Path) -> None:
        if path.suffix == ".progress" or FORMAT in text:
            content = parse_progress(text.encode())
            ruleset, stars = read_code(content["code"])
            self._results.append(Result(_pupil_of(path, ruleset), str(path.parent), ruleset, stars))
            self._titles |= content.get("titles", {})
            return
        results, faults = read_list(text, str(path))
        if not results and not faults:
            raise InvalidData(Message("class.empty"))
        self._results += results
        self.faults += faults

    def _pupils(self) -> list[list[Result]]:
        """A name's results in different games share a row, unless the name may be of two pupils."""
        counts = Counter((result.name, result.ruleset) for result in self._results)
        shared = {name for (name, _), count in counts.items() if count > 1}
        seen: Counter[tuple[str, str, str]] = Counter()
        pupils: dict[tuple[str, str, int], list[Result]] = {}
        for result in self._results:
            place = result.place if result.name in shared else ""
            key = result.name, place, result.ruleset
            seen[key] += 1
            pupils.setdefault((result.name, place, seen[key]), []).append(result)
        return list(pupils.values())

    def _columns(self) -> dict[_Column, str]:
        say = self._say
        rulesets = [name for name in games.names() if any(each.ruleset == name for each in self._results)]
        columns = {
            (name, each.number): each.title[say.language] for name in rulesets for each in shipped(name)
        }
        columns |= self._given
        for column in sorted({(each.ruleset, number) for each in self._results for number in each.stars}):
            whose = "class.teachers_lesson" if column[1] >= FIRST_TEACHERS_NUMBER else "class.later_lesson"
            columns.setdefault(column, str(self._titles.get(str(column[1]), say(whose, number=column[1]))))
        if len(rulesets) > 1:
            columns = {column: f"{say(f'{column[0]}.title')}: {title}" for column, title in columns.items()}
        seen: Counter[str] = Counter()
        for column, title in columns.items():
            seen[title] += 1
            columns[column] = title if seen[title] == 1 else f"{title} ({seen[title]})"
        return columns


def _pupil_of(path: Path, ruleset: str) -> str:
    """Every pupil's file has the same name at first, so then the folder that it is in must tell."""
    stem = re.sub(r"(\.(progress|json|txt))+$", "", path.name, flags=re.IGNORECASE)
    ours = f"lessons-{ruleset}"
    if re.fullmatch(rf"{re.escape(ours)}([ -]+(copy|kopi)[ (\d)]*)?", stem, re.IGNORECASE):
        folders = reversed(Path(os.path.abspath(path)).parent.parts)  # noqa: PTH100 (a link's own name counts)
        return tidy(next(folder for folder in folders if folder not in _OUR_FOLDERS))
    rest = stem.replace(ours, "").strip(" _-.")
    # A browser calls a second download "lessons-grodby (1)".
    return tidy(rest if any(map(str.isalpha, rest)) else stem)
