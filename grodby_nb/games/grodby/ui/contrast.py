"""What speaks for a better action over the one played, weightiest first, as the mover could see it."""

from collections.abc import Iterator
from typing import NamedTuple

from grodby_nb.contract.rules import Luck, Rules
from grodby_nb.core.action import UNKNOWN, Action
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.bots.greedy import estimates
from grodby_nb.games.grodby.bots.greedy.outlook import Outlook, open_to_attack
from grodby_nb.games.grodby.bots.greedy.reasons import lacking_colours, other_players
from grodby_nb.games.grodby.rules import attacking, decisions, supply, trading
from grodby_nb.games.grodby.rules.state import ATTACK, Player, State, cards_of
from grodby_nb.games.grodby.ui.changes import lost_armies

# Odds between these are about even, and no reason either way.
_POOR, _GOOD = 0.4, 0.6
_BLIND = ("buy", "fight", "reveal", "throw")


class _Way(NamedTuple):
    """An action, the position that it leads to, and the mover in it."""

    action: Action
    state: State
    me: Player


def contrast(rules: Rules[State], now: Outlook, played: Action, better: Action) -> Iterator[Message]:
    def way(action: Action) -> _Way:
        # What a purchase draws, and how a fight or a throw ends, the mover could not know.
        after = now.state if action.verb in _BLIND else rules.play(now.state, action, Luck(0))[1]
        return _Way(action, after, after.seated(now.me.seat))

    bad, good = way(played), way(better)
    for compare in (_battles, _armies, _lasting_cards, _purchases, _ground, _attack_cards):
        for key, facts in compare(now, bad, good):
            yield Message(f"grodby.better.{key}", seat=now.me.seat, **facts)


_Found = Iterator[tuple[str, dict[str, object]]]


def _battles(now: Outlook, bad: _Way, good: _Way) -> _Found:
    losing = attacking.losing_bases(now.config, now.state, now.me)
    if bad.action.verb == "attack" and (base := bad.action.args[1]) in losing:
        yield "others_win", {"field": base, "seats": losing[base]}
    if not now.state.battle and good.state.battle and good.state.battle.stage == "base":
        yield "base", {"field": good.state.battle.field}
    for way in (bad, good):
        if not way.state.battle or way.state.battle.stage != "defend":
            continue
        field, attacker, army, defender, defenders = sides = decisions.sides(way.state)
        chance = estimates.attacker_wins(now.config, army, defender, field)
        own, other, strength = army.cards, cards_of(defenders), army.strength
        if attacker.seat != now.me.seat:
            own, other, strength, chance = other, own, sides.defence, 1 - chance
        if UNKNOWN not in own and (chance > _GOOD if way is good else chance < _POOR):
            key = "good_odds" if way is good else "poor_odds"
            facts = {"field": field, "strength": strength, "count": len(other)}
            if sides.doubled and attacker.seat == now.me.seat:
                odds = Message(f"grodby.better.{key}", seat=now.me.seat, **facts)
                yield "against_doubled", {"field": field, "odds": odds}
            else:
                yield key, facts


def _armies(now: Outlook, bad: _Way, good: _Way) -> _Found:
    for enemy in now.enemies:
        if gone := lost_armies(bad.state.seated(enemy.seat), good.state.seated(enemy.seat)):
            yield "cuts_off", {"enemy": enemy.seat, "armies": gone}
    if now.state.battle and (lost := lost_armies(now.me, bad.me)):
        yield "gives_up", {"armies": lost}
    if good.state.battle:
        return
    if not _weak_points(now, good):
        for field, letters in _weak_points(now, bad)[:1]:
            yield "exposed", {"field": field, "armies": letters}
    if len(good.me.armies) > len(bad.me.armies):
        yield "more_armies", {"good": len(good.me.armies), "bad": len(bad.me.armies)}
    for army in good.me.armies:
        other = bad.me.army(army.letter)
        if other and army.strength > other.strength:
            yield "stronger", {"army": army.letter, "good": army.strength, "bad": other.strength}


def _weak_points(now: Outlook, way: _Way) -> list[tuple[str, list[str]]]:
    """The mover's fields that an enemy army can attack, each with the armies that its fall would cut off."""
    config, me, found = now.config, way.me, []
    for field in sorted(open_to_attack(config, way.state, me)):
        if letters := supply.armies_behind(config, me, [field]):
            found.append((field, letters))
    return found


def _lasting_cards(now: Outlook, bad: _Way, good: _Way) -> _Found:
    card = good.me.lasting_card
    if bad.action.verb == "event" and good.action.verb != "event":
        key = "ends_attacks" if good.action.verb == "attack" else "keeps_card"
        yield key, {"card": bad.me.lasting_card, "count": now.me.hand.count(ATTACK)}
    # After an attack, the card can still be played.
    if good.action.verb != "event" or bad.action.verb == "attack":
        return
    if card == "half_price":
        more, fewer = (sum(trading.points_to_spend(now.config, way.state, way.me)) for way in (good, bad))
        yield "more_points" if more > fewer else "cancels_double", {"good": more, "bad": fewer}
    elif card == "double_price":
        yield card, {"enemies": other_players(now)}
    elif card:
        own = [army.at for army in now.me.armies] + ([now.base] if card == "truce" else [])
        threats = [
            (now.steps[army.at][field], field, enemy.seat)
            for enemy in now.enemies
            for army in enemy.armies
            for field in own
        ]
        for count, field, seat in sorted(threats)[:1]:
            hand = Message("grodby.better.hand", count=len(now.state.seated(seat).hand))
            yield "threat", {"count": count, "field": field, "enemy": seat, "hand": hand}
            yield card, {}


def _purchases(now: Outlook, bad: _Way, good: _Way) -> _Found:
    if good.action.verb != "buy":
        return
    if bad.action.verb == "end":
        yield "points_lost", {"count": sum(now.state.points)}
    elif good.action.args[0] == "event" != bad.action.args[0]:
        yield "event_card", {"count": now.me.hand.count(ATTACK)}
    elif good.action.args[0] != bad.action.args[0]:
        yield "combat_card", {"count": len(now.me.combat_cards)}


def _ground(now: Outlook, bad: _Way, good: _Way) -> _Found:
    # An army that waits for an answer has not moved yet.
    if good.state.battle or bad.state.battle:
        return

    def steps(way: _Way, goal: str) -> int:
        fields = way.me.fields if now.state.phase == "setup" else [army.at for army in way.me.armies]
        return min([now.steps[goal][field] for field in fields], default=0)

    goals = [("nearer_invader", now.invader.at)] if now.invader else []
    own = now.config.homes[now.me.seat]
    goals += [("nearer_home" if home == own else "nearer_base", home) for home in now.first_targets]
    for key, goal in goals:
        if 0 < steps(good, goal) < steps(bad, goal):
            facts = {"field": goal, "count": steps(good, goal), "bad": steps(bad, goal)}
            yield "road" if now.state.phase == "setup" else key, facts
            if good.action.verb == "attack" and (cards := good.me.hand.count(ATTACK)) >= steps(good, goal):
                yield "cards_left", {"count": cards}
    lacking, colours = lacking_colours(now), now.config.colours
    taken = {colours[field] for field in bad.me.fields - now.me.fields}
    for field in good.me.fields - bad.me.fields:
        if (owner := now.enemy_at.get(field)) and not (bad.me.fields - now.me.fields) & now.enemy_at.keys():
            yield "takes_from", {"field": field, "enemy": owner.seat}
        elif colours[field] in lacking.keys() - taken:
            yield "needed", {"field": field, "colour": colours[field], "kind": lacking[colours[field]]}
        elif not taken:
            yield "income", {"field": field}


def _attack_cards(now: Outlook, bad: _Way, good: _Way) -> _Found:
    more, fewer = good.me.hand.count(ATTACK), bad.me.hand.count(ATTACK)
    if more > fewer:
        yield "keeps_attack", {"good": more, "bad": fewer}
