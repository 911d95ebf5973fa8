"""A game as one viewer may read it: what every format is made from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from grodby_nb import games
from grodby_nb.contract.presenter import Figures, SeatView
from grodby_nb.core.notes import Annotation
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment, Tree
from grodby_nb.draw.shapes import Scene
from grodby_nb.files import pictures
from grodby_nb.match import visibility
from grodby_nb.match.match import Match
from grodby_nb.match.review_notes import computer_note
from grodby_nb.match.timeline import Timeline

T = TypeVar("T")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Passage(NamedTuple):
    """Actions that are told together. `level` is 0 on the main line, 1 in a variation of it, and so on."""

    start: Moment
    moments: list[Moment]
    level: int
    opens_variation: bool

    @property
    def end(self) -> Moment:
        return self.moments[-1]


class Study:
    """Holds a match, the line that `viewer` may see of it, and the words of one language.

    With `notes`, the viewer also gets the notes that were written with more in sight.
    """

    def __init__(self, match: Match, viewer: str | None, language: str, notes: bool = False) -> None:
        self.match = match
        self.rules = match.rules
        self.viewer = viewer
        self._reader = None if notes else viewer
        self.say = match.translator(language)
        self.presenter = games.presenter_for(match.rules)
        self.tree, notices = _line_for(match, viewer)
        # What every format says about the line that it follows, if that is not plainly the game.
        self.notice = " ".join(map(self.say, notices))
        self.main = Timeline(match.rules, self.tree)
        self.root = self.tree.root
        self.title = self.say("export.title", seats=list(self.rules.seats))
        self.credit = self.presenter.credit(self.say)
        self.turn_starts = {self.main.moments[depth] for depth in self.main.turns}
        self.round_starts = {self.main.moments[depth] for depth in self.main.rounds}
        line = Timeline(self.rules, self.tree)
        for moment in self.tree.moments():
            if line.run_through(moment):
                self.turn_starts.update(line.moments[depth] for depth in line.turns)
                self.round_starts.update(line.moments[depth] for depth in line.rounds)

    @property
    def point_of_view(self) -> str:
        if self.viewer is None:
            return self.say("export.all_open")
        seen = self.say("export.seen_by" if self.viewer else "export.seen_by_all", seat=self.viewer)
        # Said of every game, since a review's lines would otherwise tell that it found a mistake.
        return f"{seen} {self.say('export.no_variations')}"

    @property
    def house_rules(self) -> str:
        chosen = "; ".join(self.presenter.house_rules(self.say))
        return chosen and f"{self.say('start.house_rules')}: {chosen}."

    def view(self, moment: Moment) -> SeatView[Any]:
        return visibility.seat_view(self.match, moment, self.viewer, self.say)

    def notes(self, moment: Moment) -> Annotation:
        """A person's notes, then the computer's, which has all cards in sight."""
        own = visibility.note_for(moment, self._reader, self.say.language)
        note = self._reader is None and computer_note(self.match, self.presenter, moment, self.say)
        if not note:
            return own
        return replace(own, comment=f"{own.comment}\n{self.say('review.signed', note=note)}".strip())

    def note_lines(self, moment: Moment) -> list[str]:
        note = self.notes(moment)
        words = printable(" ".join(filter(None, (note.mark, note.comment))))
        return [*words.splitlines(), *self.drawing_lines(moment)]

    def drawing_lines(self, moment: Moment) -> list[str]:
        """A moment's arrows and highlights in words."""
        note, say = self.notes(moment), self.say
        arrows = [f"{say.field(start)} → {say.field(end)}" for start, end in note.arrows]
        lines = [say("export.arrows", arrows=arrows)] if arrows else []
        return lines + ([say("export.highlights", fields=note.highlights)] if note.highlights else [])

    def picture(self, moment: Moment) -> Scene:
        return pictures.scene_of(self.rules, self.view(moment), self.notes(moment))

    def sentences(self, moment: Moment) -> list[str]:
        return [sentence.text for sentence in self.presenter.narrate(self.view(moment))]

    def status(self, moment: Moment) -> str:
        return self.presenter.status(self.view(moment))

    def figures(self, moment: Moment) -> Figures:
        return self.presenter.figures(self.view(moment).state)

    def round_name(self, moment: Moment) -> str:
        info = self.rules.turn_info(moment.state)
        return self.say("export.setup") if info.is_setup else self.say("round", round=info.round)

    def turn_name(self, moment: Moment) -> str:
        info = self.rules.turn_info(moment.state)
        if info.is_setup:
            return self.round_name(moment)
        return self.say("export.turn", round=info.round, seat=info.turn)

    def variations(self, moment: Moment) -> list[Moment]:
        """A view has none, since its tree is just one line."""
        return [child for child in moment.children if child is not moment.following()]

    def passages(self) -> Iterator[Passage]:
        """The whole game in reading order. A variation comes after the action that it replaces."""
        if first := self.root.following():
            waiting = [(first, 0, False)]
        else:
            waiting = [(aside, 1, True) for aside in reversed(self.variations(self.root))]
        while waiting:
            first, level, opens_variation = waiting.pop()
            assert first.parent is not None
            passage = Passage(first.parent, self._told_together(first, level), level, opens_variation)
            yield passage
            end, following = passage.end, passage.end.following()
            if following:
                waiting.append((following, level, False))
            asides = [*self._alternatives(end), *(() if following else self.variations(end))]
            waiting += [(aside, level + 1, True) for aside in reversed(asides)]

    def _told_together(self, first: Moment, level: int) -> list[Moment]:
        moments = [last := first]
        while (following := last.following()) and not (
            self.notes(last)
            or last in self.turn_starts
            or self._alternatives(last)
            # A notebook can name a fork inside a variation only if a cell ends there.
            or (level and self.variations(last))
        ):
            moments.append(last := following)
        return moments

    def _alternatives(self, moment: Moment) -> list[Moment]:
        parent = moment.parent
        return self.variations(parent) if parent and parent.following() is moment else []


def _line_for(match: Match, viewer: str | None) -> tuple[Tree, list[Message]]:
    """A view of a running game ends at the position, since what lies beyond may only have been tried."""
    tree, end = match.tree, match.tree.main_line[-1]
    fork, way = tree.fork_before(match.here)
    if viewer is not None and not match.rules.winners(end.state):
        cut = [] if match.here is end else [Message("line.ends_here", number=match.here.depth)]
        shown = visibility.last_shown(match, match.here, viewer)
        return tree.only_to(shown), visibility.line_notices(match, viewer) or cut
    notices = [Message("line.main_followed", number=fork.depth)] if way else []
    return tree if viewer is None else tree.only_to(end), notices


def printable(text: str) -> str:
    """Text with plain line ends, and nothing that a terminal obeys or UTF-8 cannot hold."""
    return _UNPRINTABLE.sub("\ufffd", "\n".join(text.splitlines()))


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most `most` of the items, spread out and ending with the last."""
    count = min(len(items), max(most, 0))
    return [items[(index + 1) * len(items) // count - 1] for index in range(count)]
