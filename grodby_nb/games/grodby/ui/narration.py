"""Plain sentences: what happened, what is to be done, and whose board, prices and cards are in use."""

from grodby_nb.contract.presenter import SeatView, Sentence
from grodby_nb.core.action import UNKNOWN, Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.games.grodby.rules import decisions, supply
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.explanations import arguments
from grodby_nb.games.grodby.rules.state import State
from grodby_nb.games.grodby.ui import changes
from grodby_nb.match.correction import CORRECT

# The rule behind a deed, or behind the card that it plays. Routine deeds have none, to keep the log calm.
_BASES = {
    "attack": "A1",
    "march": "A2",
    "fight": "A4",
    "retreat": "A4",
    "surrender": "A6",
    "raise": "M2",
    "disband": "M1",
    "move": "M3",
    "double_defence": "E2",
    "truce": "E3",
    "half_price": "E4",
    "double_price": "E5",
}
_END_BUTTONS = {"attack": "to_trade", "trade": "to_move", "move": "end_turn"}


def round_name(state: State, say: Translator) -> str:
    return say("grodby.phase.setup") if state.phase == "setup" else say("round", round=state.round)


def status(view: SeatView[State]) -> str:
    state = view.state
    if state.winners:
        return view.say("grodby.log.won", seats=state.winners, count=len(state.winners))
    doing = view.say(f"grodby.status.{decisions.question(state)}", seat=decisions.decider(state))
    # Someone who is out is never asked again, and would wait in vain.
    is_out = any(player.seat == view.viewer and not player.fields for player in state.players)
    return f"{doing}. {view.say('grodby.log.out', seat=view.viewer)}" if is_out else doing


def narrate(view: SeatView[State]) -> list[Sentence]:
    if view.before is None or view.action is None:
        return []
    if view.action.verb == CORRECT:
        return changes.corrections(view.before, view.state, view.say)
    # An attack that succeeds at once is told by its result alone.
    told_by_result = view.action.verb == "attack" and view.events
    deed = None if told_by_result else _deed(view.say, view.before, view.action)
    results = [consequence(view.say, event) for event in view.events]
    if deed and results and view.action.verb == "buy":
        # One line, so that the log can fold a row of purchases.
        return [Sentence(f"{deed.text} {results[0].text}", deed.seat, basis=view.events[0].rule)]
    return [deed, *results] if deed else results


def consequence(say: Translator, event: Event) -> Sentence:
    facts = event.facts
    seat = facts.get("winner") or facts.get("seat")
    return Sentence(say(f"grodby.log.{event.kind}", **facts), seat, event.rule)


def _deed(say: Translator, before: State, action: Action) -> Sentence | None:
    seat, key = decisions.decider(before), action.verb
    if key in ("throw", "winner") or (key == "end" and before.phase != "move"):
        return None
    if key == "buy":
        key = f"buy_{action.args[0]}" + ("_unseen" if action.outcome == UNKNOWN else "")
    elif key in ("assign", "withdraw") and action.args[1] == UNKNOWN:
        key += "_unseen"
    elif key == "attack" and action.args[1] in before.player.fields:
        key = "march"
    text = say(f"grodby.did.{key}", seat=seat, card=action.outcome, **arguments(action))
    return Sentence(text, seat, basis=_BASES.get(action.args[0] if key == "event" else key))


def label(action: Action, say: Translator) -> str:
    """An action as an entry in a list."""
    if action.verb == CORRECT:
        return say("correction.label")
    facts: dict[str, object] = {**arguments(action)}
    if action.verb == "buy" and len(action.args) > 1:
        return say("grodby.do.buy_with", **facts, colours=action.args[1].split("+"))
    return say(f"grodby.do.{action.verb}", **facts)


def label_in(state: State, action: Action, say: Translator) -> str:
    """Like `label`, but clear also when `state` is no longer on show."""
    if action.verb == "attack" and action.args[1] in state.player.fields:
        return say("grodby.do.march", **arguments(action))
    return say(f"grodby.button.{_END_BUTTONS[state.phase]}") if action.verb == "end" else label(action, say)


def describe(config: Config, view: SeatView[State], field: str) -> str:
    say, owner = view.say, view.state.owner(field)
    parts = [say("grodby.field.pays", field=field, colour=config.colours[field])]
    parts += [say("grodby.field.home", seat=seat) for seat, home in config.homes.items() if home == field]
    parts.append(say("grodby.field.owned", seat=owner.seat) if owner else say("grodby.field.free"))
    if owner:
        for army in owner.armies_at(field):
            key = "hidden_army" if UNKNOWN in army.cards else "army"
            facts = {"army": army.letter, "strength": army.strength, "count": len(army.cards)}
            parts.append(say(f"grodby.field.{key}", **facts))
        if field not in supply.connected(config, owner):
            parts.append(say("grodby.field.cut_off"))
    parts.append(say("grodby.field.neighbours", fields=config.board.neighbours[field]))
    return " ".join(parts)


def throw_reason(say: Translator, state: State) -> str:
    """What the open throw is for."""
    facts = {"field": state.battle.field} if state.battle else {"army": state.stakes[0].army}
    prize = state.battle.stage if state.battle else "cards"
    return say(f"grodby.prize.{prize}", seat=decisions.opponent(state), **facts)


def credit(config: Config, say: Translator) -> str:
    return f"{say('grodby.makers')} {origins(config, say)}"


def origins(config: Config, say: Translator) -> str:
    owners = _data_owners(config)
    if set(owners.values()) == {"ours"}:
        return say("grodby.reconstruction")
    return " ".join(origin(config, part, say) for part in owners)


def origin(config: Config, part: str, say: Translator) -> str:
    return say(f"grodby.origin.{_data_owners(config)[part]}.{part}")


def _data_owners(config: Config) -> dict[str, str]:
    owners = {part: "ours" if is_ours else "yours" for part, is_ours in config.is_ours.items()}
    return owners | ({"board": "practice"} if config.board_note == "grodby.practice_board_note" else {})
