"""Grødby with real pieces: the table asks what happened, in few clicks, and says what to move."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb

from grodby_nb.contract.presenter import Bookkeeper, Choice, Controls, SeatView, Sentence
from grodby_nb.core.action import UNKNOWN, Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import icon
from grodby_nb.games.grodby.rules import decisions, trading
from grodby_nb.games.grodby.rules.decisions import question
from grodby_nb.games.grodby.rules.state import CARDS, END, Army, Cards, Points, State
from grodby_nb.games.grodby.ui import changes, icons, narration, offers
from grodby_nb.games.grodby.ui.offer_context import OfferContext, Selection
from grodby_nb.games.grodby.ui.presenter import GrodbyPresenter

# Up to this many possible armies, each has a button. Beyond it, the cards are counted strength by strength.
_NAMED_AT_ONCE = 10
# These say why pieces move, or what becomes of cards that are in nobody's hands.
_WORTH_TELLING = ("fight", "cut_off", "cards_lost", "out")


class GrodbyBookkeeper(Bookkeeper[State], GrodbyPresenter):
    has_open_books = True

    def controls(self, view: SeatView[State], selection: Selection | None) -> Controls:
        entry = ENTRIES.get(question(view.state))
        return entry(self._context(view, selection)) if entry else super().controls(view, selection)

    def warning(self, view: SeatView[State], action: Action) -> str | None:
        """Only the players know whether they have attack cards left, and what they meant to buy."""
        return None if view.state.phase in ("attack", "trade") else super().warning(view, action)

    def entered(self, action: Action) -> Action:
        return action._replace(outcome=action.outcome or UNKNOWN) if action.verb == "buy" else action

    def first_errands(self, state: State, say: Translator) -> list[Sentence]:
        return changes.first_errands(state, say)

    def errands(
        self, before: State, after: State, events: Sequence[Event], say: Translator
    ) -> list[Sentence]:
        reasons = [narration.consequence(say, event) for event in events if event.kind in _WORTH_TELLING]
        aside = [event.facts["card"] for event in events if event.rule == "S11"]
        return [*reasons, *changes.errands(before, after, say, aside)]

    def undo_errands(self, undone: State, restored: State, say: Translator) -> list[Sentence]:
        return changes.undo_errands(undone, restored, say)


def attack(context: OfferContext) -> Controls:
    """The purchases are offered already, since entering one closes the attack phase."""
    say, state = context.say, context.state
    usual = offers.attack(context)
    points = trading.points_to_spend(context.config, state, state.player)
    purchases = _purchases(context, points, END)
    lasting = [Choice(say(f"grodby.card.{a.args[0]}"), a, look="chip") for a in context.listed("event")]
    if purchases:
        onward = Choice(say("grodby.entry.buy_less"), END, look="chip")
    else:
        onward = Choice(say("grodby.button.to_move"), steps=[END, END], look="next")
    choices = [*context.army_chips("attack", usual.piece), *purchases, *lasting, onward]
    with_targets, without = ("attack", "buy") if purchases else ("attack_only", "poor")
    asked = with_targets if usual.targets else without
    hint = _points_hint(context, points, purchases) + (" " + say("grodby.entry.lasting") if lasting else "")
    prompt = say(f"grodby.entry.prompt.{asked}", seat=state.player.seat, army=usual.piece)
    return usual._replace(prompt=prompt, choices=choices, hint=hint, automatic=None)


def trade(context: OfferContext) -> Controls:
    say, state = context.say, context.state
    purchases = _purchases(context, state.points)
    singly = [context.choice(action, look="chip") for action in context.listed("buy")]
    prompt = say(f"grodby.entry.prompt.{'buy' if purchases else 'poor'}", seat=state.player.seat)
    choices = [*purchases, *singly, Choice(say("grodby.button.to_move"), END, look="next")]
    return Controls(prompt, choices, hint=_points_hint(context, state.points, purchases))


def defend(context: OfferContext) -> Controls:
    """The usual hint gives strengths, which are not known here."""
    return offers.defend(context)._replace(hint=context.say("grodby.entry.defend"))


def throw(context: OfferContext) -> Controls:
    say, state = context.say, context.state
    winners = [Action("winner", (seat,)) for seat in (state.player.seat, decisions.opponent(state))]
    choices = [context.choice(action, picture=icon(f"marker-{action.args[0]}")) for action in winners]
    return Controls(say("grodby.entry.prompt.throw"), choices, hint=narration.throw_reason(say, state))


def reveal(context: OfferContext) -> Controls:
    say, (player, army) = context.say, decisions.face_down(context.state)[0]
    count = army.cards.count(UNKNOWN)
    strengths, counted = context.config.strengths[::-1], context.selection.counted
    counts = counted[1] if counted and counted[0] == context.state else ()
    back = None
    if comb(count + len(strengths) - 1, count) <= _NAMED_AT_ONCE:
        asked, hands = "reveal", combinations_with_replacement(strengths, count)
        choices = [_naming(army, cards, " + ".join(cards)) for cards in hands]
    else:
        asked = "count_more" if counts else "count"
        choices = [_counting(context, army, (*counts, more)) for more in range(count - sum(counts) + 1)]
        if counts:
            back = Choice(say("table.cancel"), select=context.selection._replace(counted=None), look="chip")
            choices.append(back)
    hint = say("grodby.entry.unseen", count=count)
    if known := army.known_cards:
        hint += " " + say("grodby.entry.known", cards=known)
    card = strengths[len(counts)]
    prompt = say(f"grodby.entry.prompt.{asked}", seat=player.seat, army=army.letter, card=card)
    return Controls(prompt, choices, selected=army.at, hint=hint, back=back)


def _counting(context: OfferContext, army: Army, counts: tuple[int, ...]) -> Choice:
    """Cards that are left when all but the weakest are counted must be of that strength."""
    strengths, label = context.config.strengths[::-1], str(counts[-1])
    left = army.cards.count(UNKNOWN) - sum(counts)
    if left and len(counts) < len(strengths) - 1:
        return Choice(label, select=context.selection._replace(counted=(context.state, counts)), look="key")
    named = tuple(card for card, count in zip(strengths, counts, strict=False) for _ in range(count))
    return _naming(army, named + strengths[-1:] * left, label)


def _naming(army: Army, cards: Cards, label: str) -> Choice:
    reveals = [Action("reveal", (army.letter, card)) for card in cards]
    return Choice(label, steps=reveals, look="key")


def _purchases(context: OfferContext, points: Points, *first: Action) -> list[Choice]:
    return [
        Choice(
            " + ".join(str(mix.cards(kind)) for kind in CARDS),
            steps=[*first, *mix.purchases(), END],
            look="key",
            picture=icons.event_card(context.say, UNKNOWN),
            detail=icons.combat_card(context.say, UNKNOWN),
        )
        for mix in trading.best_mixes(context.config, context.state, context.state.player, points)
    ]


def _points_hint(context: OfferContext, points: Points, mixes: list[Choice]) -> str:
    return context.say(f"grodby.entry.{'mixes' if mixes else 'no_mixes'}", have=trading.describe(points))


# The other decisions are entered as they are played on the screen.
ENTRIES = {"attack": attack, "trade": trade, "defend": defend, "throw": throw, "reveal": reveal}
