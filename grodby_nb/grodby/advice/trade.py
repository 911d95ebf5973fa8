"""Purchases: an army first, then mostly events, and never a point left that could buy something."""

from random import Random

from grodby_nb.core.action import Action
from grodby_nb.grodby.advice import odds
from grodby_nb.grodby.advice.outlook import Outlook

_FIELDS_PER_COMBAT_CARD = 4


def choose(outlook: Outlook, legal: list[Action], rng: Random) -> Action:
    purchases = [action for action in legal if action.verb == "buy"]
    if len(purchases) == 1:
        return purchases[0]
    wanted = "combat" if _wants_combat(outlook) else "event"
    # Blue buys events too, so a combat card is paid in green where there is a choice.
    return max(purchases, key=lambda action: (action.args[0] == wanted, "green" in action.args[-1]))


def _wants_combat(outlook: Outlook) -> bool:
    me = outlook.me
    # The reserve is emptied every turn, so it holds just what this turn has bought.
    bought = len(me.reserve)
    if not bought and (not me.armies or (outlook.invader and not outlook.guard)):
        return True
    if not odds.attack_cards(outlook.setting, me) and bought:
        return False
    if outlook.front and outlook.shortfall(outlook.front) > sum(int(c) for c in me.reserve if c.isdigit()):
        return True
    held = bought + sum(len(army.cards) for army in me.armies)
    return not me.is_human and held < len(me.fields) // _FIELDS_PER_COMBAT_CARD
