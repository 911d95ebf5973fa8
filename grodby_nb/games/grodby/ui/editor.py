"""The brushes and the form with which a position of Grødby is edited."""

from grodby_nb.contract.tools import Brush, Count, Data, Pick, Row
from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import icon
from grodby_nb.games.grodby.rules.ruleset import Grodby
from grodby_nb.games.grodby.rules.state import EVENTS, HUMANS, LASTING, LETTERS, PHASES, Army, Player, State
from grodby_nb.games.grodby.ui import icons
from grodby_nb.match.correction import Path

_MARKER = "marker"
_LAST_ROUND = 1_000_000


class GrodbyEditor:
    def __init__(self, rules: Grodby) -> None:
        self._config = rules.config

    def brushes(self, seat: str, say: Translator) -> list[Brush]:
        prompt = say("grodby.editor.paint_marker", seat=seat)
        brushes = [Brush(_MARKER, say("grodby.editor.marker"), prompt, icon(f"marker-{seat}"))]
        for letter in LETTERS:
            prompt = say("grodby.editor.paint_army", seat=seat, army=letter)
            name = say("grodby.army", army=letter)
            brushes.append(Brush(letter, name, prompt, icon(f"army-{seat}-{letter}")))
        return brushes

    def paint(self, draft: Data, seat: str, brush: str, field: str) -> None:
        """A second tap takes away what the first one put there."""
        own = draft["players"][seat]
        army = own["armies"].get(brush)
        if brush == _MARKER:
            _give(draft, field, None if field in own["fields"] else seat)
        elif army and army["at"] == field:
            del own["armies"][brush]
        else:
            _give(draft, field, seat)
            own["armies"][brush] = {"at": field, "cards": army["cards"] if army else [UNKNOWN]}
            if draft["phase"] == "setup":
                draft["phase"] = "attack"

    def form(self, draft: Data, seat: str, say: Translator) -> list[Row]:
        own, path = draft["players"][seat], ("players", seat)
        seats = [(say.seat(each), each) for each in self._config.seats]
        lasting = [(say("grodby.editor.no_effect"), None), *((say(f"grodby.card.{c}"), c) for c in LASTING)]
        standing: list[Count | Pick] = [Pick(say("grodby.panel.in_play"), (*path, "effect"), lasting)]
        if own["price_step"]:
            top = self._config.prices.first_step
            standing.append(Count(say("grodby.figure.price_step"), (*path, "price_step"), 1, top))
        hand = [
            Count(say(f"grodby.card.{card}"), (*path, "hand"), item=card, picture=icons.event_card(say, card))
            for card in (UNKNOWN, *EVENTS)
        ]
        phases = [(say(f"grodby.phase.{phase}"), phase) for phase in PHASES]
        rows = [Row(hand, say("grodby.panel.hand"))]
        rows.append(Row(self._combat_cards(say, (*path, "reserve")), say("grodby.panel.reserve")))
        for letter in sorted(own["armies"]):
            cards = self._combat_cards(say, (*path, "armies", letter, "cards"))
            rows.append(Row(cards, say("grodby.army", army=letter)))
        # Only humans place markers (S5).
        movers = [each for each in seats if each[1] in HUMANS or draft["phase"] != "setup"]
        game: list[Count | Pick] = [
            Count(say("grodby.editor.round"), ("round",), 1, _LAST_ROUND),
            Pick(say("grodby.editor.turn"), ("turn",), movers),
            Pick(say("grodby.editor.phase"), ("phase",), phases),
            Pick(say("grodby.editor.first"), ("first",), seats),
        ]
        return [*rows, Row(standing), Row(game, say("grodby.editor.game"))]

    def _combat_cards(self, say: Translator, path: Path) -> list[Count]:
        items: Data = {UNKNOWN: UNKNOWN, **{card: int(card) for card in self._config.strengths}}
        return [
            Count(icons.combat_name(say, card), path, item=item, picture=icons.combat_card(say, card))
            for card, item in items.items()
        ]

    def sketch(self, draft: Data) -> State:
        def player(seat: str, entry: Data) -> Player:
            armies = [Army(key, a["at"], tuple(map(str, a["cards"]))) for key, a in entry["armies"].items()]
            return Player(seat, frozenset(entry["fields"]), tuple(sorted(armies)))

        return State(tuple(player(*item) for item in draft["players"].items()))


def _give(draft: Data, field: str, owner: str | None) -> None:
    for seat, entry in draft["players"].items():
        if seat != owner:
            entry["fields"] = [each for each in entry["fields"] if each != field]
            entry["armies"] = {key: army for key, army in entry["armies"].items() if army["at"] != field}
        elif field not in entry["fields"]:
            entry["fields"].append(field)
