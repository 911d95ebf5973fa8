"""`Game`, the thin front that users hold.

What draws or writes files is imported where it is used, so that plain play loads only the rules.
"""

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import EllipsisType
from typing import TYPE_CHECKING, Any

import networkx as nx

from grodby_nb import games
from grodby_nb.contract.rules import Luck, Rules
from grodby_nb.core import board_graph, checks
from grodby_nb.core.action import ONLOOKER, Action
from grodby_nb.core.errors import InvalidData, Refusal
from grodby_nb.core.notes import Annotation
from grodby_nb.core.text import Message, Translator
from grodby_nb.core.tree import Moment
from grodby_nb.match import visibility
from grodby_nb.match.match import Match, Playable, seat_names, shown_names
from grodby_nb.match.view import BotView

if TYPE_CHECKING:
    import pandas as pd

    from grodby_nb.files.pictures import Picture


class Game:
    """A game and all its variations, standing at one position. Make one with `new_game`."""

    def __init__(self, match: Match) -> None:
        # For the rest of the package. It is no part of the public API.
        self.match = match

    def __repr__(self) -> str:
        rules, winners = self.match.rules, " and ".join(self.winners)
        now = rules.turn_info(self.here.state)
        status = f"won by {winners}" if winners else f"{now.phase}, {self.to_move} to move"
        line = "" if self.match.tree.on_main_line(self.here) else ", in a variation"
        return f"<Game of {rules.name}: round {now.round}, {status}{line}>"

    def copy(self) -> "Game":
        """An independent game with the same lines, notes, position and coming draws."""
        return Game(copy.deepcopy(self.match))

    __copy__ = copy

    def _repr_svg_(self) -> str:
        """The position with every card face up."""
        return str(self.picture())

    @property
    def players(self) -> list[str]:
        """The seats, in their order round the table."""
        return list(self.match.rules.seats)

    @property
    def language(self) -> str:
        """The language of this game's pictures and refusals: "en" or "da". It can be set."""
        return self.match.language

    @language.setter
    def language(self, language: str) -> None:
        self.match.language = Translator(language).language

    @property
    def seed(self) -> int:
        """Give it to `new_game` to get the same starting player and the same draws."""
        return self.match.luck.seed

    @property
    def to_move(self) -> str | None:
        """The seat that must decide now, which can be a defender. None when the game is over."""
        return self.match.rules.to_move(self.match.here.state)

    @property
    def is_over(self) -> bool:
        return bool(self.match.rules.winners(self.match.here.state))

    @property
    def winners(self) -> list[str]:
        return list(self.match.rules.winners(self.match.here.state))

    @property
    def history(self) -> list[Action]:
        """The actions that led here, each with its outcome."""
        return [moment.action for moment in self.match.here.backwards()][::-1]

    @property
    def here(self) -> Moment:
        """A lasting handle on this position, for `goto` and `at=`."""
        return self.match.here

    @property
    def variations(self) -> list[Action]:
        """The actions recorded from here, main line first."""
        return [child.action for child in self.match.here.children]

    def legal_actions(self) -> list[Action]:
        return [*self.match.legal_actions(self.match.here)]

    def play(self, action: Playable, at: int | Moment | None = None, *, variation: bool = False) -> "Game":
        """Plays an action or its text. Several, in a list or split by `;` or lines, are all played or none.

        With `at`, goes there first. A `variation` lengthens neither the main line nor one that ends there.
        Returns the game, so that a cell ends with its picture.
        """
        self.match.play(action, at, variation)
        return self

    def why_not(self, action: Playable, language: str | None = None) -> Refusal | None:
        """None if the action can be played."""
        return self.match.why_not(action, language or self.language)

    def undo(self) -> "Game":
        """Takes back the last action of the main line or of a variation. Elsewhere it only steps back."""
        self.match.undo()
        return self

    def goto(self, where: int | Moment) -> "Game":
        """Goes to the position after `where` actions of the main line, or to a `game.here`."""
        self.match.goto(where)
        return self

    @property
    def annotation(self) -> Annotation:
        """The notes on this position: `.comment`, `.mark`, `.arrows` and `.highlights`."""
        return visibility.note_for(self.match.here, None, self.language)

    def annotate(
        self,
        comment: str | EllipsisType | None = ...,
        mark: str | EllipsisType | None = ...,
        arrows: Iterable[tuple[Any, Any]] | EllipsisType | None = ...,
        highlights: Iterable[Any] | EllipsisType | None = ...,
    ) -> "Game":
        """Replaces the parts that are given, and keeps the others. An empty part, or None, is removed."""
        parts = {"comment": comment, "mark": mark, "arrows": arrows, "highlights": highlights}
        self.match.annotate({part: value for part, value in parts.items() if value is not ...})
        return self

    def clear_annotations(self, everywhere: bool = False) -> "Game":
        """Removes all notes from this position, or from the whole game."""
        self.match.clear_annotations(everywhere)
        return self

    def clear_review(self) -> "Game":
        """Removes the computer's notes, and those of its lines that nobody has played on or annotated."""
        from grodby_nb.match import review_notes

        review_notes.clear_review(self.match)
        return self

    def promote_variation(self, action: Action | str | None = None) -> "Game":
        """Makes the main line run through this position, and on through `action` if one is given."""
        self.match.promote(self.match.here if action is None else self.match.recorded(action))
        return self

    def delete_variation(self, action: Action | str | None = None) -> "Game":
        """Deletes the line that `action` starts from here, or else the variation that this position is in."""
        start = self.match.here.branch_start() if action is None else self.match.recorded(action)
        if start is None:
            raise InvalidData("This is the main line. Name the action whose line is to be deleted.")
        self.match.remove(start)
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the whole game, with its variations and notes, for `load` to open."""
        from grodby_nb.files import atomic, exports, records

        if (suffix := atomic.as_path(path).suffix).lower() in exports.FORMATS:
            raise InvalidData(Message("game.save_as_export", suffix=suffix))
        atomic.write(path, records.record_text(self.match).encode())

    def export(
        self,
        path: str | os.PathLike[str],
        view: str | None = None,
        language: str | None = None,
        *,
        notes: bool = False,
        layers: Iterable[str] = (),
        field: Any = None,
        seat: str | None = None,
    ) -> None:
        """Writes the game as `.html`, `.ipynb`, `.gif`, `.svg`, `.csv` or `.txt`, by the file's suffix.

        With `view`, the file holds only what that seat could see, unless `notes` asks for all notes too.
        An `.svg` takes `layers`, `field` and `seat` as `picture` does.
        """
        from grodby_nb.files import atomic, exports, pictures

        target = atomic.as_path(path)
        wanted = pictures.layering(self.match.rules, layers, field, seat)
        if seat and not wanted.layers and view is None:
            # It was most likely meant as `view`, and the file would show every card.
            raise InvalidData(Message("export.seat_without_layer"))
        content = exports.render(self.match, target.suffix, view, language or self.language, wanted, notes)
        atomic.write(target, content)

    def picture(
        self,
        layers: Iterable[str] = (),
        view: str | None = None,
        field: Any = None,
        seat: str | None = None,
        language: str | None = None,
        *,
        notes: bool = False,
        values: Any = None,
        paths: Any = None,
        groups: Any = None,
        title: str | None = None,
        board_only: bool = False,
    ) -> "Picture":
        """The position, with `layers` about `field` and `seat`, and only what `view` may know.

        `values`, `paths` and `groups` take what networkx gives: a number for each field or edge, lists of
        fields, and sets of fields. With values, groups or `board_only`, the board has no art and no pieces.
        """
        from grodby_nb.files import graph_results, pictures

        match, viewer = self.match, _seat(self.match.rules, view)
        say = match.translator(language or self.language)
        shown = visibility.last_shown(match, match.here, viewer)
        note = visibility.note_for(shown, None if notes else viewer, say.language)
        wanted = pictures.layering(match.rules, layers, field, seat)
        results = graph_results.read(match.rules.board, values, paths, groups)
        heading = "" if title is None else str(title).strip()
        wanted = wanted._replace(results=results, title=heading, board_only=board_only)
        notices = visibility.line_notices(match, viewer)
        seen = visibility.seat_view(match, shown, viewer, say)
        return pictures.picture(match.rules, seen, note, wanted, notices)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each seat after each turn of the main line, with its figures and the turn's events."""
        from grodby_nb.files import frames

        return frames.frame(list(frames.rows(self.match)), frames.columns(self.match))

    def supply(self, seat: str) -> Any:
        """How the seat's fields and armies hang together with its bases, in a game whose rules tell that."""
        return _ask(self.match.rules, "supply", self.here.state, seat)

    def position(self, view: str | None = None) -> dict[str, Any]:
        """Plain data that `new_game` takes back. With `view`, cards that the seat cannot see are `?`."""
        return self.match.rules.position(self.match.here.state, _seat(self.match.rules, view))

    def view(self, seat: str | None = None) -> "View":
        """What one seat may know: by default, the seat to move."""
        return View(self.match, _seat(self.match.rules, seat) or self.to_move or ONLOOKER)

    def graph(self, seat: str | None = None) -> "nx.Graph[str]":
        """A copy of the board, or of one seat's fields, with `owner` (a seat or None) on each node."""
        return _graph(self.match.rules, self.here.state, seat)


def _seat(rules: Rules[Any], seat: str | None) -> str | None:
    return None if seat is None else checks.one_of(seat, rules.seats, Message("game.seat"))


def _graph(rules: Rules[Any], state: Any, seat: str | None) -> "nx.Graph[str]":
    return board_graph.with_owners(rules.board.graph, rules.owners(state), _seat(rules, seat))


def _ask(rules: Rules[Any], what: str, state: Any, seat: str) -> Any:
    """For what only some games have."""
    if not hasattr(rules, what):
        raise InvalidData(f"The ruleset {rules.name!r} has no {what}. Ask `graph()` about the board.")
    if seat == ONLOOKER:
        raise InvalidData(Message("game.no_seat", call=f'{what}("{rules.seats[0]}")'))
    return getattr(rules, what)(state, checks.one_of(seat, rules.seats, Message("game.seat")))


class View(BotView):
    """One seat's knowledge of one position. It is all that a bot is given."""

    def __init__(self, match: Match, seat: str) -> None:
        super().__init__(match.rules, match.here, seat)
        self._names, self._language = match.names, match.language
        self._notices = visibility.line_notices(match, seat)
        shown = visibility.last_shown(match, match.here, seat)
        self._pictured = self.state if shown is match.here else match.rules.mask(shown.state, seat)

    def _repr_svg_(self) -> str:
        from grodby_nb.contract.presenter import SeatView
        from grodby_nb.files import pictures

        rules, language = self.rules, self._language
        say = Translator(language, shown_names(rules.name, self._names, language), rules.board.names)
        seen = SeatView(say, self.seat, self._pictured, None, None, ())
        return str(pictures.picture(rules, seen, notices=self._notices))

    def graph(self, seat: str | None = None) -> "nx.Graph[str]":
        """A copy of the board, or of one seat's fields, with `owner` (a seat or None) on each node."""
        return _graph(self.rules, self.state, seat)

    def supply(self, seat: str | None = None) -> Any:
        """As `Game.supply`; by default of this view's seat."""
        return _ask(self.rules, "supply", self.state, seat or self.seat)

    def prices(self, seat: str | None = None) -> Any:
        """What a seat would pay now, by default this view's: for Grødby's cards, or Small World's regions."""
        return _ask(self.rules, "prices", self.state, seat or self.seat)

    def sample(self, seed: int | None = None) -> Game:
        """A new game from a full position that fits this view, with the hidden cards dealt at random."""
        rng = Random(checks.seed(seed))
        state = self.rules.sample(self.state, rng)
        match = Match(self.rules, state, Luck(rng.getrandbits(32)), self._names)
        match.language = self._language
        return Game(match)


def new_game(
    ruleset: str = games.DEFAULT,
    players: Sequence[str] | None = None,
    *,
    seed: int | None = None,
    first: str | None = None,
    position: Mapping[str, Any] | None = None,
    names: Mapping[str, str] | None = None,
    **options: Any,
) -> Game:
    """Starts a game. `options` are the ruleset's own: for Grødby `board`, `prices`, `cards` and house rules.

    `players` is the order round the table, and `names` gives seats the names to show.
    """
    definition = games.find(ruleset)
    start = {} if position is None else checks.mapping(position, "`position`")
    if players is None:
        described = list(checks.mapping(start.get("players", {}), checks.part("players", "`position`")))
        players = described if len(described) > 1 else definition.default_players
    rules = definition.rules(players, {key: value for key, value in options.items() if value is not None})
    luck = Luck(checks.seed(seed))
    return Game(Match(rules, rules.start(start, first, luck), luck, seat_names(rules.seats, names or {})))


def load(source: str | os.PathLike[str], partial: bool = False) -> Game:
    """Opens a record, or a sample game by its name, at the end of its main line.

    With `partial`, an illegal action and all that follows it are left out instead of refused.
    """
    from grodby_nb.files import records

    return Game(records.read_file(records.sample_or_file(source), partial))
