"""A position as one seat guesses it, in a form that is quick to change. A set of fields is an int's bits."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from grodby_nb.contract.rules import quick_replace
from grodby_nb.core.action import UNKNOWN
from grodby_nb.games.grodby.bots.greedy import estimates
from grodby_nb.games.grodby.rules import trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.state import ATTACK, EVENTS, LASTING, Cards, Player, State, defence_factor

# Farther than this is all alike.
FAR = 20
_REMEMBERED = 5000


class Troop(NamedTuple):
    """An army on the field with the bit `at`. Its `power` is counted in cards of the mean strength."""

    at: int
    power: float
    unseen: int = 0
    letter: str = ""


@quick_replace
class Side(NamedTuple):
    """`attacks` and `held`, the lasting cards by name, are expected numbers. `spare` is power in no army."""

    seat: str
    land: int
    troops: tuple[Troop, ...]
    attacks: float
    held: dict[str, float]
    spare: float
    price_step: int | None
    lasting_card: str | None

    def without(self, troop: Troop) -> "Side":
        return self._replace(troops=tuple([other for other in self.troops if other is not troop]))


class Sketch(NamedTuple):
    """One seat, and its enemies who are still in the game."""

    me: Side
    enemies: tuple[Side, ...]


def bits(fields: int) -> Iterator[int]:
    while fields:
        yield (lowest := fields & -fields)
        fields ^= lowest


class Atlas:
    """One game's board and cards, as sketches need them."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.bit = {field: 1 << index for index, field in enumerate(config.board.fields)}
        self.field = {bit: field for field, bit in self.bit.items()}
        self.border = {bit: self.mask(config.board.neighbours[field]) for field, bit in self.bit.items()}
        self.homes = {seat: self.bit[home] for seat, home in config.homes.items()}
        self._needed = {seat: self.bit.get(config.needed_home(seat) or "", 0) for seat in config.seats}
        self.bases = self.mask(config.bases)
        self._steps = estimates.distances(config.board)
        self._odds, self.share = estimates.combat_odds(config), config.event_share
        self.around = lru_cache(4 * _REMEMBERED)(self._around)
        self.reach = lru_cache(_REMEMBERED)(self._reach)
        self.supplied = lru_cache(_REMEMBERED)(self._supplied)

    def mask(self, fields: Iterable[str]) -> int:
        return sum([self.bit[field] for field in fields])

    def steps(self, one: int, other: int) -> int:
        return self._steps[self.field[one]][self.field[other]]

    def _around(self, fields: int) -> int:
        """The fields and their neighbours."""
        for bit in bits(fields):
            fields |= self.border[bit]
        return fields

    def _reach(self, start: int, walls: int) -> list[int]:
        """The fields within 0, 1, 2, … `FAR` steps."""
        rings, ring, reached = [start], start, start
        while len(rings) <= FAR and (ring := self.around(ring) & ~(walls | reached)):
            rings.append(reached := reached | ring)
        return rings + [reached] * (FAR + 1 - len(rings))

    def _supplied(self, land: int) -> int:
        ring = reached = land & self.bases
        while ring := self.around(ring) & land & ~reached:
            reached |= ring
        return reached

    def needed_home(self, side: Side) -> int:
        """Its home, if it has lost that and cannot win without it."""
        return self._needed[side.seat] & ~side.land

    def goal(self, side: Side, enemy: Side) -> int:
        """The base of `enemy` that `side` is after. Its own lost home comes first."""
        own, theirs = self.needed_home(side), self.homes[enemy.seat]
        return enemy.land & own or enemy.land & theirs or next(bits(enemy.land & self.bases))

    def attacks_after(self, held: float, bought: int) -> float:
        """The attack cards to expect in a hand, once so many event cards are bought."""
        return min(held + self.share[ATTACK] * bought, self.config.hand_limit)

    def power(self, cards: Cards) -> float:
        return self._odds.strength(cards) / self._odds.mean

    def sketch(self, state: State, seat: str) -> Sketch:
        me = state.seated(seat)
        enemies = [self._side(state, enemy) for enemy in self.config.enemies(state, me)]
        return Sketch(self._side(state, me), tuple(enemies))

    def _side(self, state: State, player: Player) -> Side:
        troops = [
            Troop(self.bit[at], self.power(cards), cards.count(UNKNOWN), letter)
            for letter, at, cards in player.armies
        ]
        attacks = self._unseen_attacks(state, player)
        each = (player.hand.count(UNKNOWN) - attacks) / (1 - self.share[ATTACK] or 1)
        held = {card: player.hand.count(card) + each * self.share[card] for card in LASTING}
        attacks += player.hand.count(ATTACK)
        land, spare = self.mask(player.fields), self.power(player.reserve)
        return Side(
            player.seat, land, tuple(troops), attacks, held, spare, player.price_step, player.lasting_card
        )

    def _unseen_attacks(self, state: State, player: Player) -> float:
        """Counts cards: the attacks not yet seen, less the pile's fair share of them, are in the hands."""
        if not (unseen := player.hand.count(UNKNOWN)):
            return 0
        share, left = self.share[ATTACK], sum(state.event_pile.left)
        attacks = state.event_pile.left[EVENTS.index(ATTACK)]
        in_hands = sum([other.hand.count(UNKNOWN) for other in state.players])
        counted = (attacks - share * (left - in_hands)) * unseen / in_hands
        # What was bought last turn cannot have been played yet.
        points = trading.points_to_spend(self.config, state, player)
        bought = trading.most_cards(points, trading.ways_to_pay(self.config, state, player, "event"))
        fresh = 0 if player is state.player else min(unseen, bought)
        certain = unseen - (left - attacks) if left >= in_hands else 0
        if unseen >= self.config.hand_limit:
            # A full hand has been setting its lasting cards aside.
            return min(max(counted, share * bought, certain), unseen)
        return max(min(counted, unseen * (1 + share) / 2), share * fresh, certain)

    def after_loss(self, side: Side, field: int) -> Side:
        """Without `field`, the troops on it and those that it cuts off. Half of their cards are saved."""
        land = side.land & ~field
        if not (supplied := self.supplied(land)):
            return side._replace(land=0, troops=())
        lost = [troop for troop in side.troops if not troop.at & (supplied | field)]
        return side._replace(
            land=land & ~sum({troop.at for troop in lost}),
            troops=tuple([troop for troop in side.troops if troop.at & supplied]),
            spare=side.spare + sum([troop.power for troop in lost]) / 2,
        )

    def chance_to_beat(self, troop: Troop, defender: Side, field: int) -> float:
        factor = defence_factor(defender.lasting_card)
        there = [other for other in defender.troops if other.at == field]
        lead = (troop.power - factor * sum([other.power for other in there])) * self._odds.mean
        return self._odds.attacker_wins(lead, troop.unseen, sum([other.unseen for other in there]), factor)


def moved(side: Side, start: int, end: int) -> Side:
    """With all the troops of one field on another."""
    return side._replace(troops=tuple([t._replace(at=end) if t.at == start else t for t in side.troops]))


def entered(side: Side, letter: str, field: int) -> Side:
    """After an attack that went well."""
    troops = [Troop(field, *troop[1:]) if troop.letter == letter else troop for troop in side.troops]
    return side._replace(land=side.land | field, troops=tuple(troops))
