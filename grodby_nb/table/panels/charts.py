"""The Charts panel: the game's figures turn by turn, with a cursor at the current moment."""

from collections.abc import Mapping

from grodby_nb.draw import charts
from grodby_nb.draw.markup import Html, div, icon, span
from grodby_nb.draw.painters import svg
from grodby_nb.match.timeline import Timeline
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.ui import LastResult, Ui, box
from grodby_nb.table.panels.timeline import round_labels

# Each seat's figure, by the number of actions played.
Course = Mapping[int, Mapping[str, float | None]]


def chart(controller: Controller, title: str, course: Course, line: Timeline, top: float = 0) -> Html:
    series = {seat: [(at, now[seat]) for at, now in course.items()] for seat in controller.rules.seats}
    scene = charts.chart(title, series, controller.presenter.colours, round_labels(controller, line), top)
    return Html(svg.picture(scene, title, charts.SIZE[0]))


def cursor(controller: Controller, length: int, readings: Mapping[str, object]) -> Html:
    """Lies over a chart of `length` actions, and gives each seat's value at the current moment."""
    share = controller.view.moment.depth / max(length, 1)
    left = 100 * (charts.LEFT + share * (charts.RIGHT - charts.LEFT)) / charts.SIZE[0]
    values = (
        [icon(f"marker-{controller.presenter.looks[seat]}", controller.say.seat(seat)), str(value)]
        for seat, value in readings.items()
        if value is not None
    )
    return div("gb-chart", span("gb-cursor", style=f"left:{left:.2f}%"), div("gb-readout", values))


class ChartsPanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._charts: LastResult[list[Html]] = LastResult()

    def render(self, ui: Ui) -> Html:
        controller = self._controller
        presenter, moments = controller.presenter, controller.timeline.moments
        keys = (
            span(
                "gb-name",
                icon(f"marker-{presenter.looks[seat]}"),
                Html(svg.icon(charts.key(index, presenter.colours[seat]), (30, 8), 30)),
                span("", controller.say.seat(seat)),
            )
            for index, seat in enumerate(controller.rules.seats)
        )
        now = presenter.figures(controller.seat_view().state)
        cursors = (cursor(controller, len(moments) - 1, now[name]) for name in presenter.charted)
        pictures = self._charts.get((moments[-1], controller.viewer, controller.say), self._draw)
        plot = box("gb-plot", ui.part("charts", "gb-charts", pictures), div("gb-cursors gb-charts", cursors))
        return box("gb-card-box", div("gb-chart-key", keys), plot)

    def _draw(self) -> list[Html]:
        controller = self._controller
        timeline, presenter = controller.timeline, controller.presenter
        samples = {
            actions: presenter.figures(controller.seat_view(timeline.moments[actions]).state)
            for actions in [*timeline.turns, len(timeline.moments) - 1]
        }
        pictures = []
        for name in presenter.charted:
            course = {at: figures[name] for at, figures in samples.items()}
            title = controller.say(f"{controller.rules.name}.figure.{name}")
            pictures.append(div("gb-chart", chart(controller, title, course, timeline)))
        return pictures
