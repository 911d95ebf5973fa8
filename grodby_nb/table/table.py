"""`Table`, the widget that users hold."""

import os
from collections.abc import Mapping
from typing import Any

from grodby_nb import games
from grodby_nb.bots import Player
from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.files import own_set
from grodby_nb.game import Game
from grodby_nb.match.match import Match
from grodby_nb.table.control.bots import seated
from grodby_nb.table.kit.page import Page, saves_folder
from grodby_nb.table.panels.files import loss_warning
from grodby_nb.table.screens.navigator import Navigator


class Table(Page):
    """The live table. With no game it offers a start screen.

    `bots` maps seats to a bot or its name; the other seats are people at this screen. Left out, a game
    keeps the bots that it had. A finished game, or a loaded one with no bots, opens as a replay, unless
    `replay` says otherwise. `autosave` is a folder, or False. With `real_table`, people move real pieces
    and the table keeps the books. `ruleset` is the game that the start screen offers first, and
    `data` its `board`, `prices` or `cards`, in place of the remembered ones.
    """

    def __init__(
        self,
        game: Game | None = None,
        bots: Mapping[str, Player] | None = None,
        language: str | None = None,
        *,
        replay: bool | None = None,
        autosave: str | os.PathLike[str] | bool = True,
        real_table: bool | None = None,
        ruleset: str | None = None,
        **data: Any,
    ) -> None:
        if game is None and bots:
            raise InvalidData(
                "`bots` needs a game to play in. With no game, choose them on the start screen."
            )
        if game is not None and data:
            raise InvalidData(f"A table with a game takes no `{next(iter(data))}`. Options go to new_game().")
        if game is not None and not isinstance(game, Game):
            raise checks.wrong("The table's game", "a game from new_game() or load()", game)
        # A widget stays in the kernel once it is made, so the arguments are checked first.
        saves, offered = saves_folder(autosave, "`autosave`"), games.name_of(ruleset or games.DEFAULT)
        data = data and own_set.checked(offered, data)
        is_real = _is_real(game.match, bots, real_table) if game else bool(real_table)
        super().__init__(language or (game.language if game else "en"))
        self._navigator = Navigator(self, saves)
        if game is None:
            self._navigator.own_set(offered).given = data
            self._navigator.show_start(offered, is_real)
            return
        match = game.match
        match.real_table = is_real
        if not match.was_loaded:
            self._navigator.own_set(match.rules.name).given = match.rules.chosen_data()
        goes_on = (match.bots or is_real) and game.here is match.tree.main_line[-1]
        is_record = not bots and (game.is_over or (match.was_loaded and not goes_on))
        self._navigator.begin(game, bots, is_record if replay is None else replay)
        if loss := loss_warning():
            self.warn(loss)

    def __repr__(self) -> str:
        return "<Table: run this cell to play. It offers to resume the games that were saved>"

    @property
    def game(self) -> Game | None:
        """The game on the table, also one begun on the start screen."""
        return self._navigator.game


def _is_real(match: Match, bots: Mapping[str, Player] | None, real_table: bool | None) -> bool:
    """Whether the game is played at a real table. Refuses bots that cannot play in it."""
    is_real = match.real_table if real_table is None else checks.flag(real_table, "`real_table`")
    if is_real and not games.find(match.rules.name).bookkeeper:
        raise InvalidData(f"The ruleset {match.rules.name} cannot keep the books at a real table.")
    if is_real and bots:
        raise InvalidData("A bot cannot play at a real table. Leave out `bots`, or pass real_table=False.")
    seated(match, bots or {})
    return is_real
