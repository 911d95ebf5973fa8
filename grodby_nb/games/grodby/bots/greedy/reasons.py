"""Why an advised action is good. Each reason is a fact that is checked in the position before it is given."""

from collections.abc import Callable, Iterable

from grodby_nb.core.action import UNKNOWN, Action
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.bots.greedy import estimates, routes
from grodby_nb.games.grodby.bots.greedy.outlook import Outlook
from grodby_nb.games.grodby.rules import attacking, decisions, supply, trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.explanations import require_army
from grodby_nb.games.grodby.rules.state import ATTACK, CARDS, COLOURS, Army, State, cards_of, defence_factor


def reason_for(config: Config, state: State, action: Action) -> Message | None:
    """`state` is the position as the deciding seat sees it. None where the seat only reports a card."""
    explain = _REASONS.get(f"end_{state.phase}" if action.verb == "end" else action.verb)
    return explain(Outlook(config, state), action) if explain else None


def _why(key: str, **facts: object) -> Message:
    return Message(f"grodby.why.{key}", **facts)


def _nearest(outlook: Outlook, field: str, goals: Iterable[str]) -> tuple[int, str]:
    return min((outlook.steps[goal][field], goal) for goal in goals)


def lacking_colours(outlook: Outlook) -> dict[str, str]:
    """The colours that a human's income is short of, each with the kind of card that needs it."""
    config, me = outlook.config, outlook.me
    if me.price_step is None:
        return {}
    income, prices = config.income(me.fields), config.prices.human[me.price_step]
    lacks = {kind: trading.shortfall(income, prices[kind]) for kind in CARDS}
    return {colour: kind for kind in CARDS for colour, lack in zip(COLOURS, lacks[kind], strict=True) if lack}


def _income(outlook: Outlook, field: str) -> Message:
    colour = outlook.config.colours[field]
    kind = lacking_colours(outlook).get(colour)
    return _why("needed" if kind else "income", field=field, colour=colour, kind=kind)


def _place(outlook: Outlook, action: Action) -> Message:
    (field,), me, colours = action.args, outlook.me, outlook.config.colours
    lacking = lacking_colours(outlook)

    def brought_nearer(goals: Iterable[str]) -> list[str]:
        return [goal for goal in goals if outlook.steps[goal][field] < _nearest(outlook, goal, me.fields)[0]]

    if colours[field] not in lacking:
        free = (f for f in colours if colours[f] in lacking and not outlook.state.owner(f))
        if wanted := brought_nearer(free):
            goal = _nearest(outlook, field, wanted)[1]
            return _why("towards_colour", goal=goal, colour=colours[goal], kind=lacking[colours[goal]])
        if homes := brought_nearer(outlook.first_targets):
            count, goal = _nearest(outlook, field, homes)
            return _why("road", goal=goal, count=count)
    return _income(outlook, field)


def _cut_off_by(outlook: Outlook, taken: tuple[str, ...]) -> dict[str, object] | None:
    """Whose armies would lose their path if the fields were taken."""
    for enemy in outlook.enemies:
        if lost := supply.armies_behind(outlook.config, enemy, taken):
            return {"seat": enemy.seat, "armies": lost}
    return None


def _attack(outlook: Outlook, action: Action) -> Message:
    army, field, config = require_army(outlook.me, action.args[0], "A1"), action.args[1], outlook.config
    owner = outlook.enemy_at.get(field)
    stage = owner and attacking.battle_for(config, owner, field)
    if stage == "base":
        key = "base" if config.failed_base_attack == "stays" else "base_or_beaten"
        return _why(key, field=field, army=army.letter)
    if owner and stage:
        count = len(cards_of(owner.armies_at(field)))
        chance = routes.chance_to_take(outlook, army, field)
        compared = _odds(army.cards, count, chance)
        if defence_factor(owner.lasting_card) > 1:
            compared = _why("against_doubled", odds=compared)
        if chance >= routes.FAIR_CHANCE:
            return compared
        is_near = outlook.steps[outlook.base][field] <= routes.CLOSE_TO_BASE
        return _why("long_shot" if is_near else "stand_off", odds=compared)
    if field not in outlook.me.fields and (cut := _cut_off_by(outlook, (field,))):
        return _why("cuts_off", **cut)
    letter, route = routes.best_raid(outlook) or ("", ())
    if len(route) > 1 and (letter, route[0]) == action.args:
        goal = route[-1]
        if goal not in config.bases and (cut := _cut_off_by(outlook, route)):
            return _why("raid_to_cut", count=len(route), goal=goal, **cut)
        key = "raid_on_base" if goal in config.bases else "raid"
        return _why(key, count=len(route), goal=goal, seat=outlook.enemy_at[goal].seat)
    if field in outlook.me.fields:
        return _move(outlook, action)
    if config.colours[field] in lacking_colours(outlook):
        return _income(outlook, field)
    return _advance(outlook, army, field) or _income(outlook, field)


def _odds(own: tuple[str, ...], count: int, chance: float) -> Message:
    verdict = Message(f"grodby.why.chance.{'good' if chance > 0.6 else 'even' if chance >= 0.4 else 'poor'}")
    if UNKNOWN in own:
        return _why("odds_unseen", own=len(own), count=count, verdict=verdict)
    return _why("odds", strength=sum(map(int, own)), count=count, verdict=verdict)


def _advance(outlook: Outlook, army: Army, field: str) -> Message | None:
    """What the step brings nearer: what the army is heading for."""
    goals = [g for g in routes.goals(outlook, army) if outlook.steps[g][field] < outlook.steps[g][army.at]]
    if not goals:
        return None
    count, goal = _nearest(outlook, field, goals)
    if outlook.invader and goal == outlook.invader.at:
        return _why("meets_invader", invader=_invader(outlook), army=army.letter)
    if goal == outlook.config.homes[outlook.me.seat]:
        return _why("nearer_home", army=army.letter, goal=goal)
    is_base = goal in outlook.config.bases
    return _why("nearer_base" if is_base else "nearer_army", army=army.letter, goal=goal, count=count)


def _invader(outlook: Outlook) -> Message:
    assert outlook.invader is not None
    at = outlook.invader.at
    return _why("invader", at=at, count=outlook.steps[outlook.base][at])


def other_players(outlook: Outlook) -> list[str]:
    """Team-mates too."""
    return [player.seat for player in outlook.state.players if player.fields and player is not outlook.me]


def _event(outlook: Outlook, action: Action) -> Message:
    (card,), me, state = action.args, outlook.me, outlook.state
    if card == "half_price":
        if trading.price_card(state, me) == "double_price":
            return _why("cancels_double")
        doubled = trading.points_to_spend(outlook.config, state, me._replace(lasting_card=card))
        return _why("half_price", points=trading.describe(doubled))
    if card == "double_price":
        return _why("double_price", seats=other_players(outlook))
    mine = [army.at for army in me.armies] + ([outlook.base] if card == "truce" else [])
    count, field = min((outlook.steps_to_enemy(field), field) for field in mine)
    return _why("threat", count=count, field=field, use=card)


def _end_attack(outlook: Outlook, action: Action) -> Message:
    me = outlook.me
    attacks = [a for a in attacking.legal_attacks(outlook.config, outlook.state) if a.verb == "attack"]
    if not attacks:
        return _why("no_army" if not me.armies else "no_target" if ATTACK in me.hand else "no_card")
    conquests = [attack.args for attack in attacks if attack.args[1] not in me.fields]
    if not conquests:
        return _why("walking_is_free")
    losing = attacking.losing_bases(outlook.config, outlook.state, me)
    for letter, field in conquests:
        if field in losing:
            return _why("others_win", field=field, seats=losing[field])
        if routes.chance_to_take(outlook, require_army(me, letter, "A1"), field) < routes.FAIR_CHANCE:
            return _why("too_strong", field=field, army=letter)
    return _why("keep_cards")


def _defend(outlook: Outlook, action: Action) -> Message:
    config, state = outlook.config, outlook.state
    field, _, army, _, defenders = sides = decisions.sides(state)
    own = cards_of(defenders)
    if UNKNOWN not in (*own, *army.cards):
        compared = _why("odds_seen", strength=sides.defence, attack=army.strength)
    else:
        chance = 1 - estimates.attacker_wins(config, army, outlook.me, field)
        compared = _odds(own, len(army.cards), chance)
        if sides.doubled and UNKNOWN not in own:
            compared.facts["strength"] = sides.defence
    if action.verb == "fight":
        can_flee = any(outlook.is_supplied(way, lost=field) for way in attacking.ways_back(config, state))
        return compared if can_flee else _why("no_escape", odds=compared)
    is_safe = action.verb == "retreat" and outlook.is_supplied(action.args[0], lost=field)
    return _why("safe_retreat" if is_safe else "throw_for_cards", odds=compared)


def _buy(outlook: Outlook, action: Action) -> Message:
    me = outlook.me
    if action.args[0] == "event":
        return _why("more_events" if ATTACK in me.hand or UNKNOWN in me.hand else "first_event")
    if not me.armies:
        return _why("bigger_army" if me.reserve else "first_army")
    if outlook.invader:
        return _why("arm_against", invader=_invader(outlook))
    return _why("stronger")


def _end_trade(outlook: Outlook, action: Action) -> Message:
    state = outlook.state
    if kinds := {offer.args[0] for offer in trading.offers(outlook.config, state, outlook.me, state.points)}:
        is_full = trading.is_full_of_attacks(outlook.config, outlook.me)
        is_for_events = "combat" not in kinds or ("event" in kinds and not is_full)
        return _why("enough_cards" if is_for_events else "enough_combat", count=len(outlook.me.hand))
    return _why("leftover", have=trading.describe(state.points)) if any(state.points) else _why("all_spent")


def _raise(outlook: Outlook, action: Action) -> Message:
    if outlook.invader:
        return _why("new_guard", invader=_invader(outlook))
    return _why("another_army" if outlook.me.armies else "army_at_last")


def _assign(outlook: Outlook, action: Action) -> Message:
    army = require_army(outlook.me, action.args[0], "A1")
    if outlook.enemy_armies:
        return _why("reinforce", army=army.letter, count=outlook.steps_to_enemy(army.at))
    return _why("cards_fight_in_armies")


def _free_card(outlook: Outlook, action: Action) -> Message:
    if outlook.invader and outlook.guard is None:
        return _why("card_for_guard", invader=_invader(outlook))
    assert outlook.front is not None
    return _why("card_for_front", army=outlook.front.letter)


def _move(outlook: Outlook, action: Action) -> Message:
    army = require_army(outlook.me, action.args[0], "A1")
    return _advance(outlook, army, action.args[1]) or _why("way_round", army=army.letter)


def _end_move(outlook: Outlook, action: Action) -> Message:
    for army in outlook.me.armies:
        if army.letter not in outlook.state.moved:
            for field in routes.next_fields(outlook, army):
                if field not in outlook.me.fields:
                    return _why("must_attack", army=army.letter, field=field)
                if outlook.is_exposed(field):
                    return _why("trap", army=army.letter, field=field)
    return _why("turn_done")


_REASONS: dict[str, Callable[[Outlook, Action], Message]] = {
    "place": _place,
    "attack": _attack,
    "event": _event,
    "end_attack": _end_attack,
    "fight": _defend,
    "retreat": _defend,
    "surrender": _defend,
    "throw": lambda outlook, action: _why("luck"),
    "buy": _buy,
    "end_trade": _end_trade,
    "raise": _raise,
    "assign": _assign,
    "withdraw": _free_card,
    "disband": _free_card,
    "move": _move,
    "end_move": _end_move,
}
