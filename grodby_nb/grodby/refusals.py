"""Objections that several phases share."""

from typing import Any

from grodby_nb.core.action import Objection
from grodby_nb.core.text import Message
from grodby_nb.grodby.setting import Setting
from grodby_nb.grodby.state import Army, Player


def objection(rule: str, key: str, **facts: Any) -> Objection:
    """The facts `at` and `field` are the fields involved."""
    fields = tuple(facts[name] for name in ("at", "field") if name in facts)
    return Objection(rule, Message(f"grodby.refusal.{key}", **facts), fields)


def require_army(player: Player, letter: str, rule: str) -> Army:
    army = player.army(letter)
    if army is not None:
        return army
    if not player.armies:
        raise objection(rule, "no_armies", seat=player.seat)
    raise objection(rule, "no_such_army", army=letter, armies=[army.letter for army in player.armies])


def require_neighbour(setting: Setting, army: Army, field: str, rule: str) -> None:
    if field == army.at:
        raise objection(rule, "already_there", army=army.letter, field=field)
    neighbours = setting.board.neighbours[army.at]
    if field not in neighbours:
        raise objection(rule, "too_far", army=army.letter, at=army.at, field=field, neighbours=neighbours)
