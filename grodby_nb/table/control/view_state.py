"""What a table shows now, as one immutable value, and the rules for its mode and for who may see what."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from grodby_nb.contract.presenter import AutoPlay, Focus, Tip
from grodby_nb.core.action import ONLOOKER, Action
from grodby_nb.core.errors import Refusal
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment
from grodby_nb.match.match import Match
from grodby_nb.table.control.bots import SeatedBot

# Besides these two, `ViewState.shown` can be a seat or ONLOOKER.
OWN_SECRETS, ALL_SECRETS = "own secrets", "all secrets"


class Mode(Enum):
    PLAYING = auto()
    # Playing from an earlier moment or in a variation. The main line stays as it is.
    TRYING = auto()
    HANDOVER = auto()
    OVER = auto()
    # Watching an earlier moment of a game. Play goes on when the end is reached again.
    LOOKING_BACK = auto()
    # Watching a record, also at its end.
    REPLAY = auto()

    @property
    def is_watching(self) -> bool:
        return self in (Mode.LOOKING_BACK, Mode.REPLAY)

    @property
    def takes_moves(self) -> bool:
        return self in (Mode.PLAYING, Mode.TRYING)


# What happened: an action was played or taken back, another moment was gone to, "Play on from here" was
# pressed, or the seats or the secrets on show were changed.
Cause = Literal["play", "seek", "play_on", "setting"]


class Question(NamedTuple):
    """Asked before something that a person may not want. Going back is always an answer too."""

    text: Message | str
    answers: tuple[tuple[Message, Callable[[], object]], ...]


class Pending(NamedTuple):
    """What a person has begun at this moment. All of it is dropped when the moment changes."""

    # The presenter's own record of the piece or tool that is picked.
    selection: Any = None
    question: Question | None = None
    refusal: Refusal | None = None
    help: Literal["options", "hint"] | None = None
    hint: tuple[Action, Tip] | None = None
    # The field whose action a first tap only previewed, and the one from which a piece is being dragged.
    previewed: str | None = None
    dragged: str | None = None
    # What a drag that turns out to be a tap goes back to.
    selection_before_drag: Any = None
    arrow_start: str | None = None
    is_result_dismissed: bool = False
    # How often the moment was picked from a list. Each time brings the board into view.
    jumps: int = 0
    # The moment that Undo has just left.
    undone: Moment | None = None


class Preferences(NamedTuple):
    """Choices of how the table looks and helps. They show no secret."""

    pace: str = "normal"
    layers: frozenset[str] = frozenset()
    focus: Focus = Focus()
    previews_first: bool = False
    # The seats whose `Controls.routine` starts unasked.
    routines: frozenset[str] = frozenset()
    note_tool: Literal["arrows", "highlights"] = "arrows"
    # The rule that the Rules panel is open at.
    rule: str = ""


class Trial(NamedTuple):
    """Play from an earlier moment, until it is left or promoted. It holds what to bring back afterwards."""

    bots: Mapping[str, SeatedBot]
    shown: str
    is_in_replay: bool


@dataclass(frozen=True)
class ViewState:
    """Only `Controller` puts a new one on the table."""

    moment: Moment
    seats: tuple[str, ...]
    bots: Mapping[str, SeatedBot]
    mode: Mode
    # Whose secrets are on the screen. A person who takes a shared screen puts their seat here.
    shown: str = OWN_SECRETS
    shows_all_notes: bool = False
    # The review of a finished game shows all secrets unasked, so they are hidden again if play goes on.
    is_shown_until_play: bool = False
    panel: str = "play"
    pending: Pending = field(default_factory=Pending)
    preferences: Preferences = field(default_factory=Preferences)
    bots_are_paused: bool = False
    trial: Trial | None = None
    # For each seat, the helper such as "Place my markers for me" that is still at work.
    auto_plays: Mapping[str, AutoPlay] = field(default_factory=dict)
    # Empty phases are skipped only for someone who plays by clicks: a cell's `end` must mean what it says.
    skips_phases: bool = False
    is_playing_back: bool = False
    # A click has skipped the computer's pauses, until a person is to move or, with none, for a turn.
    is_hurried: bool = False

    @property
    def people(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.bots]

    @property
    def viewer(self) -> str | None:
        """Whose secrets may be shown, here and in files: a seat's, ONLOOKER's none, or None's all."""
        if self.shown != OWN_SECRETS:
            return None if self.shown == ALL_SECRETS else self.shown
        return self.people[0] if len(self.people) == 1 else ONLOOKER


def next_view(view: ViewState, cause: Cause, match: Match, has_secrets: bool) -> ViewState:
    """`view` moved to the match's current moment, with the mode and the secrets that belong there."""
    before, now = match.rules.turn_info(view.moment.state), match.rules.turn_info(match.here.state)
    movers = [match.rules.to_move(moment.state) for moment in (view.moment, match.here)]
    has_turn_passed = now.which_turn != before.which_turn
    if match.here is not view.moment:
        selection = view.pending.selection if cause == "play" and now == before else None
        view = replace(view, moment=match.here, pending=Pending(selection))
    if not view.people and has_turn_passed:
        view = replace(view, is_hurried=False)
    view = replace(view, mode=_next_mode(view, cause, match, has_secrets))
    if view.is_shown_until_play and view.mode.takes_moves:
        view = replace(view, shown=OWN_SECRETS, is_shown_until_play=False)
        view = replace(view, mode=_next_mode(view, cause, match, has_secrets))
    # A defender keeps the screen over one action of a computer, which may be its half of a throw.
    is_anothers_turn = view.shown not in (movers[1:] if has_turn_passed else (now.turn, *movers))
    playing = [seat for seat in view.people if not match.rules.is_out(match.here.state, seat)]
    if not _must_hide(view, cause, is_anothers_turn and playing != [view.shown]):
        return view
    shown = OWN_SECRETS if len(view.people) > 1 else ONLOOKER
    view = replace(view, shown=shown, shows_all_notes=False, pending=Pending())
    return replace(view, mode=_next_mode(view, cause, match, has_secrets))


def _next_mode(view: ViewState, cause: Cause, match: Match, has_secrets: bool) -> Mode:
    """All the transitions. `view` has the new moment and the old mode."""
    is_at_end = view.moment is match.tree.main_line[-1]
    if view.mode is Mode.REPLAY and cause != "play_on":
        return Mode.REPLAY
    if not is_at_end and (cause == "seek" or (cause == "setting" and view.mode.is_watching)):
        return Mode.LOOKING_BACK
    mover = match.rules.to_move(view.moment.state)
    if mover is None:
        return Mode.OVER
    if has_secrets and mover in view.people and view.viewer not in (None, mover):
        return Mode.HANDOVER
    return Mode.PLAYING if is_at_end and not view.trial else Mode.TRYING


def _must_hide(view: ViewState, cause: Cause, is_anothers_turn: bool) -> bool:
    """Whether the seat whose secrets are shown has had its time with the screen. `view` has the new mode."""
    if view.shown in (OWN_SECRETS, ALL_SECRETS) or view.mode.is_watching or cause == "setting":
        return False
    is_finished = cause == "play" and (is_anothers_turn or view.mode is Mode.OVER)
    return view.mode is Mode.HANDOVER or (is_finished and len(view.people) > 1)
