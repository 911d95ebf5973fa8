"""The review on the Charts page: its buttons, the chart of chances and the turning points."""

from functools import partial

from grodby_nb.core import suggestions
from grodby_nb.core.tree import Moment
from grodby_nb.core.verdict import SIGNS
from grodby_nb.scene import charts, svg, verdict_words
from grodby_nb.scene.markup import Html, div, icon, join, span
from grodby_nb.scene.presenter import Choice
from grodby_nb.table import key_moments, widgets
from grodby_nb.table.buttons import Buttons, Offer
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host
from grodby_nb.table.review_run import ReviewRun

_MOST_POINTS = 200


class ReviewBox:
    def __init__(self, host: Host, clock: Clock, run: ReviewRun) -> None:
        self._host, self._run = host, run
        self._status, self._chart = widgets.html("gb-hint"), widgets.html()
        self._cursor = widgets.html("gb-cursors")
        self._controls, self._points = Buttons(clock), Buttons(clock)
        self._drawn: object = None
        self._listed: object = None
        self._judged: list[Moment] = []
        self._can_clear = False
        self._plot = widgets.box("gb-plot gb-chances", self._chart, self._cursor)
        points = widgets.box("gb-turning-points", self._points.widget)
        self.widget = widgets.box(
            "gb-card-box gb-review", self._status, self._controls.widget, self._plot, points
        )
        run.on_progress = self._show_progress
        run.recall()

    def refresh(self) -> None:
        match = self._host.match
        if self._listed != (basis := (match.tree.shape, match.edits)):
            self._listed = basis
            self._judged = [moment for moment in match.tree.main_line if moment.verdict]
            self._can_clear = suggestions.is_reviewed(match.tree)
        self._show_progress()
        self._show_cursor()
        self._points.show([self._point(moment) for moment in self._judged])
        self._controls.show(self._offers())

    def _offers(self) -> list[Offer]:
        run, say = self._run, self._host.say
        if run.status == "asking":
            return [
                (Choice(say("table.cancel"), look="main"), run.stop),
                (Choice(say("review.anyway")), run.start),
            ]
        if run.status == "running":
            return [(Choice(say("review.stop"), look="chip"), run.stop)]
        offers: list[Offer] = []
        is_done = run.status == "done" and run.reviewer and not run.reviewer.is_outdated
        if len(self._host.match.tree.main_line) > 1 and not is_done:
            offers.append((Choice(say("review.start"), look="chip" if self._judged else "main"), run.ask))
        if self._can_clear or run.reviewer:
            offers.append((Choice(say("review.clear"), look="chip"), run.clear))
        return offers

    def _point(self, moment: Moment) -> Offer:
        host, verdict = self._host, moment.verdict
        assert verdict is not None
        when = host.say("round", round=host.match.rules.progress(moment.earlier(1).state).round)
        label = f"{SIGNS[verdict.kind]} {when}: {verdict_words.title(verdict, host.say)}"
        choice = Choice(label, look="chosen" if moment is host.match.here else "chip")
        return choice, partial(host.seek, moment)

    def _show_progress(self) -> None:
        run, say = self._run, self._host.say
        if run.status == "running" and run.reviewer:
            done = int(100 * run.reviewer.progress)
            bar = div("gb-review-bar", div("", style=f"width:{done}%"))
            self._status.value = join(say("review.status.running", percent=done), bar)
        elif run.status == "asking":
            self._status.value = div("gb-warning", say("review.status.asking"), role="alert")
        else:
            is_clean = run.status == "done" and not any(m.verdict and m.verdict.better for m in self._judged)
            status = "done" if run.status == "idle" and self._judged else run.status
            self._status.value = join(say(f"review.status.{'clean' if is_clean else status}"))
        self._draw()

    def _chances(self) -> list[dict[str, float]]:
        return self._run.reviewer.chances if self._run.reviewer else []

    def _draw(self) -> None:
        host, reviewer, chances = self._host, self._run.reviewer, self._chances()
        if self._drawn == (basis := (reviewer, len(chances), host.say)):
            return
        self._drawn = basis
        widgets.show(self._plot, bool(chances))
        if reviewer and chances:
            rules, last = host.match.rules, len(chances) - 1
            stops = [*range(0, last, 1 + last // _MOST_POINTS), last]
            series = {seat: [(at, 100 * chances[at][seat]) for at in stops] for seat in rules.seats}
            title, rounds = host.say("review.chart"), key_moments.round_labels(rules, reviewer.timeline)
            scene = charts.chart(title, series, host.presenter.colours, rounds, top=100)
            self._chart.value = div("gb-chart", Html(svg.picture(scene, title, charts.SIZE[0])))

    def _show_cursor(self) -> None:
        """In a variation, or past what was reviewed, there is no chance to point at."""
        host, reviewer, chances = self._host, self._run.reviewer, self._chances()
        here = host.match.here
        if not (reviewer and chances and here in reviewer.timeline):
            self._cursor.value = ""
            return
        share = here.depth / max(len(chances) - 1, 1)
        left = 100 * (charts.LEFT + share * (charts.RIGHT - charts.LEFT)) / charts.SIZE[0]
        readings = (
            [
                icon(f"marker-{host.presenter.looks[seat]}", host.say.seat(seat)),
                host.say("review.percent", percent=verdict_words.percent(chance)),
            ]
            for seat, chance in chances[here.depth].items()
        )
        cursor = span("gb-cursor", style=f"left:{left:.2f}%")
        self._cursor.value = div("gb-chart", cursor, div("gb-readout", readings))
