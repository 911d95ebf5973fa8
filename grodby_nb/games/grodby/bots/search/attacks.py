"""The attack phase: a beam search over the attacks in hand, the lasting card, and the answer to an attack."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grodby_nb.contract.rules import Thinking
from grodby_nb.core.action import Action
from grodby_nb.games.grodby.bots.search.evaluation import Judge
from grodby_nb.games.grodby.bots.search.sketch import (
    Atlas,
    Sketch,
    Troop,
    bits,
    entered,
    moved,
)
from grodby_nb.games.grodby.rules import attacking, decisions, trading
from grodby_nb.games.grodby.rules.state import END, LASTING, State

# The work of one search: the attacks that it looks ahead, and the ratings of a seat against an enemy.
_MOST_CARDS = 24
_MOST_RATINGS = 1200
_LEAST_CHANCE = 0.15
_CHANCE_THAT_SCARES = 0.6
# The network can hardly tell these cards from none, and they cost nothing to play.
_HARMLESS = ("double_price", "double_defence")
_SLIGHTLY = 0.002
# What a win counts beyond its chance of 1, so that a game that is as good as won is also ended.
_HASTE = 0.015


class _Line(NamedTuple):
    """Attacks, and the `sketch` that they lead to with the chance `odds`. The other outcomes are `banked`.

    Only the first `sure` attacks can be played before an outcome must be seen.
    """

    sketch: Sketch
    attacks: tuple[tuple[str, int], ...] = ()
    sure: int = 0
    odds: float = 1
    banked: float = 0

    @property
    def position(self) -> object:
        return self.sketch.me.land, self.sketch.me.troops, self.odds


class Campaign:
    """The attack phase of the player in turn."""

    lines_followed = 2
    # A first step often pays only with the next ones, as on the way to a colour that a price needs.
    short_route = 3

    def __init__(self, atlas: Atlas, judge: Judge, state: State) -> None:
        self._atlas, self._judge, self._state = atlas, judge, state
        config, player = atlas.config, state.player
        closed = attacking.closed_fields(config, player, state.players)
        self._closed = atlas.mask({*closed, *attacking.losing_bases(config, state, player)})
        self._price = trading.ways_to_pay(config, state, player, "event")
        self._ratings = 0
        # Doubled prices hit a team-mate too.
        living = sum([bool(other.fields) for other in state.players])
        self._shunned = "double_price" if living > 2 * len(config.enemies(state, player)) else None

    def search(self) -> Thinking[list[Action]]:
        """Lines compete with those that have used as many cards."""
        start = _Line(self._atlas.sketch(self._state, self._state.player.seat))
        cards = min(round(start.sketch.me.attacks), _MOST_CARDS)
        best = self.rating(start.sketch), start
        lines = defaultdict(list, {0: [best]})
        # The network may by chance prefer a smaller hand, so no position is reached with needless cards.
        fewest = {start.position: 0}
        for used in range(cards):
            lines[used].sort(key=lambda rated: -rated[0])
            for _, line in lines[used][: self.lines_followed]:
                for troop in {troop[:2]: troop for troop in reversed(line.sketch.me.troops)}.values():
                    if self._ratings > _MOST_RATINGS:
                        break
                    for route in self._routes(line.sketch, troop, cards - used):
                        after = self._along(line, troop.letter, route)
                        if len(after.attacks) < fewest.get(after.position, cards + 1):
                            fewest[after.position] = len(after.attacks)
                            rated = after.banked + after.odds * self.rating(after.sketch), after
                            lines[len(after.attacks)].append(rated)
                            best = rated if rated[0] > best[0] else best
                    yield
        line = best[1]
        attacks = [Action("attack", (letter, self._atlas.field[at])) for letter, at in line.attacks]
        if line.sure or len(attacks) == _MOST_CARDS:
            return attacks[: line.sure or None]
        return [*attacks, self._last_action(line.sketch)]

    def _last_action(self, sketch: Sketch) -> Action:
        cards = [None, *[c for c in LASTING if c in self._state.player.hand and c != self._shunned]]
        if "truce" in cards and self._judge.underrates_truce(sketch):
            return Action("event", ("truce",))
        rated = {c: self._judge.chance(self.traded(sketch, c), may_move=True) for c in cards}
        card = max(cards, key=lambda card: rated[card] + _SLIGHTLY * (card in _HARMLESS))
        card = card or next((each for each in ("half_price", "double_price") if each in cards), None)
        return Action("event", (card,)) if card else END

    def traded(self, sketch: Sketch, card: str | None) -> Sketch:
        """With the lasting `card` played, and the whole income spent on event cards."""
        me, factor = sketch.me, 2 if card == "half_price" else 1
        bought = trading.most_cards(tuple([factor * n for n in self._judge.income(me.land)]), self._price)
        held = me.held | {card: me.held[card] - 1} if card else me.held
        attacks = self._atlas.attacks_after(me.attacks, bought)
        return Sketch(me._replace(attacks=attacks, held=held, lasting_card=card), sketch.enemies)

    def rating(self, sketch: Sketch, lasting: Iterable[str] = LASTING) -> float:
        """If the attacks end here, with Half price or any better one of the `lasting` cards that is held."""
        held = sketch.me.held
        cards = {"half_price" if held["half_price"] >= 1 else None}
        cards.update([card for card in lasting if held[card] >= 1 and card != self._shunned])
        self._ratings += len(cards) * len(sketch.enemies)
        return max([self._judge.chance(self.traded(sketch, card), may_move=True) for card in cards])

    def _routes(self, sketch: Sketch, troop: Troop, cards: int) -> Iterator[tuple[int, ...]]:
        """Each step, and a shortest route to each new field nearby, each base and each way to hurt armies."""
        atlas, own = self._atlas, sketch.me.land
        hostile, manned, shut = 0, 0, self._closed
        for enemy in sketch.enemies:
            hostile |= enemy.land
            for other in enemy.troops:
                manned |= other.at
                if atlas.chance_to_beat(troop, enemy, other.at) < _LEAST_CHANCE:
                    shut |= other.at & ~atlas.bases

        def loot(route: tuple[int, ...]) -> int:
            taken = sum(route)
            return (
                (taken & ~own).bit_count() + (taken & hostile).bit_count() - 8 * (taken & manned).bit_count()
            )

        def is_new_harm(taken: int) -> bool:
            left = sum([atlas.supplied(enemy.land & ~taken) for enemy in sketch.enemies])
            harms.append((manned & ~left, bool(manned & taken)))
            return harms[-1] not in harms[:-1]

        harms, seen, ring = [(0, False)], shut | troop.at, list[tuple[int, ...]]([()])
        for _ in range(cards):
            inner, ring = sorted(ring, key=loot, reverse=True), []
            for route in inner:
                last, taken = route[-1] if route else troop.at, sum(route)
                # A line that is two fields wide takes a step sideways to cut.
                sideways = hostile & ~(shut | atlas.bases | taken) if last & hostile else 0
                for field in bits(atlas.border[last] & (~seen | sideways)):
                    is_base, is_first = field & hostile & atlas.bases, not field & seen
                    is_near = not route or (is_first and len(route) < self.short_route and not field & own)
                    if is_base or (field & hostile and is_new_harm(taken | field)) or is_near:
                        yield *route, field
                    if is_first and not is_base:
                        ring.append((*route, field))
                    seen |= field

    def _along(self, line: _Line, letter: str, route: tuple[int, ...]) -> _Line:
        """A line goes on from a fight that is won, and from a throw for a base that is lost."""
        atlas = self._atlas
        (me, enemies), attacks, sure, odds, banked = line
        for field in route:
            me, attacks = me._replace(attacks=me.attacks - 1), (*attacks, (letter, field))
            if owner := next((enemy for enemy in enemies if enemy.land & field), None):
                troop, loser = next(troop for troop in me.troops if troop.letter == letter), owner
                if field & atlas.bases or any(other.at == field for other in owner.troops):
                    sure = sure or len(attacks)
                    chance = 0.5 if field & atlas.bases else atlas.chance_to_beat(troop, owner, field)
                    ways_back = atlas.border[field] & atlas.supplied(owner.land & ~field)
                    if chance > _CHANCE_THAT_SCARES and ways_back:
                        goal = atlas.goal(me, owner)
                        loser = moved(owner, field, min(bits(ways_back), key=lambda f: atlas.steps(goal, f)))
                    if not field & atlas.bases and chance < 0.98:
                        banked += odds * (1 - chance) * self.rating(Sketch(me.without(troop), enemies))
                        odds *= chance
                loser = atlas.after_loss(loser, field)
                left = tuple([loser if e is owner else e for e in enemies if e is not owner or loser.land])
                if field & atlas.bases:
                    taken = self.rating(Sketch(entered(me, letter, field), left))
                    banked += odds / 2 * (taken + _HASTE * (taken == 1))
                    me = me if atlas.config.failed_base_attack == "stays" else me.without(troop)
                    return _Line(Sketch(me, enemies), attacks, sure, odds / 2, banked)
                if len(loser.troops) < len(owner.troops):
                    sure = sure or len(attacks)
                enemies = left
            me = entered(me, letter, field)
        return _Line(Sketch(me, enemies), attacks, sure, odds, banked)


def answer(atlas: Atlas, judge: Judge, state: State, legal: list[Action]) -> Action:
    """Whether to fight, or else where to retreat."""
    battle = decisions.sides(state)
    field, (me, enemies) = atlas.bit[battle.field], atlas.sketch(state, battle.defender.seat)
    attacker = next(enemy for enemy in enemies if enemy.seat == battle.attacker.seat)
    troop = next(troop for troop in attacker.troops if troop.letter == battle.army.letter)
    held, taken = (
        tuple([changed if enemy is attacker else enemy for enemy in enemies])
        for changed in (attacker.without(troop), entered(attacker, troop.letter, field))
    )

    def rating(action: Action) -> float:
        left = moved(me, field, atlas.bit[action.args[0]]) if action.args else me
        loses = atlas.chance_to_beat(troop, me, field) if action.verb == "fight" else 1
        lost = judge.chance(Sketch(atlas.after_loss(left, field), taken))
        return loses * lost + (1 - loses) * judge.chance(Sketch(me, held))

    return max(legal, key=rating)
