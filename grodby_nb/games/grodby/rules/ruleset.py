"""Grødby as the shared code sees it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Self

from grodby_nb.contract.rules import Luck, Rules, Strategy, TurnInfo
from grodby_nb.core import checks
from grodby_nb.core.action import Action, Event, Objection
from grodby_nb.core.board import graph_from_record
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.rules import attacking, piles, positions, trading
from grodby_nb.games.grodby.rules.actions import DECISIONS, grammar_for
from grodby_nb.games.grodby.rules.config import HOUSE_RULES, OPTIONS, Config
from grodby_nb.games.grodby.rules.decisions import decider, question
from grodby_nb.games.grodby.rules.explanations import objection, with_remedy
from grodby_nb.games.grodby.rules.prices import points_as_data
from grodby_nb.games.grodby.rules.state import CARDS, State
from grodby_nb.games.grodby.rules.supply import Supply, survey
from grodby_nb.games.grodby.rules.unseen import name_unseen

_PHASES = ("attack", "trade", "move")


class Grodby(Rules[State]):
    """Holds the `config` of one game, and hands each question to the module that rules on it."""

    name = "grodby"
    revision = Config.revision
    usual_seats = ("gustav", "grisefarmen", "stella", "syrefabrikken")
    house_rules = HOUSE_RULES
    recommended_house_rules = ("fair_start",)
    showdowns = ("fight", "reveal")
    card_plays = ("attack", "event")
    mask_action = staticmethod(piles.mask_action)
    retold = name_unseen

    def __init__(self, seats: Sequence[str], options: Mapping[str, Any]) -> None:
        self.config = Config(seats, checks.table(options, OPTIONS, Message("grodby.place.options")))
        self.board = self.config.board
        self.seats = self.config.seats
        self.grammar = grammar_for(self.config)

    @classmethod
    def from_record(cls, seats: Sequence[str], options: Mapping[str, Any], revision: int) -> Self:
        given = checks.table(options, (*OPTIONS, "our_board"), "`options`")
        has_our_board = checks.flag(given.pop("our_board", False), "`our_board`")
        given["board"] = graph_from_record(given.get("board"))
        for key in ("prices", "cards"):
            # Text would be taken for the name of a file.
            checks.mapping(given.get(key), f"`{key}`")
        rules = cls(seats, given)
        rules.config.has_our_board = has_our_board
        rules.revision = rules.config.revision = revision
        return rules

    def options(self) -> dict[str, Any]:
        return self.config.as_options()

    def chosen_data(self) -> dict[str, Any]:
        return self.config.chosen_data()

    def start(self, position: object, first: str | None, luck: Luck) -> State:
        return positions.read_position(self.config, position, first, luck)

    def amended(self, state: State, edited: Mapping[str, Any]) -> State:
        return positions.amended(self.config, state, edited)

    def to_move(self, state: State) -> str | None:
        return None if state.winners else decider(state)

    def winners(self, state: State) -> tuple[str, ...]:
        return state.winners

    def is_out(self, state: State, seat: str) -> bool:
        return not state.seated(seat).fields

    def turn_info(self, state: State) -> TurnInfo:
        return TurnInfo(state.round, state.player.seat, state.phase, state.phase == "setup")

    def owners(self, state: State) -> dict[str, str]:
        return {field: player.seat for player in state.players for field in player.fields}

    def supply(self, state: State, seat: str) -> Supply:
        return survey(self.config, state.seated(seat))

    def prices(self, state: State, seat: str) -> dict[str, list[dict[str, int]]]:
        """For each kind of card, the ways to pay. An alien pays in `any` colour."""
        ways = {kind: trading.ways_to_pay(self.config, state, state.seated(seat), kind) for kind in CARDS}
        return {
            kind: [{"any": each}] if isinstance(each, int) else list(map(points_as_data, each))
            for kind, each in ways.items()
        }

    def legal_actions(self, state: State) -> list[Action]:
        return [] if state.winners else DECISIONS[question(state)].legal(self.config, state)

    def settle(self, state: State, action: Action) -> Action:
        if state.winners:
            raise objection("W1", "game_over", seats=state.winners)
        try:
            return self._settle(state, action)
        except Objection as cause:
            raise with_remedy(self.config, state, action, self.legal_actions(state), cause) from None

    def _settle(self, state: State, action: Action) -> Action:
        decision = DECISIONS[question(state)]
        if action.verb not in decision.verbs:
            raise _out_of_turn(state, action)
        if action.verb == "buy":
            return trading.settle(self.config, state, action)
        if action.verb == "winner":
            return attacking.settle_winner(state, action)
        raise decision.refuse(self.config, state, action)

    def play(self, state: State, action: Action, luck: Luck) -> tuple[Action, State, tuple[Event, ...]]:
        if action.verb == "buy":
            return trading.buy(self.config, state, action, luck)
        events: list[Event] = []
        after = DECISIONS[question(state)].play(self.config, state, action, events)
        return action, after, tuple(events)

    def position(self, state: State, viewer: str | None) -> dict[str, Any]:
        seen = state if viewer is None else piles.mask(self.config, state, viewer)
        return positions.position(self.config, seen, with_piles=viewer is None)

    def mask(self, state: State, viewer: str) -> State:
        return piles.mask(self.config, state, viewer)

    def sample(self, masked: State, rng: Random) -> State:
        return piles.sample(self.config, masked, rng)

    def advise(self, masked: State, rng: Random) -> Action:
        return self._greedy(self.config, masked, rng)

    def advise_carelessly(self, masked: State, rng: Random) -> Action:
        from grodby_nb.games.grodby.bots import easy

        return easy.advise(self.config, masked, rng)

    @cached_property
    def _greedy(self) -> Callable[[Config, State, Random], Action]:
        # The bots load when one first plays.
        from grodby_nb.games.grodby.bots import greedy

        return greedy.advise

    @cached_property
    def strategy(self) -> Strategy:
        from grodby_nb.games.grodby.bots.search import GrodbyStrategy

        return GrodbyStrategy(self, self.config)


def _out_of_turn(state: State, action: Action) -> Objection:
    asked, rule = question(state), _rule_against(state, action)
    if asked in _PHASES:
        phases = (phase for phase in (*_PHASES, "setup") if action.verb in DECISIONS[phase].verbs)
        when = Message(f"grodby.refusal.belongs.{next(phases, 'battle')}")
        return objection(rule, f"not_now.{asked}", seat=decider(state), when=when)
    key = "base" if state.battle and state.battle.stage == "base" else asked
    place = {"at": state.battle.field} if state.battle else {}
    return objection(rule, f"not_now.{key}", seat=decider(state), **place)


def _rule_against(state: State, action: Action) -> str:
    """The rule to cite for an action that is out of turn."""
    asked = question(state)
    if state.battle and state.battle.stage == "base":
        return "A11"
    if asked not in _PHASES:
        return DECISIONS[asked].rule
    own_rules = {"event": "E1", "move": "M3", "surrender": "A6", "assign": "M1"}
    return own_rules.get(action.verb) or next(d.rule for d in DECISIONS.values() if action.verb in d.verbs)
