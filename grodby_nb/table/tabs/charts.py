"""The page of charts: the game's figures turn by turn, with a cursor at the current moment."""

from typing import Any

from grodby_nb.core.timeline import Timeline
from grodby_nb.scene import charts, svg
from grodby_nb.scene.markup import Html, div, icon, span
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.table import key_moments, widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host
from grodby_nb.table.review_box import ReviewBox
from grodby_nb.table.review_run import ReviewRun


class ChartsPage:
    def __init__(self, host: Host, timeline: Timeline, clock: Clock, review: ReviewRun) -> None:
        self._review = ReviewBox(host, clock, review)
        self._host = host
        self._timeline = timeline
        self._drawn: object = None
        self._key, self._charts, self._cursors = widgets.html(), widgets.html(), widgets.html("gb-cursors")
        figures = widgets.box("gb-card-box", self._key, widgets.box("gb-plot", self._charts, self._cursors))
        self.widget = widgets.box("", self._review.widget, figures)

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        self._review.refresh()
        host, moments = self._host, self._timeline.moments
        if self._drawn != (basis := (moments[-1], sight.viewer, sight.say)):
            self._drawn = basis
            self._draw(sight)
        share = host.match.here.depth / max(len(moments) - 1, 1)
        left = 100 * (charts.LEFT + share * (charts.RIGHT - charts.LEFT)) / charts.SIZE[0]
        now = host.presenter.figures(sight.state)
        cells = (
            div(
                "gb-chart",
                span("gb-cursor", style=f"left:{left:.2f}%"),
                div(
                    "gb-readout",
                    (
                        [icon(f"marker-{host.presenter.looks[s]}", sight.say.seat(s)), str(v)]
                        for s, v in now[name].items()
                        if v is not None
                    ),
                ),
            )
            for name in host.presenter.charted
        )
        self._cursors.value = div("gb-charts", cells)

    def _draw(self, sight: Sight[Any]) -> None:
        host, timeline, say = self._host, self._timeline, sight.say
        rules, presenter = host.match.rules, host.presenter
        samples = {}
        for actions in [*timeline.turns, len(timeline.moments) - 1]:
            state = timeline.moments[actions].state
            samples[actions] = presenter.figures(
                state if sight.viewer is None else rules.mask(state, sight.viewer)
            )
        rounds = key_moments.round_labels(rules, timeline)
        pictures = []
        for name in presenter.charted:
            series = {
                seat: [(at, figures[name][seat]) for at, figures in samples.items()] for seat in rules.seats
            }
            title = say(f"{rules.name}.figure.{name}")
            scene = charts.chart(title, series, presenter.colours, rounds)
            pictures.append(div("gb-chart", Html(svg.picture(scene, title, charts.SIZE[0]))))
        self._charts.value = div("gb-charts", pictures)
        keys = (
            span(
                "gb-name",
                icon(f"marker-{presenter.looks[seat]}"),
                Html(svg.icon(charts.key(index, presenter.colours[seat]), (30, 8), 30)),
                span("", say.seat(seat)),
            )
            for index, seat in enumerate(rules.seats)
        )
        self._key.value = div("gb-chart-key", keys)
