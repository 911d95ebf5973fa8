"""What a sensible beginner would play."""

from collections import Counter
from collections.abc import Callable, Collection
from math import sqrt
from random import Random

from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import Action
from grodby_nb.games.smallworld.rules import actions, conquest, offer, redeployment, turns
from grodby_nb.games.smallworld.rules.config import Config, Scope
from grodby_nb.games.smallworld.rules.state import Pair, State, faces_from

# What it is worth, in coins, to take a region from one's only opponent, and to kill an active token.
_HARM = 0.7
_KILL = 0.3
# Taking a region with an ability saves tokens, and a token is worth this many coins.
_TOKEN = 0.4
# Enough to choose between equals, and too little to outweigh anything.
_WHIM = 0.01

# How exposed a region is: anywhere, where new races enter, and beside active opponents.
_ANYWHERE = 1.0
_AT_AN_ENTRY = 0.5
_BESIDE_A_FOE = 2.0

# A race is usually played for about this many turns.
_LIFE = 3
# What a conquest costs beyond its base, on average.
_USUAL_DEFENCE = 0.8
# The share of a declined race's regions that outlive a round.
_SURVIVING = 0.75

# Rough guesses. An ability that is in none of these tables is judged by its tokens alone.
_AS_TOKENS = {
    "amazons": -1.0,  # the lent ones hold nothing
    "fortified": 0.5,
    **dict.fromkeys(("bivouacking", "diplomat", "elves", "flying", "halflings", "heroic"), 1.0),
    **dict.fromkeys(("giants", "seafaring", "skeletons", "trolls", "underworld"), 1.5),
    **dict.fromkeys(("mounted", "sorcerers", "spirit", "stout", "tritons"), 2.0),
    **dict.fromkeys(("dragon_master", "ghouls"), 2.5),
    "berserk": 3.0,
    "commando": 3.5,
}
_COINS_A_TURN = {
    **dict.fromkeys(("dwarves", "humans", "orcs", "wizards"), 1.5),
    **dict.fromkeys(("forest", "fortified", "hill", "pillaging", "swamp"), 1.5),
    "alchemist": 2.0,
    "merchant": 3.5,
}
_COINS_ONCE = {"wealthy": 7.0}


def advise(config: Config, state: State, rng: Random) -> Action:
    """Abandons a region only when it must, so each action spends something or moves the turn on."""
    if state.phase == "pick":
        return best_pick(config, state)
    scope, legal = config.scope(state), actions.legal(config, state)
    if state.phase == "conquer":
        if turns.is_fresh(scope) and is_spent(scope):
            return best_pick(config, state) if config.is_simple else actions.DECLINE
        if action := best_attack(scope, legal, rng):
            return action
    if actions.REDEPLOY in legal and (actions.END not in legal or has_work(scope)):
        return actions.REDEPLOY
    if action := best_defence(scope, legal):
        return action
    if actions.DECLINE in legal and not turns.is_fresh(scope) and is_spent_after_scoring(scope):
        return actions.DECLINE
    return actions.END


def best_attack(scope: Scope, legal: list[Action], rng: Random) -> Action | None:
    """None when nothing is worth attacking."""
    specials = scope.config.specials
    # A roll made first would rule out the abilities that take a region.
    if (own := [action for action in legal if action.verb in specials]) and not any(it.args for it in own):
        return own[0]
    before = bonus_of(scope)
    ranked = []
    for action in legal:
        is_special = action.verb in specials and "".join(action.args) in scope.state.regions
        if not (is_special or action.verb in ("conquer", "roll")):
            continue
        (field,) = action.args
        if (gain := _gain(scope, field, before)) <= 0:
            continue
        cost = conquest.cost(scope, field)
        if is_special:
            rank = (2, gain + _TOKEN * cost)
        elif action.verb == "conquer":
            rank = (1, gain / cost)
        else:
            rank = (0, gain * faces_from(cost - scope.force.hand))
        ranked.append((rank[0], rank[1] + _WHIM * rng.random(), action))
    return max(ranked)[2] if ranked else _way_out(scope, legal)


def _way_out(scope: Scope, legal: list[Action]) -> Action | None:
    """A race can be shut in by its owner's declined one."""
    ways = {action: len(opened_by(scope, action)) for action in legal if action.verb == "conquer"}
    return max(ways, key=ways.__getitem__) if any(ways.values()) else None


def opened_by(scope: Scope, taking: Action) -> list[str]:
    """What an active race can pay for and hold, once it has taken a region of its own owner's."""
    config, state = scope.config, scope.state
    if state.regions[taking.args[0]].owner != scope.force.seat or scope.force.declined:
        return []
    after = config.scope(actions.play(config, state, taking, Luck(0))[1])
    fields = [action.args[0] for action in actions.legal(config, after.state) if action.verb == "conquer"]
    return [
        it for it in fields if after.state.regions[it].owner != scope.force.seat and _can_hold_more(after)
    ]


def bonus_of(scope: Scope) -> int:
    return sum([bonus(scope) for _, bonus in scope.force.abilities.bonuses])


def _gain(scope: Scope, field: str, bonus_before: int) -> float:
    config, state, force = scope.config, scope.state, scope.force
    region = state.regions[field]
    if region.owner == force.seat:
        return 0
    gain = float(_can_hold_more(scope))
    if region.owner is not None and config.scores_again(state, region.owner):
        gain += (_HARM + _KILL * (not state.forces[region.race].declined)) / (len(config.seats) - 1)
    if force.abilities.bonuses:
        doing = state.doing._replace(occupied=state.doing.occupied + bool(region.tokens or region.lost_tribe))
        grown = force._replace(regions=(*force.regions, field))
        gain += bonus_of(Scope(config, state._replace(doing=doing), grown)) - bonus_before
    return gain


def _can_hold_more(scope: Scope) -> bool:
    """Whether a token is left for one more region when the lent ones have gone."""
    force = scope.force
    lent = sum([ability.lent_tokens for ability in force.abilities.recounting])
    return (
        not lent
        or scope.config.revision == 1
        or scope.state.tokens_in_play(force) - lent > len(force.regions)
    )


def has_work(scope: Scope) -> bool:
    """Whether redeploying would move a token or let an ability act."""
    force = scope.force
    return scope.state.tokens_on_board(force) > len(force.regions) or "redeploy" in force.abilities.specials


def best_defence(scope: Scope, legal: list[Action]) -> Action | None:
    """Markers go first, so that no token is wasted under a hero. None when all is placed."""
    held = scope.force.regions
    if redeployment.must_abandon(scope):
        return max(legal, key=lambda it: (_bonus_without(scope, it.args[0]), _danger(scope, it.args[0])))
    for verb, special in scope.config.specials.items():
        if special.phase == "redeploy" and (choices := [action for action in legal if action.verb == verb]):
            if special.target == "region":
                need = {field: _danger(scope, field) / _defence(scope, field) for field in held}
                return max(choices, key=lambda it: need.get(it.args[0], 0))
            beside = Counter(foe.seat for field in held for foe in scope.foes_beside(field))
            beside.update(seat for seat in scope.config.seats if scope.config.scores_again(scope.state, seat))
            return max(choices, key=lambda it: beside["".join(it.args)])
    return spread(scope)


def spread(scope: Scope) -> Action | None:
    """The next tokens to put down. None when there are none."""
    if not redeployment.must_deploy(scope.force):
        return None
    danger = {field: _danger(scope, field) for field in scope.force.regions}
    defence = {field: _defence(scope, field) for field in danger}
    return share_out(scope.force.hand, danger, lambda field, extra: danger[field] / (defence[field] + extra))


def share_out(hand: int, fields: Collection[str], need: Callable[[str, int], float]) -> Action:
    """Deals each token to the region with most `need`, given its share so far. Deploys the largest share."""
    shares: Counter[str] = Counter()
    for _ in range(hand):
        shares[max(fields, key=lambda field: need(field, shares[field]))] += 1
    field, count = shares.most_common(1)[0]
    return Action("deploy", (field, str(count)))


def _bonus_without(scope: Scope, field: str) -> int:
    kept = tuple(other for other in scope.force.regions if other != field)
    return bonus_of(Scope(scope.config, scope.state, scope.force._replace(regions=kept)))


def _danger(scope: Scope, field: str) -> float:
    if scope.is_safe(field):
        return 0
    at_an_entry = field in scope.config.entries
    return _ANYWHERE + _AT_AN_ENTRY * at_an_entry + _BESIDE_A_FOE * sqrt(len(scope.foes_beside(field)))


def _defence(scope: Scope, field: str) -> int:
    """Without a lair, which is the same in all of a race's regions."""
    return scope.config.base_cost + scope.has(field, "mountain") + scope.state.regions[field].defence


def worth_of_pair(config: Config, state: State, pair: Pair) -> float:
    """Roughly the coins that a pair picked now brings in, with those that lie on it but not its price."""
    return _earnings(config, pair, min(_turns_left(config, state), _LIFE))


def best_pick(config: Config, state: State) -> Action:
    profits = profits_of_pairs(config, state, state.player.coins or 0)
    return offer.picks(state)[profits.index(max(profits))]


def profits_of_pairs(config: Config, state: State, coins: int) -> list[float]:
    """Of each pair that these coins can pay for."""
    pairs = offer.within_means(state, coins)
    return [worth_of_pair(config, state, pair) - price for price, pair in enumerate(pairs)]


def is_spent(scope: Scope) -> bool:
    """At the start of a turn: whether a new pair would earn more than playing on."""
    turns = min(_turns_left(scope.config, scope.state), _LIFE + 1)
    # Under the simple rules the new pair plays at once.
    return _change_pays(scope, scope.force.hand, turns, turns if scope.config.is_simple else turns - 1)


def is_spent_after_scoring(scope: Scope) -> bool:
    """For a race that can decline without losing a turn."""
    state, force = scope.state, scope.force
    turns = min(_turns_left(scope.config, state) - 1, _LIFE)
    spare = state.tokens_in_play(force) - len(force.regions)
    return _change_pays(scope, spare, turns, turns)


def _change_pays(scope: Scope, spare: int, turns: int, turns_of_new: int) -> bool:
    config, state, force = scope.config, scope.state, scope.force
    if not (turns_of_new and state.offer):
        return False
    fading = sum([_SURVIVING**turn for turn in range(turns)])
    older = sum([len(other.regions) for other in state.forces_of(force.seat) if other.declined])
    held = len(force.regions)
    staying = _from_regions(config, held, spare, turns) + bonus_of(scope) * turns + older * fading
    within_means = offer.within_means(state, state.player.coins)
    new = max(_earnings(config, pair, turns_of_new) - price for price, pair in enumerate(within_means))
    return new + held * fading > staying


def _earnings(config: Config, pair: Pair, turns: int) -> float:
    names = pair.race, pair.power
    tokens = config.tokens_of(*names) + sum([_AS_TOKENS.get(name, 0) for name in names])
    extra = sum([_COINS_A_TURN.get(name, 0) * turns + _COINS_ONCE.get(name, 0) for name in names])
    return _from_regions(config, 0, tokens, turns) + extra + pair.coins


def _from_regions(config: Config, held: float, spare: float, turns: int) -> float:
    """Each conquest ties down a token, so a race grows more slowly in every turn."""
    coins = 0.0
    for _ in range(turns):
        taken = spare / (config.base_cost + _USUAL_DEFENCE)
        held, spare = held + taken, spare - taken
        coins += held
    return coins


def _turns_left(config: Config, state: State) -> int:
    """This one included."""
    return config.rounds - state.round + 1
