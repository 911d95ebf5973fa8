"""Leads between a table's screens, and puts games on it."""

import secrets
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from grodby_nb import games
from grodby_nb.bots import BOTS, Player
from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import Action
from grodby_nb.core.errors import IllegalRecord, InvalidData
from grodby_nb.core.text import Message
from grodby_nb.files import autosave
from grodby_nb.files.own_set import OwnSet
from grodby_nb.files.records import read_record
from grodby_nb.game import Game
from grodby_nb.match.match import Match
from grodby_nb.table.control.bots import bots_of_record, seated
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.reader import Hooks
from grodby_nb.table.control.view_state import ALL_SECRETS, OWN_SECRETS
from grodby_nb.table.kit.page import Page
from grodby_nb.table.kit.ui import Work
from grodby_nb.table.lessons.lesson import LessonScreen
from grodby_nb.table.lessons.overview import LessonOverview
from grodby_nb.table.panels.files import Autosave
from grodby_nb.table.screens.calculator import CalculatorScreen
from grodby_nb.table.screens.play import Exits, PlayScreen
from grodby_nb.table.screens.position_editor import PositionEditor
from grodby_nb.table.screens.start import StartScreen, label_of
from grodby_nb.teach.lesson import Lesson
from grodby_nb.teach.lesson_file import SITE_LESSONS, read_lessons


class Navigator:
    """Holds the game on the table with its play screen, and the start screen.

    `leave` is a way out: a text's key, and its work.
    """

    def __init__(self, page: Page, saves: Path | None, leave: tuple[str, Work] | None = None) -> None:
        self._page, self._saves, self._leave = page, saves, leave
        self.game: Game | None = None
        self._play: PlayScreen | None = None
        self._start: StartScreen | None = None
        # These keep what was chosen and won on them.
        self._starts: dict[str, StartScreen] = {}
        self._lessons: LessonOverview | None = None
        self._sets: dict[str, OwnSet] = {}

    def own_set(self, ruleset: str) -> OwnSet:
        return self._sets.setdefault(ruleset, OwnSet(ruleset, self._saves))

    def show_start(self, ruleset: str | None = None, real_table: bool = False) -> None:
        before = self._play.controller.match if self._play else None
        if ruleset or self._start is None:
            name = ruleset or (before.rules.name if before else games.DEFAULT)
            if name not in self._starts:
                back = self._show_game if self._play else None
                self._starts[name] = StartScreen(self._page, self, name, before, back)
            if self._start:
                self._starts[name].is_real_table = self._start.is_real_table
            self._start = self._starts[name]
        if real_table:
            self._start.is_real_table = True
        self._page.show(self._start)

    def begin(
        self,
        game: Game,
        bots: Mapping[str, Player] | None = None,
        replay: bool = False,
        is_resumed: bool = False,
        saves_at_once: bool = False,
    ) -> None:
        """With no `bots`, the game keeps those that it has."""
        page, match, entry = self._page, game.match, games.find(game.match.rules.name)
        seats = bots_of_record(match) if bots is None else seated(match, bots)
        if bots is not None:
            match.bots = {seat: playing.name for seat, playing in seats.items()}
        bookkeeper = entry.bookkeeper(match.rules) if match.real_table and entry.bookkeeper else None
        presenter = bookkeeper or entry.presenter(match.rules)
        is_over = match.rules.winners(match.tree.main_line[-1].state)
        has_only_bots = len(seats) == len(match.rules.seats)
        is_open = presenter.has_open_books or (replay and is_over) or has_only_bots
        hooks, shown = Hooks(), ALL_SECRETS if is_open else OWN_SECRETS
        if bookkeeper:
            # At a real table, the cards that a hint would go by are not known.
            hooks = Hooks(question=bookkeeper.question, entered=bookkeeper.entered, gives_hints=False)
        controller = Controller(page, match, presenter, seats, hooks, shown, replay)
        if self._play:
            before = self._play.controller.view.preferences
            controller.prefer(pace=before.pace, previews_first=before.previews_first)
        exits = Exits(
            self._leave[1] if self._leave else self.show_start,
            partial(self._rematch, controller),
            self.open_record,
            self._try_lesson,
            entry.editor and partial(self._correct, controller),
            None if self._play or self._start else self._saved_instead(match),
            self._leave,
        )
        saving = Autosave(page, match, self._saves, is_resumed) if self._saves else None
        self._play = PlayScreen(page, controller, bookkeeper, saving, exits)
        self.game, self._start, self._starts = game, None, {}
        page.warn(None)
        if saving and saves_at_once:
            saving.begin()
        self._show_game()
        if bots is not None:
            controller.wake(takes_charge=True)
        elif controller.runs_bots and not is_over and not set(match.bots.values()) <= set(BOTS):
            page.warn(Message("files.own_bot"))

    def open_record(self, raw: bytes, name: str, in_part: bool = False) -> None:
        try:
            game = Game(read_record(raw, name, in_part, self._page.language))
        except InvalidData as error:
            offer = ("files.open_part", partial(self.open_record, raw, name, True))
            can_open_part = isinstance(error, IllegalRecord)
            self._page.warn(Message("files.cannot_open", reason=error), offer if can_open_part else None)
        else:
            self._open(game)

    def resume(self, path: Path) -> None:
        faults: list[InvalidData] = []
        try:
            game = Game(autosave.resume(path, self._page.language, on_fallback=faults.append))
        except InvalidData as error:
            self._page.warn(Message("files.cannot_open", reason=error))
        else:
            # A reloaded page falls back on English, though the players had chosen otherwise.
            if self._page.language == "en":
                self._page.set_language(game.language)
            self._open(game, is_resumed=True)
            if faults:
                self._page.warn(Message("files.older_save", reason=faults[0]))

    def set_up(self, game: Game, bots: Mapping[str, Player]) -> None:
        """The edited position becomes the start of a new game like `game`."""
        match = game.match

        def apply(correction: Action | None) -> None:
            start = match.step(match.here, correction) if correction else match.here
            # On screen, nobody could say what a face-down card is.
            state = start.state if match.real_table else match.rules.sample(start.state, Random())
            fresh = Match(match.rules, state, match.luck, match.names)
            fresh.real_table, fresh.language = match.real_table, match.language
            self.begin(Game(fresh), bots, saves_at_once=True)

        self._page.show(PositionEditor(self._page, match, None, "editor.start", apply, self.show_start))

    def saved_games(self) -> list[autosave.SavedGame]:
        return autosave.saved_games(self._saves, self._page.language) if self._saves else []

    def calculate(self, ruleset: str, options: Mapping[str, Any]) -> None:
        self._page.show(CalculatorScreen(self._page, ruleset, options, self.show_start))

    def learn(self, ruleset: str) -> None:
        if self._lessons is None:
            teachers = read_lessons(SITE_LESSONS)
            self._lessons = LessonOverview(self._page, ruleset, self._saves, self.show_start, teachers)
        self._lessons.turn_to(ruleset)
        self._page.show(self._lessons)

    def _open(self, game: Game, is_resumed: bool = False) -> None:
        """A finished game is there to be watched from its start; any other, to be played on."""
        is_over = game.is_over
        self.begin(game.goto(0) if is_over else game, replay=is_over, is_resumed=is_resumed)

    def _rematch(self, controller: Controller) -> None:
        """The same game with new luck, under today's revision of the rules."""
        old, bots = controller.match, controller.view.bots
        rules = old.rules.from_record(old.rules.seats, old.rules.options(), type(old.rules).revision)
        luck = Luck(secrets.randbelow(2**32))
        # Nothing is drawn by lot at a real table.
        first = old.rules.turn_info(old.tree.root.state).turn if old.real_table else None
        match = Match(rules, rules.start({}, first, luck), luck, old.names)
        match.real_table, match.language = old.real_table, self._page.language
        self.begin(Game(match), {seat: name if name in BOTS else bot for seat, (name, bot) in bots.items()})

    def _show_game(self) -> None:
        assert self._play is not None
        self._page.show(self._play)

    def _correct(self, controller: Controller) -> None:
        moment = controller.match.here

        def apply(correction: Action | None) -> None:
            if correction:
                # A cell or another table may have moved on while the draft was made.
                controller.match.goto(moment)
                controller.correct(correction)
            self._show_game()

        page, back = self._page, self._show_game
        page.show(PositionEditor(page, controller.match, controller.viewer, "editor.apply", apply, back))

    def _try_lesson(self, lesson: Lesson) -> None:
        back = self._show_game
        self._page.show(LessonScreen(self._page, lesson, lambda stars: None, back, back))

    def _saved_instead(self, match: Match) -> tuple[Message, Work] | None:
        """What an earlier run of the cell left: the latest game, or its latest copy of a record."""
        if not match.was_loaded:
            saved = [game for game in self.saved_games() if game.ruleset == match.rules.name]
            is_open = saved and not saved[0].is_over
            return (label_of(saved[0]), partial(self.resume, saved[0].path)) if is_open else None
        if not (self._saves and (copies := autosave.copies_of(match, self._saves, self._page.language))):
            return None
        label = Message("files.own_copy", time=f"{copies[0].saved_at:%Y-%m-%d %H:%M}")
        return label, partial(self.resume, copies[0].path)
