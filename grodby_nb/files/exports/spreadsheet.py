"""`.csv`: a row for each player at the start, and after each turn of the main line."""

import csv
import io
import re

from grodby_nb.core.correction import CORRECT
from grodby_nb.core.tree import Moment
from grodby_nb.files.exports.study import Study, note_lines, printable

# Where the decimal sign is a comma, Excel starts a new cell at a semicolon, even inside quotes.
_BEFORE_A_FORMULA = re.compile(r"""(^|[;\t\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def render(study: Study) -> bytes:
    say, line = study.say, study.main.moments
    figures = list(study.figures(study.root))
    rows: list[list[object]] = [
        [
            *(say(f"export.column.{name}") for name in ("turn", "round", "whose", "actions", "seat", "name")),
            *(say(f"{study.rules.name}.figure.{name}") for name in figures),
            say("export.column.notes"),
            say("export.column.credit"),
        ]
    ]
    for turn, (start, end) in enumerate([(0, 0), *study.main.spans()]):
        progress, values = study.rules.progress(line[start].state), study.figures(line[end])
        is_turn = turn > 0 and progress.phase != "setup"
        when = [turn, progress.round if is_turn else 0, say.seat(progress.turn) if is_turn else "", end]
        told = line[start + 1 : end + 1] or [study.root]
        notes = "\n".join(text for moment in told for text in _remarks(study, moment))
        for seat in study.rules.seats:
            own = [values[name].get(seat) for name in figures]
            extras = [notes if seat == progress.turn else "", study.credit if len(rows) == 1 else ""]
            rows.append([*when, seat, say.seat(seat), *own, *extras])
    file = io.StringIO()
    csv.writer(file).writerows([_inert(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel garbles æ, ø and å.
    return file.getvalue().encode("utf-8-sig")


def _remarks(study: Study, moment: Moment) -> list[str]:
    """A correction is told, since the figures would otherwise jump for no reason."""
    told = study.sentences(moment) if moment.action.verb == CORRECT else []
    return [*(sentence.text for sentence in told), *note_lines(study, moment)]


def _inert(cell: object) -> object:
    return _BEFORE_A_FORMULA.sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell
