"""Cheapest paths across a graph, for those who plan a way rather than solve one."""

from collections.abc import Callable

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import Graph

# In cell sizes. Two cells that meet over a seam have centres a whole maze apart.
_LONGEST_STRIDE = 4
_DECIMALS = 6  # kept in a distance, so that a tie falls the same way on every processor


def costs_from(
    graph: Graph, slot_costs: Floats, sources: Ints, limit: float = np.inf
) -> tuple[Floats, Ints]:
    """Find each cell's least cost from any of the sources, and the cell before it on that path.

    This is Dijkstra's algorithm. `slot_costs` has a cost for each entry of `graph.neighbours`.
    A cell that costs more than `limit`, or lies beyond slots of infinite cost, costs infinity.
    """
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    shape = (graph.cells, graph.cells)
    steps = csr_array((slot_costs, graph.neighbours, graph.offsets), shape, copy=True)
    costs, before, _ = dijkstra(
        steps, indices=sources, return_predecessors=True, limit=limit, min_only=True
    )
    return costs, before


def cheapest_path(graph: Graph, slot_costs: Floats, sources: Ints, targets: Ints) -> list[int]:
    """Find the cells of the cheapest path from any source to any target, or [] if there is none.

    Where paths tie, SciPy chooses; so a caller that must repeat itself leaves no ties.
    """
    costs, before = costs_from(graph, slot_costs, sources)
    path = [int(targets[np.argmin(costs[targets])])]
    if np.isinf(costs[path[0]]):
        return []
    while before[path[-1]] >= 0:
        path.append(int(before[path[-1]]))
    return path[::-1]


def taut_distances(graph: Graph, centres: Floats) -> Callable[[int], Floats]:
    """Return a function that gives every cell's distance from one, as a taut string would measure.

    A count of moves would favour the diagonals, so any two moves may be taken in a straight line.
    """
    from scipy.sparse import csr_array, eye_array
    from scipy.sparse.csgraph import dijkstra

    slots = (np.ones(len(graph.neighbours)), graph.neighbours, graph.offsets)
    steps = csr_array(slots, (graph.cells, graph.cells), copy=True)
    strides = (steps @ (steps + eye_array(graph.cells))).tocoo()
    strides.data = norms(centres[strides.row] - centres[strides.col]).clip(max=_LONGEST_STRIDE)
    return lambda cell: np.round(dijkstra(strides.tocsr(), indices=cell), _DECIMALS)
