"""What a sensible beginner would play. Each habit ranks the actions that the engine lists."""

from collections.abc import Callable, Iterator
from math import inf
from random import Random

from grodby_nb.core.action import Action
from grodby_nb.games.grodby.bots.greedy import estimates, place, routes
from grodby_nb.games.grodby.bots.greedy.outlook import NEAR, Outlook
from grodby_nb.games.grodby.rules import attacking, decisions, trading
from grodby_nb.games.grodby.rules.actions import DECISIONS
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.decisions import question
from grodby_nb.games.grodby.rules.state import END, LETTERS, Army, State, rank

_FIGHT = Action("fight")
# A retreat gives up the field for certain, so about even odds are enough to stand.
_CHANCE_TO_STAND = 0.45
_FIELDS_PER_COMBAT_CARD = 2
MOST_COMBAT_CARDS_PER_FIELD = 3


def advise(config: Config, state: State, rng: Random) -> Action:
    """`state` is the position as the deciding seat sees it. Any card may be unseen, its own too."""
    asked = question(state)
    legal = DECISIONS[asked].legal(config, state)
    return legal[0] if len(legal) == 1 else HABITS[asked](Outlook(config, state), legal, rng)


def _attack(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    """A raid if there is a prize in reach, else a march, else growth. Then a lasting card."""
    losing = attacking.losing_bases(outlook.config, outlook.state, outlook.me)
    attacks = [action for action in legal if action.verb == "attack" and action.args[1] not in losing]
    if attacks and outlook.attack_cards:
        raid = routes.best_raid(outlook)
        if raid and (first := Action("attack", (raid[0], raid[1][0]))) in attacks:
            return first
        if conquest := _conquest(outlook, attacks, rng):
            return conquest
        if outlook.can_cross_board() and (gamble := _gamble(outlook, attacks)):
            return gamble
    return lasting_card(outlook, legal, _useful(outlook))


def _conquest(outlook: Outlook, attacks: list[Action], rng: Random) -> Action | None:
    """The best new field to take. Cards are not spent on own fields, where walking is free."""
    ranked = []
    for army in outlook.me.armies:
        new = [a for a in attacks if a.args[0] == army.letter and a.args[1] not in outlook.me.fields]
        options = [a for a in new if routes.chance_to_take(outlook, army, a.args[1]) >= routes.FAIR_CHANCE]
        if not options:
            continue
        to_goal = routes.march_costs(outlook, army)
        onward = routes.next_fields(outlook, army, to_goal)
        for action in options:
            field = action.args[1]
            left = to_goal.get(field, inf)
            on_the_way = field in onward
            if on_the_way or (army is not outlook.guard and left <= to_goal.get(army.at, inf) + 1):
                exposed = outlook.attack_cards == 1 and outlook.is_exposed(field)
                safety = exposed, not on_the_way, army is outlook.guard
                ranked.append(((safety, left, -outlook.worth(field), rng.random()), action))
    return min(ranked)[1] if ranked else None


def _gamble(outlook: Outlook, attacks: list[Action]) -> Action | None:
    """Breaks a stand-off, where waiting gains nothing: the strongest army attacks whatever is in its way."""
    army = max(outlook.me.armies, key=lambda army: estimates.strength(outlook.config, army))
    onward = routes.next_fields(outlook, army)
    blocked = [(army.letter, field) for field in onward if field in outlook.enemy_at]
    return next((action for action in attacks if action.args in blocked), None)


def lasting_card(outlook: Outlook, legal: list[Action], useful: Iterator[str]) -> Action:
    """The first `useful` card that is held, or else the end of the phase."""
    # An unseen card could be played as anything, but that would be a guess at what it is.
    held = {a.args[0]: a for a in legal if a.verb == "event" and a.args[0] in outlook.me.hand}
    return next((held[card] for card in useful if card in held), END) if held else END


def _useful(outlook: Outlook) -> Iterator[str]:
    """Lasting cards: safety first, then money."""
    me = outlook.me
    if _can_be_reached(outlook, outlook.base) or any(outlook.is_exposed(army.at) for army in me.armies):
        yield "truce"
    # Doubled prices do not stack.
    already_doubled = any(other.lasting_card == "double_price" for other in outlook.state.players)
    richer_enemy = any(len(enemy.fields) > 2 * len(me.fields) for enemy in outlook.enemies)
    if richer_enemy and not already_doubled:
        yield "double_price"
    yield "half_price"
    if not already_doubled and not _would_hurt_ally(outlook):
        yield "double_price"
    # Last, since an outmatched army can also just retreat.
    if any(_can_be_reached(outlook, army.at) and outlook.shortfall(army) for army in me.armies):
        yield "double_defence"


def _can_be_reached(outlook: Outlook, field: str) -> bool:
    return any(
        outlook.steps[army.at][field] <= min(estimates.attack_cards(outlook.config, enemy) + 1, 2 * NEAR)
        for enemy in outlook.enemies
        if enemy.hand
        for army in enemy.armies
    )


def _would_hurt_ally(outlook: Outlook) -> bool:
    """Whether allies, whose prices double too, own as much as the enemies do."""
    others = sum(len(player.fields) for player in outlook.state.players) - len(outlook.me.fields)
    return others >= 2 * len(outlook.enemy_at)


def _defend(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    """Fights when that looks like winning, or when a retreat would lose the army anyway."""
    field, _, army, _, _ = decisions.sides(outlook.state)
    chance = 1 - estimates.attacker_wins(outlook.config, army, outlook.me, field)
    if chance >= _CHANCE_TO_STAND:
        return _FIGHT
    retreats = [action for action in legal if action.verb == "retreat"]
    supplied = [action for action in retreats if outlook.is_supplied(action.args[0], lost=field)]
    if supplied:
        # Towards the base, to stay in the attacker's way.
        return min(supplied, key=lambda action: (outlook.steps[outlook.base][action.args[0]], rng.random()))
    # Giving up leaves a throw for the cards, which beats a hopeless fight.
    return _FIGHT if chance >= _CHANCE_TO_STAND / 2 else next(a for a in legal if a != _FIGHT)


def _reveal(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    """Names an unseen card as a fair draw would."""
    mix = dict(zip(outlook.config.strengths, outlook.config.mix["combat"], strict=True))
    return rng.choices(legal, [mix[action.args[1]] for action in legal])[0]


def _share(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    """Saved cards go to the army that needs them most."""
    front, saved = outlook.front, outlook.state.stakes[0].cards
    assert front is not None
    return max(legal, key=lambda action: (action.args[0] == front.letter, action.args[1] in saved))


def _trade(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    """An army first, then mostly events, until more of them would only fill the hand."""
    purchases = [action for action in legal if action.verb == "buy"]
    wanted = "combat" if _wants_combat(outlook) else "event"
    if outlook.can_cross_board():
        # Stopping here also keeps two players from drawing truces for ever.
        purchases = [action for action in purchases if action.args[0] == wanted == "combat"]
    # Blue buys events too, so a combat card is paid in green where there is a choice.
    return max(purchases, key=lambda a: (a.args[0] == wanted, "green" in a.args[-1]), default=END)


def _wants_combat(outlook: Outlook) -> bool:
    me = outlook.me
    # The reserve is emptied every turn, so it holds just what this turn has bought.
    bought = len(me.reserve)
    if not bought and (not me.armies or (outlook.invader and not outlook.guard)):
        return True
    if not outlook.attack_cards and bought:
        return False
    held = len(me.combat_cards)
    # Without a limit, two neighbours would arm against each other and never buy an attack.
    if held >= MOST_COMBAT_CARDS_PER_FIELD * len(me.fields):
        return False
    if trading.is_full_of_attacks(outlook.config, me):
        return True
    if outlook.front and outlook.shortfall(outlook.front) > sum(int(c) for c in me.reserve if c.isdigit()):
        return True
    # A human gets combat cards anyway, from the points that buy no event.
    return not me.is_human and held < len(me.fields) // _FIELDS_PER_COMBAT_CARD


def _regroup(outlook: Outlook, legal: list[Action]) -> Action | None:
    """Cards flow only to a new army or to the front, so regrouping always ends."""
    me, front = outlook.me, outlook.front
    needs_guard = outlook.invader is not None and outlook.guard is None
    # With an unseen card in the reserve every strength is listed, but only those held are no guess.
    held = [a for a in legal if a.verb in ("raise", "assign") and a.args[-1] in me.reserve]
    raises = [action for action in held if action.verb == "raise"]
    if raises and needs_guard:
        return min(raises, key=lambda action: action.args[1] != outlook.base)
    posts = [action for action in raises if not me.armies_at(action.args[1])]
    if posts and (front is None or not outlook.shortfall(front)):
        return min(posts, key=lambda action: outlook.steps_to_target(action.args[1]))
    if front and held:
        return max(held, key=lambda action: action.args[0] == front.letter)
    if needs_guard and len(me.armies) < len(LETTERS):
        return _spare_card(outlook, legal, keep=None)
    if needs_guard:
        # With all five armies out, the one farthest from its target makes room for a guard.
        idle = max(me.armies, key=lambda army: outlook.steps_to_target(army.at))
        return next((a for a in legal if a.verb == "disband" and a.args[0] == idle.letter), None)
    if front and outlook.shortfall(front):
        return _spare_card(outlook, legal, keep=front.letter)
    return None


def _spare_card(outlook: Outlook, legal: list[Action], keep: str | None) -> Action | None:
    """The best card of an army that has no enemy near, or of any army if a guard must be raised."""
    lenders = [
        army.letter
        for army in outlook.me.armies
        if keep is None or (army.letter != keep and outlook.steps_to_enemy(army.at) > NEAR)
    ]
    withdrawals = [action for action in legal if action.verb == "withdraw" and action.args[0] in lenders]
    return max(withdrawals, key=lambda action: rank(action.args[1]), default=None)


def move(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    if regrouping := _regroup(outlook, legal):
        return regrouping
    for army in outlook.me.armies:
        moves = {a.args[1]: a for a in legal if a.verb == "move" and a.args[0] == army.letter}
        if moves and (field := _step(outlook, army, list(moves))):
            return moves[field]
    return END


def _step(outlook: Outlook, army: Army, fields: list[str]) -> str | None:
    onward = [f for f in routes.next_fields(outlook, army) if f in fields]
    if safe := [field for field in onward if not outlook.is_exposed(field)]:
        return safe[0]
    # An army does not walk into a trap, but one that is already in it may as well go on.
    return onward[0] if onward and outlook.is_exposed(army.at) else None


HABITS: dict[str, Callable[[Outlook, list[Action], Random], Action]] = {
    "setup": place.choose,
    "attack": _attack,
    "defend": _defend,
    "reveal": _reveal,
    "throw": lambda outlook, legal, rng: rng.choice(legal),
    "share": _share,
    "trade": _trade,
    "move": move,
}
