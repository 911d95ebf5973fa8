"""Where the combat cards that fights have shown can be by now (A7, S10).

A player's `trail` is public. A place in it is RESERVE or an army's letter, which the army's stake keeps.
"""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from grodby_nb.core.action import UNKNOWN
from grodby_nb.games.grodby.rules.decisions import fighters
from grodby_nb.games.grodby.rules.state import Cards, Moved, Player, Shown, State, Trail, without

RESERVE = "reserve"
# Of the steps before these, a trail may keep only what is certain.
_STEPS_KEPT = 100
_MOST_TRIES = 5000

# The place of each card that has been shown, and the card, sorted.
_Layout = tuple[tuple[str, str], ...]


def heaps(state: State, player: Player) -> dict[str, Cards]:
    """The player's combat cards by place."""
    stakes = {stake.army: stake.cards for stake in state.stakes if stake.seat == player.seat}
    return {RESERVE: player.reserve, **{army.letter: army.cards for army in player.armies}, **stakes}


def with_fight_shown(state: State) -> State:
    for seat, letter in fighters(state):
        player = state.seated(seat)
        shown = Shown(letter, heaps(state, player)[letter])
        state = state.with_player(player._replace(trail=(*player.trail, shown)))
    return state


def moving(trail: Trail, source: str, target: str | None, among: int = 1) -> Trail:
    """Until a card has been shown, there is nothing to follow."""
    if len(trail) > 2 * _STEPS_KEPT:
        sure = certain(trail[:-_STEPS_KEPT])
        trail = (*(Shown(place, cards) for place, cards in sure.items() if cards), *trail[-_STEPS_KEPT:])
    return trail and (*trail, Moved(source, target, among))


@lru_cache(1000)
def certain(trail: Trail) -> Mapping[str, Cards]:
    """The shown cards that must be in each place, whichever cards were moved."""
    sure: dict[str, Cards] = {}
    for step in trail:
        here = sure.pop(step.place, ())
        if isinstance(step, Shown):
            sure[step.place] = (*_named(step.cards), *split(here, step.cards)[1])
            continue
        if step.among > 1:
            sure[step.place] = split(here, tuple(set(here)))[1]
            here = here[:1] if here and here.count(here[0]) == step.among else ()
        if step.target:
            sure[step.target] = sure.get(step.target, ()) + here
    return sure


def split(cards: Cards, wanted: Cards) -> tuple[Cards, Cards]:
    """Those of `wanted` that are among `cards`, in their own order, and the rest of `cards`."""
    found = []
    for card in wanted:
        if card in cards:
            found.append(card)
            cards = without(cards, card)
    return tuple(found), cards


def recall(trail: Trail, held: Mapping[str, Cards], rng: Random) -> dict[str, Cards]:
    """One way that shown cards can lie among the unseen ones of `held`, by place."""
    if not trail or not any(UNKNOWN in cards for cards in held.values()):
        return {}
    layout = _search((*trail, *(Shown(place, cards) for place, cards in held.items())), rng)
    return {place: split(_at(layout, place), cards)[1] for place, cards in held.items()}


def _search(trail: Trail, rng: Random) -> _Layout:
    """Follows the cards at random, and goes back on a guess that a later showing rules out."""
    waiting: list[tuple[int, _Layout]] = [(0, ())]
    tried: set[tuple[int, _Layout]] = set()
    while waiting and len(tried) < _MOST_TRIES:
        done, layout = node = waiting.pop()
        if done == len(trail):
            return layout
        if node not in tried:
            tried.add(node)
            waiting += [(done + 1, after) for after in _after(layout, trail[done], rng)]
    return ()


def _after(layout: _Layout, step: Shown | Moved, rng: Random) -> list[_Layout]:
    here = _at(layout, step.place)
    if isinstance(step, Shown):
        new = split(_named(step.cards), here)[1]
        fits = len(here) + len(new) <= len(step.cards)
        return [tuple(sorted([*layout, *((step.place, card) for card in new)]))] if fits else []
    if step.among == 1 or not here:
        return [_with_moved(layout, step, here)]
    choices: list[Cards] = [*((card,) for card in here), *[()] * (step.among - len(here))]
    rng.shuffle(choices)
    return [_with_moved(layout, step, cards) for cards in dict.fromkeys(choices)][::-1]


def _with_moved(layout: _Layout, step: Moved, cards: Cards) -> _Layout:
    for card in cards:
        layout = without(layout, (step.place, card)) + (((step.target, card),) if step.target else ())
    return tuple(sorted(layout))


def _at(layout: _Layout, place: str) -> Cards:
    return tuple([card for at, card in layout if at == place])


def _named(cards: Cards) -> Cards:
    return tuple([card for card in cards if card != UNKNOWN])


def corrected(before: State, state: State) -> State:
    """A correction leaves what was seen of the heaps and piles that it does not change."""
    for player in state.players:
        old = before.seated(player.seat)
        trail, now = old.trail, heaps(state, player)
        for place, cards in heaps(before, old).items():
            if sorted(cards) != sorted(now.get(place, ())):
                trail = moving(trail, place, None)
        known = old.known_attacks if sorted(old.hand) == sorted(player.hand) else 0
        state = state.with_player(player._replace(trail=trail + player.trail, known_attacks=known))
    piles = zip((before.event_pile, before.combat_pile), (state.event_pile, state.combat_pile), strict=True)
    event, combat = (old if old.left == new.left and old.drawn == new.drawn else new for old, new in piles)
    return state._replace(event_pile=event, combat_pile=combat)
