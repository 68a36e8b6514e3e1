"""Cells and the edges between them, with no geometry."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of, read_only, spread
from mazesmith.core.kernel import by_item, helper, kernel


class Graph(NamedTuple):
    """Adjacency in flat arrays. A named tuple, so that kernels can take it whole.

    The slots of a cell are `range(offsets[cell], offsets[cell + 1])`. Each slot holds a neighbour
    and the edge that leads there. Edges have ids because two cells can share two walls.
    """

    cells: int
    edges: Ints  # (edges, 2): the cells at the two ends
    offsets: Ints  # (cells + 1,)
    neighbours: Ints  # (slots,)
    edge_ids: Ints  # (slots,)

    @property
    def interpreted(self) -> "Graph":
        """What a kernel is given when it is not compiled. So kernels take slots one by one."""
        slots = map(by_item, (self.offsets, self.neighbours, self.edge_ids))
        return Graph(self.cells, self.edges, *slots)

    def neighbours_of(self, cell: int) -> list[int]:
        """List a cell's neighbours. Kernels read the slots instead."""
        return list(self.neighbours[self.offsets[cell] : self.offsets[cell + 1]].tolist())


def graph_of(cells: int, edges: Ints) -> Graph:
    """Build the graph with these (n, 2) edges. A cell's slots follow the order of the edges."""
    edges = read_only(np.ascontiguousarray(edges, np.int32))
    offsets, neighbours, edge_ids = _fill_slots(cells, edges)
    return Graph(cells, edges, read_only(offsets), read_only(neighbours), read_only(edge_ids))


def unsigned(graph: Graph) -> Graph:
    """View the slots as unsigned, which spares numba a check and can halve a walk's time."""
    return graph._replace(
        offsets=graph.offsets.view(np.uint32),
        neighbours=graph.neighbours.view(np.uint32),
        edge_ids=graph.edge_ids.view(np.uint32),
    )


def sorted_slots(graph: Graph, keys: Floats) -> Graph:
    """Put each cell's slots in the rising order of their keys."""
    order = np.lexsort((keys, spread(np.diff(graph.offsets))[0]))
    neighbours, edge_ids = read_only(graph.neighbours[order]), read_only(graph.edge_ids[order])
    return graph._replace(neighbours=neighbours, edge_ids=edge_ids)


def _sort_slots(cells: int, edges: Ints) -> tuple[Ints, Ints, Ints]:
    """Do the work of `_fill_slots` in numpy, which is quicker than plain Python."""
    ends = np.argsort(edges.ravel(), kind="stable").astype(np.int32)
    offsets = offsets_of(np.bincount(edges.ravel(), minlength=cells)).astype(np.int32)
    return offsets, edges.ravel()[ends ^ 1], ends >> 1


@partial(kernel, plain=_sort_slots)
def _fill_slots(cells: int, edges: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the offsets, neighbours and edge ids, by a counting sort."""
    offsets = np.zeros(cells + 1, np.int32)
    for edge in range(len(edges)):
        offsets[edges[edge, 0] + 1] += 1
        offsets[edges[edge, 1] + 1] += 1
    for cell in range(cells):
        offsets[cell + 1] += offsets[cell]
    free = offsets[:-1].copy()
    neighbours = np.empty(2 * len(edges), np.int32)
    edge_ids = np.empty(2 * len(edges), np.int32)
    for edge in range(len(edges)):
        for end in range(2):
            cell = edges[edge, end]
            neighbours[free[cell]] = edges[edge, 1 - end]
            edge_ids[free[cell]] = edge
            free[cell] += 1
    return offsets, neighbours, edge_ids


@helper
def leader_of(leaders: Ints, cell: int) -> int:
    """Find the cell that stands for this cell's set (union-find with path halving)."""
    # Most are within three steps, and taking those untested spares the processor wrong guesses.
    leader = leaders[leaders[leaders[cell]]]
    while leaders[leader] != leader:
        leaders[leader] = leaders[leaders[leader]]
        leader = leaders[leader]
    leaders[cell] = leader
    return leader  # type: ignore[no-any-return]


@helper
def unite(leaders: Ints, a: int, b: int) -> bool:
    """Merge the sets of two cells. False if they were one set already."""
    a, b = leader_of(leaders, a), leader_of(leaders, b)
    leaders[max(a, b)] = min(a, b)
    return a != b


def pieces(cells: int, edges: Ints) -> Ints:
    """Number the connected components of a graph, and return the number of each cell.

    Components count from 0 in the order of their first cells. The method is hooking and pointer
    jumping. SciPy's routine is twice as fast, but takes longer to import than most mazes take.
    """
    leaders = np.arange(cells, dtype=np.int32)
    while True:
        edges = leaders[edges]
        edges = edges[edges[:, 0] != edges[:, 1]]
        if not len(edges):
            break
        # Hook each set onto the lowest set that it touches.
        np.minimum.at(leaders, np.maximum(*edges.T), np.minimum(*edges.T))
        # Jump until every cell points straight at its leader.
        while not np.array_equal(leaders, further := leaders[leaders]):
            leaders = further
    is_leader = leaders == np.arange(cells)
    return np.cumsum(is_leader, dtype=np.int32)[leaders] - 1
