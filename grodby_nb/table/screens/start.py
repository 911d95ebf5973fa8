"""The start screen: the story, a first game, the set-up of any other, and games to resume or watch."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from grodby_nb import games
from grodby_nb.bots import BOTS, LEVELS
from grodby_nb.core.data_files import DATA
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, Translator
from grodby_nb.draw.markup import Html, div, icon, join, tag
from grodby_nb.files import autosave
from grodby_nb.files.own_set import OwnSet, rules_with
from grodby_nb.game import Game, new_game
from grodby_nb.match.match import MAX_NAME, Match
from grodby_nb.table.kit.page import Page, Screen
from grodby_nb.table.kit.ui import LastResult, Ui, Work, box, chip, warning
from grodby_nb.table.panels.files import MOST_UPLOAD_MB, loss_warning
from grodby_nb.table.screens.set_editor import SetEditor
from grodby_nb.teach.lesson_file import has_lessons

_SAVED_BUTTONS = 3


class Destinations(Protocol):
    """Where the start screen leads. `Navigator` is one."""

    def saved_games(self) -> list[autosave.SavedGame]: ...
    def own_set(self, ruleset: str) -> OwnSet: ...
    def show_start(self, ruleset: str | None = None) -> None: ...
    def begin(self, game: Game, bots: dict[str, str]) -> None: ...
    def set_up(self, game: Game, bots: dict[str, str]) -> None: ...
    def resume(self, path: Path) -> None: ...
    def open_record(self, raw: bytes, name: str) -> None: ...
    def calculate(self, ruleset: str, options: dict[str, Any]) -> None: ...
    def learn(self, ruleset: str) -> None: ...


def label_of(saved: autosave.SavedGame, with_seconds: bool = False) -> Message:
    time = saved.saved_at.isoformat(" ", "seconds" if with_seconds else "minutes")
    facts = {"names": saved.names, "round": saved.round, "time": time}
    return Message("files.watch_saved" if saved.is_over else "files.resume", **facts)


class StartScreen(Screen):
    """Holds the choices for the next game. They begin as those of the game before, if there was one."""

    def __init__(
        self, page: Page, go: Destinations, ruleset: str, before: Match | None, back: Work | None
    ) -> None:
        self._page, self._go, self.ruleset, self._back = page, go, ruleset, back
        self._entry = games.find(ruleset)
        self._roles: dict[str, str] = dict(self._entry.default_roles)
        self._names = dict.fromkeys(self._roles, "")
        maker = self._entry.rules
        self._house_rules = {rule: rule in maker.recommended_house_rules for rule in maker.house_rules}
        self._data: dict[str, Any] = {}
        self._data_before: dict[str, Any] = {}
        self.is_real_table = False
        self.first: str | None = None
        self._problem: Message | InvalidData | None = None
        self._saved: LastResult[list[autosave.SavedGame]] = LastResult()
        self._rules = self._entry.rules(self._entry.default_players, {})
        self._looks = games.presenter_for(self._entry.rules(list(self._roles), {})).looks
        if before and before.rules.name == ruleset:
            self._carry_over(before)

    def enter(self) -> None:
        self._saved = LastResult()
        self._read_set()

    def render(self, ui: Ui) -> Html:
        say, ruleset, entry, go = ui.say, self.ruleset, self._entry, self._go
        others = [
            chip(say("start.switch", game=say(f"{other}.title")), partial(go.show_start, other))
            for other in games.names()
            if other != ruleset
        ]
        samples = [
            chip(say(f"samples.{path.stem}"), partial(self._open_sample, path))
            for path in sorted((DATA / "games" / ruleset).glob("*.json"))
        ]
        house_rules = [
            ui.checkbox(say(f"{ruleset}.house_rule.{rule}"), on, partial(self._house_rules.__setitem__, rule))
            for rule, on in self._house_rules.items()
        ]
        learn, study = partial(go.learn, ruleset), partial(self._start, go.set_up)
        calculate = partial(go.calculate, ruleset, self._data)
        return box(
            "gb-start",
            box(
                "gb-start-top",
                div("gb-game-name", say(f"{ruleset}.title")),
                self._back and ui.button(say("table.close"), self._back, icon="arrow-left"),
                ui.choices(others),
                ui.language_select(self._page.set_language),
            ),
            warning(say(loss)) if (loss := loss_warning()) else None,
            self._opening(ui),
            self._saved_games(ui),
            box(
                "gb-set-up",
                box("gb-set-up-top", div("gb-strong", say("story.own_game")), self._set_in_use(ui)),
                box("gb-seats", [self._seat_card(ui.within(seat), seat) for seat in self._roles]),
                warning(say(self._problem)) if self._problem else None,
                box(
                    "gb-start-row",
                    box(
                        "gb-house-rules",
                        div("gb-strong", say("start.house_rules")) if house_rules else None,
                        house_rules,
                        entry.bookkeeper and self._real_table(ui),
                    ),
                    ui.button(say("start.begin"), partial(self._start, go.begin), "gb-go-on"),
                ),
            ),
            box(
                "gb-start-row",
                ui.button(say("lessons.learn"), learn, icon="graduation-cap")
                if has_lessons(ruleset)
                else None,
                entry.editor and ui.button(say("editor.study"), study, icon="wrench"),
                entry.calculator
                and ui.button(say(f"{ruleset}.calculator.title"), calculate, icon="calculator"),
                ui.upload(say("files.upload"), go.open_record, ".json", MOST_UPLOAD_MB),
            ),
            box("gb-start-row", div("gb-strong", say("samples.title")), ui.choices(samples)),
            div("gb-footnote", games.presenter_for(self._rules).credit(say)),
        )

    def _opening(self, ui: Ui) -> Html:
        say, (seat, other) = ui.say, self._rules.seats
        story = say(f"{self.ruleset}.story") or say(f"{self.ruleset}.tagline")
        name = self._names[seat].strip() or self._usual_name(say, seat)
        return box(
            "gb-opening",
            div("gb-rivals", [icon(f"portrait-{self._looks[each]}") for each in (seat, other)]),
            div("gb-story", [div("", line) for line in story.splitlines()]),
            box(
                "gb-first-game",
                ui.button(say("story.first_game"), self._first_game, "gb-begin", "play"),
                div("", say("story.first_game_about", seat=name)),
            ),
        )

    def _saved_games(self, ui: Ui) -> Html:
        say, resume = ui.say, self._go.resume
        saved = sorted(self._saved.get(say.language, self._go.saved_games), key=lambda game: game.is_over)
        # Two tabs can make two games of one within a minute, and the seconds then tell them apart.
        looks = {game.path: (*game.names, game.saved_at.isoformat(" ", "minutes")) for game in saved}
        alike = Counter(looks.values())
        labels = {game.path: say(label_of(game, alike[looks[game.path]] > 1)) for game in saved}
        buttons = [chip(labels[game.path], partial(resume, game.path)) for game in saved[:_SAVED_BUTTONS]]
        # A list that is sent by its button can be gone through with the arrow keys.
        rest = {game.path.name: game for game in saved[_SAVED_BUTTONS:]}
        entries = [tag("option", "", labels[game.path], value=name) for name, game in rest.items()]
        older = tag("select", "", entries, aria_label=say("story.older_games"))
        form = ui.form(say("story.open"), older, lambda name: name in rest and resume(rest[name].path))
        return box("gb-saved", [ui.choice(*each) for each in buttons], form if rest else None)

    def _set_in_use(self, ui: Ui) -> Html | None:
        if not self._entry.board_format:
            return None
        return join(
            div("gb-set-in-use", ui.say("own_set.in_use")) if self._data else None,
            ui.button(ui.say(f"{self.ruleset}.own_set"), self._edit_set, icon="pencil"),
        )

    def _edit_set(self) -> None:
        self._read_set()
        self._page.show(
            SetEditor(self._page, self._go.own_set(self.ruleset), self._data, self._go.show_start)
        )

    def _read_set(self) -> None:
        own, self._problem = self._go.own_set(self.ruleset), None
        try:
            self._data = own.options(self._data_before)
        except InvalidData as error:
            self._data, self._problem = own.given, error
        self._rules = rules_with(self.ruleset, self._data)
        if list(self._rules.seats) != self._entry.default_players and not self._can_seat(self._data):
            usual = self._entry.default_roles.values()
            self._roles = dict.fromkeys(self._roles, "nobody") | dict(
                zip(self._rules.seats, usual, strict=False)
            )

    def _can_seat(self, data: dict[str, Any]) -> bool:
        try:
            self._entry.rules(list(self._playing()), data)
        except InvalidData:
            return False
        return True

    def _carry_over(self, before: Match) -> None:
        options, self._data_before = before.rules.options(), before.rules.chosen_data()
        self.is_real_table = before.real_table
        self._house_rules = {
            rule: options.get(rule) == values[1] for rule, values in self._entry.rules.house_rules.items()
        }
        if set(before.rules.seats) <= set(self._roles):
            playing = {seat: before.bots.get(seat, "person") for seat in before.rules.seats}
            roles = {seat: role if role in ("person", *BOTS) else "greedy" for seat, role in playing.items()}
            # The seats keep their order round the table.
            self._roles = roles | {seat: "nobody" for seat in self._roles if seat not in roles}
            for seat in roles:
                name = before.translator(self._page.language).seat(seat)
                usual = self._usual_name(Translator(self._page.language), seat)
                self._names[seat] = "" if name == usual else name

    def _usual_name(self, say: Translator, seat: str) -> str:
        return say(f"{self.ruleset}.seat_name.{seat}")

    def _playing(self) -> dict[str, str]:
        """The role of each seat that is taken. A bot cannot move real pieces."""
        taken = {seat: role for seat, role in self._roles.items() if role != "nobody"}
        return dict.fromkeys(taken, "person") if self.is_real_table else taken

    def _seat_card(self, ui: Ui, seat: str) -> Html:
        say, role, usual = ui.say, self._playing().get(seat, "nobody"), self._usual_name(ui.say, seat)
        state: dict[str, Any] = {"disabled": ""} if role == "nobody" else {}
        roles = dict.fromkeys(("person", *(() if self.is_real_table else LEVELS), "nobody", role))
        options, look = [(say(f"start.role.{each}"), each) for each in roles], self._looks[seat]
        kind = div("gb-quiet", say(f"{self.ruleset}.seat.{seat}"))
        rename = partial(self._names.__setitem__, seat)
        return box(
            f"gb-seat gb-seat-{look} gb-role-{role}",
            div(
                "gb-seat-title", icon(f"portrait-{look}", classes="gb-portrait"), div("gb-name", usual), kind
            ),
            ui.select(say("start.played_by"), options, role, partial(self._roles.__setitem__, seat)),
            ui.text(say("start.name"), self._names[seat], rename, most=MAX_NAME, placeholder=usual, **state),
            role="group",
            aria_label=usual,
        )

    def _real_table(self, ui: Ui) -> Html:
        say = ui.say
        is_real = ui.checkbox(say("real.choice"), self.is_real_table, partial(setattr, self, "is_real_table"))
        if not self.is_real_table:
            return box("gb-real-choice", is_real)
        names = [(self._names[seat].strip() or self._usual_name(say, seat), seat) for seat in self._playing()]
        first = ui.select(say("real.first"), names, self.first, partial(setattr, self, "first"))
        return box("gb-real-choice", is_real, first)

    def _open_sample(self, path: Path) -> None:
        self._go.open_record(path.read_bytes(), path.stem)

    def _first_game(self) -> None:
        seat, other = self._rules.seats
        if game := self._new_game([seat, other], seat):
            game.match.has_tips = True
            self._go.begin(game, {other: "easy"})

    def _start(self, then: Callable[[Game, dict[str, str]], None]) -> None:
        playing = self._playing()
        if not self._can_seat({}):
            self._problem = Message(f"{self.ruleset}.lobby_needs")
            return
        first = self.first if self.first in playing else next(iter(playing))
        if game := self._new_game(list(playing), first if self.is_real_table else None):
            game.match.real_table = self.is_real_table
            then(game, {seat: role for seat, role in playing.items() if role in BOTS})

    def _new_game(self, seats: list[str], first: str | None) -> Game | None:
        values = self._entry.rules.house_rules
        house_rules = {rule: values[rule][is_on] for rule, is_on in self._house_rules.items()}
        names = {seat: self._names[seat] for seat in seats if self._names[seat].strip()}
        try:
            game = new_game(self.ruleset, seats, first=first, names=names, **self._data, **house_rules)
        except InvalidData as error:
            self._problem = error
            return None
        self._problem, game.language = None, self._page.language
        return game
