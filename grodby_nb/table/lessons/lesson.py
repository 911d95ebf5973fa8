"""A lesson being played: the table's board and choices, under a banner with the task and the verdict."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from grodby_nb import games
from grodby_nb.core.action import Action
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.draw.markup import Content, Html, div, icon, span
from grodby_nb.table.control.bots import seated
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.reader import Hooks
from grodby_nb.table.control.view_state import ALL_SECRETS, OWN_SECRETS
from grodby_nb.table.kit.page import Page, Screen
from grodby_nb.table.kit.ui import Handler, Ui, Work, box
from grodby_nb.table.panels.board import BoardPanel, prompt, reason_to_see_board
from grodby_nb.table.panels.decision import decision, right_column
from grodby_nb.table.panels.game import always_in_sight, holdings
from grodby_nb.table.panels.log import LogPanel
from grodby_nb.table.panels.map import legend
from grodby_nb.table.panels.rules import rules_panel
from grodby_nb.teach.attempt import Attempt
from grodby_nb.teach.lesson import Lesson
from grodby_nb.teach.progress import MOST_STARS

_MOST_SELECTIONS = 30


def stars(say: Translator, count: int) -> Html:
    label = say("lessons.stars", stars=count, most=MOST_STARS)
    unlit = span("gb-unlit", "☆" * (MOST_STARS - count))
    return span("gb-stars", "★" * count, unlit, role="img", aria_label=label)


def language_button(ui: Ui, page: Page) -> Html:
    """It names the next language in that language."""
    codes = list(LANGUAGES)
    following = codes[(codes.index(page.language) + 1) % len(codes)]
    return ui.button(LANGUAGES[following], partial(page.set_language, following), icon="globe")


class LessonScreen(Screen):
    """Holds one attempt. The lesson answers for the opponents, and a verdict stops the game."""

    def __init__(
        self, page: Page, lesson: Lesson, award: Callable[[int], None], back: Work, go_on: Work
    ) -> None:
        self._page, self._award, self._back, self._go_on = page, award, back, go_on
        attempt = self.attempt = Attempt(lesson)
        match = attempt.match
        opponents = [seat for seat in match.rules.seats if seat != lesson.learner]
        bots = seated(match, dict.fromkeys(opponents, lambda view: attempt.reply()))
        hooks = Hooks(
            stop_reason=self._stop_reason,
            entered=attempt.with_draw,
            after_action=self._judge,
            # A mistake is there to be made, and then explained.
            warns=False,
            gives_hints=False,
            trusts_bots=True,
        )
        shown = ALL_SECRETS if lesson.open_cards else OWN_SECRETS
        presenter = games.presenter_for(match.rules)
        presenter.offers_shortcuts = False
        self.controller = Controller(page, match, presenter, bots, hooks, shown)
        self.controller.prefer(layers=frozenset(lesson.layers))
        self._board, self._log = BoardPanel(page, self.controller), LogPanel(self.controller)

    def enter(self) -> None:
        self.controller.wake()
        self.controller.play_on()

    def leave(self) -> None:
        self.controller.sleep()

    def render(self, ui: Ui) -> Html:
        controller, lesson, move = self.controller, self.attempt.lesson, self.attempt.shown_move
        board = self._board
        controller.set_language(ui.say.language)
        if controller.view.panel == "rules":
            panel = box("gb-rules-page", rules_panel(ui, controller))
        else:
            controls, hidden = controller.controls(), {controller.say(key) for key in lesson.hide}
            offered = controls and controls._replace(
                choices=[choice for choice in controls.choices if choice.label not in hidden],
                hint="" if lesson.quiet else controls.hint,
            )
            choices = offered and decision(ui, controller, offered)
            panel = box("gb-play-page", holdings(ui, controller, choices))
        reveal = reason_to_see_board(controller)
        return box(
            "gb-lesson gb-board-only" if lesson.board_only else "gb-lesson",
            self._banner(ui),
            box(
                "gb-play",
                box("gb-top", prompt(controller), data_reveal=reveal),
                box(
                    "gb-left",
                    board.render(ui, self._fields_of(move) if move else ()),
                    board.field_description(),
                    data_reveal=reveal,
                ),
                box(
                    right_column(controller), legend(controller), box("gb-pages", panel), self._log.render(ui)
                ),
                None if lesson.board_only else always_in_sight(ui, controller),
            ),
            data_rules_to=ui.on("rule", Handler(controller.open_rule)),
        )

    def _banner(self, ui: Ui) -> Html:
        attempt, say = self.attempt, self.controller.say
        lesson, verdict, steps = attempt.lesson, attempt.verdict, len(attempt.lesson.steps)
        heading = div(
            "gb-coach-title",
            lesson.title[say.language],
            span("gb-quiet", say("lessons.step", step=attempt.index + 1, steps=steps)) if steps > 1 else None,
            span("gb-praise", "✓ ", attempt.praise[say.language]) if attempt.praise and not verdict else None,
            stars(say, attempt.stars) if attempt.is_solved else None,
        )
        mood = "" if verdict is None else "gb-solved" if verdict.is_right else "gb-missed"
        # Each hint can cost a star, so a double tap must take only one.
        once = ui.within(self.controller.view_name, attempt.hints_taken, mood)
        again = say("lessons.play_again" if attempt.is_solved else "lessons.again")
        hint = say("lessons.hint" if attempt.has_more_hints else "lessons.show_me")
        take_hint = self._take_hint if self.controller.person_to_move else None
        picture = icon(lesson.icon, classes="gb-coach-picture")
        text = div("gb-coach-text", picture, div("", heading, self._message(), aria_live="polite"))
        buttons = (
            ui.button(say("lessons.map"), self._back, icon="th"),
            language_button(ui, self._page),
            ui.within(mood).button(again, self._try_again, "gb-lead" if mood == "gb-missed" else "", "undo"),
            ui.button(say("lessons.next"), self._go_on, "gb-lead", "arrow-right")
            if attempt.is_solved
            else once.button(hint, take_hint, icon="lightbulb-o"),
        )
        # It is brought back into view after a rule has been read, too.
        news = f"{attempt.index} {mood}" if self.controller.view.panel == "play" else None
        return div(f"gb-coach gb-box {mood}", text, box("gb-coach-buttons", buttons), data_reveal=news)

    def _message(self) -> Content:
        attempt, say = self.attempt, self.controller.say
        if verdict := attempt.verdict:
            words = verdict.words[say.language] or ("" if verdict.is_right else say("lessons.missed"))
            opening = span("gb-strong", say("lessons.right" if verdict.is_right else "lessons.wrong"), " ")
            return div("gb-task", opening, words)
        tip = attempt.hint[say.language] if attempt.hint else ""
        if move := attempt.shown_move:
            tip = say("lessons.move", move=self._name_of(move))
        elif attempt.found_no_way:
            tip = say("lessons.not_found")
        return div("gb-task", attempt.step.text[say.language]), div("gb-tip", tip) if tip else None

    def _name_of(self, move: Action) -> str:
        """As its button reads. That may be one that repeats the move, such as for each card of a reserve."""
        controller, controls = self.controller, self.controller.controls()
        choices = controls.choices if controls else ()
        for each in choices:
            if each.action == move:
                return each.label
        if not self._is_a_click(move, controller.view.pending.selection):
            for each in choices:
                first = each.auto_play and each.auto_play(controller.seat_view().state)
                if first and (first.verb, first.args[:-1]) == (move.verb, move.args[:-1]):
                    return each.label
        return controller.presenter.label(move, controller.say)

    def _stop_reason(self) -> str | None:
        verdict = self.attempt.verdict
        return verdict and ("lessons.press_next" if verdict.is_right else "lessons.press_again")

    def _judge(self) -> None:
        self.attempt.catch_up()
        if self.attempt.is_solved:
            self._award(self.attempt.stars)

    def _try_again(self) -> None:
        self.controller.sleep()
        self.attempt.try_again()
        self.enter()
        self.controller.select(None)
        self.controller.dismiss_result()

    def _take_hint(self) -> None:
        self.attempt.take_hint()
        self.controller.cancel()
        if move := self.attempt.shown_move:
            self.controller.dismiss_result()
            self.controller.select(self._selection_for(move))

    def _fields_of(self, move: Action) -> list[str]:
        return [word for word in move.args if word in self.controller.rules.board.neighbours]

    def _is_a_click(self, move: Action, selection: object) -> bool:
        pick = partial(self.controller.presenter.pick, self.controller.seat_view(), selection)
        return any(pick(field).action == move for field in self._fields_of(move))

    def _selection_for(self, move: Action) -> object:
        """The piece or tool with which the move is one click away. None if it takes several."""
        presenter, seat_view = self.controller.presenter, self.controller.seat_view()
        selections = [self.controller.view.pending.selection]
        for selection in islice(selections, _MOST_SELECTIONS):
            choices = presenter.controls(seat_view, selection).choices
            if self._is_a_click(move, selection) or any(choice.action == move for choice in choices):
                return selection
            selections += [c.select for c in choices if c.select is not None and c.select not in selections]
        return None
