"""Small World as the table sees it."""

from collections.abc import Iterable

from grodby_nb.contract.presenter import Choice, Controls, Figures, Motion, Presenter, SeatView
from grodby_nb.core.action import Action
from grodby_nb.core.text import Translator
from grodby_nb.core.tree import Moment
from grodby_nb.draw.shapes import Scene
from grodby_nb.games.smallworld.art.palette import SEAT_COLOURS, look_number, looks_of
from grodby_nb.games.smallworld.rules import turns
from grodby_nb.games.smallworld.rules.ruleset import SmallWorld
from grodby_nb.games.smallworld.rules.state import State
from grodby_nb.games.smallworld.ui import icons, narration, offers, panels, scenes
from grodby_nb.games.smallworld.ui.coach import SmallWorldCoach, SmallWorldStory
from grodby_nb.games.smallworld.ui.offers import OfferContext
from grodby_nb.games.smallworld.ui.tips import SmallWorldMapAnalysis

_COUNTED_EVENTS = {
    "picked": ("purchases",),
    "conquered": ("conquests",),
    **dict.fromkeys(("driven_out", "spared"), ("regions_lost",)),
    **dict.fromkeys(("roll_lost", "berserk"), ("throws",)),
    "roll_won": ("throws", "throws_won"),
    "declined": ("declines",),
}


class SmallWorldPresenter(Presenter[State]):
    """Holds the game's `config`, and hands each part of the screen to the module that makes it."""

    charted = ("coins", "income", "regions", "tokens")
    counted = ("purchases", "conquests", "regions_lost", "throws", "throws_won", "declines")
    key_moments = {"declined": "▼", "picked": "★", "roll_won": "⚂"}
    status = staticmethod(narration.status)
    label = staticmethod(narration.label)
    narrate = staticmethod(narration.narrate)
    overlay = staticmethod(panels.overlay)

    def __init__(self, rules: SmallWorld) -> None:
        super().__init__(rules)
        self._config = rules.config
        self.looks = looks_of(rules.seats)
        self.colours = {s: SEAT_COLOURS[look_number(rules.seats, s)] for s in rules.seats}
        self.story = SmallWorldStory(rules)
        self.coach = SmallWorldCoach(rules.config)
        self.map_analysis = SmallWorldMapAnalysis(rules.config)

    @classmethod
    def stylesheet(cls, rules: object) -> str:
        return icons.stylesheet()

    def figures(self, state: State) -> Figures:
        seats, doing = self.rules.seats, state.doing
        tokens = {seat: turns.tokens_on_board(state, seat) for seat in seats}
        # One turn ends as the next begins, and that takes tokens up.
        if state.phase == "conquer" and not doing.has_acted:
            tokens[state.player.seat] += sum(count for _, count in doing.lifted)
        return {
            "coins": {seat: state.seated(seat).coins for seat in seats},
            "income": {seat: turns.income(self._config, state, seat) for seat in seats},
            "regions": {seat: sum(len(f.regions) for f in state.forces_of(seat)) for seat in seats},
            "tokens": tokens,
        }

    def counts(self, moment: Moment) -> Iterable[tuple[str, str]]:
        return [
            (e.facts["seat"], column) for e in moment.events for column in _COUNTED_EVENTS.get(e.kind, ())
        ]

    def scene(self, view: SeatView[State], controls: Controls | None = None) -> Scene:
        return scenes.scene(self._config, view, controls)

    def picture(self, view: SeatView[State]) -> Scene:
        return scenes.picture(self._config, view)

    def motions(self, view: SeatView[State]) -> Iterable[Motion]:
        return scenes.motions(self._config, view)

    def losses(self, before: State, after: State, seat: str, say: Translator) -> list[str]:
        had, has = (sum(map(state.tokens_in_play, state.forces_of(seat))) for state in (before, after))
        tokens = [say("recap.tokens", count=had - has)] if had > has else []
        return [*super().losses(before, after, seat, say), *tokens]

    def controls(self, view: SeatView[State], selection: str | None) -> Controls:
        return offers.controls(self._context(view, selection))

    def pick(self, view: SeatView[State], selection: str | None, field: str) -> Choice:
        return offers.click(self._context(view, selection), field)

    def warning(self, view: SeatView[State], action: Action) -> str | None:
        return offers.warning(self._context(view, None), action)

    def credit(self, say: Translator) -> str:
        return narration.credit(self._config, say)

    def label_in(self, state: State, action: Action, say: Translator) -> str:
        return narration.label_in(self._config, state, action, say)

    def describe(self, view: SeatView[State], field: str) -> str:
        return narration.describe(self._config, view, field)

    def has_secrets(self, state: State) -> bool:
        return True

    def phase_panel(self, view: SeatView[State]) -> str:
        return panels.phase_panel(self._config, view)

    def hand_panel(self, view: SeatView[State]) -> str:
        return panels.hand_panel(self._config, view)

    def price_panel(self, view: SeatView[State]) -> str:
        return panels.price_panel(self._config, view)

    def side_panel(self, view: SeatView[State]) -> str:
        return panels.side_panel(self._config, view)

    def help_panel(self, say: Translator) -> str:
        return panels.help_panel(self._config, say)

    def _context(self, view: SeatView[State], selection: str | None) -> OfferContext:
        return OfferContext(self._config, view.state, view.say, selection, view.legal, self.offers_shortcuts)
