"""What one player makes of a position: where to go, and what to fear."""

from functools import cached_property
from math import inf

from grodby_nb.games.grodby.bots.greedy import estimates
from grodby_nb.games.grodby.rules import attacking, supply
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.decisions import decider
from grodby_nb.games.grodby.rules.state import COLOURS, Army, Player, State

# An enemy army this many steps away is close enough to plan for.
NEAR = 3


def open_to_attack(config: Config, state: State, me: Player) -> set[str]:
    """The fields of `me`, bases aside, that an enemy may be able to take with its next attack."""
    return {
        field
        for enemy in config.enemies(state, me)
        if enemy.hand and not attacking.protection(config, enemy, me)
        for army in enemy.armies
        for field in config.board.neighbours[army.at]
        if field in me.fields and field not in config.bases
    }


class Outlook:
    """What the deciding player, `me`, sees in a position. Each finding is worked out when first needed."""

    # The most attacks in a row that the player thinks of.
    longest_raid = inf

    def __init__(self, config: Config, state: State) -> None:
        self.config = config
        self.state = state
        self.me = me = state.seated(decider(state))
        self.steps = estimates.distances(config.board)
        self.enemies = config.enemies(state, me)
        self.enemy_armies = [army for enemy in self.enemies for army in enemy.armies]

    @cached_property
    def enemy_at(self) -> dict[str, Player]:
        """The owner of each enemy field. Its order is arbitrary."""
        return {field: enemy for enemy in self.enemies for field in enemy.fields}

    @cached_property
    def base(self) -> str:
        """The base to defend: the player's home for as long as they hold it."""
        home = self.config.homes[self.me.seat]
        return home if home in self.me.fields else self.config.bases_of(self.me)[0]

    @cached_property
    def targets(self) -> list[str]:
        """The enemy homes that still stand. A lost home that the player needs comes before them."""
        homes, needed = self.config.homes, self.config.needed_home(self.me.seat)
        if needed in self.enemy_at:
            return [needed]
        return [homes[enemy.seat] for enemy in self.enemies if homes[enemy.seat] in enemy.fields]

    @cached_property
    def first_targets(self) -> list[str]:
        """Where to march: the other side's homes come before a rival's on the same side."""
        others = [self.config.homes[e.seat] for e in self.enemies if e.is_human != self.me.is_human]
        return [home for home in self.targets if home in others] or self.targets

    @cached_property
    def invader(self) -> Army | None:
        """The enemy army nearest to the base, if it has come more than half way."""
        from_base = self.steps[self.base]
        invaders = [
            army
            for enemy in self.enemies
            for army in enemy.armies
            if from_base[army.at] <= 1
            or from_base[army.at] < self.steps[self.config.homes[enemy.seat]][army.at]
        ]
        return min(invaders, key=lambda army: from_base[army.at], default=None)

    @cached_property
    def guard(self) -> Army | None:
        """The army that is to stop the invader: the nearest that it has not left behind."""
        if self.invader is None:
            return None
        from_base, from_invader = self.steps[self.base], self.steps[self.invader.at]
        able = [army for army in self.me.armies if from_base[army.at] <= from_base[self.invader.at] + 1]
        return min(able, key=lambda army: from_invader[army.at], default=None)

    @cached_property
    def front(self) -> Army | None:
        """The army that needs cards most. It is chosen by place alone, so moving cards cannot change it."""
        return self.guard or min(
            self.me.armies,
            key=lambda army: (self.steps_to_enemy(army.at), self.steps_to_target(army.at)),
            default=None,
        )

    @cached_property
    def attack_cards(self) -> int:
        return estimates.attack_cards(self.config, self.me)

    def can_cross_board(self) -> bool:
        """With the attack cards in hand, or as far as any hand can."""
        return self.attack_cards >= min(max(self.steps[self.base].values()), self.config.hand_limit)

    def steps_to_target(self, field: str) -> int:
        return min([self.steps[target][field] for target in self.targets] or [0])

    def steps_to_enemy(self, field: str) -> int:
        far = len(self.config.board.fields) + NEAR
        return min([self.steps[army.at][field] for army in self.enemy_armies] or [far])

    def shortfall(self, army: Army) -> float:
        """How much stronger than `army` the strongest enemy army near it seems. Zero if none is."""
        near = [
            other
            for other in self.enemy_armies
            if self.steps[other.at][army.at] <= NEAR or (other is self.invader and army is self.guard)
        ]
        if not near:
            return 0
        strongest = max(estimates.strength(self.config, other) for other in near)
        return max(strongest - estimates.strength(self.config, army), 0)

    def is_supplied(self, field: str, lost: str) -> bool:
        return supply.is_supplied(self.config, self.me, field, lost)

    def is_exposed(self, field: str) -> bool:
        """Whether one attack could cut off an army on `field` before the player's next turn."""
        targets = open_to_attack(self.config, self.state, self.me) - {field}
        return any(not self.is_supplied(field, lost=target) for target in targets)

    def worth(self, field: str) -> float:
        """From 0 to 1: how short the player is of the points that `field` pays."""
        return self._shortages[COLOURS.index(self.config.colours[field])]

    @cached_property
    def _shortages(self) -> list[float]:
        if self.me.price_step is None:
            return [1.0] * len(COLOURS)
        prices = self.config.prices.human[self.me.price_step]
        # Events win ground, so a player buys about two of them for each combat card.
        wanted = [2 * a + b for a, b in zip(prices["event"][0], prices["combat"][0], strict=True)]
        income = self.config.income(self.me.fields)
        return [want / (want + have + 1) for want, have in zip(wanted, income, strict=True)]
