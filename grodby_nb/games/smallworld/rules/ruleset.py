"""Small World as the shared code sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Self

from grodby_nb.contract.rules import Luck, Rules, TurnInfo
from grodby_nb.core import checks
from grodby_nb.core.action import Action, Event
from grodby_nb.core.board import board_as_record, graph_from_record
from grodby_nb.core.notation import Verb
from grodby_nb.games.smallworld.bots import easy, greedy
from grodby_nb.games.smallworld.bots.search.strategy import SmallWorldStrategy
from grodby_nb.games.smallworld.rules import actions, amending, conquest, positions, turns
from grodby_nb.games.smallworld.rules.config import HOUSE_RULES, OPTIONS, Config
from grodby_nb.games.smallworld.rules.races_and_powers import POWERS, RACES
from grodby_nb.games.smallworld.rules.state import Doing, State


class SmallWorld(Rules[State]):
    """Holds the `config` of one game, and hands each question to the module that rules on it."""

    name = "smallworld"
    usual_seats = ("north", "south", "east", "west", "centre")
    house_rules = HOUSE_RULES
    revision = Config.revision
    mask = staticmethod(positions.mask)
    sample = staticmethod(positions.sample)

    def __init__(self, seats: Sequence[str], options: Mapping[str, Any]) -> None:
        self.config = Config(seats, checks.table(options, OPTIONS, "`options`"), RACES, POWERS)
        self.board = self.config.board
        self.seats = self.config.seats
        self.strategy = SmallWorldStrategy(self.config)

    @cached_property
    def grammar(self) -> dict[str, Verb]:  # type: ignore[override]
        return actions.grammar_for(self.config)

    @classmethod
    def from_record(cls, seats: Sequence[str], options: Mapping[str, Any], revision: int) -> Self:
        given = checks.table(options, (*OPTIONS, "our_board"), "`options`")
        has_our_board = checks.flag(given.pop("our_board", False), "`our_board`")
        rules = cls(seats, given | {"board": graph_from_record(given.get("board"))})
        rules.config.has_our_board = has_our_board
        rules.revision = rules.config.revision = revision
        return rules

    def options(self) -> dict[str, Any]:
        config, is_ours, board = self.config, self.config.has_our_board, board_as_record(self.board)
        return {"rules": config.rules, "rounds": config.rounds, "our_board": is_ours, "board": board}

    def chosen_data(self) -> dict[str, Any]:
        return self.config.chosen_data()

    def start(self, position: object, first: str | None, luck: Luck) -> State:
        return positions.read_position(self.config, position, first, luck)

    def amended(self, state: State, edited: Mapping[str, Any]) -> State:
        return amending.amended(self.config, state, edited)

    def to_move(self, state: State) -> str | None:
        return None if state.winners else turns.decider(state)

    def winners(self, state: State) -> tuple[str, ...]:
        return state.winners

    def turn_info(self, state: State) -> TurnInfo:
        return TurnInfo(state.round, state.player.seat, state.phase)

    def owners(self, state: State) -> dict[str, str]:
        return {field: force.seat for force in state.forces.values() for field in force.regions}

    def prices(self, state: State, seat: str) -> dict[str, int]:
        """What each region in reach costs the seat's race that is conquering, or else its active one."""
        forces = state.forces_of(seat)
        if any(force.race == state.doing.race for force in forces) and seat == state.player.seat:
            scopes = [self.config.scope(state)]
        else:
            idle = state._replace(doing=Doing())
            scopes = [self.config.scope(idle, force) for force in forces if not force.declined]
        return {field: conquest.cost(it, field) for it in scopes for field in conquest.targets(it)}

    def legal_actions(self, state: State) -> list[Action]:
        return actions.legal(self.config, state)

    def settle(self, state: State, action: Action) -> Action:
        return actions.settle(self.config, state, action)

    def play(self, state: State, action: Action, luck: Luck) -> tuple[Action, State, tuple[Event, ...]]:
        return actions.play(self.config, state, action, luck)

    def position(self, state: State, viewer: str | None) -> dict[str, Any]:
        return positions.position(self.config, state if viewer is None else positions.mask(state, viewer))

    def advise(self, masked: State, rng: Random) -> Action:
        return greedy.advise(self.config, masked, rng)

    def advise_carelessly(self, masked: State, rng: Random) -> Action:
        return easy.advise(self.config, masked, rng)
