"""The board during play: its marks and layers, what is laid over it, and the line above it."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby, islice

from grodby_nb import games
from grodby_nb.contract import presenter
from grodby_nb.contract.presenter import Preview
from grodby_nb.core.action import ONLOOKER
from grodby_nb.draw import marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.markup import Content, Html, div, icon, join, span
from grodby_nb.draw.painters.svg import elements
from grodby_nb.draw.shapes import Polygon, Scene, Shape
from grodby_nb.table.board.pointer import FieldPointer
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.view_state import Mode
from grodby_nb.table.kit.page import Page
from grodby_nb.table.kit.ui import LastResult, Ui, box
from grodby_nb.table.panels.game import take_screen_button
from grodby_nb.table.panels.map import shown_layers
from grodby_nb.table.panels.motion import MotionLayer, layer
from grodby_nb.table.panels.rules import rule_link

# The middle of the preview's box in each corner, as a share of the board.
_CORNERS = {
    "gb-south gb-east": (0.78, 0.85),
    "gb-south gb-west": (0.22, 0.85),
    "gb-north gb-east": (0.78, 0.15),
    "gb-north gb-west": (0.22, 0.15),
}


def prompt(controller: Controller) -> Html:
    """The one line that says who is to do what."""
    say, seat = controller.say, controller.mover
    if reason := controller.hooks.stop_reason():
        return div("gb-prompt", div("gb-status", span("", say(reason)), role="status"))
    if controller.view.panel != "notes" and (controls := controller.controls()):
        text = controls.prompt
    elif controller.view.mode is Mode.HANDOVER:
        text = say("table.pass_screen", seat=seat)
    else:
        text = controller.presenter.status(controller.seat_view())
        text = say("table.computer", status=text) if seat in controller.view.bots else text
    look = seat and controller.presenter.looks[seat]
    badge = icon(f"marker-{look}") if seat else icon("trophy")
    # The page replaces an element whose first class changes, and a screen reader would not hear that.
    line = div(f"gb-status gb-seat-{look}", badge, span("", text, _recap(controller)), role="status")
    return div("gb-prompt", line)


def reason_to_see_board(controller: Controller) -> str | None:
    """Each new one scrolls the board into view, since a narrow screen has the buttons far below it."""
    view = controller.view
    if view.panel != "play" and view.pending.jumps:
        return f"{controller.number_of(view.moment)} {view.pending.jumps}"
    if view.panel != "play" or view.pending.question or not view.mode.takes_moves:
        return None
    if controls := controller.controls():
        return controller.phase_name if controls.targets else None
    return None if controller.hooks.stop_reason() else "the computer plays"


def _recap(controller: Controller) -> Html | None:
    """What the computer's turns took from the people, when one of them is next to decide."""
    view, say, info = controller.view, controller.say, controller.rules.turn_info
    is_midway = info(view.moment.state).turn in view.bots
    if view.mode.is_watching or not view.people or (is_midway and controller.mover not in view.people):
        return None
    end = view.moment
    while end.parent and end.is_automatic and info(end.parent.state).turn not in view.bots:
        end = end.parent
    seats: list[str] = []
    told: list[str] = []
    victims = {seat: say.seat(seat) if len(view.people) > 1 else say("recap.you") for seat in view.people}
    for (_, seat), moments in groupby(end.backwards(), lambda each: info(each.earlier(1).state).which_turn):
        if seat not in view.bots or seat in seats:
            break
        start = [*moments][-1].earlier(1)
        if info(start.state).is_setup:
            break
        before, after = (controller.rules.mask(moment.state, ONLOOKER) for moment in (start, end))
        for person, victim in victims.items():
            if losses := controller.presenter.losses(before, after, person, say):
                told.insert(0, say("recap.took", seat=seat, losses=losses, victim=victim))
        seats, end = [seat, *seats], start
    if is_midway or not seats:
        return span("gb-recap", " ", " ".join(told)) if told else None
    before, now = (controller.rules.mask(moment.state, ONLOOKER) for moment in (end, view.moment))
    events = [
        event
        for moment in islice(view.moment.backwards(), view.moment.depth - end.depth)
        for event in moment.events
    ]
    news = controller.presenter.news(before, now, events, say)
    owners = controller.rules.owners(before).values()
    if not told and (spared := [victim for person, victim in victims.items() if person in owners]):
        told = [say("recap.nothing", seats=seats, victim=spared)]
    return span("gb-recap", " ", " ".join([*told, *news]))


class BoardPanel:
    def __init__(self, page: Page, controller: Controller) -> None:
        self._controller = controller
        self._layout = layout_of(controller.rules.board)
        self._pointer = FieldPointer(page, self._layout, controller.press_field, controller.release_field)
        self._scene: LastResult[Scene] = LastResult()
        self._motion = MotionLayer(page, controller)

    def render(self, ui: Ui, ringed: Sequence[str] = ()) -> Html:
        controller, pointed = self._controller, self._pointer.field
        view, controls = controller.view, controller.controls()
        scene = self._scene.get((view, controller.note(), controller.say, controls), self._marked_scene)
        scene = self._motion.follow(scene)
        scene = scene.marked([shape for field in ringed for shape in marks.highlight(self._layout, field)])
        focus = view.preferences.focus
        at_pointer = focus._replace(field=pointed or focus.field)
        overlays = [
            shown.draw(controller.seat_view(), at_pointer if shown.needs_field else focus)
            for shown in shown_layers(controller).values()
        ]
        is_undecided = self._pointer.is_aiming or view.pending.question
        foreseen = view.pending.previewed or (pointed if is_undecided else None)
        preview = controller.foresee(foreseen) if foreseen else None
        is_drawing = view.panel == "notes"
        draggable = controls.draggable if controls and not is_drawing else {}
        handles = Html(elements(Polygon(self._layout.outlines[field]) for field in draggable))
        board = self._pointer.render(
            ui.within(controller.view_name if is_drawing else controller.phase_name),
            presenter.covered(scene, [*overlays, preview.drawing] if preview else overlays),
            self._motion.render(ui),
            ui.part("drag", "", layer(self._layout, "gb-drag", handles)),
            None if is_drawing else self._overlay(ui.within(controller.view_name)),
            preview and self._preview(ui.within(controller.view_name), preview),
            version=self._version(),
            first=controls and (controls.selected or next(iter(controls.targets), None)),
            takes_keys=bool(controls and controls.targets) or controller.is_computer_playing,
        )
        return join(board, self._refusal())

    def field_description(self) -> Html:
        controller = self._controller
        return self._pointer.description(
            lambda field: controller.presenter.describe(controller.seat_view(), field),
            controller.say("table.board_tip"),
        )

    def _version(self) -> str:
        """Stays the same while one field may be tapped again and again. A preview takes a tap of its own."""
        moment = self._controller.view.moment
        repeated = games.find(self._controller.rules.name).repeated_verbs
        while moment.parent and moment.action.verb in repeated:
            moment = moment.parent
        return f"{self._controller.number_of(moment)}{'+' if self._controller.view.pending.previewed else ''}"

    def _marked_scene(self) -> Scene:
        controller, layout, pending = self._controller, self._layout, self._controller.view.pending
        controls = None if controller.view.panel == "notes" else controller.controls()
        scene = controller.presenter.scene(controller.seat_view(), controls)
        lit: list[Shape] = []
        for field, tone in controls.targets.items() if controls else ():
            lit += marks.target(layout, field, tone)
        if selected := controls.selected if controls else pending.arrow_start:
            lit += marks.selected(layout, selected)
        if pending.refusal:
            lit += presenter.refusal_marks(layout, pending.refusal)
        if pending.hint:
            lit += presenter.tip_marks(layout, pending.hint[1])
        # The mark of the last action must show on a field that is lit.
        return marks.annotated(scene._replace(marks=(*lit, *scene.marks)), layout, controller.note())

    def _refusal(self) -> Html | None:
        if (refusal := self._controller.view.pending.refusal) is None:
            return None
        link = rule_link(self._controller, refusal.rule)
        return div("gb-toast", str(refusal), " ", link, role="alert", data_reveal=str(refusal))

    def _overlay(self, ui: Ui) -> Html | None:
        controller, layout = self._controller, self._layout
        say, mode = controller.say, controller.view.mode
        # The Game page has this button itself.
        needs_button = mode is Mode.HANDOVER and controller.view.panel != "play"
        i_am = take_screen_button(ui, controller) if needs_button else None
        if overlay := controller.overlay():
            is_on_left = overlay.field is not None and layout.centres[overlay.field][0] > layout.size[0] / 2
            side = "gb-on-left" if is_on_left else "gb-on-right"
            label = say("table.hide" if mode.is_watching else "table.go_on")
            can_hide = overlay.is_result or mode.is_watching
            go_on = ui.button(label, controller.dismiss_result, "gb-go-on") if can_hide else None
            seconds, key = overlay.reveal_seconds, str(controller.number_of(controller.view.moment))
            shown = div("gb-revealing" if seconds else "", Html(overlay.html), data_key=key)
            return box(f"gb-stage {side}", shown, i_am or go_on, style=f"--gb-reveal:{seconds}s")
        if mode is Mode.HANDOVER and (seat := controller.mover):
            portrait = icon(f"portrait-{controller.presenter.looks[seat]}", classes="gb-portrait")
            title = div("gb-stage-title", say("table.pass_screen", seat=seat))
            return box("gb-stage gb-centred", div("", portrait, title), i_am)
        return None

    def _preview(self, ui: Ui, preview: Preview) -> Content:
        """One that a tap has brought stays, wherever the mouse goes, so that its button can be reached."""
        controller, held = self._controller, self._controller.view.pending.previewed
        width, height = self._layout.size
        spots = [(x / width, y / height) for x, y in map(self._layout.centres.__getitem__, preview.fields)]
        corner = max(_CORNERS, key=lambda c: min((math.dist(_CORNERS[c], spot) for spot in spots), default=0))
        lines = [div("gb-preview-line", line) for line in preview.drawing.words]
        label = controller.say("help.play")
        do_it = held and ui.button(label, partial(controller.tap_field, held), "gb-again", key=held)
        content = div("gb-strong", preview.title), lines, do_it
        classes = "gb-preview gb-tapped" if held else "gb-preview"
        return div(classes, div(f"gb-preview-box {corner}", content, aria_live="polite"))
