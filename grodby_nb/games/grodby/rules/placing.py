"""Set-up: the humans place their markers (S4 to S6), which must earn enough for a first army."""

from collections.abc import Collection

from grodby_nb.core.action import Action, Event, Objection, listed
from grodby_nb.games.grodby.rules import trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.explanations import objection
from grodby_nb.games.grodby.rules.state import Player, Points, State

# A search on a large board gives up here, and then gives the player the benefit of the doubt.
_MOST_TRIES = 1500
_MOST_FIELDS = 100


def free_neighbours(config: Config, state: State, player: Player) -> list[str]:
    neighbours = config.board.neighbours
    near = {field for own in player.fields for field in neighbours[own]}
    near.difference_update(*(other.fields for other in state.players))
    return sorted(near)


def legal(config: Config, state: State) -> list[Action]:
    return [listed("place", field) for field in free_neighbours(config, state, state.player)]


def refuse(config: Config, state: State, action: Action) -> Objection:
    (field,) = action.args
    if field in state.player.fields:
        return objection("S5", "place_own", field=field)
    if owner := state.owner(field):
        return objection("S5", "place_taken", field=field, owner=owner.seat)
    return objection("S5", "place_apart", field=field, seat=state.player.seat)


def play(config: Config, state: State, action: Action, events: list[Event]) -> State:
    placed = state.with_player(with_marker_on(state.player, *action.args))
    return pass_to_placer(config, placed, state.turn + 1, events)


def with_marker_on(player: Player, field: str) -> Player:
    return player._replace(fields=player.fields | {field}, markers=player.markers - 1)


def pass_to_placer(config: Config, state: State, start: int, events: list[Event]) -> State:
    """Gives the turn to the first player from `start` on who can place, or else begins round 1."""
    count = len(state.players)
    order = [(start + offset) % count for offset in range(count)]
    for index in order:
        player = state.players[index]
        if player.markers and not free_neighbours(config, state, player):
            events.append(Event("markers_lost", "S6", {"seat": player.seat, "count": player.markers}))
            state = state.with_player(player._replace(markers=0))
    for index in order:
        if state.players[index].markers:
            return state._replace(turn=index)
    first = next(index for index, player in enumerate(state.players) if player.fields)
    return state._replace(turn=first, phase="attack")


def can_reach_first_army(config: Config, state: State, player: Player) -> bool:
    """Judged by the opening price of a combat card, as if nobody else placed another marker."""
    if player.price_step is None:
        return True
    return can_earn(config, state, player, config.prices.human[player.price_step]["combat"])


def can_earn(config: Config, state: State, player: Player, prices: Collection[Points]) -> bool:
    """Whether the player's markers can be placed so that they pay for one of `prices`."""
    taken = frozenset().union(*(other.fields for other in state.players if other.seat != player.seat))

    def succeeds(price: Points, fields: frozenset[str], markers: int, tried: set[frozenset[str]]) -> bool:
        short = trading.lacking(config.income(fields), price)
        if not short or len(tried) > _MOST_TRIES:
            return True
        if sum(short.values()) > markers or fields in tried:
            return False
        if len(fields) > _MOST_FIELDS:
            return True
        tried.add(fields)
        every_way = _ways_out(config, fields, taken, markers)
        ways = [way for way in every_way if config.colours[way[-1]] in short]
        ends = [config.colours[way[-1]] for way in ways]
        if any(ends.count(colour) < count for colour, count in short.items()):
            return False
        # Making for the scarcest colour first finds an answer soonest.
        scarcest = min(short, key=lambda colour: ends.count(colour) - short[colour])
        ways.sort(key=lambda way: config.colours[way[-1]] != scarcest)
        steps = dict.fromkeys(way[0] for way in ways + every_way)
        return any(succeeds(price, fields | {step}, markers - 1, tried) for step in steps)

    return any(succeeds(price, player.fields, player.markers, set()) for price in prices)


def _ways_out(config: Config, own: frozenset[str], taken: frozenset[str], reach: int) -> list[list[str]]:
    """A shortest way to each free field that `reach` markers get to, nearest first."""
    seen = set(own | taken)
    ways = [[field] for field in sorted(own)]
    for way in ways:
        for neighbour in config.board.neighbours[way[-1]] if len(way) <= reach else ():
            if neighbour not in seen:
                seen.add(neighbour)
                ways.append([*way, neighbour])
    return [way[1:] for way in ways[len(own) :]]
