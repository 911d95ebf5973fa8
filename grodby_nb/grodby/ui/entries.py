"""The choices with which people enter what happened at a real table, in as few clicks as can be."""

from collections.abc import Callable, Iterable
from itertools import combinations_with_replacement

from grodby_nb.core.action import UNKNOWN, Action
from grodby_nb.grodby import battle, mixes, throwing, trading
from grodby_nb.grodby.state import CARDS, STRENGTHS, Army, Cards, Points
from grodby_nb.grodby.ui import icons, narration, offers
from grodby_nb.grodby.ui.desk import END, Desk
from grodby_nb.scene.markup import icon
from grodby_nb.scene.presenter import Choice, Chore, Controls

# Up to this many unseen cards, every possible army has a button. A larger one is counted in two steps.
_NAMED_AT_ONCE = 3


def attack(desk: Desk) -> Controls:
    """The purchases are offered already, since entering one closes the attack phase."""
    say, state = desk.say, desk.state
    usual = offers.attack(desk)
    points = trading.takings(desk.setting, state, state.player)
    purchases = _purchases(desk, points, END)
    lasting = [
        Choice(say(f"grodby.card.{action.args[0]}"), action, look="chip") for action in desk.listed("event")
    ]
    if purchases:
        onward = Choice(say("grodby.entry.buy_less"), END, look="chip")
    else:
        onward = Choice(say("grodby.button.to_move"), chore=_in_turn([END, END]), look="next")
    choices = [*desk.army_chips(desk.able("attack"), usual.piece), *purchases, *lasting, onward]
    asked = (
        ("attack" if usual.targets else "buy") if purchases else "attack_only" if usual.targets else "poor"
    )
    hint = _takings(desk, points, bool(purchases)) + (" " + say("grodby.entry.lasting") if lasting else "")
    prompt = say(f"grodby.entry.prompt.{asked}", seat=state.player.seat, army=usual.piece)
    return usual._replace(prompt=prompt, choices=choices, hint=hint, automatic=None)


def trade(desk: Desk) -> Controls:
    say, state = desk.say, desk.state
    purchases = _purchases(desk, state.points)
    singly = [Choice(narration.label(action, say), action, look="chip") for action in desk.listed("buy")]
    return Controls(
        say(f"grodby.entry.prompt.{'buy' if purchases else 'poor'}", seat=state.player.seat),
        [*purchases, *singly, Choice(say("grodby.button.to_move"), END, look="next")],
        hint=_takings(desk, state.points, bool(purchases)),
    )


def defend(desk: Desk) -> Controls:
    """The usual hint gives strengths, which are not known here."""
    return offers.defend(desk)._replace(hint=desk.say("grodby.entry.defend"))


def throw(desk: Desk) -> Controls:
    say, state = desk.say, desk.state
    winners = [Action("winner", (seat,)) for seat in (state.player.seat, throwing.opponent(state))]
    choices = [
        Choice(narration.label(action, say), action, picture=icon(f"marker-{action.args[0]}"))
        for action in winners
    ]
    return Controls(say("grodby.entry.prompt.throw"), choices, hint=narration.throw_reason(say, state))


def reveal(desk: Desk) -> Controls:
    say, unseen = desk.say, battle.face_down(desk.state)
    assert unseen is not None
    player, (army, *_) = unseen
    count = army.cards.count(UNKNOWN)
    counted = desk.selection.threes
    if count <= _NAMED_AT_ONCE:
        asked, hands = "reveal", combinations_with_replacement(STRENGTHS[::-1], count)
        choices = [_naming(army, cards, " + ".join(cards)) for cards in hands]
    elif counted is None or counted[0] != desk.state:
        asked, choices = "threes", [_counting_threes(desk, army, threes) for threes in range(count + 1)]
    else:
        asked, rest = "twos", count - counted[1]
        choices = [
            _naming(army, ("3",) * counted[1] + ("2",) * twos + ("1",) * (rest - twos), str(twos))
            for twos in range(rest + 1)
        ]
        choices.append(Choice(say("table.cancel"), select=desk.selection._replace(threes=None), look="chip"))
    hint = say("grodby.entry.unseen", count=count)
    if known := [card for card in army.cards if card != UNKNOWN]:
        hint += " " + say("grodby.entry.known", cards=known)
    prompt = say(f"grodby.entry.prompt.{asked}", seat=player.seat, army=army.letter)
    return Controls(prompt, choices, selected=army.at, hint=hint)


def _counting_threes(desk: Desk, army: Army, threes: int) -> Choice:
    if threes == army.cards.count(UNKNOWN):
        return _naming(army, ("3",) * threes, str(threes))
    return Choice(str(threes), select=desk.selection._replace(threes=(desk.state, threes)), look="key")


def _naming(army: Army, cards: Cards, label: str) -> Choice:
    return Choice(label, chore=_in_turn(Action("reveal", (army.letter, card)) for card in cards), look="key")


def _purchases(desk: Desk, points: Points, *first: Action) -> list[Choice]:
    return [
        Choice(
            " + ".join(str(mix.cards(kind)) for kind in CARDS),
            chore=_in_turn([*first, *mix.purchases(), END]),
            look="key",
            picture=icons.event_card(desk.say, UNKNOWN),
            detail=icons.combat_card(desk.say, UNKNOWN),
        )
        for mix in mixes.best(desk.setting, desk.state, desk.state.player, points)
    ]


def _takings(desk: Desk, points: Points, can_buy: bool) -> str:
    return desk.say(f"grodby.entry.{'mixes' if can_buy else 'no_mixes'}", have=trading.describe(points))


def _in_turn(actions: Iterable[Action]) -> Chore:
    remaining = iter(actions)
    return lambda state: next(remaining, None)


# The other decisions are entered as they are played on the screen.
ENTRIES: dict[str, Callable[[Desk], Controls]] = {
    "attack": attack,
    "trade": trade,
    "defend": defend,
    "throw": throw,
    "reveal": reveal,
}
