"""Small World by numbers."""

from collections.abc import Iterator

from grodby_nb.contract.rules import counts, flags
from grodby_nb.core.action import Action
from grodby_nb.games.smallworld.rules.ruleset import SmallWorld
from grodby_nb.games.smallworld.rules.state import MARKERS, PHASES, Player, State


class SmallWorldEncoding:
    def __init__(self, rules: SmallWorld) -> None:
        self._config = rules.config

    def actions(self) -> list[Action]:
        config, regions = self._config, self._config.board.fields
        most = config.most_tokens
        targets = {"region": [(region,) for region in regions], "seat": [(seat,) for seat in config.seats]}
        specials = config.specials.values()
        return [
            *(Action(verb) for verb in ("end", "decline", "redeploy")),
            *(Action("pick", (str(number + 1),)) for number in range(config.pairs_on_offer)),
            *(Action(verb, (region,)) for verb in ("abandon", "conquer", "roll") for region in regions),
            *(Action("deploy", (region, str(count + 1))) for region in regions for count in range(most)),
            *(Action(it.verb, args) for it in specials for args in targets.get(it.target, [()])),
        ]

    def features(self, masked: State) -> Iterator[float]:
        config, doing = self._config, masked.doing
        yield from flags(masked.phase, PHASES)
        yield from flags(doing.race, config.races)
        yield from (doing.has_acted, doing.has_attacked, doing.occupied)
        yield from (doing.die is not None, doing.die or 0)
        yield from counts(doing.used, config.abilities)
        yield from counts(doing.victims, config.seats)
        for place in range(config.pairs_on_offer):
            pair = masked.offer[place] if place < len(masked.offer) else None
            yield from counts((pair.race, pair.power) if pair else (), config.abilities)
            yield pair.coins if pair else 0
        for seat in config.seats:
            yield from self._player(masked, masked.seated(seat))
        declined = {force.race for force in masked.forces.values() if force.declined}
        for field in config.board.fields:
            region = masked.regions[field]
            yield from (region.tokens, region.lost_tribe, region.race in declined)
            yield from flags(region.race, config.races)
            yield from counts(region.markers, MARKERS)

    def _player(self, state: State, player: Player) -> Iterator[float]:
        yield from (player.coins is not None, player.coins or 0)
        yield from flags(player.peace, self._config.seats)
        for declined in (False, True):
            forces = [force for force in state.forces_of(player.seat) if force.declined == declined]
            yield from counts([name for f in forces for name in (f.race, f.power)], self._config.abilities)
            yield from (sum(f.hand for f in forces), sum(f.aside for f in forces))
            yield any(f.is_new for f in forces)
