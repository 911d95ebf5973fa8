"""What happened and what is to be done, in plain sentences."""

from collections.abc import Iterable

from grodby_nb.contract.presenter import SeatView, Sentence
from grodby_nb.core.action import Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.games.smallworld.rules import conquest, turns
from grodby_nb.games.smallworld.rules.config import Config, Scope
from grodby_nb.games.smallworld.rules.state import MARKERS, State
from grodby_nb.games.smallworld.ui import changes
from grodby_nb.match.correction import CORRECT

# These are told by what came of them.
_TOLD_BY_EVENTS = ("pick", "conquer", "roll", "berserk", "decline", "end")
_BASES = {"abandon": "T2", "redeploy": "R1", "deploy": "R1"}


def pair_name(say: Translator, race: str, power: str | None) -> str:
    return say("smallworld.pair", race=race, power=power) if power else say(f"smallworld.ability.{race}")


def uses(say: Translator, *abilities: str) -> str:
    return " ".join(say(f"smallworld.ability_use.{name}") for name in abilities)


def origin(config: Config, say: Translator) -> str:
    """Whose the map, the pictures and the wording are."""
    return say("smallworld.origin.our_map" if config.has_our_board else "smallworld.origin.own_map")


def credit(config: Config, say: Translator) -> str:
    return f"{say('smallworld.authors')} {origin(config, say)}"


def status(view: SeatView[State]) -> str:
    state = view.state
    if state.winners:
        return view.say("smallworld.log.won", seats=state.winners, count=len(state.winners))
    return view.say(f"smallworld.status.{state.phase}", seat=turns.decider(state), race=state.doing.race)


def narrate(view: SeatView[State]) -> list[Sentence]:
    say, before, action = view.say, view.before, view.action
    if before is None or action is None:
        return []
    if action.verb == CORRECT:
        return changes.corrections(before, view.state, say)
    sentences = [consequence(say, event) for event in view.events]
    if action.verb in _TOLD_BY_EVENTS and sentences:
        return sentences
    seat = turns.decider(before)
    told = say(f"smallworld.did.{action.verb}", seat=seat, race=before.doing.race, **_arguments(action))
    basis = before.doing.race if before.doing.owed else _BASES.get(action.verb)
    if before.phase == "retreat":
        basis = "C4"
    return [Sentence(told, seat, basis=basis), *sentences]


def consequence(say: Translator, event: Event) -> Sentence:
    facts, key = dict(event.facts), event.kind
    if key == "scored":
        facts["items"] = score_sum(say, facts["items"])
    elif key == "driven_out" and not facts["count"]:
        key = "wiped_out"
    text = say(f"smallworld.log.{key}", **facts)
    if key == "picked" and (facts["paid"] or facts["got"]):
        text += " " + say("smallworld.log.pick_coins", **facts)
    return Sentence(text, facts.get("seat"), event.rule)


def label(action: Action, say: Translator) -> str:
    """An action as an entry in a list."""
    if action.verb == CORRECT:
        return say("correction.label")
    return say(f"smallworld.do.{action.verb}", **_arguments(action))


def label_in(config: Config, state: State, action: Action, say: Translator) -> str:
    """Like `label`, but true also once the column has moved on from `state`."""
    if action.verb == "decline" and not turns.is_fresh(config.scope(state)):
        return say("smallworld.button.end_and_decline")
    if action.verb != "pick":
        return label(action, say)
    race, power, _ = state.offer[int(action.args[0]) - 1]
    return say("smallworld.do.pick_named", pair=pair_name(say, race, power))


def _arguments(action: Action) -> dict[str, object]:
    facts: dict[str, object] = dict(zip(("first", "second"), action.args, strict=False))
    return facts | {"count": int(action.args[1])} if action.verb == "deploy" else facts


def score_sum(say: Translator, items: Iterable[tuple[str, str, int]]) -> str:
    parts = [say(f"smallworld.score.{kind}", name=name, count=coins) for kind, name, coins in items]
    return " + ".join(parts) or say("smallworld.score.nothing")


def cost_sum(say: Translator, scope: Scope, field: str) -> str:
    """As in "2 + 1 mountain + 1 lost tribe - 1 commando = 3"."""
    ((_, base), *parts), cost = conquest.price(scope, field), conquest.cost(scope, field)
    words = [str(base)]
    for name, amount in parts:
        if name in scope.config.abilities:
            what = say(f"smallworld.ability.{name}").lower()
        else:
            what = say(f"smallworld.cost.{name}", count=abs(amount))
        words.append(f"{'+' if amount > 0 else '−'} {abs(amount)} {what}")
    if cost != base + sum(amount for _, amount in parts):
        words.append(say("smallworld.cost.least"))
    return " ".join(words) + (f" = {cost}" if parts else "")


def describe(config: Config, view: SeatView[State], field: str) -> str:
    say, state = view.say, view.state
    region, node = state.regions[field], config.board.graph.nodes[field]
    features = [say(f"smallworld.terrain.{config.terrain[field]}").lower()]
    features += [say(f"smallworld.symbol.{symbol}").lower() for symbol in node.get("symbols", ())]
    features += [say(f"smallworld.marker.{marker}").lower() for marker in MARKERS if marker in region.markers]
    parts = [say("smallworld.region.is", field=field, features=features)]
    if region.race:
        key = "declined" if state.forces[region.race].declined else "held"
        facts = {"seat": region.owner, "race": region.race, "count": region.tokens}
        parts.append(say(f"smallworld.region.{key}", **facts))
    elif region.lost_tribe:
        parts.append(say("smallworld.region.lost_tribe"))
    if state.phase == "conquer" and not conquest.unless_target(scope := config.scope(state), field):
        parts.append(say("smallworld.region.costs", sum=cost_sum(say, scope, field)))
    elif field in config.entries and field not in config.water:
        parts.append(say("smallworld.region.entry"))
    parts.append(say("smallworld.region.neighbours", fields=config.board.neighbours[field]))
    return " ".join(parts)
