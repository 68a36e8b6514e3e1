"""Kruskal: open walls in random order, except those that would close a loop.

1. Put each cell in a set of its own.
2. List the walls in random order.
3. Take each wall in turn. If its two cells are in different sets, open it and merge the sets.
"""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph, unite
from mazesmith.core.kernel import array_helper, kernel
from mazesmith.core.randomness import Rng, shuffled
from mazesmith.generators.steps import bias_accepts


@kernel
def kruskal(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    """Carve by merging the sets of a union-find forest. Return the opened edges."""
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.uint32)  # 1. One set for each cell.
    walls = shuffled(len(graph.edges), rng)  # 2. The walls in random order.
    count = 0
    while count < len(opened):  # with no bias, one pass takes every wall
        taken, walls = _take_walls(walls, weights, rng)
        cells = _cells_beside(graph, taken)
        for place, wall in enumerate(taken):  # 3. Open each wall between two sets.
            if unite(leaders, cells[place, 0], cells[place, 1]):
                opened[count] = wall
                count += 1
    return opened


@array_helper
def _take_walls(walls: Ints, weights: Ints, rng: Rng) -> tuple[Ints, Ints]:
    """Split the walls into those to take now and those that a bias, if any, leaves for later."""
    if len(weights) == 0:
        return walls, walls[:0]
    is_taken = np.empty(len(walls), np.bool_)
    for place, wall in enumerate(walls):
        is_taken[place] = bias_accepts(weights, wall, rng)
    return walls[is_taken], walls[~is_taken]


@array_helper
def _cells_beside(graph: Graph, walls: Ints) -> Ints:
    """Fetch the two cells of each wall in one sweep, which is faster than as they are needed."""
    cells = np.empty((len(walls), 2), np.uint32)
    for place, wall in enumerate(walls):
        cells[place, 0] = graph.edges[wall, 0]
        cells[place, 1] = graph.edges[wall, 1]
    return cells
