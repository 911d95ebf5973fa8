"""What can be done now and what cannot, a hint in words, a first game's tips, and why a game was won."""

from collections.abc import Iterator

from grodby_nb.contract.presenter import Coach, Option, SeatView, Story, Tip
from grodby_nb.core.action import Action
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.bots.greedy.outlook import Outlook
from grodby_nb.games.grodby.bots.greedy.reasons import reason_for
from grodby_nb.games.grodby.rules import trading
from grodby_nb.games.grodby.rules.actions import DECISIONS
from grodby_nb.games.grodby.rules.decisions import decider, question
from grodby_nb.games.grodby.rules.explanations import field_of
from grodby_nb.games.grodby.rules.ruleset import Grodby
from grodby_nb.games.grodby.rules.state import CARDS, END, State
from grodby_nb.games.grodby.ui import narration
from grodby_nb.games.grodby.ui.contrast import contrast
from grodby_nb.games.grodby.ui.offer_context import OfferContext, Selection


class GrodbyCoach(Coach):
    def __init__(self, rules: Grodby) -> None:
        self._rules, self._config = rules, rules.config

    def options(self, view: SeatView[State]) -> list[Option]:
        asked = question(view.state)
        context = OfferContext(self._config, view.state, view.say, Selection(), view.legal)
        if asked in _LISTS:
            return list(_LISTS[asked](context))
        rule = DECISIONS[asked].rule
        rest = "before_game" if asked == "setup" else "waiting"
        return [_can(context, asked, rule), _cannot(context, rest, rule)]

    def tip(self, view: SeatView[State], action: Action) -> Tip | None:
        say, state = view.say, view.state
        reason = reason_for(self._config, state, action)
        if reason is None:
            return None
        tip = Tip(narration.label_in(state, action, say), say(reason), field_of(action))
        stops_attacks = action.verb == "event" and any(each.verb == "attack" for each in view.legal)
        if stops_attacks and (why_stop := reason_for(self._config, state, END)):
            return tip._replace(reason=f"{say(why_stop)} {tip.reason}")
        if action.verb == "end":
            return tip
        if state.battle and action.verb != "throw":
            at = state.battle.field
        elif army := state.seated(decider(state)).army(action.args[0]):
            at, tip = army.at, tip._replace(select=Selection(army.letter))
        else:
            return tip
        return tip._replace(start=at) if tip.field else tip._replace(field=at)

    def contrast(self, masked: State, played: Action, better: Action) -> list[Message]:
        return list(contrast(self._rules, Outlook(self._config, masked), played, better))


def _can(context: OfferContext, key: str, rule: str, **facts: object) -> Option:
    return Option(True, context.say(f"grodby.open.{key}", **facts), rule)


def _cannot(context: OfferContext, key: str, rule: str, **facts: object) -> Option:
    return Option(False, context.say(f"grodby.closed.{key}", **facts), rule)


def _attack(context: OfferContext) -> Iterator[Option]:
    if able := context.able("attack"):
        yield _can(context, "attack", "A1", armies=able)
    else:
        yield _cannot(context, "attack", "A1", reason=context.why_no_attack())
    cards = [action.args[0] for action in context.listed("event")]
    yield _can(context, "event", "E1", cards=cards) if cards else _cannot(context, "event", "E1")
    yield _can(context, "end_attack", "S3")
    yield _cannot(context, "in_attack", "S3")


def _defend(context: OfferContext) -> Iterator[Option]:
    yield _can(context, "fight", "A7")
    if ways := [action.args[0] for action in context.listed("retreat")]:
        yield _can(context, "retreat", "A4", fields=ways)
        yield _cannot(context, "surrender", "A6")
    else:
        yield _can(context, "surrender", "A6")
        yield _cannot(context, "retreat", "A4")


def _trade(context: OfferContext) -> Iterator[Option]:
    for kind in CARDS:
        if context.listed("buy", kind):
            yield _can(context, f"buy_{kind}", "T2")
        else:
            objection = trading.refuse(context.config, context.state, Action("buy", (kind,)))
            yield _cannot(context, f"buy_{kind}", objection.rule, reason=objection.reason)
    yield _can(context, "end_trade", "T3")
    yield _cannot(context, "in_trade", "S3")


def _move(context: OfferContext) -> Iterator[Option]:
    state, player = context.state, context.state.player
    if state.moved:
        yield _cannot(context, "regroup", "M3", army=state.moved[0])
    elif context.listed("raise"):
        yield _can(context, "raise", "M2", fields=context.config.bases_of(player))
    else:
        yield _cannot(context, "five_armies", "S8") if player.reserve else _cannot(context, "raise", "M2")
    if able := context.able("assign"):
        yield _can(context, "assign", "M1", armies=able)
    if context.listed("disband"):
        yield _can(context, "regroup", "M1")
    if able := context.able("move"):
        yield _can(context, "move", "M3", armies=able)
    else:
        lack = "all_moved" if len(state.moved) == len(player.armies) else "no_way"
        yield _cannot(context, lack if player.armies else "no_army", "M3")
    yield _can(context, "end_move", "S3")
    yield _cannot(context, "in_move", "S3")


_LISTS = {"attack": _attack, "defend": _defend, "trade": _trade, "move": _move}


class GrodbyStory(Story):
    rules: Grodby

    def topics(self, view: SeatView[State]) -> list[str]:
        asked, player = question(view.state), view.state.player
        verbs, bases = {action.verb for action in view.legal}, self.rules.config.bases
        context = OfferContext(self.rules.config, view.state, view.say, Selection(), view.legal)
        is_trading = asked == "trade" or context.may_buy_ahead
        comes_up = {
            "placing": asked == "setup",
            "buying": "buy" in verbs or context.may_buy_ahead,
            "points": asked == "setup" or is_trading,
            "armies": bool(verbs & {"raise", "move"}),
            "attacking": "attack" in verbs,
            "attacked": asked == "defend",
            "throw": asked == "throw",
            "supply": asked in ("attack", "move") and any(army.at not in bases for army in player.armies),
            "price": is_trading and (player.price_step or 0) > 1 and view.state.round > 1,
        }
        return [topic for topic, is_up in comes_up.items() if is_up]

    def why_won(self, view: SeatView[State]) -> str:
        """The last throw is told too, since the ending covers it."""
        winners = view.state.winners
        told = [
            sentence.text for sentence in narration.narrate(view) if sentence.rule not in ("W1", "W2", "W3")
        ]
        key = "why_team" if len(winners) > 1 else "why"
        return " ".join([*told, view.say(f"grodby.ending.{key}", seats=winners)])
