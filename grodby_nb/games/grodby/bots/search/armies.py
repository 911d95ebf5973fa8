"""The trade and move phases: what to buy, where the armies go, and which of them get the cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, cycle
from typing import NamedTuple, TypeVar

from grodby_nb.contract.rules import Thinking
from grodby_nb.core.action import Action
from grodby_nb.games.grodby.bots.greedy import MOST_COMBAT_CARDS_PER_FIELD
from grodby_nb.games.grodby.bots.search.evaluation import Judge
from grodby_nb.games.grodby.bots.search.sketch import Atlas, Sketch, Troop, bits
from grodby_nb.games.grodby.rules import trading
from grodby_nb.games.grodby.rules.state import END, LETTERS, State

T = TypeVar("T")

# A hand holds enough when its attack cards would cross the board this many times.
_CROSSINGS = 3
# Cards that change armies for less than this only keep the other players waiting.
_WORTH_REGROUPING = 0.0005


class _Layout(NamedTuple):
    """Where each army stands. The `mains` share the cards, and each other army makes do with a weak one."""

    places: dict[str, int]
    mains: tuple[str, ...]

    def deal(self, cards: Sequence[T]) -> dict[str, list[T]]:
        """`cards` are sorted, the weakest first."""
        scouts = [letter for letter in self.places if letter not in self.mains]
        dealt = {letter: [card] for letter, card in zip(scouts, cards, strict=False)}
        for letter, card in zip(cycle(self.mains), reversed(cards[len(scouts) :]), strict=False):
            dealt.setdefault(letter, []).append(card)
        return dealt


class Muster:
    """The trade or move phase of the player in turn."""

    def __init__(self, atlas: Atlas, judge: Judge, state: State) -> None:
        self._atlas, self._judge, self._state = atlas, judge, state
        self._sketch = atlas.sketch(state, state.player.seat)
        self._cards = sorted(state.player.combat_cards, key=lambda card: atlas.power((card,)))
        self._powers = [atlas.power((card,)) for card in self._cards]
        self._places = {troop.letter: troop.at for troop in self._sketch.me.troops}
        self._bases = list(bits(self._sketch.me.land & atlas.bases))
        self._unraised = [letter for letter in LETTERS if letter not in self._places][:1]

    def _rating(self, sketch: Sketch, layout: _Layout, powers: Sequence[float]) -> float:
        if len(layout.places) > len(powers) or not layout.places:
            return -1
        dealt = layout.deal(powers)
        troops = tuple([Troop(at, sum(dealt[letter])) for letter, at in layout.places.items()])
        return self._judge.chance(Sketch(sketch.me._replace(troops=troops, spare=0), sketch.enemies))

    def trade(self) -> Thinking[list[Action]]:
        """Tries a few mixes of cards, each with every army in turn as the main one."""
        config, state, (me, enemies), share = self._atlas.config, self._state, self._sketch, self._atlas.share
        # An army with nowhere to go can wait, and a price card that is drawn meanwhile pays at once.
        if len(state.player.fields) == 1 and not me.attacks and not me.troops:
            return list(self._basket(0))[:1] or [END]
        most = trading.most_cards(state.points, trading.ways_to_pay(config, state, state.player, "combat"))
        sets = [self._places, *[self._places | {letter: self._bases[0]} for letter in self._unraised]]
        layouts = [_Layout(places, (letter,)) for places in sets for letter in places]
        rated: dict[tuple[Action, ...], float] = {}
        for wanted in sorted({0, 1, most // 4, most // 2, 3 * most // 4, most}):
            basket = tuple(self._basket(wanted))
            events = sum(action.args[0] == "event" for action in basket)
            held = {card: count + share[card] * events for card, count in me.held.items()}
            sketch = Sketch(
                me._replace(attacks=self._atlas.attacks_after(me.attacks, events), held=held), enemies
            )
            powers = sorted(self._powers + [1.0] * (len(basket) - events))
            rated[basket] = max([self._rating(sketch, layout, powers) for layout in layouts])
            yield
        return [*max(rated, key=rated.__getitem__), END]

    def _basket(self, combat_cards: int) -> Iterator[Action]:
        """So many combat cards, then event cards, then combat cards for the points that are left."""
        atlas, state, me = self._atlas, self._state, self._sketch.me
        player, points = state.player, state.points
        # Without limits, two neighbours could arm against each other, or draw truces, for ever.
        room = {"combat": MOST_COMBAT_CARDS_PER_FIELD * len(player.fields) - len(self._cards)}
        across = max(atlas.steps(self._bases[0], field) for field in atlas.field)
        room["event"] = sum(points) if me.attacks < min(_CROSSINGS * across, atlas.config.hand_limit) else 0
        for kind, count in (("combat", combat_cards), ("event", room["event"]), ("combat", room["combat"])):
            for _ in range(min(count, room[kind])):
                offers = trading.offers(atlas.config, state, player, points)
                if not (ways := [action for action in offers if action.args[0] == kind]):
                    break
                # Blue buys both kinds, so it is spent last.
                yield (action := min(ways, key=lambda action: "blue" in action.args[-1]))
                points, room[kind] = trading.pay(points, offers[action]), room[kind] - 1

    def move(self) -> Thinking[list[Action]]:
        """Improves one thing at a time: who has the cards, a new army, each army's step, the cards again."""
        strongest = sorted(self._sketch.me.troops, key=lambda troop: -troop.power)[:1]
        large = [army for army in self._state.player.armies if len(army.cards) > 1]
        best = _Layout(self._places, tuple([army.letter for army in large or strongest]))
        rating = self._rating(self._sketch, best, self._powers)

        def consider(layouts: Iterable[_Layout], least_gain: float = _WORTH_REGROUPING) -> Thinking[None]:
            nonlocal best, rating
            to_beat = rating + least_gain
            for layout in layouts:
                if (found := self._rating(self._sketch, layout, self._powers)) > to_beat:
                    best, rating, to_beat = layout, found, found
            yield

        def sharings() -> list[_Layout]:
            pairs = combinations_with_replacement(best.places, 2)
            return [_Layout(best.places, tuple(dict.fromkeys(pair))) for pair in pairs]

        yield from consider(sharings())
        # An army that is called home is disbanded and raised again.
        raised = [
            _Layout(best.places | {letter: base}, mains)
            for base in self._bases
            for letter in (*self._places, *self._unraised)
            for mains in (best.mains or (letter,), (letter,))
            if self._places.get(letter) != base
        ]
        yield from consider(raised)
        starts = best.places
        for letter, at in starts.items():
            ways = bits(self._atlas.border[at] & self._sketch.me.land)
            yield from consider([_Layout(best.places | {letter: field}, best.mains) for field in ways], 0)
        yield from consider(sharings())
        regrouping, standing = self._regrouping(starts, best.deal(self._cards))
        steps = [(letter, at) for letter, at in best.places.items() if at != starts[letter]]
        moves = [
            Action("move", (letter, self._atlas.field[at])) for letter, at in steps if letter in standing
        ]
        return [*regrouping, *moves, END]

    def _regrouping(
        self, starts: dict[str, int], dealt: dict[str, list[str]]
    ) -> tuple[list[Action], set[str]]:
        """The actions that deal the cards so, as far as can be, and the armies that then stand."""
        player, actions = self._state.player, []
        reserve, armies = (
            Counter(player.reserve),
            {army.letter: Counter(army.cards) for army in player.armies},
        )
        for letter, at in self._places.items():
            if at != starts[letter]:
                actions.append(Action("disband", (letter,)))
                reserve += armies.pop(letter)
        done = -1
        while done < (done := len(actions)):
            for letter, cards in dealt.items():
                wanted = Counter(cards)
                for card in ((wanted - armies.get(letter, Counter())) & reserve).elements():
                    where = () if letter in armies else (self._atlas.field[starts[letter]],)
                    actions.append(Action("raise" if where else "assign", (letter, *where, card)))
                    armies.setdefault(letter, Counter())[card] += 1
                    reserve[card] -= 1
                for card in (armies.get(letter, Counter()) - wanted).elements():
                    if armies[letter].total() > 1:
                        actions.append(Action("withdraw", (letter, card)))
                        armies[letter][card] -= 1
                        reserve[card] += 1
        return actions, set(armies)
