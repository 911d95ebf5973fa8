"""What is known when a person decides, what their click on a field means, and when to warn them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from grodby_nb.contract.presenter import AutoPlay, Choice
from grodby_nb.core.action import UNKNOWN, Action
from grodby_nb.core.text import Message, Translator
from grodby_nb.games.grodby.rules import attacking, placing, supply, trading
from grodby_nb.games.grodby.rules.actions import DECISIONS
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.decisions import decider, question, sides
from grodby_nb.games.grodby.rules.state import ATTACK, LETTERS, State
from grodby_nb.games.grodby.ui import icons, narration
from grodby_nb.games.grodby.ui.march import march


class Selection(NamedTuple):
    """What the person has picked on the way to an action."""

    army: str | None = None
    regrouping: bool = False
    # At a real table: the position in which an army is turned over, and its counts so far, strongest first.
    counted: tuple[State, tuple[int, ...]] | None = None


class OfferContext(NamedTuple):
    """A decision as its seat sees it, with the legal actions and what is selected so far."""

    config: Config
    state: State
    say: Translator
    selection: Selection
    legal: Sequence[Action]
    offers_shortcuts: bool = False

    @property
    def may_buy_ahead(self) -> bool:
        """Whether the attack phase has nothing left that a purchase would pass over."""
        has_more = self.listed("attack") or self.listed("event", "half_price")
        return question(self.state) == "attack" and bool(self.state.player.hand) and not has_more

    def listed(self, verb: str, *args: str) -> list[Action]:
        return [action for action in self.legal if action.verb == verb and action.args[: len(args)] == args]

    def able(self, verb: str) -> list[str]:
        """The armies that can do `verb`."""
        return list(dict.fromkeys(action.args[0] for action in self.listed(verb)))

    def army_for(self, verb: str) -> str | None:
        able = self.able(verb)
        return self.selection.army if self.selection.army in able else next(iter(able), None)

    def prompt(self, key: str, **facts: object) -> str:
        return self.say(f"grodby.prompt.{key}", seat=decider(self.state), **facts)

    def choice(self, action: Action, **more: Any) -> Choice:
        """A button that names the action."""
        return Choice(narration.label(action, self.say), action, **more)

    def card_choice(self, action: Action) -> Choice:
        """For an action that ends in a combat card."""
        return self.choice(action, picture=icons.combat_card(self.say, action.args[-1]))

    def why_no_attack(self) -> str:
        player = self.state.player
        if not player.armies:
            return self.say("grodby.hint.no_army_yet" if player.reserve else "grodby.hint.no_army")
        return self.say("grodby.hint.no_target" if ATTACK in player.hand else "grodby.hint.no_attack_card")

    def prices(self, kind: str) -> list[Message]:
        ways = trading.human_prices(self.config, self.state, self.state.player, kind)
        return [trading.describe(way) for way in ways]

    def army_chips(self, verb: str, chosen: str | None) -> list[Choice]:
        """To pick among the armies that can do `verb`, if there are several."""
        chips = []
        for letter in self.able(verb):
            label, select = self.say("grodby.army", army=letter), self.selection._replace(army=letter)
            chips.append(Choice(label, select=select, look="chosen" if letter == chosen else "chip"))
        return chips if len(chips) > 1 else []

    def draggable(self, verb: str) -> dict[str, Selection]:
        """Of several armies on a field that can do `verb`, a drag takes the chosen one, or else the first."""
        places = {army.letter: army.at for army in self.state.player.armies}
        letters = filter(None, [*reversed(self.able(verb)), self.army_for(verb)])
        return {places[letter]: Selection(letter) for letter in letters}

    def is_wasted(self, now: State, action: Action) -> bool:
        """Whether `action` buys a card that could only be set aside."""
        return action.args[:1] == ("event",) and trading.is_full_of_attacks(self.config, now.player)

    def repeat(self, verb: str, *args: str) -> AutoPlay:
        """A chore that plays an action that starts so, for as long as the engine lists one."""
        config, asked = self.config, question(self.state)

        def next_action(state: State) -> Action | None:
            legal = DECISIONS[asked].legal(config, state) if question(state) == asked else []
            fitting = self._replace(legal=legal).listed(verb, *args)
            # An unseen card stays unseen, rather than being named by guesswork.
            return next((action for action in fitting if UNKNOWN in action.args), next(iter(fitting), None))

        return next_action


def pick(context: OfferContext, field: str) -> Choice:
    asked = question(context.state)
    if asked in ("setup", "defend"):
        return Choice(action=Action("place" if asked == "setup" else "retreat", (field,)))
    if asked in ("attack", "move"):
        return _with_army(context, asked, field)
    return Choice(action=Action("attack", (LETTERS[0], field)))


def _with_army(context: OfferContext, verb: str, field: str) -> Choice:
    player, selection = context.state.player, context.selection
    deed = "disband" if selection.regrouping else verb
    letter, here = context.army_for(deed), [army.letter for army in player.armies_at(field)]
    action = Action(verb, (letter or next((army.letter for army in player.armies), LETTERS[0]), field))
    able = [army for army in here if army in context.able(deed)]
    # An army that was picked on purpose may join another; otherwise a click on an army picks it.
    is_joining = selection.army == letter and action in context.legal and deed == "move"
    going = Choice(action=action)
    if here and letter is None:
        # The engine's reason for this army's standing still says more than "it is already there".
        going = Choice(action=Action(verb, (here[0], context.config.board.neighbours[field][0])))
    elif deed == "attack" and context.offers_shortcuts and (army := player.army(letter or "")):
        going = march(context.config, context.state, context.say, army, field) or going
    if able and not is_joining:
        following = able.index(letter) + 1 if selection.army == letter in able else 0
        return Choice(select=selection._replace(army=able[following % len(able)]), if_dropped=going)
    return going


def warning(context: OfferContext, action: Action) -> str | None:
    config, say, state = context.config, context.say, context.state
    if action.verb == "attack" and (
        winners := attacking.losing_bases(config, state, state.player).get(action.args[1])
    ):
        return say("grodby.warning.others_win", field=action.args[1], seats=winners)
    if action.verb == "retreat":
        battle = sides(state)
        is_safe = supply.is_supplied(config, battle.defender, action.args[0], lost=battle.field)
        return None if is_safe else say("grodby.warning.cut_off", field=action.args[0])
    if action.verb == "fight" and (least := _sure_to_lose_against(context)):
        return say("grodby.warning.lost_fight", strength=sides(state).defence, least=least)
    if action.verb == "place" and _rules_out_an_army(context, action.args[0]):
        return say("grodby.warning.no_first_army", field=action.args[0], prices=context.prices("combat"))
    if action.verb == "event" and context.listed("attack"):
        return say("grodby.warning.ends_attacks", card=action.args[0])
    has_room = not trading.is_full_of_attacks(config, state.player)
    if action.verb == "end" and (context.listed("buy") if has_room else context.listed("buy", "combat")):
        return say("grodby.warning.points_lost", have=trading.describe(state.points))
    if action.verb in ("end", "move") and (context.listed("assign") or context.listed("raise")):
        return say("grodby.warning.reserve", count=len(state.player.reserve))
    return None


def _sure_to_lose_against(context: OfferContext) -> int | None:
    """The least that the attacker can have, if that wins the fight and the defender could get away."""
    battle, weakest = sides(context.state), min(map(int, context.config.strengths))
    least = battle.army.strength + weakest * battle.army.cards.count(UNKNOWN)
    is_lost = least > battle.defence and not any(UNKNOWN in army.cards for army in battle.defenders)
    return (
        least if is_lost and not all(warning(context, each) for each in context.listed("retreat")) else None
    )


def _rules_out_an_army(context: OfferContext, field: str) -> bool:
    config, state, player = context.config, context.state, context.state.player
    can_reach = partial(placing.can_reach_first_army, config, state)
    return not can_reach(placing.with_marker_on(player, field)) and can_reach(player)
