"""How two positions differ, told as errands at a real table or as a correction in the log."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from grodby_nb.contract.presenter import Sentence
from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.text import Translator
from grodby_nb.games.grodby.rules.state import ATTACK, LETTERS, Player, State

_Change = tuple[str, dict[str, Any]]


def first_errands(state: State, say: Translator) -> list[Sentence]:
    lines = []
    for player in state.players:
        if count := player.hand.count(ATTACK):
            lines += _told(say, "errand", player, [("first_attacks", {"count": count})])
    return lines


def errands(before: State, after: State, say: Translator, set_aside: list[str]) -> list[Sentence]:
    """Things come off the board before others go on. `set_aside` cards were drawn to a full hand."""
    lines = []
    for now in sorted(after.players, key=lambda player: player.seat == before.player.seat):
        was = before.seated(now.seat)
        drawn = len(now.hand) - len(was.hand) + len(set_aside) * (was is before.player)
        cards = _cards_to_handle(before, was, now, drawn)
        lines += _told(
            say, "errand", now, [*_on_the_board(was, now), *_lost(before, after, now.seat), *cards]
        )
    return lines + _told(say, "errand", before.player, _to_set_aside(set_aside))


def _to_set_aside(cards: list[str]) -> list[_Change]:
    if UNKNOWN in cards:
        return [("set_unseen_aside", {"count": len(cards)})]
    return [("set_aside", {"card": card, "count": count}) for card, count in Counter(cards).items()]


def undo_errands(undone: State, restored: State, say: Translator) -> list[Sentence]:
    lines = []
    for now in sorted(restored.players, key=lambda player: player.seat != restored.player.seat):
        pieces = [each for each in _on_the_board(undone.seated(now.seat), now) if each[0] != "effect_off"]
        cards = (
            *_events_to_put_back(undone, restored, now.seat),
            *_combat_to_put_back(undone, restored, now.seat),
        )
        lines += _told(say, "errand", now, [*pieces, *cards])
    return lines


def _told(say: Translator, topic: str, player: Player, changes: list[_Change]) -> list[Sentence]:
    seat = player.seat
    return [Sentence(say(f"grodby.{topic}.{kind}", seat=seat, **facts), seat) for kind, facts in changes]


def corrections(before: State, after: State, say: Translator) -> list[Sentence]:
    lines = [Sentence(say("correction.log"))]
    for now in after.players:
        was = before.seated(now.seat)
        lines += _told(say, "corrected", now, [*_on_the_board(was, now), *_holdings(was, now)])
    seat = after.player.seat
    if (before.round, before.player.seat, before.phase) != (after.round, seat, after.phase):
        text = say("grodby.corrected.turn", round=after.round, seat=seat, phase=after.phase)
        lines.append(Sentence(text, seat))
    if after.winners and not before.winners:
        lines.append(Sentence(say("grodby.log.won", seats=after.winners, count=len(after.winners))))
    return lines


def lost_armies(was: Player, now: Player) -> list[str]:
    return [army.letter for army in was.armies if not now.army(army.letter)]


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
    if was.lasting_card != now.lasting_card:
        kind = "effect_on" if now.lasting_card else "effect_off"
        yield kind, {"card": now.lasting_card or was.lasting_card}


def _lost(before: State, after: State, seat: str) -> Iterator[_Change]:
    old, new = _combat_cards(before, seat), _combat_cards(after, seat)
    yield from _laid_aside(before, after, seat)
    if (lost := old.total() - new.total()) > 0:
        yield "lose_combat", {"count": lost}
    if before.seated(seat).hand and not after.seated(seat).fields:
        yield "lose_hand", {}


def _laid_aside(before: State, after: State, seat: str) -> Iterator[_Change]:
    """Each army's cards are played for by themselves (A10)."""
    lying = {stake.army: len(stake.cards) for stake in before.stakes if stake.seat == seat}
    for stake in after.stakes:
        if stake.seat == seat and (count := len(stake.cards) - lying.get(stake.army, 0)) > 0:
            yield "to_aside", {"army": stake.army, "count": count}


def _cards_to_handle(before: State, was: Player, now: Player, drawn: int) -> Iterator[_Change]:
    if drawn > 0:
        yield "draw_event", {"count": drawn}
    elif drawn < 0 and now.fields and now.lasting_card == was.lasting_card:
        yield "pay_attack", {"count": -drawn}
    for army in now.armies:
        if (old := was.army(army.letter)) and (taken := len(old.cards) - len(army.cards)) > 0:
            yield "from_army", {"army": army.letter, "count": taken}
    if (gained := len(now.reserve) - len(was.reserve)) > 0:
        is_bought = not before.stakes and before.phase != "move"
        yield "draw_combat" if is_bought else "to_reserve", {"count": gained}
    for army in now.armies:
        old = was.army(army.letter)
        if (added := len(army.cards) - len(old.cards if old else ())) > 0:
            yield "to_army", {"army": army.letter, "count": added}


def _events_to_put_back(undone: State, restored: State, seat: str) -> Iterator[_Change]:
    was, now = undone.seated(seat), restored.seated(seat)
    events = len(now.hand) - len(was.hand)
    if was.lasting_card and was.lasting_card != now.lasting_card:
        yield "effect_to_hand", {"card": was.lasting_card}
        events -= 1
    bought = undone.event_pile.drawn - restored.event_pile.drawn if now is restored.player else 0
    if bought and (aside := bought + events):
        # A full hand set cards aside. Those that were seen are named.
        named = Counter(undone.spent) - Counter(restored.spent)
        yield from (("aside_back", {"card": card, "count": count}) for card, count in named.items())
        if unseen := aside - named.total():
            yield "unseen_back", {"count": unseen}
        events = -bought
    if events:
        kind = "return_event" if events < 0 else "attack_back" if was.fields else "event_back"
        yield kind, {"count": abs(events)}


def _combat_to_put_back(undone: State, restored: State, seat: str) -> Iterator[_Change]:
    old, new = _combat_cards(undone, seat), _combat_cards(restored, seat)
    combat = new.total() - old.total()
    if combat > 0:
        yield "combat_back", {"count": combat}
    for letter, count in (old - new).items():
        if letter in LETTERS:
            yield "from_army", {"army": letter, "count": count}
    if combat < 0:
        yield "return_combat", {"count": -combat}
    for place, count in (new - old).items():
        if place != "aside":
            yield "to_army" if place in LETTERS else "to_reserve", {"army": place, "count": count}
    yield from _laid_aside(undone, restored, seat)
    # The next fight will not ask for the cards that are known.
    for army in restored.seated(seat).armies:
        if old[army.letter] != len(army.cards) and (known := army.known_cards):
            yield "army_holds", {"army": army.letter, "cards": known}


def _combat_cards(state: State, seat: str) -> Counter[str]:
    """How many lie in each army, in the reserve, and aside while they are played for."""
    player = state.seated(seat)
    armies = {army.letter: len(army.cards) for army in player.armies}
    aside = sum(len(stake.cards) for stake in state.stakes if stake.seat == seat)
    return Counter(armies | {"reserve": len(player.reserve), "aside": aside})


def _holdings(was: Player, now: Player) -> Iterator[_Change]:
    if sorted(was.hand) != sorted(now.hand):
        yield "hand", {"count": len(now.hand)}
    if sorted(was.reserve) != sorted(now.reserve):
        yield "reserve", {"count": len(now.reserve)}
    for army in now.armies:
        old = was.army(army.letter)
        if sorted(old.cards if old else ()) != sorted(army.cards):
            kind = "army_cards" if UNKNOWN in army.cards else "army_strength"
            yield kind, {"army": army.letter, "count": len(army.cards), "strength": army.strength}
