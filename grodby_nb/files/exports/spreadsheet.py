"""`.csv`: a row for each player at the start, and after each turn of the main line."""

import csv
import io
import re

from grodby_nb.core.tree import Moment
from grodby_nb.files.exports.study import Study, printable
from grodby_nb.match.correction import CORRECT

# An Excel that expects the other separator starts a new cell at it, even inside quotes.
_BEFORE_A_FORMULA = {
    used: re.compile(rf"""(^|[{other}\t\n])(?=(?:[^\S\n]|")*[=+\-@＝＋－＠])""")
    for used, other in (",;", ";,")
}


def render(study: Study) -> bytes:
    say, line = study.say, study.main.moments
    figures = list(study.figures(study.root))
    headings = [f"export.column.{name}" for name in ("turn", "round", "whose", "actions", "seat", "name")]
    headings += [f"{study.rules.name}.figure.{name}" for name in figures]
    headings += ["export.column.notes", "export.column.credit"]
    rows: list[list[object]] = [[say(key) for key in headings]]
    for turn, (start, end) in enumerate([(0, 0), *study.main.spans()]):
        info, values = study.rules.turn_info(line[start].state), study.figures(line[end])
        is_turn = turn > 0 and not info.is_setup
        when = [turn, info.round if is_turn else 0, say.seat(info.turn) if is_turn else "", end]
        told = line[start + 1 : end + 1] or [study.root]
        remarks = [text for moment in told for text in _remarks(study, moment)]
        notes = "\n".join([study.notice, *remarks] if study.notice and not turn else remarks)
        for seat in study.rules.seats:
            own = [values[name].get(seat) for name in figures]
            extras = [notes if seat == info.turn else "", study.credit if len(rows) == 1 else ""]
            rows.append([*when, seat, say.seat(seat), *own, *extras])
    return as_csv(rows, say("export.separator"))


def as_csv(rows: list[list[object]], separator: str) -> bytes:
    """As Excel opens it, with no text taken for a formula."""
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([_inert(cell, separator) for cell in row] for row in rows)
    # Without the byte order mark, Excel garbles æ, ø and å.
    return file.getvalue().encode("utf-8-sig")


def _remarks(study: Study, moment: Moment) -> list[str]:
    """A correction is told, since the figures would otherwise jump for no reason."""
    return (study.sentences(moment) if moment.action.verb == CORRECT else []) + study.note_lines(moment)


def _inert(cell: object, separator: str) -> object:
    return _BEFORE_A_FORMULA[separator].sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell
