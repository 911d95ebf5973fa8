"""Grødby's search, and the chances of winning that it and the review go by."""

from collections.abc import Mapping
from random import Random
from statistics import fmean

from grodby_nb.contract.rules import Plan, Rules, Strategy, Thinking, finish
from grodby_nb.core.action import Action
from grodby_nb.games.grodby.bots.greedy import place
from grodby_nb.games.grodby.bots.greedy.outlook import Outlook
from grodby_nb.games.grodby.bots.search import attacks
from grodby_nb.games.grodby.bots.search.armies import Muster
from grodby_nb.games.grodby.bots.search.evaluation import Judge
from grodby_nb.games.grodby.bots.search.sketch import Atlas, Sketch
from grodby_nb.games.grodby.rules import attacking, trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.decisions import question
from grodby_nb.games.grodby.rules.state import ATTACK, State

# A stand-off that lasts this long is left to the greedy bot, which takes a gamble.
_PATIENCE = 40


def _ends_of_throw(config: Config, state: State) -> list[State]:
    """The equally likely positions after the open throw, if any. Saved cards join the largest army."""
    if question(state) == "throw":
        return [attacking.end_throw(config, state, has_won, []) for has_won in (True, False)]
    end = state
    while question(end) == "share":
        seat, _, cards, _ = end.stakes[0]
        army = max(end.seated(seat).armies, key=lambda army: len(army.cards))
        end = attacking.play_share(config, end, Action("assign", (army.letter, cards[0])), [])
    return [] if end is state else [end]


class GrodbyStrategy(Strategy):
    def __init__(self, rules: Rules[State], config: Config) -> None:
        super().__init__(rules)
        self.atlas = Atlas(config)
        self.judge = Judge(self.atlas)
        # As the stronger player it shuns fights. After a fair start it can afford to play as an equal.
        self.bots_judge = self.judge if config.fair_start else Judge(self.atlas, "stronger")

    def line(self, masked: State, rng: Random) -> Thinking[list[Action]]:
        atlas, judge, asked = self.atlas, self.bots_judge, question(masked)
        legal = list(self._rules.legal_actions(masked))
        if asked == "setup":
            return [place.choose(Outlook(atlas.config, masked), legal, rng, income_first=True)]
        if asked == "defend":
            return [attacks.answer(atlas, judge, masked, legal)]
        if masked.round <= _PATIENCE:
            if asked == "attack":
                return (yield from attacks.Campaign(atlas, judge, masked).search())
            if asked == "trade":
                return (yield from Muster(atlas, judge, masked).trade())
            if asked == "move" and not masked.moved:
                return (yield from Muster(atlas, judge, masked).move())
        return [self._rules.advise(masked, rng)]

    def plans(self, masked: State, rng: Random) -> list[Plan]:
        return [lambda state, rng: finish(self.line(state, rng))[0], self._rules.advise]

    def chances(self, state: State) -> Mapping[str, float]:
        """Team-mates win together, so each of them has the whole team's chance."""
        config = self.atlas.config
        if state.winners:
            return {seat: float(seat in state.winners) for seat in config.seats}
        if ends := [self.chances(end) for end in _ends_of_throw(config, state)]:
            return {seat: fmean(end[seat] for end in ends) for seat in config.seats}
        alive = [player.seat for player in state.players if player.fields]
        if state.phase == "setup":
            odds = dict.fromkeys(alive, 1.0)
        else:
            turn = alive.index(state.player.seat)
            attacker = alive[(turn + (state.phase != "attack")) % len(alive)]
            odds = self._odds(state, attacker, [seat for seat in alive if seat != attacker])
        total = sum(odds.values())
        return {
            me.seat: sum(odds.get(p.seat, 0) for p in state.players if not config.are_enemies(me, p)) / total
            for me in map(state.seated, config.seats)
        }

    def _odds(self, state: State, attacker: str, others: list[str]) -> dict[str, float]:
        """The network rates only a seat that has attacked, so the next `attacker` is rated in two ways.

        One is what the others leave it, and one its chance if it passes. Either alone zigzags by turns.
        """
        odds = {seat: self._chance(state, seat) + 1e-9 for seat in others}
        in_its_turn = state._replace(turn=state.players.index(state.seated(attacker)))
        campaign = attacks.Campaign(self.atlas, self.judge, in_its_turn)
        passing = campaign.rating(self._sketch(state, attacker), lasting=())
        if self.atlas.config.teams and len(others) > 1:
            # Team-mates' ratings overlap, so what they leave says nothing.
            return odds | {attacker: passing + 1e-9}
        theirs = sum(odds.values())
        own = (max(1 - theirs, 0) + passing) / 2
        return {seat: (1 - own) * odds[seat] / theirs for seat in others} | {attacker: own}

    def _chance(self, state: State, seat: str) -> float:
        me, enemies = self._sketch(state, seat)
        is_in_turn = seat == state.player.seat
        # The network knows the end of a turn as it is before the price marker moves.
        if not is_in_turn and 1 < (step := me.price_step or 0) < self.atlas.config.prices.first_step:
            me = me._replace(price_step=step + 1)
        return self.judge.chance(Sketch(me, enemies), may_move=is_in_turn and not state.moved)

    def _sketch(self, state: State, seat: str) -> Sketch:
        atlas, player = self.atlas, state.player
        # An attack that waits for its answer has been paid for, and points count as the cards that they buy.
        bought = trading.most_cards(state.points, trading.ways_to_pay(atlas.config, state, player, "event"))
        more = (state.battle is not None) + atlas.share[ATTACK] * bought
        me, enemies = atlas.sketch(state, seat)
        me, *others = [s._replace(attacks=s.attacks + more * (s.seat == player.seat)) for s in (me, *enemies)]
        return Sketch(me, tuple(others))
