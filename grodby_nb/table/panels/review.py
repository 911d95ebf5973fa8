"""The computer's review at a table. It uses every secret, so it is shown only while all of them are."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from grodby_nb.contract.rules import finish
from grodby_nb.core.notes import SIGNS
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment
from grodby_nb.draw.markup import Content, Html, div, span
from grodby_nb.lab.review.reviewer import Reviewer
from grodby_nb.match import review_notes
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.view_state import ALL_SECRETS, OWN_SECRETS, Mode
from grodby_nb.table.kit.scheduler import Scheduler, Timer
from grodby_nb.table.kit.ui import LastResult, Offer, Ui, box, chip, offer
from grodby_nb.table.panels.charts import chart, cursor

_MOST_POINTS = 200


def computer_note(ui: Ui, controller: Controller) -> Html | None:
    """The computer's note on the current moment, with the way to its better line and back."""
    say, here = controller.say, controller.view.moment
    if controller.viewer is not None:
        return None
    text = review_notes.computer_note(controller.match, controller.presenter, here, say)
    if not (text or here.is_suggested):
        return None
    if here.verdict:
        key, goal = "show_better", here.verdict.better and here.earlier(1).child_by(here.verdict.better)
    else:
        key, goal = "back", review_notes.mistake_mended_by(here.branch_start() or here)
    offers = [chip(say(f"review.{key}"), partial(controller.seek, goal))] if goal else []
    note = span("", text or say("review.note.line"), aria_live="polite")
    return box(
        "gb-computer-note",
        div("", span("gb-mark", say("review.computer")), note),
        ui.within(controller.view_name).choices(offers),
    )


class ReviewPanel:
    """Holds the review that runs or has run. It works in slices, so that the table stays awake."""

    def __init__(self, controller: Controller, scheduler: Scheduler, redraw: Callable[[], None]) -> None:
        self._controller, self._timer, self._redraw = controller, Timer(scheduler), redraw
        self._status: Literal["idle", "running", "stopped", "done"] = "idle"
        self._reviewer: Reviewer | None = None
        self._percent = 0
        self._chart: LastResult[Html] = LastResult()

    def ask(self) -> None:
        """Starts, unless someone must first agree to have the secrets shown."""
        controller = self._controller
        controller.open_panel("charts")
        view = controller.view
        is_at_rest = view.mode.is_watching or view.mode is Mode.OVER
        if controller.viewer is None:
            self._start(view.is_shown_until_play)
        elif controller.is_game_over and view.shown == OWN_SECRETS and is_at_rest:
            self._start(is_unasked=True)
        else:
            controller.ask(Message("review.sure"), (Message("review.anyway"), self._start))

    def stop(self) -> None:
        self._timer.cancel()
        self._status = "stopped" if self._status == "running" else self._status

    def render(self, ui: Ui) -> Html:
        controller, say, tree = self._controller, self._controller.say, self._controller.tree
        start = [offer(say("review.start"), self.ask, "main")] if tree.root.following() else []
        if controller.viewer is not None:
            return box("gb-review gb-card-box", div("gb-hint", say("review.status.idle")), ui.choices(start))
        is_reviewed = review_notes.is_reviewed(tree)
        if self._reviewer is None and is_reviewed:
            # A record keeps a review's notes but not its chart, which is quick to draw again.
            self._reviewer = Reviewer(controller.match)
            finish(self._reviewer.chart())
        reviewer = self._reviewer
        judged = [moment for moment in tree.main_line if moment.verdict]
        status: str = "outdated" if reviewer and reviewer.is_outdated else self._status
        offers = [] if status == "done" else start
        if status == "running":
            offers = [chip(say("review.stop"), self.stop)]
        can_clear = status != "running" and (is_reviewed or reviewer)
        if status == "done" and not any(moment.verdict and moment.verdict.better for moment in judged):
            status = "clean" if review_notes.is_known(controller.rules, tree.main_line[-1].state) else "blind"
        elif status == "idle" and judged:
            status = "done"
        words = say(f"review.status.{status}", percent=self._percent)
        bar = div("gb-review-bar", div("", style=f"width:{self._percent}%"))
        return box(
            "gb-review gb-card-box",
            div("gb-hint", (words, bar) if status == "running" else span("", words, aria_live="polite")),
            ui.choices(offers),
            ui.choices(self._turning_points(judged), "gb-turning-points"),
            self._chances(ui, reviewer) if reviewer and reviewer.chances and status != "outdated" else None,
            ui.choices([chip(say("review.clear"), self._clear)]) if can_clear else None,
        )

    def _start(self, is_unasked: bool = False) -> None:
        controller = self._controller
        controller.show_secrets(ALL_SECRETS, until_play=is_unasked)
        if controller.view.bots and controller.mover:
            controller.pause_bots(True)
        reviewer = self._reviewer = Reviewer(controller.match)
        self._status, self._percent = "running", 0

        def after_slice(has_ended: bool) -> None:
            if has_ended:
                self._status = "done" if reviewer.progress == 1 else "stopped"
            if has_ended or self._percent != int(100 * reviewer.progress):
                self._percent = int(100 * reviewer.progress)
                self._redraw()

        self._timer.start_in_slices(0, reviewer.work(), after_slice)

    def _clear(self) -> None:
        self._timer.cancel()
        self._status, self._reviewer = "idle", None
        review_notes.clear_review(self._controller.match)

    def _turning_points(self, judged: list[Moment]) -> Iterator[Offer]:
        controller, times = self._controller, Counter[str]()
        for moment in judged:
            assert moment.verdict is not None
            when = controller.presenter.round_name(moment.earlier(1).state, controller.say)
            label = (
                f"{SIGNS[moment.verdict.kind]} {when}: {review_notes.title(moment.verdict, controller.say)}"
            )
            times[label] += 1
            label += f" ({times[label]})" if times[label] > 1 else ""
            yield chip(label, partial(controller.jump_to, moment), moment is controller.view.moment)

    def _chances(self, ui: Ui, reviewer: Reviewer) -> Content:
        controller, chances, here = self._controller, reviewer.chances, self._controller.view.moment
        last = len(chances) - 1

        def draw() -> Html:
            stops = [*range(0, last, 1 + last // _MOST_POINTS), last]
            course = {at: {seat: 100 * chance for seat, chance in chances[at].items()} for at in stops}
            return chart(controller, controller.say("review.chart"), course, reviewer.timeline, top=100)

        # In a variation there is no chance to point at.
        readings = {
            seat: controller.say("review.percent", percent=review_notes.percent(chance))
            for seat, chance in (chances[here.depth] if here in reviewer.timeline else {}).items()
        }
        return box(
            "gb-plot gb-chances",
            ui.part("chances", "gb-chart", self._chart.get((reviewer, controller.say), draw)),
            div("gb-cursors", cursor(controller, last, readings)) if readings else None,
        )
