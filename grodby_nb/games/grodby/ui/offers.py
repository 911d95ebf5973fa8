"""The choices offered for each decision. All come from the engine's list."""

from collections.abc import Iterator
from functools import partial
from itertools import compress
from random import Random
from typing import Literal

from grodby_nb.contract.presenter import AutoPlay, Choice, Controls
from grodby_nb.core.action import UNKNOWN, Action
from grodby_nb.core.text import Message
from grodby_nb.draw.markup import icon
from grodby_nb.games.grodby.bots import greedy
from grodby_nb.games.grodby.rules import decisions, placing, supply, trading
from grodby_nb.games.grodby.rules.state import ATTACK, CARDS, END, LETTERS, State
from grodby_nb.games.grodby.ui import icons, narration
from grodby_nb.games.grodby.ui.march import base_risk
from grodby_nb.games.grodby.ui.offer_context import OfferContext, Selection, warning

_Targets = dict[str, Literal["go", "attack", "warn"]]
_MOST_MIXES, _HANDFUL = 5, 5


def setup(context: OfferContext) -> Controls:
    config, state, say = context.config, context.state, context.say
    player = state.player

    def place_for_me(now: State) -> Action | None:
        return greedy.advise(config, now, Random(now.player.markers)) if now.phase == "setup" else None

    targets: _Targets = {a.args[0]: "warn" if warning(context, a) else "go" for a in context.legal}
    payable = trading.offers(config, state, player, config.income(player.fields))
    kinds = {offer.args[0] for offer in payable}
    if kinds == {"combat", "event"}:
        hint = say("grodby.hint.cards_secured")
    elif "combat" in kinds:
        hint = say("grodby.hint.army_secured", prices=context.prices("event"))
    else:
        key = "army_needs" if placing.can_reach_first_army(config, state, player) else "army_out_of_reach"
        hint = say(f"grodby.hint.{key}", prices=context.prices("combat"))
    label = say("grodby.button.place_for_me")
    choice = Choice(label, auto_play=place_for_me, picture=icon(f"marker-{player.seat}"))
    return Controls(context.prompt("setup", count=player.markers), [choice], targets, hint=hint)


def attack(context: OfferContext) -> Controls:
    say, player, letter = context.say, context.state.player, context.army_for("attack")
    lasting = [context.choice(a, picture=icons.event_card(say, a.args[0])) for a in context.listed("event")]
    trade_phase = _after_attacking(context)
    purchases = _purchases_ahead(trade_phase) if context.offers_shortcuts and context.may_buy_ahead else []
    choices = [*context.army_chips("attack", letter), *lasting, *purchases]
    choices.append(Choice(say("grodby.button.to_trade"), END, look="chip" if purchases else "next"))
    if context.offers_shortcuts and not player.reserve and not trade_phase.listed("buy"):
        choices.append(
            Choice(say("grodby.button.end_turn"), auto_play=_in_this_turn(context, lambda now: END))
        )
    if letter is None or (army := player.army(letter)) is None:
        prompt = context.prompt(
            ("lasting" if lasting else "nothing_to_attack") + ("_buy" if purchases else "")
        )
        uses = " ".join(_use(context, action.args[0]) for action in context.listed("event"))
        # Others see how many cards a hand has. A skip that depended on which they are would tell them.
        automatic = None if player.hand else END
        hint = (uses or context.why_no_attack()) + (_full_hand(trade_phase) if purchases else "")
        return Controls(prompt, choices, hint=hint, automatic=automatic)
    fields = [action.args[1] for action in context.listed("attack", letter)]
    targets: _Targets = {field: "go" if field in player.fields else "attack" for field in fields}
    hint = say("grodby.hint.attack", count=(cards := player.hand.count(ATTACK) or 1))
    if any(context.state.owner(field) for field in context.config.bases.intersection(fields) - player.fields):
        hint = " ".join([hint, *base_risk(context.config, say, letter)])
    elif context.offers_shortcuts and cards > 1:
        hint += " " + say("grodby.hint.march")
    prompt = context.prompt("attack", army=letter)
    return Controls(prompt, choices, targets, army.at, hint, letter, draggable=context.draggable("attack"))


def _use(context: OfferContext, card: str) -> str:
    cancels = (
        card == "half_price" and trading.price_card(context.state, context.state.player) == "double_price"
    )
    return context.say("grodby.hint.cancels" if cancels else "grodby.hint.card", card=card)


def _after_attacking(context: OfferContext) -> OfferContext:
    state = trading.begin(context.config, context.state)
    return context._replace(state=state, legal=trading.legal(context.config, state))


def _purchases_ahead(trade_phase: OfferContext) -> list[Choice]:
    """With no attack to make, a purchase goes on to trade by itself."""
    return [
        choice._replace(action=None, steps=[END, choice.action] if choice.action else [END, *choice.steps])
        for choice in trade(trade_phase).choices
        if choice.look not in ("dim", "next")
    ]


def _in_this_turn(context: OfferContext, work: AutoPlay) -> AutoPlay:
    turn = context.state.round, context.state.turn
    return lambda now: work(now) if (now.round, now.turn) == turn else None


def defend(context: OfferContext) -> Controls:
    say, sides = context.say, decisions.sides(context.state)
    # A lesson must not light its answer.
    warned = [action for action in context.legal if context.offers_shortcuts and warning(context, action)]
    main = "retreat" if Action("fight") in warned else "fight"
    choices = [
        context.choice(a, look="main" if a.verb == main and a not in warned else "plain")
        for a in context.legal
    ]
    targets: _Targets = {a.args[0]: "warn" if a in warned else "go" for a in context.listed("retreat")}
    if UNKNOWN in sides.army.cards:
        config, count = context.config, len(sides.army.cards)
        cards = [*compress(config.strengths, config.mix["combat"])]
        hint = say("grodby.hint.defend", strength=sides.defence, count=count, cards=cards)
    else:
        hint = say("grodby.hint.defend_seen", strength=sides.defence, attack=sides.army.strength)
    if others := supply.armies_behind(context.config, sides.defender, [sides.field]):
        hint += " " + say("grodby.hint.would_be_cut_off", field=sides.field, armies=others)
    prompt = context.prompt("defend" if targets else "cornered", field=sides.field)
    draggable = {sides.field: context.selection} if targets else {}
    return Controls(prompt, choices, targets, sides.field, hint, draggable=draggable)


def reveal(context: OfferContext) -> Controls:
    return Controls(context.prompt("reveal"), [context.card_choice(action) for action in context.legal])


def throw(context: OfferContext) -> Controls:
    say = context.say
    choices = [
        Choice(say(f"grodby.throw.{a.args[0]}"), a, look="tile", picture=icons.throw(say, a.args[0]))
        for a in context.legal
    ]
    return Controls(context.prompt("throw"), choices, hint=narration.throw_reason(say, context.state))


def share(context: OfferContext) -> Controls:
    able, letter = context.able("assign"), context.army_for("assign")
    assert letter is not None
    count, assign = len(context.state.stakes[0].cards), context.repeat("assign", letter)
    label = context.say("grodby.button.assign_all", army=letter, count=count)
    choices = [*context.army_chips("assign", letter), Choice(label, auto_play=assign, look="main")]
    if len(able) > 1 and count > 1:
        choices += map(context.card_choice, context.listed("assign", letter))
    # Everyone sees that there is only one army, so this skip tells nothing.
    automatic = assign if context.offers_shortcuts and len(able) == 1 else None
    return Controls(context.prompt("share"), choices, automatic=automatic)


def trade(context: OfferContext) -> Controls:
    say, state = context.say, context.state
    can_buy = bool(context.listed("buy"))
    of_use = [kind for kind in CARDS if not context.is_wasted(state, Action("buy", (kind,)))]
    choices = [choice for kind in CARDS for choice in _purchases(context, kind, kind in of_use)]
    batches = [choice for kind in of_use for choice in _several(context, kind)]
    batches += _mixes(context) if context.offers_shortcuts else ()
    choices += (batch._replace(skips=context.is_wasted) for batch in batches)
    choices.append(Choice(say("grodby.button.to_move"), END, look="next"))
    if not can_buy:
        hint = "leftover" if any(state.points) else "all_spent"
    elif not state.player.armies and not state.player.reserve and context.listed("buy", "combat"):
        hint = "buy_army_first"
    else:
        hint = "trade"
    prompt = context.prompt("trade" if can_buy else "trade_done")
    hint = say(f"grodby.hint.{hint}", have=trading.describe(state.points)) + _full_hand(context)
    # Everyone knows the points and the prices, so this skip tells nothing.
    is_done = context.offers_shortcuts and not can_buy
    return Controls(prompt, choices, hint=hint, automatic=END if is_done else None)


def _full_hand(context: OfferContext) -> str:
    config, state = context.config, context.state
    room = max(config.hand_limit - len(state.player.hand), 0)
    if trading.most_cards(state.points, trading.ways_to_pay(config, state, state.player, "event")) <= room:
        return ""
    if trading.is_full_of_attacks(config, state.player):
        return " " + context.say("grodby.hint.only_attacks")
    return " " + context.say("grodby.hint.hand_limit", most=config.hand_limit)


def _mixes(context: OfferContext) -> Iterator[Choice]:
    """The best ways to spend all points. A player with no army gets one by the same press."""
    say, state, player = context.say, context.state, context.state.player
    mixes = trading.best_mixes(context.config, state, player, state.points)
    enough = trading.draws_to_fill_hand(context.config, player)
    while len(mixes) > 1 and mixes[1].cards("event") >= enough:
        del mixes[0]
    if len(mixes) > _MOST_MIXES:
        # In growing steps, since a few combat cards are wanted more often than many.
        indices = {round((len(mixes) - 1) * (n / (_MOST_MIXES - 1)) ** 2) for n in range(_MOST_MIXES)}
        mixes = [mixes[index] for index in sorted(indices)]
    kinds = CARDS if enough else ("combat",)
    bases = context.config.bases_of(player)

    def spend_and_raise(now: State) -> Action | None:
        return _spend_rest(context, now) or _raising(context, LETTERS[0], *bases)(now)

    for mix in mixes:
        steps = [action._replace(outcome=None) for action in mix.purchases()]
        cards = [Message(f"grodby.mix.{kind}", count=mix.cards(kind)) for kind in kinds if mix.cards(kind)]
        if mix.cards("combat") and not player.armies and len(bases) == 1:
            label = say("grodby.mix.buy_and_raise", cards=cards, army=LETTERS[0])
            yield Choice(
                label, auto_play=spend_and_raise, look="chip" if len(mixes) > 2 else "main", steps=steps
            )
        elif len(cards) > 1:
            label = say("grodby.mix.buy_both", events=mix.cards("event"), combats=mix.cards("combat"))
            yield Choice(label, look="chip", steps=steps)


def _purchases(context: OfferContext, kind: str, is_of_use: bool) -> list[Choice]:
    say, state = context.say, context.state
    ways = trading.ways_to_pay(context.config, state, state.player, kind)
    buttons: dict[Action, tuple[tuple[int, ...], ...] | int] = {Action("buy", (kind,)): ways}
    if not isinstance(ways, int):
        buttons = {trading.purchase(kind, way, ways): (way,) for way in ways}
    label, back = say(f"grodby.button.buy_{kind}"), icon(f"{kind}-hidden", classes="gb-card")
    button = partial(Choice, label, picture=back)
    look: Literal["main", "plain"] = "main" if is_of_use else "plain"
    return [
        button(action, look=look if action in context.legal else "dim", detail=icons.price(say, price))
        for action, price in buttons.items()
    ]


def _several(context: OfferContext, kind: str) -> Iterator[Choice]:
    """As many as the points buy, and a handful where that is many. Each is paid so as to leave the most."""
    config, state, points, steps = context.config, context.state, context.state.points, []
    kinds = sorted(CARDS, key=lambda each: each != kind)
    prices = [trading.ways_to_pay(config, state, state.player, each) for each in kinds]
    while True:
        payable = trading.offers(config, state, state.player, points).items()
        if not (left := {a: trading.pay(points, price) for a, price in payable if a.args[0] == kind}):
            break
        steps.append(max(left, key=lambda a: [trading.most_cards(left[a], ways) for ways in prices]))
        points = left[steps[-1]]
    most = len(steps)
    for count in [_HANDFUL, most] if most >= 2 * _HANDFUL else [most] if most > 1 else []:
        label = context.say("grodby.mix.buy", cards=[Message(f"grodby.mix.{kind}", count=count)])
        yield Choice(label, steps=steps[:count], look="chip")
    may_mix = context.offers_shortcuts and state.player.armies and context.listed("buy", "combat")
    if kind == "event" and may_mix and most > trading.draws_to_fill_hand(config, state.player):
        label = context.say("grodby.mix.fill_hand")
        yield Choice(label, steps=steps, auto_play=partial(_spend_rest, context), look="chip")


def _spend_rest(context: OfferContext, now: State) -> Action | None:
    """Ends the trade. A hand that fills up early leaves points, which first go to combat cards."""
    return (context.repeat("buy", "combat")(now) or END) if now.phase == "trade" else None


def move(context: OfferContext) -> Controls:
    if context.selection.regrouping and context.listed("disband"):
        return _regrouping(context)
    say, player, letter = context.say, context.state.player, context.army_for("move")
    army = player.army(letter) if letter else None
    placements = [*_assign_to_each(context), *_raise_armies(context)]
    # Two rows of armies would be mistaken for each other, and the board picks an army too.
    choices = list(placements) or context.army_chips("move", letter)
    if context.listed("disband"):
        choices.append(Choice(say("grodby.button.regroup"), select=Selection(letter, True), look="chip"))
    routine = None
    if context.offers_shortcuts and (placements or army):
        routine = _in_this_turn(context, lambda now: greedy.advise(context.config, now, Random(0)))
        key = "place_and_move_for_me" if placements or context.listed("disband") else "move_for_me"
        choices.append(Choice(say(f"grodby.button.{key}"), auto_play=routine))
    choices.append(_end_turn(context))
    targets: _Targets = {action.args[1]: "go" for action in context.listed("move", letter or "")}
    if placements:
        prompt, hint = context.prompt("reserve" if player.armies else "first_army"), "reserve"
    elif army:
        prompt, hint = context.prompt("move", army=letter), "move"
    else:
        prompt, hint = context.prompt("move_done"), "end_turn" if player.armies else "army_next_turn"
    # Everyone sees where the armies stand and which have moved, so this skip tells nothing.
    is_done = context.offers_shortcuts and context.state.moved and not army
    return Controls(
        prompt,
        choices,
        targets,
        army.at if army else None,
        say(f"grodby.hint.{hint}"),
        letter,
        automatic=END if is_done else None,
        routine=routine,
        draggable=context.draggable("move"),
    )


def _end_turn(context: OfferContext) -> Choice:
    """Cards are no use in the reserve, so they join the chosen army."""
    if not (context.offers_shortcuts and (letter := context.army_for("assign"))):
        return Choice(context.say("grodby.button.end_turn"), END, look="next")
    assign = context.repeat("assign", letter)
    label = context.say("grodby.button.assign_and_end", army=letter, count=len(context.state.player.reserve))
    return Choice(label, auto_play=_in_this_turn(context, lambda now: assign(now) or END), look="next")


def _assign_to_each(context: OfferContext) -> Iterator[Choice]:
    able, count = context.able("assign"), len(context.state.player.reserve)
    key = "assign_all" if len(able) < 3 else "all_in"
    for letter in able:
        yield Choice(
            context.say(f"grodby.button.{key}", army=letter, count=count),
            auto_play=context.repeat("assign", letter),
            look="main" if len(able) < 3 else "chip",
            picture=icon(f"army-{context.state.player.seat}-{letter}"),
        )


def _raising(context: OfferContext, letter: str, base: str) -> AutoPlay:
    moving = context._replace(state=context.state._replace(phase="move"))
    begin, fill = moving.repeat("raise", letter, base), moving.repeat("assign", letter)
    return lambda now: begin(now) or fill(now)


def _raise_armies(context: OfferContext) -> Iterator[Choice]:
    """For each base, the next free letter with the whole reserve in it."""
    player = context.state.player
    for letter in context.able("raise")[:1]:
        for base in dict.fromkeys(action.args[1] for action in context.listed("raise", letter)):
            yield Choice(
                context.say("grodby.button.raise", army=letter, field=base, count=len(player.reserve)),
                auto_play=_raising(context, letter, base),
                look="plain" if player.armies else "main",
                picture=icon(f"army-{player.seat}-{letter}"),
            )


def _regrouping(context: OfferContext) -> Controls:
    say, player, letter = context.say, context.state.player, context.army_for("disband")
    assert letter is not None
    choices = context.army_chips("disband", letter)
    new = [action for free in context.able("raise")[:1] for action in context.listed("raise", free)]
    for action in [*context.listed("assign", letter), *context.listed("withdraw", letter), *new]:
        if UNKNOWN not in player.reserve or action.args[-1] == UNKNOWN or action.verb == "withdraw":
            choices.append(context.card_choice(action))
    choices += map(context.choice, context.listed("disband", letter))
    choices.append(Choice(say("grodby.button.regroup_done"), select=Selection(letter), look="next"))
    army, prompt = player.army(letter), context.prompt("regroup", army=letter)
    return Controls(prompt, choices, {}, army.at if army else None, say("grodby.hint.regroup"), letter)


# Each function bears the name of the question that it answers.
BY_QUESTION = {offer.__name__: offer for offer in (setup, attack, defend, reveal, throw, share, trade, move)}
