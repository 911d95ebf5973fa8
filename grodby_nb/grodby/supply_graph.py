"""A9 as questions to the board's graph: supply lines, and the fields that they all run through."""

import networkx as nx

from grodby_nb.core.supply import Supply
from grodby_nb.grodby.setting import Setting
from grodby_nb.grodby.state import Player

# An extra node that feeds every base, so that one search covers them all. No field has an empty id.
_SOURCE = ""


def survey(setting: Setting, player: Player) -> Supply:
    flow = _flow(setting, player)
    ways_out = nx.single_source_shortest_path(flow, _SOURCE)
    connected = set(ways_out) - {_SOURCE}
    supplied = [army for army in player.armies if army.at in connected]
    # A field dominates an army when every way from a base to the army runs through it.
    dominator = nx.immediate_dominators(flow, _SOURCE)
    weak_points: dict[str, set[str]] = {}
    for army in supplied:
        field = army.at
        while (field := dominator[field]) != _SOURCE:
            if field not in setting.bases:
                weak_points.setdefault(field, set()).add(army.letter)
    lines = {army.letter: ways_out[army.at][:0:-1] for army in supplied}
    return Supply(connected, set(player.fields) - connected, lines, weak_points)


def _flow(setting: Setting, player: Player) -> "nx.DiGraph[str]":
    """Built in the board's order, since a subgraph's order, and so its shortest path, varies by process."""
    flow: nx.DiGraph[str] = nx.DiGraph()
    flow.add_node(_SOURCE)
    flow.add_edges_from((_SOURCE, base) for base in setting.bases_of(player))
    for one, other in setting.board.graph.edges:
        if one in player.fields and other in player.fields:
            flow.add_edges_from(((one, other), (other, one)))
    return flow
