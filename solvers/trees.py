"""Distances in a perfect maze, which is a tree. They need no search, and no lists of neighbours."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.kernel import by_item, kernel
from mazesmith.solvers.bfs import UNREACHED

_ROOT = 0


class Tree(NamedTuple):
    """A perfect maze, hung from its first cell."""

    parents: Ints  # of each cell: its neighbour towards the root
    leaves_first: Ints  # every cell but the root, each before its parent

    @classmethod
    def of(cls, cells: int, passages: Ints) -> "Tree":
        return cls(*_peel_leaves(cells, passages))

    def distances(self, start: int) -> Ints:
        """Count the moves from a cell to each cell."""
        return _sweep(self.parents, self.leaves_first, start)


@kernel
def _peel_leaves(cells: int, passages: Ints) -> tuple[Ints, Ints]:
    """Cut off dead ends until only the root is left. Return the parents, and the order of cutting.

    Each cell keeps the XOR of its neighbours. When it has only one left, that is its parent.
    """
    degrees = by_item(np.zeros(cells, np.int32))
    neighbours = by_item(np.zeros(cells, np.int32))
    order = by_item(np.empty(cells - 1, np.int32))
    passages = by_item(passages)
    for passage in range(len(passages)):
        a, b = passages[passage, 0], passages[passage, 1]
        degrees[a] += 1
        degrees[b] += 1
        neighbours[a] ^= b
        neighbours[b] ^= a
    count = 0
    for cell in range(cells):
        leaf = cell
        while degrees[leaf] == 1 and leaf != _ROOT:
            parent = neighbours[leaf]
            degrees[leaf] = 0
            degrees[parent] -= 1
            neighbours[parent] ^= leaf
            order[count] = leaf
            count += 1
            leaf = parent
    return np.asarray(neighbours), np.asarray(order)


@kernel
def _sweep(parents: Ints, leaves_first: Ints, start: int) -> Ints:
    """Count up from the start to the root. Any other cell is one move beyond its parent."""
    moves = by_item(np.full(len(parents), UNREACHED, np.int32))
    parents, leaves_first = by_item(parents), by_item(leaves_first)
    cell = start
    moves[cell] = 0
    while cell != _ROOT:
        moves[parents[cell]] = moves[cell] + 1
        cell = parents[cell]
    for place in range(len(leaves_first) - 1, -1, -1):
        cell = leaves_first[place]
        if moves[cell] == UNREACHED:
            moves[cell] = moves[parents[cell]] + 1
    return np.asarray(moves)
