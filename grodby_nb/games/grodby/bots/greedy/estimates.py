"""Distances over the board, and guesses about unseen cards from their number and the printed mix alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from heapq import heappop, heappush
from weakref import WeakKeyDictionary

import networkx as nx

from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.board import Board
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.state import ATTACK, Army, Cards, Player, cards_of, defence_factor

# The unseen cards past these count at their mean, which bounds the work.
_MOST_UNSEEN = 20


class Distances(dict[str, Mapping[str, int]]):
    """`distances[one][other]` in steps. A row is filled in when first read, as a board may be large."""

    def __init__(self, graph: "nx.Graph[str]") -> None:
        self._graph = graph

    def __missing__(self, field: str) -> Mapping[str, int]:
        row = self[field] = nx.single_source_shortest_path_length(self._graph, field)
        return row


_DISTANCES: WeakKeyDictionary[Board, Distances] = WeakKeyDictionary()


def distances(board: Board) -> Distances:
    if (known := _DISTANCES.get(board)) is None:
        known = _DISTANCES[board] = Distances(board.graph)
    return known


def costs_to(board: Board, goals: Iterable[str], tolls: Mapping[str, float]) -> dict[str, float]:
    """The least sum of tolls from each field to a goal, both ends included. No toll means no way through.

    networkx takes several times as long with a weight function, and this runs for most decisions.
    """
    queue = sorted((tolls[goal], goal) for goal in goals if goal in tolls)
    costs = {goal: cost for cost, goal in queue}
    neighbours = board.neighbours
    while queue:
        cost, field = heappop(queue)
        for near in neighbours[field]:
            # The toll is on the field and not on the border, so the first way found to it is the cheapest.
            if near not in costs and near in tolls:
                costs[near] = total = cost + tolls[near]
                heappush(queue, (total, near))
    return costs


def attack_cards(config: Config, player: Player) -> int:
    return player.hand.count(ATTACK) + round(config.event_share[ATTACK] * player.hand.count(UNKNOWN))


class CombatOdds:
    """What unseen combat cards may add up to. A few large cards make that far from a bell curve."""

    def __init__(self, strengths: Cards, mix: tuple[int, ...]) -> None:
        self._shares = [(int(card), count / sum(mix)) for card, count in zip(strengths, mix, strict=True)]
        self.mean = sum(value * share for value, share in self._shares)
        self._sums = cache(self._work_out_sums)
        self.attacker_wins = lru_cache(10_000)(self._attacker_wins)

    def strength(self, cards: Cards) -> float:
        return sum([self.mean if card == UNKNOWN else int(card) for card in cards])

    def _attacker_wins(self, lead: float, attacking: int, defending: int, factor: int) -> float:
        """`lead` counts the unseen `attacking` and `defending` cards at their mean."""
        attacking, defending = min(attacking, _MOST_UNSEEN), min(defending, _MOST_UNSEEN)
        lead = round(lead - self.mean * (attacking - factor * defending), 6)
        return sum(
            odds * other_odds * (0.5 if lead + own == factor * other else lead + own > factor * other)
            for own, odds in self._sums(attacking).items()
            for other, other_odds in self._sums(defending).items()
        )

    def _work_out_sums(self, cards: int) -> Mapping[int, float]:
        if not cards:
            return {0: 1}
        sums = defaultdict[int, float](float)
        for before, odds in self._sums(cards - 1).items():
            for value, share in self._shares:
                sums[before + value] += odds * share
        return sums


_combat_odds = lru_cache(16)(CombatOdds)


def combat_odds(config: Config) -> CombatOdds:
    return _combat_odds(config.strengths, config.mix["combat"])


def strength(config: Config, army: Army) -> float:
    return combat_odds(config).strength(army.cards)


def attacker_wins(config: Config, army: Army, defender: Player, field: str) -> float:
    """The chance that `army` would win a fight for `field`."""
    odds, theirs = combat_odds(config), cards_of(defender.armies_at(field))
    factor = defence_factor(defender.lasting_card)
    lead = odds.strength(army.cards) - factor * odds.strength(theirs)
    return odds.attacker_wins(lead, army.cards.count(UNKNOWN), theirs.count(UNKNOWN), factor)
