"""A9: which fields have a path to a base, and the answer to `Game.supply`."""

from collections.abc import Collection
from typing import NamedTuple

import networkx as nx

from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.state import Army, Player

# An extra node that feeds every base, so that one search covers them all. No field has an empty id.
_SOURCE = ""


class Supply(NamedTuple):
    """How one seat's fields hang together with its bases.

    `lines` gives each supplied army a shortest list of fields from it to a base. `weak_points` gives the
    fields, a last base aside, whose loss would cut off armies that stand elsewhere, each with those armies.
    """

    connected: set[str]
    cut_off: set[str]
    lines: dict[str, list[str]]
    weak_points: dict[str, set[str]]


def connected(config: Config, player: Player) -> set[str]:
    """The player's fields that reach one of their bases over their own fields."""
    frontier = config.bases_of(player)
    reached, own, neighbours = set(frontier), player.fields, config.board.neighbours
    for last in frontier:
        for field in neighbours[last]:
            if field in own and field not in reached:
                reached.add(field)
                frontier.append(field)
    return reached


def is_supplied(config: Config, player: Player, field: str, lost: str) -> bool:
    """Whether an army on `field` would reach a base if the field `lost` fell."""
    return field in connected(config, player._replace(fields=(player.fields | {field}) - {lost}))


def cut_off_armies(config: Config, player: Player, lost: Collection[str] = ()) -> tuple[Army, ...]:
    """The armies that have no path to a base, or would have none without the `lost` fields."""
    if not player.armies:
        return ()
    supplied = connected(config, player._replace(fields=player.fields.difference(lost)) if lost else player)
    return tuple([army for army in player.armies if army.at not in supplied])


def armies_behind(config: Config, player: Player, lost: Collection[str]) -> list[str]:
    """The letters of the armies that stand elsewhere, and would have no path without the `lost` fields."""
    return [army.letter for army in cut_off_armies(config, player, lost) if army.at not in lost]


def survey(config: Config, player: Player) -> Supply:
    flow = _flow(config, player)
    ways_out = nx.single_source_shortest_path(flow, _SOURCE)
    connected = set(ways_out) - {_SOURCE}
    supplied = [army for army in player.armies if army.at in connected]
    # A field dominates an army when every way from a base to the army runs through it.
    dominator = nx.immediate_dominators(flow, _SOURCE)
    weak_points: dict[str, set[str]] = {}
    bases = config.bases_of(player)
    for army in supplied:
        field = army.at
        while (field := dominator[field]) != _SOURCE:
            if [field] != bases:
                weak_points.setdefault(field, set()).add(army.letter)
    lines = {army.letter: ways_out[army.at][:0:-1] for army in supplied}
    return Supply(connected, set(player.fields) - connected, lines, weak_points)


def _flow(config: Config, player: Player) -> "nx.DiGraph[str]":
    """Built in the board's order, since a subgraph's order, and so its shortest path, varies by process."""
    flow: nx.DiGraph[str] = nx.DiGraph()
    flow.add_node(_SOURCE)
    flow.add_edges_from((_SOURCE, base) for base in config.bases_of(player))
    for one, other in config.board.graph.edges:
        if one in player.fields and other in player.fields:
            flow.add_edges_from(((one, other), (other, one)))
    return flow
