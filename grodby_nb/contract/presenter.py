"""What a game supplies so that it can be shown and played: pictures, panels, sentences and choices."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import cycle
from typing import Any, Generic, Literal, NamedTuple

from grodby_nb.contract.rules import Rules, StateT
from grodby_nb.core import checks
from grodby_nb.core.action import ONLOOKER, Action, Event
from grodby_nb.core.errors import Refusal
from grodby_nb.core.text import Message, Translator, catalogue
from grodby_nb.core.tree import Moment
from grodby_nb.draw import caption, marks, plain_board
from grodby_nb.draw.layout import Layout
from grodby_nb.draw.markup import div, icon, join, span
from grodby_nb.draw.shapes import WHITE, Circle, Line, Scene, Shape, placed

_BLUE = "#0a6fe0"


class Option(NamedTuple):
    """A kind of action: how to do it if it `is_open`, or else why it is not."""

    is_open: bool
    text: str
    rule: str


class Tip(NamedTuple):
    """An action in words, and why it is good. On the board it goes from `start`, if any, to `field`.

    `select` is the selection with which a click on `field` plays it.
    """

    text: str
    reason: str
    field: str | None = None
    start: str | None = None
    select: Any = None


def refusal_marks(layout: Layout, refusal: Refusal) -> list[Shape]:
    return [
        *(shape for field in refusal.instead for shape in _pointer(layout, field)),
        *(shape for field in refusal.fields for shape in marks.problem(layout, field)),
    ]


def tip_marks(layout: Layout, tip: Tip) -> list[Shape]:
    if tip.field is None:
        return []
    arrow = marks.arrow(layout, tip.start, tip.field, _BLUE) if tip.start else []
    return [*_pointer(layout, tip.field), *arrow]


def _pointer(layout: Layout, field: str) -> list[Shape]:
    """A blue rim and a tick: this would work."""
    tick: list[Shape] = [Circle((0, 0), 15, _BLUE, WHITE, 2.5), Line(((-7, 0), (-2, 6), (7, -6)), WHITE, 4)]
    rim = marks.rimmed(layout, field, _BLUE, WHITE, 0.2)
    return [*rim, *placed(tick, layout.near(field, -34, -22), layout.scale)]


# Gives the next of a run of actions, from its seat's masked state, or None when the run is over.
AutoPlay = Callable[[Any], Action | None]
# Figure, then seat. None is a figure that the seat does not have, or that the viewer may not know.
Figures = Mapping[str, Mapping[str, int | None]]


class SeatView(NamedTuple, Generic[StateT]):
    """One moment as a viewer knows it, in their language. A `viewer` of None sees everything."""

    say: Translator
    viewer: str | None
    state: StateT
    before: StateT | None
    action: Action | None
    events: tuple[Event, ...]
    list_legal: Callable[[], Sequence[Action]] = tuple

    @property
    def legal(self) -> Sequence[Action]:
        """The match's one list of legal actions. Empty for a viewer who is not to move."""
        return self.list_legal()


class Choice(NamedTuple):
    """Something a person can press. It plays `action`, or `steps` and then `auto_play`, or else it selects.

    It `skips` a step that the earlier ones have made useless.
    `picture` and `detail` are HTML. A field's choice that has a `preview` takes a second tap, or a drag.
    A drag that ends on the field means `if_dropped` instead, if there is one.
    """

    label: str = ""
    action: Action | None = None
    auto_play: AutoPlay | None = None
    select: Any = None
    look: Literal["plain", "main", "next", "dim", "row", "dim_row", "chip", "chosen", "tile", "key"] = "plain"
    picture: str = ""
    detail: str = ""
    steps: Sequence[Action] = ()
    preview: "Preview | None" = None
    if_dropped: "Choice | None" = None
    skips: Callable[[Any, Action], bool] = lambda state, step: False


class Controls(NamedTuple):
    """What the one to move is offered, with the `selected` field and the `piece` on it that would act.

    The table may play `automatic` unasked: there is no other choice. It starts `routine` unasked for a person
    who has ticked the box with the text `<ruleset>.routine`. `draggable` gives each field that a piece can be
    dragged from, and the selection that picks that piece up.
    The list of all moves leaves out the `unlisted` verb, whose legal actions would tell a secret.
    Undo makes the choice `back`, if an entry of several presses is half made.
    """

    prompt: str
    choices: Sequence[Choice] = ()
    targets: Mapping[str, Literal["go", "attack", "warn"]] = {}
    selected: str | None = None
    hint: str = ""
    piece: str | None = None
    automatic: Action | AutoPlay | None = None
    routine: AutoPlay | None = None
    draggable: Mapping[str, Any] = {}
    unlisted: str | None = None
    back: Choice | None = None


class Sentence(NamedTuple):
    """A consequence follows from a `rule`. A plain action may name the rule that is its `basis`."""

    text: str
    seat: str | None = None
    rule: str | None = None
    basis: str | None = None


class Overlay(NamedTuple):
    """A fight, as HTML to lay over the board away from `field`. The board waits while it is revealed."""

    html: str
    field: str | None
    seats: tuple[str, ...]
    is_result: bool
    reveal_seconds: float = 0


_MOTION_SECONDS = {"march": 0.45, "fly": 0.45, "rise": 0.7, "pop": 0.9, "snap": 1.2}


class Motion(NamedTuple):
    """`shapes`, drawn around the origin, march or fly from the first of `fields` to the last.

    They rise from one field, and pop up on one or, with none, in the middle of the board.
    A line through `fields` snaps at the last. `delay` is in seconds, at the normal pace.
    """

    kind: Literal["march", "fly", "rise", "pop", "snap"]
    fields: Sequence[str]
    shapes: Sequence[Shape] = ()
    delay: float = 0

    @property
    def end(self) -> float:
        return self.delay + _MOTION_SECONDS[self.kind]

    def touches(self) -> list[tuple[str, float]]:
        """The fields whose pieces it changes, and when."""
        if self.kind == "march":
            return [(self.fields[0], self.delay), (self.fields[-1], self.end)]
        if self.kind == "pop":
            return [(field, self.delay) for field in self.fields]
        if self.kind == "snap":
            return [(self.fields[0], self.end)] if len(self.fields) > 1 else []
        return [(self.fields[-1], self.end)] if self.kind == "fly" else []


# A layer's sign is drawn around the origin, inside this size.
SIGN_SIZE = (56, 32)


class Focus(NamedTuple):
    """The field and the seat that the layers are about. With no seat, they are about everyone."""

    field: str | None = None
    seat: str | None = None


class LayerDrawing(NamedTuple):
    """Shapes to lay over the scene's `land` and over its `pieces`, and the same findings in words."""

    land: Sequence[Shape] = ()
    pieces: Sequence[Shape] = ()
    words: Sequence[str] = ()
    # Pales the board under the shapes. It is left out where the fields' colours stand for numbers.
    veil: Sequence[Shape] = ()


class Layer(NamedTuple):
    """The texts `<text>.name` and `<text>.about` go beside its `sign` in a legend."""

    text: str
    sign: Sequence[Shape]
    draw: Callable[[SeatView[Any], Focus], LayerDrawing]
    needs_field: bool = False


class Preview(NamedTuple):
    """What an action would lead to. The box with its words keeps away from `fields`."""

    title: str
    drawing: LayerDrawing
    fields: Sequence[str]


def chosen(known: Mapping[str, Layer], names: str | Iterable[str]) -> dict[str, Layer]:
    """The named layers, in the order in which they are drawn."""
    if not isinstance(names, Iterable):
        raise checks.wrong("`layers`", "a list of names", names)
    listed = [names] if isinstance(names, str) else names
    wanted = {checks.one_of(name, known, Message("place.layer")) for name in listed}
    return {name: layer for name, layer in known.items() if name in wanted}


def covered(scene: Scene, drawings: Iterable[LayerDrawing]) -> Scene:
    for drawing in drawings:
        scene = scene.marked([*drawing.veil, *drawing.land], drawing.pieces)
    return scene


class Coach:
    """Help for the seat that must decide. It gets only that seat's view, so it can give no secret away."""

    def options(self, view: SeatView[Any]) -> list[Option]:
        return [Option(True, _in_words(action, view.say), "") for action in view.legal]

    def tip(self, view: SeatView[Any], action: Action) -> Tip | None:
        """For the action that `Rules.advise` chose. None where there is nothing to advise on."""
        return Tip(_in_words(action, view.say), "")

    def contrast(self, masked: Any, played: Action, better: Action) -> Sequence[Message] | None:
        """The facts that speak for `better`, weightiest first. None if the game's review gives no reasons."""
        return None


class Story:
    """The tips of a first game, and what the last screen says. It gets only masked states."""

    # The figure that `scores` gives.
    figure = "fields"

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules

    def topics(self, view: SeatView[Any]) -> Sequence[str]:
        """What comes up for the seat to move, most urgent first. Each has `<ruleset>.first_tip.<topic>`."""
        return ()

    def scores(self, state: Any, last: Any) -> Mapping[str, int | None]:
        """How each seat stood in `state`, in a game that ended with `last`."""
        owners = list(self.rules.owners(state).values())
        return {seat: owners.count(seat) for seat in self.rules.seats}

    def standings(self, last: Any) -> Sequence[str]:
        """The seats at the end, the best first."""
        scores, winners = self.scores(last, last), self.rules.winners(last)
        return sorted(self.rules.seats, key=lambda seat: (seat not in winners, -(scores[seat] or 0)))

    def why_won(self, view: SeatView[Any]) -> str:
        return view.say("story.why", round=self.rules.turn_info(view.state).round)

    def praise(self, scores: Sequence[int], say: Translator) -> str:
        """Something that went well for a person who lost, from their scores round by round."""
        return say("story.praise", count=max(scores)) if max(scores) > 1 else ""


class MapAnalysis:
    """What a game adds to the map. It works from the view alone, and so can show no secret."""

    @cached_property
    def layers(self) -> Mapping[str, Layer]:
        """The game's own layers, the lowest first."""
        return {}

    def preview(self, view: SeatView[Any], action: Action) -> Preview | None:
        """For a legal action that a click on a field would play. None if there is nothing to foresee."""
        return None


class Presenter(Generic[StateT]):
    """Turns a seat's view into pictures, panels, sentences and choices. The defaults work for any rules.

    Methods named `..._panel` give HTML, and the others plain text.
    The texts `<ruleset>.figure.<name>` and `<ruleset>.key_moment.<kind>` name figures and key moments.
    """

    # The figures that get a chart, and a sign for each kind of event that the timeline marks, gravest first.
    charted: Sequence[str] = ("fields",)
    key_moments: Mapping[str, str] = {}
    # The columns of `to_frame` that `counts` fills.
    counted: Sequence[str] = ()
    coach = Coach()
    map_analysis = MapAnalysis()
    # Whether one press may make several decisions. Lessons and real tables take them one at a time.
    offers_shortcuts = True
    # Whether all that is entered was in everyone's sight, so that the table hides nothing.
    has_open_books = False

    def __init__(self, rules: Rules[StateT]) -> None:
        self.rules = rules
        self.story = Story(rules)
        # For each seat's look, the stylesheet has `marker-`, `portrait-` and `seat-<look>`.
        self.looks: Mapping[str, str] = {seat: f"{rules.name}-{seat}" for seat in rules.seats}
        self.colours: Mapping[str, str] = dict(zip(rules.usual_seats, cycle(plain_board.COLOURS)))

    @classmethod
    def stylesheet(cls, rules: type[Rules[Any]]) -> str:
        return plain_board.stylesheet([f"{rules.name}-{seat}" for seat in rules.usual_seats])

    def house_rules(self, say: Translator) -> list[str]:
        """Those that are in play."""
        rules, options = self.rules, self.rules.options()
        chosen = (rule for rule, values in rules.house_rules.items() if options.get(rule) in values[1:])
        return [say(f"{rules.name}.house_rule.{rule}") for rule in chosen]

    def figures(self, state: StateT) -> Figures:
        owners = list(self.rules.owners(state).values())
        return {"fields": {seat: owners.count(seat) for seat in self.rules.seats}}

    def counts(self, moment: Moment) -> Iterable[tuple[str, str]]:
        """A seat and one of `counted`, for each thing that the moment's action did or led to."""
        return ()

    def has_secrets(self, state: StateT) -> bool:
        """Whether the screen must be passed between people."""
        return self.rules.mask(state, ONLOOKER) != state

    # Pictures and panels

    def scene(self, view: SeatView[StateT], controls: Controls | None = None) -> Scene:
        """The board with its pieces and the last action."""
        rules = self.rules
        owners = {field: rules.usual_seats.index(seat) for field, seat in rules.owners(view.state).items()}
        return plain_board.scene(rules.board, owners, self._field_of(view.action) if view.action else None)

    def picture(self, view: SeatView[StateT]) -> Scene:
        """The scene with a caption and the players' figures, for where there are no panels."""
        place_of = self.rules.usual_seats.index
        rows = [plain_board.row(place_of(seat), self._summary(view, seat)) for seat in self.rules.seats]
        told = " ".join(sentence.text for sentence in self.narrate(view))
        return caption.under(self.scene(view), self.status(view), told, rows)

    def overlay(self, view: SeatView[StateT]) -> Overlay | None:
        return None

    def motions(self, view: SeatView[StateT]) -> Iterable[Motion]:
        """How the last action is seen to happen. The table itself shows fields changing hands."""
        return ()

    def phase_panel(self, view: SeatView[StateT]) -> str:
        return div("gb-phases", span("gb-round", self.round_name(view.state, view.say)))

    def hand_panel(self, view: SeatView[StateT]) -> str:
        """What the viewer holds, or else the one in turn. Like the prices, it is left out if empty."""
        return ""

    def price_panel(self, view: SeatView[StateT]) -> str:
        return ""

    def side_panel(self, view: SeatView[StateT]) -> str:
        return join(
            div(f"gb-sheet gb-seat-{look}", icon(f"marker-{look}"), " ", self._summary(view, seat))
            for seat, look in self.looks.items()
        )

    def help_panel(self, say: Translator) -> str:
        return div("gb-guide", div("", say(f"{self.rules.name}.tagline")), div("", say("default.guide")))

    # Choices

    def controls(self, view: SeatView[StateT], selection: Any) -> Controls:
        """A field that only one action names is clicked, and every other action gets a button."""
        clicks = self._clicks(view)
        buttons = [action for action in view.legal if self._field_of(action) not in clicks]
        choices = [Choice(self.label(action, view.say), action) for action in buttons]
        prompt = view.say("default.prompt", seat=self.rules.to_move(view.state))
        return Controls(prompt, choices, dict.fromkeys(clicks, "go"))

    def pick(self, view: SeatView[StateT], selection: Any, field: str) -> Choice:
        """What a click on a field means. The engine then judges the action."""
        return Choice(action=self._clicks(view).get(field))

    def warning(self, view: SeatView[StateT], action: Action) -> str | None:
        """What a person should be told before this legal action is played."""
        return None

    # Words

    def status(self, view: SeatView[StateT]) -> str:
        """Who is to do what, said to everyone."""
        if winners := self.rules.winners(view.state):
            return view.say("default.won", seats=winners)
        return view.say("default.to_move", seat=self.rules.to_move(view.state))

    def label(self, action: Action, say: Translator) -> str:
        """By default the text `<ruleset>.verb.<verb>`, if there is one, and then the arguments."""
        verb = catalogue(say.language).get(f"{self.rules.name}.verb.{action.verb}", action.verb)
        return _in_words(action._replace(verb=verb), say)

    def label_in(self, state: StateT, action: Action, say: Translator) -> str:
        """A label for `action` in `state` that stays true after it was played."""
        return self.label(action, say)

    def narrate(self, view: SeatView[StateT]) -> list[Sentence]:
        """The last action and what came of it. Like `label`, it must also take a correction."""
        if view.action is None or view.before is None:
            return []
        seat, action = self.rules.to_move(view.before), self.label(view.action, view.say)
        return [Sentence(view.say("default.played", seat=seat, action=action) if seat else action, seat)]

    def losses(self, before: StateT, after: StateT, seat: str, say: Translator) -> list[str]:
        """What `seat` lost in another's turn, as in "made you lose …". Both states are masked."""
        old, new = self.rules.owners(before), self.rules.owners(after)
        lost = sorted(say.field(field) for field, owner in old.items() if owner == seat != new.get(field))
        # More names would push the board down.
        return lost if len(lost) <= 2 else [say(f"{self.rules.name}.many_fields", count=len(lost))]

    def news(self, before: StateT, after: StateT, events: Sequence[Event], say: Translator) -> list[str]:
        """What else happened in another's turn that nobody should miss."""
        return []

    def describe(self, view: SeatView[StateT], field: str) -> str:
        seat = self.rules.owners(view.state).get(field)
        return view.say("default.owned", field=field, seat=seat) if seat else view.say.field(field)

    def round_name(self, state: StateT, say: Translator) -> str:
        return say("round", round=self.rules.turn_info(state).round)

    def credit(self, say: Translator) -> str:
        """Whose game it is, and which of its data are ours."""
        return say(f"{self.rules.name}.credit")

    def _field_of(self, action: Action) -> str | None:
        return next((word for word in reversed(action.args) if word in self.rules.board.names), None)

    def _clicks(self, view: SeatView[StateT]) -> dict[str, Action]:
        pairs = [(self._field_of(action), action) for action in view.legal]
        uses = Counter(field for field, _ in pairs)
        return {field: action for field, action in pairs if field and uses[field] == 1}

    def _summary(self, view: SeatView[StateT], seat: str) -> str:
        figures = (
            f"{view.say(f'{self.rules.name}.figure.{name}')}: {values[seat]}"
            for name, values in self.figures(view.state).items()
            if values[seat] is not None
        )
        return " · ".join((view.say.seat(seat), *figures))


def _in_words(action: Action, say: Translator) -> str:
    text = str(action._replace(args=tuple(map(say.field, action.args))))
    return text[:1].upper() + text[1:]


class Bookkeeper(Presenter[StateT], ABC):
    """A presenter whose controls ask what happened on the real table. List it first among the bases."""

    offers_shortcuts = False

    def overlay(self, view: SeatView[StateT]) -> Overlay | None:
        """Fights and dice are on the real table."""
        return None

    def has_secrets(self, state: StateT) -> bool:
        return False

    def question(self, state: StateT, action: Action) -> Any:
        """The selection that asks what chance made of a legal action, or None if there is no need."""
        return None

    def entered(self, action: Action) -> Action:
        """The form in which to record an action, so that nothing is drawn by lot."""
        return action

    def first_errands(self, state: StateT, say: Translator) -> list[Sentence]:
        """What to deal before the first entry."""
        return []

    @abstractmethod
    def errands(
        self, before: StateT, after: StateT, events: Sequence[Event], say: Translator
    ) -> list[Sentence]:
        """What to move on the real board after one entry."""

    @abstractmethod
    def undo_errands(self, undone: StateT, restored: StateT, say: Translator) -> list[Sentence]:
        """What to put back on the real table after an Undo has gone from `undone` to `restored`."""
