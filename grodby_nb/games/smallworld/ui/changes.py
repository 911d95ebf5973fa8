"""How two positions differ, told as errands at a real table or as a correction in the log."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from grodby_nb.contract.presenter import Sentence
from grodby_nb.core.action import Event
from grodby_nb.core.text import Message, Translator
from grodby_nb.games.smallworld.rules.state import Force, Pair, State

_Change = tuple[str, dict[str, Any]]


def errands(before: State, after: State, events: Sequence[Event], say: Translator) -> list[Sentence]:
    """What is left to move once the `events` have been told."""
    changes: list[_Change] = []
    for event in events:
        facts = dict(event.facts)
        if event.kind == "picked":
            coins = (("pay", facts["paid"]), ("collect", facts["got"]))
            changes += [(kind, {"seat": facts["seat"], "count": count}) for kind, count in coins if count]
            changes.append(("picked", facts))
        if (event.kind, event.rule) == ("conquered", "sorcerers"):
            changes.append(("from_box", facts))
    if tribes := [f for f, was in before.regions.items() if was.lost_tribe > after.regions[f].lost_tribe]:
        changes.append(("tribe_off", {"fields": tribes}))
    changes += _markers(before, after)
    if after.round != before.round:
        changes.append(("round", {"round": after.round}))
    for force in after.forces.values():
        changes += _tokens(before, after, force)
    for was in before.forces.values():
        changes += _put_away(was, after.forces.get(was.race))
    return _told(say, "errand", changes)


def undo_errands(undone: State, restored: State, say: Translator) -> list[Sentence]:
    """How to put the table back as it was in `restored`."""
    changes: list[_Change] = []
    for player in restored.players:
        if gained := undone.seated(player.seat).earned - player.earned:
            kind = "give_back" if gained > 0 else "take_back"
            changes.append((kind, {"seat": player.seat, "count": abs(gained)}))
    if (drawn := undone.draws - restored.draws) > 0:
        changes.append(("restack", {"pairs": [*_pair_names(undone.offer[-drawn:])]}))
    lines = [*_told(say, "errand", changes), *_told(say, "corrected", _differences(undone, restored))]
    return [Sentence(say("smallworld.errand.undone")), *lines] if lines else []


def corrections(before: State, after: State, say: Translator) -> list[Sentence]:
    lines = [Sentence(say("correction.log")), *_told(say, "corrected", _differences(before, after))]
    if after.winners and after.winners != before.winners:
        lines.append(Sentence(say("smallworld.log.won", seats=after.winners, count=len(after.winners))))
    return lines


def _differences(before: State, after: State) -> Iterator[_Change]:
    """Coins that are hidden in these states go untold."""
    for player in after.players:
        yield from _races(before, after, player.seat)
        if player.coins not in (None, before.seated(player.seat).coins):
            yield "coins", {"seat": player.seat, "count": player.coins}
    for field, region in after.regions.items():
        if region.with_markers(()) != before.regions[field].with_markers(()):
            kind = "held" if region.owner else "tribe" if region.lost_tribe else "empty"
            yield kind, {"seat": region.owner, "race": region.race, "count": region.tokens, "field": field}
    yield from _markers(before, after)
    if before.offer != after.offer:
        yield "offer", {"pairs": [*_pair_names(after.offer)]}
    if (before.round, before.player.seat, before.phase) != (after.round, after.player.seat, after.phase):
        yield "turn", {"round": after.round, "seat": after.player.seat, "phase": after.phase}


def _pair_names(pairs: Sequence[Pair]) -> Iterator[Message]:
    for race, power, coins in pairs:
        key = "smallworld.pair_with_coins" if coins else "smallworld.pair"
        yield Message(key, count=coins, race=race, power=power)


def _told(say: Translator, topic: str, changes: Iterable[_Change]) -> list[Sentence]:
    return [Sentence(say(f"smallworld.{topic}.{key}", **facts), facts.get("seat")) for key, facts in changes]


def _races(before: State, after: State, seat: str) -> Iterator[_Change]:
    was, now = (before.forces_of(seat), after.forces_of(seat))
    for force in was:
        if all(other.race != force.race for other in now):
            yield "gone", {"seat": seat, "race": force.race}
    for force in now:
        old = next((other for other in was if other.race == force.race), None)
        facts = {"seat": seat, "race": force.race, "power": force.power, "count": force.hand}
        if not old or (old.power, old.declined) != (force.power, force.declined):
            yield "declined" if force.declined else "race", facts
        if force.hand != (old.hand if old else 0):
            yield "hand", facts
        if force.aside != (old.aside if old else 0):
            yield "aside", facts | {"count": force.aside}


def _markers(before: State, after: State) -> Iterator[_Change]:
    for kind, more, fewer in (("marker_off", before, after), ("marker_on", after, before)):
        for field in more.regions:
            for marker, count in (_markers_on(more, field) - _markers_on(fewer, field)).items():
                yield kind, {"marker": marker, "field": field, "count": count}


def _markers_on(state: State, field: str) -> Counter[str]:
    region = state.regions[field]
    lairs = state.forces[region.race].abilities.lair if region.race else 0
    return Counter(region.markers + ("lair",) * lairs)


def _put_away(was: Force, now: Force | None) -> Iterator[_Change]:
    facts = {"seat": was.seat, "race": was.race, "power": was.power}
    if not now:
        yield "race_away", facts
    elif now.declined and not was.declined:
        yield "declined", facts
    if was.power and not (now and now.power):
        yield "power_away", facts


def _tokens(before: State, after: State, force: Force) -> Iterator[_Change]:
    facts: dict[str, Any] = {"seat": force.seat, "race": force.race}
    was = before.forces.get(force.race, force)
    if was.aside > force.aside and not force.declined:
        yield "from_aside", facts | {"count": was.aside - force.aside}
    had = {field: region.tokens for field, region in before.regions.items() if region.race == force.race}
    if left := [field for field in had if not after.regions[field].owner]:
        yield "leave", facts | {"fields": left}
    has = {field: after.regions[field].tokens for field in force.regions}
    if thinned := [field for field, count in has.items() if count == 1 < had.get(field, 0)]:
        yield "thin" if force.declined and not was.declined else "take_up", facts | {"fields": thinned}
    for field, count in has.items():
        if field not in thinned and count != had.get(field):
            yield "set" if field in had else "put", facts | {"field": field, "count": count}
