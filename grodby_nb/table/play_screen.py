"""The table during a game: it lays out the board and the panels, and fills them from the host."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from grodby_nb.bots import Bot
from grodby_nb.core.action import Action
from grodby_nb.game import Game
from grodby_nb.scene import marks
from grodby_nb.scene.layout import layout_of
from grodby_nb.scene.markup import div, icon, join, span
from grodby_nb.scene.presenter import Choice, Controls, Sight
from grodby_nb.scene.shapes import Scene, Shape
from grodby_nb.table import widgets
from grodby_nb.table.board_view import BoardView
from grodby_nb.table.buttons import Buttons, Offer
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host
from grodby_nb.table.log import Log
from grodby_nb.table.menu import Menu


class PlayScreen:
    def __init__(
        self,
        game: Game,
        bots: Mapping[str, Bot],
        language: str,
        clock: Clock,
        on_new_game: Callable[[], None],
        on_language: Callable[[str], None],
    ) -> None:
        host = self.host = Host(game, bots, language, clock, self.refresh)
        self._on_new_game = on_new_game
        self._log = Log(host.match.rules, host.presenter)
        self._board = BoardView(
            layout_of(host.match.rules.board), clock, host.pick_field, self._describe_field
        )
        self._menu = Menu(host, clock, on_new_game, on_language)
        self._buttons = Buttons(clock)
        self._prompt, self._phases = widgets.html("gb-prompt"), widgets.html()
        self._hint, self._side = widgets.html("gb-hint"), widgets.html("gb-side")
        self._toast, self._field = widgets.html("gb-toast"), widgets.html("gb-field")
        self._scene_text, self._log_text = widgets.html(), widgets.html("gb-log")
        self._undo = widgets.button(clock, host.undo, "gb-undo", icon="undo")
        self._go_on = widgets.button(clock, host.dismiss_stage, "gb-go-on")
        self._stage = widgets.box("gb-stage", self._scene_text, self._go_on)
        self._actions = widgets.Picker(clock, self._offer_to_play)
        self._play = widgets.button(clock, self._play_listed)
        self._every_action = widgets.box("gb-every-action", self._actions.widget, self._play)
        self._frame = widgets.box("gb-board", self._board.canvas, self._stage, self._toast)
        width, height = self._board.layout.size
        self._frame.layout.max_width = f"calc(var(--gb-board-height) * {width / height:.3f})"
        self.widget = widgets.box(
            "gb-play",
            widgets.box("gb-top", self._prompt, self._undo, *self._menu.buttons),
            widgets.box("gb-decide", self._phases, self._hint, self._buttons.widget, self._every_action),
            widgets.box("gb-left", self._frame, self._field),
            self._log_text,
            self._side,
            self._menu.widget,
        )

    def close(self) -> None:
        self.host.sleep()
        self._board.close()
        widgets.close_all([self.widget])

    def refresh(self) -> None:
        host, say = self.host, self.host.say
        sight = host.sight()
        controls = host.controls(sight)
        self._board.show(self._marked_scene(sight, controls))
        self._show_prompt(sight, controls)
        self._buttons.show(self._offers(controls))
        self._show_stage(sight)
        self._show_every_action(controls)
        self._phases.value = host.presenter.phase_panel(sight)
        self._side.value = host.presenter.side_panel(sight)
        self._log_text.value = self._log.html(host.match.here, sight.viewer, say)
        self._undo.description, self._undo.tooltip = say("table.undo"), say("table.undo_tip")
        self._undo.disabled = not host.undo_count()
        self._describe_field()
        self._menu.refresh()

    def _marked_scene(self, sight: Sight[Any], controls: Controls | None) -> Scene:
        scene, layout = self.host.presenter.scene(sight, controls), self._board.layout
        lit: list[Shape] = []
        if controls:
            for field, tone in controls.targets.items():
                lit += marks.target(layout, field, tone)
            if controls.selected:
                lit += marks.selected(layout, controls.selected)
            self._board.first_field = controls.selected or next(
                iter(controls.targets), self._board.first_field
            )
        for field in self.host.refusal.fields if self.host.refusal else ():
            lit += marks.problem(layout, field)
        return scene._replace(land=(*scene.land, *lit))

    def _show_prompt(self, sight: Sight[Any], controls: Controls | None) -> None:
        host, say = self.host, self.host.say
        seat, hint = host.game.to_move, controls.hint if controls else ""
        if controls:
            text = controls.prompt
        elif host.privacy.awaited:
            text, hint = say("table.pass_screen", seat=seat), say("table.pass_hint")
        else:
            text = host.presenter.status(sight)
            text = say("table.computer", status=text) if seat else text
        badge = icon(f"marker-{seat}") if seat else icon("trophy")
        self._prompt.value = div(f"gb-seat-{seat}", badge, span("", text), role="status")
        warning = host.unconfirmed[1] if host.unconfirmed else None
        self._hint.value = div("gb-warning", warning, role="alert") if warning else join(hint)
        self._toast.value = div("", str(host.refusal), role="alert") if host.refusal else ""

    def _offers(self, controls: Controls | None) -> list[Offer]:
        host, say = self.host, self.host.say
        if host.unconfirmed:
            return [
                (Choice(say("table.cancel"), look="main"), host.cancel),
                (Choice(say("table.confirm")), partial(host.choose, host.unconfirmed[0], confirmed=True)),
            ]
        if controls:
            return [(choice, partial(host.choose, choice)) for choice in controls.choices]
        if seat := host.privacy.awaited:
            return [(Choice(say("table.i_am", seat=seat), look="main"), host.take_screen)]
        if host.game.is_over:
            return [(Choice(say("table.new_game"), look="main"), self._on_new_game)]
        if host.drives_bots:
            return [(Choice(say("table.pause_bots"), look="chip"), partial(host.set_paused, True))]
        return [(Choice(say("table.resume_bots"), look="main"), partial(host.set_paused, False))]

    def _show_stage(self, sight: Sight[Any]) -> None:
        host, layout = self.host, self._board.layout
        stage = host.stage(sight)
        if stage:
            on_left = stage.field is not None and layout.centres[stage.field][0] > layout.size[0] / 2
            place, content = "gb-on-left" if on_left else "gb-on-right", stage.html
        elif seat := host.privacy.awaited:
            title = div("gb-stage-title", host.say("table.pass_screen", seat=seat))
            place, content = "gb-centred", join(icon(f"portrait-{seat}", classes="gb-portrait"), title)
        else:
            place, content = "gb-hidden", ""
        self._scene_text.value = content
        widgets.styled(self._stage, f"gb-box gb-stage {place}")
        self._go_on.description = host.say("table.go_on")
        widgets.show(self._go_on, stage is not None and stage.is_result)

    def _show_every_action(self, controls: Controls | None) -> None:
        """The list that reaches every legal action without the canvas."""
        host, say = self.host, self.host.say
        widgets.show(self._every_action, controls is not None and not host.unconfirmed)
        legal = host.game.legal_actions() if controls else []
        options = [(say("table.choose_action"), ""), *((host.presenter.label(a, say), a) for a in legal)]
        self._actions.fill(options, "", say("table.all_actions"))
        self._play.description, self._play.disabled = say("table.play_action"), True

    def _offer_to_play(self, action: Action | str) -> None:
        self._play.disabled = not action

    def _play_listed(self) -> None:
        if action := self._actions.widget.value:
            self.host.choose(Choice(action=action))

    def _describe_field(self) -> None:
        host, field = self.host, self._board.pointed
        text = host.presenter.describe(host.sight(), field) if field else host.say("table.board_tip")
        self._field.value = div("" if field else "gb-quiet", text, data_board_label=host.say("table.board"))
