"""Kruskal: take the walls in random order, and open each that joins two separate regions."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph, unite
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, shuffled
from mazesmith.generators.steps import passes


@kernel
def kruskal(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    queue = shuffled(len(graph.edges), rng)
    count = 0
    while count < len(opened):
        # Walls that the bias turns down wait for the next round.
        waiting = 0
        cells = graph.edges[queue]  # fetched in one sweep, which is faster than one by one
        for place, edge in enumerate(queue):
            if not passes(weights, edge, rng):
                queue[waiting] = edge
                waiting += 1
            elif unite(leaders, cells[place, 0], cells[place, 1]):
                opened[count] = edge
                count += 1
        queue = queue[:waiting]
    return opened
