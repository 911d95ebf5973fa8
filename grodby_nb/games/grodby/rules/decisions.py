"""Which decision a position calls for, whose it is, and who faces whom in a battle or a throw."""

from typing import NamedTuple

from grodby_nb.core.action import UNKNOWN
from grodby_nb.games.grodby.rules.state import Army, Player, State, defence_factor


def question(state: State) -> str:
    """A key of `actions.DECISIONS`."""
    if state.battle:
        return state.battle.stage if state.battle.stage in ("defend", "reveal") else "throw"
    if state.stakes:
        return "share" if state.stakes[0].won else "throw"
    return state.phase


def decider(state: State) -> str:
    if not (state.battle or state.stakes):
        return state.player.seat
    asked = question(state)
    if asked == "reveal" and (unseen := face_down(state)):
        return unseen[0][0].seat
    if asked == "throw" and state.first_throw is None:
        return state.player.seat
    return opponent(state)


class Sides(NamedTuple):
    """The attacking army, and the armies that stand on the `field` that it attacks."""

    field: str
    attacker: Player
    army: Army
    defender: Player
    defenders: tuple[Army, ...]

    @property
    def doubled(self) -> bool:
        return defence_factor(self.defender.lasting_card) > 1

    @property
    def defence(self) -> int:
        return sum(army.strength for army in self.defenders) * defence_factor(self.defender.lasting_card)


def sides(state: State) -> Sides:
    assert state.battle is not None
    _, letter, field = state.battle
    army, defender = state.player.army(letter), state.owner(field)
    assert army is not None
    assert defender is not None
    return Sides(field, state.player, army, defender, defender.armies_at(field))


def fighters(state: State) -> list[tuple[str, str]]:
    """The seat and the letter of each army in the battle."""
    _, attacker, army, defender, defenders = sides(state)
    return [(attacker.seat, army.letter), *((defender.seat, each.letter) for each in defenders)]


def face_down(state: State) -> list[tuple[Player, Army]]:
    """The armies that must name their unseen cards next, with their owner. The attacker goes first."""
    _, attacker, army, defender, defenders = sides(state)
    if UNKNOWN in army.cards:
        return [(attacker, army)]
    return [(defender, each) for each in defenders if UNKNOWN in each.cards]


def opponent(state: State) -> str:
    """Who throws against the player in turn."""
    return sides(state).defender.seat if state.battle else state.stakes[0].seat
