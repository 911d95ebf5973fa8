"""Cards that are out of view: the two piles (T7), and what a seat cannot see of the others (S10)."""

from collections.abc import Callable
from random import Random

from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import UNKNOWN, Action
from grodby_nb.games.grodby.rules import decisions, memory
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.memory import RESERVE
from grodby_nb.games.grodby.rules.state import (
    ATTACK,
    THROWS,
    Army,
    Cards,
    Passage,
    Pile,
    Player,
    State,
    without,
)

HAND = "hand"
_VERBS_ENDING_IN_A_CARD = ("raise", "assign", "withdraw")
_MOST_DEALS = 50
# The first entry in the log of a pile that ran out.
_FRESH: Passage = (None, UNKNOWN, 0)


def draw(config: Config, pile: Pile, kind: str, seat: str, card: str | None, luck: Luck) -> tuple[str, Pile]:
    """The top card, or the `card` that is stated, whatever the pile holds."""
    if card is None:
        left, drawn, log = pile
        if not any(left):
            left, log = config.mix[kind], (_FRESH,)
        counts = [*left]
        card = config.cards[kind][_take_at(counts, luck.pick(kind, drawn, sum(left)))]
        left = tuple(counts)
    else:
        left, drawn, log = pile if card == UNKNOWN else _less(config, kind, pile, card)
    return card, Pile(left, drawn + 1, log and (*log, (seat, card, -1)))


def _take_at(counts: list[int], position: int) -> int:
    """Takes out the card at `position` of a sorted pile, and says which of `counts` it was among."""
    index = 0
    while (position := position - counts[index]) >= 0:
        index += 1
    counts[index] -= 1
    return index


def take(config: Config, state: State, cards: Cards, card: str) -> tuple[Cards, State]:
    """Takes `card` out of `cards`. If it is not among them, an unseen one turns out to be it."""
    if card in cards:
        return without(cards, card), state
    return without(cards, UNKNOWN), identify(config, state, card)


def identify(config: Config, state: State, card: str) -> State:
    """Books an unseen card as `card`."""
    kind = "combat" if card in config.strengths else "event"
    return _with_pile(state, kind, _less(config, kind, state.pile(kind), card))


def put_back(config: Config, state: State, cards: Cards) -> State:
    event, combat = (_more(names, state.pile(kind), cards) for kind, names in config.cards.items())
    return state._replace(event_pile=event, combat_pile=combat)


def discard(config: Config, state: State, seat: str, place: str, cards: Cards) -> State:
    """The `cards` in one of a seat's places go back to their pile. The caller takes them from the place."""
    player, kind = state.seated(seat), "event" if place == HAND else "combat"
    shown, secret = memory.split(cards, memory.certain(player.trail).get(place, ()))
    pile = _more(config.cards[kind], state.pile(kind), cards)
    log = (*pile.log, *((None, card, 1) for card in shown), *((seat, card, 1) for card in secret))
    player = player._replace(trail=memory.moving(player.trail, place, None))
    return _with_pile(state.with_player(player), kind, pile._replace(log=log))


def playable(cards: Cards, names: Cards) -> list[str]:
    """Those of `names` that can be taken from `cards`: any of them, if one card is unseen."""
    return list(names) if UNKNOWN in cards else [name for name in names if name in cards]


def _more(names: Cards, pile: Pile, cards: Cards) -> Pile:
    left = [count + cards.count(name) for name, count in zip(names, pile.left, strict=True)]
    return Pile(tuple(left), pile.drawn, pile.log)


def _less(config: Config, kind: str, pile: Pile, card: str) -> Pile:
    index, counts, log = config.cards[kind].index(card), list(pile.left), pile.log
    if not counts[index]:
        log = () if any(counts) else (_FRESH,)
        counts = [count + fresh for count, fresh in zip(counts, config.mix[kind], strict=True)]
    # A real table can hold a card that our mix has none of.
    counts[index] = max(counts[index] - 1, 0)
    return Pile(tuple(counts), pile.drawn, log)


def _with_pile(state: State, kind: str, pile: Pile) -> State:
    return state._replace(event_pile=pile) if kind == "event" else state._replace(combat_pile=pile)


def mask(config: Config, state: State, viewer: str) -> State:
    """Hidden cards count as still in their pile, so the piles give nothing away."""
    hidden: list[str] = []

    def turn_down(player: Player, place: str, cards: Cards) -> Cards:
        shown: Cards = ()
        if cards and player.trail and place != HAND:
            shown, cards = memory.split(cards, memory.certain(player.trail).get(place, ()))
        hidden.extend(cards)
        return shown + (UNKNOWN,) * len(cards)

    def seen(names: Cards, pile: Pile) -> Pile:
        log = [
            (seat, card if seat is None or seat == viewer else UNKNOWN, way) for seat, card, way in pile.log
        ]
        return _more(names, Pile(pile.left, pile.drawn, tuple(log)), tuple(hidden))

    return _with_other_cards(state, turn_down, viewer)._replace(
        event_pile=seen(config.cards["event"], state.event_pile),
        combat_pile=seen(config.strengths, state.combat_pile),
        first_throw=state.first_throw and (state.first_throw if state.player.seat == viewer else UNKNOWN),
    )


def mask_action(before: State, action: Action, viewer: str, latest: bool) -> Action:
    if decisions.decider(before) == viewer:
        return action
    if action.verb == "buy":
        return Action("buy", action.args, UNKNOWN)
    sealed_throw = action.verb == "throw" and latest and before.first_throw is None
    if sealed_throw or action.verb in _VERBS_ENDING_IN_A_CARD:
        return Action(action.verb, (*action.args[:-1], UNKNOWN))
    return action


def _with_other_cards(
    state: State, change: Callable[[Player, str, Cards], Cards], spared: str | None = None
) -> State:
    """With each heap of cards changed, except those of the seat `spared`."""

    def changed(player: Player) -> Player:
        armies = [Army(letter, at, change(player, letter, cards)) for letter, at, cards in player.armies]
        hand, reserve = change(player, HAND, player.hand), change(player, RESERVE, player.reserve)
        return player._replace(armies=tuple(armies), hand=hand, reserve=reserve)

    players = [player if player.seat == spared else changed(player) for player in state.players]
    stakes = [
        s if s.seat == spared else s._replace(cards=change(state.seated(s.seat), s.army, s.cards))
        for s in state.stakes
    ]
    return state._replace(players=tuple(players), stakes=tuple(stakes))


def sample(config: Config, masked: State, rng: Random) -> State:
    """Puts the cards that were shown where they can be, and deals the rest as the piles' logs allow."""
    for _ in range(_MOST_DEALS):
        state, fits = _deal(config, masked, rng)
        if fits:
            break
    return state._replace(first_throw=rng.choice(THROWS)) if masked.first_throw == UNKNOWN else state


def _deal(config: Config, masked: State, rng: Random) -> tuple[State, bool]:
    """Also tells whether the piles could hold what the deal leaves in them."""
    # The unseen cards of a fight are for their owner to name.
    waiting = decisions.fighters(masked) if decisions.question(masked) == "reveal" else ()
    held: dict[tuple[str, str], list[str]] = {}
    state, fits = masked, True
    for player in masked.players:
        heaps = memory.heaps(masked, player)
        recalled = memory.recall(player.trail, heaps, rng)
        unseen_attacks = min(player.known_attacks - player.hand.count(ATTACK), player.hand.count(UNKNOWN))
        recalled[HAND] = (ATTACK,) * unseen_attacks
        for place, heap in {**heaps, HAND: player.hand}.items():
            if (player.seat, place) not in waiting:
                cards = held[player.seat, place] = list(heap)
                for card in recalled.get(place, ()):
                    cards[cards.index(UNKNOWN)] = card
                    fits &= place == HAND or state.combat_pile.left[config.strengths.index(card)] > 0
                    state = identify(config, state, card)
    for kind in config.cards:
        of_kind = [cards for (_, place), cards in held.items() if (place == HAND) == (kind == "event")]
        count, pile = sum([cards.count(UNKNOWN) for cards in of_kind]), state.pile(kind)
        dealt, left, is_possible = _deal_from(config.cards[kind], config.mix[kind], pile, count, rng)
        for cards in of_kind:
            cards[:] = [dealt.pop() if card == UNKNOWN else card for card in cards]
        state, fits = _with_pile(state, kind, pile._replace(left=left)), fits and is_possible
    return _with_other_cards(state, lambda p, place, cards: tuple(held.get((p.seat, place), cards))), fits


def _deal_from(
    names: Cards, mix: tuple[int, ...], pile: Pile, count: int, rng: Random
) -> tuple[list[str], tuple[int, ...], bool]:
    """Deals first the cards that cannot be in the pile, and last those that must be."""
    returned: list[str] = []
    most = list(mix if pile.log[:1] == (_FRESH,) else pile.left)
    for _, card, way in pile.log:
        if card != UNKNOWN:
            most[names.index(card)] += way if pile.log[0] == _FRESH else 0
            if way > 0:
                returned.append(card)
            elif card in returned:
                returned.remove(card)
        elif way > 0:
            most = [each + 1 for each in most]
        elif returned:
            returned.pop(rng.randrange(len(returned)))
    out = [max(left - each, 0) for left, each in zip(pile.left, most, strict=True)]
    kept = [min(returned.count(name), pile.left[i] - out[i]) for i, name in enumerate(names)]
    tiers = [out, [left - out[i] - kept[i] for i, left in enumerate(pile.left)], kept]
    dealt: list[str] = []
    while len(dealt) < count:
        if counts := next(filter(any, tiers), None):
            dealt.append(names[_take_at(counts, rng.randrange(sum(counts)))])
        else:
            tiers.append(list(mix))
    rng.shuffle(dealt)
    return dealt, tuple(map(sum, zip(*tiers, strict=True))), not any(out) and sum(kept) == len(returned)
