"""The attack phase: attacks, battles, throws and what follows a conquest (A1 to A14, E1 to E3, W1 to W3)."""

from collections.abc import Iterable
from functools import cache, partial

from grodby_nb.core.action import UNKNOWN, Action, Event, Objection, listed
from grodby_nb.games.grodby.rules import memory, piles, supply, trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.decisions import face_down, opponent, sides
from grodby_nb.games.grodby.rules.explanations import objection, require_army, require_neighbour
from grodby_nb.games.grodby.rules.state import (
    ATTACK,
    END,
    LASTING,
    LETTERS,
    THROWS,
    Army,
    Battle,
    Player,
    Stake,
    State,
    cards_of,
    without,
)

BEATS = {"rock": "scissors", "scissors": "paper", "paper": "rock"}
_ATTACKS = {letter: cache(partial(listed, "attack", letter)) for letter in LETTERS}


def protection(config: Config, attacker: Player, owner: Player) -> str | None:
    """The rule that keeps `attacker` out of `owner`'s fields, if any."""
    if owner.seat == attacker.seat:
        return None
    if not config.are_enemies(attacker, owner):
        return "W3"
    return "E3" if owner.lasting_card == "truce" else None


def closed_fields(config: Config, attacker: Player, players: Iterable[Player]) -> set[str]:
    closed: set[str] = set()
    for other in players:
        if protection(config, attacker, other):
            closed |= other.fields
    return closed


def legal_attacks(config: Config, state: State) -> list[Action]:
    player = state.players[state.turn]
    hand, actions = player.hand, []
    if player.armies and (ATTACK in hand or UNKNOWN in hand):
        closed = closed_fields(config, player, state.players)
        for army in player.armies:
            attack = _ATTACKS[army.letter]
            for field in config.board.neighbours[army.at]:
                if field not in closed:
                    actions.append(attack(field))
    for card in LASTING:
        if card in hand or UNKNOWN in hand:
            actions.append(listed("event", card))
    actions.append(END)
    return actions


def refuse_attack(config: Config, state: State, action: Action) -> Objection:
    player = state.player
    if action.verb == "event":
        (card,) = action.args
        if card == ATTACK:
            return objection("E1", "attack_is_not_lasting")
        return objection("E1", "no_such_event", seat=player.seat, card=card)
    letter, field = action.args
    army = require_army(player, letter, "A1")
    owner = state.owner(field)
    if owner and (rule := protection(config, player, owner)):
        return objection(rule, "truce" if rule == "E3" else "teammate", field=field, owner=owner.seat)
    # With no card, a nearer field would be no better.
    if ATTACK in player.hand or UNKNOWN in player.hand:
        require_neighbour(config, army, field, "A1")
    return objection("A1", "no_attack_card", seat=player.seat, at=army.at)


def play_attack(config: Config, state: State, action: Action, events: list[Event]) -> State:
    if action.verb == "end":
        return trading.begin(config, state)
    card, player = action.args[0] if action.verb == "event" else ATTACK, state.player
    hand, state = piles.take(config, state, player.hand, card)
    player = player._replace(hand=hand, lasting_card=player.lasting_card if card == ATTACK else card)
    if player.known_attacks and card == ATTACK:
        player = player._replace(known_attacks=player.known_attacks - 1)
    state = state._replace(players=state.players_with(player), spent=(*state.spent, card))
    if action.verb == "event":
        return trading.begin(config, state)
    letter, field = action.args
    owner = state.owner(field)
    if owner is player:
        army = require_army(player, letter, "A1")
        return state.with_player(player.with_army(Army(letter, field, army.cards)))
    if owner and (stage := battle_for(config, owner, field)):
        return state._replace(battle=Battle(stage, letter, field))
    return take_field(config, state, letter, field, "A3", events)


def battle_for(config: Config, owner: Player, field: str) -> str | None:
    """The stage of the battle that an attack on an enemy's field begins. None if the field just falls."""
    return "base" if field in config.bases else "defend" if owner.armies_at(field) else None


def ways_back(config: Config, state: State) -> list[str]:
    battle = sides(state)
    return [field for field in config.board.neighbours[battle.field] if field in battle.defender.fields]


def legal_defences(config: Config, state: State) -> list[Action]:
    retreats = [Action("retreat", (field,)) for field in ways_back(config, state)]
    return [Action("fight"), *(retreats or [Action("surrender")])]


def refuse_defence(config: Config, state: State, action: Action) -> Objection:
    ways, at = ways_back(config, state), sides(state).field
    if action.verb == "surrender":
        return objection("A6", "can_retreat", at=at)
    if not ways:
        return objection("A4", "no_way_back", at=at)
    (field,) = action.args
    if field == at:
        return objection("A4", "retreat_in_place", at=at)
    is_own = field in sides(state).defender.fields
    return objection("A4", "retreat_too_far" if is_own else "retreat_not_yours", at=at, field=field)


def defend(config: Config, state: State, action: Action, events: list[Event]) -> State:
    if action.verb == "fight":
        return _fight(config, state, events)
    field, _, army, defender, defenders = sides(state)
    if action.verb == "retreat":
        for retreating in defenders:
            defender = defender.with_army(retreating._replace(at=action.args[0]))
        return take_field(config, state.with_player(defender), army.letter, field, "A4", events)
    stakes = tuple(Stake(defender.seat, lost.letter, lost.cards) for lost in defenders)
    state = state.with_player(defender.without_armies(defenders))._replace(stakes=stakes)
    return take_field(config, state, army.letter, field, "A6", events)


def legal_reveals(config: Config, state: State) -> list[Action]:
    return [listed("reveal", army.letter, card) for _, army in face_down(state) for card in config.strengths]


def refuse_reveal(config: Config, state: State, action: Action) -> Objection:
    armies = [army.letter for _, army in face_down(state)]
    return objection("A7", "reveal_other", army=action.args[0], armies=armies)


def reveal(config: Config, state: State, action: Action, events: list[Event]) -> State:
    letter, card = action.args
    player, army = next((player, army) for player, army in face_down(state) if army.letter == letter)
    player = player.with_army(army._replace(cards=(*without(army.cards, UNKNOWN), card)))
    return _fight(config, piles.identify(config, state, card).with_player(player), events)


def end_battle(config: Config, state: State, attacker_won: bool, events: list[Event]) -> State:
    """Ends a fight, or the throw for a base."""
    assert state.battle is not None
    at_base = state.battle.stage == "base"
    field, attacker, army, defender, defenders = sides(state)
    state = state._replace(battle=None)
    if attacker_won:
        state = _beat(config, state, defender, defenders, events)
        return take_field(config, state, army.letter, field, "A11" if at_base else "A8", events)
    events.append(Event("held", "A12" if at_base else "A8", {"seat": defender.seat, "field": field}))
    if at_base and config.failed_base_attack == "stays":
        return state
    return _beat(config, state, attacker, (army,), events)


def _fight(config: Config, state: State, events: list[Event]) -> State:
    assert state.battle is not None
    waiting, state = state.battle, memory.with_fight_shown(state)
    if face_down(state):
        return state._replace(battle=waiting._replace(stage="reveal"))
    field, attacker, army, defender, defenders = battle = sides(state)
    attack = {"seat": attacker.seat, "attack": army.strength, "attack_cards": army.cards}
    defence = {"other": defender.seat, "defence": battle.defence, "defence_cards": cards_of(defenders)}
    events.append(Event("fight", "A7", {"field": field, **attack, **defence, "doubled": battle.doubled}))
    if army.strength == battle.defence:
        return state._replace(battle=waiting._replace(stage="tie"))
    return end_battle(config, state, army.strength > battle.defence, events)


def _beat(config: Config, state: State, player: Player, lost: tuple[Army, ...], events: list[Event]) -> State:
    for army in lost:
        events.append(Event("beaten", "A8", {"seat": player.seat, "army": army.letter, "field": army.at}))
        state = piles.discard(config, state, player.seat, army.letter, army.cards)
    return state.with_player(state.seated(player.seat).without_armies(lost))


def legal_throws(config: Config, state: State) -> list[Action]:
    return [Action("throw", (throw,)) for throw in THROWS]


def refuse_throw(config: Config, state: State, action: Action) -> Objection:
    return objection("A14", "not_a_throw")


def settle_winner(state: State, action: Action) -> Action:
    """`winner SEAT` stands for a whole throw at a real table. It is no choice, and so is never listed."""
    seats = [state.player.seat, opponent(state)]
    if action.args[0] not in seats:
        raise objection("A14", "not_throwing", seat=action.args[0], seats=seats)
    return action


def play_throw(config: Config, state: State, action: Action, events: list[Event]) -> State:
    first, (named,), seat, other = state.first_throw, action.args, state.player.seat, opponent(state)
    winner: str | None = named
    if action.verb == "winner":
        events.append(Event("throw_won", "A14", {"seat": seat, "other": other, "winner": winner}))
    elif first is None:
        return state._replace(first_throw=named)
    else:
        winner = None if first == named else seat if BEATS[first] == named else other
        facts = {"seat": seat, "throw": first, "other": other, "other_throw": named, "winner": winner}
        events.append(Event("throws" if winner else "draw", "A14", facts))
    state = state._replace(first_throw=None)
    return state if winner is None else end_throw(config, state, winner == seat, events)


def end_throw(config: Config, state: State, attacker_won: bool, events: list[Event]) -> State:
    """Settles the open battle, or else the first stake."""
    if state.battle:
        return end_battle(config, state, attacker_won, events)
    stake, later = state.stakes[0], state.stakes[1:]
    owner = state.seated(stake.seat)
    facts = {"seat": stake.seat, "army": stake.army, "count": len(stake.cards)}
    if attacker_won:
        events.append(Event("cards_lost", "A10", facts))
        return piles.discard(config, state, stake.seat, stake.army, stake.cards)._replace(stakes=later)
    if owner.armies:
        events.append(Event("cards_saved", "A10", facts))
        return state._replace(stakes=(stake._replace(won=True), *later))
    events.append(Event("cards_to_reserve", "A10", facts))
    trail = memory.moving(owner.trail, stake.army, memory.RESERVE)
    return state.with_player(owner._replace(reserve=owner.reserve + stake.cards, trail=trail))._replace(
        stakes=later
    )


def legal_shares(config: Config, state: State) -> list[Action]:
    stake = state.stakes[0]
    armies, cards = state.seated(stake.seat).armies, piles.playable(stake.cards, (*config.strengths, UNKNOWN))
    return [Action("assign", (army.letter, card)) for army in armies for card in cards]


def refuse_share(config: Config, state: State, action: Action) -> Objection:
    stake = state.stakes[0]
    require_army(state.seated(stake.seat), action.args[0], "A10")
    return objection("A10", "not_a_saved_card", card=action.args[1], cards=stake.cards)


def play_share(config: Config, state: State, action: Action, events: list[Event]) -> State:
    letter, card = action.args
    stake, later = state.stakes[0], state.stakes[1:]
    owner = state.seated(stake.seat)
    army = require_army(owner, letter, "A10")
    left, state = piles.take(config, state, stake.cards, card)
    owner = owner._replace(trail=memory.moving(owner.trail, stake.army, letter, len(stake.cards)))
    state = state.with_player(owner.with_army(army._replace(cards=(*army.cards, card))))
    return state._replace(stakes=(stake._replace(cards=left), *later) if left else later)


def take_field(
    config: Config, state: State, letter: str, field: str, rule: str, events: list[Event]
) -> State:
    """Army `letter` of the player in turn moves into `field`, where no enemy army is left."""
    player, loser = state.player, state.owner(field)
    army = require_army(player, letter, "A1")._replace(at=field)
    player = player._replace(armies=player.armies_with(army), fields=player.fields | {field})
    state = state._replace(players=state.players_with(player), battle=None)
    kind = "base_taken" if field in config.bases else "taken"
    events.append(Event(kind, rule, {"seat": player.seat, "field": field}))
    if loser:
        loser = loser._replace(fields=loser.fields - {field})
        if not config.bases_of(loser):
            events.append(Event("out", "W2", {"seat": loser.seat}))
            for place, cards in {**memory.heaps(state, loser), piles.HAND: loser.hand}.items():
                state = piles.discard(config, state, loser.seat, place, cards)
            loser = Player(loser.seat, frozenset(), price_step=loser.price_step)
        state = state.with_player(loser)
    if field in config.bases and (winners := find_winners(config, state)):
        events.append(Event("won", "W3" if config.teams else "W1", {"seats": winners, "count": len(winners)}))
        return state._replace(winners=winners)
    return _cut_off(config, state, events)


def find_winners(config: Config, state: State) -> tuple[str, ...]:
    """W1 and W3."""
    at_home = [player for player in state.players if config.homes[player.seat] in player.fields]
    if any(config.are_enemies(at_home[0], other) for other in at_home):
        return ()
    return tuple(seat for seat in config.seats if not config.are_enemies(at_home[0], state.seated(seat)))


def winners_if_taken(config: Config, state: State, player: Player, field: str) -> tuple[str, ...]:
    """One who has lost their own home can end the game for another."""
    owner = state.owner(field)
    if field not in config.bases or owner is None or not config.are_enemies(player, owner):
        return ()
    after = state.with_player(owner._replace(fields=owner.fields - {field}))
    return find_winners(config, after.with_player(player._replace(fields=player.fields | {field})))


def losing_bases(config: Config, state: State, player: Player) -> dict[str, tuple[str, ...]]:
    """Those that would give others the game if `player` took them, each with its winners."""
    if config.homes[player.seat] in player.fields:
        return {}
    ends = {base: winners_if_taken(config, state, player, base) for base in config.bases}
    return {base: winners for base, winners in ends.items() if winners and player.seat not in winners}


def _cut_off(config: Config, state: State, events: list[Event]) -> State:
    """A9. The cards wait as stakes, in the order that A10 plays for them."""
    stakes = list(state.stakes)
    for enemy in config.enemies(state, state.player):
        if lost := supply.cut_off_armies(config, enemy):
            fields = enemy.fields.difference(army.at for army in lost)
            state = state.with_player(enemy.without_armies(lost)._replace(fields=fields))
            for letter, field, cards in lost:
                stakes.append(Stake(enemy.seat, letter, cards))
                events.append(Event("cut_off", "A9", {"seat": enemy.seat, "army": letter, "field": field}))
    if not stakes:
        return state
    order = [player.seat for player in state.players]
    stakes.sort(key=lambda stake: (order.index(stake.seat), stake.army))
    return state._replace(stakes=tuple(stakes))
