"""Adding links to a carved maze: its stairs, and tunnels under its straight corridors.

1. Set the maze's passages aside, and lay the stairs.
2. In random order, make bridges of cells that a straight corridor crosses: lay that corridor, and a
   tunnel under it, unless they would close a loop.
3. In random order, put back every old passage that closes no loop.

This is Kruskal's algorithm with the links first, so the maze stays perfect whatever carved it.
"""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.graph import Graph, leader_of, unite
from mazesmith.core.kernel import array_helper, helper, kernel
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng, shuffled
from mazesmith.generators.steps import NOWHERE

# The axes along which a corridor may cross a cell.
_ACROSS = 0
_DOWN = 1


def add_links(layout: Layout, opened: Ints, weave: float, rng: Rng) -> tuple[Ints, Ints]:
    """Open every stair, and tunnel under the share `weave` of the cells that allow it.

    Return the opened edges, and the (n, 2) edges that the tunnels pass under.
    """
    graph = layout.graph
    stairs = np.arange(len(layout.edge_walls), len(graph.edges), dtype=np.int32)
    edges_around = _edges_around(layout) if weave else np.empty((0, 2, 2), np.int32)
    was_open = np.zeros(len(graph.edges), np.bool_)
    was_open[opened] = True
    is_laid, tunnels = _lay_links(graph, was_open, stairs, edges_around, weave, rng)
    kept_edges = opened[is_laid[opened]]
    new_stairs = stairs[is_laid[stairs] & ~was_open[stairs]]
    return np.append(kept_edges, new_stairs), tunnels


def _edges_around(layout: Layout) -> Ints:
    """Return the edges of each square cell, as (cells, 2, 2): [[left, right], [up, down]].

    A cell that can't be a bridge has NOWHERE among them: at a rim or a seam, on a stair, or a room.
    """
    graph, plan = layout.graph, layout.plan
    inner = np.arange(len(layout.edge_walls) - len(layout.open_seams))
    x, y = np.rint(layout.normals(layout.edge_walls[inner])).astype(np.int32).T
    axis = np.where(y == 0, _ACROSS, _DOWN)
    side = (x + y + 1) // 2  # of the edge's first cell: 0 for left or up, 1 for right or down
    other_side = (1 - x - y) // 2

    edges_around = np.full((graph.cells, 2, 2), NOWHERE, np.int32)
    edges_around[graph.edges[inner, 0], axis, side] = inner
    edges_around[graph.edges[inner, 1], axis, other_side] = inner
    edges_around[layout.stairs] = NOWHERE
    if plan.hub is not None:
        edges_around[plan.hub :: plan.cells] = NOWHERE  # on every level
    return edges_around


@kernel
def _lay_links(
    graph: Graph, was_open: Flags, stairs: Ints, edges_around: Ints, weave: float, rng: Rng
) -> tuple[Flags, Ints]:
    """Take the three steps. Return whether each edge is laid as a passage, and the tunnels."""
    leaders = np.arange(graph.cells, dtype=np.int32)
    is_laid = np.zeros(len(was_open), np.bool_)
    for edge in stairs:  # 1. Lay the stairs.
        is_laid[edge] = unite(leaders, graph.edges[edge, 0], graph.edges[edge, 1])
    tunnels = _lay_crossings(graph, was_open, edges_around, weave, leaders, is_laid, rng)  # 2.
    for edge in shuffled(len(was_open), rng):  # 3. Put the old passages back.
        if was_open[edge] and unite(leaders, graph.edges[edge, 0], graph.edges[edge, 1]):
            is_laid[edge] = True
    return is_laid, tunnels


@array_helper
def _lay_crossings(
    graph: Graph,
    was_open: Flags,
    edges_around: Ints,
    weave: float,
    leaders: Ints,
    is_laid: Flags,
    rng: Rng,
) -> Ints:
    """Lay bridges with tunnels under them, updating `leaders` and `is_laid`. Return the tunnels."""
    is_bridge = np.zeros(graph.cells, np.bool_)
    is_mouth = np.zeros(graph.cells, np.bool_)  # of a tunnel. No cell may be both.
    tunnels = np.empty((graph.cells, 2), np.int32)
    count = 0
    for cell in shuffled(len(edges_around), rng):
        if is_mouth[cell] or edges_around[cell].min() == NOWHERE:
            continue
        if was_open[edges_around[cell, _ACROSS, 0]]:
            over, under = edges_around[cell, _ACROSS], edges_around[cell, _DOWN]
        else:
            over, under = edges_around[cell, _DOWN], edges_around[cell, _ACROSS]
        is_straight = was_open[over].all() and not was_open[under].any()
        if not is_straight or rng.random() >= weave:
            continue
        a, b = _beyond(graph, under[0], cell), _beyond(graph, under[1], cell)  # the two mouths
        if is_bridge[a] or is_bridge[b] or _makes_loop(graph, leaders, is_laid, over, cell, a, b):
            continue

        unite(leaders, a, b)
        for edge in over:
            unite(leaders, cell, _beyond(graph, edge, cell))
            is_laid[edge] = True
        is_bridge[cell] = True
        is_mouth[a] = is_mouth[b] = True
        tunnels[count] = under
        count += 1
    return tunnels[:count]


@helper
def _beyond(graph: Graph, edge: int, cell: int) -> int:
    """Return the cell at the other end of the edge."""
    return int(graph.edges[edge, 0] + graph.edges[edge, 1] - cell)


@array_helper
def _makes_loop(
    graph: Graph, leaders: Ints, is_laid: Flags, over: Ints, cell: int, a: int, b: int
) -> bool:
    """Say whether a bridge `over` the cell, with a tunnel from `a` to `b`, would close a loop."""
    bridged_sets = [leader_of(leaders, cell)]
    for edge in over:
        if not is_laid[edge]:
            leader = leader_of(leaders, _beyond(graph, edge, cell))
            if leader in bridged_sets:
                return True
            bridged_sets.append(leader)
    set_a, set_b = leader_of(leaders, a), leader_of(leaders, b)
    return set_a == set_b or (set_a in bridged_sets and set_b in bridged_sets)
