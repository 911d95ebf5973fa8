"""G2: other players' coins are hidden, and so is the order of the stacks."""

from grodby_nb.smallworld.state import START_COINS, Stack, State


def mask(state: State, viewer: str) -> State:
    """At the end, all coins are shown."""
    players = state.players
    if not state.winners:
        players = tuple(
            [player if player.seat == viewer else player._replace(coins=None) for player in players]
        )
    return state._replace(players=players, races=_shuffled_in(state.races), powers=_shuffled_in(state.powers))


def sample(masked: State) -> State:
    """Everyone saw each score, so hidden coins follow if all began with as many as the viewer."""
    start = next((p.coins - p.earned for p in masked.players if p.coins is not None), START_COINS)
    players = [
        p if p.coins is not None else p._replace(coins=max(start + p.earned, 0)) for p in masked.players
    ]
    return masked._replace(players=tuple(players))


def _shuffled_in(stack: Stack) -> Stack:
    return Stack((), tuple(sorted(stack.top + stack.unseen)), stack.returned) if stack.top else stack
