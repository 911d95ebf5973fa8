"""What speaks for a better action over the one played, weightiest first, as the mover could see it."""

from collections.abc import Iterator
from functools import partial

from grodby_nb.core.action import Action
from grodby_nb.core.text import Message
from grodby_nb.games.smallworld.rules import actions, conquest, turns
from grodby_nb.games.smallworld.rules.config import Config, Scope
from grodby_nb.games.smallworld.rules.state import DIE, State, faces_from
from grodby_nb.games.smallworld.ui.offers import at_best

_TAKING = ("conquer", "roll", "dragon", "enchant")
_GUARDING = ("deploy", "camp", "fortify", "hero")
_Found = Iterator[tuple[str, dict[str, object]]]


def contrast(config: Config, state: State, played: Action, better: Action) -> Iterator[Message]:
    if better.verb == "pick":
        found = _picking(config, state, played, better)
    else:
        compare = _taking if better.verb in _TAKING else _guarding if better.verb in _GUARDING else _timing
        found = compare(config.scope(state), played, better)
    return (Message(f"smallworld.better.{key}", seat=turns.decider(state), **facts) for key, facts in found)


def _picking(config: Config, state: State, played: Action, better: Action) -> _Found:
    def tokens_and_coins(pick: Action) -> tuple[int, int]:
        skipped = int(pick.args[0]) - 1
        race, power, coins = state.offer[skipped]
        return config.tokens_of(race, power), coins - skipped

    tokens, coins = tokens_and_coins(better)
    fewer, less = tokens_and_coins(played) if played.verb == "pick" else (config.scope(state).force.hand, 0)
    if tokens > fewer and played.verb != "decline":
        yield "more_tokens", {"good": tokens, "bad": fewer}
    if coins > less:
        yield "cheaper_pair", {"count": coins - less}
    race, power, _ = state.offer[int(better.args[0]) - 1]
    yield "abilities", {"race": race, "power": power}


def _timing(scope: Scope, played: Action, better: Action) -> _Found:
    config, state, force = scope.config, scope.state, scope.force
    if better.verb == "decline" and state.round < config.rounds:
        for ability in force.abilities:
            if ability.conquers_in_decline:
                yield "ability", {"ability": ability.name}
        fresh = config.tokens_of(*state.offer[0][:2]) if state.offer else 0
        if not turns.is_fresh(scope):
            yield "no_turn_lost", {}
        elif played.verb != "pick" and fresh > force.hand:
            yield "spent", {"race": force.race, "count": force.hand, "good": fresh}
    elif played.verb in ("decline", "pick") and better.verb != "decline":
        yield "keeps_race", {"race": force.race}
    elif better.verb == "redeploy" and played.verb == "conquer":
        yield "keeps_token", {"field": played.args[0]}
    elif played.verb == "abandon":
        yield "keeps_region", {"field": played.args[0]}


def _taking(scope: Scope, played: Action, better: Action) -> _Found:
    config, state, force = scope.config, scope.state, scope.force
    (field,) = better.args
    if better.verb == "roll" and played.verb not in _TAKING:
        yield "free_roll", {"field": field, "good": _faces(scope, better)}
    elif played.verb == "roll" and _faces(scope, played) < _faces(scope, better):
        odds = {"other": played.args[0], "good": _faces(scope, better), "bad": _faces(scope, played)}
        yield "likelier" if better.verb == "roll" else "sure", {"field": field, **odds}
    if played.verb == "pick":
        yield "keeps_race", {"race": force.race}
    if played.verb == "decline" and turns.is_fresh(scope) and force.hand:
        yield "not_spent", {"race": force.race, "count": force.hand}
    good = at_best(config, state, better)[0]
    bad = at_best(config, state, played)[0] if played.verb in _TAKING else state
    more, less = (turns.income(config, after, force.seat) for after in (good, bad))
    if more > less and played.verb in (*_TAKING, "redeploy", "end"):
        yield "more_coins", {"field": field, "good": more, "bad": less}
    if (enemy := state.regions[field].owner) not in (None, force.seat):
        less, more = (turns.income(config, after, enemy or "") for after in (good, bad))
        if less < more and config.scores_again(state, enemy or ""):
            yield "harms", {"field": field, "enemy": enemy, "good": less, "bad": more}
    if played.verb in _TAKING and played.args != better.args:
        yield from _regions(scope, played, better, bad, good)


def _regions(scope: Scope, played: Action, better: Action, bad: State, good: State) -> _Found:
    """Where one region is taken in place of another."""
    config, state, force = scope.config, scope.state, scope.force
    (field,), (other,) = better.args, played.args
    both = {"field": field, "other": other}
    more, fewer = good.forces[force.race].hand, bad.forces[force.race].hand
    if better.verb != "roll" and more > fewer:
        yield "tokens_left", {**both, "good": more, "bad": fewer}
    owner, others = state.regions[field], state.regions[other]
    is_active_foe = owner.owner not in (None, force.seat) and not state.forces[owner.race].declined
    if is_active_foe and owner.race != others.race and config.scores_again(state, owner.owner or ""):
        yield "hits_active", {"field": field, "race": owner.race, "enemy": owner.owner}
    onward = set(actions.legal(config, good)) - set(actions.legal(config, bad))
    if opened := sorted({it.args[0] for it in onward if it.verb == "conquer"} - {other}):
        cheapest = min(opened, key=partial(conquest.cost, config.scope(good)))
        yield "opens", {**both, "next": cheapest}
    if (foes := scope.foes_beside(other)) and not scope.foes_beside(field):
        yield "away_from_foe", {**both, "race": foes[0].race, "enemy": foes[0].seat}
    if scope.has(field, "mountain") and not scope.has(other, "mountain") and scope.is_followed():
        yield "mountain", {**both}


def _guarding(scope: Scope, played: Action, better: Action) -> _Found:
    field = better.args[0]
    if played.verb not in _GUARDING or played.args[0] == field or scope.is_safe(field):
        return
    other = played.args[0]
    both = {"field": field, "other": other}
    if (foes := scope.foes_beside(field)) and not scope.foes_beside(other):
        yield "facing_foe", {**both, "race": foes[0].race, "enemy": foes[0].seat}
    weak, strong = conquest.plain_cost(scope, field), conquest.plain_cost(scope, other)
    if weak < strong and not scope.is_safe(other):
        yield "weaker", {**both, "good": weak, "bad": strong}


def _faces(scope: Scope, action: Action) -> int:
    """On how many of the die's faces the action succeeds."""
    return faces_from(conquest.shortfall(scope, action.args[0])) if action.verb == "roll" else len(DIE)
