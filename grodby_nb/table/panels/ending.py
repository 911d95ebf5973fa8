"""The last screen of a game: who won and why, its course in one picture, and what to do next."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from grodby_nb.core.tree import Moment
from grodby_nb.draw import charts
from grodby_nb.draw.markup import Content, Html, div, icon, span
from grodby_nb.draw.painters import svg
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.view_state import Mode
from grodby_nb.table.kit.ui import LastResult, Offer, Ui, Work, box, offer
from grodby_nb.table.panels.charts import Course, chart

_MOST_SIGNS = 8
_CONFETTI = 24


class EndingPanel:
    """Opens by itself when a game is played to its end, and in a replay only when it is asked for."""

    def __init__(self, controller: Controller, rematch: Work, review: Work, new_game: Work) -> None:
        self._controller = controller
        self._rematch, self._review, self._new_game = rematch, review, new_game
        # What a person chose for each end of the game.
        self._is_open: dict[Moment, bool] = {}
        self._summary: LastResult[Content] = LastResult()

    def offers(self) -> list[Offer]:
        """For beside the board, when the game is over."""
        return [*self._next_steps(), offer(self._controller.say("story.show"), partial(self._open, True))]

    def render(self, ui: Ui) -> Html | None:
        controller, say, view = self._controller, self._controller.say, self._controller.view
        if controller.mover or view.panel != "play" or view.pending.question:
            return None
        is_due = view.mode is Mode.OVER and view.moment is controller.tree.main_line[-1]
        if not self._is_open.get(view.moment, is_due):
            return None
        summary = self._summary.get((view.moment, controller.viewer, say, view.people), self._summarise)
        put_away = offer(say("story.put_away"), partial(self._open, False))
        card = box(
            "gb-ending",
            summary,
            ui.within("ending", controller.view_name).choices([*self._next_steps(), put_away]),
            role="dialog",
            aria_label=say("story.show"),
            tabindex="-1",
            data_reveal="ending",
        )
        arrival = "" if view.moment in self._is_open else " gb-after-last-move"
        return div(f"gb-ending-holder{arrival}", div("gb-ending-shade"), card)

    def _next_steps(self) -> list[Offer]:
        say = self._controller.say
        return [
            offer(say("story.rematch"), self._rematch, "main"),
            offer(say("review.start"), self._start_review),
            offer(say("table.new_game"), self._new_game),
        ]

    def _open(self, is_open: bool) -> None:
        self._is_open[self._controller.view.moment] = is_open
        self._controller.dismiss_result()

    def _start_review(self) -> None:
        self._open(False)
        self._review()

    def _summarise(self) -> Content:
        controller, say = self._controller, self._controller.say
        presenter, timeline, end = controller.presenter, controller.timeline, controller.seat_view()
        story, winners, people = presenter.story, controller.rules.winners(end.state), controller.view.people
        signs, last = self._signs(), controller.view.moment.depth

        def seen(moment: Moment) -> object:
            # A real table's corrections are made in everyone's sight, so its past holds no secret now.
            return (moment if controller.match.real_table else controller.seat_view(moment)).state

        course = {
            depth: story.scores(seen(timeline.moments[depth]), end.state)
            for depth in sorted({*timeline.rounds, last, *(moment.depth for moment in signs)})
        }
        title = say("story.won", seats=winners, count=len(winners))
        losers = [seat for seat in people if seat not in winners]
        has_lost = bool(people) and losers == people
        kind_word = say("story.well_done", seats=people) if people else ""
        if losers:
            by_round = [course[depth][losers[0]] for depth in [*timeline.rounds, last]]
            known = [score for score in by_round if score is not None]
            praise = story.praise(known, say) if len(losers) == 1 and known == by_round else ""
            kind_word = say("story.lost", seats=losers, praise=praise)
        portraits = [icon(f"portrait-{presenter.looks[seat]}", classes="gb-portrait") for seat in winners]
        pieces = [span("", style=f"--n:{n};--turn:{n * 7 % 11}") for n in range(_CONFETTI)]
        headline = div(
            "", div("gb-ending-title", title), div("", story.why_won(end)), div("gb-ending-word", kind_word)
        )
        return [
            None if has_lost else div("gb-confetti", pieces, aria_hidden="true"),
            div("gb-ending-top", portraits, headline, None if has_lost else icon("trophy")),
            div("gb-ending-course", self._chart(course, signs), self._key(course[last], signs)),
        ]

    def _signs(self) -> dict[Moment, tuple[str, str]]:
        """The kind and seat of the gravest and latest key moments that have room. The seats take turns."""
        controller, moments = self._controller, self._controller.timeline.moments
        kinds, info = list(controller.presenter.key_moments), controller.rules.turn_info
        found = [
            (moment, event.kind, event.facts.get("seat", info(moment.earlier(1).state).turn))
            for moment in reversed(moments)
            for event in moment.events
            if event.kind in kinds
        ]
        signs: dict[Moment, tuple[str, str]] = {}
        shown = Counter[str]()
        while found and len(signs) < _MOST_SIGNS:
            moment, kind, seat = min(found, key=lambda each: (kinds.index(each[1]), shown[each[2]]))
            signs[moment] = kind, seat
            shown[seat] += 1
            found = [each for each in found if abs(each[0].depth - moment.depth) > len(moments) / 14]
        return signs

    def _chart(self, course: Course, signs: Mapping[Moment, tuple[str, str]]) -> Html:
        controller, say, presenter = self._controller, self._controller.say, self._controller.presenter
        top = max(1, *(score or 0 for scores in course.values() for score in scores.values()))
        title = say("story.course", figure=say(f"{controller.rules.name}.figure.{presenter.story.figure}"))
        pins = []
        for moment, (kind, seat) in signs.items():
            x = charts.LEFT + (charts.RIGHT - charts.LEFT) * moment.depth / max(course)
            y = charts.BOTTOM - (charts.BOTTOM - charts.TOP) * (course[moment.depth][seat] or 0) / top
            place = f"left:{x / charts.SIZE[0]:.1%};top:{y / charts.SIZE[1]:.1%}"
            name = f"{say.seat(seat)}: {say(f'{controller.rules.name}.key_moment.{kind}')}"
            style = f"{place};border-color:{presenter.colours[seat]}"
            pins.append(span("gb-ending-sign", presenter.key_moments[kind], style=style, title=name))
        return div("gb-ending-chart", chart(controller, title, course, controller.timeline), pins)

    def _key(self, final: Mapping[str, int | None], signs: Mapping[Moment, tuple[str, str]]) -> Html:
        """The standings, each with its line in the chart, and what the chart's signs mean."""
        controller, say, presenter = self._controller, self._controller.say, self._controller.presenter
        seats = controller.rules.seats
        standings = [
            div(
                f"gb-standing gb-seat-{presenter.looks[seat]}",
                span("gb-name", icon(f"marker-{presenter.looks[seat]}"), span("", say.seat(seat))),
                Html(svg.icon(charts.key(seats.index(seat), presenter.colours[seat]), (30, 8), 30)),
                span("gb-strong", str(final[seat])),
            )
            for seat in presenter.story.standings(controller.seat_view().state)
        ]
        meanings = [
            div("", span("gb-ending-sign", sign), " ", say(f"{controller.rules.name}.key_moment.{kind}"))
            for kind, sign in presenter.key_moments.items()
            if any(kind == shown for shown, _ in signs.values())
        ]
        return div("gb-ending-key", standings, meanings)
