"""The price track and the card mix as a form, for an owner of the printed game."""

from collections import defaultdict

from grodby_nb.contract.tools import Add, Count, Data, Dial, Entry, Row, Section
from grodby_nb.core import checks
from grodby_nb.core.text import Message, Translator
from grodby_nb.draw.markup import icon
from grodby_nb.games.grodby.rules.prices import MOST_KEYS, STRONGEST
from grodby_nb.games.grodby.rules.ruleset import Grodby
from grodby_nb.games.grodby.rules.state import CARDS, COLOURS, EVENTS
from grodby_nb.games.grodby.ui import icons

# No two ways to pay may use the same colours.
_MOST_WAYS = 2 ** len(COLOURS) - 1


class GrodbySetForm:
    """A draft has a flat key for each box, so what was typed for a step survives a shorter track."""

    def draft(self, rules: Grodby) -> Data:
        config = rules.config
        draft: Data = defaultdict(int, steps=config.prices.first_step, markers=config.markers)
        draft["strongest"] = max(map(int, config.strengths))
        for kind in CARDS:
            draft[f"alien {kind}"] = config.prices.alien[kind]
            draft.update(zip(config.cards[kind], config.mix[kind], strict=True))
            for step, row in config.prices.human.items():
                draft[f"{step} {kind}"] = len(row[kind]) - 1
                for way, price in enumerate(row[kind]):
                    draft.update(zip(_boxes(step, kind, way), price, strict=True))
        return draft

    def sections(self, draft: Data, say: Translator) -> list[Section]:
        def price(step: int, kind: str) -> Row:
            dials: list[Dial] = []
            for way in _ways(draft, step, kind):
                for colour, key in zip(COLOURS, _boxes(step, kind, way), strict=True):
                    dials.append(Entry(say(f"grodby.colour.{colour}"), (key,), icon(f"point-{colour}")))
                dials.append(Add(say("or"), (f"{step} {kind}",), _MOST_WAYS - 1))
            return Row(dials, say("grodby.set.price", step=step, kind=kind))

        def section(name: str, *rows: Row) -> Section:
            return Section(name, say(f"grodby.set.{name}.title"), say(f"grodby.set.{name}.hint"), rows)

        steps = Count(say("grodby.set.steps"), ("steps",), 1, MOST_KEYS)
        track = [price(step, kind) for step in _steps(draft) for kind in CARDS]
        alien = [Entry(say(f"grodby.cards.{kind}"), (f"alien {kind}",)) for kind in CARDS]
        events = [Entry(say(f"grodby.card.{card}"), (card,), icons.event_card(say, card)) for card in EVENTS]
        combat = [
            Entry(say("grodby.set.strength", card=card), (card,), icons.combat_card(say, card))
            for card in _strengths(draft)
        ]
        stronger = Add(say("grodby.set.stronger"), ("strongest",), STRONGEST)
        return [
            section("track", Row([steps]), *track),
            section("alien", Row(alien)),
            section("mix", Row(events), Row([*combat, stronger])),
            section("markers", Row([Entry(say("grodby.set.markers.count"), ("markers",))])),
        ]

    def options(self, draft: Data) -> Data:
        def number(key: str, where: Message, least: int = 0) -> int:
            """Read here too, so that an error names the box and not a key of a file."""
            return checks.whole(str(draft[key]).strip() or 0, where, least)

        def ways(step: int, kind: str) -> list[Data]:
            where = Message("grodby.place.price", kind=kind, step=step)
            typed = (zip(COLOURS, _boxes(step, kind, way), strict=True) for way in _ways(draft, step, kind))
            prices = [{colour: number(key, where) for colour, key in way} for way in typed]
            return [price for price in prices if any(price.values())]

        def count(card: str, name: Message) -> int:
            return number(card, Message("grodby.set.number_of", card=name))

        human = {str(step): {kind: ways(step, kind) for kind in CARDS} for step in _steps(draft)}
        alien = {k: number(f"alien {k}", Message("grodby.place.alien_price", kind=k), 1) for k in CARDS}
        combat = {card: count(card, Message("grodby.combat_card", card=card)) for card in _strengths(draft)}
        cards = {
            "event": {card: count(card, Message(f"grodby.card.{card}")) for card in EVENTS},
            "combat": {card: number for card, number in combat.items() if number},
            "markers": number("markers", Message("grodby.set.markers.title"), 1),
        }
        return {"prices": {"alien": alien, "human": human}, "cards": cards}


def _steps(draft: Data) -> range:
    return range(draft["steps"], 0, -1)


def _ways(draft: Data, step: int, kind: str) -> range:
    return range(1 + draft[f"{step} {kind}"])


def _boxes(step: int, kind: str, way: int) -> list[str]:
    return [f"{step} {kind} {way} {colour}" for colour in COLOURS]


def _strengths(draft: Data) -> list[str]:
    return [str(strength) for strength in range(1, draft["strongest"] + 1)]


SET_FORM = GrodbySetForm()
