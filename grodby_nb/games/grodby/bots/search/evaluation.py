"""A seat's chance of winning: a small neural network rates it against each enemy in turn."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from math import exp, log1p, tanh
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grodby_nb.core.data_files import DATA
from grodby_nb.games.grodby.bots.search.sketch import FAR, Atlas, Side, Sketch
from grodby_nb.games.grodby.rules import trading
from grodby_nb.games.grodby.rules.state import ATTACK, COLOURS, Points, defence_factor

# One network rates games between equals, and the other games against a weaker enemy.
WEIGHTS_FILES = {role: DATA / "chances" / f"grodby_{role}.json" for role in ("equal", "stronger")}
_FARTHEST_CUT = 12
_UNCUT = 99

Numbers = NDArray[np.float64]


class Network(NamedTuple):
    """One hidden layer, beside a `direct` weight for each feature. It gives the log odds of winning."""

    inner: Numbers
    inner_bias: Numbers
    outer: Numbers
    direct: Numbers
    bias: Numbers

    def hidden(self, rows: Numbers) -> Numbers:
        return np.maximum(rows @ self.inner + self.inner_bias, 0)

    def odds(self, rows: Numbers) -> Numbers:
        return self.hidden(rows) @ self.outer + rows @ self.direct + self.bias


@cache
def network(role: str) -> Network:
    weights = json.loads(WEIGHTS_FILES[role].read_bytes())
    return Network(*[np.array(weights[name]) for name in Network._fields])


class _Front(NamedTuple):
    """How a side's troops stand to its `goal`: the `steps` of each, and the cards that each `needs` to get
    there round stronger armies. `reach[n]` is what they can take with n cards."""

    goal: int
    span: int
    steps: list[int]
    needs: list[int]
    reach: list[int]


class Judge:
    """Rates sketches in which `me` has had its attacks and its trade, and the enemies are to play."""

    def __init__(self, atlas: Atlas, role: str = "equal") -> None:
        self._atlas, self._role = atlas, role
        colours = atlas.config.colours
        self._colours = [atlas.mask(f for f in colours if colours[f] == c) for c in COLOURS]
        self._wealth = cache(self._work_out_wealth)
        self._buys = cache(self._work_out_buys)
        self._marches = lru_cache(1000)(self._work_out_marches)

    def income(self, land: int) -> Points:
        blue, red, green = self._colours
        return (land & blue).bit_count(), (land & red).bit_count(), (land & green).bit_count()

    def chance(self, sketch: Sketch, may_move: bool = False) -> float:
        """With `may_move`, its purchases are only a guess, and it has yet to regroup and move."""
        me, homes = sketch.me, self._atlas.homes
        if not me.land or not any(enemy.land & homes[enemy.seat] for enemy in sketch.enemies):
            return float(bool(me.land) and not self._atlas.needed_home(me))
        odds = network(self._role).odds(np.array(self.features(sketch, may_move)))
        # Rounded, so that a seed repeats on a machine that adds in another order.
        return round(1 / (1 + sum([exp(min(-each, 30)) for each in odds.tolist()])), 10)

    def underrates_truce(self, sketch: Sketch) -> bool:
        """The `stronger` network does, when an enemy is likely to get a throw for a base in its next turn."""
        throws = (
            _throws(self._front(enemy, sketch.me, 1).needs, [1] * len(enemy.troops), enemy.attacks)
            for enemy in sketch.enemies
        )
        return self._role == "stronger" and any(each > 0.5 for each in throws)

    def features(self, sketch: Sketch, may_move: bool) -> list[list[float]]:
        """A row for each enemy: both sides' figures, then the game's."""
        me, enemies, share = sketch.me, sketch.enemies, self._atlas.share
        card, rows = me.lasting_card, []
        free = len(self._atlas.bit) - sum([side.land.bit_count() for side in (me, *enemies)])
        for enemy in enemies:
            # The enemy's lasting card will have ended before it matters.
            mine, theirs = self._front(me, enemy, 1), self._front(enemy, me, defence_factor(card))
            threat = 0 if card == "truce" else enemy.attacks
            rows.append(
                [
                    *self._figures(me, mine, me.attacks, enemy, theirs, threat),
                    *self._figures(enemy, theirs, threat, me, mine, me.attacks),
                    *(may_move, card == "truce", card == "double_defence", card == "double_price"),
                    *(2 * share[ATTACK], 4 * share["half_price"], 4 * share["truce"]),
                    *(min(mine.span, FAR) / 10, log1p(min(free, 60)) / 3, len(enemies) > 1),
                    *self._next_trade(me, 1, min(enemy.held["double_price"], 1)),
                    *self._next_trade(enemy, 0, card == "double_price"),
                    *(4 * share["double_price"], self._atlas.config.fair_start),
                ]
            )
        return rows

    def _front(self, side: Side, enemy: Side, defence: int) -> _Front:
        atlas, guards = self._atlas, dict[int, float]()
        for at, power, _, _ in enemy.troops:
            guards[at] = guards.get(at, 0) + defence * power
        starts = [
            (at, sum([field for field in guards if guards[field] > power + 1e-4]) & ~atlas.bases)
            for at, power, _, _ in side.troops
        ]
        return self._marches(atlas.goal(side, enemy), atlas.goal(enemy, side), *starts)

    def _work_out_marches(self, goal: int, home: int, *starts: tuple[int, int]) -> _Front:
        """Each of the `starts` is a troop's field, and the fields of the armies that it must go round."""
        atlas, steps, needs, reach = self._atlas, list[int](), list[int](), [0] * (FAR + 1)
        for at, walls in starts:
            rings = atlas.reach(at, walls)
            reach = list(map(int.__or__, reach, rings))
            steps.append(atlas.steps(goal, at))
            needs.append(bisect_left(rings, goal, hi=FAR, key=goal.__and__))
        return _Front(goal, atlas.steps(goal, home), steps, needs, reach)

    def _figures(
        self, side: Side, front: _Front, cards: float, enemy: Side, theirs: _Front, threat: float
    ) -> list[float]:
        """`cards` and `threat` are the attacks that the side and its enemy can make in their next turns."""
        atlas, troops, land, held, span = self._atlas, side.troops, side.land, side.held, front.span
        attacks_a_turn, wealth = self._wealth(self.income(land), side.price_step)
        powers = [troop.power for troop in troops]
        total = side.spare + sum(powers)
        first, second = sorted([*front.steps, span, span])[:2]
        need = min(front.needs, default=min(span, FAR))
        invader, hit_at = min([theirs.span, *theirs.steps]), theirs.reach[min(int(threat + 0.5), FAR)]
        survives, cut, cut_widely, ground, hit, guard = [], 0.0, 0.0, 0.0, 0.0, 0.0
        for (at, power, _, _), steps in zip(troops, front.steps, strict=True):
            to_cut = self._cards_to_cut(land, at, theirs.reach, threat)
            risk = _enough(threat, to_cut)
            survives.append(1 - risk)
            cut += risk * power / total
            cut_widely += _enough(threat, to_cut + 2) * power / total
            ground += risk * max(1 - steps / span, 0)
            hit += power / total if at & hit_at & ~atlas.bases else 0
            guard += power if atlas.steps(theirs.goal, at) < invader else 0
        sure = [1.0] * len(troops)
        return [
            *wealth,
            *(log1p(side.attacks), min(side.attacks, 30) / 10),
            *(log1p(total), log1p(max(powers, default=0)), len(troops) / 3, bool(troops)),
            *(first / span, second / span, need / 10),
            _throws(front.needs, sure, cards),
            _throws(front.needs, survives, side.attacks),
            _throws(front.steps, sure, side.attacks + attacks_a_turn + 1),
            tanh((need - side.attacks) / 6),
            log1p((front.reach[1] & ~land).bit_count()) / 2,
            log1p((front.reach[3] & ~land).bit_count()) / 2,
            log1p((front.reach[min(int(cards + 0.5), FAR)] & enemy.land).bit_count()) / 2,
            *(cut, cut_widely, ground, 1 - sum(survives) / len(troops) if troops else 0, hit, log1p(guard)),
            log1p(powers[front.steps.index(min(front.steps))]) if troops else 0,
            *(min(held["truce"], 2), min(held["half_price"], 2), min(held["double_defence"], 1)),
            bool(atlas.needed_home(side)),
        ]

    def _next_trade(self, side: Side, steps_down: int, doubled: float) -> list[float]:
        """What it can expect to buy, if its enemy plays Double price with the chance `doubled`."""
        halved = min(side.held["half_price"], 1)
        dear, cheap = doubled * (1 - halved), halved * (1 - doubled)
        buys = partial(self._buys, self.income(side.land), side.price_step, steps_down)

        def expected(kind: str) -> float:
            usual = buys(kind, 1)
            return dear * (usual // 2) + cheap * buys(kind, 2) + (1 - dear - cheap) * usual

        return [
            *(log1p(self._atlas.share[ATTACK] * expected("event")), log1p(expected("combat")) / 2),
            *(log1p(side.held["half_price"]), log1p(side.held["double_price"])),
        ]

    def _work_out_buys(self, income: Points, step: int | None, turns_on: int, kind: str, times: int) -> int:
        """The cards that so many `times` the `income` buys, `turns_on` turns down the price track."""
        prices = self._atlas.config.prices
        ways = prices.human[max(step - turns_on, 1)][kind] if step else prices.alien[kind]
        return trading.most_cards(tuple([times * points for points in income]), ways, is_rough=True)

    def _cards_to_cut(self, land: int, at: int, reach: list[int], threat: float) -> int:
        """The fewest that might do: as many as it takes to reach a field of every supply line."""
        atlas = self._atlas
        most, near = min(int(threat) + 3, _FARTHEST_CUT), atlas.around(at)
        for cards in range(most, -1, -1):
            if near & atlas.supplied(land & (atlas.bases | ~reach[cards])):
                return _UNCUT if cards == most else cards + 1
        return 0

    def _work_out_wealth(self, income: Points, step: int | None) -> tuple[float, list[float]]:
        """The attack cards that a turn's income buys, and figures of what it buys now and later."""
        prices, share = self._atlas.config.prices, self._atlas.share[ATTACK]

        def buys(kind: str, turns_on: int, parts: int = 12) -> float:
            """In parts of a card, so that a field counts before it completes a price."""
            return self._buys(income, step, turns_on, kind, parts) / parts

        return share * buys("event", 0), [
            log1p(sum(income)) / 2,
            *[log1p(share * buys("event", turns_on)) for turns_on in (0, 3, prices.first_step)],
            *(log1p(buys("combat", 0)) / 2, log1p(buys("event", 0, parts=1)) / 2),
            *(step is not None, min(step or 0, 10) / 10),
        ]


@lru_cache(5000)
def _enough(cards: float, needed: int) -> float:
    """A soft answer to whether the cards will do, since both numbers are guesses."""
    lead = (cards + 0.5 - needed) / (0.12 + 0.25 * cards**0.5)
    return 1 / (1 + exp(-lead)) if lead > -30 else 0.0


def _throws(needs: Sequence[int], survives: Sequence[float], cards: float) -> float:
    """Twice the chance of winning a throw for the goal, if the troops that need fewest cards go first."""
    needed, all_lost = 0, 1.0
    for index in sorted(range(len(needs)), key=needs.__getitem__):
        needed += needs[index]
        all_lost *= 1 - _enough(cards, needed) * survives[index] / 2
    return 2 * (1 - all_lost)
