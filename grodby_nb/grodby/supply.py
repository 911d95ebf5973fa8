"""A9: which fields have a path to a base."""

from grodby_nb.grodby.setting import Setting
from grodby_nb.grodby.state import Army, Player


def connected(setting: Setting, player: Player) -> set[str]:
    """The player's fields that reach one of their bases over their own fields."""
    frontier = setting.bases_of(player)
    reached = set(frontier)
    neighbours = setting.board.neighbours
    while frontier:
        for field in neighbours[frontier.pop()]:
            if field in player.fields and field not in reached:
                reached.add(field)
                frontier.append(field)
    return reached


def cut_off_armies(setting: Setting, player: Player) -> tuple[Army, ...]:
    if not player.armies:
        return ()
    supplied = connected(setting, player)
    return tuple(army for army in player.armies if army.at not in supplied)
