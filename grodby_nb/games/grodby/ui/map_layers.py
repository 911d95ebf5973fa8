"""What Grødby adds to the map: supply lines, cut-off fields, weak points, reach, and an attack's preview."""

from collections.abc import Mapping
from functools import cached_property, partial

from grodby_nb.contract.presenter import Focus, Layer, LayerDrawing, MapAnalysis, Preview, SeatView
from grodby_nb.core.action import Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.draw import marks
from grodby_nb.draw.layout import Layout, layout_of
from grodby_nb.draw.shapes import Polygon, Shape, placed
from grodby_nb.games.grodby.art import INK, SEAT_COLOURS, WHITE, signs
from grodby_nb.games.grodby.rules import attacking, trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.explanations import require_army
from grodby_nb.games.grodby.rules.reach import is_preparing, reach
from grodby_nb.games.grodby.rules.state import Player, State
from grodby_nb.games.grodby.rules.supply import Supply, connected, survey


class GrodbyMapAnalysis(MapAnalysis):
    def __init__(self, config: Config) -> None:
        self._config = config

    @cached_property
    def layers(self) -> Mapping[str, Layer]:
        patch = ((-22, -13), (22, -13), (22, 13), (-22, 13))
        drawn = {
            "reach": (signs.threat("grisefarmen", 2), _reach),
            "cut_off": ([*signs.stripes(patch, 0.7), Polygon(patch, None, INK, 2)], _cut_off),
            "weak_points": (signs.scissors("A"), _weak_points),
            "supply": (signs.supply_line(((20, 0), (-20, 0)), "gustav"), _supply),
        }
        return {
            name: Layer(f"grodby.layer.{name}", sign, partial(draw, self._config))
            for name, (sign, draw) in drawn.items()
        }

    def preview(self, view: SeatView[State], action: Action) -> Preview | None:
        return _preview(self._config, view, action) if action.verb == "attack" else None


def _surveys(config: Config, state: State, focus: Focus) -> list[tuple[Player, Supply]]:
    return [(p, survey(config, p)) for p in state.players if focus.seat in (None, p.seat)]


def _striped(layout: Layout, field: str) -> list[Shape]:
    return signs.stripes(layout.inset(field, 4 * layout.scale), layout.scale)


def _supply(config: Config, view: SeatView[State], focus: Focus) -> LayerDrawing:
    layout, say = layout_of(config.board), view.say
    land: list[Shape] = []
    words = []
    for player, supply in _surveys(config, view.state, focus):
        for army in player.armies:
            line = supply.lines.get(army.letter, [])
            if len(line) > 1:
                spots = [layout.near(field, 0, -8) for field in line]
                land += signs.supply_line(spots, player.seat, layout.scale)
            key = "steps" if len(line) > 1 else "home" if line else "lost"
            facts = {"seat": player.seat, "army": army.letter, "base": line[-1:], "count": len(line) - 1}
            words.append(say(f"grodby.layer.supply.{key}", **facts))
    return LayerDrawing(land, words=words or [say("grodby.layer.supply.none")])


def _cut_off(config: Config, view: SeatView[State], focus: Focus) -> LayerDrawing:
    layout, say = layout_of(config.board), view.say
    land: list[Shape] = []
    words = []
    for player, supply in _surveys(config, view.state, focus):
        if fields := sorted(supply.cut_off):
            land += [shape for field in fields for shape in _striped(layout, field)]
            words.append(say("grodby.layer.cut_off.of", seat=player.seat, fields=fields))
    return LayerDrawing(land, words=words or [say("grodby.layer.cut_off.none")])


def _weak_points(config: Config, view: SeatView[State], focus: Focus) -> LayerDrawing:
    layout, say = layout_of(config.board), view.say
    land: list[Shape] = []
    tags: list[Shape] = []
    words = []
    for player, supply in _surveys(config, view.state, focus):
        fields_by_armies: dict[tuple[str, ...], list[str]] = {}
        for field, armies in supply.weak_points.items():
            letters = tuple(sorted(armies))
            fields_by_armies.setdefault(letters, []).append(field)
            # A rim would hide that the field is a target, and a colour who owns it.
            land.append(Polygon(layout.inset(field, 9 * layout.scale), WHITE, opacity=0.3))
            spot = layout.near(field, -22, -40) if player.armies_at(field) else layout.near(field, 0, -26)
            tags += placed(signs.scissors("".join(letters)), spot, 1.15 * layout.scale)
        for letters, fields in fields_by_armies.items():
            facts = {"seat": player.seat, "fields": fields, "armies": letters}
            words.append(say("grodby.layer.weak_points.of", **facts))
    return LayerDrawing(land, tags, words or [say("grodby.layer.weak_points.none")])


def _reach(config: Config, view: SeatView[State], focus: Focus) -> LayerDrawing:
    layout, say, state = layout_of(config.board), view.say, view.state
    me = state.seated(focus.seat or view.viewer or state.player.seat)
    enemies = [] if state.winners else config.enemies(state, me)
    threats: dict[str, list[tuple[int, str]]] = {}
    words = [say("grodby.layer.reach.enemies_of", seat=me.seat)]
    for enemy in enemies:
        cards, fields = reach(config, state, enemy)
        for field, needed in fields.items():
            threats.setdefault(field, []).append((needed, enemy.seat))
        when = "preparing" if is_preparing(state, enemy) else "now" if enemy is state.player else "next"
        key = when if fields else "nowhere"
        words.append(say(f"grodby.layer.reach.{key}", seat=enemy.seat, count=cards))
    land: list[Shape] = []
    tags: list[Shape] = []
    for field, comers in threats.items():
        # Big hands reach most of the board, so only the nearest enemy is named, and far fields are paler.
        needed, seat = min(comers)
        tint = Polygon(layout.outlines[field], signs.DANGER, opacity=round(0.6 / (max(needed, 1) + 1), 2))
        land.append(tint)
        tags += placed(signs.threat(seat, needed), layout.near(field, -30, -6), 0.85 * layout.scale)
    return LayerDrawing(land, tags, words)


def _preview(config: Config, view: SeatView[State], action: Action) -> Preview:
    say, before, layout = view.say, view.state, layout_of(config.board)
    seat, (letter, field) = before.player.seat, action.args
    start = require_army(before.player, letter, "A1").at
    events: list[Event] = []
    after = attacking.play_attack(config, before, action, events)
    contest = after.battle.stage if after.battle else "unopposed" if events else "own"
    if after.battle:
        after = attacking.end_battle(config, after, True, events)

    # What is taken comes first, though the engine beats the defenders before that.
    told = sorted(events, key=lambda event: event.kind not in ("taken", "base_taken"))
    keys = {"beaten": "beaten_or_gone"} if contest == "defend" else {}
    words = [say(f"grodby.preview.{keys.get(event.kind, event.kind)}", **event.facts) for event in told]
    if contest == "own":
        words.append(say("grodby.preview.only_moves"))
    stranded: list[str] = []
    if not after.winners:
        for old, new in zip(before.players, after.players, strict=True):
            if lost := sorted((connected(config, old) & new.fields) - connected(config, new)):
                words.append(say("grodby.preview.stranded", seat=new.seat, count=len(lost)))
                stranded += lost
        for old, new in zip(before.players, after.players, strict=True):
            words += _income(config, say, old, new)

    scale = layout.scale
    land = [shape for each in stranded for shape in _striped(layout, each)]
    over = [*marks.arrow(layout, start, field, SEAT_COLOURS[seat])]
    fallen = {e.facts["field"]: e.kind for e in events if e.kind in ("beaten", "cut_off")}
    for each, kind in fallen.items():
        over += placed(signs.cross(), layout.near(each, 0, -16), scale)
        if kind == "cut_off":
            over += placed(signs.scissors(), layout.near(each, -30, -34), scale)
    if contest != "own":
        over += placed(signs.flag(seat), layout.near(field, -34 if field in fallen else -10, -16), scale)
    title = say(f"grodby.preview.title.{contest}", army=letter, field=field)
    return Preview(title, LayerDrawing(land, over, words), [start, field, *fallen, *stranded])


def _income(config: Config, say: Translator, old: Player, new: Player) -> list[str]:
    """An attack gains fields for one player, and only loses them for the others."""
    if old.fields == new.fields or not new.fields:
        return []
    key = "gains" if new.fields > old.fields else "loses"
    change = trading.describe(config.income(old.fields ^ new.fields))
    was, becomes = sum(config.income(old.fields)), sum(config.income(new.fields))
    return [say(f"grodby.preview.{key}", seat=new.seat, change=change, was=was, count=becomes)]
