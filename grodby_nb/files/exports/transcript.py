"""`.txt`: the game in sentences, with its notes and variations."""

import textwrap
from collections.abc import Iterator

from grodby_nb.core.tree import Moment
from grodby_nb.files.exports.study import Passage, Study, printable

_WIDTH = 100
_MARGIN = " " * 7
_DEEPEST_INDENT = 8


def render(study: Study) -> bytes:
    lines = [study.title, study.point_of_view, *textwrap.wrap(study.notice, _WIDTH)]
    lines += textwrap.wrap(study.house_rules, _WIDTH)
    lines += _notes(study, study.root)
    level = 0
    for passage in study.passages():
        bars = "    |" * min(passage.level, _DEEPEST_INDENT)
        if passage.level < level and not passage.opens_variation:
            lines.append(bars)
        level = passage.level
        lines += [f"{bars} {line}" if bars else line for line in _passage(study, passage)]
    lines += ["", study.status(study.main.moments[-1]), "", *textwrap.wrap(study.credit, _WIDTH)]
    return "".join(f"{printable(line).rstrip()}\n" for line in lines).encode()


def _passage(study: Study, passage: Passage) -> Iterator[str]:
    if passage.opens_variation:
        yield from ("", study.say("export.variation_after", number=passage.start.depth))
    elif passage.start in study.turn_starts:
        yield from ("", study.turn_name(passage.start))
    for moment in passage.moments:
        action = study.view(moment).action
        assert action is not None
        words = study.sentences(moment) or [f"{study.presenter.label(action, study.say)}."]
        text = " ".join([*words, f"[{action}]"])
        number = f"{moment.depth:5}. "
        yield from textwrap.wrap(text, _WIDTH, initial_indent=number, subsequent_indent=_MARGIN)
    yield from _notes(study, passage.end)


def _notes(study: Study, moment: Moment) -> Iterator[str]:
    """Every line is marked, so that a comment cannot pass for an action."""
    for line in study.note_lines(moment):
        for part in textwrap.wrap(line, _WIDTH - len(_MARGIN) - 2, break_long_words=False) or [""]:
            yield f"{_MARGIN}> {part}"
