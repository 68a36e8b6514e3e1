"""Adding links to a carved maze: its stairs, and tunnels under its straight corridors.

Links are laid first. Then every old passage is put back that closes no loop, so the maze stays
perfect whatever algorithm carved it.
"""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph, leader_of, unite
from mazesmith.core.kernel import array_helper, helper, kernel
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng, shuffled
from mazesmith.generators.steps import NOWHERE


def linked(layout: Layout, opened: Ints, weave: float, rng: Rng) -> tuple[Ints, Ints]:
    """Open every stair, and tunnel under this share of the cells that allow it.

    Returns the opened edges and the tunnels.
    """
    graph = layout.graph
    stairs = np.arange(len(layout.edge_walls), len(graph.edges), dtype=np.int32)
    around = _edges_around(layout) if weave else np.empty((0, 2, 2), np.int32)
    is_open = np.zeros(len(graph.edges), np.bool_)
    is_open[opened] = True
    stays, tunnels = _lay(graph, is_open, stairs, around, weave, rng)
    return np.append(opened[stays[opened]], stairs[stays[stairs] & ~is_open[stairs]]), tunnels


def _edges_around(layout: Layout) -> Ints:
    """For each cell that could be a bridge, its edges: [[left, right], [up, down]]."""
    graph, plan = layout.graph, layout.plan
    inner = np.arange(len(layout.edge_walls) - len(layout.open_seams))
    x, y = np.rint(layout.normals(layout.edge_walls[inner])).astype(np.int32).T
    around = np.full((graph.cells, 2, 2), NOWHERE, np.int32)
    around[graph.edges[inner, 0], np.abs(y), (x + y + 1) // 2] = inner
    around[graph.edges[inner, 1], np.abs(y), (1 - x - y) // 2] = inner
    around[layout.stairs] = NOWHERE
    if plan.hub is not None:
        around[plan.hub :: plan.cells] = NOWHERE
    return around


@kernel
def _lay(
    graph: Graph, is_open: Flags, stairs: Ints, around: Ints, share: float, rng: Rng
) -> tuple[Flags, Ints]:
    leaders = np.arange(graph.cells, dtype=np.int32)
    stays = np.zeros(len(is_open), np.bool_)
    for edge in stairs:
        stays[edge] = unite(leaders, graph.edges[edge, 0], graph.edges[edge, 1])
    is_bridge = np.zeros(graph.cells, np.bool_)
    is_mouth = np.zeros(graph.cells, np.bool_)
    tunnels = np.empty((graph.cells, 2), np.int32)
    count = 0
    for cell in shuffled(len(around), rng):
        if is_mouth[cell] or around[cell].min() == NOWHERE:
            continue
        axis = 0 if is_open[around[cell, 0, 0]] else 1
        over, under = around[cell, axis], around[cell, 1 - axis]
        if not is_open[over].all() or is_open[under].any() or rng.random() >= share:
            continue
        a, b = _beyond(graph, under[0], cell), _beyond(graph, under[1], cell)
        if is_bridge[a] or is_bridge[b] or _makes_loop(graph, leaders, stays, over, cell, a, b):
            continue
        unite(leaders, a, b)
        for edge in over:
            unite(leaders, cell, _beyond(graph, edge, cell))
            stays[edge] = True
        is_bridge[cell] = is_mouth[a] = is_mouth[b] = True
        tunnels[count] = under
        count += 1
    for edge in shuffled(len(is_open), rng):
        if is_open[edge] and unite(leaders, graph.edges[edge, 0], graph.edges[edge, 1]):
            stays[edge] = True
    return stays, tunnels[:count]


@helper
def _beyond(graph: Graph, edge: int, cell: int) -> int:
    """The cell at the other end of the edge."""
    return int(graph.edges[edge, 0] + graph.edges[edge, 1] - cell)


@array_helper
def _makes_loop(
    graph: Graph, leaders: Ints, stays: Flags, over: Ints, cell: int, a: int, b: int
) -> bool:
    """Whether the bridge and the tunnel would close a loop with the crossings laid so far."""
    joined = [leader_of(leaders, cell)]
    for edge in over:
        if not stays[edge]:
            leader = leader_of(leaders, _beyond(graph, edge, cell))
            if leader in joined:
                return True
            joined.append(leader)
    a, b = leader_of(leaders, a), leader_of(leaders, b)
    return a == b or (a in joined and b in joined)
