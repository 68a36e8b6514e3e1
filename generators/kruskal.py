"""Kruskal: take the walls in random order, and open each that joins two separate regions."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, shuffled
from mazesmith.generators.steps import join, passes


@kernel
def kruskal(graph: Graph, rng: Rng, weights: Ints) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    queue = shuffled(len(graph.edges), rng)
    count = 0
    while count < len(opened):
        # Walls that the bias turns down wait for the next round.
        waiting = 0
        for edge in queue:
            if passes(weights, edge, rng):
                count = join(graph, leaders, opened, count, edge)
            else:
                queue[waiting] = edge
                waiting += 1
        queue = queue[:waiting]
    return opened
