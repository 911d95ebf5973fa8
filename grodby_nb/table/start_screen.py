"""The screen that sets up a game: seats, names, person or bot, and house rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from grodby_nb import rulesets
from grodby_nb.bots import BOTS
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.match import MAX_NAME
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.game import Game, new_game
from grodby_nb.scene.markup import div, icon, join
from grodby_nb.scene.presenter import Choice
from grodby_nb.table import saved_games, transfer, widgets
from grodby_nb.table.asides import Asides
from grodby_nb.table.buttons import Buttons
from grodby_nb.table.clock import Clock
from grodby_nb.table.frame import Frame
from grodby_nb.table.real_table import RealTableChoice
from grodby_nb.teach.lesson_file import has_lessons

_ROLES = ("person", *BOTS, "nobody")


class StartScreen:
    def __init__(
        self,
        ruleset: str,
        frame: Frame,
        on_start: Callable[[Game, dict[str, str]], None],
        on_back: Callable[[], None],
        asides: Asides,
        on_ruleset: Callable[[str], None],
    ) -> None:
        clock = frame.clock
        self._frame = frame
        self._ruleset = ruleset
        self._lobby = rulesets.find(ruleset).lobby
        self._on_start = on_start
        self._say = Translator("en")
        self._seats = [
            _SeatCard(ruleset, seat, role, clock, self._show_seats)
            for seat, role in self._lobby.seats.items()
        ]
        self._rules = {rule: ipywidgets.Checkbox(indent=False) for rule in self._lobby.house_rules}
        self._title, self._credit = widgets.html("gb-title"), widgets.html("gb-footnote")
        self._rules_title, self._problem = widgets.html("gb-strong"), widgets.html()
        self._language = widgets.Picker(clock, frame.set_language)
        self._others = Buttons(clock)
        self._on_ruleset = on_ruleset
        self._begin = widgets.button(clock, self._start, "gb-begin")
        self._back = widgets.button(clock, on_back)
        self._saved, self._samples, self._binder = Buttons(clock), Buttons(clock), widgets.html()
        self._samples_title, self._upload = (
            widgets.html("gb-strong"),
            transfer.uploader(clock, frame.open_record),
        )
        entry = rulesets.find(ruleset)
        self._asides, self.real_table = asides, RealTableChoice(clock, self._show_seats)
        self._study = widgets.button(clock, partial(self._start, from_editor=True), icon="wrench")
        self._calculator = widgets.button(
            clock, partial(asides.calculate, ruleset, frame.show_start), icon="calculator"
        )
        widgets.show(self.real_table.widget, entry.bookkeeper is not None)
        widgets.show(self._study, entry.editor is not None)
        widgets.show(self._calculator, entry.calculator is not None)
        self._learn = widgets.button(
            clock, partial(frame.learn, ruleset, None), "gb-learn", icon="graduation-cap"
        )
        widgets.show(self._learn, has_lessons(ruleset))
        self.widget = widgets.box(
            "gb-start",
            widgets.box("gb-start-top", self._title, self._learn, self._others.widget, self._language.widget),
            self._saved.widget,
            widgets.box("gb-seats", *(card.widget for card in self._seats)),
            self._problem,
            widgets.box("gb-start-row", self.real_table.widget, self._study, self._calculator),
            widgets.box(
                "gb-start-row",
                widgets.box("gb-house-rules", self._rules_title, *self._rules.values()),
                self._back,
                self._begin,
            ),
            widgets.box("gb-start-row", self._samples_title, self._samples.widget, self._upload),
            self._binder,
            self._credit,
        )

    def refresh(self, language: str, can_go_back: bool) -> None:
        say = self._say = Translator(language)
        ruleset = self._ruleset
        self._title.value = join(
            div("gb-game-name", say(f"{ruleset}.title")), div("", say(f"{ruleset}.tagline"))
        )
        self._credit.value = join(say(f"{ruleset}.credit"))
        self._rules_title.value = join(say("start.house_rules"))
        self._language.fill(
            ((name, code) for code, name in LANGUAGES.items()), language, say("table.language")
        )
        self._begin.description, self._back.description = say("start.begin"), say("table.close")
        self._learn.description = say("lessons.learn")
        self._problem.value = ""
        self._others.show(
            [
                (
                    Choice(say("start.switch", game=say(f"{other}.title")), look="chip"),
                    partial(self._on_ruleset, other),
                )
                for other in rulesets.RULESETS
                if other != ruleset
            ]
        )
        self._saved.show(saved_games.offers_to_resume(self._frame, say))
        self._samples.show(saved_games.offers_of_samples(self._frame, say, ruleset))
        self._samples_title.value = join(say("samples.title"))
        self._upload.description = self._upload.tooltip = say("files.upload")
        self._binder.value = div("gb-warning", say("files.binder")) if transfer.is_on_binder() else ""
        widgets.show(self._back, can_go_back)
        self._study.description = say("editor.study")
        if rulesets.find(ruleset).calculator:
            self._calculator.description = say(f"{ruleset}.calculator.title")
        self._show_seats()
        for rule, box in self._rules.items():
            box.description = say(f"{ruleset}.house_rule.{rule}")

    def _show_seats(self) -> None:
        for card in self._seats:
            card.refresh(self._say, allows_bots=not self.real_table.is_chosen)
        playing = [card for card in self._seats if card.role != "nobody"]
        self.real_table.refresh(self._say, [(card.name, card.seat) for card in playing])

    def _start(self, from_editor: bool = False) -> None:
        first = self.real_table.first if self.real_table.is_chosen else None
        playing = [card for card in self._seats if card.role != "nobody"]
        names = {card.seat: card.name for card in playing}
        house_rules: dict[str, Any] = {
            rule: self._lobby.house_rules[rule][box.value] for rule, box in self._rules.items()
        }
        try:
            game = new_game(
                self._ruleset, [card.seat for card in playing], first=first, names=names, **house_rules
            )
        except InvalidData:
            # Names are cut to length and the rest comes from lists, so only the seats can be at fault.
            self._problem.value = div("gb-warning", self._say(f"{self._ruleset}.lobby_needs"), role="alert")
        else:
            game._match.real_table = self.real_table.is_chosen
            bots = {card.seat: card.role for card in playing if card.role in BOTS}
            if from_editor:
                self._asides.set_up(game, lambda edited: self._on_start(edited, bots), self._frame.show_start)
            else:
                self._on_start(game, bots)


class _SeatCard:
    def __init__(
        self, ruleset: str, seat: str, role: str, clock: Clock, on_change: Callable[[], None]
    ) -> None:
        self.seat = seat
        self.role = role
        self._ruleset = ruleset
        self._portrait = widgets.html()
        self._name = ipywidgets.Text(placeholder=seat)
        self._role = widgets.Picker(clock, self._picked)
        self.widget = widgets.box("", self._portrait, self._role.widget, self._name)
        self._set_role(role)
        self._on_change = on_change
        self._name.observe(clock.handler(on_change), "value")

    @property
    def name(self) -> str:
        return str(self._name.value.strip() or self._name.placeholder)[:MAX_NAME]

    def refresh(self, say: Translator, allows_bots: bool) -> None:
        roles = [role for role in _ROLES if allows_bots or role not in BOTS]
        self._set_role(self.role if self.role in roles else "person")
        self._name.placeholder = say(f"{self._ruleset}.seat_name.{self.seat}")
        title = div("gb-name", icon(f"marker-{self.seat}"), self._name.placeholder)
        side = div("gb-quiet", say(f"{self._ruleset}.seat.{self.seat}"))
        self._portrait.value = join(icon(f"portrait-{self.seat}", classes="gb-portrait"), title, side)
        self._name.description = say("start.name")
        self._role.fill(
            ((say(f"start.role.{role}"), role) for role in roles), self.role, say("start.played_by")
        )

    def _picked(self, role: str) -> None:
        self._set_role(role)
        self._on_change()

    def _set_role(self, role: str) -> None:
        self.role = role
        self._name.disabled = role == "nobody"
        widgets.styled(self.widget, f"gb-box gb-seat gb-seat-{self.seat} gb-role-{role}")
