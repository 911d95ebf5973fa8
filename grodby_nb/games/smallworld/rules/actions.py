"""Which actions a position allows, how they are written, why others are refused, and what plays each."""

from collections.abc import Callable
from functools import cache, partial
from itertools import filterfalse

from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import Action, Event, Objection, listed
from grodby_nb.core.notation import Slot, Verb, choice_slot, field_slot, unreadable, word_among
from grodby_nb.core.text import Message
from grodby_nb.games.smallworld.rules import conquest, offer, redeployment, turns
from grodby_nb.games.smallworld.rules.config import Config, Scope, objection
from grodby_nb.games.smallworld.rules.state import DIE, State

END, DECLINE, REDEPLOY = Action("end"), Action("decline"), Action("redeploy")
_ABANDON, _CAMP = (cache(partial(listed, verb)) for verb in ("abandon", "camp"))
# The column is filled again after these, and its new pairs are their outcome.
REFILLING = frozenset(("pick", "decline", "end"))
_PLAYS: dict[str, Callable[[Scope, Action, list[Event]], None]] = {
    "conquer": conquest.conquer,
    "roll": conquest.roll,
    "abandon": conquest.abandon,
    "redeploy": redeployment.redeploy,
    "deploy": redeployment.deploy,
    "decline": turns.go_into_decline,
    "end": turns.end,
}
_MOST_DIGITS = 6
_FACES = tuple(str(face) for face in sorted(set(DIE)))


def legal(config: Config, state: State) -> list[Action]:
    phase, doing = state.phase, state.doing
    if state.winners:
        return []
    if phase == "pick":
        return offer.picks(state)
    force = state.forces[doing.race]
    if phase == "retreat":
        return [*redeployment.legal(force), *map(_CAMP, force.regions if force.camps else ())]
    if doing.owed and force.regions:
        return [*map(_ABANDON, force.regions)]
    kit = force.abilities
    may_finish = not kit.recounting or _may_finish(Scope(config, state, force))
    has_spare = redeployment.must_deploy(force)
    if phase == "conquer":
        actions = conquest.legal(config, state, force) if force.hand else []
        if not (doing.has_attacked or config.is_simple):
            actions += map(_ABANDON, force.regions)
    else:
        actions = redeployment.legal(force) if may_finish and has_spare else []
    if phase in kit.specials:
        actions += _special_actions(Scope(config, state, force))
    if phase != "redeploy":
        actions.append(REDEPLOY)
    if not (doing.has_acted or force.declined or force.is_new):
        actions += (*offer.picks(state), DECLINE) if config.is_simple else (DECLINE,)
    elif kit.declines_after_scoring and may_finish and not has_spare:
        actions.append(DECLINE)
    if may_finish and not has_spare:
        actions.append(END)
    return actions


def _may_finish(scope: Scope) -> bool:
    """A race that gains or hands back tokens when it redeploys cannot skip that."""
    if scope.state.phase != "redeploy":
        for ability in scope.force.abilities.recounting:
            if ability.lent_tokens or (ability.recruits and ability.recruits(scope)):
                return False
    return True


def _may_deploy(scope: Scope) -> bool:
    return scope.state.phase in ("redeploy", "rolled") and _may_finish(scope)


def _special_actions(scope: Scope) -> list[Action]:
    config, actions = scope.config, []
    for special in scope.force.abilities.specials[scope.state.phase]:
        if special.target == "die":
            actions += [] if special.objection(scope, "") else [listed(special.verb)]
            continue
        every = config.board.fields if special.target == "region" else config.seats
        if special.among is None:
            targets = [*filterfalse(partial(special.objection, scope), every)]
        elif len(targets := [*special.among(scope)]) > 1:
            targets.sort(key=config.tables.order.__getitem__ if special.target == "region" else every.index)
        for target in targets:
            actions.append(listed(special.verb, target))
    return actions


def settle(config: Config, state: State, action: Action) -> Action:
    """Checks the stated outcome of an action that is allowed, or raises the objection to one that is not."""
    if action._replace(outcome=None) not in (allowed := legal(config, state)):
        found = _refuse(config, state, action)
        advice = _advice(config, allowed, action.verb)
        reason = Message(found.reason.key, **found.reason.facts, instead=advice)
        # A region that only needs the die, or another count, is its own answer.
        is_open = any(each.args[:1] == found.fields and each.verb != "abandon" for each in allowed)
        advised = tuple(advice.facts["fields"]) if found.fields and not is_open else ()
        raise Objection(found.rule, reason, found.fields, found.instead or advised)
    if action.verb not in REFILLING:
        return action._replace(outcome=word_among(action.outcome or "", _FACES))
    # Whether the stacks hold the stated pairs shows when the action is played, which may still object.
    return offer.read_outcome(config, action)


def play(config: Config, state: State, action: Action, luck: Luck) -> tuple[Action, State, tuple[Event, ...]]:
    events: list[Event] = []
    before, state, verb = state, state.draft(), action.verb
    if verb in config.rolling:
        face = action.outcome or str(DIE[luck.pick("die", state.rolls, len(DIE))])
        action, state.rolls = Action(verb, action.args, face), state.rolls + 1
    if verb == "pick":
        offer.pick(config, state, action, events)
    else:
        force = state.edit(state.doing.race)
        (_PLAYS.get(verb) or config.specials[verb].play)(Scope(config, state, force), action, events)
        if before.phase == "retreat" and not redeployment.must_retreat(force):
            turns.after_scoring(config, state, events)
    if verb in REFILLING and (len(state.offer) < config.pairs_on_offer or action.outcome):
        action = Action(verb, action.args, offer.refill(config, state, action.outcome, luck))
    return action, state, tuple(events)


def _advice(config: Config, allowed: list[Action], tried: str) -> Message:
    """Something that would work, for the refusals whose cause does not tell that."""
    verbs = {action.verb for action in allowed}
    key = verb = next(filter(verbs.__contains__, ("conquer", "roll", "deploy", "redeploy", "end")), "other")
    if tried in verbs and tried in config.specials and config.specials[tried].target == "region":
        key, verb = "power", tried
    fields = [field for action in allowed if action.verb == verb for field in action.args[:1]]
    return Message(f"smallworld.instead.{key}", fields=fields[:3])


def _refuse(config: Config, state: State, action: Action) -> Objection:
    verb, phase = action.verb, state.phase
    if state.winners:
        return objection("W1", "game_over", seats=state.winners)
    if phase == "pick" and verb == "pick":
        return offer.refuse_pick(state, action)
    if phase == "pick":
        return objection("P1", "pick_first", seat=state.player.seat)
    scope = config.scope(state)
    force, race, held = scope.force, scope.force.race, scope.force.regions
    if redeployment.must_abandon(scope):
        return objection(race, "abandon_first", race=race, count=state.doing.owed, fields=held)
    if phase == "retreat" and force.camps and (verb == "camp" or not force.hand):
        return objection("bivouacking", "camps_first", seat=force.seat, count=force.camps, fields=held)
    if phase == "retreat" and verb != "deploy":
        return objection("C4", "retreat_first", seat=force.seat, race=race, count=force.hand, fields=held)
    if verb in config.specials:
        return _refuse_special(scope, action)
    if verb in ("conquer", "roll", "abandon"):
        if phase == "conquer":
            return conquest.refuse(scope, action)
        return objection("C5" if phase == "rolled" else "R1", "conquests_over")
    if verb == "deploy" and (phase == "retreat" or _may_deploy(scope)):
        return redeployment.refuse(scope, action, "C4" if phase == "retreat" else "R1")
    return _refuse_step(scope, action)


def _refuse_step(scope: Scope, action: Action) -> Objection:
    """For the actions that move a turn on."""
    verb, force = action.verb, scope.force
    if verb in ("pick", "decline") and force.declined:
        return objection(force.race, "declined_race_first", race=force.race)
    if verb == "pick" and not scope.config.is_simple:
        return objection("P1", "has_a_race", race=force.race)
    if verb == "pick" and turns.is_fresh(scope):
        return offer.refuse_pick(scope.state, action)
    if verb == "pick":
        return objection("X1", "too_late_to_pick")
    if verb == "decline" and not scope.force.abilities.declines_after_scoring:
        return objection("D1", "too_late_to_decline")
    if verb == "redeploy":
        return objection("R1", "has_redeployed")
    if not _may_deploy(scope):
        return objection("R1", "redeploy_first")
    return objection("R1", "tokens_in_hand", count=force.hand, fields=force.regions)


def _refuse_special(scope: Scope, action: Action) -> Objection:
    special = scope.config.specials[action.verb]
    rule = special.ability
    if all(ability.name != rule for ability in scope.force.abilities):
        return objection(rule, "lacks_ability", race=scope.force.race, ability=rule)
    if special.phase != scope.state.phase:
        return objection(rule, "conquests_over" if special.phase == "conquer" else "redeploy_first")
    found = special.objection(scope, "".join(action.args))
    assert found is not None
    return found


def grammar_for(config: Config) -> dict[str, Verb]:
    region = field_slot(config.board, "REGION")
    by_target = {
        "region": Verb((region,)),
        "seat": Verb((choice_slot(config.seats, "SEAT", wide=True),)),
        "die": Verb(has_outcome=True),
    }
    return {
        "pick": Verb((Slot("NUMBER", _number),), has_outcome=True),
        "abandon": Verb((region,)),
        "conquer": Verb((region,)),
        "roll": Verb((region,), has_outcome=True),
        "redeploy": Verb(),
        "deploy": Verb((region, Slot("NUMBER", _number))),
        "decline": Verb(has_outcome=True),
        "end": Verb(has_outcome=True),
        **{verb: by_target[special.target] for verb, special in config.specials.items()},
    }


def _number(text: str) -> str:
    if not text.isdecimal() or len(text) > _MOST_DIGITS:
        raise unreadable("not_a_number", word=text)
    return str(int(text))
