"""The fields that a player's next attacks could strike, at worst. A face-down card may be an attack card."""

from functools import partial
from typing import NamedTuple

import networkx as nx

from grodby_nb.core.action import UNKNOWN
from grodby_nb.games.grodby.rules import attacking, moving, trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.state import ATTACK, Player, State


class Reach(NamedTuple):
    """`fields` are those that the player does not own, each with the fewest attack cards that get there."""

    cards: int
    fields: dict[str, int]


def is_preparing(state: State, player: Player) -> bool:
    """Whether the player can still trade or move before their next attacks."""
    return player.seat == state.player.seat and state.phase in ("trade", "move")


def reach(config: Config, state: State, player: Player) -> Reach:
    """Supposes that the player wins every fight and throw, and that nobody else attacks first."""
    cards = player.hand.count(ATTACK) + player.hand.count(UNKNOWN)
    starts = {army.at for army in player.armies}
    needed: dict[str, int] = {}
    if is_preparing(state, player):
        bought, player = _after_trading(config, state, player)
        cards = int(min(cards + bought, max(config.hand_limit, cards)))
        starts = _after_moving(config, state.with_player(player))
    elif player.seat == state.player.seat and (battle := state.battle):
        # The card for this attack is already spent.
        starts = {army.at for army in player.armies if army.letter != battle.army} | {battle.field}
        needed[battle.field] = 0
    closed = attacking.closed_fields(config, player, when_attacking(state, player).players)
    last = {base for base in config.bases if attacking.winners_if_taken(config, state, player, base)}

    def step(field: str, neighbour: str, _: object) -> int | None:
        """No attack leads into a protected field, or on from a winning one."""
        return None if field in last or neighbour in closed else 1

    steps = nx.multi_source_dijkstra_path_length(config.board.graph, starts, cards, step) if starts else {}
    needed |= {field: int(count) for field, count in steps.items() if field not in player.fields}
    return Reach(cards, {field: needed[field] for field in config.board.fields if field in needed})


def _after_trading(config: Config, state: State, player: Player) -> tuple[int, Player]:
    """The most event cards that can still be bought, after a combat card if one is needed for an army."""
    event_cards = partial(trading.most_cards, ways=trading.ways_to_pay(config, state, player, "event"))
    if player.armies or player.reserve:
        return event_cards(state.points), player
    offers = trading.offers(config, state, player, state.points)
    left = [trading.pay(state.points, price) for offer, price in offers.items() if offer.args[0] == "combat"]
    return (max(map(event_cards, left)), player._replace(reserve=(UNKNOWN,))) if left else (0, player)


def _after_moving(config: Config, state: State) -> set[str]:
    """Every field on which one of the armies could stand when the move phase is over."""
    player = state.player
    legal = moving.legal(config, state)
    starts = {army.at for army in player.armies} | {move.args[1] for move in legal if move.verb == "move"}
    # An army that is disbanded can be raised again at once on any base, and still has its step.
    if any(action.verb in ("raise", "disband") for action in legal):
        for base in config.bases_of(player):
            starts |= {base, *player.fields.intersection(config.board.neighbours[base])}
    return starts


def when_attacking(state: State, player: Player) -> State:
    """Without the lasting cards that run out before `player` next attacks (E1)."""
    coming = [*state.players[state.turn :], *state.players[: state.turn]]
    wait = len(coming) if is_preparing(state, player) else [p.seat for p in coming].index(player.seat)
    ended = {each.seat for turns, each in enumerate(coming) if (turns or len(coming)) <= wait}
    players = (each._replace(lasting_card=None) if each.seat in ended else each for each in state.players)
    return state._replace(players=tuple(players))
