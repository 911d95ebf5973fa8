"""How two positions differ, told as errands at a real table or as a correction in the log."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.text import Translator
from grodby_nb.grodby.state import Cards, Player, State
from grodby_nb.scene.presenter import Sentence

_Change = tuple[str, dict[str, Any]]


def errands(before: State, after: State, say: Translator) -> list[Sentence]:
    """Things come off the board before others go on."""
    others_first = sorted(after.players, key=lambda player: player.seat == before.player.seat)
    lines = []
    for now in others_first:
        was = before.seated(now.seat)
        for kind, facts in [*_on_the_board(was, now), *_cards_to_handle(before, was, now)]:
            lines.append(Sentence(say(f"grodby.errand.{kind}", seat=now.seat, **facts), now.seat))
    return lines


def corrections(before: State, after: State, say: Translator) -> list[Sentence]:
    lines = [Sentence(say("correction.log"))]
    for now in after.players:
        was = before.seated(now.seat)
        for kind, facts in [*_on_the_board(was, now), *_holdings(was, now)]:
            lines.append(Sentence(say(f"grodby.corrected.{kind}", seat=now.seat, **facts), now.seat))
    seat = after.player.seat
    if (before.round, before.player.seat, before.phase) != (after.round, seat, after.phase):
        text = say("grodby.corrected.turn", round=after.round, seat=seat, phase=after.phase)
        lines.append(Sentence(text, seat))
    if after.winners and not before.winners:
        lines.append(Sentence(say("grodby.log.won", seats=after.winners, count=len(after.winners))))
    return lines


def _on_the_board(was: Player, now: Player) -> Iterator[_Change]:
    for army in was.armies:
        if not now.army(army.letter):
            yield "army_off", {"army": army.letter, "field": army.at}
    for army in now.armies:
        old = was.army(army.letter)
        if not old or old.at != army.at:
            yield "army_to" if old else "army_on", {"army": army.letter, "field": army.at}
    for kind, fields in (("markers_off", was.fields - now.fields), ("markers_on", now.fields - was.fields)):
        if fields:
            yield kind, {"fields": sorted(fields), "count": len(fields)}
    if was.price_step != now.price_step:
        yield "price", {"step": now.price_step}
    if was.effect != now.effect:
        yield "effect_on" if now.effect else "effect_off", {"card": now.effect or was.effect}


def _cards_to_handle(before: State, was: Player, now: Player) -> Iterator[_Change]:
    drawn = len(now.hand) - len(was.hand)
    if drawn > 0:
        yield "draw_event", {"count": drawn}
    elif drawn < 0 and now.fields and now.effect == was.effect:
        yield "pay_attack", {"count": -drawn}
    gained = len(now.reserve) - len(was.reserve)
    if gained > 0:
        is_bought = not before.stakes and before.phase != "move"
        yield "draw_combat" if is_bought else "to_reserve", {"count": gained}
    for army in now.armies:
        old = was.army(army.letter)
        if (added := len(army.cards) - len(old.cards if old else ())) > 0:
            yield "to_army", {"army": army.letter, "count": added}


def _holdings(was: Player, now: Player) -> Iterator[_Change]:
    def differ(old: Cards, new: Cards) -> bool:
        return Counter(old) != Counter(new)

    if differ(was.hand, now.hand):
        yield "hand", {"count": len(now.hand)}
    if differ(was.reserve, now.reserve):
        yield "reserve", {"count": len(now.reserve)}
    for army in now.armies:
        old = was.army(army.letter)
        if differ(old.cards if old else (), army.cards):
            kind = "army_cards" if UNKNOWN in army.cards else "army_strength"
            yield kind, {"army": army.letter, "count": len(army.cards), "strength": army.strength}
