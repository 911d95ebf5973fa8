"""The page for notes and variations. While it is open, the board is drawn on instead of played on."""

from functools import partial
from typing import Any

import ipywidgets

from grodby_nb.core.annotation import MARKS, MAX_COMMENT
from grodby_nb.core.timeline import Timeline
from grodby_nb.core.tree import Moment
from grodby_nb.scene.markup import div, join
from grodby_nb.scene.presenter import Choice, Controls, Sight, sight_of
from grodby_nb.table import key_moments, widgets
from grodby_nb.table.buttons import Buttons, Offer
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host


def name_of_move(host: Host, moment: Moment) -> str:
    """The action that led to `moment`, as the viewer saw it."""
    sight = sight_of(host.match.rules, moment, host.seating.viewer, host.say)
    told = host.presenter.narrate(sight)
    text = told[0].text if told else host.presenter.label(sight.action or moment.action, host.say)
    return " ".join(filter(None, (text.removesuffix("."), moment.annotation.mark)))


class NotesPage:
    def __init__(self, host: Host, clock: Clock, timeline: Timeline) -> None:
        self._host = host
        self._clock = clock
        self._timeline = timeline
        self._tool = "arrows"
        self.arrow_start: str | None = None
        self._unconfirmed: Offer | None = None
        self._shown: Moment | None = None
        self._listed: object = None
        self._jump_options: tuple[tuple[str, Moment | str], ...] = ()
        self._is_filling = False
        # The text is sent when the box loses the focus, which is before any click that leaves the moment.
        self._comment = widgets.styled(ipywidgets.Textarea(rows=3, continuous_update=False), "gb-unlabelled")
        self._comment.observe(self._typed, "value")
        self._marks, self._drawing, self._lines = Buttons(clock), Buttons(clock), Buttons(clock)
        self._how, self._lines_title = widgets.html("gb-hint"), widgets.html("gb-strong")
        self._jump = widgets.Picker(
            clock, lambda moment: host.seek(moment) if moment else None, "gb-unlabelled"
        )
        notes = (self._comment, self._marks.widget, self._how, self._drawing.widget)
        lines = (self._lines_title, self._lines.widget, self._jump.widget)
        self.widget = widgets.box("", widgets.box("gb-card-box", *notes), widgets.box("gb-card-box", *lines))

    def press(self, field: str) -> None:
        if self._tool == "highlights":
            self._toggle("highlights", field)
        elif self.arrow_start is None:
            self.arrow_start = field
            self._host.changed()
        else:
            self._end_arrow(field)

    def release(self, field: str) -> None:
        if self.arrow_start not in (None, field):
            self._end_arrow(field)

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        host, say = self._host, self._host.say
        here = host.match.here
        if here is not self._shown:
            self._shown, self._unconfirmed = here, None
        self._is_filling = True
        self._comment.value, self._comment.placeholder = here.annotation.comment, say("notes.write")
        self._comment.description = say("notes.comment")
        self._is_filling = False
        self._marks.show([*map(self._mark, MARKS), (Choice(say("notes.save"), look="chip"), host.changed)])
        self._how.value = join(say(f"notes.how.{'arrow_end' if self.arrow_start else self._tool}"))
        self._drawing.show(self._drawing_offers())
        title = say("notes.sure") if self._unconfirmed else say("notes.variations")
        self._lines_title.value = div("gb-warning" if self._unconfirmed else "", title)
        cancel = (Choice(say("table.cancel"), look="main"), partial(self._ask_first, None))
        self._lines.show([cancel, self._unconfirmed] if self._unconfirmed else self._line_offers())
        # Listing the places scans the whole tree, which a mere seek must not do.
        basis = (host.match.tree.shape, host.match.edits, self._timeline.moments[-1], sight.viewer, say)
        if self._listed != basis:
            self._listed = basis
            self._jump_options = ((say("notes.jump"), ""), *self._places())
        self._jump.fill(self._jump_options, "", say("notes.jump"))

    def _mark(self, mark: str) -> Offer:
        is_on = self._host.game.annotation.mark == mark
        look: Any = "chosen" if is_on else "chip"
        return Choice(mark, look=look), partial(self._host.game.annotate, mark=None if is_on else mark)

    def _drawing_offers(self) -> list[Offer]:
        say, game = self._host.say, self._host.game
        offers: list[Offer] = [
            (
                Choice(say(f"notes.tool.{tool}"), look="chosen" if tool == self._tool else "chip"),
                partial(self._use, tool),
            )
            for tool in ("arrows", "highlights")
        ]
        drawn: list[tuple[str, object, str]] = [
            ("arrows", arrow, " → ".join(map(say.field, arrow))) for arrow in game.annotation.arrows
        ]
        drawn += [("highlights", field, say.field(field)) for field in game.annotation.highlights]
        offers += [
            (Choice(f"✕ {name}", look="chip"), partial(self._toggle, part, item))
            for part, item, name in drawn
        ]
        if game.annotation:
            offers.append((Choice(say("notes.clear_here"), look="chip"), game.clear_annotations))
        return offers

    def _line_offers(self) -> list[Offer]:
        host, say = self._host, self._host.say
        here = host.match.here
        offers: list[Offer] = [
            (
                Choice(name_of_move(host, child), look="next" if child is here.following() else "plain"),
                partial(host.seek, child),
            )
            for child in here.children
        ]
        dangers: list[Offer] = []
        if not host.match.tree.on_main_line(here) and (start := here.branch_start()):
            offers.append((Choice(say("notes.promote"), look="chip"), host.game.promote_variation))
            dangers.append((Choice(say("notes.delete"), look="chip"), partial(host.match.remove, start)))
        dangers.append(
            (Choice(say("notes.clear_all"), look="chip"), partial(host.game.clear_annotations, True))
        )
        return offers + [(danger[0], partial(self._ask_first, danger)) for danger in dangers]

    def _places(self) -> list[tuple[str, Moment]]:
        """The key moments of this line, and the start of every variation in the game."""
        host, say = self._host, self._host.say

        def place(sign: str, moment: Moment, text: str) -> tuple[str, Moment]:
            round_name = say("round", round=host.match.rules.progress(moment.state).round)
            return f"{sign} {round_name} ({moment.depth}): {text[:60]}", moment

        keys = key_moments.along(host, self._timeline)
        starts = (m for m in host.match.tree.moments() if m.parent and m.parent.following() is not m)
        return [
            *(
                place(key.sign, key.moment, key.moment.annotation.comment or say(key.text_key))
                for key in keys
            ),
            *(place(key_moments.BRANCH_SIGN, start, name_of_move(host, start)) for start in starts),
        ]

    def _ask_first(self, danger: Offer | None) -> None:
        def confirmed() -> None:
            assert danger is not None
            self._unconfirmed = None
            danger[1]()

        self._unconfirmed = danger and (danger[0]._replace(look="plain"), confirmed)
        self._host.changed()

    def _use(self, tool: str) -> None:
        self._tool, self.arrow_start = tool, None
        self._host.changed()

    def _end_arrow(self, end: str) -> None:
        start, self.arrow_start = self.arrow_start, None
        if start == end:
            self._host.changed()
        else:
            self._toggle("arrows", (start, end))

    def _toggle(self, part: str, item: object) -> None:
        drawn = getattr(self._host.game.annotation, part)
        self._host.match.annotate(
            {part: [d for d in drawn if d != item] if item in drawn else [*drawn, item]}
        )

    def _typed(self, change: Any) -> None:
        if not self._is_filling:
            self._clock.run(self._host.match.annotate, {"comment": change.new[:MAX_COMMENT]}, self._shown)
