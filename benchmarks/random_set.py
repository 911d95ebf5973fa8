"""Makes up boards and prices such as an owner of Grødby might type in, for `opponent.py`."""

from random import Random
from typing import Any

import networkx as nx

from grodby_nb.games.grodby.rules.state import ALIENS, HUMANS

_SHARE_OF_HOLES = 0.12


def random_set(seed: int) -> dict[str, Any]:
    rng = Random(seed)
    return {"board": _board(rng), "prices": _prices(rng)}


def _board(rng: Random) -> nx.Graph:
    """A lattice with holes and a base in each corner. Each human has two forests within two steps."""
    across, down = rng.randint(9, 12), rng.randint(6, 8)
    graph = nx.grid_2d_graph(across, down)
    graph.add_edges_from(
        ((x, y), (x + 1, y + 1)) for x in range(across - 1) for y in range(down - 1) if y % 2
    )
    corners = [(x, y) for x in (0, across - 1) for y in (0, down - 1)]
    for hole in rng.sample(
        [node for node in graph if node not in corners], int(len(graph) * _SHARE_OF_HOLES)
    ):
        if nx.is_biconnected(nx.restricted_view(graph, [hole], [])):
            graph.remove_node(hole)
    for field in graph.nodes.values():
        field["kind"] = rng.choice(["blue", "red", "red"])
    for corner, seat in zip(corners, (*HUMANS, *ALIENS), strict=True):
        graph.nodes[corner].update(kind="blue", home=seat)
        near = sorted(nx.ego_graph(graph, corner, 2, center=False))
        for forest in rng.sample(near, 2) if seat in HUMANS else ():
            graph.nodes[forest]["kind"] = "green"
    return graph


def _prices(rng: Random) -> dict[str, Any]:
    """From the stated prices at step 10, a point comes off at most steps."""
    price, human = {"event": {"blue": 2, "red": 4}, "combat": {"green": 2, "red": 4}}, {}
    for step in range(10, 0, -1):
        human[str(step)] = {kind: dict(points) for kind, points in price.items()}
        for points in price.values():
            colour = rng.choices(list(points), list(points.values()))[0]
            points[colour] = max(points[colour] - 1, 1)
    return {"alien": {"event": 1, "combat": 1}, "human": human}
