"""Grødby as the table sees it."""

from collections.abc import Iterable, Sequence

from grodby_nb.contract.presenter import Choice, Controls, Figures, Motion, Presenter, SeatView
from grodby_nb.core.action import UNKNOWN, Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.core.tree import Moment
from grodby_nb.draw.shapes import Scene
from grodby_nb.games.grodby.art import SEAT_COLOURS
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.decisions import question
from grodby_nb.games.grodby.rules.ruleset import Grodby
from grodby_nb.games.grodby.rules.state import Player, State, cards_of
from grodby_nb.games.grodby.ui import changes, icons, narration, offer_context, offers, panels, scenes
from grodby_nb.games.grodby.ui.coach import GrodbyCoach, GrodbyStory
from grodby_nb.games.grodby.ui.map_layers import GrodbyMapAnalysis
from grodby_nb.games.grodby.ui.offer_context import OfferContext, Selection
from grodby_nb.games.grodby.ui.overlay import overlay

_COUNTED_EVENTS = {
    **dict.fromkeys(("taken", "base_taken"), "conquests"),
    **dict.fromkeys(("throws", "draw", "throw_won"), "throws"),
    "fight": "fights",
    "beaten": "armies_beaten",
    "cut_off": "cut_offs",
}


class GrodbyPresenter(Presenter[State]):
    """Holds the game's `config`, and hands each part of the screen to the module that makes it."""

    charted = ("fields", "income", "strength", "event_price", "combat_price")
    counted = (
        *("purchases", "event_purchases", "combat_purchases", "conquests"),
        *("fights", "armies_beaten", "cut_offs", "throws", "throws_won"),
    )
    key_moments = {"base_taken": "⚑", "cut_off": "✂", "fight": "⚔"}
    # These need nothing of the game's config.
    round_name = staticmethod(narration.round_name)
    status = staticmethod(narration.status)
    label = staticmethod(narration.label)
    label_in = staticmethod(narration.label_in)
    narrate = staticmethod(narration.narrate)
    overlay = staticmethod(overlay)
    phase_panel = staticmethod(panels.phase_panel)

    def __init__(self, rules: Grodby) -> None:
        super().__init__(rules)
        self._config = rules.config
        self.looks = {seat: seat for seat in rules.seats}
        self.colours = SEAT_COLOURS
        self.story = GrodbyStory(rules)
        self.coach = GrodbyCoach(rules)
        self.map_analysis = GrodbyMapAnalysis(rules.config)

    @classmethod
    def stylesheet(cls, rules: object) -> str:
        return icons.stylesheet()

    def credit(self, say: Translator) -> str:
        return narration.credit(self._config, say)

    def figures(self, state: State) -> Figures:
        config, players = self._config, [state.seated(seat) for seat in self.rules.seats]
        return {
            "fields": {player.seat: len(player.fields) for player in players},
            "income": {player.seat: sum(config.income(player.fields)) for player in players},
            "strength": {player.seat: _strength(player) for player in players},
            "event_price": {player.seat: _list_price(config, player, "event") for player in players},
            "combat_price": {player.seat: _list_price(config, player, "combat") for player in players},
            "price_step": {player.seat: player.price_step for player in players},
        }

    def counts(self, moment: Moment) -> Iterable[tuple[str, str]]:
        if moment.action.verb == "buy":
            buyer = moment.state.player.seat
            yield from ((buyer, "purchases"), (buyer, f"{moment.action.args[0]}_purchases"))
        for kind, _, facts in moment.events:
            if column := _COUNTED_EVENTS.get(kind):
                yield from ((facts[side], column) for side in ("seat", "other") if side in facts)
            if column == "throws" and facts["winner"]:
                yield facts["winner"], "throws_won"

    def scene(self, view: SeatView[State], controls: Controls | None = None) -> Scene:
        return scenes.scene(self._config, view, controls.piece if controls else None)

    def picture(self, view: SeatView[State]) -> Scene:
        return scenes.picture(self._config, view)

    def motions(self, view: SeatView[State]) -> Iterable[Motion]:
        return scenes.motions(self._config, view)

    def losses(self, before: State, after: State, seat: str, say: Translator) -> list[str]:
        gone = changes.lost_armies(before.seated(seat), after.seated(seat))
        return [*super().losses(before, after, seat, say), *(say("recap.army", army=army) for army in gone)]

    def news(self, before: State, after: State, events: Sequence[Event], say: Translator) -> list[str]:
        out = (each.seat for each in before.players if each.fields and not after.seated(each.seat).fields)
        homeless = (
            say("grodby.log.homeless", seat=each.seat, field=home)
            for each in after.players
            if each.fields
            and (home := self._config.needed_home(each.seat)) in before.seated(each.seat).fields - each.fields
        )
        thrown_for = dict.fromkeys(event.facts["field"] for event in events if event.rule == "A12")
        owners, owners_now = map(self.rules.owners, (before, after))
        return [
            *(
                say("grodby.log.base_held", field=base)
                for base in thrown_for
                if owners.get(base) == owners_now.get(base)
            ),
            *(say("grodby.log.out", seat=seat) for seat in out),
            *homeless,
        ]

    def controls(self, view: SeatView[State], selection: Selection | None) -> Controls:
        return offers.BY_QUESTION[question(view.state)](self._context(view, selection))

    def pick(self, view: SeatView[State], selection: Selection | None, field: str) -> Choice:
        return offer_context.pick(self._context(view, selection), field)

    def warning(self, view: SeatView[State], action: Action) -> str | None:
        return offer_context.warning(self._context(view, None), action)

    def describe(self, view: SeatView[State], field: str) -> str:
        return narration.describe(self._config, view, field)

    def has_secrets(self, state: State) -> bool:
        return state.phase != "setup"

    def hand_panel(self, view: SeatView[State]) -> str:
        return panels.hand_panel(view)

    def price_panel(self, view: SeatView[State]) -> str:
        return panels.price_panel(self._config, view)

    def side_panel(self, view: SeatView[State]) -> str:
        return panels.side_panel(self._config, view)

    def help_panel(self, say: Translator) -> str:
        return panels.help_panel(self._config, say, self.credit(say))

    def _context(self, view: SeatView[State], selection: Selection | None) -> OfferContext:
        chosen = selection or Selection()
        return OfferContext(self._config, view.state, view.say, chosen, view.legal, self.offers_shortcuts)


def _strength(player: Player) -> int | None:
    cards = cards_of(player.armies)
    return None if UNKNOWN in cards else sum(map(int, cards))


def _list_price(config: Config, player: Player, kind: str) -> int:
    """The fewest points that the price list asks, whatever lasting cards do."""
    if player.price_step is None:
        return config.prices.alien[kind]
    return min(map(sum, config.prices.human[player.price_step][kind]))
