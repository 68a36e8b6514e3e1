"""Kruskal: take the walls in random order, and open each that joins two separate regions."""

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph, unite
from mazesmith.core.kernel import kernel
from mazesmith.core.randomness import Rng, shuffled


@kernel
def kruskal(graph: Graph, rng: Rng) -> Ints:
    opened = np.empty(graph.cells - 1, np.int32)
    leaders = np.arange(graph.cells, dtype=np.int32)
    count = 0
    for edge in shuffled(len(graph.edges), rng):
        if unite(leaders, graph.edges[edge, 0], graph.edges[edge, 1]):
            opened[count] = edge
            count += 1
    return opened
