"""How a turn begins and ends, what it scores, and who has won (T1, R2, W1)."""

from grodby_nb.core.action import Action, Event
from grodby_nb.games.smallworld.rules import decline, redeployment
from grodby_nb.games.smallworld.rules.config import Config, Scope
from grodby_nb.games.smallworld.rules.state import Doing, Force, Player, State


def begin(config: Config, state: State) -> None:
    """A race that conquers in decline goes before the active one."""
    player = state.players[state.turn]
    if player.peace:
        state.edit_player().peace = None
    first = None
    for force in state.forces.values():
        if force.seat == player.seat and force.abilities.can_conquer and not (first and first.declined):
            first = force
    _ready(state, first)


def _ready(state: State, force: Force | None) -> None:
    """T1. With no race, the player picks one."""
    if force is None:
        state.phase, state.doing = "pick", Doing()
        return
    force = state.edit(force.race)
    force.hand, force.aside, force.camps = force.hand + force.aside, 0, 0
    state.phase, state.doing = "conquer", Doing(force.race, redeployment.take_up(state, force, anew=True))


def is_fresh(scope: Scope) -> bool:
    """Whether this is a later turn of an active race that has done nothing yet."""
    return not (scope.force.declined or scope.force.is_new or scope.state.doing.has_acted)


def end(scope: Scope, action: Action, events: list[Event]) -> None:
    config, state, force = scope.config, scope.state, scope.force
    if force.declined:
        # In revision 1, a diplomat also answered for what the declined race attacked.
        victims = () if config.revision > 1 else state.doing.victims
        _ready(state, state.active(force.seat))
        state.doing.victims = victims
    else:
        score(config, state, events)
        force.is_new = False
        after_scoring(config, state, events)


def go_into_decline(scope: Scope, action: Action, events: list[Event]) -> None:
    steps = (decline.decline, score) if is_fresh(scope) else (score, decline.decline)
    for step in (*steps, after_scoring):
        step(scope.config, scope.state, events)


def after_scoring(config: Config, state: State, events: list[Event]) -> None:
    """Lets each race that was driven out put its tokens and camps down (C4), and then passes the turn."""
    for force in state.forces.values():
        if redeployment.must_retreat(force):
            state.phase, state.doing = "retreat", Doing(_first_to_retreat(state).race)
            return
    if state.turn + 1 < len(state.players):
        state.turn += 1
        begin(config, state)
    elif state.round < config.rounds:
        state.turn, state.round = 0, state.round + 1
        begin(config, state)
    else:
        winners = find_winners(config, state)
        events.append(Event("won", "W1", {"seats": winners, "count": len(winners)}))
        state.phase, state.doing, state.winners = "redeploy", Doing(), winners


def _first_to_retreat(state: State) -> Force:
    order = [player.seat for player in state.players[state.turn + 1 :] + state.players]
    homeless = filter(redeployment.must_retreat, state.forces.values())
    return min(homeless, key=lambda force: (order.index(force.seat), force.race))


def decider(state: State) -> str:
    return state.forces[state.doing.race].seat if state.phase == "retreat" else state.player.seat


def score_items(config: Config, state: State, seat: str) -> list[tuple[str, str, int]]:
    """What a seat would score now: (`regions` or `bonus`, the race or ability, coins)."""
    found = []
    for force in state.forces.values():
        if force.seat == seat:
            if force.regions:
                found.append(("regions", force.race, len(force.regions)))
            for name, bonus in force.abilities.bonuses:
                if coins := bonus(Scope(config, state, force)):
                    found.append(("bonus", name, coins))
    return found


def income(config: Config, state: State, seat: str) -> int:
    return sum([coins for _, _, coins in score_items(config, state, seat)])


def score(config: Config, state: State, events: list[Event]) -> None:
    player, total = state.edit_player(), 0
    earned = tuple(score_items(config, state, player.seat))
    for _, _, coins in earned:
        total += coins
    events.append(Event("scored", "R2", {"seat": player.seat, "count": total, "items": earned}))
    player.receive(total)


def tokens_on_board(state: State, seat: str) -> int:
    return sum(state.tokens_on_board(force) for force in state.forces_of(seat))


def _rank(state: State, player: Player) -> tuple[int, int]:
    return player.coins or 0, tokens_on_board(state, player.seat)


def players_in_order(state: State) -> list[Player]:
    """In playing order, or from the best down when the game is over."""
    if not state.winners:
        return list(state.players)
    return sorted(state.players, key=lambda player: _rank(state, player), reverse=True)


def find_winners(config: Config, state: State) -> tuple[str, ...]:
    ranks = {seat: _rank(state, state.seated(seat)) for seat in config.seats}
    best = max(ranks.values())
    return tuple(seat for seat, rank in ranks.items() if rank == best)
