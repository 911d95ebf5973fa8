"""The page of settings: language, who plays, and whose cards are shown."""

from functools import partial
from typing import Any

from grodby_nb.bots import BOTS
from grodby_nb.core.text import LANGUAGES
from grodby_nb.scene.presenter import Controls, Sight
from grodby_nb.table import widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.frame import Frame
from grodby_nb.table.host import Host
from grodby_nb.table.lessons.maker_form import MakerForm
from grodby_nb.table.seating import ALL_CARDS, OWN_CARDS

_PERSON, _OWN_BOT = "person", "own_bot"


class EyesPicker:
    def __init__(self, host: Host, clock: Clock) -> None:
        self._host = host
        self._picker = widgets.Picker(clock, self._picked)
        self.widget = self._picker.widget

    def refresh(self) -> None:
        host, say = self._host, self._host.say
        options = [(say("replay.eyes.own"), OWN_CARDS), (say("replay.eyes.all"), ALL_CARDS)]
        options += [(say("replay.eyes.seat", seat=seat), seat) for seat in host.game.players]
        self._picker.fill(options, host.seating.eyes, say("replay.eyes.label"))

    def _picked(self, eyes: str) -> None:
        self._host.seating.eyes = eyes
        self._host.cancel()


class MenuPage:
    def __init__(self, host: Host, frame: Frame) -> None:
        self._host = host
        self._language = widgets.Picker(frame.clock, frame.set_language)
        self._eyes = EyesPicker(host, frame.clock)
        self._seats = {
            seat: widgets.Picker(frame.clock, partial(self._reseat, seat)) for seat in host.game.players
        }
        self._new_game = widgets.button(frame.clock, frame.show_start)
        self._correct = widgets.button(frame.clock, frame.correct, icon="wrench")
        widgets.show(self._correct, host.can_be_corrected)
        for picker in (self._eyes.widget, *(seat.widget for seat in self._seats.values())):
            widgets.show(picker, not host.books)
        pickers = (self._language.widget, self._eyes.widget, *(seat.widget for seat in self._seats.values()))
        self._frame, self._make = (
            frame,
            widgets.button(frame.clock, self._toggle_maker, icon="graduation-cap"),
        )
        self._maker: MakerForm | None = None
        self._settings = (*pickers, self._correct, self._make, self._new_game)
        self.widget = widgets.box("gb-card-box gb-options", *self._settings)

    def refresh(self, sight: Sight[Any], controls: Controls | None) -> None:
        say, seating = self._host.say, self._host.seating
        self._language.fill(
            ((name, code) for code, name in LANGUAGES.items()), say.language, say("table.language")
        )
        self._eyes.refresh()
        for seat, picker in self._seats.items():
            name = seating.bot_names.get(seat) if seat in seating.bots else _PERSON
            role = name if name in (_PERSON, *BOTS) else _OWN_BOT
            roles = dict.fromkeys((_PERSON, *BOTS, role))
            picker.fill(((say(f"start.role.{each}"), each) for each in roles), role, say.seat(seat))
        self._correct.description = say("editor.open")
        self._new_game.description = say("table.new_game")
        is_making = self._maker is not None and self._maker.widget in self.widget.children
        self._make.description = say("maker.close" if is_making else "maker.open")
        if self._maker and is_making:
            self._maker.refresh()

    def _toggle_maker(self) -> None:
        self._maker = self._maker or MakerForm(self._host, self._frame)
        was_open = self._maker.widget in self.widget.children
        self.widget.children = self._settings if was_open else (self._maker.widget, self._make)
        # The moment must hold still while the lesson is written.
        self._host.set_paused(True)

    def _reseat(self, seat: str, role: str) -> None:
        self._host.seating.give(seat, None if role == _PERSON else role)
        self._host.wake()
