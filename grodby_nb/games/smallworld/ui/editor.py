"""What the position editor and the map editor need to know of Small World."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

import networkx as nx

from grodby_nb.contract import tools
from grodby_nb.contract.tools import Brush, Count, Data, FieldKey, Mistake, Pick, Row, error, warning
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import icon
from grodby_nb.games.smallworld.art.palette import TERRAIN_COLOURS, looks_of
from grodby_nb.games.smallworld.rules import amending, state
from grodby_nb.games.smallworld.rules.config import entries_of
from grodby_nb.games.smallworld.rules.ruleset import SmallWorld
from grodby_nb.games.smallworld.rules.state import MARKERS, WATER, Force, Player, Region, State

_MOST_COINS = 999


class SmallWorldEditor:
    """The brushes and the form that edit a position, which is held as plain data (a draft)."""

    def __init__(self, rules: SmallWorld) -> None:
        self._config = rules.config

    def brushes(self, seat: str, say: Translator) -> list[Brush]:
        own = icon(f"marker-{looks_of(self._config.seats)[seat]}")
        tribe = icon("sw-lost_tribe")
        pictures = {"active": own, "declined": own, "more": "", "fewer": "", "lost_tribe": tribe}
        brushes = [
            Brush(name, say(f"smallworld.brush.{name}"), say(f"smallworld.paint.{name}", seat=seat), picture)
            for name, picture in pictures.items()
        ]
        prompt = say("smallworld.paint.marker")
        return brushes + [
            Brush(name, say(f"smallworld.marker.{name}").capitalize(), prompt, icon(f"sw-{name}"))
            for name in MARKERS
        ]

    def paint(self, draft: Data, seat: str, brush: str, field: str) -> None:
        amending.follow_races(draft)
        regions, player = draft["regions"], draft["players"][seat]
        region = regions[field]
        if brush in ("active", "declined"):
            races = [r for r in amending.races_of(player) if (r == player["race"]) == (brush == "active")]
            # Each tap goes on to the seat's next race of this kind, and at last to none.
            later = races[races.index(region["race"]) + 1 :] if region["race"] in races else races
            if later:
                regions[field] = amending.vacant() | {"owner": seat, "race": later[0], "tokens": 1}
            elif races:
                regions[field] = amending.vacant()
        elif brush == "lost_tribe":
            regions[field] = amending.vacant(not region["lost_tribe"])
        elif region["owner"] and brush in MARKERS:
            # A tap adds a marker until the region can hold no more, and the next tap takes them off.
            if region["markers"].count(brush) < (MARKERS[brush].in_box if MARKERS[brush].piles_up else 1):
                region["markers"].append(brush)
            else:
                region["markers"] = [marker for marker in region["markers"] if marker != brush]
        elif region["owner"]:
            region["tokens"] += 1 if brush == "more" else -1
            regions[field] = region if region["tokens"] else amending.vacant()

    def form(self, draft: Data, seat: str, say: Translator) -> list[Row]:
        config, own, path = self._config, draft["players"][seat], ("players", seat)
        races, powers = _named(say, config.races), _named(say, config.powers)
        none = (say("smallworld.editor.none"), None)
        counts = [Count(say("smallworld.editor.hand"), (*path, "hand"))] if own["race"] or own["hand"] else []
        if "coins" in own:
            counts.append(_coins(say, (*path, "coins")))
        pair = [
            Pick(say("smallworld.editor.race"), (*path, "race"), [none, *races]),
            Pick(say("smallworld.editor.power"), (*path, "power"), [none, *powers]),
        ]
        phases = [(say(f"smallworld.editor.phases.{phase}"), phase) for phase in (*state.PHASES, "over")]
        game: list[Count | Pick] = [
            Count(say("smallworld.editor.round"), ("round",), 1, config.rounds),
            Pick(say("smallworld.editor.turn"), ("turn",), [(say.seat(each), each) for each in config.seats]),
            Pick(say("smallworld.editor.phase"), ("phase",), phases),
        ]
        rows = [Row([*pair, *counts, *self._declined(say, seat, own["declined"])], say.seat(seat))]
        for place in range(len(draft["offer"])):
            picks = Pick("", ("offer", place, "power"), powers), Pick("", ("offer", place, "race"), races)
            title = say("smallworld.editor.pair", number=place + 1)
            rows.append(Row([*picks, _coins(say, ("offer", place, "coins"))], title))
        return [*rows, Row(game, say("smallworld.editor.game"))]

    def sketch(self, draft: Data) -> State:
        draft = deepcopy(draft)
        amending.follow_races(draft)
        regions = {f: Region(**it | {"markers": tuple(it["markers"])}) for f, it in draft["regions"].items()}
        forces: dict[str | None, Force] = {
            race: Force(
                seat, race, None, tuple(amending.fields_of(draft, race)), declined=race != player["race"]
            )
            for seat, player in draft["players"].items()
            for race in amending.races_of(player)
        }
        return State(tuple(map(Player, draft["players"])), regions, forces)

    def _declined(self, say: Translator, seat: str, declined: Data) -> list[Pick]:
        """A list for each race in decline, and an empty one while there is room for another."""
        config, path = self._config, ("players", seat, "declined")
        none = say("smallworld.editor.none")
        lasting = [(none, None), *_named(say, config.lasting_powers)]
        has_room = all(entry["power"] for entry in declined.values())
        picks = []
        for race in [*sorted(declined), *([""] if has_room else [])]:
            others = {name: entry for name, entry in declined.items() if name != race}
            entry = declined.get(race, {"power": None, "hand": 0})
            swaps = [(text, others | {r: entry}) for text, r in _named(say, config.races) if r not in others]
            picks.append(Pick(say("smallworld.brush.declined"), path, [(none, others), *swaps]))
            if race:
                picks.append(Pick(say("smallworld.editor.keeps"), (*path, race, "power"), lasting))
        return picks


def _named(say: Translator, names: Sequence[str]) -> list[tuple[str, str]]:
    return sorted((say(f"smallworld.ability.{name}"), name) for name in names)


def _coins(say: Translator, path: tuple[str | int, ...]) -> Count:
    label = say("smallworld.figure.coins")
    return Count(label, path, most=_MOST_COINS, picture=icon("sw-coin", label))


def _mistakes(graph: "nx.Graph[str]") -> Iterator[Mistake]:
    nodes = graph.nodes
    land = [field for field in nodes if nodes[field].get("terrain") not in WATER]
    entries = entries_of(graph)
    if entries.isdisjoint(land):
        yield error("smallworld.check.no_entry")
    elif nx.is_connected(graph):
        for island in nx.connected_components(graph.subgraph(land)):
            if entries.isdisjoint(island):
                fields = [field for field in land if field in island]
                yield warning("smallworld.check.island", fields, fields=fields)
    for field in nodes:
        if nodes[field].get("lost_tribe") and nodes[field].get("terrain") in WATER:
            yield warning("smallworld.check.wet_tribe", [field], field=field)


BOARD_FORMAT = tools.BoardFormat(
    folder="maps",
    keys=(
        FieldKey("terrain", "smallworld.field_key.terrain", "one", state.TERRAINS, "smallworld.terrain"),
        FieldKey("edge", "smallworld.field_key.edge", "flag"),
        FieldKey("lost_tribe", "smallworld.field_key.lost_tribe", "flag"),
        FieldKey("symbols", "smallworld.field_key.symbols", "several", state.SYMBOLS, "smallworld.symbol"),
    ),
    colours=TERRAIN_COLOURS,
    mistakes=_mistakes,
)
