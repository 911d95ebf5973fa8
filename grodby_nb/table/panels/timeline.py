"""The timeline under the board, and the moments of a line that are worth going to."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from grodby_nb.core.notes import NO_NOTES, SIGNS
from grodby_nb.core.tree import Moment
from grodby_nb.draw.markup import Content, Html, div, join, span
from grodby_nb.match.timeline import Timeline, Unit
from grodby_nb.table.control.bots import PACES
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.ui import LastResult, Ui, box

NOTE_SIGN, BRANCH_SIGN = "✎", "↳"
# In pixels. timeline.css knows the same widths.
_RULER_WIDTHS, _LETTER_WIDTH = (220, 440, 640), 14
_STEPS: tuple[tuple[Unit, str, str], ...] = (
    ("action", "angle-left", "angle-right"),
    ("turn", "angle-double-left", "angle-double-right"),
    ("round", "backward", "forward"),
    ("game", "fast-backward", "fast-forward"),
)


class KeyMoment(NamedTuple):
    moment: Moment
    sign: str
    text_key: str


def key_moments(controller: Controller) -> list[KeyMoment]:
    found, signs = [], controller.presenter.key_moments
    for moment in controller.timeline.moments:
        kind = None
        for event in moment.events:
            if event.kind in signs:
                kind = min(event.kind, kind or event.kind, key=list(signs).index)
        note = moment.annotation is not NO_NOTES and controller.note(moment)
        own = (note.mark or NOTE_SIGN) if note else ""
        if moment.verdict and controller.viewer is None:
            found.append(KeyMoment(moment, own + SIGNS[moment.verdict.kind], "review.a_note"))
        elif kind:
            found.append(KeyMoment(moment, signs[kind], f"{controller.rules.name}.key_moment.{kind}"))
        elif own:
            found.append(KeyMoment(moment, own, "notes.a_note"))
        elif (len(moment.children) > 1 or moment.ends_line) and any(
            line is not moment.following() and not line.is_suggested for line in controller.lines_from(moment)
        ):
            found.append(KeyMoment(moment, BRANCH_SIGN, "notes.a_branch"))
    return found


def round_labels(controller: Controller, timeline: Timeline) -> dict[int, str]:
    """The number of each round, by where it begins."""
    turns = {
        actions: controller.rules.turn_info(timeline.moments[actions].state) for actions in timeline.rounds
    }
    return {actions: str(turn.round) for actions, turn in turns.items() if not turn.is_setup}


def line_basis(controller: Controller) -> object:
    """Changes whenever something that is drawn from the whole line must be drawn again."""
    sight = controller.viewer, controller.note_viewer, controller.say
    return controller.tree.shape, controller.match.edits, controller.timeline.moments[-1], sight


class TimelinePanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._key_moments: LastResult[list[KeyMoment]] = LastResult()
        self._strip: LastResult[tuple[Html, Html]] = LastResult()

    def render(self, ui: Ui, beside: Content) -> Html:
        controller, say, view = self._controller, self._controller.say, self._controller.view

        def step(unit: Unit, forward: bool, icon: str) -> Html:
            way = "on" if forward else "back"
            label = say(f"replay.{way}.{unit}")
            work = partial(controller.step, unit, forward)
            return ui.button(label, work, f"gb-tool gb-{unit}-{way}", icon, title=label)

        def set_pace(pace: str) -> None:
            controller.prefer(pace=pace)

        length = max(len(controller.timeline.moments) - 1, 1)
        # The marks are laid out for a slightly longer game, so that one more action only stretches them.
        room = length | (1 << max(length.bit_length() - 5, 0)) - 1
        moments = self._key_moments.get(line_basis(controller), partial(key_moments, controller))
        basis = room, moments, [controller.timeline.moments[start] for start in controller.timeline.turns]
        bands, marks = self._strip.get(basis, partial(self._marks, room, moments))
        stretched = {"style": f"width:{100 * room / length:.2f}%", "aria_hidden": "true"}
        turns = div("gb-turns", ui.part("turns", "", bands, **stretched))
        strip = turns, div("gb-strip-window", ui.part("strip", "gb-strip", marks, **stretched))
        slider = ui.slider(say("replay.timeline"), view.moment.depth, length, controller.seek_to)
        label, icon = ("replay.pause", "pause") if view.is_playing_back else ("replay.autoplay", "play")
        toggle = partial(controller.set_playback, not view.is_playing_back)
        paces = ((say(f"table.paces.{pace}"), pace) for pace in PACES)
        steps = (
            [step(unit, False, back) for unit, back, _ in reversed(_STEPS)],
            ui.button(say(label), toggle, "gb-tool gb-autoplay", icon),
            [step(unit, True, on) for unit, _, on in _STEPS],
            ui.select(say("table.pace"), paces, view.preferences.pace, set_pace, "gb-unlabelled"),
        )
        return box(
            "gb-timeline",
            box("gb-ruler", strip, slider),
            box("gb-steps", ui.part("steps", "gb-step-buttons", steps), beside),
        )

    def _marks(self, length: int, moments: list[KeyMoment]) -> tuple[Html, Html]:
        controller, timeline = self._controller, self._controller.timeline

        def at(actions: int) -> str:
            return f"{100 * actions / length:.2f}%"

        def colour(actions: int) -> str:
            seat = controller.rules.turn_info(timeline.moments[actions].state).turn
            return controller.presenter.colours[seat]

        def gravity(each: KeyMoment) -> int:
            """The review, then the gravest kind of event, then the notes."""
            if each.text_key == "review.a_note":
                return -1
            return 2 * kinds.index(each.sign) if each.sign in kinds else 1

        kinds = list(controller.presenter.key_moments.values())
        bands = [
            f"{colour(start)} {at(start)} {at(end)}" for start, end in pairwise([*timeline.turns, length])
        ]
        rounds = [
            (actions / length, label, "gb-tick")
            for actions, label in round_labels(controller, timeline).items()
        ]
        signs = [
            (moment.depth / length, sign, "gb-sign gb-by-computer" if key == "review.a_note" else "gb-sign")
            for moment, sign, key in sorted(moments, key=gravity)
        ]
        turns = div("", style=f"background-image:linear-gradient(to right,{','.join(bands)})")
        return turns, join(_spaced(rounds), _spaced(signs))


def _spaced(labels: list[tuple[float, str, str]]) -> list[Html]:
    """Takes each label's place, text and classes, the weightiest first. It shows only where it has room."""
    least_width: dict[int, int] = {}
    for width in _RULER_WIDTHS:
        taken = 0  # A bit for each pixel.
        for index in (*least_width, *(i for i in range(len(labels)) if i not in least_width)):
            place, text, _ = labels[index]
            size = _LETTER_WIDTH * len(text)
            pixels = (1 << size) - 1 << round(width * (1 + place) - size / 2)
            if index in least_width or not taken & pixels:
                taken |= pixels
                least_width.setdefault(index, width)
    return [
        span(f"{classes} gb-from-{least_width[index]}", text, style=f"left:{100 * place:.2f}%")
        for index, (place, text, classes) in sorted(enumerate(labels), key=lambda each: each[1][0])
        if index in least_width
    ]
