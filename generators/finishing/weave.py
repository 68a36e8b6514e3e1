"""Weaving a carved maze: tunnels under straight corridors, whatever algorithm carved them."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph, leader_of, unite
from mazesmith.core.kernel import array_helper, helper, kernel
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng, shuffled
from mazesmith.generators.steps import NOWHERE


def weave(layout: Layout, opened: Ints, share: float, rng: Rng) -> tuple[Ints, Ints]:
    """Add tunnels, closing one passage for each. Returns the passages left, and the tunnels."""
    graph = layout.graph
    inner = np.arange(len(graph.edges) - len(layout.open_seams))
    x, y = np.rint(layout.normals(layout.edge_walls[inner])).astype(np.int32).T
    # Each cell's edges by axis and end: [[left, right], [up, down]].
    around = np.full((graph.cells, 2, 2), NOWHERE, np.int32)
    around[graph.edges[inner, 0], np.abs(y), (x + y + 1) // 2] = inner
    around[graph.edges[inner, 1], np.abs(y), (1 - x - y) // 2] = inner
    if layout.hub is not None:
        around[layout.hub] = NOWHERE
    is_open = np.zeros(len(graph.edges), np.bool_)
    is_open[opened] = True
    stays, tunnels = _dig(graph, around, is_open, share, rng)
    return opened[stays[opened]], tunnels


@kernel
def _dig(graph: Graph, around: Ints, is_open: Flags, share: float, rng: Rng) -> tuple[Flags, Ints]:
    """Lay the crossings first, then put back every old passage that closes no loop."""
    leaders = np.arange(graph.cells, dtype=np.int32)
    stays = np.zeros(len(is_open), np.bool_)
    is_bridge = np.zeros(graph.cells, np.bool_)
    is_mouth = np.zeros(graph.cells, np.bool_)
    tunnels = np.empty((graph.cells, 2), np.int32)
    count = 0
    for cell in shuffled(graph.cells, rng):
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
