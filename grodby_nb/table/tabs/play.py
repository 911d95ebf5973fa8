"""The page for playing: what can be done now, and everyone's cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from grodby_nb.core.action import Action
from grodby_nb.core.tree import Moment
from grodby_nb.scene.markup import div, join
from grodby_nb.scene.presenter import Choice, Controls, Sight
from grodby_nb.table import widgets
from grodby_nb.table.buttons import Buttons, Offer
from grodby_nb.table.frame import Frame
from grodby_nb.table.help_box import HelpBox
from grodby_nb.table.host import Host
from grodby_nb.table.real_table import Errands
from grodby_nb.table.tabs.menu import EyesPicker
from grodby_nb.table.tabs.notes import name_of_move


class PlayPage:
    def __init__(
        self, host: Host, frame: Frame, resumable: Offer | None, review: Callable[[], None] | None = None
    ) -> None:
        self._review = review
        self._host = host
        self._frame = frame
        self._resumable = resumable
        self._buttons = Buttons(frame.clock)
        self._phases, self._hint, self._side = (
            widgets.html(),
            widgets.html("gb-hint"),
            widgets.html("gb-side"),
        )
        self._actions = widgets.Picker(frame.clock, self._offer_to_play, "gb-unlabelled")
        self._play = widgets.button(frame.clock, self._play_listed)
        self._every_action = widgets.box("gb-every-action", self._actions.widget, self._play)
        self._eyes = EyesPicker(host, frame.clock)
        self._help = HelpBox(host, frame.clock)
        decide = widgets.box(
            "gb-card-box",
            self._phases,
            self._hint,
            self._buttons.widget,
            self._every_action,
            self._help.widget,
            self._eyes.widget,
        )
        self.widget = widgets.box("gb-play-page", decide, self._side)
        self._errands = Errands(host, frame) if host.books else None
        if self._errands:
            self.widget.children = (self._errands.widget, *self.widget.children)

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        host = self._host
        self._buttons.show(self._offers(controls))
        if host.unconfirmed:
            self._hint.value = div("gb-warning", host.unconfirmed[1], role="alert")
        else:
            is_awaited = host.seating.awaited and not host.watching
            self._hint.value = join(
                controls.hint if controls else host.say("table.pass_hint") if is_awaited else ""
            )
        self._show_every_action(controls)
        self._help.refresh(controls)
        if self._errands:
            self._errands.refresh()
        self._phases.value = host.presenter.phase_panel(sight)
        self._side.value = host.presenter.side_panel(sight)
        widgets.show(self._eyes.widget, host.watching)
        if host.watching:
            self._eyes.refresh()

    def _offers(self, controls: Controls | None) -> list[Offer]:
        host, say = self._host, self._host.say
        if host.unconfirmed:
            return [
                (Choice(say("table.cancel"), look="main"), host.cancel),
                (Choice(say("table.confirm")), partial(host.choose, host.unconfirmed[0], confirmed=True)),
            ]
        if controls:
            resumable = [self._resumable] if self._resumable and not host.match.tree.root.children else []
            return [*((choice, partial(host.choose, choice)) for choice in controls.choices), *resumable]
        if host.game.is_over:
            review = [(Choice(say("review.start")), self._review)] if self._review else []
            return [(Choice(say("table.new_game"), look="main"), self._frame.show_start), *review]
        if host.watching:
            return self._while_watching()
        if seat := host.seating.awaited:
            return [(Choice(say("table.i_am", seat=seat), look="main"), host.take_screen)]
        if host.game.to_move not in host.seating.bots:
            return [(Choice(say("replay.play_on"), look="main"), host.play_on)]
        if host.drives_bots:
            return [(Choice(say("table.pause_bots"), look="chip"), partial(host.set_paused, True))]
        return [(Choice(say("table.resume_bots"), look="main"), partial(host.set_paused, False))]

    def _while_watching(self) -> list[Offer]:
        host, say = self._host, self._host.say

        def go_to(moment: Moment, label: str, is_main: bool) -> Offer:
            return Choice(label, look="next" if is_main else "plain"), partial(host.seek, moment)

        here = host.match.here
        offers = [
            go_to(child, name_of_move(host, child), child is here.following())
            for child in here.children
            if len(here.children) > 1 or here.ends_line
        ]
        if not host.match.tree.on_main_line(here) and (start := here.branch_start()):
            assert start.parent is not None
            offers.append(go_to(start.parent, say("replay.leave_variation"), False))
        offers.append((Choice(say("replay.play_on"), look="chip"), host.play_on))
        if not host.seating.bots and not host.books:
            offers.append(
                (Choice(say("replay.play_on_against"), look="chip"), partial(host.play_on, "greedy"))
            )
        return offers

    def _show_every_action(self, controls: Controls | None) -> None:
        """The list that reaches every legal action without the canvas."""
        host, say = self._host, self._host.say
        widgets.show(self._every_action, controls is not None and not host.unconfirmed)
        legal = host.game.legal_actions() if controls else []
        options = [(say("table.choose_action"), ""), *((host.presenter.label(a, say), a) for a in legal)]
        self._actions.fill(options, "", say("table.all_actions"))
        self._play.description, self._play.disabled = say("table.play_action"), True

    def _offer_to_play(self, action: Action | str) -> None:
        self._play.disabled = not action

    def _play_listed(self) -> None:
        if action := self._actions.widget.value:
            self._host.choose(Choice(action=action))
